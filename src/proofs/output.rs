//! Writes proofs in the form that the file's name asks for.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use flate2::{Compression, write::GzEncoder};
use goren_files::Refusal;
use goren_records::{Format, Loss, Writer};
use goren_rules::{CompactProof, DrawProof, Move, Rule};
use goren_study::proof_tree_for;

use crate::{
    files::{self, Output, text},
    input::Origin,
    terminal,
};

const NOT_KEPT: &str = "no proof is kept";

pub struct ProofFile {
    sink: Sink,
    path: PathBuf,
    form: Form,
    /// Whether someone may be waiting for each proof at the other end.
    is_stream: bool,
    proofs: u64,
    /// That of the first proof.
    rule: Option<Rule>,
}

enum Form {
    Json,
    Compact,
    Sgf,
    /// All the trees are merged, and written at the end.
    Lib(Box<Writer<Vec<u8>>>),
    /// Likewise.
    Db(Box<Writer<Vec<u8>>>),
}

enum Sink {
    Plain(Output),
    /// The encoder is slow on the small pieces in which JSON is written.
    Gzip(BufWriter<GzEncoder<Output>>),
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
        }
    }
}

impl ProofFile {
    /// Fails before the search if `path` cannot be written, or should not be.
    pub fn create(path: &Path, force: bool) -> anyhow::Result<Self> {
        if text::is_stdin(path) {
            bail!("proofs need a file, since the answers go to standard output; give a name");
        }
        let is_stream = files::is_stream(path);
        let file = files::create_for_proofs(path, force)?;
        let name = path.to_string_lossy().to_ascii_lowercase();
        let sink = if name.ends_with(".gz") {
            Sink::Gzip(BufWriter::with_capacity(
                1 << 16,
                GzEncoder::new(file, Compression::default()),
            ))
        } else {
            Sink::Plain(file)
        };
        let form = match name.trim_end_matches(".gz").rsplit_once('.') {
            Some((_, "gproof")) => Form::Compact,
            Some((_, "sgf")) => Form::Sgf,
            Some((_, "lib")) => Form::Lib(Writer::new(Vec::new(), Format::Lib)?.into()),
            Some((_, "db")) => Form::Db(Writer::new(Vec::new(), Format::Db)?.into()),
            _ => Form::Json,
        };
        Ok(Self { sink, path: path.into(), form, is_stream, proofs: 0, rule: None })
    }

    /// Writes a proof, and returns its bytes before gzip. A tree begins with the moves that were
    /// played, and goes on with `main_line`.
    pub fn add(
        &mut self,
        proof: &CompactProof,
        main_line: Option<&[Move]>,
        origin: &Origin,
    ) -> anyhow::Result<u64> {
        self.proofs += 1;
        let mut out = Counted { sink: self.sink.writer(), bytes: 0 };
        let tree = |format, name| {
            let (record, is_whole) = proof_tree_for(format, &proof.game(), proof, main_line);
            if !is_whole {
                terminal::warn(format_args!(
                    "{origin}: the proof is too large to browse, so the {name} leaves some side lines out; a .jsonl or .gproof proof is always whole"
                ));
            }
            record
        };
        match &mut self.form {
            Form::Json => {
                serde_json::to_writer(&mut out, proof).map_err(io::Error::from)?;
                out.write_all(b"\n")?;
            }
            Form::Compact => proof.write_gproof(&mut out)?,
            Form::Sgf => out.write_all(&tree(Format::Sgf, "SGF").write(Format::Sgf)?.bytes)?,
            Form::Lib(library) => {
                let record = tree(Format::Lib, ".lib");
                let rule = proof.position().rule();
                let first = *self.rule.get_or_insert(rule);
                if rule != first {
                    terminal::warn(format_args!(
                        "{origin}: a .lib has no rule, so this proof under {rule} is merged with one under {first}; an .sgf keeps them apart"
                    ));
                }
                for loss in library
                    .write(&record)?
                    .into_iter()
                    .filter(|loss| matches!(loss, Loss::Setup | Loss::Size))
                {
                    terminal::warn(format_args!(
                        "{origin}: the lib format cannot hold {loss}; an .sgf can"
                    ));
                }
                out.bytes = record.write(Format::Lib)?.bytes.len() as u64;
            }
            Form::Db(database) => {
                let record = tree(Format::Db, ".db");
                let losses = database.write(&record).with_context(|| origin.to_string())?;
                if losses.contains(&Loss::PassesInRapfi) {
                    terminal::warn(format_args!(
                        "{origin}: the position follows a pass, which Rapfi misreads; an .sgf can hold it"
                    ));
                }
                out.bytes = record.write(Format::Db)?.bytes.len() as u64;
            }
        }
        if self.is_stream {
            out.flush()?;
        }
        Ok(out.bytes)
    }

