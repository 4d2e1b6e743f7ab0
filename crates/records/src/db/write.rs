//! The positions of game trees as a database.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    iter::successors,
};

use goren_rules::{Color, Move, Point, Size, Symmetry};

use super::{DECLARATION, MOST_SIZE, NUMBER_BYTES, PASS, RULES, TRANSPOSITION, text::Text};
use crate::{
    Annotation, Error, ErrorKind, Evaluation, Hint, NodeId, Record, Tree, Warning,
    graph::{COLORS, Stones, image},
    limits,
    loss::{Loss, Losses},
};

/// A file has each position once, so records are merged.
#[derive(Default)]
pub struct Database {
    positions: BTreeMap<Key, Known>,
    has_assumed_rule: bool,
}

/// The fields are in the order by which Rapfi sorts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    rule: u8,
    size: u8,
    count: usize,
    stones: Vec<[u8; 2]>,
}

struct Known {
    evaluation: Evaluation,
    text: Text,
}

impl Database {
    pub fn warning(&self) -> Option<Warning> {
        let message = "no rule was named, so the positions are filed under freestyle, and an \
            engine finds them only there";
        self.has_assumed_rule.then(|| Warning { message: message.into(), hints: &[Hint::Rule] })
    }

    pub fn add(&mut self, record: &Record, losses: &mut Losses) -> Result<(), Error> {
        let (tree, size) = (&record.tree, record.size);
        let rule = record.rule.unwrap_or_default();
        let number = RULES.iter().position(|&known| known == rule);
        let Some(number) = number.filter(|_| super::can_hold(rule, size)) else {
            let message = format!(
                "a .db holds freestyle, standard and renju up to {MOST_SIZE}x{MOST_SIZE}, \
                 and not {rule} on {size}x{size}; write .sgf instead"
            );
            return Err(Error::new(ErrorKind::Unfit, message));
        };
        self.has_assumed_rule |= record.rule.is_none();
        losses.add_if(tree.node_count() > 2, Loss::MoveOrder);

        let empty = Stones { points: Default::default(), to_move: Color::Black };
        let mut waiting = vec![(Tree::ROOT, empty)];
        while let Some((node, before)) = waiting.pop() {
            let Some(stones) = stones_at(tree, node, before, size) else {
                losses.add(Loss::TakenPoints);
                continue;
            };
            let (key, symmetries) = key(&stones, number as u8, size);
            losses.add_if(key.stones.contains(&PASS), Loss::PassesInRapfi);
            // Rapfi cannot open a file in which the stones and passes overfill a board.
            if key.count > usize::from(size.get()).pow(2) {
                losses.add(Loss::Variations);
                continue;
            }
            let blank = Evaluation::undecided(stones.to_move);
            let known = self.positions.entry(key);
            let known = known.or_insert(Known { evaluation: blank, text: Text::default() });
            for note in tree.notes(node) {
                match note {
                    Annotation::Comment(text) => known.add_comment(text, stones.to_move, losses),
                    Annotation::Label(at, text) if shows_a_value(tree, node, *at, text) => {}
                    Annotation::Label(at, text) => {
                        let point = stored_point(*at, &symmetries, size);
                        let is_kept = point.is_some_and(|point| known.text.add_label(point, text));
                        losses.add_if(!is_kept, Loss::Labels);
                    }
                    Annotation::Other(_) => losses.add(Loss::Properties),
                    Annotation::Stone(..) | Annotation::ToMove(_) => {}
                }
            }
            let end = waiting.len();
            waiting.extend(tree.children(node).map(|child| (child, stones.clone())));
            waiting[end..].reverse();
        }
        limits::require_nodes(self.positions.len(), limits::NODES)
    }

    /// It has no LZ4 frame, since Yixin reads none.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&(self.positions.len() as u32 + 1).to_le_bytes())?;
        write_field(out, [&[0; 3], &[]])?;
        write_field(out, [&[0; NUMBER_BYTES], DECLARATION])?;
        for (key, known) in &self.positions {
            write_field(out, [&[key.rule, key.size, key.size], key.stones.as_flattened()])?;
            write_field(out, [&known.evaluation.to_bytes(), known.text.written().as_bytes()])?;
        }
        Ok(())
    }
}

fn write_field(out: &mut impl Write, [head, tail]: [&[u8]; 2]) -> io::Result<()> {
    let length = (head.len() + tail.len()) as u16;
    out.write_all(&[&length.to_le_bytes(), head, tail].concat())
}

