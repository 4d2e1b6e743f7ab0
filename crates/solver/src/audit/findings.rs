//! Reads the findings and repairs off a graph whose rounds are over.

use goren_rules::{Move, Point, Position};
use serde::Serialize;

use super::graph::{Edge, Graph, START, Value};
use crate::{
    board::{Cell, Symmetry},
    strategy::{Branch, compact::SYMMETRIES},
    support::names::named,
};

/// What is wrong with the last move of a line. The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FindingKind {
    /// It is the winner's, and after it the other side is proved to win.
    Losing,
    /// It is a defence that the library lacks, and no cheap win answers it.
    Missing,
    /// It ends the library's line, and no win was found from there within the limit.
    Open,
    /// It is on a taken point, is a foul, or follows the end of the game.
    Illegal,
}

named!(
    FindingKind,
    "a kind of finding",
    Losing = "losing",
    Missing = "missing",
    Open = "open",
    Illegal = "illegal"
);

/// A fault of a library.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The moves from the library's root.
    pub line: Vec<Move>,
    /// A winning move in place of the last, or for a missing defence in answer to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Point>,
    /// Whether it is a hole in the claim. Otherwise it lies in a side line, which begins with a move
    /// that is not proved to win, beside one that is.
    pub hole: bool,
    /// Whether it is a hole that nothing mends, here or earlier in the line.
    pub remains: bool,
    /// The [`Library`](crate::Library)'s node for the last move, or for a missing defence the one before.
    #[serde(skip)]
    pub node: usize,
}

/// A win that the library lacks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// The [`Library`](crate::Library)'s node at which it branches off.
    pub node: usize,
    /// The missing defence, if it begins with one.
    pub defence: Option<Move>,
    /// The position in which the winner is then to move.
    pub position: Position,
    pub(super) strategy: Branch,
}

pub(super) struct Reading<'a> {
    graph: &'a Graph,
    /// The round that has the full limit.
    last_round: u8,
    pub findings: Vec<Finding>,
    pub repairs: Vec<Repair>,
    pub filled: u64,
    /// The positions that were to be searched, had nothing stopped the audit.
    pub unfinished: u64,
}

/// How the start leads to a position.
#[derive(Clone, Copy, Default)]
struct Paths {
    /// Through no position that is lost, or there would be an earlier finding.
    any: bool,
    /// Through no side line: a move that is not proved to win, beside one that is.
    main: bool,
    /// Through no position that is won at all.
    unwon: bool,
}

impl<'a> Reading<'a> {
    pub fn of(graph: &'a Graph, last_round: u8) -> Self {
        let mut reading = Self {
            graph,
            last_round,
            findings: Vec::new(),
            repairs: Vec::new(),
            filled: 0,
            unfinished: 0,
        };
        let (order, count) = (graph.post_order(|_| true), graph.vertices.len());
        let mut paths = vec![Paths::default(); count];
        paths[START as usize] = Paths { any: true, main: true, unwon: true };
        for &at in order.iter().rev() {
            paths[at as usize].unwon &= !graph.value(at).is_won();
            let own = paths[at as usize];
            if !own.any {
                continue;
            }
            reading.visit(at, own);
            let is_attack = graph.vertex(at).is_attack;
            for edge in
                graph.edges(at).filter(|edge| !is_attack || graph.value(edge.to) != Value::Lost)
            {
                let is_main =
                    own.main && (graph.value(edge.to).is_won() || !reading.has_winning_move(at));
                let next = &mut paths[edge.to as usize];
                *next =
                    Paths { any: true, main: next.main || is_main, unwon: next.unwon || own.unwon };
            }
        }
        for &(node, at) in &graph.illegal {
            let is_only = graph.vertex(at).is_attack && graph.moves(at).is_empty();
            let paths = if is_only { paths[at as usize] } else { Paths::default() };
            let better = reading.winning_move(at, graph.library.parent(node));
            reading.note(FindingKind::Illegal, node, better, paths);
            if is_only
                && reading
                    .repairs
                    .last()
                    .is_none_or(|last| last.node != graph.library.parent(node) as usize)
            {
                reading.repair(at, graph.library.parent(node));
            }
        }
        reading.findings.sort_by_key(|finding| {
            (!finding.remains, !finding.hole, finding.kind, finding.line.len(), finding.node)
        });
        reading
    }

