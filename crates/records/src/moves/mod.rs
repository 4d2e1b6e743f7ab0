//! Move strings: `h8i9j8`, and the many ways in which people type them.

mod aside;
mod games;
mod kinds;
mod layout;
mod list;
mod notation;
mod token;

pub use games::Games;
pub use kinds::{is_more_than_a_word, obstacle, recognise};
pub use list::{as_stones, from_empty_board, warn_of_other_turn};
pub use notation::{Notation, on_board};
pub use token::{is_remark, leading_point, outcome};
