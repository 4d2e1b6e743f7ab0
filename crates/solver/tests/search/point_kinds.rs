//! The kinds that ask for points, against their definitions, word for word.

use std::collections::BTreeSet;

use goren_rules::{Color, Game, Move, Point, Position, Rule};
use goren_solver::{Mode, PointKind, PuzzleKind, Solver};
use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};

use crate::{
    naive::{Naive, UNLIMITED},
    positions::{after, fives, options, strewn},
};

/// Of each kind, so many positions with a solution are compared, and as many without.
const EXAMPLES: usize = 6;
const MOST_POSITIONS: usize = 40_000;
const MOST_NODES: u64 = 200_000;
/// The plain searches double with each four that a side has.
const MOST_FOURS: usize = 6;

/// The position with one more stone, which may be a foul, and its colour to move.
fn with(position: &Position, point: Point, color: Color) -> Position {
    let stones = |of| position.stones(of).chain((of == color).then_some(point)).collect::<Vec<_>>();
    let (black, white) = (stones(Color::Black), stones(Color::White));
    Position::with_stones(position.rule(), position.size(), &black, &white, Some(color)).unwrap()
}

type Direction = (i16, i16);

fn direction(one: Point, other: Point) -> Direction {
    let (low, high) = (one.min(other), one.max(other));
    let step = |from: u8, to: u8| (i16::from(to) - i16::from(from)).signum();
    (step(low.column(), high.column()), step(low.row(), high.row()))
}

fn distance(one: Point, other: Point) -> u8 {
    one.column().abs_diff(other.column()).max(one.row().abs_diff(other.row()))
}

/// What the stone on `point` is part of, in a position where its colour is to move.
struct Shape {
    position: Position,
    point: Point,
}

impl Shape {
    fn five_points(&self) -> Vec<Point> {
        let color = self.position.to_move();
        let has_stone = |end: &Point| {
            self.position.winning_row(*end, color).is_some_and(|row| row.contains(&self.point))
        };
        fives(&self.position, color).filter(has_stone).collect()
    }

    fn lines_with_fours(&self) -> BTreeSet<Direction> {
        self.five_points().into_iter().map(|end| direction(end, self.point)).collect()
    }

    fn lines_with_open_fours(&self) -> BTreeSet<Direction> {
        let ends = self.five_points();
        let line = |end: Point| direction(end, self.point);
        let is_other_end = |one: Point, other: Point| {
            let is_between = |at: &Point| {
                distance(one, *at) + distance(*at, other) == 5
                    && (*at == self.point || direction(*at, self.point) == line(one))
                    && direction(*at, one) == line(one)
            };
            line(one) == line(other)
                && distance(one, other) == 5
                && self.position.stones(self.position.to_move()).filter(is_between).count() == 4
        };
        let is_open = |one: &&Point| ends.iter().any(|&other| is_other_end(**one, other));
        ends.iter().filter(is_open).map(|&end| line(end)).collect()
    }

    fn fours(&self) -> usize {
        self.five_points().len() - self.lines_with_open_fours().len()
    }

    /// The shapes of its own stone after each further legal one that makes no five.
    fn extended(&self) -> impl Iterator<Item = (Point, Self)> {
        let color = self.position.to_move();
        let points = self.position.legal_points().filter(move |&it| !self.position.wins(it, color));
        points.map(move |it| (it, Self { position: with(&self.position, it, color), ..*self }))
    }

    /// The lines without a four in which one more stone makes one that `fours` lists.
    fn lines_with_threes(&self, fours: fn(&Self) -> BTreeSet<Direction>) -> BTreeSet<Direction> {
        let before = self.lines_with_fours();
        let made = self.extended().flat_map(|(added, shape)| {
            fours(&shape).into_iter().filter(move |&line| line == direction(added, self.point))
        });
        made.filter(|line| !before.contains(line)).collect()
    }

