//! Completes a library to a proof, and says where that takes more than a cheap search.

mod findings;
mod graph;
mod hints;
mod proving;
mod recall;
mod rounds;
mod tuning;
mod turn;

use std::{
    fmt,
    sync::{Mutex, atomic::Ordering::Relaxed},
    time::Duration,
};

use goren_rules::{Color, CompactProof, Position};
use serde::Serialize;
use web_time::Instant;

pub use self::findings::{Finding, FindingKind, Repair};
pub(crate) use self::hints::Hints;
use self::{
    findings::Reading,
    graph::{Graph, START, Value},
    proving::{Proving, Round},
    rounds::workers,
    tuning::CHEAP_NODES,
};
use crate::{
    book::{Book, export},
    driver::root::Root,
    library::Library,
    options::Options,
    strategy::{Branch, Store},
};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// What an audit found. As JSON it has keys that the program's `audit` prints.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Audit {
    /// The side that the library was taken to win for.
    pub winner: Color,
    /// The library's positions from the start on. Transpositions and mirror images count as one.
    pub positions: u64,
    /// Those of them at which it has no move.
    pub leaves: u64,
    /// Whether the library, with what was added, is a whole proof. False if the start is refuted.
    pub sound: Option<bool>,
    /// If it is sound, the length of the proof's longest line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// The defences that the library lacks and a cheap search refuted. They are no findings.
    pub filled: u64,
    /// The positions that had not had their full search when the audit was stopped.
    pub unfinished: u64,
    /// The gravest first: those that remain, then the other holes, then the side lines.
    pub findings: Vec<Finding>,
    /// The wins that were found where the library has none.
    #[serde(skip)]
    pub repairs: Vec<Repair>,
    /// The number of positions searched, in all.
    pub nodes: u64,
    /// Wall time in milliseconds, in all.
    pub ms: f64,
    #[serde(skip)]
    proofs: Proofs,
}

struct Proofs {
    store: Store,
    book: Option<Book>,
    start: Option<(Position, Branch)>,
}

impl fmt::Debug for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit")
            .field("sound", &self.sound)
            .field("findings", &self.findings)
            .finish_non_exhaustive()
    }
}

impl Audit {
    /// The whole proof, if there is one, the game at the start is open, and the book can be read.
    pub fn proof(&self) -> Option<CompactProof> {
        let (position, strategy) = self.proofs.start.as_ref()?;
        export(self.proofs.book.as_ref(), &self.proofs.store, self.winner, position, *strategy)
    }

    /// The proof of one of this audit's [`repairs`](Self::repairs), unless the book cannot be read.
    pub fn proof_of(&self, repair: &Repair) -> Option<CompactProof> {
        export(
            self.proofs.book.as_ref(),
            &self.proofs.store,
            self.winner,
            &repair.position,
            repair.strategy,
        )
    }
}

/// How a running [`Analyst::audit`](crate::Analyst::audit) stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AuditProgress {
    /// 0 while the book is read, 1 while every position gets a cheap search, and 2 while those that
    /// are left get the full limit.
    pub round: u8,
    /// The positions that have had their turn in this round.
    pub done: usize,
    /// How many there are. It may grow.
    pub total: usize,
    /// The number of positions in the searches that have ended.
    pub nodes: u64,
    /// Wall time so far, in milliseconds.
    pub ms: f64,
}

pub(crate) fn audit(
    library: &Library,
    root: Root<'_>,
    winner: Color,
    options: &Options,
    (threads, megabytes): (usize, usize),
    watch: &mut (dyn FnMut(&AuditProgress) + Send),
) -> Audit {
    let (started, book) = (Instant::now(), options.book.as_ref());
    let watch = Mutex::new((watch, REPORT_EVERY));
    let report = |round, proving: &Proving| {
        if let Ok(mut watch) = watch.try_lock()
            && started.elapsed() >= watch.1
        {
            let elapsed = started.elapsed();
            watch.1 = elapsed + REPORT_EVERY;
            watch.0(&AuditProgress {
                round,
                done: proving.turns_done.load(Relaxed),
                total: proving.turns_due.load(Relaxed),
                nodes: proving.nodes.load(Relaxed),
                ms: elapsed.as_secs_f64() * 1e3,
            });
        }
    };
    let mut proving = Proving::new(Graph::new(library, root.position, winner), book.cloned());
    let graph = &proving.graph;
    let (positions, is_open) = (graph.vertices.len() as u32, graph.value(START) == Value::Open);
    let leaves = (0..positions).filter(|&at| graph.moves(at).is_empty()).count() as u64;
    if is_open && (root.is_over || (root.pass_draws && winner != root.position.to_move())) {
        graph.status(START).value = Value::NoWin;
    }
    if let Some(book) = book {
        proving.recall(book, &options.cancel, &|proving| report(0, proving));
    }
    let mut pool = workers(threads, megabytes, book);
    let cheap = Options {
        nodes: Some(options.nodes.map_or(CHEAP_NODES, |nodes| nodes.min(CHEAP_NODES))),
        ..options.limits()
    };
    for (number, limits) in [(1, &cheap), (2, options)] {
        let tick = &|proving: &Proving| report(number, proving);
        proving.run(
            &mut pool,
            &Round {
                number,
                limits,
                started: None,
                most_nodes: u64::MAX,
                takes_side_lines: true,
                tick,
            },
        );
    }
    drop(pool);

    let Reading { findings, repairs, filled, unfinished, .. } = Reading::of(&proving.graph, 2);
    let (value, nodes) = (proving.graph.value(START), proving.nodes.load(Relaxed));
    let (store, won) =
        (proving.into_store(), if let Value::Won(branch) = value { Some(branch) } else { None });
    Audit {
        winner,
        positions: positions.into(),
        leaves,
        sound: (value != Value::Open).then_some(value.is_won()),
        plies: won.map(|branch| store.length(branch.strategy)),
        filled,
        unfinished,
        findings,
        repairs,
        nodes,
        ms: started.elapsed().as_secs_f64() * 1e3,
        proofs: Proofs {
            store,
            book: book.cloned(),
            start: won.filter(|_| is_open).map(|won| (root.position.clone(), won)),
        },
    }
}
