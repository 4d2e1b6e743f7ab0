//! Runs the network on a board, following its moves only when it is asked.

use std::hint::black_box;

use bytemuck::{cast, cast_ref};
use goren_rules::Color;

use super::{
    Stage,
    cells::{Cells, Change, spot},
    closeup::{CLOSEUP_ONE, Lens, Looks, Units},
    game,
    weights::{
        BYTE_ONE, CHANNELS, COST_BASE, COST_SCALE, Head, Matrix, PRIOR_STEP, SALIENCE, UNIT_ONE,
        WEIGHT_ONE, Weights,
    },
};
use crate::{
    board::{Board, Cell, CellSet, Key},
    mode::Mode,
    support::simd::{Bytes, Simd, Words, lanes, rounded},
};

/// The estimates that are kept. So few stay in the processor's cache.
const ESTIMATES: usize = 1024;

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
    weights: Weights,
    attacker: Color,
    game: usize,
    /// The origin and the key of the board when it was last looked at.
    seen: (Key, Key),
    played: Vec<(Color, Cell)>,
    /// One for each of `played`, and those of earlier lines to use again.
    changes: Vec<Change>,
    cells: Cells,
    looks: Looks,
    /// The latest estimates under their keys. The searches of one question meet the same positions.
    estimates: [(u64, f32); ESTIMATES],
}

impl Evaluator {
    pub fn new(weights: Weights, attacker: Color) -> Self {
        let (seen, played, changes) = Default::default();
        Self {
            weights,
            attacker,
            game: 0,
            seen,
            played,
            changes,
            cells: Cells::new(),
            looks: Looks::new(),
            estimates: [(0, 0.0); _],
        }
    }

    /// The cost of the proof.
    pub fn estimate(&mut self, board: &Board, stage: Stage, mode: Mode) -> f32 {
        // The origin holds the rule and the size.
        let key = (board.key().high ^ board.origin().low).wrapping_add(stage.head(mode) as u64);
        let at = key as usize % ESTIMATES;
        if self.estimates[at].0 != key {
            self.estimates[at] = (key, self.estimate_afresh(board, stage, mode));
        }
        self.estimates[at].1
    }

    fn estimate_afresh(&mut self, board: &Board, stage: Stage, mode: Mode) -> f32 {
        self.catch_up(board);
        board.simd.run(
            #[inline(always)]
            |simd| {
                let file = self.weights.file();
                let head = &file.networks[self.game].heads[stage.head(mode)];
                let overview = overview(simd, head, &self.cells);
                let lens = Lens::new(file, self.game, stage, context(simd, head, &overview));
                lens.look(simd, &self.cells, &self.cells.salient(simd), &mut self.looks);
                let peaks = peaks(simd, &self.cells, &self.looks);
                let by_overview =
                    weighed(simd, &head.verdict.weights, &overview, head.verdict.biases);
                let verdict = relu(weighed(simd, &head.peaks, &peaks, by_overview));
                let both: Inputs = lanes(|unit| overview[unit] + verdict[unit]);
                let output = dot(simd, cast(both), &head.estimate) + head.biases[0];
                COST_BASE + output as f32 * (COST_SCALE / (UNIT_ONE * WEIGHT_ONE) as f32)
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
        self.cells.prior(stage.prior(mode), cell)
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
                let file = self.weights.file();
                let head = &file.networks[self.game].heads[stage.head(mode)];
                let overview = overview(simd, head, &self.cells);
                let lens = Lens::new(file, self.game, stage, context(simd, head, &overview));
                lens.look(simd, &self.cells, moves, &mut self.looks);
                for (cell, closeup) in self.looks.iter() {
                    const EIGHTH: i32 = CLOSEUP_ONE * WEIGHT_ONE / 8;
                    let beyond_prior = dot(simd, closeup, &head.choice) >> EIGHTH.ilog2();
                    scores.push(Scored::new(self.prior((stage, mode), cell) + beyond_prior, cell));
                }
            },
        );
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
            self.cells.take_back(simd, self.played[at].1, &self.changes[at]);
        }
        self.played.truncate(same);
        let network = &self.weights.file().networks[self.game];
        for (color, cell) in board.played().skip(same) {
            if self.changes.len() == self.played.len() {
                self.changes.push(Change::default());
            }
            let stone = (cell, usize::from(color != self.attacker));
            self.cells.add(simd, network, stone, &mut self.changes[self.played.len()]);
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
        let network = &self.weights.file().networks[self.game];
        board.simd.run(
            #[inline(always)]
            |simd| self.cells.set_up(simd, network, board.size(), stones),
        );
    }
}

