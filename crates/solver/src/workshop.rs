//! The tables and threads behind a solver, and the running of searches on them.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use goren_rules::{Color, Position};

use crate::{
    Mode,
    cell::Cell,
    graph::{
        Breadth, Prover, Table,
        node::{Standing, State},
    },
    meter::{Halt, Limits, Meter},
    net::{Evaluator, Net},
    plans::{Plan, Plans},
    search::{Desk, Search},
    simd::Simd,
};

/// The deepest line has a few frames for each of 676 cells.
const HELPER_STACK: usize = 8 << 20;
/// A round shorter than this many positions is not worth starting threads for.
const SHARED_ROUND: u32 = 1024;

/// A position for the proof search: the question's own, or the one after a first move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub attacker: Color,
    pub breadth: Breadth,
    pub to_move: Color,
    pub first: Option<Cell>,
}

impl Target {
    fn attacking(self) -> bool {
        (self.to_move == self.attacker) == self.first.is_none()
    }
}

#[derive(Debug)]
pub(crate) struct Worker {
    pub desk: Desk,
    /// One for each attacker, made when first needed.
    evaluators: [Option<Box<Evaluator>>; 2],
}

#[derive(Debug)]
pub(crate) struct Workshop {
    pub bytes: usize,
    pub threads: usize,
    pub simd: Simd,
    pub net: Option<Arc<Net>>,
    pub workers: Vec<Worker>,
    pub plans: Plans,
    pub table: Table,
    /// The best win or loss so far. It lives here so that collections keep it.
    pub best: Option<Plan>,
    /// Whether plans must stay whole, even beyond the memory allowed, to be handed over.
    pub keeps_proofs: bool,
    /// Whether some plan has been cut down to its main line.
    pub has_abridged: bool,
    #[cfg(feature = "train")]
    pub lessons: Option<crate::train::Lessons>,
}

impl Workshop {
    pub fn new(bytes: usize) -> Self {
        Self {
            bytes,
            threads: 1,
            simd: Simd::detect(),
            net: None,
            workers: Vec::new(),
            plans: Plans::default(),
            table: Table::default(),
            best: None,
            keeps_proofs: false,
            has_abridged: false,
            #[cfg(feature = "train")]
            lessons: None,
        }
    }

    /// Drops all that earlier searches have learnt.
    pub fn forget(&mut self) {
        self.table.clear();
        self.table.set_budget(self.bytes / 8 * 5);
        self.plans.clear();
        self.has_abridged = false;
        self.workers.truncate(1);
        if self.workers.is_empty() {
            self.workers.push(Worker { desk: Desk::new(self.simd), evaluators: [None, None] });
        }
        self.workers[0].desk.failures.reset(self.bytes / 8);
        self.workers[0].desk.hindsight.forget();
        self.workers[0].desk.listings = 0;
    }

    /// Takes up `position`, and says whether its game is still open.
    pub fn load(&mut self, position: &Position) -> bool {
        self.best = None;
        self.workers[0].desk.board.load(position)
    }

    pub fn desk(&mut self) -> &mut Desk {
        &mut self.workers[0].desk
    }

