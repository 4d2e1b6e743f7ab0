//! What the proof search has found out about some of its positions.

use super::Dice;
use crate::{
    Mode,
    cell::{Cell, CellSet},
    graph::{
        Breadth, Prover,
        node::{Edge, HOPELESS, Node, State},
    },
    net::Stage,
};

/// An open position gives a lesson for about this much work, a decided one for a fifth of it.
const WORK_A_LESSON: f32 = 140.0;

#[derive(Debug)]
pub(crate) struct Lesson {
    pub size: usize,
    pub head: usize,
    pub attacking: bool,
    /// The estimate should rise by this many bits when the chance of a win halves.
    pub risk: f32,
    /// The attacker's and the defender's.
    pub stones: [Box<[Cell]>; 2],
    pub bits: f32,
    pub bits_weight: f32,
    pub moves: CellSet,
    /// The share of attention that each move deserved, times the weight of the lesson.
    pub shares: Box<[(Cell, f32)]>,
}

#[derive(Debug)]
pub(crate) struct Lessons {
    pub dice: Dice,
    pub taken: Vec<Lesson>,
}

impl<'a> Prover<'a> {
    pub fn learning(mut self, lessons: Option<&'a mut Lessons>) -> Self {
        self.lessons = lessons;
        self
    }

    fn draws(&mut self, work: u32) -> bool {
        self.lessons
            .as_mut()
            .is_some_and(|lessons| lessons.dice.unit() * WORK_A_LESSON < work as f32)
    }

    pub fn learn_from_visit(&mut self, node: &Node, spent: u32) {
        if node.standing.state != State::Open || node.work < 4 || !self.draws(spent) {
            return;
        }
        let tried = node.edges.iter().filter(|edge| edge.work > 0).map(|edge| edge.standing.bits);
        if node.stage == Stage::Attack {
            let bits = tried.fold(HOPELESS, f32::min).min(node.standing.bits + 4.0);
            self.take_lesson(
                node,
                bits,
                1.0,
                if self.search.mode == Mode::Vct { 0.0 } else { (-bits / 16.0).exp2() },
            );
        } else {
            let won = node
                .edges
                .iter()
                .filter(|edge| !edge.is_open())
                .map(|edge| edge.standing.bits.exp2());
            self.take_lesson(node, (node.standing.bits.exp2() + won.sum::<f32>()).log2(), 1.0, 0.7);
        }
    }

    pub fn learn_from_outcome(&mut self, node: &Node) {
        if self.draws(2 * node.work) {
            let weight = match (node.stage == Stage::Attack, node.standing.state == State::Failed) {
                (true, true) => 0.0,
                (false, false) => 0.3,
                (false, true) => 1.0,
                // A win that took long to find has most to teach.
                (true, false) => (node.work as f32).powf(0.3).clamp(1.0, 6.0),
            };
            self.take_lesson(
                node,
                node.standing.bits,
                if self.search.mode == Mode::Vct { 0.7 } else { 0.3 },
                weight,
            );
        }
    }

    fn take_lesson(&mut self, node: &Node, bits: f32, bits_weight: f32, weight: f32) {
        let Ok(Ok(moves)) = self.moves(node) else { return };
        let (attacking, moves) = (node.stage == Stage::Attack, self.plausible(node.stage, moves));
        let merit = |edge: &Edge| match edge.standing.state {
            State::Won(_) if attacking => 50.0,
            _ if attacking => -edge.standing.bits / 1.5,
            _ => edge.standing.bits / 2.0,
        };
        let tried = node.edges.iter().filter(|edge| edge.work > 0 && moves.contains(edge.cell));
        let total: f32 = tried.clone().map(|edge| merit(edge).exp2()).sum();
        let shares = tried.map(|edge| (edge.cell, weight * merit(edge).exp2() / total));
        let (attacker, board) = (self.search.attacker, &self.search.desk.board);
        let by_threats = self.search.mode == Mode::Vct;
        let lesson = Lesson {
            size: board.size(),
            head: node.stage.head(board, attacker, self.search.mode),
            attacking,
            risk: if by_threats { 5.0 } else { 14.0 },
            stones: [attacker, !attacker].map(|color| board.stones(color).iter().collect()),
            bits: if by_threats { bits.min(Breadth::Threats.dearest_estimate()) } else { bits },
            bits_weight,
            moves,
            shares: shares.filter(|&(_, share)| share > 0.004).collect(),
        };
        if let Some(lessons) = &mut self.lessons {
            lessons.taken.push(lesson);
        }
    }
}
