//! The constants that steer the searches, chosen by measuring. They change the time, never who wins.
//!
//! A *cost* is the binary logarithm of the number of positions in a proof, and a *surprisal* the
//! negative binary logarithm of the chance that the network gives a move.

/// The depth-first search by fours.
pub(crate) mod vcf {
    /// The fours that a quick VCF may try, and how many in a line may be unrelated to the last.
    pub const QUICK_FOURS: u32 = 40;
    pub const QUICK_JUMPS: u32 = 1;
    /// The fours that a search of the useful ones may try.
    pub const USEFUL_FOURS: u32 = 10_000;
    /// After this many nodes in vain below a position, a look at what its fours depend on pays.
    pub const NODES_BEFORE_RULING_OUT: u32 = 30;
    /// Each look that rules nothing out adds this many.
    pub const RULING_OUT_BACK_OFF: u32 = 30;
}

/// The exact search.
pub(crate) mod exact {
    /// With fewer plies left than these, trying the defender's fours and threes first saves no time.
    pub const FOURS_FIRST: u32 = 6;
    pub const THREES_FIRST: u32 = 8;
    /// Every question but a VCF first looks this far exactly, which takes microseconds.
    pub const CHEAP_PLIES: u32 = 5;
    /// Beyond this depth the proof search runs beside the exact one, in case that does not finish.
    pub const SURE_PLIES: u32 = 9;
    /// Two more plies are expected to multiply its nodes as the last two did, within these bounds.
    pub const FIRST_GROWTH: u64 = 4;
    pub const MOST_GROWTH: u64 = 30;
    /// With this many plies to go, the search under a bound gets as many nodes as the exact one.
    pub const GAP_FOR_EQUAL_SHARES: u64 = 8;
}

/// Which move the proof search works on. All are in units of cost.
pub(crate) mod selection {
    /// What a threat and a quiet move add, for the trouble of finding them. Without this a line
    /// that gets nowhere would never grow dearer.
    pub const THREAT_PENALTY: f32 = 0.8;
    pub const QUIET_PENALTY: f32 = 3.5;
    /// For each symmetry that a quiet move keeps. The sum hardly shows how many replies that spares,
    /// as long as only the hardest have been tried.
    pub const SYMMETRY_BONUS: f32 = 0.65;
    /// What a unit of surprisal adds to the guess for an untried attack, and takes from a defence's.
    pub const ATTACK_SURPRISAL: f32 = 0.8;
    pub const DEFENCE_SURPRISAL: f32 = 1.5;
    /// What a unit of surprisal counts against any attack. Exploration spreads the work, so it
    /// must also keep more of it from the unlikely moves.
    pub const PRIOR_WEIGHT: f32 = 0.2;
    pub const PRIOR_WEIGHT_BY_EXPLORATION: f32 = 0.15;
    /// The cost that stands for no win, among threats.
    pub const COST_WITHOUT_THREATS: f32 = 32.0;
    /// How far the guess for an untried attack moves from the estimate to the best one tried.
    pub const REVISION: f32 = 0.4;
    /// A defence seems this much cheaper each time that its work doubles, and more so in a slice
    /// that explores: the one that holds against a study's false try is seldom the network's first.
    pub const DEFENCE_EXPLORATION: f32 = 0.5;
    pub const DEFENCE_BY_EXPLORATION: f32 = 0.5;
    /// Among all moves in renju the network's order of defences is poorest, so they are tried most evenly.
    pub const DEFENCE_EXPLORATION_IN_RENJU: f32 = 1.2;
    pub const DEFENCE_SURPRISAL_IN_RENJU: f32 = 1.0;
    /// Past this many doublings it seems dearer instead, so that large refutations are finished
    /// one at a time and their positions can leave the table.
    pub const FINISHING_FROM: f32 = 13.0;
    pub const FINISHING_BONUS: f32 = 1.2;
    /// An untried defence may be the one that holds, so it goes before tried ones of the same cost.
    pub const UNTRIED_DEFENCE_BONUS: f32 = 2.0;
    /// A win after a pass spares most other replies, so the pass gets a large bonus; but
    /// it is first tried only when the hardest replies look this much cheaper than was estimated.
    pub const PASS_BONUS: f32 = 10.0;
    pub const PASS_DELAY: f32 = 8.0;
    /// For each thread behind a move. Threads keep to the same attack, and part at the defences,
    /// which all need refuting.
    pub const ATTACK_VIRTUAL_LOSS: f32 = 0.5;
    pub const DEFENCE_VIRTUAL_LOSS: f32 = 8.0;
    /// A chosen move is searched until its work has grown by one part in this many, so that few
    /// walks start at the root.
    pub const WORK_BETWEEN_CHOICES: u32 = 5;
    /// From this much work on, each doubling brings a look for a mirror image that is decided.
    pub const WORK_BEFORE_MIRRORS: u32 = 256;
}

