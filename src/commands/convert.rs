//! `goren convert`

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use goren_records::{Encoding, ErrorKind, Format, Loss, Shown, Writer};

use crate::{
    exit::Status,
    files,
    input::{BadRecord, InputArgs, format_among, hint},
    options::At,
    terminal::{self, count},
};

const EXAMPLES: &str = "\
Examples:
  goren convert openings.lib -o openings.sgf    A RenLib library with all its variations
  goren convert rapfi.db -o rapfi.lib           A database of Rapfi or Yixin, with its values
  goren convert games/ -o all.jsonl             Every game in a folder, one a line
  goren convert game.sgf --at 20 -o figure.svg  A picture to print, up to move 20
  goren convert game.psq --to moves             To standard output";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("at", |arg| arg.help("Write only the first N moves of the main line")))]
pub struct Args {
    /// The file to write; its extension names the format [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format to write, whatever the extension
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = format_among(Format::WRITABLE))]
    to: Option<Format>,

    /// The code page of a .lib's comments and labels, such as gbk [default: that of a .lib that was read, or else utf-8]
    #[arg(long, value_name = "NAME")]
    output_encoding: Option<Encoding>,

    /// Replace the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    at: At,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Default)]
struct Counts {
    written: u64,
    refused: u64,
    lost_text: bool,
    /// In how many records each thing was lost.
    losses: BTreeMap<Loss, u64>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let path = args.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = args.to.map_or_else(|| format_of(path), Ok)?;
    let counts = match path {
        Some(path) => to_file(args, path, format)?,
        None => to_standard_output(args, format)?,
    };
    Ok(if counts.refused > 0 { Status::BadInput } else { Status::Answered })
}

fn format_of(path: Option<&Path>) -> anyhow::Result<Format> {
    const CHOICE: &str = "sgf, psq, lib, db, jsonl, moves, diagram, offsets or svg";
    let Some(path) = path else { bail!("say what to write: -o FILE, or --to with {CHOICE}") };
    let named = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    named.filter(|format| Format::WRITABLE.contains(format)).with_context(|| {
        format!(
            "{} does not end in a format that can be written; end it in {CHOICE}, or give --to",
            path.display()
        )
    })
}

fn to_file(args: &Args, path: &Path, format: Format) -> anyhow::Result<Counts> {
    let (mut file, name) = (files::create(path, args.force)?, path.display());
    let counts = convert(args, format, &mut file)?;
    if counts.written == 0 {
        terminal::note(format_args!("{name} was not written"));
    } else if counts.refused > 0 && file.replaces_a_file() {
        // The file may be the only copy of what could not be read.
        terminal::note(format_args!(
            "{name} was left as it is, because of the errors; write to a new file to get the other games"
        ));
    } else {
        files::require_no_loss(path, &args.input.inputs, counts.lost_text)?;
        file.commit()?;
        if counts.refused > 0 || io::stderr().is_terminal() {
            terminal::note(format_args!("wrote {} to {name}", count(counts.written, "game")));
        }
    }
    Ok(counts)
}

fn to_standard_output(args: &Args, format: Format) -> anyhow::Result<Counts> {
    if !io::stdout().is_terminal() {
        return convert(args, format, BufWriter::with_capacity(1 << 16, Printer));
    }
    if matches!(format, Format::Lib | Format::Db) {
        bail!("a .{format} is not text; write it to a file with -o FILE");
    }
    let mut bytes = Vec::new();
    let counts = convert(args, format, &mut bytes)?;
    for line in String::from_utf8_lossy(&bytes).lines() {
        terminal::print(&format!("{}\n", terminal::clean(line)));
    }
    Ok(counts)
}

/// Standard output, by way of [`terminal`], which sees to its failures.
struct Printer;

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        terminal::print_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn convert(args: &Args, format: Format, out: impl Write) -> anyhow::Result<Counts> {
    let (mut writer, mut counts) = (Writer::new(out, format)?, Counts::default());
    if let Some(encoding) = args.output_encoding {
        writer = writer.with_encoding(encoding).map_err(|error| anyhow!(hint::error(&error)))?;
    }
    let mut records = args.input.records()?.showing(Shown::In(format));
    while !terminal::is_closed()
        && let Some(read) = records.next()
    {
        let read = read.and_then(|(origin, mut record)| {
            counts.lost_text |= record.has_undecoded_bytes();
            args.at.cut(&mut record, &origin).map(|()| (origin, record))
        });
        let written = match read.map(|(origin, record)| (origin, writer.write(&record))) {
            Ok((_, Err(error))) if matches!(error.kind(), ErrorKind::Io(_)) => {
                return Err(error.into());
            }
            Ok((origin, written)) => {
                written.map_err(|error| BadRecord::new(origin, hint::error(&error)))
            }
            Err(bad) => Err(bad),
        };
        match written {
            Ok(losses) => {
                counts.written += u64::from(losses != [Loss::LaterGames]);
                losses.into_iter().for_each(|loss| *counts.losses.entry(loss).or_default() += 1);
            }
            Err(bad) => {
                bad.report(false)?;
                counts.refused += 1;
            }
        }
    }
    if counts.written > 0 {
        writer.warning().into_iter().for_each(|warning| terminal::warn(hint::warning(&warning)));
        writer.finish()?;
    }
    if records.skipped() > 0 {
        terminal::note(format_args!(
            "skipped {} that held no game",
            count(records.skipped() as u64, "file")
        ));
    }
    for (loss, &games) in &counts.losses {
        let how_many = match loss {
            Loss::LaterGames => format!(": {} left out", count(games, "game")),
            Loss::SeparateGames => String::new(),
            _ if counts.written > 1 => format!(", in {}", count(games, "game")),
            _ => String::new(),
        };
        terminal::warn(format_args!("the {format} format cannot hold {loss}{how_many}"));
    }
    Ok(counts)
}
