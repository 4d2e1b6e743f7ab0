//! The package's exceptions, and the values whose parsing raises them.

use std::{fmt::Display, str::FromStr};

use goren_records::Hint;
use pyo3::{exceptions::PyValueError, import_exception, prelude::*};
use serde::Serialize;

import_exception!(goren.errors, BookError);
import_exception!(goren.errors, FormatError);
import_exception!(goren.errors, IllegalMove);
import_exception!(goren.errors, InvalidProof);
import_exception!(goren.errors, PastLimit);

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn parse<T: FromStr<Err: Display>>(text: &str) -> PyResult<T> {
    text.parse().map_err(bad_value)
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(bad_value)
}

/// A value of goren's own as Python's lists and dicts.
pub fn plain<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json(value)?,))
}

pub fn bad_format(error: goren_records::Error) -> PyErr {
    FormatError::new_err(with_keywords(&error.to_string(), error.hints()))
}

/// The message, followed by the arguments that might mend it.
pub fn with_keywords(message: &str, hints: &[Hint]) -> String {
    let keyword = |hint: &Hint| {
        Some(match hint {
            Hint::Rule => "rule=",
            Hint::Size => "size=",
            Hint::ToMove => "to_move=",
            Hint::From => "format=",
            Hint::Encoding | Hint::OutputEncoding => "encoding=",
            Hint::RowsDown => "rows_down=True",
            Hint::Lines => "lines=",
            Hint::SkipI => "skip_i=True",
            Hint::SwapSigns => "swap_signs=True",
            _ => return None,
        })
    };
    let keywords: Vec<_> = hints.iter().filter_map(keyword).collect();
    if keywords.is_empty() {
        message.to_owned()
    } else {
        format!("{message} ({})", keywords.join(", or "))
    }
}