/// How the proof search lists moves.
pub(crate) mod widening {
    /// The moves of the first listing, and the factor by which each further one adds to them.
    pub const FIRST_MOVES: usize = 6;
    pub const GROWTH: usize = 3;
    /// The network scores the moves whose prior is within so many bits of the best: in the first
    /// listing, and in the others. Of a few moves it scores all.
    pub const FIRST_MARGIN: f32 = 6.0;
    pub const WIDE_MARGIN: f32 = 9.0;
    pub const FEW_MOVES: usize = 8;
    /// The eighths of surprisal that a move which is not scored has beyond what its prior lacks.
    pub const UNSCORED_SURPRISAL: i32 = 3 * 8;
    /// With more free cells than this, too many windows are live for a proof by counting them.
    pub const FEW_CELLS: usize = 64;
}

/// Trying a known strategy on a similar position.
pub(crate) mod simulation {
    /// What a position costs beyond the size of its model.
    pub const ADVICE_MARGIN: f32 = 1.0;
    /// The eighths of surprisal that an attack gains for not being the model's.
    pub const OTHER_THAN_MODEL: i32 = 3 * 8;
    /// A larger model is followed best first, so that no work is lost where it fails.
    pub const DEAREST_MODEL: f32 = 12.0;
    /// The positions to search where the model fails: in one place, and in all.
    pub const ONE_REPAIR: u32 = 12;
    pub const ALL_REPAIRS: u32 = 200;
    /// A simulated position is this much quicker than one that is searched.
    pub const POSITIONS_A_UNIT_OF_WORK: u32 = 4;
    /// A part of the new proof with more positions than this is kept for other orders of moves.
    pub const LEAST_SIZE_TO_KEEP: u32 = 12;
}

/// The proof search under a bound on plies.
pub(crate) mod bound {
    /// With no more plies left than these, the exact search decides.
    pub const EXACT_PLIES: u32 = 5;
    /// The plies that a win needs, as a base and for each bit of its cost.
    pub const LEAST_PLIES: f32 = 4.0;
    pub const PLIES_A_BIT: f32 = 1.2;
    /// The cost of each ply by which a win or a model seems too long.
    pub const EXCESS_COST: f32 = 1.0;
    /// A proof of the very position costs no more than this, since only its longest lines are redone.
    pub const PROVED_COST: f32 = 4.0;
}

/// Making a proof shorter and smaller.
pub(crate) mod reduction {
    /// The part of the time that goes to plies, before the rest goes to size.
    pub const SHARE_FOR_PLIES: f32 = 0.8;
    /// The effort of each walk. The first tries no rivals.
    pub const EFFORTS: [f32; 5] = [0.0, 1.0, 2.0, 4.0, 8.0];
    /// How many strategies of siblings are tried for a reply, and how many first moves as rivals.
    pub const SIBLINGS: usize = 8;
    pub const RIVALS: usize = 4;
    /// A rival is given up once it seems this many times as dear, in bits.
    pub const HOPELESS_RIVAL: f32 = 1.5;
    /// A smaller proof has no rivals, and is not remembered.
    pub const LEAST_SIZE_FOR_RIVALS: f32 = 4.0;
    pub const LEAST_SIZE_TO_REMEMBER: f32 = 4.0;
}

/// When a search turns to the book. Each look must cost little beside the work before it.
pub(crate) mod book {
    use crate::book::Reach;

    /// The work from which each doubling brings a look at a position of the proof search.
    pub const WORK_BEFORE_LOOKING: u32 = 1 << 11;
    pub const REACH_BY_WORK: [(u32, Reach); 2] =
        [(1 << 16, Reach::LargeProofs), (1 << 18, Reach::NextMove)];
    /// The nodes after which the question's own position gets a wider look.
    pub const REACH_BY_NODES: [(u64, Reach); 3] =
        [(1_000, Reach::LargeProofs), (50_000, Reach::NextMove), (200_000, Reach::AllProofs)];
    /// A position won with this much work is stored at once.
    pub const WORK_TO_STORE: u32 = 1 << 15;
    /// The most of a strategy that is loaded, in words of the store.
    pub const MOST_LOADED: usize = 100_000;
}

