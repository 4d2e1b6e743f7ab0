//! When a question looks its position up in the atlas.
//!
//! A look takes as long as a small puzzle, and the atlas is for wins that are slow to prove. So a
//! search that proves the position in a moment does without.

use super::root::Root;
use crate::{
    answer::{Answer, AtlasClaim, InBook},
    atlas::Atlas,
    options::{Mode, Options},
    search::limits::SearchLimits,
};

/// Beside so many nodes a look costs about a hundredth, and no report has been made yet.
const MOMENT: u64 = 10_000;

pub(crate) struct AtlasLook<'a> {
    root: Root<'a>,
    is_waiting: bool,
    claim: Option<AtlasClaim>,
}

impl<'a> AtlasLook<'a> {
    pub fn new(root: Root<'a>, options: &Options) -> Self {
        Self { root, is_waiting: options.mode == Mode::Full && !root.is_unseen, claim: None }
    }

    pub fn claim(&mut self) -> Option<AtlasClaim> {
        if std::mem::take(&mut self.is_waiting) {
            self.claim = Atlas::BUILT_IN.claim_after(self.root.position, self.root.pass_draws);
        }
        self.claim
    }

    /// Called between the slices of the proof search.
    pub fn announce_if_due(&mut self, limits: &SearchLimits<'_>) {
        if limits.nodes() >= MOMENT
            && let Some(claim) = self.claim()
        {
            limits.reporter.announce(|progress| progress.atlas = Some(claim));
        }
    }

    pub fn conclude(mut self, answer: &mut Answer) {
        let is_own_win = answer.plies.is_some() && answer.book != Some(InBook::Found);
        self.is_waiting &= !is_own_win || answer.nodes >= MOMENT;
        answer.atlas = self.claim();
    }
}
