//! Which book does a log belong to?
//!
//! A killed writer leaves a log, which SQLite applies to whatever file then has the book's name. So
//! every write gives the book a new random stamp, and stores the old one beside it. A log belongs to
//! a file only if it has that file's stamp, as the one that it began from or as one that it gave.
//!
//! The layout of a log is in SQLite's "Database File Format", section 4.1.

use std::{
    fs::{self, File},
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use rusqlite::Connection;

use super::open_file::beside;

type Stamp = [u8; 8];

/// The table's one row ends its page with these bytes, the previous stamp and the current one.
const MARK: &str = "goren-stamp";
const ROW_BYTES: usize = MARK.len() + 2 * size_of::<Stamp>();
/// The previous stamp of a book that had none.
const UNSTAMPED: Stamp = [0; _];

const LOG_HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;
const MOST_PAGE_BYTES: usize = 1 << 16;

/// Gives a book its first stamp, unless it has one. No transaction may be open.
pub fn begin(book: &Connection) -> rusqlite::Result<()> {
    if book.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'stamp'")?.exists([])? {
        return Ok(());
    }
    book.execute_batch(&format!(
        "BEGIN IMMEDIATE;
         CREATE TABLE IF NOT EXISTS stamp (mark TEXT, previous BLOB, current BLOB) STRICT;
         INSERT INTO stamp SELECT '{MARK}', zeroblob(8), randomblob(8)
             WHERE NOT EXISTS (SELECT 1 FROM stamp);
         COMMIT"
    ))?;
    // Until the stamp is in the file itself, that could be any book without one.
    book.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
}

/// The last step of a transaction that has changed the book.
pub fn renew(book: &Connection) -> rusqlite::Result<()> {
    let update = "UPDATE stamp SET previous = current, current = randomblob(8)";
    book.prepare_cached(update)?.execute([]).map(drop)
}

/// If the log beside `book` is another book's, renames it to `NAME-wal-old`. It is not deleted,
/// since that book may lie elsewhere and need it.
pub fn set_foreign_log_aside(book: &Path) -> io::Result<()> {
    let log = beside(book, "-wal");
    if !is_foreign(&log, book) {
        return Ok(());
    }
    // Of two processes that get here, the second must not move the log that the first then begins.
    // Windows renames no file that SQLite has open.
    #[cfg(unix)]
    let _turn = File::open(&log).and_then(|file| file.lock().map(|()| file));
    if !is_foreign(&log, book) {
        return Ok(());
    }
    let numbered = (2..).map(|number| beside(&log, &format!("-old-{number}")));
    let mut names = [beside(&log, "-old")].into_iter().chain(numbered);
    fs::rename(&log, names.find(|name| !name.exists()).expect("a folder is finite"))
}

/// In doubt it is not. Another process may be writing, so the book is read before and after the log.
pub fn is_foreign(log: &Path, book: &Path) -> bool {
    let Some(place) = read_log(log).first().map(|row| row.place) else { return false };
    let stamp = read_stamp(book, place);
    let rows = read_log(log);
    let fits = |row: &Row| {
        row.previous == UNSTAMPED || Some(row.previous) == stamp || Some(row.current) == stamp
    };
    !rows.is_empty() && !rows.iter().any(fits) && read_stamp(book, place) == stamp
}

struct Row {
    /// Where it lies in the book's file.
    place: u64,
    previous: Stamp,
    current: Stamp,
}

impl Row {
    fn parse(bytes: &[u8], place: u64) -> Option<Self> {
        let (&previous, current) = bytes.strip_prefix(MARK.as_bytes())?.split_first_chunk()?;
        Some(Self { place, previous, current: current.try_into().ok()? })
    }
}

fn read_stamp(book: &Path, place: u64) -> Option<Stamp> {
    let mut file = File::open(book).ok()?;
    let mut bytes = [0; ROW_BYTES];
    file.seek(SeekFrom::Start(place)).ok()?;
    file.read_exact(&mut bytes).ok()?;
    Some(Row::parse(&bytes, place)?.current)
}

/// Every version of the row that the log holds. There is none if it cannot be read.
fn read_log(log: &Path) -> Vec<Row> {
    File::open(log).and_then(|file| read_frames(BufReader::new(file))).unwrap_or_default()
}

fn read_frames(mut log: impl Read + Seek) -> io::Result<Vec<Row>> {
    let number = |bytes: &[u8]| u32::from_be_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
    let mut header = [0; LOG_HEADER_BYTES];
    log.read_exact(&mut header)?;
    let page_bytes = (number(&header[8..]) as usize).clamp(ROW_BYTES, MOST_PAGE_BYTES);
    // Frames with another salt are left over from before the log last began again.
    let salt = &header[16..24];

    let mut rows = Vec::new();
    let mut frame = vec![0; FRAME_HEADER_BYTES + page_bytes];
    while log.read_exact(&mut frame).is_ok() && frame[8..16] == *salt {
        let end_of_page = u64::from(number(&frame)) * page_bytes as u64;
        let place = end_of_page.saturating_sub(ROW_BYTES as u64);
        rows.extend(Row::parse(&frame[frame.len() - ROW_BYTES..], place));
    }

    let mut header_now = [0; LOG_HEADER_BYTES];
    log.rewind()?;
    log.read_exact(&mut header_now)?;
    Ok(if header_now == header { rows } else { Vec::new() })
}
