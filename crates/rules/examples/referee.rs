//! What a game server does with each move that a player sends: refuse it, or play it and see
//! whether the game is over.
//!
//!     echo h8 i9 h8 g8 a1 f8 a2 e8 a3 d8 | cargo run -p goren-rules --example referee -- renju

use std::{env, error::Error, io};

use goren_rules::{Game, Move, Position, Rule, Size};

/// Plays the move, or leaves the game as it was and says why not.
fn submit(game: &mut Game, sent: &str) -> Result<Move, Box<dyn Error>> {
    let next: Move = sent.parse()?;
    // `Game::play` would record a foul or a taken point as a loss. This server lets the player retry.
    game.position().clone().play(next)?;
    game.play(next)?;
    Ok(next)
}

fn main() -> Result<(), Box<dyn Error>> {
    let rule = env::args().nth(1).map_or(Ok(Rule::default()), |name| name.parse())?;
    let mut game = Game::new(Position::new(rule, Size::default()));
    for line in io::stdin().lines() {
        for sent in line?.split_whitespace() {
            let player = game.position().to_move().title();
            match submit(&mut game, sent) {
                Ok(next) => println!("{player} plays {next}."),
                Err(refusal) => println!("{player}, try again: {refusal}."),
            }
            if let Some(verdict) = game.verdict() {
                match verdict.winner {
                    Some(winner) => println!("{} wins with {:?}.", winner.title(), verdict.row),
                    None => println!("A draw ({}).", verdict.reason),
                }
                return Ok(());
            }
        }
    }
    println!("{} is to move.", game.position().to_move().title());
    Ok(())
}
