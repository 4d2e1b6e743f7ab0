//! What keeps a long-lived process from holding memory that it has freed.

/// glibc learns from each large block that is freed to keep the next in its heaps, of which every
/// thread has one. A server or a campaign would then hold the tables of searches long past.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: the call takes two numbers and sets a parameter, and no other thread is running yet.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