    fn visit(&mut self, at: u32, paths: Paths) {
        let (graph, vertex, status) = (self.graph, self.graph.vertex(at), *self.graph.status(at));
        self.filled += u64::from(status.filled);
        self.unfinished += u64::from(status.value == Value::Open && status.round < self.last_round);
        let Some(node) = vertex.node else { return };
        if graph.moves(at).is_empty() && self.is_unanswered(at) {
            let last_move =
                graph.moves(vertex.parent).iter().find(|edge| edge.to == at).map(|edge| edge.node);
            let better = last_move
                .and_then(|last| self.winning_move(vertex.parent, graph.library.parent(last)));
            self.note(FindingKind::Open, last_move.unwrap_or(node), better, paths);
        }
        if vertex.is_attack {
            for edge in graph.moves(at).iter().filter(|edge| graph.value(edge.to) == Value::Lost) {
                let better = self.winning_move(at, graph.library.parent(edge.node));
                let main = paths.main && !self.has_winning_move(at);
                self.note(FindingKind::Losing, edge.node, better, Paths { main, ..paths });
            }
            if let [first, ..] = graph.moves(at)
                && !self.has_winning_move(at)
            {
                self.repair(at, graph.library.parent(first.node));
            }
        }
        for edge in graph.lacking(at).iter().filter(|edge| graph.vertex(edge.to).node.is_none()) {
            self.missing(at, edge, paths);
        }
    }

    /// Whether the winner is to move, and one of the library's own moves is proved to win.
    fn has_winning_move(&self, at: u32) -> bool {
        let graph = self.graph;
        graph.vertex(at).is_attack
            && graph.moves(at).iter().any(|edge| graph.value(edge.to).is_won())
    }

    fn is_unanswered(&self, at: u32) -> bool {
        let status = *self.graph.status(at);
        !status.value.is_won() && (status.value != Value::Open || status.round >= self.last_round)
    }

    /// No library has the pass, so that is a finding only if it is what the proof lacks.
    fn missing(&mut self, at: u32, edge: &Edge, paths: Paths) {
        let graph = self.graph;
        let (value, node) = (
            graph.value(edge.to),
            graph.moves(at).first().map_or(0, |first| graph.library.parent(first.node)),
        );
        let (turn, is_unanswered) =
            (graph.to_node(at, node), self.is_unanswered(edge.to) && !graph.value(at).is_won());
        let defence = turn.apply(edge.cell, graph.size()).to_move();
        let won =
            self.turned(edge.to, turn.after(edge.symmetry)).filter(|_| edge.cell != Cell::PASS);
        if is_unanswered || won.is_some() {
            let better = won.as_ref().and_then(|(_, strategy)| self.first_move(*strategy));
            self.note(
                FindingKind::Missing,
                node,
                better,
                Paths { unwon: paths.unwon && !value.is_won(), ..paths },
            );
            self.findings.last_mut().expect("it was just noted").line.push(defence);
        }
        self.repairs.extend(won.map(|(position, strategy)| Repair {
            node: node as usize,
            defence: Some(defence),
            position,
            strategy,
        }));
    }

    /// The position and its win, under `symmetry`.
    fn turned(&self, at: u32, symmetry: Symmetry) -> Option<(Position, Branch)> {
        let Value::Won(strategy) = self.graph.value(at).behind(Cell::PASS, symmetry) else {
            return None;
        };
        let position = self.graph.position(at).transformed(SYMMETRIES[usize::from(symmetry.0)]);
        Some((position, strategy)).filter(|_| self.first_move(strategy).is_some())
    }

    fn first_move(&self, branch: Branch) -> Option<Point> {
        branch.symmetry.apply(branch.strategy.cell, self.graph.size()).point()
    }

    /// As it lies at the library's `node`.
    fn winning_move(&self, at: u32, node: u32) -> Option<Point> {
        self.first_move(self.turned(at, self.graph.to_node(at, node))?.1)
    }

    fn repair(&mut self, at: u32, node: u32) {
        let won = self.turned(at, self.graph.to_node(at, node));
        self.repairs.extend(won.map(|(position, strategy)| Repair {
            node: node as usize,
            defence: None,
            position,
            strategy,
        }));
    }

    fn note(&mut self, kind: FindingKind, node: u32, better: Option<Point>, paths: Paths) {
        let line = self.graph.library.line(node);
        self.findings.push(Finding {
            kind,
            line,
            better,
            hole: paths.main,
            remains: paths.unwon,
            node: node as usize,
        });
    }
}
