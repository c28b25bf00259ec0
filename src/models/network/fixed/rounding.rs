//! Weights and activations as integers.
//!
//! In 16 bits, each row of weights and each token's column is scaled to the same length, [`LENGTH`]. No element is larger than
//! its vector's length, so each fits, and no part of a dot product is larger than the product of the lengths, so sums fit 32
//! bits. Rounding moves a vector by about three parts in 10,000, whatever outliers it has.
//!
//! In 8 bits, a row's largest weight becomes 127. A token's features go from 0 for the least to 255 for the greatest, since
//! those that come out of a GELU are nearly all above zero. One outlier makes the steps coarse for all the rest, which
//! a [`hadamard`] rotation prevents.

use super::hadamard;
use super::{Line, TILE_COLUMNS, TILE_ROWS, Width, Word, unrolled};
use crate::models::network::activations::Activations;
use crate::models::network::vectorised;
use crate::models::network::weights::Tensor;
use rten_simd::SimdOp;
use rten_vecmath::{MinMax, SumSquare};

/// A little under `i16::MAX`, to leave room for rounding.
const LENGTH: f32 = 32_700.0;
/// Keeps a scale finite for a vector of zeros.
const TINY: f32 = 1e-12;

impl Width {
    fn words_for(self, elements: usize) -> usize {
        elements.div_ceil(if self == Self::Sixteen { 2 } else { 4 })
    }
}

/// Rounded weights.
#[derive(Clone, Default)]
pub struct Rows {
    /// Padded to whole tiles. The padding's value does not matter: it is multiplied by zero, or its sums are unused.
    pub(super) words: Vec<Word>,
    pub(super) words_in_row: usize,
    /// For each row, the real value of one integer step.
    pub(super) units: Vec<f32>,
    /// The sum of each row, which is multiplied by a column's entry in `zeros`.
    pub(super) totals: Vec<f32>,
    widened: Vec<f32>,
    rotated: Vec<f32>,
}

impl Rows {
    /// Replaces the rows with those of `weight`, each `depth` long.
    pub fn fill(&mut self, width: Width, weight: Tensor, depth: usize) {
        let count = weight.len() / depth;
        self.words_in_row = width.words_for(depth);
        let needed = count.next_multiple_of(TILE_ROWS) * self.words_in_row;
        self.words.resize(needed.max(self.words.len()), 0);
        self.units.clear();
        self.totals.clear();

        let targets = self.words.chunks_exact_mut(self.words_in_row).take(count);
        for (row, target) in targets.enumerate() {
            let source = weight.slice(row * depth..(row + 1) * depth);
            let source = source.singles(&mut self.widened);
            let (scale, total) = vectorised(
                #[inline(always)]
                || match width {
                    Width::Sixteen => (round_row_to_16(source, target), 0),
                    Width::Eight => round_row_to_8(source, target),
                    Width::RotatedEight => {
                        self.rotated.clear();
                        self.rotated.extend_from_slice(source);
                        hadamard::rotate::<1>(self.rotated.as_chunks_mut().0);
                        round_row_to_8(&self.rotated, target)
                    }
                },
            );
            self.units.push(scale.recip());
            self.totals.push(total as f32 / scale);
        }
    }
}

/// Returns the scale.
#[inline(always)]
fn round_row_to_16(source: &[f32], target: &mut [Word]) -> f32 {
    let scale = LENGTH / SumSquare::new(source).dispatch().sqrt().max(TINY);
    for (target, value) in bytemuck::cast_slice_mut::<_, i16>(target)
        .iter_mut()
        .zip(source)
    {
        *target = round(value * scale) as i16;
    }
    scale
}

/// Returns the scale, and the sum of the integers.
#[inline(always)]
fn round_row_to_8(source: &[f32], target: &mut [Word]) -> (f32, i32) {
    let (least, greatest) = MinMax::new(source).dispatch();
    let (scale, mut total) = (127.0 / greatest.max(-least).max(TINY), 0);
    for (target, value) in bytemuck::cast_slice_mut::<_, i8>(target)
        .iter_mut()
        .zip(source)
    {
        *target = round(value * scale) as i8;
        total += i32::from(*target);
    }
    (scale, total)
}

