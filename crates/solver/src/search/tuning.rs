//! The constants that steer the searches, chosen by measuring. They change the time, never who wins.
//!
//! Each gives its unit first:
//!
//! | unit | what it counts |
//! | --- | --- |
//! | nodes | positions that any search visits, as `--nodes` counts them |
//! | work | positions that the proof search has made, that is, reached for the first time |
//! | bits | a *cost* or a *size*: the binary logarithm of the positions in a proof. Or a *surprisal*: the negative binary logarithm of the chance that the network gives a move. |
//!
//! Those that the tuner finds are in `steering.rs`. Draws, audits and the cluster each have a `tuning.rs` of their own.

/// The depth-first search by fours.
pub(crate) mod vcf {
    /// Fours that a quick VCF may try. It runs at every leaf of the proof search, so it must be cheap.
    pub const QUICK_FOURS: u32 = 40;
    /// Fours in one of its lines that may be unrelated to the last. Most wins are one chain.
    pub const QUICK_JUMPS: u32 = 1;
    /// Fours that the search before a portfolio may try, so that a maze of them cannot hold that up.
    pub const USEFUL_FOURS: u32 = 10_000;
    /// Nodes in vain below a position, after which a look at what its fours depend on pays.
    pub const NODES_BEFORE_RULING_OUT: u32 = 30;
    /// Nodes added to those by each look that rules nothing out, since the next is likely to fail too.
    pub const RULING_OUT_BACK_OFF: u32 = 30;
    /// Entries that each of its lists starts with room for. To grow them slows a solver's first questions.
    pub const FIRST_ROOM: usize = 128;
}

/// The exact search.
pub(crate) mod exact {
    /// Plies left, below which it saves no time to try the defender's fours first.
    pub const FOURS_FIRST: u32 = 6;
    /// Plies left, below which it saves no time to try the defender's threes first.
    pub const THREES_FIRST: u32 = 8;
    /// Plies that every question but a VCF first looks ahead exactly, which takes microseconds.
    pub const CHEAP_PLIES: u32 = 5;
    /// Plies beyond which the proof search runs beside the exact one, in case that does not finish.
    pub const SURE_PLIES: u32 = 9;
    /// Factors. Two more plies are expected to multiply the nodes as the last two did, but by at
    /// least the first and at most the second, since small counts say little.
    pub const FIRST_GROWTH: u64 = 4;
    pub const MOST_GROWTH: u64 = 30;
    /// Plies still to rule out, at which the search under a bound gets as many nodes as the exact
    /// one. With more to go the exact one is less likely to arrive, and gets less.
    pub const GAP_FOR_EQUAL_SHARES: u64 = 8;
}

/// Which move the proof search works on.
pub(crate) mod selection {
    /// Bits taken off for each symmetry that a quiet move keeps. The sum hardly shows how many
    /// replies that spares, as long as only the hardest have been tried.
    pub const SYMMETRY_BONUS: f32 = 0.65;
    /// Bits that stand for no win: more than any search can make.
    pub const COST_WITHOUT_WIN: f32 = 50.0;
    /// The same among threats, where no proof is as large as one among all moves.
    pub const COST_WITHOUT_THREATS: f32 = 32.0;

    /// Work from which a position is weighed carefully. Most of even the largest proof lies in
    /// positions with less, where haste pays.
    pub const CAREFUL_FROM: u32 = 10_000;

    /// Bits against an attack for each thread behind it. They are few, so threads keep to one attack.
    pub const ATTACK_VIRTUAL_LOSS: f32 = 0.4;

    /// Doublings of work past which a defence gains again, so that large refutations are finished
    /// one at a time and their positions can leave the table.
    pub const FINISHING_FROM: f32 = 13.0;
    /// Bits that it gains for each further doubling. They must make up for the exploration.
    pub const FINISHING_BONUS: f32 = 1.2;
    /// Bits against a defence for each thread behind it. They are many, so threads part at the
    /// defences, which all need refuting.
    pub const DEFENCE_VIRTUAL_LOSS: f32 = 5.0;

    /// Work from which each doubling brings a look for a mirror image that is decided. Below it, the
    /// seven look-ups would cost more than they save.
    pub const WORK_BEFORE_MIRRORS: u32 = 256;
}

