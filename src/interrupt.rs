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
    Ok(pressed.into())
}
