//! A live game, which refuses the illegal move that a record would score as a loss.

use std::collections::BTreeMap;

use goren_rules::{Color, Game, Move, Point};
use goren_study::Judgement;
use serde::Serialize;

use crate::{
    position::{PlainPosition, read_move},
    refusal::Refused,
};

#[derive(Serialize)]
pub struct Standing {
    judgement: Judgement,
    to_move: Color,
    stones: BTreeMap<Point, Color>,
    legal_points: Vec<Point>,
}

pub fn standing(position: &str, next: Option<&str>) -> Result<Standing, Refused> {
    let plain = PlainPosition::read(position)?;
    let mut game = plain.start()?;
    for (number, played) in (1..).zip(&plain.moves) {
        play(&mut game, played).map_err(|refused| refused.at_move(number))?;
    }
    if let Some(next) = next {
        play(&mut game, next)?;
    }
    let board = game.position();
    let stone_on = |point| Some((point, board.stone(point)?));
    Ok(Standing {
        judgement: Judgement::new(&game, &plain.record(&game)),
        to_move: board.to_move(),
        stones: board.size().points().filter_map(stone_on).collect(),
        legal_points: game.legal_moves().filter_map(Move::point).collect(),
    })
}

fn play(game: &mut Game, next: &str) -> Result<(), Refused> {
    Ok(game.try_play(read_move(next)?)?)
}
