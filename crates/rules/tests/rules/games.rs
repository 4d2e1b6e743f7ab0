use goren_rules::{
    Color::{self, Black, White},
    Foul, Game, Move, Point, Position, Reason, Rule, SetupError, Size,
};

use crate::{play, point, points, set_up};

fn from_empty(rule: Rule, moves: &str) -> Game {
    play(Position::new(rule, Size::default()), moves)
}

fn ending(game: &Game) -> Option<(Option<Color>, Reason, usize)> {
    game.verdict().map(|verdict| (verdict.winner, verdict.reason, verdict.at))
}

#[test]
fn the_first_five_counts_though_it_is_overlooked() {
    let game = from_empty(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4 l8 a5 h8");
    assert_eq!(ending(&game), Some((Some(Black), Reason::Row, 9)));
    assert_eq!(game.verdict().unwrap().row, points("h8 i8 j8 k8 l8"));
    assert_eq!((game.moves().len(), game.position().stone(point("a5"))), (11, None));
    assert_eq!(ending(&game.truncated(8)), None);
}

#[test]
fn a_five_that_is_not_played_wins_nothing() {
    let game = from_empty(Rule::Freestyle, "h8 a1 i8 a2 j8 a3 k8 a4 o15 a5");
    assert_eq!(ending(&game), Some((Some(White), Reason::Row, 10)));
}

#[test]
fn six_made_by_joining_two_rows() {
    let win = |color| Some((Some(color), Reason::Row, 1));
    for (rule, by_black, by_white) in [
        (Rule::Freestyle, win(Black), win(White)),
        (Rule::Standard, None, None),
        (Rule::Renju, Some((Some(White), Reason::Foul(Foul::Overline), 1)), win(White)),
        (Rule::Caro, None, None),
        (Rule::CaroOverline, win(Black), win(White)),
    ] {
        for (six, ends) in [("e8 f8 g8 i8 j8", ""), ("f6 g7 i9 j10 k11", "e5 l12")] {
            assert_eq!(ending(&play(set_up(rule, six, ends, Black), "h8")), by_black, "{rule}");
            assert_eq!(ending(&play(set_up(rule, ends, six, White), "h8")), by_white, "{rule}");
        }
    }
}

#[test]
fn an_overline_spoils_no_five_in_another_line() {
    for &rule in Rule::ALL {
        let game = play(set_up(rule, "e8 f8 g8 i8 j8 h6 h7 h9 h10", "", Black), "h8");
        assert_eq!(ending(&game), Some((Some(Black), Reason::Row, 1)), "{rule}");
    }
}

#[test]
fn caro_needs_an_open_end_and_the_edge_is_one() {
    for rule in [Rule::Caro, Rule::CaroOverline] {
        let wins =
            |black, white, next| play(set_up(rule, black, white, Black), next).verdict().is_some();
        assert!(!wins("d8 e8 f8 g8", "c8 i8", "h8"));
        assert!(wins("d8 e8 f8 g8", "c8 j8", "h8"));
        assert!(wins("a8 b8 c8 d8", "f8", "e8"));
    }
}

/// Every five that the board has, so every edge and corner, completed by each of its stones.
#[test]
fn fives_everywhere() {
    for size in [Size::MIN, Size::default(), Size::MAX] {
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let five = |(first, (across, up)): (Point, (i8, i8))| {
            let stone = |index| {
                Point::new(
                    first.column().checked_add_signed(across * index)?,
                    first.row().checked_add_signed(up * index)?,
                )
            };
            (0..5)
                .map(|index| stone(index).filter(|&at| size.contains(at)))
                .collect::<Option<Vec<_>>>()
        };
        let fives: Vec<_> = size
            .points()
            .flat_map(|first| steps.map(|step| (first, step)))
            .filter_map(five)
            .collect();
        let starts = usize::from(size.get() - 4);
        assert_eq!(fives.len(), 2 * starts * (usize::from(size.get()) + starts));
        for (five, &rule) in
            fives.iter().flat_map(|five| Rule::ALL.iter().map(move |rule| (five, rule)))
        {
            for (last, color) in
                [(0, Black), (1, White), (2, Black), (3, White), (4, Black), (0, White), (4, White)]
            {
                let mut four = five.clone();
                let next = four.remove(last);
                let (black, white) =
                    if color == Black { (&four[..], &[][..]) } else { (&[][..], &four[..]) };
                let mut game = Game::new(
                    Position::with_stones(rule, size, black, white, Some(color)).unwrap(),
                );
                game.play(next.into()).unwrap();
                assert_eq!(
                    game.verdict().map(|verdict| (verdict.winner, &verdict.row)),
                    Some((Some(color), five))
                );
            }
        }
    }
}

#[test]
fn a_row_does_not_run_round_the_edge() {
    for black in ["m8 n8 o8 a9 b9", "h13 h14 h15 i1 i2", "m3 n2 o1 a15 b14"] {
        assert_eq!(set_up(Rule::Freestyle, black, "", White).standing_row(), None);
    }
}

#[test]
fn white_to_move_in_a_set_up_position() {
    let (black, white) = ("h8 i8 j8 k8", "a1 a2 a3 a4");
    let game = play(set_up(Rule::Renju, black, white, White), "a5");
    assert_eq!(ending(&game), Some((Some(White), Reason::Row, 1)));
    let turn = |black, white| {
        Position::with_stones(Rule::Renju, Size::default(), &points(black), &points(white), None)
            .map(|position| position.to_move())
    };
    assert_eq!((turn(black, white), turn(black, "a1 a2 a3")), (Ok(Black), Ok(White)));
    assert_eq!(turn("h8", white), Err(SetupError::Unbalanced { black: 1, white: 4 }));
    assert_eq!(turn("h8", "h8"), Err(SetupError::Doubled(point("h8"))));
    assert_eq!(turn("h8 i8 j8 k8 l8", "a1 a2 a3 a4 a5"), Err(SetupError::BothWon));
}

#[test]
fn a_standing_five_is_decided_before_the_first_move() {
    let game = play(set_up(Rule::Standard, "", "a1 a2 a3 a4 a5", Black), "h8");
    assert_eq!(ending(&game), Some((Some(White), Reason::Row, 0)));
}

#[test]
fn a_taken_point_loses_and_two_passes_draw() {
    let after = |moves| ending(&from_empty(Rule::Renju, moves));
    assert_eq!(after("h8 i9 i9"), Some((Some(White), Reason::Occupied, 3)));
    assert_eq!(after("h8 h8"), Some((Some(Black), Reason::Occupied, 2)));
    assert_eq!(after("h8 pass i9 pass"), None);
    assert_eq!(after("h8 pass pass i9"), Some((None, Reason::Passes, 3)));
}

#[test]
fn a_full_board_draws_unless_its_last_stone_wins() {
    let on_five = |moves| ending(&play(Position::new(Rule::Freestyle, Size::MIN), moves));
    let drawn = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";
    assert_eq!(on_five(drawn), Some((None, Reason::FullBoard, 25)));
    let won = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 a5 e3 c4 a4 b5 b4 c5 d4 d5 e4 e5";
    assert_eq!(on_five(won), Some((Some(Black), Reason::Row, 25)));
}

#[test]
fn a_point_off_the_board_is_not_recorded() {
    let mut game = from_empty(Rule::Freestyle, "h8");
    assert!(game.play(Move::Place(point("p1"))).is_err());
    assert_eq!(game, from_empty(Rule::Freestyle, "h8"));
}
