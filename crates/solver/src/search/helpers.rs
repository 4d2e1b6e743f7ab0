//! Threads that work on one search until the first returns, which no pool of jobs could do for them.

use std::thread;

use super::limits::SearchLimits;

/// The stack that a thread needs to search on. The deepest line has a few frames for each of
/// 676 points.
pub const STACK_BYTES: usize = 8 << 20;

/// Runs `main` on this thread, and each helper on one of its own. The first to return recalls the rest.
pub(crate) fn with_helpers<T>(
    limits: &SearchLimits<'_>,
    helpers: impl ExactSizeIterator<Item = impl FnOnce() + Send>,
    main: impl FnOnce() -> T,
) -> T {
    if helpers.len() == 0 {
        return main();
    }
    let outcome = thread::scope(|scope| {
        for helper in helpers {
            let help = move || {
                helper();
                limits.set_recalled(true);
            };
            // A thread that cannot be had only leaves more work to the others.
            _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
        }
        let outcome = main();
        limits.set_recalled(true);
        outcome
    });
    limits.set_recalled(false);
    outcome
}
