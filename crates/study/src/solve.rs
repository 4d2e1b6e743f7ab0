//! Who wins from here, and how?

use goren_solver::{
    Answer, AtlasClaim, Checkpoint, Estimate, InBook, Mode, Outcome, Progress, Solver, Step,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Problem,
    words::{
        by_the_atlas, either, forbidden_block, length, means, pass_draws, percent, sought, spaced,
        standing, told_steps, verdict,
    },
};

/// So many moves of an estimate's line are told. The later ones have had little search.
const LIKELY_MOVES: usize = 10;

/// A problem with its answer. As JSON it has the keys of both.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SolveReport {
    /// What was asked.
    #[serde(flatten)]
    pub problem: Problem,
    /// What was found.
    #[serde(flatten)]
    pub answer: Answer,
    /// What each move of the main line makes.
    pub steps: Vec<Step>,
    /// Whether the search was cancelled.
    #[serde(skip)]
    pub interrupted: bool,
}

impl Problem {
    /// Solves the game's last position, calling `watch` about ten times a second.
    pub fn solve(
        self,
        solver: &mut Solver,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> SolveReport {
        let answer = solver.solve_watched(&self.game, &self.options, watch);
        self.report(solver, answer)
    }

    /// As [`solve`](Self::solve), offering `save` a checkpoint now and then, and at the end.
    pub fn solve_saving(
        self,
        solver: &mut Solver,
        watch: &mut (dyn FnMut(&Progress) + Send),
        save: &mut dyn FnMut(Checkpoint<'_>),
    ) -> SolveReport {
        let answer = solver.solve_saving(&self.game, &self.options, watch, save);
        self.report(solver, answer)
    }

    /// The report of an `answer` to it that was found in another way.
    pub fn report(self, solver: &mut Solver, mut answer: Answer) -> SolveReport {
        let interrupted = self.options.cancel.is_cancelled();
        let steps = solver.steps_of(self.game.position(), &mut answer);
        SolveReport { problem: self, answer, steps, interrupted }
    }
}

impl SolveReport {
    /// The answer as one sentence, which says no more than was proved.
    pub fn headline(&self) -> String {
        let (answer, options) = (&self.answer, &self.problem.options);
        let (mover, means) = (self.problem.mover().title(), means(options.mode));
        let (length, sought) = (length(answer), sought(options.mode, options.depth));
        let (first, full) = (either(&answer.moves), options.mode == Mode::Full);
        let at_once = answer.plies == Some(1);
        match answer.result {
            Outcome::Win if at_once && (options.shortest || !options.all) => {
                format!("{mover} wins at once with {first}.")
            }
            Outcome::Win if at_once => format!("{mover} wins with {first}."),
            Outcome::Win if self.lengths_may_differ() => {
                format!("{mover} wins{means}, starting with {first}.")
            }
            Outcome::Win => format!("{mover} wins{means} {length}, starting with {first}."),
            Outcome::Loss => format!("{mover} loses {length}, whatever the defence."),
            Outcome::None if self.problem.is_exhaustive() => {
                format!("Drawn. Neither side has a {sought}.")
            }
            Outcome::None if full => format!("Neither side has a {sought}."),
            Outcome::None => format!("{mover} has no {sought}."),
            Outcome::Over => format!("The game is over. {}", verdict(&self.problem.game)),
            _ => match (answer.atlas.filter(|_| options.depth.is_none()), &answer.estimate) {
                (Some(claim), _) => {
                    format!("Unknown to this search. {}", by_the_atlas(self.problem.mover(), claim))
                }
                (_, Some(estimate)) => {
                    let standing = standing(self.problem.mover(), estimate.score());
                    let mover = self.problem.mover().title();
                    let best = estimate
                        .line
                        .first()
                        .map(|best| format!(", and {best} is {mover}'s best move"));
                    format!(
                        "Unknown: nothing is proved. By estimate, {standing}{}.",
                        best.unwrap_or_default()
                    )
                }
                _ => format!("Unknown: no {}", self.not_found()),
            },
        }
    }

    /// What follows "no".
    fn not_found(&self) -> String {
        let options = &self.problem.options;
        let has_two_sides = options.mode == Mode::Full && !self.answer.pass_draws;
        let whom = if has_two_sides { "either side" } else { self.problem.mover().title() };
        let end = if self.interrupted { "the interruption" } else { "the limit" };
        let sought = sought(options.mode, options.depth);
        format!("{sought} was found for {whom} before {end}; there may be one.")
    }

    fn estimated(&self, estimate: &Estimate) -> [String; 3] {
        let mover = self.problem.mover().title();
        let [win, draw, loss] = [estimate.win, estimate.draw, estimate.loss].map(percent);
        let line = &estimate.line[..estimate.line.len().min(LIKELY_MOVES)];
        [
            format!("Estimated chances for {mover}, to move: win {win}, draw {draw}, loss {loss}."),
            format!("Likely line: {}", spaced(line)),
            format!("No {}", self.not_found()),
        ]
    }

    /// The main line, and what else is known, a line of text each.
    pub fn remarks(&self) -> Vec<String> {
        let (answer, Problem { game, options, .. }) = (&self.answer, &self.problem);
        let mut remarks = Vec::new();
        remarks.extend(self.further_claim().map(|claim| by_the_atlas(self.problem.mover(), claim)));
        remarks.extend(
            self.estimate_to_show().into_iter().flat_map(|estimate| self.estimated(estimate)),
        );
        if answer.line.len() > 1 {
            remarks.push(format!("Main line: {}", told_steps(&self.steps)));
        }
        remarks.extend(forbidden_block(game.position(), &answer.line));
        if answer.plies > Some(answer.line.len() as u32) {
            remarks.push("Another defence, or fours that only delay, may last longer.".to_owned());
        }
        if answer.moves.len() > 8 {
            remarks.push(format!("Winning moves: {}", spaced(&answer.moves)));
        }
        let open = answer.undecided.len();
        let moves = if open == 1 { "first move" } else { "first moves" };
        if open > 0 && answer.result == Outcome::Win {
            remarks.push(format!(
                "The search ended with {open} other {moves} undecided; more may win."
            ));
        } else if open > 0 {
            remarks.push(format!("The search ended with {open} {moves} undecided."));
        }
        let unsettled = options.shortest && !answer.shortest && answer.plies.is_some();
        if unsettled {
            remarks.push("The search ended before this was proved the quickest.".to_owned());
        } else if self.lengths_may_differ()
            && let [first, _, ..] = answer.line[..]
        {
            remarks
                .push(format!("The main line is that of {first}, which wins {}.", length(answer)));
        }
        if answer.ruled_out > 0 && (answer.result == Outcome::Unknown || unsettled) {
            let sought = sought(options.mode, Some(answer.ruled_out));
            remarks.push(match options.mode {
                Mode::Full => format!("Neither side has a {sought}."),
                _ => format!("{} has no {sought}.", self.problem.mover().title()),
            });
        }
        if answer.pass_draws && answer.result != Outcome::Win {
            remarks.push(pass_draws(self.problem.mover()));
        }
        remarks.extend(match answer.book {
            Some(InBook::Found) => Some("The book has it already.".to_owned()),
            Some(InBook::Stored) => Some("It is now in the book.".to_owned()),
            _ => None,
        });
        remarks
    }

    /// The estimate, unless the atlas has a winning move, beside which it would only mislead.
    pub fn estimate_to_show(&self) -> Option<&Estimate> {
        let has_move = self.answer.atlas.is_some_and(|claim| claim.point.is_some());
        self.answer.estimate.as_ref().filter(|_| !has_move)
    }

    /// The atlas's claim, if it says more than the headline.
    fn further_claim(&self) -> Option<AtlasClaim> {
        let claim = self.answer.atlas?;
        let is_news = match self.answer.plies {
            Some(plies) => claim.plies < plies,
            None => self.problem.options.depth.is_some(),
        };
        is_news.then_some(claim)
    }

    /// Whether several winning moves are listed, of which only one is measured.
    fn lengths_may_differ(&self) -> bool {
        let options = &self.problem.options;
        options.all && !options.shortest && self.answer.moves.len() > 1
    }
}
