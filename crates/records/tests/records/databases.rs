//! Rapfi's .db. Rapfi itself wrote the fixture, and its own listing of that gave the keys here.

use std::io::Write;

use goren_records::{
    Annotation, ErrorKind, Evaluation, Format, Hint, Loss, ReadOptions, Record, Shown, Writer,
    lines_to,
};
use goren_rules::{Color, Game, Position, Rule, Size};
use lz4_flex::frame::FrameEncoder;

use crate::{
    encodings::gzip, fixture, moves, one, only, oracle::check_input, read, read_with, refuses,
    warnings,
};

const RAPFI: &[u8] = fixture!("rapfi.db");

/// A key on 15x15. `moves` are Black's and then White's.
fn key(rule: u8, moves: &str) -> Vec<u8> {
    let pair = |name: &str| match name.parse::<goren_rules::Point>() {
        Ok(point) => [point.column(), point.row()],
        Err(_) => [0xff; 2],
    };
    [rule, 15, 15].into_iter().chain(moves.split_whitespace().flat_map(pair)).collect()
}

fn file(entries: &[(Vec<u8>, &[u8])]) -> Vec<u8> {
    let mut bytes = (entries.len() as u32).to_le_bytes().to_vec();
    for field in entries.iter().flat_map(|(key, value)| [&key[..], value]) {
        bytes.extend((field.len() as u16).to_le_bytes());
        bytes.extend(field);
    }
    bytes
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = FrameEncoder::new(Vec::new());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn written(records: &[Record], format: Format) -> (Vec<u8>, Vec<Loss>) {
    let mut writer = Writer::new(Vec::new(), format).unwrap();
    let mut losses: Vec<_> = records.iter().flat_map(|it| writer.write(it).unwrap()).collect();
    losses.retain(|&loss| loss != Loss::MoveOrder);
    (writer.finish().unwrap(), losses)
}

fn all(input: &[u8]) -> Vec<Record> {
    read(input).into_iter().map(Result::unwrap).collect()
}

fn sgf(record: &Record) -> String {
    String::from_utf8(record.write(Format::Sgf).unwrap().bytes).unwrap()
}

#[track_caller]
fn assert_has(bytes: &[u8], key: Vec<u8>, value: &[u8]) {
    let entry = &file(&[(key, value)])[4..];
    assert!(bytes.windows(entry.len()).any(|window| window == entry), "{entry:?} in {bytes:?}");
}

#[test]
fn what_rapfi_wrote_is_read_with_its_values_labels_and_comments() {
    let [renju, freestyle] = &all(RAPFI)[..] else { panic!("it has two rules") };
    assert_eq!(
        sgf(renju),
        "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju]LB[hh:+35]
;B[hh]LB[gi:B][gg:B][ii:B][ig:B]C[Value: undecided, score -35 for White, depth 20.]
 (;W[ig];B[jh];W[ki]LB[cm:X];B[cm]C[Value: blocked, score 0 for White.])
 (;W[hg]C[直指: the direct opening]LB[jf:W11];B[jf]C[A star.
Value: Black wins in 10 plies, depth 12.]LB[gi:best]
 (;W[]C[Value: draw, score 0 for Black.])
 (;W[gi]C[Value: Black wins in 9 plies.])))\n"
    );
    assert!(warnings(renju).contains("leads to 1 position, so moves were made up"));
    assert_eq!((freestyle.size.get(), moves(freestyle)), (20, "k11".into()));
}

#[test]
fn keys_and_labels_are_written_where_rapfi_seeks_them() {
    let (bytes, losses) = written(&all(RAPFI), Format::Db);
    assert_has(&bytes, key(2, "h8"), b"\xff\xdd\xff\x53\0@BTXT@66B");
    assert_has(&bytes, key(2, "f6 h8 g8"), b"w\xda\x8a\x33\0@BTXT@88best\x08A star.");
    assert_has(&bytes, key(2, "f6 h8 g8 i9"), b"l\x27\x75\x03\0");
    assert_has(&bytes, key(2, "f6 h8 g8 pass"), b"d\0\0\x03\0");
    assert_has(&bytes, key(2, "c3 h8 h10 g11 i9"), b"x\0\0\x03\0");
    assert_eq!(losses, [Loss::PassesInRapfi]);
}

