//! `defend` against trying every move with `solve`, and `review` on games with known turns.

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};
use goren_solver::{
    Analyst, Answer, Defence, MarkKind, Merit, Mode, Options, Outcome, Review, Solver,
};

fn game(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(Position::new(rule, Size::default()));
    for text in moves.split(' ') {
        game.play(text.parse().unwrap()).unwrap();
    }
    game
}

fn points(text: &str) -> Vec<Point> {
    text.split(' ').map(|point| point.parse().unwrap()).collect()
}

fn options(mode: Mode, depth: Option<u32>, nodes: Option<u64>) -> Options {
    let mut options = Options::default();
    (options.mode, options.depth, options.nodes, options.time) = (mode, depth, nodes, None);
    options
}

fn defend(game: &Game, mode: Mode) -> Defence {
    Analyst::new().defend(game.position(), &options(mode, None, None))
}

fn after(position: &Position, next: Move) -> Position {
    let mut after = position.clone();
    after.play(next).unwrap();
    after
}

fn random_position(rule: Rule, largest: u8, random: &mut fastrand::Rng) -> Position {
    let mut position = Position::new(rule, Size::new(random.u8(6..=largest)).unwrap());
    for _ in 0..random.usize(8..22) {
        let quiet = |&point: &Point| !position.wins(point, position.to_move());
        let moves: Vec<_> = position.legal_points().filter(quiet).collect();
        position.play(random.choice(moves).unwrap().into()).unwrap();
    }
    position
}

#[test]
fn defend_equals_trying_every_move_with_solve() {
    let (mut random, mut solver, mut split) = (fastrand::Rng::with_seed(5), Solver::new(), 0);
    let questions = [
        (Mode::Vcf, None),
        (Mode::Vct, Some(7)),
        (Mode::Vct, Some(5)),
        (Mode::Full, Some(4)),
        (Mode::Vct, None),
        (Mode::Vct, Some(11)),
    ];
    for (round, &rule) in Rule::ALL.iter().cycle().take(180).enumerate() {
        let (mode, depth) = questions[round % questions.len()];
        // The deep questions reach the proof search, and take too long on a larger board.
        let is_deep = mode == Mode::Vct && depth.is_none_or(|depth| depth > 7);
        let position = random_position(rule, if is_deep { 6 } else { 8 }, &mut random);
        let options = options(mode, depth, None);
        let defence = Analyst::new().with_threads(round % 3 + 1).defend(&position, &options);

        let mut result = |next: Move| solver.solve(&after(&position, next), &options).result;
        let (losing, holding): (Vec<_>, Vec<_>) =
            position.legal_points().partition(|&point| result(point.into()) == Outcome::Win);
        let mut passed = Game::new(position.clone());
        passed.play(Move::Pass).unwrap();
        let threat = solver.solve(&passed, &options);
        assert_eq!(defence.threat.result, threat.result, "{position:?}");
        assert_eq!(
            (&defence.defences, &defence.losing),
            (&holding, &losing),
            "{mode} {position:?}"
        );
        assert_eq!(defence.unknown, []);
        split += usize::from(!losing.is_empty() && !holding.is_empty());
    }
    assert!(split > 20, "only {split} positions had both kinds of move");
}

#[test]
fn fours_that_put_the_threat_off_are_set_apart() {
    let defence = defend(&game(Rule::Freestyle, "g8 a1 h8 a2 i8 a3 o15"), Mode::Vcf);
    assert_eq!(defence.defences, points("a4 a5 f8 j8"));
    assert_eq!((defence.delaying, defence.winning), (points("a4 a5"), vec![]));
}

#[test]
fn a_four_that_wins_is_no_delay() {
    let defence = defend(&game(Rule::Freestyle, "g8 b3 h8 b4 i8 b5 o15"), Mode::Vcf);
    assert_eq!((defence.delaying, defence.winning), (points("b1 b7"), points("b2 b6")));
}

#[test]
fn a_forbidden_block_is_no_defence() {
    let defence = defend(&game(Rule::Renju, "f8 g7 g8 f6 h9 e5 h10 a1 c3 d4"), Mode::Vct);
    assert_eq!((defence.threat.plies, defence.defences), (Some(1), vec![]));
    assert!(!defence.losing.contains(&points("h8")[0]) && defence.unknown.is_empty());
}

