//! From a search's score to the chances that a user is shown.

use super::{Choice, Player, score};
use crate::answer::Estimate;

/// The judge learns from hurried games. In better ones a lead counts for more where the game is
/// sharp, and for less where it is drawish. These two factors are fitted to games of the engine against itself.
const SHARP_LEAD: f32 = 1.27;
const DRAWISH_LEAD: f32 = 0.36;

impl Player {
    /// The chances of the side to move, with the move of `choice` and the replies that the search expects.
    pub fn estimate(&mut self, choice: &Choice) -> Estimate {
        let drawishness = score::chance(choice.drawishness);
        let factor = SHARP_LEAD + (DRAWISH_LEAD - SHARP_LEAD) * drawishness;
        let expected = score::chance(factor * score::lead(choice.score));
        let room_for_draw = 2.0 * expected.min(1.0 - expected);
        let draw = room_for_draw * drawishness;

        // Only a proof rules out a win or a loss.
        let thousandths = |chance: f32| ((chance * 1000.0).round() as u32).clamp(1, 999);
        let win = thousandths(expected - draw / 2.0);
        let loss = thousandths(1.0 - expected - draw / 2.0).min(1000 - win);
        let line = self.thinkers[0].line(choice.best, &self.table);
        Estimate {
            win: f64::from(win) / 1000.0,
            draw: f64::from(1000 - win - loss) / 1000.0,
            loss: f64::from(loss) / 1000.0,
            line: line.into_iter().map(|cell| cell.to_move()).collect(),
            depth: choice.depth.unsigned_abs(),
        }
    }
}
