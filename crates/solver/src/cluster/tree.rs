//! The parts of a search, and which of them gets the next job.
//!
//! The choice is that of the proof search itself, made on a worker's node with the moves that were
//! split off put back in. A part that another worker has in its tables counts as busy.

use std::hash::{BuildHasher, RandomState};

use goren_rules::{Color, Game, Position};

use super::{
    Job,
    outline::Outline,
    tuning::{
        EXPLORING_EVERY, JOB_PART, LONGEST_JOB, MOST_WORK_IN_A_JOB, SHORTEST_JOB, SLOPE,
        WORK_TO_REDO,
    },
};
use crate::{
    board::{Cell, CellSet},
    net::Stage,
    options::Options,
    search::{
        proof::{
            Action, Breadth, Exploration,
            edge::Edge,
            node::{Node, NodeCopy, State, Value},
        },
        steering::Weighing,
        tuning::portfolio::MOST_DOUBLINGS,
    },
    solver::Solver,
    support::{hash::mix, logarithm::exp2},
};

/// The top of one search for a win or a loss.
#[derive(Debug)]
pub struct JobTree {
    /// The question's position comes first, once for each side that may win it.
    pub(super) parts: Vec<Part>,
    pub(super) roots: usize,
    /// It never searches. Its store holds what is proved.
    pub(super) solver: Solver,
    pub(super) options: Options,
    pub(super) nodes: u64,
    salt: u64,
    jobs: u32,
}

#[derive(Debug)]
pub(super) struct Part {
    pub position: Position,
    pub attacker: Color,
    pub parent: Option<usize>,
    /// The move that leads here, with what is known of the whole position.
    pub edge: Edge,
    pub children: Vec<usize>,
    /// Their moves, with the mirror images.
    pub set_aside: CellSet,
    /// What is known of all other moves.
    pub rest: State,
    pub outline: Option<Outline>,
    /// The worker that has searched them last.
    pub home: Option<usize>,
    pub is_running: bool,
}

impl Part {
    pub fn new(position: Position, attacker: Color, parent: Option<usize>, edge: Edge) -> Self {
        let (children, set_aside, outline, home, is_running) = Default::default();
        Self {
            position,
            attacker,
            parent,
            edge,
            children,
            set_aside,
            rest: State::Open,
            outline,
            home,
            is_running,
        }
    }

    pub fn is_attacking(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    fn own_work(&self) -> u32 {
        let moves = self.outline.iter().flat_map(|outline| &outline.moves);
        moves.fold(0, |sum, open| sum.saturating_add(open.edge().work))
    }
}

impl JobTree {
    /// For the position that `game` has reached. Of `options` it takes the book.
    pub fn new(game: &Game, options: &Options) -> Self {
        let options = Options { proof: true, book: options.book.clone(), ..Options::default() };
        let position = game.position();
        let mut solver = Solver::new();
        let is_open = solver.prepare(position, &options, false) && !game.is_over();
        let roots = if is_open { 2 - usize::from(game.pass_would_draw()) } else { 0 };
        let edge = Edge { value: Value::open(0.0), ..Edge::new(Cell::PASS, 0) };
        let sides = [position.to_move(), !position.to_move()];
        let parts = sides[..roots]
            .iter()
            .map(|&side| Part::new(position.clone(), side, None, edge))
            .collect();
        let salt = RandomState::new().hash_one(0);
        let mut tree = Self { parts, roots, solver, options, nodes: 0, salt, jobs: 0 };
        (0..roots).for_each(|root| tree.consult_book(root));
        tree
    }

    /// Whether more jobs can change the answer.
    pub fn is_open(&self) -> bool {
        let mut roots = self.parts[..self.roots].iter();
        self.win().is_none() && roots.any(|root| root.edge.is_open())
    }

    /// The job that `worker` should do now, if any can be had before another ends.
    pub fn next_job(&mut self, worker: usize) -> Option<Job> {
        self.jobs += 1;
        let mut roots: Vec<usize> =
            (0..self.roots).filter(|&root| self.parts[root].edge.is_open()).collect();
        let cheapest = roots
            .iter()
            .map(|&root| self.parts[root].edge.value.cost())
            .fold(f32::INFINITY, f32::min);
        let weighted = |root: &usize| {
            let Edge { value, work, .. } = self.parts[*root].edge;
            let for_cost = SLOPE * (value.cost() - cheapest);
            (work as f32 + 1.0) * exp2(for_cost.min(MOST_DOUBLINGS[Breadth::Everything as usize]))
        };
        roots.sort_by(|one, other| weighted(one).total_cmp(&weighted(other)));
        let is_exploring = self.jobs.is_multiple_of(EXPLORING_EVERY);
        let (at, work) =
            roots.into_iter().find_map(|root| self.choose(root, worker, is_exploring))?;
        let part = &mut self.parts[at];
        part.is_running = true;
        part.home = Some(worker);
        Some(Job {
            part: at,
            parent: part.parent,
            position: part.position.clone(),
            attacker: part.attacker,
            set_aside: part.set_aside.iter().filter_map(Cell::point).collect(),
            salt: mix(self.salt ^ at as u64),
            work: part.edge.work,
            more: (work / JOB_PART).clamp(SHORTEST_JOB, LONGEST_JOB),
        })
    }

    /// `job` will bring nothing, and its worker has lost its tables.
    pub fn give_back(&mut self, job: &Job) {
        let worker = self.parts[job.part].home;
        self.parts[job.part].is_running = false;
        self.parts.iter_mut().for_each(|part| _ = part.home.take_if(|home| Some(*home) == worker));
    }

