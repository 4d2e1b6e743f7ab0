//! The file of `--proof`. It is complete after every proof, so an interruption loses none.

use std::{
    fs::{self, File, OpenOptions},
    io::{BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use flate2::{Compression, write::GzEncoder};
use goren_records::Format;
use goren_rules::{Move, Proof};
use goren_solver::Answer;

use super::proof_tree;
use crate::{input::Origin, stream, terminal, whole_file::refusal};

pub struct ProofFile {
    file: File,
    path: PathBuf,
    existed: bool,
    gzip: bool,
    sgf: bool,
    answered: bool,
    written: usize,
}

/// What the start of a file of proofs holds, as JSON and as SGF.
const SIGNS: [&str; 2] = ["goren-proof", "wins against every defence"];

fn holds_something_else(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |text: stream::Text| text.take(1 << 16).read_to_end(&mut start);
    // A run that was killed may have left half a gzip member, which is no error here.
    let is_read = path.is_file() && stream::open(path).map(read).is_ok();
    let start = String::from_utf8_lossy(&start);
    is_read && !start.trim().is_empty() && !SIGNS.iter().any(|sign| start.contains(sign))
}

impl ProofFile {
    /// Fails before the search if `path` cannot be written. What it holds stays until the first
    /// proof, so that a mistyped input or a limit costs nothing.
    pub fn open(path: &Path, force: bool) -> anyhow::Result<Self> {
        if stream::is_stdin(path) {
            bail!("--proof needs a file, since the answers go to standard output; give a name");
        }
        if !force && holds_something_else(path) {
            bail!(
                "{} holds something other than proofs; choose another name, or replace it with --force",
                path.display()
            );
        }
        let existed = path.exists();
        let file = OpenOptions::new().create(true).write(true).truncate(false).open(path);
        let name = path.to_string_lossy().to_ascii_lowercase();
        Ok(Self {
            file: file.with_context(|| refusal(path))?,
            path: path.into(),
            existed,
            gzip: name.ends_with(".gz"),
            sgf: name.trim_end_matches(".gz").ends_with(".sgf"),
            answered: false,
            written: 0,
        })
    }

    /// Writes the answer's proof, if it has one.
    pub fn add(&mut self, answer: &mut Answer, origin: &Origin) -> anyhow::Result<()> {
        let proof = answer.proof.take().map(|mut proof| {
            proof.id.clone_from(&origin.id);
            proof
        });
        self.append(proof.as_ref(), &answer.line, origin).with_context(|| refusal(&self.path))
    }

    fn append(
        &mut self,
        proof: Option<&Proof>,
        line: &[Move],
        origin: &Origin,
    ) -> anyhow::Result<()> {
        self.answered = true;
        let Some(proof) = proof else { return Ok(()) };
        if self.written == 0 && self.file.metadata()?.is_file() {
            self.file.set_len(0)?;
        }
        self.written += 1;
        let write = |out: &mut dyn Write| -> anyhow::Result<()> {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            if self.sgf {
                let (record, whole) = proof_tree::record(proof, line);
                if !whole {
                    terminal::warn(format_args!(
                        "{origin}: the proof is too large to browse, so the SGF leaves some side lines out; a .jsonl proof is always whole"
                    ));
                }
                out.write_all(&record.write(Format::Sgf)?.bytes)?;
            } else {
                serde_json::to_writer(&mut out, proof)?;
                out.write_all(b"\n")?;
            }
            Ok(out.flush()?)
        };
        if !self.gzip {
            return write(&mut &self.file);
        }
        // One gzip member a proof: gzip readers join them.
        let mut encoder = GzEncoder::new(&self.file, Compression::default());
        write(&mut encoder)?;
        encoder.finish()?;
        Ok(())
    }

    pub fn close(self) -> anyhow::Result<()> {
        let name = self.path.display();
        if !self.answered && !self.existed {
            fs::remove_file(&self.path).with_context(|| refusal(&self.path))?;
        } else if self.answered && self.written == 0 {
            let state = if self.existed { "is left as it was" } else { "holds no proof" };
            terminal::note(format_args!("nothing was proved won or lost, so {name} {state}"));
        }
        Ok(())
    }
}
