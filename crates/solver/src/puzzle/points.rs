//! The kinds of puzzle that ask for points.

use goren_rules::{Color, Point, Position};

use super::{
    Checker, PointKind, PuzzleCheck, PuzzleKind,
    fault::{Fault, Miss},
    grade::Difficulty,
    shapes::Stone,
};
use crate::{
    answer::Makes,
    board::{Cell, CellSet},
    driver::runner::LimitReached,
    search::{Count, dead_ends::ANY_LENGTH},
};

/// A four that cannot be stopped, any reply, and the five.
const TRAP_PLIES: u32 = 3;
/// The four-three, the open four and the five.
const FOUR_THREE_STONES: u32 = 3;

/// What is wrong with a point, if anything, unless a limit leaves that open.
type Judged = Result<Option<Miss>, LimitReached>;

impl Checker<'_, '_> {
    pub(super) fn find_points(&mut self) -> Result<(), LimitReached> {
        let (position, kind) = (self.position, self.found.kind);
        let mut difficulty = Difficulty::of_kind(kind);
        let mut candidates: CellSet = position.legal_points().map(Cell::from).collect();
        if kind.may_ask_for_fouls() {
            candidates = position.forbidden().into_iter().map(|(point, _)| point.into()).collect();
        }
        if let PuzzleKind::Find(kind) = kind
            && let Some(plies) = threat_plies(kind)
        {
            let with_fours = kind != PointKind::CounterFourDefence;
            let has_no_trap =
                kind == PointKind::TrapDefence && !self.search(|search| Ok(search.faces_trap()))?;
            candidates =
                if has_no_trap { CellSet::default() } else { self.defences(plies, with_fours)? };
        }
        for point in candidates.iter().filter_map(Cell::point) {
            match self.judge_candidate(point)? {
                None => self.add_point(point, &mut difficulty),
                Some(miss) if kind == PuzzleKind::DoubleKill && miss.fault == Fault::Refuted => {
                    difficulty.tempting.insert(point.into());
                }
                Some(_) => {}
            }
        }
        match self.found.solution.len() as u32 {
            0 => self.found = PuzzleCheck::unsound(kind),
            points => {
                self.found.length = Some(points);
                self.found.unique = Some(true);
                self.found.grade = Some(difficulty.grade());
            }
        }
        Ok(())
    }

    fn add_point(&mut self, point: Point, difficulty: &mut Difficulty) {
        self.found.sound = Some(true);
        self.found.solution.push(point.into());
        difficulty.add_point(self.found.kind);
    }

    /// Why `point`, which is not in the solution, misses the task.
    pub(super) fn explain(&mut self, point: Point) -> Judged {
        let cell = Cell::from(point);
        let count = match self.found.kind {
            PuzzleKind::Find(PointKind::FourThree) => Count::Stones(FOUR_THREE_STONES),
            PuzzleKind::Find(kind) => {
                return match threat_plies(kind) {
                    Some(plies) => self.explain_defence(cell, kind, plies).map(Some),
                    None => self.judge_candidate(point),
                };
            }
            _ => Count::threats(1),
        };
        let miss = self.judge_candidate(point)?;
        if miss.is_none_or(|miss| miss.fault != Fault::Refuted) {
            return Ok(miss);
        }
        let reply = self.search(|search| {
            search.after(search.attacker, cell, |search| search.refutation(count))
        })?;
        Ok(Some(Miss::shown_by(Fault::Refuted, reply)))
    }

    /// For a kind that defends, `point` is known to be a defence.
    fn judge_candidate(&mut self, point: Point) -> Judged {
        let cell = Cell::from(point);
        let PuzzleKind::Find(kind) = self.found.kind else { return self.judge_double_kill(point) };
        let fault = match kind {
            PointKind::OpenThree
            | PointKind::FreeingMove
            | PointKind::ClosedThree
            | PointKind::OpenFour
            | PointKind::PlainFour => shape_fault(self.position, point, kind),
            PointKind::Foul
            | PointKind::DoubleThree
            | PointKind::DoubleFour
            | PointKind::Overline => foul_fault(self.position, point, kind),
            PointKind::VcfThreat | PointKind::FourThreeThreat | PointKind::DoubleFourThreat => {
                self.threat_fault(point, kind)?
            }
            PointKind::TrapDefence | PointKind::VcfDefence | PointKind::DoubleKillDefence => None,
            PointKind::CounterFourDefence => {
                let is_needed = self.search(|search| search.defends_by_counter_four(cell))?;
                unless(is_needed, Fault::NoCounterFour)
            }
            PointKind::FourThree => {
                let count = Count::Stones(1 + FOUR_THREE_STONES);
                let wins = self.position.wins(point, self.position.to_move())
                    || self.search(|search| search.run_from(cell, count, None))?.is_some();
                unless(wins, Fault::Refuted)
            }
        };
        Ok(fault.map(Miss::from))
    }