/// Proving the positions of a library.
pub(crate) mod audit {
    /// Every position gets this many nodes first. A lacking defence that needs more is a finding.
    pub const CHEAP_NODES: u64 = 200_000;
    /// More hard defences than these in one position tell of a bad move before it.
    pub const FEW_LACKING: usize = 3;
    /// A won position is stored in the book once so many nodes would be lost with it. It is low because
    /// much of a library lies outside the proof of its start: other wins, and replies outside a zone.
    pub const NODES_TO_STORE: u64 = 400;
    /// A larger strategy, in bits, is not copied to serve as a model against a four.
    pub const LARGEST_MODEL: f32 = 14.0;
    /// Tables with more in them are cleared between positions, since small ones are quicker.
    pub const MOST_KEPT_NODES: usize = 20_000;
    pub const MOST_KEPT_WORDS: usize = 100_000;
    /// Hints begin after this many nodes. Each round gives a position so many times more than the
    /// last, and is followed by one part in so many of its nodes without hints.
    pub const NODES_BEFORE_HINTS: u64 = 20_000;
    pub const GROWTH: u64 = 6;
    pub const UNHINTED_PART: u64 = 8;
    pub const ROUND_FOR_ALL_THREADS: u8 = 3;
}

/// Sharing the time among the moves of a position.
pub(crate) mod moves {
    /// The nodes for the opponent's threat, which is the model for most losses.
    pub const THREAT_NODES: u64 = 200_000;
    /// A move's nodes count as `(nodes + DELAY) * 2^min(SLOPE * excess, MOST)`, where `excess` is its
    /// cost above that of the cheapest. A loss seems dearer than a win by `LOSS_COST`.
    pub const DELAY: f32 = 300.0;
    pub const SLOPE: f32 = 0.8;
    pub const MOST: f32 = 9.0;
    pub const LOSS_COST: f32 = 2.0;
    /// The nodes for telling what all the moves threaten.
    pub const MAKES_NODES: u64 = 20_000_000;
}

/// Showing a line.
pub(crate) mod line {
    /// The nodes for seeking a quicker win along it: these, and a part of the search's, up to a most.
    pub const LEAST_NODES: u64 = 1_000;
    pub const SEARCH_PART: u64 = 30;
    pub const MOST_NODES: u64 = 1_000_000;
    /// The nodes for trying a win without the four that begins it.
    pub const NODES_TO_LEAVE_OUT: u64 = 2_000;
    /// The nodes for telling what all its moves threaten.
    pub const STEPS_NODES: u64 = 1_000_000;
}

/// Finding puzzles.
pub(crate) mod puzzle {
    /// Most positions of a game have no win by threats, and one that takes more nodes is too long.
    pub const NODES_TO_SPOT_A_WIN: u64 = 5_000;
}

/// Correcting the network during a search.
pub(crate) mod history {
    /// The part of the mean error that is added to the next estimate.
    pub const CORRECTION: f32 = 0.6;
    /// What is left of the earlier errors at each new one.
    pub const DECAY: f32 = 0.98;
    /// The number of tries that the network's own opinion of a move is worth.
    pub const PRIOR_TRIES: f32 = 4.0;
    /// A finding counts with this power of the work behind it.
    pub const WORK_EXPONENT: f32 = 0.2;
}

/// How several proof searches share the time. Work is counted in positions made.
pub(crate) mod portfolio {
    /// A search's next slice is a part of its work so far, within these bounds.
    pub const SLICE_PART: u32 = 4;
    pub const SHORTEST_SLICE: u32 = 32;
    pub const LONGEST_SLICE: u32 = 1 << 15;
    /// A shorter slice is not worth starting threads for.
    pub const SHARED_SLICE: u32 = 1024;
    /// Making one position takes about as long as this many nodes.
    pub const NODES_A_POSITION: f32 = 5.0;

    /// The cost that an attack seems to gain each time that its work doubles, in slices that
    /// exploit and in those that explore: among all moves, and among threats.
    pub const EXPLOITING: f32 = 0.2;
    pub const EXPLORING: f32 = 1.0;
    pub const EXPLOITING_THREATS: f32 = 1.0;
    pub const EXPLORING_THREATS: f32 = 2.2;
    /// The network is less sure where there are fouls.
    pub const EXPLORING_IN_RENJU: f32 = 1.9;
    /// A search with this much work is more likely a large proof than a puzzle, so its exploring
    /// slices shrink, by up to the second number.
    pub const LONG_SEARCH: f32 = 400_000.0;
    pub const MOST_SHRINKAGE: f32 = 8.0;

    /// A search that leaves out spare fours runs if there are at least so many.
    pub const SPARE_FOURS: usize = 2;

    /// How a kind of search is held back. Its work counts as
    /// `(work + delay) * weight * (1 + work / ageing) * 2^min(slope * excess, most)`, where `excess`
    /// is its cost above that of the cheapest search, each with [`AGEING_COST`] for every `ageing`.
    pub struct Handicap {
        pub delay: f32,
        pub weight: f32,
        pub ageing: f32,
        pub slope: f32,
        pub most: f32,
    }

    pub const AGEING_COST: f32 = 5.0;

