//! One thread's search for a plan that blocks every window.

mod attacks;
mod blocks;

use goren_rules::DrawNode;

use super::{
    bits::Points,
    layout::Layout,
    pairs::Pairs,
    table::{DrawTable, Known, Plan},
    tuning::STEPS_A_POSITION,
    windows::Windows,
};

/// Why there is no plan. Neither proves anything.
#[derive(Clone, Copy, Debug)]
pub(super) enum Miss {
    Lost(Points),
    Unfinished,
}

pub(super) type Held<T = Plan> = Result<T, Miss>;

/// A loss that follows moves on `points` needs those too.
fn after<T>(points: Points, held: Held<T>) -> Held<T> {
    held.map_err(
        |miss| if let Miss::Lost(attack) = miss { Miss::Lost(attack | points) } else { miss },
    )
}

/// The kinds of question that are asked about the same windows.
#[derive(Clone, Copy)]
enum Question {
    Group,
    Block,
    Candidate,
}

impl Question {
    fn about(self, key: u128) -> u128 {
        key.wrapping_add(self as u128)
    }
}

pub(super) struct Blocking<'a> {
    pub table: &'a DrawTable,
    pub layout: &'a Layout,
    /// The positions so far.
    pub work: u64,
    /// Counts one, and says whether the search may go on.
    pub tick: &'a mut dyn FnMut() -> bool,
}

impl Blocking<'_> {
    /// With the attacker to move. It gives up once [`work`](Self::work) has reached `until`.
    pub fn hold(&mut self, mut windows: Windows<'_>, until: u64) -> Held {
        let pairs = windows.simplify().map_err(Miss::Lost)?;
        self.hold_simplified(windows, &pairs, until)
    }

    fn hold_simplified(&mut self, mut windows: Windows<'_>, pairs: &Pairs, until: u64) -> Held {
        let mut plans = Vec::new();
        while let Some(group) = windows.next_group() {
            plans.push(after(pairs.points, self.hold_group(&group, until))?);
        }
        Ok(self.join(pairs, &plans))
    }

    fn hold_group(&mut self, windows: &Windows<'_>, until: u64) -> Held {
        let key = Question::Group.about(windows.key());
        let before = self.work;
        let pairs = match self.table.get(key) {
            Some((Known::Held(_, plan), _)) => return Ok(plan),
            Some((Known::Lost(attack), _)) => return Err(Miss::Lost(attack)),
            Some((Known::Open, _)) => None,
            Some((Known::Hinted(_), _)) | None => self.pairing(windows, &Pairs::NONE),
        };
        let found = match pairs {
            Some(pairs) => Ok(self.join(&pairs, &[])),
            None if self.may_go_on(until) => self.block_every_attack(windows, until),
            None => Err(Miss::Unfinished),
        };
        self.remember(key, found.map(|plan| (0, plan)), before);
        found
    }

    fn may_go_on(&mut self, until: u64) -> bool {
        (self.tick)() && self.work < until
    }

    fn pairing(&mut self, windows: &Windows<'_>, pairs: &Pairs) -> Option<Pairs> {
        let (found, steps) = windows.pairing(pairs);
        for _ in 0..=steps / STEPS_A_POSITION {
            self.work += 1;
            (self.tick)();
        }
        found
    }

    fn join(&self, pairs: &Pairs, plans: &[Plan]) -> Plan {
        if let ([], &[plan]) = (pairs.all(), plans) {
            return plan;
        }
        let node = || {
            let ends = pairs.all().iter().map(|pair| pair.map(|end| self.layout.point(end)));
            DrawNode::Join(ends.collect(), plans.iter().map(|plan| plan.node).collect())
        };
        let zone = plans.iter().fold(pairs.points, |all, plan| all | plan.zone);
        Plan { zone, node: self.table.add(node) }
    }

    /// The search for it began when the work was `before`.
    fn remember(&self, key: u128, found: Held<(u8, Plan)>, before: u64) {
        let known = match found {
            Ok((point, plan)) => Known::Held(point, plan),
            Err(Miss::Lost(attack)) => Known::Lost(attack),
            Err(Miss::Unfinished) => Known::Open,
        };
        self.table.put(key, known, self.work - before);
    }
}
