//! A book as a whole: what it holds, checking it, and adding proofs to it.

use std::collections::HashSet;

use goren_rules::{CompactProof, Position, ProofBuilder, Rule, Size, within_limits};
use serde::Serialize;

use super::{
    Book, BookError,
    backlog::Proved,
    error::plies_of,
    inside,
    key::Stones,
    patience::Patience,
    read::Export,
    rows::{Entry, List, Win},
    storage::{Among, Storage},
};
use crate::{
    answer::InBook,
    board::{Cell, Symmetry},
    strategy::{Continuation, Store, compact::import},
    support::cancel::Cancel,
};

/// What a book holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookSummary {
    /// The positions that were stored. It also knows those inside their proofs.
    pub positions: u64,
    /// The lists of answers that the proofs are made of.
    pub lists: u64,
    /// How many of the positions are drawn.
    pub draws: u64,
    /// The won positions by rule and size.
    pub games: Vec<BookPart>,
}

/// The positions of a book under one rule and size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BookPart {
    /// The rule.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// How many Black wins.
    pub black: u64,
    /// How many White wins.
    pub white: u64,
    /// One with the fewest stones.
    pub earliest: Position,
}

/// Calls `visit` with each win and its position, in the order of their keys.
pub(super) fn each_win(
    storage: &dyn Storage,
    mut visit: impl FnMut(Win, Position),
) -> Result<(), BookError> {
    let mut from = Vec::new();
    while let Some(row) = storage.win_from(&from, Among::All)? {
        let win = Win::parse(&row)?;
        let position = win.key.position().filter(|_| row.0 >= from).ok_or(BookError::Damaged)?;
        from = [&row.0[..], &[0]].concat();
        visit(win, position);
    }
    Ok(())
}

fn winner(position: &Position, first: Cell) -> goren_rules::Color {
    if first == Cell::PASS { !position.to_move() } else { position.to_move() }
}

/// The plies of a proof that holds.
fn verify(proof: &CompactProof, threads: usize, cancel: &Cancel) -> Result<u32, BookError> {
    let check = within_limits(|_| cancel.go_on(), |watch| proof.verify_watched(threads, watch));
    let check =
        check.map_err(|limit| BookError::PastLimit(proof.position().clone().into(), limit))?;
    plies_of(check, proof.position())
}

impl Book {
    /// Counts what it holds.
    ///
    /// # Errors
    ///
    /// It is damaged, or cannot be read.
    pub fn summary(&self) -> Result<BookSummary, BookError> {
        let mut draws = 0;
        self.each_draw(|_| {
            draws += 1;
            Ok(())
        })?;
        self.read(|storage| {
            let lists = storage.last_list()?.saturating_sub(Continuation::UNSTOPPABLE.0).into();
            let mut games = Vec::<BookPart>::new();
            let mut last = None;
            let mut fewest = 0;
            each_win(storage, |win, position| {
                // A position may be there in several modes.
                if last.replace(position.clone()).as_ref() == Some(&position) {
                    return;
                }
                let rule = position.rule();
                let size = position.size();
                let stones = win.key.stones.codes.len();
                if games.last().is_none_or(|part| (part.rule, part.size) != (rule, size)) {
                    games.push(BookPart {
                        rule,
                        size,
                        black: 0,
                        white: 0,
                        earliest: position.clone(),
                    });
                    fewest = stones;
                }
                let part = games.last_mut().expect("it has one");
                *[&mut part.black, &mut part.white]
                    [winner(&position, win.branch.strategy.cell) as usize] += 1;
                if stones < fewest {
                    fewest = stones;
                    part.earliest = position;
                }
            })?;
            let positions = games.iter().map(|part| part.black + part.white).sum::<u64>() + draws;
            Ok(BookSummary { positions, lists, draws, games })
        })
    }

