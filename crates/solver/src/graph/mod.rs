//! The proof search: best first, over a graph of positions that all threads share.
//!
//! The attacker's moves are listed a few at a time until all are in. The defender's are all
//! refuted, one by one or through the zone of a plan that wins after a pass.

mod breadth;
mod hindsight;
mod listing;
pub(crate) mod node;
mod replay;
mod table;

use std::sync::MutexGuard;

use goren_rules::Color;

use self::node::{Edge, Node, Standing, State, Step};
pub(crate) use self::{breadth::Breadth, hindsight::Hindsight, table::Table};
use crate::{
    board::scramble,
    cell::Cell,
    failures::ANY_LENGTH,
    logs::{exp2, log2},
    meter::Halt,
    net::{Evaluator, Scored, Stage},
    plans::{Branch, Plan, Sequel},
    search::Search,
    vcf::Fours,
};

/// With more free cells than this, too many windows are live for a proof by counting them.
const FEW_CELLS: usize = 64;

pub(crate) struct Prover<'a> {
    pub search: Search<'a>,
    table: &'a Table,
    evaluator: &'a mut Evaluator,
    breadth: Breadth,
    scores: Vec<Scored>,
    /// Positions reached for the first time or found decided; the unit of `work`.
    made: u32,
    /// The bits that an attacking move seems dearer each time that its work doubles.
    doubt: f32,
    /// A key for the last attack that was chosen and the reply to it, if any.
    lead: u64,
    #[cfg(feature = "train")]
    pub lessons: Option<&'a mut crate::train::Lessons>,
}

fn defence_won(sequel: Sequel, bits: f32) -> Standing {
    Standing::won(Plan { cell: Cell::PASS, sequel }, bits)
}

impl<'a> Prover<'a> {
    pub fn new(
        search: Search<'a>,
        table: &'a Table,
        evaluator: &'a mut Evaluator,
        breadth: Breadth,
        doubt: f32,
    ) -> Self {
        Self {
            search,
            table,
            evaluator,
            breadth,
            scores: Vec::new(),
            made: 0,
            doubt,
            lead: 0,
            #[cfg(feature = "train")]
            lessons: None,
        }
    }

    pub fn made(&self) -> u32 {
        self.made
    }

    pub fn key(&self, attacking: bool) -> u64 {
        self.search.desk.board.key() ^ self.breadth.salt(self.search.attacker, attacking)
    }

    /// Runs `search` after a move of the attacker, if `attacking`, or of the defender.
    #[inline(always)]
    pub fn after<T>(
        &mut self,
        attacking: bool,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        if cell != Cell::PASS {
            let mover = self.mover(attacking);
            self.search.desk.board.play(mover, cell);
        }
        let found = search(self);
        if cell != Cell::PASS {
            self.search.desk.board.undo();
        }
        found
    }

    fn lead_key(&self, stage: Stage) -> u64 {
        self.lead ^ self.breadth.salt(self.search.attacker, stage == Stage::Attack)
    }

    fn mover(&self, attacking: bool) -> Color {
        if attacking { self.search.attacker } else { !self.search.attacker }
    }

    /// Works on the position until it is decided or `budget` more positions are made.
    pub fn visit(&mut self, attacking: bool, budget: u32) -> Result<Standing, Halt> {
        let (mover, board) = (self.mover(attacking), &mut self.search.desk.board);
        if board.threatens_five(mover) {
            self.made += 1;
            let five = self.search.five().filter(|_| attacking);
            return Ok(five.map_or(Standing::FAILED, |plan| Standing::won(plan, 0.0)));
        }
        if board.threatens_five(!mover) {
            let mut legal = board.blocks(!mover).filter(|&block| board.is_legal(mover, block));
            match (legal.next(), legal.next()) {
                (Some(block), None) => return self.visit_forced(attacking, block, budget),
                (None, _) => {
                    self.made += 1;
                    return Ok(if attacking {
                        Standing::FAILED
                    } else {
                        defence_won(Sequel::UNSTOPPABLE, 0.0)
                    });
                }
                _ => {}
            }
        }
        let key = self.key(attacking);
        if let Some(at) = self.table.find(key) {
            return self.work_on(at, budget);
        }
        self.search.tick()?;
        self.made += 1;
        let mut node = if attacking { self.new_attack()? } else { self.new_defence()? };
        if node.standing.state != State::Open {
            return Ok(node.standing);
        }
        node.correct(self.search.desk.hindsight.correction(self.lead_key(node.stage)));
        let standing = node.standing;
        let at = self.table.add(key, node)?;
        if budget > 1 { self.work_on(at, budget - 1) } else { Ok(standing) }
    }

