//! Lists and wins as bytes. Numbers have the lowest byte first.
//!
//! ```text
//! list     plies:16   size in eighths:16   foreign × 8 + quiet × 4 + mode:8   branches...   checksum:32
//! win      branch   checksum:32
//! branch   the low seven bytes of one in strategy/store.rs, with the id of a list as its continuation
//! ```
//!
//! The checksum is the CRC-32 of the list's id in four bytes, or of the win's key, and then the row.

use super::{
    BookError,
    key::{MODES, ParsedKey},
    storage::{Row, Storage},
};
use crate::{
    board::{Cell, Symmetry},
    mode::Mode,
    strategy::{Branch, Continuation, Link, Outline},
};

const BRANCH_BYTES: usize = 7;

#[derive(Clone, Debug)]
pub(super) struct List {
    pub outline: Outline,
    pub mode: Mode,
    /// It came in as part of a proof, and so need not list all that a zone expects.
    pub is_foreign: bool,
    pub branches: Vec<Branch>,
}

/// A proved position's way into the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The winning move, or [`Cell::PASS`] if the side to move loses.
    pub cell: Cell,
    pub link: Link,
    pub outline: Outline,
}

impl Entry {
    /// Where `branch` leads, if its own list is seen under `symmetry`.
    pub(super) fn of(
        storage: &dyn Storage,
        branch: Branch,
        symmetry: Symmetry,
        size: usize,
    ) -> Result<Self, BookError> {
        let list = branch.strategy.continuation.0;
        let symmetry = symmetry.after(branch.symmetry);
        let List { outline, mode, .. } = List::read(storage, list, size)?;
        Ok(Self {
            cell: symmetry.apply(branch.strategy.cell, size),
            link: Link { list, symmetry, mode },
            outline,
        })
    }

    pub fn plies(self) -> u32 {
        u32::from(self.outline.plies) + u32::from(self.cell != Cell::PASS)
    }
}

fn checksum(name: &[u8], body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

fn sealed(name: &[u8], mut body: Vec<u8>) -> Vec<u8> {
    body.extend(checksum(name, &body));
    body
}

fn unsealed<'a>(name: &[u8], row: &'a [u8]) -> Option<&'a [u8]> {
    row.split_last_chunk().filter(|(body, sum)| checksum(name, body) == **sum).map(|(body, _)| body)
}

fn branch_bytes(branch: Branch) -> impl Iterator<Item = u8> {
    branch.pack().to_le_bytes().into_iter().take(BRANCH_BYTES)
}

/// Every cell that leaves here is on the board, or a pass.
fn parse_branch(bytes: &[u8; BRANCH_BYTES], size: usize) -> Option<Branch> {
    let branch =
        Branch::unpack(bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    let fits = |cell: Cell| cell == Cell::PASS || cell.column().max(cell.row()) < size;
    (fits(branch.reply) && fits(branch.strategy.cell)).then_some(branch)
}

impl List {
    pub fn read(storage: &dyn Storage, id: u32, size: usize) -> Result<Self, BookError> {
        if id <= Continuation::UNSTOPPABLE.0 {
            let outline = Outline { plies: 2 * id as u16, eighths: 0, has_quiet_move: false };
            return Ok(Self { outline, mode: Mode::Vcf, is_foreign: false, branches: Vec::new() });
        }
        Self::parse(id, &storage.list(id)?, size).ok_or(BookError::Damaged)
    }

    fn parse(id: u32, row: &[u8], size: usize) -> Option<Self> {
        let (&[a, b, c, d, flags], rest) = unsealed(&id.to_le_bytes(), row)?.split_first_chunk()?;
        let plies = u16::from_le_bytes([a, b]);
        let eighths = u16::from_le_bytes([c, d]);
        let (branches, []) = rest.as_chunks() else { return None };
        let branches =
            branches.iter().map(|bytes| parse_branch(bytes, size)).collect::<Option<Vec<_>>>()?;
        let is_valid = plies < 1024
            && branches.is_sorted_by(|one, next| one.reply < next.reply)
            && branches.iter().all(|Branch { strategy, .. }| {
                strategy.cell != Cell::PASS && strategy.continuation.0 < id
            });
        is_valid.then_some(Self {
            outline: Outline { plies, eighths, has_quiet_move: flags & 4 != 0 },
            mode: *MODES.get(usize::from(flags & 3))?,
            is_foreign: flags & 8 != 0,
            branches,
        })
    }

    pub fn write(&self, storage: &dyn Storage, id: u32) -> Result<(), BookError> {
        let Outline { plies, eighths, has_quiet_move } = self.outline;
        let flags = u8::from(self.is_foreign) * 8 + u8::from(has_quiet_move) * 4 + self.mode as u8;
        let mut body = Vec::with_capacity(9 + BRANCH_BYTES * self.branches.len());
        body.extend(plies.to_le_bytes().into_iter().chain(eighths.to_le_bytes()).chain([flags]));
        body.extend(self.branches.iter().copied().flat_map(branch_bytes));
        storage.put_list(id, &sealed(&id.to_le_bytes(), body))
    }

    /// The branch for `reply`, or else that for a pass.
    pub fn answer(&self, reply: Cell) -> Option<Branch> {
        [reply, Cell::PASS]
            .into_iter()
            .find_map(|cell| self.branches.iter().find(|branch| branch.reply == cell).copied())
    }
}

/// The mode that a list needs, for a `reply` that is answered in `answer`.
pub(super) fn mode_for(reply: Cell, answer: Mode) -> Mode {
    match (reply, answer) {
        (Cell::PASS, Mode::Vcf) => Mode::Vct,
        (Cell::PASS, _) => Mode::Full,
        _ => answer,
    }
}

#[derive(Clone, Debug)]
pub(super) struct Win {
    pub key: ParsedKey,
    pub branch: Branch,
}

impl Win {
    pub fn parse((key, row): &Row) -> Result<Self, BookError> {
        let parse = || {
            let body = unsealed(key, row)?;
            let key = ParsedKey::new(key)?;
            Some(Self {
                branch: parse_branch(body.try_into().ok()?, key.stones.game[1].into())?,
                key,
            })
        };
        parse().ok_or(BookError::Damaged)
    }

    pub fn row(key: &[u8], branch: Branch) -> Vec<u8> {
        sealed(key, branch_bytes(branch).collect())
    }
}
