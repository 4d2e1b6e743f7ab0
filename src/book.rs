//! The one book of a run: opening it, and saying at the end whether it failed.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use anyhow::{anyhow, bail};
use goren_solver::{Book, BookError, Cancel};

use crate::{
    exit::Status,
    files::{self, text},
    signals, terminal,
};

static OPEN: Mutex<Option<(PathBuf, Book)>> = Mutex::new(None);

fn lock() -> MutexGuard<'static, Option<(PathBuf, Book)>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn open(path: &Path) -> anyhow::Result<Book> {
    if text::is_stdin(path) || files::is_stream(path) || path.is_dir() {
        bail!("a book is a file, which {} is not; give the name of one", path.display());
    }
    let book = Book::open(path).map_err(|error| anyhow!(describe(path, &error)))?;
    *lock() = Some((path.into(), book.clone()));
    Ok(book)
}

/// Whether `path` is the book, or a file that lies beside it while it is open. To read one as an
/// input would release the locks that keep other processes from harming it.
pub fn owns(path: &Path) -> bool {
    lock().as_ref().is_some_and(|(book, _)| {
        ["", "-wal", "-shm"].iter().any(|end| {
            let mut name = book.clone().into_os_string();
            name.push(end);
            Path::new(&name).file_name() == path.file_name() && files::is_same(name.as_ref(), path)
        })
    })
}

pub fn describe(path: &Path, error: &BookError) -> String {
    let mend = match error {
        BookError::NotOne => "it is left as it is, so name another file",
        BookError::Version(_) => "it is left as it is, so upgrade goren or name another file",
        BookError::Locked => {
            "what was proved since is not stored, so run again when that has ended"
        }
        BookError::ReadOnly => "make it and its folder writable, or name a copy",
        BookError::PastLimit(..) => {
            "write it out with `goren solve --proof`, and verify that with --no-limit"
        }
        BookError::Storage(_) => {
            "what was reported as stored is safe, so check its folder, permissions and free space, and run again"
        }
        _ => "nothing more is written to it, so go back to a copy or name a new book",
    };
    let kind =
        if matches!(error, BookError::NotOne) { text::but_what(path) } else { String::new() };
    format!("{}: {error}{kind}; {mend}", path.display())
}

/// A thread that waits for input may still hold the book, which would leave its log behind.
pub fn close() -> Status {
    let Some((path, book)) = lock().clone() else { return Status::Answered };
    let caught_up = book.catch_up(&Cancel::polling(signals::was_caught));
    let mut status = finish();
    if let Err(error @ BookError::Locked) = caught_up {
        terminal::error(describe(&path, &error));
        status = Status::NotWritten;
    }
    lock().take();
    book.close();
    status
}

/// Leaves all that was stored in the file itself, and reports a failure once.
pub fn finish() -> Status {
    static REPORTED: Once = Once::new();
    let Some((path, book)) = lock().clone() else { return Status::Answered };
    book.flush();
    let Some(failure) = book.failure() else { return Status::Answered };
    REPORTED.call_once(|| terminal::error(describe(&path, failure)));
    Status::NotWritten
}
