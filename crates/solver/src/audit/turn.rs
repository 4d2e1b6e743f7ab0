//! One position's turn: it is proved from the library's moves, and searched where they do not suffice.

use std::sync::atomic::Ordering::Relaxed;

use goren_rules::{Color, Position};
use web_time::Instant;

use super::{
    graph::{START, Value},
    proving::{Proving, Round, lock},
    tuning::{
        CHEAP_NODES, FEW_LACKING, LARGEST_MODEL, MOST_KEPT_NODES, MOST_KEPT_WORDS, NODES_TO_STORE,
        WORDS_OF_PASS,
    },
};
use crate::{
    board::{Cell, CellSet, ImageKeys, Symmetry},
    book::{Proved, Reach},
    driver::{
        portfolio::{Finding, Portfolio},
        runner::{LimitReached, Runner},
        target::Goal,
    },
    options::{Mode, Options},
    search::{limits::SearchLimits, reporter::Reporter},
    strategy::{Branch, Continuation, Strategy, zone::zone},
};

pub(super) struct Turn<'a> {
    proving: &'a Proving,
    round: &'a Round<'a>,
    runner: &'a mut Runner,
    at: u32,
    position: Position,
    winner: Color,
    /// Whether it waits for a position that has not had this round's limit yet.
    waits: bool,
    filled: u16,
    unsaved: u64,
    /// The defences that cheap searches have refuted in this turn.
    cheap: Vec<Branch>,
    /// Whether an earlier run had to leave it open, and so has stored its cheap defences.
    was_left_open: bool,
}

impl<'a> Turn<'a> {
    pub fn take(proving: &'a Proving, round: &'a Round<'a>, runner: &'a mut Runner, at: u32) {
        let graph = &proving.graph;
        if runner.tables.nodes.used() > MOST_KEPT_NODES
            || runner.tables.store.used() > MOST_KEPT_WORDS
        {
            runner.clear();
        }
        let waits = graph
            .edges(at)
            .map(|edge| *graph.status(edge.to))
            .any(|next| next.value == Value::Open && next.round < round.number);
        let position = graph.position(at);
        let unsaved = graph.status(at).unsaved.into();
        let mut turn = Self {
            proving,
            round,
            runner,
            at,
            position,
            winner: graph.winner,
            waits,
            filled: 0,
            unsaved,
            cheap: Vec::new(),
            was_left_open: false,
        };
        let value = match graph.vertex(at).is_attack {
            true => turn.attack(),
            false if graph.moves(at).is_empty() => turn.search_here(),
            false => turn.defence(),
        };
        if let Value::Won(branch) = value {
            turn.store(branch);
        }
        let mut status = graph.status(at);
        status.value = value;
        status.is_queued = false;
        status.filled += turn.filled;
        status.unsaved = turn.unsaved.try_into().unwrap_or(u32::MAX);
        if !turn.waits && !round.is_stopped(proving) {
            status.round = round.number;
        }
    }

    /// A lacking defence is always stored, since that is how a later run tells it from a cheap one.
    fn store(&mut self, branch: Branch) {
        let proving = self.proving;
        let graph = &self.proving.graph;
        let nodes_to_store = NODES_TO_STORE * self.round.cheap_nodes() / CHEAP_NODES;
        let is_due = match self.at {
            // That of hints is stored with the answer.
            START => self.round.takes_side_lines,
            at => self.unsaved >= nodes_to_store || graph.vertex(at).node.is_none(),
        };
        if let Some(book) = proving.book.as_ref().filter(|_| is_due) {
            let strategy =
                proving.store_mut().growing(|store| store.unturned(branch, graph.size()));
            book.keep(Proved::new(&self.position, &proving.store(), strategy));
            self.unsaved = 0;
        }
    }

    /// Stores what is known of a defender's position that stays open. A later run would search it
    /// with other tables, and might find a cheap defence hard. Each is stored after its answer, which
    /// tells it from a lacking one.
    fn store_part(&self, pass: Branch) {
        let proving = self.proving;
        let Some(book) = proving.book.as_ref().filter(|_| self.round.takes_side_lines) else {
            return;
        };
        let unturned = |branch| {
            proving.store_mut().growing(|store| store.unturned(branch, proving.graph.size()))
        };
        let keep_after = |line: &[Cell], strategy: Strategy| {
            let mut position = self.position.clone();
            if line.iter().all(|cell| position.play(cell.to_move()).is_ok()) {
                book.keep(Proved::new(&position, &proving.store(), strategy));
            }
        };
        keep_after(&[Cell::PASS], unturned(pass));
        for &branch in self.cheap.iter().filter(|branch| branch.reply != Cell::PASS) {
            let Strategy { cell, continuation } = unturned(branch);
            if continuation != Continuation::FIVE {
                keep_after(&[branch.reply, cell], Strategy::against_any_reply(continuation));
            }
        }
    }

