//! Matrix products in 16-bit integers, of which x86 processors multiply twice as many at a time as they do floats.
//!
//! Each row of weights and each token's column is scaled to the same length, [`LENGTH`], and rounded. No element is
//! larger than its vector's length, so each fits 16 bits, and no part of a dot product is larger than the product of
//! the lengths, so sums fit 32 bits. Rounding moves a vector by about three parts in 10,000, as half precision would,
//! whatever outliers it has. Sums of integers are exact, so every kernel gives the same result.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::activations::Activations;
use super::vectorised;
use super::weights::Tensor;
use rten_simd::SimdOp;
use rten_vecmath::SumSquare;

/// A little under `i16::MAX`, to leave room for rounding.
const LENGTH: f32 = 32_700.0;
/// The rows and columns of the part of a product that a kernel keeps in registers.
const TILE_ROWS: usize = 8;
const TILE_COLUMNS: usize = 32;

/// Two neighbouring elements of a vector. The processor multiplies two pairs and adds the results in one step.
type Pair = [i16; 2];
type Tile = [[i32; TILE_COLUMNS]; TILE_ROWS];

/// The same pair of features for each of a tile's tokens.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([Pair; TILE_COLUMNS]);

/// Rounded weights.
#[derive(Clone, Default)]
pub struct Rows {
    /// Padded to whole tiles. What the padding holds does not matter, as its sums are not used.
    pairs: Vec<Pair>,
    /// The pairs in a row.
    width: usize,
    /// What one unit of each row stands for.
    units: Vec<f32>,
    widened: Vec<f32>,
}

impl Rows {
    pub fn new(weight: Tensor, depth: usize) -> Self {
        let mut rows = Self::default();
        rows.fill(weight, depth);
        rows
    }

    /// Replaces the rows with those of `weight`, each `depth` long.
    pub fn fill(&mut self, weight: Tensor, depth: usize) {
        let count = weight.len() / depth;
        self.width = depth.div_ceil(2);
        let needed = count.next_multiple_of(TILE_ROWS) * self.width;
        self.pairs.resize(needed.max(self.pairs.len()), [0; 2]);
        self.units.clear();

        let targets = self.pairs.chunks_exact_mut(self.width).take(count);
        for (row, target) in targets.enumerate() {
            let source = weight.slice(row * depth..(row + 1) * depth);
            let source = source.singles(&mut self.widened);
            self.units.push(vectorised(
                #[inline(always)]
                || round_row(source, target.as_flattened_mut()),
            ));
        }
    }
}

/// Returns what one unit stands for.
#[inline(always)]
fn round_row(source: &[f32], target: &mut [i16]) -> f32 {
    let scale = scale_for(SumSquare::new(source).dispatch());
    for (target, value) in target.iter_mut().zip(source) {
        *target = round(value * scale);
    }
    scale.recip()
}

/// Rounded activations.
pub struct Columns {
    /// All the lines of the first tile of tokens, then of the second, and so on. The padding is zero.
    lines: Vec<Line>,
    /// What one unit of each column stands for.
    units: Vec<f32>,
}

impl Columns {
    pub fn new(input: &Activations) -> Self {
        vectorised(
            #[inline(always)]
            || Self::round(input),
        )
    }

    #[inline(always)]
    fn round(input: &Activations) -> Self {
        let mut scales = vec![0.0; input.columns];
        for row in input.rows() {
            for (squares, value) in scales.iter_mut().zip(row) {
                *squares += value * value;
            }
        }
        for squares in &mut scales {
            *squares = scale_for(*squares);
        }

        let height = input.height().div_ceil(2);
        let tiles = input.columns.div_ceil(TILE_COLUMNS);
        let mut lines = vec![Line([[0; 2]; TILE_COLUMNS]); tiles * height];
        let zeros = vec![0.0; input.columns];
        let mut rows = input.rows();
        for pair in 0..height {
            let upper = rows.next().unwrap_or(&zeros).chunks(TILE_COLUMNS);
            let lower = rows.next().unwrap_or(&zeros).chunks(TILE_COLUMNS);
            let parts = upper.zip(lower).zip(scales.chunks(TILE_COLUMNS));
            for (tile, ((upper, lower), scales)) in parts.enumerate() {
                let Line(targets) = &mut lines[tile * height + pair];
                unrolled(
                    scales.len(),
                    #[inline(always)]
                    |count| {
                        let (upper, lower, scales) =
                            (&upper[..count], &lower[..count], &scales[..count]);
                        for token in 0..count {
                            let scale = scales[token];
                            targets[token] =
                                [round(upper[token] * scale), round(lower[token] * scale)];
                        }
                    },
                );
            }
        }
        let units = scales.iter().map(|scale| scale.recip()).collect();
        Self { lines, units }
    }
}

/// The factor that gives a vector with this sum of squares the common length.
#[inline(always)]
fn scale_for(squares: f32) -> f32 {
    // The floor keeps the factor finite for a vector of zeros.
    LENGTH / squares.sqrt().max(1e-12)
}

/// The nearest integer. Adding 1.5 × 2²³ leaves it in the low bits, which vectorises where `as` does not.
#[inline(always)]
fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}

/// Multiplies a tile's rows of weights, one after another, by its lines of activations.
type MultiplyTile = unsafe fn(&[Pair], &[Line], &mut Tile);

/// A way to multiply that this processor has the instructions for.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(MultiplyTile);

impl Kernel {
    /// The fastest first. There are none where integers would be no faster than floats.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        return x86::kernels();
        #[cfg(not(target_arch = "x86_64"))]
        Vec::new()
    }

    /// Adds `weights` times `input` to `sum`, which has a row for each row of `weights`.
    pub fn add_product(self, weights: &Rows, input: &Columns, sum: &mut [f32]) {
        let columns = input.units.len();
        let mut tile = [[0; TILE_COLUMNS]; TILE_ROWS];
        for (index, lines) in input.lines.chunks_exact(weights.width).enumerate() {
            let tokens = index * TILE_COLUMNS..columns.min((index + 1) * TILE_COLUMNS);
            let column_units = &input.units[tokens.clone()];
            let row_tiles = weights.pairs.chunks_exact(TILE_ROWS * weights.width);
            let row_tiles = row_tiles.zip(weights.units.chunks(TILE_ROWS));
            for ((pairs, row_units), rows) in row_tiles.zip(sum.chunks_mut(TILE_ROWS * columns)) {
                // SAFETY: a `Kernel` is made only after its instructions have been detected.
                unsafe { (self.0)(pairs, lines, &mut tile) };
                vectorised(
                    #[inline(always)]
                    || {
                        let rows = rows.chunks_exact_mut(columns).zip(&tile).zip(row_units);
                        for ((row, products), unit) in rows {
                            add_scaled(&mut row[tokens.clone()], products, *unit, column_units);
                        }
                    },
                );
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], products: &[i32], row_unit: f32, column_units: &[f32]) {
    unrolled(
        sums.len(),
        #[inline(always)]
        |count| {
            let (products, column_units) = (&products[..count], &column_units[..count]);
            for token in 0..count {
                sums[token] += products[token] as f32 * row_unit * column_units[token];
            }
        },
    );
}

/// Calls `work` with `count`. For a whole tile that is a constant, and the loop becomes a few vector instructions.
#[inline(always)]
fn unrolled(count: usize, work: impl FnOnce(usize)) {
    if count == TILE_COLUMNS {
        work(TILE_COLUMNS);
    } else {
        work(count);
    }
}
