//! The kinds of puzzle: which a file's task is, and what each is called.

use goren_records::{Sought, Task};
use goren_solver::{PointKind, PuzzleKind};

/// The kind of puzzle that `task` is. Free play is none.
pub fn puzzle_kind(task: Task) -> Option<PuzzleKind> {
    Some(match task {
        Task::Vcf => PuzzleKind::Vcf,
        Task::ThreeMove => PuzzleKind::ThreeMove,
        Task::Vct => PuzzleKind::Vct,
        Task::Stones(stones) => PuzzleKind::Stones(stones.map(u32::from)),
        Task::DoubleKill => PuzzleKind::DoubleKill,
        Task::Find(sought) => PuzzleKind::Find(point_kind(sought)?),
        Task::FindPoints => PuzzleKind::FindPoints,
        _ => return None,
    })
}

fn point_kind(sought: Sought) -> Option<PointKind> {
    Some(match sought {
        Sought::OpenThree => PointKind::OpenThree,
        Sought::FreeingMove => PointKind::FreeingMove,
        Sought::ClosedThree => PointKind::ClosedThree,
        Sought::OpenFour => PointKind::OpenFour,
        Sought::PlainFour => PointKind::PlainFour,
        Sought::Foul => PointKind::Foul,
        Sought::DoubleThree => PointKind::DoubleThree,
        Sought::DoubleFour => PointKind::DoubleFour,
        Sought::Overline => PointKind::Overline,
        Sought::TrapDefence => PointKind::TrapDefence,
        Sought::VcfThreat => PointKind::VcfThreat,
        Sought::FourThreeThreat => PointKind::FourThreeThreat,
        Sought::DoubleFourThreat => PointKind::DoubleFourThreat,
        Sought::VcfDefence => PointKind::VcfDefence,
        Sought::CounterFourDefence => PointKind::CounterFourDefence,
        Sought::DoubleKillDefence => PointKind::DoubleKillDefence,
        Sought::FourThree => PointKind::FourThree,
        _ => return None,
    })
}

/// What one of the points that a puzzle asks for is called. The English takes an `s` for several.
pub(super) struct PointName {
    pub english: &'static str,
    pub chinese: &'static str,
}

pub(super) fn point_name(kind: PuzzleKind) -> PointName {
    let (english, chinese) = match kind {
        PuzzleKind::DoubleKill => ("double kill", "双杀点"),
        PuzzleKind::Find(PointKind::OpenThree) => ("open three", "活三点"),
        PuzzleKind::Find(PointKind::FreeingMove) => ("three-freeing move", "复活三点"),
        PuzzleKind::Find(PointKind::ClosedThree) => ("closed three", "眠三点"),
        PuzzleKind::Find(PointKind::OpenFour) => ("open four", "活四点"),
        PuzzleKind::Find(PointKind::PlainFour) => ("plain four", "冲四点"),
        PuzzleKind::Find(PointKind::Foul) => ("forbidden point", "禁手点"),
        PuzzleKind::Find(PointKind::DoubleThree) => ("double-three", "三三禁手点"),
        PuzzleKind::Find(PointKind::DoubleFour) => ("double-four", "四四禁手点"),
        PuzzleKind::Find(PointKind::Overline) => ("overline", "长连禁手点"),
        PuzzleKind::Find(PointKind::TrapDefence) => ("foul-trap defence", "防冲四抓禁点"),
        PuzzleKind::Find(PointKind::VcfThreat) => ("VCF threat", "做V点"),
        PuzzleKind::Find(PointKind::FourThreeThreat) => ("four-three threat", "做四三杀点"),
        PuzzleKind::Find(PointKind::DoubleFourThreat) => ("double-four threat", "做四四杀点"),
        PuzzleKind::Find(PointKind::VcfDefence) => ("VCF defence", "VCF 防点"),
        PuzzleKind::Find(PointKind::CounterFourDefence) => ("counter-four defence", "VCF 反防点"),
        PuzzleKind::Find(PointKind::DoubleKillDefence) => ("double-kill defence", "双杀防点"),
        PuzzleKind::Find(PointKind::FourThree) => ("two-move four-three", "两手四三胜点"),
        _ => ("point", "符合题意的点"),
    };
    PointName { english, chinese }
}
