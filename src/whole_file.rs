//! Files that are written whole or not at all.

use std::{
    fs::{self, File},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use tempfile::{Builder, TempPath};

/// How the name of every unfinished file begins.
pub const DRAFT: &str = ".goren-";

/// Collects what is written beside the target, which changes only at [`commit`](Self::commit).
#[derive(Debug)]
pub struct WholeFile {
    writer: BufWriter<File>,
    /// `None` for a device or a named pipe, which can only be written in place.
    draft: Option<TempPath>,
    target: PathBuf,
    replace: bool,
}

impl WholeFile {
    /// Fails at once if `path` cannot be written, or exists and may not be replaced.
    pub fn create(path: &Path, replace: bool) -> anyhow::Result<Self> {
        let existing = fs::metadata(path).ok();
        match &existing {
            Some(found) if found.is_dir() => {
                bail!("{} is a folder; give the name of a file", path.display())
            }
            Some(found) if !found.is_file() => {
                let writer = BufWriter::new(File::create(path).with_context(|| refusal(path))?);
                return Ok(Self { writer, draft: None, target: path.into(), replace });
            }
            Some(_) if !replace => {
                bail!("{} exists; choose another name, or replace it with --force", path.display())
            }
            _ => {}
        }
        let target = behind_links(path);
        let (folder, prefix) = drafts_of(&target);
        // Opened here, not by `tempfile`, so that it has the permissions of an ordinary file.
        let (file, draft) = Builder::new()
            .prefix(&prefix)
            .make_in(folder, |draft| File::create_new(draft))
            .with_context(|| refusal(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions()).with_context(|| refusal(path))?;
        }
        Ok(Self { writer: BufWriter::new(file), draft: Some(draft), target, replace })
    }

    /// Puts the file in place. Dropped without this, it leaves no trace.
    pub fn commit(mut self) -> anyhow::Result<()> {
        let context = || refusal(&self.target);
        self.writer.flush().with_context(context)?;
        let Some(draft) = self.draft else { return Ok(()) };
        self.writer.get_ref().sync_all().with_context(context)?;
        drop(self.writer);
        let moved = match self.replace {
            true => draft.persist(&self.target),
            false => draft.persist_noclobber(&self.target),
        };
        moved.map_err(|failure| failure.error).with_context(context)
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A link stays a link: it is the file behind it that is replaced.
fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// Their folder, and how their names begin. The target's own name might make them too long.
fn drafts_of(target: &Path) -> (&Path, String) {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let name = BuildHasherDefault::<DefaultHasher>::default().hash_one(target.file_name());
    (folder.unwrap_or(Path::new(".")), format!("{DRAFT}{name:016x}-"))
}

/// Deletes, as far as it may, the drafts of `path` that killed runs have left.
pub fn sweep(path: &Path) {
    let target = behind_links(path);
    let (folder, prefix) = drafts_of(&target);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes `bytes` to `path`, whole or not at all.
pub fn write(path: &Path, bytes: &[u8], replace: bool) -> anyhow::Result<()> {
    let mut file = WholeFile::create(path, replace)?;
    file.write_all(bytes).with_context(|| refusal(path))?;
    file.commit()
}

/// The first half of the message for a file that could not be written.
pub fn refusal(path: &Path) -> String {
    format!("cannot write {} (check its folder, permissions and free space)", path.display())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{WholeFile, sweep};

    #[test]
    fn a_sweep_takes_the_drafts_of_one_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let [killed, other] = ["killed", "other"].map(|name| folder.path().join(name));
        fs::write(&killed, "the last save").unwrap();
        std::mem::forget(WholeFile::create(&killed, true).unwrap());
        let running = WholeFile::create(&other, true).unwrap();
        sweep(&killed);
        running.commit().unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert_eq!(fs::read_to_string(killed).unwrap(), "the last save");
    }
}
