use std::io::{Read, Write};

use encoding_rs::{BIG5, EUC_KR, GBK, KOI8_R, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
use flate2::{Compression, write::GzEncoder};
use goren_records::{Format, ReadOptions, Reader, Shown};

use crate::{fixture, one, only, read, read_with, refuses, warnings};

const TEXTS: &[&[u8]] = &[
    fixture!("game.sgf"),
    fixture!("game.psq"),
    fixture!("playok.txt"),
    fixture!("games.rif"),
    fixture!("moves.txt"),
    fixture!("positions.jsonl"),
    fixture!("board.txt"),
    fixture!("links.txt"),
    fixture!("book.json"),
    fixture!("kaibao.json"),
    fixture!("c5.txt"),
    fixture!("game.sav"),
    fixture!("game.rec"),
    fixture!("games.bdt"),
    fixture!("offsets.txt"),
];

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

/// Hands out one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        let most = into.len().min(1);
        self.0.read(&mut into[..most])
    }
}

#[test]
fn every_readable_format_has_a_fixture_that_is_detected_and_read() {
    let binary = [fixture!("library.lib"), fixture!("game.pos"), fixture!("rapfi.db")];
    let format_of = |&bytes: &&[u8]| {
        let mut reader = Reader::new(bytes, &ReadOptions::default()).unwrap();
        reader.next().unwrap().unwrap();
        reader.format()
    };
    let found: Vec<_> = TEXTS.iter().chain(&binary).map(format_of).collect();
    for format in Format::READABLE {
        assert!(found.contains(format), "no fixture is read as {format}");
    }
}

#[test]
fn every_text_format_however_it_is_saved() {
    for &clean in TEXTS {
        let text = std::str::from_utf8(clean).unwrap();
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for saved in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            format!("\n\n{}", text.replace('\n', "\n\n")).into_bytes(),
            text.trim_end().into(),
            gzip(clean),
        ] {
            assert_eq!(read(&saved), read(clean), "{}", String::from_utf8_lossy(&saved));
            let slowly: Vec<_> =
                Reader::new(Trickle(&saved), &ReadOptions::default()).unwrap().collect();
            assert_eq!(slowly, read(clean));
        }
    }
}

/// Some of these characters end in a byte that is `\` or `]` in ASCII.
const SENTENCES: [(&encoding_rs::Encoding, &str); 7] = [
    (GBK, "这是连珠的开局，黑棋先行。"),
    (BIG5, "這是連珠的開局，黑棋先行，許多人都成功。"),
    (SHIFT_JIS, "連珠の予想の表です。"),
    (EUC_KR, "여기서 흑이 먼저 두면 이깁니다"),
    (WINDOWS_1251, "Чёрные начинают и выигрывают"),
    (KOI8_R, "черные начинают и выигрывают"),
    (WINDOWS_1250, "Mistrzostwa Łodzi: żółw zwyciężył, część druga"),
];

#[test]
fn a_guess_is_named_where_its_text_is_shown() {
    for (encoding, sentence) in SENTENCES {
        for text in [
            format!("(;GN[{sentence}];B[hh])"),
            format!(r#"{{"title":"{sentence}","moves":"h8"}}"#),
        ] {
            let mut record = one(encoding.encode(&text).0);
            assert_eq!(
                (record.info.title.as_deref(), warnings(&record)),
                (Some(sentence), String::new())
            );
            assert!(!record.warn_of_guessed_encoding(Shown::In(Format::Moves)));
            assert!(record.warn_of_guessed_encoding(Shown::Names));
            assert!(
                warnings(&record)
                    .contains("a guess; if it looks wrong, name the encoding [Encoding]")
            );
            assert!(!one(&text).warn_of_guessed_encoding(Shown::Names));
        }
        let mut commented = one(encoding.encode(&format!("(;B[hh]C[{sentence}])")).0);
        assert!(!commented.warn_of_guessed_encoding(Shown::Names));
        assert!(commented.warn_of_guessed_encoding(Shown::In(Format::Sgf)));
        refuses(
            encoding.encode(&format!("h8 i9 {}", sentence.replace(char::is_whitespace, ""))).0,
            "[Encoding]",
        );
    }
}

#[test]
fn a_declaration_replaces_any_guess_but_utf8() {
    for (encoding, sentence) in SENTENCES {
        let (label, name): (_, String) =
            (encoding.name(), sentence.chars().rev().take(4).collect());
        let padding = "<city id=\"1\"/>\n".repeat(20_000);
        for text in [
            format!("(;CA[{label}]EV[{name}];B[hh])"),
            format!(
                r#"<?xml version="1.0" encoding="{label}"?><database>{padding}<tournament id="1" name="{name}"/>
                <game tournament="1"><move>h8</move></game></database>"#
            ),
        ] {
            for mut record in [one(encoding.encode(&text).0), one(&text)] {
                assert_eq!(record.info.event.as_ref(), Some(&name), "{label}");
                assert!(!record.warn_of_guessed_encoding(Shown::Names));
            }
        }
    }
}

#[test]
fn a_false_declaration_is_pointed_out_and_can_be_overruled() {
    let bytes = GBK.encode("(;CA[UTF-8]PB[天元];B[hh])").0;
    let mut record = one(&bytes);
    assert!(
        record.warn_of_guessed_encoding(Shown::Names)
            && warnings(&record).contains("read as UTF-8, and some")
    );
    let record = only(read_with(bytes, |options| options.encoding = "gbk".parse().ok()));
    assert_eq!(record.info.black.unwrap(), "天元");
}

#[test]
fn a_given_encoding_beats_the_guess() {
    let bytes = BIG5.encode("(;PB[天元])").0;
    let record = only(read_with(bytes, |options| options.encoding = "big5".parse().ok()));
    assert_eq!(record.info.black.unwrap(), "天元");
    let record = only(read_with("(;PB[é])", |options| options.encoding = "cp1251".parse().ok()));
    assert_eq!(record.info.black.unwrap(), "Г©");
}

#[test]
fn a_cut_off_gzip_is_refused() {
    let packed = gzip(fixture!("games.rif"));
    refuses(&packed[..packed.len() - 10], "gzip file is cut off");
}
