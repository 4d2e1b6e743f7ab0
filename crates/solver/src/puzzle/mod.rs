//! Puzzles: is the task sound, how long is it, and is its solution the only one?

pub(crate) mod attempt;
mod duals;
mod grade;
mod report;
mod solution;
mod three;

use goren_rules::{Move, Position};

pub use self::{
    attempt::{AttemptError, PuzzleAttempt},
    report::{Dual, PuzzleCheck, PuzzleKind},
};
use self::{duals::Turn, grade::Difficulty, three::makes_open_three};
use crate::{
    answer::{Answer, Makes, Outcome},
    board::{Cell, CellSet},
    driver::{
        query::Query,
        root::Root,
        runner::{LimitReached, Runner},
    },
    options::{Mode, Options},
    search::{
        Count, Search,
        limits::{SearchLimits, Stop},
    },
    strategy::line::main_line,
};

const THREE_MOVES: u32 = 3;
/// Nodes for a first look while mining. Most positions of a game have no win by threats, and one
/// that takes more is too long for a puzzle.
const NODES_TO_SPOT_A_WIN: u64 = 5_000;

/// What a check is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Report,
    /// It may give up on whatever is unlikely to be a unique puzzle.
    Mine,
    /// It only learns what the task allows, and seeks no duals.
    Attempt,
}

/// It holds only what is proved so far, so that a limit may end it anywhere.
struct Checker<'a, 'l> {
    runner: &'a mut Runner,
    limits: &'a SearchLimits<'l>,
    position: &'a Position,
    purpose: Purpose,
    found: PuzzleCheck,
}

/// `runner` has `position` on its board. Without a `kind` it takes the first that the position has.
pub(crate) fn check(
    runner: &mut Runner,
    limits: &SearchLimits<'_>,
    position: &Position,
    kind: Option<PuzzleKind>,
    purpose: Purpose,
) -> PuzzleCheck {
    let found = PuzzleCheck::open(PuzzleKind::Vcf);
    let mut checker = Checker { runner, limits, position, purpose, found };
    let usual = [PuzzleKind::Vcf, PuzzleKind::ThreeMove, PuzzleKind::Vct, PuzzleKind::Stones(None)];
    let usual = &usual[..usual.len() - usize::from(purpose == Purpose::Mine)];
    for &kind in kind.as_ref().map_or(usual, std::slice::from_ref) {
        checker.found = PuzzleCheck::open(kind);
        if checker.check().is_err() || checker.found.sound != Some(false) {
            break;
        }
    }
    PuzzleCheck { nodes: limits.nodes(), ..checker.found }
}

