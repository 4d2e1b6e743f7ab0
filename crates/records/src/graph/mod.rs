//! Finds the moves between positions that are known only by their stones.
//!
//! A position follows each other one that has a stone fewer. Where there is none, positions are made
//! up until they meet a known one, so that the start leads to all.

mod stones;
mod unfold;

use std::cmp::Reverse;

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};
use rustc_hash::FxHashMap;

use self::stones::Images;
pub(crate) use self::stones::{COLORS, Frame, Stones, image};
pub use self::unfold::{leads_to, lines_to};
use crate::{Error, limits};

/// A position's number. The start has 0, those that were inserted follow, and then those made up.
pub(crate) type Vertex = u32;
const START: Vertex = 0;

struct Edge {
    from: Vertex,
    to: Vertex,
    /// In the frame of `from`.
    next: Move,
}

pub(crate) struct Graph {
    rule: Rule,
    size: Size,
    start: Stones,
    vertices: FxHashMap<u128, Vertex>,
    /// How many vertices were not made up.
    given: Vertex,
    edges: Vec<Edge>,
    most_nodes: usize,
}

impl Graph {
    pub fn new(start: &Position, most_nodes: usize) -> Self {
        let mut graph = Self {
            rule: start.rule(),
            size: start.size(),
            start: Stones::of(start),
            vertices: FxHashMap::default(),
            given: 0,
            edges: Vec::new(),
            most_nodes,
        };
        graph.insert(&Stones::of(start));
        graph
    }

    /// Adds a position that has the stones of the start, unless some image of it is there.
    pub fn insert(&mut self, stones: &Stones) -> (Vertex, Frame) {
        let images = Images::of(stones, self.size);
        let vertex = self.vertex(&images);
        self.given = self.vertices.len() as Vertex;
        (vertex, images.frame())
    }

    fn vertex(&mut self, images: &Images) -> Vertex {
        let new = self.vertices.len() as Vertex;
        *self.vertices.entry(images.key()).or_insert(new)
    }

    /// Finds the moves that lead to a position, and says whether any had to be made up. Call it once
    /// for each, when all are inserted.
    pub fn link(&mut self, mut stones: Stones) -> Result<bool, Error> {
        let mut images = Images::of(&stones, self.size);
        let mut to = self.vertex(&images);
        let mut is_made_up = false;
        while to != START {
            let known = self.vertices.len() as Vertex;
            let mover = !stones.to_move;
            let last_moves = self.last_moves(&stones, &images);
            let mut reached_from = START;
            for &last in &last_moves {
                let before = images.moved(mover, last);
                let next = last.point().map_or(Move::Pass, |at| before.frame().inward(at).into());
                reached_from = self.vertex(&before);
                self.edges.push(Edge { from: reached_from, to, next });
            }
            limits::require_nodes(self.edges.len(), self.most_nodes)?;
            is_made_up |= reached_from >= self.given;
            if reached_from < known {
                break;
            }
            to = reached_from;
            images = images.moved(mover, last_moves[0]);
            stones = stones.before(last_moves[0]);
        }
        Ok(is_made_up)
    }

    /// Each legal move from an inserted position to this one, or else the likeliest other move.
    fn last_moves(&self, stones: &Stones, images: &Images) -> Vec<Move> {
        let mover = !stones.to_move;
        let points = stones.of_color(mover);
        let has_passed = self.has_passed(stones);
        let candidates =
            points.iter().map(|&point| Move::Place(point)).chain(has_passed.then_some(Move::Pass));
        let mut known: Vec<(Vertex, Move)> = candidates
            .filter_map(|last| Some((*self.vertices.get(&images.moved(mover, last).key())?, last)))
            .collect();
        known.sort_by_key(|&(from, _)| from);
        known.dedup_by_key(|&mut (from, _)| from);

        let legal = Vec::from_iter(known.iter().filter(|&&(_, last)| self.is_legal(stones, last)));
        if let Some(&&(first, _)) = legal.first() {
            let given = legal.iter().filter(|&&&(from, _)| from == first || from < self.given);
            return given.map(|&&(_, last)| last).collect();
        }
        if has_passed {
            return vec![Move::Pass];
        }
        // Games grow outwards, so the remotest stone is taken for the last.
        let mut remotest = points.to_vec();
        remotest.sort_by_key(|&point| Reverse(self.remoteness(point)));
        let mut possible = (remotest.into_iter().map(Move::Place))
            .filter(|&last| stones.before(last).includes(&self.start, self.size));
        let best = possible.clone().find(|&last| self.is_legal(stones, last));
        let last = best.or(known.first().map(|&(_, last)| last)).or_else(|| possible.next());
        vec![last.expect("a side that has not passed has played a stone since the start")]
    }

    /// Whether the side that moved last has too few stones. This holds for just one of the two
    /// positions with the same stones, so no passes run in a circle.
    fn has_passed(&self, stones: &Stones) -> bool {
        let played = |color| stones.of_color(color).len() - self.start.of_color(color).len();
        let first = self.start.to_move;
        let first_has_more = played(first) > played(!first);
        first_has_more == (stones.to_move == first)
    }

    /// Whether `last` can have led to `stones`: it is no foul, and the game was not over.
    fn is_legal(&self, stones: &Stones, last: Move) -> bool {
        let before = stones.before(last);
        let [black, white] = [Color::Black, Color::White].map(|color| before.of_color(color));
        Position::with_stones(self.rule, self.size, black, white, Some(before.to_move))
            .is_ok_and(|position| Game::new(position).try_play(last).is_ok())
    }

    fn remoteness(&self, point: Point) -> u32 {
        let twice_from_centre = |at: u8| u32::from((2 * at).abs_diff(self.size.get() - 1));
        twice_from_centre(point.column()).pow(2) + twice_from_centre(point.row()).pow(2)
    }
}
