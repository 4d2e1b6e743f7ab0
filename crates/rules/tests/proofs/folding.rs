//! What folding must keep: cycles, replies on taken points, and the faults of nodes.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use goren_rules::{
    Color, CompactProof, Continuation, Fault, Move, Point, Position, Proof, ProofBuilder,
    ProofNode, Rule, Size, Strategy, Symmetry, Verification,
};

use crate::assert_is_real;

/// Black makes two open threes, and White can put off the end with `pairs` fours, each in two
/// ways. The answers to them all lead to each other.
pub fn spare_fours(pairs: u8) -> Proof {
    let at = |column, row| Point::new(column, row).unwrap();
    let play = |column, row| Some(Move::Place(at(column, row)));
    let (mut black, mut white) = (vec![at(19, 19), at(20, 19), at(21, 20), at(21, 21)], Vec::new());
    let mut replies = Vec::from_iter([17, 18, 22, 23].map(|column| (at(column, 19).into(), 2)));
    let mut moves = vec![play(21, 19), play(22, 19), play(21, 18)];
    for pair in 0..pairs {
        let (left, row) = ([0, 7, 14, 20][usize::from(pair % 4)], pair / 4 * 5);
        black.push(at(left, row));
        white.extend([1, 2, 3].map(|step| at(left + step, row)));
        for (four, block) in [(4, 5), (5, 4)] {
            replies.push((at(left + four, row).into(), moves.len() as u32));
            moves.push(play(left + block, row));
        }
    }
    let nodes = moves.into_iter().enumerate().map(|(index, play)| match index {
        1 | 2 => ProofNode::new(play, Vec::new(), None),
        _ => ProofNode::new(play, replies.clone(), Some(1)),
    });
    let position =
        Position::with_stones(Rule::Freestyle, Size::MAX, &black, &white, Some(Color::Black));
    Proof::new(Color::Black, position.unwrap(), nodes.collect())
}

fn visits(proof: &Proof, plies: u32) -> u64 {
    let visits = AtomicU64::new(0);
    let verification = proof.verify_watched(1, |progress| {
        visits.store(progress.nodes, Relaxed);
        if progress.nodes < 5_000_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(verification, Verification::Valid(plies));
    visits.into_inner()
}

#[test]
fn a_cycle_holds_until_a_reply_is_missing() {
    let mut proof = spare_fours(2);
    assert_eq!(proof.verify(), Ok(9));
    proof.nodes[3].replies.pop();
    assert_is_real(&proof, &proof.verify().unwrap_err());
}

/// Seven pairs have 645,120 orders, and 2,187 positions.
#[test]
fn spare_fours_are_checked_in_one_order() {
    assert!(visits(&spare_fours(7), 19) < 100_000);
}

/// The lists of `cycle` for `fours` more fours. Those after the last count down `turned`, and
/// the one that gets to zero is flipped.
fn unrolled(
    cycle: &CompactProof,
    fours: u32,
    builder: &mut ProofBuilder,
    turned: &mut i32,
) -> Continuation {
    let (list, mut replies) = (cycle.root().continuation, Vec::new());
    for (reply, answer) in cycle.replies(list) {
        if answer.continuation == Continuation::default() {
            replies.push((reply, answer));
        } else if fours > 0 {
            let continuation = unrolled(cycle, fours - 1, builder, turned);
            replies.push((reply, Strategy { continuation, ..answer }));
        }
    }
    let added = builder.add(replies, cycle.otherwise(list));
    *turned -= i32::from(fours == 0);
    if fours == 0 && *turned == 0 { added.transformed(Symmetry::FlipUpDown) } else { added }
}

/// Two pairs of fours can be made in eight ways, which lead to four positions.
#[test]
fn a_transposition_is_checked_under_each_symmetry_of_its_list() {
    let cycle = spare_fours(2).fold().unwrap();
    let fails = |mut turned: i32| {
        let mut builder = ProofBuilder::new(cycle.winner, cycle.position().clone());
        let continuation = unrolled(&cycle, 2, &mut builder, &mut turned);
        builder.finish(Strategy { continuation, ..cycle.root() }).verify().is_err()
    };
    assert_eq!((0..=16).filter(|&turned| fails(turned)).count(), 8);
}

#[test]
fn a_fault_names_the_node_as_the_proof_numbers_it() {
    let fault = |change: fn(&mut Vec<ProofNode>)| {
        let mut proof = spare_fours(1);
        change(&mut proof.nodes);
        proof.verify().unwrap_err().to_string()
    };
    assert_eq!(
        fault(|nodes| nodes[2].play = None),
        "after v20 e1 f1 r20: node 2 has no move for the winner"
    );
    assert_eq!(
        fault(|nodes| nodes[0].play = None),
        "at the start: node 0 has no move for the winner"
    );
    assert!(
        fault(|nodes| nodes[4].otherwise = Some(9))
            .starts_with("after v20 f1 e1 pass: the proof goes to node 9")
    );
    assert_eq!(fault(|nodes| nodes[4].otherwise = None), "after v20 f1 e1 pass: it has no answer");
    assert!(
        fault(|nodes| nodes[1].play = Some(Move::Pass))
            .starts_with("after v20 pass: the winner passes")
    );

    let nodes = vec![ProofNode::new("z1".parse().ok(), Vec::new(), None)];
    let off_board = Proof::new(Color::Black, "h8 a1".parse().unwrap(), nodes);
    assert!(matches!(off_board.verify().unwrap_err().fault, Fault::Illegal(_)));
}

#[test]
fn what_makes_no_difference_is_dropped() {
    let mut proof = spare_fours(0);
    let plain = proof.fold().unwrap();
    proof.nodes.push(proof.nodes[1].clone());
    proof.nodes.push(ProofNode::new(None, Vec::new(), Some(0)));
    proof.nodes[0].replies.push(("a1".parse().unwrap(), 3));
    assert_eq!(proof.fold().unwrap(), plain);
    assert_eq!(plain.unfold().nodes.len(), 3);
    assert_eq!(
        serde_json::to_value(&plain).unwrap(),
        serde_json::to_value(plain.unfold()).unwrap()
    );
}
