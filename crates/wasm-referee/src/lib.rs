//! The referee alone (`web/package/referee.js`). It has no search, no network and no reader of
//! files, so a board can be played on while those load. It keeps nothing between calls.

#![cfg(feature = "wasm")]

mod game;
mod judge;
mod position;
mod refusal;

use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::refusal::Refused;

/// What the route `judge` answers for a plain JSON position.
///
/// # Errors
///
/// The refusal as JSON. The route itself reads more.
#[wasm_bindgen]
pub fn judge(position: &str) -> Result<String, String> {
    as_json(judge::judge(position))
}

/// How a live game stands after a plain JSON position, and after `next` if that is given.
///
/// # Errors
///
/// The refusal as JSON.
#[wasm_bindgen]
pub fn play(position: &str, next: Option<String>) -> Result<String, String> {
    as_json(game::standing(position, next.as_deref()))
}

fn as_json(answer: Result<impl Serialize, Refused>) -> Result<String, String> {
    match answer {
        Ok(answer) => Ok(json!(answer).to_string()),
        Err(refused) => Err(json!(refused).to_string()),
    }
}
