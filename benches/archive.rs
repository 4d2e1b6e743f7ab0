//! Judges a generated .rif of 200,000 renju games, beside merely tokenising its XML.
//!
//! Run it with `cargo bench --bench archive`. Give a path after `--` to keep the archive.

use std::{
    fs::{self, File},
    hint::black_box,
    io::{BufReader, BufWriter, Write},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use goren_rules::{Game, Move, Point, Position, Rule, Size};
use quick_xml::events::Event;

const GAMES: usize = 200_000;
const PLAYERS: usize = 6_000;
const TOURNAMENTS: usize = 2_500;
const ROUNDS: usize = 9;

/// A legal game of 20 to 70 moves, each close to a recent one, as in real play.
fn game(random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Position::new(Rule::Renju, Size::default()));
    let (length, mut next) = (random.usize(20..=70), Point::new(7, 7));
    let mut stones = Vec::new();
    for _ in 0..5000 {
        if let Some(point) =
            next.filter(|&p| game.position().is_free(p) && game.position().foul(p).is_none())
        {
            game.play(Move::Place(point)).expect("a free point is on the board");
            stones.push(point);
        }
        if stones.len() == length || game.verdict().is_some() {
            break;
        }
        let near = stones[random.usize(stones.len().saturating_sub(12)..stones.len())];
        let [column, row] =
            [near.column(), near.row()].map(|line| line.wrapping_add_signed(random.i8(-2..=2)));
        next = Point::new(column, row);
    }
    game
}

fn generate(path: &Path, games: usize) -> Result<()> {
    let (mut out, mut random) = (BufWriter::new(File::create(path)?), fastrand::Rng::with_seed(1));
    writeln!(out, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<database version=\"1.0\">")?;
    writeln!(
        out,
        "<rules>\n<rule id=\"1\" name=\"Classic\" category=\"1\"/>\n</rules>\n<players>"
    )?;
    for id in 1..=PLAYERS {
        writeln!(out, r#"<player id="{id}" name="Player" surname="Number {id}" country="1"/>"#)?;
    }
    writeln!(out, "</players>\n<tournaments>")?;
    for id in 1..=TOURNAMENTS {
        writeln!(
            out,
            r#"<tournament id="{id}" name="Open tournament {id}" year="2026" rule="1"/>"#
        )?;
    }
    writeln!(out, "</tournaments>\n<games>")?;
    for id in 1..=games {
        let game = game(&mut random);
        let score = match game.verdict().and_then(|verdict| verdict.winner) {
            Some(winner) => ["1", "0"][winner as usize],
            None => ["1", "0", "0.5"][id % 3],
        };
        let (tournament, round) = (1 + id / 80 % TOURNAMENTS, 1 + id % 9);
        let [black, white] = [(); 2].map(|()| random.usize(1..=PLAYERS));
        let moves: Vec<_> = game.moves().iter().map(Move::to_string).collect();
        writeln!(
            out,
            r#"<game id="{id}" publisher="1" tournament="{tournament}" round="{round}" rule="1" black="{black}" white="{white}" bresult="{score}" opening="27" alt="" swap="-">"#
        )?;
        writeln!(out, "<move>{}</move>\n</game>", moves.join(" "))?;
    }
    writeln!(out, "</games>\n</database>")?;
    Ok(out.flush()?)
}

/// Splits the file into tags and text, and the tags into attributes if asked. Counts the games.
fn tokenise(path: &Path, attributes: bool) -> Result<usize> {
    let mut xml =
        quick_xml::Reader::from_reader(BufReader::with_capacity(1 << 16, File::open(path)?));
    let (mut buffer, mut games) = (Vec::new(), 0);
    loop {
        match black_box(xml.read_event_into(&mut buffer)?) {
            Event::Eof => return Ok(games),
            Event::Start(tag) | Event::Empty(tag) => {
                games += usize::from(tag.name().as_ref() == "game");
                if attributes {
                    tag.attributes()
                        .with_checks(false)
                        .for_each(|attribute| drop(black_box(attribute)));
                }
            }
            _ => {}
        }
        buffer.clear();
    }
}

fn judge(path: &Path, options: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_goren"));
    command.arg("judge").arg(path).args(options).stdout(Stdio::null());
    command
}

/// The most memory that judging held, as Linux reports it.
fn peak_memory(path: &Path) -> Result<String> {
    let (mut child, mut peak) = (judge(path, &[]).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak = status
            .lines()
            .find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
            .or(peak);
        thread::sleep(Duration::from_millis(1));
    }
    Ok(peak.unwrap_or_else(|| "not measured".into()))
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let kept = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let whole = kept.map_or_else(|| folder.path().join("whole.rif"), Into::into);
    let tenth = folder.path().join("tenth.rif");
    generate(&whole, GAMES)?;
    generate(&tenth, GAMES / 10)?;
    let printed = String::from_utf8(judge(&whole, &[]).stdout(Stdio::piped()).output()?.stdout)?;
    ensure!(
        printed.contains("\n200,000 games: ") && !printed.contains("contradicts"),
        "wrong summary"
    );

    let runs: [(&str, &dyn Fn() -> Result<bool>); 5] = [
        ("tokenise tags, attributes and text", &|| Ok(tokenise(&whole, true)? == GAMES)),
        ("tokenise tags and text only", &|| Ok(tokenise(&whole, false)? == GAMES)),
        ("goren judge", &|| Ok(judge(&whole, &[]).status()?.success())),
        ("goren judge --json", &|| Ok(judge(&whole, &["--json"]).status()?.success())),
        ("goren judge, a tenth of the games", &|| Ok(judge(&tenth, &[]).status()?.success())),
    ];
    let mut best = [f64::INFINITY; 5];
    for _ in 0..ROUNDS {
        for ((name, run), best) in runs.iter().zip(&mut best) {
            let start = Instant::now();
            ensure!(run()?, "{name} failed");
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    println!(
        "{GAMES} games, {} MB; the best of {ROUNDS} runs",
        fs::metadata(&whole)?.len() / 1_000_000
    );
    for ((name, _), seconds) in runs.iter().zip(best) {
        println!("{name:36} {:6.0} ms {:6.2} times the first", seconds * 1e3, seconds / best[0]);
    }
    println!("ten times the games take {:.1} times as long", best[2] / best[4]);
    println!("peak memory: {}, and {} for a tenth", peak_memory(&whole)?, peak_memory(&tenth)?);
    Ok(())
}
