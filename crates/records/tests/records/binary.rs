//! RenLib libraries.

use goren_records::{Annotation, Format, Loss, Writer};

use crate::{fixture, lines, moves, one, only, read_with, refuses, warnings};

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
    assert_eq!(
        (moves(&record).as_str(), notes),
        ("h8 i9", vec![&Annotation::Comment("bäst".into())])
    );
}

#[test]
fn a_damaged_library_is_refused() {
    let whole = library(b"\x78\x00\x69\x80\x7a\x40\x68\x88a note\0\0\x67\x40");
    // Up to the first variation it is one line, as a saved position is.
    (8..20).chain(27..whole.len()).for_each(|end| refuses(&whole[..end], "cut off"));
    refuses(&whole[..23], "cut off");
    assert!(warnings(&one(&whole[..26])).contains("one saved position"));
    refuses(library(b"\x78\x00\xf1\x40"), "byte 22: 0xf1 is not a point");
    refuses(library(b"\x78\xc0\x69\x40\x68\x40"), "more follows");
}

#[test]
fn a_saved_position_is_read_to_the_end_of_the_file() {
    for (nodes, is_doubtful) in [
        (b"\x78\x00\x69\x00\x7a\x00", false),
        (b"\x78\x00\x69\x80\x7a\x80", true),
        (b"\x78\x00\x69\x40\x7a\x00", true),
        (b"\x78\x80\x69\x80\x7a\x40", true),
    ] {
        let record = one(library(nodes));
        assert_eq!(
            (moves(&record).as_str(), !record.warnings.is_empty()),
            ("h8 i9 j8", is_doubtful)
        );
    }
}

#[test]
fn a_pass_in_any_variation_gets_the_library_a_root() {
    let written = one("(;B[hh](;W[ig])(;W[];B[jh]))").write(Format::Lib).unwrap().bytes;
    assert_eq!(written, library(b"\x00\x00\x78\x00\x69\xc0\x00\x00\x7a\x40"));
}

#[test]
fn text_comes_back_in_the_encoding_asked_for() {
    for (name, text) in
        [("gbk", "黑必胜"), ("big5", "許功蓋"), ("shift-jis", "予想の表"), ("cp1251", "Победа")]
    {
        let (encoding, record) =
            (name.parse().unwrap(), one(format!("(;B[hh]C[{text}]LB[ig:{text}])")));
        let mut writer =
            Writer::new(Vec::new(), Format::Lib).unwrap().with_encoding(encoding).unwrap();
        assert_eq!((writer.write(&record), writer.warning()), (Ok(vec![]), None));
        let bytes = writer.finish().unwrap();
        let back = only(read_with(&bytes, |options| options.encoding = Some(encoding)));
        assert_eq!(back, record);
        let mut again = Writer::new(Vec::new(), Format::Lib).unwrap();
        again.write(&back).unwrap();
        assert!(again.warning().unwrap().message.contains(&encoding.to_string()));
        assert_eq!(again.finish().unwrap(), bytes);
    }
}

#[test]
fn an_encoding_that_does_not_fit_is_named() {
    let writer = |format, name: &str| Writer::new(Vec::new(), format)?.with_encoding(name.parse()?);
    let record = one("(;B[hh]C[黑必胜])");
    assert_eq!(writer(Format::Lib, "cp1251").unwrap().write(&record), Ok(vec![Loss::Characters]));
    assert!(writer(Format::Lib, "utf-16").is_err() && writer(Format::Sgf, "gbk").is_err());
}

#[test]
fn games_are_merged_as_far_as_they_begin_alike() {
    let mut writer = Writer::new(Vec::new(), Format::Lib).unwrap();
    assert_eq!(writer.write(&one("h8i9j8")), Ok(vec![]));
    assert!(writer.write(&one("(;SZ[20];B[tt])")).is_err());
    assert_eq!(writer.write(&one("h8h9")), Ok(vec![Loss::SeparateGames]));
    assert_eq!(writer.finish().unwrap(), library(b"\x78\x00\x69\x80\x7a\x40\x68\x40"));
}

#[test]
fn a_saved_branch_is_read_with_its_variations() {
    // h8 and h9 still announce the siblings that they had in their library.
    let nodes = b"\x78\x80\x68\x80\x69\x80\x7a\xc0\x7b\x40\x59\x40";
    let balanced = one(library(&[b"\x78\x00\x68\x00", &nodes[4..]].concat()));
    for end in [&b""[..], b"\n", b"\r\n", b"\x1a"] {
        assert_eq!(one(library(&[nodes, end].concat())).tree, balanced.tree);
        assert_eq!(lines(library(&[b"\x78\x00\x69\x00", end].concat())), ["h8 i9"]);
    }
    refuses(library(b"\x78\x00\x68\x80\x69\xc0\x59\xc0"), "cut off");
}
