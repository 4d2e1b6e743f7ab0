//! A tree of variations, in which transpositions and mirror images are found.

use std::{collections::HashMap, fmt, iter::successors, sync::Arc};

use goren_rules::{Color, Game, Move, Position};

use crate::board::{Cell, CellSet, ImageKeys, Symmetry};

/// A player's variations, to be [audited](crate::Analyst::audit) or taken as
/// [hints](crate::Options::hints). Its moves need not be good, or even legal. Clones share it.
#[derive(Clone)]
pub struct Library(Arc<Variations>);

struct Variations {
    root: Position,
    /// The root, and then the moves as they were given.
    nodes: Vec<Node>,
    /// By canonical key, the first and the last move from a position, and the first node that reaches it.
    positions: HashMap<[u64; 2], Known>,
    favourite: Color,
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The next move from the same position, wherever in the tree, or 0.
    next_alike: u32,
    cell: Cell,
    /// Of the position after the move.
    to_canonical: Symmetry,
}

#[derive(Clone, Copy)]
struct Known {
    node: u32,
    first_move: u32,
    last_move: u32,
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Library").field("nodes", &self.0.nodes.len()).finish_non_exhaustive()
    }
}

impl Library {
    /// The tree of `moves` from `root`, in the order of a file: each before those that follow it, with
    /// the number of moves before it on its line. The sides take turns. The root is node 0, and the
    /// moves are nodes 1, 2 and so on.
    ///
    /// # Panics
    ///
    /// A move has more moves before it than the one before it leaves.
    pub fn new(root: &Position, moves: impl IntoIterator<Item = (usize, Move)>) -> Self {
        let keys = ImageKeys::of(root);
        let size = root.size();
        let taken: CellSet =
            size.points().filter(|&point| !root.is_free(point)).map(Cell::from).collect();
        let (key, to_canonical) = keys.canonical();
        let mut nodes = vec![Node { parent: 0, next_alike: 0, cell: Cell::PASS, to_canonical }];
        let mut positions = HashMap::from([(key, Known { node: 0, first_move: 0, last_move: 0 })]);
        // Each node of the line, with its position unless a move on the way had no free point.
        let mut line = vec![(0, Some((key, keys, taken)))];
        let mut choices = [0_u64; 2];
        let mut last_mover = !root.to_move();
        for (depth, next) in moves {
            let node = nodes.len() as u32;
            let cell = Cell::from(next);
            let is_variation = line.len() > depth + 1;
            line.truncate(depth + 1);
            let (parent, before) = line[depth];
            nodes.push(Node { parent, next_alike: 0, cell, to_canonical: Symmetry::IDENTITY });
            let after = before.and_then(|(key, keys, mut taken)| {
                let known = positions.get_mut(&key).expect("it was reached");
                match std::mem::replace(&mut known.last_move, node) {
                    0 => known.first_move = node,
                    last => nodes[last as usize].next_alike = node,
                }
                choices[keys.to_move as usize] += u64::from(is_variation);
                last_mover = keys.to_move;
                if next.point().is_some_and(|point| !size.contains(point) || taken.contains(cell)) {
                    return None;
                }
                taken.insert(cell);
                let keys = keys.after(cell);
                let (key, to_canonical) = keys.canonical();
                nodes[node as usize].to_canonical = to_canonical;
                positions.entry(key).or_insert(Known { node, first_move: 0, last_move: 0 });
                Some((key, keys, taken))
            });
            line.push((node, after));
        }
        let favourite = if choices[last_mover as usize] > choices[!last_mover as usize] {
            !last_mover
        } else {
            last_mover
        };
        Self(Arc::new(Variations { root: root.clone(), nodes, positions, favourite }))
    }

    /// The side that it seems to be written for, which is a guess: the one with fewer variations.
    pub fn favourite(&self) -> Color {
        self.0.favourite
    }

    /// The moves up to where the tree first branches, or ends.
    pub fn trunk(&self) -> Vec<Move> {
        let variations =
            (1..).zip(&self.0.nodes[1..]).filter(|(number, node)| node.parent + 1 != *number);
        self.line(
            variations.map(|(_, node)| node.parent).min().unwrap_or(self.0.nodes.len() as u32 - 1),
        )
    }

    /// Whether it has `position`, in any order of moves or mirrored.
    pub fn has(&self, position: &Position) -> bool {
        position.size() == self.0.root.size()
            && self.node_of(ImageKeys::of(position).canonical().0).is_some()
    }

    /// The moves of `game` if they are a line of the tree, or else its first line to the very same
    /// position.
    pub fn line_to(&self, game: &Game) -> Option<Vec<Move>> {
        let is_same_line = |node: u32| {
            let upwards = successors(Some(node), |&node| Some(self.parent(node)));
            let moves = upwards.take_while(|&node| node != 0).map(|node| self.cell(node).to_move());
            moves.eq(game.moves().iter().rev().copied())
        };
        if (0..self.0.nodes.len() as u32).any(is_same_line) {
            return Some(game.moves().to_vec());
        }
        let line = self.line(self.node_of(ImageKeys::of(game.position()).canonical().0)?);
        let mut position = self.0.root.clone();
        line.iter().try_for_each(|&next| position.play(next)).ok()?;
        (position == *game.position()).then_some(line)
    }

    /// The moves from the root to `node`.
    pub(crate) fn line(&self, node: u32) -> Vec<Move> {
        let nodes =
            successors(Some(node), |&node| Some(self.parent(node))).take_while(|&node| node != 0);
        let mut line: Vec<Move> = nodes.map(|node| self.cell(node).to_move()).collect();
        line.reverse();
        line
    }

    pub(crate) fn node_of(&self, key: [u64; 2]) -> Option<u32> {
        Some(self.0.positions.get(&key)?.node)
    }

    /// The nodes of all moves from the position with the canonical `key`.
    pub(crate) fn moves(&self, key: [u64; 2]) -> impl Iterator<Item = u32> + '_ {
        let first = self.0.positions.get(&key).map(|known| known.first_move);
        successors(first, |&node| Some(self.0.nodes[node as usize].next_alike))
            .take_while(|&node| node != 0)
    }

    pub(crate) fn parent(&self, node: u32) -> u32 {
        self.0.nodes[node as usize].parent
    }

    pub(crate) fn cell(&self, node: u32) -> Cell {
        self.0.nodes[node as usize].cell
    }

    pub(crate) fn to_canonical(&self, node: u32) -> Symmetry {
        self.0.nodes[node as usize].to_canonical
    }
}
