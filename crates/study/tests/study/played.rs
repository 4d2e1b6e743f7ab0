//! The census, against turning each game eight ways and comparing whole positions.

use goren_records::{Format, GameResult, Record};
use goren_rules::{Color, Game, Move, Point, Position, Rule, Size, Symmetry};
use goren_study::{Census, Finder};
use serde_json::json;

use crate::{
    host::{Host, ID},
    record,
};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

/// It begins near the centre, so that games meet. It may have passes, fouls, taken points and moves after its end.
fn random_record(random: &mut fastrand::Rng) -> Record {
    let side = [6, 7, 7][random.usize(..3)];
    let rule = RULES[random.usize(..3)];
    let mut game = Game::new(Position::new(rule, Size::new(side).unwrap()));
    for number in 0..random.usize(..50) {
        let lines = if number < 4 { 2..side - 2 } else { 0..side };
        let point = Point::new(random.u8(lines.clone()), random.u8(lines)).unwrap();
        match random.usize(..25) {
            0 => game.play(Move::Pass).unwrap(),
            roll if roll == 1 || game.position().is_free(point) => game.play(point.into()).unwrap(),
            _ => {}
        }
    }
    let mut record = Record::from_game(&game);
    record.rule = record.rule.filter(|_| random.bool());
    let results = [Color::Black, Color::White].map(GameResult::Win);
    record.info.result = results.into_iter().chain([GameResult::Draw]).nth(random.usize(..5));
    record
}

/// Each image of the game that has `position`, with the number of moves before it.
fn plainly(record: &Record, position: &Position, rule_assumed: bool) -> Vec<(Game, usize)> {
    let mut record = record.clone();
    let rule = *record.rule.get_or_insert(position.rule());
    if rule != position.rule() && !rule_assumed {
        return Vec::new();
    }
    let look = |position: &Position| {
        let stones = [Color::Black, Color::White].map(|it| position.stones(it).collect::<Vec<_>>());
        (position.size(), position.to_move(), stones)
    };
    let wanted = look(position);
    let reaches = |game: Game| {
        let mut so_far = Game::new(game.start().clone());
        while look(so_far.position()) != wanted {
            so_far.play(*game.moves().get(so_far.moves().len())?).unwrap();
        }
        let after = so_far.moves().len();
        Some((game, after))
    };
    let game = record.game().unwrap();
    Symmetry::ALL.iter().filter_map(|&symmetry| reaches(game.transformed(symmetry))).collect()
}

#[test]
fn the_census_counts_what_a_plain_comparison_does() {
    let mut random = fastrand::Rng::with_seed(26);
    let records: Vec<_> = (0..300).map(|_| random_record(&mut random)).collect();
    let mut census = Census::default();
    let mut positions = Vec::new();
    for (number, record) in records.iter().take(60).enumerate() {
        let game = record.game().unwrap().truncated([0, 1, 2, 3, 4, 25, 50][number % 7]);
        let position = game.position().transformed(Symmetry::ALL[number % 8]);
        let rule_assumed = random.bool();
        census.add_position(&position, rule_assumed);
        positions.push((position, rule_assumed));
    }
    records.iter().for_each(|record| census.add_game(record.clone()).unwrap());

    let mut total = 0;
    for ((position, rule_assumed), played) in positions.iter().zip(census.played()) {
        let found = records.iter().map(|record| (record, plainly(record, position, *rule_assumed)));
        let found: Vec<_> = found.filter(|(_, images)| !images.is_empty()).collect();
        assert_eq!(played.games(), found.len() as u64, "{position}");
        for point in position.size().points() {
            let follows = |(game, after): &&(Game, usize)| {
                game.moves().get(*after) == Some(&point.into()) && !game.truncated(*after).is_over()
            };
            let result = |(record, images): &(&Record, Vec<_>)| {
                let (game, _) = images.iter().find(follows)?;
                Some(GameResult::of(game).or(record.info.result))
            };
            let results: Vec<_> = found.iter().filter_map(result).collect();
            let with = |result| results.iter().filter(|&&it| it == result).count();
            let wins = with(Some(GameResult::Win(position.to_move())));
            let tally = played.of(point);
            assert_eq!(tally.played, results.len() as u64, "{position} {point}");
            assert_eq!(tally.scored, wins as f64 + with(Some(GameResult::Draw)) as f64 / 2.0);
            assert_eq!(tally.unfinished, with(None) as u64);
            total += tally.played;
        }
    }
    assert!(total > 5000, "the games have met only {total} times");
}

#[test]
fn a_position_is_found_with_its_side_to_move_and_not_after_the_end() {
    let after = |position: &str, game: &str| {
        let mut finder = Finder::default();
        finder.add(&position.parse().unwrap(), true);
        finder.first(&game.parse().unwrap(), false).map(|reached| reached.after)
    };
    assert_eq!(after("h8 i9 j8", "black=h8 white=i9 j8 a1"), Some(1));
    assert_eq!(after("h8 pass j8", "j8 pass h8"), Some(3));
    assert_eq!(after("h8 pass", "h8 i9"), None);
    assert_eq!(after("26x26 z26", "26x26 a1"), Some(1));
    assert_eq!(after("h8 i9", "h8 pass pass i9"), None);
}

#[test]
fn what_is_left_out_or_assumed_is_said() {
    let mut census = Census::default();
    census.add_position(&"h8".parse().unwrap(), true);
    for game in ["(;GM[4]RU[renju];B[hh](;W[hg])(;W[ig]))", "(;GM[4]SZ[19];B[hl];W[hk])"] {
        census.add_game(record(game)).unwrap();
    }
    let played = &census.played()[0];
    assert_eq!(["h9", "i9"].map(|point| played.of(point.parse().unwrap()).played), [1, 0]);
    let remarks = census.remarks().join("\n");
    for part in ["left out 1 game", "main line of 1 game", "games of renju"] {
        assert!(remarks.contains(part), "{remarks}");
    }
}

#[test]
fn an_archive_that_is_held_counts_as_a_census_does() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut records: Vec<Record> = (0..300).map(|_| random_record(&mut random)).collect();
    records.iter_mut().for_each(|record| _ = record.rule.get_or_insert(Rule::Renju));
    let sgf =
        |record: &Record| String::from_utf8(record.write(Format::Sgf).unwrap().bytes).unwrap();
    let page = Host::new();
    assert_eq!(page.json("archive", records.iter().map(sgf).collect::<String>())["games"], 300);

    let mut shared_moves = 0;
    for record in &records[..60] {
        let game = record.game().unwrap().truncated(random.usize(..4));
        let mut census = Census::default();
        census.add_position(game.position(), false);
        records.iter().for_each(|record| census.add_game(record.clone()).unwrap());
        let wanted = &census.played()[0];

        let mut asked = json!(game.position());
        asked["archive"] = ID.into();
        let answer = page.json("played", asked);
        assert_eq!(answer["games"], wanted.games());
        let moves = answer["moves"].as_array().unwrap();
        let free = wanted.commonest().into_iter().filter(|&point| game.position().is_free(point));
        assert_eq!(moves.len(), free.count());
        for one in moves {
            let tally = wanted.of(one["move"].as_str().unwrap().parse().unwrap());
            let counted = json!([one["played"], one["scored"], one["unfinished"]]);
            assert_eq!(counted, json!([tally.played, tally.scored, tally.unfinished]));
            shared_moves += usize::from(tally.played > 1);
        }
    }
    assert!(shared_moves > 20, "{shared_moves}");
}