    /// The win after `reply` that the book has within `reach`, with up to `words` of it read.
    fn recalled(&mut self, reply: Cell, reach: Reach, words: usize) -> Option<Value> {
        let (winner, size) = (self.winner, self.proving.graph.size());
        let book = self.proving.book.as_ref()?;
        let entry = self
            .runner
            .after(!winner, reply, |runner| runner.recall(winner, Mode::Full, reach))
            .filter(|entry| entry.cell != Cell::PASS)?;
        let strategy =
            self.proving.store_mut().growing(|store| book.load(entry, store, size, words));
        Some(Value::won(strategy))
    }

    fn attack(&mut self) -> Value {
        let graph = &self.proving.graph;
        let wins = graph.moves(self.at).iter().filter_map(|edge| {
            match graph.value(edge.to).behind(edge.cell, edge.symmetry) {
                Value::Won(next) => Some((edge, next)),
                _ => None,
            }
        });
        let plies = |next: &Branch| self.proving.store().plies(next.strategy.continuation);
        match wins.min_by_key(|(_, next)| plies(next)) {
            Some((edge, next)) => {
                self.unsaved += u64::from(graph.status(edge.to).unsaved);
                Value::Won(Branch::turned(
                    Cell::PASS,
                    Strategy { cell: edge.cell, ..next.strategy },
                    next.symmetry,
                    graph.size(),
                ))
            }
            None if self.waits => Value::Open,
            None => self.search_here(),
        }
    }

    /// Where the proof can do without a position, more than a cheap search must serve a finding.
    fn deserves_more(&self) -> bool {
        let graph = &self.proving.graph;
        let vertex = self.proving.graph.vertex(self.at);
        let is_finding = |to: u32| graph.value(to) == Value::Lost || graph.moves(to).is_empty();
        let is_needed = graph.status(self.at).is_needed;
        is_needed
            || match (vertex.node, graph.moves(self.at)) {
                (None, _) => graph.lacking(vertex.parent).len() <= FEW_LACKING,
                (_, []) => true,
                (_, moves) => vertex.is_attack && moves.iter().any(|edge| is_finding(edge.to)),
            }
    }

    fn search_here(&mut self) -> Value {
        let graph = &self.proving.graph;
        let vertex = self.proving.graph.vertex(self.at);
        if graph.status(self.at).round > 0 && !self.deserves_more() {
            return Value::Open;
        }
        self.runner.load(&self.position);
        if vertex.node.is_none() && self.at != START && vertex.cell != Cell::PASS {
            let keys = ImageKeys::of(&graph.position(vertex.parent));
            if let Value::Won(pass) = self.known(vertex.parent, &keys, Cell::PASS) {
                self.runner.tables.model = Some(self.fetch(pass));
            }
        }
        self.search(self.position.to_move(), self.round.limits)
    }

    /// Copies a strategy to this thread's own store.
    fn fetch(&mut self, branch: Branch) -> Strategy {
        let store = &mut self.runner.tables.store;
        let size = self.proving.graph.size();
        let strategy = store.copy_from(&self.proving.store(), branch.strategy);
        store.growing(|store| store.unturned(Branch { strategy, ..branch }, size))
    }

    /// Searches the position on the board for both sides, along the tables' model if they have one.
    fn search(&mut self, to_move: Color, options: &Options) -> Value {
        let proving = self.proving;
        let round = self.round;
        let winner = self.winner;
        if round.is_stopped(proving) {
            return Value::Open;
        }
        let tick = &mut |_: &_| (round.tick)(proving);
        let limits = SearchLimits::new(
            options,
            round.started.unwrap_or_else(Instant::now),
            Reporter::new(to_move, tick),
        );
        let finding = prove(self.runner, &limits, to_move, winner);
        proving.nodes.fetch_add(limits.nodes(), Relaxed);
        match finding {
            Ok(Some((color, strategy))) if color == winner => {
                self.unsaved += limits.nodes();
                Value::won(proving.store_mut().copy_from(&self.runner.tables.store, strategy))
            }
            Ok(Some((_, strategy))) => {
                self.runner.keep(to_move, strategy);
                Value::Lost
            }
            Ok(None) => Value::NoWin,
            Err(LimitReached) => Value::Open,
        }
    }

