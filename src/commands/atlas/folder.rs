//! The folder of a campaign. Each file is written whole or not at all, so a run may be killed anywhere.

use std::{
    fs::{self, DirEntry, File, TryLockError},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use goren_files::{Output, Replace};
use goren_rules::CompactProof;
use goren_solver::OpenLine;
use serde::{Deserialize, Serialize};

/// It marks the folder as a campaign's.
const BOOK: &str = "campaign.book";
const ATLAS: &str = "atlas.bin";
const VERSION: u32 = 1;

/// How one question stands.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub nodes: u64,
    /// Processor time.
    pub search_seconds: f64,
    pub shrink_seconds: f64,
    pub proof: Option<Verified>,
    pub is_drawn: bool,
    pub open_lines: Vec<OpenLine>,
}

/// The file of a proof, as it was when it was verified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verified {
    pub plies: u32,
    pub bytes: u64,
    checksum: u32,
}

impl Verified {
    pub fn of(file: &[u8], plies: u32) -> Self {
        // The file ends in the checksum of all before it.
        let checksum = file.last_chunk().copied().map_or(0, u32::from_le_bytes);
        Self { plies, bytes: file.len() as u64, checksum }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<R> {
    version: u32,
    #[serde(flatten)]
    record: R,
}

pub struct Folder(PathBuf);

impl Folder {
    /// `path` is new, has only hidden files such as `.git`, or is that of an earlier run.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let name = path.display();
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {name}"))?;
        let files = fs::read_dir(path).with_context(|| format!("cannot read {name}"))?;
        let is_hidden = |file: DirEntry| file.file_name().as_encoded_bytes().starts_with(b".");
        ensure!(
            files.flatten().all(is_hidden) || path.join(BOOK).exists(),
            "{name} holds other files; name a new folder, or that of a campaign"
        );
        Ok(Self(path.to_owned()))
    }

    pub fn book(&self) -> PathBuf {
        self.0.join(BOOK)
    }

    /// The file of the question `code` that has this `extension`.
    pub fn file(&self, code: &str, extension: &str) -> PathBuf {
        self.0.join(code).with_extension(extension)
    }

    /// Keeps other runs off the question until it is dropped. There is none if another has it.
    pub fn lock(&self, code: &str) -> anyhow::Result<Option<File>> {
        let path = self.file(code, "lock");
        let cannot = || format!("cannot lock {}", path.display());
        let file = File::create(&path).with_context(cannot)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            locked => locked.map(|()| Some(file)).with_context(cannot),
        }
    }

    pub fn record(&self, code: &str) -> anyhow::Result<Record> {
        let path = self.file(code, "json");
        let Some(bytes) = read_if_there(&path)? else { return Ok(Record::default()) };
        let name = path.display();
        let damaged = || format!("{name} is damaged; delete it, which loses only its figures");
        let Versioned { version, record } =
            serde_json::from_slice::<Versioned<serde_json::Value>>(&bytes).with_context(damaged)?;
        ensure!(version == VERSION, "{name} has version {version}, which needs a newer goren");
        Record::deserialize(record).with_context(damaged)
    }

    pub fn save_record(&self, code: &str, record: &Record) -> anyhow::Result<()> {
        let text = serde_json::to_vec(&Versioned { version: VERSION, record })?;
        write(&self.file(code, "json"), &text)
    }

    /// The proof of the question and the bytes of its file, if there is one.
    pub fn proof(&self, code: &str) -> anyhow::Result<Option<(CompactProof, Vec<u8>)>> {
        let path = self.file(code, "gproof");
        let Some(bytes) = read_if_there(&path)? else { return Ok(None) };
        let proof = CompactProof::read_gproof(&bytes[..]).with_context(|| {
            format!("{} is no proof; delete it, and the next run makes it anew", path.display())
        })?;
        Ok(Some((proof, bytes)))
    }

    pub fn save_proof(
        &self,
        code: &str,
        proof: &CompactProof,
        plies: u32,
    ) -> anyhow::Result<Verified> {
        let mut bytes = Vec::new();
        proof.write_gproof(&mut bytes)?;
        write(&self.file(code, "gproof"), &bytes)?;
        Ok(Verified::of(&bytes, plies))
    }

    /// Returns where it is.
    pub fn save_atlas(&self, bytes: &[u8]) -> anyhow::Result<PathBuf> {
        let path = self.0.join(ATLAS);
        write(&path, bytes).map(|()| path)
    }
}

fn read_if_there(path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let mut file = Output::create(path, Replace::UnlessReadOnly)?;
    file.write_all(bytes)?;
    Ok(file.commit()?)
}
