//! The fours that a side can spend without touching anything else.

use goren_rules::Color;

use super::{
    Board, Cell, CellSet, cells_on,
    line::{along, places},
};

/// A three whose two free cells each make a four, which the other blocks.
pub(crate) type SpareFour = [Cell; 2];

impl Board {
    /// Those of `color`. Whichever are played, and with one more stone of either side, no window
    /// through them reaches four stones, and no move on them is a foul.
    pub fn spare_fours(&mut self, color: Color) -> Vec<SpareFour> {
        let all = self.four_cells(color);
        let gap = |cell| {
            let fives = self.grid.star(color, cell).fives();
            cells_on(cell, fives).next().filter(|_| fives.is_power_of_two())
        };
        let mut spare: Vec<SpareFour> = all
            .iter()
            .filter_map(|cell| {
                Some([cell, gap(cell).filter(|&other| other > cell && gap(other) == Some(cell))?])
            })
            .filter(|&[one, other]| {
                self.is_apart(one, other, &all) && self.is_apart(other, one, &all)
            })
            .collect();
        let is_legal = |board: &mut Self, cell| board.is_legal(Color::Black, cell);
        spare.retain(|pair| pair.iter().all(|&cell| is_legal(self, cell)));
        spare
    }

    /// Whether each window through `cell` that outlives the four has at most one more stone, where
    /// each of `fours` counts as a stone of either side.
    fn is_apart(&self, cell: Cell, partner: Cell, fours: &CellSet) -> bool {
        let is_on_board = |cell: Cell| self.inside[cell.column()] >> cell.row() & 1 != 0;
        let has = |color, cell: Cell| self.lines(color)[cell.column()] >> cell.row() & 1 != 0;
        (0..places(cell).len() * 5).all(|index| {
            let direction = index / 5;
            let first = index as i32 % 5 - 4;
            let window: [Cell; 5] =
                std::array::from_fn(|at| along(cell, direction, first + at as i32));
            let count =
                |is_it: &dyn Fn(Cell) -> bool| window.iter().filter(|&&one| is_it(one)).count();
            let [black, white] =
                [Color::Black, Color::White].map(|color| count(&|one| has(color, one)));
            count(&is_on_board) < 5
                || window.contains(&partner)
                || (black > 0 && white > 0)
                || black + white + count(&|one| fours.contains(one)) <= 2
        })
    }
}
