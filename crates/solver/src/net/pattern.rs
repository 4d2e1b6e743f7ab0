//! Numbers what one side has along one line through a cell.
//!
//! Each way, up to four cells count, as far as the first that is off the board or opposing.
//! That makes 31 arms, and 496 unordered pairs of arms.

/// The pairs of arms, and one more number for a cell that has not been looked at.
pub(crate) const PATTERNS: usize = 497;
pub(crate) const UNSEEN: u16 = 496;

/// By four bits of closed cells over four bits of own stones; `downward` arms start at bit 3.
const fn arms(downward: bool) -> [u8; 256] {
    let mut arms = [0; 256];
    let mut cells = 0;
    while cells < 256 {
        let (mut arm, mut step) = (1, 0);
        while step < 4 {
            let bit = if downward { 3 - step } else { step };
            if cells >> (4 + bit) & 1 != 0 {
                break;
            }
            arm = arm << 1 | cells >> bit & 1;
            step += 1;
        }
        arms[cells] = arm as u8 - 1;
        cells += 1;
    }
    arms
}

static DOWNWARD: [u8; 256] = arms(true);
static UPWARD: [u8; 256] = arms(false);

#[inline(always)]
pub(crate) fn pattern(own: u32, closed: u32, bit: usize) -> u16 {
    let turn = |line: u32| line.rotate_right((bit as u32).wrapping_sub(4)) as usize;
    let (own, closed) = (turn(own), turn(closed));
    let down = u16::from(DOWNWARD[own & 15 | (closed & 15) << 4]);
    let up = u16::from(UPWARD[own >> 5 & 15 | (closed >> 5 & 15) << 4]);
    let (shorter, longer) = (down.min(up), down.max(up));
    longer * (longer + 1) / 2 + shorter
}
