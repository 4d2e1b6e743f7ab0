//! `goren engine`: the Gomocup protocol, with Yixin's additions. docs/engine.md lists the commands.

mod board;
mod brain;
mod clock;
mod lines;
mod opening;
mod parser;
mod report;
mod request;
mod rule;
mod session;
mod settings;
mod think;

use std::{
    ffi::OsString,
    io::{self, BufRead, Read},
    path::Path,
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use goren_solver::{Cancel, Level, STACK_BYTES};

use self::{parser::Parser, request::Request, session::Session};
use crate::{exit::Status, options::BookArg, terminal};

/// A whole board fits many times over.
const LONGEST_LINE: u64 = 1 << 16;
/// An `END` that comes this soon after a request was sent with it, as from a file, and waits its turn.
const TOGETHER: Duration = Duration::from_millis(50);

const EXAMPLES: &str = "\
Examples:
  printf 'START 15\\nBEGIN\\nEND\\n' | goren engine
  goren engine --level 3

Boards start an engine without arguments, so copy or link the program as pbrain-goren (Piskvork,
Gomocup) or engine (Yixin-Board). The board sets the rule, the time, the memory and the threads.";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How well it plays, from 1, which a beginner can beat, to 8
    #[arg(long, default_value_t, allow_negative_numbers = true)]
    level: Level,
    /// Leave the same things to chance on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    book: BookArg,
    /// Yixin-Board passes this on Windows. goren writes UTF-8 in any case.
    #[arg(long, hide = true)]
    force_utf8: bool,
}

/// A request, and what stops its search.
struct Received {
    request: Request,
    cancel: Cancel,
    speaks_yixin: bool,
}

/// Whether the program has a name by which boards know an engine, and is given no other command.
pub fn is_implied(words: &[OsString]) -> bool {
    let [program, arguments @ ..] = words else { return false };
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named = name.starts_with("pbrain-") || name.trim_end_matches(".exe") == "engine";
    let is_own_option = |word: &OsString| {
        word.as_encoded_bytes().starts_with(b"-") && word != "--version" && word != "-V"
    };
    is_named && arguments.first().is_none_or(is_own_option)
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (book, (sender, receiver), ended) =
        (args.book.open([])?, mpsc::channel(), Cancel::default());
    let mut session = Session::new(args.level, args.seed, book, ended.clone());
    thread::Builder::new().spawn(move || read(&sender, &ended))?;
    let obey = move || {
        receiver
            .into_iter()
            .take_while(|_| !terminal::is_closed())
            .for_each(|next| session.obey(next))
    };
    let obeyed = thread::Builder::new().stack_size(STACK_BYTES).spawn(obey)?.join();
    obeyed.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    Ok(Status::Answered)
}

/// Reads while a search runs, so that it can be stopped.
fn read(sender: &Sender<Received>, ended: &Cancel) {
    let (mut input, mut line, mut parser) = (io::stdin().lock(), Vec::new(), Parser::default());
    let (mut cancel, mut last) = (Cancel::default(), Instant::now());
    while input
        .by_ref()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .is_ok_and(|bytes| bytes > 0)
    {
        let text = String::from_utf8_lossy(&line);
        let is_cut = line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n");
        let requests = if is_cut && !parser.is_comment(&text) {
            _ = input.skip_until(b'\n');
            Vec::from_iter(parser.skip_line(LONGEST_LINE))
        } else {
            parser.read(&text)
        };
        line.clear();
        for request in requests {
            match request {
                Request::Stop => std::mem::take(&mut cancel).cancel(),
                Request::End if last.elapsed() < TOGETHER => return,
                Request::End => return [ended, &cancel].into_iter().for_each(Cancel::cancel),
                request => {
                    last = Instant::now();
                    let speaks_yixin = parser.speaks_yixin();
                    _ = sender.send(Received { request, cancel: cancel.clone(), speaks_yixin });
                }
            }
        }
    }
}

/// Prints one line of the protocol, which may hold the client's text.
fn say(line: impl AsRef<str>) {
    terminal::print_bytes(format!("{}\n", terminal::clean(line.as_ref())).as_bytes());
}