    fn judge_double_kill(&mut self, point: Point) -> Judged {
        let cell = Cell::from(point);
        let makes = self.search(|search| search.makes(cell))?;
        if let Some(fault) = self.quiet_threat_fault(point, makes) {
            return Ok(Some(fault.into()));
        }
        let kills = self.search(|search| {
            let attacker = search.attacker;
            search.after(attacker, cell, |search| {
                let board = &search.thread.board;
                let has_four = board.threatens_five(attacker) || board.threatens_five(!attacker);
                Ok(!has_four && search.beats_every_reply(Count::threats(1))?)
            })
        })?;
        Ok(unless(kills, Fault::Refuted).map(Miss::from))
    }

    fn threat_fault(
        &mut self,
        point: Point,
        kind: PointKind,
    ) -> Result<Option<Fault>, LimitReached> {
        let cell = Cell::from(point);
        let makes = self.search(|search| search.makes(cell))?;
        if let Some(fault) = self.quiet_threat_fault(point, makes) {
            return Ok(Some(fault));
        }
        let is_of_kind = match (kind, makes) {
            (PointKind::DoubleFourThreat, Makes::Three) => {
                own_stone(self.position, point).is_some_and(|stone| stone.prepares_double_four())
            }
            (PointKind::DoubleFourThreat, _) | (_, Makes::Three) => false,
            (PointKind::FourThreeThreat, _) => {
                !(self.four_threes_after(cell)? - self.four_threes_after(Cell::PASS)?).is_empty()
            }
            _ => self.four_threes_after(cell)?.is_empty(),
        };
        Ok(unless(is_of_kind, Fault::OtherThreat))
    }

    /// The fours that would win as fast as a four-three, if the side to move had a stone on `cell`.
    fn four_threes_after(&mut self, cell: Cell) -> Result<CellSet, LimitReached> {
        self.search(|search| {
            search.after(search.attacker, cell, |search| {
                let mut winning = CellSet::default();
                for four in search.thread.board.four_cells(search.attacker).iter() {
                    if search.run_from(four, Count::Stones(FOUR_THREE_STONES), None)?.is_some() {
                        winning.insert(four);
                    }
                }
                Ok(winning)
            })
        })
    }

    /// Why a move that `makes` this is not a threat without a four or an open three.
    fn quiet_threat_fault(&self, point: Point, makes: Makes) -> Option<Fault> {
        match makes {
            Makes::Five | Makes::Four => Some(Fault::Four),
            Makes::Quiet => Some(Fault::NoThreat),
            // A trap on a foul also threatens to win in three plies, but is no three.
            Makes::Three | Makes::Vcf => forcing_fault(own_stone(self.position, point).as_ref()),
        }
    }
}

/// The longest win by fours that a defence of this `kind` must stop. Other kinds have none.
fn threat_plies(kind: PointKind) -> Option<u32> {
    match kind {
        PointKind::TrapDefence => Some(TRAP_PLIES),
        PointKind::VcfDefence | PointKind::CounterFourDefence | PointKind::DoubleKillDefence => {
            Some(ANY_LENGTH)
        }
        _ => None,
    }
}

fn unless(holds: bool, fault: Fault) -> Option<Fault> {
    (!holds).then_some(fault)
}

fn own_stone(position: &Position, point: Point) -> Option<Stone<'_>> {
    Stone::new(position, point, position.to_move())
}

/// Names a four or an open three. `None` stands for a stone that makes five.
fn forcing_fault(stone: Option<&Stone<'_>>) -> Option<Fault> {
    match stone.filter(|stone| stone.five_points() == 0) {
        Some(stone) => unless(stone.open_threes() == 0, Fault::OpenThree),
        None => Some(Fault::Four),
    }
}

fn shape_fault(position: &Position, point: Point, kind: PointKind) -> Option<Fault> {
    let Some(stone) = own_stone(position, point) else { return Some(Fault::OtherShape) };
    let forcing = forcing_fault(Some(&stone));
    let is_of_kind = match kind {
        PointKind::OpenFour => stone.makes_open_four(),
        PointKind::PlainFour => stone.five_points() == 1,
        PointKind::OpenThree => stone.open_threes() > 0,
        PointKind::ClosedThree => stone.makes_closed_three(),
        _ => forcing.is_none() && stone.frees_an_open_four(),
    };
    let asks_for_four = matches!(kind, PointKind::OpenFour | PointKind::PlainFour);
    let telling = forcing.filter(|&fault| !(asks_for_four && fault == Fault::Four));
    unless(is_of_kind, telling.unwrap_or(Fault::OtherShape))
}

fn foul_fault(position: &Position, point: Point, kind: PointKind) -> Option<Fault> {
    let foul = position.foul(point).and_then(|_| Stone::new(position, point, Color::Black));
    let Some(stone) = foul else { return Some(Fault::NoFoul) };
    let is_of_kind = match kind {
        PointKind::DoubleThree => stone.open_threes() > 1,
        PointKind::DoubleFour => stone.fours() > 1,
        PointKind::Overline => stone.makes_overline(),
        _ => true,
    };
    unless(is_of_kind, Fault::OtherFoul)
}