/// Those of a dense layer, in [`UNIT_ONE`]s.
type Inputs = [i16; CHANNELS];
/// Its units before they are scaled down to that.
type Sums = [i32; CHANNELS];

/// The root lets a few cells count as well as many.
#[inline(always)]
fn overview(simd: Simd, head: &Head, cells: &Cells) -> Inputs {
    let sums = cells.pooled.as_flattened();
    let roots = lanes(|input| {
        let root = (1.0 + f32::from(sums[input] as u16) * (1.0 / BYTE_ONE as f32)).sqrt();
        rounded((root - 1.0) * UNIT_ONE as f32)
    });
    relu(weighed(simd, &head.overview.weights, &roots, head.overview.biases))
}

#[inline(always)]
fn context(simd: Simd, head: &Head, overview: &Inputs) -> Units {
    const STEP: i32 = UNIT_ONE * WEIGHT_ONE / CLOSEUP_ONE;
    let sums = weighed(simd, &head.context.weights, overview, head.context.biases);
    let narrow = |sum: i32| (sum >> STEP.ilog2()).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    cast::<Inputs, _>(lanes(|unit| narrow(sums[unit])))
}

/// The greatest of each unit among the closeups, each times its cell's salience.
#[inline(always)]
fn peaks(simd: Simd, cells: &Cells, looks: &Looks) -> Inputs {
    const FRACTION: i16 = ((1 << 15) * UNIT_ONE / CLOSEUP_ONE / BYTE_ONE) as i16;
    let mut peaks = Units::default();
    for (cell, closeup) in looks.iter() {
        let salience = cells.rows[spot(cell)].0[SALIENCE].min(BYTE_ONE as u8);
        let fraction = [i16::from(salience) * FRACTION; 16];
        for (peaks, units) in peaks.iter_mut().zip(closeup) {
            *peaks = simd.greatest(*peaks, simd.multiply_fractions(units, fraction));
        }
    }
    cast(peaks)
}

#[inline(always)]
fn relu(sums: Sums) -> Inputs {
    lanes(|unit| (sums[unit] >> WEIGHT_ONE.ilog2()).clamp(0, i32::from(i16::MAX / 2)) as i16)
}

/// `sums` with the weighed `inputs` added.
#[inline(always)]
fn weighed(simd: Simd, weights: &Matrix, inputs: &Inputs, sums: Sums) -> Sums {
    let mut sums: [Words; 4] = cast(sums);
    // A count that the compiler cannot see keeps this a loop, and the code within the processor's cache.
    for (&pair, weights) in inputs.as_chunks().0.iter().zip(weights).take(black_box(CHANNELS / 2)) {
        let pair = simd.repeat(pair);
        for (sums, &weights) in sums.iter_mut().zip(cast_ref::<_, [Bytes; 4]>(weights)) {
            *sums = simd.add_words(*sums, simd.multiply_pairs(pair, weights));
        }
    }
    cast(sums)
}

#[inline(always)]
fn dot(simd: Simd, inputs: Units, weights: &[i16; CHANNELS]) -> i32 {
    let weights: [Bytes; 2] = cast(*weights);
    let low = simd.multiply_pairs(inputs[0], weights[0]);
    let high = simd.multiply_pairs(inputs[1], weights[1]);
    simd.add_words(low, high).into_iter().fold(0, i32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use goren_rules::{Color, Position, Rule, Size};

    use super::{Board, Cell, Evaluator, Mode, Simd, Stage, Weights};

    #[test]
    fn kept_up_to_date_and_wide_it_agrees_with_a_fresh_portable_one() {
        let look = |evaluator: &mut Evaluator, board: &Board| {
            let mut scores = Vec::new();
            let moves = evaluator.shortlist(board, (Stage::Attack, Mode::Full), &board.free(), 6.0);
            let prior = |cell| evaluator.prior((Stage::Attack, Mode::Full), cell);
            let least = board.free().iter().map(prior).max().unwrap_or(0) - 6 * 8;
            assert_eq!(moves, board.free().iter().filter(|&cell| prior(cell) >= least).collect());
            evaluator.score(board, (Stage::Attack, Mode::Full), &moves, &mut scores);
            (evaluator.estimate(board, Stage::Threat, Mode::Vct), scores)
        };
        let new = || Evaluator::new(Weights::BuiltIn, Color::Black);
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
