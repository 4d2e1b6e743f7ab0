//! `goren.Board`

use std::{collections::BTreeMap, sync::Arc};

use goren_records::{Diagram, Format, Lines, ReadOptions, Reader, Record, board_svg};
use goren_rules::{Color, Game, Move, Point, Position, Rule, Size, Symmetry, Undone};
use goren_study::{Judgement, with_main_line};
use pyo3::{
    exceptions::{PyIndexError, PyTypeError},
    prelude::*,
    types::{PyByteArray, PyDict, PyString},
};

use crate::{
    errors::{FormatError, IllegalMove, bad_format, bad_value, json, parse, plain},
    files::described,
    played::Finder,
};

/// A game: a starting position, the moves played from it, and the referee.
///
/// `rule` is freestyle, standard, renju, caro or caro-overline, and `size` is from 5 to 26. `black` and
/// `white` are set-up stones. A move is a point such as "h8", or "pass".
#[pyclass(module = "goren")]
pub struct Board {
    pub game: Game,
    /// The record that it was read from, with its variations and comments.
    pub record: Option<Arc<Record>>,
    pub info: Option<Py<PyDict>>,
}

pub fn size(side: i64) -> PyResult<Size> {
    parse(&side.to_string())
}

/// The place of `point` in an array that lies as the board is drawn.
pub fn flat_index(point: Point, size: Size) -> usize {
    let side = usize::from(size.get());
    (side - 1 - usize::from(point.row())) * side + usize::from(point.column())
}

pub fn names<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

impl Board {
    pub fn of(game: Game) -> Self {
        Self { game, record: None, info: None }
    }

    /// Its record, with what has been played or taken back since it was read.
    pub fn record(&self) -> Record {
        match self.record.as_deref() {
            Some(record) if record.game().is_ok_and(|game| game == self.game) => record.clone(),
            Some(record) => with_main_line(record, &self.game),
            None => Record::from_game(&self.game),
        }
    }