#[test]
fn a_database_comes_back_from_a_library_or_an_sgf_and_from_any_wrapping() {
    let renju = &all(RAPFI)[..1];
    let (direct, _) = written(renju, Format::Db);
    for format in [Format::Sgf, Format::Lib] {
        let library = read_with(written(renju, format).0, |it| it.rule = Some(Rule::Renju));
        assert_eq!(written(&[only(library)], Format::Db).0, direct, "{format}");
    }
    for wrapped in [packed(&direct), gzip(&direct), gzip(&packed(&direct))] {
        assert_eq!(read(wrapped), read(&direct));
    }
}

#[test]
fn every_value_comes_back_from_its_line_of_comment() {
    for mark in [0, 0xff, b'w', b'l', b'd', b'!', b'x', b'a', 200] {
        for score in [0, 35, -30_000, 30_000, 29_999, -29_990, 29_990, 29_500, i16::MIN, i16::MAX] {
            for search in [0, 1, 2, 3, 83, -1, i16::MIN, i16::MAX] {
                let value = [&[mark][..], &score.to_le_bytes(), &search.to_le_bytes()].concat();
                let record = one(sgf(&one(file(&[(key(0, "h8"), &value)]))));
                let is_blank = mark == 0 && score == 0 && search == 0;
                let expected = if is_blank { b"\xff\0\0\0\0" } else { &value[..] };
                assert_has(&written(&[record], Format::Db).0, key(0, "h8"), expected);
            }
        }
    }
}

#[test]
fn text_that_looks_like_a_value_stays_text() {
    let record = one("(;LB[hh:W5];B[hh]C[@BTXT@77x\nValue: Black wins, I think.])");
    let back = sgf(&one(written(&[record], Format::Db).0));
    assert!(back.contains("LB[hh:W5]\n;B[hh]C[@BTXT@77x\nValue: Black wins, I think.]"), "{back}");
}

#[test]
fn a_position_goes_on_once_and_its_other_order_says_where() {
    let record = one("(;B[hh];W[hg](;B[jf];W[aa];B[ii];W[ab])(;B[ii];W[aa];B[jf]))");
    let (bytes, _) = written(&[record], Format::Db);
    let back = one(&bytes);
    assert_eq!(back.tree.node_count(), 10);
    assert_eq!(sgf(&back).matches("goes on, perhaps mirrored, after h8h9").count(), 1);
    assert_eq!(written(&[back], Format::Db).0, bytes);
}

#[test]
fn the_best_move_comes_first() {
    let entries = [("h8", &b""[..]), ("h8 a1", b"L"), ("h8 g7", b"\xff\x09\0"), ("h8 g8", b"W")];
    let record = one(file(&entries.map(|(moves, value)| (key(0, moves), value))));
    let replies = record.tree.children(record.tree.main_line().nth(1).unwrap());
    let replies = replies.map(|node| record.tree.played(node).unwrap().1.to_string());
    assert_eq!(Vec::from_iter(replies), ["h9", "i9", "o15"]);
}

#[test]
fn moves_that_are_made_up_are_legal() {
    // Taken from the centre outwards, the last stone would be a double three, or follow a five.
    for (black, white) in [("g8 h8 i8 i9 i10 i11", "a1 a3 a5 a7 a9"), ("f8 g8 h8 i8 j8 a15", "a1")]
    {
        let goal: Position = format!(
            "renju 15x15 black={} white={} to-move=white",
            black.replace(' ', ","),
            white.replace(' ', ",")
        )
        .parse()
        .unwrap();
        let mut game = Game::new(Position::new(Rule::Renju, Size::default()));
        let line = lines_to(game.start(), std::slice::from_ref(&goal)).remove(0).unwrap();
        line.into_iter().for_each(|next| game.try_play(next).unwrap());
        let mut images = goren_rules::Symmetry::ALL.iter().map(|&it| goal.transformed(it));
        assert!(images.any(|image| image == *game.position()), "{game}");
    }
}

#[test]
fn a_rule_or_size_chooses_a_part_and_names_the_rest() {
    let renju = only(read_with(RAPFI, |it| it.rule = Some(Rule::Renju)));
    assert!(warnings(&renju).contains("also has 1 position of freestyle on 20x20"));
    let large = only(read_with(RAPFI, |it| it.size = Size::new(20)));
    assert_eq!(large.rule, Some(Rule::Freestyle));
    let error = read_with(RAPFI, |it| it.rule = Some(Rule::Standard)).remove(0).unwrap_err();
    assert!(error.to_string().contains("but 7 positions of renju on 15x15 and 1"), "{error}");
    let other = only(read_with(file(&[(key(0, "h8"), b"w")]), |it| it.rule = Some(Rule::Caro)));
    assert!(warnings(&other).contains("are for freestyle, and may not hold under caro"));
}

