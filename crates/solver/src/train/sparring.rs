//! What the judge's trainer needs of the solver: a player with any weights, and the judge's inputs.

use goren_rules::{Color, Point, Position, Rule, Size};

pub use crate::judge::{shape, weights};
use crate::{
    board::{Cell, CellSet, line::places},
    judge::shape::{FIRST_WITH_STONE, SHAPE_TABLE, SHAPES},
    net::Scored,
    options::Options,
    play::{
        Player, Thinker,
        score::{ODDS_STEPS, is_win},
    },
    search::limits::SearchLimits,
    support::simd::lanes,
};

/// A move, and what its search makes of the position.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The move.
    pub point: Point,
    /// The log-odds of the mover's expected score. It is far beyond 20 if the search has seen a win.
    pub lead: f32,
    /// Whether the move begins a win by fours, which is sure.
    pub wins_by_fours: bool,
}

/// Plays on one thread, without the prover.
#[derive(Debug)]
pub struct Sparrer {
    player: Player,
}

impl Sparrer {
    /// One that judges by `weights`.
    pub fn new(weights: weights::Weights) -> Self {
        Self { player: Player::new(weights, 1, usize::MAX) }
    }

    /// The best move by a search of so many `nodes`, unless there is no legal one.
    pub fn choose(&mut self, position: &Position, nodes: u64) -> Option<Choice> {
        let options = Options::of_nodes(nodes);
        let limits = SearchLimits::unwatched(&options);
        let mut choice = self.player.begin(position, &CellSet::ALL, &options)?;
        let wins_by_fours = is_win(choice.score);
        self.player.search(&mut choice, &limits);
        Some(Choice {
            point: choice.best.point()?,
            lead: choice.score as f32 / ODDS_STEPS,
            wins_by_fours,
        })
    }

    /// Whether a search would ask the judge about `position`.
    pub fn is_judged(&mut self, position: &Position) -> bool {
        is_judged(self.player.look_at(position), position.to_move())
    }

    /// With no search: the log-odds of the mover's expected score, and the moves that a search would
    /// consider, each with the binary logarithm of its chance but for a constant.
    pub fn glance(&mut self, position: &Position) -> (f32, Vec<(Point, f32)>) {
        let thinker = self.player.look_at(position);
        let candidates = thinker.candidates();
        let moves = thinker.legal(&candidates);
        let (opinion, ranked) = thinker.rank(&moves);
        let bits = |next: &Scored| Some((next.cell().point()?, next.eighths() as f32 / 8.0));
        (opinion.lead, ranked.iter().filter_map(bits).collect())
    }
}

/// Not where fours decide the next move.
fn is_judged(thinker: &mut Thinker, mover: Color) -> bool {
    !thinker.board().threatens_five(!mover) && thinker.quick_vcf().is_none()
}

/// What the judge is given of one cell in play.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// The cell.
    pub point: Point,
    lines: [u8; 4],
    /// By direction: the mover's, and the opponent's.
    rows: [u16; 8],
    /// Whether Black may not play there.
    pub is_foul: bool,
    /// Whether a search would consider the move.
    pub is_candidate: bool,
}

impl Input {
    /// For each of its eight shapes: the line, the side (0 for the mover) and the row of weights.
    #[inline(always)]
    pub fn shapes(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        (0..8).map(|at| (usize::from(self.lines[at / 2]) % LINES, at % 2, self.rows[at].into()))
    }
}

/// The lines are numbered from 0 to this.
pub const LINES: usize = crate::board::line::LINES;

/// Works out the judge's inputs afresh for each position.
#[derive(Debug)]
pub struct Reader(Thinker);

impl Default for Reader {
    fn default() -> Self {
        Self(Thinker::new(weights::Weights::BuiltIn))
    }
}

impl Reader {
    /// Fills `inputs` for the position after `moves`, and says whether a search would ask the judge
    /// about it.
    pub fn read(
        &mut self,
        rule: Rule,
        size: Size,
        moves: &[Point],
        inputs: &mut Vec<Input>,
    ) -> bool {
        let thinker = &mut self.0;
        thinker.load(&Position::new(rule, size));
        moves.iter().for_each(|&point| thinker.play(point.into()));
        let mover = [Color::Black, Color::White][moves.len() % 2];
        if !is_judged(thinker, mover) {
            return false;
        }
        let candidates = thinker.candidates();
        let board = thinker.board();
        let fouls = board.fouls();
        let sides = [mover, !mover];
        let live = sides.map(|side| lanes::<u32, 128>(|line| board.live_windows(side, line)));
        let table = &**SHAPE_TABLE;
        inputs.clear();
        for cell in board.free().iter() {
            let shapes: [u16; 8] = lanes(|at| {
                let ((line, bit), side) = (places(cell)[at / 2], at % 2);
                table.at(live[side][line], board.lines(sides[side])[line], bit)
            });
            if shapes.iter().any(|&shape| shape >= FIRST_WITH_STONE) {
                let is_foul = fouls.contains(cell);
                inputs.push(Input {
                    point: Cell::point(cell).expect("a free cell is on the board"),
                    lines: places(cell).map(|(line, _)| line as u8),
                    rows: lanes(|at| shapes[at] + (at % 2 * SHAPES) as u16),
                    is_foul,
                    is_candidate: candidates.contains(cell) && !(is_foul && mover == Color::Black),
                });
            }
        }
        true
    }
}
