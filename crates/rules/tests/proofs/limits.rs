//! A check that is out of all proportion to its proof is given up.

use std::ops::ControlFlow;

use goren_rules::{
    Color, CompactProof, Continuation, Move, PastLimit, Point, Position, ProofBuilder, Rule, Size,
    Strategy, Verification, within_limits,
};

fn point(column: u8, row: u8) -> Point {
    Point::new(column, row).unwrap()
}

/// Black makes two open threes, and White has `count` closed threes far away. With `is_disguised`,
/// the two ways to play a four lead to lists that differ by a reply on a taken point.
fn against_spare_fours(count: u8, is_disguised: bool) -> CompactProof {
    let mut black = vec![point(20, 21), point(21, 21), point(22, 19), point(22, 20)];
    let (mut white, mut fours) = (Vec::new(), Vec::new());
    for number in 0..count {
        let row = number / 3 * 3;
        let at = |far| point(number % 3 * 8 + row % 2 + far, row);
        black.extend([at(0), at(6)]);
        white.extend([1, 2, 3].map(at));
        fours.extend([(at(4), at(5)), (at(5), at(4))]);
    }
    let position =
        Position::with_stones(Rule::Freestyle, Size::MAX, &black, &white, Some(Color::Black));
    let mut builder = ProofBuilder::new(Color::Black, position.unwrap());
    let playing = |point, continuation| Strategy { play: Some(point), continuation };
    let open_four = |point| playing(point, Continuation::default());
    let blocks = [18, 19, 23, 24].map(|column| (point(column, 21), open_four(point(22, 22))));

    let mut links = [Continuation::default(); 2];
    for left in 0..=count {
        let spent = fours.iter().filter(|_| left > 0).map(|&(reply, block)| {
            (reply, playing(block, links[usize::from(is_disguised && reply < block)]))
        });
        let replies: Vec<_> = spent.chain(blocks).collect();
        links = [None, Some((black[0], open_four(black[0])))].map(|unplayable| {
            let replies = replies.iter().copied().chain(unplayable);
            let replies = replies.map(|(reply, answer)| (Move::Place(reply), answer));
            builder.add(replies, Some(open_four(point(23, 21))))
        });
    }
    builder.finish(playing(point(22, 21), links[0]))
}

fn check(proof: &CompactProof) -> Result<Verification, PastLimit> {
    within_limits(|_| ControlFlow::Continue(()), |watch| proof.verify_watched(1, watch))
}

#[test]
fn twelve_spare_fours_are_checked_and_thirteen_are_not() {
    assert_eq!(check(&against_spare_fours(12, false)), Ok(Verification::Valid(5 + 2 * 12)));
    assert_eq!(check(&against_spare_fours(13, false)), Err(PastLimit::SpareFours(13)));
}

#[test]
fn any_other_few_nodes_that_stand_for_endless_positions_are_given_up() {
    assert_eq!(check(&against_spare_fours(4, true)), Ok(Verification::Valid(5 + 2 * 4)));
    assert_eq!(check(&against_spare_fours(16, true)), Err(PastLimit::Visits));
}
