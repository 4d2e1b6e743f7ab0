//! The jobs that have yet to be started.

use std::{
    collections::VecDeque,
    io,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use goren_solver::Cancel;

/// How long to wait on a silent pipe before looking at the stop switch, or starting without it.
pub const TICK: Duration = Duration::from_millis(50);

pub struct Queue<I: Iterator> {
    ready: VecDeque<I::Item>,
    /// `None` once it has ended.
    supply: Option<Supply<I>>,
}

enum Supply<I: Iterator> {
    Direct(I),
    /// The jobs are boxed, since the channel sets up all its room at once.
    Reader(Receiver<Box<I::Item>>),
}

impl<I: Iterator<Item: Send> + Send + 'static> Queue<I> {
    pub fn of_one(job: I::Item) -> Self {
        Self { ready: [job].into(), supply: None }
    }

    /// With a `read_ahead`, a thread of its own keeps that many jobs ready. It is never joined,
    /// because it may be waiting on a pipe when the program wants to end.
    pub fn new(first: I::Item, mut rest: I, read_ahead: usize) -> io::Result<Self> {
        let supply = if read_ahead == 0 {
            Supply::Direct(rest)
        } else {
            let (sender, receiver) = mpsc::sync_channel(read_ahead);
            let read = move || rest.try_for_each(|job| sender.send(Box::new(job))).is_ok();
            thread::Builder::new().spawn(read).map_err(|cause| {
                io::Error::other(format!(
                    "cannot start a thread: {cause}; raise the limit on threads"
                ))
            })?;
            Supply::Reader(receiver)
        };
        Ok(Self { ready: [first].into(), supply: Some(supply) })
    }

    /// How many jobs there are to start with, up to `most`. A pipe is not waited for.
    pub fn count_up_to(&mut self, most: usize, piped: bool, stop: &Cancel) -> usize {
        while self.ready.len() < most && !stop.is_cancelled() && self.supply.is_some() {
            if !self.read() && piped {
                break;
            }
        }
        self.ready.len()
    }

    /// The next job, unless there is none or `stop` is set.
    pub fn pop(&mut self, stop: &Cancel) -> Option<I::Item> {
        while !stop.is_cancelled() {
            if !self.ready.is_empty() || self.supply.is_none() {
                return self.ready.pop_front();
            }
            self.read();
        }
        None
    }

    /// Whether every job has been started. A pipe that is still open may bring more.
    pub fn ran_out(mut self) -> bool {
        if matches!(self.supply, Some(Supply::Reader(_))) {
            self.read();
        }
        self.ready.is_empty() && self.supply.is_none()
    }

    fn read(&mut self) -> bool {
        let job = match &mut self.supply {
            Some(Supply::Direct(jobs)) => jobs.next(),
            Some(Supply::Reader(jobs)) => match jobs.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => return false,
                received => received.ok().map(|job| *job),
            },
            None => None,
        };
        match job {
            Some(job) => self.ready.push_back(job),
            None => self.supply = None,
        }
        self.supply.is_some()
    }
}
