//! Weights and activations as integers.
//!
//! In 16 bits, each row of weights and each token's column is scaled to the same length, [`LENGTH`]. No element is larger than
//! its vector's length, so each fits, and no part of a dot product is larger than the product of the lengths, so sums fit 32
//! bits. Rounding moves a vector by about three parts in 10,000, whatever outliers it has.
//!
//! In 8 bits, a row's largest weight becomes 127. A token's features go from 0 for the least to 255 for the greatest, since
//! those that come out of a GELU are nearly all above zero.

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
        elements.div_ceil(if self == Self::Eight { 4 } else { 2 })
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
        vectorised(
            #[inline(always)]
            || match width {
                Width::Sixteen => Self::in_16_bits(input),
                Width::Eight => Self::in_8_bits(input),
            },
        )
    }

    #[inline(always)]
    fn in_16_bits(input: &Activations) -> Self {
        let mut squares = vec![0.0_f32; input.columns];
        for row in input.rows() {
            for (squares, value) in squares.iter_mut().zip(row) {
                *squares += value * value;
            }
        }
        let scale = |squares: &f32| LENGTH / squares.sqrt().max(TINY);
        Self::round::<2>(
            input,
            squares.iter().map(scale).collect(),
            vec![0.0; input.columns],
        )
    }

    #[inline(always)]
    fn in_8_bits(input: &Activations) -> Self {
        let (mut least, mut greatest) = (input.row(0).to_vec(), input.row(0).to_vec());
        for row in input.rows() {
            for ((least, greatest), value) in least.iter_mut().zip(&mut greatest).zip(row) {
                *least = least.min(*value);
                *greatest = greatest.max(*value);
            }
        }
        let scale = |(least, greatest): (&f32, &f32)| 255.0 / (greatest - least).max(TINY);
        Self::round::<4>(
            input,
            least.iter().zip(&greatest).map(scale).collect(),
            least,
        )
    }

    /// Packs `N` features in each word.
    #[inline(always)]
    fn round<const N: usize>(input: &Activations, scales: Vec<f32>, zeros: Vec<f32>) -> Self {
        let (height, bits) = (input.height(), 32 / N);
        let mut lines =
            Vec::with_capacity(input.columns.div_ceil(TILE_COLUMNS) * height.div_ceil(N));
        for start in (0..input.columns).step_by(TILE_COLUMNS) {
            unrolled(
                TILE_COLUMNS.min(input.columns - start),
                #[inline(always)]
                |count| {
                    let (scales, zeros) = (&scales[start..][..count], &zeros[start..][..count]);
                    for first in (0..height).step_by(N) {
                        let mut words = [0; TILE_COLUMNS];
                        for part in 0..N.min(height - first) {
                            let values = &input.row(first + part)[start..][..count];
                            for token in 0..count {
                                let integer = round((values[token] - zeros[token]) * scales[token]);
                                words[token] |= (integer & ((1 << bits) - 1)) << (part * bits);
                            }
                        }
                        lines.push(Line(words));
                    }
                },
            );
        }
        let units = scales.iter().map(|scale| scale.recip()).collect();
        Self {
            lines,
            units,
            zeros,
        }
    }
}

/// Rounds into the low 16 bits of the result by adding 1.5 × 2²³, which vectorises where `as` does not.
#[inline(always)]
fn round(value: f32) -> i32 {
    (value + 12_582_912.0).to_bits() as i32
}