/// Rounded activations.
pub struct Columns {
    /// All the lines of the first tile of tokens, then of the second, and so on. The padding is zero.
    pub(super) lines: Vec<Line>,
    /// For each column, the real value of one integer step.
    pub(super) units: Vec<f32>,
    /// For each column, the real value of the integer 0.
    pub(super) zeros: Vec<f32>,
}

impl Columns {
    pub fn new(width: Width, input: &Activations) -> Self {
        let tiles = input.columns.div_ceil(TILE_COLUMNS);
        let mut columns = Self {
            lines: Vec::with_capacity(tiles * width.words_for(input.height())),
            units: Vec::new(),
            zeros: Vec::new(),
        };
        let mut tile = vec![[0.0; TILE_COLUMNS]; input.height()];
        for start in (0..input.columns).step_by(TILE_COLUMNS) {
            vectorised(
                #[inline(always)]
                || {
                    copy_tile(input, start, &mut tile);
                    columns.push(width, &mut tile);
                },
            );
        }
        columns.units.truncate(input.columns);
        columns
    }

    #[inline(always)]
    fn push(&mut self, width: Width, tile: &mut [Tokens]) {
        match width {
            Width::Sixteen => self.push_in_16_bits(tile),
            Width::Eight => self.push_in_8_bits(tile),
            Width::RotatedEight => {
                hadamard::rotate(tile);
                self.push_in_8_bits(tile);
            }
        }
    }

    #[inline(always)]
    fn push_in_16_bits(&mut self, tile: &[Tokens]) {
        let mut squares = [0.0_f32; TILE_COLUMNS];
        for values in tile {
            for token in 0..TILE_COLUMNS {
                squares[token] += values[token] * values[token];
            }
        }
        let scales = squares.map(|squares| LENGTH / squares.sqrt().max(TINY));
        self.push_rounded::<2>(tile, scales, [0.0; TILE_COLUMNS]);
    }

    #[inline(always)]
    fn push_in_8_bits(&mut self, tile: &[Tokens]) {
        let (mut least, mut greatest) = (tile[0], tile[0]);
        for values in tile {
            for token in 0..TILE_COLUMNS {
                least[token] = least[token].min(values[token]);
                greatest[token] = greatest[token].max(values[token]);
            }
        }
        let scales =
            std::array::from_fn(|token| 255.0 / (greatest[token] - least[token]).max(TINY));
        self.push_rounded::<4>(tile, scales, least);
    }

    /// Packs `N` features in each word.
    #[inline(always)]
    fn push_rounded<const N: usize>(&mut self, tile: &[Tokens], scales: Tokens, zeros: Tokens) {
        let bits = 32 / N;
        for features in tile.chunks(N) {
            let mut words = [0; TILE_COLUMNS];
            for (part, values) in features.iter().enumerate() {
                for token in 0..TILE_COLUMNS {
                    let integer = round((values[token] - zeros[token]) * scales[token]);
                    words[token] |= (integer & ((1 << bits) - 1)) << (part * bits);
                }
            }
            self.lines.push(Line(words));
        }
        self.units.extend(scales.map(f32::recip));
        self.zeros.extend(zeros);
    }
}

/// One feature of each token of a tile.
type Tokens = [f32; TILE_COLUMNS];

/// Copies a tile's columns, so that the passes over them stay in the cache. Columns past the last become zero.
#[inline(always)]
fn copy_tile(input: &Activations, start: usize, tile: &mut [Tokens]) {
    unrolled(
        TILE_COLUMNS.min(input.columns - start),
        #[inline(always)]
        |count| {
            for (target, row) in tile.iter_mut().zip(input.rows()) {
                target[..count].copy_from_slice(&row[start..][..count]);
                target[count..].fill(0.0);
            }
        },
    );
}

/// Rounds into the low 16 bits of the result by adding 1.5 × 2²³, which vectorises where `as` does not.
#[inline(always)]
fn round(value: f32) -> i32 {
    (value + 12_582_912.0).to_bits() as i32
}
