//! One call of `solve`: which searches run, in what order, and what they add up to.

use goren_rules::Color;

use crate::{
    Mode, Options, Outcome,
    cell::Cell,
    failures::ANY_LENGTH,
    graph::{
        Breadth,
        node::{Standing, State},
    },
    logs::exp2,
    meter::{Halt, Limits},
    plans::Plan,
    search::Search,
    tune::P,
    vcf::Fours,
    workshop::{Target, Workshop},
};

/// Every search but the VCF first looks this far exactly, which takes microseconds.
const CHEAP_PLIES: u32 = 5;
/// Beyond this depth the proof search runs beside the exact one, in case that does not finish.
const SURE_PLIES: u32 = 9;
const FIRST_ROUND: u32 = 32;
const LONGEST_ROUND: u32 = 1 << 15;

/// The proof search for one side's win.
struct Race {
    target: Target,
    standing: Standing,
    spent: f32,
    rounds: u32,
}

/// Each field is true at all times, so that a limit may strike anywhere.
pub(crate) struct Question<'a, 'l> {
    shop: &'a mut Workshop,
    limits: &'a Limits<'l>,
    options: &'a Options,
    /// Called between the rounds of the proof search.
    pause: &'a mut dyn FnMut(&mut Workshop),
    to_move: Color,
    depth: u32,
    /// Nobody wins in this many plies or fewer.
    ruled_out: u32,
    pub result: Outcome,
    /// The first moves known to win, if all were asked for.
    pub winners: Vec<Cell>,
    pub undecided: Vec<Cell>,
    pub shortest: bool,
}

impl<'a, 'l> Question<'a, 'l> {
    pub fn new(
        shop: &'a mut Workshop,
        limits: &'a Limits<'l>,
        options: &'a Options,
        to_move: Color,
        pause: &'a mut dyn FnMut(&mut Workshop),
    ) -> Self {
        let depth = options.depth.unwrap_or(ANY_LENGTH).min(ANY_LENGTH);
        let (winners, undecided) = (Vec::new(), Vec::new());
        let result = Outcome::Unknown;
        Self {
            shop,
            limits,
            options,
            pause,
            to_move,
            depth,
            ruled_out: 0,
            result,
            winners,
            undecided,
            shortest: false,
        }
    }

    pub fn answer(&mut self) {
        let shortening = self.options.shortest || self.options.depth.is_some();
        let decided = match self.options.mode {
            Mode::Vcf => self.by_fours(shortening),
            _ if shortening => self.quickest(),
            _ => self.any(),
        };
        if self.options.all && self.result == Outcome::Win && !(shortening && self.shortest) {
            self.list_rest(decided.is_ok());
        }
    }

    fn search<T>(
        &mut self,
        attacker: Color,
        task: impl FnMut(&mut Search<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.shop.search(self.limits, attacker, self.options.mode, task)
    }

    fn plies(&self) -> Option<u32> {
        self.shop
            .best
            .map(|plan| self.shop.plans.plies(plan.sequel) + u32::from(plan.cell != Cell::PASS))
    }

    /// Keeps `plan`, which is a loss if it starts with the defender's move.
    fn record(&mut self, plan: Plan) {
        self.shop.best = Some(plan);
        self.result = if plan.cell == Cell::PASS { Outcome::Loss } else { Outcome::Win };
        self.limits
            .announce(|progress| (progress.result, progress.plies) = (self.result, self.plies()));
    }

    fn by_fours(&mut self, shortening: bool) -> Result<(), Halt> {
        let depth = self.depth;
        let any = |search: &mut Search<'_>| match search.vcf(Fours::Useful, depth)? {
            None => search.vcf(Fours::Every, depth),
            found => Ok(found),
        };
        let Some(plan) = self.search(self.to_move, any)? else {
            self.result = Outcome::None;
            return Ok(());
        };
        self.record(plan);
        // Each bound is below the last, so every dead end found stays one.
        while let Some(plies) = self.plies().filter(|_| shortening) {
            match self
                .search(self.to_move, |search| search.vcf(Fours::Every, plies.saturating_sub(2)))?
            {
                Some(plan) => self.record(plan),
                None => return self.first_moves(plies).map(drop),
            }
        }
        self.shortest = self.plies().is_some_and(|plies| plies <= 3);
        Ok(())
    }

