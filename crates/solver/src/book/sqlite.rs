//! A book's file, which is an SQLite database.

use std::{fs, path::Path, time::Duration};

use rusqlite::{Connection, ErrorCode, MAIN_DB, OpenFlags, OptionalExtension, params};

use super::{
    BookError,
    open_file::OpenFile,
    patience::BRIEF_WAIT,
    read_only::Snapshot,
    stamp,
    storage::{Access, Among, Row, Storage},
};

const APPLICATION_ID: i64 = u32::from_be_bytes(*b"gorn") as i64;
const VERSION: i64 = 1;

const SCHEMA: &str = "
    CREATE TABLE lists (id INTEGER PRIMARY KEY, list BLOB NOT NULL) STRICT;
    CREATE TABLE wins (key BLOB PRIMARY KEY, win BLOB NOT NULL, large INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE INDEX large_wins ON wins (key) WHERE large;";

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotOne,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            // A row or a table that is missing, or not of its kind.
            Some(
                ErrorCode::DatabaseCorrupt | ErrorCode::Unknown | ErrorCode::ConstraintViolation,
            )
            | None => Self::Damaged,
            Some(_) => Self::Storage(error.to_string()),
        }
    }
}

/// `path` is absolute, so that no name such as `:memory:` has a meaning of its own. It does not wait
/// for another process.
pub(super) fn open(path: &Path) -> Result<OpenFile, BookError> {
    let file = match open_for_writing(path) {
        Err(BookError::ReadOnly) => open_for_reading(path)?,
        opened => opened?,
    };
    // From now on a reader waits only while another process recovers the log.
    file.busy_timeout(BRIEF_WAIT)?;
    file.pragma_update(None, "cache_size", -32768)?;
    if file.snapshot.is_none() {
        file.hold_locks();
    }
    Ok(file)
}

fn open_for_reading(path: &Path) -> Result<OpenFile, BookError> {
    let file = OpenFile::read_only(path)?;
    file.busy_timeout(Duration::ZERO)?;
    require_book(&file)?;
    Ok(file)
}

fn open_for_writing(path: &Path) -> Result<OpenFile, BookError> {
    let connection =
        Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI)?;
    let found = fs::metadata(path).map_err(|error| BookError::Storage(error.to_string()))?;
    // The system would let root write all the same.
    if connection.is_readonly(MAIN_DB)? || found.permissions().readonly() {
        return Err(BookError::ReadOnly);
    }
    let file = OpenFile::new(connection, path)?;
    file.busy_timeout(Duration::ZERO)?;
    // The first read makes the log, if the folder allows.
    if number(&file, "page_count").map_err(refusal_to_write)? == 0 {
        // SQLite takes a file of one byte for an empty one.
        if found.len() == 1 {
            return Err(BookError::NotOne);
        }
        make_tables(&file)?;
    }
    require_book(&file)?;
    // With a write-ahead log, readers never wait.
    file.pragma_update(None, "journal_mode", "WAL").map_err(refusal_to_write)?;
    file.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 33554432")?;
    // The first read opens the log of a book that has just been made.
    file.last_list()?;
    Ok(file)
}

fn refusal_to_write(error: rusqlite::Error) -> BookError {
    match error.sqlite_error_code() {
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => BookError::ReadOnly,
        _ => error.into(),
    }
}

fn number(file: &Connection, name: &str) -> rusqlite::Result<i64> {
    file.pragma_query_value(None, name, |row| row.get(0))
}

/// Another process may have made them first.
fn make_tables(file: &Connection) -> Result<(), BookError> {
    run(file, "BEGIN IMMEDIATE")?;
    if number(file, "schema_version")? == 0 {
        file.pragma_update(None, "application_id", APPLICATION_ID)?;
        file.pragma_update(None, "user_version", VERSION)?;
        file.execute_batch(SCHEMA)?;
    }
    run(file, "COMMIT")
}

fn require_book(file: &OpenFile) -> Result<(), BookError> {
    match (number(file, "application_id")?, number(file, "user_version")?) {
        (APPLICATION_ID, VERSION) => file.last_list().map(drop),
        (APPLICATION_ID, version) => Err(BookError::Version(version)),
        _ => Err(BookError::NotOne),
    }
}

