//! Small inputs as people post them, each of which stands for a kind of misreading.

use std::fs;

use serde_json::{Value, json};

use crate::run::{Run, Scratch, goren, piped};

fn case(name: &str) -> String {
    format!("{}/tests/cli/fixtures/cases/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn run(command: &str, name: &str, flags: &[&str]) -> Run {
    goren(&[&[command, &case(name)], flags].concat())
}

fn answer(command: &str, name: &str, flags: &[&str]) -> Run {
    run(command, name, &[&["--json"], flags].concat()).exits(0)
}

/// Asserts that the one answer has these values.
#[track_caller]
fn gives(run: Run, wanted: Value) -> Run {
    let [answer] = &run.json()[..] else { panic!("not one answer: {run:#?}") };
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{key} in {answer}");
    }
    run
}

#[track_caller]
fn is_quiet(run: Run) {
    assert_eq!(run.err, "");
}

/// Each game's moves, run together.
fn moves(run: &Run) -> Vec<String> {
    let names = |game: &Value| {
        game["moves"].as_array().unwrap().iter().map(|next| next.as_str().unwrap()).collect()
    };
    run.json().iter().map(names).collect()
}

#[test]
fn a_line_beside_a_board_gives_the_turn_or_is_named() {
    let white_wins = json!({"to_move": "white", "result": "win", "plies": 1});
    for name in ["turn-line-en.txt", "turn-line-zh.txt", "turn-line-ko.txt"] {
        is_quiet(gives(answer("solve", name, &[]), white_wins.clone()));
    }
    let board = fs::read_to_string(case("turn-line-en.txt"))
        .unwrap()
        .replace("Next player: White", "Valge käik");
    piped(&["solve"], &board).exits(0).complains("\"Valge käik\"").complains("--to-move white");
    gives(piped(&["solve", "--json", "--to-move", "white"], &board), white_wins);
}

#[test]
fn letters_without_i() {
    gives(answer("solve", "no-i-labels.txt", &[]), json!({"moves": ["m6"]}))
        .complains("letters skip I and the answer's do not");
    is_quiet(answer("solve", "no-i-labels.txt", &["--skip-i"]));
    answer("judge", "no-i-moves.txt", &[]).complains("--skip-i");
    is_quiet(gives(
        answer("judge", "no-i-moves.txt", &["--skip-i"]),
        json!({"result": "black", "at": 9}),
    ));
    run("judge", "no-i-column-p.txt", &[]).exits(2).complains("--skip-i");
    assert_eq!(moves(&answer("judge", "no-i-column-p.txt", &["--skip-i"])), ["h8i9o15"]);
}

#[test]
fn json_that_holds_no_position() {
    answer("judge", "json-board-key.json", &[])
        .complains("no stones were read, and the key \"board\"");
    for command in ["solve", "defend"] {
        let answer = goren(&[command, "h8a1i8a3j8a5", "--json", "--nodes", "1000"]).out;
        let run =
            piped(&["convert", "--to", "moves"], answer).exits(2).complains("this is an answer");
        assert_eq!(run.out, "");
    }
    let judged = goren(&["judge", "h8a1i8a3j8a5k8a7l8", "--json"]).out;
    is_quiet(piped(&["convert", "--to", "moves"], judged).exits(0).says("h8a1i8a3j8a5k8a7l8"));
}

#[test]
fn what_goren_has_drawn_is_read_back_without_a_warning() {
    for args in [
        &["solve", "h8a1i8a3j8a5"][..],
        &["defend", "h8a1i8a3j8"],
        &["judge", "h8i9", "h8h9", "--boards"],
    ] {
        is_quiet(piped(&["judge", "--json"], goren(args).out).exits(0));
    }
}

#[test]
fn signs() {
    gives(
        answer("judge", "x-marks-the-point.txt", &["--rule", "renju"]),
        json!({"forbidden": {"e5": "double-three"}}),
    )
    .complains("both '●' and 'X'");
    for name in ["o-is-black-even.txt", "o-is-black-odd.txt"] {
        let run = answer("solve", name, &["--depth", "3", "--swap-signs"]);
        is_quiet(gives(run, json!({"result": "win", "moves": ["e6"]})));
    }
    run("solve", "o-is-black-odd.txt", &[]).exits(2).complains("--swap-signs");
}

#[test]
fn a_rule_in_the_second_node() {
    let wanted =
        json!({"rule": "renju", "result": "white", "reason": "double-three", "recorded": "white"});
    is_quiet(gives(answer("judge", "info-in-second-node.sgf", &[]), wanted));
}

