//! The main line of a strategy.

use goren_rules::{Color, Move};

use super::{Continuation, Link, Store, Strategy};
use crate::board::{Board, Cell, Grid, Symmetry, cells_on};

/// The moves from the board's position to the winning row. A strategy whose cell is a pass starts
/// with the defender's move. The defender plays `replies`, which are listed, and then what lasts longest.
/// Behind a stub, `from_book` gives each reply, its answer and what follows.
pub(crate) fn main_line(
    board: &mut Board,
    store: &Store,
    attacker: Color,
    mut strategy: Strategy,
    replies: &[Cell],
    from_book: impl FnMut(&mut Board, Link) -> Option<([Cell; 2], Link)>,
) -> Vec<Move> {
    let mut line = Vec::with_capacity(store.plies(strategy.continuation) as usize + 1);
    let mut symmetry = Symmetry::IDENTITY;
    let size = board.size();
    let mut grid = board.grid.clone();
    let mut play = |grid: &mut Grid, color, cell: Cell| {
        line.push(cell.to_move());
        if cell != Cell::PASS {
            grid.toggle(color, cell);
        }
    };
    let first = if strategy.cell == Cell::PASS { !attacker } else { attacker };
    if first == attacker {
        play(&mut grid, attacker, strategy.cell);
    }
    let mut replies = replies.iter();
    while let Some(branch) = match replies.next() {
        Some(&reply) => store
            .branches(strategy.continuation)
            .find(|branch| symmetry.apply(branch.reply, size) == reply),
        // A spare four may have been played already.
        None => store.main_branch(strategy.continuation, |branch| {
            branch.reply == Cell::PASS || grid.is_free(symmetry.apply(branch.reply, size))
        }),
    } {
        play(&mut grid, !attacker, symmetry.apply(branch.reply, size));
        symmetry = symmetry.after(branch.symmetry);
        strategy = branch.strategy;
        play(&mut grid, attacker, symmetry.apply(strategy.cell, size));
    }
    if let Some(link) = store.stub_link(strategy.continuation) {
        go_on_by_book(board, first, &mut line, attacker, link.turned(symmetry), from_book);
    } else if strategy.continuation == Continuation::UNSTOPPABLE {
        match symmetry.apply(strategy.cell, size) {
            Cell::PASS => end_on_board(board, attacker, &mut line),
            four => {
                let fives = grid.with(attacker, four, |grid| grid.star(attacker, four).fives());
                end(&mut grid, attacker, cells_on(four, fives), &mut line);
            }
        }
    }
    line
}

/// Adds to `line`, which `first` begins, all that follows it behind `link`.
#[cold]
fn go_on_by_book(
    board: &mut Board,
    first: Color,
    line: &mut Vec<Move>,
    attacker: Color,
    mut link: Link,
    mut from_book: impl FnMut(&mut Board, Link) -> Option<([Cell; 2], Link)>,
) {
    let mut stones = 0;
    let mut play = |board: &mut Board, color, cell: Cell| {
        if cell != Cell::PASS {
            board.play(color, cell);
            stones += 1;
        }
    };
    for (&next, color) in line.iter().zip([first, !first].into_iter().cycle()) {
        play(board, color, next.into());
    }
    while let Some(([reply, answer], next)) = from_book(board, link) {
        play(board, !attacker, reply);
        play(board, attacker, answer);
        line.extend([reply.to_move(), answer.to_move()]);
        link = next;
    }
    end_on_board(board, attacker, line);
    (0..stones).for_each(|_| board.undo());
}

#[cold]
fn end_on_board(board: &mut Board, attacker: Color, line: &mut Vec<Move>) {
    let fives: Vec<Cell> = board.fives(attacker).collect();
    end(&mut board.grid, attacker, fives.iter().copied(), line);
}

/// The defender blocks one of the `fives` in vain, or passes if every block is a foul. Then the
/// attacker makes one.
fn end(
    grid: &mut Grid,
    attacker: Color,
    fives: impl Iterator<Item = Cell> + Clone,
    line: &mut Vec<Move>,
) {
    let is_legal = |&cell: &Cell| !(grid.has_fouls(!attacker) && grid.is_foul(cell));
    let block = fives.clone().filter(is_legal).min().unwrap_or(Cell::PASS);
    let is_left = |&five: &Cell| {
        // In caro a block may close the end of another five.
        five != block
            && (!grid.is_caro() || grid.with(!attacker, block, |grid| grid.wins(attacker, five)))
    };
    line.push(block.to_move());
    line.extend(fives.filter(is_left).min().map(Cell::to_move));
}
