use std::{io::Read, iter::once};

use goren_rules::Color;

use crate::{
    Annotation, Encoding, Error, ErrorKind, FileKind, Format, Hint, ReadOptions, Record,
    TextReader, bdt, by_line, c5, db, detect, diagram,
    file_kind::names_a_proof_format,
    json, limits, link, moves,
    numbers::{offsets, pos, rec, sav},
    playok, psq, puzzles, renlib, rif, sgf,
    shown::{attribute, attribute_error},
    source::{Peeked, unpacked},
    text::{Decoding, filled_lines},
};

type Records<'a> = Box<dyn Iterator<Item = Result<Record, Error>> + Send + 'a>;

/// The records of one input, which may be gzipped and in any format and encoding.
///
/// A bad record is an `Err` in its place, and the rest follow. JSON and .rif are read as they are
/// asked for; the other formats are read whole at the start.
pub struct Reader<'a> {
    format: Format,
    records: Records<'a>,
    /// The side to move that was given, unless the format's own reader applies it.
    to_move: Option<Color>,
    most_nodes: usize,
    /// Whether the user has said how points are named, to a format that has its own way.
    ignores_notation: bool,
}

impl<'a> Reader<'a> {
    /// Reads as much of `input` as it takes to tell its format.
    ///
    /// # Errors
    ///
    /// The input is empty, unreadable, too large or in no known format.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Result<Self, Error> {
        let mut bytes = Peeked::new(unpacked(input)?);
        bytes.look(|start| start.len() >= detect::WINDOW || !renlib::may_begin(start))?;
        let is_named_pos =
            options.from.map_or_else(|| options.has_extension("pos"), |from| from == Format::Pos);
        bytes.look(|start| !is_named_pos || start.len() > pos::MOST_BYTES)?;
        let is_pos =
            is_named_pos && (options.from.is_some() || pos::has_right_length(&bytes.start));
        let is_library = options.from.map_or_else(
            || renlib::recognise(&bytes.start, bytes.ended),
            |from| from == Format::Lib,
        );
        bytes.look(|start| start.len() >= db::SIGNATURE_BYTES || detect::is_json_line(start))?;
        let is_database = detect::is_database(&bytes.start, options);
        let kind = FileKind::of_signature(&bytes.start);
        let is_wanted = is_pos || (is_database && kind == Some(FileKind::EngineDatabase));
        if let Some(kind) = kind.filter(|_| !is_wanted) {
            return Err(kind.refusal());
        }
        let (format, records): (_, Records) = if is_pos {
            (Format::Pos, Box::new(once(pos::read(&bytes.start, options))))
        } else if is_database {
            let records = match db::read(bytes.whole()?, options) {
                Ok(records) => records.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            };
            (Format::Db, Box::new(records.into_iter()))
        } else if is_library {
            (Format::Lib, Box::new(once(renlib::read(&bytes.whole()?, options))))
        } else {
            text_records(bytes, options.clone())?
        };
        let records =
            if detect::may_be_chance(format, options) { if_flawless(records)? } else { records };
        let applies_to_move_itself =
            matches!(format, Format::Jsonl | Format::Moves | Format::Diagram | Format::Puzzles);
        let has_own_names =
            matches!(format, Format::PlayOk | Format::Rif | Format::Link | Format::Puzzles);
        Ok(Self {
            ignores_notation: has_own_names && (options.rows_down || options.skip_i),
            format,
            records,
            most_nodes: options.most_nodes(),
            to_move: options.to_move.filter(|_| !applies_to_move_itself),
        })
    }

    /// The format being read.
    pub const fn format(&self) -> Format {
        self.format
    }
}

fn text_records<'a>(
    input: impl Read + Send + 'a,
    mut options: ReadOptions,
) -> Result<(Format, Records<'a>), Error> {
    let mut text = Peeked::new(TextReader::with_encoding(input, options.encoding));
    text.look(|start| {
        let is_told = options.from.is_some() && !start.trim_ascii().is_empty();
        is_told || start.len() >= detect::WINDOW || detect::is_json_line(start)
    })?;
    // An archive may hold a game's text as it is, which must not pass for the whole.
    if let Some(kind) = FileKind::of_signature(&text.start) {
        return Err(kind.refusal());
    }
    options.encoding = text.rest.is_utf8().then_some(Encoding::UTF_8);
    let (start, decoding) = Decoding::new(options.encoding).decode(&text.start);
    if names_a_proof_format(&start) {
        return Err(FileKind::Proofs.refusal());
    }
    let format = match options.from {
        _ if text.ended && filled_lines(&start).next().is_none() => Err(detect::empty()),
        Some(format) => Ok(format),
        None => detect::text_format(&start, &options),
    };
    let records: Records = match format {
        Ok(Format::Jsonl) => Box::new(json::Positions::new(text, options)),
        Ok(Format::Rif) => Box::new(rif::Games::new(text, options)),
        Ok(Format::Pos) => Box::new(once(pos::read(&text.start, &options))),
        Ok(format) => whole_text_records(text.whole()?, format, options)?,
        Err(_) if text.ended && !options.may_be_stray && pos::recognise(&text.start) => {
            let mut record = pos::read(&text.start, &options)?;
            record.warn(
                "the file was taken for a .pos by its length alone; name the format",
                &[Hint::From],
            );
            return Ok((Format::Pos, Box::new(once(Ok(record)))));
        }
        Err(error) => return Err(attribute_error(error, decoding)),
    };
    Ok((format?, records))
}

