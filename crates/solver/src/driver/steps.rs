//! What each move of a line makes.

use goren_rules::{Color, Move, Position};

use super::runner::Runner;
use crate::{
    answer::{Makes, Step},
    board::Cell,
    options::Mode,
    search::limits::SearchLimits,
};

/// `runner` has `position` on its board. The steps end with a five, or before an illegal move.
pub(crate) fn steps(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    position: &Position,
    line: &[Move],
) -> Vec<Step> {
    let mut position = position.clone();
    let mut steps = Vec::with_capacity(line.len());
    for &played in line {
        let color = position.to_move();
        let cell = Cell::from(played);
        let board = runner.threads.board();
        let must_block = board.threatens_five(!color) && !board.threatens_five(color);
        let (mut forced, mut forbidden) = Default::default();
        if must_block {
            forced = board.blocks(!color).filter(|&block| board.is_legal(color, block)).eq([cell]);
            let fouls = board
                .fives(!color)
                .map(|five| five.point().and_then(|point| Some((point, position.foul(point)?))));
            forbidden =
                fouls.filter(|_| color == Color::Black).collect::<Option<_>>().unwrap_or_default();
        }
        if position.play(played).is_err() {
            break;
        }
        let makes = match played {
            Move::Pass => Some(Makes::Quiet),
            Move::Place(_) => {
                runner.search(limits, color, Mode::Vcf, |search| search.makes(cell)).ok()
            }
        };
        steps.push(Step { played, color, makes, forced, forbidden });
        match played {
            _ if makes == Some(Makes::Five) => break,
            Move::Place(_) => runner.threads.board().play(color, cell),
            Move::Pass => {}
        }
    }
    steps
}
