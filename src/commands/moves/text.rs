//! A table of moves on the terminal.

use goren_records::Diagram;
use goren_rules::Point;
use goren_solver::{Outcome, Worth};
use goren_study::{MovesReport, percent};
use indicatif::HumanCount;

use crate::{
    batch::Report,
    terminal::{self, FAINT, STRONG},
};

/// The ranking shows so many wins, and so many moves of a line.
const MOST_WINS_RANKED: usize = 5;
const LIKELY_MOVES: usize = 7;
/// A longer list is cut short.
const MOST_LISTED: usize = 12;
const SIGNS: [(Outcome, char, &str); 4] = [
    (Outcome::Win, '!', "wins"),
    (Outcome::None, '=', "neither"),
    (Outcome::Unknown, '?', "undecided"),
    (Outcome::Loss, '^', "loses"),
];

/// `in 7` if that is proved the least, else `within 7`.
fn length(worth: &Worth) -> String {
    let word = if worth.shortest { "in" } else { "within" };
    worth.plies.map(|plies| format!("{word} {plies}")).unwrap_or_default()
}

fn entry(worth: &Worth) -> String {
    format!("{} {}", worth.point, length(worth)).trim_end().to_owned()
}

/// How often the move was played, and its share of the points in the games that have a result.
fn record(worth: &Worth) -> String {
    let Some((played, scored)) = worth.played.zip(worth.scored) else { return String::new() };
    let share = match played - worth.unfinished.unwrap_or(0) {
        0 => "-".to_owned(),
        finished => format!("{:.0}%", 100.0 * scored / finished as f64),
    };
    format!("  {:>7}  {share:>6}", HumanCount(played).to_string())
}

/// A row for each move, in which what is proved, what is estimated and what was played have columns of their own.
fn ranking(report: &MovesReport, rows: &[&Worth]) -> String {
    let games = if report.games.is_some() { "   Played  Scored" } else { "" };
    let mut text = format!("{FAINT}Move  Proved           Estimate{games}  Likely line{FAINT:#}\n");
    let wins = rows.iter().filter(|worth| worth.result == Outcome::Win).enumerate();
    let wins = wins.filter(|(rank, worth)| *rank < MOST_WINS_RANKED || worth.played > Some(0));
    let others = rows.iter().filter(|worth| worth.result != Outcome::Win);
    for worth in wins.map(|(_, worth)| worth).chain(others) {
        let proved = match worth.result {
            Outcome::Win => format!("wins {}", length(worth)),
            Outcome::Loss => format!("loses {}", length(worth)),
            Outcome::None if report.problem.is_exhaustive() => "draws".to_owned(),
            Outcome::None => "neither".to_owned(),
            _ => match worth.atlas.map(|claim| claim.result) {
                Some(Outcome::Win) => "- (atlas: wins)".to_owned(),
                Some(_) => "- (atlas: lost)".to_owned(),
                None => "-".to_owned(),
            },
        };
        let estimate = worth.estimate.as_ref();
        let score = estimate.map(|estimate| percent(estimate.score())).unwrap_or_default();
        let line = estimate.map_or(&[][..], |estimate| &estimate.line);
        let line = terminal::spaced(&line[..line.len().min(LIKELY_MOVES)]);
        let point = worth.point.to_string();
        let row = format!("{point:<4}  {proved:<15}  {score:>8}{}  {line}", record(worth));
        text += &format!("{}\n", row.trim_end());
    }
    text
}

impl Report for MovesReport {
    fn text(&self) -> String {
        let Self { problem, table, .. } = self;
        let mut text = format!("{STRONG}{}{STRONG:#}\n", self.headline());
        let ranked = self.ranked();
        text.extend(self.atlas_remark().map(|remark| remark + "\n"));
        text.extend(self.games_remark().map(|remark| remark + "\n"));
        let rows = [ranked.clone(), self.also_played()].concat();
        if !rows.is_empty() {
            text += &format!("\n{}\n", ranking(self, &rows));
        }
        let is_estimated = |point: &Point| {
            ranked.iter().any(|worth| worth.point == *point && worth.estimate.is_some())
        };
        let likely: Vec<Point> = table.best.iter().copied().filter(is_estimated).collect();
        let mut diagram = Diagram::of_game(&problem.game).rule_assumed(problem.rule_assumed).mark(
            &likely,
            '~',
            "best by estimate",
        );
        let points = SIGNS.map(|(result, ..)| self.points(result));
        for ((result, sign, meaning), points) in
            SIGNS.into_iter().zip(&points).filter(|(_, points)| !points.is_empty())
        {
            let mut entries: Vec<_> =
                self.with(result).into_iter().take(MOST_LISTED).map(entry).collect();
            entries.extend(
                (points.len() > MOST_LISTED)
                    .then(|| format!("and {} more", points.len() - MOST_LISTED)),
            );
            // Signs on nearly every point would hide the few that matter.
            if result == Outcome::Unknown
                && points.len() > MOST_LISTED
                && self.filter.only.is_none()
            {
                let others = if likely.is_empty() { "" } else { " or with ~" };
                entries = vec![format!("the {} points without a sign{others}", points.len())];
            } else {
                diagram = diagram.mark(points, sign, meaning);
            }
            let unit = if matches!(result, Outcome::Win | Outcome::Loss) { " (plies)" } else { "" };
            text += &format!("{}{unit}: {}\n", self.heading(result), entries.join(", "));
        }
        let has_enough = table.wins.as_ref().map(Vec::len) >= self.filter.wins.or(Some(usize::MAX));
        if !self.with(Outcome::Unknown).is_empty() && !has_enough {
            text += "To decide more, raise --time or --nodes, or narrow the search with --only or --depth.\n";
        }
        text += &format!("\n{}", terminal::board(&diagram));
        if !problem.game.is_over() {
            text += &terminal::effort(table.nodes, table.ms);
        }
        text
    }
}
