//! Playing on the whole screen: drawing, waiting for keys, and leaving the terminal as it was found.

use std::{
    io::{self, IsTerminal},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use anyhow::Context;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use super::{
    controls::{Controls, is_quit},
    draw,
    instruction::Instruction,
    session::Session,
};
use crate::signals::{self, Catch};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(100);

/// Gives the terminal back on every way out. For a panic ratatui does so before the message.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // A terminal that has gone needs no mending.
        drop(ratatui::try_restore());
    }
}

pub fn run(session: &mut Session) -> anyhow::Result<()> {
    let signalled = signals::catch(Catch::All);
    let _restore = Restore;
    let mut terminal = ratatui::try_init().context("this terminal cannot be drawn on")?;
    let mut controls = Controls::new(session);
    // On a terminal that has hung up, crossterm's read never returns; so it has its own thread.
    let (sender, events) = mpsc::channel();
    // Ctrl-C comes as a key, and must not wait for goren's move. Otherwise the keys before it go first.
    let is_thinking = Arc::new(AtomicBool::new(false));
    let read = {
        let (is_thinking, signalled) = (is_thinking.clone(), signalled.clone());
        move || {
            let event = event::read();
            if is_thinking.load(Relaxed) && matches!(&event, Ok(Event::Key(key)) if is_quit(key)) {
                signalled.cancel();
            }
            event
        }
    };
    thread::Builder::new().spawn(move || while sender.send(read()).is_ok() {})?;
    session.engines.stop_on(signalled.clone());
    while !signalled.is_cancelled() {
        terminal.draw(|frame| draw::draw(frame, session, &controls))?;
        if session.sitting().is_opponents_turn() {
            is_thinking.store(true, Relaxed);
            let announcement = session.let_goren_act();
            is_thinking.store(false, Relaxed);
            controls.announce(&announcement.unwrap_or_default());
            continue;
        }
        match controls.next_instruction() {
            Some(Instruction::Quit) => break,
            Some(instruction) => {
                controls.perform(instruction, session);
                continue;
            }
            None => {}
        }
        let event = loop {
            if signalled.is_cancelled() || !io::stdin().is_terminal() {
                return Ok(());
            }
            match events.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                event => break event??,
            }
        };
        if let Event::Key(key) = event
            && key.kind != KeyEventKind::Release
        {
            controls.press(key, session);
        }
    }
    Ok(())
}
