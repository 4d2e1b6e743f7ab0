//! The proof checker, held against one that tries every reply.

mod causes;
mod certificates;
mod drawing;
mod files;
mod folding;
mod limits;
mod mirrors;
mod naive;
mod prover;
mod random;
mod running;
mod stack;
mod zones;

use std::ops::ControlFlow;

use goren_rules::{
    Color, Fault, Move, Point, Position, Proof, ProofError, ProofNode, Verification,
};

fn verify_on(proof: &Proof, threads: usize) -> Result<u32, ProofError> {
    match proof.verify_watched(threads, |_| ControlFlow::Continue(())) {
        Verification::Valid(plies) => Ok(plies),
        Verification::Invalid(error) => Err(error),
        other => panic!("nobody cancelled, and yet it is {other:?}"),
    }
}

/// Asserts that both checkers agree, and returns the plies or the naive checker's failing line.
fn agree(proof: &Proof) -> Result<u32, Vec<Move>> {
    let (expected, found) = (naive::check(proof), proof.verify());
    let json = || serde_json::to_string(proof).unwrap();
    assert_eq!(found.as_ref().ok(), expected.as_ref().ok(), "{found:?} {expected:?} {}", json());
    if let Ok(compact) = proof.fold() {
        assert_eq!(compact.unfold().verify().ok(), expected.clone().ok(), "{}", json());
    }
    if let Err(error) = found {
        assert_is_real(proof, &error);
    }
    expected
}

/// Asserts that the error's line can be played, and that it ends as the error says.
fn assert_is_real(proof: &Proof, error: &ProofError) {
    let mut position = proof.position.clone();
    error.line.iter().for_each(|&next| position.play(next).unwrap());
    let row_owner = position.standing_row().map(|(color, _)| color);
    match error.fault {
        Fault::AlreadyOver | Fault::MoveOutOfTurn => assert_eq!(error.line, []),
        Fault::LoserWins => assert_eq!(row_owner, Some(!proof.winner)),
        _ => assert_eq!((row_owner, position.to_move()), (None, proof.winner), "{error}"),
    }
}

/// The proof without one of its listed replies, for each of them.
fn without_each_reply(proof: &Proof) -> impl Iterator<Item = Proof> {
    proof.nodes.iter().enumerate().flat_map(move |(index, node)| {
        (0..node.replies.len()).map(move |reply| {
            let mut damaged = proof.clone();
            damaged.nodes[index].replies.remove(reply);
            damaged
        })
    })
}

/// `proof` from two plies earlier: the winner plays its stone `first`, and answers only a pass.
fn behind_a_pass(proof: &Proof, first: Point) -> Proof {
    let (Proof { winner, position, .. }, mut nodes) = (proof, proof.nodes.clone());
    let [black, white] = [Color::Black, Color::White]
        .map(|color| Vec::from_iter(position.stones(color).filter(|&stone| stone != first)));
    let before =
        Position::with_stones(position.rule(), position.size(), &black, &white, Some(*winner));
    nodes.push(nodes[0].clone());
    nodes[0] = ProofNode::new(Some(first.into()), Vec::new(), Some(proof.nodes.len() as u32));
    Proof::new(*winner, before.unwrap(), nodes)
}
