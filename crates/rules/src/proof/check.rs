//! The proof checker.
//!
//! It accepts just what trying every reply would accept, and saves itself the replies that
//! cannot matter. While it checks the `otherwise` node after a pass, it notes the *area* on
//! which that check depended:
//!
//! - the points that the winner played or threatened to play;
//! - the loser's windows of five that one more stone would bring to four;
//! - the lines around each foul, or false double-three, that it relied on.
//!
//! A stone of the loser outside that area changes no step of the check, so such a reply needs no
//! check of its own. Checks after a pass nest. Inside `k` of them, the outermost must hold with
//! `k` stones unchecked, so it takes the windows that `k` stones would bring to four.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
};

use super::area::{Area, winning_points};
use crate::{Color, Fault, Move, Point, Position, Proof, ProofError, ProofNode, Rule, row::STEPS};

const MOST_REMEMBERED: usize = 1 << 21;
/// A check of fewer nodes than this is quicker done again than remembered or shared.
const WORTH_REMEMBERING: u64 = 24;
const WORTH_A_THREAD: u64 = 2000;
const STACK: usize = 16 << 20;

/// What all threads share.
struct Job<'a> {
    proof: &'a Proof,
    board: Area,
    /// Drawn afresh for each check, so that no proof can be made to confuse two positions.
    stone_keys: Vec<u128>,
    idle_threads: AtomicUsize,
    failed: AtomicBool,
}

/// A position with its key, and the stones that each side laid last.
#[derive(Clone)]
struct Scene {
    position: Position,
    key: u128,
    last: [Option<Point>; 2],
}

struct Checker<'a> {
    job: &'a Job<'a>,
    line: Vec<Move>,
    /// For each check after a pass now under way, outermost first: its number and its area.
    passes: Vec<(u64, Area)>,
    /// The plies of the checks that held, by position, node and innermost pass.
    held: HashMap<(u128, u32, u64), u32>,
    nodes: u64,
}

pub(super) fn verify(proof: &Proof, threads: usize) -> Result<u32, ProofError> {
    let random = RandomState::new();
    let key = |stone: u32| {
        u128::from(random.hash_one((stone, 0))) << 64 | u128::from(random.hash_one((stone, 1)))
    };
    let job = Job {
        proof,
        board: Area::board(proof.position.size()),
        stone_keys: (0..2 * 26 * 26).map(key).collect(),
        idle_threads: AtomicUsize::new(threads.saturating_sub(1)),
        failed: AtomicBool::new(false),
    };
    let mut checker = Checker::new(&job, Vec::new());
    let start = Scene { position: proof.position.clone(), key: 0, last: [None; 2] };
    let outcome = proof.opening().and_then(|winner_begins| match winner_begins {
        true => checker.attack(start, 0),
        false => checker.defend(&start, 0),
    });
    outcome.map_err(|fault| ProofError { line: checker.line, fault })
}

impl<'a> Checker<'a> {
    fn new(job: &'a Job<'a>, line: Vec<Move>) -> Self {
        Self { job, line, passes: Vec::new(), held: HashMap::new(), nodes: 0 }
    }

    fn play(&mut self, scene: &mut Scene, next: Move) {
        if let Move::Place(point) = next {
            let side = scene.position.to_move() as usize;
            scene.key ^= self.job.stone_keys
                [(side * 26 + usize::from(point.column())) * 26 + usize::from(point.row())];
            scene.last[side] = Some(point);
        }
        scene.position.play_unchecked(next);
        self.line.push(next);
    }

    fn depend_on(&mut self, mut add: impl FnMut(&mut Area)) {
        self.passes.iter_mut().for_each(|(_, area)| add(area));
    }

