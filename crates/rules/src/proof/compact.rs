//! A proof in flat arrays, with mirror images stored once.

use super::start::Start;
use crate::{Color, Game, Move, Point, Position, Size, Symmetry};

/// A [`Proof`](crate::Proof) in eight bytes for each listed reply.
///
/// A node is split into its move and a [`Continuation`], which other nodes share even if they need
/// it turned or flipped. [`Proof::fold`](crate::Proof::fold) and
/// [`ProofBuilder`](crate::ProofBuilder) make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompactProof {
    /// The caller's name for the position.
    pub id: Option<serde_json::Value>,
    /// The moves that led to the position, for a tree to begin with. They are no part of the claim.
    pub played: Vec<Move>,
    /// Who wins.
    pub winner: Color,
    /// Boxed, since every answer of the solver has room for a proof.
    pub(super) position: Box<Position>,
    /// Those that its file gives with the position. They have been played.
    pub(super) moves: Vec<Move>,
    pub(super) root: Strategy,
    pub(super) store: Store,
}

/// The winner's move, and what follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Strategy {
    /// `None` at the start if the loser is to move. After a reply it means that there is no answer.
    pub play: Option<Point>,
    /// The answers to the replies.
    pub continuation: Continuation,
}

/// The answers to the loser's replies: a stored list of them, seen through a symmetry. It has a
/// meaning only in the proof or builder that it came from.
///
/// The default lists nothing, as after a move that wins or cannot be stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Continuation {
    pub(super) index: u32,
    pub(super) symmetry: Symmetry,
}

impl Continuation {
    /// The number of the stored list, which its mirror images share.
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// What is applied to the stored list, and to all that lies behind it.
    pub const fn symmetry(self) -> Symmetry {
        self.symmetry
    }

    /// The same answers on a board that is turned or flipped.
    #[must_use]
    pub const fn transformed(self, symmetry: Symmetry) -> Self {
        Self { index: self.index, symmetry: symmetry.after(self.symmetry) }
    }
}

impl CompactProof {
    /// Where the strategy starts.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// As [`Proof::given_moves`](crate::Proof::given_moves).
    pub fn given_moves(&self) -> &[Move] {
        &self.moves
    }

    /// As [`Proof::is_after_pass`](crate::Proof::is_after_pass).
    pub fn is_after_pass(&self) -> bool {
        self.start().is_after_pass()
    }

    /// The game that has [`played`](Self::played) as its moves, if they lead to the position and
    /// leave the claim true. Otherwise the position is set up.
    pub fn game(&self) -> Game {
        let moves = if self.played.is_empty() { &self.moves } else { &self.played };
        let start = Start::new(&self.position, moves);
        let replayed = start.before_moves().and_then(|before| {
            let mut game = Game::new(before);
            moves.iter().try_for_each(|&next| game.try_play(next)).ok()?;
            start.allow_win(self.winner).is_ok().then_some(game)
        });
        replayed.unwrap_or_else(|| Game::new(self.position().clone()))
    }

    pub(super) fn start(&self) -> Start<'_> {
        Start::new(&self.position, &self.moves)
    }

    /// The strategy for that position.
    pub const fn root(&self) -> Strategy {
        self.root
    }

    /// The number of stored lists. Every [`Continuation::index`] is below it.
    pub fn node_count(&self) -> usize {
        self.store.symmetries.len()
    }

    /// The replies that have an answer of their own, in no fixed order.
    pub fn replies(&self, continuation: Continuation) -> impl Iterator<Item = (Move, Strategy)> {
        let branches = self.store.branches(continuation);
        branches.filter_map(|branch| Some((branch.reply()?, branch.strategy())))
    }

    /// The answer to every other reply.
    pub fn otherwise(&self, continuation: Continuation) -> Option<Strategy> {
        let last = self.store.list(continuation.index).last().filter(|it| it.reply().is_none())?;
        Some(self.store.image(*last, continuation.symmetry).strategy())
    }

    /// The answer to `reply`, if the proof names one.
    pub fn answer(&self, continuation: Continuation, reply: Move) -> Option<Strategy> {
        let stored = reply.transformed(continuation.symmetry.inverse(), self.store.size)?;
        let (list, code) = (self.store.list(continuation.index), Branch::code(Some(stored)));
        match list.binary_search_by_key(&code, |branch| branch.reply_code()) {
            Ok(at) => Some(self.store.image(list[at], continuation.symmetry).strategy()),
            Err(_) => self.otherwise(continuation),
        }
    }
}

