//! The innermost loops of the integer product, for AVX-512 and for AVX2.

#![allow(
    clippy::needless_range_loop,
    reason = "iterator adapters are not always inlined, and then the sums leave the registers, at four times the cost"
)]

use super::{Kernel, Line, TILE_ROWS, Tile, Width, Word, split};
use std::arch::x86_64::*;
use std::mem::transmute;

pub fn kernels() -> Vec<Kernel> {
    let (has_avx512, has_avx2) = (
        is_x86_feature_detected!("avx512f"),
        is_x86_feature_detected!("avx2"),
    );
    let has_wide_vnni = has_avx512 && is_x86_feature_detected!("avx512vnni");
    let kernel = |width, multiply_tile| Kernel {
        width,
        multiply_tile,
    };
    let mut kernels = Vec::new();
    if has_wide_vnni {
        kernels.push(kernel(Width::Eight, avx512::<true>));
        kernels.push(kernel(Width::Sixteen, avx512::<false>));
    }
    if has_avx2 && is_x86_feature_detected!("avxvnni") {
        kernels.push(kernel(Width::Eight, avx_vnni));
    }
    // Floats in wide registers are as fast as 16 bits in narrow ones.
    if has_avx2 && (has_wide_vnni || !has_avx512) {
        kernels.push(kernel(Width::Sixteen, avx2));
    }
    kernels
}

/// The whole tile fits in 16 of the 32 registers.
#[target_feature(enable = "avx512f,avx512vnni")]
fn avx512<const IN_BYTES: bool>(weights: &[Word], lines: &[Line], tile: &mut Tile) {
    let rows: [&[Word]; TILE_ROWS] = split(weights, lines.len());
    let mut sums = [[_mm512_setzero_si512(); 2]; TILE_ROWS];
    for step in 0..lines.len() {
        // SAFETY: both types are plain integers, of the same size in all.
        let halves = unsafe { transmute::<Line, [__m512i; 2]>(lines[step]) };
        for row in 0..TILE_ROWS {
            let weight = _mm512_set1_epi32(rows[row][step]);
            for half in 0..2 {
                sums[row][half] = if IN_BYTES {
                    _mm512_dpbusd_epi32(sums[row][half], halves[half], weight)
                } else {
                    _mm512_dpwssd_epi32(sums[row][half], halves[half], weight)
                };
            }
        }
    }
    // SAFETY: as above.
    *tile = unsafe { transmute::<[[__m512i; 2]; TILE_ROWS], Tile>(sums) };
}

#[target_feature(enable = "avx2")]
fn avx2(weights: &[Word], lines: &[Line], tile: &mut Tile) {
    in_narrow_registers(weights, lines, tile, |sum, line, weight| {
        _mm256_add_epi32(sum, _mm256_madd_epi16(line, weight))
    });
}

#[target_feature(enable = "avx2,avxvnni")]
fn avx_vnni(weights: &[Word], lines: &[Line], tile: &mut Tile) {
    in_narrow_registers(weights, lines, tile, |sum, line, weight| {
        _mm256_dpbusd_avx_epi32(sum, line, weight)
    });
}

/// There are only 16 registers, of half the width, so this takes a quarter of the tile at a time. Four rows share each
/// load of activations, which do not fit the level 1 cache.
#[inline(always)]
fn in_narrow_registers(
    weights: &[Word],
    lines: &[Line],
    tile: &mut Tile,
    multiply_add: impl Fn(__m256i, __m256i, __m256i) -> __m256i,
) {
    const ROWS: usize = 4;
    let groups = weights.chunks_exact(ROWS * lines.len());
    for (weights, target) in groups.zip(tile.as_chunks_mut::<ROWS>().0) {
        let rows: [&[Word]; ROWS] = split(weights, lines.len());
        for half in 0..2 {
            let mut sums: [[__m256i; 2]; ROWS] = bytemuck::Zeroable::zeroed();
            for step in 0..lines.len() {
                let [left, right] = bytemuck::cast::<_, [[__m256i; 2]; 2]>(lines[step].0)[half];
                for row in 0..ROWS {
                    let weight = bytemuck::cast([rows[row][step]; 8]);
                    sums[row] = [
                        multiply_add(sums[row][0], left, weight),
                        multiply_add(sums[row][1], right, weight),
                    ];
                }
            }
            for row in 0..ROWS {
                target[row].as_chunks_mut::<16>().0[half] = bytemuck::cast(sums[row]);
            }
        }
    }
}
