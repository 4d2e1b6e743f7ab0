//! Threads that work on one search until the first returns.

use std::{
    cell::RefCell,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The stack that a thread needs to search on. The deepest line has a few frames for each of
/// 676 points.
pub const STACK_BYTES: usize = 8 << 20;

/// `threads` threads with the stack that a search needs, or as many fewer as the system starts.
pub fn thread_pool(threads: usize) -> Option<ThreadPool> {
    let ever_fewer = std::iter::successors(Some(threads), |count| Some(count / 4));
    ever_fewer.take_while(|&count| count > 0).find_map(|count| {
        ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok()
    })
}

/// The further threads of one question. They start when first needed and stay until it ends, since
/// a new thread often waits milliseconds for a core of its own.
#[derive(Default)]
pub(crate) struct Helpers {
    threads: OnceLock<Option<Arc<ThreadPool>>>,
    recalled: AtomicBool,
}

impl Helpers {
    /// Runs `main` on this thread, and each of `helps` on another. The first to return recalls the rest.
    pub fn run<T>(
        &self,
        helps: impl ExactSizeIterator<Item = impl FnOnce() + Send>,
        main: impl FnOnce() -> T,
    ) -> T {
        if helps.len() == 0 {
            return main();
        }
        // Threads that cannot be had only leave more work to the others.
        let Some(threads) = self.threads.get_or_init(|| borrow_or_start(helps.len())) else {
            return main();
        };
        let outcome = threads.in_place_scope(|scope| {
            for help in helps {
                scope.spawn(|_| {
                    help();
                    self.recalled.store(true, Relaxed);
                });
            }
            let outcome = main();
            self.recalled.store(true, Relaxed);
            outcome
        });
        self.recalled.store(false, Relaxed);
        outcome
    }

    /// Whether some thread has returned, and waits for the rest.
    pub fn are_recalled(&self) -> bool {
        self.recalled.load(Relaxed)
    }
}

/// A question within another, such as a second opinion, uses that one's idle threads.
fn borrow_or_start(count: usize) -> Option<Arc<ThreadPool>> {
    thread_local!(static LATEST: RefCell<Weak<ThreadPool>> = const { RefCell::new(Weak::new()) });
    LATEST.with_borrow_mut(|latest| {
        let threads = latest.upgrade().or_else(|| thread_pool(count).map(Arc::new))?;
        *latest = Arc::downgrade(&threads);
        Some(threads)
    })
}

#[cfg(test)]
mod tests {
    use std::{
        iter::once,
        thread::{self, ThreadId},
    };

    use super::Helpers;

    /// The thread that helps once, while this one waits to be recalled.
    fn helper_of(helpers: &Helpers) -> ThreadId {
        let mut helper = None;
        helpers.run(once(|| helper = Some(thread::current().id())), || {
            while !helpers.are_recalled() {
                thread::yield_now();
            }
        });
        assert!(!helpers.are_recalled());
        helper.unwrap()
    }

    #[test]
    fn a_question_keeps_its_threads_and_lends_them_until_it_ends() {
        let question = Helpers::default();
        let helper = helper_of(&question);
        assert_ne!(helper, thread::current().id());
        assert_eq!(helper_of(&question), helper);
        assert_eq!(helper_of(&Helpers::default()), helper);
        drop(question);
        assert_ne!(helper_of(&Helpers::default()), helper);
    }
}
