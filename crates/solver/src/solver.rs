//! The entrance to the searches: one position in, one answer out.

use std::io::Read;

use goren_rules::{CompactProof, Game, Move, Position, Rule, Size};
use web_time::Instant;

#[cfg(feature = "audit")]
use crate::audit::Hints;
#[cfg(feature = "puzzle")]
use crate::puzzle::{self, AttemptError, Purpose, PuzzleAttempt, PuzzleCheck, PuzzleKind};
use crate::{
    answer::{Answer, InBook, MoveTable, Outcome, Step},
    atlas::Atlas,
    board::Cell,
    book::{Patience, Proved, export, main_line},
    draw::{Workers, certificate},
    driver::{
        atlas_look::AtlasLook,
        checkpoint::{self, Checkpoint, CheckpointError},
        estimator::Estimator,
        move_table::move_table,
        query::Query,
        ranking::Ranking,
        root::Root,
        runner::Runner,
        shrink::shrink,
        steps::steps,
        tables::{Memory, Tables},
    },
    options::{Mode, MoveFilter, Options, Start},
    progress::Progress,
    search::{
        limits::SearchLimits,
        reporter::{Reporter, Watch},
        tuning::draw::{BOOK_NODES, TURN_NODES},
    },
    strategy::{Branch, Strategy},
};

/// Solves positions, one at a time. Making one costs nothing; tables grow when a search needs them.
#[derive(Debug)]
pub struct Solver {
    pub(crate) runner: Runner,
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

    /// Who wins from `start`, which is a position or a game, and how? A game that has ended in any
    /// way is [`Outcome::Over`]. After a pass the side to move cannot lose, since it may pass too.
    pub fn solve(&mut self, start: &impl Start, options: &Options) -> Answer {
        self.solve_watched(start, options, &mut |_| {})
    }

