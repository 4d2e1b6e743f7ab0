use std::io::Read;

use crate::{
    Encoding, Error, ErrorKind, Format, ReadOptions, Record, TextReader, json, moves,
    source::{Input, Peeked, buffered, unpacked},
    text::decode_piece,
};

type Records<'a> = Box<dyn Iterator<Item = Result<Record, Error>> + Send + 'a>;

/// The records of one input, in any format.
pub struct Reader<'a> {
    format: Format,
    records: Records<'a>,
}

impl<'a> Reader<'a> {
    /// Reads as much of `input` as it takes to tell its format.
    ///
    /// # Errors
    ///
    /// The input is empty, unreadable, too large or in no known format.
    pub fn new(input: impl Read + Send + 'a, options: &ReadOptions) -> Result<Self, Error> {
        let mut options = options.clone();
        let input: Input = unpacked(Box::new(input))?;
        let mut text = Peeked::new(TextReader::with_encoding(input, options.encoding));
        text.look(|start| start.len() > 65536 || start.trim_ascii_start().starts_with(b"{"))?;
        if text.rest.transcodes() {
            options.encoding = Some(Encoding::UTF_8);
        }
        let start = decode_piece(&text.start, options.encoding);
        let (format, records): (_, Records) = if json::recognise(&start) {
            (Format::Jsonl, Box::new(json::Positions::new(buffered(text.stream()), options)))
        } else if moves::recognise(&start) {
            let text = decode_piece(&text.whole()?, options.encoding).into_owned();
            (Format::Moves, Box::new(moves::Games::new(text, options)))
        } else {
            return Err(Error::new(
                ErrorKind::NotAGame,
                "this is not a game; give moves such as h8i9",
            ));
        };
        Ok(Self { format, records })
    }

    /// The format being read.
    pub const fn format(&self) -> Format {
        self.format
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.records.next()
    }
}
