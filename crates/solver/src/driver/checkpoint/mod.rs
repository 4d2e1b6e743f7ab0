//! The tables of a proof search as bytes, from which a later run goes on.
//!
//! Version 4 is the text `goren-checkpoint` and then little-endian 64-bit words:
//!
//! ```text
//! version   fingerprint   megabytes   effort   count   continuations...   count   nodes...   checksum
//!
//! effort         the runs so far   their nodes   their milliseconds
//! continuation   a header and its branches, as in strategy/store.rs
//! node           low key   high key   value   estimate:32 work:32   counselled:8 stage:8 unlisted:16 count:16   edges...
//! edge           value   surprisal:8 cell:16 work:32
//! value          state:8 move:16 continuation:32   cost:32
//! ```
//!
//! `megabytes` is the memory of the run that wrote it. Version 3 lacks the effort, and version 2 the
//! megabytes too. Version 1 has no high key either; `half_keys.rs` finds it.
//!
//! Fields stand from the high bits to the low. Keys come from `stone_key` and `salt`, so a change
//! to either needs a new version. The checksum is `mix` folded over the words.

mod half_keys;
mod whole;

use std::{
    collections::HashMap,
    fmt,
    io::{self, BufReader, BufWriter, ErrorKind, Read, Write},
};

use goren_rules::Position;

use self::{half_keys::UNKNOWN_HALF, whole::Places};
use super::tables::{Memory, Tables};
use crate::{
    board::{Cell, Key, stone_key},
    net::Stage,
    options::Mode,
    progress::Effort,
    search::{
        proof::{
            Footprint, NodeTable,
            edge::{Edge, Edges},
            node::{Node, NodeCopy, State, Value},
        },
        salt,
    },
    strategy::{Branch, Continuation, Store, Strategy},
    support::hash::mix,
};

const MAGIC: &[u8; 16] = b"goren-checkpoint";
const VERSION: u64 = 4;
/// The default memory of the releases that wrote versions 1 and 2, which do not say what they had.
const USUAL_MEGABYTES: usize = 256;
/// Positions with less work behind them are quicker made again than stored.
const LEAST_WORK: u32 = 8;
const STAGES: [Stage; 3] = [Stage::Attack, Stage::Threat, Stage::Quiet];

/// Why a search cannot go on from a checkpoint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The bytes do not begin as a checkpoint does.
    #[error("it is not a goren checkpoint")]
    NotOne,
    /// It has a version of the format that this release does not know.
    #[error("it is a checkpoint of version {0}, which needs a newer goren")]
    Version(u64),
    /// It is cut off, or fails its checksum.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// It was written for another position, rule, size or mode.
    #[error("the checkpoint belongs to another position, rule, size or mode")]
    OtherQuestion,
    /// A proof is wanted, and the run that wrote it wanted none and had to drop parts of it.
    #[error("the checkpoint's run did not keep its proof, so it can go on only without one")]
    NoProof,
    /// With less than so many megabytes, some of what it holds would be dropped.
    #[error("the checkpoint needs {0} MB of memory, or some of what it holds would be lost")]
    NeedsMemory(usize),
    /// The reader failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        if error.kind() == ErrorKind::UnexpectedEof { Self::Damaged } else { Self::Io(error) }
    }
}

/// The state of a search at a pause. It costs nothing unless it is written.
pub struct Checkpoint<'a> {
    pub(crate) tables: &'a mut Tables,
    pub(crate) fingerprint: u64,
    pub(crate) effort: Effort,
    pub(crate) is_last: bool,
}

impl fmt::Debug for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").finish_non_exhaustive()
    }
}

/// Names a position and a mode.
pub(crate) fn fingerprint(position: &Position, mode: Mode) -> u64 {
    let stones = [position.to_move(), !position.to_move()]
        .into_iter()
        .flat_map(|color| position.stones(color).map(move |point| stone_key(color, point.into())));
    let game = position
        .rule()
        .name()
        .bytes()
        .fold(position.size().get().into(), |key, byte| mix(key ^ u64::from(byte)));
    stones.fold(game ^ salt(position.to_move(), mode, true), |key, stone| key ^ stone.low)
}

/// A stream of words with their running checksum.
struct Words<T> {
    stream: T,
    checksum: u64,
}

