//! Limits end a search with `unknown`, and never change an answer.

use goren_rules::{Position, Rule, Size};
use goren_solver::{Answer, Mode, Outcome, Solver};
use proptest::proptest;

use crate::positions::{assert_borne_out, config, options, played, strewn};

#[test]
fn a_node_limit_gives_the_same_answer_whatever_came_before() {
    let mut options = options(Mode::Full);
    options.nodes = Some(30_000);
    let positions = ["h8 h9", "h8 i9 i7 g9 j7 k7 j8 a1", "h8 a1 i9 a2 i7 o15"]
        .map(|moves| played(Rule::Renju, moves));
    let timeless = |mut answer: Answer| {
        answer.ms = 0.0;
        answer
    };
    let mut used = Solver::new();
    for position in positions.iter().chain(&positions) {
        let fresh = timeless(Solver::new().solve(position, &options));
        assert_eq!(timeless(used.solve(position, &options)), fresh);
        assert_eq!(fresh.nodes == 30_000, fresh.result == Outcome::Unknown);
    }
}

#[test]
fn the_watcher_hears_of_progress_and_can_cancel() {
    let (options, mut reports) = (options(Mode::Full), Vec::new());
    let position = Position::new(Rule::Caro, Size::default());
    let answer =
        Solver::new().with_threads(2).solve_watched(&position, &options, &mut |progress| {
            reports.push(progress.nodes);
            if reports.len() == 2 {
                options.cancel.cancel();
            }
        });
    assert_eq!(answer.result, Outcome::Unknown);
    assert!(0 < reports[0] && reports[0] < reports[1] && reports[1] <= answer.nodes);
}

#[test]
fn a_limit_while_shortening_leaves_a_win_that_is_not_shortest() {
    let mut options = options(Mode::Full);
    (options.shortest, options.nodes) = (true, Some(1_000_000));
    let position = played(Rule::Freestyle, "h8 a1 i9 o1");
    let answer = Solver::new().solve(&position, &options);
    assert_eq!((answer.result, answer.shortest), (Outcome::Win, false));
    assert_borne_out(&position, &answer);
}

#[test]
fn one_megabyte_is_enough_for_a_long_search() {
    let position = played(Rule::Freestyle, "h8 i9 i7 g9 j7 k7");
    let mut options = options(Mode::Full);
    assert_borne_out(&position, &Solver::new().with_memory(1).solve(&position, &options));
    options.proof = false;
    let answer = Solver::new().with_memory(1).with_threads(2).solve(&position, &options);
    assert_eq!(answer.result, Outcome::Win);
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn memory_threads_and_earlier_searches_change_no_answer(position in strewn(&[7, 8, 9], 15..50)) {
        let mut options = options(Mode::Vct);
        options.nodes = Some(300_000);
        let roomy = Solver::new().solve(&position, &options);
        let mut cramped = Solver::new().with_memory(1).with_threads(3).remembering();
        for _ in 0..2 {
            let answer = cramped.solve(&position, &options);
            assert!(
                answer.result == roomy.result
                    || [answer.result, roomy.result].contains(&Outcome::Unknown)
            );
            assert_borne_out(&position, &answer);
        }
    }
}
