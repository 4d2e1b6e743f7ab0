//! An audit on the terminal.

use goren_records::Diagram;
use goren_solver::{Finding, FindingKind};
use goren_study::AuditReport;
use indicatif::HumanCount;

use crate::terminal::{self, STRONG, count, spaced};

/// So many findings get a board.
const MOST_SHOWN: usize = 5;
const KINDS: [FindingKind; 4] =
    [FindingKind::Losing, FindingKind::Missing, FindingKind::Open, FindingKind::Illegal];

pub fn report(report: &AuditReport, is_winner_guessed: bool, has_book: bool) -> String {
    let (audit, position) = (&report.audit, report.start.position());
    let mut text = format!("{STRONG}{}{STRONG:#}\n", report.headline());
    let assumed = if report.rule_assumed() { " (assumed; --rule names another)" } else { "" };
    text += &format!("Rule: {}{assumed}, {size}x{size}.", position.rule(), size = position.size());
    if is_winner_guessed {
        text += &format!(
            " The library seems to be for {}; --winner names the side.",
            audit.winner.title()
        );
    }
    text += &format!(
        "\n{}, of which {} end a line. {} that it lacks fell to a cheap search.\n",
        count(audit.positions, "position"),
        HumanCount(audit.leaves),
        count(audit.filled, "defence"),
    );
    text += &if audit.findings.is_empty() {
        "No findings.\n".to_owned()
    } else {
        table(&audit.findings)
    };
    text.extend(audit.findings.iter().take(MOST_SHOWN).map(|finding| shown(report, finding)));
    if let Some(more @ 1..) = audit.findings.len().checked_sub(MOST_SHOWN) {
        text += &format!(
            "\n--json lists the other {}, and -o writes all into the library.\n",
            count(more as u64, "finding")
        );
    }
    text += match (audit.sound, audit.unfinished, has_book) {
        (_, 1.., true) => "To go on, run the same command again.\n",
        (_, 1.., false) => "With --book FILE, a later run goes on where one has stopped.\n",
        (None, _, true) => "To search further, raise --time. What is proved is in the book.\n",
        (None, _, false) => {
            "To search further, raise --time; with --book FILE, nothing is proved twice.\n"
        }
        _ => "",
    };
    text + &terminal::effort(audit.nodes, audit.ms)
}

fn place(finding: &Finding) -> usize {
    usize::from(!finding.remains) + usize::from(!finding.hole)
}

fn table(findings: &[Finding]) -> String {
    let mut text =
        format!("\n{:8}{:>14}{:>14}{:>15}\n", "", "holes left", "holes mended", "in side lines");
    for kind in KINDS {
        let [left, mended, aside] = [0, 1, 2].map(|column| {
            HumanCount(
                findings
                    .iter()
                    .filter(|finding| finding.kind == kind && place(finding) == column)
                    .count() as u64,
            )
            .to_string()
        });
        text += &format!("{kind:8}{left:>14}{mended:>14}{aside:>15}\n");
    }
    text
}

fn shown(report: &AuditReport, finding: &Finding) -> String {
    let (game, better) = (report.game_of(finding), Vec::from_iter(finding.better));
    let played = Vec::from_iter(finding.line.get(game.moves().len()).and_then(|last| last.point()));
    let diagram = Diagram::of_game(&game)
        .rule_assumed(report.rule_assumed())
        .mark(&played, '?', "the library's move")
        .mark(&better, '!', "wins");
    let label = ["A hole", "A hole, mended", "In a side line"][place(finding)];
    format!(
        "\n{STRONG}{label}: {}{STRONG:#}\n{}\n\n{}",
        spaced(&finding.line),
        report.describe(finding),
        terminal::board(&diagram)
    )
}
