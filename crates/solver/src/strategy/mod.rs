//! Proved strategies: their store, their zones, and their export as a main line and a proof.

mod collect;
pub(crate) mod compact;
mod copy;
pub(crate) mod descent;
pub(crate) mod line;
mod link;
mod splice;
mod store;
pub(crate) mod zone;

pub(crate) use self::{
    collect::Keep,
    link::{Link, Outline},
    store::{OutOfRoom, Store},
};
use crate::board::{Cell, Symmetry};

/// How the attacker wins with the defender to move: the place of a header in [`Store`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Continuation(pub u32);

impl Continuation {
    /// The move before made the winning row.
    pub const FIVE: Self = Self(0);
    /// The move before made a four that no legal reply stops.
    pub const UNSTOPPABLE: Self = Self(1);
}

/// How the attacker wins when it is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strategy {
    /// [`Cell::PASS`] if the defender moves first.
    pub cell: Cell,
    pub continuation: Continuation,
}

impl Strategy {
    /// The attacker's win with the defender to move, where a whole strategy is expected.
    pub fn against_any_reply(continuation: Continuation) -> Self {
        Self { cell: Cell::PASS, continuation }
    }
}

/// A reply and the strategy that answers it. The strategy for a pass answers every reply not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub reply: Cell,
    pub strategy: Strategy,
    /// To be applied to the whole of `strategy`, which was found for a mirror image of `reply`.
    pub symmetry: Symmetry,
}

impl Branch {
    pub fn new(reply: Cell, strategy: Strategy) -> Self {
        Self { reply, strategy, symmetry: Symmetry::IDENTITY }
    }

    /// The answer, if `cell` is its move and `symmetry` turns its continuation alone.
    pub fn turned(
        reply: Cell,
        Strategy { cell, continuation }: Strategy,
        symmetry: Symmetry,
        size: usize,
    ) -> Self {
        let cell = symmetry.inverse().apply(cell, size);
        Self { reply, strategy: Strategy { cell, continuation }, symmetry }
    }

    /// The attacker's move, with the symmetry applied.
    pub fn cell(self, size: usize) -> Cell {
        self.symmetry.apply(self.strategy.cell, size)
    }

    /// Its strategy, in a list that is seen under `symmetry`. The reply stays as it is stored.
    pub fn seen_under(self, symmetry: Symmetry) -> Self {
        Self { symmetry: symmetry.after(self.symmetry), ..self }
    }

    pub fn pack(self) -> u64 {
        u64::from(self.symmetry.0) << 52
            | u64::from(self.reply.0) << 42
            | u64::from(self.strategy.cell.0) << 32
            | u64::from(self.strategy.continuation.0)
    }

    pub fn unpack(word: u64) -> Self {
        let cell = |shift: u32| Cell((word >> shift) as u16 & 1023);
        let strategy = Strategy { cell: cell(32), continuation: Continuation(word as u32) };
        Self { reply: cell(42), strategy, symmetry: Symmetry((word >> 52) as u8 & 7) }
    }
}
