//! The search that plays. It estimates, and proves nothing.

mod alpha_beta;
mod candidates;
mod choice;
mod estimate;
mod habits;
mod node;
pub(crate) mod score;
mod table;
mod thinker;
mod tuning;
mod weigh;

use goren_rules::{Position, Rule, Size};

use self::table::Table;
pub(crate) use self::{choice::Choice, thinker::Thinker, weigh::Weighing};
use crate::{
    board::CellSet,
    judge::weights::Weights,
    options::Options,
    search::limits::{SearchLimits, Stop},
};

/// Shallower searches end before a thread could start.
const FIRST_SHARED_DEPTH: i32 = 6;
/// About how many nodes a thread searches in a second.
pub(crate) const NODES_A_SECOND: f64 = 7e5;

/// Searches one position after another, and keeps what it has learnt.
#[derive(Debug)]
pub(crate) struct Player {
    weights: Weights,
    threads: usize,
    /// The caller's thread comes first. The others are made when they are first needed.
    thinkers: Vec<Thinker>,
    table: Table,
    /// The most that the table may take.
    table_bytes: usize,
    /// What the table's entries are about.
    game: Option<(Rule, Size)>,
}

impl Player {
    pub fn new(weights: Weights, threads: usize, table_bytes: usize) -> Self {
        let thinkers = vec![Thinker::new(weights.clone())];
        Self { weights, threads, thinkers, table: Table::default(), table_bytes, game: None }
    }

    /// The caller's thinker, with `position` on its board.
    pub fn look_at(&mut self, position: &Position) -> &mut Thinker {
        self.thinkers[0].load(position);
        &mut self.thinkers[0]
    }

    /// Begins to choose among the `allowed` cells, unless none is legal. The table is made large
    /// enough for a search within the limits of `options`.
    pub fn begin(
        &mut self,
        position: &Position,
        allowed: &CellSet,
        options: &Options,
    ) -> Option<Choice> {
        let game = Some((position.rule(), position.size()));
        if self.game != game {
            self.game = game;
            self.table = Table::default();
        }
        let speed = self.threads as f64 * NODES_A_SECOND;
        let in_time = options.time.map(|time| (time.as_secs_f64() * speed) as u64);
        let nodes = in_time.into_iter().chain(options.nodes).min().unwrap_or(u64::MAX);
        self.table.begin_turn(nodes.saturating_mul(2), self.table_bytes);
        Choice::at_sight(self.look_at(position), allowed)
    }

    /// Searches one ply deeper than before. If a limit strikes, `choice` keeps any better move found by then.
    ///
    /// Further threads search the same position, some a ply deeper, and help only through the table.
    pub fn deepen(&mut self, choice: &mut Choice, limits: &SearchLimits<'_>) -> Result<(), Stop> {
        let threads = if choice.depth >= FIRST_SHARED_DEPTH { self.threads } else { 1 };
        while self.thinkers.len() < threads {
            self.thinkers.push(Thinker::new(self.weights.clone()));
        }
        let (main, helpers) =
            self.thinkers[..threads].split_first_mut().expect("there is a thread");
        helpers.iter_mut().for_each(|helper| helper.copy_position(main));
        let table = &self.table;
        let so_far = *choice;
        let helpers = helpers.iter_mut().zip(1..i32::MAX).map(|(helper, number)| {
            let mut own = Choice { depth: so_far.depth + number % 2, ..so_far };
            move || while helper.deepen(&mut own, table, limits).is_ok() && own.is_open() {}
        });
        match limits.helpers.run(helpers, || main.deepen(choice, table, limits)) {
            // A helper has seen the end, and left it in the table.
            Err(Stop::Recalled) => main.deepen(choice, table, limits),
            outcome => outcome,
        }
    }

    /// Searches ever deeper, until a limit strikes or no depth could tell more.
    pub fn search(&mut self, choice: &mut Choice, limits: &SearchLimits<'_>) {
        while choice.is_open() && self.deepen(choice, limits).is_ok() {}
    }
}
