//! Wins against a defender with fours to spare.

use std::cell::Cell;

use goren_rules::{Color, Point, Position, Rule};
use goren_solver::{Mode, Outcome, Solver};
use proptest::{collection::vec, prelude::any, test_runner::TestRunner};

use crate::positions::{after, assert_borne_out, config, options, points, set_up, strewn};

/// Four closed threes of the defender in each of `rows`, and a double three for the attacker on v20.
fn with_closed_threes(rule: Rule, attacker: Color, rows: &[u8]) -> Position {
    let each = |columns: &str| -> String {
        rows.iter()
            .flat_map(|row| columns.chars().map(move |column| format!("{column}{row} ")))
            .collect()
    };
    let mut sides = [each("ahou") + "t20 u20 v21 v22", each("bcdijkpqrvwx")];
    sides.rotate_left(attacker as usize);
    set_up(rule, 26, &sides[0], &sides[1], attacker)
}

#[test]
fn twelve_spare_fours_do_not_multiply_the_search() {
    for (rule, attacker) in [
        (Rule::Freestyle, Color::Black),
        (Rule::Standard, Color::Black),
        (Rule::Renju, Color::White),
    ] {
        let mut options = options(Mode::Full);
        (options.nodes, options.proof) = (Some(5_000), false);
        let position = with_closed_threes(rule, attacker, &[1, 6, 11]);
        let win = Solver::new().solve(&position, &options);
        assert_eq!((win.result, win.plies), (Outcome::Win, Some(5 + 2 * 12)), "{rule}");
        let loss = Solver::new().solve(&after(&position, points("v20")[0]), &options);
        assert_eq!((loss.result, loss.plies), (Outcome::Loss, Some(4 + 2 * 12)), "{rule}");

        // The checker must play every combination, so it gets only four.
        options.proof = true;
        let position = with_closed_threes(rule, attacker, &[1]);
        assert_borne_out(&position, &Solver::new().solve(&position, &options));
    }
}

/// The threes lie anywhere, so that some are in the way of the win and some of each other.
#[test]
fn a_win_that_comes_near_a_spare_four_is_still_proved() {
    let (left_out, cases) = (Cell::new(0), (strewn(&[20, 26], 8..24), vec(any::<[u8; 3]>(), 3..6)));
    let run = TestRunner::new(config(400)).run(&cases, |(position, threes)| {
        let (attacker, size) = (position.to_move(), position.size());
        let mut sides =
            [Color::Black, Color::White].map(|color| position.stones(color).collect::<Vec<_>>());
        for [column, row, way] in threes {
            let (across, up) = [(1, 0), (0, 1), (1, 1)][usize::from(way % 3)];
            let start = |at: u8| at % (size.get() - 5);
            let cells = [0, 1, 2, 3].map(|far| {
                Point::new(start(column) + far * across, start(row) + far * up).unwrap()
            });
            if cells.iter().all(|cell| !sides.concat().contains(cell)) {
                sides[attacker as usize].push(cells[0]);
                sides[!attacker as usize].extend(&cells[1..]);
            }
        }
        let position =
            Position::with_stones(position.rule(), size, &sides[0], &sides[1], Some(attacker))
                .unwrap();
        let mut options = options(Mode::Vct);
        options.nodes = Some(3_000);
        let answer = Solver::new().solve(&position, &options);
        assert_borne_out(&position, &answer);
        // Only a chain of spare fours lists a reply that is already taken.
        let relists = |proof: &goren_rules::CompactProof| {
            proof
                .unfold()
                .nodes
                .iter()
                .any(|node| node.replies.iter().any(|&(reply, _)| Some(reply) == node.play))
        };
        left_out.update(|count| count + u32::from(answer.proof.as_ref().is_some_and(relists)));
        Ok(())
    });
    run.unwrap();
    assert!(left_out.get() >= 10, "{left_out:?}");
}
