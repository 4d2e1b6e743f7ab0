//! The replies that need no check, being mirror images. "Mirror images" in docs/proofs.md says why.

use super::compact::{CompactProof, Continuation};
use crate::{Color, Point, Position, Symmetry};

/// The symmetries that leave `position` as it is, but for the identity.
pub(super) fn symmetries(position: &Position) -> Vec<Symmetry> {
    let keeps = |symmetry, color| {
        position.stones(color).all(|stone| {
            let image = stone.transformed(symmetry, position.size());
            image.is_some_and(|image| position.lines().holds(image, color))
        })
    };
    let others = Symmetry::ALL[1..].iter().copied();
    others.filter(|&it| keeps(it, Color::Black) && keeps(it, Color::White)).collect()
}

/// Whether one of `symmetries` takes `reply` to an earlier point, and its answer to that point's.
pub(super) fn has_earlier_image(
    proof: &CompactProof,
    continuation: Continuation,
    symmetries: &[Symmetry],
    reply: Point,
) -> bool {
    let answer = |reply: Point| proof.answer(continuation, reply.into());
    symmetries.iter().any(|&symmetry| {
        let image = reply.transformed(symmetry, proof.store.size).filter(|&image| image < reply);
        image.is_some_and(|image| {
            answer(image) == answer(reply).map(|it| proof.store.strategy_image(it, symmetry))
        })
    })
}
