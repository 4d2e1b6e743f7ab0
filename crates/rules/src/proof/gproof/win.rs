//! The body of the compact proof of a win: a line of JSON, and then the lists depth first.
//!
//! A list is written as it is first met, with no symmetry, so that like lines are like bytes.

use std::io;

use serde::{Deserialize, Serialize};

use super::{
    codes::{Decoder, Encoder, PASS, subject},
    error::GproofError,
};
use crate::{
    Color, Move, Symmetry,
    proof::{
        builder::ProofBuilder,
        compact::{Branch, CompactProof, Continuation, Strategy},
        start::Start,
    },
};

/// What may follow a move. After `KNOWN_LIST` plus a symmetry comes the list's number.
const NO_LIST: u8 = 0;
const NEW_LIST: u8 = 1;
const KNOWN_LIST: u8 = 8;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with the winner and the position")]
struct Subject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "crate::proof::id::read")]
    id: Option<serde_json::Value>,
    winner: Color,
    position: Start<'a>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    played: Vec<Move>,
}

pub(super) fn write(proof: &CompactProof) -> io::Result<Vec<u8>> {
    let subject = Subject {
        id: proof.id.clone(),
        winner: proof.winner,
        position: proof.start(),
        played: proof.played.clone(),
    };
    let mut output = Encoder::new(&subject, proof.position.size())?;

    // For each list its number, and the symmetry with which it was written.
    let mut written: Vec<Option<(u32, Symmetry)>> = vec![None; proof.node_count()];
    let (mut lists, mut waiting, mut strategy) = (0, Vec::<Branch>::new(), proof.root);
    loop {
        let Strategy { play, continuation } = strategy;
        output.put_move(play.map(Move::Place));
        if continuation.index == 0 {
            output.bytes.push(NO_LIST);
        } else if let Some((number, symmetry)) = written[continuation.index()] {
            output
                .bytes
                .push(KNOWN_LIST + continuation.symmetry.after(symmetry.inverse()).number());
            output.put_number(number);
        } else {
            written[continuation.index()] = Some((lists, continuation.symmetry));
            lists += 1;
            let first = waiting.len();
            waiting.extend(proof.store.branches(continuation));
            waiting[first..]
                .sort_unstable_by_key(|branch| std::cmp::Reverse(output.code(branch.reply())));
            output.bytes.push(NEW_LIST);
            output.put_count(waiting.len() - first);
        }
        let Some(branch) = waiting.pop() else { return Ok(output.bytes) };
        output.put_move(branch.reply());
        strategy = branch.strategy();
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<CompactProof, GproofError> {
    let (Subject { id, winner, position: start, played }, at) = subject(bytes)?;
    let position = start.position.into_owned();
    let mut reader = Reader {
        input: Decoder { bytes, at, size: position.size() },
        builder: ProofBuilder::new(winner, position),
        lists: Vec::new(),
        open: Vec::new(),
        branches: Vec::new(),
    };
    let root = reader.root()?;
    if !reader.input.is_done() {
        return Err(reader.input.malformed("more follows the last list"));
    }
    let mut proof = reader.builder.finish_cycles(root, |number| reader.lists[number as usize]);
    proof.id = id;
    proof.played = played;
    proof.moves = start.moves.into_owned();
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
    input: Decoder<'a>,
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
            let code = self.input.code()?;
            if code < usize::from(list.least_reply) {
                return Err(self.input.malformed("a reply is listed twice, or out of order"));
            }
            self.open.push(OpenList { least_reply: code as u16 + 1, ..list });
            self.answer(self.input.named(code))?;
        }
        Ok(self.branches[0].strategy())
    }

    fn answer(&mut self, reply: Option<Move>) -> Result<(), GproofError> {
        let code = self.input.code()?;
        if code == PASS {
            return Err(self.input.malformed("the winner passes"));
        }
        let continuation = match self.input.byte()? {
            NO_LIST => Continuation::default(),
            NEW_LIST => {
                let (number, first) = (self.lists.len() as u32, self.branches.len() as u32 + 1);
                let length = self.input.count()? as u16;
                self.open.push(OpenList { number, first, length, least_reply: 0 });
                self.lists.push(ProofBuilder::pending(number));
                ProofBuilder::pending(number)
            }
            link @ KNOWN_LIST..16 => {
                self.known_list()?.transformed(Symmetry::numbered(link - KNOWN_LIST))
            }
            link => return Err(self.input.malformed(format_args!("{link} is no kind of link"))),
        };
        let play = self.input.named(code).and_then(Move::point);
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
        let list = self.input.number()?.and_then(|number| self.lists.get(number).copied());
        list.ok_or_else(|| self.input.malformed("a link leads to a list that has not begun"))
    }
}
