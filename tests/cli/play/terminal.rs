//! The game on a whole screen, through a pseudo-terminal.

use std::{
    fs::{self, File},
    io::{Read, Write},
    process::{Child, Command},
};

use rustix::{
    fs::{Mode, OFlags},
    io::{FdFlags, fcntl_setfd},
    process::{Pid, Signal, kill_process},
    pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt},
    termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize},
};
use serde_json::json;

use super::saved_moves;
use crate::{patience::eventually, run::Scratch};

const LEAVE_SCREEN: &str = "\x1b[?1049l";

struct Session {
    child: Child,
    keyboard: File,
    folder: Scratch,
    shown: String,
}

impl Session {
    fn new(options: &[&str]) -> Self {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&keyboard, FdFlags::CLOEXEC).unwrap();
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let name = ptsname(&keyboard, Vec::new()).unwrap();
        let device = rustix::fs::open(name, flags, Mode::empty()).unwrap();
        tcsetwinsize(&device, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let (folder, end) = (Scratch::new(), || device.try_clone().unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_goren"));
        command.arg("play").args(options).env("TERM", "xterm").current_dir(folder.path(""));
        let child = command.stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let mut session = Self { child, keyboard: keyboard.into(), folder, shown: String::new() };
        while !session.shown.contains("Black>") {
            assert!(session.read(), "{}", session.shown);
        }
        assert!(!session.is_sane());
        session
    }

    /// Returns false once the program has closed the terminal.
    fn read(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.keyboard.read(&mut bytes).unwrap_or(0);
        self.shown += &String::from_utf8_lossy(&bytes[..count]);
        count > 0
    }

    fn is_sane(&self) -> bool {
        let modes = tcgetattr(&self.keyboard).unwrap().local_modes;
        modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn saved(&self) -> String {
        self.folder.path("goren-game.sgf")
    }

    fn wait_for_a_save(&self) {
        assert!(eventually(|| fs::exists(self.saved()).unwrap()));
    }

    fn end(&mut self) {
        while self.read() {}
        self.child.wait().unwrap();
    }
}

#[test]
fn keys_and_typed_points_play_and_quitting_saves() {
    let mut session = Session::new(&[]);
    let (up, right, undo, quit) = ("\x1b[A", "\x1b[C", "\x1a", "\x03");
    session.press(&format!("\r{up}{right}\rj8\ra1\r{undo}k8\r{quit}"));
    session.end();
    assert!(session.is_sane() && session.shown.contains(LEAVE_SCREEN));
    assert_eq!(saved_moves(&session.saved()), json!(["h8", "i9", "j8", "k8"]));
}

#[test]
fn a_signal_leaves_the_terminal_sane_and_the_game_saved() {
    for signal in crate::run::ending_signals().chain([Signal::KILL]) {
        let mut session = Session::new(&[]);
        session.press("h8\r");
        session.wait_for_a_save();
        kill_process(Pid::from_child(&session.child), signal).unwrap();
        session.end();
        // No program can act on a kill; it stands here for the worst of crashes.
        assert!(signal == Signal::KILL || session.is_sane(), "{signal:?}");
        assert_eq!(saved_moves(&session.saved()), json!(["h8"]));
    }
}

#[test]
fn a_blind_game_shows_nothing_until_it_stops() {
    let mut session = Session::new(&["--blind"]);
    session.press("h8 a1 i8 a2 j8 a3 k8 a4 l8\ra5\rquit\r");
    session.end();
    let (during, after) = session.shown.split_once(LEAVE_SCREEN).unwrap();
    assert!(!["wins", "over", "·"].iter().any(|hint| during.contains(hint)), "{during}");
    assert!(after.contains("Black made five first, with their 5th stone."), "{after}");
}

#[test]
fn closing_the_terminal_ends_the_program() {
    let mut session = Session::new(&[]);
    session.press("h8\r");
    session.wait_for_a_save();
    drop(session.keyboard);
    let ended = eventually(|| session.child.try_wait().unwrap().is_some());
    session.child.kill().unwrap();
    assert!(ended);
}