impl Checker<'_, '_> {
    fn search<T>(
        &mut self,
        task: impl FnMut(&mut Search<'_>) -> Result<T, Stop>,
    ) -> Result<T, LimitReached> {
        self.runner.search(self.limits, self.position.to_move(), Mode::Full, task)
    }

    fn check(&mut self) -> Result<(), LimitReached> {
        let count = match self.found.kind {
            PuzzleKind::Vcf => self.by_fours()?,
            PuzzleKind::ThreeMove => {
                self.by_threats(THREE_MOVES)?.map(|_| Count::threats(THREE_MOVES))
            }
            PuzzleKind::Vct => self.by_threats(u32::MAX)?,
            PuzzleKind::Stones(stones) => self.by_stones(stones)?,
            PuzzleKind::DoubleKill => return self.double_kills(),
        };
        match count {
            Some(_) if self.purpose == Purpose::Attempt => {}
            Some(count) => self.find_duals(count)?,
            None => self.found = PuzzleCheck::unsound(self.found.kind),
        }
        Ok(())
    }

    /// Has `solve` look for a win, whose line is the solution until a better one is found.
    fn solve(&mut self, options: &Options) -> Result<Option<Answer>, LimitReached> {
        // A loss is no more than the lack of a win, so it is not sought.
        let root =
            Root { is_unseen: self.purpose == Purpose::Mine, ..Root::after_pass(self.position) };
        self.runner.tables.best = None;
        let (answer, replies) =
            Query::new(self.runner, self.limits, options, root, &mut |_| {}).answer();
        let Some(win) = self.runner.tables.best.take() else {
            return if answer.result == Outcome::Unknown { Err(LimitReached) } else { Ok(None) };
        };
        let board = self.runner.threads.board();
        let store = &self.runner.tables.store;
        self.found.solution =
            main_line(board, store, self.position.to_move(), win, &replies, |_, _| None);
        self.found.sound = Some(true);
        Ok(Some(answer))
    }

    fn by_fours(&mut self) -> Result<Option<Count>, LimitReached> {
        if self.solve(&Options { mode: Mode::Vcf, ..Options::default() })?.is_none() {
            return Ok(None);
        }
        self.found.solution = self.search(|search| search.shortest_vcf())?.expect("there is one");
        self.found.length = Some(self.found.solution.len() as u32 / 2);
        Ok(Some(Count::FOURS))
    }

    /// The least count of threats that wins, up to `most`.
    fn by_threats(&mut self, most: u32) -> Result<Option<Count>, LimitReached> {
        let limits = self.limits;
        let by_threats = Options { mode: Mode::Vct, ..Options::default() };
        for length in 1..=most {
            // Counting cannot end where there is no win, and the proof search can.
            let may_win = match (self.purpose, length) {
                (Purpose::Mine, 2) => {
                    limits.within(NODES_TO_SPOT_A_WIN, || self.solve(&by_threats))?.is_some()
                }
                (Purpose::Report | Purpose::Attempt, 4) => self.solve(&by_threats)?.is_some(),
                _ => true,
            };
            if !may_win {
                break;
            }
            let count = Count::threats(length);
            if self.search(|search| search.run(count, None))?.is_some() {
                self.found.sound = Some(true);
                self.found.length = Some(length);
                self.found.solution = self.search(|search| search.solution(count, None))?;
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    fn by_stones(&mut self, most: Option<u32>) -> Result<Option<Count>, LimitReached> {
        // No board has room for more.
        let most = most.map(|stones| stones.min(26 * 26 / 2));
        let depth = most.map(|stones| (2 * stones).saturating_sub(1));
        let Some(answer) = self.solve(&Options { shortest: true, depth, ..Options::default() })?
        else {
            return Ok(None);
        };
        if !answer.shortest {
            return Err(LimitReached);
        }
        let length = answer.ruled_out / 2 + 1;
        self.found.length = Some(length);
        self.found.stones.get_or_insert(length);
        Ok(Some(Count::Stones(most.unwrap_or(length))))
    }

    fn double_kills(&mut self) -> Result<(), LimitReached> {
        let position = self.position;
        let mut difficulty = Difficulty::default();
        for point in position.legal_points() {
            let attacker = position.to_move();
            let cell = Cell::from(point);
            // A trap on a foul also threatens to win in three plies, but is no three.
            let is_quiet_threat = match self.search(|search| search.makes(cell))? {
                Makes::Vcf => true,
                Makes::Three => !makes_open_three(position, point),
                _ => false,
            };
            if !is_quiet_threat {
                continue;
            }
            let kills = self.search(|search| {
                search.after(attacker, cell, |search| {
                    let board = &search.thread.board;
                    let has_four =
                        board.threatens_five(attacker) || board.threatens_five(!attacker);
                    Ok(!has_four && search.beats_every_reply(Count::threats(1))?)
                })
            })?;
            if kills {
                self.found.sound = Some(true);
                self.found.solution.push(point.into());
                difficulty.add(Makes::Vcf);
            } else {
                difficulty.tempting.insert(cell);
            }
        }
        match self.found.solution.len() as u32 {
            0 => self.found = PuzzleCheck::unsound(PuzzleKind::DoubleKill),
            points => {
                self.found.length = Some(points);
                self.found.unique = Some(true);
                self.found.grade = Some(difficulty.grade());
            }
        }
        Ok(())
    }

    fn find_duals(&mut self, mut count: Count) -> Result<(), LimitReached> {
        let line: Vec<Cell> = self.found.solution.iter().map(|&next| next.into()).collect();
        let line = &line[..line.len().saturating_sub(2)];
        let mut difficulty = Difficulty::default();
        let is_enough = self.purpose == Purpose::Mine;
        for at in (0..line.len()).step_by(2) {
            let turn = Turn { count, line: &line[at..] };
            let mut duals = CellSet::default();
            let searched = self.search(|search| {
                after_line(search, &line[..at], &mut |search| {
                    search.add_duals(&turn, is_enough, &mut duals, &mut difficulty)?;
                    let is_block = search.thread.board.threatens_five(!search.attacker);
                    let makes = if is_block { None } else { Some(search.makes(line[at])?) };
                    Ok((makes, search.count_after(count, line[at])))
                })
            });
            if !duals.is_empty() {
                let after: Vec<Move> = self.found.solution[..at].to_vec();
                self.found
                    .duals
                    .push(Dual { after, moves: duals.iter().filter_map(Cell::point).collect() });
                self.found.unique = Some(false);
                if is_enough {
                    return Ok(());
                }
            }
            let (makes, left) = searched?;
            makes.into_iter().for_each(|makes| difficulty.add(makes));
            count = left.expect("the solution meets the task");
        }
        self.found.unique = Some(self.found.duals.is_empty());
        self.found.grade = Some(difficulty.grade());
        Ok(())
    }
}

/// Runs `task` after `line`, which the attacker begins and the defender ends.
fn after_line<T>(
    search: &mut Search<'_>,
    line: &[Cell],
    task: &mut dyn FnMut(&mut Search<'_>) -> T,
) -> T {
    let [attack, reply, rest @ ..] = line else { return task(search) };
    let attacker = search.attacker;
    search.after(attacker, *attack, |search| {
        search.after(!attacker, *reply, |search| after_line(search, rest, task))
    })
}
