//! Carries a strategy from one store to another.

use std::collections::HashMap;

use super::{Branch, Continuation, OutOfRoom, Store, Strategy, store::FIXED_HEADERS};

impl Store {
    /// Takes in `strategy`, of which nothing but stubs may be abridged. The store grows as needed.
    pub fn copy_from(&mut self, from: &Self, strategy: Strategy) -> Strategy {
        let mut copied = HashMap::new();
        let continuation = self.growing(|to| to.copy(from, strategy.continuation, &mut copied));
        Strategy { continuation, ..strategy }
    }

    fn copy(
        &self,
        from: &Self,
        continuation: Continuation,
        copied: &mut HashMap<Continuation, Continuation>,
    ) -> Result<Continuation, OutOfRoom> {
        if (continuation.0 as usize) < FIXED_HEADERS.len() {
            return Ok(continuation);
        }
        if let Some(&copy) = copied.get(&continuation) {
            return Ok(copy);
        }
        let copy = match from.stub_link(continuation) {
            Some(link) => self.add_stub(from.outline(continuation), link)?,
            None => {
                assert!(!from.is_abridged(continuation), "only whole proofs are copied");
                let mut branches: Vec<Branch> = from.branches(continuation).collect();
                for Branch { strategy, .. } in &mut branches {
                    strategy.continuation = self.copy(from, strategy.continuation, copied)?;
                }
                let copy = self.add(&mut branches)?;
                from.links
                    .get(continuation)
                    .into_iter()
                    .for_each(|link| self.links.insert(copy, link));
                copy
            }
        };
        copied.insert(continuation, copy);
        Ok(copy)
    }
}
