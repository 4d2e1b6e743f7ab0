//! Symmetric positions, with proofs whose mirror images are whole, damaged or wrongly turned.

use fastrand::Rng;
use goren_rules::{
    Color, CompactProof, Continuation, Move, Point, Position, Proof, ProofBuilder, Rule, Size,
    Strategy, Symmetry,
};

use crate::{
    agree, behind_a_pass,
    naive::{after, can_win_at_once, replies},
    prover::prove,
    without_each_reply,
};

/// A position that a random symmetry leaves as it is, and an idle move that keeps it so.
fn symmetric(rule: Rule, rng: &mut Rng) -> Option<(Position, Point)> {
    let (size, winner) = (Size::new(7)?, [Color::Black, Color::White][rng.usize(..2)]);
    let (symmetry, idle) = (Symmetry::ALL[rng.usize(1..8)], size.centre()?);
    let mut sides = [Vec::new(), Vec::new()];
    for point in size.points().filter(|&point| point != idle) {
        let images = std::iter::successors(Some(point), |it| it.transformed(symmetry, size));
        let mut images = Vec::from_iter(images.take(4));
        images.sort();
        images.dedup();
        match rng.u8(..8) {
            _ if images[0] != point => {}
            0..3 => sides[winner as usize].extend(images),
            3..5 => sides[!winner as usize].extend(images),
            _ => {}
        }
    }
    let position = Position::with_stones(rule, size, &sides[0], &sides[1], Some(winner)).ok()?;
    let next = after(&position, idle.into())?;
    let is_calm = next.standing_row().is_none() && !can_win_at_once(&next, winner);
    is_calm.then_some((position, idle))
}

/// Adds all of `continuation` again, and lets `change` alter each answer on the way.
fn copy(
    proof: &CompactProof,
    continuation: Continuation,
    builder: &mut ProofBuilder,
    change: &mut impl FnMut(Strategy) -> Strategy,
) -> Continuation {
    let mut answer = |Strategy { play, continuation }| {
        let continuation = copy(proof, continuation, builder, change);
        change(Strategy { play, continuation })
    };
    let listed = Vec::from_iter(proof.replies(continuation).map(|(it, next)| (it, answer(next))));
    let otherwise = proof.otherwise(continuation).map(answer);
    builder.add(listed, otherwise)
}

/// `proof` with each first reply answered by the image of the answer to its earliest image.
fn mirrored(proof: &Proof) -> CompactProof {
    let compact = proof.fold().unwrap();
    let (Strategy { play, continuation }, size) = (compact.root(), proof.position.size());
    let position = after(&proof.position, play.unwrap().into()).unwrap();
    let mut builder = ProofBuilder::new(proof.winner, proof.position.clone());
    let stones = replies(&position).map(|(reply, _)| reply).filter(|&reply| reply != Move::Pass);
    let mut image_of_earliest = |reply: Move| {
        let turn = position.symmetries().min_by_key(|&it| reply.transformed(it, size)).unwrap();
        let answer = compact.answer(continuation, reply.transformed(turn, size)?)?;
        let copied = copy(&compact, answer.continuation, &mut builder, &mut |it| it);
        let play = answer.play?.transformed(turn.inverse(), size);
        Some(Strategy { play, continuation: copied.transformed(turn.inverse()) })
    };
    let listed = Vec::from_iter(stones.filter_map(|it| Some((it, image_of_earliest(it)?))));
    let otherwise = image_of_earliest(Move::Pass);
    let continuation = builder.add(listed, otherwise);
    builder.finish(Strategy { play, continuation })
}

fn agree_compactly(proof: &CompactProof) -> bool {
    let expected = agree(&proof.unfold()).ok();
    assert_eq!(proof.verify().ok(), expected);
    expected.is_some()
}

