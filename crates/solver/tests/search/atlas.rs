//! The atlas says what its proofs say, and what it says can be proved again.

use fastrand::Rng;
use goren_rules::{Color, CompactProof, Game, Move, Position, Rule, Strategy, Symmetry};
use goren_solver::{
    Atlas, AtlasClaim, AtlasMaker, AtlasQuestion, Engine, Level, Mode, MoveFilter, Options,
    Outcome, Solver,
};

use crate::positions::{after, assert_borne_out, options, played, points, set_up};

fn claim(atlas: Atlas<'_>, position: &Position) -> Option<AtlasClaim> {
    atlas.claim(&Game::new(position.clone()))
}

fn game(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(played(rule, ""));
    points(moves).into_iter().for_each(|point| game.play(point.into()).unwrap());
    game
}

fn within(nodes: u64) -> Options {
    let mut options = options(Mode::Full);
    options.nodes = Some(nodes);
    options
}

/// The plies of the longest line of `strategy`, as its lists have them.
fn longest(proof: &CompactProof, strategy: Strategy, known: &mut Vec<Option<u32>>) -> u32 {
    let list = strategy.continuation;
    if let Some(plies) = known[list.index()] {
        return plies;
    }
    let answers = proof.replies(list).map(|(_, answer)| answer).chain(proof.otherwise(list));
    let plies = 2 + answers.map(|answer| longest(proof, answer, known)).max().unwrap_or(1);
    known[list.index()] = Some(plies);
    plies
}

#[test]
fn a_new_atlas_says_no_more_than_its_proof() {
    let mut question = AtlasQuestion::all().remove(0);
    question.game = game(Rule::Freestyle, "h8 h12 h7");
    let start = question.game.position();
    let proof = Solver::new().solve(start, &options(Mode::Full)).proof.unwrap();
    let plies = proof.verify().unwrap();
    let mut maker = AtlasMaker::default();
    maker.add(&question, &proof, plies);
    let (atlas, _) = maker.finish();
    assert_eq!(
        claim(atlas, start).map(|claim| (claim.result, claim.plies)),
        Some((Outcome::Loss, plies))
    );

    let (mut random, mut known) = (Rng::with_seed(1), vec![None; proof.node_count()]);
    let (mut held, mut left_out) = (0, 0);
    for _ in 0..2000 {
        let (mut position, mut list) = (start.clone(), proof.root().continuation);
        loop {
            // Most replies of the board are answered as a pass is.
            let listed = random.choice(Vec::from_iter(proof.replies(list).map(|(reply, _)| reply)));
            let any = random.choice(Vec::from_iter(position.legal_points().map(Move::from)));
            let Some(reply) = listed.filter(|_| random.bool()).or(any) else { break };
            let Some(answer) = proof.answer(list, reply).filter(|_| position.play(reply).is_ok())
            else {
                break;
            };
            let Some(claimed) = claim(atlas, &position) else {
                left_out += 1;
                break;
            };
            held += 1;
            assert_eq!(claimed.result, Outcome::Win, "{position:?}");
            assert!(claimed.plies <= longest(&proof, answer, &mut known), "{position:?}");
            let next = claim(atlas, &after(&position, claimed.point.unwrap())).unwrap();
            assert!(next.result == Outcome::Loss && next.plies < claimed.plies, "{position:?}");
            let image = position.transformed(*random.choice(Symmetry::ALL).unwrap());
            assert_eq!(claim(atlas, &image).unwrap().plies, claimed.plies, "{position:?}");
            let idle = position.legal_points().next().unwrap();
            assert_eq!(claim(atlas, &after(&position, idle)), None, "{position:?}");
            position = after(&position, answer.play.unwrap());
            list = answer.continuation;
        }
    }
    assert!(held > 300 && left_out > 300, "{held} held, {left_out} left out");
}

