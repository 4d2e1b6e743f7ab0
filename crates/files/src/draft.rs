//! The hidden file in which an output grows, beside its target.

use std::{
    fs::{self, File},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::{Builder, TempPath};

/// How the name of every unfinished file begins.
pub const DRAFT: &str = ".goren-";

/// The drafts of this process. One is made, renamed or deleted only under this lock.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to end at once: deletes its unfinished files. No other thread can
/// begin or finish one while the result is held.
#[must_use]
pub fn delete_drafts() -> impl Sized {
    let drafts = unfinished();
    drafts.iter().for_each(|path| _ = fs::remove_file(path));
    drafts
}

/// It is deleted when this is dropped.
#[derive(Debug)]
pub struct Draft(Option<TempPath>);

impl Draft {
    /// The file is locked while it is open, which tells it from what a killed run has left.
    pub fn create(target: &Path) -> io::Result<(File, Self)> {
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        // The target's own name might make the draft's too long.
        let name = BuildHasherDefault::<DefaultHasher>::default().hash_one(target.file_name());
        let prefix = format!("{DRAFT}{name:016x}-");
        delete_abandoned(folder, &prefix);

        let mut drafts = unfinished();
        // Opened here, not by `tempfile`, so that it has the permissions of an ordinary file.
        let made = Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
        let (file, path) = made.into_parts();
        drafts.push(path.to_path_buf());
        // Where files cannot be locked, no draft is ever taken for abandoned.
        _ = file.try_lock();
        Ok((file, Self(Some(path))))
    }

    pub fn path(&self) -> &Path {
        self.0.as_deref().expect("only renaming or dropping takes it")
    }

    pub fn rename(mut self, target: &Path, replace: bool) -> io::Result<()> {
        let mut drafts = unfinished();
        let draft = self.0.take().expect("it is renamed once");
        drafts.retain(|path| **path != *draft);
        let moved = if replace { draft.persist(target) } else { draft.persist_noclobber(target) };
        moved.map_err(|failure| failure.error)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(draft) = self.0.take() {
            let mut drafts = unfinished();
            drafts.retain(|path| **path != *draft);
            drop(draft);
        }
    }
}

fn delete_abandoned(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}
