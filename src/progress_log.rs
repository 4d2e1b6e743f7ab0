//! `--progress SECONDS`: reports on a long search, which a log can keep.

use std::{
    fmt::Display,
    time::{Duration, Instant},
};

use goren_rules::Move;
use goren_solver::{FirstMove, OpenLine, Outcome, Progress};
use goren_study::Seconds;

use crate::terminal::{self, count, duration, plies, spaced};

/// So many open replies or moves are named, those with the most work first.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ProgressArg {
    /// So often, report on standard error what is settled and which open lines take the work
    #[arg(long, value_name = "SECONDS", value_parser = interval, allow_negative_numbers = true)]
    progress: Option<Duration>,
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<Seconds>().ok().and_then(Seconds::limit);
    seconds.ok_or("give a number of seconds above 0, such as 60, or leave the option out")
}

impl ProgressArg {
    /// The log of one search, or of several in a row. Its clock starts now.
    pub fn log(self) -> ProgressLog {
        let every = self.progress.map_or(f64::INFINITY, |every| every.as_secs_f64());
        ProgressLog { started: Instant::now(), every, due: every }
    }
}

pub struct ProgressLog {
    started: Instant,
    /// These two are seconds.
    every: f64,
    due: f64,
}

impl ProgressLog {
    pub fn report_if_due(&mut self, name: impl Display, progress: &Progress) {
        let elapsed = self.started.elapsed().as_secs_f64();
        if elapsed < self.due {
            return;
        }
        self.due = ((elapsed / self.every).floor() + 1.0) * self.every;
        let mut lines = vec![format!("{name}: {}", totals(progress))];
        lines.extend(settled(progress));
        lines.extend(table(&progress.open_lines));
        terminal::log(&lines);
    }
}

fn totals(progress: &Progress) -> String {
    let own = format!("{} in {}", count(progress.nodes, "node"), duration(progress.ms));
    if progress.earlier.runs == 0 {
        return own;
    }
    let all = progress.earlier.and_run(progress.nodes, progress.ms);
    let (nodes, time, runs) = (count(all.nodes, "node"), duration(all.ms), all.runs);
    format!("{own}; over all {runs} runs, {nodes} in {time}")
}

fn settled(progress: &Progress) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(length) = progress.plies {
        let result = if progress.result == Outcome::Loss { "loses" } else { "wins" };
        lines.push(format!(
            "Settled: the side to move {result} within {}, and perhaps sooner.",
            plies(length)
        ));
    }
    if progress.ruled_out > 0 {
        lines.push(format!("Settled: no win within {}.", plies(progress.ruled_out)));
    }
    if let Some((done, total)) = progress.hinted {
        lines.push(format!("This round has searched {done} of {total} positions of the hints."));
    }
    if !progress.first_moves.is_empty() {
        lines.extend(first_moves(&progress.first_moves));
    } else if let Some(first) = progress.open_lines.first() {
        lines.push(refuted(first));
    } else if !progress.line.is_empty() {
        lines.push(format!("The search is on {}.", spaced(&progress.line)));
    }
    lines
}

fn first_moves(moves: &[FirstMove]) -> [String; 2] {
    let with = |result| moves.iter().filter(move |one| one.result == result);
    let wins: Vec<_> = with(Outcome::Win).map(|one| one.point).collect();
    let wins = if wins.is_empty() { "none".to_owned() } else { spaced(&wins) };
    let (losses, neither) = (with(Outcome::Loss).count(), with(Outcome::None).count());
    let all_nodes = moves.iter().map(|one| one.nodes).sum::<u64>().max(1) as f32;
    let with_share =
        |one: &FirstMove| format!("{} {}", one.point, percent(one.nodes as f32 / all_nodes));
    let heaviest: Vec<_> = with(Outcome::Unknown).take(MOST_NAMED).map(with_share).collect();
    let open = count(with(Outcome::Unknown).count() as u64, "move");
    [
        format!(
            "Settled, mirror images aside: {losses} lose, {neither} do neither, and these win: {wins}."
        ),
        format!("Open: {open}, with most of the work on {}.", heaviest.join(", ")),
    ]
}

/// The replies to an open line that are proved to lose.
pub fn refuted(open: &OpenLine) -> String {
    let place = match open.line.is_empty() {
        true => "At the start".to_owned(),
        false => format!("After {}", spaced(&open.line)),
    };
    let defender = (!open.attacker).title();
    match open.refuted.is_empty() {
        true => format!("{place}, no reply of {defender} is refuted yet."),
        false => {
            format!("{place}, these replies of {defender} are refuted: {}.", spaced(&open.refuted))
        }
    }
}

fn table(lines: &[OpenLine]) -> Vec<String> {
    let heading = "work  for    refuted  line, and the replies that still hold".to_owned();
    let row = |open: &OpenLine| {
        let (refuted, all) = open.tally();
        let line = if open.line.is_empty() { "the start".to_owned() } else { spaced(&open.line) };
        let (work, side) = (percent(open.share), open.attacker.title());
        let tally = format!("{refuted}/{all}");
        format!("{work:>4}  {side}  {tally:>7}  {line}: {}", holding(open, MOST_NAMED))
    };
    lines.first().map(|_| heading).into_iter().chain(lines.iter().map(row)).collect()
}

/// Up to `most` of the replies that are not refuted, and how many more there are.
pub fn holding(open: &OpenLine, most: usize) -> String {
    let named: &[Move] = &open.open[..open.open.len().min(most)];
    match (open.open.len() - named.len()) as u32 + open.untried {
        0 => spaced(named),
        more if named.is_empty() => format!("{more} untried"),
        more => format!("{} and {more} more", spaced(named)),
    }
}

fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}