    fn search_after(&mut self, reply: Cell, options: &Options) -> Value {
        if reply == Cell::PASS {
            return self.search(self.winner, options);
        }
        self.runner.threads.board().play(!self.winner, reply);
        let value = self.search(self.winner, options);
        self.runner.threads.board().undo();
        value
    }

    /// What is known of a reply to the vertex `at`, whose position has `keys`.
    fn known(&self, at: u32, keys: &ImageKeys, reply: Cell) -> Value {
        let graph = &self.proving.graph;
        let found = graph
            .find(&keys.after(reply))
            .map(|(to, symmetry)| graph.value(to).behind(reply, symmetry));
        let refuted = || {
            lock(&self.proving.refuted)
                .get(&at)?
                .iter()
                .find(|branch| branch.reply == reply)
                .map(|&branch| Value::Won(branch))
        };
        found.filter(|&value| value != Value::Open).or_else(refuted).unwrap_or(Value::Open)
    }

    fn defence(&mut self) -> Value {
        let proving = self.proving;
        let graph = &self.proving.graph;
        let values =
            graph.edges(self.at).map(|edge| graph.value(edge.to).behind(edge.cell, edge.symmetry));
        let value = match [Value::Lost, Value::NoWin]
            .into_iter()
            .find(|&end| values.clone().any(|value| value == end))
        {
            Some(end) => end,
            None => self.refute_replies(),
        };
        if value != Value::Open {
            lock(&proving.refuted).remove(&self.at);
        }
        value
    }

    fn refute_replies(&mut self) -> Value {
        let winner = self.winner;
        let keys = ImageKeys::of(&self.position);
        let graph = &self.proving.graph;
        self.runner.load(&self.position);
        let board = self.runner.threads.board();
        if board.threatens_five(!winner) {
            return Value::Lost;
        }
        let mut branches = Vec::new();
        let replies: CellSet = if board.threatens_five(winner) {
            board.blocks(winner).collect()
        } else {
            let stored_pass = self.recalled(Cell::PASS, Reach::Stored, WORDS_OF_PASS);
            self.was_left_open = stored_pass.is_some();
            let pass = match stored_pass.unwrap_or_else(|| self.refute(&keys, Cell::PASS)) {
                Value::Won(pass) => pass,
                // Without the pass no reply can be spared. But the other side may simply win.
                Value::Open if !self.waits => return self.search_here(),
                other => return other,
            };
            branches.push(pass);
            let pass = self.fetch(pass);
            let Runner { tables, threads } = &mut *self.runner;
            tables.model = Some(pass).filter(|pass| tables.store.size(pass.continuation) > 0.0);
            let Ok(zone) = zone(threads.board(), &tables.store, winner, pass, |_| {
                Ok::<_, std::convert::Infallible>(())
            });
            zone
        };

        // Fours come last: once one is blocked, the answers to the other replies are its model.
        let board = self.runner.threads.board();
        let (fours, symmetries): (CellSet, Vec<Symmetry>) =
            (board.four_cells(!winner), board.symmetries().collect());
        let mut is_whole = true;
        let mut tried = CellSet::default();
        for (group, are_fours) in [(replies - fours, false), (replies & fours, true)] {
            if are_fours && !group.is_empty() && !branches.is_empty() {
                self.take_as_model(&branches);
            }
            for reply in group.iter() {
                if tried.contains(reply) || !self.runner.threads.board().is_legal(!winner, reply) {
                    continue;
                }
                let value = self.refute(&keys, reply);
                for symmetry in [Symmetry::IDENTITY].into_iter().chain(symmetries.iter().copied()) {
                    let image = symmetry.apply(reply, graph.size());
                    match value.behind(image, symmetry) {
                        Value::Won(branch) if !tried.contains(image) => branches.push(branch),
                        Value::Won(_) => {}
                        Value::Open => is_whole = false,
                        end => return end,
                    }
                    tried.insert(image);
                }
            }
        }
        if !is_whole {
            if let Some(&pass) = branches.first().filter(|first| first.reply == Cell::PASS) {
                self.store_part(pass);
            }
            return Value::Open;
        }
        let used = graph
            .edges(self.at)
            .filter(|edge| branches.iter().any(|branch| branch.reply == edge.cell));
        self.unsaved += used.map(|edge| u64::from(graph.status(edge.to).unsaved)).sum::<u64>();
        Value::won(Strategy::against_any_reply(
            self.proving.store_mut().growing(|store| store.add(&mut branches)),
        ))
    }

