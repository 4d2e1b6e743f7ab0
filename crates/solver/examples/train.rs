//! Trains the network that orders the proof search, from the solver's games against itself.
//!
//! ```text
//! cargo run --release -p goren-solver --features train --example train -- \
//!     FILE SECONDS RATE POSITIONS SEED
//! ```
//!
//! It goes on from the weights in FILE if that exists, and rewrites it as it goes.

use std::{error::Error, fs, io::ErrorKind, time::Duration};

use goren_solver::train::{Schedule, train};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [file, seconds, rate, positions, seed] = &words[..] else {
        return Err("usage: train FILE SECONDS RATE POSITIONS SEED".into());
    };
    let schedule = Schedule {
        time: Duration::from_secs(seconds.parse()?),
        rate: rate.parse()?,
        positions: positions.parse()?,
        seed: seed.parse()?,
    };
    let weights = match fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let unfinished = format!("{file}.{}.part", std::process::id());
    train(&weights, schedule, |weights, figures| {
        match fs::write(&unfinished, weights).and_then(|()| fs::rename(&unfinished, file)) {
            Ok(()) => println!("{figures}"),
            Err(error) => eprintln!("cannot write {file}: {error}"),
        }
    })
    .map_err(|error| format!("{file} is left as it is: {error}; name another file").into())
}
