use std::time::Instant;

use goren_rules::{Position, Proof, Rule, Size};

use crate::{
    Answer, Checkpoint, Options, Outcome, Progress,
    cell::Cell,
    checkpoint,
    export::{main_line, proof_nodes},
    meter::Limits,
    question::Question,
    workshop::Workshop,
};

/// Solves positions, one at a time. Making one costs nothing; tables grow when a search needs them.
#[derive(Debug)]
pub struct Solver {
    pub(crate) shop: Workshop,
    remembers: bool,
    /// The rule and size under which the next search may keep the tables.
    pub(crate) keeps: Option<(Rule, Size)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with one thread and 256 MB.
    pub fn new() -> Self {
        Self { shop: Workshop::new(256 << 20), remembers: false, keeps: None }
    }

    /// Sets the most memory that the tables may take, in megabytes.
    #[must_use]
    pub fn with_memory(mut self, megabytes: usize) -> Self {
        (self.shop.bytes, self.keeps) = (megabytes.clamp(1, usize::MAX >> 24) << 20, None);
        self
    }

    /// Sets the number of threads that work on one position.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.shop.threads = threads.clamp(1, 128);
        self
    }

    /// Keeps what one search learns for the next, which helps with positions of one game.
    /// Answers stay right, but their lines and node counts then depend on the searches before.
    #[must_use]
    pub fn remembering(mut self) -> Self {
        self.remembers = true;
        self
    }

    /// Who wins from `position`, and how?
    pub fn solve(&mut self, position: &Position, options: &Options) -> Answer {
        self.solve_watched(position, options, &mut |_| {})
    }

    /// As [`solve`](Self::solve), calling `watch` about ten times a second.
    pub fn solve_watched(
        &mut self,
        position: &Position,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> Answer {
        self.answer(position, options, watch, &mut |_, _| {})
    }

    /// As [`solve_watched`](Self::solve_watched), offering `save` a checkpoint at each pause of the
    /// proof search, several times a second, and once more at the end.
    pub fn solve_saving(
        &mut self,
        position: &Position,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
        save: &mut dyn FnMut(Checkpoint<'_>),
    ) -> Answer {
        let question = checkpoint::question(position, options.mode);
        self.answer(position, options, watch, &mut |shop, is_last| {
            save(Checkpoint { shop, question, is_last })
        })
    }

    fn answer(
        &mut self,
        position: &Position,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
        pause: &mut dyn FnMut(&mut Workshop, bool),
    ) -> Answer {
        let started = Instant::now();
        let mut answer = Answer::bare(Outcome::Over);
        if self.prepare(position, options.proof) {
            let limits = Limits::new(options, started, position.to_move(), watch);
            let mut between_rounds = |shop: &mut Workshop| pause(shop, false);
            let mut question = Question::new(
                &mut self.shop,
                &limits,
                options,
                position.to_move(),
                &mut between_rounds,
            );
            question.answer();
            let points = |cells: Vec<Cell>| cells.into_iter().filter_map(Cell::point).collect();
            (answer.result, answer.shortest) = (question.result, question.shortest);
            (answer.moves, answer.undecided) =
                (points(question.winners), points(question.undecided));
            answer.nodes = limits.nodes();
            pause(&mut self.shop, true);
            self.spell_out(position, options, &mut answer);
        }
        if !self.remembers {
            // The time that this takes belongs to this position, not to the next.
            self.shop.table.clear();
        }
        answer.ms = started.elapsed().as_nanos() as f64 / 1e6;
        answer
    }

    /// Readies the tables and the board, and says whether the game is still open.
    pub(crate) fn prepare(&mut self, position: &Position, proof: bool) -> bool {
        let game = Some((position.rule(), position.size()));
        if self.keeps != game || (proof && self.shop.has_abridged) {
            self.shop.forget();
        }
        (self.keeps, self.shop.keeps_proofs) = (game.filter(|_| self.remembers), proof);
        self.shop.load(position)
    }

    fn spell_out(&mut self, position: &Position, options: &Options, answer: &mut Answer) {
        let Some(plan) = self.shop.best else { return };
        let wins = answer.result == Outcome::Win;
        let winner = if wins { position.to_move() } else { !position.to_move() };
        let (board, plans) = (&mut self.shop.workers[0].desk.board, &self.shop.plans);
        answer.plies = Some(plans.length(plan));
        answer.line = main_line(board, plans, winner, plan);
        answer.moves.extend(plan.cell.point());
        answer.moves.sort_unstable();
        answer.moves.dedup();
        if options.proof {
            let nodes = proof_nodes(plans, board.size(), plan);
            answer.proof = Some(Proof::new(winner, position.clone(), nodes));
        }
    }
}
