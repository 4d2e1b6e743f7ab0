//! From the answers before and after a move to its mark.

use goren_rules::{Color, Game, Move, Position};

use super::{
    Mark, MarkKind, Merit, Note,
    better::{Better, better_moves},
};
use crate::{analysis::SolverPool, answer::Outcome, driver::root::Root, options::Options};

/// What is known of the position after a move.
#[derive(Default)]
struct After {
    /// Who is proved to win from there, or has won.
    winner: Option<Color>,
    /// It is proved that nobody does.
    is_drawn: bool,
    /// Its main line, which refutes the move if the opponent is the winner.
    line: Vec<Move>,
    /// A win is proved before the move and after the reply, and nothing was found for the reply
    /// that is proved to defend. The win was most likely only not found in between.
    is_search_gap: bool,
}

/// Fills in `forced_win` and `mark`, from the last move to the first. There is a note for each
/// position, so an unfinished game ends with one that has no move.
pub(super) fn mark(
    notes: &mut [Note],
    positions: &[Position],
    game: &Game,
    unsearched: usize,
    options: &Options,
    pool: &mut SolverPool,
) {
    carry_wins_forward(notes);
    let mut marker = Marker { options, pool, unsearched };
    let (mut after, moves) = match (game.verdict(), &*notes) {
        (None, [.., last]) => (marker.as_after(last, false), notes.len() - 1),
        (verdict, _) => {
            let winner = verdict.and_then(|verdict| verdict.winner);
            (After { winner, is_drawn: winner.is_none(), ..After::default() }, notes.len())
        }
    };
    for index in (0..moves).rev() {
        let winner_earlier = index.checked_sub(1).and_then(|earlier| notes[earlier].forced_win);
        let note = &mut notes[index];
        let mut is_search_gap = false;
        if after.winner == Some(note.color) {
            note.forced_win = after.winner;
        } else if note.before.result == Outcome::Win {
            marker.mark_missed_win(note, &after);
        } else if after.winner.is_some() && note.forced_win != after.winner {
            is_search_gap =
                marker.mark_allowed_win(note, &positions[index], &after, winner_earlier);
        }
        after = marker.as_after(note, is_search_gap);
    }
}

/// A lost position stays lost whatever is played, and a won one stays won by a winning move.
fn carry_wins_forward(notes: &mut [Note]) {
    let mut carried: Option<Color> = None;
    for note in notes {
        note.forced_win = note.forced_win.or(carried);
        let keeps = note.played.point().is_some_and(|point| note.before.moves.contains(&point));
        carried = note.forced_win.filter(|&winner| winner != note.color || keeps);
    }
}

struct Marker<'a> {
    options: &'a Options,
    pool: &'a mut SolverPool,
    unsearched: usize,
}

impl Marker<'_> {
    /// The position before `note`, as the move before it sees it.
    fn as_after(&self, note: &Note, is_search_gap: bool) -> After {
        let winner = note.forced_win;
        let line = note.before.line.clone();
        After { winner, is_drawn: self.is_drawn(note), line, is_search_gap }
    }

    fn is_drawn(&self, note: &Note) -> bool {
        self.options.is_exhaustive() && note.before.result == Outcome::None
    }

    /// A mark that is not proved is left out where it is likelier the search's fault than the
    /// player's.
    fn set(&self, note: &mut Note, mark: Mark, is_search_gap: bool) {
        let is_doubtful = is_search_gap || note.number <= self.unsearched;
        note.mark = (mark.proved || !is_doubtful).then_some(mark);
    }

    /// The mover had a win, and is not known to have one afterwards.
    fn mark_missed_win(&self, note: &mut Note, after: &After) {
        let is_reversed = after.winner.is_some();
        let kind = if is_reversed { MarkKind::Reversed } else { MarkKind::MissedWin };
        let mark =
            Mark::new(kind, is_reversed || after.is_drawn, note.before.moves.clone(), Merit::Wins);
        self.set(note, mark, after.is_search_gap);
    }

    /// The opponent has a win afterwards, and was not known to have one before. Says whether that
    /// is a gap in the search.
    fn mark_allowed_win(
        &mut self,
        note: &mut Note,
        position: &Position,
        after: &After,
        winner_earlier: Option<Color>,
    ) -> bool {
        let root = Root { pass_draws: note.before.pass_draws, ..Root::of(position) };
        let Some(Better { moves, merit }) =
            better_moves(self.pool, root, note.played, &after.line, self.options)
        else {
            // Every move loses, so the mistake came earlier.
            note.forced_win = after.winner;
            return false;
        };
        let was_won = note.forced_win == Some(note.color) || merit == Merit::Wins;
        let proved = was_won || root.pass_draws || self.is_drawn(note);
        let is_search_gap = winner_earlier == after.winner && merit == Merit::Unrefuted && !proved;
        let kind = if was_won { MarkKind::Reversed } else { MarkKind::AllowedWin };
        self.set(note, Mark::new(kind, proved, moves, merit), is_search_gap);
        note.forced_win = was_won.then_some(note.color);
        is_search_gap
    }
}
