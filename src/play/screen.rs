//! Playing on the whole screen: the keys, and leaving the terminal as it was found.

use std::{
    io::{self, IsTerminal},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Context;
use goren_rules::Point;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{
    draw,
    table::{Request, Table},
};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(100);

/// What is on the screen beside the game.
pub struct Screen {
    pub cursor: Point,
    pub typed: String,
    /// What came of the last request.
    pub news: Result<String, String>,
}

/// Gives the terminal back on every way out. For a panic ratatui does so before the message.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // A terminal that has gone needs no mending.
        drop(ratatui::try_restore());
    }
}

pub fn run(table: &mut Table) -> anyhow::Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, signalled.clone())?;
    }
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, signalled.clone())?;

    let _restore = Restore;
    let mut terminal = ratatui::try_init().context("this terminal cannot be drawn on")?;
    let mut screen = Screen::new(table);
    // On a terminal that has hung up, crossterm's read never returns; so it has its own thread.
    let (sender, events) = mpsc::channel();
    thread::spawn(move || while sender.send(event::read()).is_ok() {});
    loop {
        terminal.draw(|frame| draw::draw(frame, table, &screen))?;
        let event = loop {
            if signalled.load(Ordering::Relaxed) || !io::stdin().is_terminal() {
                return Ok(());
            }
            match events.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                event => break event??,
            }
        };
        if let Event::Key(key) = event
            && key.kind != KeyEventKind::Release
            && !screen.press(key, table)
        {
            return Ok(());
        }
    }
}

impl Screen {
    fn new(table: &Table) -> Self {
        let middle = table.game().start().size().get() / 2;
        let cursor = Point::new(middle, middle).expect("the middle is on the board");
        Self { cursor, typed: String::new(), news: Ok(String::new()) }
    }

    /// Returns whether to go on.
    fn press(&mut self, key: KeyEvent, table: &mut Table) -> bool {
        let requests = self.requests(key, table).unwrap_or_else(|error| {
            self.news = Err(format!("{error:#}"));
            Vec::new()
        });
        for request in requests {
            if request == Request::Quit {
                return false;
            }
            let point = if let Request::Play(next) = request { next.point() } else { None };
            let news = table.obey(request);
            self.news = news.map(Option::unwrap_or_default).map_err(|error| format!("{error:#}"));
            if self.news.is_err() {
                break;
            }
            self.cursor = point.unwrap_or(self.cursor);
        }
        true
    }

    fn requests(&mut self, key: KeyEvent, table: &Table) -> anyhow::Result<Vec<Request>> {
        // AltGr, which some keyboards need for plain signs, comes as Control with Alt.
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char('c' | 'd' | 'q') if is_control => return Ok(vec![Request::Quit]),
            KeyCode::Char('z') if is_control => return Ok(vec![Request::Undo]),
            KeyCode::Char('y') if is_control => return Ok(vec![Request::Redo]),
            KeyCode::Char('s') if is_control => return Ok(vec![Request::Save(None)]),
            KeyCode::Enter | KeyCode::Char(' ') if self.typed.is_empty() => {
                return Ok(Vec::from_iter(
                    (!table.blind).then(|| Request::Play(self.cursor.into())),
                ));
            }
            KeyCode::Enter => return Request::parse_line(&std::mem::take(&mut self.typed)),
            // Pasted lines end in a line feed, which a raw terminal reports as Control-J.
            KeyCode::Char('j') if is_control => {
                return Request::parse_line(&std::mem::take(&mut self.typed));
            }
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Char('h') if is_control => drop(self.typed.pop()),
            KeyCode::Esc => self.typed.clear(),
            KeyCode::Char('u') if is_control => self.typed.clear(),
            KeyCode::Char(c) if !is_control => self.typed.push(c),
            KeyCode::Left => self.shift(table, -1, 0),
            KeyCode::Right => self.shift(table, 1, 0),
            KeyCode::Up => self.shift(table, 0, 1),
            KeyCode::Down => self.shift(table, 0, -1),
            _ => {}
        }
        Ok(Vec::new())
    }

    fn shift(&mut self, table: &Table, right: i8, up: i8) {
        self.news = Ok(String::new());
        let column = self.cursor.column().saturating_add_signed(right);
        let moved = Point::new(column, self.cursor.row().saturating_add_signed(up));
        let size = table.game().start().size();
        self.cursor = moved.filter(|&point| size.contains(point)).unwrap_or(self.cursor);
    }
}
