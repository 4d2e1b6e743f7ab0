//! Boards and moves as programs and chats print them.

use goren_records::{Hint, Record};
use goren_rules::Rule;

use crate::{lines, moves, one, read, refuses, warnings};

const ROWS: [&str; 7] =
    [".......", ".O.....", ".......", "..XX...", ".......", ".......", "......."];

fn stones(record: &Record) -> String {
    format!("{:?}", record.game().unwrap().position())
}

#[track_caller]
fn is_the_board(text: &str) -> Record {
    let records = read(text);
    let [Ok(record)] = &records[..] else { panic!("{records:?}\n{text}") };
    assert_eq!(stones(record), stones(&one(ROWS.join("\n"))), "{text}");
    record.clone()
}

/// Each row in these values for free, Black and White.
fn rows(values: [&str; 3], between: &str) -> [String; 7] {
    let value = |c| values[".XO".find(c).unwrap()];
    ROWS.map(|row| row.chars().map(value).collect::<Vec<_>>().join(between))
}

#[test]
fn lists_and_arrays() {
    for values in [
        [" 0", " 1", "-1"],
        ["0", "1", "2"],
        [" 0.", " 1.", "-1."],
        ["0.0", "1.0", "2.0"],
        ["np.int8(0)", "np.int8(1)", "np.int8(-1)"],
        ["'.'", "'X'", "'O'"],
        ["' '", "'●'", "'○'"],
        ["''", "'B'", "'W'"],
        ["None", "'black'", "'white'"],
        ["null", "\"x\"", "\"o\""],
    ] {
        for (start, between, row_end, end) in [
            ("[[", " ", "]\n [", "]]"),
            ("[[", ", ", "], [", "]]"),
            ("[[[", " ", "]\r\n  [", "]]]"),
            ("[", ", ", "]\n[", "]"),
            ("[", " ", "\n ", "]"),
            ("((", ", ", "), (", "))"),
            ("array([[", ", ", "],\n       [", "]], dtype=int8)"),
            ("array([[", ",\n ", "],\n       [", "]],\n      dtype='<U1')"),
            ("board = np.array([[", ",", "],[", "]], dtype=np.int8)"),
            ("tensor([[", ", ", "],\n        [", "]])"),
            ("[\n  [\n    ", ",\n    ", "\n  ],\n  [\n    ", "\n  ]\n]"),
        ] {
            let text = format!("{start}{}{end}", rows(values, between).join(row_end));
            assert_eq!(warnings(&is_the_board(&text)), "", "{text}");
        }
    }
    is_the_board(&format!("{ROWS:?}"));
}

#[test]
fn tables() {
    let floats =
        ["0.000000000000000000e+00", "1.000000000000000000e+00", "-1.000000000000000000e+00"];
    for values in [["0", "1", "-1"], ["0.0", "1.0", "−1.0"], floats, ["", "X", "O"]] {
        for between in [",", ";", "\t"] {
            assert_eq!(warnings(&is_the_board(&rows(values, between).join("\n"))), "");
        }
        for (edge, between, rule) in [("", ",", ""), ("|", " | ", "|--:|--:|--:|\n")] {
            let header = ["", "0", "1", "2", "3", "4", "5", "6"].join(between);
            let mut text = format!("{edge}{header}{edge}\n{rule}");
            for (label, row) in rows(values, between).iter().enumerate() {
                text += &format!("{edge}{label}{between}{row} {edge}\n");
            }
            assert_eq!(is_the_board(&text).warnings[0].hints, [Hint::RowsDown]);
        }
    }
}

#[test]
fn text_around_an_array_counts_and_several_are_several_boards() {
    let array = format!("[[{}]]", rows(["0", "1", "-1"], ", ").join("], ["));
    assert_eq!(one(format!("{array}\nrenju")).rule, Some(Rule::Renju));
    assert!(warnings(&is_the_board(&format!("my board: {array}"))).contains("my board"));
    for text in [format!("[{array}, {array}]"), format!("{array}\n{array}")] {
        assert_eq!(read(text).iter().flatten().filter(|it| it.warnings.is_empty()).count(), 2);
    }
    let short = array.replace("0, -1", "-1");
    refuses(format!("{array}\n\n{short}"), "line 3: this row has 6 points");
}

#[test]
fn minus_one_is_white_or_is_refused() {
    for values in [["-1", "0", "1"], ["-1", "1", "2"]] {
        refuses(rows(values, " ").join("\n"), "0 on a free point, 1 for Black and -1 for White");
    }
}