    /// A position with one move needs no node.
    fn visit_forced(
        &mut self,
        attacking: bool,
        block: Cell,
        budget: u32,
    ) -> Result<Standing, Halt> {
        let next = self.after(attacking, block, |prover| prover.visit(!attacking, budget))?;
        Ok(match next.state {
            State::Won(plan) if attacking => Standing::won(Plan { cell: block, ..plan }, next.bits),
            State::Won(plan) => {
                defence_won(self.search.plans.add(&mut [Branch::new(block, plan)])?, next.bits)
            }
            _ => next,
        })
    }

    fn new_attack(&mut self) -> Result<Node, Halt> {
        let found = self.search.glance()?;
        let board = &self.search.desk.board;
        let standing = match found {
            Some(plan) => Standing::won(plan, 0.0),
            None if board.free_count() <= FEW_CELLS && board.is_hopeless(self.search.attacker) => {
                Standing::FAILED
            }
            None => Standing::open(self.evaluator.estimate(board, Stage::Attack, self.search.mode)),
        };
        Ok(Node::new(Stage::Attack, standing))
    }

    fn new_defence(&mut self) -> Result<Node, Halt> {
        let search = &mut self.search;
        let (mut stage, mut pass) = (Stage::Threat, None);
        if !search.desk.board.threatens_five(search.attacker) {
            // A defender with a VCF of its own has no need to defend.
            if search.as_defender(Search::glance)?.is_some() {
                return Ok(Node::default());
            }
            let mut threat = search.glance()?;
            if threat.is_none() && self.breadth == Breadth::Threats {
                search.desk.failures.start_small_search();
                threat = search.vcf(Fours::Every, ANY_LENGTH)?;
            }
            if threat.is_none() && self.breadth != Breadth::Everything {
                return Ok(Node::default());
            }
            let edge = Edge::new(Cell::PASS, 0);
            pass = Some(threat.map_or(edge, |plan| Edge {
                standing: Standing::won(plan, 0.0),
                work: 1,
                ..edge
            }));
            stage = if threat.is_some() { Stage::Threat } else { Stage::Quiet };
        }
        let bits = self.evaluator.estimate(&search.desk.board, stage, search.mode);
        Ok(Node { edges: pass.into_iter().collect(), ..Node::new(stage, Standing::open(bits)) })
    }

    fn work_on(&mut self, at: u32, budget: u32) -> Result<Standing, Halt> {
        let (start, mut node) = (self.made, self.table.lock(at));
        node.era = self.table.era();
        let (was_open, work) = (node.standing.state == State::Open, node.work);
        while node.standing.state == State::Open {
            let (step, spent) = (node.weigh(self.doubt), self.made - start);
            match step {
                Step::Conclude => self.conclude(&mut node)?,
                _ if spent >= budget => break,
                Step::Widen => self.widen(&mut node)?,
                Step::Follow(edge) => node = self.follow(at, node, edge, budget - spent)?,
            }
        }
        // Once for each doubling of its work, or the positions visited most would drown the rest.
        if was_open && (node.standing.state != State::Open || node.work.ilog2() > work.ilog2()) {
            let bits = node.standing.bits.min(self.breadth.dearest_estimate());
            let (key, error) = (self.lead_key(node.stage), bits - node.estimate + node.correction);
            self.search.desk.hindsight.note_error(key, error, node.work);
        }
        #[cfg(feature = "train")]
        self.learn_from_visit(&node, self.made - start);
        self.made = self.made.max(start + 1);
        Ok(node.standing)
    }

