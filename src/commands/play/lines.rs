//! Playing line by line: from a pipe, or at a terminal that has no screen to draw on.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, bail};
use goren_records::{Diagram, TextReader};

use super::{instruction::Instruction, session::Session};
use crate::{exit::Status, terminal};

const LINE_BYTES: u64 = 1 << 16;

pub fn run(session: &mut Session, is_typed: bool) -> anyhow::Result<Status> {
    let mut input = BufReader::new(TextReader::new(io::stdin()));
    let mut status = Status::Answered;
    let_goren_act(session);
    for number in 1_u64.. {
        if is_typed {
            prompt(session);
        }
        let mut line = Vec::new();
        let read = input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line);
        match read.context("standard input cannot be read")? as u64 {
            0 => break,
            LINE_BYTES => {
                bail!("line {number} is too long for a game; give a move or a few a line")
            }
            _ => {}
        }
        let mut refuse = |error: anyhow::Error| {
            terminal::error(format_args!("line {number}: {error:#}"));
            // A person tries again; a pipe has sent a game other than the one now on the board.
            status = if is_typed { status } else { Status::BadInput };
        };
        let instructions = Instruction::parse_line(&String::from_utf8_lossy(&line));
        for instruction in instructions.map_err(&mut refuse).unwrap_or_default() {
            if instruction == Instruction::Quit {
                return Ok(status);
            }
            let was_saved = session.unsaved.is_none();
            let is_hint = instruction == Instruction::Hint;
            match session.perform(instruction) {
                Ok(Some(hint)) if is_hint => terminal::print(&format!("{hint}\n")),
                Ok(news) => news.into_iter().for_each(terminal::note),
                Err(error) => refuse(error),
            }
            let_goren_act(session);
            session.unsaved.iter().filter(|_| was_saved).for_each(terminal::warn);
        }
    }
    Ok(status)
}

fn let_goren_act(session: &mut Session) {
    while let Some(announcement) = session.let_goren_act() {
        terminal::print(&format!("{announcement}\n"));
    }
}

fn prompt(session: &Session) {
    if !session.blind {
        let diagram = Diagram::of_game(session.game()).rule_assumed(session.rule_assumed).mark(
            session.sitting().offers(),
            '+',
            "offered",
        );
        terminal::print(&terminal::board(&diagram));
    }
    terminal::print(&format!("{} > ", session.status()));
}