    fn take_as_model(&mut self, branches: &[Branch]) {
        let mut store = self.proving.store_mut();
        let continuation = store.growing(|store| store.add(&mut branches.to_vec()));
        let is_small = store.size(continuation) <= LARGEST_MODEL;
        drop(store);
        if is_small {
            self.runner.tables.model = Some(
                self.fetch(Branch::new(Cell::PASS, Strategy::against_any_reply(continuation))),
            );
        }
    }

    /// The win after a lacking defence, if the book has it as a position of its own. It was no cheap one then.
    fn stored(&mut self, reply: Cell) -> Option<Value> {
        let winner = self.winner;
        let is_asked = reply != Cell::PASS && self.runner.tables.book.is_some();
        let entry = is_asked.then(|| {
            self.runner
                .after(!winner, reply, |runner| runner.recall(winner, Mode::Full, Reach::Stored))
        })??;
        (entry.cell != Cell::PASS && entry.link.mode != Mode::Vcf)
            .then(|| Value::won(self.proving.store_mut().growing(|store| entry.stub(store))))
    }

    /// The library's answer to `reply`, or else what a cheap search finds.
    fn refute(&mut self, keys: &ImageKeys, reply: Cell) -> Value {
        let proving = self.proving;
        let graph = &proving.graph;
        let known = self.known(self.at, keys, reply);
        let vertex = graph.find(&keys.after(reply));
        let has_edge = vertex.is_some_and(|(to, _)| graph.edges(self.at).any(|edge| edge.to == to));
        if has_edge || known.is_won() {
            return known;
        }
        if vertex.is_none()
            && let Some(stored) = self.stored(reply)
        {
            lock(&proving.lacking).push((self.at, reply, stored));
            return stored.behind(reply, Symmetry::IDENTITY);
        }
        let cheap = Options { nodes: Some(self.round.cheap_nodes()), ..self.round.limits.limits() };
        let stored_cheap = self.was_left_open.then(|| self.recalled(reply, Reach::NextMove, 0));
        let value = match stored_cheap.flatten() {
            Some(stored) => stored,
            None if known == Value::Open => self.search_after(reply, &cheap),
            None => known,
        };

        if let Value::Won(branch) = value.behind(reply, Symmetry::IDENTITY) {
            self.filled += u16::from(reply != Cell::PASS && vertex.is_none());
            lock(&proving.refuted).entry(self.at).or_default().push(branch);
            self.cheap.push(branch);
        } else if !self.round.is_stopped(proving) {
            self.waits |= self.round.number > 1 || vertex.is_some();
            lock(&proving.lacking).push((self.at, reply, value));
        }
        value.behind(reply, Symmetry::IDENTITY)
    }
}

/// Who wins the position on the board, and how, or that `winner` does not.
fn prove(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    to_move: Color,
    winner: Color,
) -> Result<Option<(Color, Strategy)>, LimitReached> {
    if let Some(strategy) =
        runner.search(limits, to_move, Mode::Full, |search| search.quick_vcf())?
    {
        return Ok(Some((to_move, strategy)));
    }
    let mut portfolio = Portfolio::new(Mode::Full, to_move);
    portfolio.add_favourite(runner.threads.board(), winner, Goal::ProveAgain);
    portfolio.add_outsider(runner.threads.board(), !winner);
    let mut has_failed = false;
    while portfolio.is_open() {
        match portfolio.advance(runner, limits) {
            Ok(Some(Finding::Won(target, strategy))) => {
                return Ok(Some((target.attacker, strategy)));
            }
            Ok(Some(Finding::Failed(target))) => has_failed |= target.attacker == winner,
            Ok(None) => {}
            Err(LimitReached) if has_failed => break,
            Err(LimitReached) => return Err(LimitReached),
        }
    }
    Ok(None)
}
