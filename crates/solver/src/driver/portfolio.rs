//! Several proof searches that take turns, since nobody knows beforehand which will end first.

use goren_rules::Color;

use super::{
    counsel,
    draws::Draws,
    runner::{LimitReached, Runner},
    survey,
    target::{Goal, Target},
    threads::Slice,
};
use crate::{
    board::{Board, SpareFour},
    options::Mode,
    progress::OpenLine,
    search::{
        dead_ends::ANY_LENGTH,
        limits::SearchLimits,
        proof::{Breadth, node::State},
        steering::{Handicap, Steering},
        tuning::counsel::{FAVOUR, LEAST_WORK, WORK_BEFORE_SIDES},
        tuning::draw::FIRST_WORK,
        tuning::portfolio::{
            AGEING, AGEING_COST, LONG_SEARCH, LONGEST_SLICE, MOST_DOUBLINGS, MOST_SHRINKAGE,
            NODES_A_POSITION, SHARED_SLICE, SHORTEST_SLICE, SLICE_PART, SPARE_FOURS,
        },
    },
    strategy::Strategy,
    support::logarithm::exp2,
};

/// What a slice has settled about the position.
#[derive(Clone, Copy)]
pub(crate) enum Finding {
    Won(Target, Strategy),
    /// The attacker has no win in the portfolio's mode.
    Failed(Target),
}

pub(crate) struct Portfolio {
    members: Vec<Member>,
    mode: Mode,
    to_move: Color,
    draws: Option<Draws>,
    /// The side that the search that plays finds better, and the work at which it is asked next.
    favoured: Option<Color>,
    sides_due: f32,
    /// There are none until a search has run long.
    pub open_lines: Vec<OpenLine>,
}

/// One of the searches.
struct Member {
    target: Target,
    /// Whether it tries every move of the mode, so that its failure means something.
    is_conclusive: bool,
    /// Whether its attacker is the side expected to win.
    is_favourite: bool,
    /// Its last estimate of the cost.
    cost: f32,
    /// The positions that it has made, or as many as its nodes were worth in time.
    work: f32,
    slices: u32,
    /// The work at which its heavy positions are next looked over.
    counsel_due: f32,
}

impl Portfolio {
    pub fn new(mode: Mode, to_move: Color) -> Self {
        Self {
            members: Vec::new(),
            mode,
            to_move,
            draws: None,
            favoured: None,
            sides_due: WORK_BEFORE_SIDES,
            open_lines: Vec::new(),
        }
    }

    /// One search of every move, which goes on from so much `work`.
    pub fn resumed(target: Target, work: u32) -> Self {
        let mut portfolio = Self::new(Mode::Full, target.to_move);
        portfolio.add(target, true);
        portfolio.members[0].work = work as f32;
        portfolio
    }

    /// The searches for a win within `plies` along the lines of the model, which `goal` takes as a
    /// proof or as advice. Their failure proves nothing.
    pub fn bounded(mode: Mode, to_move: Color, winner: Color, plies: u32, goal: Goal) -> Self {
        let mut portfolio = Self::new(mode, to_move);
        for breadth in [Breadth::PlainThreats, Breadth::of(mode)] {
            let target = Target { plies, goal, ..Target::new(winner, breadth, to_move) };
            portfolio.add(target, winner == to_move);
        }
        portfolio
    }

    /// Adds the search of a side that is expected to win, and the narrower ones that may end sooner.
    pub fn add_favourite(&mut self, board: &mut Board, attacker: Color, goal: Goal) {
        let to_move = self.to_move;
        let target = |breadth| Target { goal, ..Target::new(attacker, breadth, to_move) };
        self.add_without_spare_fours(&board.spare_fours(!attacker), target(Breadth::PlainThreats));
        self.add(target(Breadth::PlainThreats), true);
        self.add(target(Breadth::Threats), true);
        if self.mode == Mode::Full {
            self.add(target(Breadth::Everything), true);
        }
    }

    /// Adds the other side's search, in the one mode that finds losses.
    pub fn add_outsider(&mut self, board: &mut Board, attacker: Color) {
        let to_move = self.to_move;
        let target = |breadth| Target::new(attacker, breadth, to_move);
        if self.mode == Mode::Full {
            self.add_without_spare_fours(
                &board.spare_fours(!attacker),
                target(Breadth::PlainThreats),
            );
            self.add(target(Breadth::Everything), false);
        }
    }

    fn add_without_spare_fours(&mut self, fours: &[SpareFour], target: Target) {
        if fours.len() >= SPARE_FOURS {
            let left_out = fours.iter().flatten().copied().collect();
            self.add(Target { left_out, goal: Goal::Prove, ..target }, true);
        }
    }

