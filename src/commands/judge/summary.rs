//! The count at the end of an archive.

use std::fmt::{self, Write};

use goren_records::GameResult;
use goren_rules::Color;
use goren_study::is_contradicted;
use indicatif::HumanCount;

use super::text::claimed;
use crate::{
    input::Entry,
    terminal::{BAD, STRONG, count},
};

/// The list of contradicted games stops here, so that memory does not grow with the archive.
/// Each is flagged on its own line as well.
const MOST_LISTED: usize = 1000;

#[derive(Default)]
pub struct Summary {
    /// Won by Black, won by White, drawn, unfinished.
    results: [u64; 4],
    contradicted: u64,
    listed: Vec<String>,
    /// The games that break the opening procedure.
    pub breaches: u64,
    pub bad: u64,
    pub skipped: u64,
    /// Whether only the games that reach a position are taken.
    pub is_filtered: bool,
    /// The games that do not reach it.
    pub elsewhere: u64,
    /// Those of them that have another rule or board.
    pub unfit: u64,
}

impl Summary {
    pub fn add(&mut self, entry: &Entry) {
        let outcome = GameResult::of(&entry.game);
        self.results[match outcome {
            Some(GameResult::Win(Color::Black)) => 0,
            Some(GameResult::Win(Color::White)) => 1,
            Some(GameResult::Draw) => 2,
            None => 3,
        }] += 1;
        let both = outcome.zip(entry.record.info.result);
        if let Some((board, claim)) = both.filter(|_| is_contradicted(&entry.game, &entry.record)) {
            self.contradicted += 1;
            self.listed.push(format!(
                "{}: the file records {}, the board shows {}",
                entry.origin,
                claimed(claim),
                claimed(board)
            ));
        }
    }

    pub fn merge(&mut self, later: Self) {
        for (total, more) in self.results.iter_mut().zip(later.results) {
            *total += more;
        }
        self.contradicted += later.contradicted;
        self.breaches += later.breaches;
        self.bad += later.bad;
        self.elsewhere += later.elsewhere;
        self.unfit += later.unfit;
        self.skipped = self.skipped.max(later.skipped);
        self.listed.extend(later.listed);
        self.listed.truncate(MOST_LISTED);
    }

    pub fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    /// The games that were read, whether or not they were taken.
    pub fn read(&self) -> u64 {
        self.games() + self.elsewhere
    }

    pub fn left_out(&self) -> impl Iterator<Item = String> {
        let skipped = format!("{} skipped for holding no game", count(self.skipped, "file"));
        let unfit = format!(
            "{} left out for having another rule or board size than the position",
            count(self.unfit, "game")
        );
        (self.skipped > 0).then_some(skipped).into_iter().chain((self.unfit > 0).then_some(unfit))
    }

    pub fn write(&self, out: &mut String) -> fmt::Result {
        let [black, white, drawn, open] = self.results.map(HumanCount);
        let read = count(self.read(), "game");
        let games = match self.games() {
            _ if !self.is_filtered => read,
            taken if taken == 1 || self.read() == 1 => {
                format!("{taken} of {read} reaches the position")
            }
            taken => format!("{} of {read} reach the position", HumanCount(taken)),
        };
        if self.games() == 0 {
            writeln!(out, "{STRONG}{games}.{STRONG:#}")?;
        } else {
            writeln!(
                out,
                "{STRONG}{games}:{STRONG:#} {black} won by Black, {white} won by White, {drawn} drawn, {open} unfinished on the board."
            )?;
        }
        if self.bad > 0 {
            writeln!(out, "{BAD}{} could not be read.{BAD:#}", count(self.bad, "record"))?;
        }
        for text in self.left_out() {
            writeln!(out, "{text}.")?;
        }
        if self.breaches > 0 {
            writeln!(
                out,
                "{BAD}The opening procedure is broken in {}.{BAD:#}",
                count(self.breaches, "game")
            )?;
        }
        if self.contradicted > 0 {
            writeln!(
                out,
                "{BAD}The board contradicts the recorded result of {}:{BAD:#}",
                count(self.contradicted, "game")
            )?;
        }
        self.listed.iter().try_for_each(|game| writeln!(out, "  {game}"))?;
        match self.contradicted - self.listed.len() as u64 {
            0 => Ok(()),
            more => writeln!(out, "  and {} more, each flagged above", HumanCount(more)),
        }
    }
}
