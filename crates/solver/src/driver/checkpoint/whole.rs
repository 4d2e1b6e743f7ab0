//! The strategies that a checkpoint can hold: those with no stub in them.
//!
//! A stub means something only with the very book that it came from. So what rests on one is
//! written as open, and the next run finds it in the book again.

use crate::{
    search::proof::node::Value,
    strategy::{Branch, Continuation, Store},
};

/// In bits. It is soon found again, so the search should turn to it first.
const REOPENED_COST: f32 = 1.0;
const LEFT_OUT: u32 = u32::MAX;

/// Where each continuation of a store will be once those that are not whole are left out.
pub(super) struct Places {
    /// By the old place. It is empty if none moves.
    new: Vec<u32>,
}

impl Places {
    pub fn of(store: &Store) -> Self {
        let mut places = Self { new: Vec::new() };
        if !store.links.has_any() {
            return places;
        }
        places.new = vec![LEFT_OUT; store.used()];
        let mut end = 0;
        for fixed in [Continuation::FIVE, Continuation::UNSTOPPABLE] {
            places.new[fixed.0 as usize] = fixed.0;
            end += 1;
        }
        for continuation in store.continuations() {
            let mut branches = store.branches(continuation);
            if store.stub_link(continuation).is_none()
                && branches.all(|branch| places.place(branch.strategy.continuation).is_some())
            {
                places.new[continuation.0 as usize] = end;
                end += 1 + store.branches(continuation).count() as u32;
            }
        }
        places
    }

    pub fn place(&self, continuation: Continuation) -> Option<Continuation> {
        match self.new.get(continuation.0 as usize) {
            Some(&LEFT_OUT) => None,
            Some(&place) => Some(Continuation(place)),
            None => Some(continuation),
        }
    }

    /// A branch of a continuation that is kept.
    pub fn branch(&self, mut branch: Branch) -> Branch {
        let next = &mut branch.strategy.continuation;
        *next = self.place(*next).expect("what is whole leads only to what is whole");
        branch
    }

    /// `value`, unless it is a win that is left out.
    pub fn value(&self, mut value: Value) -> Option<Value> {
        if let Some(continuation) = value.continuation_mut() {
            *continuation = self.place(*continuation)?;
        }
        Some(value)
    }

    pub fn value_or_open(&self, value: Value) -> Value {
        self.value(value).unwrap_or(Value::open(REOPENED_COST))
    }
}