impl Known {
    /// The lines that the reader adds are not written as text.
    fn add_comment(&mut self, comment: &str, to_move: Color, losses: &mut Losses) {
        let mut own_lines = Vec::new();
        for line in comment.split('\n').filter(|line| !is_transposition(line)) {
            match Evaluation::from_line(line, to_move) {
                Some(evaluation) => self.evaluate(evaluation, to_move, losses),
                None => own_lines.push(line),
            }
        }
        losses.add_if(!self.text.add_comment(&own_lines.join("\n")), Loss::Comments);
    }

    fn evaluate(&mut self, new: Evaluation, to_move: Color, losses: &mut Losses) {
        let old = self.evaluation;
        let is_first = old == Evaluation::undecided(to_move);
        let agrees = old == new || (old.winner().is_some() && old.winner() == new.winner());
        losses.add_if(!is_first && !agrees, Loss::Values);
        if is_first || new.certainty() > old.certainty() {
            self.evaluation = new;
        }
    }
}

fn is_transposition(line: &str) -> bool {
    let moves = line.strip_prefix(TRANSPOSITION).and_then(|rest| rest.strip_suffix('.'));
    moves.is_some_and(|moves| moves.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// Whether a label of `node` only repeats the value of the move on its point.
fn shows_a_value(tree: &Tree, node: NodeId, point: Point, label: &str) -> bool {
    let label_of = |child| {
        let (color, _) = tree.played(child).filter(|&(_, next)| next == Move::Place(point))?;
        tree.evaluation(child, !color)?.label()
    };
    label.is_empty() || tree.children(node).filter_map(label_of).any(|shown| shown == label)
}

/// The position at `node`, unless it has a stone on a taken point or off the board.
fn stones_at(tree: &Tree, node: NodeId, mut stones: Stones, size: Size) -> Option<Stones> {
    let mut is_set_up = false;
    let mut named_turn = None;
    for note in tree.notes(node) {
        match *note {
            Annotation::Stone(point, _) if !size.contains(point) => return None,
            Annotation::Stone(point, color) => {
                stones.set(point, color);
                is_set_up = true;
            }
            Annotation::ToMove(color) => named_turn = Some(color),
            _ => {}
        }
    }
    if let Some((color, next)) = tree.played(node) {
        if let Move::Place(point) = next {
            if stones.holds(point) || !size.contains(point) {
                return None;
            }
            stones.set(point, Some(color));
        }
        stones.to_move = !color;
    } else if is_set_up {
        // Set-up stones are seldom far from the next move, and a search for it must stay short.
        let mut below = successors(Some(node), |&node| tree.first_child(node)).take(16);
        let next_mover = below.find_map(|node| Some(tree.played(node)?.0));
        let [black, white] = COLORS.map(|color| stones.of_color(color).len());
        let by_count = if black > white { Color::White } else { Color::Black };
        stones.to_move = next_mover.unwrap_or(by_count);
    }
    stones.to_move = named_turn.unwrap_or(stones.to_move);
    Some(stones)
}

/// Rapfi seeks a position under the least of its images. Returns that, and the symmetries that give it.
fn key(stones: &Stones, rule: u8, size: Size) -> (Key, Vec<Symmetry>) {
    let sorted = |symmetry| {
        COLORS.map(|color| {
            let points = stones.of_color(color).iter().map(|&at| image(at, symmetry, size));
            let mut pairs = Vec::from_iter(points.map(|point| [point.column(), point.row()]));
            pairs.sort_unstable();
            pairs
        })
    };
    let images = Vec::from_iter(Symmetry::ALL.iter().map(|&symmetry| (sorted(symmetry), symmetry)));
    let least = &images.iter().min_by_key(|(pairs, _)| pairs).expect("there are eight").0;
    let symmetries = images.iter().filter(|(pairs, _)| pairs == least).map(|&(_, it)| it);

    let [mut black, mut white] = least.clone();
    let lead = usize::from(stones.to_move == Color::White);
    let white_moves = white.len().max(black.len().saturating_sub(lead));
    black.resize(white_moves + lead, PASS);
    white.resize(white_moves, PASS);
    let stones = [black, white].concat();
    (Key { rule, size: size.get(), count: stones.len(), stones }, symmetries.collect())
}

/// On a symmetric board Rapfi seeks a label on the lowest of the equal points, and then the leftmost.
fn stored_point(point: Point, symmetries: &[Symmetry], size: Size) -> Option<Point> {
    let images = symmetries.iter().filter_map(|&symmetry| point.transformed(symmetry, size));
    images.min_by_key(|point| (point.row(), point.column()))
}
