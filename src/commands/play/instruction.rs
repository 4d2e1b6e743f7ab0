//! What the players may type.

use std::path::PathBuf;

use anyhow::anyhow;
use goren_rules::{Action, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// A move. Where a fifth move is to be offered or picked, a point does that.
    Play(Move),
    /// Any other step of an opening procedure, or a resignation.
    Act(Action),
    Hint,
    Undo,
    Redo,
    Save(Option<PathBuf>),
    Quit,
}

impl Instruction {
    /// Everything on a typed line, or an error if any of it is not understood.
    pub fn parse_line(line: &str) -> anyhow::Result<Vec<Self>> {
        let mut instructions = Vec::new();
        let mut rest = line.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let word = take_word(&mut rest);
            match &*word {
                "undo" | "u" => instructions.push(Self::Undo),
                "redo" => instructions.push(Self::Redo),
                "hint" | "?" => instructions.push(Self::Hint),
                "quit" | "q" | "stop" | "exit" => instructions.push(Self::Quit),
                "save" => {
                    let name = std::mem::take(&mut rest).trim_end();
                    instructions.push(Self::Save((!name.is_empty()).then(|| name.into())));
                }
                "declare" | "offer" | "pick" => {
                    let action = format!("{word}={}", take_word(&mut rest)).parse();
                    let example = if word == "declare" { "2" } else { "g7" };
                    let mend = |_| anyhow!("{word} is not whole; type it as {word} {example}");
                    instructions.push(Self::Act(action.map_err(mend)?));
                }
                _ => instructions.extend(moves_or_action(&word)?),
            }
        }
        Ok(instructions)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;_=，、；".contains(c)
}

/// The next word of `rest`, in plain lower case.
fn take_word(rest: &mut &str) -> String {
    let (word, after) = rest.split_once(is_gap).unwrap_or((rest, ""));
    *rest = after.trim_start_matches(is_gap);
    word.chars().map(narrow).collect::<String>().to_ascii_lowercase()
}

fn moves_or_action(word: &str) -> anyhow::Result<Vec<Instruction>> {
    let action = || Some(vec![Instruction::Act(word.parse().ok()?)]);
    split_moves(word).or_else(action).ok_or_else(|| {
        let word: String = word.chars().take(30).collect();
        let mend = match word.parse::<u8>() {
            Ok(count) => format!("to declare so many fifth moves, type declare {count}"),
            Err(_) => "type a point such as h8, pass, hint, undo, save or quit".to_owned(),
        };
        anyhow!("{word:?} is not a move; {mend}")
    })
}

/// The plain form of what a Chinese or Japanese keyboard types.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    }
}

/// Moves run together, as in `h8i9`, perhaps after a move number such as `1.`.
fn split_moves(word: &str) -> Option<Vec<Instruction>> {
    let numbered = word.split_once('.').filter(|(number, _)| number.parse::<u16>().is_ok());
    let (mut rest, mut moves) = (numbered.map_or(word, |(_, rest)| rest), Vec::new());
    while !rest.is_empty() {
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let next;
        (next, rest) =
            rest.split_at_checked(if rest.starts_with("pass") { 4 } else { 1 + digits })?;
        moves.push(Instruction::Play(next.parse().ok()?));
    }
    Some(moves)
}