    /// Whether it was read from a file that names no rule.
    pub fn rule_assumed(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.rule.is_none())
    }

    /// A text such as "h8i9", or a list of moves and indices. They are not refereed.
    pub fn read_moves(&self, given: &Bound<'_, PyAny>) -> PyResult<Vec<Move>> {
        let Ok(text) = given.cast::<PyString>() else {
            return given.try_iter()?.map(|next| self.next(&next?)).collect();
        };
        let text = text.to_str()?;
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        let mut options = ReadOptions::default();
        options.from = Some(Format::Moves);
        options.rule = Some(self.game.position().rule());
        options.size = Some(self.game.position().size());
        options.lines = Some(Lines::Joined);
        let refusal = |error: goren_records::Error| IllegalMove::new_err(error.to_string());
        let reader = Reader::new(text.as_bytes(), &options).map_err(refusal)?;
        let records = reader.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
        if let Some(doubt) = records.first().and_then(|record| record.warnings.first()) {
            return Err(IllegalMove::new_err(doubt.message.clone()));
        }
        match &records[..] {
            [record] => Ok(record.game().map_err(refusal)?.moves().to_vec()),
            _ => Err(IllegalMove::new_err("this is not one game; use goren.loads")),
        }
    }

    fn point_at(&self, index: i64) -> PyResult<Point> {
        let side = i64::from(self.game.position().size().get());
        let is_on = (0..side * side).contains(&index);
        let point = is_on
            .then(|| Point::new((index % side) as u8, (side - 1 - index / side) as u8))
            .flatten();
        point.ok_or_else(|| {
            IllegalMove::new_err(format!(
                "{index} is off the board; an index goes from 0 to {}",
                side * side - 1
            ))
        })
    }

    fn index_at(&self, point: Point) -> usize {
        flat_index(point, self.game.position().size())
    }

    fn next(&self, given: &Bound<'_, PyAny>) -> PyResult<Move> {
        if let Ok(text) = given.cast::<PyString>() {
            return text
                .to_str()?
                .trim()
                .parse::<Move>()
                .map_err(|error| IllegalMove::new_err(error.to_string()));
        }
        let index = given.extract().map_err(|_| {
            PyTypeError::new_err("a move is a text such as \"h8\", or an index into the flat array")
        })?;
        self.point_at(index).map(Move::Place)
    }

    fn array<'py>(
        &self,
        py: Python<'py>,
        kind: &str,
        values: impl Iterator<Item = (Point, i8)>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let side = usize::from(self.game.position().size().get());
        let mut cells = vec![0; side * side];
        values.for_each(|(point, value)| cells[self.index_at(point)] = value as u8);
        py.import("numpy")?
            .call_method1("ndarray", ((side, side), kind, PyByteArray::new(py, &cells)))
    }

    fn legal_points(&self) -> impl Iterator<Item = Point> + '_ {
        self.game.legal_moves().filter_map(Move::point)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (rule = "freestyle", size = 15, *, black = None, white = None, to_move = None))]
    fn new(
        rule: &str,
        size: i64,
        black: Option<Vec<String>>,
        white: Option<Vec<String>>,
        to_move: Option<&str>,
    ) -> PyResult<Self> {
        let [black, white] = [black, white].map(|points| {
            points.iter().flatten().map(|point| parse(point)).collect::<PyResult<Vec<_>>>()
        });
        let position = Position::with_stones(
            parse(rule)?,
            self::size(size)?,
            &black?,
            &white?,
            to_move.map(parse).transpose()?,
        );
        Ok(Self::of(Game::new(position.map_err(bad_value)?)))
    }

    /// The board after `moves`: a text such as "h8i9", or a list. An illegal one raises IllegalMove.
    #[staticmethod]
    #[pyo3(signature = (moves, rule = "freestyle", size = 15))]
    fn from_moves(moves: &Bound<'_, PyAny>, rule: &str, size: i64) -> PyResult<Self> {
        let mut board = Self::new(rule, size, None, None, None)?;
        let moves = board.read_moves(moves)?;
        for (number, next) in (1..).zip(moves) {
            board
                .game
                .try_play(next)
                .map_err(|error| IllegalMove::new_err(format!("move {number}: {error}")))?;
        }
        Ok(board)
    }

    /// The position in a square array, laid out as by `to_array`. White may also be 2.
    #[staticmethod]
    #[pyo3(signature = (array, rule = "freestyle", to_move = None))]
    fn from_array(array: &Bound<'_, PyAny>, rule: &str, to_move: Option<&str>) -> PyResult<Self> {
        let rows = if array.hasattr("tolist")? { &array.call_method0("tolist")? } else { array };
        let rows: Vec<Vec<f64>> = rows
            .extract()
            .map_err(|_| bad_value("a board is a square array of numbers, with two dimensions"))?;
        if rows.iter().any(|row| row.len() != rows.len()) {
            return Err(bad_value(format!(
                "the array is not square; each of its {0} rows needs {0} numbers",
                rows.len()
            )));
        }
        let (empty, mut stones) =
            (Self::new(rule, rows.len() as i64, None, None, None)?, [Vec::new(), Vec::new()]);
        let white = if rows.iter().flatten().any(|&value| value == -1.0) { -1.0 } else { 2.0 };
        for (index, &value) in (0..).zip(rows.iter().flatten()).filter(|(_, value)| **value != 0.0)
        {
            let point = empty.point_at(index)?;
            if value != 1.0 && value != white {
                return Err(bad_value(format!(
                    "{point} holds {value}; use 1 for Black, -1 for White and 0 for a free point"
                )));
            }
            stones[usize::from(value == white)].push(point.to_string());
        }
        let [black, white] = stones;
        Self::new(rule, rows.len() as i64, Some(black), Some(white), to_move)
    }

    /// Plays a move, or the point with this index in the flat array. An illegal one raises IllegalMove.
    fn push(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.game
            .try_play(self.next(r#move)?)
            .map_err(|error| IllegalMove::new_err(error.to_string()))
    }

    /// Takes the last move back, and returns it.
    fn pop(&mut self) -> PyResult<String> {
        match self.game.undo() {
            Some(Undone::Move(last)) => Ok(last.to_string()),
            Some(_) => self.pop(),
            None => Err(PyIndexError::new_err("there is no move to take back")),
        }
    }

    /// How the game ended, or None while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(verdict) = self.game.verdict() else { return Ok(None) };
        let winner = verdict.winner.map(|winner| winner.to_string());
        let fields = (
            winner.clone().unwrap_or("draw".into()),
            winner,
            verdict.reason.to_string(),
            verdict.at,
            names(&verdict.row),
        );
        py.import("goren.outcome")?.call_method1("Outcome", fields).map(Some)
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    /// The rule's name.
    #[getter]
    fn rule(&self) -> String {
        self.game.position().rule().to_string()
    }

    /// The number of points on a side.
    #[getter]
    fn size(&self) -> u8 {
        self.game.position().size().get()
    }

    /// "black" or "white".
    #[getter]
    fn to_move(&self) -> String {
        self.game.position().to_move().to_string()
    }

    /// The moves so far.
    #[getter]
    fn moves(&self) -> Vec<String> {
        names(self.game.moves())
    }

    /// The points that `push` takes, by column and then row. A pass is legal too, and is not listed.
    #[getter]
    fn legal_moves(&self) -> Vec<String> {
        names(self.legal_points())
    }

    /// In renju, each point that would be a foul for Black, with the foul.
    #[getter]
    fn forbidden(&self) -> BTreeMap<String, String> {
        let has_fouls = self.game.position().rule() == Rule::Renju && !self.game.is_over();
        let fouls = if has_fouls { self.game.position().forbidden() } else { Vec::new() };
        fouls.into_iter().map(|(point, foul)| (point.to_string(), foul.to_string())).collect()
    }

    /// What its file says of the game: source, index, id, black, white, title, event, date, recorded, task,
    /// answer.
    #[getter]
    fn info(&mut self, py: Python<'_>) -> PyResult<Py<PyDict>> {
        let info = match (&self.info, &self.record) {
            (Some(info), _) => info.clone_ref(py),
            (None, Some(record)) => crate::files::info(py, record)?.unbind(),
            (None, None) => PyDict::new(py).unbind(),
        };
        Ok(self.info.insert(info).clone_ref(py))
    }

    /// The points that hold a stone of `color`.
    fn stones(&self, color: &str) -> PyResult<Vec<String>> {
        Ok(names(self.game.position().stones(parse(color)?)))
    }

    /// The referee's answer, with the keys of `goren judge --json`.
    fn judge<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        plain(py, &Judgement::new(&self.game, &described(py, self)?))
    }

    /// The stones as int8: 1 for Black, -1 for White. It lies as the board is drawn, so [-1, 0] is a1.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let of = |color, value| self.game.position().stones(color).map(move |point| (point, value));
        self.array(py, "int8", of(Color::Black, 1).chain(of(Color::White, -1)))
    }

    /// True for each of `legal_moves`, laid out as by `to_array`.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.array(py, "bool", self.legal_points().map(|point| (point, 1)))
    }

    /// The point with this index in the flat array.
    fn point(&self, index: i64) -> PyResult<String> {
        self.point_at(index).map(|point| point.to_string())
    }

    /// The index of a point in the flat array.
    fn index(&self, point: &str) -> PyResult<usize> {
        let point =
            Some(parse(point)?).filter(|&point| self.game.position().size().contains(point));
        point
            .map(|point| self.index_at(point))
            .ok_or_else(|| bad_value("the point is off the board"))
    }

    /// A text that names the position exactly: its rule, size, stones and side to move. It is the same in
    /// any order of moves, and if `symmetric` also for the position turned or flipped.
    #[pyo3(signature = (symmetric = false))]
    fn key(&self, symmetric: bool) -> String {
        let position = self.game.position();
        let others = if symmetric { &Symmetry::ALL[1..] } else { &[] };
        let images = others.iter().map(|&symmetry| position.transformed(symmetry).to_string());
        images.fold(position.to_string(), Ord::min)
    }

    /// The game turned or flipped, without its file's notes. `symmetry` is one of `goren.SYMMETRIES`, or its index there.
    fn transformed(&self, symmetry: &Bound<'_, PyAny>) -> PyResult<Self> {
        let symmetry = match symmetry.extract::<i64>() {
            Ok(index) => {
                let found = usize::try_from(index).ok().and_then(|index| Symmetry::ALL.get(index));
                *found
                    .ok_or_else(|| bad_value(format!("{index} is not a symmetry; give 0 to 7")))?
            }
            Err(_) => parse(&symmetry.extract::<String>()?)?,
        };
        Ok(Self::of(self.game.transformed(symmetry)))
    }

    /// Whether this game ever has the position of `board`, in any order of moves or mirrored.
    fn reaches(&self, board: &Self) -> bool {
        Finder::new(board).is_in(self)
    }

    /// A board that can be changed without changing this one.
    pub fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let info =
            self.info.as_ref().map(|info| info.bind(py).copy().map(Bound::unbind)).transpose()?;
        Ok(Self { game: self.game.clone(), record: self.record.clone(), info })
    }

    fn __eq__(&self, other: PyRef<'_, Self>) -> bool {
        self.game == other.game
    }

    fn __str__(&self) -> String {
        Diagram::of_game(&self.game).to_string().trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("<Board {}>", self.game)
    }

    fn _repr_svg_(&self) -> String {
        board_svg(&self.game, &[])
    }

    fn __getstate__(&self, py: Python<'_>) -> PyResult<State> {
        let sgf = self
            .record
            .as_ref()
            .map(|record| record.write(Format::Sgf))
            .transpose()
            .map_err(bad_format)?;
        Ok((
            json(&self.game)?,
            sgf.map(|sgf| sgf.bytes),
            self.info.as_ref().map(|info| info.clone_ref(py)),
        ))
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.rule(),)
    }

    fn __setstate__(&mut self, state: State) -> PyResult<()> {
        let (game, sgf, info) = state;
        let read =
            |sgf: Vec<u8>| Reader::new(&sgf[..], &ReadOptions::default())?.next().transpose();
        let record = sgf.map(read).transpose().map_err(bad_format)?.flatten().map(Arc::new);
        let game =
            serde_json::from_str(&game).map_err(|error| FormatError::new_err(error.to_string()))?;
        *self = Self { game, record, info };
        Ok(())
    }
}

/// The game in its own versioned JSON, its record as SGF, and `info`.
type State = (String, Option<Vec<u8>>, Option<Py<PyDict>>);
