//! Numbers what one side has along one line through a free cell.
//!
//! A *shape* is the stretch from the first live window that holds the cell to the last, with that
//! side's stones in it. Opposing stones, the edge and the rule matter only by the windows that they
//! kill, so the shapes are the same under every rule and at every size. Mirror images are one shape.
//!
//! ```text
//! O X . * X . . .      the cell is *, and its live windows begin 2, 1 and 0 cells before it
//!   X . * X . . .      so this is X's shape
//! ```

use std::sync::LazyLock;

/// The shapes are numbered from 0 to this.
pub const SHAPES: usize = 471;
/// The shape of a cell that is taken, or that lies in no live window.
pub const DEAD: u16 = 0;
/// The shapes from this one on have a stone.
pub const FIRST_WITH_STONE: u16 = 10;

/// The cell and four more each way.
const CELLS: u32 = 9;
const MIDDLE: u32 = 4;
const WINDOWS: u32 = 5;

/// By the five windows that hold a cell, and then the stones on the nine cells round it.
pub(crate) struct Shapes([u16; 1 << (WINDOWS + CELLS)]);

pub(crate) static SHAPE_TABLE: LazyLock<Box<Shapes>> = LazyLock::new(Shapes::number);

impl Shapes {
    /// The shape at `bit` of a line in which one side has these `live` windows and `stones`.
    #[inline(always)]
    pub fn at(&self, live: u32, stones: u32, bit: usize) -> u16 {
        let near = |word: u32, count: u32| (word << MIDDLE >> bit) as usize % (1 << count);
        self.0[near(live, WINDOWS) << CELLS | near(stones, CELLS)]
    }

    fn number() -> Box<Self> {
        let mut stretches: Vec<_> = (0..1 << (WINDOWS + CELLS)).filter_map(Stretch::of).collect();
        stretches.sort_unstable();
        stretches.dedup();
        assert_eq!(stretches.len() + 1, SHAPES);
        let mut shapes = Box::new(Self([DEAD; _]));
        for (index, shape) in (0..).zip(&mut shapes.0) {
            if let Some(stretch) = Stretch::of(index) {
                *shape = 1 + stretches.partition_point(|&other| other < stretch) as u16;
            }
        }
        shapes
    }
}

/// A shape spelt out, as masks over the nine cells. Those without a stone sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    stones: u32,
    cells: u32,
}

impl Stretch {
    /// The lesser of the two mirror images at this `index` of the table, unless it is dead.
    fn of(index: u32) -> Option<Self> {
        let live = index >> CELLS;
        if live == 0 || index >> MIDDLE & 1 != 0 {
            return None;
        }
        let cells = (1 << (live.ilog2() + WINDOWS)) - (1 << live.trailing_zeros());
        let stones = index & cells;
        let mirrored = |mask: u32| mask.reverse_bits() >> (32 - CELLS);
        Some(Self { stones, cells }.min(Self { stones: mirrored(stones), cells: mirrored(cells) }))
    }
}
