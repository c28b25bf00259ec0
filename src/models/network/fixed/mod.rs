//! Matrix products in integers, which processors multiply two or four times as fast as floats.
//!
//! [`rounding`] turns the weights and the activations into integers, and a kernel multiplies them a tile at a time.
//! Sums of integers are exact, so every kernel of one width gives the same result.

#[cfg(target_arch = "aarch64")]
mod arm;
mod hadamard;
mod rounding;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use rounding::{Columns, Rows};

use super::vectorised;

/// The rows and columns of the part of a product that a kernel keeps in registers.
const TILE_ROWS: usize = 8;
const TILE_COLUMNS: usize = 32;

/// Two or four neighbouring elements of a vector. The processor multiplies two words and adds the results in one step.
type Word = i32;
type Tile = [[i32; TILE_COLUMNS]; TILE_ROWS];

/// One [`Word`] for each token of a tile, all for the same features.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([Word; TILE_COLUMNS]);

/// The size of the integers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    /// As exact as half precision.
    Sixteen,
    /// Twice as fast, where the processor has dot products of bytes. A result moves by about one part in a hundred.
    Eight,
    /// Eight bits after a rotation, which costs a little time and makes the error several times smaller.
    RotatedEight,
}

/// A way to multiply that this processor has the instructions for.
#[derive(Clone, Copy, Debug)]
pub struct Kernel {
    pub width: Width,
    /// Multiplies a tile's rows of weights, one after another, by its lines of activations.
    multiply_tile: unsafe fn(&[Word], &[Line], &mut Tile),
}

impl Kernel {
    /// The supported kernels, fastest first. Empty where integers would be no faster than floats.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        return x86::kernels();
        #[cfg(target_arch = "aarch64")]
        return arm::kernels();
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        Vec::new()
    }

    /// Fills the rows of `result` with `weights` times `input`, plus a bias for each row of `weights`.
    ///
    /// `upcoming` are the weights of the next call. They are fetched from memory a little at a time, while the kernel works.
    pub fn multiply(
        self,
        weights: &Rows,
        upcoming: Option<&Rows>,
        bias: &[f32],
        input: &Columns,
        result: &mut [f32],
    ) {
        let tiles =
            input.lines.len() / weights.words_in_row * weights.units.len().div_ceil(TILE_ROWS);
        let upcoming = upcoming.map_or(&[][..], |rows| &rows.words);
        let mut upcoming = upcoming.chunks(upcoming.len() / tiles + 1);
        vectorised(
            #[inline(always)]
            || {
                let mut tile = [[0; TILE_COLUMNS]; TILE_ROWS];
                for (index, lines) in input.lines.chunks_exact(weights.words_in_row).enumerate() {
                    for first_row in (0..weights.units.len()).step_by(TILE_ROWS) {
                        let words =
                            &weights.words[first_row * lines.len()..][..TILE_ROWS * lines.len()];
                        prefetch(upcoming.next().unwrap_or_default());
                        // SAFETY: a `Kernel` is made only after its instructions have been detected.
                        unsafe { (self.multiply_tile)(words, lines, &mut tile) };
                        write_tile(
                            &tile,
                            [first_row, index * TILE_COLUMNS],
                            weights,
                            bias,
                            input,
                            result,
                        );
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn prefetch(_words: &[Word]) {
    #[cfg(target_arch = "x86_64")]
    for cache_line in _words.chunks(16) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 processor has this instruction, and it changes no memory.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(cache_line.as_ptr().cast()) };
    }
}

/// Converts a tile's integers back to floats, and writes them to their place in `result`.
#[inline(always)]
fn write_tile(
    tile: &Tile,
    [first_row, first_token]: [usize; 2],
    weights: &Rows,
    bias: &[f32],
    input: &Columns,
    result: &mut [f32],
) {
    let columns = input.units.len();
    unrolled(
        TILE_COLUMNS.min(columns - first_token),
        #[inline(always)]
        |count| {
            let (units, zeros) = (
                &input.units[first_token..][..count],
                &input.zeros[first_token..][..count],
            );
            for row in first_row..weights.units.len().min(first_row + TILE_ROWS) {
                let (unit, total, bias) = (weights.units[row], weights.totals[row], bias[row]);
                let products = &tile[row - first_row][..count];
                let targets = &mut result[row * columns + first_token..][..count];
                for token in 0..count {
                    targets[token] = products[token] as f32 * units[token] * unit
                        + (zeros[token] * total + bias);
                }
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

/// Splits `weights` into rows of a length that the compiler knows, so a kernel's loop has no bounds checks.
#[inline(always)]
fn split<const ROWS: usize>(weights: &[Word], length: usize) -> [&[Word]; ROWS] {
    std::array::from_fn(|row| &weights[row * length..][..length])
}
