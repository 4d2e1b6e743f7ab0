//! Counter-moves: which attacks have won after which stone, in this search.
//!
//! A large proof meets one reply in thousands of positions that differ only elsewhere. If the network
//! overlooks the answer to it, it does so each time. So each win moves the scores of its position's
//! attacks one step down the slope of the loss that the network was trained by.

use goren_rules::Color;

use super::{
    history::weight,
    tuning::counter_moves::{MOST_BITS, WORK_FOR_A_BIT},
};
use crate::{
    board::{Board, Cell},
    support::hash::mix,
};

/// Few enough to stay in the processor's cache. Some pairs of moves share one.
const SLOTS: usize = 1 << 14;

/// Where the slots begin of one attacker's moves after one stone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastStone(usize);

impl LastStone {
    #[inline(always)]
    pub fn of(board: &Board, attacker: Color) -> Self {
        let (color, cell) = board.played().next_back().unwrap_or((attacker, Cell::PASS));
        Self(mix(u64::from(cell.0) << 2 | (color as u64) << 1 | attacker as u64) as usize % SLOTS)
    }

    #[inline(always)]
    fn slot(self, attack: Cell) -> usize {
        (self.0 + usize::from(attack.0)) % SLOTS
    }
}

#[derive(Debug, Default)]
pub(crate) struct CounterMoves {
    /// In bits. It is empty until the first win, so that a short question does not touch it.
    bonuses: Vec<f32>,
}

impl CounterMoves {
    pub fn forget(&mut self) {
        self.bonuses.clear();
    }

    /// The bits to add to the network's score of `attack`.
    #[inline(always)]
    pub fn bonus(&self, last: LastStone, attack: Cell) -> f32 {
        self.bonuses.get(last.slot(attack)).copied().unwrap_or(0.0)
    }

    /// `winner` has won after so much `work`. It is one of `attacks`, each with the odds that it was given.
    pub fn note_win(
        &mut self,
        last: LastStone,
        attacks: impl Iterator<Item = (Cell, f32)> + Clone,
        winner: Cell,
        work: u32,
    ) {
        self.bonuses.resize(SLOTS, 0.0);
        let rate = (weight(work) / weight(WORK_FOR_A_BIT)).min(MOST_BITS);
        let total: f32 = attacks.clone().map(|(_, odds)| odds).sum();
        for (attack, odds) in attacks {
            let step = rate * (f32::from(attack == winner) - odds / total);
            let bonus = &mut self.bonuses[last.slot(attack)];
            // Each step also fades what is there, so that a bonus keeps within its bounds.
            *bonus += step - *bonus * step.abs() / MOST_BITS;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Cell, CounterMoves, LastStone, MOST_BITS};

    const LIKELY: Cell = Cell(1);
    const RARE: Cell = Cell(2);
    const LAST: LastStone = LastStone(100);

    fn after_wins(winner: Cell, wins: usize, work: u32) -> CounterMoves {
        let mut moves = CounterMoves::default();
        for _ in 0..wins {
            moves.note_win(LAST, [(LIKELY, 63.0), (RARE, 1.0)].into_iter(), winner, work);
        }
        moves
    }

    #[test]
    fn a_rare_attack_that_wins_gains_on_the_likely_one_after_that_stone_alone() {
        let mut moves = after_wins(RARE, 4, 10);
        assert!(moves.bonus(LAST, RARE) - moves.bonus(LAST, LIKELY) > 6.0);
        assert_eq!(moves.bonus(LastStone(200), RARE), 0.0);
        moves.forget();
        assert_eq!(moves.bonus(LAST, RARE), 0.0);
    }

    #[test]
    fn a_win_that_was_expected_teaches_little_and_no_bonus_leaves_its_bounds() {
        assert!(after_wins(LIKELY, 4, 10).bonus(LAST, LIKELY) < 0.1);
        let moves = after_wins(RARE, 1000, u32::MAX);
        assert!([RARE, LIKELY].iter().all(|&cell| moves.bonus(LAST, cell).abs() <= MOST_BITS));
    }
}
