//! How hard a puzzle is for a person. docs/puzzles.md gives the same sum.

use super::{PointKind, PuzzleKind};
use crate::{answer::Makes, board::CellSet};

/// The least points of grades 2 to 5.
const GRADES: [u32; 4] = [6, 10, 15, 21];
/// Tempting moves that add one point, and the most points that they add, so that a crowded board
/// alone does not make a puzzle hard.
const TEMPTATIONS_A_POINT: u32 = 3;
const MOST_FOR_TEMPTATIONS: u32 = 6;

#[derive(Default)]
pub(super) struct Difficulty {
    points: u32,
    /// The moves that force a reply at some turn of the solution, and fail there.
    pub tempting: CellSet,
}

impl Difficulty {
    /// What it takes to see any point of this `kind`.
    pub fn of_kind(kind: PuzzleKind) -> Self {
        use PointKind::{
            CounterFourDefence, DoubleFour, DoubleFourThreat, DoubleKillDefence, DoubleThree, Foul,
            FourThree, FourThreeThreat, FreeingMove, Overline, TrapDefence, VcfDefence, VcfThreat,
        };
        let points = match kind {
            PuzzleKind::Find(Foul | DoubleThree | DoubleFour | Overline) => 3,
            PuzzleKind::Find(FourThreeThreat | DoubleFourThreat | FreeingMove | TrapDefence) => 3,
            PuzzleKind::Find(VcfThreat | VcfDefence | CounterFourDefence) => 6,
            PuzzleKind::Find(FourThree | DoubleKillDefence) => 9,
            _ => 0,
        };
        Self { points, ..Self::default() }
    }

    /// Counts one of the points that a puzzle of this `kind` asks for.
    pub fn add_point(&mut self, kind: PuzzleKind) {
        if kind == PuzzleKind::DoubleKill {
            self.add(Makes::Vcf);
        } else {
            self.points += 1;
        }
    }

    /// Counts a move that has to be found. The less it forces, the harder it is to see.
    pub fn add(&mut self, makes: Makes) {
        self.points += match makes {
            Makes::Five => 0,
            Makes::Four => 1,
            Makes::Three => 3,
            Makes::Vcf => 6,
            Makes::Quiet => 9,
        };
    }

    pub fn grade(&self) -> u8 {
        let for_temptations =
            (self.tempting.len() as u32 / TEMPTATIONS_A_POINT).min(MOST_FOR_TEMPTATIONS);
        1 + GRADES.iter().filter(|&&least| self.points + for_temptations >= least).count() as u8
    }
}
