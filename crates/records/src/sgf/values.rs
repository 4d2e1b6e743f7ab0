//! What SGF's values mean, in the dialects of the programs that write them.

use std::borrow::Cow;

use goren_rules::{Color, Rule};

use crate::{GameResult, text::with_plain_breaks};

/// Goes where a JSON position's `id` would otherwise be lost; the value is the `id` as JSON.
pub const ID: &str = "GID";

/// A puzzle's [`Task`](crate::Task).
pub const TASK: &str = "TASK";
/// The answer that a puzzle's book gives, as a move string.
pub const ANSWER: &str = "ANSWER";
/// The rejected fifth moves, as a move string.
pub const REJECTED_FIFTHS: &str = "ALT";

pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(['[', ']', '\\']) {
        return text.into();
    }
    let escaped = text.replace('\\', r"\\").replace(']', r"\]");
    // A text that ends like the start of a move would be taken for one that has lost its `]`.
    let is_doubtful = super::lexer::swallows(&escaped).is_some();
    if is_doubtful { escaped.replace('[', r"\[") } else { escaped }.into()
}

/// Takes out the escapes and the soft line breaks, and makes every line break a LF.
pub fn unescape(value: &str) -> String {
    let value = with_plain_breaks(value);
    let (mut text, mut escaped) = (String::with_capacity(value.len()), false);
    for c in value.chars() {
        let was_escaped = std::mem::replace(&mut escaped, false);
        match c {
            '\n' if was_escaped => {}
            '\\' if !was_escaped => escaped = true,
            _ => text.push(c),
        }
    }
    text
}

/// The rule that a name implies, be it of a rule, an opening rule or a league.
pub fn rule_named(name: &str) -> Option<Rule> {
    const RENJU: [&str; 11] = [
        "renju",
        "soosyrv",
        "soosõrv",
        "taraguchi",
        "yamaguchi",
        "tarannikov",
        "sakata",
        "jonsson",
        "連珠",
        "连珠",
        "有禁",
    ];
    let name = name.trim().to_lowercase();
    let has = |word: &str| name.contains(word);
    Some(match name.as_str() {
        "0" | "free" => Rule::Freestyle,
        "1" => Rule::Standard,
        "4" => Rule::Renju,
        "8" => Rule::CaroOverline,
        "9" => Rule::Caro,
        _ if has("caro") && has("overline") => Rule::CaroOverline,
        _ if name.starts_with("caro") => Rule::Caro,
        _ if has("freestyle")
            || has("free-style")
            || has("fastgame")
            || has("无禁")
            || has("無禁") =>
        {
            Rule::Freestyle
        }
        _ if RENJU.into_iter().any(has) => Rule::Renju,
        _ if name.split(|c: char| !c.is_alphabetic()).any(|word| word == "rif") => Rule::Renju,
        _ if has("standard") => Rule::Standard,
        _ => return None,
    })
}

/// The rule that a game's name gives, as some servers write it: `ann-bob(B) : RIF rule`.
pub fn rule_in_title(title: &str) -> Option<Rule> {
    let (_, name) = title.rsplit_once(':')?;
    name.to_lowercase().contains("rule").then(|| rule_named(name))?
}

pub fn rule_value(rule: Rule) -> String {
    let (first, rest) = rule.name().split_at(1);
    first.to_uppercase() + rest
}

pub fn outcome_named(value: &str) -> Option<GameResult> {
    let value = value.trim().to_lowercase();
    match value.split_once('+').unwrap_or((&value, "")) {
        (_, "draw") | ("0" | "draw" | "d" | "jigo" | "和棋" | "和", "") => {
            Some(GameResult::Draw)
        }
        ("b" | "black" | "黑胜" | "黑勝", _) => Some(GameResult::Win(Color::Black)),
        ("w" | "white" | "白胜" | "白勝", _) => Some(GameResult::Win(Color::White)),
        _ => crate::moves::outcome(&value),
    }
}

pub const fn outcome_value(outcome: GameResult) -> &'static str {
    match outcome {
        GameResult::Win(Color::Black) => "B+",
        GameResult::Win(Color::White) => "W+",
        GameResult::Draw => "0",
    }
}
