//! Long work, without the GIL and until Ctrl-C.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use goren_solver::{Cancel, STACK_BYTES};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Only Python's main thread hears of a signal, so `work` gets a thread of its own while this one listens.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Cancel) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (cancel, (sender, receiver)) = (&Cancel::default(), mpsc::channel());
        thread::scope(|scope| {
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || _ = sender.send(work(cancel)))?;
            receive(&receiver).inspect_err(|_| cancel.cancel())
        })
    })
}

/// It must be called without the GIL.
pub fn receive<T>(receiver: &Receiver<T>) -> PyResult<T> {
    loop {
        match receiver.recv_timeout(BETWEEN_LOOKS) {
            Ok(done) => return Ok(done),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the search has crashed"));
            }
        }
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}
