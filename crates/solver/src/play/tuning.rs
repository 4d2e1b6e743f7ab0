//! The constants that steer the search that plays.
//!
//! Depths are in sixteenths of a ply, and margins in the steps of a score. The values were found by
//! SPSA: self-play in which the two sides' constants differ a little, and move towards the winner's.

/// The depth that an ordinary move takes.
pub const PLY: i32 = 16;
/// A reply to a three takes less, since there are few of them and the position is not yet quiet.
pub const REPLY_DEPTH: i32 = 7;
/// An open three takes less too, since it leaves few replies.
pub const THREE_DEPTH: i32 = 11;
/// A four takes this much together with its block.
pub const FOUR_DEPTH: i32 = 9;

/// A move is searched less deeply by so much for each bit by which the judge prefers the first,
pub const REDUCTION_A_BIT: f32 = 8.0;
/// and by so much each time that the number of moves before it doubles.
pub const REDUCTION_A_DOUBLING: f32 = 4.5;
/// Both grow by this part for each ply of depth that is left, up to so many plies.
pub const REDUCTION_GROWTH: f32 = 0.04;
pub const GROWING_PLIES: i32 = 16;
/// A side that is behind its hopes is reduced by so much more for each unit of log-odds, within these bounds.
pub const REDUCTION_BEHIND: f32 = 29.0;
pub const BEHIND: [f32; 2] = [-1.0, 2.0];
/// A mistake costs more on the main line, and most at the root, so moves there are reduced by so much less.
pub const MAIN_LINE_RELIEF: i32 = 5;
pub const ROOT_RELIEF: i32 = 15;
/// Where the first move should have been enough and was not, the later ones seldom are.
pub const REDUCTION_AFTER_SURPRISE: i32 = 10;
/// Against a threat the judge's first reply is mostly the right one.
pub const REDUCTION_UNDER_THREAT: i32 = 5;
/// The share of its lead in the judge's order that a known best move holds against the others.
pub const KNOWN_BEST_SHARE: f32 = 0.55;
/// A reduced move that beats the best is searched again. It gets so much less depth after a gain below
/// the slight one, and so much more after a gain above the clear one.
pub const SECOND_LOOK_DEPTH: i32 = 13;
pub const SLIGHT_GAIN: i32 = 30;
pub const CLEAR_GAIN: i32 = 150;
/// A move is not tried at all if its reduction takes it this far beyond the horizon.
pub const BEYOND_HORIZON: i32 = 21;
/// A position with more than the first depth and no known best move has been of little use, and loses the second.
pub const UNGUIDED_FROM: i32 = 4 * PLY;
pub const UNGUIDED_REDUCTION: i32 = 8;

/// A side is not searched if it is ahead of its needs by this, and by this for each ply that is left.
pub const AHEAD_MARGIN: [i32; 2] = [115, 89];
/// It must be ahead by so much more against a three, where the judge errs twice as much.
pub const THREE_MARGIN: i32 = 75;
/// The margin for a side that is behind. It is wider, since the side to move may have a win that the judge does not see.
pub const BEHIND_MARGIN: [i32; 2] = [80, 275];

/// The first window at the root reaches this far each way from the last score, from so many plies on.
pub const ASPIRATION: i32 = 37;
pub const ASPIRING_FROM: i32 = 3;

/// In eighths of a bit: what a move gains in the order if it has always been enough, if it has always
/// been enough against the last move, and if it was the last that was.
pub const HISTORY_BONUS: i32 = 22;
pub const REPLY_BONUS: i32 = 18;
pub const KILLER_BONUS: i32 = 9;
