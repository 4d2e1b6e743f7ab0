use std::{
    fs,
    io::{BufRead, BufReader, Write},
};

use serde_json::json;

use crate::run::{Run, Scratch, goren, piped, start};

const WON: &str = "h8a1i8a2j8a3k8a4l8";
const WON_SGF: &str = ";B[hh];W[ao];B[ih];W[an];B[jh];W[am];B[kh];W[al];B[lh]";

#[test]
fn the_verdict_as_json() {
    let moves = format!("{WON}a5");
    let expected = json!({
        "source": moves, "index": 0, "rule": "standard", "size": 15,
        "moves": ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8", "a5"],
        "result": "black", "reason": "row", "at": 9, "row": ["h8", "i8", "j8", "k8", "l8"],
    });
    assert_eq!(
        goren(&["judge", "--json", "--rule", "standard", &moves]).exits(0).json(),
        [expected]
    );
}

#[test]
fn the_text_leads_with_a_sentence_and_reads_back() {
    let run = goren(&["judge", WON]).exits(0).says("[X][X][X][X][X]").says("freestyle (assumed)");
    assert!(run.out.starts_with("Black wins on move 9 (l8) with five in a row, h8 to l8.\n"));
    let run = goren(&["judge", "--rule=renju", "f8a1g8a3h9a5h10a7"])
        .says("h8 (double-three)")
        .says("X  X  *");
    let again = &piped(&["judge", "--json"], run.out).exits(0).json()[0];
    assert_eq!(
        (&again["rule"], &again["forbidden"]),
        (&json!("renju"), &json!({"h8": "double-three"}))
    );
}

#[test]
fn what_solve_prints_reads_back_as_the_position_solved() {
    let solved = goren(&["solve", "--rule=caro", "--depth=3", "h8a1i8a3j8a5"]).exits(0);
    let position = json!({"rule": "caro", "size": 15, "black": ["h8", "i8", "j8"], "white": ["a1", "a3", "a5"], "to_move": "black"});
    assert_eq!(piped(&["convert", "--to=jsonl"], solved.out).exits(0).json(), [position]);
}

#[test]
fn moves_may_be_typed_as_separate_words() {
    assert_eq!(goren(&["judge", "--json", "h8", "i9"]).json()[0]["moves"], json!(["h8", "i9"]));
}

#[test]
fn bad_input_is_explained_and_the_rest_answered() {
    goren(&["judge", "h8z9", WON]).exits(2).complains("move 2: z9 is off").says("Black wins");
    goren(&["judge", "g1.sgf"]).exits(2).complains("no such file");
    goren(&["judge", "--rule=go", WON]).exits(2).complains("renju");
    piped(&["judge"], "").exits(2).complains("the input is empty");
    let input = "{\"id\":1,\"black\":[\"a1\",\"a2\"]}\n{\"id\":2,\"moves\":[]}\n";
    let answers = piped(&["judge", "--json", "-"], input).exits(2).json();
    assert!(answers[0]["error"].as_str().unwrap().contains("line 1: 2 black and 0 white"));
    assert_eq!(
        (&answers[0]["id"], &answers[1]["id"], &answers[1]["index"]),
        (&json!(1), &json!(2), &json!(1))
    );
}

