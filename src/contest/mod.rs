//! `goren contest`: two online-judge problems, over the solver and the referee.

mod read;

use std::{
    collections::HashMap,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use goren_rules::{Color, Point, Position, Rule, SetupError, Size};
use goren_solver::{Options, Outcome, Solver};

use self::read::{Case, Reader};
use crate::{exit::Status, stream, terminal};

const EXAMPLES: &str = "\
Examples:
  goren contest hdu3683 < cases.txt
  goren contest blind game.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem to answer
    problem: Problem,
    /// The problem's input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Problem {
    /// Who wins within three moves? Each case is a count, then that many `x y colour`
    Hdu3683,
    /// Who made five first, unseen? Two dice, a count, then that many moves `i,j`
    Blind,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let reader = Reader::new(stream::open(&args.file)?);
    match args.problem {
        Problem::Hdu3683 => hdu3683(reader, &args.file)?,
        Problem::Blind => blind(reader, &args.file)?,
    }
    Ok(Status::Answered)
}

fn hdu3683(mut reader: Reader<stream::Text>, file: &Path) -> anyhow::Result<()> {
    let name = stream::name(file);
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut solver, mut options, mut case) = (Solver::new(), Options::default(), Case::default());
    (options.depth, options.time) = (Some(3), None);
    while reader.hdu3683(&mut case).with_context(|| name.clone())? {
        if let Some(why) = answer(&case, &mut solver, &options, &mut out)? {
            out.flush()?;
            terminal::warn(format_args!("{name}: line {}: the case is invalid: {why}", case.line));
        }
        if reader.would_wait() {
            out.flush()?;
        }
    }
    if reader.is_untouched() {
        terminal::warn(format_args!("{name} holds no case; give a count, then its stones"));
    }
    Ok(out.flush()?)
}

/// Writes the case's line. Returns what is wrong with a case that the problem rules out.
fn answer(
    case: &Case,
    solver: &mut Solver,
    options: &Options,
    out: &mut impl Write,
) -> io::Result<Option<String>> {
    let mut invalid = |why| out.write_all(b"Invalid.\n").map(|()| why);
    let place = |point: Point| format!("({},{})", point.column(), point.row());
    let setup =
        Position::with_stones(Rule::Freestyle, Size::default(), &case.black, &case.white, None);
    let position = match setup {
        Ok(position) => position,
        Err(SetupError::Unbalanced { .. }) => return invalid(None),
        Err(SetupError::Doubled(at)) => {
            return invalid(Some(format!("two stones stand on {}", place(at))));
        }
        Err(_) => return invalid(Some("both sides already have five in a row".to_owned())),
    };
    let answer = solver.solve(&position, options);
    if answer.result == Outcome::Over
        && let Some((color, row)) = position.standing_row()
    {
        let (first, last) = (place(row[0]), place(row[row.len() - 1]));
        return invalid(Some(format!("{color} already has five in a row, from {first} to {last}")));
    }
    match (answer.result, answer.moves.first()) {
        (Outcome::Win, Some(point)) => {
            let (color, x, y) = (position.to_move(), point.column(), point.row());
            let length = if answer.plies == Some(1) { "1 move" } else { "3 moves" };
            writeln!(out, "Place {color} at ({x},{y}) to win in {length}.")?;
        }
        (Outcome::Loss, _) => out.write_all(b"Lose in 2 moves.\n")?,
        _ => out.write_all(b"Cannot win in 3 moves.\n")?,
    }
    Ok(None)
}

fn blind(mut reader: Reader<stream::Text>, file: &Path) -> anyhow::Result<()> {
    let name = stream::name(file);
    let game = reader.blind().with_context(|| name.clone())?;
    // Someone who types the game expects the answer after its last move.
    if !(stream::is_stdin(file) && io::stdin().is_terminal()) {
        reader.end().with_context(|| name.clone())?;
    }

    let size = Size::new(20).expect("20 is a size");
    let mut position = Position::new(Rule::Freestyle, size);
    let (mut laid_by, mut deciding) = (HashMap::new(), None);
    for (number, &point) in (1_usize..).zip(&game.moves) {
        if let Some(earlier) = laid_by.insert(point, number) {
            let (i, j) = (point.column() + 1, point.row() + 1);
            terminal::warn(format_args!(
                "{name}: move {number} is on {i},{j}, as move {earlier} was, and replaces its stone"
            ));
        }
        if deciding.is_none() {
            let mover = position.to_move();
            if !position.is_free(point) {
                position = without(&position, point)?;
            }
            deciding = position.wins(point, mover).then_some(number);
            position.play(point.into())?;
        }
    }
    let verdict = deciding.map_or("Draw\n".to_owned(), |number| {
        let player = if (number % 2 == 1) == game.a_moves_first { 'A' } else { 'B' };
        format!("{player} {}\n", number.div_ceil(2))
    });
    Ok(terminal::print(&verdict)?)
}

fn without(position: &Position, lifted: Point) -> Result<Position, SetupError> {
    let [black, white] = [Color::Black, Color::White]
        .map(|color| position.stones(color).filter(|&point| point != lifted).collect::<Vec<_>>());
    Position::with_stones(
        position.rule(),
        position.size(),
        &black,
        &white,
        Some(position.to_move()),
    )
}
