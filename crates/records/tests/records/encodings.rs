use std::io::{Read, Write};

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use flate2::{Compression, write::GzEncoder};
use goren_records::{ReadOptions, Reader};

use crate::{fixture, lines, one, only, read, read_with, refuses};

const TEXTS: [&[u8]; 7] = [
    fixture!("game.sgf"),
    fixture!("game.psq"),
    fixture!("playok.txt"),
    fixture!("games.rif"),
    fixture!("moves.txt"),
    fixture!("positions.jsonl"),
    fixture!("board.txt"),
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
fn every_text_format_however_it_is_saved() {
    for clean in TEXTS {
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
            WINDOWS_1251.encode(text).0.into(),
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

/// Some of these names end in a byte that is `\` or `]` in ASCII.
#[test]
fn a_name_or_two_is_enough_to_tell_the_encoding() {
    for (encoding, names) in [
        (GBK, ["张伟", "王芳"]),
        (GBK, ["黑方", "这是连珠的开局，黑棋先行。"]),
        (BIG5, ["許成功", "陳也"]),
        (BIG5, ["黑方", "這是連珠的開局，黑棋先行。"]),
        (SHIFT_JIS, ["山田", "予想の表"]),
        (SHIFT_JIS, ["たなか", "能"]),
        (WINDOWS_1251, ["Иван", "Пётр Сидоров"]),
        (WINDOWS_1252, ["Müller", "Björn"]),
    ] {
        for declared in ["", "CA[UTF-8]", "CA[gb2312]"] {
            let text = format!("(;{declared}PB[{}]PW[{}];B[hh])", names[0], names[1]);
            let info = one(encoding.encode(&text).0).info;
            assert_eq!(
                [info.black.unwrap(), info.white.unwrap()],
                names,
                "{} {declared}",
                encoding.name()
            );
            assert_eq!(one(&text).info.white.unwrap(), names[1]);
        }
    }
}

#[test]
fn full_width_signs_in_legacy_encodings() {
    let board = "＋＋＋＋＋\n＋●○＋＋\n＋＋＋＋＋\n＋＋＋＋＋\n＋＋＋＋＋";
    for encoding in [GBK, BIG5, SHIFT_JIS] {
        assert_eq!(lines(encoding.encode("h8，i9、j8").0), ["h8 i9 j8"], "{}", encoding.name());
        assert_eq!(one(encoding.encode(board).0), one(board), "{}", encoding.name());
    }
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
fn damaged_utf8_stays_utf8() {
    let bytes = ["(;CA[gb2312]PB[五子棋".as_bytes(), b"\xe6", b"];B[hh])"].concat();
    assert_eq!(one(bytes).info.black.unwrap(), "五子棋\u{fffd}");
}

#[test]
fn a_cut_off_gzip_is_refused() {
    let packed = gzip(fixture!("games.rif"));
    refuses(&packed[..packed.len() - 10], "gzip file is cut off");
}
