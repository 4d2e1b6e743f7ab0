//! A move played in practice: does it win, and what is the defence?

use goren_rules::{Move, Point};
use goren_solver::{Mode, Outcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Problem, Resources};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    /// Proved: it wins against every defence.
    Wins,
    /// Proved: the defender now wins.
    Loses,
    /// Proved: after the defence the attacker has no win by threats. No other win was found.
    Fails,
    Unknown,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Attempt {
    verdict: Verdict,
    /// It begins with the defence.
    line: Vec<Move>,
}

impl Problem {
    /// Judges the last move of the game. Any win counts, and not only one of the task's kind.
    pub(crate) fn judge_attempt(mut self, resources: Resources) -> Attempt {
        self.options.mode = Mode::Full;
        let answer = resources.solver().solve(&self.game, &self.options);
        match answer.result {
            Outcome::Loss => return Attempt { verdict: Verdict::Wins, line: answer.line },
            Outcome::Win => return Attempt { verdict: Verdict::Loses, line: answer.line },
            _ => self.options.mode = Mode::Vct,
        }
        let found = resources.analyst().defend(&self.game, &self.options);
        // A player would block where the threat runs, or else close to the attack.
        let near = found
            .threat
            .line
            .iter()
            .chain(self.game.moves().last())
            .filter_map(|next| next.point());
        let distance = |point: &Point| {
            let steps = |to: Point| {
                to.column().abs_diff(point.column()).max(to.row().abs_diff(point.row()))
            };
            near.clone().map(steps).min()
        };
        let holding =
            found.defences.iter().copied().filter(|point| !found.delaying.contains(point));
        let defence = holding.min_by_key(distance).map(Move::Place);
        Attempt {
            verdict: defence.map_or(Verdict::Unknown, |_| Verdict::Fails),
            line: Vec::from_iter(defence),
        }
    }
}
