//! `depth` against minimax, and under the board's symmetries.

use goren_rules::{Color, Point, Position, Rule};
use goren_solver::{Answer, Mode, Outcome, Solver};
use proptest::{prop_assume, proptest};

use crate::{
    naive::Naive,
    positions::{assert_borne_out, config, options, strewn},
};

fn solve(position: &Position, mode: Mode, depth: u32) -> Answer {
    let mut options = options(mode);
    (options.depth, options.all) = (Some(depth), true);
    Solver::new().solve(position, &options)
}

fn assert_minimax(position: &Position, mode: Mode, depth: u32) {
    let (answer, mut naive) = (solve(position, mode, depth), Naive::default());
    let wanted = (1..=depth).find_map(|plies| match plies % 2 {
        1 => naive
            .wins(position, mode, plies)
            .then(|| (Outcome::Win, Some(plies), naive.winning_moves(position, mode, plies))),
        _ => (mode == Mode::Full && naive.loses(position, mode, plies))
            .then(|| (Outcome::Loss, Some(plies), Vec::new())),
    });
    let wanted = wanted.unwrap_or((Outcome::None, None, Vec::new()));
    assert_eq!(
        (answer.result, answer.plies, answer.moves.clone()),
        wanted,
        "{mode} in {position:?}"
    );
    assert_eq!(answer.shortest, answer.plies.is_some());
    // Only where every point that would hold out longest is a foul can the line be shorter.
    assert!(
        position.rule() == Rule::Renju
            || mode == Mode::Vcf
            || answer.line.len() as u32 == answer.plies.unwrap_or(0),
        "{position:?}"
    );
    assert_borne_out(position, &answer);
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn five_plies_agree_with_minimax(position in strewn(&[7, 8, 9, 10], 25..90)) {
        assert_minimax(&position, Mode::Full, 5);
    }

    #[test]
    fn the_eight_symmetries_agree(position in strewn(&[5, 9, 15, 26], 15..70)) {
        let (last, first) = (position.size().get() - 1, solve(&position, Mode::Full, 7));
        assert_borne_out(&position, &first);
        for symmetry in 1..8 {
            let turn = |point: Point| {
                let (column, row) = if symmetry & 4 == 0 {
                    (point.column(), point.row())
                } else {
                    (point.row(), point.column())
                };
                let flip = |bit: u8, at: u8| if symmetry & bit == 0 { at } else { last - at };
                Point::new(flip(1, column), flip(2, row)).unwrap()
            };
            let [black, white] = [Color::Black, Color::White]
                .map(|color| position.stones(color).map(turn).collect::<Vec<_>>());
            let turned = Position::with_stones(
                position.rule(),
                position.size(),
                &black,
                &white,
                Some(position.to_move()),
            );
            let answer = solve(&turned.unwrap(), Mode::Full, 7);
            let mut moves: Vec<Point> = first.moves.iter().copied().map(turn).collect();
            moves.sort_unstable();
            assert_eq!(
                (answer.result, answer.plies, answer.moves),
                (first.result, first.plies, moves)
            );
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn seven_plies_agree_with_minimax(position in strewn(&[5, 6, 7], 25..70)) {
        assert_minimax(&position, Mode::Full, 7);
    }

    #[test]
    fn nine_plies_agree_with_minimax(position in strewn(&[6, 7], 40..110)) {
        prop_assume!(position.legal_points().count() <= 14);
        assert_minimax(&position, Mode::Full, 9);
    }

    #[test]
    fn the_largest_board_agrees_with_minimax(position in strewn(&[26], 30..70)) {
        assert_minimax(&position, Mode::Full, 3);
    }

    #[test]
    fn the_threat_modes_agree_with_minimax(position in strewn(&[6, 7], 30..90)) {
        assert_minimax(&position, Mode::Vcf, 13);
        assert_minimax(
            &position,
            Mode::Vct,
            if position.legal_points().count() <= 18 { 7 } else { 5 },
        );
    }
}
