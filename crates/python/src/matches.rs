//! `goren.Match`

use goren_rules::{Action, Choice, Move, Player, Procedure};
use pyo3::{exceptions::PyIndexError, prelude::*, types::PyString};

use crate::{
    board::{Board, names, size},
    errors::{FormatError, IllegalMove, bad_value, json, parse},
};

/// A game between the players "first" and "second", from its opening procedure to its end.
///
/// `procedure` is rif, yamaguchi, soosyrv-8, taraguchi-10, swap, swap2, pro or long-pro, and the rule is by
/// default the one that it was made for. An action is a word: "h8", "pass", "swap", "keep", "add-two",
/// "declare=8", "offer=g7", "pick=g7" or "resign".
#[pyclass(module = "goren", eq)]
#[derive(PartialEq)]
pub struct Match(pub goren_rules::Match);

impl Match {
    /// Every action of this kind, whether or not it is allowed.
    fn candidates(&self, choice: Choice) -> Vec<Action> {
        let points = self.0.game().position().size().points();
        match choice {
            Choice::Place(_) => points.map(|point| Action::Play(point.into())).collect(),
            Choice::Offer(_) => points.map(Action::Offer).collect(),
            Choice::Pick => points.map(Action::Pick).collect(),
            Choice::Declare(most) => (1..=most).map(Action::Declare).collect(),
            Choice::Pass => vec![Action::Play(Move::Pass)],
            Choice::Swap => vec![Action::Swap],
            Choice::Keep => vec![Action::Keep],
            Choice::AddTwo => vec![Action::AddTwo],
            _ => Vec::new(),
        }
    }
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (procedure, rule = None, size = 15))]
    fn new(procedure: &str, rule: Option<&str>, size: i64) -> PyResult<Self> {
        let procedure: Procedure = parse(procedure)?;
        let rule = rule.map_or(Ok(procedure.rule()), parse)?;
        goren_rules::Match::new(rule, self::size(size)?, Some(procedure))
            .map(Self)
            .map_err(bad_value)
    }

    /// Carries out an action of `player`, by default the one whose turn it is. One that is not
    /// allowed raises IllegalMove, and changes nothing.
    #[pyo3(signature = (action, player = None))]
    fn push(&mut self, action: &str, player: Option<&str>) -> PyResult<()> {
        let illegal = |error: &dyn std::error::Error| IllegalMove::new_err(error.to_string());
        let action = action.trim().parse::<Action>().map_err(|error| illegal(&error))?;
        let whose_turn = self.0.turn().map_or(Player::First, |turn| turn.player);
        let player = player.map_or(Ok(whose_turn), parse)?;
        self.0.act(player, action).map_err(|breach| illegal(&breach))
    }

    /// Takes the last action back, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        let last = self.0.undo().map(|(_, action)| action.to_string());
        last.ok_or_else(|| PyIndexError::new_err("there is no action to take back"))
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.0.game().is_over()
    }

    /// The procedure's name.
    #[getter]
    fn procedure(&self) -> Option<String> {
        self.0.procedure().map(|procedure| procedure.to_string())
    }

    /// Who acts next: "first" or "second", or None at the end.
    #[getter]
    fn player(&self) -> Option<String> {
        self.0.turn().map(|turn| turn.player.to_string())
    }

    /// The actions that `push` takes now. To resign is legal too, and is not listed.
    #[getter]
    fn legal_actions(&self) -> Vec<String> {
        let Some(turn) = self.0.turn() else { return Vec::new() };
        let candidates = turn.choices.iter().flat_map(|&choice| self.candidates(choice));
        names(candidates.filter(|&action| self.0.check(turn.player, action).is_ok()))
    }

    /// Each action so far, after its player.
    #[getter]
    fn actions(&self) -> Vec<(String, String)> {
        let actions = self.0.actions().iter();
        actions.map(|(player, action)| (player.to_string(), action.to_string())).collect()
    }

    /// The number of fifth moves that was declared, if one was.
    #[getter]
    fn declared(&self) -> Option<usize> {
        self.0.declared()
    }

    /// The fifth moves offered so far, with the one that was picked.
    #[getter]
    fn offers(&self) -> Vec<String> {
        names(self.0.offers())
    }

    /// A copy of the game. An offer is no part of it until it is picked.
    #[getter]
    fn board(&self) -> Board {
        Board::of(self.0.game().clone())
    }

    /// The colour that `player` holds now.
    fn color_of(&self, player: &str) -> PyResult<String> {
        Ok(self.0.color_of(parse(player)?).to_string())
    }

    /// The player who holds `color` now.
    fn player_of(&self, color: &str) -> PyResult<String> {
        Ok(self.0.player_of(parse(color)?).to_string())
    }

    /// A match that can be changed without changing this one.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The match in the versioned format goren-match, to keep.
    fn to_json(&self) -> PyResult<String> {
        json(&self.0)
    }

    /// The match that `to_json` wrote. Its actions are refereed again.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        let read = serde_json::from_str(text.trim_start_matches('\u{feff}'));
        read.map(Self).map_err(|error| FormatError::new_err(error.to_string()))
    }

    fn __str__(&self) -> String {
        match self.0.turn() {
            Some(turn) => format!("Now {turn}."),
            None => goren_study::verdict(self.0.game()).to_string(),
        }
    }

    fn __repr__(&self) -> String {
        let actions = self.0.actions().iter().map(|(_, action)| action.to_string());
        let words: Vec<_> = self.procedure().into_iter().chain(actions).collect();
        format!("<Match {}>", words.join(" "))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyString>,))> {
        let from_json = py.get_type::<Self>().getattr("from_json")?;
        Ok((from_json, (PyString::new(py, &self.to_json()?),)))
    }
}
