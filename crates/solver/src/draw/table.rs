//! What the searches for a draw have found. Their threads share it.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasherDefault, DefaultHasher},
    sync::{Mutex, MutexGuard},
};

use goren_rules::DrawNode;

use super::bits::Points;

/// A map has a power of two of slots, each with a byte of its own. Half as much again is needed
/// while it grows or is thinned out.
const BYTES_A_SLOT: usize = (size_of::<(u128, (Known, u32))>() + 1) * 3 / 2;

/// A way of blocking that holds, whatever the attacker has outside its zone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub zone: Points,
    /// Its place among the nodes, if those are kept.
    pub node: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Known {
    /// With the attacker to move the point means nothing.
    Held(u8, Plan),
    /// It was held, but its node was not kept.
    Hinted(u8),
    /// Blocking alone seems to fail, to an attack on these points. That only ends a search.
    Lost(Points),
    Open,
}

#[derive(Debug, Default)]
pub(crate) struct DrawTable {
    /// One lock will do, since a position takes hundreds of times as long as a look.
    shared: Mutex<Shared>,
    most: usize,
}

#[derive(Debug, Default)]
struct Shared {
    /// With the work that was spent on each.
    known: HashMap<u128, (Known, u32), BuildHasherDefault<DefaultHasher>>,
    /// The keys that some thread is working on.
    busy: Vec<u128>,
    /// The nodes of every plan so far, if a certificate is being made. The first is the empty plan.
    nodes: Option<Vec<DrawNode>>,
}

impl DrawTable {
    pub fn new(bytes: usize) -> Self {
        let slots = 1 << (bytes / BYTES_A_SLOT).max(8).ilog2();
        // A map that is any fuller doubles.
        Self { most: slots / 8 * 7, ..Self::default() }
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().expect("no thread has panicked")
    }

    pub(super) fn get(&self, key: u128) -> Option<(Known, u64)> {
        self.lock().known.get(&key).map(|&(known, work)| (known, work.into()))
    }

    /// Adds to the key's `work`. When the table is full, the half with the least work behind it goes.
    pub(super) fn put(&self, key: u128, known: Known, work: u64) {
        let all = &mut self.lock().known;
        if all.len() >= self.most {
            let has_had = |least: u64, work: u32| u64::from(work) >= least;
            let mut least = 2;
            while all.values().filter(|entry| has_had(least, entry.1)).count() > self.most / 2 {
                least *= 2;
            }
            // To remove entries in place would leave gaps, for which the map would grow.
            let mut kept = Vec::with_capacity(self.most / 2);
            kept.extend(all.drain().filter(|(_, entry)| has_had(least, entry.1)));
            all.extend(kept);
        }
        let work = work.try_into().unwrap_or(u32::MAX);
        match all.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert((known, work)),
            Entry::Occupied(entry) => {
                let (old, spent) = entry.into_mut();
                *spent = spent.saturating_add(work);
                // Another thread may have got further.
                if !matches!((*old, known), (Known::Held(..), _) | (_, Known::Open)) {
                    *old = known;
                }
            }
        }
    }

    pub(super) fn is_busy(&self, key: u128) -> bool {
        self.lock().busy.contains(&key)
    }

    pub(super) fn while_busy<T>(&self, key: u128, task: impl FnOnce() -> T) -> T {
        self.lock().busy.push(key);
        let done = task();
        let busy = &mut self.lock().busy;
        busy.swap_remove(busy.iter().rposition(|&other| other == key).expect("it was added"));
        done
    }

    /// From now on nodes are kept. What was held must be held again for them, which its hints make quick.
    pub(super) fn keep_nodes(&self) {
        let mut shared = self.lock();
        shared.nodes = Some(vec![DrawNode::Join(Vec::new(), Vec::new())]);
        for (known, _) in shared.known.values_mut() {
            if let Known::Held(point, _) = *known {
                *known = Known::Hinted(point);
            }
        }
    }

    pub(super) fn take_nodes(&self) -> Vec<DrawNode> {
        self.lock().nodes.take().unwrap_or_default()
    }

    pub(super) fn add(&self, node: impl FnOnce() -> DrawNode) -> u32 {
        self.lock().nodes.as_mut().map_or(0, |nodes| {
            nodes.push(node());
            nodes.len() as u32 - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{BYTES_A_SLOT, DrawTable, Known};

    #[test]
    fn a_table_that_fills_again_and_again_stays_within_its_bytes() {
        for bytes in [50_000, 70_000, 100_000, 130_000] {
            let table = DrawTable::new(bytes);
            table.put(0, Known::Open, 1 << 20);
            for key in 1..20_000 {
                table.put(key, Known::Open, 1 << key.trailing_zeros());
                assert!(table.lock().known.capacity() / 7 * 8 * BYTES_A_SLOT <= bytes);
            }
            assert!(table.get(0).is_some() && table.get(1).is_none());
        }
    }
}