    pub fn is_tree(&self) -> bool {
        matches!(self.form, Form::Sgf | Form::Lib(_) | Form::Db(_))
    }

    /// As [`add`](Self::add), for the certificate of a draw.
    pub fn add_draw(&mut self, proof: &DrawProof) -> anyhow::Result<u64> {
        let mut out = Counted { sink: self.sink.writer(), bytes: 0 };
        match self.form {
            Form::Json => {
                serde_json::to_writer(&mut out, proof).map_err(io::Error::from)?;
                out.write_all(b"\n")?;
            }
            Form::Compact => proof.write_gproof(&mut out)?,
            _ => bail!(
                "the certificate of a draw is no tree of moves; name a .jsonl or .gproof file"
            ),
        }
        if self.is_stream {
            out.flush()?;
        }
        self.proofs += 1;
        Ok(out.bytes)
    }

    /// An old file gives way only to a run that proved something, and was not cut short. Returns
    /// whether the new one is in its place.
    pub fn finish(self, is_whole: bool) -> anyhow::Result<bool> {
        let name = self.path.display().to_string();
        let proofs = self.proofs;
        let file = self.into_output().context(NOT_KEPT)?;
        if proofs == 0 {
            return finish_empty(file, &name);
        }
        let count = terminal::count(proofs, "proof");
        if !is_whole && file.replaces_a_file() {
            let beside = file.commit_beside("-partial").context(NOT_KEPT)?;
            terminal::note(format_args!(
                "{name} is left as it was; {} has the {count} of this run",
                beside.display()
            ));
            return Ok(false);
        }
        match file.try_commit().context(NOT_KEPT)? {
            Ok(()) => Ok(true),
            Err((_, refusal @ Refusal::ShorterProof)) => {
                terminal::note(format_args!("{name} {refusal}, and is left as it was"));
                Ok(false)
            }
            Err((file, refusal)) => {
                let beside = file.commit_beside("-new").context(NOT_KEPT)?;
                bail!(
                    "{name} {refusal}, so it is left as it was, and {} has the {count} of this run; choose another name, or replace it with --force",
                    beside.display()
                )
            }
        }
    }

    fn into_output(mut self) -> anyhow::Result<Output> {
        if let (Form::Lib(library) | Form::Db(library), 1..) = (self.form, self.proofs) {
            self.sink.writer().write_all(&library.finish()?)?;
        }
        Ok(match self.sink {
            Sink::Plain(file) => file,
            Sink::Gzip(buffer) => buffer.into_inner().map_err(io::Error::from)?.finish()?,
        })
    }
}

fn finish_empty(file: Output, name: &str) -> anyhow::Result<bool> {
    if file.replaces_a_file() {
        terminal::note(format_args!("nothing was proved won or lost, so {name} is left as it was"));
        return Ok(false);
    }
    file.commit().map_err(files::with_flags)?;
    terminal::note(format_args!("nothing was proved won or lost, so {name} holds no proof"));
    Ok(true)
}

struct Counted<'a> {
    sink: &'a mut dyn Write,
    bytes: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
