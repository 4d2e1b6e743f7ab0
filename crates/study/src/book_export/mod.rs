//! A book, or a part of it, as annotated trees for players' tools.

mod parts;

use std::collections::HashSet;

use goren_records::{Evaluation, Format, NodeId, Record, Tree, lines_to};
use goren_rules::{Color, Game, Move, Position, Rule, Size};
use goren_solver::{Book, BookError, BookStrategy, Cancel};
use serde::Serialize;

use self::parts::Part;
use crate::{
    proof::{Answers, MOST_VALUED_NODES, Place, Step, Strategies, Style, Unfolding},
    words::count,
};

/// What to take out of a book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BookExport {
    /// The format that the records are meant for.
    pub format: Format,
    /// Only what these moves lead to is taken.
    pub start: Vec<Move>,
    /// Only this rule is taken.
    pub rule: Option<Rule>,
    /// No line is begun once the trees have this many nodes in all.
    pub most_nodes: usize,
}

/// How much of a book its trees hold.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct ExportReport {
    /// The moves in the trees.
    pub moves: u64,
    /// The proofs and draws that begin in them. Other positions lie inside these proofs.
    pub proofs: u64,
    /// The defences that have their value, but of the line that beats them only the first move.
    pub cut_lines: u64,
    /// The stored positions for which there was no room.
    pub cut_positions: u64,
    /// The stored positions that follow a pass, which a .db is better without.
    pub after_pass: u64,
    /// The rules and sizes that the format cannot hold, or not beside the one that it has.
    pub unfit: Vec<UnfitPart>,
}

/// The stored positions of a rule and size that are left out.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnfitPart {
    /// The rule.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// How many there are.
    pub positions: u64,
}

impl BookExport {
    /// All of a book, as far as players' tools open it with ease.
    pub fn new(format: Format) -> Self {
        Self { format, start: Vec::new(), rule: None, most_nodes: MOST_VALUED_NODES }
    }

    /// A record for each rule and size of which `book` knows something after the start. Every move
    /// of a proof has its value. Nothing is verified.
    ///
    /// # Errors
    ///
    /// The book is damaged or cannot be read, or `cancel` has stopped it.
    pub fn records(
        &self,
        book: &Book,
        cancel: &Cancel,
    ) -> Result<(Vec<Record>, ExportReport), BookError> {
        let mut report = ExportReport::default();
        let mut parts = self.parts(book)?;
        parts.sort_by_key(|part| std::cmp::Reverse(part.positions));
        let mut taken = Vec::new();
        for part in parts {
            let (rule, size) = part.game;
            // A .lib names no rule, so the values of a second would be false in it.
            let is_full = self.format == Format::Lib && !taken.is_empty();
            if is_full || !self.format.suits(rule, size) {
                let positions = (part.positions + part.after_pass).max(1);
                report.unfit.push(UnfitPart { rule, size, positions });
                continue;
            }
            report.after_pass += part.after_pass;
            taken.extend((part.strategy.is_some() || part.positions > 0).then_some(part));
        }

        // The small parts go first, and leave what they do not need to the others.
        let mut records = Vec::new();
        while let Some(part) = taken.pop() {
            let room = self.most_nodes.saturating_sub(report.moves as usize) / (taken.len() + 1);
            records.insert(0, self.record(book, part, room, cancel, &mut report)?);
        }
        Ok((records, report))
    }

