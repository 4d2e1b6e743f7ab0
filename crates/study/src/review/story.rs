//! A review in sentences. What was only not found is never told as proved.

use goren_rules::Color;
use goren_solver::{Answer, Mark, MarkKind, Merit, Mode, Note, Outcome};

use super::ReviewReport;
use crate::{
    Problem,
    words::{
        all_of, claimed, either, forbidden_block, length, percent, sought, standing, told,
        told_after_pass, verdict,
    },
};

const OPENING_MOVES: usize = 3;

impl ReviewReport {
    /// Which moves were turning points, in a sentence or two.
    pub fn summary(&self) -> String {
        let review = &self.review;
        let marked = review.notes.iter().filter(|note| note.mark.is_some());
        let numbers: Vec<_> = marked.map(|note| note.number.to_string()).collect();
        let found = match &numbers[..] {
            [] => "No turning point was found.".to_owned(),
            [one] => format!("One turning point was found, on move {one}."),
            all => format!("{} turning points were found, on moves {}.", all.len(), all_of(all)),
        };
        let slipped = review.notes.iter().filter(|note| note.slip.is_some());
        let found = match &slipped.map(|note| note.number).collect::<Vec<_>>()[..] {
            [] => found,
            [one] => format!("{found} By estimate, move {one} was a slip."),
            all => format!("{found} By estimate, moves {} were slips.", all_of(all)),
        };
        let found = match review.drawn_from {
            None => found,
            Some(0) => format!("{found} The game was drawn from the start."),
            Some(number) => format!(
                "{found} From move {number} on the game was dead: every position is proved drawn."
            ),
        };
        let found = self.last_claim().map_or(found.clone(), |claim| format!("{found} {claim}"));
        let from_the_start = review.notes.first().and_then(|note| note.forced_win);
        match (review.interrupted, from_the_start) {
            (true, _) => format!("The review was interrupted, and is not complete. {found}"),
            (_, Some(winner)) => {
                format!("{} had a forced win from the start. {found}", winner.title())
            }
            _ => found,
        }
    }

    /// What the atlas says of the last position that it holds and that the review has not proved.
    fn last_claim(&self) -> Option<String> {
        let mut unproved = self.review.notes.iter().rev().filter(|note| note.forced_win.is_none());
        let (note, claim) = unproved.find_map(|note| Some((note, note.atlas?)))?;
        // That Black wins the empty board would be said of every game.
        let moves = Some(note.number - 1).filter(|&moves| moves >= OPENING_MOVES)?;
        Some(format!("By the atlas, after move {moves} {}.", claimed(note.color, claim)))
    }

    /// How an unfinished game stands.
    pub fn ending(&self) -> Option<String> {
        let (review, Problem { game, options, .. }) = (&self.review, &self.problem);
        let (last, mover) = (review.last.as_ref()?, self.problem.mover().title());
        let line = || self.line(game.moves().len(), last);
        let standing = match last.result {
            Outcome::Win => format!("{mover} wins {}: {}", length(last), line()),
            Outcome::Loss => format!("{mover} loses {}: {}", length(last), line()),
            _ if last.pass_draws => format!("{mover} can draw by passing too."),
            _ if review.drawn_from.is_some() => {
                "neither side can force a win: it is drawn.".to_owned()
            }
            _ if review.interrupted => return None,
            _ => match &last.estimate {
                Some(estimate) => {
                    let standing = standing(self.problem.mover(), estimate.score());
                    format!("nothing is proved. By estimate, {standing}.")
                }
                None => {
                    format!("no {} was found for {mover}.", sought(options.mode, options.depth))
                }
            },
        };
        Some(format!("In the last position {standing}"))
    }

    /// The answer for the position after `note`'s move, unless that move ended the game.
    pub(super) fn answer_after(&self, note: &Note) -> Option<&Answer> {
        let next = self.review.notes.get(note.number).map(|next| &next.before);
        next.or(self.review.last.as_ref())
    }