    fn lines_with_open_threes(&self) -> BTreeSet<Direction> {
        self.lines_with_threes(Self::lines_with_open_fours)
    }

    fn is_quiet(&self) -> bool {
        self.five_points().is_empty() && self.lines_with_open_threes().is_empty()
    }

    /// The shape of each legal next stone.
    fn next_stones(&self) -> impl Iterator<Item = Self> {
        self.extended().map(|(point, shape)| Self { point, ..shape })
    }
}

fn is_overline(shape: &Shape) -> bool {
    let (column, row) = (i16::from(shape.point.column()), i16::from(shape.point.row()));
    let is_black = |(right, up): Direction, far: i16| {
        let at = |from: i16, step: i16| u8::try_from(from + step * far).ok();
        let point = at(column, right).zip(at(row, up)).and_then(|(x, y)| Point::new(x, y));
        point.is_some_and(|point| shape.position.stone(point) == Some(Color::Black))
    };
    let length = |line, sign: i16| (1..).take_while(|far| is_black(line, sign * far)).count();
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|it| length(it, 1) + length(it, -1) >= 5)
}

fn has_five(position: &Position, color: Color) -> bool {
    fives(position, color).next().is_some()
}

/// The positions after each legal block of the four that has just been played.
fn blocked(position: &Position) -> Vec<Position> {
    let replies = position.legal_points().map(|reply| after(position, reply));
    replies.filter(|after| !has_five(after, after.to_move())).collect()
}

#[derive(Default)]
struct Composer(Naive);

impl Composer {
    fn points(&mut self, position: &Position, kind: PointKind) -> Vec<Move> {
        let points: BTreeSet<Point> = match kind {
            PointKind::TrapDefence if !faces_trap(position) => BTreeSet::new(),
            PointKind::TrapDefence => self.defences(position, 3),
            PointKind::VcfDefence | PointKind::DoubleKillDefence => {
                self.defences(position, UNLIMITED)
            }
            PointKind::Foul
            | PointKind::DoubleThree
            | PointKind::DoubleFour
            | PointKind::Overline => {
                position.size().points().filter(|&point| is_foul(position, point, kind)).collect()
            }
            _ => position.legal_points().filter(|&point| self.is(position, point, kind)).collect(),
        };
        points.into_iter().map(Move::from).collect()
    }

    fn is(&mut self, position: &Position, point: Point, kind: PointKind) -> bool {
        let shape = Shape { position: with(position, point, position.to_move()), point };
        let has_open_four = |next: &Shape| !next.lines_with_open_fours().is_empty();
        match kind {
            PointKind::OpenThree => !shape.lines_with_open_threes().is_empty(),
            PointKind::ClosedThree => {
                shape.lines_with_threes(Shape::lines_with_fours) != shape.lines_with_open_threes()
            }
            PointKind::OpenFour => has_open_four(&shape),
            PointKind::PlainFour => shape.five_points().len() == 1,
            PointKind::FreeingMove => {
                let is_freed = |next: &Shape| position.foul(next.point).is_some();
                position.to_move() == Color::Black
                    && shape.is_quiet()
                    && shape.next_stones().any(|next| is_freed(&next) && has_open_four(&next))
            }
            PointKind::DoubleFourThreat => {
                shape.is_quiet() && shape.next_stones().any(|next| next.fours() > 1)
            }
            PointKind::FourThreeThreat => {
                let old = self.0.winning_moves(position, Mode::Vcf, 5);
                let now = self.0.winning_moves(&shape.position, Mode::Vcf, 5);
                !self.0.wins(&shape.position, Mode::Vcf, 3)
                    && now.iter().any(|it| !old.contains(it))
            }
            PointKind::VcfThreat => {
                self.0.wins(&shape.position, Mode::Vcf, UNLIMITED)
                    && !self.0.wins(&shape.position, Mode::Vcf, 5)
            }
            PointKind::CounterFourDefence => {
                let (played, passed) = (after(position, point), after(position, Move::Pass));
                shape.five_points().is_empty()
                    && self.0.wins(&passed, Mode::Vcf, UNLIMITED)
                    && !self.0.wins(&played, Mode::Vcf, UNLIMITED)
                    && wins_heedless(&played, point)
            }
            _ => self.0.wins_by(position, point, Mode::Full, 7),
        }
    }

