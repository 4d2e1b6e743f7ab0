use std::io::{BufRead, BufReader, Write};

use crate::{
    run::{piped, start},
    usual_hdu3683,
};

const HDU: &[&str] = &["contest", "hdu3683"];
const BLIND: &[&str] = &["contest", "blind"];
const THREE: &str = "6\n7 4 1\n7 5 1\n7 6 1\n0 0 0\n0 2 0\n0 4 0\n";
const THREE_WINS: &str = "Place black at (7,3) to win in 3 moves.\n";
const SAMPLE: &str =
    "1 6\n12\n6,10\n5,11\n7,11\n6,12\n5,9\n7,13\n8,12\n8,14\n4,8\n9,13\n4,10\n9,15\n";

/// The same text as editors and shells save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\n{}", text.replace('\n', " \t\n\n")).into(),
        text.trim_end().into(),
        text.replace('\n', " ").into(),
        format!("{text}0\n").into(),
    ]
}

#[test]
fn hdu3683_agrees_with_the_usual_solution() {
    let input = usual_hdu3683::cases(150, 7);
    let expected = usual_hdu3683::answers(&input, true);
    for kind in ["Invalid", "1 move", "Lose", "to win in 3", "Cannot", "black", "white"] {
        assert!(expected.contains(kind), "the cases lack {kind}");
    }
    assert_eq!(piped(HDU, input).exits(0).out, expected);
}

#[test]
fn both_read_text_however_it_was_saved() {
    for (args, text, expected) in [(HDU, THREE, THREE_WINS), (BLIND, SAMPLE, "B 5\n")] {
        for saved in savings(text) {
            let run = piped(args, saved).exits(0);
            assert_eq!((&*run.out, &*run.err), (expected, ""));
        }
    }
}

#[test]
fn hdu3683_answers_as_it_reads_and_stops_at_the_zero() {
    let mut child = start(HDU);
    let (mut stdin, mut line) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(THREE.as_bytes()).unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, THREE_WINS);
    stdin.write_all(b"0\nanything").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn hdu3683_says_why_a_case_is_ruled_out() {
    let five = "9 0 0 1 0 1 1 0 2 1 0 3 1 0 4 1 5 0 0 5 2 0 5 4 0 5 6 0";
    let run = piped(HDU, format!("2\n3 4 1\n3 4 0\n{five}\n1 7 7 0\n{THREE}")).exits(0);
    assert_eq!(run.out, "Invalid.\n".repeat(3) + THREE_WINS);
    run.complains("line 1: the case is invalid: two stones stand on (3,4)")
        .complains("line 4: the case is invalid: black already has five in a row");
}

#[test]
fn hdu3683_takes_a_board_that_is_full_or_nearly() {
    let stones = |color| (0..225).filter(move |n| (n / 15 + n % 15 / 2) % 2 != color);
    for count in [222_usize, 223, 224, 225] {
        let stone = |color| move |n| format!("{} {} {color}\n", n / 15, n % 15);
        let black = stones(1).take(count.div_ceil(2)).map(stone(1));
        let input: String = black.chain(stones(0).take(count / 2).map(stone(0))).collect();
        assert_eq!(
            piped(HDU, format!("{count}\n{input}")).exits(0).out,
            "Cannot win in 3 moves.\n"
        );
    }
}

#[test]
fn hdu3683_names_the_bad_line_and_keeps_earlier_answers() {
    for (bad, message) in [
        ("1\n15 0 1\n", "line 9: 15 is out of range; x must be from 0 to 14"),
        ("1\n0 0 2\n", "line 9: 2 is out of range"),
        ("1\n0 -1 1\n", "line 9: -1 is out of range"),
        ("1\n0 1x 1\n", "line 9: \"1x\" is not a whole number"),
        ("99999999999999999999\n", "line 8: a number is far out of range"),
        ("2\n0 0 1\n1 1\n\n", "line 10: the input ends after 1 of the 2 stones counted on line 8"),
    ] {
        assert_eq!(piped(HDU, format!("{THREE}{bad}")).exits(2).complains(message).out, THREE_WINS);
    }
}

#[test]
fn blind_takes_every_separator() {
    for separator in [" ", "\t", "，", " , ", "\u{3000}"] {
        assert_eq!(piped(BLIND, SAMPLE.replace(',', separator)).exits(0).out, "B 5\n");
    }
    let gbk = SAMPLE.split(',').map(str::as_bytes).collect::<Vec<_>>().join(&b"\xa3\xac"[..]);
    assert_eq!(piped(BLIND, gbk).exits(0).out, "B 5\n");
}

#[test]
fn blind_counts_the_first_five_of_any_number_of_moves() {
    assert_eq!(piped(BLIND, SAMPLE.replacen("1 6", "6 1", 1)).out, "A 5\n");
    assert_eq!(piped(BLIND, "2 1 0").exits(0).out, "Draw\n");
    let second = "2 1 11 1,1 20,20 1,3 20,19 1,2 20,18 1,4 20,17 9,9 20,16 1,5";
    assert_eq!(piped(BLIND, second).exits(0).out, "B 5\n");
}

#[test]
fn blind_replaces_a_stone_and_names_both_moves() {
    let takes = "2 1 9 1,1 1,5 1,2 9,1 1,3 9,3 1,4 9,5 1,5";
    assert_eq!(
        piped(BLIND, takes).exits(0).complains("move 9 is on 1,5, as move 2 was").out,
        "A 5\n"
    );
    let spoils = "2 1 9 1,1 1,1 1,2 9,1 1,3 9,3 1,4 9,5 1,5";
    assert_eq!(piped(BLIND, spoils).exits(0).out, "Draw\n");
}

#[test]
fn blind_names_the_bad_line() {
    for (bad, message) in [
        ("", "line 1: the input ends before the two dice"),
        ("3 3\n0\n", "line 1: both dice show 3"),
        ("7 3\n0\n", "line 1: 7 is out of range"),
        ("1 2\n1\n0,5\n", "line 3: 0 is out of range"),
        ("1 2\n1\n5,21\n", "line 3: 21 is out of range"),
        ("1 2\n2\n5,5\n", "line 3: the input ends after 1 of the 2 moves"),
        ("1 2\n1\n5,5\n6,6\n", "line 4: there is more after the last move"),
        ("1 2\n1\nh8\n", "line 3: \"h8\" is not a whole number"),
    ] {
        assert_eq!(piped(BLIND, bad).exits(2).complains(message).out, "");
    }
}
