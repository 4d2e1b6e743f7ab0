//! A file that is written whole, or not at all.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::{
    Error, Refusal, Replace,
    draft::Draft,
    paths::{self, is_stream},
    replace,
};

const BUFFER_BYTES: usize = 1 << 16;

/// Collects what is written beside the target, which changes only at [`commit`](Self::commit).
/// Dropped without that, it leaves no trace. Its errors name the file.
#[derive(Debug)]
pub struct Output {
    writer: BufWriter<File>,
    /// A [stream](is_stream) has none, and is written in place.
    draft: Option<Draft>,
    /// As the user gave it.
    path: PathBuf,
    /// Behind any links.
    target: PathBuf,
    replace: Replace,
    replaces_a_file: bool,
}

impl Output {
    /// # Errors
    ///
    /// `path` cannot be written, or it is clear already that it may not be replaced.
    pub fn create(path: &Path, replace: Replace) -> Result<Self, Error> {
        let existing = fs::metadata(path).ok();
        let ends_as_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_as_a_folder || existing.as_ref().is_some_and(Metadata::is_dir) {
            return Err(Error::Folder(path.into()));
        }
        let fault = |cause| fault(path, cause);
        let target = paths::behind_links(path).map_err(fault)?;
        if paths::is_part_of_book(&target) {
            return Err(Error::PartOfBook(path.into()));
        }
        let is_stream = is_stream(path);
        let (file, draft) = if is_stream {
            let own = existing.as_ref().and_then(paths::standard_stream);
            (own.map_or_else(|| File::create(path), Ok).map_err(fault)?, None)
        } else {
            if let Some(refusal) = replace::refusal_at_once(&target, replace) {
                return Err(Error::NeedsForce { path: path.into(), refusal });
            }
            let (file, draft) = Draft::create(&target).map_err(fault)?;
            existing.iter().try_for_each(|old| inherit(&file, old)).map_err(fault)?;
            (file, Some(draft))
        };
        Ok(Self {
            writer: BufWriter::with_capacity(BUFFER_BYTES, file),
            draft,
            path: path.into(),
            target,
            replace,
            replaces_a_file: !is_stream && existing.is_some_and(|old| old.len() > 0),
        })
    }

    /// An output for proofs. A search may take hours, so a file that holds anything else is refused
    /// now and not at the end.
    ///
    /// # Errors
    ///
    /// As for [`create`](Self::create).
    pub fn for_proofs(path: &Path, force: bool) -> Result<Self, Error> {
        let output = Self::create(path, Replace::IfNothingIsLost.unless_forced(force))?;
        if !force && output.replaces_a_file && !replace::holds_only_proofs(path) {
            return Err(Error::NeedsForce { path: path.into(), refusal: Refusal::NotProofs });
        }
        Ok(output)
    }

    /// Whether an older file that is not empty stands in its place.
    pub fn replaces_a_file(&self) -> bool {
        self.replaces_a_file
    }

    /// Puts the file in place.
    ///
    /// # Errors
    ///
    /// It cannot be written, or the old file holds something that it lacks.
    pub fn commit(self) -> Result<(), Error> {
        match self.try_commit()? {
            Ok(()) => Ok(()),
            Err((output, refusal)) => Err(Error::NeedsForce { path: output.path, refusal }),
        }
    }

    /// As [`commit`](Self::commit), but an output that is refused comes back, so that it can still
    /// go [beside](Self::commit_beside) the old file.
    ///
    /// # Errors
    ///
    /// It cannot be written.
    pub fn try_commit(mut self) -> Result<Result<(), (Self, Refusal)>, Error> {
        let path = self.path.clone();
        let fault = |cause| fault(&path, cause);
        self.writer.flush().map_err(fault)?;
        let Some(draft) = &self.draft else { return Ok(Ok(())) };
        self.writer.get_ref().sync_all().map_err(fault)?;

        // The file is looked at as it is now, since somebody may have changed or made it meanwhile.
        let must_compare = self.replace == Replace::IfNothingIsLost && self.target.exists();
        if must_compare {
            // Windows lets nobody else read a file that is locked.
            #[cfg(windows)]
            let _ = self.writer.get_ref().unlock();
            if let Some(refusal) = replace::loss(&self.target, draft.path()) {
                return Ok(Err((self, refusal)));
            }
        }
        let may_replace =
            must_compare || matches!(self.replace, Replace::UnlessReadOnly | Replace::Always);
        let draft = self.draft.take().expect("it was there above");
        draft.rename(&self.target, may_replace).map_err(fault).map(Ok)
    }

    /// Leaves the target as it is, and puts the file beside it under a new name, which it returns.
    ///
    /// # Errors
    ///
    /// It cannot be written.
    pub fn commit_beside(self, suffix: &str) -> Result<PathBuf, Error> {
        let beside = paths::name_beside(&self.target, suffix);
        let moved =
            Self { path: beside.clone(), target: beside.clone(), replace: Replace::Never, ..self };
        moved.commit().map(|()| beside)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|cause| io::Error::other(fault(&self.path, cause)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| io::Error::other(fault(&self.path, cause)))
    }
}

fn fault(path: &Path, cause: io::Error) -> Error {
    Error::Io { path: path.into(), cause }
}

fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and others may keep its group.
        _ = fchown(file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}
