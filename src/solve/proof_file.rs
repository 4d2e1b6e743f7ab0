//! The file of `--proof`. It is complete after every proof, so an interruption loses none.

use std::{
    fs::{self, File, OpenOptions},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use flate2::{Compression, write::GzEncoder};
use goren_records::Format;
use goren_rules::{Move, Proof};
use goren_solver::Answer;

use super::proof_tree;
use crate::{input::Origin, terminal, whole_file::refusal};

pub struct ProofFile {
    file: File,
    path: PathBuf,
    existed: bool,
    gzip: bool,
    sgf: bool,
    /// The number of proofs written, once any position has been answered.
    written: Option<usize>,
}

impl ProofFile {
    /// Fails before the search if `path` cannot be written. What it holds stays until the first
    /// answer, so that a mistyped input costs nothing.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let existed = path.exists();
        let file = OpenOptions::new().create(true).write(true).truncate(false).open(path);
        let name = path.to_string_lossy().to_ascii_lowercase();
        Ok(Self {
            file: file.with_context(|| refusal(path))?,
            path: path.into(),
            existed,
            gzip: name.ends_with(".gz"),
            sgf: name.trim_end_matches(".gz").ends_with(".sgf"),
            written: None,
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
        let written = self.written.unwrap_or_default();
        if self.written.replace(written + usize::from(proof.is_some())).is_none()
            && self.file.metadata()?.is_file()
        {
            self.file.set_len(0)?;
        }
        let Some(proof) = proof else { return Ok(()) };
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
        match self.written {
            None if !self.existed => {
                fs::remove_file(&self.path).with_context(|| refusal(&self.path))?
            }
            Some(0) => terminal::note(format_args!(
                "nothing was proved won or lost, so {} holds no proof",
                self.path.display()
            )),
            _ => {}
        }
        Ok(())
    }
}