/// Follows the built-in atlas by random replies until it has no more, and returns the last position that it holds.
fn at_the_edge(start: &Position, random: &mut Rng) -> Position {
    let mut position = start.clone();
    loop {
        let next = match claim(Atlas::BUILT_IN, &position).unwrap().point {
            Some(point) => after(&position, point),
            None => position.clone(),
        };
        let mut replies = Vec::from_iter(next.legal_points().map(|reply| after(&next, reply)));
        replies.retain(|reply| claim(Atlas::BUILT_IN, reply).is_some());
        let Some(reply) = random.choice(replies) else { return position };
        position = reply;
    }
}

#[test]
fn a_sample_of_the_atlas_is_proved_again() {
    let mut random = Rng::with_seed(2);
    let mut questions = AtlasQuestion::all();
    questions.retain(|question| Atlas::BUILT_IN.claim(&question.game).is_some());
    assert!(questions.len() >= 26);
    for question in &questions {
        let position = at_the_edge(question.game.position(), &mut random);
        let mut options = within(50_000_000);
        options.follows_atlas = true;
        let answer = Solver::new().solve(&position, &options);
        assert_eq!(Some(answer.result), answer.atlas.map(|claim| claim.result), "{position:?}");
        assert_borne_out(&position, &answer);
    }
}

#[test]
fn a_claim_is_no_result() {
    let solve = |game: &Game, options: &Options| Solver::new().solve(game, options);
    let answer = solve(&game(Rule::Renju, "h8 h9 i9"), &within(100));
    assert_eq!((answer.result, answer.plies, answer.proof), (Outcome::Unknown, None, None));
    let claimed = answer.atlas.unwrap();
    assert_eq!((claimed.result, claimed.point), (Outcome::Loss, None));
    assert_eq!(solve(&game(Rule::Renju, "g7 g8 h8"), &within(100)).atlas, Some(claimed));

    let mut by_threats = within(100);
    by_threats.mode = Mode::Vct;
    assert_eq!(solve(&game(Rule::Renju, "h8 h9 i9"), &by_threats).atlas, None);
    assert_eq!(solve(&game(Rule::CaroOverline, "h8 h9 i9"), &within(100)).atlas, None);
}

#[test]
fn the_atlas_has_no_loss_for_a_side_that_can_draw_by_passing() {
    let mut game = Game::new(set_up(Rule::Renju, 15, "h8", "", Color::Black));
    game.play(Move::Pass).unwrap();
    assert!(claim(Atlas::BUILT_IN, game.position()).is_some());
    assert_eq!(Atlas::BUILT_IN.claim(&game), None);
}

#[test]
fn a_table_of_moves_has_the_claim_of_each() {
    let game = game(Rule::Renju, "h8 h9");
    let table = Solver::new().moves(&game, &MoveFilter::default(), &within(100));
    let of = |point: &str| table.moves.iter().find(|one| one.point.to_string() == point)?.atlas;
    assert_eq!(of(&table.atlas.unwrap().point.unwrap().to_string()), table.atlas);
    assert_eq!(of("i9").unwrap().result, Outcome::Win);
    assert!(table.atlas.unwrap().plies <= of("i9").unwrap().plies);
    assert_eq!(of("g9").unwrap().plies, of("i9").unwrap().plies);
    assert_eq!(of("j6").unwrap().result, Outcome::Loss);
    assert_eq!(of("a1"), None);
}

#[test]
fn only_the_top_level_plays_the_wins_of_the_atlas() {
    let position = played(Rule::Standard, "h8 i9");
    let choose = |level| {
        let mut engine = Engine::new(Solver::new()).with_level(Level::new(level).unwrap());
        engine.choose(&position, &[], &within(1000)).unwrap()
    };
    let (top, claimed) = (choose(8), claim(Atlas::BUILT_IN, &position).unwrap());
    assert!(top.is_from_atlas && !choose(7).is_from_atlas);
    assert_eq!((Some(top.point), top.plies), (claimed.point, Some(claimed.plies)));
}