    /// Searches one move, with the node unlocked meanwhile.
    fn follow(
        &mut self,
        at: u32,
        mut node: MutexGuard<'a, Node>,
        index: usize,
        budget: u32,
    ) -> Result<MutexGuard<'a, Node>, Halt> {
        let (attacking, edge) = (node.stage == Stage::Attack, node.edges[index]);
        let model = node.pass().filter(|_| edge.work == 0).map(|pass| pass.standing);
        node.edges[index].busy += 1;
        drop(node);

        // The more a move has had, the longer it goes unquestioned, so few walks start at the root.
        let (start, budget) = (self.made, budget.min(1 + edge.work / 5));
        let attack = attacking.then(|| self.search.attack_key(edge.cell));
        let lead = attack.unwrap_or_else(|| scramble(self.lead ^ u64::from(edge.cell.0)));
        let earlier = std::mem::replace(&mut self.lead, lead);
        let next = self.after(attacking, edge.cell, |prover| match prover.imitate(model)? {
            Some(won) => Ok(won),
            None => prover.visit(!attacking, budget),
        });
        self.lead = earlier;
        let spent = self.made - start;
        if let (Some(attack), Ok(next)) = (attack, next) {
            let hindsight = &mut self.search.desk.hindsight;
            if edge.work == 0 {
                hindsight.note_try(attack);
            }
            if let State::Won(_) = next.state {
                hindsight.note_win(attack, edge.work.saturating_add(spent + 1));
            }
        }

        let mut node = self.table.lock(at);
        node.work = node.work.saturating_add(spent);
        // Another thread may have decided the node, or dropped the edge, in the meantime.
        let Some(edge) = node.edges.iter_mut().find(|other| other.cell == edge.cell) else {
            return next.map(|_| node);
        };
        edge.busy = edge.busy.saturating_sub(1);
        let next = next?;
        edge.work = edge.work.saturating_add(spent);
        if !edge.is_open() {
            return Ok(node);
        }
        edge.standing = next;
        let cell = edge.cell;
        match next.state {
            State::Won(plan) if attacking => {
                self.settle(&mut node, Standing::won(Plan { cell, ..plan }, next.bits))
            }
            State::Won(_) if cell == Cell::PASS => {
                // The zone of the new plan decides which replies are left; list them afresh.
                node.unlisted = node.unlisted.max(1);
                self.widen(&mut node)?;
            }
            State::Failed if !attacking => self.settle(&mut node, Standing::FAILED),
            _ => {}
        }
        Ok(node)
    }

    /// Every move has been listed: all attacks have failed, or all defences.
    fn conclude(&mut self, node: &mut Node) -> Result<(), Halt> {
        if node.stage == Stage::Attack {
            self.settle(node, Standing::FAILED);
            return Ok(());
        }
        let board = &self.search.desk.board;
        let mut branches = Vec::with_capacity(node.edges.len());
        let mut size = 0.0;
        for edge in &node.edges {
            let State::Won(plan) = edge.standing.state else {
                unreachable!("an open edge is followed")
            };
            branches.push(Branch::new(edge.cell, plan));
            size += exp2(edge.standing.bits);
        }
        let searched = branches.len();
        for symmetry in board.symmetries() {
            for at in 0..searched {
                let reply = symmetry.apply(branches[at].reply, board.size());
                if branches.iter().all(|branch| branch.reply != reply) {
                    branches.push(Branch { reply, symmetry, ..branches[at] });
                }
            }
        }
        let sequel = self.search.plans.add(&mut branches)?;
        self.settle(node, defence_won(sequel, log2(size.max(1.0))));
        Ok(())
    }

    fn settle(&mut self, node: &mut Node, standing: Standing) {
        node.standing = standing;
        #[cfg(feature = "train")]
        self.learn_from_outcome(node);
        self.table.resize_edges(node, |edges| *edges = Vec::new());
    }
}
