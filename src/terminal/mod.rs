//! Everything that reaches the terminal passes through here.
//!
//! Printing does not fail. Once standard output takes no more, the rest is dropped, so that a
//! command can still finish its files and give the right exit status; see [`is_closed`].

mod board;
mod progress;
mod text;

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::OnceLock,
};

use anstyle::Style;
use serde::Serialize;

use self::text::{WARNING, has_unsafe, is_unsafe};
pub use self::{
    board::board,
    progress::{count_as_done, progress_bar, show_progress},
    text::{BAD, FAINT, GOOD, STRONG, clean, count, duration, effort, plies, spaced},
};

/// Why standard output takes no more.
static CLOSED: OnceLock<io::Error> = OnceLock::new();

/// Prints styled text as it is, at once, clear of any progress bar.
pub fn print(text: &str) {
    if text.contains('\x1b') {
        write_out(anstream::stdout(), text.as_bytes());
    } else {
        print_bytes(text.as_bytes());
    }
}

/// Prints `value` as one line of JSON. The only error is a value that has no JSON.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    json_line(value).map(|line| print_bytes(line.as_bytes()))
}

/// Prints bytes as they are.
pub fn print_bytes(bytes: &[u8]) {
    write_out(io::stdout(), bytes);
}

/// Whether nothing that is printed reaches anyone.
pub fn is_closed() -> bool {
    CLOSED.get().is_some()
}

/// What kept output from being written. A reader that has heard enough is no failure.
pub fn output_failure() -> Option<&'static io::Error> {
    CLOSED.get().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
}

/// `value` as one line of JSON, with its line end.
pub fn json_line(value: &impl Serialize) -> io::Result<String> {
    let mut line = Vec::with_capacity(1000);
    serde_json::to_writer(&mut line, value)?;
    let mut line = String::from_utf8(line).map_err(io::Error::other)?;
    // JSON lets these stand unescaped, but a terminal would obey them.
    if has_unsafe(&line) {
        let escaped = |c| if is_unsafe(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        line = line.chars().map(escaped).collect();
    }
    line.push('\n');
    Ok(line)
}

fn write_out(mut out: impl Write, bytes: &[u8]) {
    if is_closed() {
        return;
    }
    let mut write = || out.write_all(bytes).and_then(|()| out.flush());
    let written = match progress::on_screen().filter(|_| io::stdout().is_terminal()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    };
    if let Err(error) = written {
        CLOSED.get_or_init(|| error);
    }
}

/// Says `warning: ...` on standard error. The message may hold users' text.
pub fn warn(message: impl Display) {
    tell(WARNING, "warning", &message);
}

/// Says `error: ...` on standard error. The message may hold users' text.
pub fn error(message: impl Display) {
    tell(BAD, "error", &message);
}

/// Says `note: ...` on standard error. The message may hold users' text.
pub fn note(message: impl Display) {
    tell(STRONG, "note", &message);
}

/// Says `progress: ...` on standard error, with the further lines indented. They may hold users' text.
pub fn log(lines: &[String]) {
    let lines: Vec<_> = lines.iter().map(|line| clean(line)).collect();
    write_err(&format!("{STRONG}progress:{STRONG:#} {}\n", lines.join("\n  ")));
}

fn tell(style: Style, label: &str, message: &dyn Display) {
    write_err(&format!("{style}{label}:{style:#} {}\n", clean(&message.to_string())));
}

fn write_err(text: &str) {
    // With standard error gone there is nowhere left to complain.
    let write = || drop(anstream::stderr().write_all(text.as_bytes()));
    match progress::on_screen() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}
