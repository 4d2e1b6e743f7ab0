//! The body of the compact certificate of a draw: a line of JSON, and then the nodes in their order.

use std::io;

use super::{
    codes::{Decoder, Encoder, subject},
    error::GproofError,
};
use crate::{DrawNode, DrawProof, Move, Point, Size, Symmetry};

/// The byte that begins a node. A symmetry is added to `MIRROR`.
const JOIN: u8 = 0;
const CHOICE: u8 = 1;
const SWAP: u8 = 2;
const TURN: u8 = 3;
const MIRROR: u8 = 8;

pub(super) fn write(proof: &DrawProof) -> io::Result<Vec<u8>> {
    let size = proof.position.size();
    let mut writer = Writer { output: Encoder::new(&proof.without_nodes(), size)?, size, own: 0 };
    for node in &proof.nodes {
        writer.node(node).ok_or_else(|| {
            let cause = "names a later node, or a point off the board";
            io::Error::other(format!("node {} of the certificate {cause}", writer.own))
        })?;
        writer.own += 1;
    }
    Ok(writer.output.bytes)
}

struct Writer {
    output: Encoder,
    size: Size,
    /// The number of the node that is being written.
    own: u32,
}

impl Writer {
    fn node(&mut self, node: &DrawNode) -> Option<()> {
        match node {
            DrawNode::Join(pairs, plans) => {
                self.output.bytes.push(JOIN);
                self.list(pairs, |this, pair| pair.iter().try_for_each(|&end| this.play(end)))?;
                self.list(plans, |this, &plan| this.link(plan))
            }
            DrawNode::Choice(blocks) => {
                self.output.bytes.push(CHOICE);
                self.list(blocks, Self::block)
            }
            &DrawNode::Swap(plan, old, new) => {
                self.output.bytes.push(SWAP);
                self.link(plan).and(self.play(old)).and(self.play(new))
            }
            &DrawNode::Mirror(plan, symmetry) => {
                self.output.bytes.push(MIRROR + symmetry.number());
                self.link(plan)
            }
            DrawNode::Turn(answers, blocks) => {
                self.output.bytes.push(TURN);
                self.list(answers, |this, &(attack, answer, node)| {
                    this.play(attack).and(this.play(answer)).and(this.link(node))
                })?;
                self.list(blocks, Self::block)
            }
        }
    }

    fn list<T>(&mut self, items: &[T], put: fn(&mut Self, &T) -> Option<()>) -> Option<()> {
        self.output.put_number(items.len() as u32);
        items.iter().try_for_each(|item| put(self, item))
    }

    fn block(&mut self, &(block, plan): &(Point, u32)) -> Option<()> {
        self.play(block).and(self.link(plan))
    }

    fn play(&mut self, next: impl Into<Move>) -> Option<()> {
        let next = next.into();
        let is_on_board = next.point().is_none_or(|point| self.size.contains(point));
        is_on_board.then(|| self.output.put_move(Some(next)))
    }

    fn link(&mut self, node: u32) -> Option<()> {
        (node < self.own).then(|| self.output.put_number(self.own - 1 - node))
    }
}

pub(super) fn read(bytes: &[u8], most_nodes: usize) -> Result<DrawProof, GproofError> {
    let (mut proof, at): (DrawProof, _) = subject(bytes)?;
    let mut input = Decoder { bytes, at, size: proof.position.size() };
    while !input.is_done() {
        if proof.nodes.len() >= most_nodes {
            return Err(GproofError::TooRepetitive);
        }
        proof.nodes.push(Reader { input: &mut input, own: proof.nodes.len() }.node()?);
        proof.require_within_limit().map_err(|cause| input.malformed(cause))?;
    }
    Ok(proof)
}

struct Reader<'a, 'b> {
    input: &'a mut Decoder<'b>,
    /// The number of the node that is being read.
    own: usize,
}

type Read<T> = Result<T, GproofError>;

impl Reader<'_, '_> {
    fn node(&mut self) -> Read<DrawNode> {
        Ok(match self.input.byte()? {
            JOIN => DrawNode::Join(
                self.list(|this| Ok([this.point()?, this.point()?]))?,
                self.list(Self::link)?,
            ),
            CHOICE => DrawNode::Choice(self.list(Self::block)?),
            SWAP => DrawNode::Swap(self.link()?, self.point()?, self.point()?),
            TURN => DrawNode::Turn(
                self.list(|this| Ok((this.point()?, this.play()?, this.link()?)))?,
                self.list(Self::block)?,
            ),
            kind @ MIRROR..16 => DrawNode::Mirror(self.link()?, Symmetry::numbered(kind - MIRROR)),
            kind => return Err(self.input.malformed(format_args!("{kind} is no kind of node"))),
        })
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let count = self.input.number()?;
        let count = count.ok_or_else(|| self.input.malformed("a number is too long"))?;
        (0..count).map(|_| item(self)).collect()
    }

    fn block(&mut self) -> Read<(Point, u32)> {
        Ok((self.point()?, self.link()?))
    }

    fn play(&mut self) -> Read<Move> {
        let code = self.input.code()?;
        self.input.named(code).ok_or_else(|| self.input.malformed("a move is missing"))
    }

    fn point(&mut self) -> Read<Point> {
        self.play()?.point().ok_or_else(|| self.input.malformed("a pass stands for a point"))
    }

    fn link(&mut self) -> Read<u32> {
        let node = self.input.number()?.and_then(|between| self.own.checked_sub(between + 1));
        Ok(node.ok_or_else(|| self.input.malformed("a link leads to no earlier node"))? as u32)
    }
}
