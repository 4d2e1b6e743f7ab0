//! An answer on the terminal.

use goren_records::Diagram;
use goren_solver::{Estimate, Outcome, Progress};
use goren_study::SolveReport;

use crate::terminal::{self, STRONG, spaced};

pub fn answer(report: &SolveReport, is_saved: bool) -> String {
    let SolveReport { problem, answer, .. } = report;
    let likely = Vec::from_iter(report.estimate_to_show().and_then(Estimate::point));
    let claim = answer.atlas.filter(|_| answer.result == Outcome::Unknown);
    let claimed = Vec::from_iter(claim.and_then(|claim| claim.point));
    let diagram = Diagram::of_game(&problem.game)
        .rule_assumed(problem.rule_assumed)
        .line(&answer.line)
        .mark(&answer.moves, '!', "wins too")
        .mark(&claimed, '*', "wins by the atlas")
        .mark(&likely, '~', "best by estimate");
    let mut text = format!("{STRONG}{}{STRONG:#}\n", report.headline());
    let remarks = report.remarks().into_iter().chain(advice(report, is_saved).map(str::to_owned));
    text.extend(remarks.map(|remark| remark + "\n"));
    text += &format!("\n{}", terminal::board(&diagram));
    if answer.result != Outcome::Over {
        text += &terminal::effort(answer.nodes, answer.ms);
    }
    text
}

/// What to type next.
fn advice(report: &SolveReport, is_saved: bool) -> Option<&'static str> {
    let SolveReport { problem, answer, interrupted, .. } = report;
    Some(match answer.result {
        Outcome::Over if !problem.game.moves().is_empty() => {
            "To solve an earlier position, give --at N; `goren review` goes through them all."
        }
        Outcome::Unknown if is_saved => "To go on from the checkpoint, run the same command again.",
        Outcome::Unknown if answer.atlas.is_some() && !problem.options.follows_atlas => {
            "To prove it again, give --hints atlas --time 0."
        }
        Outcome::Unknown if *interrupted => return None,
        Outcome::Unknown if problem.options.nodes.is_some_and(|limit| answer.nodes >= limit) => {
            "To search further, raise --nodes."
        }
        Outcome::Unknown => "To search further, raise --time.",
        _ => return None,
    })
}

/// The live line of a long search.
pub fn progress(progress: &Progress) -> String {
    let mut parts = vec![terminal::count(progress.nodes, "node")];
    if let Some(plies) = progress.plies {
        let result = if progress.result == Outcome::Loss { "loses" } else { "wins" };
        parts.push(format!("{result} within {plies}"));
    }
    if progress.ruled_out > 0 {
        parts.push(format!("no win within {}", progress.ruled_out));
    }
    if let Some((done, total)) = progress.hinted {
        parts.push(format!("{done} of {total} positions of the hints searched"));
        return parts.join(", ");
    }
    if let Some((refuted, replies)) = progress.replies {
        parts.push(format!("{refuted} of {replies} replies refuted"));
    }
    if !progress.line.is_empty() {
        parts.push(format!("on {}", spaced(&progress.line)));
    }
    parts.join(", ")
}
