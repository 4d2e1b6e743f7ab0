//! The tables of a proof search as bytes, from which a later run goes on.
//!
//! Version 1 is the text `goren-checkpoint` and then little-endian 64-bit words:
//!
//! ```text
//! version   question   count of sequels   sequels...   count of nodes   nodes...   checksum
//!
//! sequel     a header and its branches, as in plans.rs
//! node       key   standing   estimate:32 work:32   stage:8 unlisted:16 count of edges:16   edges...
//! edge       standing   rarity:8 cell:16 work:32
//! standing   state:8 move:16 sequel:32   bits:32
//! ```
//!
//! Fields stand from the high bits to the low. Keys come from `stone_key` and `salt`, so a change
//! to either needs a new version.

use std::{
    fmt,
    io::{self, BufReader, BufWriter, ErrorKind, Read, Write},
};

use goren_rules::Position;

use crate::{
    Mode, Options, Solver,
    board::{scramble, stone_key},
    cell::Cell,
    graph::node::{Edge, Node, Standing, State},
    net::Stage,
    plans::{Branch, Plan, Sequel},
    search::salt,
    workshop::Workshop,
};

const MAGIC: &[u8; 16] = b"goren-checkpoint";
const VERSION: u64 = 1;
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
    pub(crate) shop: &'a mut Workshop,
    pub(crate) question: u64,
    pub(crate) is_last: bool,
}

impl fmt::Debug for Checkpoint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").finish_non_exhaustive()
    }
}

/// Names a position and a mode.
pub(crate) fn question(position: &Position, mode: Mode) -> u64 {
    let stones = [position.to_move(), !position.to_move()]
        .into_iter()
        .flat_map(|color| position.stones(color).map(move |point| stone_key(color, point.into())));
    let game = position
        .rule()
        .name()
        .bytes()
        .fold(position.size().get().into(), |key, byte| scramble(key ^ u64::from(byte)));
    stones.fold(game ^ salt(position.to_move(), mode, true), |key, stone| key ^ stone)
}

/// A stream of words with their running checksum.
struct Words<T> {
    stream: T,
    checksum: u64,
}

impl<W: Write> Words<W> {
    fn put(&mut self, word: u64) -> io::Result<()> {
        self.checksum = scramble(self.checksum ^ word);
        self.stream.write_all(&word.to_le_bytes())
    }

    fn put_standing(&mut self, standing: Standing) -> io::Result<()> {
        self.put(match standing.state {
            State::Open => 0,
            State::Failed => 1 << 48,
            State::Won(plan) => 2 << 48 | u64::from(plan.cell.0) << 32 | u64::from(plan.sequel.0),
        })?;
        self.put(standing.bits.to_bits().into())
    }
}

impl Checkpoint<'_> {
    /// Whether the search has ended, by an answer or a limit.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Writes the bytes that [`Solver::resume`] reads.
    ///
    /// # Errors
    ///
    /// Those of `output`.
    pub fn write(self, output: impl Write) -> io::Result<()> {
        let (plans, table) = (&self.shop.plans, &mut self.shop.table);
        let mut words = Words { stream: BufWriter::new(output), checksum: 0 };
        words.stream.write_all(MAGIC)?;
        for word in [VERSION, self.question, plans.sequels().count() as u64] {
            words.put(word)?;
        }
        for sequel in plans.sequels() {
            words.put(plans.header(sequel))?;
            plans.branches(sequel).try_for_each(|branch| words.put(branch.pack()))?;
        }
        words.put(table.nodes().filter(|(_, node)| node.work >= LEAST_WORK).count() as u64)?;
        for (key, node) in table.nodes().filter(|(_, node)| node.work >= LEAST_WORK) {
            words.put(key)?;
            words.put_standing(node.standing)?;
            words.put(u64::from(node.estimate.to_bits()) << 32 | u64::from(node.work))?;
            words.put(
                (node.stage as u64) << 32
                    | u64::from(node.unlisted) << 16
                    | node.edges.len() as u64,
            )?;
            for edge in &node.edges {
                words.put_standing(edge.standing)?;
                words.put(
                    u64::from(edge.rarity) << 48
                        | u64::from(edge.cell.0) << 32
                        | u64::from(edge.work),
                )?;
            }
        }
        words.put(words.checksum)?;
        words.stream.flush()
    }
}

