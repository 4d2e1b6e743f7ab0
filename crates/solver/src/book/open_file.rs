//! A connection to a book, with locks that other code in the process cannot drop.
//!
//! SQLite's locks on Unix belong to the process, and go when anything in it closes the file: Python's
//! `sqlite3`, say, or a copy. Whoever closes the book next then takes itself for its last user, and
//! deletes the log that is still being written. So on Linux the two locks that say "in use" are taken
//! a second time, in a kind that belongs to an open file.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fs, io,
    ops::Deref,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use rusqlite::Connection;

use self::locks::Locks;
use super::{
    BookError,
    read_only::{self, Snapshot},
    stamp,
};

/// The books that this process has open. To close a file drops the locks of every connection to it,
/// so one is opened by anything but SQLite only before the first, and closed only after the last.
static OPEN: Mutex<BTreeMap<PathBuf, InUse>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct InUse {
    connections: usize,
    locks: Locks,
}

fn open_books() -> MutexGuard<'static, BTreeMap<PathBuf, InUse>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `path` with `end` added to its name.
pub fn beside(path: &Path, end: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(end);
    name.into()
}

pub struct OpenFile {
    connection: Option<Connection>,
    /// Behind any links.
    path: PathBuf,
    /// How many rows the connection had changed when its transaction began.
    pub changes_before: Cell<u64>,
    pub is_read_only: bool,
    /// There is one if the connection takes no locks.
    pub snapshot: Option<Snapshot>,
}

fn failed(error: io::Error) -> BookError {
    BookError::Storage(error.to_string())
}

impl OpenFile {
    /// `connection` is to `path`, and has read nothing yet.
    pub fn new(connection: Connection, path: &Path) -> Result<Self, BookError> {
        let path = fs::canonicalize(path).map_err(failed)?;
        let mut books = open_books();
        if !books.contains_key(&path) {
            stamp::set_foreign_log_aside(&path).map_err(|error| match error.kind() {
                io::ErrorKind::PermissionDenied => BookError::ReadOnly,
                _ => failed(error),
            })?;
        }
        Ok(Self::counted(connection, path, &mut books))
    }

    pub fn read_only(path: &Path) -> Result<Self, BookError> {
        let path = fs::canonicalize(path).map_err(failed)?;
        let (connection, snapshot) = read_only::connect(&path)?;
        let mut file = Self::counted(connection, path, &mut open_books());
        file.is_read_only = true;
        file.snapshot = snapshot;
        Ok(file)
    }

    fn counted(
        connection: Connection,
        path: PathBuf,
        books: &mut BTreeMap<PathBuf, InUse>,
    ) -> Self {
        books.entry(path.clone()).or_default().connections += 1;
        let connection = Some(connection);
        Self { connection, path, changes_before: Cell::new(0), is_read_only: false, snapshot: None }
    }

    /// To be called once the connection has read the book through its log.
    pub fn hold_locks(&self) {
        if let Some(in_use) = open_books().get_mut(&self.path) {
            in_use.locks.hold(&self.path);
        }
    }
}

impl Deref for OpenFile {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection.as_ref().expect("only dropping takes it")
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        let mut books = open_books();
        let in_use = books.get_mut(&self.path).expect("each connection is counted");
        in_use.connections -= 1;
        let is_last = in_use.connections == 0;
        if is_last {
            // Or SQLite would take them for another user's, and leave its log behind.
            in_use.locks.release();
        }
        self.connection = None;
        if is_last {
            books.remove(&self.path);
        }
    }
}

#[cfg(target_os = "linux")]
mod locks {
    use std::{
        collections::BTreeMap,
        fs::{self, File},
        os::unix::fs::MetadataExt,
        path::Path,
    };

    use nix::{
        fcntl::{FcntlArg, fcntl},
        libc,
    };

    /// A byte that every user of a database locks for reading, and one in its `-shm` file. SQLite's
    /// "WAL-mode File Format" gives both.
    const IN_BOOK: libc::off_t = 0x4000_0002;
    const IN_SHARED_MEMORY: libc::off_t = 128;

    /// The locked files, by device and inode.
    #[derive(Default)]
    pub struct Locks(BTreeMap<(u64, u64), (File, libc::off_t)>);

    impl Locks {
        /// Where that fails, SQLite's own locks remain.
        pub fn hold(&mut self, book: &Path) {
            let shared_memory = super::beside(book, "-shm");
            for (path, byte) in [(book, IN_BOOK), (&*shared_memory, IN_SHARED_MEMORY)] {
                let Ok(found) = fs::metadata(path) else { continue };
                let identity = (found.dev(), found.ino());
                if !self.0.contains_key(&identity)
                    && let Ok(file) = File::open(path)
                {
                    set(&file, byte, libc::F_RDLCK);
                    self.0.insert(identity, (file, byte));
                }
            }
        }

        /// The files stay open.
        pub fn release(&self) {
            self.0.values().for_each(|(file, byte)| set(file, *byte, libc::F_UNLCK));
        }
    }

    fn set(file: &File, byte: libc::off_t, kind: libc::c_int) {
        let lock = libc::flock {
            l_type: kind as libc::c_short,
            l_whence: libc::SEEK_SET as libc::c_short,
            l_start: byte,
            l_len: 1,
            l_pid: 0,
        };
        _ = fcntl(file, FcntlArg::F_OFD_SETLK(&lock));
    }
}

/// Windows' own locks belong to an open file. The other systems have no such kind here.
#[cfg(not(target_os = "linux"))]
mod locks {
    #[derive(Default)]
    pub struct Locks;

    impl Locks {
        pub fn hold(&mut self, _: &std::path::Path) {}

        pub fn release(&self) {}
    }
}
