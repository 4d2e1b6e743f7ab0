//! The entrance to the searches: one position in, one answer out.

use std::{io::Read, time::Instant};

use goren_rules::{CompactProof, Game, Position, Rule, Size};

use crate::{
    answer::{Answer, Outcome, Progress},
    driver::{
        checkpoint::{self, Checkpoint, CheckpointError},
        query::Query,
        root::Root,
        runner::Runner,
        shrink::shrink,
        tables::{Memory, Tables},
    },
    options::Options,
    search::{
        limits::SearchLimits,
        reporter::{Reporter, Watch},
    },
    strategy::{compact::export, line::main_line},
};

/// Solves positions, one at a time. Making one costs nothing; tables grow when a search needs them.
#[derive(Debug)]
pub struct Solver {
    runner: Runner,
    remembers: bool,
    /// The rule and size under which the next search may keep the tables.
    keeps: Option<(Rule, Size)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with one thread and 256 MB.
    pub fn new() -> Self {
        Self { runner: Runner::new(Memory(256 << 20)), remembers: false, keeps: None }
    }

    /// Sets the most memory that the tables may take, in megabytes.
    #[must_use]
    pub fn with_memory(mut self, megabytes: usize) -> Self {
        self.runner.tables.memory = Memory(megabytes.max(1).saturating_mul(1 << 20));
        self.keeps = None;
        self
    }

    /// Sets the number of threads that work on one position.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.runner.threads.count = threads.clamp(1, 128);
        self
    }

    /// Keeps what one search learns for the next, which helps with positions of one game.
    /// Answers stay right, but their lines and node counts then depend on the searches before.
    #[must_use]
    pub fn remembering(mut self) -> Self {
        self.remembers = true;
        self
    }

    /// Who wins from `position`, and how? A position does not show that the last move was a pass;
    /// for a game in which it may have been, use [`solve_game`](Self::solve_game).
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
        self.solve_root(Root::of(position), options, watch)
    }

    /// As [`solve_watched`](Self::solve_watched), for the position that `game` has reached. A game
    /// that has ended in any way is [`Outcome::Over`], and after a pass the side to move cannot
    /// lose, since it may pass too.
    pub fn solve_game(
        &mut self,
        game: &Game,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> Answer {
        self.solve_root(Root::of_game(game), options, watch)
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
        self.answer(Root::of(position), options, watch, Some(save))
    }

    /// As [`solve_game`](Self::solve_game), with checkpoints as in [`solve_saving`](Self::solve_saving).
    pub fn solve_game_saving(
        &mut self,
        game: &Game,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
        save: &mut dyn FnMut(Checkpoint<'_>),
    ) -> Answer {
        self.answer(Root::of_game(game), options, watch, Some(save))
    }

    /// Takes up a [`Checkpoint`] of this position and mode, for the next search to go on from.
    /// The checksum guards against damage, not forgery: verify the proof if the source is in doubt.
    ///
    /// # Errors
    ///
    /// See [`CheckpointError`]. After one, nothing of the checkpoint is used.
    pub fn resume(
        &mut self,
        position: &Position,
        options: &Options,
        input: impl Read,
    ) -> Result<(), CheckpointError> {
        self.keeps = None;
        self.runner.clear();
        let tables = &mut self.runner.tables;
        checkpoint::read(input, checkpoint::fingerprint(position, options.mode), tables)?;
        if options.wants_proof() && tables.has_abridged {
            return Err(CheckpointError::NoProof);
        }
        self.keeps = Some((position.rule(), position.size()));
        Ok(())
    }

    /// Spends the time or nodes of `options` on making `proof` shorter, and then smaller. The result
    /// is never longer, and may use any move. A proof that does not hold comes back as it is.
    pub fn shrink(
        &mut self,
        proof: &CompactProof,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> CompactProof {
        self.keeps = None;
        let is_open = self.prepare(proof.position(), true);
        let shrunk = is_open.then(|| shrink(&mut self.runner, proof, options, watch)).flatten();
        self.keeps = None;
        self.runner.clear();
        shrunk.unwrap_or_else(|| proof.clone())
    }

    pub(crate) fn solve_root(
        &mut self,
        root: Root<'_>,
        options: &Options,
        watch: Watch<'_>,
    ) -> Answer {
        self.answer(root, options, watch, None)
    }

    fn answer(
        &mut self,
        root: Root<'_>,
        options: &Options,
        watch: Watch<'_>,
        save: Option<&mut dyn FnMut(Checkpoint<'_>)>,
    ) -> Answer {
        let (started, position) = (Instant::now(), root.position);
        let mut saving = save.map(|save| (save, checkpoint::fingerprint(position, options.mode)));
        let mut pause = |tables: &mut Tables, is_last| {
            if let Some((save, fingerprint)) = &mut saving {
                save(Checkpoint { tables, fingerprint: *fingerprint, is_last });
            }
        };
        let mut answer = Answer::bare(Outcome::Over);
        if !root.is_over && self.prepare(position, options.wants_proof()) {
            let limits =
                SearchLimits::new(options, started, Reporter::new(position.to_move(), watch));
            let mut between_slices = |tables: &mut Tables| pause(tables, false);
            answer =
                Query::new(&mut self.runner, &limits, options, root, &mut between_slices).answer();
            pause(&mut self.runner.tables, true);
            self.spell_out(position, options, &mut answer);
        }
        if !self.remembers {
            self.runner.tables.nodes.clear();
        }
        answer.ms = started.elapsed().as_nanos() as f64 / 1e6;
        answer
    }

    /// Readies the tables and the board, and says whether the game is still open.
    fn prepare(&mut self, position: &Position, proof: bool) -> bool {
        let game = Some((position.rule(), position.size()));
        if self.keeps != game || (proof && self.runner.tables.has_abridged) {
            self.runner.clear();
        }
        (self.keeps, self.runner.tables.keeps_proofs) = (game.filter(|_| self.remembers), proof);
        self.runner.load(position)
    }

    fn spell_out(&mut self, position: &Position, options: &Options, answer: &mut Answer) {
        let Some(strategy) = self.runner.tables.best else { return };
        let wins = answer.result == Outcome::Win;
        let winner = if wins { position.to_move() } else { !position.to_move() };
        let (board, store) = (self.runner.threads.board(), &self.runner.tables.store);
        answer.plies = Some(store.length(strategy));
        answer.line = main_line(board, store, winner, strategy);
        answer.moves.extend(strategy.cell.point());
        answer.moves.sort_unstable();
        answer.moves.dedup();
        if options.wants_proof() {
            let proof = export(store, winner, position, strategy);
            answer.proof = options.proof.then(|| proof.unfold());
            answer.compact_proof = options.compact_proof.then_some(proof);
        }
    }
}
