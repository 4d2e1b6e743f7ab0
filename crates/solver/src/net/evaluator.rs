//! Runs the network on a board, following its moves only when it is asked.

use std::sync::Arc;

use goren_rules::Color;

use super::{
    BYTE_ONE, CHANNELS, COST_BASE, COST_SCALE, ESTIMATE, FIRST, Gates, HIDDEN, Net, OUTPUTS,
    PRIOR_STEP, QUERY, Row, SECOND, SIGNALS, Stage, UNIT_ONE, WEIGHT_ONE,
    cells::{Cells, Change, STEPS, each_direction, spot},
    game,
};
use crate::{
    board::{Board, Cell, CellSet, Key},
    mode::Mode,
    support::simd::{Bytes, Simd, lanes, rounded},
};

/// A move under its score in eighths of a bit, so that the likeliest move sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scored(i32);

impl Scored {
    #[inline(always)]
    pub fn new(eighths: i32, cell: Cell) -> Self {
        Self(-eighths << 10 | i32::from(cell.0))
    }

    /// Where the likeliest of `moves` is.
    #[inline(always)]
    pub fn likeliest(moves: &[Self]) -> Option<usize> {
        let least = moves.iter().fold(i32::MAX, |least, next| least.min(next.0));
        moves.iter().position(|next| next.0 == least)
    }

    pub fn eighths(self) -> i32 {
        -(self.0 >> 10)
    }

    pub fn cell(self) -> Cell {
        Cell(self.0 as u16 & 1023)
    }
}

#[derive(Debug)]
pub(crate) struct Evaluator {
    net: Arc<Net>,
    attacker: Color,
    game: usize,
    /// The origin and the key of the board when it was last looked at.
    seen: (Key, Key),
    played: Vec<(Color, Cell)>,
    /// One for each of `played`, and those of earlier lines to use again.
    changes: Vec<Change>,
    cells: Cells,
}

impl Evaluator {
    pub fn new(net: Arc<Net>, attacker: Color) -> Self {
        let (seen, played, changes) = Default::default();
        Self { net, attacker, game: 0, seen, played, changes, cells: Cells::new() }
    }

    /// The cost of the proof.
    pub fn estimate(&mut self, board: &Board, stage: Stage, mode: Mode) -> f32 {
        self.catch_up(board);
        board.simd.run(
            #[inline(always)]
            |simd| {
                let head = self.net.file().head(self.game, stage.head(mode));
                let outputs: [i32; OUTPUTS] = layer(simd, &self.hidden(simd, head), head, ESTIMATE);
                COST_BASE + outputs[0] as f32 * (COST_SCALE / UNIT_ONE as f32)
            },
        )
    }

    /// Those of `moves` whose prior is within `margin` bits of the best.
    pub fn shortlist(
        &mut self,
        board: &Board,
        (stage, mode): (Stage, Mode),
        moves: &CellSet,
        margin: f32,
    ) -> CellSet {
        self.catch_up(board);
        board.simd.run(
            #[inline(always)]
            |simd| {
                self.cells.shortlist(simd, moves, stage.prior(mode), (margin / PRIOR_STEP) as i32)
            },
        )
    }

    /// The prior of a move in the position last looked at, in eighths of a bit.
    #[inline(always)]
    pub fn prior(&self, (stage, mode): (Stage, Mode), cell: Cell) -> i32 {
        i32::from(self.cells.rows[spot(cell)].0[stage.prior(mode)]) * (8.0 * PRIOR_STEP) as i32
    }

    /// Appends each move with the binary logarithm of its odds of being the one that matters.
    pub fn score(
        &mut self,
        board: &Board,
        (stage, mode): (Stage, Mode),
        moves: &CellSet,
        scores: &mut Vec<Scored>,
    ) {
        self.catch_up(board);
        board.simd.run(
            #[inline(always)]
            |simd| {
                let file = self.net.file();
                let head = file.head(self.game, stage.head(mode));
                let query: [i32; CHANNELS] = layer(simd, &self.hidden(simd, head), head, QUERY);
                const STEP: i32 = UNIT_ONE / BYTE_ONE;
                let query = Row(lanes(
                    #[inline(always)]
                    |at| ((query[at] + STEP / 2) >> STEP.ilog2()).clamp(-127, 127) as u8,
                ));
                let gates = file.gates(stage == Stage::Attack);
                for cell in moves.iter() {
                    let score = self.cells.score(simd, spot(cell), query, gates);
                    scores.push(Scored::new(score >> (BYTE_ONE * BYTE_ONE / 8).ilog2(), cell));
                }
            },
        );
    }

    #[inline(always)]
    fn hidden(&self, simd: Simd, head: &[Bytes]) -> [i16; HIDDEN] {
        let sums = self.cells.pooled.as_flattened();
        let pooled: [i16; CHANNELS] = lanes(|input| {
            let root = (1.0 + f32::from(sums[input] as u16) * (1.0 / BYTE_ONE as f32)).sqrt();
            rounded((root - 1.0) * UNIT_ONE as f32)
        });
        let first = relu(layer(simd, &pooled, head, FIRST));
        let second = relu(layer(simd, &first, head, SECOND));
        lanes(|unit| first[unit] + second[unit])
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board) {
        if self.seen != (board.origin(), board.key()) {
            board.simd.run(
                #[inline(always)]
                |simd| self.follow(simd, board),
            );
        }
    }

