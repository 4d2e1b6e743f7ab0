//! How a search is split into jobs. Each constant gives its unit first; *work* is positions made.

/// A divisor. A job runs for one part in so many of the work so far, so that choices are not long stale.
pub(super) const JOB_PART: u32 = 3;
/// Work in a job: enough to pay for its messages, and little enough to lose with a worker.
pub(super) const SHORTEST_JOB: u32 = 1 << 15;
pub(super) const LONGEST_JOB: u32 = 1 << 19;
/// Work above which a move gets jobs of its own, so that its proof reaches the book.
pub(super) const MOST_WORK_IN_A_JOB: u32 = 1 << 20;
/// Work below which another worker does a part again, since that is cheaper than a split.
pub(super) const WORK_TO_REDO: u32 = 1 << 15;
/// Jobs of which one is chosen as a slice that explores would, in case the network is wrong. It is
/// one of the shortest.
pub(super) const EXPLORING_EVERY: u32 = 4;
/// Plies that an outline goes deep, so that a long line can be split at once.
pub(super) const OUTLINE_PLIES: u32 = 10;
/// A divisor. An outline follows only the moves with one part in so many of its work, and so stays small.
pub(super) const OUTLINE_PART: u32 = 16;
/// Doublings of one side's work for each bit that its search costs above the other's.
pub(super) const SLOPE: f32 = 0.4;
