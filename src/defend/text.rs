//! The defences in words.

use goren_records::Diagram;
use goren_rules::Point;
use goren_solver::{Defence, Outcome};

use crate::{
    board, judge,
    session::Question,
    terminal::{self, STRONG},
    wording::{effort, either, length, sought, spaced},
};

/// A longer list is counted, and left off the board.
const MOST_LISTED: usize = 40;

pub(super) fn of(question: &Question, defence: &Defence) -> String {
    let diagram = Diagram::of_game(&question.game).rule_assumed(question.rule_assumed);
    if question.game.verdict().is_some() {
        let (verdict, board) = (judge::sentence(&question.game), board::styled(&diagram));
        return format!("{STRONG}The game is over. {verdict}{STRONG:#}\n\n{board}");
    }
    let Defence { threat, defences, losing, unknown, winning, delaying, .. } = defence;
    let set_apart = |point: &&Point| winning.contains(point) || delaying.contains(point);
    let holding: Vec<_> = defences.iter().filter(|point| !set_apart(point)).copied().collect();

    let mut text = format!("{STRONG}{}{STRONG:#}\n", sentence(question, defence, &holding));
    if threat.result == Outcome::Win {
        text += &format!("Threat: {}\n", spaced(&threat.line));
    }
    let opponent = (!question.game.position().to_move()).title();
    let holds =
        format!("Defences, which leave {opponent} no {}", sought(question.mode, question.depth));
    let lists = [
        (winning, '!', "wins", "Winning moves"),
        (&holding, '+', "holds", &*holds),
        (delaying, '~', "only delays", "Fours that only put the threat off"),
        (unknown, '?', "undecided", "Undecided when the search ended"),
        (losing, '^', "loses", "Losing"),
    ];
    let mut diagram = diagram;
    for (points, sign, meaning, heading) in lists.into_iter().filter(|list| !list.0.is_empty()) {
        if points.len() > MOST_LISTED {
            text += &format!(
                "{heading}: {} (--json lists them)\n",
                terminal::count(points.len() as u64, "move")
            );
        } else {
            text += &format!("{heading}: {}\n", spaced(points));
            diagram = diagram.mark(points, sign, meaning);
        }
    }
    if !unknown.is_empty() {
        text += "To decide more, raise --time or --nodes, or limit the length with --depth.\n";
    }
    format!("{text}\n{}{}", board::styled(&diagram), effort(defence.nodes, defence.ms))
}

fn sentence(question: &Question, defence: &Defence, holding: &[Point]) -> String {
    let mover = question.game.position().to_move();
    let (mover, opponent) = (mover.title(), (!mover).title());
    let sought = sought(question.mode, question.depth);
    let threat = match defence.threat.result {
        Outcome::Win => format!("{opponent} threatens to win {}", length(&defence.threat)),
        Outcome::Unknown => format!("No {sought} was found for {opponent} after a pass"),
        _ => format!("{opponent} threatens no {sought}"),
    };
    let threatened = defence.threat.result == Outcome::Win;
    let remedy = if !defence.winning.is_empty() {
        format!("{mover} wins first with {}", either(&defence.winning))
    } else if defence.losing.is_empty() && defence.unknown.is_empty() && !holding.is_empty() {
        format!("every move of {mover}'s holds")
    } else if !holding.is_empty() && (threatened || holding.len() <= MOST_LISTED) {
        format!("{mover} holds with {}", either(holding))
    } else if !holding.is_empty() {
        format!("{} of {mover}'s moves are proved to hold", holding.len())
    } else if !defence.unknown.is_empty() {
        format!("no defence for {mover} was proved before the search ended")
    } else if !defence.delaying.is_empty() {
        format!("{mover} can only put it off with a four")
    } else {
        format!("{mover} has no defence")
    };
    format!("{threat}; {remedy}.")
}
