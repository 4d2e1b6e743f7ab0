//! `--at N`: an earlier position of a game.

use goren_records::{Record, Tree};

use crate::{
    input::{BadRecord, InputArgs, Origin},
    limits, terminal,
};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct At {
    /// Take the position after N moves [default: the last]
    #[arg(long, value_name = "N", value_parser = limits::whole::<usize>)]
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

    /// How many of a game's `length` moves to take, if not all.
    pub fn within(self, length: usize, origin: &Origin) -> Result<Option<usize>, BadRecord> {
        match self.at {
            Some(at) if at > length => {
                let moves = terminal::count(length as u64, "move");
                let cause =
                    format!("--at {at} is past the end of its {moves}; give at most {length}");
                Err(BadRecord::new(origin.clone(), cause))
            }
            at => Ok(at),
        }
    }

    /// Leaves the main line so far, with its comments, and no claim of a result.
    pub fn cut(self, record: &mut Record, origin: &Origin) -> Result<(), BadRecord> {
        let length = record.tree.main_line().filter_map(|node| record.tree.played(node)).count();
        let Some(mut left) = self.within(length, origin)? else { return Ok(()) };
        let (whole, mut end) = (std::mem::replace(&mut record.tree, Tree::new()), Tree::ROOT);
        for node in whole.main_line() {
            end = match whole.played(node) {
                Some(_) if left == 0 => break,
                Some((color, next)) => {
                    left -= 1;
                    record.tree.add(end, color, next)
                }
                None if node == Tree::ROOT => end,
                None => record.tree.add_empty(end),
            };
            whole.notes(node).for_each(|note| record.tree.note(end, note.clone()));
        }
        record.info.result = None;
        Ok(())
    }
}
