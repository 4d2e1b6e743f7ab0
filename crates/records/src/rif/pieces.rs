//! Cuts the XML before each game and table row. Each piece is then parsed on its own, so that a
//! stray quote or bracket costs one game and not the rest of the archive.

use std::io::Read;

use memchr::{memchr_iter, memmem};

use crate::{
    Error,
    limits::{self, ITEM_BYTES},
};

const CHUNK: usize = 128 << 10;

pub struct Pieces<R> {
    input: R,
    buffer: Vec<u8>,
    /// The part of `buffer` that has been read and not handed out.
    start: usize,
    end: usize,
    ended: bool,
    /// Reading failed; the pieces before that are still good.
    failure: Option<Error>,
}

impl<R: Read> Pieces<R> {
    pub const fn new(input: R) -> Self {
        Self { input, buffer: Vec::new(), start: 0, end: 0, ended: false, failure: None }
    }

    pub fn next(&mut self) -> Result<Option<Piece<'_>>, Error> {
        let length = loop {
            let waiting = &self.buffer[self.start..self.end];
            match boundary(waiting) {
                Some(length) if length <= ITEM_BYTES => break length,
                _ if waiting.len() > ITEM_BYTES => {
                    (self.ended, self.start) = (true, self.end);
                    return Err(limits::too_long("a game or table row", ITEM_BYTES));
                }
                _ if self.ended && waiting.is_empty() => {
                    return self.failure.take().map_or(Ok(None), Err);
                }
                _ if self.ended => break waiting.len(),
                _ => self.read_more(),
            }
        };
        let ahead = &self.buffer[self.start..self.end];
        self.start += length;
        Ok(Some(Piece { bytes: &ahead[..length], ahead }))
    }

    /// Whether the input broke off after the last piece, as an error to come will tell.
    pub const fn broke_off(&self) -> bool {
        self.failure.is_some() && self.start == self.end
    }

    fn read_more(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK), 0);
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.ended) = (self.end + count, count == 0),
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            Err(error) => (self.failure, self.ended) = (Some(error.into()), true),
        }
    }
}

pub struct Piece<'a> {
    pub bytes: &'a [u8],
    /// The piece and what has been read after it: more to tell an encoding by.
    pub ahead: &'a [u8],
}

/// Where the next game or table row begins, after the first byte.
fn boundary(bytes: &[u8]) -> Option<usize> {
    let mut hidden_until = 0;
    for at in memchr_iter(b'<', bytes) {
        let tag = &bytes[at + 1..];
        let begins = |name: &[u8]| {
            tag.strip_prefix(name)
                .and_then(<[u8]>::first)
                .is_some_and(|next| !next.is_ascii_alphabetic())
        };
        match tag.first()? {
            _ if at < hidden_until => {}
            b'!' if tag.starts_with(b"!--") => hidden_until = at + memmem::find(tag, b"-->")?,
            b'!' if tag.starts_with(b"![CDATA[") => hidden_until = at + memmem::find(tag, b"]]>")?,
            b'g' if at > 0 && begins(b"game") => return Some(at),
            b'c' | b'p' | b't'
                if at > 0 && (begins(b"city") || begins(b"player") || begins(b"tournament")) =>
            {
                return Some(at);
            }
            _ => {}
        }
    }
    None
}