    /// As [`solve`](Self::solve), calling `watch` about ten times a second.
    pub fn solve_watched(
        &mut self,
        start: &impl Start,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> Answer {
        self.solve_root(Root::of(start), options, watch)
    }

    /// As [`solve_watched`](Self::solve_watched), offering `save` a checkpoint at each pause of the
    /// proof search, several times a second, and once more at the end.
    pub fn solve_saving(
        &mut self,
        start: &impl Start,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
        save: &mut dyn FnMut(Checkpoint<'_>),
    ) -> Answer {
        self.answer(Root::of(start), options, watch, Some(save))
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
        checkpoint::read(input, position, options.mode, tables)?;
        if options.keeps_proofs() && tables.has_abridged {
            return Err(CheckpointError::NoProof);
        }
        self.keeps = Some((position.rule(), position.size()));
        Ok(())
    }

    /// Spends the time or nodes of `options` on making `proof` shorter, and then smaller. The result
    /// is never longer, and may use any move. A proof that does not hold comes back as it is.
    pub fn shrink(&mut self, proof: &CompactProof, options: &Options) -> CompactProof {
        self.shrink_watched(proof, options, &mut |_| {})
    }

    /// As [`shrink`](Self::shrink), calling `watch` about ten times a second.
    pub fn shrink_watched(
        &mut self,
        proof: &CompactProof,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> CompactProof {
        self.keeps = None;
        let is_open =
            self.prepare(proof.position(), &Options { proof: true, ..Options::default() }, false);
        let shrunk = is_open.then(|| shrink(&mut self.runner, proof, options, watch)).flatten();
        self.keeps = None;
        self.runner.clear();
        shrunk.unwrap_or_else(|| proof.clone())
    }

    /// What is each move worth in the position that `game` has reached? The limits hold for all of
    /// them together, the promising ones get the most, and `options.depth` counts from before the move.
    /// In a mode of threats, a move wins if it begins such a win, and loses if the opponent then has one.
    ///
    /// ```
    /// use goren_rules::Game;
    /// use goren_solver::{MoveFilter, Options, Outcome, Solver};
    ///
    /// let game = Game::new("g8 a1 h8 a3 i8 a5".parse()?);
    /// let mut filter = MoveFilter::default();
    /// filter.only = Some(vec!["f8".parse()?]);
    /// let table = Solver::new().moves(&game, &filter, &Options::default());
    /// assert_eq!((table.moves[0].result, table.moves[0].plies), (Outcome::Win, Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&mut self, game: &Game, filter: &MoveFilter, options: &Options) -> MoveTable {
        self.moves_watched(game, filter, options, &mut |_| {})
    }

    /// As [`moves`](Self::moves), calling `watch` about ten times a second.
    pub fn moves_watched(
        &mut self,
        game: &Game,
        filter: &MoveFilter,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> MoveTable {
        let (started, position) = (Instant::now(), game.position());
        let mut table = MoveTable { wins: filter.wins.map(|_| Vec::new()), ..MoveTable::default() };
        if !game.is_over() && self.prepare(position, options, false) {
            let ranking = Ranking::new(position, filter, options);
            let proving = ranking.provers_limits();
            let limits =
                SearchLimits::new(&proving, started, Reporter::new(position.to_move(), watch));
            let asks_atlas = options.mode == Mode::Full;
            let atlas = asks_atlas.then(|| Atlas::BUILT_IN.claim(game)).flatten();
            limits.reporter.announce(|progress| progress.atlas = atlas);
            table = move_table(&mut self.runner, &limits, position, filter, options);
            ranking.rank(&mut table, &self.runner);
            table.atlas = atlas;
            for worth in table.moves.iter_mut().filter(|_| asks_atlas) {
                worth.atlas = Atlas::BUILT_IN.claim_of_move(position, worth.point);
            }
        }
        MoveTable { ms: self.finish(started), ..table }
    }

    /// What each move of `line` makes, up to a five or an illegal move.
    ///
    /// ```
    /// use goren_rules::Game;
    /// use goren_solver::{Makes, Solver};
    ///
    /// let game = Game::new("g8 a1 h8 a3 i8 f8".parse()?);
    /// let steps = Solver::new().steps(game.position(), &["j8".parse()?, "k8".parse()?]);
    /// assert_eq!((steps[0].makes, steps[1].forced), (Some(Makes::Four), true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn steps(&mut self, position: &Position, line: &[Move]) -> Vec<Step> {
        let mut reached = position.clone();
        let legal = line.iter().take_while(|&&next| reached.play(next).is_ok()).count();
        if legal == 0 || !self.prepare(position, &Options::default(), false) {
            return Vec::new();
        }
        steps(&mut self.runner, position, &line[..legal], Instant::now()).0
    }

    /// The [`steps`](Self::steps) of the line of `answer`, which is about `position`. Their nodes and
    /// time are added to it.
    pub fn steps_of(&mut self, position: &Position, answer: &mut Answer) -> Vec<Step> {
        if answer.line.is_empty() {
            return Vec::new();
        }
        let started = Instant::now();
        // Mostly the search that gave the answer has left all ready.
        if !self.runner.threads.hold(position) {
            self.prepare(position, &Options::default(), false);
        }
        let (steps, nodes) = steps(&mut self.runner, position, &answer.line, started);
        answer.nodes += nodes;
        answer.ms += milliseconds_since(started);
        steps
    }

    /// Checks the position that `game` has reached as a puzzle of this `kind`, or else of the first kind
    /// that it has. Of `options` it takes the limits.
    ///
    /// ```
    /// use goren_rules::Game;
    /// use goren_solver::{Options, PuzzleKind, Solver};
    ///
    /// let game = Game::new("g8 f8 h8 a1 i8 a3 j9 a5 j10 o1".parse()?);
    /// let check = Solver::new().check_puzzle(&game, None, &Options::default());
    /// assert_eq!((check.kind, check.length, check.unique), (PuzzleKind::Vcf, Some(2), Some(true)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "puzzle")]
    pub fn check_puzzle(
        &mut self,
        game: &Game,
        kind: Option<PuzzleKind>,
        options: &Options,
    ) -> PuzzleCheck {
        self.check_puzzle_watched(game, kind, options, &mut |_| {})
    }

    /// As [`check_puzzle`](Self::check_puzzle), calling `watch` about ten times a second.
    #[cfg(feature = "puzzle")]
    pub fn check_puzzle_watched(
        &mut self,
        game: &Game,
        kind: Option<PuzzleKind>,
        options: &Options,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> PuzzleCheck {
        if game.is_over() {
            return PuzzleCheck::unsound(kind.unwrap_or(PuzzleKind::Vcf));
        }
        self.puzzle(game.position(), kind, Purpose::Report, options, watch)
    }

    /// As [`check_puzzle`](Self::check_puzzle), but it ends with the solution, and seeks no duals.
    #[cfg(feature = "puzzle")]
    pub fn solve_puzzle(
        &mut self,
        game: &Game,
        kind: PuzzleKind,
        options: &Options,
    ) -> PuzzleCheck {
        if game.is_over() {
            return PuzzleCheck::unsound(kind);
        }
        self.puzzle(game.position(), Some(kind), Purpose::Solution, options, &mut |_| {})
    }

    /// Whether `moves` meet the task that [`check_puzzle`](Self::check_puzzle) would check. They are a line
    /// of play, which may stop early, or the points that the task asks for.
    ///
    /// # Errors
    ///
    /// There are no moves, or one cannot be played.
    #[cfg(feature = "puzzle")]
    pub fn attempt_puzzle(
        &mut self,
        game: &Game,
        kind: Option<PuzzleKind>,
        moves: &[goren_rules::Move],
        options: &Options,
    ) -> Result<PuzzleAttempt, AttemptError> {
        let in_five = puzzle::attempt::referee(game, kind, moves)?;
        let (started, position, options) = (Instant::now(), game.position(), options.limits());
        self.prepare(position, &options, false);
        let unwatched = &mut |_: &_| {};
        let limits =
            SearchLimits::new(&options, started, Reporter::new(position.to_move(), unwatched));
        let attempt =
            puzzle::attempt::judge(&mut self.runner, &limits, position, kind, moves, in_five);
        Ok(PuzzleAttempt { ms: self.finish(started), ..attempt })
    }

    #[cfg(feature = "puzzle")]
    pub(crate) fn puzzle(
        &mut self,
        position: &Position,
        kind: Option<PuzzleKind>,
        purpose: Purpose,
        options: &Options,
        watch: Watch<'_>,
    ) -> PuzzleCheck {
        let (started, options) = (Instant::now(), options.limits());
        let mut check = PuzzleCheck::unsound(kind.unwrap_or(PuzzleKind::Vcf));
        if self.prepare(position, &options, false) {
            let limits =
                SearchLimits::new(&options, started, Reporter::new(position.to_move(), watch));
            check = puzzle::check(&mut self.runner, &limits, position, kind, purpose);
        }
        PuzzleCheck { ms: self.finish(started), ..check }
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
        let is_saving = save.is_some();
        let mut saving = save.map(|save| (save, checkpoint::fingerprint(position, options.mode)));
        let mut pause = |tables: &mut Tables, nodes, is_last| {
            // With an answer from the book there is nothing to go on from.
            let is_recalled = |best: Strategy| tables.store.stub_link(best.continuation).is_some();
            if let Some((save, fingerprint)) =
                saving.as_mut().filter(|_| !tables.best.is_some_and(is_recalled))
            {
                let effort = tables.earlier.and_run(nodes, started.elapsed().as_secs_f64() * 1e3);
                save(Checkpoint { tables, fingerprint: *fingerprint, effort, is_last });
            }
        };
        if root.is_over || !self.prepare(position, options, is_saving) {
            return Answer { ms: self.finish(started), ..Answer::bare(Outcome::Over) };
        }
        let mut answer;
        let mut atlas = AtlasLook::new(root, options);
        let book = options.book.as_ref().filter(|_| options.is_exhaustive());
        if let Some(proof) = book.and_then(|book| book.find_draw(position)) {
            answer = Answer {
                book: Some(InBook::Found),
                certificate: options.prove_draws.then(|| proof.into()),
                pass_draws: root.pass_draws,
                ..Answer::bare(Outcome::None)
            };
        } else {
            let reporter = Reporter::after(self.runner.tables.earlier, position.to_move(), watch);
            let limits = SearchLimits::new(options, started, reporter);
            if options.follows_atlas && atlas.claim().is_some() {
                self.runner.tables.route = Atlas::BUILT_IN.route(position);
            }
            #[cfg(feature = "audit")]
            let mut hints = Hints::new(root, options, self.runner.threads.count);
            let mut estimator = Estimator::new(root, options, &self.runner);
            let mut between_slices = |tables: &mut Tables| {
                pause(tables, limits.nodes(), false);
                atlas.announce_if_due(&limits);
                #[cfg(feature = "audit")]
                hints.advance_if_due(tables, &limits);
                estimator.search_if_due(&limits);
            };
            let replies;
            (answer, replies) =
                Query::new(&mut self.runner, &limits, options, root, &mut between_slices).answer();
            pause(&mut self.runner.tables, limits.nodes(), true);
            self.spell_out(position, options, &replies, &mut answer);
            estimator.conclude(&mut answer);
            if answer.result == Outcome::None && options.is_exhaustive() {
                self.certify(root, options, &mut answer);
            }
        }
        atlas.conclude(&mut answer);
        Answer { ms: self.finish(started), ..answer }
    }

    /// Makes the certificate of a draw, if that is asked for or a book would keep it.
    #[cold]
    fn certify(&mut self, root: Root<'_>, options: &Options, answer: &mut Answer) {
        let mut own = options.limits();
        if !options.prove_draws {
            if options.book.is_none() || root.pass_draws || root.is_unseen {
                return;
            }
            own.nodes = Some(2 * answer.nodes + BOOK_NODES);
            own.time = own.time.map(|time| time / 4);
        }
        let limits = SearchLimits::unwatched(&own);
        let (table, threads) = (&self.runner.tables.draws, self.runner.threads.count);
        let workers = &mut Workers::new(&limits, self.runner.threads.board(), threads);
        let (mut quick, brief) = (
            Self::new().with_memory(8).remembering(),
            Options { time: None, nodes: Some(TURN_NODES), ..own.limits() },
        );
        let is_won = &mut |position: &Position| {
            let root = Root { is_unseen: true, ..Root::after_pass(position) };
            quick.solve_root(root, &brief, &mut |_| {}).result == Outcome::Win
        };
        let Some(proof) = certificate(root.position, root.pass_draws, table, workers, is_won)
        else {
            return;
        };
        let book = options.book.as_ref();
        let patience = Patience::of_search(options.time, &options.cancel);
        answer.book = book.and_then(|book| book.keep_draw(&proof, patience, answer.nodes));
        answer.certificate = options.prove_draws.then(|| proof.into());
    }

    /// Returns the milliseconds that the question took.
    fn finish(&mut self, started: Instant) -> f64 {
        if !self.remembers {
            self.runner.tables.nodes.clear();
        }
        milliseconds_since(started)
    }

    /// Readies the tables and the board, and says whether the game is still open.
    pub(crate) fn prepare(
        &mut self,
        position: &Position,
        options: &Options,
        is_saving: bool,
    ) -> bool {
        let (game, tables) = (Some((position.rule(), position.size())), &self.runner.tables);
        let is_same_book =
            tables.book.as_ref().zip(options.book.as_ref()).is_some_and(|(old, new)| old.is(new));
        if self.keeps != game
            || (options.keeps_proofs() && tables.has_abridged)
            || (tables.store.links.has_any() && !is_same_book)
        {
            self.runner.clear();
        }
        let tables = &mut self.runner.tables;
        self.keeps = game.filter(|_| self.remembers);
        // A strategy that is cut down would be missing from the checkpoint for good.
        tables.keeps_proofs = options.keeps_proofs() || is_saving;
        tables.book.clone_from(&options.book);
        self.runner.load(position)
    }

    /// A result that rests on a part of the book which cannot be read is taken back.
    pub(crate) fn spell_out(
        &mut self,
        position: &Position,
        options: &Options,
        replies: &[Cell],
        answer: &mut Answer,
    ) {
        let Some(strategy) = self.runner.tables.best else { return };
        let wins = answer.result == Outcome::Win;
        let winner = if wins { position.to_move() } else { !position.to_move() };
        let (book, store) = (options.book.as_ref(), &self.runner.tables.store);
        let line = main_line(book, self.runner.threads.board(), store, winner, strategy, replies);
        if options.proof {
            answer.proof = export(book, store, winner, position, Branch::new(Cell::PASS, strategy));
        }
        let Some(line) = line.filter(|_| answer.proof.is_some() == options.proof) else {
            *answer = Answer { nodes: answer.nodes, ..Answer::bare(Outcome::Unknown) };
            return;
        };
        (answer.plies, answer.line) = (Some(store.length(strategy)), line);
        answer.moves.extend(strategy.cell.point());
        answer.moves.sort_unstable();
        answer.moves.dedup();
        if answer.book != Some(InBook::Found) {
            let win = Proved::new(position, store, strategy);
            let patience = Patience::of_search(options.time, &options.cancel);
            answer.book = book.and_then(|book| book.keep_answer(win, patience, answer.nodes));
        }
    }
}

fn milliseconds_since(started: Instant) -> f64 {
    // A 128-bit number has no quick way to a float.
    started.elapsed().as_nanos() as u64 as f64 / 1e6
}

#[cfg(test)]
mod tests {
    use super::{Options, Position, Solver};
    use crate::{book::Book, strategy::Store};

    #[test]
    fn a_proof_that_outgrows_the_memory_is_left_in_the_book() {
        let position: Position = "h8 h9".parse().unwrap();
        let bytes_of_store = |book| {
            let options = Options { time: None, proof: true, book, ..Options::default() };
            let mut solver = Solver::new().with_memory(1);
            solver.solve(&position, &options).proof.unwrap().verify().unwrap();
            solver.runner.tables.store.room() * Store::BYTES_EACH
        };
        let (alone, with_book) = (bytes_of_store(None), bytes_of_store(Some(Book::in_memory())));
        assert!(alone > 1 << 20 && with_book < alone / 4, "{alone} and {with_book}");
    }

    #[test]
    fn a_line_is_named_rightly_after_a_search_that_left_the_store_full() {
        let position: Position = "h8 i9 i7 g9 j7 k7".parse().unwrap();
        let mut solver = Solver::new().with_memory(1);
        let mut answer = solver.solve(&position, &Options { time: None, ..Options::default() });
        solver.runner.tables.store.set_room(0);
        let full = solver.runner.tables.store.room();
        let steps = solver.steps_of(&position, &mut answer);
        assert_ne!(solver.runner.tables.store.room(), full);
        assert_eq!(steps, Solver::new().steps(&position, &answer.line));
    }
}
