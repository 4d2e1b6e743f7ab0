//! A review on the terminal.

use goren_records::Diagram;
use goren_solver::Merit;
use goren_study::{ReviewReport, verdict};

use super::graph::graph;
use crate::{
    batch::Report,
    terminal::{self, STRONG},
};

impl Report for ReviewReport {
    fn text(&self) -> String {
        let Self { judgement, review, problem, record, .. } = self;
        let mut text = format!("{STRONG}{}{STRONG:#}\n", verdict(&problem.game));
        for (side, name) in [("Black", &record.info.black), ("White", &record.info.white)] {
            text.extend(name.as_deref().map(|name| format!("{side}: {}. ", terminal::clean(name))));
        }
        let assumed = if problem.rule_assumed { " (assumed)" } else { "" };
        text +=
            &format!("Rule: {}{assumed}, {size}x{size}.\n", judgement.rule, size = judgement.size);
        if let Some(claimed) = judgement.recorded.filter(|_| judgement.contradicted) {
            text +=
                &format!("The file gives the result as {claimed}, which the board contradicts.\n");
        }
        text += &format!("{}\n", self.summary());
        text.extend(graph(&review.notes).map(|graph| format!("\n{graph}")));

        for note in &review.notes {
            let [headline, details @ ..] = &self.remarks(note)[..] else { continue };
            let Some(mark) = &note.mark else {
                text += &format!("\n{headline}\n{}\n", details.join(" "));
                continue;
            };
            let before = problem.game.truncated(note.number - 1);
            let played = Vec::from_iter(note.played.point());
            let line = if mark.merit == Merit::Wins { &note.before.line[..] } else { &[] };
            let diagram = Diagram::of_game(&before)
                .rule_assumed(problem.rule_assumed)
                .line(line)
                .mark(&played, '?', "played")
                .mark(&mark.better, '!', "better");
            let (details, board) = (details.join("\n"), terminal::board(&diagram));
            text += &format!("\n{STRONG}{headline}{STRONG:#}\n{details}\n\n{board}");
        }
        text.extend(self.ending().map(|ending| format!("\n{ending}\n")));
        text
    }
}
