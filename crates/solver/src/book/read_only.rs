//! Reads a book that may not be written, and makes no file beside it.
//!
//! Even to read, SQLite makes a log and an index of it. In a read-only folder it cannot. Beside a
//! write-protected book it leaves them write-protected too, and they then keep every writer out.

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{BookError, open_file::beside, stamp};

const WITHOUT_LOCKS: &str = if cfg!(windows) { "win32-none" } else { "unix-none" };

/// A book as it stood when it was opened without locks. Its owner may yet write to it.
pub struct Snapshot {
    book: PathBuf,
    states: [Option<FileState>; 2],
}

#[derive(PartialEq)]
struct FileState {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Snapshot {
    pub fn is_outdated(&self) -> bool {
        self.states != states(&self.book)
    }
}

/// Those of the book and of its log.
fn states(book: &Path) -> [Option<FileState>; 2] {
    [book, &beside(book, "-wal")].map(|path| {
        let file = fs::metadata(path).ok()?;
        Some(FileState { bytes: file.len(), modified: file.modified().ok() })
    })
}

/// `book` lies behind no link. With a snapshot, the connection takes no locks.
pub fn connect(book: &Path) -> Result<(Connection, Option<Snapshot>), BookError> {
    let snapshot = Snapshot { book: book.into(), states: states(book) };
    let log = beside(book, "-wal");
    if !log.exists() || stamp::is_foreign(&log, book) {
        return Ok((open(book, "immutable=1")?, Some(snapshot)));
    }
    if beside(book, "-shm").exists() {
        return Ok((open(book, "mode=ro")?, None));
    }
    // The log was copied with the book, so nobody is writing it. Its index is then kept in memory.
    let connection = open(book, &format!("vfs={WITHOUT_LOCKS}"))?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
    Ok((connection, Some(snapshot)))
}

fn open(book: &Path, query: &str) -> rusqlite::Result<Connection> {
    let bytes = book.as_os_str().as_encoded_bytes().iter();
    let escaped: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(format!("file:{escaped}?{query}"), flags)
}
