//! The expected score at every move, and the slips.
//!
//! Two searches of neighbouring positions may differ by chance. So a fall in the score only makes a
//! move a suspect, and it is then weighed beside the best moves in one search.

use goren_rules::{Color, Game, Position};

use super::{Note, Slip};
use crate::{
    analysis::{Analyst, Engine, for_side},
    answer::{Estimate, Outcome},
    board::{Cell, CellSet, without_mirror_images},
    driver::pool::Pool,
    options::Options,
    play::{NODES_A_SECOND, Weighing},
    solver::Solver,
};

/// A move is a suspect if its player's score falls by so much, and a slip if it is this far behind the best.
const SUSPECT: f64 = 0.1;
const SLIP: f64 = 0.15;
/// Up to so many better moves are named, if they are this near the best.
const BETTER_MOVES: usize = 2;
const AS_GOOD: f64 = 0.04;
/// The most nodes for a position in a review of threats or to a depth, which seldom uses its time.
const BRIEF_NODES: u64 = 10_000;

pub(super) struct Scorer<'a> {
    pub analyst: &'a Analyst,
    pub game: &'a Game,
    /// One for each note. An unfinished game ends with one that has no move.
    pub positions: &'a [Position],
    pub options: &'a Options,
}

impl Scorer<'_> {
    pub fn score(&self, notes: &mut [Note]) {
        // Each search has an engine of its own, so that it is the same whichever thread gets it.
        let mut pool =
            Pool::new(self.analyst.threads, self.analyst.memory_mb, |megabytes| megabytes);
        let engine = |megabytes| Engine::new(Solver::new().with_memory(megabytes));
        pool.share(notes.iter_mut().zip(self.positions), |&mut megabytes, (note, position)| {
            note.score = self.proved(note).or_else(|| {
                let known = note.before.estimate.clone();
                let found = known.or_else(|| engine(megabytes).estimate(position, &self.brief()));
                Some(estimated(note, found.map_or(0.5, |estimate| estimate.score())))
            });
        });

        let mut weighed = vec![Vec::new(); notes.len()];
        let suspects = weighed.iter_mut().enumerate().filter(|&(at, _)| self.is_suspect(notes, at));
        pool.share(suspects, |&mut megabytes, (at, estimates)| {
            *estimates = self.weigh(&mut engine(megabytes), &notes[at]);
        });
        // From the last to the first, so that the score after a move is final when the move is judged.
        for (at, estimates) in weighed.iter().enumerate().rev() {
            self.judge(notes, at, estimates);
        }
    }

    fn proved(&self, note: &Note) -> Option<f64> {
        let is_drawn = self.options.is_exhaustive() && note.before.result == Outcome::None;
        note.forced_win.map(points_of_black).or(is_drawn.then_some(0.5))
    }

    /// These end by their nodes alone, so that a review to a depth is the same on every run.
    fn brief(&self) -> Options {
        let in_time = self.options.time.map(|time| time.as_secs_f64() * NODES_A_SECOND / 4.0);
        let limits = in_time.map(|nodes| nodes as u64).into_iter().chain(self.options.nodes);
        Options {
            cancel: self.options.cancel.clone(),
            ..Options::of_nodes(limits.fold(BRIEF_NODES, u64::min))
        }
    }

    /// By how much the score of the player of the move `at` falls, if it is a move.
    fn fall(&self, notes: &[Note], at: usize) -> Option<f64> {
        let at_the_end = || Some(self.game.verdict()?.winner.map_or(0.5, points_of_black));
        let after = notes.get(at + 1).map_or_else(at_the_end, |next| next.score)?;
        let mover = notes[at].color;
        Some(for_side(mover, notes[at].score?) - for_side(mover, after))
    }

    fn is_suspect(&self, notes: &[Note], at: usize) -> bool {
        let note = &notes[at];
        let is_open = note.mark.is_none() && self.proved(note).is_none();
        is_open && !self.options.cancel.is_cancelled() && self.fall(notes, at) >= Some(SUSPECT)
    }

    /// The best moves and the one that was played, the best first.
    fn weigh(&self, engine: &mut Engine, note: &Note) -> Vec<Estimate> {
        let position = &self.positions[note.number - 1];
        let played = note.played.point();
        // Of its mirror images, the move itself stands for all.
        let among =
            without_mirror_images(position, played.into_iter().chain(position.legal_points()));
        let weighing = Weighing {
            best: BETTER_MOVES,
            among: among.into_iter().map(Cell::from).collect(),
            named: played.into_iter().map(Cell::from).collect::<CellSet>(),
        };
        let limits =
            if self.options.is_exhaustive() { self.options.limits() } else { self.brief() };
        engine.estimates(position, &weighing, &limits)
    }

    fn judge(&self, notes: &mut [Note], at: usize, estimates: &[Estimate]) {
        let Some(best) = estimates.first().filter(|_| !self.options.cancel.is_cancelled()) else {
            return;
        };
        let played = notes[at].played.point();
        // A pass is not weighed, so its fall stands.
        let own = estimates.iter().find(|one| one.point() == played).map_or(0.0, Estimate::score);
        notes[at].score = Some(estimated(&notes[at], best.score()));
        let lost = self.fall(notes, at).unwrap_or(0.0);
        if best.score() - own >= SLIP && lost >= SLIP {
            let as_good = estimates.iter().filter(|other| best.score() - other.score() <= AS_GOOD);
            let better = as_good.filter_map(Estimate::point).collect();
            notes[at].slip = Some(Slip { lost: thousandths(lost), better });
        }
    }
}

fn points_of_black(winner: Color) -> f64 {
    f64::from(winner == Color::Black)
}

/// Black's score before `note`, from its player's `own`. It is never one of those that stand for a proof.
fn estimated(note: &Note, own: f64) -> f64 {
    let own = if note.before.pass_draws { own.max(0.5) } else { own };
    let own = thousandths(own).clamp(0.001, 0.999);
    thousandths(for_side(note.color, if own == 0.5 { 0.501 } else { own }))
}

fn thousandths(score: f64) -> f64 {
    (score * 1000.0).round() / 1000.0
}
