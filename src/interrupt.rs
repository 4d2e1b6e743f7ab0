//! Ctrl-C: the first ends the searches, which say what they know; the second ends the program.

use std::sync::{Arc, atomic::AtomicBool};

use goren_solver::Cancel;
use signal_hook::{consts::SIGINT, flag};

use crate::exit::Status;

/// From now on Ctrl-C sets the handle returned. No thread is started for it.
pub fn catch() -> std::io::Result<Cancel> {
    let pressed = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, Status::Interrupted as i32, pressed.clone())?;
    flag::register(SIGINT, pressed.clone())?;
    Ok(relay(pressed))
}

fn relay(pressed: Arc<AtomicBool>) -> Cancel {
    let cancel = Cancel::default();
    let set = cancel.clone();
    std::thread::spawn(move || {
        while !pressed.load(std::sync::atomic::Ordering::Relaxed) {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        set.cancel();
    });
    cancel
}
