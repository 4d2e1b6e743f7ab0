//! The defender's side of the question: can it keep one attacker from winning?
//!
//! It seeks a *plan* of blocks, which needs nothing of the position but the attacker's live windows. Where
//! there is none it plays real *turns*, with its own threats and the fouls, until a plan takes over.

mod bits;
mod blocking;
mod certificate;
mod layout;
mod pairing;
mod pairs;
mod plans;
mod pressure;
mod repair;
mod table;
mod tuning;
mod turns;
mod windows;
mod workers;

use goren_rules::{Color, Move, Point, Position};

pub(crate) use self::{certificate::certificate, table::DrawTable, workers::Workers};
use self::{
    plans::PlanSearch,
    tuning::{MOST_TURNS, POSITIONS_A_TURN},
    turns::{KnownTurns, Turns},
};

/// How far a search has come.
#[derive(Debug)]
pub(crate) enum Holding {
    /// The defender's first move, which is a pass if it needs none, the node that follows, and a plan's zone.
    Held(Move, u32, Vec<Point>),
    Unfinished,
    GivenUp,
}

/// One position's search against one attacker, which goes on from call to call.
#[derive(Debug)]
pub(crate) struct DrawSearch {
    position: Position,
    pub attacker: Color,
    /// The lower, the likelier a draw.
    pub potential: f32,
    /// Until it is given up.
    plans: Option<PlanSearch>,
    turns: KnownTurns,
}

impl DrawSearch {
    /// `None` if too much is still in play.
    pub fn new(position: &Position, attacker: Color) -> Option<Self> {
        let plans = PlanSearch::new(position, attacker)?;
        Some(Self {
            position: position.clone(),
            attacker,
            potential: plans.potential(),
            plans: Some(plans),
            turns: KnownTurns::new(),
        })
    }

    pub fn may_have_plan(&self) -> bool {
        self.plans.is_some()
    }

    /// Searches about so many more `positions`.
    pub fn advance(
        &mut self,
        table: &DrawTable,
        positions: u64,
        workers: &mut Workers<'_, '_>,
    ) -> Holding {
        let Some(plans) = &mut self.plans else {
            let attacker = self.attacker;
            let turns = &mut self.turns;
            let turns_left = positions / POSITIONS_A_TURN;
            let holding =
                Turns { table, attacker, turns, turns_left, workers, is_won: &mut |_| false }
                    .defend(&self.position);
            return if matches!(holding, Holding::Unfinished) && self.turns.len() > MOST_TURNS {
                Holding::GivenUp
            } else {
                holding
            };
        };
        match plans.advance(table, positions, workers) {
            Holding::GivenUp => {
                self.plans = None;
                Holding::Unfinished
            }
            holding => holding,
        }
    }
}
