//! Leads the proof search through the kinds of position that it is asked about, and takes samples.

use fastrand::Rng;
use goren_rules::{Color, Move, Point, Position, Rule, Size};

use super::{sample::Sample, sampler::Sampler};
use crate::{
    board::Cell,
    driver::{
        runner::Runner,
        tables::Memory,
        target::Target,
        threads::{Slice, Threads},
    },
    net::Weights,
    options::Options,
    search::{
        limits::SearchLimits,
        proof::{
            Breadth,
            node::{State, Value},
        },
        steering::Steering,
    },
};

/// The shortest search. Each doubling of that is about half as likely, and so gets as much time.
const FEWEST_POSITIONS: f32 = 120.0;
/// One position in so many gives samples. The others get the shortest search, which only leads on.
const SAMPLED_PART: u8 = 5;
/// A game is retraced until so many of its positions in a row seem dearer than this.
const MOST_DOUBTS: u32 = 4;
const DOUBTFUL_COST: f32 = 36.0;
/// Added to the chance that a search goes on for as long again, where the attacker has won the game.
const PATIENCE_IN_WON_GAMES: f32 = 0.12;

/// The network soon learns a game by heart. So few of its positions give samples, most of their
/// searches are short, and a long one gives few samples for its work.
#[derive(Debug)]
pub struct Explorer {
    runner: Runner,
    sampler: Sampler,
    random: Rng,
    most_positions: u32,
}

impl Explorer {
    /// One whose searches make at most so many positions each.
    pub fn new(weights: Weights, most_positions: u32, mut random: Rng) -> Self {
        let sampler = Sampler { random: random.fork(), work_a_sample: 0.0, taken: Vec::new() };
        let mut runner = Runner::new(Memory(256 << 20));
        runner.threads = Threads::with_weights(weights);
        runner.clear();
        runner.threads.steering = Steering::plain(0.3 + 1.4 * random.f32());
        Self { runner, sampler, random, most_positions }
    }

    /// All that it has taken.
    pub fn samples(self) -> Vec<Sample> {
        self.sampler.taken
    }

    /// Seeks the win of `attacker` in the `positions` of a game, from the last one back. What is
    /// proved of the later ones helps with the earlier.
    pub fn retrace(&mut self, positions: &[Position], attacker: Color) {
        let mut doubts = 0;
        for position in positions.iter().rev() {
            if doubts == MOST_DOUBTS || !self.runner.load(position) {
                break;
            }
            let mover = position.to_move();
            let target = |breadth| Target::new(attacker, breadth, mover);
            if mover == attacker && doubts == 0 && self.random.u8(..3) == 0 {
                self.search(target(Breadth::PlainThreats), PATIENCE_IN_WON_GAMES);
            }
            let value = self.search(target(Breadth::Everything), PATIENCE_IN_WON_GAMES);
            doubts = if value.cost() > DOUBTFUL_COST { doubts + 1 } else { 0 };
        }
    }

    /// Follows one side's attack against good and careless defences, as a large proof does.
    pub fn pursue(&mut self, mut position: Position, attacker: Color) {
        for _ in 0..30 {
            if !self.runner.load(&position) {
                return;
            }
            let mover = position.to_move();
            let (value, choices) = self.consider(attacker, mover, Breadth::Everything);
            if !value.is_open() {
                return;
            }
            // The worse the attack stands, the more carelessly it is met.
            let sloppiness = if mover == attacker { 0.7 } else { (value.cost() / 12.0).max(1.0) };
            let is_wild = mover != attacker && self.random.f32() * 60.0 < value.cost() - 25.0;
            let next =
                self.choose(&position, if is_wild { Vec::new() } else { choices }, sloppiness);
            _ = position.play(next.into());
        }
    }