impl<R: Read> Words<R> {
    fn take(&mut self) -> Result<u64, CheckpointError> {
        let mut bytes = [0; 8];
        self.stream.read_exact(&mut bytes)?;
        self.checksum = scramble(self.checksum ^ u64::from_le_bytes(bytes));
        Ok(u64::from_le_bytes(bytes))
    }

    fn take_standing(&mut self) -> Result<Standing, CheckpointError> {
        let word = self.take()?;
        let plan = Plan { cell: Cell((word >> 32) as u16 & 1023), sequel: Sequel(word as u32) };
        let state =
            [State::Open, State::Failed, State::Won(plan)].get((word >> 48) as usize).copied();
        Ok(Standing {
            state: state.ok_or(CheckpointError::Damaged)?,
            bits: f32::from_bits(self.take()? as u32),
        })
    }

    fn take_node(&mut self) -> Result<Node, CheckpointError> {
        let (standing, counts, shape) = (self.take_standing()?, self.take()?, self.take()?);
        let stage = *STAGES.get((shape >> 32) as usize).ok_or(CheckpointError::Damaged)?;
        let mut node = Node::new(stage, standing);
        (node.estimate, node.work) =
            (f32::from_bits((counts >> 32) as u32), (counts as u32).max(1));
        node.unlisted = (shape >> 16) as u16;
        node.edges.reserve_exact(usize::from(shape as u16));
        for _ in 0..shape as u16 {
            let (standing, word) = (self.take_standing()?, self.take()?);
            let edge = Edge::new(Cell((word >> 32) as u16 & 1023), (word >> 48) as u8);
            node.edges.push(Edge { standing, work: word as u32, ..edge });
        }
        Ok(node)
    }

    fn take_tables(&mut self, shop: &mut Workshop) -> Result<(), CheckpointError> {
        for _ in 0..self.take()? {
            let header = self.take()?;
            if header & 0x7ff == 0 {
                return Err(CheckpointError::Damaged);
            }
            let branches = (0..header & 0x7ff).map(|_| self.take().map(Branch::unpack));
            let sequel = shop.plans.restore(header, &branches.collect::<Result<Vec<_>, _>>()?);
            shop.has_abridged |= shop.plans.is_abridged(sequel);
        }
        shop.plans.set_room(shop.plans.room());
        for _ in 0..self.take()? {
            let (key, node) = (self.take()?, self.take_node()?);
            shop.table.make_room();
            // A node that finds no room is only made again.
            _ = shop.table.add(key, node);
        }
        let checksum = self.checksum;
        if self.take()? != checksum || self.stream.read(&mut [0])? > 0 {
            return Err(CheckpointError::Damaged);
        }
        Ok(())
    }
}

impl Solver {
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
        let (mut words, mut magic) =
            (Words { stream: BufReader::new(input), checksum: 0 }, Vec::new());
        words.stream.by_ref().take(MAGIC.len() as u64).read_to_end(&mut magic)?;
        if magic != MAGIC {
            return Err(CheckpointError::NotOne);
        }
        match words.take()? {
            VERSION => {}
            other => return Err(CheckpointError::Version(other)),
        }
        let asked = words.take()?;
        self.keeps = None;
        self.shop.forget();
        words.take_tables(&mut self.shop)?;
        if asked != question(position, options.mode) {
            return Err(CheckpointError::OtherQuestion);
        }
        if options.proof && self.shop.has_abridged {
            return Err(CheckpointError::NoProof);
        }
        self.keeps = Some((position.rule(), position.size()));
        Ok(())
    }
}