#[test]
fn a_folder_gets_a_line_a_game_and_a_summary() {
    let folder = Scratch::new();
    folder.file("a.sgf", format!("(;RE[W+R]{WON_SGF})(;RE[W+R];B[hh])(;RE[B+]{WON_SGF})"));
    fs::create_dir(folder.path("b")).unwrap();
    folder.file("b/moves.txt", "h8h8");
    let notes = folder.file("notes.txt", "Bring the clocks.");
    folder.file("package.json", "{\"name\":\"x\"}");
    folder.file("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    let run = goren(&["judge", &folder.path("")]).exits(0);
    let run = run
        .says("4 games: 3 won by Black, 0 won by White, 0 drawn, 1 unfinished")
        .says("3 files skipped");
    run.says("contradicts the recorded result of 1 game")
        .says("a.sgf: the file records a win for White, the board");
    let answers = goren(&["judge", "--json", &folder.path("")]).exits(0).json();
    let recorded: Vec<_> =
        answers.iter().map(|answer| json!([answer["index"], answer["recorded"]])).collect();
    assert_eq!(json!(recorded), json!([[0, "white"], [1, "white"], [2, "black"], [0, null]]));
    goren(&["judge", &notes]).exits(2).complains("is not a game");
    goren(&["judge", &Scratch::new().path("")]).exits(2);
}

#[test]
fn a_long_archive_keeps_its_order() {
    let games: String =
        (0..3000).map(|id| format!("<game id=\"{id}\"><move>h8 i9</move></game>\n")).collect();
    let answers =
        piped(&["judge", "--json", "--rule=renju"], format!("<database>{games}</database>"))
            .exits(0)
            .json();
    assert!(answers.iter().map(|answer| answer["id"].as_u64().unwrap()).eq(0..3000));
}

#[test]
fn names_send_the_terminal_nothing() {
    let game = "(;PB[a\x1b\\]0;x\x07]PW[\u{9b}2J]GN[\r\x08];B[hh])";
    for input in [
        game.to_owned(),
        game.repeat(2),
        "h8 i9 \x1b[2J".into(),
        "{\"id\":\"\u{9b}\",\"size\":0}".into(),
    ] {
        let run = piped(&["judge"], input);
        assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_piped_position_is_answered_before_the_next_is_sent_and_a_closed_pipe_is_no_error() {
    let mut child = start(&["judge", "--json"]);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for id in 0..3 {
        writeln!(input, "{}", json!({"id": id, "moves": ["h8"]})).unwrap();
        let mut answer = String::new();
        output.read_line(&mut answer).unwrap();
        assert!(answer.contains(&format!("\"id\":{id}")), "{answer}");
    }
    drop(output);
    writeln!(input, "{}", json!({"moves": []})).unwrap();
    drop(input);
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).err, "");
}

#[test]
fn a_renju_opening_is_named() {
    let opening =
        |args: &[&str]| goren(&[&["judge", "--json"], args].concat()).json()[0]["opening"].clone();
    assert_eq!(opening(&["h8h9i9", "--rule=renju"]), json!({"code": "D4", "name": "Kagetsu"}));
    assert!(opening(&["h8h9i9"]).is_null() && opening(&["h8a1i9", "--rule=renju"]).is_null());
    goren(&["judge", "h8h9i9", "--rule=renju"]).says("The opening is D4, Kagetsu.");
}

#[test]
fn a_breach_of_the_procedure_is_reported_and_changes_no_result() {
    let judged = &goren(&["judge", "--json", "--opening=pro", WON]).exits(0).json()[0];
    assert!(judged["opening_fault"].as_str().unwrap().starts_with("move 3: "));
    assert_eq!(judged["result"], "black");
    let kept = &goren(&["judge", "--json", "--opening=pro", "h8i9k8"]).json()[0];
    assert!(kept["opening_fault"].is_null() && kept["opening_checked"] == true);
    goren(&["judge", "--opening=pro", WON, "h8i9k8"])
        .says("The pro procedure is broken at move 3")
        .says("The opening procedure is broken in 1 game.");
    piped(&["judge", "--opening=rif"], "(;AB[hh]AW[ig];B[aa])").says("was not checked");
}

#[test]
fn the_fifth_moves_that_a_record_lists_are_checked() {
    let fault = |offered: &str| {
        let game = format!(
            "<database><game id='1' alt='{offered}'><move>h8 h9 h7 h6 i8</move></game></database>"
        );
        let judged =
            piped(&["judge", "--json", "--rule=renju", "--opening=rif"], game.replace('\'', "\""))
                .exits(0)
                .json();
        judged[0]["opening_fault"].clone()
    };
    assert!(fault("").is_null() && fault("j9").is_null());
    assert!(fault("g8").as_str().unwrap().starts_with("move 5: "));
}

#[test]
fn only_the_games_that_reach_a_position_are_taken_with_their_players() {
    let scratch = Scratch::new();
    let games = scratch.file(
        "games.sgf",
        "(;GM[4]RU[renju]PB[Ann]PW[Bo]EV[Club]DT[2026-01-02]RE[W+R];B[hh];W[hg];B[jf];W[aa])\
         (;GM[4];B[ff];W[hg];B[hh])\
         (;GM[4]RU[standard];B[hh];W[hg];B[jf])\
         (;GM[4];B[hh];W[ig];B[jf])\
         (;GM[4]SZ[19];B[hl];W[hk];B[jj])",
    );
    let run = goren(&["judge", &games, "--reaching", "h8h9j10", "--json"]).exits(0);
    let found = run.json();
    assert_eq!(Vec::from_iter(found.iter().map(|game| &game["index"])), [0, 1, 2]);
    let info = json!({"black": "Ann", "white": "Bo", "event": "Club", "date": "2026-01-02"});
    assert_eq!([&found[0]["info"], &found[1]["info"]], [&info, &json!(null)]);
    assert_eq!(found[1]["reached"], json!({"after": 3, "symmetry": "flip-left-right"}));

    let again = piped(&["judge", "--json"], &run.out).exits(0);
    assert_eq!(again.err, "");
    assert_eq!([&again.json()[0]["info"], &again.json()[0]["recorded"]], [&info, &json!("white")]);
    run.complains("1 game left out");

    goren(&["judge", &games, "--reaching", "renju 15x15 h8 h9 j10"])
        .says("Ann - Bo")
        .says("2 of 5 games reach the position: ")
        .says("2 games left out");
    let none = goren(&["judge", WON, "--reaching", "h8i9"]).exits(0);
    assert_eq!(none.out, "0 of 1 game reaches the position.\n");
    for bad in ["h8h8", "nowhere.sgf", "z99", &games] {
        assert_eq!(
            goren(&["judge", &games, "--reaching", bad]).exits(2).complains("--reaching").out,
            ""
        );
    }
    piped(&["judge", "--reaching", "-"], WON).exits(2).complains("both");
}
