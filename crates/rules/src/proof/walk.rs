//! The checker: a depth-first walk over the lines of a proof.
//!
//! It accepts just what trying every reply would accept, and skips the replies outside a zone.
//! "Zones" in docs/proofs.md gives the reasons, and numbers the rules that are cited here.
//! Nothing recurses: the work that is left is a list of tasks.

use super::{
    compact::{CompactProof, Continuation, Strategy},
    fault::{Fault, ProofError},
    mirror,
    seen::{Key, Seen, SharedSeen},
    zone::{Zone, window_points},
};
use crate::{Color, IllegalMove, Move, Point, Position, row::STEPS};

/// The stones in a window that one more would make a five.
const FOUR: usize = 4;

/// Work on the replies to the first `ply` moves of the line.
struct Task {
    ply: usize,
    continuation: Continuation,
    kind: Kind,
}

enum Kind {
    /// Play this reply, and the winner's answer.
    Reply(Move),
    /// All that follows the pass has held, so its zone is complete.
    ClosePass,
}

struct OpenPass {
    zone: Zone,
    /// No other pass of the walk has it.
    number: u64,
}

pub(super) struct Walk<'a> {
    proof: &'a CompactProof,
    /// The loser's first replies that are not to be checked.
    excepted: &'a [Point],
    /// The positions met with no pass open, by any walk.
    seen: &'a SharedSeen,
    seen_under_passes: Seen,
    position: Position,
    /// The moves from the proof's position to `position`.
    line: Vec<Move>,
    key: Key,
    /// The last is done next.
    tasks: Vec<Task>,
    /// Those on the line, the innermost last.
    passes: Vec<OpenPass>,
    passes_opened: u64,
    longest: usize,
}

impl<'a> Walk<'a> {
    /// Checks the start of the proof, and leaves the rest as tasks.
    pub fn begin(
        proof: &'a CompactProof,
        excepted: &'a [Point],
        seen: &'a SharedSeen,
    ) -> Result<Self, ProofError> {
        let mut walk = Self::new(proof, excepted, seen);
        proof.start().allow_win(proof.winner).map_err(|fault| walk.error(fault))?;
        let outcome = match (proof.root.play, proof.position.to_move() == proof.winner) {
            (Some(_), true) => walk.attack(proof.root),
            (None, true) => Err(Fault::NoMove(0)),
            (Some(_), false) => Err(Fault::MoveOutOfTurn),
            (None, false) => walk.defend(proof.root.continuation),
        };
        outcome.map_err(|fault| walk.error(fault))?;
        Ok(walk)
    }

    fn new(proof: &'a CompactProof, excepted: &'a [Point], seen: &'a SharedSeen) -> Self {
        Self {
            proof,
            excepted,
            seen,
            seen_under_passes: Seen::default(),
            position: proof.position().clone(),
            line: Vec::new(),
            key: Key::new(proof.position.size()),
            tasks: Vec::new(),
            passes: Vec::new(),
            passes_opened: 0,
            longest: 0,
        }
    }

    /// Does one task, and returns the continuation at which it ended, or `None` if no task was left.
    pub fn step(&mut self) -> Result<Option<Continuation>, ProofError> {
        let Some(Task { ply, continuation, kind }) = self.tasks.pop() else { return Ok(None) };
        for last in self.line.drain(ply..).rev() {
            self.position.undo(last);
            self.key.toggle(last, self.position.to_move());
        }
        let Kind::Reply(reply) = kind else {
            let pass = self.passes.pop().expect("each pass is closed once");
            if self.passes.is_empty() {
                self.seen_under_passes.clear();
            }
            self.add_replies(continuation, pass.zone);
            return Ok(Some(continuation));
        };
        self.play(reply);
        let answer = self.proof.answer(continuation, reply).unwrap_or_default();
        self.attack(answer).map(|()| Some(answer.continuation)).map_err(|fault| self.error(fault))
    }

    /// The plies of the longest line that this walk has met. A skipped transposition hides no longer
    /// one: the winner never passes, so the same stones always stand at the same ply.
    pub fn longest(&self) -> u32 {
        self.longest as u32
    }

