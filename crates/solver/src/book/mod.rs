//! A book: proved positions that outlast the search. docs/books.md has the format.
//!
//! It holds *lists*, which are continuations, and *wins*, which lead from a position to one of them.

mod draws;
mod error;
mod find;
mod inside;
mod key;
#[cfg(feature = "book")]
mod open_file;
mod read;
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

use self::storage::{Access, Storage};
pub use self::{
    error::BookError,
    whole::{BookPart, BookSummary},
};
pub(crate) use self::{
    find::Reach,
    read::{export, main_line},
    rows::Entry,
};

/// A file of proved positions, for [`Options::book`](crate::Options::book). It knows a position in
/// any order of moves, under the board's symmetries, and inside any proof that it holds.
///
/// Clones share one connection, and several processes may use one file at once. A search never
/// fails for its book: ask [`failure`](Self::failure) afterwards.
#[derive(Clone)]
pub struct Book(Arc<Shared>);

struct Shared {
    storage: Mutex<Option<Box<dyn Storage>>>,
    failure: OnceLock<BookError>,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").finish_non_exhaustive()
    }
}

impl Book {
    /// Opens the book at `path`, or makes one where there is no file or an empty one.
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
        let storage: Box<dyn Storage> = Box::new(sqlite::open(path.as_ref())?);
        Ok(Self(Arc::new(Shared { storage: Mutex::new(Some(storage)), failure: OnceLock::new() })))
    }

    /// The first thing that went wrong since it was opened. From then on nothing is written.
    pub fn failure(&self) -> Option<&BookError> {
        self.0.failure.get()
    }

    /// Makes the file alone hold all that is stored, so that it can be copied. Until then, or until
    /// the last clone is dropped, some of it lies in a log beside the file.
    pub fn flush(&self) {
        self.lock().iter().for_each(|storage| storage.flush());
    }

    /// Closes the file at once, for every clone. Any later use is a [`failure`](Self::failure).
    pub fn close(self) {
        self.lock().take();
    }

    fn lock(&self) -> MutexGuard<'_, Option<Box<dyn Storage>>> {
        self.0.storage.lock().unwrap_or_else(PoisonError::into_inner)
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
        let storage = self.lock();
        let Some(storage) = storage.as_deref() else {
            return Err(self
                .0
                .failure
                .get_or_init(|| BookError::Storage("the book is closed".into()))
                .clone());
        };
        let done = storage.begin(access).and_then(|()| task(storage));
        let done = done.and_then(|done| storage.commit().map(|()| done));
        done.inspect_err(|error| {
            storage.roll_back();
            self.0.failure.get_or_init(|| error.clone());
        })
    }

    fn read<T>(
        &self,
        task: impl FnOnce(&dyn Storage) -> Result<T, BookError>,
    ) -> Result<T, BookError> {
        self.with(Access::Read, task)
    }
}
