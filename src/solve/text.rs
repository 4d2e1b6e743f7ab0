//! An answer in words.

use goren_records::Diagram;
use goren_rules::Move;
use goren_solver::{Mode, Outcome, Progress};

use super::Solved;
use crate::{
    board, judge,
    terminal::{self, STRONG},
    wording::{effort, either, length, means, sought, spaced},
};

pub(super) fn of(solved: &Solved) -> String {
    let Solved { question, answer, .. } = solved;
    let diagram = Diagram::of_game(&question.game)
        .rule_assumed(question.rule_assumed)
        .line(&answer.line)
        .mark(&answer.moves, '!', "wins too");
    let mut text = format!("{STRONG}{}{STRONG:#}\n", sentence(solved));
    for remark in remarks(solved) {
        text += &format!("{remark}\n");
    }
    text += &format!("\n{}", board::styled(&diagram));
    if answer.result != Outcome::Over {
        text += &effort(answer.nodes, answer.ms);
    }
    text
}

fn sentence(Solved { question, answer, search }: &Solved) -> String {
    let mover = question.game.position().to_move().title();
    let (length, sought) = (length(answer), sought(question.mode, question.depth));
    let (first, full) = (either(&answer.moves), question.mode == Mode::Full);
    match answer.result {
        Outcome::Win
            if answer.plies == Some(1) && (search.options.shortest || !search.options.all) =>
        {
            format!("{mover} wins at once with {first}.")
        }
        Outcome::Win if answer.plies == Some(1) => format!("{mover} wins with {first}."),
        Outcome::Win
            if search.options.all && !search.options.shortest && answer.moves.len() > 1 =>
        {
            format!("{mover} wins{}, starting with {first}.", means(question.mode))
        }
        Outcome::Win => {
            format!("{mover} wins{} {length}, starting with {first}.", means(question.mode))
        }
        Outcome::Loss => format!("{mover} loses {length}, whatever the defence."),
        Outcome::None if full => format!("Neither side has a {sought}."),
        Outcome::None => format!("{mover} has no {sought}."),
        Outcome::Over => format!("The game is over. {}", judge::sentence(&question.game)),
        _ => {
            let whom = if full { "either side" } else { mover };
            let end = if search.interrupted { "the interruption" } else { "the limit" };
            format!("Unknown: no {sought} was found for {whom} before {end}; there may be one.")
        }
    }
}

fn remarks(Solved { question, answer, search }: &Solved) -> Vec<String> {
    let mut remarks = Vec::new();
    if answer.line.len() > 1 {
        remarks.push(format!("Main line: {}", spaced(&answer.line)));
    }
    if answer.moves.len() > 8 {
        remarks.push(format!("Winning moves: {}", spaced(&answer.moves)));
    }
    if !answer.undecided.is_empty() && answer.result == Outcome::Win {
        let count = terminal::count(answer.undecided.len() as u64, "other first move");
        remarks.push(format!("The search ended with {count} undecided; more may win."));
    }
    let unsettled = search.options.shortest && !answer.shortest;
    match answer.result {
        Outcome::Win | Outcome::Loss if unsettled => {
            remarks.push("The search ended before this was proved the quickest.".to_owned());
        }
        Outcome::Unknown if search.is_saved => {
            remarks.push("To go on from the checkpoint, run the same command again.".to_owned())
        }
        Outcome::Over if !question.game.moves().is_empty() => remarks.push(
            "To solve an earlier position, give --at N; `goren review` goes through them all."
                .to_owned(),
        ),
        Outcome::Win
            if search.options.all
                && !search.options.shortest
                && answer.moves.len() > 1
                && answer.line.len() > 1 =>
        {
            remarks.push(format!(
                "The main line is that of {}, which wins {}.",
                answer.line[0],
                length(answer)
            ));
        }
        Outcome::Unknown if !search.interrupted => {
            let spent = search.options.nodes.is_some_and(|limit| answer.nodes >= limit);
            let flag = if spent { "--nodes" } else { "--time" };
            remarks.push(format!("To search further, raise {flag}."));
        }
        _ => {}
    }
    if search.ruled_out > 0
        && (answer.result == Outcome::Unknown || unsettled && answer.plies.is_some())
    {
        let mover = question.game.position().to_move().title();
        remarks.push(format!("{mover} has no {}.", sought(question.mode, Some(search.ruled_out))));
    }
    if answer.result == Outcome::Loss && question.game.moves().last() == Some(&Move::Pass) {
        remarks.push("That is by the board alone: a second pass now would draw.".to_owned());
    }
    remarks
}

/// The live line of a long search.
pub(super) fn progress(progress: &Progress) -> String {
    let mut parts = vec![terminal::count(progress.nodes, "node")];
    if let Some(plies) = progress.plies {
        let result = if progress.result == Outcome::Loss { "loses" } else { "wins" };
        parts.push(format!("{result} within {plies}"));
    }
    if progress.ruled_out > 0 {
        parts.push(format!("no win within {}", progress.ruled_out));
    }
    if let Some((refuted, replies)) = progress.replies {
        parts.push(format!("{refuted} of {replies} replies refuted"));
    }
    if !progress.line.is_empty() {
        parts.push(format!("on {}", spaced(&progress.line)));
    }
    parts.join(", ")
}
