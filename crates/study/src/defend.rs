//! Which moves hold against the opponent's threat?

use goren_rules::{Move, Point};
use goren_solver::{Analyst, Defence, DefenceProgress, Mode, Outcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Problem,
    words::{either, forbidden_block, length, pass_draws, sought, told_after_pass, verdict},
};

/// More moves than this are counted rather than named.
const MOST_NAMED: usize = 40;

/// A problem with its defences. As JSON it has the keys of both.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DefendReport {
    /// What was asked.
    #[serde(flatten)]
    pub problem: Problem,
    /// What was found.
    #[serde(flatten)]
    pub defence: Defence,
}

/// What a move does against the threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveClass {
    /// It wins.
    Wins,
    /// It leaves the opponent no win of the kind that was sought.
    Holds,
    /// It is a four, after whose block the threat stands again.
    Delays,
    /// A limit ended its search.
    Undecided,
    /// The opponent wins after it.
    Loses,
}

/// The moves of one class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveGroup {
    /// What they do.
    pub class: MoveClass,
    /// The same in words, to stand before the list.
    pub heading: String,
    /// The moves, by column and then row.
    pub points: Vec<Point>,
}

impl Problem {
    /// Tries every legal point in the game's last position against the opponent's threat.
    pub fn defend(
        self,
        analyst: &Analyst,
        watch: &mut (dyn FnMut(&DefenceProgress) + Send),
    ) -> DefendReport {
        let defence = analyst.defend_watched(&self.game, &self.options, watch);
        DefendReport { problem: self, defence }
    }
}

impl DefendReport {
    /// The remedy and then the threat. It says no more than was proved.
    pub fn headline(&self) -> String {
        let (defence, holding) = (&self.defence, self.holding());
        if self.problem.game.verdict().is_some() {
            return format!("The game is over. {}", verdict(&self.problem.game));
        }
        let (mover, opponent) = (self.problem.mover().title(), (!self.problem.mover()).title());
        let fives =
            self.problem.game.position().winning_points(self.problem.mover()).collect::<Vec<_>>();
        if !fives.is_empty() {
            return format!(
                "{mover} has a five to play, and wins at once with {}.",
                either(&fives)
            );
        }
        if defence.pass_draws && defence.winning.is_empty() {
            return pass_draws(self.problem.mover());
        }
        if defence.pass_draws {
            return format!(
                "{mover} wins with {}, and could draw by passing.",
                either(&defence.winning)
            );
        }
        let sought = self.sought();
        let threat = match defence.threat.result {
            Outcome::Win => format!("{opponent} threatens to win {}", length(&defence.threat)),
            Outcome::Unknown => format!("No {sought} was found for {opponent} after a pass"),
            _ => format!("{opponent} threatens no {sought}"),
        };
        let threatened = defence.threat.result == Outcome::Win;
        let remedy = if !defence.winning.is_empty() {
            format!("{mover} wins first with {}", either(&defence.winning))
        } else if defence.losing.is_empty() && defence.unknown.is_empty() && !holding.is_empty() {
            format!("Every move of {mover}'s holds")
        } else if !holding.is_empty() && (threatened || holding.len() <= MOST_NAMED) {
            format!("{mover} holds with {}", either(&holding))
        } else if !holding.is_empty() {
            format!("{} of {mover}'s moves are proved to hold", holding.len())
        } else if !defence.unknown.is_empty() {
            format!("No defence for {mover} was proved before the search ended")
        } else if !defence.delaying.is_empty() {
            format!("{mover} can only put off the loss with a four")
        } else {
            format!("{mover} has no defence")
        };
        format!("{remedy}. {threat}.")
    }

    /// The threat's main line, and what else there is to say of it, a line of text each.
    pub fn remarks(&self) -> Vec<String> {
        let threat = &self.defence.threat;
        if threat.result != Outcome::Win {
            return Vec::new();
        }
        let after_a_pass = [&[Move::Pass], &threat.line[..]].concat();
        let block = forbidden_block(self.problem.game.position(), &after_a_pass);
        [format!("Threat: {}", told_after_pass(self.problem.game.position(), &threat.line))]
            .into_iter()
            .chain(block)
            .chain(self.caution())
            .collect()
    }

    /// A move that holds against fours or threats is not proved safe.
    fn caution(&self) -> Option<String> {
        let other = match self.problem.options.mode {
            Mode::Vcf => "threes or quiet moves",
            Mode::Vct => "a quiet move",
            _ => return None,
        };
        let is_needed = !self.holding().is_empty() && self.defence.winning.is_empty();
        is_needed.then(|| format!("A move that holds may still lose to {other}."))
    }

    /// Every legal point in just one group, the best first. No group is empty.
    pub fn groups(&self) -> Vec<MoveGroup> {
        let Defence { losing, unknown, winning, delaying, .. } = &self.defence;
        let opponent = (!self.problem.mover()).title();
        let holds = format!("Defences, which leave {opponent} no {}", self.sought());
        let groups = [
            (MoveClass::Wins, "Winning moves", winning),
            (MoveClass::Holds, &holds, &self.holding()),
            (MoveClass::Delays, "Fours that only put the threat off", delaying),
            (MoveClass::Undecided, "Undecided when the search ended", unknown),
            (MoveClass::Loses, "Losing", losing),
        ];
        let filled = groups.into_iter().filter(|(_, _, points)| !points.is_empty());
        filled
            .map(|(class, heading, points)| MoveGroup {
                class,
                heading: heading.to_owned(),
                points: points.clone(),
            })
            .collect()
    }

    fn holding(&self) -> Vec<Point> {
        let Defence { defences, winning, delaying, .. } = &self.defence;
        let is_plain = |point: &Point| !winning.contains(point) && !delaying.contains(point);
        defences.iter().copied().filter(is_plain).collect()
    }

    fn sought(&self) -> String {
        sought(self.problem.options.mode, self.problem.options.depth)
    }
}
