//! Random starts from which neither side seems to stand better.
//!
//! 1. All stones but the last fall near each other, and the judge keeps the game from tipping over.
//! 2. The last stone is the one that evens it.
//! 3. A longer search must find it even too, and the prover must not come near a proof. It finds wins
//!    of 60 plies that the search which plays has no notion of.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use goren_rules::{Game, Point, Position, Rule, Size};

use super::{Analyst, Engine};
use crate::{
    answer::{Estimate, Outcome},
    board::{ImageKeys, after, distance},
    driver::pool::Pool,
    options::Options,
    solver::Solver,
    support::hash::mix,
};

/// A start is even if the expected score is within this of a half.
const EVEN: f64 = 0.04;
/// The least cost that the prover may expect of a win. After a short search, most deep wins are below
/// this, and most starts of long games between engines above.
const OUT_OF_REACH: f32 = 48.0;
/// A stone falls within so many steps of an earlier one.
const NEAR: u8 = 3;
/// So many points are tried for a stone, and for the last one.
const TRIES: usize = 3;
const LAST_TRIES: usize = 40;
/// After so many attempts in a row have given nothing new, there seems to be no more.
const PATIENCE: u32 = 100;

/// Stones from which neither side seems to stand better.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EvenStart {
    /// The stones, as moves from the empty board.
    pub game: Game,
    /// The chances of the side to move.
    pub estimate: Estimate,
}

/// Finds [`EvenStart`]s as they are asked for. No two are mirror images. It ends when it is cancelled, or can find no more.
#[derive(Debug)]
pub struct EvenStarts {
    analyst: Analyst,
    empty: Position,
    stones: usize,
    options: Options,
    next_seed: u64,
    /// The outcomes of attempts, in the order of their seeds.
    ready: VecDeque<Option<EvenStart>>,
    seen: HashSet<[u64; 2]>,
}

impl Analyst {
    /// Even starts of so many `stones`. The limits of `options` hold for each. With one on nodes and
    /// none on time, a `seed` gives the same starts on every run, with any number of threads.
    pub fn even_starts(
        &self,
        rule: Rule,
        size: Size,
        stones: usize,
        seed: u64,
        options: &Options,
    ) -> EvenStarts {
        EvenStarts {
            analyst: *self,
            empty: Position::new(rule, size),
            stones,
            options: options.limits(),
            next_seed: mix(seed),
            ready: VecDeque::new(),
            seen: HashSet::new(),
        }
    }
}

impl Iterator for EvenStarts {
    type Item = EvenStart;

    fn next(&mut self) -> Option<EvenStart> {
        for _ in 0..PATIENCE {
            if self.ready.is_empty() {
                self.make_attempts();
            }
            // A search that was cut short has checked nothing.
            if self.options.cancel.is_cancelled() {
                return None;
            }
            let start = self.ready.pop_front().flatten();
            if let Some(start) = start.filter(|start| self.seen.insert(key(start.game.position())))
            {
                return Some(start);
            }
        }
        None
    }
}

impl EvenStarts {
    fn make_attempts(&mut self) {
        let Analyst { threads, memory_mb } = self.analyst;
        let mut pool = Pool::new(threads, memory_mb, |megabytes| megabytes);
        let mut outcomes = vec![None; 2 * pool.size() - 1];
        pool.share((0..).zip(&mut outcomes), |&mut megabytes, (number, outcome)| {
            *outcome = self.attempt(self.next_seed.wrapping_add(number), megabytes);
        });
        self.next_seed = self.next_seed.wrapping_add(outcomes.len() as u64);
        self.ready.extend(outcomes);
    }

    fn attempt(&self, seed: u64, megabytes: usize) -> Option<EvenStart> {
        let mut random = Rng::with_seed(seed);
        let mut engine = Engine::new(Solver::new().with_memory(megabytes));
        let mut game = Game::new(self.empty.clone());
        for _ in 1..self.stones {
            let points = nearby(&game, TRIES, &mut random);
            let mut off_even = |point: Point| {
                let glance = engine.glance(&after(game.position(), point));
                glance.map_or(1.0, |glance| (glance.score - 0.5).abs())
            };
            let judged = points.into_iter().map(|point| (off_even(point), point));
            let (_, point) = judged.min_by(|one, other| one.0.total_cmp(&other.0))?;
            game.try_play(point.into()).ok()?;
        }

        let is_even = |estimate: &Estimate| (estimate.score() - 0.5).abs() <= EVEN;
        let points = nearby(&game, LAST_TRIES, &mut random);
        let last = engine.balance(game.position(), &points, 0.5, &self.options.part(8));
        game.try_play(last.filter(is_even)?.point()?.into()).ok()?;
        if self.seen.contains(&key(game.position())) {
            return None;
        }

        let estimate = engine.estimate(game.position(), &self.options.part(3)).filter(is_even)?;
        drop(engine);
        let answer = Solver::new().with_memory(megabytes).solve(&game, &self.options.part(2));
        let is_out_of_reach = answer.outlook.is_none_or(|cost| cost >= OUT_OF_REACH);
        (answer.result == Outcome::Unknown && is_out_of_reach)
            .then_some(EvenStart { game, estimate })
    }
}

/// So many legal points near the stones, or anywhere on the empty board.
fn nearby(game: &Game, count: usize, random: &mut Rng) -> Vec<Point> {
    let stones: Vec<Point> = game.moves().iter().filter_map(|next| next.point()).collect();
    let is_near = |&point: &Point| stones.iter().any(|&stone| distance(stone, point) <= NEAR);
    let legal = game.position().legal_points();
    let mut points: Vec<Point> =
        legal.filter(|point| stones.is_empty() || is_near(point)).collect();
    random.shuffle(&mut points);
    points.truncate(count);
    points
}

fn key(position: &Position) -> [u64; 2] {
    ImageKeys::of(position).canonical().0
}
