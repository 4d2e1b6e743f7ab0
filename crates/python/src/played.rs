//! Which games reach a position, and what was played from it.

use pyo3::prelude::*;

use crate::{board::Board, errors::bad_format, files::described};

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

/// What was played from one position.
#[pyclass]
pub struct Census(pub goren_study::Census);

#[pymethods]
impl Census {
    #[new]
    fn new(board: &Board) -> Self {
        let mut census = goren_study::Census::default();
        census.add_position(board.game.position(), board.rule_assumed());
        Self(census)
    }

    fn add(&mut self, py: Python<'_>, game: &Board) -> PyResult<()> {
        self.0.add_game(described(py, game)?).map_err(bad_format)
    }

    fn remarks(&self) -> Vec<String> {
        self.0.remarks()
    }
}
