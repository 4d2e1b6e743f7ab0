//! `goren play`: a game at the terminal, against goren or between two people.

mod controls;
mod draw;
mod engines;
mod instruction;
mod lines;
mod save_file;
mod screen;
mod session;

use std::{
    env,
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context, anyhow, bail};
use goren_records::{Diagram, Record};
use goren_rules::{Breach, Color, Game, Position, Procedure, Reason, Rule, Size};
use goren_solver::Level;
use goren_study::{ActionError, Opponent, SearchKind, Sitting, flags};

use self::{engines::Engines, save_file::SaveFile, session::Session};
use crate::{
    exit::Status,
    input::{InputArgs, RuleParser, one_of},
    options::LimitArgs,
    terminal::{self, STRONG},
};

const EXAMPLES: &str = "\
Examples:
  goren play --against 3                    Play goren, with the arrow keys or by typing points
  goren play --against 6 --opening rif      The same under renju, with swaps and offers
  goren play --rule renju                   Two people at one terminal
  goren play --blind                        Type the moves, and see the board when you stop
  goren play goren-game.sgf                 Go on with a saved game
  echo h8 i9 j8 | goren play -o game.sgf    Take the moves from a pipe

Type a point such as h8, or pass, hint, undo, redo, resign, save, save FILE or quit.
In an opening, also swap, keep, add-two, declare 2, offer g7 or pick g7.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |arg| arg.help("The most seconds for a move of goren's, or a hint")))]
#[command(mut_args = flags::with_defaults(SearchKind::Play))]
pub struct Args {
    /// A game to go on with: a file, or a move string such as h8i9j8
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// Play against goren, from 1 for a beginner to 8, the strongest [default: as in the file]
    #[arg(long, value_name = "LEVEL", allow_negative_numbers = true)]
    against: Option<Level>,
    /// Your colour against goren; in an opening, the one that you begin with [default: the side to move]
    #[arg(long = "as", value_name = "SIDE", ignore_case = true, value_parser = one_of::<Color>(["black", "white"]))]
    side: Option<Color>,
    /// Follow this opening procedure, by default under the rule that it was made for
    #[arg(long, value_name = "PROCEDURE", ignore_case = true)]
    #[arg(value_parser = one_of::<Procedure>(Procedure::ALL.iter().map(|procedure| procedure.name())))]
    opening: Option<Procedure>,
    /// Have goren leave the same things to chance on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the board hidden, and the result secret, until the players stop
    #[arg(long)]
    blind: bool,
    /// The rule [default: the file's, or else freestyle]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = RuleParser)]
    rule: Option<Rule>,
    /// Points on a side of the board, 5 to 26 [default: the file's, or else 15]
    #[arg(long, value_name = "N")]
    size: Option<Size>,
    /// Save the game here as SGF, after every move [default: a new goren-game.sgf; from a pipe, nowhere]
    #[arg(short, long, visible_alias = "save", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file that --output names
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    search: LimitArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (game, record) = game_so_far(args)?;
    let sitting = sitting(args, game, &record)?;
    let options = args.search.options(SearchKind::Play);
    if options.time.is_none() && options.nodes.is_none() {
        bail!("with --time 0 and no --nodes, goren would think for ever; give one of them a limit");
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let engines = Engines::new(options, args.search.resources(), seed);
    let (is_typed, rule_assumed) = (io::stdin().is_terminal(), record.rule.is_none());
    let mut save_file = SaveFile::new(record, sitting.game().clone(), is_typed);
    if let Some(path) = &args.output {
        save_file.choose(path, args.force)?;
    }
    let mut session = Session::new(sitting, engines, save_file);
    session.rule_assumed = rule_assumed;
    session.blind = args.blind;
    let has_screen = io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|t| t != "dumb");
    let played = match is_typed && has_screen {
        true => screen::run(&mut session).map(|()| Status::Answered),
        false => lines::run(&mut session, is_typed),
    };
    // Whatever ended the game, the players get their board and their file.
    let saved = session.save_last();
    terminal::print(&closing(&session));
    if let Some(path) = saved? {
        terminal::note(format_args!("the game is saved in {}", path.display()));
    }
    played
}

