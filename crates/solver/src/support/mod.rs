//! Tools that know nothing of the game.

pub(crate) mod cancel;
pub(crate) mod hash;
pub(crate) mod index;
pub(crate) mod logarithm;
pub(crate) mod names;
#[cfg(target_arch = "aarch64")]
mod neon;
pub(crate) mod simd;
