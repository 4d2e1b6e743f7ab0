//! Ctrl-C, and the other signals that ask a program to end.
//!
//! A command that has something to lose catches the first, and winds up. Any other signal ends the
//! program at once, but never before its temporary files are deleted.

use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use goren_solver::Cancel;
use signal_hook::{consts::SIGINT, low_level};

/// `timeout` signals a program and then its whole group. That is one request, not two.
const ECHO: Duration = Duration::from_millis(50);

/// Which signals a command winds up for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Catch {
    CtrlC,
    /// Also SIGTERM and SIGHUP.
    All,
}

struct SignalState {
    is_on: bool,
    catcher: Option<(Catch, Cancel)>,
    caught: Option<(i32, Instant)>,
}

static STATE: Mutex<SignalState> =
    Mutex::new(SignalState { is_on: false, catcher: None, caught: None });

fn lock() -> MutexGuard<'static, SignalState> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on a signal that ends the program deletes its unfinished files first.
pub fn start() {
    lock().start();
}

/// From now on the first signal sets the handle returned.
pub fn catch(which: Catch) -> Cancel {
    let (mut state, cancel) = (lock(), Cancel::default());
    state.start();
    state.catcher = Some((which, cancel.clone()));
    cancel
}

/// Makes a write past `ulimit -f` an error like a full disk, and not the end of the program.
pub fn survive_large_files() {
    #[cfg(unix)]
    {
        use std::sync::atomic::AtomicBool;
        static UNREAD: AtomicBool = AtomicBool::new(false);
        drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &UNREAD));
    }
}

pub fn was_caught() -> bool {
    lock().caught.is_some()
}

/// The number that shells give to a program ended by the signal that was caught.
pub fn exit_status() -> u8 {
    128 + lock().caught.map_or(SIGINT, |(signal, _)| signal) as u8
}

impl SignalState {
    /// Where the system gives no thread for this, signals end the program as they end any other.
    fn start(&mut self) {
        self.is_on = self.is_on || listen().is_ok();
    }

    fn receive(&mut self, signal: i32) {
        match (&self.catcher, self.caught) {
            (Some((which, cancel)), None) if *which == Catch::All || signal == SIGINT => {
                self.caught = Some((signal, Instant::now()));
                return cancel.cancel();
            }
            (_, Some((_, first))) if first.elapsed() < ECHO => return,
            _ => {}
        }
        let _until_the_end = goren_files::delete_drafts();
        if self.caught.is_none() {
            _ = low_level::emulate_default_handler(signal);
        }
        low_level::exit(128 + signal);
    }
}

#[cfg(unix)]
fn listen() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGHUP, SIGQUIT, SIGTERM},
        iterator::Signals,
    };

    // `nohup` has told the program to outlive its terminal. Where that cannot be seen, SIGHUP is
    // left as it was found.
    let is_hangup_fatal = || {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        Some(u64::from_str_radix(ignored.trim(), 16).ok()? >> (SIGHUP - 1) & 1 == 0)
    };
    let hangup = (is_hangup_fatal() == Some(true)).then_some(SIGHUP);
    // The thread comes first: a signal that is caught, and that nobody waits for, would be lost.
    let (sender, receiver) = std::sync::mpsc::channel::<Signals>();
    std::thread::Builder::new().spawn(move || {
        for mut signals in receiver {
            signals.forever().for_each(|signal| lock().receive(signal));
        }
    })?;
    drop(sender.send(Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup))?));
    Ok(())
}

/// Without a way to wait for a signal, a flag is looked at.
#[cfg(not(unix))]
fn listen() -> io::Result<()> {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    };

    let pressed = Arc::new(AtomicBool::new(false));
    let flag = pressed.clone();
    let receive = move || loop {
        std::thread::sleep(ECHO);
        if pressed.swap(false, Ordering::Relaxed) {
            lock().receive(SIGINT);
        }
    };
    std::thread::Builder::new().spawn(receive)?;
    signal_hook::flag::register(SIGINT, flag).map(drop)
}
