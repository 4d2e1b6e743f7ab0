//! The constants that steer the search for a draw. They change the time, never the answer.
//!
//! Each gives its unit first. Work is counted in *positions* of this search.

/// Potential for a window, by its free points. Each stone makes it 1.6 times as much of a threat.
pub(super) const WEIGHTS: [f32; 6] = [0.41, 0.256, 0.16, 0.1, 0.0625, 0.039];
/// The weight of a window that lacks a pair, from two free points to five. It falls in the same ratio.
pub(super) const PAIRING_WEIGHTS: [i32; 4] = [41, 26, 16, 10];
/// Steps after which the search for a pairing gives up, since blocks can still hold the windows.
pub(super) const PAIRING_STEPS: u32 = 3000;
/// Such steps that count as one position, so that limits and turns allow for their time.
pub(super) const STEPS_A_POSITION: u32 = 128;

// The pressure. These are a least-squares fit to the work that sibling blocks took on 8x8.

/// A window puts a load of 1 on its slots, and this many times as much for each stone in it.
pub(super) const LOAD_GROWTH: f32 = 1.364;
/// With the load x in the other directions, a free slot's factor is (first + x) / (second + x).
pub(super) const CROSSED_FACTOR: [f32; 2] = [1.108, 2.048];
/// The factor of a slot with the attacker's stone.
pub(super) const TAKEN_FACTOR: f32 = 1.278;
/// The pressure is the sum of the windows' dangers, less this for each.
pub(super) const WINDOW_ALLOWANCE: f32 = 0.4;
/// Doublings of the work that a block is expected to take, for each unit of the pressure that it leaves.
pub(super) const SLOPE: f32 = 4.0;

/// Blocks that take turns, so that one which is misjudged does not hold up the rest.
pub(super) const BLOCKS_AT_ONCE: usize = 4;
/// A factor. A turn lasts until its block seems so many times as dear as the next, so that turns are few.
pub(super) const MARGIN: f32 = 4.0;
/// Positions that every block seems to have had already, so that pressure counts from the first turn on.
pub(super) const DELAY: u64 = 50;
/// Positions below which a turn of the whole search is not worth starting threads for.
pub(super) const SHARED_TURN: u64 = 500;

// The search by real turns, which tries for a plan at each.

/// Positions for that plan at most. Where it needs more, a further real turn is tried.
pub(super) const TURN_WORK: u64 = 400;
/// Positions that a real turn takes as a rule, by which a share of the time is counted in turns.
pub(super) const POSITIONS_A_TURN: u64 = 20;
/// Positions that take about as long as setting out the windows for a plan.
pub(super) const SETUP_POSITIONS: u64 = 3;
/// Real turns at which a search gives up, since each is kept in memory.
pub(super) const MOST_TURNS: usize = 20_000;
/// Positions in the first round of a certificate. Later rounds get more, so a hard plan only waits.
pub(super) const FIRST_CERTIFICATE_WORK: u64 = 20_000;
