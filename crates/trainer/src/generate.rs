//! Step 1: games of the judge against itself.

use fastrand::Rng;
use goren_rules::{Color, Point, Position, Rule, Size};
use goren_solver::train::sparring::{Sparrer, weights::Weights};
use rayon::prelude::*;

use crate::{
    asides::asides,
    game::{Game, Turn},
    starts::{Start, central_start, even_start, random_game},
};

/// A game is drawn at so many stones. Later moves cost as much as any, and teach little.
const MOST_STONES: usize = 130;
/// How often the judge's chances pick the move, in the first turns and later. That varies the games.
const STRAYING: [f32; 2] = [0.2, 0.03];
const FIRST_TURNS: usize = 4;

/// A game for each of `seeds`, with so many `nodes` for a move.
pub fn generate(weights: &Weights, seeds: std::ops::Range<u64>, nodes: u64) -> Vec<Game> {
    let game = |seed| {
        let mut random = Rng::with_seed(seed);
        let mut player = Sparrer::new(weights.clone());
        let (rule, size) = random_game(&mut random);
        let start = even_start(&mut player, rule, size, nodes, &mut random);
        let mut players = [player];
        let game = play(&mut players, &start, nodes, Some(&mut random));
        Game { asides: asides(&mut players[0], &game, nodes, &mut random), ..game }
    };
    seeds.into_par_iter().map(game).collect()
}

/// A game by the shipped weights, of a kind that the prover is asked about. So half are renju from the middle.
pub fn likely_game(nodes: u64, random: &mut Rng) -> Game {
    let mut player = Sparrer::new(Weights::BuiltIn);
    let (rule, size) = random_game(random);
    let start = match random.u8(..8) {
        0..4 => central_start(Rule::Renju, Size::default(), random),
        4 => central_start(rule, size, random),
        _ => even_start(&mut player, rule, size, nodes, random),
    };
    play(&mut [player], &start, nodes, Some(random))
}

/// Plays a game out. `players` has Black and White, or one for both. With `random` they sometimes stray.
pub fn play(
    players: &mut [Sparrer],
    start: &Start,
    nodes: u64,
    mut random: Option<&mut Rng>,
) -> Game {
    let mut position = start.position.clone();
    let mut game = Game {
        rule: position.rule(),
        size: position.size(),
        moves: start.moves.clone(),
        turns: Vec::new(),
        result: 0.5,
        asides: Vec::new(),
    };
    while game.moves.len() < MOST_STONES {
        let mover = position.to_move();
        let player = &mut players[mover as usize % players.len()];
        let Some(choice) = player.choose(&position, nodes) else { break };
        if choice.wins_by_fours {
            game.result = f32::from(mover == Color::Black);
            break;
        }
        let straying = STRAYING[usize::from(game.turns.len() >= FIRST_TURNS)];
        let stray = random.as_deref_mut().and_then(|random| {
            (random.f32() < straying).then(|| by_chance(player, &position, 1.0, random)).flatten()
        });
        let point = stray.unwrap_or(choice.point);
        position.play(point.into()).expect("a player's moves are legal");
        game.moves.push(point);
        game.turns.push(Turn::of(&choice));
    }
    game
}

/// A move drawn by the judge's chances, by Gumbel's trick. A `blur` above 1 makes them more even.
pub fn by_chance(
    player: &mut Sparrer,
    position: &Position,
    blur: f32,
    random: &mut Rng,
) -> Option<Point> {
    let moves = player.glance(position).1.into_iter();
    let drawn = moves.map(|(point, bits)| (point, bits / blur - (-random.f32().ln()).log2()));
    drawn.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
}

#[cfg(test)]
mod tests {
    use goren_rules::{Color, Position};
    use goren_solver::{Options, Outcome, Solver, train::sparring::weights::Weights};

    use super::generate;

    #[test]
    fn the_prover_confirms_each_result_and_each_end_that_the_search_has_seen() {
        let mut options = Options::default();
        options.time = None;
        options.nodes = Some(200_000);
        let mut ends_seen = 0;
        for game in generate(&Weights::BuiltIn, 0..30, 500) {
            let mut position = Position::new(game.rule, game.size);
            for (stones, &point) in game.moves.iter().enumerate() {
                let lead =
                    stones.checked_sub(game.start()).map_or(0.0, |turn| game.turns[turn].lead());
                if lead.abs() > 20.0 {
                    let expected = if lead > 0.0 { Outcome::Win } else { Outcome::Loss };
                    assert_eq!(
                        Solver::new().solve(&position, &options).result,
                        expected,
                        "{position:?}"
                    );
                    ends_seen += 1;
                }
                position.play(point.into()).unwrap();
            }
            if game.result != 0.5 {
                assert_eq!(Solver::new().solve(&position, &options).result, Outcome::Win);
                assert_eq!(position.to_move() == Color::Black, game.result == 1.0);
            }
        }
        assert!(ends_seen > 30, "{ends_seen}");
    }
}
