//! The searches for one move. The player and the prover take turns, and share its limits.
//!
//! 1. The book, a first look by the prover, or the atlas may settle the position.
//! 2. The player searches ever deeper for the best move.
//! 3. Between depths the prover seeks a win for each side. A side gets the more nodes, the better it seems to stand.
//! 4. A win is played at once. If the best move is refuted, it is set aside and the player begins again.
//! 5. At the limit the best move gets a last look from the prover, and is played.

use goren_rules::{Point, Position};
use web_time::Instant;

use super::{Engine, EngineMove, Win};
use crate::{
    answer::{Answer, Outcome},
    atlas::Atlas,
    board::{CellSet, after},
    driver::root::Root,
    options::Options,
    play::{Choice, score},
    search::limits::SearchLimits,
};

/// The nodes of the prover's first and last looks, which it gets even when the time is up. A look
/// after a refuted move gets a tenth fewer, down to the second figure, so that a lost position ends soon.
const FIRST_LOOK: u64 = 2_000;
const LEAST_LOOK: u64 = 200;
/// The player's first depth, which also ignores the limits, needs far fewer nodes than this.
const FIRST_DEPTH_NODES: u64 = 20_000;
/// The player's nodes between two turns of the prover, at least. Shorter turns would mostly be spent starting.
const NODES_BETWEEN_PROOFS: u64 = 8_000;
/// The prover's nodes for a win that the player has seen. Few need as many.
const SEEN_WIN_NODES: u64 = 2_000_000;

pub(super) struct Turn<'a> {
    engine: &'a mut Engine,
    position: &'a Position,
    /// The moves that are neither barred nor refuted.
    allowed: CellSet,
    options: Options,
    /// Is told the best move after each depth.
    watch: &'a mut dyn FnMut(&EngineMove),
    started: Instant,
    nodes: u64,
    /// The nodes of the next last look.
    look: u64,
}

impl<'a> Turn<'a> {
    pub fn new(
        engine: &'a mut Engine,
        position: &'a Position,
        allowed: CellSet,
        options: Options,
        watch: &'a mut dyn FnMut(&EngineMove),
    ) -> Self {
        Self {
            engine,
            position,
            allowed,
            options,
            watch,
            started: Instant::now(),
            nodes: 0,
            look: FIRST_LOOK,
        }
    }

    pub fn choose(mut self) -> Option<EngineMove> {
        // The book comes first, or a search might trade its win for a longer one.
        let chosen = self
            .prove_position(&self.within_limits(0))
            .or_else(|| self.prove_position(&self.beyond_limits(FIRST_LOOK)))
            .or_else(|| self.win_of_atlas())
            .or_else(|| self.best_unrefuted())?;
        Some(EngineMove { nodes: self.nodes, ..chosen })
    }

    fn win_of_atlas(&self) -> Option<EngineMove> {
        let claim = Atlas::BUILT_IN.claim_after(self.position, false)?;
        let point = claim.point.filter(|&point| self.allowed.contains(point.into()))?;
        Some(EngineMove { is_from_atlas: true, ..EngineMove::win(point, claim.plies) })
    }

    /// The best move that is not refuted, or else the one that lasts longest.
    fn best_unrefuted(&mut self) -> Option<EngineMove> {
        let mut longest: Option<EngineMove> = None;
        while let Some(mut choice) =
            self.engine.player.begin(self.position, &self.allowed, &self.options)
        {
            let chosen = self.think(&mut choice);
            if chosen.result != Outcome::Loss {
                return Some(chosen);
            }
            self.allowed.remove(chosen.point.into());
            self.look = LEAST_LOOK.max(self.look * 9 / 10);
            longest = longest.into_iter().chain([chosen]).max_by_key(|lost| lost.plies);
            if score::is_loss(choice.score) {
                break;
            }
        }
        longest
    }

    /// Goes on until something is proved of the best move, or the player can do no more.
    fn think(&mut self, choice: &mut Choice) -> EngineMove {
        let mut proved_at = self.nodes;
        while self.deepen(choice) {
            let searched = self.nodes - proved_at;
            if searched >= NODES_BETWEEN_PROOFS {
                if let Some(proved) = self.seek_wins(choice, searched) {
                    return proved;
                }
                proved_at = self.nodes;
            }
        }
        let best = point(choice);
        if score::is_win(choice.score)
            && let Some(proved) = self.prove_move(best, &self.within_limits(SEEN_WIN_NODES))
        {
            return proved;
        }
        self.prove_move(best, &self.beyond_limits(self.look)).unwrap_or_else(|| self.guess(choice))
    }

