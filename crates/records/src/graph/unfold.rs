//! A graph of positions as a tree of moves.

use std::iter::successors;

use goren_rules::{Move, Point, Position};

use super::{Edge, Frame, Graph, Images, START, Stones, Vertex};
use crate::{NodeId, Tree};

/// The position that a node of the tree has reached.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub vertex: Vertex,
    pub frame: Frame,
    /// The first node with this position. Only that one has children.
    pub first: NodeId,
}

impl Graph {
    /// The tree with every move once, and the arrival at each of its nodes. Of the moves from one
    /// position, that with the least `rank` comes first, and those that were made up come last.
    pub(crate) fn unfold<R: Ord>(mut self, rank: impl Fn(Vertex) -> R) -> (Tree, Vec<Arrival>) {
        self.edges.sort_by_key(|edge| (edge.from, edge.to >= self.given, rank(edge.to)));
        let mut tree = Tree::new();
        let mut arrivals = Vec::with_capacity(self.edges.len() + 1);
        let mut firsts = vec![None; self.vertices.len()];

        let images = Images::of(&self.start, self.size);
        arrivals.push(Arrival { vertex: START, frame: images.frame(), first: Tree::ROOT });
        // Each node of the line, with the moves from it that are still to come.
        let mut line = vec![(Tree::ROOT, self.start.to_move, images, self.edges_from(START))];
        let start_stones = self.start.points.iter().map(Vec::len).sum::<usize>();
        while let Some((parent, color, images, edges)) = line.last_mut() {
            let Some(edge) = edges.next() else {
                line.pop();
                continue;
            };
            let (parent, color, images) = (*parent, *color, *images);
            let frame = arrivals[parent.index()].frame;
            let number = start_stones + line.len();
            let next = edge.next.point().and_then(|at| usual(frame.outward(at), number));
            let next = next.map_or(Move::Pass, Move::Place);
            let node = tree.add(parent, color, next);
            let images = images.moved(color, next);
            let first = *firsts[edge.to as usize].get_or_insert(node);
            arrivals.push(Arrival { vertex: edge.to, frame: images.frame(), first });
            if first == node {
                line.push((node, !color, images, self.edges_from(edge.to)));
            }
        }
        (tree, arrivals)
    }

    fn edges_from(&self, vertex: Vertex) -> std::slice::Iter<'_, Edge> {
        let begin = self.edges.partition_point(|edge| edge.from < vertex);
        let end = self.edges.partition_point(|edge| edge.from <= vertex);
        self.edges[begin..end].iter()
    }
}

/// Of equal points for the move with this `number`, the one that books on renju show: h9 or i9, and
/// then the right side.
fn usual(points: impl Iterator<Item = Point>, number: usize) -> Option<Point> {
    match number {
        2 => points.max_by_key(|point| (point.row(), point.column())),
        _ => points.max_by_key(|point| (point.column(), point.row())),
    }
}

impl Tree {
    /// The moves from the root to `node`.
    pub(crate) fn moves_to(&self, node: NodeId) -> Vec<Move> {
        let upwards = successors(Some(node), |&node| self.parent(node));
        let mut moves = Vec::from_iter(upwards.filter_map(|node| Some(self.played(node)?.1)));
        moves.reverse();
        moves
    }
}

/// Whether `goal`, or a mirror image of it, has the rule, the size and every stone of `start`.
pub fn leads_to(start: &Position, goal: &Position) -> bool {
    start.rule() == goal.rule()
        && start.size() == goal.size()
        && Stones::of(goal).includes(&Stones::of(start), start.size())
}

/// For each of `goals` that `start` [leads to](leads_to), moves from there to it or to a mirror image.
///
/// The lines run through other goals where they can. A side with too few stones passes. A move is
/// illegal only where no other stone could be taken for it.
///
/// ```
/// use goren_rules::Position;
///
/// let start: Position = "h8".parse()?;
/// let lines = goren_records::lines_to(&start, &["f8 g7 h8".parse()?, "a1".parse()?]);
/// assert_eq!(lines, [Some(vec!["i9".parse()?, "j8".parse()?]), None]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lines_to(start: &Position, goals: &[Position]) -> Vec<Option<Vec<Move>>> {
    let mut graph = Graph::new(start, usize::MAX);
    let mut insert = |goal| leads_to(start, goal).then(|| graph.insert(&Stones::of(goal)).0);
    let vertices: Vec<Option<Vertex>> = goals.iter().map(&mut insert).collect();
    for (goal, _) in goals.iter().zip(&vertices).filter(|(_, vertex)| vertex.is_some()) {
        graph.link(Stones::of(goal)).expect("there is no limit");
    }
    let mut firsts = vec![Tree::ROOT; graph.vertices.len()];
    let (tree, arrivals) = graph.unfold(|vertex| vertex);
    for arrival in arrivals {
        firsts[arrival.vertex as usize] = arrival.first;
    }
    let line = |vertex: Vertex| tree.moves_to(firsts[vertex as usize]);
    vertices.into_iter().map(|vertex| vertex.map(line)).collect()
}
