//! The best few moves, each with a value and a line of its own.
//!
//! The engine chooses a move, and then again with that one barred, and so on. Each such round gets
//! more nodes than the last, and is shown when it ends.

use goren_rules::{Game, Point};
use goren_solver::{Cancel, EngineMove, Level, Outcome};

use super::{report::Line, think::Thought};

/// For each line of the first round. They take about a hundredth of a second.
const FIRST_NODES: u64 = 5_000;
const GROWTH: u64 = 3;
/// So many lines of the first round are searched even if the time is up, or the search is stopped.
const SURE_LINES: usize = 5;

/// In a won position, so many more moves are tried for a win than lines are asked for.
const SPARE_GUESSES: usize = 10;

/// What a round has found.
#[derive(Default)]
struct Round {
    lines: Vec<Line>,
    is_cut_short: bool,
    /// Whether some line is unproved and has used all its nodes.
    wants_more: bool,
}

impl Thought<'_> {
    /// The move to play, and after it the best of the others.
    pub fn best_lines(&mut self, game: &Game, count: usize) -> Vec<Line> {
        // A lower level plays as it always does, and the other lines are as good as at the top.
        let own = if self.settings.level() < Level::TOP { self.choose(game) } else { None };
        let mut lines = self.deepen(game, count);
        if let Some(own) = own {
            let known = lines.iter().position(|line| line.moves[0] == own.moves[0]);
            let own = known.map_or(own, |at| lines.remove(at));
            lines.insert(0, own);
            lines.truncate(count);
        }
        lines
    }

    fn deepen(&mut self, game: &Game, count: usize) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut nodes = FIRST_NODES;
        loop {
            let round = self.round(game, count, nodes, &lines);
            lines = merged(round.lines, lines, count);
            if round.is_cut_short || !round.wants_more {
                return lines;
            }
            self.report().show(&lines);
            nodes = nodes.saturating_mul(GROWTH);
        }
    }

    fn round(&mut self, game: &Game, count: usize, nodes: u64, earlier: &[Line]) -> Round {
        let mut round = Round::default();
        let mut barred = self.barred.clone();
        while round.lines.len() < count {
            let is_sure = earlier.is_empty() && round.lines.len() < SURE_LINES;
            if self.is_spent() && !is_sure {
                round.is_cut_short = true;
                break;
            }
            let Some(chosen) = self.search(game, &barred, nodes, is_sure) else { break };
            // A barred point comes back when no other is left.
            if barred.contains(&chosen.point) && !round.lines.is_empty() {
                break;
            }
            barred.push(chosen.point);
            let is_guess = chosen.result == Outcome::Unknown;
            round.wants_more |= is_guess && chosen.nodes >= nodes;
            // A search that was ended early knows less than that of the round before.
            if is_guess && self.is_spent() && !earlier.is_empty() {
                round.is_cut_short = true;
                break;
            }
            round.lines.push(Line::from(&chosen));
            if chosen.result == Outcome::Win && round.lines.len() == 1 {
                let wins = self.other_wins(game, &barred, count + SPARE_GUESSES, nodes);
                barred.extend(wins.iter().map(|win| win.point));
                round.lines.extend(wins.iter().map(Line::from));
            }
        }
        round
    }

    /// The wins among so many `guesses`. Where all moves look winning, only the prover tells them apart.
    fn other_wins(
        &mut self,
        game: &Game,
        barred: &[Point],
        guesses: usize,
        nodes: u64,
    ) -> Vec<EngineMove> {
        let legal = self.brain.at_level(Level::TOP, self.settings).guesses(game.position());
        let mut wins = Vec::new();
        for guess in legal.iter().filter(|guess| !barred.contains(guess)).take(guesses) {
            if self.is_spent() {
                break;
            }
            let others: Vec<Point> =
                legal.iter().filter(|&other| other != guess).copied().collect();
            let tried = self.search(game, &others, nodes, false);
            wins.extend(tried.filter(|tried| tried.result == Outcome::Win));
        }
        wins
    }

    /// The best move that is not `barred`, by so many `nodes`. If it `is_sure`, nothing else ends it.
    fn search(
        &mut self,
        game: &Game,
        barred: &[Point],
        nodes: u64,
        is_sure: bool,
    ) -> Option<EngineMove> {
        let mut options = self.options(1);
        options.nodes = Some(nodes);
        if is_sure {
            options.time = None;
            options.cancel = Cancel::default();
        } else if let Some(most) = self.options.nodes {
            options.nodes = Some(nodes.min(most.saturating_sub(self.nodes)));
        }
        let engine = self.brain.at_level(Level::TOP, self.settings);
        let chosen = engine.choose(game.position(), barred, &options)?;
        self.nodes += chosen.nodes;
        Some(chosen)
    }

    fn is_spent(&self) -> bool {
        let left = self.options(1);
        left.cancel.is_cancelled()
            || left.time.is_some_and(|time| time.is_zero())
            || left.nodes.is_some_and(|most| self.nodes >= most)
    }
}

/// The `newer` lines, and the `older` ones of other moves, by their worth. No proof is given up for a guess.
fn merged(mut newer: Vec<Line>, older: Vec<Line>, count: usize) -> Vec<Line> {
    newer.sort_by(|one, other| other.score.total_cmp(&one.score));
    for old in older {
        let has_room = newer.len() < count;
        match newer.iter_mut().find(|new| new.moves[0] == old.moves[0]) {
            Some(new) if new.result == Outcome::Unknown && old.result != Outcome::Unknown => {
                *new = old
            }
            Some(_) => {}
            None if has_room || old.result == Outcome::Win => newer.push(old),
            None => {}
        }
    }
    // The move to play is always one of the deepest search.
    if let [_, others @ ..] = &mut newer[..] {
        others.sort_by(|one, other| other.score.total_cmp(&one.score));
    }
    // The quickest wins come first, and the quickest losses last.
    newer.sort_by_key(|line| match line.result {
        Outcome::Win => (0, i64::from(line.depth)),
        Outcome::Loss => (2, -i64::from(line.depth)),
        _ => (1, 0),
    });
    newer.truncate(count);
    newer
}
