//! The judge: a network that estimates who stands better, and which moves are worth playing.
//!
//! It sees a position as the side to move does. A cell is *in play* if it is free and shares a live
//! window with a stone. The others count for nothing, so one network serves every size.
//!
//! ```text
//! cell    = clip(sum of row[shape] over 4 lines and 2 sides, + row[foul] if Black may not play there)
//! line    = relu(bias + sum over its cells of to_line[shape] * the cell's signals)
//! totals  = the sum of all cells, and that of all lines
//! first   = relu(layer * (sqrt(1 + totals) - 1))
//! hidden  = first + relu(layer * first)
//! value   = layer * hidden                  the log-odds of the expected score, and of a draw
//! a move  = (layer * hidden) . (its cell, and the sum over its 4 lines of from_line[shape] * line)
//! ```
//!
//! A cell knows what one stone there would make. A line joins two such cells, which is how one
//! threat leads to the next. `crates/trainer` makes `weights.bin`.

mod head;
pub mod shape;
#[cfg(test)]
mod tests;
mod view;
pub mod weights;

use goren_rules::{Color, Rule};

pub(crate) use self::head::Opinion;
use self::{
    view::View,
    weights::{BROUGHT_ONE, CHANNELS, FEATURES, ONE, SIGNALS, Weights, kind},
};
use crate::{
    board::{Board, CellSet},
    net::Scored,
    support::simd::{Bytes, Simd, lanes, rounded},
};

/// The integer that stands for a bit in the product of the query and a cell's features.
const BIT: i32 = 1 << 16;
/// No part of the query is larger, so that it fits in 16 bits.
const LARGEST_QUERY: f32 = 60.0;

#[derive(Debug)]
pub(crate) struct Judge {
    weights: Weights,
    /// The rule and the size that the views are for.
    game: (Rule, usize),
    /// By the side to move. Each is made when it is first needed.
    views: [Option<Box<View>>; 2],
}

impl Judge {
    pub fn new(weights: Weights) -> Self {
        Self { weights, game: (Rule::default(), 0), views: [None, None] }
    }

    pub fn opinion(&mut self, board: &mut Board, mover: Color) -> Opinion {
        if self.game != (board.rule(), board.size()) {
            self.game = (board.rule(), board.size());
            self.views = [None, None];
        }
        let network = self.weights.of(kind(board.rule(), mover));
        let view = self.views[mover as usize]
            .get_or_insert_with(|| View::new(network, mover, board.size()));
        let fouls = board.has_fouls(Color::Black).then(|| board.fouls());
        board.simd.run(
            #[inline(always)]
            |simd| {
                view.follow(simd, network, board);
                if let Some(fouls) = &fouls {
                    view.follow_fouls(simd, network, fouls);
                }
                Opinion::of(simd, &network.head, &view.totals(simd))
            },
        )
    }

    /// Appends each of `moves` with the binary logarithm of its chance, but for a constant.
    /// `opinion` must be the last that was given for `mover`.
    pub fn rank(
        &self,
        simd: Simd,
        mover: Color,
        opinion: &Opinion,
        moves: &CellSet,
        ranked: &mut Vec<Scored>,
    ) {
        let view = self.views[mover as usize].as_ref().expect("an opinion has made the view");
        let network = self.weights.of(kind(self.game.0, mover));
        simd.run(
            #[inline(always)]
            |simd| {
                let query = opinion.query(simd, &network.head);
                let query: [i16; FEATURES] = lanes(|at| {
                    let feature_one = if at < CHANNELS { ONE } else { BROUGHT_ONE };
                    let one = (BIT / i32::from(feature_one)) as f32;
                    rounded(query[at].clamp(-LARGEST_QUERY, LARGEST_QUERY) * one)
                });
                let query: [Bytes; FEATURES / SIGNALS] = bytemuck::cast(query);
                for cell in moves.iter() {
                    let mut sums = [0; 8];
                    for (features, query) in
                        view.features(simd, network, cell).into_iter().zip(query)
                    {
                        sums = simd.add_words(sums, simd.multiply_pairs(features, query));
                    }
                    let product = sums.into_iter().fold(0, i32::wrapping_add);
                    ranked.push(Scored::new(product >> (BIT / 8).ilog2(), cell));
                }
            },
        );
    }
}
