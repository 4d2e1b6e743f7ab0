//! From SGF's nodes and properties to a record.

use goren_rules::{Color, Move, Point};

use super::{
    info::{size, take_info, warn_of_unread},
    lexer::{Lexer, Token, swallows, usual_name},
    values::{self, unescape},
};
use crate::{
    Annotation, Error, Hint, NodeId, Property, ReadOptions, Record, Tree, error::quoted,
    grid::from_top, limits, moves::on_board, replay::oddities,
};

pub struct Builder<'a> {
    record: Record,
    node: NodeId,
    /// The nodes at which the open variations began.
    forks: Vec<NodeId>,
    /// The last node of the main line so far. The nodes up to it are the main line's.
    main_end: NodeId,
    /// How many `;` have been read.
    nodes: usize,
    /// Opening stones that stand in the root's properties, to be played before the first move.
    opening: Vec<Move>,
    options: &'a ReadOptions,
}

impl<'a> Builder<'a> {
    /// `ahead` stands just inside the game. No point can be read until its size is known.
    pub fn new(ahead: Lexer, options: &'a ReadOptions) -> Result<Self, Error> {
        let mut root = ahead;
        let root = if root.next() == Some(Token::Node) { root } else { ahead };
        let later =
            root.take_while(|&token| token != Token::Close).take(64).filter_map(Token::value);
        let recorded = root
            .node_values()
            .chain(later)
            .find(|(name, value)| name == "SZ" && !value.trim().is_empty());
        let recorded = recorded.filter(|_| options.size.is_none()).map(|(_, value)| size(value));
        let size = options.size_or(recorded.transpose()?);
        let mut builder = Self {
            record: Record { size, ..Record::default() },
            node: Tree::ROOT,
            forks: Vec::new(),
            main_end: Tree::ROOT,
            nodes: usize::from(root.end == ahead.end),
            opening: Vec::new(),
            options,
        };
        builder.find_opening(root)?;
        Ok(builder)
    }

    /// Gomoku Quest keeps the first three stones in `QPR`, and the fourth in `QSLW`.
    fn find_opening(&mut self, root: Lexer) -> Result<(), Error> {
        let lists = root.node_values().filter(|(name, _)| matches!(&**name, "QPR" | "QSLW"));
        for word in
            lists.flat_map(|(_, list)| list.split(',')).filter(|word| !word.is_empty()).take(8)
        {
            self.opening.push(self.point(word)?.into());
        }
        let Some(&first) = self.opening.first() else { return Ok(()) };
        let mut within = root.take_while(|&token| token != Token::Close).take(1000);
        let first_move = within.find_map(|token| match token {
            Token::Value(name, value) if usual_name(name) == "B" => Some(value),
            _ => None,
        });
        if first_move
            .is_some_and(|value| self.point(value).is_ok_and(|point| Move::Place(point) == first))
        {
            self.opening.clear();
        }
        Ok(())
    }

    fn play_opening(&mut self) {
        for (index, next) in std::mem::take(&mut self.opening).into_iter().enumerate() {
            self.node =
                self.record.tree.add(self.node, [Color::Black, Color::White][index % 2], next);
        }
    }

    pub fn open(&mut self) -> Result<(), Error> {
        self.play_opening();
        self.forks.push(self.node);
        match self.forks.len() > self.options.most_nodes() {
            true => {
                Err(limits::exceeded("the game", self.options.most_nodes(), "nested variations"))
            }
            false => Ok(()),
        }
    }

    pub fn close(&mut self) -> Result<(), Error> {
        self.play_opening();
        self.node = self.forks.pop().unwrap_or(Tree::ROOT);
        Ok(())
    }

    pub fn node(&mut self) -> Result<(), Error> {
        self.nodes += 1;
        if self.nodes > 1 {
            self.play_opening();
            self.node = self.record.tree.add_empty(self.node);
        }
        self.record.tree.require_within(self.options.most_nodes())
    }

