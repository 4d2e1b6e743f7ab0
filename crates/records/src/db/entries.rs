//! From the bytes of a file to its entries.

use std::io::Read;

use goren_rules::{Color, Point, Rule, Size};
use lz4_flex::frame::FrameDecoder;

use super::{LZ4_SIGNATURE, NUMBER_BYTES, PASS, RULES};
use crate::{Error, ErrorKind, Evaluation, graph::Stones, limits};

/// So many bytes tell a file that has no LZ4 frame.
pub const SIGNATURE_BYTES: usize = 9;

/// A count of entries, and then the first one's key: its length, a rule and the board's two sides.
pub fn has_bare_signature(start: &[u8]) -> bool {
    let [low, middle, high, _, key_length, 0, rule, width, height, ..] = *start else {
        return false;
    };
    // The entry that declares the encoding has no board.
    let is_board = width == height && matches!(width, 0 | 5..=26);
    [low, middle, high] != [0; 3] && key_length >= 3 && key_length % 2 == 1 && rule <= 2 && is_board
}

/// The file without its LZ4 frame.
pub fn unpacked(file: Vec<u8>, is_surely_one: bool) -> Result<Vec<u8>, Error> {
    if !file.starts_with(LZ4_SIGNATURE) {
        return Ok(file);
    }
    let mut bytes = Vec::new();
    let mut decoder = FrameDecoder::new(&file[..]).take(limits::FILE_BYTES as u64 + 1);
    decoder.read_to_end(&mut bytes).map_err(|error| {
        Error::invalid(format_args!(
            "the database's LZ4 frame is cut off or damaged ({error}); copy it again"
        ))
    })?;
    if bytes.len() > limits::FILE_BYTES {
        return Err(limits::too_long("the unpacked database", limits::FILE_BYTES));
    }
    if !is_surely_one && !has_bare_signature(&bytes) {
        let message = "this LZ4 file holds no database of Rapfi or Yixin; unpack it first";
        return Err(Error::new(ErrorKind::NotAGame, message));
    }
    Ok(bytes)
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Where it begins, once the file is unpacked.
    pub offset: usize,
    key: &'a [u8],
    value: &'a [u8],
}

/// The entries that have a key, and how many bytes follow the last.
pub fn entries(bytes: &[u8], most: usize) -> Result<(Vec<Entry<'_>>, usize), Error> {
    let cut_off = || {
        let length = bytes.len();
        Error::invalid(format_args!("the database is cut off after {length} bytes; copy it again"))
    };
    let (&count, mut rest) = bytes.split_first_chunk().ok_or_else(cut_off)?;
    let count = u32::from_le_bytes(count) as usize;
    if count > most {
        return Err(limits::exceeded("the database", most, "positions"));
    }
    let mut entries = Vec::new();
    for _ in 0..count {
        let offset = bytes.len() - rest.len();
        let key = field(&mut rest).ok_or_else(cut_off)?;
        if !key.is_empty() {
            let value = field(&mut rest).ok_or_else(cut_off)?;
            entries.push(Entry { offset, key, value });
        }
    }
    Ok((entries, rest.len()))
}

/// Takes a length, and so many bytes.
fn field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (&length, after) = rest.split_first_chunk()?;
    let (field, after) = after.split_at_checked(u16::from_le_bytes(length).into())?;
    *rest = after;
    Some(field)
}

impl<'a> Entry<'a> {
    /// Whether it speaks of the file, and not of a position.
    pub fn is_about_the_file(self) -> bool {
        matches!(self.key, [_, 0, 0])
    }

    /// The rule and the size, or what is wrong with them.
    pub fn game(self) -> Result<(Rule, Size), String> {
        let [rule, width, height, ..] = *self.key else { return Err("has no board".into()) };
        let known = RULES.get(usize::from(rule));
        let rule = *known.ok_or_else(|| format!("has the unknown rule {rule}"))?;
        let size = Size::new(width).filter(|_| width == height);
        Ok((rule, size.ok_or_else(|| format!("is on a board of {width}x{height}"))?))
    }

    fn to_move(self) -> Color {
        let moves = self.key.len().saturating_sub(3) / 2;
        if moves.is_multiple_of(2) { Color::Black } else { Color::White }
    }

    /// The position, or what is wrong with it.
    pub fn stones(self, size: Size) -> Result<Stones, String> {
        let (pairs, []) = self.key.get(3..).unwrap_or_default().as_chunks::<2>() else {
            return Err("has half a stone".into());
        };
        let mut stones = Stones { points: Default::default(), to_move: self.to_move() };
        let mut taken = [0_u32; Size::MAX.get() as usize];
        for (place, &[column, row]) in pairs.iter().enumerate().filter(|(_, pair)| **pair != PASS) {
            let point = Point::new(column, row).filter(|&point| size.contains(point));
            let point = point.ok_or("has a stone off the board")?;
            let taken = &mut taken[usize::from(column)];
            if *taken >> row & 1 == 1 {
                return Err(format!("has two stones on {point}"));
            }
            *taken |= 1 << row;
            let color = if place < pairs.len().div_ceil(2) { Color::Black } else { Color::White };
            stones.points[color as usize].push(point);
        }
        Ok(stones)
    }

    pub fn evaluation(self) -> Option<Evaluation> {
        Evaluation::from_bytes(self.value, self.to_move())
    }

    pub fn text(self) -> &'a [u8] {
        self.value.get(NUMBER_BYTES..).unwrap_or_default()
    }
}
