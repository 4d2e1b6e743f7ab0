//! Game files, read and written.

use std::{
    fs::File,
    io::{Cursor, Read},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use goren_records::{ErrorKind, GameResult, Lines, ReadOptions, Record, Writer};
use goren_rules::Color;
use pyo3::{prelude::*, types::PyDict};
use serde_json::json;

use crate::{
    board::{Board, size},
    errors::{bad_format, bad_value, parse, plain, with_keywords},
};

/// The keywords of `goren.read`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    rule: Option<String>,
    size: Option<i64>,
    #[pyo3(default)]
    assumed_size: Option<i64>,
    to_move: Option<String>,
    format: Option<String>,
    encoding: Option<String>,
    lines: Option<String>,
    rows_down: bool,
    skip_i: bool,
    swap_signs: bool,
}

/// The games of one file or text. A bad one raises, and the rest still follow.
#[pyclass(frozen)]
pub struct Reader(Mutex<Option<goren_records::Reader<'static>>>);

#[pymethods]
impl Reader {
    /// A file that `may_be_stray`, and is no game, has none.
    #[new]
    fn new(
        py: Python<'_>,
        path: Option<PathBuf>,
        data: Vec<u8>,
        keywords: Keywords,
        may_be_stray: bool,
    ) -> PyResult<Self> {
        let mut options = ReadOptions::default();
        options.rule = keywords.rule.as_deref().map(parse).transpose()?;
        options.size = keywords.size.map(size).transpose()?;
        options.assumed_size = keywords.assumed_size.map(size).transpose()?;
        options.to_move = keywords.to_move.as_deref().map(parse).transpose()?;
        options.from = keywords.format.as_deref().map(parse).transpose()?;
        options.encoding = keywords.encoding.as_deref().map(parse).transpose()?;
        options.lines = match keywords.lines.as_deref() {
            None => None,
            Some("separate") => Some(Lines::Separate),
            Some("joined") => Some(Lines::Joined),
            Some(_) => return Err(bad_value("lines is \"separate\" or \"joined\"")),
        };
        (options.rows_down, options.skip_i, options.swap_signs) =
            (keywords.rows_down, keywords.skip_i, keywords.swap_signs);
        options.file_name =
            path.as_ref().and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
        options.may_be_stray = may_be_stray;
        let input: Box<dyn Read + Send> = match path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(Cursor::new(data)),
        };
        match py.detach(|| goren_records::Reader::new(input, &options)) {
            Err(error) if may_be_stray && error.kind() == ErrorKind::NotAGame => {
                Ok(Self(None.into()))
            }
            reader => Ok(Self(Some(reader.map_err(bad_format)?).into())),
        }
    }

    /// The next game, with the reader's warnings.
    fn next(&self, py: Python<'_>) -> PyResult<Option<(Board, Vec<String>)>> {
        let next =
            py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).as_mut()?.next());
        let Some(record) = next.transpose().map_err(bad_format)? else { return Ok(None) };
        let warnings = record
            .warnings
            .iter()
            .map(|warning| with_keywords(&warning.message, warning.hints))
            .collect();
        let game = record.game().map_err(bad_format)?;
        Ok(Some((Board { game, record: Some(Arc::new(record)), info: None }, warnings)))
    }
}

pub fn info<'py>(
    py: Python<'py>,
    Record { id, info, .. }: &Record,
) -> PyResult<Bound<'py, PyDict>> {
    let mut keys = json!({
        "id": id, "black": info.black, "white": info.white, "title": info.title, "event": info.event,
        "date": info.date, "recorded": info.result, "task": info.task,
        "answer": Some(&info.answer).filter(|points| !points.is_empty()),
    });
    keys.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    Ok(plain(py, &keys)?.cast_into()?)
}

/// The record of `board`, with what its `info` says now.
pub fn described(py: Python<'_>, board: &Board) -> PyResult<Record> {
    let mut record = board.record();
    let Some(given) = board.info.as_ref().map(|info| info.bind(py)) else { return Ok(record) };
    let value = |key| given.get_item(key).map(|found| found.filter(|value| !value.is_none()));
    let info = &mut record.info;
    let texts = [
        ("black", &mut info.black),
        ("white", &mut info.white),
        ("title", &mut info.title),
        ("event", &mut info.event),
        ("date", &mut info.date),
    ];
    for (key, text) in texts {
        *text = value(key)?.map(|value| value.to_string());
    }
    info.result = value("recorded")?.map(|name| outcome(&name.to_string())).transpose()?;
    info.task = value("task")?.map(|name| parse(&name.to_string())).transpose()?;
    let answer = value("answer")?.map(|points| points.extract::<Vec<String>>()).transpose()?;
    info.answer = answer.iter().flatten().map(|point| parse(point)).collect::<PyResult<_>>()?;
    let id = given
        .get_item("id")?
        .map(|id| py.import("json")?.call_method1("dumps", (id,))?.extract::<String>());
    record.id = id
        .transpose()?
        .map(|id| serde_json::from_str(&id))
        .transpose()
        .map_err(bad_value)?
        .flatten();
    Ok(record)
}

fn outcome(name: &str) -> PyResult<GameResult> {
    let outcomes = [GameResult::Win(Color::Black), GameResult::Win(Color::White), GameResult::Draw];
    outcomes.into_iter().find(|outcome| outcome.name() == name).ok_or_else(|| {
        bad_value(format_args!(r#"info["recorded"] is {name:?}; give "black", "white" or "draw""#))
    })
}

/// Games as a whole file.
#[pyclass(frozen, get_all)]
#[derive(Default)]
pub struct Written {
    data: Vec<u8>,
    games: usize,
    /// Of what the format could not hold.
    warnings: Vec<String>,
    /// The files that games were read from with text that could not be decoded.
    damaged: Vec<String>,
}

/// The file that `board` was read from.
fn source(py: Python<'_>, board: &Board) -> Option<String> {
    board.info.as_ref()?.bind(py).get_item("source").ok()??.extract().ok()
}

#[pyfunction]
pub fn write(boards: &Bound<'_, PyAny>, format: &str, encoding: Option<&str>) -> PyResult<Written> {
    let mut writer =
        Writer::new(Vec::new(), format.parse().map_err(bad_format)?).map_err(bad_format)?;
    if let Some(encoding) = encoding {
        writer = writer.with_encoding(parse(encoding)?).map_err(bad_format)?;
    }
    let mut written = Written::default();
    let warnings = &mut written.warnings;
    for board in boards.try_iter()? {
        let board = board?;
        let board = board.extract::<PyRef<'_, Board>>()?;
        let record = described(boards.py(), &board)?;
        written.games += 1;
        if record.has_undecoded_bytes() {
            written.damaged.extend(source(boards.py(), &board));
            written.damaged.dedup();
        }
        for loss in writer.write(&record).map_err(bad_format)? {
            let warning = format!("the {format} format cannot hold {loss}");
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        }
        boards.py().check_signals()?;
    }
    warnings.extend(writer.warning().map(|warning| with_keywords(&warning.message, warning.hints)));
    written.data = writer.finish().map_err(bad_format)?;
    Ok(written)
}
