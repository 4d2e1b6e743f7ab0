//! Runs one piece of portable code with or without AVX2 and AVX-512, chosen at run time, or with the vectors of Arm or WebAssembly.

/// Whether the wide instructions may be used. Only [`Simd::detect`] can say yes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    wide: bool,
    /// Whether AVX-512 may be too, which combines three vectors of bits in one step.
    #[cfg(target_arch = "x86_64")]
    ternary: bool,
}

impl Simd {
    pub const PORTABLE: Self = Self {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        wide: false,
        #[cfg(target_arch = "x86_64")]
        ternary: false,
    };

    #[cfg(target_arch = "x86_64")]
    pub fn detect() -> Self {
        let wide = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // The processors without VBMI2 slow their clocks for AVX-512.
        let ternary = wide
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi2");
        Self { wide, ternary }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "aarch64")]
            wide: true,
        }
    }

    /// Every path that this processor can take.
    #[cfg(test)]
    pub fn paths() -> [Self; 3] {
        [Self::detect(), Self::detect().run(|without_ternary| without_ternary), Self::PORTABLE]
    }

    /// Runs `kernel`, which gains only if it and what it calls are `#[inline(always)]`.
    /// It is given `self` as a constant, so that the choice costs nothing inside.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<T>(self, kernel: impl FnOnce(Simd) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.wide {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn wide<T>(kernel: impl FnOnce(Simd) -> T) -> T {
                kernel(Simd { wide: true, ternary: false })
            }
            // SAFETY: `wide` is set only by `detect`, once the processor has reported each of
            // the features that the function enables.
            return unsafe { wide(kernel) };
        }
        #[cfg(target_arch = "aarch64")]
        if self.wide {
            #[inline(never)]
            fn wide<T>(kernel: impl FnOnce(Simd) -> T) -> T {
                kernel(Simd { wide: true })
            }
            return wide(kernel);
        }
        #[inline(never)]
        fn portable<T>(kernel: impl FnOnce(Simd) -> T) -> T {
            kernel(Simd::PORTABLE)
        }
        portable(kernel)
    }

    /// As [`run`](Self::run), for a `kernel` that mostly combines bits. The networks gain nothing by it.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run_bitwise<T>(self, kernel: impl FnOnce(Simd) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.ternary {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512vl,avx512dq,avx512vbmi2")]
            fn ternary<T>(kernel: impl FnOnce(Simd) -> T) -> T {
                kernel(Simd { wide: true, ternary: true })
            }
            // SAFETY: as for `wide` in `run`.
            return unsafe { ternary(kernel) };
        }
        self.run(kernel)
    }

    /// The same for a `kernel` that would crowd the registers of the one that calls it.
    #[inline(never)]
    pub fn run_apart<T>(self, kernel: impl FnOnce(Simd) -> T) -> T {
        self.run_bitwise(kernel)
    }
}

/// One vector of the network. A step says whether its bytes are signed.
pub(crate) type Bytes = [u8; 32];
pub(crate) type Shorts = [i16; 16];
pub(crate) type Words = [i32; 8];
pub(crate) type Reals = [f32; 8];
type Longs = [u64; 4];