    /// Verifies `proof` on up to `threads` threads, and stores it if it holds and the book has none as
    /// short.
    ///
    /// # Errors
    ///
    /// The proof fails, or the book cannot be written.
    pub fn add(
        &self,
        proof: &CompactProof,
        threads: usize,
        cancel: &Cancel,
    ) -> Result<InBook, BookError> {
        self.add_verified(proof, verify(proof, threads, cancel)?, cancel)
    }

    fn add_verified(
        &self,
        proof: &CompactProof,
        plies: u32,
        cancel: &Cancel,
    ) -> Result<InBook, BookError> {
        let mut store = Store::new();
        let strategy = import(&mut store, proof, plies);
        let win = Proved { position: proof.position(), store: &store, strategy, is_foreign: true };
        self.write(win, Patience::of_adding(cancel))
    }

    /// Reads all of the book and verifies every proof. With `into`, each is then added to that book.
    /// `watch` is told how many positions are done, and how many there are.
    ///
    /// Returns the number of proofs that were new to `into`. Most positions lie inside the proof of another.
    ///
    /// # Errors
    ///
    /// The first damage or false proof, or whatever keeps `into` from being written.
    pub fn check(
        &self,
        into: Option<&Self>,
        threads: usize,
        cancel: &Cancel,
        mut watch: impl FnMut(u64, u64),
    ) -> Result<u64, BookError> {
        let mut wins = Vec::new();
        self.read(|storage| {
            storage.check_file()?;
            (0..=storage.last_list()?)
                .try_for_each(|id| List::read(storage, id, Size::MAX.get().into()).map(drop))?;
            each_win(storage, |win, _| wins.push(win))
        })?;
        wins.sort_by_key(|win| win.key.stones.codes.len());
        let key = |win: &Win| win.key.stones.key(win.key.to_move, win.key.mode);
        let mut sound = HashSet::new();
        let mut added = 0;
        for (done, win) in (0..).zip(&wins) {
            watch(done, wins.len() as u64);
            if cancel.is_cancelled() {
                return Err(BookError::Cancelled);
            }
            let unless_inside = |storage: &dyn Storage| {
                proof_unless_inside(storage, win, |other| sound.contains(&key(other)))
            };
            if let Some((proof, claimed)) = self.read(unless_inside)? {
                let plies = verify(&proof, threads, cancel)?;
                if plies > claimed {
                    return Err(BookError::Damaged);
                }
                let kept = into.map(|into| into.add_verified(&proof, plies, cancel)).transpose()?;
                added += u64::from(kept == Some(InBook::Stored));
            }
            sound.insert(key(win));
        }
        watch(wins.len() as u64, wins.len() as u64);
        self.each_draw(|proof| {
            super::draws::verify(&proof, cancel)?;
            let kept = into
                .map(|into| into.write_draw(&proof, Patience::of_adding(cancel)))
                .transpose()?;
            added += u64::from(kept == Some(Some(InBook::Stored)));
            Ok(())
        })?;
        Ok(added)
    }
}

/// The proof of `win` and the plies that it claims, unless it is a part of one that is `sound`.
fn proof_unless_inside(
    storage: &dyn Storage,
    win: &Win,
    sound: impl Fn(&Win) -> bool,
) -> Result<Option<(CompactProof, u32)>, BookError> {
    let position = win.key.position().ok_or(BookError::Damaged)?;
    let entry = Entry::of(storage, win.branch, Symmetry::IDENTITY, position.size().get().into())?;
    if entry.link.mode != win.key.mode || Stones::canonical(&position).0 != win.key.stones {
        return Err(BookError::Damaged);
    }
    // A small proof is verified sooner than it is found in another.
    if entry.outline.eighths > super::write::LARGE
        && inside::find(storage, &position, Among::Large, sound, |found| found == entry)?.is_some()
    {
        return Ok(None);
    }
    let mut builder = ProofBuilder::new(winner(&position, entry.cell), position.clone());
    let continuation = Export::new(&position).link(storage, &mut builder, entry.link)?;
    let proof = builder.finish(goren_rules::Strategy { play: entry.cell.point(), continuation });
    Ok(Some((proof, entry.plies())))
}
