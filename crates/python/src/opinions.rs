//! What the engine thinks and would play. Nothing here is a proof.

use goren_rules::{Action, Game, Move, Point, Position};
use goren_solver::{Engine, Level, Solver};
use goren_study::{EvenStartReport, SearchKind};
use pyo3::{prelude::*, types::PyByteArray};

use crate::{
    board::{Board, flat_index, size},
    errors::{bad_value, json, parse},
    keywords::at_least,
    matches::Match,
    search::Search,
    waiting::interruptible,
};

fn require_open(game: &Game) -> PyResult<()> {
    if game.is_over() {
        return Err(bad_value(format!("the game is over. {}", goren_study::verdict(game))));
    }
    Ok(())
}

#[pyfunction]
pub fn estimate(py: Python<'_>, search: &Search, board: &Bound<'_, Board>) -> PyResult<String> {
    let game = board.borrow().game.clone();
    require_open(&game)?;
    let mut options = search.options(SearchKind::Opinion);
    let estimate = interruptible(py, |cancel| {
        options.cancel = cancel.clone();
        Engine::new(search.resources.solver()).estimate(game.position(), &options)
    })?;
    json(&estimate.ok_or_else(|| bad_value("the side to move has no legal point, and must pass"))?)
}

/// A board or a match.
#[derive(FromPyObject)]
pub enum Played<'py> {
    Board(Bound<'py, Board>),
    Match(Bound<'py, Match>),
}

#[pyfunction]
pub fn choose(
    py: Python<'_>,
    search: &Search,
    played: Played<'_>,
    level: i64,
    seed: u64,
) -> PyResult<String> {
    let level: Level = parse(&level.to_string())?;
    let (game, procedure) = match played {
        Played::Board(board) => (board.borrow().game.clone(), None),
        Played::Match(played) => {
            (played.borrow().0.game().clone(), Some(played.borrow().0.clone()))
        }
    };
    require_open(&game)?;
    let mut options = search.options(SearchKind::Opinion);
    let action = interruptible(py, |cancel| {
        options.cancel = cancel.clone();
        let mut engine = Engine::new(search.resources.solver()).with_level(level).with_seed(seed);
        match &procedure {
            Some(played) => engine.act(played, &options),
            None => engine
                .choose(game.position(), &[], &options)
                .map(|it| Action::Play(it.point.into())),
        }
    })?;
    // Only fouls are left.
    Ok(action.unwrap_or(Action::Play(Move::Pass)).to_string())
}

/// As many starts as were found, up to `count`.
#[pyfunction]
pub fn balance(
    search: &Bound<'_, Search>,
    rule: &str,
    side: i64,
    stones: i64,
    count: i64,
    seed: u64,
) -> PyResult<Vec<String>> {
    let (rule, size) = (parse(rule)?, size(side)?);
    let count = at_least(1, "count", count)?;
    let most = EvenStartReport::MOST_STONES;
    let in_range = usize::try_from(stones).ok().filter(|stones| (1..=most).contains(stones));
    let stones =
        in_range.ok_or_else(|| bad_value(format!("stones is {stones}; give 1 to {most}")))?;
    let analyst = search.get().resources.analyst();
    let mut options = search.get().options(SearchKind::Balance);
    interruptible(search.py(), |cancel| {
        options.cancel = cancel.clone();
        let starts = analyst.even_starts(rule, size, stones, seed, &options).take(count);
        starts.map(|start| json(&EvenStartReport::from(start))).collect()
    })?
}

/// The chance of each point of each board, and the score of each board, as the bytes of float32.
#[pyfunction]
pub fn policy<'py>(
    py: Python<'py>,
    boards: Vec<PyRef<'py, Board>>,
) -> PyResult<(Bound<'py, PyByteArray>, Bound<'py, PyByteArray>)> {
    let games: Vec<Glimpse> = boards.iter().map(|board| Glimpse::of(&board.game)).collect();
    drop(boards);
    let (chances, scores) = interruptible(py, |cancel| {
        // It searches nothing, so it needs no tables.
        let mut engine = Engine::new(Solver::new().with_memory(1));
        let (mut chances, mut scores) = (Vec::new(), Vec::new());
        for game in games.iter().take_while(|_| !cancel.is_cancelled()) {
            let (score, points) = game.judge(&mut engine);
            let size = game.position.size();
            let mut cells = vec![0.0_f32; usize::from(size.get()).pow(2)];
            points.into_iter().for_each(|(point, chance)| cells[flat_index(point, size)] = chance);
            chances.extend(cells.into_iter().flat_map(f32::to_ne_bytes));
            scores.extend(score.to_ne_bytes());
        }
        (chances, scores)
    })?;
    Ok((PyByteArray::new(py, &chances), PyByteArray::new(py, &scores)))
}

/// As much of a game as a policy needs.
struct Glimpse {
    position: Position,
    /// Of the side to move, if the game is over.
    final_score: Option<f32>,
}

impl Glimpse {
    fn of(game: &Game) -> Self {
        let position = game.position().clone();
        let final_score = game.verdict().map(|verdict| match verdict.winner {
            Some(winner) if winner == position.to_move() => 1.0,
            Some(_) => 0.0,
            None => 0.5,
        });
        Self { position, final_score }
    }

    fn judge(&self, engine: &mut Engine) -> (f32, Vec<(Point, f32)>) {
        if let Some(score) = self.final_score {
            return (score, Vec::new());
        }
        let glance = engine.glance(&self.position).expect("the game is not over");
        (glance.score, glance.chances)
    }
}