/// Defines a step of the network for each kind of processor, since the compiler does not find these
/// instructions. The vectors of Arm and WebAssembly are half as wide, and `halves` has their steps.
macro_rules! vector_steps {
    ($(
        $(#[$doc:meta])*
        $name:ident($($argument:ident: $type:ty),+) -> $result:ty = $intrinsic:ident $(or halves $half:ident)?, or $portable:expr;
    )*) => {$(
        $(#[$doc])*
        #[inline(always)]
        #[allow(unsafe_code, unnecessary_transmutes, unreachable_code, clippy::missing_transmute_annotations)]
        pub fn $name(self, $($argument: $type),+) -> $result {
            #[cfg(target_arch = "x86_64")]
            if self.wide {
                use std::{arch::x86_64::$intrinsic, mem::transmute};
                // SAFETY: `wide` vouches for AVX2, and each type here is numbers without padding.
                return unsafe { transmute($intrinsic($(transmute($argument)),+)) };
            }
            #[cfg(target_arch = "aarch64")]
            if self.wide {
                by_halves!($($half)?; $($argument),+);
            }
            #[cfg(target_feature = "simd128")]
            by_halves!($($half)?; $($argument),+);
            $portable
        }
    )*};
}

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
macro_rules! by_halves {
    (; $($argument:ident),+) => {};
    ($half:ident; $($argument:ident),+) => {{
        use std::mem::transmute;
        // SAFETY: each type here is 32 bytes of numbers without padding.
        return unsafe {
            $(let $argument: [halves::Half; 2] = transmute($argument);)+
            transmute([halves::$half($($argument[0]),+), halves::$half($($argument[1]),+)])
        };
    }};
}

#[cfg(target_arch = "aarch64")]
use super::neon as halves;

#[cfg(target_feature = "simd128")]
mod halves {
    pub use std::arch::wasm32::{v128 as Half, *};

    #[inline(always)]
    pub fn multiply_byte_pairs(a: v128, b: v128) -> v128 {
        let even = i16x8_mul(v128_and(a, u16x8_splat(0xff)), i16x8_shr(i16x8_shl(b, 8), 8));
        i16x8_add(even, i16x8_mul(u16x8_shr(a, 8), i16x8_shr(b, 8)))
    }
}

impl Simd {
    vector_steps! {
        /// Signed, and saturating.
        add_bytes(a: Bytes, b: Bytes) -> Bytes = _mm256_adds_epi8 or halves i8x16_add_sat,
            or lanes(|at| (a[at] as i8).saturating_add(b[at] as i8) as u8);
        subtract_bytes(a: Bytes, b: Bytes) -> Bytes = _mm256_sub_epi8 or halves i8x16_sub,
            or lanes(|at| a[at].wrapping_sub(b[at]));
        /// Signed.
        greatest_bytes(a: Bytes, b: Bytes) -> Bytes = _mm256_max_epi8 or halves i8x16_max,
            or lanes(|at| (a[at] as i8).max(b[at] as i8) as u8);
        add(a: Shorts, b: Shorts) -> Shorts = _mm256_add_epi16 or halves i16x8_add,
            or lanes(|at| a[at].wrapping_add(b[at]));
        add_saturating(a: Shorts, b: Shorts) -> Shorts = _mm256_adds_epi16 or halves i16x8_add_sat,
            or lanes(|at| a[at].saturating_add(b[at]));
        /// The low half of each product.
        multiply(a: Shorts, b: Shorts) -> Shorts = _mm256_mullo_epi16 or halves i16x8_mul,
            or lanes(|at| a[at].wrapping_mul(b[at]));
        /// Each product over 2^15, rounded. Those of `a` are not negative.
        multiply_fractions(a: Shorts, b: Shorts) -> Shorts = _mm256_mulhrs_epi16 or halves i16x8_q15mulr_sat,
            or lanes(|at| ((i32::from(a[at]) * i32::from(b[at]) + (1 << 14)) >> 15) as i16);
        subtract(a: Shorts, b: Shorts) -> Shorts = _mm256_sub_epi16 or halves i16x8_sub,
            or lanes(|at| a[at].wrapping_sub(b[at]));
        greatest(a: Shorts, b: Shorts) -> Shorts = _mm256_max_epi16 or halves i16x8_max,
            or lanes(|at| a[at].max(b[at]));
        least(a: Shorts, b: Shorts) -> Shorts = _mm256_min_epi16 or halves i16x8_min,
            or lanes(|at| a[at].min(b[at]));
        add_words(a: Words, b: Words) -> Words = _mm256_add_epi32 or halves i32x4_add,
            or lanes(|at| a[at].wrapping_add(b[at]));
        and_words(a: Words, b: Words) -> Words = _mm256_and_si256,
            or lanes(|at| a[at] & b[at]);
        greatest_words(a: Words, b: Words) -> Words = _mm256_max_epi32,
            or lanes(|at| a[at].max(b[at]));
        /// The words of `a` in the places that `b` names.
        pick_words(a: Words, b: Words) -> Words = _mm256_permutevar8x32_epi32,
            or lanes(|at| a[b[at] as usize % 8]);
        /// All ones where `a` is the greater.
        greater_words(a: Words, b: Words) -> Words = _mm256_cmpgt_epi32,
            or lanes(|at| -i32::from(a[at] > b[at]));
        signs_of_words(a: Words) -> u32 = _mm256_movemask_ps,
            or (0..8).fold(0, |bits, at| bits | u32::from(a[at] < 0) << at);
        /// The first four bytes, the lowest first.
        first_word(a: Bytes) -> u32 = _mm256_cvtsi256_si32,
            or u32::from_le_bytes(lanes(|at| a[at]));
        /// Those of `a` are below 128, and those of `b` signed.
        multiply_byte_pairs(a: Bytes, b: Bytes) -> Shorts = _mm256_maddubs_epi16 or halves multiply_byte_pairs,
            or lanes(|pair| {
            let product = |at: usize| i16::from(a[at]) * i16::from(b[at] as i8);
            product(2 * pair) + product(2 * pair + 1)
        });
        /// `b` holds little-endian shorts.
        multiply_pairs(a: Shorts, b: Bytes) -> Words = _mm256_madd_epi16 or halves i32x4_dot_i16x8,
            or lanes(|pair| {
            let short = |at: usize| i16::from_le_bytes([b[2 * at], b[2 * at + 1]]);
            let product = |at: usize| i32::from(a[at]) * i32::from(short(at));
            product(2 * pair).wrapping_add(product(2 * pair + 1))
        });
        add_reals(a: Reals, b: Reals) -> Reals = _mm256_add_ps or halves f32x4_add,
            or lanes(|at| a[at] + b[at]);
        multiply_reals(a: Reals, b: Reals) -> Reals = _mm256_mul_ps or halves f32x4_mul,
            or lanes(|at| a[at] * b[at]);
        and(a: Longs, b: Longs) -> Longs = _mm256_and_si256,
            or lanes(|at| a[at] & b[at]);
        or(a: Longs, b: Longs) -> Longs = _mm256_or_si256,
            or lanes(|at| a[at] | b[at]);
        xor(a: Longs, b: Longs) -> Longs = _mm256_xor_si256,
            or lanes(|at| a[at] ^ b[at]);
        add_longs(a: Longs, b: Longs) -> Longs = _mm256_add_epi64,
            or lanes(|at| a[at].wrapping_add(b[at]));
        /// All ones where they are equal.
        equal_longs(a: Longs, b: Longs) -> Longs = _mm256_cmpeq_epi64,
            or lanes(|at| if a[at] == b[at] { !0 } else { 0 });
        shift_down(a: Longs, b: Longs) -> Longs = _mm256_srlv_epi64,
            or lanes(|at| a[at] >> b[at]);
        shift_up(a: Longs, b: Longs) -> Longs = _mm256_sllv_epi64,
            or lanes(|at| a[at] << b[at]);
        sign_bits(a: Bytes) -> u32 = _mm256_movemask_epi8,
            or sign_bits(a);
        repeat(pair: [i16; 2]) -> Shorts = _mm256_set1_epi32,
            or lanes(|at| pair[at % 2]);
        repeat_bytes(pair: [u8; 2]) -> Bytes = _mm256_set1_epi16,
            or lanes(|at| pair[at % 2]);
    }
}

impl Simd {
    /// One of `bytes`. An index would make the compiler take the vector apart wherever it is used.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn byte<const AT: i32>(self, bytes: Bytes) -> u8 {
        #[cfg(target_arch = "x86_64")]
        if self.wide {
            // SAFETY: `wide` vouches for AVX2.
            return unsafe { std::arch::x86_64::_mm256_extract_epi8::<AT>(bytemuck::cast(bytes)) }
                as u8;
        }
        bytes[AT as usize]
    }

    /// A bit for each of the first 32 words that is not zero.
    #[inline(always)]
    pub fn nonzero(self, words: &[u32]) -> u32 {
        #[cfg(target_arch = "x86_64")]
        if self.wide {
            let words = &words[..32];
            return self.sign_bits(lanes(|at| if words[at] != 0 { 0xff } else { 0 }));
        }
        nonzero(words)
    }
}

/// Four words of bits, which are worked on as one.
#[derive(Clone, Copy)]
pub(crate) struct Quad {
    pub simd: Simd,
    pub lanes: Longs,
}

impl Quad {
    #[inline(always)]
    pub fn new(simd: Simd, lanes: Longs) -> Self {
        Self { simd, lanes }
    }

    /// All ones in each lane that is zero.
    #[inline(always)]
    fn zeros(self) -> Self {
        Self { lanes: self.simd.equal_longs(self.lanes, [0; 4]), ..self }
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.simd.sign_bits(bytemuck::cast(self.zeros().lanes)) == !0
    }
}

macro_rules! quad_operators {
    ($($operator:ident $method:ident = $step:ident;)*) => {$(
        impl std::ops::$operator for Quad {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { lanes: self.simd.$step(self.lanes, other.lanes), ..self }
            }
        }
    )*};
}

