//! Games from random openings, in which each side attacks or defends as the proof search advises.

use std::{sync::Arc, time::Instant};

use goren_rules::{Color, Move, Point, Position, Rule, Size};

use super::{Dice, Lessons, Schedule, lessons::Lesson};
use crate::{
    Options, Solver,
    cell::Cell,
    graph::{
        Breadth,
        node::{Standing, State},
    },
    meter::Limits,
    net::Net,
    workshop::Target,
};

/// How often each game is played, in hundredths.
const GAMES: [(Rule, u8, usize); 8] = [
    (Rule::Freestyle, 15, 22),
    (Rule::Freestyle, 20, 6),
    (Rule::Standard, 15, 8),
    (Rule::Renju, 15, 54),
    (Rule::Renju, 7, 3),
    (Rule::Renju, 10, 2),
    (Rule::Freestyle, 9, 3),
    (Rule::Caro, 15, 2),
];

pub(super) struct Player {
    solver: Solver,
    dice: Dice,
    positions: u32,
    doubt: f32,
}

impl Player {
    pub fn new(schedule: Schedule) -> Self {
        let mut solver = Solver::new().remembering();
        solver.shop.lessons = Some(Lessons { dice: Dice(!schedule.seed), taken: Vec::new() });
        Self { solver, dice: Dice(schedule.seed + 1), positions: schedule.positions, doubt: 0.0 }
    }

    pub fn play(&mut self, net: Arc<Net>) -> Vec<Lesson> {
        self.solver.shop.net = Some(net);
        self.solver.shop.workers.clear();
        self.solver.shop.forget();
        self.doubt = 0.8 + 1.6 * self.dice.unit();
        let position = self.opening();
        if self.dice.below(2) == 0 {
            self.compose(position)
        } else {
            self.contest(position)
        }
        self.solver
            .shop
            .lessons
            .as_mut()
            .map(|lessons| std::mem::take(&mut lessons.taken))
            .unwrap_or_default()
    }

    /// Works like a composer of puzzles: spoils each win with a defending stone, and mends each
    /// failure with an attacking one, so that the positions stay where wins are hard to find.
    fn compose(&mut self, mut position: Position) {
        let attacker = if self.dice.below(3) == 0 { Color::White } else { Color::Black };
        for _ in 0..40 {
            if position.to_move() != attacker {
                _ = position.play(Move::Pass);
            }
            if !self.solver.prepare(&position, false) {
                return;
            }
            let danger = self.solver.shop.desk().board.reach(!attacker, 3).iter().next();
            let (mut standing, _) =
                self.consider(attacker, attacker, Breadth::PlainThreats, self.positions * 2);
            if !matches!(standing.state, State::Won(_)) || self.dice.below(3) == 0 {
                let (whole, _) =
                    self.consider(attacker, attacker, Breadth::Everything, self.positions / 2);
                standing = if matches!(standing.state, State::Won(_)) { standing } else { whole };
            }
            let chosen = match standing.state {
                State::Won(plan) => {
                    _ = position.play(Move::Pass);
                    let main = self.solver.shop.plans.main_branch(plan.sequel);
                    let later =
                        main.map(|branch| [branch.reply, branch.plan.cell][self.dice.below(2)]);
                    later.filter(|_| self.dice.below(2) == 0).or(Some(plan.cell))
                }
                _ => danger.filter(|_| self.dice.below(2) == 0),
            };
            let next = chosen.and_then(Cell::point).unwrap_or_else(|| self.near_stones(&position));
            _ = position.play(next.into());
        }
    }

