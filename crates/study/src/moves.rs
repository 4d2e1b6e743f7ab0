//! What is each move worth?

use std::cmp::Reverse;

use goren_rules::Point;
use goren_solver::{Mode, MoveFilter, MoveTable, Outcome, Progress, Solver, Worth};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Played, Problem,
    words::{by_the_atlas, count, either, means, percent, sought, verdict},
};

/// So many of the moves that were played are weighed and ranked.
const MOST_PLAYED_RANKED: usize = 20;

/// A problem with its table of moves. As JSON it has the keys of both.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MovesReport {
    /// What was asked.
    #[serde(flatten)]
    pub problem: Problem,
    /// Which moves were asked for.
    #[serde(skip)]
    pub filter: MoveFilter,
    /// What was found.
    #[serde(flatten)]
    pub table: MoveTable,
    /// Where games were counted, how many of them reach the position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
}

impl Problem {
    /// Tries the moves of the game's last position, calling `watch` about ten times a second.
    pub fn moves(
        self,
        solver: &mut Solver,
        filter: MoveFilter,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> MovesReport {
        let table = solver.moves_watched(&self.game, &filter, &self.options, watch);
        MovesReport { problem: self, filter, table, games: None }
    }

    /// As [`moves`](Self::moves), with what was `played` from the position. The commonest moves are
    /// weighed beside those that seem best.
    pub fn moves_with_games(
        self,
        solver: &mut Solver,
        mut filter: MoveFilter,
        played: Option<&Played>,
        watch: &mut (dyn FnMut(&Progress) + Send),
    ) -> MovesReport {
        let Some(played) = played else { return self.moves(solver, filter, watch) };
        if filter.only.is_none() {
            filter.weighed = played.commonest();
            filter.weighed.truncate(MOST_PLAYED_RANKED);
        }
        let mut report = self.moves(solver, filter, watch);
        report.games = Some(played.games());
        for worth in &mut report.table.moves {
            let tally = played.of(worth.point);
            worth.played = Some(tally.played);
            worth.scored = Some(tally.scored);
            worth.unfinished = Some(tally.unfinished);
        }
        report
    }
}

impl MovesReport {
    /// What to play, and then how many moves of each kind there are.
    pub fn headline(&self) -> String {
        self.advice().map_or_else(|| self.tally(), |advice| format!("{advice} {}", self.tally()))
    }

    fn advice(&self) -> Option<String> {
        if self.filter.wins.is_some() {
            return None;
        }
        let mover = self.problem.mover().title();
        let wins = self.points(Outcome::Win);
        if !wins.is_empty() {
            let means = means(self.problem.options.mode);
            return Some(format!("{mover} wins{means} with {}.", either(&wins)));
        }
        if let Some(claim) = self.table.atlas {
            return Some(by_the_atlas(self.problem.mover(), claim));
        }
        let best = self.worth(*self.table.best.first()?)?;
        Some(match &best.estimate {
            Some(estimate) => {
                let score = percent(estimate.score());
                format!("{} seems best, with an estimated score of {score}.", best.point)
            }
            None => format!("{} is proved to draw.", best.point),
        })
    }

    /// The moves to compare, if any has an estimate: the best first, and then the others that were weighed or asked about.
    /// Of mirror images there is one.
    pub fn ranked(&self) -> Vec<&Worth> {
        let mut weighed: Vec<(f64, Point)> = Vec::new();
        for worth in &self.table.moves {
            weighed.extend(worth.estimate.as_ref().map(|estimate| (estimate.score(), worth.point)));
        }
        if weighed.is_empty() {
            return Vec::new();
        }
        weighed.sort_by(|one, other| other.0.total_cmp(&one.0));
        let mut points = self.table.best.clone();
        let asked = self.filter.only.iter().flatten().copied();
        for point in weighed.into_iter().map(|(_, point)| point).chain(asked) {
            if !self.has_image(&points, point) {
                points.push(point);
            }
        }
        points.into_iter().filter_map(|point| self.worth(point)).collect()
    }

    /// The commonest moves of the games, but for those that are [`ranked`](Self::ranked). Of mirror images there is one.
    pub fn also_played(&self) -> Vec<&Worth> {
        let mut played: Vec<_> =
            self.table.moves.iter().filter(|one| one.played > Some(0)).collect();
        played.sort_by_key(|worth| Reverse(worth.played));
        let mut commonest = Vec::new();
        for worth in played {
            if commonest.len() < MOST_PLAYED_RANKED && !self.has_image(&commonest, worth.point) {
                commonest.push(worth.point);
            }
        }
        let ranked: Vec<Point> = self.ranked().iter().map(|worth| worth.point).collect();
        commonest.retain(|&point| !self.has_image(&ranked, point));
        commonest.into_iter().filter_map(|point| self.worth(point)).collect()
    }

