//! What turns marks into lessons: one mark for one oversight, the threat that was overlooked, and a
//! mistake that a person could have seen.

use goren_rules::{Move, Position};

use super::{
    Mark, MarkKind, Merit, Note,
    better::{Better, better_moves},
};
use crate::{
    analysis::{SolverPool, after},
    answer::Outcome,
    driver::root::Root,
    options::{Mode, Options},
    solver::Solver,
};

/// A win of more plies than this is beyond a person, and one within the second number is not.
const DEEP_PLIES: u32 = 21;
const VISIBLE_PLIES: u32 = 11;

/// Joins the marks of a player who misses a win at one turn after another. The opponent's marks in
/// between, for leaving it there, go too.
pub(super) fn join_missed_wins(notes: &mut [Note]) {
    let kind = |note: &Note| note.mark.as_ref().map(|mark| mark.kind);
    for index in (2..notes.len()).rev() {
        let [earlier, between, later] = &mut notes[index - 2..=index] else { continue };
        let is_miss = matches!(kind(later), Some(MarkKind::MissedWin | MarkKind::Reversed));
        if is_miss
            && kind(earlier) == kind(later)
            && let (Some(first), Some(next)) = (&mut earlier.mark, later.mark.take())
        {
            first.again = [vec![later.number], next.again].concat();
            between.mark.take_if(|mark| mark.kind == MarkKind::AllowedWin);
        }
    }
}

/// If the last turning point allowed a very deep win, marks the loser's last move that allowed a short
/// one where another move did not.
pub(super) fn mark_visible_mistake(
    notes: &mut [Note],
    positions: &[Position],
    options: &Options,
    pool: &mut SolverPool,
) {
    let Some(decisive) = notes.iter().rposition(|note| note.mark.is_some()) else { return };
    let winning_plies =
        |note: &Note| note.before.plies.filter(|_| note.before.result == Outcome::Win);
    // A win without plies is known only from the moves after it.
    let is_deep = notes.get(decisive + 1).is_some_and(|next| {
        next.forced_win == Some(next.color)
            && winning_plies(next).is_none_or(|plies| plies > DEEP_PLIES)
    });
    if !is_deep || options.mode == Mode::Vcf {
        return;
    }
    let near = Options { depth: Some(VISIBLE_PLIES), ..options.clone() };
    for index in (decisive + 2..notes.len() - 1).step_by(2).rev() {
        let note = &notes[index];
        let next = &notes[index + 1];
        let was_near = note.before.plies.is_some_and(|plies| plies <= VISIBLE_PLIES + 1);
        if was_near || winning_plies(next).is_none_or(|plies| plies > VISIBLE_PLIES) {
            continue;
        }
        let better =
            better_moves(pool, Root::of(&positions[index]), note.played, &next.before.line, &near);
        if let Some(Better { moves, merit: merit @ Merit::Defends }) = better {
            let mark = Mark::new(MarkKind::HastenedLoss, false, moves, merit);
            notes[index].mark = Some(Mark { within: Some(VISIBLE_PLIES), ..mark });
            return;
        }
    }
}

/// Gives each move that lets the opponent win the threat that stood before it, if one is found.
pub(super) fn add_threats(
    notes: &mut [Note],
    positions: &[Position],
    options: &Options,
    pool: &mut SolverPool,
) {
    let plain = Options { mode: options.mode, book: options.book.clone(), ..options.limits() };
    for index in 1..notes.len() {
        let [note, next] = &mut notes[index - 1..=index] else { continue };
        if let Some(mark) = note
            .mark
            .as_mut()
            .filter(|_| next.before.result == Outcome::Win && !note.before.pass_draws)
        {
            mark.threat = threat(pool.first(), &positions[index - 1], &next.before.line, &plain);
        }
    }
}

/// The opponent's win after a pass. One that begins as the `refutation` does is preferred.
fn threat(
    solver: &mut Solver,
    position: &Position,
    refutation: &[Move],
    options: &Options,
) -> Vec<Move> {
    let passed = after(position, Move::Pass);
    let any = solver.solve_root(Root::after_pass(&passed), options, &mut |_| {});
    let mut begun = passed;
    let is_other = any.line.len() != 1 && any.line.first() != refutation.first();
    if is_other && options.mode == Mode::Full && begun.play(refutation[0]).is_ok() {
        let rest = solver.solve(&begun, options);
        if rest.result == Outcome::Loss {
            return [&refutation[..1], &rest.line].concat();
        }
    }
    any.line
}