    fn add(&mut self, target: Target, is_favourite: bool) {
        let is_conclusive = target.breadth == Breadth::of(self.mode);
        self.members.push(Member {
            target,
            is_conclusive,
            is_favourite,
            cost: 0.0,
            work: 0.0,
            slices: 0,
            counsel_due: LEAST_WORK as f32,
        });
    }

    /// What the cheapest search for `attacker` is expected to cost; 0 before any has had a slice.
    pub fn outlook(&self, attacker: Color) -> f32 {
        let own = || self.members.iter().filter(|member| member.target.attacker == attacker);
        let cheapest =
            own().filter(|member| member.slices > 0).map(Member::outlook).reduce(f32::min);
        cheapest.unwrap_or(if own().next().is_some() { 0.0 } else { f32::INFINITY })
    }

    /// What the cheapest conclusive search is expected to cost, unless none has had a slice.
    pub fn conclusive_cost(&self) -> Option<f32> {
        let started =
            self.members.iter().filter(|member| member.is_conclusive && member.slices > 0);
        started.map(|member| member.cost).reduce(f32::min)
    }

    /// The proof that a win without the spare fours leads to. If it comes too near some of them,
    /// another search takes its place, which leaves out only the others.
    fn put_back_spare_fours(
        &mut self,
        runner: &mut Runner,
        limits: &SearchLimits<'_>,
        target: Target,
        strategy: Strategy,
    ) -> Result<Option<Strategy>, LimitReached> {
        let Target { attacker, left_out, .. } = target;
        let mut fours = runner.threads.board().spare_fours(!attacker);
        fours.retain(|four| left_out.contains(four[0]));
        let count = fours.len();
        let proof =
            runner.search_from(limits, attacker, self.mode, Some(strategy), |search, held| {
                let strategy = held.expect("it is held");
                let near = search.surroundings(strategy, &left_out)?;
                fours.retain(|four| four.iter().all(|&cell| !near.contains(cell)));
                if fours.len() < count {
                    return Ok(None);
                }
                search.with_spare_fours(strategy, &fours).map(Some)
            })?;
        if proof.is_none() {
            self.add_without_spare_fours(&fours, target);
        }
        Ok(proof)
    }

    /// Ends all its searches.
    pub fn close(&mut self) {
        self.members.clear();
    }

    /// Whether a conclusive search is left.
    pub fn is_open(&self) -> bool {
        self.members.iter().any(|member| member.is_conclusive)
    }

    /// Whether one is left for a win of `attacker`.
    pub fn is_open_for(&self, attacker: Color) -> bool {
        self.members.iter().any(|member| member.is_conclusive && member.target.attacker == attacker)
    }

    /// Gives the search for a draw the turns that it is owed. If it holds an attacker, that side's
    /// searches end, and the one that is returned has failed.
    fn seek_draw(
        &mut self,
        runner: &mut Runner,
        limits: &SearchLimits<'_>,
    ) -> Result<Option<Target>, LimitReached> {
        let work: f32 = self.members.iter().map(|member| member.work).sum();
        if self.mode != Mode::Full || (self.draws.is_none() && work < FIRST_WORK) {
            return Ok(None);
        }
        let conclusive_target = |side| {
            let conclusive = self.members.iter().filter(|member| member.is_conclusive);
            let mut targets = conclusive.map(|member| member.target);
            targets.find(|target| target.attacker == side && target.plies >= ANY_LENGTH)
        };
        let targets = [Color::Black, Color::White].map(conclusive_target);
        let draws = self.draws.get_or_insert_with(|| Draws::new(runner, self.to_move));
        while draws.is_due(targets.map(|target| target.is_some()), work * NODES_A_POSITION) {
            if let Some(held) = draws.advance(runner, limits)? {
                self.members.retain(|member| member.target.attacker != held);
                return Ok(targets[held as usize]);
            }
        }
        Ok(None)
    }

    /// The search of the side that stands better, if it has had too little beside the other side's.
    fn owed_by_favour(&self, runner: &Runner) -> Option<usize> {
        let favoured = runner.tables.route.as_ref().map(|route| route.winner).or(self.favoured)?;
        let others = self.members.iter().filter(|member| member.target.attacker != favoured);
        let due = FAVOUR * others.map(|member| member.work).sum::<f32>();
        self.members.iter().position(|member| {
            member.is_conclusive && member.target.attacker == favoured && member.work < due
        })
    }

