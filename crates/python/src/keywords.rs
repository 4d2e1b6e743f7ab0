//! The keywords of a search, checked.

use goren_study::{Question, Resources};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use serde_json::{Map, Value};

use crate::{
    errors::{bad_value, json},
    waiting::cores,
};

const MOST_THREADS: usize = 1024;
const MOST_MEGABYTES: usize = 1 << 24;

/// They go by way of JSON, so that Python names and checks them as the page's requests do.
pub fn question(keywords: &Bound<'_, PyDict>) -> PyResult<Question> {
    let mut keys = Map::new();
    for (name, value) in keywords {
        let name: String = name.extract()?;
        let value = scalar(&name, &value)?;
        keys.insert(name, value);
    }
    Question::from_json(json(&keys)?.as_bytes()).map_err(bad_value)
}

/// Unlike Python's own `json`, it takes NumPy's numbers and infinity.
fn scalar(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Value> {
    if value.is_none() {
        Ok(Value::Null)
    } else if let Ok(flag) = value.extract::<bool>() {
        Ok(flag.into())
    } else if let Ok(word) = value.extract::<String>() {
        Ok(word.into())
    } else if let Ok(whole) = value.extract::<i64>() {
        Ok(whole.into())
    } else if let Ok(number) = value.extract::<f64>() {
        if number.is_nan() {
            return Err(bad_value(format!("{name} is nan; give a number")));
        }
        Ok(number.clamp(f64::MIN, f64::MAX).into())
    } else {
        Err(PyTypeError::new_err(format!("{name} is {value:?}; give a number, a word or a bool")))
    }
}

pub fn resources(threads: Option<i64>, memory: Option<i64>) -> PyResult<Resources> {
    let threads = threads.map(|threads| at_least(1, "threads", threads)).transpose()?;
    let megabytes = memory.map(|memory| at_least(1, "memory", memory)).transpose()?;
    Ok(Resources {
        threads: threads.unwrap_or_else(cores).min(MOST_THREADS),
        megabytes: megabytes.unwrap_or(Resources::DEFAULT_MEGABYTES).min(MOST_MEGABYTES),
    })
}

pub fn at_least(least: i64, name: &str, value: i64) -> PyResult<usize> {
    if value < least {
        return Err(bad_value(format!("{name} is {value}; give {least} or more")));
    }
    Ok(usize::try_from(value).unwrap_or(usize::MAX))
}
