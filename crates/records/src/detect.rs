//! Which format is this? The ones with the surest signs are asked first.

use crate::{
    Error, ErrorKind, FileKind, Format, Hint, ReadOptions, bdt, c5, diagram,
    error::quoted,
    json, link, moves,
    numbers::{offsets, rec, sav},
    playok, psq, puzzles, renlib, rif, sgf,
    text::{filled_lines, narrowed},
};

/// How much of an input is looked at.
pub const WINDOW: usize = 64 << 10;

/// How much of a format's own there is to tell it by.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Signature,
    /// It is typed, and so is known by its look, in a file that is text.
    Look,
    /// Any table of numbers might look the same.
    Numbers,
}

type Recogniser = fn(&str) -> bool;

const RECOGNISERS: &[(Format, Sign, Recogniser)] = &[
    (Format::Psq, Sign::Signature, psq::starts_with_header),
    (Format::Puzzles, Sign::Signature, puzzles::recognise),
    (Format::Jsonl, Sign::Signature, json::recognise),
    (Format::Rif, Sign::Signature, rif::recognise),
    (Format::Sgf, Sign::Signature, sgf::recognise),
    (Format::Psq, Sign::Signature, psq::recognise),
    (Format::PlayOk, Sign::Signature, playok::recognise),
    (Format::C5, Sign::Signature, c5::recognise),
    (Format::Bdt, Sign::Signature, bdt::recognise),
    (Format::Sav, Sign::Numbers, sav::recognise),
    (Format::Rec, Sign::Numbers, rec::recognise),
    (Format::Offsets, Sign::Numbers, offsets::recognise),
    (Format::Diagram, Sign::Look, diagram::recognise),
    (Format::Link, Sign::Look, link::recognise),
    (Format::Moves, Sign::Look, moves::recognise),
    (Format::Jsonl, Sign::Signature, json::resembles),
];

/// Whether the first bytes already show lines of JSON, whose writer may wait for an answer to each.
pub fn is_json_line(start: &[u8]) -> bool {
    let goes_on = matches!(start.trim_ascii_end().last(), Some(b',' | b'{' | b'[' | b':'));
    let text = || String::from_utf8_lossy(start);
    start.ends_with(b"\n") && !goes_on && start.contains(&b'"') && json::resembles(&text())
}

/// Whether a file that begins with `start` is to be read as a .db.
pub fn is_database(start: &[u8], options: &ReadOptions) -> bool {
    if let Some(from) = options.from {
        return from == Format::Db;
    }
    // A first entry that is empty or odd leaves only the name, and the high byte of a count.
    let is_named = options.has_extension("db") && !options.may_be_stray && start.get(3) == Some(&0);
    is_named || FileKind::of_signature(start) == Some(FileKind::EngineDatabase)
}

/// The format of a text that begins with `start`.
pub fn text_format(start: &str, options: &ReadOptions) -> Result<Format, Error> {
    let is_binary =
        start.chars().take(1024).filter(|&c| c < '\t' || c == char::REPLACEMENT_CHARACTER).count()
            > 64;
    let named = options.extension().and_then(|extension| extension.parse().ok());
    let found = RECOGNISERS.iter().copied().find(|&(format, sign, recognise)| match sign {
        Sign::Signature => recognise(start),
        Sign::Look if format == Format::Moves && options.may_be_stray => {
            !is_binary
                && recognise(start)
                && moves::is_more_than_a_word(start, options.size_or(None))
        }
        Sign::Look => !is_binary && recognise(start),
        Sign::Numbers => {
            !is_binary && (named == Some(format) || !options.may_be_stray) && recognise(start)
        }
    });
    // The format's own reader says best what is wrong.
    let named = named.filter(|format| {
        matches!(format, Format::Sav | Format::Rec | Format::Bdt | Format::Pos | Format::Offsets)
    });
    let found = found.map(|(format, ..)| format).or(named.filter(|_| !options.may_be_stray));
    found.ok_or_else(|| refusal(start, is_binary))
}

/// Whether text in `format` might be there by chance, in a stray file whose name promises no game.
pub fn may_be_chance(format: Format, options: &ReadOptions) -> bool {
    options.may_be_stray
        && options.from.is_none()
        && RECOGNISERS.iter().any(|&(known, sign, _)| known == format && sign == Sign::Look)
        && options
            .extension()
            .is_some_and(|extension| extension != "txt" && extension.parse::<Format>().is_err())
}

/// The format whose signature a file has. `text` is its `start`, decoded.
pub fn signed_format(start: &[u8], text: &str) -> Option<Format> {
    let mut signed = RECOGNISERS.iter().filter(|&&(_, sign, _)| sign == Sign::Signature);
    let library = renlib::has_signature(start).then_some(Format::Lib);
    library.or_else(|| Some(signed.find(|(.., recognise)| recognise(text))?.0))
}

pub fn empty() -> Error {
    let message = "the input is empty; give moves such as h8i9j8, or a game file";
    Error::new(ErrorKind::NotAGame, message)
}

fn refusal(start: &str, is_binary: bool) -> Error {
    let Some(line) = filled_lines(start).next() else { return empty() };
    let exact = link::unknown(line).or_else(|| moves::obstacle(start)).filter(|_| !is_binary);
    if let Some(error) = exact {
        return error.with_kind(ErrorKind::NotAGame);
    }
    let what = if is_binary { "this binary file".into() } else { quoted(&narrowed(line)) };
    let message = format!(
        "{what} is not a game; give moves such as h8i9j8, a board of X, O and dots, a link, \
         JSON, SGF, .psq, .lib, .db, .rif or PlayOK text, or name the format"
    );
    Error::new(ErrorKind::NotAGame, message).with_hints(&[Hint::From])
}