#[test]
fn files_that_only_look_like_games() {
    gives(answer("judge", "gomocup-folder", &[]), json!({"result": "black"}))
        .complains("2 files skipped");
    run("judge", "cli.pgn", &[]).exits(2).complains("no game");
    gives(
        answer("judge", "game_2026_01_02_2.psq", &[]),
        json!({"result": "black", "recorded": null}),
    );
    run("judge", "two-games.tgz", &[]).exits(2).complains("unpack it");
}

#[test]
fn in_a_folder_bare_numbers_need_their_extension() {
    let folder = Scratch::new();
    for name in ["game.pos", "game.rec", "number-pairs.sav"] {
        let bytes = fs::read(case(name)).unwrap();
        folder.file(name, &bytes);
        folder.file(&format!("{name}.txt"), &bytes);
    }
    folder.file("offsets.txt", fs::read(case("offsets.txt")).unwrap());
    let run = goren(&["judge", "--json", &folder.path("")]).exits(0).complains("4 files skipped");
    assert_eq!(moves(&run), ["h8i9j8", "h8i9j8", "h8i7i8"]);
}

#[test]
fn encodings() {
    let as_sgf = |name| run("convert", name, &["--to", "sgf"]).exits(0);
    for (name, text) in [("ca-latin1.sgf", "Pää"), ("ca-cp1250.sgf", "Łódź"), ("latin1.rif", "Töö")]
    {
        is_quiet(as_sgf(name).says(text));
    }
    as_sgf("korean-no-ca.sgf").says("검은손").complains("EUC-KR").complains("--encoding");
    run("judge", "korean-no-ca.sgf", &[]).says("검은손").complains("EUC-KR");
    answer("judge", "korean-no-ca.sgf", &[]).says("검은손").complains("EUC-KR");
    is_quiet(answer("solve", "korean-no-ca.sgf", &["--nodes", "1"]));
    is_quiet(
        run("convert", "korean-no-ca.sgf", &["--to", "sgf", "--encoding", "euc-kr"]).says("검은손"),
    );
}

#[test]
fn links_in_a_file_or_as_an_argument() {
    for (name, wanted) in [("link.txt", "h8a1i8a3j8a5k8a7l8"), ("url-portal.txt", "h8i9j8k8l7")] {
        let link = fs::read_to_string(case(name)).unwrap();
        assert_eq!(moves(&answer("judge", name, &[])), [wanted]);
        assert_eq!(moves(&goren(&["judge", "--json", link.trim()])), [wanted]);
    }
    let page = "http://localhost:8080/#v=1&rule=renju&size=15&moves=h8a1i8a3j8a5k8a7l8";
    is_quiet(gives(
        goren(&["judge", "--json", page]),
        json!({"rule": "renju", "result": "black", "at": 9}),
    ));
}

#[test]
fn main_lines() {
    for (name, wanted, warning) in [
        ("c5-record.txt", &["h8a1i8a3j8a5k8a7l8"][..], None),
        ("number-pairs.sav", &["h8i7i8"], None),
        ("offsets.txt", &["h8j9e7"], None),
        ("game.pos", &["h8i9j8"], None),
        ("game.rec", &["h8i9j8"], Some("--size")),
        ("games.bdt", &["h8i9j8", "h8i9j8k7l6"], None),
        ("colour-pairs.json", &["d4e5"], Some("\"boardSize\", \"rules\"")),
        ("colour-prefix.txt", &["h8i9j8"], None),
        ("pl-x.sgf", &["h8h9"], Some("PL[X]")),
        ("1_0_1_1.psq", &["h8i9j8"], Some("an engine played off the board")),
        ("comment-like-move.sgf", &["h8"], Some("looks like a move")),
        ("renlib-saved-position.lib", &["h8i9j8"], None),
        ("renlib-empty.lib", &[""], None),
        ("newline-after.lib", &["h8i9j8"], None),
        ("pass.pos", &["h8i9g7passf6"], None),
        ("renlib-export.bdt", &["h8h7j6g9"], Some("counted from the bottom")),
    ] {
        let run = answer("judge", name, &[]);
        assert_eq!(moves(&run), wanted, "{name}");
        assert!(warning.map_or(run.err.is_empty(), |words| run.err.contains(words)), "{run:#?}");
    }
    gives(answer("judge", "1_0_1_1.psq", &[]), json!({"recorded": "black"}));
    gives(answer("judge", "c5-record.txt", &[]), json!({"result": "black", "at": 9}));
}

