//! A proof on its way through the command.

use goren_rules::CompactProof;
use serde::Serialize;

use crate::input::Origin;

/// A proof that holds.
pub struct Checked {
    pub origin: Origin,
    pub proof: CompactProof,
    pub plies: u32,
    pub before: Measures,
}

#[derive(Clone, Copy, Serialize)]
pub struct Measures {
    pub plies: u32,
    pub nodes: usize,
    pub bytes: u64,
}