    fn record(
        &self,
        book: &Book,
        part: Part,
        most_nodes: usize,
        cancel: &Cancel,
        report: &mut ExportReport,
    ) -> Result<Record, BookError> {
        let start = part.start.expect("it has positions");
        let (rule, size) = part.game;
        let stored = part.earliest.into_sorted_vec();
        let mut cut_positions = part.positions - stored.len() as u64;
        let drawn = stored.iter().filter(|stored| stored.is_drawn);
        let drawn: HashSet<Position> = drawn.filter_map(|it| it.position(rule, size)).collect();
        let known = part.strategy.map(|strategy| (start.position(), strategy));
        let positions = stored.iter().filter_map(|stored| stored.position(rule, size));
        let mut goals = Vec::from_iter(known.map(|(start, _)| start.clone()));
        goals.extend(book.outermost(known, positions, cancel)?);

        let mut record = Record::from_game(&start);
        let start_node = record.tree.main_end();
        let mut source = Source { book, cancel, failure: None };
        let mut unfolding =
            Unfolding::new(&mut source, &mut record.tree, Style::with_values(self.format));
        for (goal, line) in goals.iter().zip(lines_to(start.position(), &goals)) {
            // Half of the room is kept for the side lines of the earliest proofs.
            let has_room = unfolding.tree.node_count() <= start.moves().len() + 1 + most_nodes / 2;
            let game = line.filter(|_| has_room).and_then(|line| game_along(&start, &line));
            let Some(game) = game else {
                cut_positions += 1;
                continue;
            };
            let at = add_line(unfolding.tree, start_node, &game, start.moves().len());
            let position = game.position().clone();
            report.proofs += 1;
            if drawn.contains(goal) {
                unfolding.tree.evaluate(at, Evaluation::draw(position.to_move()));
                continue;
            }
            // Only a lock hides what was there a moment ago.
            let step = step(book.strategy(&position)?.ok_or(BookError::Locked)?);
            let winner = if step.play.is_some() { position.to_move() } else { !position.to_move() };
            unfolding.follow(Place { at, position, winner, step }, &[]);
        }
        let cut_lines = unfolding.fill(most_nodes) as u64;
        source.failure.map_or(Ok(()), Err)?;

        let mut title = format!("Proved by goren under {rule} on {size}x{size}.");
        if cut_lines + cut_positions > 0 {
            title += " The book has more than fits here.";
        }
        record.tree.remark(Tree::ROOT, &title);
        report.moves += record.tree.node_count() as u64 - 1;
        report.cut_lines += cut_lines;
        report.cut_positions += cut_positions;
        Ok(record)
    }
}

impl ExportReport {
    /// What did not fit the size of the trees, as a phrase.
    pub fn cut(&self) -> Option<String> {
        let lines = format!("all but the first move against {}", count(self.cut_lines, "defence"));
        let positions = count(self.cut_positions, "stored position");
        match (self.cut_lines, self.cut_positions) {
            (0, 0) => None,
            (_, 0) => Some(lines),
            (0, _) => Some(positions),
            _ => Some(format!("{positions}, and {lines}")),
        }
    }
}

/// `start` and then `line`, if that is legal.
fn game_along(start: &Game, line: &[Move]) -> Option<Game> {
    let mut game = start.clone();
    line.iter().try_for_each(|&next| game.try_play(next)).ok()?;
    Some(game)
}

/// Adds the moves of `game` below `at`, which has the first `played` of them, and returns the last.
fn add_line(tree: &mut Tree, at: NodeId, game: &Game, played: usize) -> NodeId {
    let colors = [Color::Black, Color::White].into_iter().cycle();
    let moves = colors.zip(game.moves()).skip(played);
    moves.fold(at, |at, (color, &next)| tree.child(at, color, next))
}

fn step(strategy: BookStrategy) -> Step<BookStrategy> {
    Step { play: strategy.play(), plies_after: Some(strategy.plies_after()), rest: strategy }
}

struct Source<'a> {
    book: &'a Book,
    cancel: &'a Cancel,
    failure: Option<BookError>,
}

impl Strategies for Source<'_> {
    type Rest = BookStrategy;

    fn answers(&mut self, rest: BookStrategy) -> Option<Answers<BookStrategy>> {
        let is_cancelled = self.cancel.is_cancelled();
        let defences =
            if is_cancelled { Err(BookError::Cancelled) } else { self.book.defences(rest) };
        let defences = defences.map_err(|error| self.failure = Some(error)).ok()?;
        Some(defences.into_iter().map(|(reply, answer)| (reply, step(answer))).collect())
    }
}
