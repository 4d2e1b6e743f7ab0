//! Puzzles: is the task sound, how long is it, and is its solution the only one?

pub(crate) mod attempt;
mod counter_four;
mod defences;
mod duals;
mod fault;
mod grade;
mod kind;
mod points;
mod report;
mod shapes;
mod solution;

use goren_rules::{Move, Position};

pub use self::{
    attempt::{AttemptError, PuzzleAttempt},
    fault::Fault,
    kind::{PointKind, PuzzleKind},
    report::{Dual, PuzzleCheck},
};
use self::{duals::Turn, grade::Difficulty};
use crate::{
    answer::{Answer, Outcome},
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
/// No board has room for more of one colour.
const MOST_STONES: u32 = 26 * 26 / 2;
/// Nodes for a first look while mining. Most positions of a game have no win by threats, and one
/// that takes more is too long for a puzzle.
const NODES_TO_SPOT_A_WIN: u64 = 5_000;

/// What a check is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Report,
    /// It may give up on whatever is unlikely to be a unique puzzle.
    Mine,
    /// It seeks no duals.
    Solution,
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
            PuzzleKind::DoubleKill | PuzzleKind::Find(_) => return self.find_points(),
            PuzzleKind::FindPoints => return Ok(()),
        };
        match count {
            Some(_) if self.purpose == Purpose::Solution => {}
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
                (Purpose::Report | Purpose::Solution, 2) if most > THREE_MOVES => {
                    self.solve(&by_threats)?.is_some()
                }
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
        let most = most.map(|stones| stones.min(MOST_STONES));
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

/// Runs `task` after `line`, which the attacker begins.
fn after_line<T>(
    search: &mut Search<'_>,
    line: &[Cell],
    task: &mut dyn FnMut(&mut Search<'_>) -> T,
) -> T {
    let attacker = search.attacker;
    match line {
        [] => task(search),
        [attack] => search.after(attacker, *attack, task),
        [attack, reply, rest @ ..] => search.after(attacker, *attack, |search| {
            search.after(!attacker, *reply, |search| after_line(search, rest, task))
        }),
    }
}