fn game_so_far(args: &Args) -> anyhow::Result<(Game, Record)> {
    let Some(input) = &args.input else {
        let rule = args.rule.or(args.opening.map(Procedure::rule));
        let start = Position::new(rule.unwrap_or_default(), args.size.unwrap_or_default());
        let mut record = Record::from_position(&start);
        record.rule = rule;
        return Ok((Game::new(start), record));
    };
    let inputs = vec![input.into()];
    let source = InputArgs { inputs, rule: args.rule, size: args.size, ..InputArgs::default() };
    let mut entries = source.entries()?;
    let entry = entries.next().context("there is no game to go on with")??;
    if entries.next().is_some() {
        bail!("{} holds several games; give a file with one, or its moves", input.display());
    }
    Ok((entry.game, entry.record))
}

/// The flags beat what the file says of the opponent.
fn sitting(args: &Args, game: Game, record: &Record) -> anyhow::Result<Sitting> {
    let mut sitting = Sitting::of_record(record, &game).unwrap_or_else(|cause| {
        terminal::warn(format_args!("the game goes on from its moves alone, since {cause}"));
        Sitting::new(game.clone())
    });
    let saved = sitting.opponent;
    if let Some(procedure) = args.opening.filter(|&named| Some(named) != sitting.procedure()) {
        if *game.start() != Position::new(game.start().rule(), game.start().size()) {
            bail!(
                "{procedure} begins on the empty board, and this game does not; leave out --opening"
            );
        }
        sitting = Sitting::following(procedure, &game).map_err(|cause| match cause {
            ActionError::Breach(Breach::Board(..)) => anyhow!("{cause}; give such a --size"),
            _ => anyhow!("the game cannot go on under {procedure}: {cause}; leave out --opening"),
        })?;
    }
    let Some(level) = args.against.or(saved.map(|goren| goren.level)) else {
        if args.side.is_some() {
            bail!("--as names your colour against goren; give --against with a level from 1 to 8");
        }
        return Ok(sitting);
    };
    let named = args.side.map(|own| !sitting.player_of(own));
    let player = named.or(saved.map(|goren| goren.player)).unwrap_or(!sitting.player());
    sitting.opponent = Some(Opponent { level, player });
    Ok(sitting)
}

/// The verdict, the board, and the moves in a form that every command reads.
fn closing(session: &Session) -> String {
    let game = session.game();
    let mut text = format!("{STRONG}{}{STRONG:#}\n", goren_study::verdict(game));
    if !session.sitting().choices().is_empty() {
        text += &format!("{}.\n", session.status());
    }
    if let Some(goren) = session.sitting().opponent {
        let own = session.sitting().color_of(!goren.player).title();
        text += &format!("You played {own}, against goren at level {}.\n", goren.level);
    }
    let mut later = &[][..];
    if let Some(verdict) = game.verdict() {
        let played;
        (played, later) = game.moves().split_at(verdict.at);
        if let (Some(winner), Reason::Row, 1..) = (verdict.winner, verdict.reason, verdict.at) {
            let own = played.iter().rev().step_by(2).filter_map(|next| next.point());
            let stones = game.start().stones(winner).count() + own.count();
            text += &first_row(winner, stones);
        }
        if !later.is_empty() {
            let count = terminal::count(later.len() as u64, "more move");
            text += &format!("Play went on for {count}, numbered on the board.\n");
        }
    }
    let diagram = Diagram::of_game(game).line(later).rule_assumed(session.rule_assumed);
    text += &format!("\n{}", terminal::board(&diagram));
    if !game.moves().is_empty() {
        text += &format!("\nMoves: {}\n", terminal::spaced(game.moves()));
    }
    text
}

fn first_row(winner: Color, stones: usize) -> String {
    let ending = match (stones % 100, stones % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{} made five first, with their {stones}{ending} stone.\n", winner.title())
}
