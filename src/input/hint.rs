//! The flags that the readers' hints stand for.

use goren_records::{Error, Hint, Warning};

/// The error's message, followed by the flags that might mend it.
pub fn error(error: &Error) -> String {
    with_flags(&error.to_string(), error.hints())
}

/// The warning's message, followed by the flags that would settle it.
pub fn warning(warning: &Warning) -> String {
    with_flags(&warning.message, warning.hints)
}

fn with_flags(message: &str, hints: &[Hint]) -> String {
    let flags: Vec<_> = hints.iter().copied().filter_map(flag).collect();
    if flags.is_empty() {
        message.to_owned()
    } else {
        format!("{message} ({})", flags.join(", or "))
    }
}

const fn flag(hint: Hint) -> Option<&'static str> {
    Some(match hint {
        Hint::Rule => "--rule",
        Hint::Size => "--size",
        Hint::ToMove => "--to-move black or --to-move white",
        Hint::From => "--from",
        Hint::Encoding => "--encoding",
        Hint::RowsDown => "--rows-down",
        Hint::Lines => "--lines separate or --lines joined",
        Hint::SkipI => "--skip-i",
        Hint::SwapSigns => "--swap-signs",
        Hint::OutputEncoding => "--output-encoding",
        Hint::AtStart => "--at 0",
        _ => return None,
    })
}