    pub fn value(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let in_root = self.nodes == 1 && self.forks.is_empty();
        // A variation may lack its `;`. Its properties must not pass for the game's own.
        if !in_root && self.node == Tree::ROOT {
            self.node()?;
        }
        let place = |error: Error| error.within(shown(name, value));
        // Some writers put every move in the first node, among the game's own properties.
        let owner = if in_root && !matches!(name, "C" | "LB") { Tree::ROOT } else { self.node };
        while let Some(next) = self.record.tree.first_child(self.main_end) {
            self.main_end = next;
        }
        if swallows(value).is_some() {
            self.warn_once(
                "is read as text to its end, which looks like a move; if a ] is missing \
                 before that, add it",
                name,
                value,
                &[],
            );
        }
        let note = match name {
            "B" | "W" if !value.eq_ignore_ascii_case("resign") => {
                self.play(if name == "B" { Color::Black } else { Color::White }, value)
                    .map_err(place)?;
                None
            }
            "AB" | "AW" | "AE" => {
                let stone = (name != "AE").then_some(if name == "AB" {
                    Color::Black
                } else {
                    Color::White
                });
                for point in self.rectangle(value).map_err(place)? {
                    self.record.tree.note(owner, Annotation::Stone(point, stone));
                }
                None
            }
            "PL" if !value.trim().is_empty() => Some(side(value).map_or_else(
                || {
                    self.warn_once(
                        "names no side, and was passed over; write B or W",
                        name,
                        value,
                        &[Hint::ToMove],
                    );
                    other(name, value)
                },
                Annotation::ToMove,
            )),
            "C" => Some(Annotation::Comment(unescape(value))),
            "LB" => Some(self.label(value).unwrap_or_else(|| other(name, value))),
            "CA" | "SZ" if in_root => None,
            "FF" | "GM" if in_root && value == "4" => None,
            // What is said of the game may stand in any node of its main line.
            "RU" | "RE" if self.node <= self.main_end => {
                if !take_info(&mut self.record, name, value) {
                    self.record.tree.note(Tree::ROOT, other(name, value));
                }
                None
            }
            _ if self.node <= self.main_end && take_info(&mut self.record, name, value) => None,
            _ => Some(other(name, value)),
        };
        if let Some(note) = note {
            self.record.tree.note(owner, note);
        }
        self.record.tree.require_within(self.options.most_nodes())
    }

    fn play(&mut self, color: Color, value: &str) -> Result<(), Error> {
        let is = |word: &str| value.trim().eq_ignore_ascii_case(word);
        let passes = is("") || is("pass") || (is("tt") && self.record.size.get() < 20);
        let next = if passes { Move::Pass } else { self.point(value)?.into() };
        self.play_opening();
        let tree = &mut self.record.tree;
        let is_taken = tree.played(self.node).is_some() || tree.first_child(self.node).is_some();
        if self.node == Tree::ROOT || is_taken {
            self.node = tree.add_empty(self.node);
        }
        tree.set_played(self.node, color, next);
        Ok(())
    }

    /// A file with one such value may have thousands.
    fn warn_once(&mut self, fault: &str, name: &str, value: &str, hints: &'static [Hint]) {
        if !self.record.warnings.iter().any(|warning| warning.message.ends_with(fault)) {
            self.record.warn(format!("{} {fault}", shown(name, value)), hints);
        }
    }

    fn point(&self, value: &str) -> Result<Point, Error> {
        let size = self.record.size;
        match *value.trim().as_bytes() {
            [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
                let [column, row] = [column, row].map(|letter| usize::from((letter | 0x20) - b'a'));
                from_top(column, row, size).ok_or_else(|| {
                    Error::invalid(format_args!(
                        "the point is off the {size}x{size} board; correct it or give a larger size"
                    ))
                    .with_hints(&[Hint::Size])
                })
            }
            _ => match value.trim().parse::<Point>() {
                Ok(point) => on_board(point.into(), size).map(|_| point),
                Err(_) => Err(Error::invalid("this is not a point; write two letters, such as hh")),
            },
        }
    }

    fn rectangle(&self, value: &str) -> Result<Vec<Point>, Error> {
        if value.trim().is_empty() {
            return Ok(Vec::new());
        }
        let (one, other) = value.split_once(':').unwrap_or((value, value));
        let (one, other) = (self.point(one)?, self.point(other)?);
        let span = |of: fn(Point) -> u8| of(one).min(of(other))..=of(one).max(of(other));
        let in_column = |column| span(Point::row).filter_map(move |row| Point::new(column, row));
        Ok(span(Point::column).flat_map(in_column).collect())
    }

    fn label(&self, value: &str) -> Option<Annotation> {
        let (point, text) = value.split_once(':')?;
        Some(Annotation::Label(self.point(point).ok()?, unescape(text)))
    }

    pub fn finish(mut self) -> Record {
        let record = &mut self.record;
        let in_title = || values::rule_in_title(record.info.title.as_deref()?);
        record.rule = self.options.rule.or(record.rule).or_else(in_title);
        record.warnings.extend(oddities(&record.tree));
        warn_of_unread(record, self.options);
        self.record
    }
}

fn shown(name: &str, value: &str) -> String {
    format!("{name}[{}]", quoted(value).replace('"', ""))
}

fn other(name: &str, value: &str) -> Annotation {
    Annotation::Other(Property::unchecked(name, value))
}

fn side(value: &str) -> Option<Color> {
    match value.trim().to_ascii_lowercase().as_str() {
        "b" | "1" | "black" => Some(Color::Black),
        "w" | "2" | "white" => Some(Color::White),
        _ => None,
    }
}
