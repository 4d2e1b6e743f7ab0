//! A book's tables in memory, for a host that has no files.

use std::{cell::RefCell, collections::BTreeMap};

use super::{
    BookError,
    storage::{Access, Among, Row, Storage},
};

#[derive(Default)]
pub(super) struct Memory(RefCell<Tables>);

#[derive(Default)]
struct Tables {
    lists: BTreeMap<u32, Vec<u8>>,
    wins: Rows,
    /// These are among `wins` too.
    large_wins: Rows,
    draws: Rows,
}

type Rows = BTreeMap<Vec<u8>, Vec<u8>>;

fn row_from(rows: &Rows, key: &[u8]) -> Option<Row> {
    let (key, bytes) = rows.range(key.to_vec()..).next()?;
    Some((key.clone(), bytes.clone()))
}

/// There is one writer, and a win is put after the lists that it needs. So the lists of a transaction
/// that is given up do no harm, and none is undone.
impl Storage for Memory {
    fn is_read_only(&self) -> bool {
        false
    }

    fn is_outdated(&self) -> bool {
        false
    }

    fn begin(&self, _: Access) -> Result<(), BookError> {
        Ok(())
    }

    fn commit(&self) -> Result<(), BookError> {
        Ok(())
    }

    fn roll_back(&self) {}

    fn discard(&self) -> Result<(), BookError> {
        Ok(())
    }

    fn list(&self, id: u32) -> Result<Vec<u8>, BookError> {
        self.0.borrow().lists.get(&id).cloned().ok_or(BookError::Damaged)
    }

    fn last_list(&self) -> Result<u32, BookError> {
        Ok(self.0.borrow().lists.last_key_value().map_or(0, |(&id, _)| id))
    }

    fn put_list(&self, id: u32, bytes: &[u8]) -> Result<(), BookError> {
        self.0.borrow_mut().lists.insert(id, bytes.to_vec());
        Ok(())
    }

    fn win_from(&self, key: &[u8], among: Among) -> Result<Option<Row>, BookError> {
        let tables = self.0.borrow();
        Ok(row_from(if among == Among::All { &tables.wins } else { &tables.large_wins }, key))
    }

    fn put_win(&self, key: &[u8], bytes: &[u8], is_large: bool) -> Result<(), BookError> {
        let mut tables = self.0.borrow_mut();
        tables.wins.insert(key.to_vec(), bytes.to_vec());
        if is_large {
            tables.large_wins.insert(key.to_vec(), bytes.to_vec());
        } else {
            tables.large_wins.remove(key);
        }
        Ok(())
    }

    fn draw_from(&self, key: &[u8]) -> Result<Option<Row>, BookError> {
        Ok(row_from(&self.0.borrow().draws, key))
    }

    fn put_draw(&self, key: &[u8], bytes: &[u8]) -> Result<(), BookError> {
        self.0.borrow_mut().draws.insert(key.to_vec(), bytes.to_vec());
        Ok(())
    }

    fn flush(&self) {}

    fn check_file(&self) -> Result<(), BookError> {
        Ok(())
    }
}
