//! The definitions of the modes and of a proof, word for word.

use std::collections::HashMap;

use goren_rules::{Color, Move, Point, Position, Proof};
use goren_solver::Mode;

use crate::positions::{after, fives};

pub const UNLIMITED: u32 = 10_000;

/// Full-width minimax. It remembers answers, for one rule and size, and prunes nothing.
#[derive(Default)]
pub struct Naive(HashMap<(Stones, Color, Mode, u32), bool>);

type Stones = [Vec<Point>; 2];

fn can_win_at_once(position: &Position) -> bool {
    fives(position, position.to_move()).next().is_some()
}

fn replies(position: &Position) -> impl Iterator<Item = Move> {
    [Move::Pass].into_iter().chain(position.legal_points().map(Move::Place))
}

impl Naive {
    pub fn wins(&mut self, position: &Position, mode: Mode, plies: u32) -> bool {
        if can_win_at_once(position) || plies < 3 {
            return plies >= 1 && can_win_at_once(position);
        }
        let stones = [Color::Black, Color::White].map(|color| position.stones(color).collect());
        let key = (stones, position.to_move(), mode, plies);
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let wins = position.legal_points().any(|point| self.wins_by(position, point, mode, plies));
        self.0.insert(key, wins);
        wins
    }

    pub fn wins_by(&mut self, position: &Position, point: Point, mode: Mode, plies: u32) -> bool {
        if position.wins(point, position.to_move()) {
            return plies >= 1;
        }
        if plies < 3 {
            return false;
        }
        let played = after(position, point);
        let passed = after(&played, Move::Pass);
        let in_mode = match mode {
            Mode::Vcf => can_win_at_once(&passed),
            Mode::Vct => self.wins(&passed, Mode::Vcf, UNLIMITED),
            _ => true,
        };
        in_mode && self.loses(&played, mode, if plies == UNLIMITED { plies } else { plies - 1 })
    }

    pub fn loses(&mut self, position: &Position, mode: Mode, plies: u32) -> bool {
        let left = if plies == UNLIMITED { plies } else { plies - 1 };
        !can_win_at_once(position)
            && replies(position).all(|reply| self.wins(&after(position, reply), mode, left))
    }

    pub fn winning_moves(&mut self, position: &Position, mode: Mode, plies: u32) -> Vec<Point> {
        position
            .legal_points()
            .filter(|&point| self.wins_by(position, point, mode, plies))
            .collect()
    }
}

/// The plies of a proof that holds, found by trying every reply.
pub fn check(proof: &Proof) -> Option<u32> {
    if proof.position.to_move() == proof.winner {
        check_move(proof, &proof.position, 0)
    } else {
        proof
            .nodes
            .first()
            .filter(|node| node.play.is_none())
            .and_then(|_| check_replies(proof, &proof.position, 0))
    }
}

fn check_move(proof: &Proof, before: &Position, index: u32) -> Option<u32> {
    let (point, mut position) = (proof.nodes.get(index as usize)?.play?.point()?, before.clone());
    position.play(point.into()).ok()?;
    Some(
        1 + if position.wins(point, proof.winner) {
            0
        } else {
            check_replies(proof, &position, index)?
        },
    )
}

fn check_replies(proof: &Proof, before: &Position, index: u32) -> Option<u32> {
    if can_win_at_once(before) {
        return None;
    }
    // Knowing where to look first only saves time.
    let likely = fives(before, proof.winner).next();
    replies(before).try_fold(0, |longest, reply| {
        let position = after(before, reply);
        let at_once = likely.is_some_and(|five| position.wins(five, proof.winner))
            || can_win_at_once(&position);
        let plies = if at_once {
            1
        } else {
            check_move(proof, &position, proof.nodes[index as usize].answer(reply)?)?
        };
        Some(longest.max(plies + 1))
    })
}