#[test]
fn rows_with_letters_and_boards_from_a_chat() {
    for values in [[".", "X", "O"], ["0", "1", "2"], ["┼", "●", "○"]] {
        for (letters, on_both_sides) in [("ABCDEFG", false), ("gfedcba", true), ("789ABCD", false)]
        {
            let lettered = letters.chars().zip(rows(values, " ")).map(|(letter, row)| {
                format!("{letter} {row} {}\n", if on_both_sides { letter } else { ' ' })
            });
            let record = is_the_board(&lettered.collect::<String>());
            assert!(warnings(&record).contains("rows have letters"), "{record:?}");
        }
    }
    is_the_board(&rows(["➕", "⚫\u{fe0f}", "⚪\u{fe0f}"], "").join("\n"));
    is_the_board(&ROWS.map(|row| format!("> `{row}`\n")).concat());
    let grid = rows(["┼", "●", "○"], "").join("\n");
    assert!(warnings(&is_the_board(&grid.replace("●●", "●◆"))).contains("'◆' on d4"));
    refuses(grid.replace("●●", "●♞"), "line 4: '♞' is not a point");
}

#[test]
fn moves_among_other_words() {
    for (line, named) in [
        ("[12:31] Anna: h8i9j8g7", "[12:31] Anna:"),
        ("12:31 h8i9j8g7 ok", "\"12:31\", \"ok\""),
        ("@bob h8i9j8g7", "@bob"),
        ("@b2 h8i9j8g7", "@b2"),
        ("<k9> h8 i9 j8 g7", "<k9>"),
        ("看看这个 h8i9j8g7 谁赢", "\"看看这个\", \"谁赢\""),
        ("看看这个h8i9j8g7谁赢？", "谁赢"),
        ("31/12/2026, 12:31 - Anna: 1. h8 i9 2. j8 g7", "Anna:\""),
        ("I played H8, I9, J8, G7. Who wins?", "Who wins?"),
        ("Anna: B: h8 W: i9 B: j8 W: g7", "\"Anna:\""),
        ("moves = ['h8', 'i9', 'j8', 'g7']", "moves ="),
        ("array(['h8', 'i9', 'j8', 'g7'], dtype='<U3')", "array"),
        ("K9: h8i9j8g7", "K9:"),
        ("Anna: h8 i9 j8\nBob: g7", "Bob:"),
        ("Anna: h8\nBob: i9\nAnna: j8\nBob: g7", "Bob:"),
    ] {
        let record = one(line);
        assert_eq!(moves(&record), "h8 i9 j8 g7", "{line}");
        assert!(warnings(&record).contains(named), "{line}: {}", warnings(&record));
    }
    let record = one("renju h8i9j8");
    assert_eq!((record.rule, record.warnings), (Some(Rule::Renju), vec![]));
    assert_eq!(lines("Anna: h8i9j8\nBob: h8h9pass\nh8g7"), ["h8 i9 j8", "h8 h9 pass", "h8 g7"]);
    assert_eq!(one("// note\n{\"moves\":[\"h8\",\"i9\",\"j8\"],\"id\":1}").id, Some(1.into()));
    assert_eq!(lines("Anna: h8i9j8\nBob: nice one\nAnna: h8h9j8"), ["h8 i9 j8", "h8 h9 j8"]);
    assert_eq!(lines("['h8' 'i9' 'j8' 'g7'\n 'a1' 'a2' 'a3']"), ["h8 i9 j8 g7 a1 a2 a3"]);
}

#[test]
fn words_hide_no_mistyped_move() {
    for line in [
        "Anna: h8 i9 oops j8 g7",
        "Anna: h8 i9 j8 g77",
        "Anna: h88 i9 j8 g7",
        "Anna: h8i9j8g7x h1h2h3",
        "Anna: h8 i9 j8 gb",
        "Anna: h8 i9 j8 7g who wins",
        "Anna: 8h i9 j8 g7",
        "hb i9 j8 g7",
        "Anna: h8 i9 j8 (or g7)",
        "Anna: W: h8 B: i9 W: j8",
        "see you in room B2 or C3",
        "Black stones: h8 i8 j8",
        "white = ['h8', 'i8', 'j8']",
    ] {
        assert_eq!(lines(line), ["error"], "{line}");
    }
}
