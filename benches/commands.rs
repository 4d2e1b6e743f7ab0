//! Times whole runs of the program, each against a baseline from the same run.
//!
//!     cargo bench --bench commands                        all three
//!     cargo bench --bench commands -- contest [CASES]     generated cases, or a file of them
//!     cargo bench --bench commands -- startup
//!     cargo bench --bench commands -- review [GAME]       examples/game.sgf, or another game

#[path = "../tests/cli/usual_hdu3683.rs"]
mod usual_hdu3683;

use std::{
    env, fs,
    process::Command,
    time::{Duration, Instant},
};

fn main() {
    let words: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let wanted = |name| words.first().is_none_or(|word| word == name);
    let file = words.get(1).map(String::as_str);
    if wanted("contest") {
        contest(file);
    }
    if wanted("startup") {
        startup();
    }
    if wanted("review") {
        review(file.unwrap_or("examples/game.sgf"));
    }
}

fn goren(args: &[&str]) -> (Duration, String) {
    let started = Instant::now();
    let output = Command::new(env!("CARGO_BIN_EXE_goren")).args(args).output().unwrap();
    let time = started.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (time, String::from_utf8(output.stdout).unwrap())
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

fn contest(file: Option<&str>) {
    let input =
        file.map_or_else(|| usual_hdu3683::cases(20_000, 1), |f| fs::read_to_string(f).unwrap());
    let copy = tempfile::NamedTempFile::new().unwrap();
    fs::write(&copy, &input).unwrap();

    let [(usual, expected), (thrifty, _)] = [false, true].map(|thrifty| {
        let started = Instant::now();
        let answers = usual_hdu3683::answers(&input, thrifty);
        (started.elapsed(), answers)
    });
    let cases = expected.lines().count();
    println!("contest: {cases} cases take the usual solution {usual:.2?}");
    println!("  and {thrifty:.2?} if it scans for the opponent only after a fork");
    for (threads, label) in [(&[][..], "every core"), (&["--threads", "1"], "one solving thread")] {
        let run = |_| {
            let command = ["contest", "hdu3683", copy.path().to_str().unwrap()];
            let (time, output) = goren(&[&command, threads].concat());
            assert!(output == expected, "the answers differ");
            time
        };
        let ours = median((0..15).map(run).collect());
        let [usual, thrifty] = [usual, thrifty].map(|theirs| theirs.div_duration_f64(ours));
        println!("  goren on {label}: {ours:.2?}, {usual:.0} and {thrifty:.0} times faster");
    }
}

fn startup() {
    let solve = ["solve", "h8a1i8a3j8a5", "--depth", "3"];
    assert!(goren(&solve).1.starts_with("Black wins in 3"));
    let (version, solve) = (0..500).map(|_| (goren(&["--version"]).0, goren(&solve).0)).unzip();
    let (version, solve) = (median(version), median(solve));
    println!(
        "startup: --version takes {version:.2?} and one position {solve:.2?}: {:.2} times as long",
        solve.div_duration_f64(version)
    );
}

fn review(game: &str) {
    let (alone, _) = goren(&["review", game, "--json", "--threads", "1"]);
    let (time, output) = goren(&["review", game, "--json"]);
    let review: serde_json::Value = serde_json::from_str(output.lines().next().unwrap()).unwrap();
    let notes = review["notes"].as_array().unwrap();
    let marks = notes.iter().filter(|note| note.get("mark").is_some()).count();
    assert!(marks > 0 || review["reason"] != "row", "a game that was won has a turning point");
    println!(
        "review: {} moves, {marks} marked, take {time:.2?} on every core and {alone:.2?} on one",
        notes.len()
    );
}
