//! Garbage collection of the store: mark, forward, compact.
//!
//! While it runs, the upper half of a header holds first its mark and then its new place.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Branch, Continuation, Store,
    store::{ABRIDGED, BRANCH_COUNT, FIXED_HEADERS},
};
use crate::support::index::Index;

const LOWER_HALF: u64 = 0xffff_ffff;

/// Which branches of a live continuation a collection keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    AllBranches,
    /// The result still says who wins and how, but is no proof.
    MainLines,
    /// A large continuation that is in the book too becomes a stub of that.
    NotInBook,
}

/// Bits of size up to which a continuation is no stub's worth, since it serves as a model and for zones.
const SMALL_SIZE: f32 = 10.0;

impl Store {
    /// Drops what the roots do not use. `roots` must show each root to its argument, both times
    /// that it is called. The index is stale until [`set_room`](Self::set_room).
    pub fn collect(
        &mut self,
        keep: Keep,
        mut roots: impl FnMut(&mut dyn FnMut(&mut Continuation)),
    ) {
        // The index is rebuilt anyway, and its memory pays for the list of the live.
        self.index = Index::default();
        roots(&mut |root| self.mark(*root));
        let live = self.mark_descendants(keep);
        let end = self.forward(&live, keep);
        roots(&mut |root| *root = self.new_place(*root));
        self.links = std::mem::take(&mut self.links)
            .moved(|old| self.is_marked(old).then(|| self.new_place(old)));
        self.compact(&live);
        *self.used.get_mut() = end;
    }

    /// The fixed continuations never move, and need no mark.
    fn mark(&self, continuation: Continuation) {
        if continuation.0 as usize >= FIXED_HEADERS.len() {
            self.words[continuation.0 as usize].fetch_or(1 << 32, Relaxed);
        }
    }

    fn is_marked(&self, continuation: Continuation) -> bool {
        self.header(continuation) >> 32 != 0
    }

    fn new_place(&self, continuation: Continuation) -> Continuation {
        match self.header(continuation) >> 32 {
            0 => continuation,
            place => Continuation(place as u32),
        }
    }

    /// Whether a stub would be worth having in its place.
    pub fn is_large(&self, continuation: Continuation) -> bool {
        self.size(continuation) > SMALL_SIZE
    }

    fn is_large_and_in_book(&self, continuation: Continuation) -> bool {
        self.is_large(continuation) && self.links.get(continuation).is_some()
    }

    fn list_kept(&self, continuation: Continuation, keep: Keep, branches: &mut Vec<Branch>) {
        branches.clear();
        match keep {
            Keep::NotInBook if self.is_large_and_in_book(continuation) => {}
            Keep::AllBranches | Keep::NotInBook => branches.extend(self.branches(continuation)),
            Keep::MainLines => branches.extend(self.main_branches(continuation)),
        }
    }

    /// Returns all that is live, in order. Each continuation comes after those that it uses, so
    /// one sweep backwards reaches them all.
    fn mark_descendants(&self, keep: Keep) -> Vec<Continuation> {
        let mut all = self.continuations().collect::<Vec<_>>();
        let mut branches = Vec::new();
        for &continuation in all.iter().rev().filter(|&&one| self.is_marked(one)) {
            self.list_kept(continuation, keep, &mut branches);
            branches.iter().for_each(|branch| self.mark(branch.strategy.continuation));
        }
        all.retain(|&continuation| self.is_marked(continuation));
        all
    }

    /// Writes the new place of each live continuation into its header, and into the branches that
    /// lead to it. Returns the first place left free.
    fn forward(&mut self, live: &[Continuation], keep: Keep) -> usize {
        let mut end = FIXED_HEADERS.len();
        let mut branches = Vec::new();
        for &continuation in live {
            let at = continuation.0 as usize;
            let old = self.header(continuation) & LOWER_HALF;
            self.list_kept(continuation, keep, &mut branches);
            let count = branches.len() as u64;
            let abridged = if count < old & BRANCH_COUNT { ABRIDGED } else { 0 };
            *self.words[at].get_mut() = (end as u64) << 32 | old & !BRANCH_COUNT | abridged | count;
            for (offset, branch) in (1..).zip(&mut branches) {
                branch.strategy.continuation = self.new_place(branch.strategy.continuation);
                *self.words[at + offset].get_mut() = branch.pack();
            }
            end += 1 + branches.len();
        }
        end
    }

    fn compact(&mut self, live: &[Continuation]) {
        for &continuation in live {
            let from = continuation.0 as usize;
            let header = self.header(continuation);
            let to = (header >> 32) as usize;
            *self.words[to].get_mut() = header & LOWER_HALF;
            for offset in 1..=(header & BRANCH_COUNT) as usize {
                *self.words[to + offset].get_mut() = self.word(from + offset);
            }
        }
    }
}