#[test]
fn a_limit_leaves_moves_unknown_and_holds_for_the_whole_question() {
    let position = game(Rule::Freestyle, "h8 h9 j10 a1 i7").position().clone();
    let options = options(Mode::Full, None, Some(20_000));
    let ask = || Analyst::new().defend(&position, &options);
    let (first, again) = (ask(), ask());
    assert!(!first.unknown.is_empty() && first.nodes < 22_000, "{first:?}");
    assert_eq!(first.defences.len() + first.losing.len() + first.unknown.len(), 220);
    assert_eq!((first.nodes, first.unknown), (again.nodes, again.unknown));

    options.cancel.cancel();
    assert_eq!(ask().losing, []);
}

fn review(game: &Game, options: &Options) -> Review {
    Analyst::new().with_threads(2).review(game, options)
}

fn marks(review: &Review) -> Vec<(usize, MarkKind, bool)> {
    let marked = review.notes.iter().filter_map(|note| Some((note.number, note.mark.as_ref()?)));
    marked.map(|(number, mark)| (number, mark.kind, mark.proved)).collect()
}

fn threats() -> Options {
    options(Mode::Vcf, None, Some(50_000))
}

#[test]
fn a_three_left_open_is_the_one_turning_point() {
    for rule in [Rule::Freestyle, Rule::Renju] {
        let review = review(&game(rule, "g8 a1 h8 o15 i8 a15 j8 k8 f8 b2 c3"), &threats());
        assert_eq!((review.notes.len(), &review.last), (9, &None));
        assert_eq!(marks(&review), [(6, MarkKind::AllowedWin, false)]);
        let mark = review.notes[5].mark.as_ref().unwrap();
        assert_eq!((&mark.better, mark.merit), (&points("f8 j8"), Merit::Defends));
        assert!(review.notes[6..].iter().all(|note| note.forced_win == Some(Color::Black)));
    }
}

#[test]
fn the_rule_moves_the_turning_point() {
    // h8 is two threes: a win under freestyle, and a foul under renju.
    let moves = "f8 a1 g8 a15 h9 o1 h10 o15 h8 i8 h11 h12 h7";
    let options = options(Mode::Full, Some(5), None);
    let last_mark = |rule| marks(&review(&game(rule, moves), &options)).pop().unwrap().0;
    assert_eq!((last_mark(Rule::Freestyle), last_mark(Rule::Renju)), (8, 9));
}

#[test]
fn a_win_that_was_only_not_found_again_is_not_proved_lost() {
    let review = review(&game(Rule::Freestyle, "g8 a1 h8 o15 i8 a15 c13 j8"), &threats());
    assert_eq!(marks(&review), [(6, MarkKind::AllowedWin, false), (7, MarkKind::MissedWin, false)]);
    assert_eq!(review.notes[6].mark.as_ref().unwrap().better, review.notes[6].before.moves);
    assert_eq!(review.last.unwrap().result, Outcome::None);
}

#[test]
fn overlooking_a_five_hands_the_game_over() {
    let moves = "a1 o1 a2 o2 a3 o3 a4 o4 h8 o5";
    let review = review(&game(Rule::Freestyle, moves), &threats());
    assert_eq!(marks(&review), [(8, MarkKind::AllowedWin, false), (9, MarkKind::Reversed, true)]);
    assert_eq!(review.notes[7].mark.as_ref().unwrap().better, points("a5"));
    assert_eq!(review.notes[8].mark.as_ref().unwrap().better, points("a5"));
}

#[test]
fn every_note_is_reported_and_every_claim_has_a_proof() {
    let game = game(Rule::Renju, "h8 h9 i9 a1 j10 g7 j8 o1 k7 l6 i8 k8 g8 f8 j9");
    let (mut options, mut seen) = (options(Mode::Full, None, Some(20_000)), Vec::new());
    options.proof = true;
    let review =
        Analyst::new().review_watched(&game, &options, &mut |step| seen.push(step.note.number));
    assert!(seen.iter().copied().take(15).eq((1..=15).rev()), "{seen:?}");
    let proofs = review.notes.iter().filter_map(|note| Some((note, note.before.proof.as_ref()?)));
    let checked = proofs.inspect(|(note, proof)| {
        assert_eq!(proof.position(), game.truncated(note.number - 1).position());
        assert_eq!(note.forced_win, Some(proof.winner));
        assert!(proof.verify().unwrap() <= note.before.plies.unwrap());
    });
    assert!(checked.count() > 3);
}

