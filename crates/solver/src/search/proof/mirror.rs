//! Spares the search the mirror images of its moves and positions.

use super::{
    node::{State, Value},
    table::NodeTable,
};
use crate::{
    board::{Board, Cell, CellSet, Symmetry},
    search::{Search, limits::Stop},
    strategy::{Branch, Strategy},
};

/// One of each set of `moves` that mirror each other on `board`: the first of `preferred` that is
/// in the set, or else the least.
#[inline(always)]
pub(super) fn one_of_each(
    board: &Board,
    moves: CellSet,
    preferred: impl Iterator<Item = Cell>,
) -> CellSet {
    let images = |cell| {
        let others = board.symmetries().map(move |symmetry| symmetry.apply(cell, board.size()));
        others.chain([cell])
    };
    let mut left = moves;
    let mut kept = CellSet::default();
    for cell in preferred.chain(moves.iter()) {
        if images(cell).any(|image| left.contains(image)) {
            images(cell).for_each(|image| left.remove(image));
            kept.insert(cell);
        }
    }
    kept
}

/// Answers the replies that [`one_of_each`] has dropped, each as its mirror image is answered.
#[inline(always)]
pub(super) fn add_branches(board: &Board, branches: &mut Vec<Branch>) {
    let searched = branches.len();
    for symmetry in board.symmetries() {
        for at in 0..searched {
            let reply = symmetry.apply(branches[at].reply, board.size());
            if branches.iter().all(|branch| branch.reply != reply) {
                branches.push(Branch { reply, symmetry, ..branches[at] });
            }
        }
    }
}

/// The value of the position on the board, if a mirror image of it is decided under `salt`. This
/// takes seven look-ups, so it is for positions that have had some work.
pub(super) fn decided_image(
    search: &Search<'_>,
    table: &NodeTable,
    salt: u64,
) -> Result<Option<Value>, Stop> {
    let board = &search.thread.board;
    for symmetry in (1..8).map(Symmetry) {
        let Some(key) = board.key_of_image(symmetry).filter(|&key| key != board.key()) else {
            continue;
        };
        // Its owner may be waiting for the position that this thread holds.
        let image = table.find(key ^ salt).and_then(|at| table.value_unless_busy(at));
        match image.map(Value::state) {
            Some(State::Failed) => return Ok(image),
            Some(State::Won(won)) => {
                let back = symmetry.inverse();
                let cell = back.apply(won.cell, board.size());
                let continuation = search.store.mirrored(won.continuation, back, board.size())?;
                let size = search.store.size(continuation);
                return Ok(Some(Value::won(Strategy { cell, continuation }, size)));
            }
            Some(State::Open) | None => {}
        }
    }
    Ok(None)
}
