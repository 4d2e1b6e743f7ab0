//! A drawn case for each rule of a zone. Each asserts that one of its damaged proofs fails for the
//! cause that the rule is there for.

use std::collections::BTreeSet;

use goren_rules::{
    Color::{self, Black, White},
    Move, Rule,
};

use crate::{
    agree, behind_a_pass,
    causes::{Cause, causes},
    drawing::drawn,
    prover::{prove, prove_listing_all},
    without_each_reply,
};

#[track_caller]
fn reaches(cause: Cause, rule: Rule, winner: Color, drawing: &str) {
    let (position, plan) = drawn(rule, winner, drawing);
    let proof = prove(&position, &plan).expect("the plan wins");
    agree(&proof).expect("the proof is sound");
    let found: BTreeSet<_> = without_each_reply(&proof)
        .flat_map(|damaged| causes(&damaged, &agree(&damaged).expect_err("the reply is needed")))
        .collect();
    assert!(found.contains(&cause), "{found:?}");
}

/// Black idles while White fills a window, and then makes an open four too late.
fn race(idle_moves: usize) -> String {
    let [a, b, c, d] =
        [1, 2, 3, 4].map(|it| if it <= idle_moves { it.to_string() } else { "#".into() });
    let window = "O".repeat(4 - idle_moves) + &".".repeat(idle_moves + 1);
    format!(
        "#########
         #{a}#{b}#{c}#{d}#
         #########
         #########
         #X{window}X#
         #########
         O.XXX..O#
         #########
         #O..XXX.O"
    )
}

#[test]
fn a_five_made_of_replies_to_one_to_four_nested_passes() {
    for depth in 1..=4 {
        reaches(Cause::FiveWith(depth), Rule::Freestyle, Black, &race(depth));
    }
}

#[test]
fn a_window_that_a_forced_block_has_opened() {
    // The block of 2 gives White a third stone in the column.
    let drawing = "O.XXX..O#
                   #1####X##
                   ######.##
                   ######.##
                   #OXXX2.O#
                   ######O##
                   ######O##
                   ######X##
                   #O..XXX.O";
    reaches(Cause::FiveWith(1), Rule::Freestyle, Black, drawing);
}

#[test]
fn the_points_that_the_winner_plays_and_threatens() {
    reaches(Cause::TakesAMove, Rule::Standard, Black, &race(2));
    reaches(Cause::TakesAThreat, Rule::Standard, Black, &race(2));
}

#[test]
fn the_ends_that_enclose_a_five_in_caro() {
    // With two idle moves, the outer pass must learn of the ends too.
    let drawing = "1#2######
                   #########
                   #..XXX3..
                   #########
                   #########
                   #########
                   #########
                   #########
                   ..XXX..##";
    for rule in [Rule::Caro, Rule::CaroOverline] {
        reaches(Cause::Encloses, rule, Black, drawing);
    }
}

#[test]
fn a_white_stone_that_makes_a_false_three_true() {
    // The row of 2 is no three while its gap is a double-four. A stone above the gap ends that.
    let drawing = "1.........
                   ..........
                   ......X...
                   ......X...
                   ...X.X2...
                   ....X.....
                   ....X.....
                   ....X.....
                   ....O.....
                   ##########";
    reaches(Cause::ForbidsAMove { from_afar: true }, Rule::Renju, Black, drawing);
}

#[test]
fn a_black_stone_that_makes_a_forbidden_block_legal() {
    // The block of 2 is a double-three. A stone in its row or column makes it a four-three, and
    // one in the column of the row's gap makes that gap a double-four and the row no three.
    let drawing = "1..........
                   ...........
                   .....X...O.
                   .....X...O.
                   ..XX.....O.
                   ......2....
                   .......O...
                   ....X...O..
                   ....X....O.
                   ..........X
                   ...........";
    for from_afar in [false, true] {
        reaches(Cause::AllowsAReply { from_afar }, Rule::Renju, White, drawing);
    }
}

/// Replies in either order lead to one position and two nodes, of which only one is damaged.
#[test]
fn a_transposition_is_checked_with_each_of_its_nodes() {
    let (position, plan) = drawn(Rule::Freestyle, Black, &race(3));
    let proof = prove_listing_all(&position, &plan).unwrap();
    agree(&proof).unwrap();
    for damaged in without_each_reply(&proof).step_by(7) {
        agree(&damaged).unwrap_err();
    }
}

/// A stone and then a pass lead to the position and node of that pass and then that stone.
#[test]
fn a_transposition_adds_to_the_zone_of_each_pass_above_it() {
    let (position, plan) = drawn(Rule::Freestyle, Black, &race(4));
    let (mut proof, harmless) = (prove(&position, &plan[..3]).unwrap(), plan[3].into());
    let second = proof.nodes[0].otherwise.unwrap() as usize;
    let (copy, copy_index) = (proof.nodes[second].clone(), proof.nodes.len());
    proof.nodes[second].replies.push((harmless, copy.otherwise.unwrap()));
    proof.nodes[0].replies.push((harmless, copy_index as u32));
    proof.nodes.push(copy);
    agree(&proof).unwrap();
    assert!(proof.nodes[copy_index].replies.len() >= 3);
    for reply in 0..proof.nodes[copy_index].replies.len() {
        let mut damaged = proof.clone();
        damaged.nodes[copy_index].replies.remove(reply);
        agree(&damaged).unwrap_err();
        // Also if a third pass is open around both. What follows that is checked first.
        let nested = behind_a_pass(&damaged, position.stones(Black).next().unwrap());
        assert_eq!(nested.verify().unwrap_err().line[1], Move::Pass);
    }
}
