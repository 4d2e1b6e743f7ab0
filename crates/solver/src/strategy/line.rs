//! The main line of a strategy.

use goren_rules::{Color, Move};

use super::{Continuation, Link, Store, Strategy};
use crate::board::{Board, Cell, Symmetry};

/// The moves from the board's position to the winning row. A strategy whose cell is a pass starts
/// with the defender's move. The defender plays `replies`, which are listed, and then what lasts longest.
/// Behind a stub, `from_book` gives each reply, its answer and what follows.
pub(crate) fn main_line(
    board: &mut Board,
    store: &Store,
    attacker: Color,
    mut strategy: Strategy,
    replies: &[Cell],
    mut from_book: impl FnMut(&mut Board, Link) -> Option<([Cell; 2], Link)>,
) -> Vec<Move> {
    let mut line = Vec::with_capacity(store.plies(strategy.continuation) as usize + 1);
    let mut symmetry = Symmetry::IDENTITY;
    let size = board.size();
    let mut stones = 0;
    let mut play = |board: &mut Board, color, cell: Cell| {
        line.push(cell.to_move());
        if cell != Cell::PASS {
            board.play(color, cell);
            stones += 1;
        }
    };
    if strategy.cell != Cell::PASS {
        play(board, attacker, strategy.cell);
    }
    let mut replies = replies.iter();
    while let Some(branch) = match replies.next() {
        Some(&reply) => store
            .branches(strategy.continuation)
            .find(|branch| symmetry.apply(branch.reply, size) == reply),
        // A spare four may have been played already.
        None => store.main_branches(strategy.continuation).find(|branch| {
            branch.reply == Cell::PASS || board.is_free(symmetry.apply(branch.reply, size))
        }),
    } {
        play(board, !attacker, symmetry.apply(branch.reply, size));
        symmetry = symmetry.after(branch.symmetry);
        strategy = branch.strategy;
        play(board, attacker, symmetry.apply(strategy.cell, size));
    }
    let mut link = store.stub_link(strategy.continuation).map(|link| link.turned(symmetry));
    while let Some(([reply, answer], next)) = link.and_then(|link| from_book(board, link)) {
        play(board, !attacker, reply);
        play(board, attacker, answer);
        link = Some(next);
    }
    if link.is_some() || strategy.continuation == Continuation::UNSTOPPABLE {
        // The defender blocks in vain, or passes if every block is a foul.
        let fives: Vec<Cell> = board.fives(attacker).collect();
        let block = fives.into_iter().filter(|&cell| board.is_legal(!attacker, cell)).min();
        play(board, !attacker, block.unwrap_or(Cell::PASS));
        line.extend(board.fives(attacker).min().map(Cell::to_move));
    }
    (0..stones).for_each(|_| board.undo());
    line
}
