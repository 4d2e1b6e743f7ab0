//! Which games reach a position, and what was played from it.

use pyo3::prelude::*;

use crate::board::Board;

#[pyclass(frozen)]
pub struct Finder(goren_study::Finder);

#[pymethods]
impl Finder {
    #[new]
    pub fn new(board: &Board) -> Self {
        let mut finder = goren_study::Finder::default();
        finder.add(board.game.position(), board.rule_assumed());
        Self(finder)
    }

    pub fn is_in(&self, game: &Board) -> bool {
        self.0.first(&game.game, game.rule_assumed()).is_some()
    }
}
