//! How long a check may take. Nodes are shared, so a proof of a few hundred bytes can have more
//! positions than could ever be checked. A limit never changes a verdict: it only withholds one.

use std::{ops::ControlFlow, sync::OnceLock};

use super::{
    compact::{Branch, CompactProof},
    verify::CheckProgress,
};
use crate::Move;

/// Each triples the positions of a check.
const MOST_SPARE_FOURS: usize = 12;
/// Visits that any proof may take. They are enough for a short win against the most spare fours.
const FREE_VISITS: u64 = 10_000_000;
/// Further visits for each list that the check has reached.
const VISITS_A_LIST: u64 = 1_000;

/// Why the check of a proof is out of proportion to its size. That says nothing of whether it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PastLimit {
    /// The loser has this many fours that it may play in any order.
    #[error(
        "it is not checked, since the loser has {0} spare fours, past the limit of {MOST_SPARE_FOURS}, and each triples the time"
    )]
    SpareFours(usize),
    /// A few nodes stand for very many positions.
    #[error(
        "its check was given up, past the limit of {FREE_VISITS} positions and {VISITS_A_LIST} more for each node"
    )]
    Visits,
}

impl PastLimit {
    pub(super) fn of_spare_fours(proof: &CompactProof) -> Option<Self> {
        let lists = (0..proof.node_count() as u32).map(|index| proof.store.list(index));
        let most = lists.filter(|list| list.len() > 2 * MOST_SPARE_FOURS).map(spare_fours).max()?;
        (most > MOST_SPARE_FOURS).then_some(Self::SpareFours(most))
    }

    pub(super) fn of_visits(visits: u64, lists_reached: usize) -> Option<Self> {
        (visits > FREE_VISITS + VISITS_A_LIST * lists_reached as u64).then_some(Self::Visits)
    }
}

/// The most pairs of replies in which each is answered by the other, and all go on alike.
fn spare_fours(list: &[Branch]) -> usize {
    let is_of_a_pair = |branch: &&Branch| {
        let mut swapped = branch.strategy();
        let block = swapped.play.map(Move::Place);
        swapped.play = branch.reply().and_then(Move::point);
        list.binary_search(&Branch::new(block, swapped)).is_ok()
    };
    let mut next_lists: Vec<usize> = list
        .iter()
        .filter(is_of_a_pair)
        .map(|branch| branch.strategy().continuation.index())
        .collect();
    next_lists.sort_unstable();
    next_lists.chunk_by(usize::eq).map(|alike| alike.len() / 2).max().unwrap_or(0)
}

/// Runs `check` with a watcher that calls `watch`, and that cancels it once it is past a limit.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use goren_rules::{Color, Proof, ProofNode, Verification, within_limits};
///
/// let nodes = vec![ProofNode::new(Some("f8".parse()?), Vec::new(), None)];
/// let proof = Proof::new(Color::Black, "g8 a1 h8 a3 i8 a5".parse()?, nodes);
/// let go_on = |_| ControlFlow::Continue(());
/// assert_eq!(within_limits(go_on, |watch| proof.verify_watched(1, watch))?, Verification::Valid(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The limit that struck.
pub fn within_limits<T>(
    watch: impl Fn(CheckProgress) -> ControlFlow<()> + Sync,
    check: impl FnOnce(&(dyn Fn(CheckProgress) -> ControlFlow<()> + Sync)) -> T,
) -> Result<T, PastLimit> {
    let struck = OnceLock::new();
    let outcome = check(&|progress| match progress.past_limit {
        Some(limit) => {
            _ = struck.set(limit);
            ControlFlow::Break(())
        }
        None => watch(progress),
    });
    struck.into_inner().map_or(Ok(outcome), Err)
}