#[test]
fn moves_within_other_words() {
    for text in ["(h8 i9)", "黑h8 白i9"] {
        assert_eq!(moves(&goren(&["judge", "--json", text])), ["h8i9"]);
    }
    for (line, named) in [
        ("[12:31] Anna: h8i9j8g7", "\"[12:31] Anna:\""),
        ("31/12/2026 Anna: h8 i9 j8 g7?", "Anna:"),
        ("@bob h8i9j8g7", "\"@bob\""),
        ("看看这个 h8i9j8g7 谁赢", "\"看看这个\", \"谁赢\""),
    ] {
        for run in [goren(&["judge", "--json", line]), piped(&["judge", "--json"], line)] {
            assert_eq!(moves(&run.exits(0).complains(named)), ["h8i9j8g7"]);
        }
    }
}

#[test]
fn set_up_positions() {
    let as_json = |name| run("convert", name, &["--to", "jsonl"]).exits(0);
    gives(
        as_json("brace-after-moves.txt"),
        json!({"black": ["d4", "e4", "f4", "h8"], "white": ["a1", "c1", "e1", "h9"], "to_move": "black"}),
    );
    gives(
        as_json("kaibao.json"),
        json!({"rule": "renju", "black": ["h8", "j8"], "white": ["i9"], "to_move": "white"}),
    );
    gives(
        answer("solve", "puzzle-set.json", &[]),
        json!({"rule": "renju", "to_move": "black", "result": "win", "plies": 3}),
    );
    let book =
        r#"{"defaultSettings":{"title":"Fours"},"puzzles":[{"side":2,"mode":32,"stones":"H8I9"}]}"#;
    gives(
        piped(&["convert", "--to", "jsonl"], book),
        json!({"to_move": "white", "title": "Fours", "task": "vcf"}),
    );
    is_quiet(gives(answer("judge", "five-unbalanced.txt", &[]), json!({"result": "black"})));
    let results: Vec<_> = answer("judge", "two-boards-no-gap.txt", &[])
        .json()
        .iter()
        .map(|board| board["result"].clone())
        .collect();
    assert_eq!(results, ["black", "unfinished"]);
}

#[test]
fn gomoku_is_two_rules() {
    let refusal = "gomoku".parse::<goren_rules::Rule>().unwrap_err().to_string();
    assert!(
        refusal.contains("freestyle") && refusal.contains("standard") && !refusal.contains("caro")
    );
    goren(&["judge", "h8", "--rule", "gomoku"]).exits(2).complains(&refusal);
}

#[test]
fn a_library_is_written_as_renlib_reads_it() {
    let folder = Scratch::new();
    let written = |input: &str, flags: &[&str]| {
        let path = folder.path("out.lib");
        let run = goren(&[&["convert", input, "--force", "-o", &path], flags].concat()).exits(0);
        (fs::read(path).unwrap(), run)
    };
    let (with_pass, _) = written(&case("lib-pass.txt"), &[]);
    assert_eq!(with_pass[20..], *b"\0\0\x78\0\x69\0\0\0\x5a\0\x87\0\x4b\x40");

    written(&case("lib-text.sgf"), &[]).1.complains("UTF-8").complains("--output-encoding");
    let (in_gbk, run) = written(&case("lib-text.sgf"), &["--output-encoding", "gbk"]);
    assert!(in_gbk.windows(6).any(|bytes| bytes == b"\xba\xda\xb1\xd8\xca\xa4"));
    is_quiet(run);
    // Four characters are too few to guess from, but the bytes are kept whatever the guess.
    let library = folder.file("gbk.lib", &in_gbk);
    for (flags, words) in
        [(&[][..], "as they were read"), (&["--encoding", "gbk"], "written in GBK")]
    {
        let (again, run) = written(&library, flags);
        assert_eq!(again, in_gbk);
        run.complains(words);
    }
}

#[test]
fn people_and_dates_are_written_as_their_formats_have_them() {
    run("convert", "psq-names.sgf", &["--to", "psq"])
        .says("Piskvorky 15x15, 0:0, 0\n")
        .says("\n5stars\nbeta\n");
    run("convert", "date-playok.txt", &["--to", "sgf"]).says("DT[2026-01-02]");
}

