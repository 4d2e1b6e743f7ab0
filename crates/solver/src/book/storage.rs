//! What a book needs of its file: three tables of bytes, and transactions.

use super::BookError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
}

/// Which wins a look-up sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Among {
    All,
    Large,
}

/// A key and its value.
pub(super) type Row = (Vec<u8>, Vec<u8>);

pub(super) trait Storage: Send {
    fn is_read_only(&self) -> bool;

    /// Whether the file has changed in a way that only opening it again would show.
    fn is_outdated(&self) -> bool;

    /// It does not wait for another writer.
    fn begin(&self, access: Access) -> Result<(), BookError>;

    fn commit(&self) -> Result<(), BookError>;

    /// Undoes the open transaction, if there is one.
    fn roll_back(&self);

    /// Undoes the writes of the open transaction, which goes on.
    fn discard(&self) -> Result<(), BookError>;

    fn list(&self, id: u32) -> Result<Vec<u8>, BookError>;

    /// The highest id of a list, or 0.
    fn last_list(&self) -> Result<u32, BookError>;

    fn put_list(&self, id: u32, bytes: &[u8]) -> Result<(), BookError>;

    /// The first win whose key is not below `key`.
    fn win_from(&self, key: &[u8], among: Among) -> Result<Option<Row>, BookError>;

    fn put_win(&self, key: &[u8], bytes: &[u8], is_large: bool) -> Result<(), BookError>;

    /// The first draw whose key is not below `key`.
    fn draw_from(&self, key: &[u8]) -> Result<Option<Row>, BookError>;

    fn put_draw(&self, key: &[u8], bytes: &[u8]) -> Result<(), BookError>;

    /// Moves what has been committed from the log into the file itself, as far as others allow.
    fn flush(&self);

    /// Reads the whole of the file's own structure.
    fn check_file(&self) -> Result<(), BookError>;
}
