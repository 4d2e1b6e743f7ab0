//! The expected score at every move, and the slips.
//!
//! Two searches of neighbouring positions may differ by chance. So a fall in the score only makes a
//! move a suspect, and it is then weighed beside the best moves in one search.
//! The same search sifts a mark's better moves, of which it is only proved that they meet the threats.

use goren_rules::{Color, Game, Point, Position};

use super::{Mark, MarkKind, Merit, Note, Slip};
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
/// A win that is kept seldom looks sure at once, so from a proved win the score must fall this far.
const SLIP_FROM_WIN: f64 = 0.4;
/// A mark's better move is dropped if its score is under this part of the best move's.
const SOUND_PART: f64 = 0.5;
/// A move with a lower score is not put forward in place of those.
const HOPELESS: f64 = 0.03;
/// A mark with more better moves than this has them left unweighed.
const MOST_SIFTED: usize = 12;
/// Up to so many better moves are named, if they are this near the best.
const BETTER_MOVES: usize = 2;
const AS_GOOD: f64 = 0.04;
/// A review of threats or to a depth is quick, and must stay so. These are its most nodes for a score, and for a suspect.
const BRIEF_NODES: u64 = 1_000;
const BRIEF_WEIGHING_NODES: u64 = 4_000;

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
                let found = known
                    .or_else(|| engine(megabytes).estimate(position, &self.brief(BRIEF_NODES)));
                Some(estimated(note, found.map_or(0.5, |estimate| estimate.score())))
            });
        });

        let mut weighed = vec![Vec::new(); notes.len()];
        let suspects =
            weighed.iter_mut().enumerate().filter(|&(at, _)| self.needs_weighing(notes, at));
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
    fn brief(&self, most_nodes: u64) -> Options {
        let in_time = self.options.time.map(|time| time.as_secs_f64() * NODES_A_SECOND / 4.0);
        let limits = in_time.map(|nodes| nodes as u64).into_iter().chain(self.options.nodes);
        Options {
            cancel: self.options.cancel.clone(),
            ..Options::of_nodes(limits.fold(most_nodes, u64::min))
        }
    }

    /// By how much the score of the player of the move `at` falls, if it is a move.
    fn fall(&self, notes: &[Note], at: usize) -> Option<f64> {
        let at_the_end = || Some(self.game.verdict()?.winner.map_or(0.5, points_of_black));
        let after = notes.get(at + 1).map_or_else(at_the_end, |next| next.score)?;
        let mover = notes[at].color;
        Some(for_side(mover, notes[at].score?) - for_side(mover, after))
    }

    fn needs_weighing(&self, notes: &[Note], at: usize) -> bool {
        let note = &notes[at];
        let is_told_earlier =
            |other: &Note| other.mark.iter().any(|mark| mark.again.contains(&note.number));
        match &note.mark {
            _ if self.options.cancel.is_cancelled() => false,
            Some(mark) => self.options.is_exhaustive() && is_siftable(mark),
            None => !notes.iter().any(is_told_earlier) && self.fall(notes, at) >= Some(SUSPECT),
        }
    }

    /// The best moves and the one that was played, the best first. For a mark, its better moves stand for that one.
    fn weigh(&self, engine: &mut Engine, note: &Note) -> Vec<Estimate> {
        let position = &self.positions[note.number - 1];
        let played = note.played.point();
        let named = note.mark.as_ref().map_or(Vec::from_iter(played), |mark| mark.better.clone());
        // Of its mirror images, a named move stands for all. A move that is proved to lose is out.
        let among = named.iter().copied().chain(played).chain(position.legal_points());
        let mut among = without_mirror_images(position, among);
        among.retain(|&point| note.mark.is_none() || Some(point) != played);
        let cells = |points: Vec<Point>| points.into_iter().map(Cell::from).collect::<CellSet>();
        let weighing = Weighing { best: BETTER_MOVES, among: cells(among), named: cells(named) };
        let limits = if self.options.is_exhaustive() {
            self.options.limits()
        } else {
            self.brief(BRIEF_WEIGHING_NODES)
        };
        engine.estimates(position, &weighing, &limits)
    }

    fn judge(&self, notes: &mut [Note], at: usize, estimates: &[Estimate]) {
        let Some(best) = estimates.first().filter(|_| !self.options.cancel.is_cancelled()) else {
            return;
        };
        let as_good = estimates.iter().filter(|other| best.score() - other.score() <= AS_GOOD);
        let as_good: Vec<Point> = as_good.filter_map(Estimate::point).collect();
        let behind = |point: Option<Point>| {
            // A pass is not weighed, and counts as the worst.
            let own = estimates.iter().find(|one| one.point() == point);
            best.score() - own.map_or(0.0, Estimate::score)
        };
        let is_proved = self.proved(&notes[at]).is_some();
        if !is_proved {
            notes[at].score = Some(estimated(&notes[at], best.score()));
        }
        let lost = self.fall(notes, at).unwrap_or(0.0);
        let note = &mut notes[at];
        if let Some(mark) = &mut note.mark {
            mark.better.retain(|&point| behind(Some(point)) < (1.0 - SOUND_PART) * best.score());
            if mark.better.is_empty() && best.score() >= HOPELESS {
                mark.better = as_good;
                mark.better.sort_unstable();
                mark.merit = Merit::Unrefuted;
            }
            return;
        }
        let is_won = note.forced_win == Some(note.color);
        let least = if is_won { SLIP_FROM_WIN } else { SLIP };
        let of_atlas = note.atlas.and_then(|claim| claim.point);
        let follows_atlas = of_atlas.is_some() && of_atlas == note.played.point();
        if behind(note.played.point()) >= SLIP && lost >= least && !follows_atlas {
            let winning = &note.before.moves;
            let seems_better = of_atlas.map_or(as_good, |point| vec![point]);
            let better = if winning.is_empty() { seems_better } else { winning.clone() };
            note.slip = Some(Slip { lost: thousandths(lost), better });
        }
    }
}

/// Whether a mark's better moves are not proved to save the game, and are few enough to weigh.
fn is_siftable(mark: &Mark) -> bool {
    mark.kind == MarkKind::AllowedWin
        && matches!(mark.merit, Merit::Defends | Merit::Unrefuted)
        && mark.better.len() <= MOST_SIFTED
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
