use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use crate::{
    losses::case,
    run::{Scratch, goren, piped},
};

pub const PROOFS: &str = include_str!("fixtures/proofs-v1.jsonl");
/// The same three.
pub const COMPACT: &[u8] = include_bytes!("fixtures/proofs-v1.gproof");
const VERIFY: &[&str] = &["verify", "--json"];

pub fn gzip(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn version_1_proofs_hold_in_every_layout() {
    let pretty = |line| format!("{:#}\n", serde_json::from_str::<Value>(line).unwrap());
    for layout in [
        PROOFS.into(),
        PROOFS.replace('\n', "").into(),
        PROOFS.lines().map(pretty).collect::<String>().into(),
        format!("\u{feff}{}", PROOFS.replace('\n', "\r\n\r\n")).into(),
        PROOFS.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        gzip(PROOFS),
        COMPACT.into(),
        gzip(COMPACT),
        PROOFS.lines().flat_map(gzip).collect(),
    ] {
        let scratch = Scratch::new();
        let verdicts =
            goren(&["verify", "--json", &scratch.file("proofs", layout)]).exits(0).json();
        let verdicts: Vec<_> =
            verdicts.iter().map(|v| json!([v["index"], v["id"], v["valid"], v["plies"]])).collect();
        assert_eq!(
            json!(verdicts),
            json!([[0, "three", true, 3], [1, "two threes", true, 5], [2, 7, true, 2]])
        );
    }
}

#[test]
fn a_failed_proof_exits_1_and_names_its_line() {
    let damaged = PROOFS.replace("\"i8\":2,", "");
    let run = piped(&["verify"], &damaged).exits(1);
    run.says("#2 (id two threes): the proof fails after h8 i8").says("3 proofs: 2 valid, 1 not");
    let verdicts = piped(VERIFY, &damaged).exits(1).json();
    assert_eq!((&verdicts[1]["valid"], &verdicts[1]["line"][1]), (&json!(false), &json!("i8")));
}

#[test]
fn a_bad_record_exits_2_and_costs_only_itself() {
    let first = PROOFS.lines().next().unwrap();
    for (bad, message) in [
        (&first[..90], "line 1: the proof is cut off"),
        (&first[..first.len() - 1], "line 1: the proof is cut off"),
        ("some\nwords", "line 1: this is not a proof"),
        (&first.replace("\"version\":1", "\"version\":2"), "try a newer goren"),
        (&first.replace("g8", "z8"), "z8 is off the 15x15 board"),
        ("{\"moves\":[]}", "missing field `format`"),
    ] {
        let verdicts = piped(VERIFY, format!("{bad}\n{PROOFS}")).exits(2).json();
        assert!(verdicts[0]["error"].as_str().unwrap().contains(message), "{}", verdicts[0]);
        assert_eq!(verdicts.iter().filter(|verdict| verdict["valid"] == true).count(), 3);
    }
}

#[test]
fn a_damaged_compact_proof_is_named_with_its_place() {
    let verdicts = piped(VERIFY, COMPACT).exits(0).json();
    assert!(verdicts.len() == 3 && verdicts.iter().all(|verdict| verdict["claim"] == "win"));
    let changed = |at: usize, byte: u8| [&COMPACT[..at], &[byte], &COMPACT[at + 1..]].concat();
    for (bytes, message, valid) in [
        (changed(40, 0), "byte 0: the proof is damaged, and fails its checksum; copy", 2),
        (changed(8, 2), "version 1, not 2; try a newer goren (nothing after it is read)", 0),
        (changed(17, 0xff), "past the limit of 256 MiB", 0),
        (COMPACT[..COMPACT.len() - 1].into(), "the proof is cut off", 2),
        ([COMPACT, PROOFS.as_bytes()].concat(), &format!("byte {}: no compact", COMPACT.len()), 3),
    ] {
        let run = piped(VERIFY, bytes).exits(2).says(message);
        assert_eq!(run.json().len(), valid + 1, "{message}");
    }
}

#[test]
fn nothing_to_verify_is_no_success() {
    piped(&["verify"], "\n").exits(2).complains("holds no proof");
    goren(&["verify", "no-such-file"]).exits(2).complains("no-such-file: there is no such file");
    let zipped = gzip(PROOFS);
    piped(&["verify"], &zipped[..zipped.len() - 20]).exits(2).complains("cannot read on");
    let blank = gzip(&" ".repeat(1 << 20)).repeat(20);
    piped(&["verify"], blank).exits(2).complains("no proof begins within");
}

#[test]
fn an_id_stays_text() {
    let proofs = PROOFS.replace("\"three\"", r#""}\"{\u001b[2J\u009b""#);
    for args in [&["verify"][..], VERIFY] {
        assert!(!piped(args, &proofs).exits(0).out.contains(['\x1b', '\u{9b}']));
    }
}

#[test]
fn an_empty_folder_does_not_pass_for_proofs_that_hold() {
    goren(&["verify", &Scratch::new().path("")]).exits(2).complains("no proof is here");
}

/// The false certificate of this name, with other moves in its position.
fn with_moves(name: &str, moves: &[&str]) -> Value {
    let mut proof: Value = serde_json::from_slice(&std::fs::read(case(name)).unwrap()).unwrap();
    proof["position"]["moves"] = json!(moves);
    proof
}

#[test]
fn a_win_fails_if_the_loser_can_draw_by_passing() {
    let file = case("false-win-after-pass.jsonl");
    goren(&["verify", &file]).exits(1).says("draws by passing too").says(", after a pass).");
    let verdict = goren(&["verify", "--json", &file]).exits(1).json().remove(0);
    assert_eq!((&verdict["valid"], &verdict["after_pass"]), (&json!(false), &json!(true)));

    let twice = with_moves("false-win-after-pass.jsonl", &["o1", "pass", "pass"]);
    piped(&["verify"], twice.to_string()).exits(1).says("the game is already over");
    let earlier = with_moves("false-win-after-pass.jsonl", &["pass", "o1", "o15"]);
    piped(&["verify"], earlier.to_string()).exits(0).says("Black wins within 2 plies");
}

#[test]
fn a_draw_that_rests_on_a_pass_fails_if_the_last_move_was_none() {
    goren(&["verify", &case("false-draw.jsonl")]).exits(1).says("a pass, which it was not");
}

#[test]
fn no_command_takes_a_false_certificate_in() {
    let scratch = Scratch::new();
    for file in ["false-win-after-pass.jsonl", "false-draw.jsonl"].map(case) {
        goren(&["proof", &file, "-o", &scratch.path("out.gproof")]).exits(1);
        goren(&["book", &scratch.path("my.book"), "--add", &file]).exits(1);
    }
    assert_eq!(scratch.names(), ["my.book"]);
}

#[test]
fn a_verdict_names_the_position_and_the_pass() {
    let first = PROOFS.lines().next().unwrap();
    let named = "freestyle 15x15 black=g8,h8,i8 white=a1,a3,a5 to-move=black";
    piped(&["verify"], first).exits(0).says(&format!("within 3 plies ({named})."));
    piped(&["verify", "--position", named], first).exits(0);
    let verdict = piped(VERIFY, first).json().remove(0);
    assert_eq!(verdict["position"], serde_json::from_str::<Value>(first).unwrap()["position"]);
    assert_eq!(verdict.get("after_pass"), None);
    piped(&["verify", "--position", &verdict["position"].to_string()], first).exits(0);

    let scratch = Scratch::new();
    let file = scratch.path("draw.gproof");
    goren(&["solve", "c3 pass", "--size=5", "--proof", &file, "--prove-draws"]).exits(0);
    goren(&["verify", &file]).exits(0).says("5x5 black=c3 to-move=black, after a pass).");
    assert_eq!(goren(&["verify", "--json", &file]).json()[0]["after_pass"], true);
    goren(&["verify", &file, "--position", "c3 pass", "--size=5"]).exits(0);
    goren(&["verify", &file, "--position", "freestyle 5x5 black=c3 to-move=black"])
        .exits(1)
        .says("in the given game it was not");
}

#[test]
fn a_proof_of_any_other_position_fails() {
    let scratch = Scratch::new();
    let file = scratch.path("loss.jsonl");
    goren(&["solve", "g8 a1 h8 a3 i8 a5 j8", "--proof", &file]).exits(0);
    let verify = |given: &[&str]| goren(&[&["verify", &file, "--position"], given].concat());
    verify(&["j8a5i8a3h8a1g8"]).exits(0);
    verify(&["g8a1h8a3i8a5j8f8k8", "--at", "7"]).exits(0);
    for (given, reason) in [
        (&["g8a1h8a3i8a5j8", "--rule", "renju"][..], "its rule is freestyle"),
        (&["g8a1h8a3i8a5j8", "--size", "19"], "another position than freestyle 19x19"),
        (&["g8a1h8a3i8a6j8"], "another position"),
        (&["g8a15h8a13i8a11j8"], "a mirror image"),
        (&["g8 a1 h8 a3 i8 a5 j8 pass"], "another position"),
        (&["g8 pass h8 a1 i8 a3 j8 a5 pass"], "draws by passing too"),
        (&["g8 a1 h8 a3 i8 a5 j8 pass pass"], "the given game is over"),
    ] {
        verify(given).exits(1).says(reason);
    }
    verify(&["examples/puzzles.jsonl"]).exits(2).complains("more than one position");
    verify(&["missing.sgf"]).exits(2).complains("--position");
    goren(&["verify", &file, "--rule", "renju"]).exits(2).complains("--position");
}