quad_operators! {
    BitAnd bitand = and;
    BitOr bitor = or;
    BitXor bitxor = xor;
}

impl std::ops::Not for Quad {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::new(self.simd, [!0; 4])
    }
}

#[inline(always)]
fn sign_bits(bytes: Bytes) -> u32 {
    #[cfg(target_feature = "simd128")]
    {
        let word = |at: usize| u64::from_le_bytes(lanes(|byte| bytes[at + byte]));
        let half = |at| u32::from(halves::u8x16_bitmask(halves::u64x2(word(at), word(at + 8))));
        half(0) | half(16) << 16
    }
    #[cfg(target_arch = "aarch64")]
    {
        halves::sign_bits(bytes)
    }
    #[cfg(not(any(target_arch = "aarch64", target_feature = "simd128")))]
    (0..32).fold(0, |bits, at| bits | u32::from(bytes[at] >> 7) << at)
}

/// Starts to bring `value` into the cache.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it changes nothing that can be read.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(value).cast(), _MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: likewise.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
}

/// As `std::array::from_fn`, which a kernel cannot use: it is not always inlined, and what is
/// not inlined is compiled without the wide instructions.
#[inline(always)]
pub(crate) fn lanes<T: Copy + Default, const N: usize>(mut lane: impl FnMut(usize) -> T) -> [T; N] {
    let mut lanes = [T::default(); N];
    for (index, slot) in lanes.iter_mut().enumerate() {
        *slot = lane(index);
    }
    lanes
}

/// Rounds by adding 1.5 * 2^23, which unlike a cast works on a whole vector at once.
#[inline(always)]
pub(crate) fn rounded(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// A bit for each of the first 32 words that is not zero.
#[inline(always)]
pub(crate) fn nonzero(words: &[u32]) -> u32 {
    let mut flags = 0;
    for (index, &word) in words[..32].iter().enumerate() {
        flags |= if word != 0 { 1 << index } else { 0 };
    }
    flags
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use super::{Bytes, Simd};

    #[test]
    fn each_sign_bit_comes_from_its_byte() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let bytes: Bytes = std::array::from_fn(|_| random.u8(..));
            let bits = Simd::detect().run(|simd| simd.sign_bits(bytes));
            assert!((0..32).all(|at| (bits >> at & 1 == 1) == (bytes[at] >= 128)), "{bytes:?}");
        }
    }
}
