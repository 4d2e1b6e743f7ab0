//! The positions that a library reaches from a start, each once, and what is known of them.
//!
//! A position lies on the board as it did when it was first reached. That is its *frame*.

use std::{
    collections::HashMap,
    iter::successors,
    ops::Range,
    sync::{Mutex, MutexGuard, PoisonError},
};

use goren_rules::{Color, Position};

use crate::{
    board::{Board, Cell, ImageKeys, Symmetry},
    library::Library,
    strategy::{Branch, Continuation, Strategy},
    support::simd::Simd,
};

pub(super) const START: u32 = 0;

/// What is proved, for the side that claims to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Open,
    /// The branch's reply means nothing.
    Won(Branch),
    Lost,
    /// It has no win, and may or may not lose.
    NoWin,
}

impl Value {
    pub fn won(strategy: Strategy) -> Self {
        Self::Won(Branch::new(Cell::PASS, strategy))
    }

    pub fn is_won(self) -> bool {
        matches!(self, Self::Won(_))
    }

    /// As the position before the other side's `reply` sees it.
    pub fn behind(self, reply: Cell, symmetry: Symmetry) -> Self {
        match self {
            Self::Won(branch) => {
                Self::Won(Branch { reply, symmetry: symmetry.after(branch.symmetry), ..branch })
            }
            // A second pass would draw.
            Self::Lost if reply == Cell::PASS => Self::NoWin,
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Status {
    pub value: Value,
    /// The last round whose limit it, and all that it waits for, has had.
    pub round: u8,
    /// Whether it has a turn coming.
    pub is_queued: bool,
    /// Whether only open positions led to it when this pass over the graph began.
    pub is_needed: bool,
    /// The lacking defences that were refuted cheaply.
    pub filled: u16,
    /// The nodes of its proof's search that no book has saved.
    pub unsaved: u32,
}

#[derive(Debug)]
pub(super) struct Vertex {
    /// The one that it was first reached from, and the move.
    pub parent: u32,
    pub cell: Cell,
    pub to_canonical: Symmetry,
    pub is_attack: bool,
    /// The library's first node for it, unless it is a defence that the library lacks.
    pub node: Option<u32>,
    moves: Range<u32>,
    status: Mutex<Status>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub cell: Cell,
    pub to: u32,
    /// From the frame of `to` to that of the position before.
    pub symmetry: Symmetry,
    /// The library's move, or 0 for a lacking defence.
    pub node: u32,
}

pub(super) struct Graph {
    pub library: Library,
    pub start: Position,
    pub winner: Color,
    pub vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    /// The defences that the library lacks and no cheap search refutes.
    lacking: HashMap<u32, Vec<Edge>>,
    index: HashMap<[u64; 2], u32>,
    /// Each illegal move's node, and the position before it.
    pub illegal: Vec<(u32, u32)>,
}

impl Graph {
    pub fn new(library: &Library, start: &Position, winner: Color) -> Self {
        let (vertices, edges, lacking, index, illegal) = Default::default();
        let mut graph = Self {
            library: library.clone(),
            start: start.clone(),
            winner,
            vertices,
            edges,
            lacking,
            index,
            illegal,
        };
        let mut board = Board::new(Simd::detect());
        let is_open = board.load(start);
        let row_of = start.standing_row().map(|(color, _)| color);
        graph.add(
            &mut board,
            ImageKeys::of(start),
            (START, Cell::PASS),
            (!is_open).then_some(row_of),
        );
        graph
    }

    pub fn size(&self) -> usize {
        self.start.size().get().into()
    }

    pub fn vertex(&self, at: u32) -> &Vertex {
        &self.vertices[at as usize]
    }

    pub fn status(&self, at: u32) -> MutexGuard<'_, Status> {
        self.vertex(at).status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn value(&self, at: u32) -> Value {
        self.status(at).value
    }

    /// The library's legal moves, without those that lead to the same position.
    pub fn moves(&self, at: u32) -> &[Edge] {
        let Range { start, end } = self.vertex(at).moves;
        &self.edges[start as usize..end as usize]
    }

    pub fn lacking(&self, at: u32) -> &[Edge] {
        self.lacking.get(&at).map_or(&[], Vec::as_slice)
    }

    pub fn edges(&self, at: u32) -> impl Iterator<Item = &Edge> + Clone {
        self.moves(at).iter().chain(self.lacking(at))
    }

    pub fn position(&self, at: u32) -> Position {
        let line: Vec<u32> = successors(Some(at), |&at| Some(self.vertex(at).parent))
            .take_while(|&at| at != START)
            .collect();
        let mut position = self.start.clone();
        for &at in line.iter().rev() {
            position.play(self.vertex(at).cell.to_move()).expect("only legal moves have edges");
        }
        position
    }

    /// The vertex of the position with `keys`, and the symmetry from its frame to theirs.
    pub fn find(&self, keys: &ImageKeys) -> Option<(u32, Symmetry)> {
        let (key, to_canonical) = keys.canonical();
        let at = *self.index.get(&key)?;
        Some((at, to_canonical.inverse().after(self.vertex(at).to_canonical)))
    }

    /// The symmetry from the frame of `at` to the way that it lies at the library's `node`.
    pub fn to_node(&self, at: u32, node: u32) -> Symmetry {
        self.library.to_canonical(node).inverse().after(self.vertex(at).to_canonical)
    }

    /// Adds a defence, with whatever the library has after it elsewhere, and returns its vertex.
    pub fn add_lacking(&mut self, at: u32, reply: Cell) -> u32 {
        let position = self.position(at);
        let mut board = Board::new(Simd::detect());
        board.load(&position);
        let edge = self.follow(&mut board, ImageKeys::of(&position), at, reply);
        if self.edges(at).all(|other| other.to != edge.to) {
            self.lacking.entry(at).or_default().push(edge);
        }
        edge.to
    }

    fn follow(&mut self, board: &mut Board, keys: ImageKeys, at: u32, cell: Cell) -> Edge {
        let mover = keys.to_move;
        let after = keys.after(cell);
        let (to, symmetry) = self.find(&after).unwrap_or_else(|| {
            if cell == Cell::PASS {
                return (self.add(board, after, (at, cell), None), Symmetry::IDENTITY);
            }
            let wins = board.fives(mover).any(|five| five == cell);
            board.play(mover, cell);
            let end = (wins || board.free_count() == 0).then_some(wins.then_some(mover));
            let to = self.add(board, after, (at, cell), end);
            board.undo();
            (to, Symmetry::IDENTITY)
        });
        Edge { cell, to, symmetry, node: 0 }
    }

    /// Adds the position on the board and all that follows it. `end` has the winner of a game that is over.
    fn add(
        &mut self,
        board: &mut Board,
        keys: ImageKeys,
        (parent, cell): (u32, Cell),
        end: Option<Option<Color>>,
    ) -> u32 {
        let (key, to_canonical) = keys.canonical();
        let at = self.vertices.len() as u32;
        let library = self.library.clone();
        let value = match end {
            None => Value::Open,
            Some(None) => Value::NoWin,
            Some(Some(color)) if color == self.winner => {
                Value::won(Strategy::against_any_reply(Continuation::FIVE))
            }
            Some(Some(_)) => Value::Lost,
        };
        let status = Mutex::new(Status {
            value,
            round: 0,
            is_queued: false,
            is_needed: false,
            filled: 0,
            unsaved: 0,
        });
        let is_attack = keys.to_move == self.winner;
        let node = library.node_of(key);
        self.vertices.push(Vertex {
            parent,
            cell,
            to_canonical,
            is_attack,
            node,
            moves: 0..0,
            status,
        });
        self.index.insert(key, at);

        let mut edges: Vec<Edge> = Vec::new();
        for node in library.moves(key) {
            let given = library.cell(node);
            let back = self.to_node(at, library.parent(node)).inverse();
            let fits = given == Cell::PASS || given.column().max(given.row()) < self.size();
            let cell = if fits { back.apply(given, self.size()) } else { given };
            if end.is_some()
                || (cell != Cell::PASS
                    && !(board.is_free(cell) && board.is_legal(keys.to_move, cell)))
            {
                self.illegal.push((node, at));
            } else if cell != Cell::PASS || !is_attack {
                // No proof lets the winner pass, since a second pass would draw.
                let edge = Edge { node, ..self.follow(board, keys, at, cell) };
                edges.extend(edges.iter().all(|other| other.to != edge.to).then_some(edge));
            }
        }
        let first = self.edges.len() as u32;
        self.edges.extend(edges);
        self.vertices[at as usize].moves = first..self.edges.len() as u32;
        at
    }

    /// The vertices that the start reaches through those that `enters` lets in, each after all that it leads to.
    pub fn post_order(&self, enters: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut order = Vec::new();
        let mut is_seen = vec![false; self.vertices.len()];
        let mut stack = vec![(START, false)];
        while let Some((at, is_leaving)) = stack.pop() {
            if is_leaving {
                order.push(at);
            } else if !std::mem::replace(&mut is_seen[at as usize], true) {
                stack.push((at, true));
                if enters(at) {
                    stack.extend(
                        self.moves(at)
                            .iter()
                            .chain(self.lacking(at))
                            .rev()
                            .map(|edge| (edge.to, false)),
                    );
                }
            }
        }
        order
    }
}
