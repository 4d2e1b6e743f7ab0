//! Finds that a position has been decided as its mirror image.

use super::{
    Prover,
    node::{State, Value},
};
use crate::{board::Symmetry, search::limits::Stop, strategy::Strategy};

impl Prover<'_> {
    /// This takes seven look-ups, so it is for positions that have had some work.
    pub(super) fn value_of_mirror_image(&self, attacking: bool) -> Result<Option<Value>, Stop> {
        let board = &self.search.thread.board;
        let salt = self.key(attacking) ^ board.key();
        for symmetry in (1..8).map(Symmetry) {
            let Some(key) = board.key_of_image(symmetry).filter(|&key| key != board.key()) else {
                continue;
            };
            // Its owner may be waiting for the position that this thread holds.
            let image = self.table.find(key ^ salt).and_then(|at| self.table.value_unless_busy(at));
            match image.map(Value::state) {
                Some(State::Failed) => return Ok(image),
                Some(State::Won(Strategy { cell, continuation })) => {
                    let (back, size) = (symmetry.inverse(), board.size());
                    let continuation = self.search.store.mirrored(continuation, back, size)?;
                    return Ok(Some(
                        self.won(Strategy { cell: back.apply(cell, size), continuation }),
                    ));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}
