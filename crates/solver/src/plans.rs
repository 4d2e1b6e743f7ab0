//! Proved strategies, stored once each.
//!
//! A plan says nothing of the position it was found in, so similar positions share their plans.
//!
//! ```text
//! header   63..22 unused   21 abridged   20..11 plies   10..0 number of branches
//! branch   63..55 unused   54..52 symmetry   51..42 reply   41..32 move   31..0 sequel
//! ```

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::{
    board::scramble,
    cell::{Cell, Symmetry},
    index::Index,
    meter::Halt,
};

/// How the attacker wins with the defender to move: the place of a header in [`Plans`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sequel(pub u32);

impl Sequel {
    /// The move before made the winning row.
    pub const FIVE: Self = Self(0);
    /// The move before made a four that no legal reply stops.
    pub const UNSTOPPABLE: Self = Self(1);
}

/// How the attacker wins when it is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plan {
    pub cell: Cell,
    pub sequel: Sequel,
}

/// A reply and the plan that answers it. The plan for a pass answers every reply not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub reply: Cell,
    pub plan: Plan,
    /// To be applied to the whole of `plan`, which was found for a mirror image of `reply`.
    pub symmetry: Symmetry,
}

impl Branch {
    pub fn new(reply: Cell, plan: Plan) -> Self {
        Self { reply, plan, symmetry: Symmetry::IDENTITY }
    }

    pub fn pack(self) -> u64 {
        u64::from(self.symmetry.0) << 52
            | u64::from(self.reply.0) << 42
            | u64::from(self.plan.cell.0) << 32
            | u64::from(self.plan.sequel.0)
    }

    pub fn unpack(word: u64) -> Self {
        let cell = |shift: u32| Cell((word >> shift) as u16 & 1023);
        let plan = Plan { cell: cell(32), sequel: Sequel(word as u32) };
        Self { reply: cell(42), plan, symmetry: Symmetry((word >> 52) as u8 & 7) }
    }
}

const ABRIDGED: u64 = 1 << 21;
const FIXED_HEADERS: [u64; 2] = [0, 2 << 11];
const FIRST_WORDS: usize = 256;

/// Threads add to it through a shared reference until it is full; only its owner can make room.
#[derive(Debug, Default)]
pub(crate) struct Plans {
    words: Vec<AtomicU64>,
    used: AtomicUsize,
    index: Index,
}

fn hash(branches: impl Iterator<Item = u64>) -> u64 {
    branches.fold(0, |hash, word| scramble(hash ^ word))
}

impl Plans {
    /// The bytes that room for one word takes. A sequel has at least two words.
    pub const BYTES_EACH: usize = 8 + Index::BYTES_EACH / 2;

    pub fn clear(&mut self) {
        if self.words.len() != FIRST_WORDS || self.used() > FIXED_HEADERS.len() {
            self.words.clear();
            self.words.extend(FIXED_HEADERS.map(AtomicU64::new));
            self.used = AtomicUsize::new(FIXED_HEADERS.len());
            self.set_room(FIRST_WORDS);
        }
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    pub fn room(&self) -> usize {
        self.words.len()
    }

    /// Whether the next sequel might not fit.
    pub fn is_crowded(&self) -> bool {
        self.used() + 700 > self.room()
    }

    pub fn set_room(&mut self, words: usize) {
        let words = words.clamp(self.used(), u32::MAX as usize / 2);
        self.words.reserve_exact(words.saturating_sub(self.words.len()));
        self.words.resize_with(words, AtomicU64::default);
        self.index.reset(words / 2);
        for sequel in self.sequels().filter(|&sequel| !self.is_abridged(sequel)) {
            self.index.insert(hash(self.branches(sequel).map(Branch::pack)), sequel.0);
        }
    }

    /// Every stored sequel. Each comes after those that it uses.
    pub fn sequels(&self) -> impl Iterator<Item = Sequel> + '_ {
        let next = |&at: &usize| Some(at + 1 + (self.word(at) & 0x7ff) as usize);
        let places = std::iter::successors(Some(FIXED_HEADERS.len()), next);
        places.take_while(|&at| at < self.used()).map(|at| Sequel(at as u32))
    }

    fn word(&self, at: usize) -> u64 {
        self.words.get(at).map_or(0, |word| word.load(Relaxed))
    }

    pub fn header(&self, sequel: Sequel) -> u64 {
        self.word(sequel.0 as usize)
    }

    /// Appends a sequel as it was stored before. The index is stale until [`set_room`](Self::set_room).
    pub fn restore(&mut self, header: u64, branches: &[Branch]) -> Sequel {
        let at = self.used();
        self.words.truncate(at);
        self.words.push(AtomicU64::new(header & 0xffff_ffff));
        self.words.extend(branches.iter().map(|branch| AtomicU64::new(branch.pack())));
        self.used = AtomicUsize::new(self.words.len());
        Sequel(at as u32)
    }

    /// The longest line, from the defender's move to the winning row.
    pub fn plies(&self, sequel: Sequel) -> u32 {
        (self.word(sequel.0 as usize) >> 11) as u32 & 0x3ff
    }

