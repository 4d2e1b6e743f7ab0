//! The cursor and the line being typed, and what each key does to them.

use std::collections::VecDeque;

use goren_rules::Point;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{instruction::Instruction, session::Session};

/// What is on the screen beside the game.
pub struct Controls {
    pub cursor: Point,
    pub typed: String,
    /// What came of the last instruction.
    pub news: Result<String, String>,
    /// Instructions that are yet to be carried out. goren answers each before the next.
    waiting: VecDeque<Instruction>,
}

impl Controls {
    pub fn new(session: &Session) -> Self {
        let middle = session.game().start().size().get() / 2;
        let cursor = Point::new(middle, middle).expect("the middle is on the board");
        Self { cursor, typed: String::new(), news: Ok(String::new()), waiting: VecDeque::new() }
    }

    pub fn press(&mut self, key: KeyEvent, session: &Session) {
        match self.instructions(key, session) {
            Ok(instructions) => self.waiting.extend(instructions),
            Err(error) => self.news = Err(format!("{error:#}")),
        }
    }

    pub fn next_instruction(&mut self) -> Option<Instruction> {
        self.waiting.pop_front()
    }

    pub fn perform(&mut self, instruction: Instruction, session: &mut Session) {
        let point = if let Instruction::Play(next) = instruction { next.point() } else { None };
        let news = session.perform(instruction);
        self.news = news.map(Option::unwrap_or_default).map_err(|error| format!("{error:#}"));
        match self.news {
            Ok(_) => self.cursor = point.unwrap_or(self.cursor),
            Err(_) => self.waiting.clear(),
        }
    }

    /// Adds to the news, since goren may take several actions in a row.
    pub fn announce(&mut self, announcement: &str) {
        let earlier = self.news.as_deref().unwrap_or_default();
        self.news = Ok(format!("{earlier} {announcement}").trim_start().to_owned());
    }

    fn instructions(
        &mut self,
        key: KeyEvent,
        session: &Session,
    ) -> anyhow::Result<Vec<Instruction>> {
        // AltGr, which some keyboards need for plain signs, comes as Control with Alt.
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            _ if is_quit(&key) => return Ok(vec![Instruction::Quit]),
            KeyCode::Char('z') if is_control => return Ok(vec![Instruction::Undo]),
            KeyCode::Char('y') if is_control => return Ok(vec![Instruction::Redo]),
            KeyCode::Char('t') if is_control => return Ok(vec![Instruction::Hint]),
            KeyCode::Char('s') if is_control => return Ok(vec![Instruction::Save(None)]),
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => {
                return Ok(Vec::from_iter(
                    (!session.blind).then(|| Instruction::Play(self.cursor.into())),
                ));
            }
            KeyCode::Enter => return Instruction::parse_line(&std::mem::take(&mut self.typed)),
            // Pasted lines end in a line feed, which a raw terminal reports as Control-J.
            KeyCode::Char('j') if is_control => {
                return Instruction::parse_line(&std::mem::take(&mut self.typed));
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Char('h') if is_control => drop(self.typed.pop()),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Char('u') if is_control => self.typed.clear(),
            KeyCode::Char(c) if !is_control => self.typed.push(c),
            KeyCode::Left => self.shift(session, -1, 0),
            KeyCode::Right => self.shift(session, 1, 0),
            KeyCode::Up => self.shift(session, 0, 1),
            KeyCode::Down => self.shift(session, 0, -1),
            _ => {}
        }
        Ok(Vec::new())
    }

    fn shift(&mut self, session: &Session, right: i8, up: i8) {
        self.news = Ok(String::new());
        let column = self.cursor.column().saturating_add_signed(right);
        let moved = Point::new(column, self.cursor.row().saturating_add_signed(up));
        let size = session.game().start().size();
        self.cursor = moved.filter(|&point| size.contains(point)).unwrap_or(self.cursor);
    }
}

pub fn is_quit(key: &KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd' | 'q'))
}
