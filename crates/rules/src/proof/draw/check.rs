//! The checker of a draw. It visits each node once for each defender, and does not recurse.

use std::{
    collections::{HashMap, HashSet},
    ops::ControlFlow,
};

use super::{DrawNode, DrawProof, cover::Covers};
use crate::{CheckProgress, Color, Fault, Move, Point, Position, ProofError, Verification};

const NODES_BETWEEN_LOOKS: usize = 2048;

/// A position with the attacker to move, its node, and the moves that lead there.
type Task = (Position, u32, Vec<Move>);

impl DrawProof {
    /// Checks it by the plain rules.
    ///
    /// ```
    /// use goren_rules::{DrawNode, DrawProof, Move, Position, Rule, Size};
    ///
    /// // Each row, column and diagonal of the 5x5 board gets a pair of its own.
    /// let points = "a1 e5 a5 e1 b1 d1 a2 c2 b3 d3 c4 e4 b5 d5 a3 a4 b2 b4 c1 c5 d2 d4 e2 e3";
    /// let points: Vec<_> = points.split(' ').map(|text| text.parse().unwrap()).collect();
    /// let pairing = DrawNode::Join(points.as_chunks().0.to_vec(), Vec::new());
    /// let empty = Position::new(Rule::Freestyle, Size::new(5).unwrap());
    /// assert!(DrawProof::new(empty, [(Move::Pass, 0); 2], vec![pairing]).verify().is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// Where and why it fails.
    pub fn verify(&self) -> Result<(), ProofError> {
        self.check(&|_| ControlFlow::Continue(())).map(drop)
    }

    /// As [`verify`](Self::verify), calling `watch` now and then, which may cancel the check. A draw
    /// has no length, so a valid one has 0 plies.
    pub fn verify_watched(&self, watch: impl Fn(CheckProgress) -> ControlFlow<()>) -> Verification {
        match self.check(&watch) {
            Ok(ControlFlow::Continue(())) => Verification::Valid(0),
            Ok(ControlFlow::Break(())) => Verification::Cancelled,
            Err(error) => Verification::Invalid(error),
        }
    }

    fn check(
        &self,
        watch: &dyn Fn(CheckProgress) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, ProofError> {
        let at_start = |fault| ProofError { line: Vec::new(), fault };
        self.start().allow_draw(self.after_pass).map_err(at_start)?;
        let progress = |done: usize| CheckProgress {
            nodes: done as u64,
            fraction: done as f64 / self.nodes.len().max(1) as f64,
            past_limit: None,
        };
        let mut covers = Covers::new(&self.position);
        for (done, node) in self.nodes.iter().enumerate() {
            if done % NODES_BETWEEN_LOOKS == 0 && watch(progress(done)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            covers.add(node).map_err(at_start)?;
        }
        for defender in self.defenders() {
            let mut walk = Walk {
                nodes: &self.nodes,
                covers: &covers,
                defender,
                tasks: Vec::new(),
                seen: HashMap::new(),
            };
            let (first, node) = self.defences[defender as usize];
            if self.position.to_move() == defender {
                walk.answer(self.position.clone(), first, node, Vec::new())?;
            } else if first == Move::Pass {
                walk.tasks.push((self.position.clone(), node, Vec::new()));
            } else {
                return Err(at_start(Fault::MoveOutOfTurn));
            }
            while let Some(task) = walk.tasks.pop() {
                if watch(progress(self.nodes.len())).is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                walk.visit(task)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

struct Walk<'a> {
    nodes: &'a [DrawNode],
    covers: &'a Covers,
    defender: Color,
    tasks: Vec<Task>,
    /// The one position of each turn.
    seen: HashMap<u32, Position>,
}

impl Walk<'_> {
    /// Plays the defender's move, and leaves what follows as a task.
    fn answer(
        &mut self,
        mut position: Position,
        next: Move,
        node: u32,
        mut line: Vec<Move>,
    ) -> Result<(), ProofError> {
        if let Err(cause) = position.play(next) {
            return Err(ProofError { line, fault: Fault::IllegalDefence(cause) });
        }
        line.push(next);
        if !next.point().is_some_and(|point| position.wins(point, self.defender)) {
            self.tasks.push((position, node, line));
        }
        Ok(())
    }

    fn visit(&mut self, (position, node, line): Task) -> Result<(), ProofError> {
        let fails = |moves: &[Move], fault| ProofError { line: [&line, moves].concat(), fault };
        let Some(DrawNode::Turn(answers, blocks)) = self.nodes.get(node as usize) else {
            return self.apply(&position, node).map(drop).map_err(|fault| fails(&[], fault));
        };
        match self.seen.insert(node, position.clone()) {
            Some(earlier) if earlier == position => return Ok(()),
            Some(_) => return Err(fails(&[], Fault::SharedTurn(node))),
            None => {}
        }
        // The attacker's pass is answered by a pass, which draws.
        let mut open: Vec<Point> = position.legal_points().collect();
        if let Some(five) = position.winning_points(!self.defender).next() {
            return Err(fails(&[five.into()], Fault::AttackerWins));
        }
        // An entry that is listed again takes next to nothing of a packed file.
        let mut listed = HashSet::new();
        for &(block, plan) in blocks.iter().filter(|&entry| listed.insert(entry)) {
            let mut after = position.clone();
            let moves = [Move::Pass, block.into()];
            moves
                .iter()
                .try_for_each(|&next| after.play(next))
                .map_err(|cause| fails(&[], Fault::IllegalDefence(cause)))?;
            let mut zone = self.apply(&after, plan).map_err(|fault| fails(&[], fault))?;
            zone.push(block);
            // The attacker's stone might make a foul of a block that is legal without it.
            if self.defender == Color::Black && !position.possible_fouls(&[block]).is_empty() {
                return Err(fails(&[], Fault::MayBeFoul(block)));
            }
            open.retain(|point| zone.contains(point));
        }
        for attack in open {
            let mut after = position.clone();
            after.play(attack.into()).expect("it is legal");
            if after.is_full() || after.winning_points(self.defender).next().is_some() {
                continue;
            }
            let listed = answers.iter().find(|answer| answer.0 == attack);
            let &(_, next, then) =
                listed.ok_or_else(|| fails(&[attack.into()], Fault::NoAnswer))?;
            if then >= node {
                return Err(fails(&[attack.into()], Fault::NoSuchPlan(then)));
            }
            self.answer(after, next, then, [&line[..], &[attack.into()]].concat())?;
        }
        Ok(())
    }

    /// The zone of a plan that holds in `position`, with the attacker to move.
    fn apply(&self, position: &Position, plan: u32) -> Result<Vec<Point>, Fault> {
        let (cover, attacker) = (self.covers.of(plan)?, !self.defender);
        let zone = self.covers.zone(cover);
        if let Some(&taken) = zone.iter().find(|&&point| position.stone(point) == Some(attacker)) {
            return Err(Fault::ZoneTaken(taken));
        }
        let is_open = |&(number, window): &(usize, _)| {
            !cover.windows.has(number) && position.is_live(window, attacker)
        };
        if let Some((_, ([first, .., last], _))) = position.windows().enumerate().find(is_open) {
            return Err(Fault::OpenWindow(first, last));
        }
        // A plan counts on every point of its zone, which Black in renju may not always have.
        if self.defender == Color::Black
            && let Some(&point) = position.possible_fouls(&zone).first()
        {
            return Err(Fault::MayBeFoul(point));
        }
        Ok(zone)
    }
}
