//! How much of the machine to use: what was asked for, if the system allows that much.

use std::{num::NonZeroUsize, thread};

use goren_solver::STACK_BYTES;
use goren_study::Resources;

use super::values::{megabytes, thread_count};
use crate::terminal;

/// The address space that a thread takes, in megabytes: its stack, and its heap in the allocator.
const THREAD_SPACE: usize = (STACK_BYTES >> 20) + 64;

#[derive(Debug, Default, clap::Args)]
pub struct ThreadArgs {
    /// The number of threads [default: every core]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    threads: Option<usize>,
}

#[derive(Debug, clap::Args)]
pub struct ResourceArgs {
    /// The memory for the search's tables, in all
    #[arg(long, value_name = "MB", default_value_t = Resources::DEFAULT_MEGABYTES, value_parser = megabytes)]
    #[arg(allow_negative_numbers = true)]
    memory: usize,
    #[command(flatten)]
    threads: ThreadArgs,
}

impl ResourceArgs {
    pub fn resources(&self) -> Resources {
        self.threads.with_memory(self.memory)
    }
}

impl ThreadArgs {
    /// Under a cap on address space, threads get a quarter of it. More would start, and then leave
    /// nothing for the work.
    pub fn count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let wanted = self.threads.unwrap_or_else(cores);
        let Some(cap) = address_space() else { return wanted };
        let most = (cap / 4 / THREAD_SPACE).max(1);
        if self.threads.is_some() && wanted > most {
            let used = terminal::count(most as u64, "thread");
            terminal::warn(format_args!(
                "this process may take only {cap} MB, so it uses {used}, not {wanted}"
            ));
        }
        wanted.min(most)
    }

    pub fn with_memory(&self, wanted: usize) -> Resources {
        let threads = self.count();
        let Some(cap) = address_space() else { return Resources { threads, megabytes: wanted } };
        let most = cap.saturating_sub((threads + 1) * THREAD_SPACE).max(cap / 4).max(1);
        if wanted > most {
            terminal::warn(format_args!(
                "this process may take only {cap} MB, so its tables get {most} MB, not {wanted}; --memory {most} says the same"
            ));
        }
        Resources { threads, megabytes: wanted.min(most) }
    }
}

/// The cap that `ulimit -v` or `-d` has set, in megabytes.
#[cfg(unix)]
fn address_space() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};

    let caps = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    usize::try_from(caps.into_iter().flatten().min()? >> 20).ok()
}

#[cfg(not(unix))]
fn address_space() -> Option<usize> {
    None
}
