//! .psq, PlayOK and .rif.

use goren_records::{Format, GameResult, Record};
use goren_rules::{
    Color::{Black, White},
    Rule,
};

use crate::{GAME, fixture, lines, moves, one, only, read, read_with, refuses};

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

fn players(record: &Record) -> [&str; 2] {
    [&record.info.black, &record.info.white].map(|name| name.as_deref().unwrap())
}

#[test]
fn a_psq_result_is_in_the_name_and_not_in_the_trailer() {
    let record = one(fixture!("game.psq"));
    assert_eq!(
        (moves(&record).as_str(), record.rule, record.info.result),
        (GAME, Some(Rule::Renju), None)
    );
    assert_eq!(players(&record), ["ALPHA.zip", "BETA.zip"]);
    for (name, result) in [
        ("3_10_4_1.psq", Some(GameResult::Win(Black))),
        ("0_0_1_0.psq", Some(GameResult::Draw)),
        ("Freestyle15_1-3_10_4_2.psq.gz", Some(GameResult::Win(White))),
        ("game_2.psq", None),
        ("2026_11_12_1.psq", None),
        ("game_26_11_12_2.psq", None),
        ("12-25-26-1.psq", None),
        ("10_05_30_1.psq", None),
    ] {
        let record =
            only(read_with(fixture!("game.psq"), |options| options.file_name = Some(name.into())));
        assert_eq!(record.info.result, result);
    }
}

#[test]
fn psq_near_copies() {
    assert_eq!(lines("Piskvorky 20x20 , 0 - 0\r\n1,1\r\n\r\n20,19\r\n"), ["a20 t2"]);
    let second_began = one("My game\nPiskvorky 15x15, 0:11, 1\n8,8,0\nfirst\nsecond\n15\n");
    assert_eq!((players(&second_began), second_began.rule), (["second", "first"], None));
}

#[test]
fn a_damaged_psq_is_refused() {
    let header = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    refuses(format!("{header}9,x,0\n7,8,0\n"), "line 3: \"9,x,0\" is not a move");
    refuses(format!("{header}oops\n7,8,0\n"), "line 3: \"oops\" is not a move");
    refuses(format!("{header}0,7,0\n"), "move 2: 0,7 is off");
    refuses(format!("{header}16,7,0\n7,7,0\na\nb\n-1\n"), "move 2: 16,7 is off");
    refuses(format!("{header}9,1"), "cut off");
    refuses(format!("{header}9,"), "not a move");
    refuses("Piskvorky 20x15, 11:11, 0\n", "square");
}

#[test]
fn playok_tags_name_seats() {
    let record = one(fixture!("playok.txt"));
    assert_eq!((moves(&record).as_str(), record.rule), (GAME, Some(Rule::Standard)));
    for (opening, stones, black) in [
        ("1. h8 i9 2. j8 white 3. -- g7", 4, "opener"),
        ("1. h8 i9 2. j8 black 3. g7", 4, "chooser"),
        ("1. h8 i9 2. j8 g7 3. a1 -- 4. black b2", 6, "opener"),
        ("1. h8 i9 2. j8 g7 3. a1 -- 4. white -- 5. b2", 6, "chooser"),
    ] {
        let tags =
            "[Black \"opener\"]\n[White \"chooser\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]";
        let record = one(format!("{tags}\n\n{opening} 1-0"));
        assert_eq!((record.game().unwrap().moves().len(), players(&record)[0]), (stones, black));
        assert_eq!(
            record.info.result,
            Some(GameResult::Win(if black == "opener" { Black } else { White }))
        );
    }
}

#[test]
fn a_later_playok_filler_is_a_pass() {
    assert_eq!(lines("1. h8 i9 2. j8 white 3. -- g7 4. -- a1 *"), ["h8 i9 j8 g7 pass a1"]);
}

#[test]
fn a_bad_playok_game_costs_only_itself() {
    let good = text(fixture!("playok.txt"));
    for (bad, words) in [
        (good.replace("c8", "z8"), "z8 is off"),
        (good.replace("f8 ", ""), "out of step"),
        (good.replace("e8 0-1", ""), "cut off"),
        (good.replace("61,15", "20,8"), "not gomoku"),
    ] {
        assert_eq!(lines(format!("{good}\n{bad}\n{good}")), [GAME, "error", GAME]);
        refuses(bad, words);
    }
}

#[test]
fn a_rif_takes_rules_and_names_from_its_tables() {
    let records: Vec<_> = read(fixture!("games.rif")).into_iter().map(Result::unwrap).collect();
    assert_eq!(records.iter().map(moves).collect::<Vec<_>>(), [GAME, "a1 o15 a15"]);
    assert_eq!([records[0].rule, records[1].rule], [Some(Rule::Renju), Some(Rule::Standard)]);
    assert_eq!(
        [records[0].info.result, records[1].info.result],
        [Some(GameResult::Win(Black)), Some(GameResult::Draw)]
    );
    assert_eq!(
        (players(&records[0]), &records[1].id),
        (["First Player", "Второй & Co"], &Some(2.into()))
    );
}

#[test]
fn rejected_fifth_moves_are_kept_where_all_are_points() {
    let fifths = |alt: &str| {
        let record = one(format!(r#"<games><game alt="{alt}"><move>h8</move></game></games>"#));
        assert_eq!(one(record.write(Format::Sgf).unwrap().bytes).info, record.info);
        record.info.rejected_fifths.iter().map(ToString::to_string).collect::<String>()
    };
    assert_eq!(["g9", "G9, h10", "g9 j7"].map(fifths), ["g9", "g9h10", "g9j7"]);
    assert_eq!(["", "-", "?", "7", "g9,12", "2,g9", "1,g9", "g9,?", "z9"].map(fifths), [""; 9]);
}

#[test]
fn a_bad_rif_game_costs_only_itself() {
    let good = text(fixture!("games.rif"));
    for (from, to) in [
        ("h8 i9", "h8 z9"),
        ("h8 i9", "h8 ?"),
        ("h8 i9", "h8 i09"),
        ("swap=\"-\"", "swap=\"-"),
        ("</info>\n</game>", ""),
        ("<move>h8", "h8"),
    ] {
        assert_eq!(lines(good.replace(from, to)), ["error", "a1 o15 a15"], "{to}");
    }
    for (from, to) in [
        ("h8 i9", "\n H8,I9"),
        ("&amp; sweet", "& <b>sweet"),
        ("<games>", "<games><!-- <game id=\"0\"/> -->"),
    ] {
        assert_eq!(lines(good.replace(from, to)), [GAME, "a1 o15 a15"], "{to}");
    }
    assert_eq!(lines(good.replace("<move>a1 o15 a15</move>", "<move/>")), [GAME, ""]);
}

#[test]
fn a_cut_off_rif_is_refused_after_its_whole_games() {
    let good = text(fixture!("games.rif"));
    for end in good.find("<game id=\"2\"").unwrap()..good.len() - 2 {
        let read = lines(&good[..end]);
        assert!(
            read[0] == GAME && read.iter().filter(|line| *line == "error").count() == 1,
            "{end}: {read:?}"
        );
    }
}