    /// Tries the first moves in order, given that none wins in less than `plies`, and says
    /// whether one wins.
    fn first_moves(&mut self, plies: u32) -> Result<bool, Halt> {
        let moves = self.search(self.to_move, |search| search.attacking_moves(plies))?;
        for cell in moves.iter() {
            let known =
                self.shop.best.filter(|plan| plan.cell == cell && self.options.mode == Mode::Vcf);
            let found = match known {
                Some(plan) => Ok(Some(plan.sequel)),
                None => self.search(self.to_move, |search| search.try_move(cell, plies)),
            };
            if found.is_err() && self.shortest {
                self.undecided = moves.iter().filter(|&other| other >= cell).collect();
            }
            let Some(sequel) = found? else { continue };
            if !self.shortest {
                self.record(Plan { cell, sequel });
                self.shortest = true;
            }
            if !self.options.all {
                break;
            }
            self.winners.push(cell);
        }
        Ok(self.shortest)
    }

    /// Looks one ply further, exactly, and says whether that decides the question.
    fn deepen(&mut self) -> Result<bool, Halt> {
        let plies = self.ruled_out + 1;
        let stones = self.shop.desk().board.free_count() as u32;
        if plies > self.depth.min(2 * stones) {
            self.result = Outcome::None;
            return Ok(true);
        }
        if plies % 2 == 1 {
            if self.result != Outcome::Loss && self.first_moves(plies)? {
                return Ok(true);
            }
        } else if self.options.mode == Mode::Full
            && self.result != Outcome::Win
            && let Some(sequel) = self.search(!self.to_move, |search| search.defend(plies))?
        {
            self.record(Plan { cell: Cell::PASS, sequel });
            self.shortest = true;
            return Ok(true);
        }
        self.ruled_out = plies;
        if plies > CHEAP_PLIES {
            self.limits.announce(|progress| progress.ruled_out = plies);
        }
        Ok(false)
    }

