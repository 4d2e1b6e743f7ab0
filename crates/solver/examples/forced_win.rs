//! Finds the quickest forced win in a position, and has the plain rules check its proof.
//!
//!     cargo run -p goren-solver --example forced_win -- h8 a1 i8 a3 h9 a5 i9 a7

use std::{env, error::Error, time::Duration};

use goren_rules::{Position, Rule, Size};
use goren_solver::{Options, Outcome, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let mut moves: Vec<String> = env::args().skip(1).collect();
    if moves.is_empty() {
        moves = ["f8", "a1", "g8", "a15", "h9", "o1", "h10", "o15"].map(String::from).into();
    }
    let mut position = Position::new(Rule::Freestyle, Size::default());
    for text in &moves {
        position.play(text.parse()?)?;
    }

    let mut options = Options::default();
    options.shortest = true;
    options.proof = true;
    options.time = Some(Duration::from_secs(5));
    let answer = Solver::new().solve_watched(&position, &options, &mut |progress| {
        eprintln!("{} nodes so far", progress.nodes);
    });

    match (answer.result, answer.proof) {
        (_, Some(proof)) => {
            let (winner, plies) = (proof.winner.title(), proof.verify()?);
            println!("{winner} wins within {plies} plies, as in {:?}.", answer.line);
        }
        (Outcome::None, _) => println!("Neither side can force a win."),
        (Outcome::Over, _) => println!("The game is over."),
        _ => println!("Nothing was proved in the time allowed."),
    }
    Ok(())
}
