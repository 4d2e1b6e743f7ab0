//! Picks a move where one is demanded, proved or not.

mod balance;
mod chosen;
mod level;
mod opening;
mod opinions;
mod sparring;
mod turn;
mod win;

use fastrand::Rng;
use goren_rules::{Point, Position};

pub use self::{
    chosen::EngineMove,
    level::{Level, LevelError},
    opinions::Glance,
};
use self::{turn::Turn, win::Win};
use crate::{
    board::{Cell, CellSet},
    judge::weights::Weights,
    options::Options,
    play::Player,
    solver::Solver,
};

/// The search that plays gets one part in so many of the memory, and the prover the rest.
const PLAYERS_PART: usize = 3;

/// Plays a proved win to its end, and otherwise the move that seems best and that it cannot refute.
///
/// ```
/// use goren_solver::{Engine, Options, Outcome, Solver};
///
/// let mut engine = Engine::new(Solver::new());
/// let chosen = engine.choose(&"g8 a1 h8 a3 i8 a5".parse()?, &[], &Options::default());
/// assert_eq!(chosen.map(|chosen| (chosen.result, chosen.plies)), Some((Outcome::Win, Some(3))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Engine {
    solver: Solver,
    player: Player,
    level: Level,
    random: Rng,
    win: Option<Win>,
}

impl Engine {
    /// An engine with the threads and memory of `solver`.
    pub fn new(mut solver: Solver) -> Self {
        let memory = &mut solver.runner.tables.memory;
        let table_bytes = memory.0 / PLAYERS_PART;
        memory.0 -= table_bytes;
        let player = Player::new(Weights::BuiltIn, solver.runner.threads.count, table_bytes);
        let solver = solver.remembering();
        Self { solver, player, level: Level::TOP, random: Rng::new(), win: None }
    }

    /// Sets how well it plays. Its estimates are as good at any level.
    #[must_use]
    pub fn with_level(mut self, level: Level) -> Self {
        self.level = level;
        self
    }

    /// Makes all that it leaves to chance the same on every run: the moves below the top level, and its openings.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.random = Rng::with_seed(seed);
        self
    }

    /// The legal points, by a guess at how good they are.
    pub fn guesses(&mut self, position: &Position) -> Vec<Point> {
        let thinker = self.player.look_at(position);
        let legal = thinker.legal(&CellSet::ALL);
        let candidates = thinker.candidates();
        let (_, mut ranked) = thinker.rank(&legal);
        ranked.sort_by_key(|next| !candidates.contains(next.cell()));
        // The judge is never taught positions that fours decide.
        if let Some((winning, _)) = thinker.quick_vcf() {
            let fours = thinker.board().four_cells(position.to_move());
            ranked.sort_by_key(|next| (next.cell() != winning, !fours.contains(next.cell())));
        }
        ranked.iter().filter_map(|next| next.cell().point()).collect()
    }

    /// A move for the side to move, unless the game is over or it has no legal point. One of `barred`
    /// is played only if there is no other. Of `options` it takes the limits and the book.
    pub fn choose(
        &mut self,
        position: &Position,
        barred: &[Point],
        options: &Options,
    ) -> Option<EngineMove> {
        self.choose_watched(position, barred, options, &mut |_| {})
    }

    /// As [`choose`](Self::choose). At the top level, `watch` is given the best guess after each depth.
    pub fn choose_watched(
        &mut self,
        position: &Position,
        barred: &[Point],
        options: &Options,
        watch: &mut dyn FnMut(&EngineMove),
    ) -> Option<EngineMove> {
        // A book keeps the win for the next move, and may hold proofs that are too large to hand over in time.
        let book = options.book.clone().filter(|book| book.failure().is_none());
        let options = Options { proof: book.is_none(), book, ..options.limits() };
        if !self.solver.prepare(position, &options, false) {
            return None;
        }
        let legal = self.player.look_at(position).legal(&CellSet::ALL);
        let unbarred = legal - barred.iter().copied().map(Cell::from).collect();
        let allowed = if unbarred.is_empty() { legal } else { unbarred };

        let is_allowed = |point: Point| allowed.contains(point.into());
        if let Some(five) =
            position.winning_points(position.to_move()).find(|&five| is_allowed(five))
        {
            return Some(EngineMove::win(five, 1));
        }
        if let Some(style) = self.level.style() {
            return self.spar(position, &allowed, style, &options);
        }
        let followed = self.win.as_mut().and_then(|win| win.follow(position));
        if let Some(chosen) = followed.filter(|chosen| is_allowed(chosen.point)) {
            return Some(chosen);
        }
        self.win = None;
        Turn::new(self, position, allowed, options, watch).choose()
    }
}
