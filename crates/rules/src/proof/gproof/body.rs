//! The body of a compact proof: a line of JSON, and then the lists depth first.
//!
//! A list is written as it is first met, with no symmetry, so that like lines are like bytes.

use std::{fmt::Display, io};

use serde::{Deserialize, Serialize};

use super::error::GproofError;
use crate::{
    Color, Move, Point, Position, Size, Symmetry,
    proof::{
        builder::ProofBuilder,
        compact::{Branch, CompactProof, Continuation, Strategy},
    },
};

/// What may follow a move. After `KNOWN_LIST` plus a symmetry comes the list's number.
const NO_LIST: u8 = 0;
const NEW_LIST: u8 = 1;
const KNOWN_LIST: u8 = 8;

/// The codes of moves. The points follow, by column and then row.
const NO_MOVE: usize = 0;
const PASS: usize = 1;
const FIRST_POINT: usize = 2;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with the winner and the position")]
struct Subject {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<serde_json::Value>,
    winner: Color,
    position: Position,
}

/// The bytes of a move's code, and of a list's length.
fn width(size: Size) -> usize {
    if size.get() <= 15 { 1 } else { 2 }
}

pub(super) fn write(proof: &CompactProof) -> io::Result<Vec<u8>> {
    let (id, position, size) = (proof.id.clone(), proof.position.clone(), proof.position.size());
    let mut bytes = serde_json::to_vec(&Subject { id, winner: proof.winner, position })?;
    bytes.push(b'\n');
    let put = |bytes: &mut Vec<u8>, code: usize| bytes.extend(&code.to_le_bytes()[..width(size)]);
    let code = |next: Option<Move>| match next {
        None => NO_MOVE,
        Some(Move::Pass) => PASS,
        Some(Move::Place(point)) => {
            FIRST_POINT
                + usize::from(point.column()) * usize::from(size.get())
                + usize::from(point.row())
        }
    };

    // For each list its number, and the symmetry with which it was written.
    let mut written: Vec<Option<(u32, Symmetry)>> = vec![None; proof.node_count()];
    let (mut lists, mut waiting, mut strategy) = (0, Vec::<Branch>::new(), proof.root);
    loop {
        let Strategy { play, continuation } = strategy;
        put(&mut bytes, code(play.map(Move::Place)));
        if continuation.index == 0 {
            bytes.push(NO_LIST);
        } else if let Some((number, symmetry)) = written[continuation.index()] {
            bytes.push(KNOWN_LIST + continuation.symmetry.after(symmetry.inverse()).number());
            put_number(&mut bytes, number);
        } else {
            written[continuation.index()] = Some((lists, continuation.symmetry));
            lists += 1;
            let first = waiting.len();
            waiting.extend(proof.store.branches(continuation));
            waiting[first..].sort_unstable_by_key(|branch| std::cmp::Reverse(code(branch.reply())));
            bytes.push(NEW_LIST);
            put(&mut bytes, waiting.len() - first);
        }
        let Some(branch) = waiting.pop() else { return Ok(bytes) };
        put(&mut bytes, code(branch.reply()));
        strategy = branch.strategy();
    }
}

/// Seven bits a byte, the lowest first.
fn put_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(super) fn read(bytes: &[u8]) -> Result<CompactProof, GproofError> {
    let line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let Subject { id, winner, position } = serde_json::from_slice(line)
        .map_err(|error| GproofError::Body { at: 0, cause: error.to_string() })?;
    let mut reader = Reader {
        bytes,
        at: line.len(),
        size: position.size(),
        builder: ProofBuilder::new(winner, position),
        lists: Vec::new(),
        open: Vec::new(),
        branches: Vec::new(),
    };
    let root = reader.root()?;
    if reader.at < bytes.len() {
        return Err(reader.malformed("more follows the last list"));
    }
    let mut proof = reader.builder.finish_cycles(root, |number| reader.lists[number as usize]);
    proof.id = id;
    Ok(proof)
}