    /// These go first, but rarely win once they have run long.
    pub const PLAIN_THREATS: Handicap =
        Handicap { delay: 0.0, weight: 1.2, ageing: 35_000.0, slope: 0.1, most: 2.5 };
    pub const ALL_THREATS: Handicap =
        Handicap { delay: 1400.0, weight: 2.0, ageing: 150_000.0, slope: 0.11, most: 5.0 };
    pub const EVERY_MOVE: Handicap =
        Handicap { delay: 370.0, weight: 1.0, ageing: f32::INFINITY, slope: 0.3, most: 8.0 };
    /// The side that is not to move seldom wins.
    pub const OPPONENT: Handicap = Handicap { delay: 900.0, weight: 3.0, slope: 0.4, ..EVERY_MOVE };
}

/// Playing a move.
pub(crate) mod engine {
    /// The weight of the favourite's network in the order of guesses, in tenths.
    pub const FAVOURITE_TENTHS: i32 = 7;
    /// Even when time is up, a guess is tried with this many nodes, and with fewer for each that fails.
    pub const FIRST_LOOK: u64 = 2_000;
    pub const LEAST_LOOK: u64 = 200;
}

/// Splitting a search into jobs. Work is counted in positions made.
pub(crate) mod cluster {
    /// A job runs for a part of the work so far, within these bounds.
    pub const JOB_PART: u32 = 3;
    pub const SHORTEST_JOB: u32 = 1 << 15;
    pub const LONGEST_JOB: u32 = 1 << 19;
    /// A move with more work than this gets jobs of its own, so that its proof reaches the book.
    pub const MOST_WORK_IN_A_JOB: u32 = 1 << 20;
    /// Less work than this is done again by another worker, rather than split.
    pub const WORK_TO_REDO: u32 = 1 << 15;
    /// One job in so many is chosen as a slice that explores would, and is one of the shortest.
    pub const EXPLORING_EVERY: u32 = 4;
    /// An outline goes this deep, along the moves that have one part in so many of its work.
    pub const OUTLINE_PLIES: u32 = 10;
    pub const OUTLINE_PART: u32 = 16;
}

/// The search for a draw.
pub(crate) mod draw {
    /// What a window adds to the potential, by its free points.
    pub const WEIGHTS: [f32; 6] = [0.41, 0.256, 0.16, 0.1, 0.0625, 0.039];
    /// The same while pairing, from two points to five.
    pub const PAIRING_WEIGHTS: [i32; 4] = [41, 26, 16, 10];
    /// The search for a pairing gives up after so many steps, and counts some of them as one position.
    pub const PAIRING_STEPS: u32 = 3000;
    pub const STEPS_A_POSITION: u32 = 128;
    /// A window puts a load of 1 on its slots, and this many times as much for each stone in it.
    pub const LOAD_GROWTH: f32 = 1.364;
    /// With the load x in the other directions, a free slot's factor is (first + x) / (second + x).
    pub const CROSSED_FACTOR: [f32; 2] = [1.108, 2.048];
    pub const TAKEN_FACTOR: f32 = 1.278;
    /// The pressure is the sum of the windows' dangers, less this for each.
    pub const WINDOW_ALLOWANCE: f32 = 0.4;
    /// So many blocks take turns. Each unit of pressure makes one seem 2^SLOPE times as dear, and a
    /// turn lasts until its block seems MARGIN times as dear as the next.
    pub const BLOCKS_AT_ONCE: usize = 4;
    pub const SLOPE: f32 = 4.0;
    pub const MARGIN: f32 = 4.0;
    pub const DELAY: u64 = 50;
    /// One of its positions takes as long as so many nodes of the other searches.
    pub const NODES_A_POSITION: u64 = 8;
    /// It begins once the searches for a win have made so many positions.
    pub const FIRST_WORK: f32 = 200.0;
    pub const SHORTEST_TURN: u64 = 200;
    /// A shorter turn is not worth starting threads for.
    pub const SHARED_TURN: u64 = 500;
    /// At this potential it gets as many nodes as they do, and four times as many for each unit less.
    pub const EVEN_POTENTIAL: f32 = 5.0;
    pub const HOPELESS_POTENTIAL: f32 = 7.0;
    pub const MOST_SHARE: f32 = 16.0;
    /// What is left of that unless a plan may yet hold each side.
    pub const LONE_SHARE: f32 = 0.125;
    /// The positions for the plan at one turn: at most, as a rule, and those that setting out is worth.
    pub const TURN_WORK: u64 = 400;
    pub const POSITIONS_A_TURN: u64 = 20;
    pub const SETUP_POSITIONS: u64 = 3;
    /// Each is kept whole, so a search gives up at this many.
    pub const MOST_TURNS: usize = 20_000;
    /// In a certificate: the positions of the first round, and the nodes for seeing that a turn is lost.
    pub const FIRST_CERTIFICATE_WORK: u64 = 20_000;
    pub const TURN_NODES: u64 = 1_000;
    /// For a book alone, a certificate gets this many nodes beyond twice those of the search.
    pub const BOOK_NODES: u64 = 20_000;
}
