//! `--at N`: an earlier position of a game.

use goren_records::Record;
use goren_solver::Options;
use goren_study::{Problem, flags::whole};

use crate::{
    input::{BadRecord, Entry, InputArgs, Origin},
    terminal,
};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct At {
    /// Take the position after N moves [default: the last]
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    #[arg(allow_negative_numbers = true)]
    at: Option<usize>,
}

impl At {
    pub fn warn_of_conflict(self, input: &InputArgs) {
        if self.at.is_some_and(|at| at > 0) && input.to_move.is_some() {
            terminal::warn(
                "--to-move does not apply to the position of --at, where the moves say whose turn it is",
            );
        }
    }

    /// The position of `entry` that is meant, to be searched with `options`.
    pub fn problem(self, entry: Entry, options: Options) -> Result<(Origin, Problem), BadRecord> {
        let Entry { origin, record, game, .. } = entry;
        let game = match self.at {
            Some(at) if at > game.moves().len() => {
                return Err(past_the_end(origin, at, game.moves().len()));
            }
            Some(at) => game.truncated(at),
            None => game,
        };
        Ok((origin, Problem::new(game, &record, options)))
    }

    pub fn cut(self, record: &mut Record, origin: &Origin) -> Result<(), BadRecord> {
        let Some(at) = self.at else { return Ok(()) };
        goren_study::cut(record, at).map_err(|end| past_the_end(origin.clone(), at, end.length))
    }
}

fn past_the_end(origin: Origin, at: usize, length: usize) -> BadRecord {
    let moves = terminal::count(length as u64, "move");
    BadRecord::new(
        origin,
        format!("--at {at} is past the end of its {moves}; give at most {length}"),
    )
}