    #[inline(always)]
    fn follow(&mut self, simd: Simd, board: &Board) {
        if self.seen.0 != board.origin() {
            self.start_over(board);
        }
        self.seen = (board.origin(), board.key());
        let same = self.played.iter().zip(board.played()).take_while(|(own, its)| *own == its);
        let same = same.count();
        for at in (same..self.played.len()).rev() {
            self.cells.take_back(self.played[at].1, &self.changes[at]);
        }
        self.played.truncate(same);
        let embeddings = self.net.file().embeddings(self.game);
        for (color, cell) in board.played().skip(same) {
            if self.changes.len() == self.played.len() {
                self.changes.push(Change::default());
            }
            let stone = (cell, usize::from(color != self.attacker));
            self.cells.add(simd, embeddings, stone, &mut self.changes[self.played.len()]);
            self.played.push((color, cell));
        }
    }

    #[cold]
    fn start_over(&mut self, board: &Board) {
        self.game = game(board.rule(), self.attacker);
        self.played.clear();
        let played: CellSet = board.played().map(|(_, cell)| cell).collect();
        let sides = [self.attacker, !self.attacker].map(|color| board.stones(color) - played);
        let stones = (0..2).flat_map(|role| sides[role].iter().map(move |cell| (cell, role)));
        let embeddings = self.net.file().embeddings(self.game);
        board.simd.run(
            #[inline(always)]
            |simd| self.cells.set_up(simd, embeddings, board.size(), stones),
        );
    }
}

impl Cells {
    /// The score of a move, in which the square of [`BYTE_ONE`] is a bit.
    #[inline(always)]
    pub(crate) fn score(&self, simd: Simd, at: usize, query: Row, gates: &Gates) -> i32 {
        let mut sums = [simd.multiply_byte_pairs(self.rows[at].0, query.0), [0; 16]];
        each_direction!(direction => {
            for arm in 0..2 {
                let signals = |far: usize| {
                    let step = far * STEPS[direction];
                    self.rows[if arm == 0 { at - step } else { at + step }].0.as_chunks::<SIGNALS>().0[1]
                };
                let pairs = [simd.join(signals(1), signals(2)), simd.join(signals(3), signals(4))];
                let gate = &gates[(usize::from(self.patterns[direction][at]) ^ arm) % gates.len()];
                for (half, sum) in sums.iter_mut().enumerate() {
                    let products = simd.multiply_byte_pairs(pairs[half], gate.as_chunks().0[half]);
                    *sum = simd.add_saturating(*sum, products);
                }
            }
        });
        let ones = lanes(|byte| u8::from(byte % 2 == 0));
        let sums = simd.multiply_pairs(simd.add_saturating(sums[0], sums[1]), ones);
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
fn relu(units: [i32; HIDDEN]) -> [i16; HIDDEN] {
    lanes(|unit| units[unit].clamp(0, i32::from(i16::MAX / 2)) as i16)
}

/// The layer that starts at weight `at` of `head`.
#[inline(always)]
fn layer<const IN: usize, const OUT: usize>(
    simd: Simd,
    inputs: &[i16; IN],
    head: &[Bytes],
    at: usize,
) -> [i32; OUT] {
    let mut outputs = [WEIGHT_ONE / 2; OUT];
    let weights = &head[at / 16..][..(IN / 2 + 1) * OUT / 8];
    for row in 0..IN / 2 + 1 {
        let pair = simd.repeat(*inputs.as_chunks().0.get(row).unwrap_or(&[UNIT_ONE as i16, 0]));
        for (vector, sums) in outputs.as_chunks_mut().0.iter_mut().enumerate() {
            *sums =
                simd.add_words(*sums, simd.multiply_pairs(pair, weights[row * OUT / 8 + vector]));
        }
    }
    lanes(|unit| outputs[unit] >> WEIGHT_ONE.ilog2())
}

#[cfg(test)]
mod tests {
    use goren_rules::{Color, Position, Rule, Size};

    use super::{Board, Cell, Evaluator, Mode, Net, Simd, Stage};

    #[test]
    fn kept_up_to_date_and_wide_it_agrees_with_a_fresh_portable_one() {
        let look = |evaluator: &mut Evaluator, board: &Board| {
            let mut scores = Vec::new();
            let moves = evaluator.shortlist(board, (Stage::Attack, Mode::Full), &board.free(), 6.0);
            evaluator.score(board, (Stage::Attack, Mode::Full), &moves, &mut scores);
            (evaluator.estimate(board, Stage::Threat, Mode::Vct), scores)
        };
        let new = || Evaluator::new(Net::built_in(), Color::Black);
        let (mut random, mut kept) = (fastrand::Rng::with_seed(1), new());
        for (&rule, side) in Rule::ALL.iter().cycle().zip([5, 6, 15, 15, 9, 16, 26, 17, 20]) {
            let (mut board, size) = (Board::new(Simd::detect()), Size::new(side).unwrap());
            board.load(&Position::new(rule, size));
            for _ in 0..40 {
                for _ in 0..random.usize(1..6) {
                    let cell = Cell::new(random.u8(..side).into(), random.u8(..side).into());
                    match board.is_free(cell) && random.u8(..4) > 0 {
                        true => board.play([Color::Black, Color::White][random.usize(..2)], cell),
                        false => board.undo(),
                    }
                }
                let [black, white] = [Color::Black, Color::White].map(|color| {
                    board.stones(color).iter().filter_map(Cell::point).collect::<Vec<_>>()
                });
                let position =
                    Position::with_stones(rule, size, &black, &white, Some(Color::Black)).unwrap();
                let mut portable = Board::new(Simd::PORTABLE);
                portable.load(&position);
                assert_eq!(look(&mut kept, &board), look(&mut new(), &portable));
            }
        }
    }
}