/// A reply, or `None` for `otherwise`, and its answer. Branches order as their replies do, with
/// `otherwise` last.
///
/// ```text
/// 54..45 reply   44..35 move   34..32 symmetry   31..0 list
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Branch(pub u64);

impl Branch {
    const PASS: u64 = 1022;
    const NONE: u64 = 1023;

    #[inline]
    pub fn new(reply: Option<Move>, Strategy { play, continuation }: Strategy) -> Self {
        let moves = Self::code(reply) << 10 | Self::code(play.map(Move::Place));
        Self((moves << 3 | continuation.symmetry as u64) << 32 | u64::from(continuation.index))
    }

    #[inline]
    fn code(next: Option<Move>) -> u64 {
        match next {
            Some(Move::Place(point)) => u64::from(point.column()) << 5 | u64::from(point.row()),
            Some(Move::Pass) => Self::PASS,
            None => Self::NONE,
        }
    }

    #[inline]
    fn point(code: u64) -> Option<Point> {
        Point::new((code >> 5 & 31) as u8, (code & 31) as u8)
    }

    #[inline]
    pub fn reply_code(self) -> u64 {
        self.0 >> 45
    }

    #[inline]
    pub fn reply(self) -> Option<Move> {
        let code = self.reply_code();
        (code != Self::NONE).then(|| Self::point(code).map_or(Move::Pass, Move::Place))
    }

    #[inline]
    pub fn strategy(self) -> Strategy {
        let symmetry = Symmetry::ALL[(self.0 >> 32 & 7) as usize];
        let continuation = Continuation { index: self.0 as u32, symmetry };
        Strategy { play: Self::point(self.0 >> 35), continuation }
    }
}

/// The lists of branches. Every point in them is on the board, and list 0 is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Store {
    pub size: Size,
    /// List after list, each in order.
    pub branches: Vec<Branch>,
    /// Where each list begins, and where the last ends.
    pub starts: Vec<u32>,
    /// For each list, a bit for each symmetry that is known to leave it as it is.
    pub symmetries: Vec<u8>,
}

impl Store {
    pub fn new(size: Size) -> Self {
        Self { size, branches: Vec::new(), starts: vec![0, 0], symmetries: vec![u8::MAX] }
    }

    #[inline]
    pub fn list(&self, index: u32) -> &[Branch] {
        let at = index as usize;
        &self.branches[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    /// The branches as `continuation` sees them.
    pub fn branches(&self, continuation: Continuation) -> impl Iterator<Item = Branch> {
        let list = self.list(continuation.index).iter();
        list.map(move |&branch| self.image(branch, continuation.symmetry))
    }

    #[inline]
    pub fn image(&self, branch: Branch, symmetry: Symmetry) -> Branch {
        let reply = branch.reply().and_then(|reply| reply.transformed(symmetry, self.size));
        Branch::new(reply, self.strategy_image(branch.strategy(), symmetry))
    }

    #[inline]
    pub fn strategy_image(&self, strategy: Strategy, symmetry: Symmetry) -> Strategy {
        Strategy {
            play: strategy.play.and_then(|point| point.transformed(symmetry, self.size)),
            continuation: self.normal(strategy.continuation.transformed(symmetry)),
        }
    }

    /// The first of the ways to see a symmetric list alike, so that equal continuations compare equal.
    #[inline]
    pub fn normal(&self, continuation: Continuation) -> Continuation {
        let Continuation { index, symmetry } = continuation;
        match self.symmetries.get(index as usize) {
            None | Some(1) => continuation,
            Some(&u8::MAX) => Continuation { index, symmetry: Symmetry::Identity },
            Some(bits) => {
                let own = Symmetry::ALL.iter().filter(|&&own| bits >> own as u8 & 1 == 1);
                let first = own.map(|&own| symmetry.after(own)).min_by_key(|&it| it as u8);
                Continuation { index, symmetry: first.unwrap_or(symmetry) }
            }
        }
    }
}
