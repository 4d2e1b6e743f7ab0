//! Runs one piece of portable code with or without AVX2, chosen at run time.

/// Whether the wide instructions may be used. Only [`Simd::detect`] can say yes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd {
    #[cfg(target_arch = "x86_64")]
    wide: bool,
}

impl Simd {
    #[cfg(test)]
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        wide: false,
    };

    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            wide: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    /// Runs `kernel`, which gains only if it and what it calls are `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.wide {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn wide<T>(kernel: impl FnOnce() -> T) -> T {
                kernel()
            }
            // SAFETY: `wide` is set only by `detect`, once the processor has reported each of
            // the features that the function enables.
            return unsafe { wide(kernel) };
        }
        #[inline(never)]
        fn portable<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        portable(kernel)
    }
}
