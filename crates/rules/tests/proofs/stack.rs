//! The deepest proofs, on a thread with next to no stack.

use std::thread;

use goren_rules::{Color, Fault, Foul, IllegalMove, Move, Proof, ProofError, ProofNode};

use crate::{agree, assert_is_real, verify_on};

fn verify_on_a_small_stack(proof: &Proof) -> Result<u32, ProofError> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(24 << 10);
        thread.spawn_scoped(scope, || verify_on(proof, 2)).unwrap().join().unwrap()
    })
}

fn read(json: &str) -> Proof {
    serde_json::from_str(json).unwrap()
}

#[test]
fn four_hundred_nested_passes() {
    let proof = read(include_str!("../fixtures/deep-faulty-proof.json"));
    let error = verify_on_a_small_stack(&proof).unwrap_err();
    assert_eq!((error.fault, error.line.len()), (Fault::NoSuchNode(406), 812));
    assert_is_real(&proof, &error);
}

#[test]
fn fours_all_over_the_largest_board() {
    let proof = read(include_str!("../fixtures/deep-sound-proof.json"));
    assert_eq!((verify_on_a_small_stack(&proof), agree(&proof)), (Ok(479), Ok(479)));
}

/// Whether d4 is a double-three turns on a chain of 31 extensions.
#[test]
fn a_foul_that_turns_on_a_long_chain_of_others() {
    let black = "b6 d6 e3 e6 f4 f5 g4 g5 g8 h7 h8 j6 j7 j12 j15 k6 k9 k10 k15 k17 l7 l12 l13 l18 m3 \
        m11 m14 m16 m20 m22 n2 n8 n10 n13 n14 n16 n17 n18 n21 o4 o8 o11 o19 o20 p6 p16 p18 q3 q5 \
        q14 q16 r2 r4 r5 r7 r9 r11 r12 r13 r15 s2 s6 s10 s12 t8 t14 t15 u5 u6 u7 u9 u10 u11 v4 v8 \
        v12 w7 w18";
    let position = format!("renju 26x26 black={} to-move=black", black.replace(' ', ","));
    let point = "d4".parse().unwrap();
    let nodes = vec![ProofNode::new(Some(Move::Place(point)), Vec::new(), None)];
    let proof = Proof::new(Color::Black, position.parse().unwrap(), nodes);
    assert_eq!(
        verify_on_a_small_stack(&proof).unwrap_err().fault,
        Fault::Illegal(IllegalMove::Foul(point, Foul::DoubleThree))
    );
}
