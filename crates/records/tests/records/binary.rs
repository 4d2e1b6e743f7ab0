//! RenLib libraries.

use goren_records::{Format, Loss, Note, Writer};

use crate::{fixture, lines, moves, one, refuses};

fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], nodes].concat()
}

#[test]
fn variations_comments_and_labels() {
    let record = one(fixture!("library.lib"));
    let sgf = String::from_utf8(record.write(Format::Sgf).unwrap().bytes).unwrap();
    assert_eq!(moves(&record), "h8 i9 j8");
    assert!(
        sgf.ends_with(
            ";B[hh]C[天元\n开局的第一手]LB[ig:A][ab:BC]\n (;W[ig];B[jh]TE[1])\n (;W[hg]))\n"
        ),
        "{sgf}"
    );
    assert_eq!(
        one(record.write(Format::Lib).unwrap().bytes).write(Format::Sgf).unwrap().bytes,
        sgf.as_bytes()
    );
}

#[test]
fn with_or_without_a_header_and_a_root() {
    let nodes = b"\x78\x00\x69\x00\x7a\x40";
    for bytes in [library(nodes), library(&[b"\0\0", &nodes[..]].concat()), nodes.to_vec()] {
        assert_eq!(lines(bytes), ["h8 i9 j8"]);
    }
    assert_eq!(one("h8i9j8").write(Format::Lib).unwrap().bytes, library(nodes));
    assert_eq!(lines(library(b"\x78\x00\x00\x00\xe1\x40")), ["h8 pass a1"]);
}

#[test]
fn an_old_comment_is_swedish() {
    let record = one(library(b"\x78\x20b{s\xf4\x69\x40"));
    let notes: Vec<_> = record.tree.nodes().flat_map(|node| record.tree.notes(node)).collect();
    assert_eq!((moves(&record).as_str(), notes), ("h8 i9", vec![&Note::Comment("bäst".into())]));
}

#[test]
fn a_damaged_library_is_refused() {
    let whole = fixture!("library.lib");
    (8..whole.len()).filter(|&end| end != 20).for_each(|end| refuses(&whole[..end], "cut off"));
    refuses(library(b"\x78\x00\xf1\x40"), "byte 22: 0xf1 is not a point");
    refuses(library(b"\x78\x40\x69\x40"), "more follows");
}

#[test]
fn games_are_merged_as_far_as_they_begin_alike() {
    let mut writer = Writer::new(Vec::new(), Format::Lib).unwrap();
    assert_eq!(writer.write(&one("h8i9j8")), Ok(vec![]));
    assert!(writer.write(&one("(;SZ[20];B[tt])")).is_err());
    assert_eq!(writer.write(&one("h8h9")), Ok(vec![Loss::SeparateGames]));
    assert_eq!(writer.finish().unwrap(), library(b"\x78\x00\x69\x80\x7a\x40\x68\x40"));
}
