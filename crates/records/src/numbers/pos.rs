//! .pos: the number of moves, and then a byte a move, 15 times the row from the top plus the column.

use goren_rules::{Move, Size};

use crate::{Error, ErrorKind, Hint, ReadOptions, Record, grid::from_top};

/// The length of the longest file, with a line end after it.
pub const MOST_BYTES: usize = 258;
/// RenLib's pass, which lies one row and one column before the first point.
const PASS: u8 = 0xf0;

fn point(byte: u8) -> Option<Move> {
    if byte == PASS {
        return Some(Move::Pass);
    }
    from_top((byte % 15).into(), (byte / 15).into(), Size::default()).map(Move::Place)
}

/// The bytes of the moves, if the count agrees with the length of the `whole` file.
fn counted(whole: &[u8]) -> Option<&[u8]> {
    let (&count, rest) = whole.split_first()?;
    let (moves, after) = rest.split_at_checked(count.into())?;
    matches!(after, b"" | b"\n" | b"\r\n").then_some(moves)
}

pub fn has_right_length(whole: &[u8]) -> bool {
    counted(whole).is_some()
}

/// Other files may have the right length by chance, but hardly with no point twice.
pub fn recognise(whole: &[u8]) -> bool {
    let Some(moves) = counted(whole) else { return false };
    let is_new = |(index, &byte): (usize, &u8)| {
        byte == PASS || (point(byte).is_some() && !moves[..index].contains(&byte))
    };
    !moves.is_empty() && moves.len() + 1 == whole.len() && moves.iter().enumerate().all(is_new)
}

pub fn read(whole: &[u8], options: &ReadOptions) -> Result<Record, Error> {
    let Some(bytes) = counted(whole) else {
        let message = "the first byte of a .pos counts its moves, and this one does not; copy the file \
            again, or name another format";
        return Err(Error::new(ErrorKind::NotAGame, message).with_hints(&[Hint::From]));
    };
    let moves = bytes.iter().zip(1..).map(|(&byte, number)| {
        point(byte).ok_or_else(|| {
            Error::invalid(format_args!(
                "move {number}: {byte:#04x} is not a point; the file is damaged, so copy it again"
            ))
        })
    });
    let moves = moves.collect::<Result<Vec<_>, _>>()?;
    let size = options.size_or(None);
    moves.iter().try_for_each(|&next| crate::moves::on_board(next, size).map(drop))?;
    Ok(Record::of_moves(options.rule, size, &moves))
}
