use goren_rules::{Color, Position, Rule, Size};

use super::{Judge, Weights};
use crate::{
    board::{Board, Cell, Symmetry},
    support::simd::Simd,
};

/// The opinion, and each free cell's score.
fn look(judge: &mut Judge, board: &mut Board, mover: Color) -> (super::Opinion, Vec<(Cell, i32)>) {
    let opinion = judge.opinion(board, mover);
    let mut ranked = Vec::new();
    judge.rank(board.simd, mover, &opinion, &board.free(), &mut ranked);
    (opinion, ranked.iter().map(|next| (next.cell(), next.eighths())).collect())
}

/// Calls `check` along random moves and take-backs near one corner, under every rule and at many sizes.
fn wander(mut check: impl FnMut(&mut Board, Color)) {
    let mut random = fastrand::Rng::with_seed(1);
    let sides = [5, 6, 15, 15, 9, 16, 26, 26, 17, 20, 15, 19, 9, 7, 26];
    for (&rule, side) in Rule::ALL.iter().cycle().zip(sides) {
        let mut board = Board::new(Simd::detect());
        board.load(&Position::new(rule, Size::new(side).unwrap()));
        let near = usize::from(side.saturating_sub(9))..usize::from(side);
        for _ in 0..60 {
            for _ in 0..random.usize(1..4) {
                let cell = Cell::new(random.usize(near.clone()), random.usize(near.clone()));
                let color = if random.u8(..3) == 0 { Color::White } else { Color::Black };
                if board.is_free(cell) && !board.fives(color).any(|five| five == cell) {
                    board.play(color, cell);
                } else {
                    board.undo();
                }
            }
            check(&mut board, [Color::Black, Color::White][random.usize(..2)]);
        }
    }
}

/// The same stones turned by `symmetry`, on a board that has seen no others.
fn afresh(board: &Board, simd: Simd, symmetry: Symmetry) -> Board {
    let mut fresh = Board::new(simd);
    fresh.load(&Position::new(board.rule(), Size::new(board.size() as u8).unwrap()));
    for color in [Color::White, Color::Black] {
        board
            .stones(color)
            .iter()
            .for_each(|cell| fresh.play(color, symmetry.apply(cell, board.size())));
    }
    fresh
}

#[test]
fn kept_up_to_date_and_wide_it_agrees_with_a_fresh_portable_one() {
    let mut kept = Judge::new(Weights::BuiltIn);
    wander(|board, mover| {
        let mut portable = afresh(board, Simd::PORTABLE, Symmetry::IDENTITY);
        let fresh = look(&mut Judge::new(Weights::BuiltIn), &mut portable, mover);
        assert_eq!(look(&mut kept, board, mover), fresh);
    });
}

#[test]
fn mirror_images_are_judged_alike() {
    let mut judge = Judge::new(Weights::BuiltIn);
    let mut symmetries = (0..8).map(Symmetry).cycle();
    wander(|board, mover| {
        let mut image = afresh(board, board.simd, symmetries.next().unwrap());
        assert_eq!(judge.opinion(board, mover), judge.opinion(&mut image, mover));
    });
}
