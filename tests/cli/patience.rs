//! Waiting for another process.

use std::{thread, time::Duration};

/// Whether `is_so` comes true within a time that only a fault would use up.
pub fn eventually(mut is_so: impl FnMut() -> bool) -> bool {
    (0..2000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        is_so()
    })
}
