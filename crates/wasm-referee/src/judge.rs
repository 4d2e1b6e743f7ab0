//! The answer of the route `judge`, whose table would bring every search with it.
//! `web/tests/referee.test.js` holds the two to the same answers.

use goren_study::service::Judged;

use crate::{
    position::{PlainPosition, read_move},
    refusal::Refused,
};

pub fn judge(position: &str) -> Result<Judged, Refused> {
    let plain = PlainPosition::read(position)?;
    let mut game = plain.start()?;
    for played in &plain.moves {
        game.play(read_move(played)?).map_err(Refused::invalid)?;
    }
    Ok(Judged::new(&game, &plain.record(&game)))
}