    /// The winner is to move.
    fn attack(&mut self, mut scene: Scene, index: u32) -> Result<u32, Fault> {
        let (winner, position) = (self.job.proof.winner, &scene.position);
        let point = self.job.proof.winners_move(index, position)?;
        self.nodes += 1;
        if position.wins(point, winner) {
            return Ok(1);
        }
        self.depend_on(|area| area.add(point));
        // A white stone can lay a foul on a point only by making a false three true.
        if winner == Color::Black
            && !self.passes.is_empty()
            && position.has_two_apparent_threes(point)
        {
            self.depend_on(|area| add_foul_sources(area, position, point));
        }
        let is_first = self.line.is_empty();
        self.play(&mut scene, point.into());
        if is_first {
            // The set-up may hold fours that no move has made.
            scene.last = [None; 2];
        }
        let plies = self.defend(&scene, index)?;
        self.line.pop();
        Ok(plies + 1)
    }

    /// The loser is to move.
    fn defend(&mut self, scene: &Scene, index: u32) -> Result<u32, Fault> {
        let (job, position) = (self.job, &scene.position);
        let (winner, node) = (job.proof.winner, &job.proof.nodes[index as usize]);
        let wins_of = |color: Color| winning_points(position, color, scene.last[color as usize]);
        if let Some(&point) = wins_of(!winner).first() {
            self.line.push(point.into());
            return Err(Fault::LoserWins);
        }
        for (unchecked, (_, area)) in (1..).zip(self.passes.iter_mut().rev()) {
            match unchecked {
                1 => area.add_windows::<3>(&job.board, position, !winner),
                2 => area.add_windows::<2>(&job.board, position, !winner),
                3 => area.add_windows::<1>(&job.board, position, !winner),
                _ => *area = Area::EVERYTHING,
            }
        }
        let threats = wins_of(winner);
        if !threats.is_empty() {
            return self.try_blocks(scene, node, &threats);
        }
        let (name, nodes) =
            ((scene.key, index, self.passes.last().map_or(0, |pass| pass.0)), self.nodes);
        if let Some(&plies) = self.held.get(&name) {
            return Ok(plies);
        }
        let plies = self.try_replies(scene, node)?;
        if self.nodes - nodes >= WORTH_REMEMBERING {
            if self.held.len() >= MOST_REMEMBERED {
                self.held.clear();
            }
            self.held.insert(name, plies);
        }
        Ok(plies)
    }

    /// Only a stone on a winning point stops it, or in caro one that encloses its row.
    fn try_blocks(
        &mut self,
        scene: &Scene,
        node: &ProofNode,
        threats: &[Point],
    ) -> Result<u32, Fault> {
        let (winner, position) = (self.job.proof.winner, &scene.position);
        let encloses = !position.rule().row_wins(winner, 5, true);
        for &threat in threats {
            self.depend_on(|area| if encloses { area.add_star(threat) } else { area.add(threat) });
        }
        let ends = STEPS.into_iter().filter(|_| encloses).flat_map(|step| {
            let row = position.row(threats[0], step, winner);
            [row.first - 1, row.last + 1].map(|distance| position.along(threats[0], step, distance))
        });
        let mut longest = 2;
        for block in ends.flatten().chain([threats[0]]).filter(|&block| position.is_free(block)) {
            let still_wins = |&threat: &Point| {
                threat != block
                    && (!encloses || {
                        let mut after = position.clone();
                        after.put(block, !winner);
                        after.wins(threat, winner)
                    })
            };
            if !threats.iter().any(still_wins) && self.is_legal_reply(position, block) {
                longest = longest.max(self.try_reply(scene, block.into(), node)?);
            }
        }
        Ok(longest)
    }

    fn is_legal_reply(&mut self, position: &Position, reply: Point) -> bool {
        let is_foul = position.to_move() == Color::Black && position.foul(reply).is_some();
        if is_foul {
            self.depend_on(|area| add_foul_sources(area, position, reply));
        }
        !is_foul
    }

