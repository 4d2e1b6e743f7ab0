//! The bytes of moves and numbers in a body, which begins with a line of JSON.

use std::{fmt::Display, io};

use serde::{Serialize, de::DeserializeOwned};

use super::error::GproofError;
use crate::{Move, Point, Size};

/// The codes of moves. The points follow, by column and then row.
const NO_MOVE: usize = 0;
pub(super) const PASS: usize = 1;
const FIRST_POINT: usize = 2;

/// The bytes of a move's code, and of a count.
fn width(size: Size) -> usize {
    if size.get() <= 15 { 1 } else { 2 }
}

pub(super) struct Encoder {
    pub bytes: Vec<u8>,
    size: Size,
}

impl Encoder {
    pub fn new(subject: &impl Serialize, size: Size) -> io::Result<Self> {
        let mut bytes = serde_json::to_vec(subject)?;
        bytes.push(b'\n');
        Ok(Self { bytes, size })
    }

    pub fn code(&self, next: Option<Move>) -> usize {
        match next {
            None => NO_MOVE,
            Some(Move::Pass) => PASS,
            Some(Move::Place(point)) => {
                FIRST_POINT
                    + usize::from(point.column()) * usize::from(self.size.get())
                    + usize::from(point.row())
            }
        }
    }

    pub fn put_move(&mut self, next: Option<Move>) {
        self.put_count(self.code(next));
    }

    pub fn put_count(&mut self, count: usize) {
        self.bytes.extend(&count.to_le_bytes()[..width(self.size)]);
    }

    /// Seven bits a byte, the lowest first.
    pub fn put_number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

/// The line of JSON, and its length.
pub(super) fn subject<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, usize), GproofError> {
    let line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let subject = serde_json::from_slice(line)
        .map_err(|error| GproofError::Body { at: 0, cause: error.to_string() })?;
    Ok((subject, line.len()))
}

pub(super) struct Decoder<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    pub size: Size,
}

impl Decoder<'_> {
    pub fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    /// `None` if it goes on past four bytes.
    pub fn number(&mut self) -> Result<Option<usize>, GproofError> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte()?;
            number |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(Some(number));
            }
        }
        Ok(None)
    }

    pub fn code(&mut self) -> Result<usize, GproofError> {
        let (code, side) = (self.count()?, usize::from(self.size.get()));
        if code >= FIRST_POINT + side * side {
            return Err(self.malformed(format_args!("{code} is no move on this board")));
        }
        Ok(code)
    }

    pub fn named(&self, code: usize) -> Option<Move> {
        let side = usize::from(self.size.get());
        match code.checked_sub(FIRST_POINT) {
            Some(place) => Point::new((place / side) as u8, (place % side) as u8).map(Move::Place),
            None => (code == PASS).then_some(Move::Pass),
        }
    }

    pub fn count(&mut self) -> Result<usize, GproofError> {
        (0..width(self.size)).map(|at| Ok(usize::from(self.byte()?) << (8 * at))).sum()
    }

    pub fn byte(&mut self) -> Result<u8, GproofError> {
        let byte = self.bytes.get(self.at).ok_or_else(|| self.malformed("it ends too soon"))?;
        self.at += 1;
        Ok(*byte)
    }

    /// At the byte that was read last.
    pub fn malformed(&self, cause: impl Display) -> GproofError {
        GproofError::Body { at: self.at.saturating_sub(1), cause: cause.to_string() }
    }
}
