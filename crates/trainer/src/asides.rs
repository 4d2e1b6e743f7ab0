//! Positions a few moves off a game. A search asks the judge mostly about such positions, which good play never reaches.

use fastrand::Rng;
use goren_rules::Position;
use goren_solver::train::sparring::Sparrer;

use crate::{
    game::{Aside, Game, Turn},
    generate::by_chance,
};

/// The tries at each turn of a game. About a quarter end where fours decide, and give nothing.
const TRIES: usize = 4;
const MOST_MOVES: usize = 6;
/// As in a search, one side tries unlikely moves and the other answers well.
const BLURS: [f32; 2] = [1.6, 0.7];
/// An aside is searched with one part in so many of a turn's nodes.
const NODES_PART: u64 = 5;

/// Some for each turn of `game`, whose moves had so many `nodes`.
pub fn asides(player: &mut Sparrer, game: &Game, nodes: u64, random: &mut Rng) -> Vec<Aside> {
    let positions = game.positions();
    let mut found = Vec::new();
    for (stones, from) in positions[..game.moves.len()].iter().enumerate().skip(game.start()) {
        let tries = (0..TRIES).map(|_| aside(player, from, stones, nodes / NODES_PART, random));
        found.extend(tries.flatten());
    }
    found
}

fn aside(
    player: &mut Sparrer,
    from: &Position,
    stones: usize,
    nodes: u64,
    random: &mut Rng,
) -> Option<Aside> {
    let mut position = from.clone();
    let mut moves = Vec::new();
    let delay = random.usize(..2);
    for ply in 0..random.usize(1 + delay..=MOST_MOVES) {
        let point = by_chance(player, &position, BLURS[(ply + delay) % 2], random)?;
        if position.wins(point, position.to_move()) {
            return None;
        }
        position.play(point.into()).ok()?;
        moves.push(point);
    }
    if !player.is_judged(&position) {
        return None;
    }
    let choice = player.choose(&position, nodes)?;
    Some(Aside(stones as u16, moves.into(), Turn::of(&choice)))
}