/// How the proof search lists moves.
pub(crate) mod widening {
    /// Moves in the first listing. Most nodes never need more, and each edge takes memory.
    pub const FIRST_MOVES: usize = 6;
    /// A factor. Each further listing adds so many times the moves so far, so that there are few.
    pub const GROWTH: usize = 3;
    /// Bits. Scoring is dear, so a further listing scores only the moves whose prior is this near the best.
    pub const WIDE_MARGIN: f32 = 9.0;
    /// Moves up to which all are scored, since a shortlist would save nothing.
    pub const FEW_MOVES: usize = 8;
    /// Eighths of a bit against a move that is not scored, beyond what its prior lacks, so that it
    /// comes after the scored ones.
    pub const UNSCORED_SURPRISAL: i32 = 3 * 8;
    /// Free cells above which too many windows are live for a proof by counting them.
    pub const FEW_CELLS: usize = 64;
}

/// Trying a known strategy on a similar position.
pub(crate) mod simulation {
    /// Eighths of a bit against every attack but the model's, so that the model's comes first.
    pub const OTHER_THAN_MODEL: i32 = 3 * 8;
    /// Bits of size. A larger model is followed best first, so that no work is lost where it fails.
    pub const DEAREST_MODEL: f32 = 12.0;
    /// Work for mending the model in all its places.
    pub const ALL_REPAIRS: u32 = 200;
    /// Simulated positions that count as one of work, since they need no network and no node.
    pub const POSITIONS_A_UNIT_OF_WORK: u32 = 4;
    /// Positions above which a part of the new proof gets a node, to serve other orders of moves.
    pub const LEAST_SIZE_TO_KEEP: u32 = 12;
}

/// The proof search under a bound on plies.
pub(crate) mod bound {
    /// Plies left, up to which the exact search decides, since it is the quicker there.
    pub const EXACT_PLIES: u32 = 5;
    /// Plies that a win is expected to take: the first, and the second for each bit of its cost. The
    /// network knows nothing of plies, and a larger proof is mostly a longer one.
    pub const LEAST_PLIES: f32 = 4.0;
    pub const PLIES_A_BIT: f32 = 1.2;
    /// The latter among threats, where most of a cost is the risk that there is no win.
    pub const PLIES_A_BIT_OF_THREATS: f32 = 0.7;
    /// Bits for each ply by which a win or a model seems too long, so that the likely short ones go first.
    pub const EXCESS_COST: f32 = 1.0;
    /// Bits that a proof of the very position costs at most, since only its longest lines are redone.
    pub const PROVED_COST: f32 = 4.0;
}

/// Making a proof shorter and smaller.
pub(crate) mod reduction {
    /// The share of the time that goes to plies. The walks for size need only the rest.
    pub const SHARE_FOR_PLIES: f32 = 0.8;
    /// For each walk, the work that a rival gets for each position of the proof that it is to beat.
    /// It doubles, so that a limit leaves a finished walk. The first tries no rivals.
    pub const EFFORTS: [f32; 5] = [0.0, 1.0, 2.0, 4.0, 8.0];
    /// Strategies of siblings that are tried for a reply. Each costs a simulation.
    pub const SIBLINGS: usize = 8;
    /// First moves that are tried as rivals, in the network's order. Each costs a search.
    pub const RIVALS: usize = 4;
    /// Work for a rival's first try. It doubles from there, so that a hopeless one costs little.
    pub const FIRST_RIVAL_BUDGET: u32 = 3;
    /// Work that a rival gets beyond the effort, so that even the smallest proof has its rivals tried.
    pub const RIVAL_ALLOWANCE: f32 = 2.0;
    /// A factor, and bits. A rival is given up once its cost is so many times the proof's size and the
    /// margin, which allows for the error of an estimate.
    pub const HOPELESS_RIVAL: f32 = 1.5;
    pub const HOPELESS_MARGIN: f32 = 4.0;
    /// Bits of size below which a proof has too little to lose for rivals to be tried.
    pub const LEAST_SIZE_FOR_RIVALS: f32 = 4.0;
    /// Bits of size below which a part is walked again rather than given a node.
    pub const LEAST_SIZE_TO_REMEMBER: f32 = 4.0;
    /// Bits by which such a node's work exceeds its size, so that it outlasts the nodes of rivals.
    pub const WORK_ABOVE_SIZE: f32 = 4.0;
}