/// A list whose branches are being read. The branch that leads to it lies just before them.
struct OpenList {
    number: u32,
    first: u32,
    length: u16,
    least_reply: u16,
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    size: Size,
    builder: ProofBuilder,
    /// By their numbers. An open one is pending.
    lists: Vec<Continuation>,
    open: Vec<OpenList>,
    /// The root, and then the branches of the open lists.
    branches: Vec<Branch>,
}

impl Reader<'_> {
    fn root(&mut self) -> Result<Strategy, GproofError> {
        self.answer(None)?;
        while let Some(list) = self.open.pop() {
            if self.branches.len() - list.first as usize == usize::from(list.length) {
                self.close(&list);
                continue;
            }
            let code = self.code()?;
            if code < usize::from(list.least_reply) {
                return Err(self.malformed("a reply is listed twice, or out of order"));
            }
            self.open.push(OpenList { least_reply: code as u16 + 1, ..list });
            self.answer(self.named(code))?;
        }
        Ok(self.branches[0].strategy())
    }

    fn answer(&mut self, reply: Option<Move>) -> Result<(), GproofError> {
        let code = self.code()?;
        if code == PASS {
            return Err(self.malformed("the winner passes"));
        }
        let continuation = match self.byte()? {
            NO_LIST => Continuation::default(),
            NEW_LIST => {
                let (number, first) = (self.lists.len() as u32, self.branches.len() as u32 + 1);
                let length = self.wide()? as u16;
                self.open.push(OpenList { number, first, length, least_reply: 0 });
                self.lists.push(ProofBuilder::pending(number));
                ProofBuilder::pending(number)
            }
            link @ KNOWN_LIST..16 => {
                self.known_list()?.transformed(Symmetry::numbered(link - KNOWN_LIST))
            }
            link => return Err(self.malformed(format_args!("{link} is no kind of link"))),
        };
        let play = self.named(code).and_then(Move::point);
        self.branches.push(Branch::new(reply, Strategy { play, continuation }));
        Ok(())
    }

    fn close(&mut self, list: &OpenList) {
        let (before, branches) = self.branches.split_at_mut(list.first as usize);
        let replies = branches.iter().filter_map(|it| Some((it.reply()?, it.strategy())));
        let otherwise = branches.first().filter(|it| it.reply().is_none());
        let continuation = self.builder.add(replies, otherwise.map(|it| it.strategy()));
        self.lists[list.number as usize] = continuation;
        let leading = &mut before[list.first as usize - 1];
        *leading = Branch::new(leading.reply(), Strategy { continuation, ..leading.strategy() });
        self.branches.truncate(list.first as usize);
    }

    fn known_list(&mut self) -> Result<Continuation, GproofError> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte()?;
            number |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80
                && let Some(&list) = self.lists.get(number)
            {
                return Ok(list);
            } else if byte < 0x80 {
                break;
            }
        }
        Err(self.malformed("a link leads to a list that has not begun"))
    }

    fn code(&mut self) -> Result<usize, GproofError> {
        let (code, side) = (self.wide()?, usize::from(self.size.get()));
        if code >= FIRST_POINT + side * side {
            return Err(self.malformed(format_args!("{code} is no move on this board")));
        }
        Ok(code)
    }

    fn named(&self, code: usize) -> Option<Move> {
        let side = usize::from(self.size.get());
        match code.checked_sub(FIRST_POINT) {
            Some(place) => Point::new((place / side) as u8, (place % side) as u8).map(Move::Place),
            None => (code == PASS).then_some(Move::Pass),
        }
    }

    fn wide(&mut self) -> Result<usize, GproofError> {
        (0..width(self.size)).map(|at| Ok(usize::from(self.byte()?) << (8 * at))).sum()
    }

    fn byte(&mut self) -> Result<u8, GproofError> {
        let byte = self.bytes.get(self.at).ok_or_else(|| self.malformed("it ends too soon"))?;
        self.at += 1;
        Ok(*byte)
    }

    /// At the byte that was read last.
    fn malformed(&self, cause: impl Display) -> GproofError {
        GproofError::Body { at: self.at.saturating_sub(1), cause: cause.to_string() }
    }
}
