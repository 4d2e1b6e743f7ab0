//! RenLib's .lib: a binary tree of variations on a 15x15 board.
//!
//! After a header come the nodes, depth first. Each is a point byte and a flag byte, then
//! whatever the flags announce: two more flag bytes, a comment, a label.

mod read;
mod write;

pub use read::{has_signature, may_begin, read, recognise};
pub use write::Library;

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_START: u8 = 0x04;
/// The node only carries a label.
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second of the further flag bytes.
const HAS_LABEL: u8 = 0x01;

/// Parts a comment's title from its body.
const TITLE_END: char = '\u{8}';

/// The SGF properties that stand for the flags [`IS_MARKED`] and [`IS_START`].
const FLAG_PROPERTIES: [(u8, &str); 2] = [(IS_MARKED, "TE"), (IS_START, "HO")];
