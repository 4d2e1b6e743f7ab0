//! A book's file, which is an SQLite database.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, params};

use super::{
    BookError,
    open_file::OpenFile,
    stamp,
    storage::{Access, Among, Row, Storage},
};

const APPLICATION_ID: i64 = u32::from_be_bytes(*b"gorn") as i64;
const VERSION: i64 = 1;
/// Another process may be writing the proof of an empty board.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

const SCHEMA: &str = "
    CREATE TABLE lists (id INTEGER PRIMARY KEY, list BLOB NOT NULL) STRICT;
    CREATE TABLE wins (key BLOB PRIMARY KEY, win BLOB NOT NULL, large INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE INDEX large_wins ON wins (key) WHERE large;";

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::NotOne,
            // A row or a table that is missing, or not of its kind.
            Some(
                ErrorCode::DatabaseCorrupt | ErrorCode::Unknown | ErrorCode::ConstraintViolation,
            )
            | None => Self::Damaged,
            Some(_) => Self::Storage(error.to_string()),
        }
    }
}

pub(super) fn open(path: &Path) -> Result<OpenFile, BookError> {
    // Behind `./` no name, such as `:memory:`, has a meaning of its own.
    let connection = Connection::open_with_flags(
        Path::new(".").join(path),
        OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI,
    )?;
    let file = OpenFile::new(connection, path)?;
    file.busy_timeout(LONGEST_WAIT)?;
    let number = |name| file.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    if number("page_count")? == 0 {
        // SQLite takes a file of one byte for an empty one.
        if std::fs::metadata(path).is_ok_and(|file| file.len() == 1) {
            return Err(BookError::NotOne);
        }
        run(&file, "BEGIN IMMEDIATE")?;
        if number("schema_version")? == 0 {
            file.pragma_update(None, "application_id", APPLICATION_ID)?;
            file.pragma_update(None, "user_version", VERSION)?;
            file.execute_batch(SCHEMA)?;
        }
        run(&file, "COMMIT")?;
    }
    match (number("application_id")?, number("user_version")?) {
        (APPLICATION_ID, VERSION) => {}
        (APPLICATION_ID, version) => return Err(BookError::Version(version)),
        _ => return Err(BookError::NotOne),
    }
    file.last_list()?;
    write_ahead(&file)?;
    file.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768; PRAGMA journal_size_limit = 33554432")?;
    // The first read opens the log of a book that has just been made.
    file.last_list()?;
    file.hold_locks();
    Ok(file)
}

/// With a write-ahead log, readers never wait. SQLite does not wait for the lock that this takes.
fn write_ahead(file: &Connection) -> Result<(), BookError> {
    let started = Instant::now();
    loop {
        match file.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && started.elapsed() < LONGEST_WAIT =>
            {
                thread::sleep(Duration::from_millis(5));
            }
            done => return Ok(done?),
        }
    }
}

fn run(file: &Connection, statement: &str) -> Result<(), BookError> {
    file.prepare_cached(statement)?.execute([])?;
    Ok(())
}

impl Storage for OpenFile {
    fn begin(&self, access: Access) -> Result<(), BookError> {
        if access == Access::Write {
            stamp::begin(self)?;
        }
        self.changes_before.set(self.total_changes());
        match access {
            Access::Read => run(self, "BEGIN"),
            Access::Write => run(self, "BEGIN IMMEDIATE"),
        }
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
