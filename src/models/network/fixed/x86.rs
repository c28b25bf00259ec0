//! The innermost loops of the integer product, for AVX-512 and for AVX2.

#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined, and then the sums leave the registers, at four times the cost"
)]

use super::{Kernel, Line, Pair, TILE_ROWS, Tile};
use std::arch::x86_64::*;

use std::mem::transmute;

pub fn kernels() -> Vec<Kernel> {
    let has_avx512 = is_x86_feature_detected!("avx512f");
    let mut kernels = Vec::new();
    if has_avx512 && is_x86_feature_detected!("avx512vnni") {
        kernels.push(Kernel(avx512));
    } else if has_avx512 {
        // Its floats in wide registers are as fast as integers in narrow ones.
        return kernels;
    }
    if is_x86_feature_detected!("avx2") {
        kernels.push(Kernel(avx2));
    }
    kernels
}

/// The whole tile fits in 16 of the 32 registers.
#[target_feature(enable = "avx512f,avx512vnni")]
fn avx512(weights: &[Pair], lines: &[Line], tile: &mut Tile) {
    let rows: [&[Pair]; TILE_ROWS] = split(weights, lines.len());
    let mut sums = [[_mm512_setzero_si512(); 2]; TILE_ROWS];
    for step in 0..lines.len() {
        // SAFETY: both types are plain integers, of the same size in all.
        let [left, right] = unsafe { transmute::<Line, [__m512i; 2]>(lines[step]) };
        for row in 0..TILE_ROWS {
            let weight = _mm512_set1_epi32(joined(rows[row][step]));
            sums[row][0] = _mm512_dpwssd_epi32(sums[row][0], left, weight);
            sums[row][1] = _mm512_dpwssd_epi32(sums[row][1], right, weight);
        }
    }
    // SAFETY: as above.
    *tile = unsafe { transmute::<[[__m512i; 2]; TILE_ROWS], Tile>(sums) };
}

/// There are only 16 registers, of half the width, so this takes a quarter of the tile at a time. Four rows share each
/// load of activations, which do not fit the level 1 cache.
#[target_feature(enable = "avx2")]
fn avx2(weights: &[Pair], lines: &[Line], tile: &mut Tile) {
    const ROWS: usize = 4;
    let groups = weights.chunks_exact(ROWS * lines.len());
    for (weights, target) in groups.zip(tile.as_chunks_mut::<ROWS>().0) {
        let rows: [&[Pair]; ROWS] = split(weights, lines.len());
        for half in 0..2 {
            let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
            for step in 0..lines.len() {
                // SAFETY: both types are plain integers, of the same size in all, and a line is aligned for either.
                let [left, right] =
                    unsafe { transmute::<&Line, &[[__m256i; 2]; 2]>(&lines[step]) }[half];
                for row in 0..ROWS {
                    let weight = _mm256_set1_epi32(joined(rows[row][step]));
                    sums[row][0] = _mm256_add_epi32(sums[row][0], _mm256_madd_epi16(left, weight));
                    sums[row][1] = _mm256_add_epi32(sums[row][1], _mm256_madd_epi16(right, weight));
                }
            }
            for row in 0..ROWS {
                // SAFETY: both types are plain integers, of the same size in all.
                target[row].as_chunks_mut().0[half] =
                    unsafe { transmute::<[__m256i; 2], [i32; 16]>(sums[row]) };
            }
        }
    }
}

/// Rows whose length the compiler knows, so that it checks no index in the loop.
#[inline(always)]
fn split<const ROWS: usize>(weights: &[Pair], width: usize) -> [&[Pair]; ROWS] {
    let mut rows = [&weights[..width]; ROWS];
    for row in 1..ROWS {
        rows[row] = &weights[row * width..][..width];
    }
    rows
}

#[inline(always)]
fn joined(pair: Pair) -> i32 {
    // SAFETY: both types are plain integers, of the same size in all.
    unsafe { transmute::<Pair, i32>(pair) }
}
