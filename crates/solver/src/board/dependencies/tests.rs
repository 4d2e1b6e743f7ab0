//! What the dependencies rule out, against trying every four in every order.

use std::collections::HashSet;

use goren_rules::{Color, Position, Rule, Size};

use crate::{
    board::{Board, Cell, Key},
    support::simd::Simd,
};

/// The number of fours in some VCF. Neither side has a five to play unless the defender has just
/// made a four.
fn plain_vcf(board: &mut Board, attacker: Color, dead_ends: &mut HashSet<Key>) -> Option<usize> {
    if !dead_ends.insert(board.key()) {
        return None;
    }
    board.reach(attacker, 3).iter().find_map(|four| {
        if !board.is_legal(attacker, four) {
            return None;
        }
        board.play(attacker, four);
        let block = board.blocks(attacker).find(|&block| board.is_legal(!attacker, block));
        let rest = match block {
            _ if board.threatens_five(!attacker) => None,
            None => Some(0),
            Some(block) => {
                board.play(!attacker, block);
                let rest = plain_vcf(board, attacker, dead_ends);
                board.undo();
                rest
            }
        };
        board.undo();
        rest.map(|fours| fours + 1)
    })
}

#[test]
fn no_vcf_is_ruled_out() {
    let (mut random, mut board) = (fastrand::Rng::with_seed(3), Board::new(Simd::detect()));
    let mut dependencies = super::Dependencies::default();
    let games = [
        (Rule::Freestyle, Color::Black),
        (Rule::Standard, Color::Black),
        (Rule::Renju, Color::Black),
        (Rule::Renju, Color::White),
    ];
    for (rule, attacker) in games {
        let (mut long_wins, mut large_searches_spared) = (0, 0);
        for _ in 0..1500 {
            let side = random.u8(7..12);
            board.load(&Position::new(rule, Size::new(side).unwrap()));
            for _ in 0..random.usize(20..90) {
                let cell = Cell::new(random.u8(..side).into(), random.u8(..side).into());
                let color = [Color::Black, Color::White][random.usize(..2)];
                if !board.is_free(cell) || board.four_cells(color).contains(cell) {
                    continue;
                }
                board.play(color, cell);
                let mut searched = HashSet::new();
                let vcf = plain_vcf(&mut board, attacker, &mut searched);
                let mut threes = Vec::new();
                board.threes(attacker, &mut threes);
                let may_have_one = dependencies.may_win(&board, attacker, &threes);
                assert!(
                    may_have_one || vcf.is_none(),
                    "{rule}: {:?}",
                    Vec::from_iter(board.played())
                );
                long_wins += usize::from(vcf > Some(3));
                large_searches_spared += usize::from(!may_have_one && searched.len() > 20);
                // Positions on the edge of a win test the most.
                if vcf.is_some() || searched.len() > 200 {
                    board.undo();
                }
            }
        }
        assert!(
            long_wins > 300 && large_searches_spared > 300,
            "{rule}: {long_wins}, {large_searches_spared}"
        );
    }
}