    fn deepen_to(&mut self, plies: u32) -> Result<bool, Halt> {
        while self.ruled_out < plies || self.ruled_out == self.depth {
            if self.deepen()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for any win or loss, the cheap kinds first.
    fn any(&mut self) -> Result<(), Halt> {
        if self.deepen_to(CHEAP_PLIES)? {
            self.undecided.clear();
            return Ok(());
        }
        let mut races = self.races();
        self.race(&mut races, f32::INFINITY)?;
        if self.plies() == Some(self.ruled_out + 1)
            || (self.result, self.plies()) == (Outcome::Win, Some(self.ruled_out + 2))
        {
            self.shortest = true;
        }
        Ok(())
    }

    fn quickest(&mut self) -> Result<(), Halt> {
        if self.deepen_to(if self.depth <= SURE_PLIES { self.depth } else { CHEAP_PLIES + 2 })? {
            return Ok(());
        }
        let mut races = self.races();
        loop {
            // Without a depth, only the proof search can say `none`, so it has the larger share.
            let share = if self.options.depth.is_some() { 64.0 } else { 4.0 };
            if self.result == Outcome::Unknown {
                self.race(&mut races, 1000.0 + self.limits.nodes() as f32 / share)?;
            }
            if self.result == Outcome::None || self.deepen()? {
                return Ok(());
            }
        }
    }

    /// The mover's plainer threats, which are quickest to search; then its every win in this
    /// mode, and in full mode the opponent's.
    fn races(&self) -> Vec<Race> {
        let (to_move, whole) = (self.to_move, Breadth::of(self.options.mode));
        let all = [
            (to_move, Breadth::PlainThreats),
            (to_move, whole),
            (!to_move, whole),
            (to_move, Breadth::Threats),
        ];
        let race = |&(attacker, breadth)| Race {
            target: Target { attacker, breadth, to_move, first: None, doubt: 0.0 },
            standing: Standing::open(0.0),
            spent: 0.0,
            rounds: 0,
        };
        all[..if self.options.mode == Mode::Full { P(58, 3.0) as usize } else { 2 }]
            .iter()
            .map(race)
            .collect()
    }

    /// Runs the proof searches for about `budget` positions, and keeps what they find.
    fn race(&mut self, races: &mut Vec<Race>, budget: f32) -> Result<(), Halt> {
        let mut spent = 0.0;
        while spent < budget && !races.is_empty() {
            let (_, round, standing) = self.advance(races)?;
            spent += round;
            if let State::Won(plan) = standing.state {
                let plies = self.shop.plans.plies(plan.sequel) + u32::from(plan.cell != Cell::PASS);
                if plies <= self.depth {
                    self.record(plan);
                } else {
                    // That side wins, but perhaps not in time: the exact search must tell.
                    races.clear();
                }
                return Ok(());
            }
            if races.iter().all(|race| race.target.breadth != Breadth::of(self.options.mode)) {
                races.clear();
                self.result = Outcome::None;
            }
        }
        Ok(())
    }

    /// Gives one round to the race that is furthest behind its due, which grows with its promise.
    /// A race that fails is struck from the list.
    fn advance(&mut self, races: &mut Vec<Race>) -> Result<(Target, f32, Standing), Halt> {
        let full =
            races.iter().filter(|race| race.target.breadth == Breadth::of(self.options.mode));
        let best = full.fold(f32::INFINITY, |best, race| best.min(race.standing.bits));
        let lag = |race: &Race| {
            if race.target.breadth != Breadth::of(self.options.mode) {
                // Threats go first, but a win that they have not found in a long time is rare.
                if race.target.breadth == Breadth::Threats {
                    return (race.spent + 1000.0) * P(59, 4.0);
                }
                return race.spent * (P(54, 0.15) + race.spent / P(55, 500_000.0));
            }
            (race.spent + P(56, 200.0))
                * exp2(((race.standing.bits - best) * P(50, 0.5)).min(P(51, 6.0)))
        };
        let at = (0..races.len())
            .min_by(|&a, &b| lag(&races[a]).total_cmp(&lag(&races[b])))
            .unwrap_or(0);
        (self.pause)(self.shop);
        let race = &mut races[at];
        let round = (race.spent as u32 / P(53, 4.0) as u32).clamp(FIRST_ROUND, LONGEST_ROUND);
        race.rounds += 1;
        race.target.doubt = if race.target.breadth != Breadth::Everything {
            if race.rounds % 2 == 0 { P(7, 3.5) } else { P(8, 1.2) }
        } else if race.rounds % P(52, 2.0) as u32 == 0 {
            P(10, 0.4)
        } else {
            P(11, 1.6)
        };
        let target = race.target;
        let standing = self.shop.prove(self.limits, target, round)?;
        (race.standing, race.spent) = (standing, race.spent + round as f32);
        if round == LONGEST_ROUND
            && target.breadth == Breadth::of(self.options.mode)
            && standing.bits <= best + 1.0
        {
            let replies = self.shop.replies(target);
            self.limits.announce(|progress| progress.replies = replies);
        }
        if standing.state == State::Failed {
            races.remove(at);
        }
        Ok((target, round as f32, standing))
    }

    /// Sorts the other first moves into those that win and those that do not, as far as it gets.
    fn list_rest(&mut self, may_search: bool) {
        let (mover, mode, depth) = (self.to_move, self.options.mode, self.depth);
        self.winners.extend(self.shop.best.map(|plan| plan.cell));
        let board = &mut self.shop.desk().board;
        let moves = if mode == Mode::Vcf { board.reach(mover, 3) } else { board.free() };
        let is_open = |cell: &Cell| !self.winners.contains(cell) && board.is_legal(mover, *cell);
        self.undecided = moves.iter().filter(is_open).collect();
        if may_search && depth == ANY_LENGTH {
            _ = self.try_undecided();
        }
    }

    fn decide(&mut self, cell: Cell, wins: bool) {
        self.undecided.retain(|&other| other != cell);
        self.winners.extend(wins.then_some(cell));
    }

    fn try_undecided(&mut self) -> Result<(), Halt> {
        let (mode, to_move) = (self.options.mode, self.to_move);
        let mut races = Vec::new();
        for cell in self.undecided.clone() {
            let by_fours = |search: &mut Search<'_>| {
                search.try_move(cell, if mode == Mode::Vcf { ANY_LENGTH } else { 1 })
            };
            let wins = self.search(to_move, by_fours)?.is_some();
            if wins || mode == Mode::Vcf {
                self.decide(cell, wins);
            } else {
                let after = |race: Race| Race {
                    target: Target { first: Some(cell), ..race.target },
                    ..race
                };
                races.extend(self.races().into_iter().map(after));
            }
        }
        while !races.is_empty() {
            let (target, _, standing) = self.advance(&mut races)?;
            let (won, own) = (matches!(standing.state, State::Won(_)), target.attacker == to_move);
            if let Some(cell) = target.first.filter(|_| {
                won || (own
                    && target.breadth == Breadth::of(mode)
                    && standing.state == State::Failed)
            }) {
                self.decide(cell, won && own);
                races.retain(|race| race.target.first != target.first);
            }
        }
        Ok(())
    }
}