    /// The longest line of `plan`. One whose cell is a pass starts with the defender's move.
    pub fn length(&self, plan: Plan) -> u32 {
        self.plies(plan.sequel) + u32::from(plan.cell != Cell::PASS)
    }

    /// Whether all but the main line was dropped to save memory.
    pub fn is_abridged(&self, sequel: Sequel) -> bool {
        self.word(sequel.0 as usize) & ABRIDGED != 0
    }

    /// In the order of their replies, so that a pass comes last.
    pub fn branches(&self, sequel: Sequel) -> impl DoubleEndedIterator<Item = Branch> + Clone + '_ {
        let at = sequel.0 as usize;
        let words = &self.words[at + 1..][..(self.word(at) & 0x7ff) as usize];
        words.iter().map(|word| Branch::unpack(word.load(Relaxed)))
    }

    /// The defence that lasts longest; a pass only if there is no other.
    pub fn main_branch(&self, sequel: Sequel) -> Option<Branch> {
        let rank = |branch: &Branch| (branch.reply != Cell::PASS, self.plies(branch.plan.sequel));
        self.branches(sequel).rev().max_by_key(rank)
    }

    /// The sequel made of `branches`, which are put in order.
    pub fn add(&self, branches: &mut [Branch]) -> Result<Sequel, Halt> {
        branches.sort_unstable_by_key(|branch| branch.reply);
        let Some(longest) = branches.iter().map(|branch| self.plies(branch.plan.sequel)).max()
        else {
            return Ok(Sequel::UNSTOPPABLE);
        };
        let hash = hash(branches.iter().map(|branch| branch.pack()));
        let is_it = |at| self.branches(Sequel(at)).eq(branches.iter().copied());
        if let Some(at) = self.index.find(hash, is_it) {
            return Ok(Sequel(at));
        }
        let claim = |used| Some(used + 1 + branches.len()).filter(|&end| end <= self.words.len());
        let at = self.used.fetch_update(Relaxed, Relaxed, claim).map_err(|_| Halt)?;
        let header = u64::from(longest + 2) << 11 | branches.len() as u64;
        let words = std::iter::once(header).chain(branches.iter().map(|branch| branch.pack()));
        self.words[at..].iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        self.index.insert(hash, at as u32);
        Ok(Sequel(at as u32))
    }

    /// Drops what the roots do not use, and with `abridge` all but their main lines.
    /// `roots` must show each root to its argument, both times that it is called.
    /// The index is stale until [`set_room`](Self::set_room).
    pub fn collect(&mut self, abridge: bool, mut roots: impl FnMut(&mut dyn FnMut(&mut Sequel))) {
        // The index is rebuilt anyway, and its memory pays for the two lists below.
        self.index = Index::default();
        let sequels: Vec<Sequel> = self.sequels().collect();
        // While this runs, the upper half of a header is its mark and then its new place.
        let mark = |plans: &Self, sequel: Sequel| {
            plans.words[sequel.0 as usize].fetch_or(1 << 32, Relaxed)
        };
        roots(&mut |root| _ = mark(self, *root));
        let kept = |plans: &Self, sequel: Sequel, branches: &mut Vec<Branch>| {
            branches.clear();
            if abridge {
                branches.extend(plans.main_branch(sequel));
            } else {
                branches.extend(plans.branches(sequel));
            }
        };
        let mut branches = Vec::new();
        for &sequel in sequels.iter().rev().filter(|s| self.word(s.0 as usize) >> 32 != 0) {
            kept(self, sequel, &mut branches);
            branches.iter().for_each(|branch| _ = mark(self, branch.plan.sequel));
        }
        self.words
            .iter_mut()
            .zip(FIXED_HEADERS)
            .for_each(|(word, header)| *word.get_mut() = header);

        let moved = |plans: &Self, sequel: Sequel| match plans.word(sequel.0 as usize) >> 32 {
            0 => sequel,
            place => Sequel(place as u32),
        };
        let mut end = FIXED_HEADERS.len();
        let live: Vec<Sequel> =
            sequels.into_iter().filter(|s| self.word(s.0 as usize) >> 32 != 0).collect();
        for &sequel in &live {
            let at = sequel.0 as usize;
            kept(self, sequel, &mut branches);
            let old = self.word(at) & 0xffff_ffff;
            let cut = if (old & 0x7ff) as usize > branches.len() { ABRIDGED } else { 0 };
            *self.words[at].get_mut() =
                (end as u64) << 32 | old & !0x7ff | cut | branches.len() as u64;
            for (offset, branch) in branches.iter_mut().enumerate() {
                branch.plan.sequel = moved(self, branch.plan.sequel);
                *self.words[at + 1 + offset].get_mut() = branch.pack();
            }
            end += 1 + branches.len();
        }
        roots(&mut |root| *root = moved(self, *root));
        for sequel in live {
            let (from, header) = (sequel.0 as usize, self.word(sequel.0 as usize));
            let to = (header >> 32) as usize;
            *self.words[to].get_mut() = header & 0xffff_ffff;
            for offset in 1..=(header & 0x7ff) as usize {
                *self.words[to + offset].get_mut() = self.word(from + offset);
            }
        }
        self.used = AtomicUsize::new(end);
    }
}