fn run(file: &Connection, statement: &str) -> Result<(), BookError> {
    file.prepare_cached(statement)?.execute([])?;
    Ok(())
}

impl Storage for OpenFile {
    fn is_read_only(&self) -> bool {
        self.is_read_only
    }

    fn is_outdated(&self) -> bool {
        self.snapshot.as_ref().is_some_and(Snapshot::is_outdated)
    }

    fn begin(&self, access: Access) -> Result<(), BookError> {
        match access {
            Access::Read => run(self, "BEGIN")?,
            Access::Write => {
                self.busy_timeout(Duration::ZERO)?;
                let begun = stamp::begin(self).and_then(|()| self.execute_batch("BEGIN IMMEDIATE"));
                self.busy_timeout(BRIEF_WAIT)?;
                begun?;
            }
        }
        self.changes_before.set(self.total_changes());
        Ok(())
    }

    fn commit(&self) -> Result<(), BookError> {
        if self.total_changes() != self.changes_before.get() {
            stamp::renew(self)?;
        }
        run(self, "COMMIT")
    }

    fn roll_back(&self) {
        // It fails only where SQLite has rolled back by itself.
        _ = run(self, "ROLLBACK");
    }

    fn discard(&self) -> Result<(), BookError> {
        run(self, "ROLLBACK")?;
        self.begin(Access::Read)
    }

    fn list(&self, id: u32) -> Result<Vec<u8>, BookError> {
        Ok(self
            .prepare_cached("SELECT list FROM lists WHERE id = ?")?
            .query_row([id], |row| row.get(0))?)
    }

    fn last_list(&self) -> Result<u32, BookError> {
        Ok(self
            .prepare_cached("SELECT coalesce(max(id), 0) FROM lists")?
            .query_row([], |row| row.get(0))?)
    }

    fn put_list(&self, id: u32, bytes: &[u8]) -> Result<(), BookError> {
        self.prepare_cached("INSERT INTO lists VALUES (?, ?)")?.execute(params![id, bytes])?;
        Ok(())
    }

    fn win_from(&self, key: &[u8], among: Among) -> Result<Option<Row>, BookError> {
        let mut query = self.prepare_cached(match among {
            Among::All => "SELECT key, win FROM wins WHERE key >= ? ORDER BY key LIMIT 1",
            Among::Large => "SELECT key, win FROM wins INDEXED BY large_wins WHERE key >= ? AND large ORDER BY key LIMIT 1",
        })?;
        Ok(query.query_row([key], |row| Ok((row.get(0)?, row.get(1)?))).optional()?)
    }

    fn put_win(&self, key: &[u8], bytes: &[u8], is_large: bool) -> Result<(), BookError> {
        self.prepare_cached("REPLACE INTO wins VALUES (?, ?, ?)")?
            .execute(params![key, bytes, is_large])?;
        Ok(())
    }

    /// The table is made with its first row.
    fn draw_from(&self, key: &[u8]) -> Result<Option<Row>, BookError> {
        if !self.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'draws'")?.exists([])? {
            return Ok(None);
        }
        let mut query = self
            .prepare_cached("SELECT key, proof FROM draws WHERE key >= ? ORDER BY key LIMIT 1")?;
        Ok(query.query_row([key], |row| Ok((row.get(0)?, row.get(1)?))).optional()?)
    }

    fn put_draw(&self, key: &[u8], bytes: &[u8]) -> Result<(), BookError> {
        run(
            self,
            "CREATE TABLE IF NOT EXISTS draws (key BLOB PRIMARY KEY, proof BLOB NOT NULL) STRICT",
        )?;
        self.prepare_cached("REPLACE INTO draws VALUES (?, ?)")?.execute(params![key, bytes])?;
        Ok(())
    }

    fn flush(&self) {
        // If it fails, all is still safe in the log.
        _ = self.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()));
    }

    fn check_file(&self) -> Result<(), BookError> {
        let verdict: String = self.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(BookError::Damaged) }
    }
}
