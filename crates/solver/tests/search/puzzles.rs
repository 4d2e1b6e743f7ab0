//! `check_puzzle` against the definitions of the kinds, word for word.

use std::{
    collections::{BTreeSet, HashMap},
    panic::{UnwindSafe, catch_unwind, resume_unwind},
};

use goren_rules::{Color, Game, Move, Point, Position, Rule};
use goren_solver::{Mode, PuzzleCheck, PuzzleKind, Solver};
use proptest::{prop_assume, proptest};

use crate::{
    naive::{Naive, UNLIMITED},
    positions::{after, config, fives, options, points, set_up, strewn},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Task {
    Fours,
    /// The moves left, and whether the last was a four that is paid for.
    Threats(u32, bool),
    Stones(u32),
}

type Runs = BTreeSet<BTreeSet<Point>>;

/// The work doubles with each spare four. A position that takes either search more is passed over.
const MOST_POSITIONS: usize = 60_000;
const MOST_NODES: u64 = 300_000;

struct TooLarge;

/// Whether `test` was done within that.
fn is_tried(test: impl FnOnce() + UnwindSafe) -> bool {
    catch_unwind(test)
        .map_err(|cause| if cause.is::<TooLarge>() { cause } else { resume_unwind(cause) })
        .is_ok()
}

#[derive(Default)]
struct Composer(Naive, HashMap<(Position, Task), bool>, HashMap<(Position, Task), Runs>);

fn has_five(position: &Position, color: Color) -> bool {
    fives(position, color).next().is_some()
}

fn is_four(position: &Position, point: Point) -> bool {
    has_five(&after(position, point), position.to_move())
}

fn task_after(position: &Position, point: Point, task: Task) -> Option<Task> {
    let (is_four, is_block) = (is_four(position, point), has_five(position, !position.to_move()));
    match task {
        Task::Fours => is_four.then_some(task),
        Task::Stones(left) => (left > 1).then(|| Task::Stones(left - 1)),
        Task::Threats(left, in_run) if is_block => Some(Task::Threats(left, in_run && is_four)),
        Task::Threats(left, true) if is_four => Some(Task::Threats(left, true)),
        Task::Threats(left, _) => Some(Task::Threats(left.checked_sub(1)?, is_four)),
    }
}

impl Composer {
    fn wins(&mut self, position: &Position, task: Task) -> bool {
        if let Some(&known) = self.1.get(&(position.clone(), task)) {
            return known;
        } else if self.1.len() > MOST_POSITIONS {
            resume_unwind(Box::new(TooLarge));
        }
        let wins = has_five(position, position.to_move())
            || position.legal_points().any(|point| self.wins_by(position, point, task));
        self.1.insert((position.clone(), task), wins);
        wins
    }

    fn wins_by(&mut self, position: &Position, point: Point, task: Task) -> bool {
        task_after(position, point, task)
            .is_some_and(|task| self.loses(&after(position, point), task))
    }

    fn loses(&mut self, position: &Position, task: Task) -> bool {
        let passed = after(position, Move::Pass);
        !has_five(position, position.to_move())
            && (matches!(task, Task::Stones(_)) || self.0.wins(&passed, Mode::Vcf, UNLIMITED))
            && self.wins(&passed, task)
            && position.legal_points().all(|reply| self.wins(&after(position, reply), task))
    }

    fn can_finish(&mut self, position: &Position) -> bool {
        self.0.wins(position, Mode::Full, 3)
    }

    /// Every way to win from `point` on: the fours and the move after them, without the finish.
    fn runs_from(&mut self, position: &Position, point: Point, task: Task) -> Runs {
        if !self.wins_by(position, point, task) {
            return BTreeSet::new();
        }
        let played = after(position, point);
        let Some(block) = fives(&played, position.to_move()).next() else {
            return [[point].into()].into();
        };
        let rests = self.runs(&after(&played, block), task_after(position, point, task).unwrap());
        rests.into_iter().map(|rest| rest.into_iter().chain([point]).collect()).collect()
    }

    fn runs(&mut self, position: &Position, task: Task) -> Runs {
        if let Some(known) = self.2.get(&(position.clone(), task)) {
            return known.clone();
        } else if self.can_finish(position) {
            return [BTreeSet::new()].into();
        }
        let runs: Runs = position
            .legal_points()
            .flat_map(|point| self.runs_from(position, point, task))
            .collect();
        self.2.insert((position.clone(), task), runs.clone());
        runs
    }

    fn can_be_left_out(&mut self, position: &Position, four: Point, task: Task) -> bool {
        let others = self.runs(position, task);
        let has_part = |run: &BTreeSet<Point>| {
            others.iter().any(|other| !other.contains(&four) && other.is_subset(run))
        };
        self.runs_from(position, four, task).iter().all(has_part)
    }

    /// Walks the solution. At each turn the other winning moves must be duals, or harmless.
    fn assert_duals(&mut self, start: &Position, check: &PuzzleCheck, mut task: Task) {
        let mut position = start.clone();
        for (at, &next) in check.solution.iter().enumerate() {
            if at % 2 == 0 && at + 1 < check.solution.len() {
                let own = next.point().unwrap();
                assert!(self.wins_by(&position, own, task), "{own} in {start:?}");
                let dual = check.duals.iter().find(|dual| dual.after == check.solution[..at]);
                for point in position.legal_points().filter(|&point| point != own) {
                    if let Some(expected) =
                        self.is_dual(&position, point, &check.solution[at..], task)
                    {
                        let is_reported = dual.is_some_and(|dual| dual.moves.contains(&point));
                        assert_eq!(
                            is_reported, expected,
                            "{point} at {at} of {check:?} in {start:?}"
                        );
                    }
                }
                self.assert_attempts(start, check, at, &position, task);
                task = task_after(&position, own, task).unwrap();
            }
            position = after(&position, next);
        }
        assert_eq!(position.standing_row().map(|row| row.0), Some(start.to_move()));
        assert_eq!(check.unique, Some(check.duals.is_empty()));
    }

    /// Tries some other moves in `position`, which is `at` moves into the solution.
    fn assert_attempts(
        &mut self,
        start: &Position,
        check: &PuzzleCheck,
        at: usize,
        position: &Position,
        task: Task,
    ) {
        let (game, mut solver) = (Game::new(start.clone()), Solver::new().with_memory(1));
        let fours = position.legal_points().filter(|&point| is_four(position, point)).take(3);
        let own = check.solution[at].point();
        for point in position.legal_points().take(2).chain(fours).chain(own) {
            let moves = [&check.solution[..at], &[point.into()]].concat();
            let attempt = solver
                .attempt_puzzle(&game, Some(check.kind), &moves, &options(Mode::Full))
                .unwrap();
            // A win by threats may take longer than the solution.
            let wins = match check.kind {
                PuzzleKind::Vct => self.0.wins_by(position, point, Mode::Vct, UNLIMITED),
                _ => {
                    position.wins(point, position.to_move()) || self.wins_by(position, point, task)
                }
            };
            assert_eq!(attempt.meets, Some(wins), "{moves:?} in {start:?}");
        }
    }

    /// It has no opinion on a later move of a line of threats, nor on the two blocks of caro.
    fn is_dual(
        &mut self,
        position: &Position,
        point: Point,
        line: &[Move],
        task: Task,
    ) -> Option<bool> {
        if self.can_finish(position) || !self.wins_by(position, point, task) {
            return Some(false);
        }
        let own: BTreeSet<_> =
            line[..line.len() - 2].iter().step_by(2).filter_map(|own| own.point()).collect();
        let images: Vec<_> = position
            .symmetries()
            .filter_map(|one| point.transformed(one, position.size()))
            .collect();
        if images.contains(&line[0].point()?) {
            return Some(false);
        }
        let (is_own, is_four) =
            (images.iter().any(|image| own.contains(image)), is_four(position, point));
        if (is_own && task != Task::Fours)
            || (is_four && matches!(position.rule(), Rule::Caro | Rule::CaroOverline))
        {
            return None;
        }
        let is_reordered = is_own
            && images.iter().filter(|image| own.contains(image)).any(|&image| {
                self.runs_from(position, image, task).iter().any(|run| run.is_subset(&own))
            });
        Some(!(is_reordered || is_four && self.can_be_left_out(position, point, task)))
    }
}

fn check(position: &Position, kind: Option<PuzzleKind>) -> PuzzleCheck {
    let mut options = options(Mode::Full);
    options.nodes = Some(MOST_NODES);
    let check = Solver::new().check_puzzle(&Game::new(position.clone()), kind, &options);
    if check.nodes >= MOST_NODES { resume_unwind(Box::new(TooLarge)) } else { check }
}

/// `tasks` are those of each length from 1 on, and `allowed` is the kind's own, if it has one.
fn assert_agrees(
    position: &Position,
    kind: PuzzleKind,
    tasks: impl Iterator<Item = Task>,
    allowed: Option<Task>,
) {
    let mut composer = Composer::default();
    let least = (1..).zip(tasks).find(|&(_, task)| composer.wins(position, task));
    let check = check(position, Some(kind));
    assert_eq!(
        (check.sound, check.length),
        (Some(least.is_some()), least.map(|least| least.0)),
        "{position:?}"
    );
    if let Some((_, task)) = least {
        composer.assert_duals(position, &check, allowed.unwrap_or(task));
    }
}

fn is_open(position: &Position) -> bool {
    !Composer::default().can_finish(position)
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn vcf_agrees(position in strewn(&[7, 8, 9], 30..70)) {
        prop_assume!(is_open(&position));
        prop_assume!(is_tried(|| {
            let mut composer = Composer::default();
            let (sound, check) = (composer.wins(&position, Task::Fours), check(&position, Some(PuzzleKind::Vcf)));
            assert_eq!(check.sound, Some(sound), "{position:?}");
            if let Some(fours) = check.length {
                composer.assert_duals(&position, &check, Task::Fours);
                let wins = [2 * fours - 1, 2 * fours + 1].map(|plies| composer.0.wins(&position, Mode::Vcf, plies));
                assert_eq!(wins, [false, true], "{position:?}");
            }
        }));
    }
}

/// Few random positions are won by threats alone, so the solver picks those that are, or nearly.
fn has_threats(position: &Position) -> bool {
    let wins = |mode| Solver::new().solve(position, &options(mode)).plies.is_some();
    position.legal_points().count() <= 28 && !wins(Mode::Vcf) && wins(Mode::Vct)
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn three_move_and_vct_agree(position in strewn(&[6, 7], 20..70)) {
        prop_assume!(position.legal_points().count() <= 16 && has_threats(&position));
        let tasks = |most| (1..=most).map(|moves| Task::Threats(moves, false));
        prop_assume!(is_tried(|| {
            assert_agrees(&position, PuzzleKind::ThreeMove, tasks(3), Some(Task::Threats(3, false)));
            assert_agrees(&position, PuzzleKind::Vct, tasks(20), None);
        }));
    }

    #[test]
    fn three_move_agrees_where_there_is_seldom_one(position in strewn(&[6, 7], 30..70)) {
        prop_assume!(position.legal_points().count() <= 22 && is_open(&position));
        let tasks = (1..=3).map(|moves| Task::Threats(moves, false));
        prop_assume!(is_tried(|| assert_agrees(&position, PuzzleKind::ThreeMove, tasks, Some(Task::Threats(3, false)))));
    }

    #[test]
    fn stones_agree(position in strewn(&[6, 7], 20..70)) {
        prop_assume!(position.legal_points().count() <= 20 && has_threats(&position));
        let tasks = (1..=4).map(Task::Stones);
        prop_assume!(is_tried(|| assert_agrees(&position, PuzzleKind::Stones(Some(4)), tasks, Some(Task::Stones(4)))));
    }

    #[test]
    fn double_kills_agree(position in strewn(&[6, 7], 20..70)) {
        prop_assume!(has_threats(&position));
        prop_assume!(is_tried(|| {
            let mut composer = Composer::default();
            let kills = position.legal_points().filter(|&point| {
                let played = after(&position, point);
                !is_four_or_open_three(&position, point) && composer.loses(&played, Task::Threats(1, false))
            });
            let (kills, check) = (kills.map(Move::from).collect::<Vec<_>>(), check(&position, Some(PuzzleKind::DoubleKill)));
            assert_eq!((check.sound, check.solution), (Some(!kills.is_empty()), kills), "{position:?}");
        }));
    }
}

/// Whether `point` makes five, leaves a five to play, or lies in a row that one more move makes a
/// straight four: four stones between two points for five.
fn is_four_or_open_three(position: &Position, point: Point) -> bool {
    let (color, again) = (position.to_move(), after(&after(position, point), Move::Pass));
    let is_straight_four = |added: Point| {
        let four = after(&again, added);
        let rows = fives(&four, color).filter_map(|end| Some((end, four.winning_row(end, color)?)));
        let ends: Vec<_> =
            rows.filter(|(_, row)| row.contains(&point) && row.contains(&added)).collect();
        let distance = |one: Point, other: Point| {
            one.column().abs_diff(other.column()).max(one.row().abs_diff(other.row()))
        };
        ends.iter().any(|one| ends.iter().any(|other| distance(one.0, other.0) == 5))
    };
    position.wins(point, color)
        || has_five(&again, color)
        || again.legal_points().any(is_straight_four)
}

/// The moves that win by fours, and the duals at the first turn.
fn first_moves(black: &str, white: &str) -> (Vec<Point>, Vec<Point>) {
    let position = set_up(Rule::Freestyle, 15, black, white, Color::Black);
    let (check, mut all) = (check(&position, None), options(Mode::Vcf));
    all.all = true;
    assert_eq!((check.kind, check.unique), (PuzzleKind::Vcf, Some(check.duals.is_empty())));
    (
        Solver::new().solve(&position, &all).moves,
        check.duals.into_iter().flat_map(|dual| dual.moves).collect(),
    )
}

#[test]
fn a_planted_dual_is_found_and_the_harmless_kinds_are_not() {
    // The four-three at e8 ends with an open four at either end.
    let with = |black: &str, white: &str| {
        first_moves(&format!("b8 c8 d8 e9 e10 {black}"), &format!("a8 {white}"))
    };
    assert_eq!(with("", ""), (points("e8"), vec![]));
    assert_eq!(
        with("n2 m2 l2 k3 k4", "o2"),
        (points("e8 f8 j2 k2"), points("e8")),
        "a second four-three"
    );
    assert_eq!(with("n8 m8 l8 k9 k10", "o8"), (points("e8 f8 j8 k8"), vec![]), "its mirror image");
    assert_eq!(with("n2 m2 l2", "o2"), (points("e8 j2 k2"), vec![]), "fours that can be left out");
    let reordered = first_moves("c5 c6 c7 e5 e6 e7 d8", "c4 e4 d6 b6 f6 o1");
    assert_eq!(reordered, (points("c8 e8"), vec![]), "two fours in either order");
}
