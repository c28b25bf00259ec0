//! The innermost loop of the integer product, for ARM's dot products of bytes.

#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined, and then the sums leave the registers"
)]

use super::{Kernel, Line, TILE_ROWS, Tile, Width, Word, split};
use std::arch::aarch64::*;
use std::mem::transmute;

pub fn kernels() -> Vec<Kernel> {
    let kernel = Kernel {
        width: Width::Eight,
        multiply_tile: dot_products,
    };
    Vec::from_iter(std::arch::is_aarch64_feature_detected!("dotprod").then_some(kernel))
}

/// This takes a quarter of the tile at a time, in 16 of the 32 registers.
///
/// Both sides of `sdot` are signed. So 128 is taken from each activation, and 128 times the row's sum is added at the end.
#[target_feature(enable = "neon,dotprod")]
fn dot_products(weights: &[Word], lines: &[Line], tile: &mut Tile) {
    let rows: [&[Word]; TILE_ROWS] = split(weights, lines.len());
    let sum_of = |row: &[Word]| {
        bytemuck::cast_slice::<_, i8>(row)
            .iter()
            .map(|byte| i32::from(*byte))
            .sum::<i32>()
    };
    let corrections = rows.map(|row| vdupq_n_s32(128 * sum_of(row)));
    for quarter in 0..4 {
        let mut sums = corrections.map(|correction| [correction; 2]);
        for step in 0..lines.len() {
            // SAFETY: both types are plain integers, of the same size in all, and a line is aligned for either.
            let [left, right] =
                unsafe { transmute::<&Line, &[[int8x16_t; 2]; 4]>(&lines[step]) }[quarter];
            let (left, right) = (
                veorq_s8(left, vdupq_n_s8(i8::MIN)),
                veorq_s8(right, vdupq_n_s8(i8::MIN)),
            );
            for row in 0..TILE_ROWS {
                let weight = vreinterpretq_s8_s32(vdupq_n_s32(rows[row][step]));
                sums[row] = [
                    sdot(sums[row][0], left, weight),
                    sdot(sums[row][1], right, weight),
                ];
            }
        }
        for row in 0..TILE_ROWS {
            // SAFETY: both types are plain integers, of the same size in all.
            tile[row].as_chunks_mut().0[quarter] =
                unsafe { transmute::<[int32x4_t; 2], [i32; 8]>(sums[row]) };
        }
    }
}

/// The `sdot` instruction, whose intrinsic is not yet in stable Rust.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn sdot(mut sums: int32x4_t, left: int8x16_t, right: int8x16_t) -> int32x4_t {
    // SAFETY: the instruction touches only these registers.
    unsafe {
        std::arch::asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) left, in(vreg) right,
            options(pure, nomem, nostack),
        );
    }
    sums
}
