//! The constants that steer an audit, and a search with hints. Each gives its unit first.

/// Nodes that every position gets first. A lacking defence that needs more is a finding, since a
/// player would not see its refutation either.
pub(super) const CHEAP_NODES: u64 = 200_000;
/// Hard defences in one position, above which they tell of a bad move before it.
pub(super) const FEW_LACKING: usize = 3;
/// Nodes that would be lost with a won position, from which it is stored in the book. They are few
/// because much of a library lies outside the proof of its start: other wins, and replies outside a zone.
/// They are fewer in proportion under a limit below `CHEAP_NODES`, which a later run could not keep.
pub(super) const NODES_TO_STORE: u64 = 400;
/// Words of a stored win after a pass that are read back, for its zone and as a model.
pub(super) const WORDS_OF_PASS: usize = 100_000;
/// Bits of size above which a strategy is too dear to copy as the model against a four.
pub(super) const LARGEST_MODEL: f32 = 14.0;
/// Stored positions, and words of the store, above which a thread's tables are cleared between
/// positions. Small tables are quicker.
pub(super) const MOST_KEPT_NODES: usize = 20_000;
pub(super) const MOST_KEPT_WORDS: usize = 100_000;

/// Nodes before each round of hints, so that an easy question never pays for the library.
pub(super) const NODES_BEFORE_HINTS: u64 = 20_000;
/// The factor by which a position's nodes grow from round to round, so that little is repeated.
pub(super) const GROWTH: u64 = 6;
/// A divisor. After a round, one part in so many of its nodes goes to the search without hints, in
/// case the library is wrong.
pub(super) const UNHINTED_PART: u64 = 8;
/// The round from which so few positions are left that each gets all threads.
pub(super) const ROUND_FOR_ALL_THREADS: u8 = 3;
