//! What the searches for a draw have found. Their threads share it.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasherDefault, DefaultHasher},
    sync::{Mutex, MutexGuard},
};

use goren_rules::DrawNode;

use super::bits::Points;

/// With its key, and the map's spare room.
const BYTES_EACH: usize = 160;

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
        Self { most: bytes / BYTES_EACH, ..Self::default() }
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
        let mut least = 1;
        if all.len() >= self.most {
            while all.len() > self.most / 2 {
                least *= 2;
                all.retain(|_, (_, work)| u64::from(*work) >= least);
            }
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