#[test]
fn entries_that_cannot_be_used_are_counted() {
    for (bad, cause) in [
        (key(3, "h8"), "has the unknown rule 3"),
        (vec![0, 15, 10], "is on a board of 15x10"),
        (key(0, "h8 h8"), "has two stones on h8"),
        (key(0, "p1"), "has a stone off the board"),
        (vec![0, 15, 15, 7], "has half a stone"),
        (key(0, "o15"), "repeats an earlier one"),
    ] {
        let record = one(file(&[(key(0, "a1"), b""), (bad, b"")]));
        let expected = format!("1 position cannot be used: the first, at byte 13, {cause}");
        assert!(warnings(&record).contains(&expected), "{}", warnings(&record));
    }
    let longer = [file(&[(key(0, "h8"), b"")]), b"more".into()].concat();
    assert!(warnings(&one(longer)).contains("4 bytes follow"));
}

#[test]
fn text_is_in_a_code_page_unless_it_is_declared() {
    let comment = "这是连珠的开局，黑棋先行。";
    let value = [b"\xff\0\0\0\0", &*encoding_rs::GBK.encode(comment).0].concat();
    let mut record = one(file(&[(key(2, "h8"), &value)]));
    assert!(record.warn_of_guessed_encoding(Shown::In(Format::Db)));
    let mut back = one(written(&[record], Format::Db).0);
    assert!(sgf(&back).contains(comment) && !back.warn_of_guessed_encoding(Shown::In(Format::Db)));
}

#[test]
fn a_file_that_is_cut_off_damaged_or_too_large_is_refused() {
    let (bare, _) = written(&all(RAPFI), Format::Db);
    for whole in [RAPFI, &bare] {
        (9..whole.len()).for_each(|length| refuses(&whole[..length], "cut off"));
    }
    let mut damaged = RAPFI.to_vec();
    damaged[100] ^= 1;
    refuses(damaged, "damaged");
    refuses(packed(b"(;B[hh])"), "unpack it first");
    refuses(Writer::new(Vec::new(), Format::Db).unwrap().finish().unwrap(), "is empty");
    refuses([&[0xff; 4], &bare[4..]].concat(), "past the limit of 16777216 positions");
    let error = read_with(&bare, |it| it.max_nodes = Some(5)).remove(0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);

    // A frame of independent blocks may repeat one.
    let frame = packed(&vec![0; 4 << 20]);
    let (header, block) = frame[..frame.len() - 4].split_at(7);
    refuses([header, &block.repeat(1000), &[0; 4]].concat(), "past the limit of 256 MiB");
}

#[test]
fn whatever_a_changed_byte_makes_of_it_comes_back() {
    let (bare, _) = written(&all(RAPFI), Format::Db);
    for (place, byte) in (0..bare.len()).flat_map(|at| [8, 0xff].map(|byte| (at, byte))) {
        let mut changed = bare.clone();
        changed[place] = byte;
        check_input(&changed, &ReadOptions::default());
    }
}

#[test]
fn a_count_that_looks_like_gzip_is_a_count() {
    let mut bytes = file(&[(key(0, "h8"), b"")]);
    bytes[..2].copy_from_slice(&[0x1f, 0x8b]);
    bytes.resize(bytes.len() + 2 * (0x8b1f - 1), 0);
    assert_eq!(moves(&one(bytes)), "h8");
}

#[test]
fn what_a_database_cannot_hold_is_named() {
    let losses = |text: &str| written(&all(text.as_bytes()), Format::Db).1;
    assert_eq!(losses("(;B[hh];W[hh];B[aa])"), [Loss::TakenPoints]);
    assert_eq!(losses(&format!("(;B[hh]C[{}])", "a".repeat(70_000))), [Loss::Comments]);
    let both = "(;B[hh]C[Value:\u{a0}draw. ])(;B[hh]C[Value: Black wins within 34 plies.])";
    assert_eq!(losses(both), [Loss::Values]);
    let kept = one(written(&all(both.as_bytes()), Format::Db).0);
    let win = Evaluation::win(Color::Black, Color::White, Some(34)).to_string();
    assert!(kept.tree.notes(kept.tree.main_end()).eq(&[Annotation::Comment(win)]));

    let mut writer = Writer::new(Vec::new(), Format::Db).unwrap();
    for unfit in ["(;RU[Caro];B[hh])", "(;SZ[23];B[hh])"] {
        assert_eq!(writer.write(&one(unfit)).unwrap_err().kind(), ErrorKind::Unfit);
    }
    writer.write(&one("h8")).unwrap();
    assert_eq!(writer.warning().unwrap().hints, [Hint::Rule]);
}