    /// A part below `at` that is free, and the work that sets the length of its job.
    fn choose(&mut self, at: usize, worker: usize, is_exploring: bool) -> Option<(usize, u32)> {
        let mut tried = CellSet::default();
        let mut may_take = !self.parts[at].is_running;
        while self.is_wanted(at) {
            let part = &self.parts[at];
            let is_foreign =
                part.home.is_some_and(|home| home != worker) && part.own_work() >= WORK_TO_REDO;
            let is_occupied = part.is_running || is_foreign;
            let exploration = self.exploration(at, is_exploring);
            let mut copy = self.node(at, |child| self.load(child, worker), is_occupied);
            copy.edges.retain(|edge| !tried.contains(edge.cell));
            if !may_take {
                copy.node.unlisted = 0;
                copy.edges.retain(|edge| edge.cell != Cell::PASS);
            }
            may_take &= part.rest == State::Open;
            let Action::Follow(index) = copy.select(&exploration) else {
                return may_take.then_some((at, part.own_work()));
            };
            let edge = copy.edges[index];
            let child =
                match part.children.iter().find(|&&child| self.parts[child].edge.cell == edge.cell)
                {
                    Some(&child) => child,
                    None if edge.cell == Cell::PASS
                        || (!is_occupied && edge.work <= MOST_WORK_IN_A_JOB) =>
                    {
                        let work = if part.is_attacking() { edge.work } else { part.own_work() };
                        return Some((at, if is_exploring { 0 } else { work }));
                    }
                    None => self.split(at, edge.cell),
                };
            tried.insert(edge.cell);
            if let Some(found) = self.choose(child, worker, is_exploring) {
                return Some(found);
            }
        }
        None
    }

    fn weighing(&self, at: usize) -> &'static Weighing {
        Weighing::careful(self.parts[at].position.rule())
    }

    fn exploration(&self, at: usize, is_exploring: bool) -> Exploration {
        Exploration::new(self.weighing(at), is_exploring)
    }

    /// The open moves of a part, those with work first. If it `is_occupied`, so is the move that its worker is on.
    fn node(&self, at: usize, load: impl Fn(usize) -> u8, is_occupied: bool) -> NodeCopy {
        let part = &self.parts[at];
        let attacking = self.parts[at].is_attacking();
        let mut copy = match (&part.outline, part.rest) {
            (Some(outline), State::Open) => outline.node(attacking),
            (_, rest) => {
                let stage = if attacking { Stage::Attack } else { Stage::Threat };
                let unlisted = (rest == State::Open).into();
                let node = Node { unlisted, ..Node::new(stage, part.edge.value) };
                NodeCopy { node, edges: Vec::new() }
            }
        };
        let exploration = self.exploration(at, false);
        if is_occupied && let Action::Follow(index) = copy.clone().select(&exploration) {
            copy.edges[index] = copy.node.entered(copy.edges[index], &exploration);
        }
        let open = part.children.iter().filter(|&&child| self.parts[child].edge.is_open());
        let split = open.map(|&child| Edge {
            busy: load(child),
            work: self.parts[child].edge.work.max(1),
            ..self.parts[child].edge
        });
        copy.edges.extend(split);
        copy.edges.sort_by_key(|edge| (edge.cell != Cell::PASS, edge.work == 0 && edge.busy == 0));
        copy
    }

    /// The jobs that run below `at`, or one if `worker` has nothing of it in its tables and another has.
    fn load(&self, at: usize, worker: usize) -> u8 {
        let mut below = vec![at];
        let mut running = 0_u8;
        let mut is_own = false;
        while let Some(at) = below.pop() {
            let part = &self.parts[at];
            running = running.saturating_add(part.is_running.into());
            is_own |= part.rest == State::Open && part.home.is_none_or(|home| home == worker);
            below.extend(part.children.iter().filter(|&&child| self.parts[child].edge.is_open()));
        }
        running.max((!is_own).into())
    }

    /// Whether the part is open, and all those above it still need it.
    pub(super) fn is_wanted(&self, at: usize) -> bool {
        let is_needed =
            |parent: usize| self.parts[parent].children.contains(&at) && self.is_wanted(parent);
        self.parts[at].edge.is_open()
            && self.parts[at].parent.map_or(self.win().is_none(), is_needed)
    }

    /// Makes a part of the legal move on `cell`.
    pub(super) fn split(&mut self, at: usize, cell: Cell) -> usize {
        let child = self.parts.len();
        let part = &mut self.parts[at];
        let mut position = part.position.clone();
        let size = part.position.size();
        position.play(cell.to_move()).expect("an outline has only legal moves");
        let images =
            part.position.symmetries().filter_map(|one| cell.to_move().transformed(one, size));
        images.for_each(|image| part.set_aside.insert(image.into()));
        part.children.push(child);

        let mut made = Part::new(position, part.attacker, Some(at), Edge::new(cell, 0));
        if let Some(outline) = &mut part.outline {
            if let Some(open) = outline.moves.iter_mut().find(|open| open.played == cell.to_move())
            {
                made.edge = open.edge();
                made.outline = open.outline.take();
            }
            outline.retain(&part.position, |cell| part.set_aside.contains(cell));
        }
        if made.edge.work == 0 {
            made.edge.value = Value::open(part.edge.value.cost());
        }
        made.home = part.home.filter(|_| made.edge.work >= WORK_TO_REDO);
        made.outline.iter_mut().for_each(|outline| outline.retain(&made.position, |_| false));
        self.parts.push(made);
        self.consult_book(child);
        child
    }

    /// Brings the cost of an open part up to date with its moves.
    pub(super) fn revalue(&mut self, at: usize) {
        let node = self.node(at, |_| 0, false);
        if !node.edges.is_empty() {
            self.parts[at].edge.value = Value::open(node.cost(self.weighing(at)));
        }
    }
}
