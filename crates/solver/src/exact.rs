//! The exact search: is there a win within so many plies?
//!
//! Every plan that it returns is the quickest for its position, at each of its nodes, so the
//! longest branch is the most stubborn defence.

use crate::{
    Mode,
    cell::{Cell, CellSet},
    failures::ANY_LENGTH,
    meter::Halt,
    plans::{Branch, Plan, Sequel},
    search::{Found, Search, salt},
    vcf::Fours,
};

/// With fewer plies left than these, the defender's fours and threes save no time.
const FOURS_FIRST: u32 = 6;
const THREES_FIRST: u32 = 8;

impl Search<'_> {
    /// The attacker's quickest win, if it takes at most `plies`.
    pub fn attack(&mut self, plies: u32) -> Found<Plan> {
        if self.mode == Mode::Vcf {
            return self.vcf(Fours::Every, plies);
        }
        // Up to three plies every win is by fours.
        if let Some(plan) = self.five_or_unstoppable(plies)? {
            return Ok(Some(plan));
        }
        if plies < 5 {
            return Ok(None);
        }
        let key = self.desk.board.key() ^ salt(self.attacker, self.mode, true);
        let most = plies.min(2 * self.desk.board.free_count() as u32);
        for length in (self.desk.failures.get(key).max(3) + 2..=most).step_by(2) {
            let moves = self.attacking_moves(length)?;
            // Fours and threes are the likely winners.
            let sharp = if length > 5 { self.desk.board.reach(self.attacker, 2) } else { moves };
            for group in [moves & sharp, moves - sharp] {
                for cell in group.iter() {
                    if let Some(sequel) = self.try_move(cell, length)? {
                        return Ok(Some(Plan { cell, sequel }));
                    }
                }
            }
            self.desk.failures.set(key, length);
        }
        Ok(None)
    }

    /// Whether the attacker's move on the free `cell` is legal and wins within `plies`.
    pub fn try_move(&mut self, cell: Cell, plies: u32) -> Found<Sequel> {
        let board = &mut self.desk.board;
        if board.threatens_five(self.attacker)
            && board.fives(self.attacker).any(|five| five == cell)
        {
            return Ok(Some(Sequel::FIVE));
        }
        if plies < 3 || !board.is_legal(self.attacker, cell) {
            return Ok(None);
        }
        let left = if plies >= ANY_LENGTH { plies + 1 } else { plies - 1 };
        self.after(self.attacker, cell, |search| search.defend(left))
    }

    /// With the defender to move: how the attacker wins within `plies`, whatever the reply.
    pub fn defend(&mut self, plies: u32) -> Found<Sequel> {
        self.tick()?;
        let defender = !self.attacker;
        if plies < 2 || self.desk.board.threatens_five(defender) {
            return Ok(None);
        }
        if self.desk.board.threatens_five(self.attacker) {
            return self.refute_blocks(|search| search.attack(plies - 1));
        }
        if self.mode == Mode::Vcf || plies < 4 {
            return Ok(None);
        }
        if self.mode == Mode::Vct && self.vcf(Fours::Every, ANY_LENGTH)?.is_none() {
            return Ok(None);
        }
        let mut branches = Vec::new();
        if plies >= FOURS_FIRST && !self.refute_forcing_replies(plies, &mut branches)? {
            return Ok(None);
        }
        let Some(mut pass) = self.attack(plies - 1)? else { return Ok(None) };
        // A zone keeps a plan winning, but only a VCF is sure to stay within the mode as well.
        let mut zone_holds = self.mode == Mode::Full;
        if !zone_holds && let Some(by_fours) = self.vcf(Fours::Every, self.plans.length(pass))? {
            (pass, zone_holds) = (by_fours, true);
        }

        // Taking the point of the threat is the reply most likely to hold.
        let tried: CellSet = branches.iter().map(|branch| branch.reply).collect();
        let point = CellSet::from_iter([pass.cell]) - tried;
        if !self.refute_replies(&point, plies, &mut branches)? {
            return Ok(None);
        }
        let replies = if zone_holds { self.zone(pass)? } else { self.desk.board.free() };
        if !self.refute_replies(&(replies - tried - point), plies, &mut branches)? {
            return Ok(None);
        }
        branches.push(Branch::new(Cell::PASS, pass));
        self.plans.add(&mut branches).map(Some)
    }

    /// A four or a three leaves the attacker few moves, so it is shown to hold far sooner than a
    /// pass is. Threes that also get in the attacker's way are the likelier to hold.
    fn refute_forcing_replies(
        &mut self,
        plies: u32,
        branches: &mut Vec<Branch>,
    ) -> Result<bool, Halt> {
        let fours = self.desk.board.four_cells(!self.attacker);
        if !self.refute_replies(&fours, plies, branches)? {
            return Ok(false);
        }
        if plies < THREES_FIRST {
            return Ok(true);
        }
        let threes = self.desk.board.forks(!self.attacker).forcing - fours;
        let in_the_way = threes & self.desk.board.reach(self.attacker, 2);
        Ok(self.refute_replies(&in_the_way, plies, branches)?
            && self.refute_replies(&(threes - in_the_way), plies, branches)?)
    }

    /// Whether the attacker wins after each of the legal `replies`.
    fn refute_replies(
        &mut self,
        replies: &CellSet,
        plies: u32,
        branches: &mut Vec<Branch>,
    ) -> Result<bool, Halt> {
        for reply in replies.iter() {
            if self.desk.board.is_legal(!self.attacker, reply) {
                let found = self.after(!self.attacker, reply, |search| search.attack(plies - 1))?;
                let Some(plan) = found else { return Ok(false) };
                branches.push(Branch::new(reply, plan));
            }
        }
        Ok(true)
    }

    /// A set that holds every move that wins in `plies`, given that none wins sooner.
    ///
    /// Such a move, followed by a pass, wins two plies sooner, which the position without it
    /// does not. So it must lie in a window that the attacker can still bring to four, or in one
    /// that the defender could fill in time, or change a foul or an enclosed five.
    pub fn attacking_moves(&mut self, plies: u32) -> Result<CellSet, Halt> {
        let (attacker, board) = (self.attacker, &self.desk.board);
        if board.threatens_five(attacker) {
            return Ok(if plies == 1 { board.fives(attacker).collect() } else { board.free() });
        }
        if board.threatens_five(!attacker) {
            return Ok(board.blocks(!attacker).collect());
        }
        let local = !board.is_caro() && !board.has_fouls(attacker) && !board.has_fouls(!attacker);
        let mut moves = match plies {
            ..3 => CellSet::default(),
            _ if plies == 3 || self.mode == Mode::Vcf => board.reach(attacker, 3),
            5 if !board.is_caro() => self.moves_to_win_in_five(),
            7 if local => self.desk.board.reach(attacker, 1) | self.desk.board.reach(!attacker, 3),
            _ => self.desk.board.free(),
        };
        if self.mode == Mode::Vcf || plies <= 5 {
            return Ok(moves);
        }
        // A move that leaves the defender a VCF loses.
        if let Some(threat) = self.as_defender(Self::glance)? {
            moves = moves & self.as_defender(|search| search.zone(threat))?;
        }
        if self.mode == Mode::Vct
            && let Err(threats) = self.vcf_or_threats(Fours::Every)?
        {
            moves = moves & threats;
        }
        Ok(moves)
    }

    fn moves_to_win_in_five(&mut self) -> CellSet {
        let (attacker, board) = (self.attacker, &mut self.desk.board);
        if board.has_fouls(!attacker) {
            return self.whites_threats_of_three();
        }
        // A straight four that does not win is a foul, which a stone of either side might lift.
        let mut fouls = Vec::new();
        board.straight_fours(attacker, |cell| fouls.push(cell));
        let found = board.forks(attacker);
        match fouls[..] {
            [] => found.forks,
            // One threat alone can be blocked, so lifting the foul is not enough.
            [_] => found.forcing,
            _ => {
                let mut moves = found.forcing;
                fouls.into_iter().for_each(|cell| board.add_foul_needs(cell, 1, &mut moves));
                moves & board.free()
            }
        }
    }

    /// Black's blocks may be fouls, so one threat of a win in three can be enough. The threat is
    /// a double four, or a four whose block is a foul.
    fn whites_threats_of_three(&mut self) -> CellSet {
        if self.has_four_with_delicate_block() {
            return self.desk.board.free();
        }
        let board = &self.desk.board;
        let found = board.forks(self.attacker);
        let mut moves = found.forks | found.forcing;
        for block in (board.foul_suspects() & board.reach(self.attacker, 2)).iter() {
            if board.could_foul(block) {
                board.add_twos_through(self.attacker, block, &mut moves);
            }
        }
        moves
    }

    /// Whether a far-off white stone could lay a foul on the block of one of White's fours.
    fn has_four_with_delicate_block(&mut self) -> bool {
        let (attacker, first) = (self.attacker, self.desk.fours.len());
        self.desk.board.fours(attacker, &mut self.desk.fours);
        let found = (first..self.desk.fours.len()).any(|at| {
            let four = self.desk.fours[at];
            self.desk.board.could_foul(four.gap)
                && self.desk.board.judge_after_white(four.cell, four.gap).1
        });
        self.desk.fours.truncate(first);
        found
    }
}