/// Text is decoded before it is parsed, since a second byte can look like `]` or `\`.
fn whole_text_records<'a>(
    bytes: Vec<u8>,
    format: Format,
    options: ReadOptions,
) -> Result<Records<'a>, Error> {
    let mut decoding = Decoding::new(options.encoding);
    decoding.declare((format == Format::Sgf).then(|| sgf::declared_encoding(&bytes)).flatten());
    let (text, decoding) = decoding.decode_owned(bytes);
    if text.len() > limits::FILE_BYTES {
        return Err(limits::too_long("the text", limits::FILE_BYTES));
    }
    let records: Records = match format {
        Format::Sgf => Box::new(sgf::Games::new(text, options)),
        Format::Psq => Box::new(once(psq::read(&text, &options))),
        Format::PlayOk => Box::new(playok::Games::new(text, options)),
        Format::Diagram => Box::new(diagram::Boards::new(&text, options)),
        Format::Moves => Box::new(moves::Games::new(text, options)),
        Format::Puzzles => Box::new(
            puzzles::read(&text, options).map_err(|error| attribute_error(error, decoding))?,
        ),
        Format::C5 => Box::new(c5::Games::new(&text, options)),
        Format::Sav => Box::new(once(sav::read(&text, &options))),
        Format::Rec => Box::new(once(rec::read(&text, &options))),
        Format::Link => Box::new(by_line::Games::new(text, options, link::GRAMMAR)),
        Format::Bdt => Box::new(by_line::Games::new(text, options, bdt::GRAMMAR)),
        Format::Offsets => Box::new(by_line::Games::new(text, options, offsets::GRAMMAR)),
        // The binary and the streamed formats have been taken before this; only a picture is left.
        Format::Svg | Format::Lib | Format::Db | Format::Pos | Format::Jsonl | Format::Rif => {
            let message = format!("{format} is only written; read the game that it shows");
            return Err(Error::new(ErrorKind::Unfit, message));
        }
    };
    Ok(Box::new(records.map(move |mut read| {
        attribute(&mut read, decoding);
        read
    })))
}

/// The records, if the first is a game beyond doubt.
fn if_flawless(records: Records<'_>) -> Result<Records<'_>, Error> {
    let mut records = records.peekable();
    match records.peek() {
        Some(Ok(record)) if record.warnings.is_empty() => Ok(Box::new(records)),
        _ => Err(Error::new(
            ErrorKind::NotAGame,
            "this is not clearly a game; name the file itself to read it",
        )),
    }
}

/// In a position the side to move is the user's to say; in a game the moves say it.
fn give_turn(record: &mut Record, color: Color) {
    let tree = &mut record.tree;
    match tree.main_line().filter_map(|node| tree.played(node)).last() {
        None => tree.note(tree.main_end(), Annotation::ToMove(color)),
        Some((last, _)) if last == color => record.warn(format!(
            "after this game's moves {} is to move; give a side to move only for a set-up position",
            (!color).title()
        ), &[Hint::ToMove]),
        Some(_) => {}
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut next = self.records.next();
        // The formats that can hold a large game have stopped reading it already.
        if let Some(Ok(record)) = &next
            && let Err(error) = record.tree.require_within(self.most_nodes)
        {
            return Some(Err(error.with_id(record.id.clone())));
        }
        if let Some(Ok(record)) = &mut next
            && std::mem::take(&mut self.ignores_notation)
        {
            let warning = format!(
                "the {} format counts its rows from the bottom and uses every letter, and was read \
                 so; what was said of rows or letters does not apply to it",
                self.format
            );
            record.warn(warning, &[]);
        }
        if let (Some(Ok(record)), Some(color)) = (&mut next, self.to_move) {
            give_turn(record, color);
        }
        next
    }
}