    /// The first moves of the defences of which no part is one.
    fn defences(&mut self, position: &Position, plies: u32) -> BTreeSet<Point> {
        let mut all = Vec::new();
        if self.0.wins(&after(position, Move::Pass), Mode::Vcf, plies) {
            self.add_defences(position, plies, &[], &mut all);
        }
        let is_part = |part: &[Point], whole: &[Point]| {
            part.len() < whole.len() && part.iter().all(|point| whole.contains(point))
        };
        let least = all.iter().filter(|whole| !all.iter().any(|part| is_part(part, whole)));
        least.map(|moves| moves[0]).collect()
    }

    fn add_defences(
        &mut self,
        position: &Position,
        plies: u32,
        chosen: &[Point],
        all: &mut Vec<Vec<Point>>,
    ) {
        let defender = position.to_move();
        let is_forced = has_five(position, !defender);
        if !is_forced && !self.0.wins(&after(position, Move::Pass), Mode::Vcf, plies) {
            return all.push(chosen.to_vec());
        }
        for point in position.legal_points() {
            let chosen =
                [chosen, if is_forced { &[] } else { std::slice::from_ref(&point) }].concat();
            let played = after(position, point);
            if has_five(&played, !defender) {
                continue;
            }
            if !has_five(&played, defender) {
                if !self.0.wins(&played, Mode::Vcf, plies) {
                    all.push(chosen);
                }
            } else if let Some(blocked) = blocked(&played).pop() {
                self.add_defences(&blocked, plies, &chosen, all);
            } else {
                all.push(chosen);
            }
        }
    }
}

fn faces_trap(position: &Position) -> bool {
    let passed = after(position, Move::Pass);
    position.to_move() == Color::Black
        && passed.legal_points().map(|four| after(&passed, four)).any(|played| {
            let blocks: Vec<Point> = fives(&played, Color::White).collect();
            matches!(blocks[..], [block] if played.foul(block).is_some())
        })
}

fn is_foul(position: &Position, point: Point, kind: PointKind) -> bool {
    position.foul(point).is_some() && {
        let shape = Shape { position: with(position, point, Color::Black), point };
        match kind {
            PointKind::DoubleThree => shape.lines_with_open_threes().len() > 1,
            PointKind::DoubleFour => shape.fours() > 1,
            PointKind::Overline => is_overline(&shape),
            _ => true,
        }
    }
}

/// Whether the side to move wins by fours if no row of the other's with a stone on `ignored` counts.
fn wins_heedless(position: &Position, ignored: Point) -> bool {
    let attacker = position.to_move();
    let without = |position: &Position| {
        let stones = |of| position.stones(of).filter(|&it| it != ignored).collect::<Vec<_>>();
        let (black, white) = (stones(Color::Black), stones(Color::White));
        let (rule, size) = (position.rule(), position.size());
        Position::with_stones(rule, size, &black, &white, Some(attacker)).unwrap()
    };
    position.legal_points().any(|point| {
        let played = after(position, point);
        let is_lifted_foul = |blocked: &Position| {
            let mut fives = fives(&played, attacker);
            attacker == Color::White
                && fives.all(|block| without(&played).foul(block).is_some())
                && has_five(blocked, Color::Black)
        };
        has_five(&played, attacker)
            && !has_five(&without(&played), !attacker)
            && blocked(&played).iter().all(|it| is_lifted_foul(it) || wins_heedless(it, ignored))
    })
}

