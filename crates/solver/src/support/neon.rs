//! The steps of `simd.rs` on Arm's vectors of 16 bytes, under the names that WebAssembly gives them.

#![allow(unsafe_code, reason = "the compiler does not find these instructions")]

use std::arch::aarch64::*;

use bytemuck::cast;

pub type Half = uint8x16_t;

macro_rules! single_instructions {
    ($($name:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        pub fn $name(a: Half, b: Half) -> Half {
            // SAFETY: NEON is always there, and the instruction touches no memory.
            cast(unsafe { $instruction(cast(a), cast(b)) })
        }
    )*};
}

single_instructions! {
    i8x16_add_sat = vqaddq_s8;
    i8x16_sub = vsubq_s8;
    i8x16_max = vmaxq_s8;
    i16x8_add = vaddq_s16;
    i16x8_add_sat = vqaddq_s16;
    i16x8_sub = vsubq_s16;
    i16x8_mul = vmulq_s16;
    i16x8_q15mulr_sat = vqrdmulhq_s16;
    i16x8_max = vmaxq_s16;
    i16x8_min = vminq_s16;
    i32x4_add = vaddq_s32;
    f32x4_add = vaddq_f32;
    f32x4_mul = vmulq_f32;
}

/// The bytes of `a` are below 128, so they may be taken as signed.
#[inline(always)]
pub fn multiply_byte_pairs(a: Half, b: Half) -> Half {
    let (a, b): (int8x16_t, int8x16_t) = (cast(a), cast(b));
    // SAFETY: as above.
    cast(unsafe { vpaddq_s16(vmull_s8(vget_low_s8(a), vget_low_s8(b)), vmull_high_s8(a, b)) })
}

#[inline(always)]
pub fn i32x4_dot_i16x8(a: Half, b: Half) -> Half {
    let (a, b): (int16x8_t, int16x8_t) = (cast(a), cast(b));
    // SAFETY: as above.
    cast(unsafe { vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b)) })
}

/// No one instruction gathers them. Each negative byte becomes its own bit, and neighbours are added up.
#[inline(always)]
pub fn sign_bits(bytes: [u8; 32]) -> u32 {
    let [low, high]: [int8x16_t; 2] = cast(bytes);
    let bits: Half = cast([0x8040_2010_0804_0201_u64; 2]);
    // SAFETY: as above.
    unsafe {
        let twos = vpaddq_u8(vandq_u8(vcltzq_s8(low), bits), vandq_u8(vcltzq_s8(high), bits));
        let fours = vpaddq_u8(twos, twos);
        vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours)))
    }
}