#[test]
fn a_cancelled_review_claims_nothing() {
    let options = threats();
    options.cancel.cancel();
    let review = review(&game(Rule::Freestyle, "g8 a1 h8 o15 i8 a15 j8 k8 f8"), &options);
    assert!(review.interrupted && marks(&review).is_empty());
    assert!(review.notes.iter().all(|note| note.before.result == Outcome::Unknown));
}

const PASSED: &str = "g8 a1 h8 a3 i8 a5 j8 o15 pass";

#[test]
fn after_a_pass_a_pass_is_the_defence() {
    let (passed, options) = (game(Rule::Freestyle, PASSED), options(Mode::Full, Some(5), None));
    let defence = Analyst::new().defend(&passed, &options);
    assert_eq!((defence.pass_draws, defence.threat.result), (true, Outcome::Over));
    assert_eq!((defence.defences.len(), defence.losing.len()), (0, 217));

    // Nor does the opponent lose after the pass that shows its threat.
    let to_win = game(Rule::Freestyle, "g8 a1 h8 a3 i8 a5 j8 o15");
    let threat = Analyst::new().defend(to_win.position(), &options).threat;
    assert_eq!((threat.result, threat.pass_draws), (Outcome::None, true));
}

#[test]
fn a_pass_throws_a_win_away_and_a_stone_in_reply_throws_the_draw_away() {
    let moves = format!("{PASSED} f8 k8");
    let review = review(&game(Rule::Freestyle, &moves), &options(Mode::Full, Some(5), None));
    assert_eq!(
        marks(&review)[1..],
        [(9, MarkKind::MissedWin, false), (10, MarkKind::AllowedWin, true)]
    );
    let note = &review.notes[9];
    assert_eq!((note.before.result, note.forced_win), (Outcome::None, None));
    assert_eq!(note.mark.as_ref().unwrap().merit, Merit::PassDraws);
}

#[test]
fn with_a_five_to_play_no_move_is_a_delaying_four() {
    let defence = defend(&game(Rule::Freestyle, "h8 c3 i8 d3 j8 g8 k8 e3"), Mode::Vcf);
    assert_eq!((defence.winning, defence.delaying), (points("l8"), vec![]));
}

#[test]
fn a_resignation_is_no_proof_of_a_win() {
    let mut resigned = game(Rule::Freestyle, "h8 h9 a1");
    resigned.resign(Color::White).unwrap();
    let review = review(&resigned, &threats());
    assert!(review.notes.iter().all(|note| note.forced_win.is_none() && note.mark.is_none()));
    assert_eq!((review.notes.len(), review.last.unwrap().result), (3, Outcome::None));
    assert_eq!(Solver::new().solve(&resigned, &threats()).result, Outcome::Over);
}

#[test]
fn answers_come_back_from_their_json_and_names_from_their_text() {
    fn assert_round_trip<T>(value: &T)
    where
        T: serde::Serialize + serde::de::DeserializeOwned,
    {
        let json = serde_json::to_value(value).unwrap();
        let back: T = serde_json::from_value(json.clone()).unwrap();
        assert_eq!(serde_json::to_value(back).unwrap(), json);
    }
    let played = game(Rule::Freestyle, &format!("{PASSED} f8"));
    let review = review(&played, &threats());
    assert_round_trip(&review);
    assert_round_trip::<Answer>(&review.notes[9].before);
    assert_round_trip(&defend(&played.truncated(5), Mode::Vcf));

    for mode in [Mode::Vcf, Mode::Vct, Mode::Full] {
        assert_eq!(serde_json::to_value(mode).unwrap(), mode.to_string());
        assert_eq!(mode.to_string().to_uppercase().parse(), Ok(mode));
    }
    for result in [Outcome::Win, Outcome::Loss, Outcome::None, Outcome::Unknown, Outcome::Over] {
        assert_eq!(serde_json::to_value(result).unwrap(), result.to_string());
        assert_eq!(result.to_string().parse(), Ok(result));
    }
    let refusal = "fours".parse::<Mode>().unwrap_err().to_string();
    assert_eq!(refusal, "\"fours\" is not a mode; use one of vcf, vct, full");
}