    fn guess(&mut self, choice: &Choice) -> EngineMove {
        EngineMove { nodes: self.nodes, ..EngineMove::guess(self.engine.player.estimate(choice)) }
    }

    /// Lets the player search one ply deeper, and says whether it should go on.
    fn deepen(&mut self, choice: &mut Choice) -> bool {
        if !choice.is_open() {
            return false;
        }
        let options = match choice.depth {
            0 => self.beyond_limits(FIRST_DEPTH_NODES),
            _ => self.within_limits(u64::MAX),
        };
        let limits = SearchLimits::unwatched(&options);
        let outcome = self.engine.player.deepen(choice, &limits);
        self.nodes += limits.nodes();
        if outcome.is_ok() {
            let guess = self.guess(choice);
            (self.watch)(&guess);
        }
        let is_forced = choice.moves.len() == 1 && self.nodes >= NODES_BETWEEN_PROOFS;
        outcome.is_ok() && choice.is_open() && !is_forced && !self.is_spent()
    }

    /// The prover's turn, after the player has `searched` so many nodes.
    fn seek_wins(&mut self, choice: &Choice, searched: u64) -> Option<EngineMove> {
        // An eighth each in an even game, and as many as the player's for a side that seems to have won.
        let share = |expected: f32| (searched as f32 * expected * expected * expected) as u64;
        let expected = score::expected(choice.score);
        let [own, opponents] = [expected, 1.0 - expected].map(share);
        let is_won = |proved: &EngineMove| proved.result == Outcome::Win;
        if own >= LEAST_LOOK
            && let Some(win) = self.prove_position(&self.within_limits(own)).filter(is_won)
        {
            return Some(win);
        }
        if opponents < LEAST_LOOK {
            return None;
        }
        // A move that is proved to draw may not be the best.
        let proved = self.prove_move(point(choice), &self.within_limits(opponents));
        proved.filter(|proved| proved.result != Outcome::None)
    }

    /// The first move of a win, or of the most stubborn defence.
    fn prove_position(&mut self, options: &Options) -> Option<EngineMove> {
        let answer = self.solve(Root::of(self.position), options);
        let (first, rest) = answer.line.split_first()?;
        let point = first.point().filter(|&point| self.allowed.contains(point.into()))?;
        let chosen = EngineMove::proved(point, answer.result, answer.plies, rest);
        self.hold_if_won(&chosen, answer);
        Some(chosen)
    }

    /// What is proved of the move on `point`, if anything.
    fn prove_move(&mut self, point: Point, options: &Options) -> Option<EngineMove> {
        let next = after(self.position, point);
        let answer = self.solve(Root { is_unseen: true, ..Root::of(&next) }, options);
        let result = match answer.result {
            Outcome::Unknown => return None,
            Outcome::Win => Outcome::Loss,
            Outcome::Loss => Outcome::Win,
            // The move has filled the board, or nobody can win after it.
            _ => Outcome::None,
        };
        let chosen =
            EngineMove::proved(point, result, answer.plies.map(|plies| plies + 1), &answer.line);
        self.hold_if_won(&chosen, answer);
        Some(chosen)
    }

    fn hold_if_won(&mut self, chosen: &EngineMove, answer: Answer) {
        if let (Outcome::Win, Some(plies), Some(proof)) =
            (chosen.result, chosen.plies, answer.proof)
        {
            self.engine.win = Some(Win::new(proof, after(self.position, chosen.point), plies - 1));
        }
    }

    fn solve(&mut self, root: Root<'_>, options: &Options) -> Answer {
        let answer = self.engine.solver.solve_root(root, options, &mut |_| {});
        self.nodes += answer.nodes;
        answer
    }

    /// So many `nodes`, or what is left of the limits if that is less.
    fn within_limits(&self, nodes: u64) -> Options {
        let nodes_left =
            self.options.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.nodes));
        Options {
            time: self.options.time.map(|time| time.saturating_sub(self.started.elapsed())),
            nodes: Some(nodes.min(nodes_left)),
            ..self.options.clone()
        }
    }

    /// So many `nodes`, whatever the limits.
    fn beyond_limits(&self, nodes: u64) -> Options {
        Options {
            time: None,
            nodes: Some(nodes),
            cancel: Default::default(),
            ..self.options.clone()
        }
    }

    fn is_spent(&self) -> bool {
        let left = self.within_limits(1);
        left.nodes == Some(0)
            || left.time.is_some_and(|time| time.is_zero())
            || left.cancel.is_cancelled()
    }
}

fn point(choice: &Choice) -> Point {
    choice.best.point().expect("the player does not pass")
}
