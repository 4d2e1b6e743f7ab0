use std::collections::HashSet;

use goren_rules::{Color, Move, Size};

use super::{
    FLAG_PROPERTIES, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_OLD_COMMENT, HAS_SIBLING,
    HEADER_BYTES, IS_LEAF, IS_NO_MOVE, SIGNATURE, TITLE_END,
};
use crate::{
    Annotation, Encoding, Error, ErrorKind, Hint, Property, ReadOptions, Record, Tree,
    grid::from_top,
    limits,
    text::{Decoding, longest_texts, with_plain_breaks},
};

/// The first byte of a file too old to have a header: the centre.
const CENTRE: u8 = 0x78;

/// Whether more of a file that begins with `start` must be seen to tell.
pub fn may_begin(start: &[u8]) -> bool {
    start.first().is_none_or(|&first| first == CENTRE) || SIGNATURE.starts_with(start)
}

pub fn has_signature(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE)
}

/// Whether the `rest` of a file is only what an editor or a transfer adds. No node is made of line
/// ends, but blanks and zeros count only once the tree `has_ended`.
fn is_padding(rest: &[u8], has_ended: bool) -> bool {
    rest.iter().all(|byte| b"\r\n\x1a".contains(byte) || (has_ended && b"\0 \t".contains(byte)))
}

/// `start` is the whole file if `is_whole`.
pub fn recognise(start: &[u8], is_whole: bool) -> bool {
    // A text may begin with `x` too, but it does not go on as a tree of moves on the board.
    let is_tree = || {
        let (mut open, mut nodes) = (1_usize, Nodes(start));
        while open > 0
            && let Some(node) = nodes.next()
        {
            if point(node.point).is_none() {
                return false;
            }
            open = open + usize::from(node.flags & HAS_SIBLING != 0)
                - usize::from(node.flags & IS_LEAF != 0);
        }
        if is_whole {
            open == 0 && (nodes.0.is_empty() || (start.len() > 6 && is_padding(nodes.0, false)))
        } else {
            open > 0
                && nodes.0.len() < 1024
                && start.iter().any(|&byte| byte >= 0x80)
                && start.contains(&0)
        }
    };
    has_signature(start) || (start.first() == Some(&CENTRE) && is_tree())
}

struct Node<'a> {
    point: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

/// The nodes that are whole. What is left over stays.
struct Nodes<'a>(&'a [u8]);

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let (&[point, flags], mut rest) = self.0.split_first_chunk()?;
        let mut has_label = false;
        if flags & HAS_MORE_FLAGS != 0 {
            let (&[_, more], after) = rest.split_first_chunk()?;
            (has_label, rest) = (more & HAS_LABEL != 0, after);
        }
        let comment = match (flags & HAS_COMMENT, flags & HAS_OLD_COMMENT) {
            (0, 0) => &[],
            (0, _) => text(&mut rest, |byte| byte >= 0x80)?,
            _ => text(&mut rest, |byte| byte == 0)?,
        };
        let label = if has_label { text(&mut rest, |byte| byte == 0)? } else { &[] };
        self.0 = rest;
        Some(Node { point, flags, comment, label })
    }
}

/// Takes pairs of bytes up to the one that holds the last byte, and returns the text with that byte.
fn text<'a>(rest: &mut &'a [u8], is_last: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
    let last = rest.iter().position(|&byte| is_last(byte))?;
    let (taken, after) = rest.split_at_checked((last | 1) + 1)?;
    *rest = after;
    Some(&taken[..=last])
}

fn point(byte: u8) -> Option<Move> {
    match byte {
        0 => Some(Move::Pass),
        _ => from_top(
            usize::from(byte & 15).checked_sub(1)?,
            usize::from(byte >> 4),
            Size::default(),
        )
        .map(Move::Place),
    }
}

fn cut_off(length: usize) -> Error {
    Error::invalid(format_args!("the library is cut off after {length} bytes; copy it again"))
}

pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Record, Error> {
    let body = match bytes.first() {
        _ if bytes.starts_with(SIGNATURE) => {
            bytes.get(HEADER_BYTES..).ok_or_else(|| cut_off(bytes.len()))?
        }
        Some(&CENTRE) => bytes,
        _ => {
            return Err(Error::new(
                ErrorKind::NotAGame,
                "this is not a RenLib library; name another format, or none",
            )
            .with_hints(&[Hint::From]));
        }
    };
    if bytes.starts_with(SIGNATURE) && bytes[SIGNATURE.len()] > 3 {
        let [major, minor] = [bytes[SIGNATURE.len()], bytes[SIGNATURE.len() + 1]];
        return Err(Error::invalid(format_args!(
            "version {major}.{minor} is not known; save the library as version 3"
        )));
    }
    let mut decoding = Decoding::new(options.encoding.filter(|given| !given.is_utf16()));
    let mut decode = |text: &[u8]| {
        let text = text.strip_suffix(&[0]).unwrap_or(text);
        with_plain_breaks(&decoding.decode_part(text, || sample(body).into())).into_owned()
    };
    let mut tree = Tree::new();
    let mut nodes = Nodes(body);
    let (mut forks, mut untitled) = (Vec::new(), HashSet::new());
    let (mut parent, mut color) = (Tree::ROOT, Color::Black);
    let (mut has_ended, mut went_on, mut has_branched) = (body.is_empty(), false, false);
    // The forks that were met before the first variation, and are still open.
    let (mut forks_on_path, mut ends_in_leaf) = (0, false);
    while !is_padding(nodes.0, has_ended) {
        went_on |= has_ended;
        let offset = bytes.len() - nodes.0.len();
        if went_on && has_branched {
            return Err(Error::invalid(format_args!(
                "byte {offset}: more follows the last node; the library is damaged, so \
                 copy it again"
            )));
        }
        let is_first = nodes.0.len() == body.len();
        let node = nodes.next().ok_or_else(|| cut_off(bytes.len()))?;
        let next = point(node.point).ok_or_else(|| {
            let byte = node.point;
            Error::invalid(format_args!(
                "byte {offset}: {byte:#04x} is not a point; the library is damaged, so copy \
                 it again"
            ))
        })?;
        let is_move = node.flags & IS_NO_MOVE == 0 && !(is_first && next == Move::Pass);
        let (id, turn) =
            if is_move { (tree.add(parent, color, next), !color) } else { (parent, color) };
        let is_old = node.flags & (HAS_COMMENT | HAS_OLD_COMMENT) == HAS_OLD_COMMENT;
        let comment = if is_old { old_comment(node.comment) } else { decode(node.comment) };
        untitled.extend(
            comment.strip_prefix(TITLE_END).and_then(|body| body.lines().next()).map(str::to_owned),
        );
        let comment = titled(comment);
        if !comment.is_empty() {
            tree.note(id, Annotation::Comment(comment));
        }
        for (_, name) in FLAG_PROPERTIES.into_iter().filter(|(flag, _)| node.flags & flag != 0) {
            tree.note(id, Annotation::Other(Property::unchecked(name, "1")));
        }
        // A label is seen on the board before its move is played.
        if let (Move::Place(at), [_, _, ..]) = (next, node.label) {
            tree.note(parent, Annotation::Label(at, decode(node.label)));
        }
        forks.extend((node.flags & HAS_SIBLING != 0).then_some((parent, color)));
        let is_leaf = node.flags & IS_LEAF != 0;
        let fork = forks.pop_if(|_| is_leaf && !is_padding(nodes.0, false));
        forks_on_path = if has_branched { forks_on_path.min(forks.len()) } else { forks.len() };
        ends_in_leaf = is_leaf;
        (has_ended, has_branched) =
            (is_leaf && fork.is_none() && forks.is_empty(), has_branched || fork.is_some());
        (parent, color) = fork.unwrap_or((id, turn));
        tree.require_within(options.most_nodes())?;
        limits::require_nodes(forks.len(), options.most_nodes())?;
    }
    // RenLib saves a position as the path to it and the variations under it. The moves of the path
    // keep the flags that they had in their library, and so announce siblings that never come.
    if has_branched && !(ends_in_leaf && forks.len() == forks_on_path) {
        return Err(cut_off(bytes.len()));
    }
    let mut record =
        Record { rule: options.rule, size: options.size_or(None), tree, ..Record::default() };
    if went_on || !forks.is_empty() {
        record.warn(
            "the library's flags do not balance, so it was read as one saved position; if it \
             should have more variations, copy it again",
            &[],
        );
    }
    let reading = record.provenance.edit();
    reading.untitled = untitled;
    (reading.decoding, reading.code_page) =
        (decoding, decoding.encoding().filter(|&it| it != Encoding::UTF_8));
    Ok(record)
}

fn sample(body: &[u8]) -> Vec<u8> {
    let texts = Nodes(body).flat_map(|node| [node.comment, node.label]);
    longest_texts(texts.filter_map(|text| text.strip_suffix(&[0])))
}

fn titled(comment: String) -> String {
    match comment.split_once(TITLE_END) {
        Some(("", only) | (only, "")) => only.to_owned(),
        Some((title, body)) => format!("{title}\n{body}"),
        None => comment,
    }
}

/// Seven-bit text in which Swedish letters stand where ASCII has brackets.
fn old_comment(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match byte & 0x7f {
        0 | b'\r' => None,
        b'[' => Some('Ä'),
        b'\\' => Some('Ö'),
        b']' => Some('Å'),
        b'{' => Some('ä'),
        b'|' => Some('ö'),
        b'}' => Some('å'),
        other => Some(char::from(other)),
    };
    bytes.iter().filter_map(letter).collect()
}
