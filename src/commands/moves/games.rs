//! `--games INPUT`: what was played from each position.

use std::ffi::OsString;

use anyhow::{Context, bail};
use goren_rules::Size;
use goren_study::{Census, Played, Problem};

use crate::{
    exit::Status,
    input::{BadRecord, InputArgs, hint},
    terminal,
};

/// So many bad records of one input are named, and the rest are counted.
const MOST_NAMED: usize = 10;

#[derive(Debug, clap::Args)]
pub struct GamesArgs {
    /// Also say how often each move was played in these games, and how it scored; may be repeated
    #[arg(long, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub games: Vec<OsString>,
}

impl GamesArgs {
    pub fn require_own_input(&self, positions: &InputArgs) -> anyhow::Result<()> {
        let readers = self.games.iter().filter(|&source| source == "-").count();
        if readers + usize::from(positions.reads_standard_input()) > 1 {
            bail!(
                "standard input can be read only once; name a file for the games or the position"
            );
        }
        Ok(())
    }

    /// What was played from each of `problems`, which were read by `flags`. The games are read once.
    pub fn count(
        &self,
        problems: &[&Problem],
        flags: &InputArgs,
    ) -> anyhow::Result<(Vec<Played>, Status)> {
        let mut census = Census::default();
        let mut status = Status::Answered;
        let Some(first) = problems.first() else { return Ok((Vec::new(), status)) };
        for problem in problems {
            census.add_position(problem.game.position(), problem.rule_assumed);
        }
        for source in &self.games {
            let input = games_input(source, flags, first.game.position().size());
            status = status.max(add_games(&mut census, &input).context("--games")?);
        }
        census.remarks().iter().for_each(terminal::note);
        Ok((census.played().to_vec(), status))
    }
}

/// `--rule` and `--size` are the position's. Were they forced on the games, an archive's gomoku would count as renju.
fn games_input(source: &OsString, flags: &InputArgs, size: Size) -> InputArgs {
    InputArgs {
        inputs: vec![source.clone()],
        rule: None,
        size: None,
        assumed_size: Some(size),
        to_move: None,
        from: None,
        ..flags.clone()
    }
}

/// A bad record costs only itself, but an input without one good game is an error.
fn add_games(census: &mut Census, input: &InputArgs) -> anyhow::Result<Status> {
    let bar = terminal::progress_bar(None, "games");
    let mut named = Vec::new();
    let mut bad_records = 0;
    let mut has_games = false;
    for read in input.records()? {
        let added = read.and_then(|(origin, record)| {
            census.add_game(record).map_err(|error| BadRecord::new(origin, hint::error(&error)))
        });
        match added {
            Ok(()) => has_games = true,
            Err(bad) => {
                bad_records += 1;
                named.extend((named.len() < MOST_NAMED).then_some(bad));
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    let Some(first) = named.first() else { return Ok(Status::Answered) };
    if !has_games {
        bail!("{first}");
    }
    named.iter().for_each(terminal::error);
    terminal::note(format_args!(
        "left out {} that could not be read",
        terminal::count(bad_records, "game")
    ));
    Ok(Status::BadInput)
}
