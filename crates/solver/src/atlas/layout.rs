//! The atlas as bytes, which are read where they lie.
//!
//! ```text
//! atlas    "goren-atlas"   version:8   count:8   roots...   lists...
//! root     rule:8   size:8   three points, the unused ones passes   branch
//! list     half its plies:8   count:8   branches...   with a pass among them, the zone
//! branch   reply   move   symmetry:3 and place of a list:21, the lowest byte first
//! point    column × 16 + row in one byte, or 255 for a pass
//! zone     16 bits for each of 15 columns: the replies that the answer to the pass does not meet
//! ```
//!
//! The branches of a list are in the order of their replies. A reply that is quickly refuted has none.

use goren_rules::{Position, Rule};

use crate::{
    board::{Cell, CellSet, Symmetry},
    strategy::{Branch, Continuation, Strategy},
};

const HEADING: &[u8] = b"goren-atlas\x01";
const PASS: u8 = 255;
const PLACE_BITS: u32 = 21;
const BRANCH_BYTES: usize = 5;
const ROOT_MOVES: usize = 3;
const ROOT_BYTES: usize = 2 + ROOT_MOVES + BRANCH_BYTES;
/// The largest board.
const COLUMNS: usize = 15;

fn byte(cell: Cell) -> u8 {
    if cell == Cell::PASS { PASS } else { (cell.column() * 16 + cell.row()) as u8 }
}

fn cell(byte: u8) -> Cell {
    if byte == PASS { Cell::PASS } else { Cell::new((byte / 16).into(), (byte % 16).into()) }
}

fn branch_bytes(branch: Branch) -> [u8; BRANCH_BYTES] {
    let link = u32::from(branch.symmetry.0) << PLACE_BITS | branch.strategy.continuation.0;
    let [low, middle, high, _] = link.to_le_bytes();
    [byte(branch.reply), byte(branch.strategy.cell), low, middle, high]
}

fn branch(&[reply, answer, low, middle, high]: &[u8; BRANCH_BYTES]) -> Branch {
    let link = u32::from_le_bytes([low, middle, high, 0]);
    let continuation = Continuation(link % (1 << PLACE_BITS));
    Branch {
        reply: cell(reply),
        strategy: Strategy { cell: cell(answer), continuation },
        symmetry: Symmetry((link >> PLACE_BITS) as u8),
    }
}

/// The bytes of an atlas that [`atlas_bytes`] has made.
#[derive(Clone, Copy)]
pub(super) struct Sheets<'a> {
    roots: &'a [[u8; ROOT_BYTES]],
    lists: &'a [u8],
}

impl std::fmt::Debug for Sheets<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sheets").field("roots", &self.roots.len()).finish_non_exhaustive()
    }
}

impl<'a> Sheets<'a> {
    pub const fn new(bytes: &'a [u8]) -> Self {
        let (heading, rest) = bytes.split_at(HEADING.len() + 1);
        let version = HEADING.len() - 1;
        assert!(heading[version] == HEADING[version], "the atlas must be made anew");
        let (roots, lists) = rest.split_at(heading[HEADING.len()] as usize * ROOT_BYTES);
        Self { roots: roots.as_chunks().0, lists }
    }

    pub fn roots(self) -> impl Iterator<Item = Root> + 'a {
        self.roots.iter().map(|&[rule, size, first, second, third, ref rest @ ..]| Root {
            rule: Rule::ALL[usize::from(rule)],
            size: size.into(),
            moves: [first, second, third].map(cell),
            branch: branch(rest),
        })
    }

    pub fn list(self, place: Continuation) -> List<'a> {
        let (head, rest) = self.lists[place.0 as usize..].split_at(2);
        let (branches, zone) = rest.split_at(usize::from(head[1]) * BRANCH_BYTES);
        List { plies: 2 * u32::from(head[0]), branches: branches.as_chunks().0, zone }
    }
}

/// Where one proof begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub rule: Rule,
    pub size: usize,
    moves: [Cell; ROOT_MOVES],
    pub branch: Branch,
}

impl Root {
    /// `moves` lead to `position` from the empty board.
    pub fn new(position: &Position, moves: &[Cell], branch: Branch) -> Self {
        let size = position.size().get().into();
        assert!(size <= COLUMNS && moves.len() <= ROOT_MOVES, "it is none of the questions");
        let moves = std::array::from_fn(|at| moves.get(at).copied().unwrap_or(Cell::PASS));
        Self { rule: position.rule(), size, moves, branch }
    }

    /// If the player of the third move wins, the strategy that begins with it.
    pub fn before_third_move(&self) -> Option<Branch> {
        let (third, branch) = (self.moves[ROOT_MOVES - 1], self.branch);
        let cell = branch.symmetry.inverse().apply(third, self.size);
        let strategy = Strategy { cell, ..branch.strategy };
        (third != Cell::PASS && branch.strategy.cell == Cell::PASS)
            .then_some(Branch { strategy, ..branch })
    }

    pub fn moves(&self) -> impl Iterator<Item = Cell> + use<> {
        self.moves.into_iter().filter(|&cell| cell != Cell::PASS)
    }
}

pub(super) struct List<'a> {
    /// The longest line of the whole proof from here, with the loser to move.
    pub plies: u32,
    branches: &'a [[u8; BRANCH_BYTES]],
    /// It runs on past its end.
    zone: &'a [u8],
}

impl<'a> List<'a> {
    pub fn branches(&self) -> impl Iterator<Item = Branch> + use<'a> {
        self.branches.iter().map(branch)
    }

    /// The branch for `reply`, or that for a pass if the proof answers it so.
    pub fn answer(&self, reply: Cell) -> Option<Branch> {
        let find = |reply| self.branches.binary_search_by_key(&byte(reply), |bytes| bytes[0]).ok();
        let is_in_zone =
            || self.zone[2 * reply.column() + reply.row() / 8] >> (reply.row() % 8) & 1 != 0;
        let at = find(reply).or_else(|| find(Cell::PASS).filter(|_| !is_in_zone()))?;
        Some(branch(&self.branches[at]))
    }
}

/// `listed` are the replies that the proof answers on their own, with or without one of `branches`.
pub(super) fn list_bytes(plies: u32, branches: &[Branch], listed: &CellSet) -> Vec<u8> {
    let mut bytes = vec![(plies / 2) as u8, branches.len() as u8];
    bytes.extend(branches.iter().copied().flat_map(branch_bytes));
    if branches.last().is_some_and(|last| last.reply == Cell::PASS) {
        bytes.extend(listed.0[..COLUMNS].iter().flat_map(|&rows| (rows as u16).to_le_bytes()));
    }
    bytes
}

pub(super) fn atlas_bytes(roots: &[Root], lists: &[u8]) -> Vec<u8> {
    assert!(lists.len() <= 1 << PLACE_BITS, "a branch could not lead to the last lists");
    let mut bytes = [HEADING, &[roots.len() as u8]].concat();
    for root in roots {
        let rule = Rule::ALL.iter().position(|&rule| rule == root.rule).expect("it is a rule");
        bytes.extend([rule as u8, root.size as u8]);
        bytes.extend(root.moves.map(byte));
        bytes.extend(branch_bytes(root.branch));
    }
    bytes.extend(lists);
    bytes
}
