use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};

use crate::run::{Scratch, goren, piped};

pub const PROOFS: &str = include_str!("fixtures/proofs-v1.jsonl");
/// The same three.
pub const COMPACT: &[u8] = include_bytes!("fixtures/proofs-v1.gproof");
const VERIFY: &[&str] = &["verify", "--json"];

fn gzip(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Vec<u8> {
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