    /// Gives half of the tasks to a new walk. Those under an open pass stay, to add to its zone.
    pub fn split(&mut self) -> Option<Self> {
        let free = self.tasks.iter().take_while(|task| matches!(task.kind, Kind::Reply(_))).count();
        let tasks: Vec<Task> = self.tasks.drain(..free / 2).collect();
        (!tasks.is_empty()).then(|| {
            let mut part = Self { tasks, ..Self::new(self.proof, self.excepted, self.seen) };
            self.line.iter().for_each(|&next| part.play(next));
            part
        })
    }

    /// The winner is to move.
    fn attack(&mut self, Strategy { play, continuation }: Strategy) -> Result<(), Fault> {
        let point = play.ok_or(Fault::NoAnswer)?;
        self.position.require_free(point).map_err(Fault::Illegal)?;
        self.depend_on(point); // Rule 1.
        let (foul, extensions) = self.judge(point);
        if let Some(illegal) = foul {
            return Err(Fault::Illegal(illegal));
        }
        extensions.into_iter().for_each(|added| self.depend_on_star(added)); // Rule 4.

        // Only the proof's first move can win: a reply that leaves a win at once gets no task.
        let wins = self.position.wins(point, self.proof.winner);
        self.play(point.into());
        self.longest = self.longest.max(self.line.len());
        if wins { Ok(()) } else { self.defend(continuation) }
    }

    /// The loser is to move.
    fn defend(&mut self, continuation: Continuation) -> Result<(), Fault> {
        if let Some(&point) = self.winning_points(!self.proof.winner).first() {
            self.play(point.into());
            return Err(Fault::LoserWins);
        }
        self.depend_on_losers_windows();
        let fives = self.winning_points(self.proof.winner);
        if !fives.is_empty() {
            self.longest = self.longest.max(self.line.len() + 2);
            self.add_blocks(continuation, &fives);
            return Ok(());
        }
        if !self.is_new(continuation) {
            return Ok(());
        }
        if self.proof.answer(continuation, Move::Pass) == self.proof.otherwise(continuation) {
            self.passes_opened += 1;
            self.passes.push(OpenPass { zone: Zone::default(), number: self.passes_opened });
            self.add_task(continuation, Kind::ClosePass);
        } else {
            self.add_replies(continuation, Zone::WHOLE_BOARD);
        }
        self.add_task(continuation, Kind::Reply(Move::Pass));
        Ok(())
    }

    /// A transposition counts only under the same open passes, whose zones it has added to already.
    fn is_new(&mut self, continuation: Continuation) -> bool {
        match self.passes.last() {
            None => self.seen.insert(self.key.with(continuation, 0)),
            Some(pass) => self.seen_under_passes.insert(self.key.with(continuation, pass.number)),
        }
    }

    /// Adds a task for each legal reply that is listed or that `zone` holds.
    fn add_replies(&mut self, continuation: Continuation, mut zone: Zone) {
        let (proof, first) = (self.proof, self.tasks.len());
        proof
            .replies(continuation)
            .filter_map(|(reply, _)| reply.point())
            .for_each(|point| zone.add(point));
        // Under an open pass a mirror image is checked too, since it must add to the zone.
        let mut symmetries =
            if self.passes.is_empty() { mirror::symmetries(&self.position) } else { Vec::new() };
        // Nor may a reply that is not checked stand for one that is.
        symmetries.retain(|&symmetry| {
            let mut images = self
                .excepted
                .iter()
                .filter_map(|point| point.transformed(symmetry, self.position.size()));
            !self.line.is_empty() || images.all(|image| self.excepted.contains(&image))
        });
        (zone.points())
            .filter(|&reply| !mirror::has_earlier_image(proof, continuation, &symmetries, reply))
            .for_each(|reply| self.add_reply(continuation, reply));
        self.tasks[first..].reverse();
    }