/// One without a four on the board, and small enough for the plain searches.
fn is_fit(position: &Position, kind: PointKind) -> bool {
    let fours = |color| {
        let free = position.size().points().filter(|&point| position.is_free(point));
        free.filter(|&point| has_five(&with(position, point, color), color)).count()
    };
    let colors = [Color::Black, Color::White];
    let has_one_block = !matches!(position.rule(), Rule::Caro | Rule::CaroOverline);
    has_one_block
        && !colors.iter().any(|&color| has_five(position, color))
        && (kind != PointKind::FourThree || position.legal_points().count() <= 16)
        && colors.iter().all(|&color| fours(color) <= MOST_FOURS)
}

/// The same stones, for the kinds that no other rule or side has.
fn as_renju_for_black(position: &Position) -> Position {
    let [black, white]: [Vec<Point>; 2] =
        [Color::Black, Color::White].map(|color| position.stones(color).collect());
    Position::with_stones(Rule::Renju, position.size(), &black, &white, Some(Color::Black)).unwrap()
}

/// Compares, and has the solution and a wrong point judged as an attempt.
fn assert_agrees(kind: PointKind) {
    let (mut runner, mut solver) = (TestRunner::deterministic(), Solver::new().with_memory(8));
    let sides: &[u8] = if kind == PointKind::FourThree { &[6] } else { &[7, 8, 9] };
    let (positions, task) = (strewn(sides, 15..60), Some(PuzzleKind::Find(kind)));
    let mut options = options(Mode::Full);
    options.nodes = Some(MOST_NODES);
    let (mut sound, mut unsound) = (0, 0);
    for _ in 0..MOST_POSITIONS {
        let mut position = positions.new_tree(&mut runner).unwrap().current();
        if matches!(kind, PointKind::TrapDefence | PointKind::FreeingMove) {
            position = as_renju_for_black(&position);
        }
        let game = Game::new(position.clone());
        let check = solver.check_puzzle(&game, task, &options);
        let solution = check.solution;
        let count = if solution.is_empty() { &mut unsound } else { &mut sound };
        if *count == EXAMPLES || check.nodes > MOST_NODES / 4 || !is_fit(&position, kind) {
            continue;
        }
        *count += 1;
        assert_eq!(solution, Composer::default().points(&position, kind), "{position:?}");
        let other = position.legal_points().map(Move::from).find(|it| !solution.contains(it));
        if let Some(other) = other.filter(|_| !solution.is_empty()) {
            let mut attempt = |moves: &[Move]| solver.attempt_puzzle(&game, task, moves, &options);
            assert!(attempt(&solution).unwrap().complete);
            let astray = attempt(&[&[other], &solution[1..]].concat()).unwrap();
            assert_eq!((astray.wrong, astray.missed), (vec![other], vec![solution[0]]));
            assert!(astray.meets == Some(false) && astray.fault.is_some(), "{position:?}");
        }
        if (sound, unsound) == (EXAMPLES, EXAMPLES) {
            return;
        }
    }
    panic!("only {sound} positions had a solution");
}

macro_rules! agree {
    ($($test:ident: $kind:ident,)*) => {
        $(#[test]
        fn $test() {
            assert_agrees(PointKind::$kind);
        })*
    };
}

agree! {
    open_threes: OpenThree,
    freeing_moves: FreeingMove,
    closed_threes: ClosedThree,
    open_fours: OpenFour,
    plain_fours: PlainFour,
    fouls: Foul,
    double_threes: DoubleThree,
    double_fours: DoubleFour,
    overlines: Overline,
    trap_defences: TrapDefence,
    vcf_threats: VcfThreat,
    four_three_threats: FourThreeThreat,
    double_four_threats: DoubleFourThreat,
    vcf_defences: VcfDefence,
    counter_four_defences: CounterFourDefence,
    double_kill_defences: DoubleKillDefence,
    four_threes: FourThree,
}
