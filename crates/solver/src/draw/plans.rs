//! Can the defender keep the attacker from every five by blocking alone?
//!
//! That it can is a proof. That it cannot says nothing, since its own threats might still save it.

use std::sync::OnceLock;

use goren_rules::{Color, Move, Point, Position};

use super::{
    DrawTable, Holding, Workers,
    bits::Points,
    blocking::{Blocking, Held, Miss},
    layout::Layout,
    table::Plan,
    windows::Windows,
};

/// One position's search for a plan against one attacker, which goes on from turn to turn.
#[derive(Debug)]
pub(super) struct PlanSearch {
    position: Position,
    attacker: Color,
    layout: Layout,
    /// The points that the defender must do without.
    barred: Points,
}

impl PlanSearch {
    /// `None` if too much is still in play.
    pub fn new(position: &Position, attacker: Color) -> Option<Self> {
        let layout = Layout::new(position, attacker)?;
        Some(Self { position: position.clone(), attacker, layout, barred: Points::NONE })
    }

    fn windows(&self) -> Windows<'_> {
        self.barred.into_iter().fold(Windows::new(&self.layout), Windows::attacked)
    }

    /// The lower, the likelier a plan.
    pub fn potential(&self) -> f32 {
        let mut simplified = self.windows();
        _ = simplified.simplify();
        simplified.potential()
    }

    /// Searches about so many more `positions` on each thread.
    pub fn advance(
        &mut self,
        table: &DrawTable,
        positions: u64,
        workers: &mut Workers<'_, '_>,
    ) -> Holding {
        let found = OnceLock::new();
        workers.run(positions, |tick, until| match self.search(table, until, tick) {
            Err(Miss::Unfinished) => {}
            held => _ = found.set(held),
        });
        let (first, plan) = match found.into_inner() {
            Some(Ok((first, plan))) => (first.map(|first| self.layout.point(first)), plan),
            Some(Err(_)) => return Holding::GivenUp,
            None => return Holding::Unfinished,
        };
        let zone: Vec<_> = plan.zone.into_iter().map(|point| self.layout.point(point)).collect();
        let fouls = self.fouls(first, &zone);
        if fouls.is_empty() {
            return Holding::Held(first.map_or(Move::Pass, Move::Place), plan.node, zone);
        }
        let numbers = fouls.iter().filter_map(|foul| self.layout.points.binary_search(foul).ok());
        self.barred |= numbers.map(|number| number as u8).collect();
        Holding::Unfinished
    }

    /// The defender's first move, if it needs one, and the plan that follows.
    fn search(
        &self,
        table: &DrawTable,
        until: u64,
        tick: &mut dyn FnMut() -> bool,
    ) -> Held<(Option<u8>, Plan)> {
        let mut blocking = Blocking { table, layout: &self.layout, work: 0, tick };
        let windows = self.windows();
        let is_attacked = self.position.to_move() == self.attacker;
        // With the defender to move, holding without a block gets only a first look.
        let without_block = if is_attacked { until } else { 0 };
        match blocking.hold(windows, without_block) {
            Err(_) if !is_attacked => {
                blocking.block(&windows, until).map(|(point, plan)| (Some(point), plan))
            }
            held => held.map(|plan| (None, plan)),
        }
    }

    /// A plan counts on each point of its zone, so Black in renju cannot use one where a foul might come.
    /// The search goes on as if such points were White's.
    fn fouls(&self, first: Option<Point>, zone: &[Point]) -> Vec<Point> {
        let mut position = self.position.clone();
        match first {
            _ if self.attacker == Color::Black => Vec::new(),
            Some(first) if position.play(first.into()).is_err() => vec![first],
            _ => position.possible_fouls(zone),
        }
    }
}