/// When a search turns to the book. Each look must cost little beside the work before it.
pub(crate) mod book {
    use crate::book::Reach;

    /// Work, a few milliseconds of it, from which each doubling brings a look for the position.
    pub const WORK_BEFORE_LOOKING: u32 = 1 << 11;
    /// Work from which that look is a wider and dearer one.
    pub const REACH_BY_WORK: [(u32, Reach); 2] =
        [(1 << 16, Reach::LargeProofs), (1 << 18, Reach::NextMove)];
    /// Nodes after which the question's own position gets a wider look.
    pub const REACH_BY_NODES: [(u64, Reach); 3] =
        [(1_000, Reach::LargeProofs), (50_000, Reach::NextMove), (200_000, Reach::AllProofs)];
    /// Work from which a won position is stored at once, so that a search that is stopped loses little.
    pub const WORK_TO_STORE: u32 = 1 << 15;
    /// Words of the store that one strategy from the book may take, so that a large one does not
    /// hold up the search. The rest of it stays in the book.
    pub const MOST_LOADED: usize = 100_000;
}

/// Sharing the time among the first moves of a position.
pub(crate) mod moves {
    /// Nodes for finding the opponent's threat, which is the model for most losses.
    pub const THREAT_NODES: u64 = 200_000;
    /// Open moves from which that model saves more than it costs.
    pub const MOVES_FOR_THREAT: usize = 9;
    /// Nodes that every move seems to have had already, so that costs count from the first turn on.
    pub const DELAY: f32 = 300.0;
    /// Doublings of a move's nodes for each bit that it costs above the cheapest move, which is the
    /// likeliest to be decided next.
    pub const SLOPE: f32 = 0.8;
    /// Doublings at most, so that a move which is misjudged still gets turns.
    pub const MOST: f32 = 9.0;
    /// Bits by which a loss seems dearer than a win, since a win is the more wanted.
    pub const LOSS_COST: f32 = 2.0;
    /// Nodes for telling what all the moves threaten. Only a maze of fours uses them up.
    pub const MAKES_NODES: u64 = 20_000_000;
}

/// Showing a line.
pub(crate) mod line {
    /// Nodes for seeking a quicker win at its first move. Most searches end far sooner, as hopeless.
    pub const FIRST_NODES: u64 = 4_000;
    /// A divisor. It gets one part in so many of all the search's nodes besides, so as to add little time.
    pub const SEARCH_PART: u64 = 50;
    /// Nodes for that at most, about a second.
    pub const MOST_NODES: u64 = 1_000_000;
    /// A divisor. Each later turn gets one part in so many of the nodes of the one before, since
    /// most quicker wins differ in the first move.
    pub const TURN_PART: u64 = 4;
    /// Nodes below which such a search hardly ever wins, and is not begun.
    pub const LEAST_NODES: u64 = 150;
    /// Bits of cost at which one is given up: so many for each ply of its bound, and at most.
    pub const HOPELESS_A_PLY: f32 = 2.2;
    pub const HOPELESS_COST: f32 = 23.0;
    /// Work before that is first looked at.
    pub const FIRST_SLICE: u32 = 12;
    /// Nodes for trying a win without the four that begins it. If the four is needless, few suffice.
    pub const NODES_TO_LEAVE_OUT: u64 = 200;
    /// Nodes for telling what all its moves threaten. Only a maze of fours uses them up.
    pub const STEPS_NODES: u64 = 1_000_000;
}

/// Correcting the network's estimates during a search.
pub(crate) mod history {
    /// The share of the earlier errors that is left at each new one, since the search moves on.
    pub const DECAY: f32 = 0.98;
    /// An exponent. A finding counts with this power of its work: a large one for more, but not for all.
    pub const WORK_EXPONENT: f32 = 0.2;
}

/// Learning the order of attacks during a search.
pub(crate) mod counter_moves {
    /// Work after which a win that nobody expected adds one bit to its attack's score.
    pub const WORK_FOR_A_BIT: u32 = 8;
    /// Bits that an attack gains or loses at most, so that the network keeps a say.
    pub const MOST_BITS: f32 = 7.0;
}

