//! The latest archives of games. They stay here, and the page asks what was played from each position.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use goren_rules::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    error::{Error, ErrorKind},
    files, json, position,
    request::Request,
};
use crate::played::Archive;

const MOST_ARCHIVES: usize = 4;

/// An archive that is held.
#[derive(Serialize, JsonSchema)]
pub struct HeldArchive {
    /// The number under which it is held.
    archive: u64,
    /// How many of its games could be read.
    games: usize,
}

/// What was played from a position, in any order of moves and mirrored.
#[derive(Serialize, JsonSchema)]
pub struct PlayedMoves {
    /// How many games reach it.
    games: u64,
    /// The commonest first. A move stands for its mirror images too.
    moves: Vec<PlayedMove>,
}

#[derive(Serialize, JsonSchema)]
struct PlayedMove {
    #[serde(rename = "move")]
    point: Point,
    /// The other points that the position's symmetry makes the same move.
    images: Vec<Point>,
    played: u64,
    /// Its player's points: 1 for a win, and a half for a draw.
    scored: f64,
    /// The games that have no result.
    unfinished: u64,
}

/// The newest is first.
#[derive(Debug, Default)]
pub struct RecentArchives(Mutex<VecDeque<(u64, Arc<Archive>)>>);

impl RecentArchives {
    fn kept(&self) -> MutexGuard<'_, VecDeque<(u64, Arc<Archive>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn open(&self, request: &Request<'_>) -> Result<String, Error> {
        let archive = files::archive(request.body, &request.parse_query()?)?;
        let held = HeldArchive { archive: request.id, games: archive.len() };
        let mut kept = self.kept();
        kept.push_front((request.id, archive.into()));
        kept.truncate(MOST_ARCHIVES);
        json::text(&held)
    }

    /// For a position with the further key `archive`.
    pub fn played(&self, body: &[u8]) -> Result<String, Error> {
        #[derive(Deserialize)]
        struct Keys {
            archive: u64,
        }
        let Keys { archive } = json::parse(body)?;
        let (game, record) = position::read(body, &["archive"])?;
        let found = self.kept().iter().find(|held| held.0 == archive).map(|held| held.1.clone());
        let archive = found.ok_or_else(|| {
            Error::new(ErrorKind::LibraryGone, "that archive is no longer held; open it again")
        })?;
        let played = archive.played(game.position());
        let moves = played.commonest().into_iter().map(|point| {
            let tally = played.of(point);
            PlayedMove {
                point,
                images: played.other_images(point),
                played: tally.played,
                scored: tally.scored,
                unfinished: tally.unfinished,
            }
        });
        position::answer(record.id, PlayedMoves { games: played.games(), moves: moves.collect() })
    }
}
