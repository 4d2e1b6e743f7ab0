//! Several proof searches side by side, since nobody knows beforehand which will end first.

use goren_rules::Color;

use crate::{
    Mode,
    cell::Cell,
    graph::{
        Breadth,
        node::{Standing, State},
    },
    logs::exp2,
    meter::{Halt, Limits},
    plans::Plan,
    workshop::{Target, Workshop},
};

/// The positions in a runner's first turn and in its longest.
const FIRST_TURN: u32 = 32;
const LONGEST_TURN: u32 = 1 << 15;

/// How much dearer an attack seems, in bits, each time that its work doubles: among all moves
/// and among threats.
const TRUST: f32 = 0.4;
const DOUBT: f32 = 1.6;
const THREAT_TRUST: f32 = 1.2;
const THREAT_DOUBT: f32 = 3.0;

struct Runner {
    target: Target,
    /// Its last estimate of the cost.
    bits: f32,
    /// Its work so far, in about the time of one position.
    spent: f32,
    turns: u32,
}

/// What a turn has settled about the position, or the one after the first move.
#[derive(Clone, Copy)]
pub(crate) enum News {
    Won(Target, Plan),
    /// The attacker has no win in the race's mode.
    Failed(Target),
}

pub(crate) struct Race {
    runners: Vec<Runner>,
    mode: Mode,
    to_move: Color,
}

impl Race {
    pub fn new(mode: Mode, to_move: Color) -> Self {
        Self { runners: Vec::new(), mode, to_move }
    }

    /// Enters the mover's search in this mode, the narrower ones that may find a win sooner, and
    /// in full mode the opponent's.
    pub fn enter(&mut self, first: Option<Cell>) {
        let to_move = self.to_move;
        let all = [
            (to_move, Breadth::PlainThreats),
            (to_move, Breadth::Threats),
            (to_move, Breadth::Everything),
            (!to_move, Breadth::Everything),
        ];
        for &(attacker, breadth) in &all[..if self.mode == Mode::Full { 4 } else { 2 }] {
            let target = Target { attacker, breadth, to_move, first };
            self.runners.push(Runner { target, bits: 0.0, spent: 0.0, turns: 0 });
        }
    }

    pub fn withdraw(&mut self, first: Option<Cell>) {
        self.runners.retain(|runner| runner.target.first != first);
    }

    /// Whether a search is left whose failure would mean something.
    pub fn is_on(&self) -> bool {
        self.runners.iter().any(|runner| self.decides(runner.target))
    }

    fn decides(&self, target: Target) -> bool {
        target.breadth == Breadth::of(self.mode)
    }

    /// The runner with the least of this goes next.
    fn lag(&self, runner: &Runner, best: f32) -> f32 {
        match runner.target.breadth {
            // The more promising side gets up to 64 times the other's work.
            _ if self.decides(runner.target) => {
                (runner.spent + 200.0) * exp2(((runner.bits - best) * 0.5).min(6.0))
            }
            // These go first, but they rarely win once they have run long, or look worse than a
            // wider search.
            Breadth::PlainThreats => {
                let gloom = exp2((1.0 + 0.2 * (runner.bits - best)).clamp(-1.0, 4.0));
                runner.spent * (0.25 + runner.spent / 300_000.0) * gloom
            }
            _ => (runner.spent + 3000.0) * (3.0 + runner.spent / 30_000.0),
        }
    }

    /// Gives one runner a turn. The race must be on.
    pub fn advance(
        &mut self,
        shop: &mut Workshop,
        limits: &Limits<'_>,
    ) -> Result<Option<News>, Halt> {
        let deciding = self.runners.iter().filter(|runner| self.decides(runner.target));
        let best = deciding.fold(f32::INFINITY, |best, runner| best.min(runner.bits));
        let lags = self.runners.iter().map(|runner| self.lag(runner, best)).enumerate();
        let Some((at, _)) = lags.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(None) };

        let runner = &mut self.runners[at];
        let (target, nodes) = (runner.target, limits.nodes());
        let (doubt, turn) = runner.next_turn();
        let Standing { state, bits } = shop.prove(limits, target, doubt, turn)?;
        runner.bits = bits;
        runner.spent += (turn as f32).max((limits.nodes() - nodes) as f32 / 5.0);
        if turn == LONGEST_TURN && self.decides(target) && bits <= best + 1.0 {
            let replies = shop.replies(target);
            limits.announce(|progress| progress.replies = replies);
        }
        Ok(match state {
            State::Open => None,
            State::Won(plan) => Some(News::Won(target, plan)),
            State::Failed => {
                self.runners.remove(at);
                self.decides(target).then_some(News::Failed(target))
            }
        })
    }
}

impl Runner {
    /// Turns that trust the network alternate with turns that doubt it. Trust finishes a large
    /// proof; doubt finds the unlikely move that a puzzle is composed around.
    fn next_turn(&mut self) -> (f32, u32) {
        self.turns += 1;
        let turn = (self.spent as u32 / 4).clamp(FIRST_TURN, LONGEST_TURN);
        match (self.target.breadth, self.turns.is_multiple_of(2)) {
            (Breadth::Everything, true) => (TRUST, turn),
            // A search that runs this long is more likely a large proof than a puzzle.
            (Breadth::Everything, false) => {
                (DOUBT, (turn as f32 / (1.0 + self.spent / 300_000.0).min(8.0)) as u32)
            }
            (_, true) => (THREAT_DOUBT, turn),
            (_, false) => (THREAT_TRUST, turn),
        }
    }
}
