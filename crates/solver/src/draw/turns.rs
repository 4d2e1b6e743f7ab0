//! Where blocking alone does not hold: every move by the plain rules, until it does.

use std::{cmp::Reverse, collections::HashMap};

use goren_rules::{Color, DrawNode, Move, Point, Position};

use super::{
    DrawTable, Holding, Workers,
    plans::PlanSearch,
    tuning::{SETUP_POSITIONS, TURN_WORK},
};
use crate::board::after;

/// The turns of a round are used up, or a limit has struck.
struct Unfinished;

/// `None` if the attacker wins.
type Defended<T> = Result<Option<T>, Unfinished>;

/// The node for each position with the attacker to move, or `None` if it wins.
pub(super) type KnownTurns = HashMap<Stones, Option<u32>>;

/// Two bits for each point, which is a small part of what a position takes.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Stones(Box<[u8]>);

impl Stones {
    fn of(position: &Position) -> Self {
        let side = usize::from(position.size().get());
        let mut bytes = vec![0; (side * side).div_ceil(4)];
        for color in [Color::Black, Color::White] {
            for stone in position.stones(color) {
                let place = usize::from(stone.column()) * side + usize::from(stone.row());
                bytes[place / 4] |= 1 << (place % 4 * 2 + color as usize);
            }
        }
        Self(bytes.into())
    }
}

pub(super) struct Turns<'a, 'b, 'c> {
    pub table: &'a DrawTable,
    pub attacker: Color,
    pub turns: &'a mut KnownTurns,
    pub turns_left: u64,
    pub workers: &'a mut Workers<'b, 'c>,
    /// May tell, quickly, that the side to move wins.
    pub is_won: &'a mut dyn FnMut(&Position) -> bool,
}

fn has_five(position: &Position, color: Color) -> bool {
    position.winning_points(color).next().is_some()
}

impl Turns<'_, '_, '_> {
    pub fn defend(&mut self, position: &Position) -> Holding {
        let found = match position.to_move() == self.attacker {
            true => self.turn(position).map(|node| Some(Move::Pass).zip(node)),
            false => self.answer(position),
        };
        match found {
            Ok(Some((first, node))) => Holding::Held(first, node, Vec::new()),
            Ok(None) => Holding::GivenUp,
            Err(Unfinished) => Holding::Unfinished,
        }
    }

    /// A plan that a short search finds.
    fn plan(&mut self, position: &Position) -> Option<(Move, u32, Vec<Point>)> {
        if !(0..SETUP_POSITIONS).all(|_| self.workers.tick()) {
            return None;
        }
        let mut search = PlanSearch::new(position, self.attacker)?;
        // The second try does without the points that could be fouls.
        (0..2).find_map(|_| match search.advance(self.table, TURN_WORK / 2, self.workers) {
            Holding::Held(first, node, zone) => Some((first, node, zone)),
            _ => None,
        })
    }

    /// With the attacker to move.
    fn turn(&mut self, position: &Position) -> Defended<u32> {
        let stones = Stones::of(position);
        if let Some(&known) = self.turns.get(&stones) {
            return Ok(known);
        }
        self.turns_left =
            self.turns_left.checked_sub(1).filter(|_| self.workers.tick()).ok_or(Unfinished)?;
        let node = if has_five(position, self.attacker) {
            None
        } else if let Some((_, node, _)) = self.plan(position) {
            Some(node)
        } else if (self.is_won)(position) {
            None
        } else {
            self.every_attack(position)?
        };
        self.turns.insert(stones, node);
        Ok(node)
    }

    fn every_attack(&mut self, position: &Position) -> Defended<u32> {
        let mut open = self.by_promise(position);
        let mut answers = Vec::new();
        let mut blocks = Vec::new();
        if let Some((Move::Place(block), node, zone)) = self.plan(&after(position, Move::Pass))
            && (self.attacker == Color::Black || position.possible_fouls(&[block]).is_empty())
        {
            open.retain(|point| *point == block || zone.contains(point));
            blocks.push((block, node));
        }
        for attack in open {
            let attacked = after(position, attack);
            if !attacked.is_full() && !has_five(&attacked, !self.attacker) {
                let Some((answer, node)) = self.answer(&attacked)? else { return Ok(None) };
                answers.push((attack, answer, node));
            }
        }
        Ok(Some(self.table.add(|| DrawNode::Turn(answers, blocks))))
    }

    /// With the defender to move.
    fn answer(&mut self, position: &Position) -> Defended<(Move, u32)> {
        if let Some(five) = position.winning_points(!self.attacker).next() {
            return Ok(Some((five.into(), 0)));
        }
        if let Some((first, node, _)) = self.plan(position) {
            return Ok(Some((first, node)));
        }
        for next in self.by_promise(position).into_iter().map(Move::Place).chain([Move::Pass]) {
            let answered = after(position, next);
            if !has_five(&answered, self.attacker)
                && let Some(node) = self.turn(&answered)?
            {
                return Ok(Some((next, node)));
            }
        }
        Ok(None)
    }

    /// The legal points, those first that lie in the fullest live windows of either side.
    fn by_promise(&self, position: &Position) -> Vec<Point> {
        let mut promise = HashMap::<Point, u32>::new();
        for (color, factor) in [(self.attacker, 2), (!self.attacker, 1)] {
            for window in position.live_windows(color) {
                let stones = window.iter().filter(|&&point| !position.is_free(point)).count();
                window
                    .into_iter()
                    .for_each(|point| *promise.entry(point).or_default() += factor << (2 * stones));
            }
        }
        let mut points: Vec<_> = position.legal_points().collect();
        points.sort_by_key(|point| Reverse(promise.get(point)));
        points
    }
}
