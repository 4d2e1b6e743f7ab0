//! Games that are kept in memory, to be asked about one position after another.

use goren_records::{Error, GameResult, Record};
use goren_rules::{Move, Position};

use super::{Finder, Played, finder::moves_on_board};

/// It counts as a [`Census`](super::Census) does, but takes the games first and the positions later.
#[derive(Debug, Default)]
pub(crate) struct Archive {
    /// Games that follow each other share theirs, if it is the same.
    starts: Vec<Position>,
    games: Vec<KeptGame>,
}

#[derive(Debug)]
struct KeptGame {
    start: usize,
    moves: Box<[Move]>,
    result: Option<GameResult>,
}

impl Archive {
    /// Adds the main line of `record`, with the board's result or else the file's.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        let game = record.game()?;
        if self.starts.last() != Some(game.start()) {
            self.starts.push(game.start().clone());
        }
        self.games.push(KeptGame {
            start: self.starts.len() - 1,
            moves: moves_on_board(&game).into(),
            result: GameResult::of(&game).or(record.info.result),
        });
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Games of another rule or board size are left out.
    pub fn played(&self, position: &Position) -> Played {
        let mut finder = Finder::default();
        finder.add(position, false);
        let mut played = Played::new(position);
        for game in &self.games {
            finder.each_along(&self.starts[game.start], &game.moves, false, |_, reached| {
                played.count(game.moves.get(reached.after).copied(), reached.symmetry, game.result);
            });
        }
        played
    }
}