    /// The undecided moves that win by the atlas, the quickest first, as a sentence.
    pub fn atlas_remark(&self) -> Option<String> {
        let mut wins = Vec::new();
        for worth in self.with(Outcome::Unknown) {
            let claim = worth.atlas.filter(|claim| claim.result == Outcome::Win);
            wins.extend(claim.map(|claim| (claim.plies, worth.point)));
        }
        wins.sort_unstable();
        let told =
            Vec::from_iter(wins.iter().map(|(plies, point)| format!("{point} within {plies}")));
        (!told.is_empty()).then(|| format!("By the atlas, these win (plies): {}.", told.join(", ")))
    }

    /// How many games reach the position, as a sentence, if any were counted.
    pub fn games_remark(&self) -> Option<String> {
        Some(match self.games? {
            0 => "None of the games reaches this position.".to_owned(),
            1 => "1 game reaches this position.".to_owned(),
            games => format!("{} reach this position.", count(games, "game")),
        })
    }

    /// Whether `points` has `point`, or a move that the position's symmetry makes the same.
    fn has_image(&self, points: &[Point], point: Point) -> bool {
        let position = self.problem.game.position();
        let mut images =
            position.symmetries().filter_map(|by| point.transformed(by, position.size()));
        images.any(|image| points.contains(&image))
    }

    fn worth(&self, point: Point) -> Option<&Worth> {
        self.table.moves.iter().find(|worth| worth.point == point)
    }

    fn tally(&self) -> String {
        let Problem { game, options, .. } = &self.problem;
        if game.is_over() {
            return format!("The game is over. {}", verdict(game));
        }
        let (mover, means) = (self.problem.mover().title(), means(options.mode));
        if let Some((wins, wanted)) = self.table.wins.as_ref().zip(self.filter.wins) {
            let found = count(wins.len() as u64, "winning move");
            return match (wins.len() >= wanted, self.with(Outcome::Unknown).is_empty()) {
                (true, _) => format!(
                    "{mover} has {found}{means}, mirror images aside, and the search stopped there."
                ),
                (_, true) => format!(
                    "{mover} has only {found}{means} of the {wanted} wanted, mirror images aside."
                ),
                _ => format!(
                    "{mover} has {found}{means} of the {wanted} wanted, mirror images aside; there may be more."
                ),
            };
        }
        let words = [
            (Outcome::Win, "winning"),
            (Outcome::Loss, "losing"),
            (Outcome::None, if self.problem.is_exhaustive() { "drawn" } else { "neither" }),
            (Outcome::Unknown, "undecided"),
        ];
        let counts = words.map(|(result, word)| (self.with(result).len(), word));
        let parts: Vec<_> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, word)| format!("{count} {word}"))
            .collect();
        let (moves, parts) = (count(self.table.moves.len() as u64, "move"), parts.join(", "));
        match self.filter.only {
            Some(_) => format!("Of the {moves} asked about{means}: {parts}."),
            None => format!("{mover} has {moves}{means}: {parts}."),
        }
    }

    /// The moves with this `result`: the quickest wins first, and the longest defences.
    pub fn with(&self, result: Outcome) -> Vec<&Worth> {
        let mut moves: Vec<_> =
            self.table.moves.iter().filter(|worth| worth.result == result).collect();
        let sign = if result == Outcome::Loss { -1 } else { 1 };
        moves.sort_by_key(|worth| sign * i64::from(worth.plies.unwrap_or(0)));
        moves
    }

    /// What the moves with this `result` have in common, as a heading.
    pub fn heading(&self, result: Outcome) -> String {
        let options = &self.problem.options;
        match result {
            Outcome::Win => format!("Proved to win{}", means(options.mode)),
            Outcome::Loss if options.mode == Mode::Full => "Proved to lose".to_owned(),
            Outcome::Loss => format!("Proved to lose to a win{}", means(options.mode)),
            Outcome::None if self.problem.is_exhaustive() => "Proved to draw".to_owned(),
            Outcome::None => {
                format!("Leave neither side a {}", sought(options.mode, options.depth))
            }
            _ => "Undecided".to_owned(),
        }
    }

    /// The points of [`with`](Self::with).
    pub fn points(&self, result: Outcome) -> Vec<Point> {
        self.with(result).iter().map(|worth| worth.point).collect()
    }
}
