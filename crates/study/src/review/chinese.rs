//! A review's comments in Simplified Chinese. They say what `story.rs` says, and no more is proved in them.

use goren_rules::Color;
use goren_solver::{Answer, Mark, MarkKind, Merit, Note, Outcome};

use super::ReviewReport;
use crate::words::{percent, spaced};

const fn side(color: Color) -> &'static str {
    match color {
        Color::Black => "黑方",
        Color::White => "白方",
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join("、")
}

fn win(answer: &Answer) -> String {
    format!("{} 手之内必胜：{}", answer.plies.unwrap_or(0), spaced(&answer.line))
}

pub const DRAWN_FROM_HERE: &str = "此后的局面都已证明是和棋。";

pub fn seems_better(note: &Note) -> String {
    format!("据估计，此手优于 {}。", note.played)
}

pub fn wins_by_force(winner: Color) -> String {
    format!("{}必胜。", side(winner))
}

pub fn summary(report: &ReviewReport) -> String {
    let review = &report.review;
    let numbers = |is_named: fn(&Note) -> bool| {
        listed(review.notes.iter().filter(|note| is_named(note)).map(|note| note.number))
    };
    let mut text = String::new();
    if review.interrupted {
        text += "复盘被中断，并不完整。";
    } else if let Some(winner) = review.notes.first().and_then(|note| note.forced_win) {
        text += &format!("{}从一开始就有必胜。", side(winner));
    }
    text += &match numbers(|note| note.mark.is_some()).as_str() {
        "" => "没有找到转折点。".to_owned(),
        marked => format!("转折点：第 {marked} 手。"),
    };
    let slipped = numbers(|note| note.slip.is_some());
    if !slipped.is_empty() {
        text += &format!("据估计，第 {slipped} 手是疑问手。");
    }
    if let Some(number) = review.drawn_from {
        text += &format!("第 {number} 手之后的局面都已证明是和棋。");
    }
    text
}

pub fn remarks(report: &ReviewReport, note: &Note) -> Vec<String> {
    let (mover, opponent) = (side(note.color), side(!note.color));
    let heading = format!("第 {} 手：{mover}的 {} ", note.number, note.played);
    let Some(mark) = &note.mark else {
        let Some(slip) = &note.slip else { return Vec::new() };
        return vec![
            format!("{heading}似乎是疑问手。"),
            format!("据估计，{mover}的得分率下降 {}。", percent(slip.lost)),
            format!("据估计更好：{}。", listed(&slip.better)),
        ];
    };
    let after = report.answer_after(note);
    let deed = match (mark.kind, mark.proved) {
        (MarkKind::Reversed, _) => "把必胜下成了必败".to_owned(),
        (MarkKind::MissedWin, true) => "错过了必胜".to_owned(),
        (MarkKind::MissedWin, false) => "可能错过了必胜".to_owned(),
        (MarkKind::HastenedLoss, _) => "让对方速胜，此前只有很深的胜法".to_owned(),
        _ if after.is_none() => "当场告负".to_owned(),
        _ => format!("让{opponent}有了必胜"),
    };
    let mut remarks = vec![format!("{heading}{deed}。")];
    if !mark.again.is_empty() {
        remarks.push(format!("{mover}连续 {} 次错过必胜。", mark.again.len() + 1));
    }
    if !mark.threat.is_empty() {
        remarks.push(format!("{opponent}此前已有杀棋：{}", spaced(&mark.threat)));
    }
    if let Some(after) = after.filter(|after| after.result == Outcome::Win) {
        remarks.push(format!("此后{opponent} {}", win(after)));
    }
    remarks.push(advice(note, mark));
    if mark.kind == MarkKind::AllowedWin && !mark.proved {
        remarks.push(format!("此手之前没有找到{opponent}的必胜，但可能已经存在。"));
    }
    remarks
}

pub fn advice(note: &Note, mark: &Mark) -> String {
    let better = listed(&mark.better);
    match mark.merit {
        Merit::PassDraws => "更好：停一手，即成和棋。".to_owned(),
        _ if mark.better.is_empty() => "没有找到更好的着法。".to_owned(),
        Merit::Wins if note.before.result == Outcome::Win => {
            format!("更好：{better}，{}", win(&note.before))
        }
        Merit::Wins => format!("更好：{better}，必胜。"),
        Merit::Defends => {
            let within = mark.within.map(|plies| format!(" {plies} 手之内的")).unwrap_or_default();
            let opponent = side(!note.color);
            format!("更好：{better}，{opponent}没有{within}连续进攻胜，但做棋仍可能取胜。")
        }
        _ => format!("也许更好：{better}，没有找到针对它的必胜。"),
    }
}
