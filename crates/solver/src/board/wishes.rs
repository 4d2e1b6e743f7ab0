//! Where the failed lines of a VCF would have liked one more stone.
//!
//! A four that prepares no other is mostly useless. Where a win does need one, it is for a side effect:
//! the four spoils a counter-four, or its block helps to make a foul.

use goren_rules::Color;

use super::{
    Cell,
    line::{LINES, places},
    star::{CENTRE, SPOTS_A_LINE},
};

/// A cell is kept in whichever of its lines it was wished on, so a whole star is added at once.
#[derive(Debug)]
pub(crate) struct Wishes {
    /// By colour. Each line begins with a margin, so that a star may hang over the edge.
    lines: [[u32; LINES]; 2],
    has_any: [bool; 2],
}

impl Default for Wishes {
    fn default() -> Self {
        Self { lines: [[0; LINES]; 2], has_any: [false; 2] }
    }
}

impl Wishes {
    #[inline(always)]
    pub fn clear(&mut self) {
        for (lines, has_any) in self.lines.iter_mut().zip(&mut self.has_any) {
            if std::mem::take(has_any) {
                lines.fill(0);
            }
        }
    }

    /// Wishes for a stone of `color` on any of the free `spots` round `centre`.
    #[inline(always)]
    pub fn add(&mut self, color: Color, centre: Cell, spots: u64) {
        self.has_any[color as usize] = true;
        for (direction, (line, bit)) in places(centre).into_iter().enumerate() {
            let in_line = spots >> (16 * direction) & SPOTS_A_LINE;
            self.lines[color as usize][line] |= (in_line << bit) as u32;
        }
    }

    #[inline(always)]
    pub fn has(&self, color: Color, cell: Cell) -> bool {
        if !self.has_any[color as usize] {
            return false;
        }
        let lines = &self.lines[color as usize];
        let bits = places(cell).into_iter().fold(0, |any, (line, bit)| any | lines[line] >> bit);
        bits >> CENTRE & 1 != 0
    }
}

#[cfg(test)]
mod tests {
    use goren_rules::{Position, Rule, Size};

    use super::{Color, Wishes};
    use crate::{
        board::{Board, CellSet, cells_on},
        support::simd::Simd,
    };

    #[test]
    fn just_the_cells_that_were_added_are_wished_for() {
        let mut board = Board::new(Simd::PORTABLE);
        board.load(&Position::new(Rule::Freestyle, Size::MAX));
        let mut random = fastrand::Rng::with_seed(1);
        let mut wishes = Wishes::default();
        for centre in board.free().iter() {
            let spots = board.grid.star(Color::White, centre).free & random.u64(..);
            wishes.clear();
            wishes.add(Color::White, centre, spots);
            let wished = |color| {
                board.free().iter().filter(|&cell| wishes.has(color, cell)).collect::<CellSet>()
            };
            assert_eq!(wished(Color::White), cells_on(centre, spots).collect());
            assert!(wished(Color::Black).is_empty());
        }
    }
}
