//! Where the prover's samples come from. A *study* is all the searches that one seed leads to.

use fastrand::Rng;
use goren_rules::{Color, Rule, Size};
use goren_solver::train::{Explorer, sample::Sample, weights::Weights};

use crate::{
    game::Game,
    generate::likely_game,
    starts::{central_start, random_game},
};

/// The nodes for a move of the judge's games.
const GAME_NODES: u64 = 200;
/// Composers use no more stones.
const MOST_DRAFT_STONES: usize = 26;

/// No search makes more than `most_positions`.
pub fn study(weights: &Weights, seed: u64, most_positions: u32) -> Vec<Sample> {
    let mut random = Rng::with_seed(seed);
    let mut explorer = Explorer::new(weights.clone(), most_positions, random.fork());
    let (rule, size) =
        if random.bool() { (Rule::Renju, Size::default()) } else { random_game(&mut random) };
    let mostly_black =
        |random: &mut Rng, part| if random.u8(..part) == 0 { Color::White } else { Color::Black };
    match random.u8(..20) {
        0..12 => study_game(&mut explorer, &likely_game(GAME_NODES, &mut random), &mut random),
        12..16 => {
            let opening = central_start(rule, size, &mut random);
            explorer.pursue(opening.position, mostly_black(&mut random, 6));
        }
        16..19 => {
            let draft = explorer.scatter(rule, size);
            explorer.compose(draft, mostly_black(&mut random, 3));
        }
        _ => {
            let start = explorer.scatter(rule, size);
            explorer.contest(start);
        }
    }
    explorer.samples()
}

/// Both sides have defended well in such a game, so its wins are as narrow as those that people ask for.
fn study_game(explorer: &mut Explorer, game: &Game, random: &mut Rng) {
    let mut positions = game.positions();
    if game.result != 0.5 {
        let winner = if game.result == 1.0 { Color::Black } else { Color::White };
        explorer.retrace(&positions[1..], winner);
    }

    // The attack may as well come to nothing, and the network must know those too.
    let is_draft = random.u8(..3) == 0;
    let most_turns = if is_draft { MOST_DRAFT_STONES - game.start() } else { usize::MAX };
    let Some(turn) = random.choice(0..game.turns.len().min(most_turns)) else { return };
    let position = positions.swap_remove(game.start() + turn);
    let mover = position.to_move();
    let leader = if game.turns[turn].lead() > 0.0 { mover } else { !mover };
    if is_draft {
        explorer.compose(position, leader);
    } else {
        explorer.pursue(position, leader);
    }
}