    /// What follows a long slice of the member `at`: second opinions where they are due, and a look at the open lines.
    fn take_stock(&mut self, runner: &mut Runner, limits: &SearchLimits<'_>, at: usize) {
        let member = &mut self.members[at];
        let target = member.target;
        if target.is_unrestricted() && member.work >= member.counsel_due {
            member.counsel_due = member.work + LEAST_WORK as f32;
            counsel::reorder_attacks(runner, limits, target);
        }
        let work: f32 = self.members.iter().map(|member| member.work).sum();
        let has_two_sides = self.is_open_for(Color::Black) && self.is_open_for(Color::White);
        if target.is_unrestricted() && has_two_sides && work >= self.sides_due {
            self.sides_due = 2.0 * work;
            self.favoured = counsel::favoured_side(runner, limits, self.to_move, work as u32);
        }
        let conclusive = self.members.iter().filter(|member| member.is_conclusive);
        let targets = conclusive.map(|member| member.target).filter(|one| one.plies >= ANY_LENGTH);
        self.open_lines = survey::open_lines(runner.threads.board(), &runner.tables.nodes, targets);
    }

    /// Gives a slice to the search that is furthest behind. The portfolio must be open.
    pub fn advance(
        &mut self,
        runner: &mut Runner,
        limits: &SearchLimits<'_>,
    ) -> Result<Option<Finding>, LimitReached> {
        if let Some(target) = self.seek_draw(runner, limits)? {
            return Ok(Some(Finding::Failed(target)));
        }
        let started = self.members.iter().filter(|member| member.slices > 0);
        let cheapest = started.fold(f32::INFINITY, |least, member| least.min(member.outlook()));
        let steering = &runner.threads.steering;
        let works = self.members.iter().map(|member| member.weighted_work(steering, cheapest));
        let Some((at, _)) = works.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Ok(None);
        };

        let at = self.owed_by_favour(runner).unwrap_or(at);
        let member = &mut self.members[at];
        let slice = member.next_slice(runner.threads.count);
        let nodes_before = limits.nodes();
        let value = runner.prove(limits, slice, None)?;
        let nodes = limits.nodes() - nodes_before;
        member.cost = value.cost();
        let positions = slice.positions as usize * runner.threads.count_for(slice);
        member.work += (positions as f32).max(nodes as f32 / NODES_A_POSITION);

        if slice.positions == LONGEST_SLICE && value.is_open() {
            self.take_stock(runner, limits, at);
        }
        Ok(match value.state() {
            State::Open => None,
            State::Won(strategy) if !slice.target.left_out.is_empty() => {
                self.members.remove(at);
                let proof = self.put_back_spare_fours(runner, limits, slice.target, strategy)?;
                proof.map(|strategy| Finding::Won(slice.target, strategy))
            }
            State::Won(strategy) => Some(Finding::Won(slice.target, strategy)),
            State::Failed => {
                self.members.remove(at).is_conclusive.then_some(Finding::Failed(slice.target))
            }
        })
    }
}

impl Member {
    fn handicap<'s>(&self, steering: &'s Steering) -> &'s Handicap {
        match self.target.breadth {
            Breadth::PlainThreats => &steering.plain_threats,
            Breadth::Threats => &steering.all_threats,
            _ if self.is_favourite => &steering.every_move,
            _ => &steering.opponent,
        }
    }

    /// Its work, as a part of that at which it counts double.
    fn age(&self) -> f32 {
        AGEING.get(self.target.breadth as usize).map_or(0.0, |ageing| self.work / ageing)
    }

    /// Its cost, and more for its age: among threats the cost stays low however long a search fails.
    fn outlook(&self) -> f32 {
        self.cost + AGEING_COST * self.age()
    }

    /// Its work so far, counted higher the less likely it is to end first.
    fn weighted_work(&self, steering: &Steering, cheapest: f32) -> f32 {
        let handicap = self.handicap(steering);
        let for_work = (self.work + handicap.delay) * (1.0 + self.age());
        let for_cost = handicap.slope * (self.outlook() - cheapest);
        let most = MOST_DOUBLINGS[self.target.breadth as usize];
        for_work * handicap.weight * exp2(for_cost.clamp(0.0, most))
    }

    /// Slices that exploit the network's estimates alternate with slices that explore. The first
    /// kind finishes a large proof; the second finds the unlikely move that a puzzle is composed
    /// around.
    fn next_slice(&mut self, threads: usize) -> Slice {
        self.slices += 1;
        let is_among_all = self.target.breadth == Breadth::Everything;
        let is_exploring = self.slices.is_multiple_of(2) != is_among_all;
        let in_all = self.work / SLICE_PART;
        // Threads take long to start, so together they get twice as much.
        let for_each = (2.0 * in_all / threads as f32).max(SHARED_SLICE as f32).min(in_all);
        let mut positions = for_each.clamp(SHORTEST_SLICE, LONGEST_SLICE as f32);
        if is_exploring && is_among_all {
            positions /= (1.0 + self.work / LONG_SEARCH).min(MOST_SHRINKAGE);
        }
        let positions = (positions as u32).clamp(1, LONGEST_SLICE);
        Slice { target: self.target, is_exploring, positions }
    }
}