impl<W: Write> Words<W> {
    fn put(&mut self, word: u64) -> io::Result<()> {
        self.checksum = mix(self.checksum ^ word);
        self.stream.write_all(&word.to_le_bytes())
    }

    fn put_value(&mut self, value: Value) -> io::Result<()> {
        self.put(match value.state() {
            State::Open => 0,
            State::Failed => 1 << 48,
            State::Won(strategy) => {
                2 << 48 | u64::from(strategy.cell.0) << 32 | u64::from(strategy.continuation.0)
            }
        })?;
        self.put(value.cost().to_bits().into())
    }

    fn put_store(&mut self, store: &Store, places: &Places) -> io::Result<()> {
        let kept = || store.continuations().filter(|&one| places.place(one).is_some());
        self.put(kept().count() as u64)?;
        for continuation in kept() {
            self.put(store.header(continuation))?;
            for branch in store.branches(continuation) {
                self.put(places.branch(branch).pack())?;
            }
        }
        Ok(())
    }

    fn put_nodes(&mut self, table: &mut NodeTable, places: &Places) -> io::Result<()> {
        let is_kept = |node: &Node| node.work >= LEAST_WORK && places.value(node.value).is_some();
        self.put(table.nodes().filter(|(_, node, _)| is_kept(node)).count() as u64)?;
        for (key, node, edges) in table.nodes().filter(|(_, node, _)| is_kept(node)) {
            self.put(key.low)?;
            self.put(key.high)?;
            self.put_node(node, edges, places)?;
        }
        Ok(())
    }

    fn put_node(&mut self, node: &Node, edges: Edges<'_>, places: &Places) -> io::Result<()> {
        self.put_value(places.value_or_open(node.value))?;
        self.put(u64::from(node.estimate.to_bits()) << 32 | u64::from(node.work))?;
        let count = edges.len() as u64;
        let state = u64::from(node.counselled) << 8 | node.stage as u64;
        self.put(state << 32 | u64::from(node.unlisted) << 16 | count)?;
        for edge in edges.iter() {
            self.put_value(places.value_or_open(edge.value))?;
            let surprisal = u64::from(edge.surprisal);
            self.put(surprisal << 48 | u64::from(edge.cell.0) << 32 | u64::from(edge.work))?;
        }
        Ok(())
    }
}

impl Checkpoint<'_> {
    /// Whether the search has ended, by an answer or a limit.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// What the search has spent so far, in this run and those that it went on from.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Writes the bytes that [`Solver::resume`](crate::Solver::resume) reads.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write(self, output: impl Write) -> io::Result<()> {
        let megabytes = self.tables.memory.megabytes() as u64;
        let Effort { runs, nodes, ms } = self.effort;
        let mut words = Words { stream: BufWriter::new(output), checksum: 0 };
        words.stream.write_all(MAGIC)?;
        for word in [VERSION, self.fingerprint, megabytes, runs, nodes, ms as u64] {
            words.put(word)?;
        }
        let places = Places::of(&self.tables.store);
        words.put_store(&self.tables.store, &places)?;
        words.put_nodes(&mut self.tables.nodes, &places)?;
        words.put(words.checksum)?;
        words.stream.flush()
    }
}

impl<R: Read> Words<R> {
    fn take(&mut self) -> Result<u64, CheckpointError> {
        let mut bytes = [0; 8];
        self.stream.read_exact(&mut bytes)?;
        self.checksum = mix(self.checksum ^ u64::from_le_bytes(bytes));
        Ok(u64::from_le_bytes(bytes))
    }

    fn take_effort(&mut self) -> Result<Effort, CheckpointError> {
        Ok(Effort { runs: self.take()?, nodes: self.take()?, ms: self.take()? as f64 })
    }

    fn take_value(&mut self) -> Result<Value, CheckpointError> {
        let word = self.take()?;
        let strategy = Strategy {
            cell: Cell((word >> 32) as u16 & 1023),
            continuation: Continuation(word as u32),
        };
        let cost = f32::from_bits(self.take()? as u32);
        let values = [Value::open(cost), Value::FAILED, Value::won(strategy, cost)];
        values.get((word >> 48) as usize).copied().ok_or(CheckpointError::Damaged)
    }