    /// A turning point or a slip in sentences, of which the first can stand alone. Other notes have none.
    pub fn remarks(&self, note: &Note) -> Vec<String> {
        let Some(mark) = &note.mark else { return slip(note).unwrap_or_default() };
        let (mover, opponent) = (note.color.title(), (!note.color).title());
        let after = self.answer_after(note);
        let deed = match (mark.kind, mark.proved) {
            (MarkKind::Reversed, _) => "turned a forced win into a loss".to_owned(),
            (MarkKind::MissedWin, true) => "missed a forced win".to_owned(),
            (MarkKind::MissedWin, false) => "may have missed a forced win".to_owned(),
            (MarkKind::HastenedLoss, _) => {
                "allowed a short win, in a game that was lost only to a very deep one".to_owned()
            }
            _ if after.is_none() => "lost on the spot".to_owned(),
            _ => format!("allowed {opponent} a forced win"),
        };
        let mut remarks = vec![format!("Move {}: {mover}'s {} {deed}.", note.number, note.played)];

        if let [.., last] = mark.again[..] {
            let (times, first) = (mark.again.len() + 1, note.number);
            remarks.push(format!(
                "{mover} missed a win {times} times running, from move {first} to move {last}."
            ));
        }
        let refutation = after.map_or(&[][..], |after| &after.line);
        let is_the_threat = !mark.threat.is_empty() && mark.threat.first() == refutation.first();
        remarks.extend(self.threat(note, mark, is_the_threat));
        match after {
            None => remarks.push(verdict(&self.problem.game).to_string()),
            Some(after) if after.result == Outcome::Win => {
                remarks.push(format!(
                    "After it {opponent} wins {}: {}",
                    length(after),
                    self.line(note.number, after)
                ));
            }
            Some(_) if mark.kind != MarkKind::MissedWin => {
                remarks.push(format!("After it {opponent} wins by the move that was played next."));
            }
            Some(_) if mark.proved => {
                remarks.push("After it neither side can force a win.".to_owned())
            }
            Some(_) => remarks
                .push(format!("After it no win was found for {mover}, though one may remain.")),
        }
        remarks.push(self.advice(note, mark));
        if mark.kind == MarkKind::HastenedLoss {
            remarks.push("This is the last mistake that a person could have seen.".to_owned());
        }
        if mark.kind == MarkKind::AllowedWin && !mark.proved {
            remarks.push(format!(
                "No win for {opponent} was found before this move, though one may have existed."
            ));
        }
        remarks
    }

    /// What the move failed to stop.
    fn threat(&self, note: &Note, mark: &Mark, is_the_refutation: bool) -> Option<String> {
        let (before, opponent) =
            (self.problem.game.truncated(note.number - 1), (!note.color).title());
        let (first, line) = (mark.threat.first()?, &mark.threat[..]);
        Some(match is_the_refutation {
            true => format!("It failed to stop {opponent}'s threat to win with {first}."),
            false => format!(
                "It failed to stop {opponent}, who was already threatening to win: {}",
                told_after_pass(before.position(), line)
            ),
        })
    }

    pub(super) fn advice(&self, note: &Note, mark: &Mark) -> String {
        let options = &self.problem.options;
        let (better, opponent) = (either(&mark.better), (!note.color).title());
        match mark.merit {
            Merit::PassDraws => format!("Better: a pass, which after {opponent}'s pass draws."),
            _ if mark.better.is_empty() => "No better move was found.".to_owned(),
            Merit::Wins if note.before.plies == Some(1) => {
                format!("Better: {better}, which wins at once.")
            }
            Merit::Wins if note.before.result == Outcome::Win => {
                let (length, line) =
                    (length(&note.before), self.line(note.number - 1, &note.before));
                format!("Better: {better}, which wins {length}: {line}")
            }
            Merit::Wins => format!("Better: {better}, which wins by force."),
            Merit::Defends => {
                let mode = if options.mode == Mode::Vcf { Mode::Vcf } else { Mode::Vct };
                format!(
                    "Better: {better}, leaving {opponent} no {}, though a quiet move may still win.",
                    sought(mode, mark.within.or(options.depth))
                )
            }
            _ => format!("Perhaps better: {better}, against which no win was found."),
        }
    }

    /// The main line of `answer`, which is for the position after `moves` moves.
    fn line(&self, moves: usize, answer: &Answer) -> String {
        let game = self.problem.game.truncated(moves);
        match forbidden_block(game.position(), &answer.line) {
            Some(reason) => format!("{}. {reason}", told(game.position(), &answer.line)),
            None => told(game.position(), &answer.line),
        }
    }
}

fn slip(note: &Note) -> Option<Vec<String>> {
    let (slip, black) = (note.slip.as_ref()?, note.score?);
    let mover = note.color.title();
    let before = if note.color == Color::Black { black } else { 1.0 - black };
    let after = percent(before - slip.lost);
    let fall = match note.forced_win {
        Some(_) => format!("{mover} had a forced win, and is now estimated to score {after}."),
        None => format!("{mover}'s estimated score falls from {} to {after}.", percent(before)),
    };
    let better = either(&slip.better);
    let advice = match note.before.result {
        Outcome::Win => format!("Better: {better}, which wins {}.", length(&note.before)),
        _ => format!("Better by estimate: {better}."),
    };
    Some(vec![
        format!("Move {}: {mover}'s {} seems a slip.", note.number, note.played),
        fall,
        advice,
    ])
}