    /// Adds a task for each legal reply that leaves the winner none of its `fives`.
    fn add_blocks(&mut self, continuation: Continuation, fives: &[Point]) {
        let (winner, first) = (self.proof.winner, fives[0]);
        let can_enclose = !self.position.rule().row_wins(winner, 5, true);
        for &five in fives {
            if can_enclose { self.depend_on_star(five) } else { self.depend_on(five) } // Rule 2.
        }
        self.add_block(continuation, fives, first);
        for step in STEPS.into_iter().filter(|_| can_enclose) {
            let row = self.position.row(first, step, winner);
            for distance in [row.first - 1, row.last + 1] {
                let end = self.position.along(first, step, distance);
                if let Some(end) = end.filter(|&end| row.len() == 5 && self.position.is_free(end)) {
                    self.add_block(continuation, fives, end);
                }
            }
        }
    }

    fn add_block(&mut self, continuation: Continuation, fives: &[Point], block: Point) {
        let winner = self.proof.winner;
        self.position.put(block, !winner);
        let leaves_a_win =
            fives.iter().any(|&five| five != block && self.position.wins(five, winner));
        self.position.remove(block, !winner);
        if !leaves_a_win {
            self.add_reply(continuation, block);
        }
    }

    fn add_reply(&mut self, continuation: Continuation, reply: Point) {
        if !self.position.is_free(reply) || (self.line.is_empty() && self.excepted.contains(&reply))
        {
            return;
        }
        match self.judge(reply) {
            (None, _) => self.add_task(continuation, Kind::Reply(reply.into())),
            (Some(_), extensions) => {
                // Rule 5.
                self.depend_on_star(reply);
                extensions.into_iter().for_each(|added| self.depend_on_star(added));
            }
        }
    }

    fn add_task(&mut self, continuation: Continuation, kind: Kind) {
        self.tasks.push(Task { ply: self.line.len(), continuation, kind });
    }

    /// The foul of the side to move on a free point, and the extensions that were judged to tell.
    fn judge(&self, point: Point) -> (Option<IllegalMove>, Vec<Point>) {
        let mut extensions = Vec::new();
        let foul = match self.position.to_move() {
            Color::Black => self.position.foul_noting(point, &mut |added| extensions.push(added)),
            Color::White => None,
        };
        (foul.map(|foul| IllegalMove::Foul(point, foul)), extensions)
    }

    /// The free points on which `color` wins, with the loser to move. After the start, each lies in
    /// a window with that side's last stone: an older one would have ended the line.
    fn winning_points(&self, color: Color) -> Vec<Point> {
        let (position, mut points) = (&self.position, Vec::new());
        let mut look_around = |stone| {
            let gaps = window_points(position, stone, color, FOUR);
            points.extend(gaps.filter(|&gap| position.wins(gap, color)));
        };
        match self.line[..] {
            [.., reply, attack] => {
                let last = if color == self.proof.winner { attack } else { reply };
                last.point().into_iter().for_each(look_around);
            }
            _ => position.stones(color).for_each(&mut look_around),
        }
        points
    }

    /// Rule 3. After a stone only its own windows are new, but a pass may ask for more of them all.
    fn depend_on_losers_windows(&mut self) {
        let (position, loser) = (&self.position, !self.proof.winner);
        for (depth, OpenPass { zone, .. }) in (1..).zip(self.passes.iter_mut().rev()) {
            if depth >= FOUR {
                *zone = Zone::WHOLE_BOARD;
                continue;
            }
            let mut look_around = |stone| {
                window_points(position, stone, loser, FOUR - depth).for_each(|gap| zone.add(gap));
            };
            match self.line[..] {
                [.., Move::Place(reply), _] => look_around(reply),
                _ => position.stones(loser).for_each(look_around),
            }
        }
    }

    fn depend_on(&mut self, point: Point) {
        self.passes.iter_mut().for_each(|pass| pass.zone.add(point));
    }

    fn depend_on_star(&mut self, point: Point) {
        self.passes.iter_mut().for_each(|pass| pass.zone.add_star(&self.position, point));
    }

    fn play(&mut self, next: Move) {
        self.key.toggle(next, self.position.to_move());
        self.position.play_unchecked(next);
        self.line.push(next);
    }

    fn error(&self, fault: Fault) -> ProofError {
        ProofError { line: self.line.clone(), fault }
    }
}
