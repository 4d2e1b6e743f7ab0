//! The plain lists of moves: C5, .bdt, .sav, .pos, .rec and opening offsets.

use goren_records::{ErrorKind, GameResult};
use goren_rules::{Color, Size};

use crate::{GAME, fixture, lines, moves, one, only, read, read_with, refuses, warnings};

const UNSIGNED: [(&str, &[u8]); 4] = [
    ("game.SAV", fixture!("game.sav")),
    ("game.pos", fixture!("game.pos")),
    ("game.rec.gz", fixture!("game.rec")),
    ("openings.offsets", fixture!("offsets.txt")),
];

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn a_format_without_a_signature_is_not_guessed_from_a_stray_file() {
    for (name, bytes) in UNSIGNED {
        let stray = |name: &str| {
            read_with(bytes, |options| {
                (options.file_name, options.may_be_stray) = (Some(name.into()), true)
            })
            .remove(0)
        };
        assert_eq!((lines(bytes)[0].as_str(), moves(&stray(name).unwrap()).as_str()), (GAME, GAME));
        assert_eq!(stray("log.txt").unwrap_err().kind(), ErrorKind::NotAGame);
    }
    for (name, content) in [
        ("other.sav", "level=3"),
        ("other.pos", "12 34"),
        ("other.rec", "a\nb\nc"),
        ("README.md", "Paper\n\nA4 B5"),
        ("release.log", "v1 v2 v3"),
        ("scores.txt", &"1 2 0 100 200\n".repeat(5)),
    ] {
        let read = read_with(content, |options| {
            (options.file_name, options.may_be_stray) = (Some(name.into()), true)
        });
        assert_eq!(read[0].as_ref().unwrap_err().kind(), ErrorKind::NotAGame, "{name}");
    }
}

#[test]
fn a_c5_record() {
    let good = text(fixture!("c5.txt"));
    let record = one(good);
    assert_eq!(
        (moves(&record).as_str(), record.info.result),
        (GAME, Some(GameResult::Win(Color::Black)))
    );
    assert_eq!(
        (record.info.white.as_deref(), record.info.date.as_deref()),
        (Some("乙队"), Some("2026-01-02"))
    );
    assert_eq!(one(encoding_rs::GBK.encode(good).0), record);
    assert_eq!(
        one("{[C5][a][b]平局[][];b(h,8)；\r\nW（I，9）;}").info.result,
        Some(GameResult::Draw)
    );
    assert_eq!(lines("{[C5];B(H,8);B(I,9)}{[C5][a][b];B(A,1)}"), ["h8 pass i9", "a1"]);
    for (from, to, words) in [
        ("C5", "C6", "Connect6"),
        ("}", "", "cut off"),
        ("I,9", "9,9", "move 2: \"W(9,9)\""),
        ("I,9", "S,9", "s9 is off"),
    ] {
        refuses(good.replace(from, to), words);
        assert_eq!(lines(good.replace(from, to) + good), ["error", GAME]);
    }
}

#[test]
fn a_bdt_database() {
    let good = text(fixture!("games.bdt"));
    assert_eq!(lines(good), [GAME, "a15 pass o1"]);
    let [first, second] = [0, 1].map(|index| read(good).remove(index).unwrap().info);
    assert_eq!(
        (first.event.as_deref(), first.rejected_fifths),
        (Some("2026,1"), vec!["i7".parse().unwrap()])
    );
    assert_eq!((second.white, second.result), (None, Some(GameResult::Draw)));
    for bad in
        ["x=[a,b,+,8890,?,-]", "x=[a,b,+,889,?,-]", "x=[a,b,+,8899", "x=[a,c,b,+,88]", "stray"]
    {
        assert_eq!(lines(format!("{good}{bad}\nx=[a,b,-,,?,-]"))[2..], ["error", ""], "{bad}");
    }
}

#[test]
fn a_sav_counts_its_moves() {
    assert_eq!(lines("20\n20\n2\n0 19\n19 1\n"), ["t20 b1"]);
    refuses("15\n15\n3\n7 7\n6 8\n", "cut off after 2 of its 3 moves");
    refuses("15\n15\n1\n7 7\n6 8\n", "counts only 1");
    refuses("15\n15\n2\n7 7\n6 15\n", "line 5: move 2: 15,6 is off");
}

#[test]
fn a_pos_is_told_by_its_name_or_else_with_a_warning() {
    let named = |bytes: &[u8]| read_with(bytes, |options| options.file_name = Some("a.pos".into()));
    assert!(warnings(&one(fixture!("game.pos"))).contains("[From]"));
    assert_eq!(warnings(&only(named(fixture!("game.pos")))), "");
    // These bytes are also white space, and the start of a move string.
    assert_eq!(moves(&only(named(b"\x02\x0a\x20"))), "k15 c13");
    assert_eq!(moves(&only(named(b"h8i9"))), "h8 i9");
    assert!(named(b"\x03\x70\x62")[0].is_err() && named(b"\x02\x70\xe1")[0].is_err());
    refuses(format!("{:<69}", "Dear all, see you on Monday."), "is not a game");
}

#[test]
fn a_rec_says_which_size_was_taken() {
    let record = one("ann\nbob\n10,10,0\n19,0,5\n0\n");
    assert_eq!((moves(&record).as_str(), record.info.white.as_deref()), ("k10 t20", Some("bob")));
    assert!(warnings(&record).contains("read as 20x20; give the size [Size]"));
    let given = only(read_with(fixture!("game.rec"), |options| options.size = Size::new(20)));
    assert!(moves(&given).starts_with("h13 i14") && given.warnings.is_empty());
    refuses("START 15\nBOARD\n7,7,1\n8,6,2\nDONE", "is not a game");
    let damaged =
        read_with("ann\nbob\nx,7,0\n8,6,0\n", |options| options.file_name = Some("a.rec".into()));
    assert!(
        damaged[0].as_ref().unwrap_err().to_string().contains("line 3: \"x,7,0\" is not a move")
    );
    refuses("ann\nbob\n7,7,0\n8,6,0\n9,", "line 5: \"9,\" is not a move");
}

#[test]
fn offsets_count_from_the_centre() {
    assert_eq!(lines(fixture!("offsets.txt")), [GAME, "a15 o2"]);
    assert_eq!(
        moves(&only(read_with("0,0,-10,9", |options| options.size = Size::new(20)))),
        "k10 a1"
    );
    assert_eq!(lines("0,0, 1,-1\n0,0, 1\n0,0, 8,0\n1,1"), ["h8 i9", "error", "error", "i7"]);
    assert_eq!(lines("Openings,,\n,,\nx,0, 1,-1\n0,0, 1,-1"), ["error", "h8 i9"]);
    assert_eq!(lines("# 0,0, 2,2\n#REF!,0, 1,-1\n0,0, 1,-1"), ["error", "h8 i9"]);
    // Counted from a corner, these would be other points.
    refuses("7,7, 6,6, 7,6", "is not a game");
    refuses("1,-1,0,0\n0,0,1,1\n1,0,-1,0\n0,0,0,0", "is not a game");
    refuses("7,7\n6,6\n", "is not a game");
}