    fn take_node(&mut self) -> Result<NodeCopy, CheckpointError> {
        let value = self.take_value()?;
        let counts = self.take()?;
        let shape = self.take()?;
        let stage =
            *STAGES.get(usize::from((shape >> 32) as u8)).ok_or(CheckpointError::Damaged)?;
        let mut node = Node::new(stage, value);
        node.estimate = f32::from_bits((counts >> 32) as u32);
        node.work = (counts as u32).max(1);
        node.counselled = (shape >> 40) as u8;
        node.unlisted = (shape >> 16) as u16;
        let mut edges = Vec::new();
        for _ in 0..shape as u16 {
            let value = self.take_value()?;
            let word = self.take()?;
            let edge = Edge::new(Cell((word >> 32) as u16 & 1023), (word >> 48) as u8);
            edges.push(Edge { value, work: word as u32, ..edge });
        }
        Ok(NodeCopy { node, edges })
    }

    fn take_store(&mut self, tables: &mut Tables) -> Result<(), CheckpointError> {
        for _ in 0..self.take()? {
            let header = self.take()?;
            if header & 0x7ff == 0 {
                return Err(CheckpointError::Damaged);
            }
            let branches = (0..header & 0x7ff).map(|_| self.take().map(Branch::unpack));
            let continuation =
                tables.store.restore(header, &branches.collect::<Result<Vec<_>, _>>()?);
            tables.has_abridged |= tables.store.is_abridged(continuation);
        }
        tables.store.set_room(tables.store.room());
        Ok(())
    }

    /// Fills `table`, and returns the nodes that have only the low half of their key. All count
    /// towards `footprint`, whether or not they find room.
    fn take_nodes(
        &mut self,
        version: u64,
        table: &mut NodeTable,
        footprint: &mut Footprint,
    ) -> Result<HashMap<u64, NodeCopy>, CheckpointError> {
        let mut half_keyed = HashMap::new();
        for _ in 0..self.take()? {
            let low = self.take()?;
            let high = if version == 1 { UNKNOWN_HALF } else { self.take()? };
            let node = self.take_node()?;
            *footprint += Footprint::of(node.edges.len());
            if high == UNKNOWN_HALF {
                half_keyed.entry(low).or_insert(node);
            } else {
                table.restore(Key { low, high }, &node);
            }
        }
        Ok(half_keyed)
    }

    fn take_end(&mut self) -> Result<(), CheckpointError> {
        let checksum = self.checksum;
        if self.take()? != checksum || self.stream.read(&mut [0])? > 0 {
            return Err(CheckpointError::Damaged);
        }
        Ok(())
    }
}

/// Fills the cleared `tables` from a checkpoint of `position` and `mode`.
pub(crate) fn read(
    input: impl Read,
    position: &Position,
    mode: Mode,
    tables: &mut Tables,
) -> Result<(), CheckpointError> {
    let mut words = Words { stream: BufReader::new(input), checksum: 0 };
    let mut magic = Vec::new();
    words.stream.by_ref().take(MAGIC.len() as u64).read_to_end(&mut magic)?;
    if magic != MAGIC {
        return Err(CheckpointError::NotOne);
    }
    let version = words.take()?;
    if !(1..=VERSION).contains(&version) {
        return Err(CheckpointError::Version(version));
    }
    let question = words.take()?;
    let written_with = if version >= 3 { Some(words.take()? as usize) } else { None };
    let earlier = if version >= 4 { words.take_effort()? } else { Effort::default() };
    words.take_store(tables)?;
    let mut footprint = Footprint::default();
    let mut half_keyed = words.take_nodes(version, &mut tables.nodes, &mut footprint)?;
    words.take_end()?;
    if question != fingerprint(position, mode) {
        return Err(CheckpointError::OtherQuestion);
    }
    let needed = megabytes_needed(&footprint, written_with);
    if tables.memory.megabytes() < needed {
        return Err(CheckpointError::NeedsMemory(needed));
    }
    half_keys::complete(position, &mut half_keyed, &mut tables.nodes);
    tables.earlier = earlier;
    Ok(())
}

/// A table that fills up keeps half of its nodes, so less memory than the checkpoint was
/// `written_with` will do only if they all fit into that half.
fn megabytes_needed(footprint: &Footprint, written_with: Option<usize>) -> usize {
    let to_fit = Memory::with_nodes(footprint.budget()).megabytes();
    let written_with = written_with.unwrap_or(to_fit.max(USUAL_MEGABYTES));
    written_with.min(2 * to_fit)
}