/// How several proof searches share the time.
pub(crate) mod portfolio {
    /// A divisor. A search's next slice is one part in so many of its work so far, so that it never
    /// runs far ahead of the others.
    pub const SLICE_PART: f32 = 4.0;
    /// Work in a slice: enough to pay for the walk from the root, and little enough to leave a pause
    /// for checkpoints several times a second.
    pub const SHORTEST_SLICE: f32 = 32.0;
    pub const LONGEST_SLICE: u32 = 1 << 15;
    /// Work below which a slice is not worth starting threads for.
    pub const SHARED_SLICE: u32 = 384;
    /// Nodes that take about as long as one unit of work.
    pub const NODES_A_POSITION: f32 = 5.0;

    /// Work at which exploring slices have shrunk by half. So long a search is more likely a large
    /// proof than a puzzle.
    pub const LONG_SEARCH: f32 = 400_000.0;
    /// The factor by which they shrink at most, so that exploring never ends.
    pub const MOST_SHRINKAGE: f32 = 8.0;

    /// Spare fours from which a search runs without them. Each would triple the proof.
    pub const SPARE_FOURS: usize = 2;

    /// Work at which a search of plain threats, and one of all threats, counts double, since they rarely
    /// win once they have run long. A search of every move never ages.
    pub const AGEING: [f32; 2] = [35_000.0, 150_000.0];
    /// Bits added to a search's cost for so much work, since a long failure is evidence too.
    pub const AGEING_COST: f32 = 5.0;
    /// Doublings at most by which its cost holds a search back, so that none starves: one of plain
    /// threats, of all threats, and of every move.
    pub const MOST_DOUBLINGS: [f32; 3] = [2.5, 5.0, 8.0];
}

/// The second opinion of the search that plays, in a long proof search.
pub(crate) mod counsel {
    /// Work from which an attacker's position gets one, and again at each doubling. That is about a
    /// second; with a quarter of it, the gain on positions of some seconds only paid for the cost.
    pub const LEAST_WORK: u32 = 1 << 18;
    /// Nodes of an opinion for each unit of that work, and at most. Every heavy position along a
    /// line pays it, so a quarter made the empty boards take half as long again.
    pub const NODES_A_POSITION: f32 = 0.06;
    pub const MOST_NODES: u64 = 8_000_000;
    /// Moves that it seeks.
    pub const BEST_MOVES: usize = 3;
    /// A divisor. An attack with one part in so many of the work is weighed too, however bad it seems.
    pub const HEAVY_PART: u32 = 8;
    /// Bits of surprisal for each unit of log-odds by which an attack is behind the best. They are
    /// many, since a surprisal counts for little beside a cost.
    pub const SURPRISAL_A_LEAD: f32 = 60.0;

    /// Work of all searches from which it also says which side stands better, and again at each
    /// doubling. A composed win, which it would misjudge, is mostly found sooner.
    pub const WORK_BEFORE_SIDES: f32 = 2_000_000.0;
    /// Log-odds from which that counts.
    pub const CLEAR_LEAD: f32 = 0.2;
    /// A factor. That side's search then gets at least so many times the other side's work.
    pub const FAVOUR: f32 = 8.0;
}

/// The time that the search for a draw gets. Its work is counted in its own *positions*.
pub(crate) mod draw {
    /// Nodes that take about as long as one of its positions.
    pub const NODES_A_POSITION: u64 = 8;
    /// Work of the searches for a win before it begins, so that a short question never pays for it.
    pub const FIRST_WORK: f32 = 200.0;
    /// Positions in a turn at least, to pay for setting out.
    pub const SHORTEST_TURN: u64 = 200;
    /// The potential at which it gets as many nodes as the searches for a win. It gets four times as
    /// many for each unit less, since a draw is then the likelier.
    pub const EVEN_POTENTIAL: f32 = 5.0;
    /// The potential from which no plan is to be expected, and it gets none.
    pub const HOPELESS_POTENTIAL: f32 = 7.0;
    /// The most nodes that it gets for each of theirs, so that a win is still found.
    pub const MOST_SHARE: f32 = 16.0;
    /// The share of those that is left unless a plan may yet hold each side, as a draw needs.
    pub const LONE_SHARE: f32 = 0.125;
    /// Nodes for seeing that a turn of a certificate is lost. Only quick wins are worth the look.
    pub const TURN_NODES: u64 = 1_000;
    /// Nodes for a certificate that only a book wants, beyond twice those of the search, so that a
    /// quick draw is always stored.
    pub const BOOK_NODES: u64 = 20_000;
}