    /// The winner threatens nothing, so no reply leaves a win at once.
    fn try_replies(&mut self, scene: &Scene, node: &ProofNode) -> Result<u32, Fault> {
        let (longest, mut area): (u32, _);
        if node.otherwise.is_some() && node.answer(Move::Pass) == node.otherwise {
            self.nodes += 1;
            self.passes.push((self.nodes, Area::NOTHING));
            longest = self.try_reply(scene, Move::Pass, node)?;
            area = self.passes.pop().map_or(Area::EVERYTHING, |(_, area)| area);
            let listed = node.replies.iter().filter_map(|(reply, _)| reply.point());
            listed.for_each(|point| area.add(point));
        } else {
            (longest, area) = (self.try_reply(scene, Move::Pass, node)?, Area::EVERYTHING);
        }
        let position = &scene.position;
        let matters = |&point: &Point| area.contains(point) && position.is_free(point);
        let mut replies: Vec<Point> = position.size().points().filter(matters).collect();
        replies.retain(|&reply| self.is_legal_reply(position, reply));
        Ok(longest.max(self.share_out(scene, node, &replies)?))
    }

    /// Tries `replies`, handing some to any thread that falls idle.
    fn share_out(
        &mut self,
        scene: &Scene,
        node: &ProofNode,
        replies: &[Point],
    ) -> Result<u32, Fault> {
        let (job, nodes, mut longest) = (self.job, self.nodes, 0);
        for (at, &reply) in replies.iter().enumerate() {
            let rest = &replies[at..];
            if job.failed.load(Relaxed) {
                break;
            }
            // Another thread could not add to this one's areas.
            if self.passes.is_empty()
                && rest.len() > 1
                && self.nodes - nodes >= WORTH_A_THREAD
                && job
                    .idle_threads
                    .fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1))
                    .is_ok()
            {
                return Ok(longest.max(self.split(scene, node, rest)?));
            }
            longest = longest.max(self.try_reply(scene, reply.into(), node)?);
        }
        Ok(longest)
    }

    fn split(&mut self, scene: &Scene, node: &ProofNode, replies: &[Point]) -> Result<u32, Fault> {
        let (job, next) = (self.job, AtomicUsize::new(0));
        let work = |checker: &mut Checker<'_>| {
            let mut longest = Ok(0);
            while let Ok(so_far) = longest
                && let Some(&reply) = replies.get(next.fetch_add(1, Relaxed))
                && !job.failed.load(Relaxed)
            {
                longest =
                    checker.try_reply(scene, reply.into(), node).map(|plies| plies.max(so_far));
            }
            job.failed.fetch_or(longest.is_err(), Relaxed);
            job.idle_threads.fetch_add(1, Relaxed);
            longest
        };
        let mut helper = Checker::new(job, self.line.clone());
        let (ours, theirs) = thread::scope(|scope| {
            let spawned =
                thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || work(&mut helper));
            let ours = work(self);
            (
                ours,
                spawned.map_or(Ok(0), |thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }),
            )
        });
        _ = job.idle_threads.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1));
        if ours.is_ok() && theirs.is_err() {
            self.line = helper.line;
        }
        Ok(ours?.max(theirs?))
    }

    /// `reply` is legal, does not win, and leaves the winner no win at once.
    fn try_reply(&mut self, before: &Scene, reply: Move, node: &ProofNode) -> Result<u32, Fault> {
        let mut scene = before.clone();
        self.play(&mut scene, reply);
        let plies = self.attack(scene, node.answer(reply).ok_or(Fault::NoAnswer)?)?;
        self.line.pop();
        Ok(plies + 1)
    }
}

/// Adds every point at which the judging of a black stone on `point` looks.
fn add_foul_sources(area: &mut Area, position: &Position, point: Point) {
    debug_assert_eq!(position.rule(), Rule::Renju);
    area.add_star(point);
    if position.has_two_apparent_threes(point) {
        let mut after = position.clone();
        after.put(point, Color::Black);
        for added in STEPS.into_iter().flat_map(|step| after.straight_fours(point, step)) {
            add_foul_sources(area, &after, added);
        }
    }
}