    /// A forced block, or else a move by its merit and chance, or else any near the stones.
    fn choose(&mut self, position: &Position, choices: Vec<(Cell, f32)>, sloppiness: f32) -> Point {
        let noisy = choices.into_iter().map(|(cell, merit)| {
            (cell, merit - sloppiness * (-self.random.f32().max(1e-6).ln()).ln())
        });
        let chosen = noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell);
        let forced = self.runner.threads.board().fives(!position.to_move()).next();
        forced.or(chosen).and_then(Cell::point).unwrap_or_else(|| self.near_stones(position))
    }

    /// Works like a composer of puzzles: spoils each win with a defending stone, and mends each
    /// failure with an attacking one, so that the positions stay where wins are hard to find.
    pub fn compose(&mut self, mut position: Position, attacker: Color) {
        for _ in 0..30 {
            if position.to_move() != attacker {
                _ = position.play(Move::Pass);
            }
            if !self.runner.load(&position) {
                return;
            }
            let danger = self.runner.threads.board().reach(!attacker, 3).iter().next();
            let breadth =
                if self.random.usize(..3) == 0 { Breadth::Threats } else { Breadth::PlainThreats };
            let (mut value, attacks) = self.consider(attacker, attacker, breadth);
            if self.random.usize(..2) == 0 {
                let (whole, _) = self.consider(attacker, attacker, Breadth::Everything);
                value = if whole.strategy().is_some() { whole } else { value };
            }
            let chosen = match value.state() {
                // A short search leaves many a win open that is sure enough.
                State::Open if value.cost() < 12.0 => {
                    _ = position.play(Move::Pass);
                    attacks.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
                }
                State::Won(strategy) => {
                    _ = position.play(Move::Pass);
                    let main = self.runner.tables.store.main_branches(strategy.continuation).next();
                    let later = main
                        .map(|branch| [branch.reply, branch.strategy.cell][self.random.usize(..2)]);
                    later.filter(|_| self.random.usize(..2) == 0).or(Some(strategy.cell))
                }
                _ => danger.filter(|_| self.random.usize(..2) == 0),
            };
            let next = chosen.and_then(Cell::point).unwrap_or_else(|| self.near_stones(&position));
            _ = position.play(next.into());
        }
    }

    /// Plays a loose game, in which each side attacks or defends as the proof search advises.
    pub fn contest(&mut self, mut position: Position) {
        // A game that is proved won goes back a move, so that more of its turning point is seen.
        let (mut before, mut retries) = (position.clone(), 2);
        let sloppiness = self.random.f32() * 4.0;
        for _ in 0..10 + self.random.usize(..50) {
            if !self.runner.load(&position) {
                break;
            }
            let mover = position.to_move();
            if self.random.bool() {
                self.consider(mover, mover, Breadth::PlainThreats);
            }
            let (attack, attacks) = self.consider(mover, mover, Breadth::Everything);
            let (danger, defences) = self.consider(!mover, mover, Breadth::Everything);
            if attack.strategy().is_some() || danger.strategy().is_some() {
                if retries == 0 {
                    break;
                }
                (position, retries) = (before.clone(), retries - 1);
                continue;
            }
            let choices = match self.random.usize(..12) {
                0 => Vec::new(),
                _ if attack.cost() < danger.cost() + self.random.f32() * 4.0 => attacks,
                _ => defences,
            };
            if !self.runner.threads.board().threatens_five(!mover) {
                before = position.clone();
            }
            _ = position.play(self.choose(&position, choices, sloppiness).into());
        }
    }

    /// How `attacker` stands, and the merit for the mover of each move that was tried.
    fn consider(
        &mut self,
        attacker: Color,
        to_move: Color,
        breadth: Breadth,
    ) -> (Value, Vec<(Cell, f32)>) {
        let target = Target::new(attacker, breadth, to_move);
        let value = self.search(target, 0.0);
        let key = self.runner.threads.board().key() ^ breadth.salt(attacker, target.side_to_move());
        let Some(at) = self.runner.tables.nodes.find(key) else { return (value, Vec::new()) };
        let sign = if attacker == to_move { -1.0 } else { 1.0 };
        let node = self.runner.tables.nodes.lock(at);
        let tried = node.edges().iter().filter(|edge| edge.work > 0 && edge.cell != Cell::PASS);
        (value, tried.map(|edge| (edge.cell, sign * edge.value.cost())).collect())
    }

    /// Searches for a random time, which `patience` makes longer, and now and then takes samples.
    fn search(&mut self, target: Target, patience: f32) -> Value {
        // A search of every threat can meet a maze of fours.
        let options = Options::of_nodes(20 * u64::from(self.most_positions));
        let limits = SearchLimits::unwatched(&options);
        let is_sampled = self.random.u8(..SAMPLED_PART) == 0;
        let mut positions = FEWEST_POSITIONS;
        loop {
            self.sampler.work_a_sample = 25.0 * positions.powf(0.33);
            let slice = Slice { target, is_exploring: false, positions: positions as u32 };
            let sampler = is_sampled.then_some(&mut self.sampler as _);
            let value = self.runner.prove(&limits, slice, sampler).unwrap_or(Value::FAILED);
            positions *= 2.0;
            if !is_sampled || !value.is_open() || positions > self.most_positions as f32 {
                return value;
            }
            // Only a search that has some hope goes on, and one that seems near its win more often.
            let cost = value.cost() * 50.0 / target.breadth.cost_without_win();
            if self.random.f32() > (0.85 - cost / 70.0 + patience).min(0.7) {
                return value;
            }
        }
    }

    /// A few stones, or up to two dozen, that lie near each other by chance.
    pub fn scatter(&mut self, rule: Rule, size: Size) -> Position {
        let mut position = Position::new(rule, size);
        let side = size.get();
        let spread = [1, 1, 3, side.min(7), side][self.random.usize(..5)];
        let mut coordinate = || (side - spread) / 2 + self.random.u8(..spread);
        _ = Point::new(coordinate(), coordinate()).map(|first| position.play(first.into()));
        let stones = [1, 2, 3, 5, 8, 14, 24][self.random.usize(..7)];
        for _ in 0..=self.random.usize(..stones) {
            _ = position.play(self.near_stones(&position).into());
        }
        position
    }

    /// A point at most a few steps from some stone; it may be taken.
    fn near_stones(&mut self, position: &Position) -> Point {
        let stones: Vec<Point> =
            position.stones(Color::Black).chain(position.stones(Color::White)).collect();
        let (anchor, reach) = (
            stones[self.random.usize(..stones.len())],
            [1, 1, 2, 2, 2, 3, 7][self.random.usize(..7)],
        );
        let mut shift =
            |at: u8| (at + self.random.usize(..2 * reach + 1) as u8).saturating_sub(reach as u8);
        Point::new(shift(anchor.column()), shift(anchor.row())).unwrap_or(anchor)
    }
}