#[test]
fn damage_to_one_mirror_image_is_found() {
    let (mut rng, mut wrongly_turned, mut unanswered) = (Rng::with_seed(3), 0, 0);
    for &rule in Rule::ALL {
        let mut sound = 0;
        while sound < 8 {
            let Some((position, idle)) = symmetric(rule, &mut rng) else { continue };
            let Some(proof) = prove(&position, &[idle]).map(|it| mirrored(&it)) else { continue };
            assert!(agree_compactly(&proof));
            sound += 1;
            unanswered +=
                without_each_reply(&proof.unfold()).filter(|it| agree(it).is_err()).count();
            for _ in 0..30 {
                let (root, mut builder) =
                    (proof.root(), ProofBuilder::new(proof.winner, position.clone()));
                let continuation = copy(&proof, root.continuation, &mut builder, &mut |answer| {
                    let turn = Symmetry::ALL.get(rng.usize(..80)).copied().unwrap_or_default();
                    Strategy { continuation: answer.continuation.transformed(turn), ..answer }
                });
                let damaged = builder.finish(Strategy { continuation, ..root });
                wrongly_turned += usize::from(!agree_compactly(&damaged));
            }
        }
    }
    assert!(wrongly_turned >= 100 && unanswered >= 100, "{wrongly_turned} {unanswered}");
}

/// The answers are mirror images of each other, but the stones are not.
#[test]
fn a_stone_that_breaks_the_symmetry_is_seen() {
    let (mut rng, mut refused) = (Rng::with_seed(4), 0);
    while refused < 100 {
        let Some((position, idle)) = symmetric(Rule::Freestyle, &mut rng) else { continue };
        let Some(mut proof) = prove(&position, &[idle]).map(|it| mirrored(&it).unfold()) else {
            continue;
        };
        for stone in position.legal_points() {
            proof.position = after(&after(&position, Move::Pass).unwrap(), stone.into()).unwrap();
            refused += usize::from(agree(&proof).is_err());
        }
    }
}

/// A first move and a pass lead to the symmetric position, and other first replies are missing.
#[test]
fn a_mirror_image_adds_to_the_zone_of_an_open_pass() {
    let (mut rng, mut refused) = (Rng::with_seed(5), 0);
    while refused < 200 {
        let Some((position, idle)) = symmetric(Rule::Freestyle, &mut rng) else { continue };
        let Some(proof) = prove(&position, &[idle]) else { continue };
        let sound = mirrored(&proof).unfold();
        for first in position.stones(sound.winner) {
            let mut proof = behind_a_pass(&sound, first);
            // Each round answers the reply that failed, until the zone has no more to show.
            while let Err(line) = agree(&proof) {
                refused += 1;
                let Some((&reply, start)) = line.get(1).zip(after(&proof.position, first.into()))
                else {
                    break;
                };
                let Some(next) = after(&start, reply) else { break };
                let Some(answer) = next.legal_points().find_map(|it| prove(&next, &[it])) else {
                    break;
                };
                let base = proof.nodes.len() as u32;
                proof.nodes[0].replies.push((reply, base));
                proof.nodes.extend(answer.nodes.into_iter().map(|mut node| {
                    node.replies.iter_mut().for_each(|(_, next)| *next += base);
                    node.otherwise = node.otherwise.map(|next| next + base);
                    node
                }));
            }
        }
    }
}

#[test]
fn a_proof_and_its_images_are_stored_once() {
    let solved: Proof = serde_json::from_str(include_str!("../fixtures/proof-v1.json")).unwrap();
    let proof = solved.fold().unwrap();
    let mut builder = ProofBuilder::new(proof.winner, proof.position().clone());
    let root = proof.root();
    let first = copy(&proof, root.continuation, &mut builder, &mut |it| it);
    for &symmetry in Symmetry::ALL {
        let image = root.continuation.transformed(symmetry);
        assert_eq!(copy(&proof, image, &mut builder, &mut |it| it), first.transformed(symmetry));
    }
    assert_eq!(builder.finish(root).node_count(), proof.node_count());
}
