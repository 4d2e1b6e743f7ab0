//! A book: proved positions that outlast the search. docs/books.md has the format.
//!
//! It holds *lists*, which are continuations, and *wins*, which lead from a position to one of them.

mod backlog;
mod browse;
mod connection;
mod draws;
mod error;
mod find;
mod inside;
mod key;
mod memory;
#[cfg(feature = "book")]
mod open_file;
mod patience;
mod read;
#[cfg(feature = "book")]
mod read_only;
mod rows;
#[cfg(feature = "book")]
mod sqlite;
#[cfg(feature = "book")]
mod stamp;
mod storage;
mod whole;
mod write;

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use self::{
    backlog::Backlog,
    connection::Connection,
    storage::{Access, Storage},
};
pub(crate) use self::{
    backlog::Proved,
    find::Reach,
    patience::Patience,
    read::{export, main_line},
    rows::Entry,
};
pub use self::{
    browse::BookStrategy,
    error::BookError,
    whole::{BookPart, BookSummary},
};

/// A file of proved positions, for [`Options::book`](crate::Options::book). It knows a position in
/// any order of moves, under the board's symmetries, and inside any proof that it holds.
///
/// Clones share one connection, and several processes may use one file at once. A search never
/// fails for its book: ask [`failure`](Self::failure) afterwards. Nor does it wait long for another
/// process that has the book locked: call [`catch_up`](Self::catch_up) before the end.
#[derive(Clone)]
pub struct Book(Arc<Shared>);

struct Shared {
    /// There is none once the book is closed.
    connection: Mutex<Option<Connection>>,
    backlog: Mutex<Backlog>,
    failure: OnceLock<BookError>,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").finish_non_exhaustive()
    }
}

impl Book {
    /// Opens the book at `path`, or makes one where there is no file or an empty one. One that is
    /// write-protected, or in a read-only folder, is only read.
    ///
    /// ```
    /// use goren_rules::Position;
    /// use goren_solver::{Book, InBook, Options, Solver};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let mut options = Options::default();
    /// options.book = Some(Book::open(folder.path().join("wins.book"))?);
    /// let answer = Solver::new().solve(&"h8 a1 i8 a3 i9 o1".parse::<Position>()?, &options);
    /// assert_eq!(answer.book, Some(InBook::Stored));
    /// let mirrored = Solver::new().solve(&"g8 o3 h8 a1 g9 o1".parse::<Position>()?, &options);
    /// assert_eq!(mirrored.book, Some(InBook::Found));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// See [`BookError`]. A file that is refused is left as it is.
    #[cfg(feature = "book")]
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, BookError> {
        let path =
            std::path::absolute(path).map_err(|error| BookError::Storage(error.to_string()))?;
        let mut connection = Connection::new(Box::new(move || Ok(Box::new(sqlite::open(&path)?))));
        let never = crate::support::cancel::Cancel::default();
        let patience = Patience::new(patience::BRIEF_WAIT, &never);
        match patience.retry(|| connection.storage(Access::Write).map(drop)) {
            // Each use then tries again.
            Ok(()) | Err(BookError::Locked) => {}
            Err(error) => return Err(error),
        }
        Ok(Self::over(connection))
    }

    /// An empty book that has no file, and lasts as long as its clones.
    pub fn in_memory() -> Self {
        Self::over(Connection::new(Box::new(|| Ok(Box::new(memory::Memory::default())))))
    }

    fn over(connection: Connection) -> Self {
        Self(Arc::new(Shared {
            connection: Mutex::new(Some(connection)),
            backlog: Mutex::default(),
            failure: OnceLock::new(),
        }))
    }

    /// Whether it is only read, so that searches store nothing.
    pub fn is_read_only(&self) -> bool {
        self.lock().as_ref().and_then(Connection::if_open).is_some_and(Storage::is_read_only)
    }

    /// The first thing that went wrong since it was opened. From then on nothing is written.
    pub fn failure(&self) -> Option<&BookError> {
        self.0.failure.get()
    }

    /// Makes the file alone hold all that is stored, so that it can be copied. Until then, or until
    /// the last clone is dropped, some of it lies in a log beside the file.
    pub fn flush(&self) {
        self.catch_up_if_free();
        self.lock().iter().filter_map(Connection::if_open).for_each(Storage::flush);
    }

    /// Closes the file at once, for every clone. Any later use is a [`failure`](Self::failure).
    pub fn close(self) {
        self.catch_up_if_free();
        self.lock().take();
    }

    fn lock(&self) -> MutexGuard<'_, Option<Connection>> {
        self.0.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Runs `task` as one transaction.
    fn with<T>(
        &self,
        access: Access,
        task: impl FnOnce(&dyn Storage) -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        if let (Access::Write, Some(failure)) = (access, self.failure()) {
            return Err(failure.clone());
        }
        let keep_failure = |error: &BookError| {
            // A lock passes.
            if !matches!(error, BookError::Locked) {
                self.0.failure.get_or_init(|| error.clone());
            }
        };
        let mut connection = self.lock();
        let storage = match connection.as_mut() {
            Some(connection) => connection.storage(access),
            None => Err(BookError::Storage("the book is closed".into())),
        };
        let storage = storage.inspect_err(keep_failure)?;
        if access == Access::Write && storage.is_read_only() {
            return Err(BookError::ReadOnly);
        }
        let done = storage.begin(access).and_then(|()| task(storage));
        let done = done.and_then(|done| storage.commit().map(|()| done));
        done.inspect_err(|error| {
            storage.roll_back();
            keep_failure(error);
        })
    }

    fn read<T>(
        &self,
        task: impl FnOnce(&dyn Storage) -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        self.with(Access::Read, task)
    }

    /// The other threads may read while it waits.
    fn change<T>(
        &self,
        patience: Patience<'_>,
        task: impl Fn(&dyn Storage) -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        patience.retry(|| self.with(Access::Write, &task))
    }
}