#[test]
fn a_judgement_reads_back_as_its_game() {
    for game in [
        r#"{"rule":"renju","black":["h8","i8"],"white":["a1"],"to_move":"white","moves":["j8","k9"]}"#,
        r#"{"rule":"renju","moves":["h8","h9","i9"]}"#,
    ] {
        let judged = goren(&["judge", game, "--json"]).exits(0).out;
        let again = goren(&["convert", judged.trim(), "--to", "jsonl"]).exits(0);
        assert_eq!(again.out, goren(&["convert", game, "--to", "jsonl"]).out);
        is_quiet(again);
    }
}

#[test]
fn renlibs_own_exports() {
    run("convert", "saved-branch.lib", &["--to=sgf"])
        .exits(0)
        .says(";B[hh];W[hg]\n (;B[ig])\n (;B[if]))");
    run("convert", "renlib-export.bdt", &["--to=moves"]).complains("--rows-down");
    is_quiet(run("convert", "renlib-export.bdt", &["--to=moves", "--rows-down"]).says("h8h9j10g7"));
    let games = fs::read_to_string(case("renlib-export.bdt")).unwrap().repeat(3);
    assert_eq!(piped(&["convert", "--to=moves"], games).exits(0).err.lines().count(), 1);
}

#[test]
fn a_mark_in_a_contest_record_may_hold_any_text() {
    is_quiet(gives(answer("judge", "c5-mark-text.txt", &[]), json!({"result": "black", "at": 9})));
    run("convert", "c5-mark-text.txt", &["--to=sgf"]).says("W[hg]C[MARK[缓手\\]]");
    goren(&["convert", "{[C5];B(H,8) mark[Slow; {see} 2];W(H,9);MARK[-1]}", "--to=sgf"])
        .says(";B[hh]C[MARK[Slow; {see} 2\\]];W[hg]C[MARK[-1\\]])");
}

#[test]
fn boards_with_minus_one_lettered_rows_or_a_sign_for_the_last_move() {
    let won = json!({"size": 7, "result": "black", "black": ["b6", "c6", "d6", "e6", "f6"], "white": ["a2", "b4", "c4", "e3"]});
    is_quiet(gives(answer("judge", "array-minus-one.txt", &[]), won.clone()));
    gives(answer("judge", "letter-rows.txt", &[]), won).complains("rows have letters");
    let run = gives(answer("judge", "last-move-sign.txt", &[]), json!({"result": "black"}));
    assert_eq!(run.complains("'▲' on g6").err.lines().count(), 1);
}

#[test]
fn a_small_board_in_a_puzzle_book_is_the_top_left_of_a_large_one() {
    let wanted = json!({"size": 6, "black": ["b3", "c3", "d3"], "white": ["a1", "a6", "f6"]});
    is_quiet(gives(run("convert", "small-board-book.json", &["--to=jsonl"]), wanted));
    let checked = goren(&["puzzle", "check", &case("small-board-book.json"), "--json"]).exits(0);
    gives(checked, json!({"size": 6, "sound": true, "solution": ["e3", "a3", "f3"]}));
    let book = |keys: &str| format!(r#"{{"puzzles":[{{"size":6,"mode":193,{keys}}}]}}"#);
    let labelled = book(r#""stones":"A15F10","options":"B11","labels":["C12,A","C2,B"]"#);
    goren(&["convert", &labelled, "--to=sgf"])
        .says("ANSWER[b2]")
        .says("B[aa];W[ff]LB[cd:A])")
        .complains("\"C2,B\" is left out");
    let refused = goren(&["judge", &book(r#""stones":"A15G10""#)]).exits(2);
    assert!(!refused.complains("columns a to f and the rows 10 to 15").err.contains("--size"));
    goren(&["convert", &book(r#""stones":"A1F6""#), "--to=moves"]).says("a1f6").complains("1 to 6");
}

#[test]
fn openings_are_written_from_the_centre() {
    let starts = "{\"moves\":\"h8i9j8\",\"estimate\":{}}\n{\"moves\":\"a15o1\"}\n";
    let written = piped(&["convert", "--to=offsets"], starts).exits(0);
    assert_eq!((&*written.out, &*written.err), ("0,0, 1,-1, 2,0\n-7,-7, 7,7\n", ""));
    goren(&["convert", "k10a20", "--size=20", "--to=offsets"])
        .says("0,0, -10,-10\n")
        .complains("size");
    goren(&["convert", "h8passi9", "--to=offsets"]).exits(2).complains("no pass");
    let file = Scratch::new();
    let path = file.path("a.offsets");
    goren(&["convert", "i7j6", "-o", &path]).exits(0);
    goren(&["convert", &path, "--to=moves"]).says("i7j6");
}
