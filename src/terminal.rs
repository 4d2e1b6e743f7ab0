//! Everything that reaches the terminal passes through here. Nothing in it panics on a closed pipe.

use std::{
    borrow::Cow,
    fmt::{self, Display},
    io::{self, IsTerminal, Write},
    sync::Mutex,
    time::Duration,
};

use anstyle::{AnsiColor, Style};
use indicatif::{
    HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle,
    WeakProgressBar,
};
use serde::Serialize;

/// Write `{STRONG}text{STRONG:#}`. Styles are dropped for a pipe and under `NO_COLOR`.
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// The bar on the screen, which must step aside for other output.
static BAR: Mutex<Option<WeakProgressBar>> = Mutex::new(None);

/// Standard output, with styles kept only where they are wanted.
pub fn stdout() -> anstream::Stdout {
    anstream::stdout()
}

/// Prints styled text as it is, at once, clear of any progress bar.
pub fn print(text: &str) -> io::Result<()> {
    write_out(stdout(), text.as_bytes())
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_plain(&json_line(value)?)
}

/// Prints text that holds no styles, as it is.
pub fn print_plain(text: &str) -> io::Result<()> {
    write_out(io::stdout(), text.as_bytes())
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

fn write_out(mut out: impl Write, bytes: &[u8]) -> io::Result<()> {
    let mut write = || out.write_all(bytes).and_then(|()| out.flush());
    let written = match bar().filter(|_| io::stdout().is_terminal()) {
        Some(bar) => bar.suspend(write),
        None => write(),
    };
    written.map_err(|error| {
        let message = format!("cannot write to standard output: {error}; check where it leads");
        io::Error::new(error.kind(), message)
    })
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

fn tell(style: Style, label: &str, message: &dyn Display) {
    let line = format!("{style}{label}:{style:#} {}\n", clean(&message.to_string()));
    // With standard error gone there is nowhere left to complain.
    let write = || drop(anstream::stderr().write_all(line.as_bytes()));
    match bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Makes users' text safe to show on one line: line breaks and tabs become spaces, and other
/// control characters and the marks that reorder text become U+FFFD.
pub fn clean(text: &str) -> Cow<'_, str> {
    if !has_unsafe(text) {
        return text.into();
    }
    let shown = |c| match c {
        '\n' | '\r' | '\t' => ' ',
        _ if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect::<String>().into()
}

fn has_unsafe(text: &str) -> bool {
    // Without an early exit this is checked many bytes at a time.
    let is_printable_ascii = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    !is_printable_ascii && text.contains(is_unsafe)
}

fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A progress bar that counts `unit`s ("games") on standard error, if that is a terminal.
/// It is first drawn by `inc` or `tick`, and goes when it is dropped.
/// With a length below two it shows its message alone.
pub fn progress_bar(length: Option<u64>, unit: &str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    }
    let unit = unit.to_owned();
    let tally = move |state: &ProgressState, out: &mut dyn fmt::Write| {
        let (done, seconds) = (HumanCount(state.pos()), state.elapsed().as_secs());
        let _ = match state.len() {
            Some(0 | 1) => Ok(()),
            Some(length) => {
                let filled = "=".repeat((state.fraction() * 20.0) as usize);
                write!(out, "[{filled:20}] {done}/{} {unit}, {seconds} s  ", HumanCount(length))
            }
            None => write!(out, "{done} {unit}, {seconds} s  "),
        };
    };
    let style = ProgressStyle::with_template("{tally}{wide_msg}").expect("it is well formed");
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
        .with_style(style.with_key("tally", tally))
        .with_finish(ProgressFinish::AndClear);
    if let Ok(mut current) = BAR.lock() {
        *current = Some(bar.downgrade());
    }
    bar
}

fn bar() -> Option<ProgressBar> {
    BAR.lock().ok()?.as_ref()?.upgrade()
}

/// `1 game`, `12,345 games`: for nouns whose plural adds an s.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

/// `1 ply`, `7 plies`.
pub fn plies(number: u32) -> String {
    format!("{number} {}", if number == 1 { "ply" } else { "plies" })
}

/// A span of time to about three figures: `0.04 ms`, `12 ms`, `3.2 s`, `4 min 05 s`.
pub fn duration(time: Duration) -> String {
    match (time.as_secs_f64(), time.as_secs()) {
        (seconds @ ..0.01, _) => format!("{:.2} ms", seconds * 1e3),
        (seconds @ ..1.0, _) => format!("{:.0} ms", seconds * 1e3),
        (seconds, ..60) => format!("{seconds:.1} s"),
        (_, whole) => format!("{} min {:02} s", whole / 60, whole % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn control_sequences_become_text() {
        assert_eq!(clean("a\x1b[2J\nb\u{9b}\u{202e}"), "a\u{fffd}[2J b\u{fffd}\u{fffd}");
        assert_eq!(clean("五子棋"), "五子棋");
    }
}
