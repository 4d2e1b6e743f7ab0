//! One call of `solve`: which searches run, in what order, and what they add up to.

use goren_rules::Color;

use crate::{
    Mode, Options, Outcome,
    cell::Cell,
    failures::ANY_LENGTH,
    meter::{Halt, Limits},
    plans::Plan,
    race::{News, Race},
    search::Search,
    vcf::Fours,
    workshop::Workshop,
};

/// Every search but the VCF first looks this far exactly, which takes microseconds.
const CHEAP_PLIES: u32 = 5;
/// Beyond this depth the proof search runs beside the exact one, in case that does not finish.
const SURE_PLIES: u32 = 9;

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
        self.shop.best.map(|plan| self.shop.plans.length(plan))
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
        if !self.deepen_to(CHEAP_PLIES)? {
            let mut race = self.start_race()?;
            self.run_race(&mut race, u64::MAX)?;
            // A side's wins are two plies apart, and the other side has none.
            self.shortest = self.plies().is_some_and(|plies| plies <= self.ruled_out + 2);
        }
        Ok(())
    }

    /// Finds a bound first, so that a limit leaves a win, and then deepens up to it.
    fn quickest(&mut self) -> Result<(), Halt> {
        if self.deepen_to(if self.depth <= SURE_PLIES { self.depth } else { CHEAP_PLIES + 2 })? {
            return Ok(());
        }
        let (mut race, mut raced) = (self.start_race()?, 0);
        loop {
            // Within a depth the exact search may be the one to end, so they take turns.
            let before = self.limits.nodes();
            let until =
                if self.depth < ANY_LENGTH { before + 2 * (before - raced) } else { u64::MAX };
            self.run_race(&mut race, until)?;
            raced += self.limits.nodes() - before;
            if self.result == Outcome::None || self.deepen_to(self.ruled_out + 2)? {
                return Ok(());
            }
        }
    }

    /// A race with nobody in it, if fours have already won.
    fn start_race(&mut self) -> Result<Race, Halt> {
        let (mut race, depth) = (Race::new(self.options.mode, self.to_move), self.depth);
        match self.search(self.to_move, |search| search.vcf(Fours::Useful, depth))? {
            Some(plan) => self.record(plan),
            None => race.enter(None),
        }
        Ok(race)
    }

    fn advance(&mut self, race: &mut Race) -> Result<Option<News>, Halt> {
        (self.pause)(self.shop);
        race.advance(self.shop, self.limits)
    }

    /// Runs the race until it is over or the question has had `nodes`, and keeps what it finds.
    fn run_race(&mut self, race: &mut Race, nodes: u64) -> Result<(), Halt> {
        while race.is_on() && self.limits.nodes() < nodes {
            match self.advance(race)? {
                Some(News::Won(_, plan)) => {
                    race.withdraw(None);
                    // If the win is too long, only the exact search can tell whether one is in time.
                    if self.shop.plans.length(plan) <= self.depth {
                        self.record(plan);
                    }
                }
                Some(News::Failed(_)) if !race.is_on() => self.result = Outcome::None,
                _ => {}
            }
        }
        Ok(())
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
        let (mode, mover) = (self.options.mode, self.to_move);
        let (mut race, plies) =
            (Race::new(mode, mover), if mode == Mode::Vcf { ANY_LENGTH } else { 1 });
        for cell in self.undecided.clone() {
            let wins = self.search(mover, |search| search.try_move(cell, plies))?.is_some();
            if wins || mode == Mode::Vcf {
                self.decide(cell, wins);
            } else {
                race.enter(Some(cell));
            }
        }
        while race.is_on() {
            let (first, wins) = match self.advance(&mut race)? {
                Some(News::Won(target, _)) => (target.first, target.attacker == mover),
                Some(News::Failed(target)) if target.attacker == mover => (target.first, false),
                _ => continue,
            };
            race.withdraw(first);
            first.into_iter().for_each(|cell| self.decide(cell, wins));
        }
        Ok(())
    }
}
