//! With the attacker to move: a block for every attack.
//!
//! A block that answers one attack answers all those outside its zone too, so only the attacks in every
//! zone so far are left to try. Most get a block that is made from an earlier one, with no search.

use goren_rules::DrawNode;

use super::{Blocking, Held, Question, after, blocks::Defence};
use crate::draw::{bits::Points, layout::Mirror, repair::Pairing, table::Plan, windows::Windows};

/// A point, and the plan that follows it.
type Block = (u8, Plan);

fn zone(&(point, plan): &Block) -> Points {
    plan.zone.with(point)
}

/// The blocks so far at one position.
struct Choice<'a> {
    windows: &'a Windows<'a>,
    /// The symmetries that keep the windows.
    mirrors: Vec<&'a Mirror>,
    /// Every attack, the strongest first, and those that no block answers yet.
    attacks: Vec<u8>,
    open: Points,
    blocks: Vec<Block>,
    /// Those after which pairs alone will do, the one that was used last at the end.
    pairings: Vec<(u8, Pairing<'a>)>,
}

impl Blocking<'_> {
    pub(super) fn block_every_attack(&mut self, windows: &Windows<'_>, until: u64) -> Held {
        let open = windows.points();
        let keeps = |mirror: &&Mirror| {
            mirror.points(open) == open
                && windows.key_of(|window| mirror.points(window)) == windows.key()
        };
        let mut choice = Choice {
            windows,
            mirrors: windows.layout.mirrors.iter().filter(keeps).collect(),
            attacks: windows.by_danger(open),
            open,
            blocks: Vec::new(),
            pairings: Vec::new(),
        };
        // Threads share the work: in the first pass each puts off what another has begun, with its images.
        for may_put_off in [true, false] {
            let mut put_off = Points::NONE;
            for attack in choice.attacks.clone() {
                if !choice.open.has(attack) || put_off.has(attack) {
                    continue;
                }
                if let Some(block) = self.block_attack(&mut choice, attack, may_put_off, until)? {
                    choice.open &= zone(&block);
                    choice.blocks.push(block);
                } else {
                    put_off |= choice.mirrors.iter().map(|mirror| mirror.point(attack)).collect();
                }
            }
        }
        Ok(self.choice(choice.blocks))
    }

    /// `None` if it is put off.
    fn block_attack(
        &mut self,
        choice: &mut Choice<'_>,
        attack: u8,
        may_put_off: bool,
        until: u64,
    ) -> Held<Option<Block>> {
        let windows = choice.windows;
        let table = self.table;
        let swapped = self.swapped(&choice.blocks, attack, windows.above(attack));
        if let Some(block) =
            swapped.or_else(|| self.mirrored(&choice.blocks, attack, &choice.mirrors))
        {
            return Ok(Some(block));
        }
        let serves =
            |(point, pairing): &mut (u8, Pairing<'_>)| *point != attack && pairing.release(attack);
        let (point, mut pairing) = if let Some(at) = choice.pairings.iter_mut().rposition(serves) {
            choice.pairings.remove(at)
        } else {
            let attacked = windows.attacked(attack);
            let key = Question::Block.about(attacked.key());
            if may_put_off && table.is_busy(key) {
                return Ok(None);
            }
            let found = table.while_busy(key, || self.defend(&attacked, key, until));
            match after(Points::only(attack), found)? {
                (point, Defence::Plan(plan)) => return Ok(Some((point, plan))),
                (point, Defence::Pairs(pairs)) => {
                    (point, Pairing::new(windows.blocked(point), pairs))
                }
            }
        };
        pairing.release_many(&choice.attacks, choice.open);
        let plan = self.join(&pairing.pairs, &[]);
        choice.pairings.push((point, pairing));
        Ok(Some((point, plan)))
    }

    /// It leaves out the blocks that later ones have made needless.
    fn choice(&self, mut blocks: Vec<Block>) -> Plan {
        for spare in (0..blocks.len()).rev() {
            let others = blocks.iter().enumerate().filter(|(at, _)| *at != spare);
            if others.fold(Points::ALL, |common, (_, block)| common & zone(block)).is_empty() {
                blocks.remove(spare);
            }
        }
        let named = |&(point, plan): &Block| (self.layout.point(point), plan.node);
        let node = self.table.add(|| DrawNode::Choice(blocks.iter().map(named).collect()));
        Plan { zone: blocks.iter().fold(Points::NONE, |all, block| all | zone(block)), node }
    }

    /// A block that leaves the attacker a point which dominates `attack` can use that point in its place.
    fn swapped(&self, blocks: &[Block], attack: u8, above: Points) -> Option<Block> {
        let (&(point, plan), better) =
            blocks.iter().find_map(|block| Some((block, (above & !zone(block)).first()?)))?;
        if point == attack {
            return Some((better, plan));
        }
        let old = self.layout.point(attack);
        let new = self.layout.point(better);
        let node = self.table.add(|| DrawNode::Swap(plan.node, old, new));
        Some((point, Plan { zone: plan.zone.without(attack).with(better), node }))
    }

    fn mirrored(&self, blocks: &[Block], attack: u8, mirrors: &[&Mirror]) -> Option<Block> {
        let mut both =
            mirrors.iter().flat_map(|mirror| blocks.iter().map(move |block| (mirror, block)));
        let (mirror, &(point, plan)) =
            both.find(|(mirror, block)| !mirror.points(zone(block)).has(attack))?;
        let node = self.table.add(|| DrawNode::Mirror(plan.node, mirror.symmetry));
        Some((mirror.point(point), Plan { zone: mirror.points(plan.zone), node }))
    }
}
