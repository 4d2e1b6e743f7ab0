//! Where was the game won and lost?

mod better;
mod lessons;
mod marks;
mod notes;
mod scores;

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use goren_rules::{Color, Game, Move, Position, Proof, Reason};
use serde::{Deserialize, Serialize};

pub use self::notes::{Mark, MarkKind, Merit, Note, Slip};
use super::{Analyst, after};
use crate::{
    answer::{Answer, Outcome},
    driver::root::Root,
    options::Options,
};

/// A game, move by move. As JSON it has the keys that the program's `review` adds to `judge`'s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Review {
    /// One for each move, up to the deciding one.
    pub notes: Vec<Note>,
    /// For an unfinished game, the answer for its last position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Answer>,
    /// The game was *dead* after this many moves: from there on every position is proved drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawn_from: Option<usize>,
    /// Whether the review was cancelled.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// So many notes, from the first on, had not had their whole search by then. They hold only the
    /// marks that are proved.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unsearched: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// How a running [`Analyst::review`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewProgress<'a> {
    /// The number of notes whose position has been searched.
    pub done: usize,
    /// The number of notes.
    pub total: usize,
    /// The note that is new or has changed.
    pub note: &'a Note,
}

impl Analyst {
    /// Solves the position before each move, from the last to the first, and marks the turning
    /// points. The limits in `options` hold for each position. With a limit on nodes and none
    /// on time, the review is the same on every run. With [`Options::estimate`] every note gets a
    /// score, and the slips are named.
    ///
    /// ```
    /// use goren_rules::{Game, Position, Rule, Size};
    /// use goren_solver::{Analyst, MarkKind, Options};
    ///
    /// let mut game = Game::new(Position::new(Rule::Freestyle, Size::default()));
    /// for text in ["g8", "a1", "h8", "o15", "i8", "a15", "j8", "k8", "f8"] {
    ///     game.play(text.parse()?)?;
    /// }
    /// let mut options = Options::default();
    /// options.depth = Some(3);
    /// let review = Analyst::new().review(&game, &options);
    /// let mark = review.notes[5].mark.as_ref().expect("White left a three open");
    /// assert_eq!(mark.kind, MarkKind::AllowedWin);
    /// assert_eq!(mark.better, ["f8".parse()?, "j8".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, game: &Game, options: &Options) -> Review {
        self.review_watched(game, options, &mut |_| {})
    }

    /// As [`review`](Self::review), giving `watch` each note when its position is solved, and
    /// again if it is marked.
    pub fn review_watched(
        &self,
        game: &Game,
        options: &Options,
        watch: &mut (dyn FnMut(&ReviewProgress<'_>) + Send),
    ) -> Review {
        let game = &without_resignation(game);
        let total = game.verdict().map_or(game.moves().len(), |verdict| verdict.at);
        let positions = positions(game, total);
        let unsolved = |index: usize| Note {
            number: index + 1,
            color: positions[index].to_move(),
            // The last position of an unfinished game has no move; its note is taken off below.
            played: game.moves().get(index).copied().unwrap_or(Move::Pass),
            before: Answer {
                pass_draws: index > 0 && game.moves()[index - 1] == Move::Pass,
                ..Answer::bare(Outcome::Unknown)
            },
            forced_win: None,
            atlas: None,
            mark: None,
            score: None,
            slip: None,
        };
        let mut notes: Vec<_> = (0..positions.len()).map(unsolved).collect();

        let is_repeatable = options.nodes.is_some();
        let mut pool = if is_repeatable { self.forgetful_pool() } else { self.pool() };
        let (watcher, unsearched) = (Mutex::new((0, &mut *watch)), AtomicUsize::new(0));
        pool.share(notes.iter_mut().zip(&positions).rev(), |solver, (note, position)| {
            let number = note.number;
            let is_cut = || {
                let is_cancelled = options.cancel.is_cancelled();
                if is_cancelled {
                    unsearched.fetch_max(number, Relaxed);
                }
                is_cancelled
            };
            if is_cut() {
                return;
            }
            let root = Root { pass_draws: note.before.pass_draws, ..Root::of(position) };
            note.before = solver.solve_root(root, options, &mut |_| {});
            note.forced_win = winner(note);
            note.atlas = note.before.atlas;
            if note.before.result == Outcome::Unknown && is_cut() {
                return;
            }
            if note.number <= total {
                let (done, watch) = &mut *watcher.lock().unwrap_or_else(PoisonError::into_inner);
                *done += 1;
                watch(&ReviewProgress { done: *done, total, note });
            }
        });
        let done = watcher.into_inner().unwrap_or_else(PoisonError::into_inner).0;

        if options.is_exhaustive() && !options.all {
            inherit_wins(&mut notes, &positions);
        }
        if is_repeatable {
            // The searches for a better move share their nodes, so they must come in one order.
            pool = self.with_threads(1).pool();
        }
        let unsearched = unsearched.into_inner().min(total);
        let is_scored = options.estimate;
        let options = &Options { estimate: false, ..options.clone() };
        marks::mark(&mut notes, &positions, game, unsearched, options, &mut pool);
        lessons::join_missed_wins(&mut notes);
        lessons::mark_visible_mistake(&mut notes, &positions, options, &mut pool);
        lessons::add_threats(&mut notes, &positions, options, &mut pool);
        drop(pool);
        if is_scored {
            scores::Scorer { analyst: self, game, positions: &positions, options }
                .score(&mut notes);
        }
        let is_drawn = |note: &&Note| note.before.result == Outcome::None;
        let has_no_winner = game.verdict().is_none_or(|verdict| verdict.winner.is_none());
        let dead = notes.iter().rev().take_while(is_drawn).last();
        let drawn_from =
            dead.filter(|_| has_no_winner && options.is_exhaustive()).map(|note| note.number - 1);
        let last = notes.split_off(total).pop().map(|note| note.before);
        for note in notes.iter().filter(|note| note.mark.is_some()) {
            watch(&ReviewProgress { done, total, note });
        }
        Review { notes, last, drawn_from, interrupted: options.cancel.is_cancelled(), unsearched }
    }
}

/// A resignation proves nothing, so the game counts as unfinished at that point.
fn without_resignation(game: &Game) -> Game {
    match game.verdict() {
        Some(verdict) if verdict.reason == Reason::Resignation => {
            let mut open = game.truncated(verdict.at);
            open.undo();
            open
        }
        _ => game.clone(),
    }
}

/// The positions before the first `count` moves, and the last one if the game is unfinished.
fn positions(game: &Game, count: usize) -> Vec<Position> {
    let mut positions = vec![game.start().clone()];
    let wanted = count + usize::from(game.verdict().is_none());
    for &next in game.moves().iter().take(wanted.saturating_sub(1)) {
        positions.push(after(&positions[positions.len() - 1], next));
    }
    positions.truncate(wanted);
    positions
}

fn winner(note: &Note) -> Option<Color> {
    match note.before.result {
        Outcome::Win => Some(note.color),
        Outcome::Loss => Some(!note.color),
        _ => None,
    }
}

/// A move that leads to a proved loss wins, even if the search before it ran out of time.
fn inherit_wins(notes: &mut [Note], positions: &[Position]) {
    for index in 1..notes.len() {
        let [note, next] = &mut notes[index - 1..=index] else { continue };
        let (Outcome::Unknown, Outcome::Loss, Move::Place(point)) =
            (note.before.result, next.before.result, note.played)
        else {
            continue;
        };
        note.forced_win = Some(note.color);
        note.before.result = Outcome::Win;
        note.before.plies = next.before.plies.map(|plies| plies + 1);
        note.before.moves = vec![point];
        note.before.estimate = None;
        note.before.line = [&[note.played][..], &next.before.line].concat();
        let from_before = |mut proof: Proof| {
            proof.position = positions[index - 1].clone();
            proof.nodes[0].play = Some(note.played);
            proof
        };
        let later = next.before.proof.as_ref();
        note.before.proof = later.and_then(|proof| from_before(proof.unfold()).fold().ok());
    }
}