    fn contest(&mut self, mut position: Position) {
        // A game that is proved won goes back a move, so that more of its turning point is seen.
        let (mut before, mut retries) = (position.clone(), 2);
        let (positions, sloppiness) = (
            self.positions / 2 + self.dice.below(self.positions as usize) as u32,
            self.dice.unit() * 4.0,
        );
        for _ in 0..10 + self.dice.below(40) {
            if !self.solver.prepare(&position, false) {
                break;
            }
            let mover = position.to_move();
            self.consider(mover, mover, Breadth::PlainThreats, positions / 2);
            let (attack, attacks) = self.consider(mover, mover, Breadth::Everything, positions);
            let (danger, defences) = self.consider(!mover, mover, Breadth::Everything, positions);
            if matches!(attack.state, State::Won(_)) || matches!(danger.state, State::Won(_)) {
                if retries == 0 {
                    break;
                }
                (position, retries) = (before.clone(), retries - 1);
                continue;
            }
            let choices =
                if attack.bits < danger.bits + self.dice.unit() * 4.0 { attacks } else { defences };
            let noisy = choices.into_iter().map(|(cell, merit)| {
                (cell, merit - sloppiness * (-self.dice.unit().max(1e-6).ln()).ln())
            });
            let chosen = noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell);
            let board = &self.solver.shop.desk().board;
            let forced = board.fives(!mover).next();
            let next =
                match forced.or(chosen.filter(|_| self.dice.below(12) > 0)).and_then(Cell::point) {
                    Some(point) => point,
                    None => self.near_stones(&position),
                };
            if forced.is_none() {
                before = position.clone();
            }
            _ = position.play(next.into());
        }
    }

    /// How `attacker` stands, and the merit for the mover of each move that was tried.
    fn consider(
        &mut self,
        attacker: Color,
        to_move: Color,
        breadth: Breadth,
        positions: u32,
    ) -> (Standing, Vec<(Cell, f32)>) {
        let (options, mut watch) = (Options { time: None, ..Options::default() }, |_: &_| {});
        let doubt = if breadth == Breadth::PlainThreats { 1.5 * self.doubt } else { self.doubt };
        let limits = Limits::new(&options, Instant::now(), to_move, &mut watch);
        let (shop, target) =
            (&mut self.solver.shop, Target { attacker, breadth, to_move, first: None });
        let mut standing =
            shop.prove(&limits, target, doubt, positions / 8).unwrap_or(Standing::FAILED);
        if standing.state == State::Open && standing.bits < 32.0 {
            standing = shop.prove(&limits, target, doubt, positions).unwrap_or(standing);
        }
        // Some wins that seem near get a long search, or the hard ones would never be seen.
        if standing.state == State::Open && standing.bits < 24.0 && self.dice.below(5) == 0 {
            standing = shop.prove(&limits, target, doubt, positions * 8).unwrap_or(standing);
        }
        let key = shop.desk().board.key() ^ breadth.salt(attacker, attacker == to_move);
        let Some(at) = shop.table.find(key) else { return (standing, Vec::new()) };
        let sign = if attacker == to_move { -1.0 } else { 1.0 };
        let node = shop.table.lock(at);
        let tried = node.edges.iter().filter(|edge| edge.work > 0 && edge.cell != Cell::PASS);
        (standing, tried.map(|edge| (edge.cell, sign * edge.standing.bits)).collect())
    }

    fn opening(&mut self) -> Position {
        let mut roll = self.dice.below(100);
        let chosen =
            GAMES.iter().find(|game| roll.checked_sub(game.2).map(|rest| roll = rest).is_none());
        let &(rule, side, _) = chosen.unwrap_or(&GAMES[0]);
        let mut position = Position::new(rule, Size::new(side).unwrap_or_default());
        let spread = [1, 1, 3, 7, side][self.dice.below(5)];
        let mut coordinate = || (side - spread) / 2 + self.dice.below(spread.into()) as u8;
        _ = Point::new(coordinate(), coordinate()).map(|first| position.play(first.into()));
        let stones = [1, 2, 3, 5, 8, 14, 24][self.dice.below(7)];
        for _ in 0..=self.dice.below(stones) {
            _ = position.play(self.near_stones(&position).into());
        }
        position
    }

    /// A point at most a few steps from some stone; it may be taken.
    fn near_stones(&mut self, position: &Position) -> Point {
        let stones: Vec<Point> =
            position.stones(Color::Black).chain(position.stones(Color::White)).collect();
        let (anchor, reach) =
            (stones[self.dice.below(stones.len())], [1, 1, 2, 2, 2, 3, 7][self.dice.below(7)]);
        let mut shift =
            |at: u8| (at + self.dice.below(2 * reach + 1) as u8).saturating_sub(reach as u8);
        Point::new(shift(anchor.column()), shift(anchor.row())).unwrap_or(anchor)
    }
}
