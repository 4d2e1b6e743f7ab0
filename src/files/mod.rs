//! Files: the outputs, which `goren-files` writes, and the inputs that are not games.

mod output;
mod overlap;
pub mod text;

pub use goren_files::{DRAFT, Output, is_same, is_stream, unused_name};
pub use output::{create, create_for_proofs, with_flags};
pub use overlap::{require_no_input, require_no_loss};