    /// Runs `task` on this thread, again if it halts for want of room. It halts for a limit only.
    pub fn search<T>(
        &mut self,
        limits: &Limits<'_>,
        attacker: Color,
        mode: Mode,
        mut task: impl FnMut(&mut Search<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (mut wanted, mut spent_before) = (0, 0);
        for restarts in 1_u64.. {
            let (desk, plans, start) = (&mut self.workers[0].desk, &self.plans, limits.nodes());
            match task(&mut Search { desk, plans, meter: Meter::new(limits), attacker, mode }) {
                Err(Halt) if !limits.have_struck() => {}
                done => return done,
            }
            // The task starts over, and gets further for the dead ends that it has learnt. If it
            // does not, its one proof is larger than the room, which must then grow.
            let spent = limits.nodes() - start;
            if std::mem::replace(&mut spent_before, spent) == spent
                || (restarts >= 256 && restarts.is_power_of_two())
            {
                wanted = wanted.max(self.plans.room()) * 5 / 4;
            }
            self.make_room_for_plans(wanted);
        }
        Err(Halt)
    }

    fn make_room_for_plans(&mut self, wanted: usize) {
        let most = self.bytes / 5 / Plans::BYTES_EACH;
        if self.plans.room() >= most {
            self.collect_plans(false);
            if self.plans.used() > most / 2 && !self.keeps_proofs {
                self.has_abridged = true;
                self.collect_plans(true);
            }
        }
        let used = self.plans.used();
        let room = (self.plans.room() * 4).min(most).max(used * 3 / 2).max(used + wanted.max(1024));
        self.plans.set_room(room);
    }

    /// Leaves the index of the plans to be rebuilt.
    fn collect_plans(&mut self, abridge: bool) {
        self.plans.collect(abridge, |visit| {
            self.table.each_sequel(visit);
            self.best.iter_mut().for_each(|plan| visit(&mut plan.sequel));
        });
    }

    /// One round of the proof search, of about `budget` positions a thread.
    pub fn prove(
        &mut self,
        limits: &Limits<'_>,
        target: Target,
        doubt: f32,
        budget: u32,
    ) -> Result<Standing, Halt> {
        let mut left = budget;
        loop {
            self.table.make_room();
            if self.plans.is_crowded() {
                self.make_room_for_plans(0);
            }
            match self.round(limits, target, doubt, left) {
                (Err(Halt), made) if !limits.have_struck() => {
                    left = left.saturating_sub(made).max(1)
                }
                (done, _) => return done,
            }
        }
    }

    fn round(
        &mut self,
        limits: &Limits<'_>,
        target: Target,
        doubt: f32,
        budget: u32,
    ) -> (Result<Standing, Halt>, u32) {
        let threads = if budget >= SHARED_ROUND { self.threads } else { 1 };
        while self.workers.len() < threads {
            let mut desk = Desk::new(self.simd);
            desk.failures.reset(self.bytes / 32 / self.threads);
            self.workers.push(Worker { desk, evaluators: [None, None] });
        }
        let (net, plans, table) =
            (&*self.net.get_or_insert_with(Net::built_in), &self.plans, &self.table);
        let prover = |worker| {
            let Worker { desk, evaluators } = worker as &mut Worker;
            let (attacker, mode) = (target.attacker, target.breadth.mode());
            let evaluator = evaluators[attacker as usize]
                .get_or_insert_with(|| Box::new(Evaluator::new(Arc::clone(net), attacker)));
            Prover::new(
                Search { desk, plans, meter: Meter::new(limits), attacker, mode },
                table,
                evaluator,
                target.breadth,
                doubt,
            )
        };
        let run = |mut prover: Prover<'_>, budget| {
            let (first, attacking) = (target.first.unwrap_or(Cell::PASS), target.attacking());
            let standing =
                prover.after(!attacking, first, |prover| prover.visit(attacking, budget));
            (standing, prover.made())
        };
        let (main, helpers) = self.workers[..threads].split_first_mut().expect("there is a thread");
        helpers.iter_mut().for_each(|helper| helper.desk.board.clone_from(&main.desk.board));
        let main = prover(main);
        #[cfg(feature = "train")]
        let main = main.learning(self.lessons.as_mut());
        if helpers.is_empty() {
            return run(main, budget);
        }
        let outcome = std::thread::scope(|scope| {
            for helper in helpers.iter_mut().map(prover) {
                // A thread that cannot be had only leaves more work to the others.
                _ = std::thread::Builder::new().stack_size(HELPER_STACK).spawn_scoped(
                    scope,
                    || {
                        _ = run(helper, u32::MAX / 2);
                        limits.recall.store(true, Relaxed);
                    },
                );
            }
            let outcome = run(main, budget);
            limits.recall.store(true, Relaxed);
            outcome
        });
        limits.recall.store(false, Relaxed);
        outcome
    }

    /// Along the line that has had the most work, the first position in which the defender has
    /// a choice: how many of its replies are refuted, and how many there are.
    pub fn replies(&mut self, target: Target) -> Option<(u32, u32)> {
        let board = &self.workers[0].desk.board;
        let stone = |cell| crate::board::stone_key(target.attacker, cell);
        let node = |key| Some(self.table.lock(self.table.find(key)?));
        let mut key = board.key() ^ target.first.map_or(0, stone);
        if target.attacking() {
            let root = node(key ^ target.breadth.salt(target.attacker, true))?;
            key ^= stone(
                root.edges.iter().filter(|edge| edge.is_open()).max_by_key(|edge| edge.work)?.cell,
            );
        }
        let node = node(key ^ target.breadth.salt(target.attacker, false))?;
        let refuted =
            node.edges.iter().filter(|edge| matches!(edge.standing.state, State::Won(_))).count();
        Some((refuted as u32, node.edges.len() as u32 + u32::from(node.unlisted)))
            .filter(|&(_, all)| all > 0)
    }
}
