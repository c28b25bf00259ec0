//! Linear layers, which take nearly all of a network's time.
//!
//! An input is packed once for the kernel, and may then go through several layers. Each layer is cut into tasks of a
//! few rows of weights, which run in parallel.

use super::activations::{Activations, view};
use super::broken;
use super::fixed::{self, Width};
use super::vectorised;
use super::weights::{Kept, Tensor};
use crate::base::error::Result;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu};
use std::cell::Cell;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// A multiple of every kernel's tile, and few enough to stay in the level 2 cache.
pub const ROWS_PER_TASK: usize = 48;

thread_local! {
    /// Taken while in use rather than borrowed, as a thread that waits on a product may start another.
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// A task's weights, in the form that its kernel reads, and its result.
#[derive(Default)]
struct Scratch {
    widened: Vec<f32>,
    rounded: fixed::Rows,
    result: Vec<f32>,
}

/// The arithmetic of the products.
#[derive(Clone, Copy, Debug)]
pub enum Precision {
    /// 32-bit floating point.
    Single,
    /// Integers of 16 or 8 bits, which are two or four times as fast.
    Fixed(fixed::Kernel),
}

impl Precision {
    /// For a network that is sensitive to rounding.
    pub fn exact() -> Self {
        Self::fastest_of(&[Width::Sixteen])
    }

    /// For the reader, whose answers should hardly depend on the processor.
    pub fn close() -> Self {
        let mut precision = Self::fastest();
        if let Self::Fixed(kernel) = &mut precision
            && kernel.width == Width::Eight
        {
            kernel.width = Width::RotatedEight;
        }
        precision
    }

    /// For embeddings: 8 bits move one by far less than the angle between any two texts.
    pub fn fastest() -> Self {
        Self::fastest_of(&[Width::Eight, Width::Sixteen])
    }

    fn fastest_of(widths: &[Width]) -> Self {
        // A debug build optimises the library that has the floating-point kernel, but not this crate.
        // Unit tests use the slow kernel anyway, so that the one that ships is compared with the reference.
        if cfg!(debug_assertions) && !cfg!(test) {
            return Self::Single;
        }
        let mut kernels = fixed::Kernel::available().into_iter();
        kernels
            .find(|kernel| widths.contains(&kernel.width))
            .map_or(Self::Single, Self::Fixed)
    }

    pub fn pack(self, input: &Activations) -> Result<Packed> {
        let layout = match self {
            Self::Single => {
                let whole = input.view(0..input.height(), 0..input.columns)?;
                Layout::Single(GemmExecutor::<f32>::new().prepack_b(whole))
            }
            Self::Fixed(kernel) => Layout::Fixed(kernel, fixed::Columns::new(kernel.width, input)),
        };
        Ok(Packed {
            layout,
            depth: input.height(),
            columns: input.columns,
        })
    }
}

/// A layer's input, laid out for a kernel.
pub struct Packed {
    layout: Layout,
    depth: usize,
    columns: usize,
}

enum Layout {
    Single(PackedBMatrix<f32>),
    Fixed(fixed::Kernel, fixed::Columns),
}

/// A matrix of weights, a row an output, and a bias for each output.
pub struct Linear<'a> {
    pub weight: Tensor<'a>,
    pub bias: Vec<f32>,
    /// A cache of the rounded weights. Without it, they are rounded again for each batch.
    pub kept: Option<&'a Kept>,
}

impl Linear<'_> {
    pub fn apply(&self, input: &Packed) -> Result<Activations> {
        self.apply_then(input, |_| {})
    }

    pub fn apply_with_gelu(&self, input: &Packed) -> Result<Activations> {
        self.apply_then(input, |values| Gelu {}.map_mut(values))
    }

    /// With the approximation of GELU by `tanh`, which T5 was trained with.
    pub fn apply_with_approximate_gelu(&self, input: &Packed) -> Result<Activations> {
        self.apply_then(input, |values| ApproxGelu {}.map_mut(values))
    }

    fn apply_then(&self, input: &Packed, activate: fn(&mut [f32])) -> Result<Activations> {
        let mut output = Activations::zeros(self.bias.len(), input.columns);
        self.run(input, &mut output, |target, result| {
            activate(result);
            target.copy_from_slice(result);
        })?;
        Ok(output)
    }

    /// Adds the result to what `sum` holds, as a residual connection does.
    pub fn add_to(&self, input: &Packed, sum: &mut Activations) -> Result<()> {
        self.run(input, sum, |sums, result| {
            combine(sums, result, |sum, value| sum + value)
        })
    }

    /// Multiplies each of `gates` by its element of the result.
    pub fn multiply_into(&self, input: &Packed, gates: &mut Activations) -> Result<()> {
        self.run(input, gates, |gates, result| {
            combine(gates, result, |gate, value| gate * value)
        })
    }

    /// `store` gets each task's rows of `output`, and its result while that is still in the cache.
    fn run(
        &self,
        input: &Packed,
        output: &mut Activations,
        store: impl Fn(&mut [f32], &mut [f32]) + Sync,
    ) -> Result<()> {
        let tasks = output.values.par_chunks_mut(ROWS_PER_TASK * input.columns);
        tasks.enumerate().try_for_each(|(task, rows)| {
            let mut scratch = SCRATCH.take();
            scratch.result.resize(rows.len(), 0.0);
            self.run_task(task, input, &mut scratch)?;
            store(rows, &mut scratch.result);
            SCRATCH.set(scratch);
            Result::<()>::Ok(())
        })?;
        if let (Layout::Fixed(..), Some(kept)) = (&input.layout, self.kept) {
            kept.release_source();
        }
        Ok(())
    }

    /// Fills `scratch.result` with one task's weights times `input`, plus their biases.
    fn run_task(&self, task: usize, input: &Packed, scratch: &mut Scratch) -> Result<()> {
        let result = &mut scratch.result;
        let (rows, depth) = (result.len() / input.columns, input.depth);
        let start = task * ROWS_PER_TASK * depth;
        let weight = self.weight.slice(start..start + rows * depth);
        let bias = &self.bias[task * ROWS_PER_TASK..];
        match (&input.layout, self.kept) {
            (Layout::Single(packed), _) => {
                for (row, bias) in result.chunks_exact_mut(input.columns).zip(bias) {
                    row.fill(*bias);
                }
                let weight = view(weight.singles(&mut scratch.widened), [rows, depth], depth)?;
                let (left, right) = (GemmInputA::Unpacked(weight), GemmInputB::Packed(packed));
                let adding = GemmOptions {
                    beta: 1.0,
                    ..GemmOptions::default()
                };
                let executor = GemmExecutor::<f32>::new();
                executor.gemm(result, left, right, adding).map_err(broken)?;
            }
            (Layout::Fixed(kernel, input), Some(kept)) => {
                let rounded = kept.tasks[task].get_or_init(|| {
                    let mut rows = fixed::Rows::default();
                    rows.fill(kernel.width, weight, depth);
                    rows
                });
                let upcoming = kept.tasks.get(task + 1).and_then(OnceLock::get);
                kernel.multiply(rounded, upcoming, bias, input, result);
            }
            (Layout::Fixed(kernel, input), None) => {
                scratch.rounded.fill(kernel.width, weight, depth);
                kernel.multiply(&scratch.rounded, None, bias, input, result);
            }
        }
        Ok(())
    }
}

fn combine(targets: &mut [f32], values: &[f32], operation: impl Fn(f32, f32) -> f32) {
    vectorised(
        #[inline(always)]
        || {
            for (target, value) in targets.iter_mut().zip(values) {
                *target = operation(*target, *value);
            }
        },
    );
}

/// Times a layer of a typical size on all cores, which takes some hundredths of a second.
pub fn multiplications_per_second(precision: Precision) -> Result<f64> {
    const SIZE: usize = 768;
    const TOKENS: usize = 384;
    let weight = vec![1.0; SIZE * SIZE];
    let layer = Linear {
        weight: Tensor::Single(&weight),
        bias: vec![0.0; SIZE],
        kept: None,
    };
    let mut output = Activations::zeros(SIZE, TOKENS);
    let input = precision.pack(&output)?;
    // The first run starts the threads.
    layer.add_to(&input, &mut output)?;

    let start = Instant::now();
    let mut runs = 0;
    while start.elapsed() < Duration::from_millis(50) {
        layer.add_to(&input, &mut output)?;
        runs += 1;
    }
    Ok((runs * SIZE * SIZE * TOKENS) as f64 / start.elapsed().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;
    use rten_simd::f16;

    /// Sizes that fill no tile.
    const OUTPUTS: usize = ROWS_PER_TASK + 5;
    const INPUTS: usize = 301;
    const COLUMNS: usize = 35;

    fn small_numbers(count: usize, period: usize) -> Vec<f32> {
        let number = |index| (index % period) as f32 - 3.0;
        (0..count).map(number).collect()
    }

    fn fixed_precisions() -> impl Iterator<Item = (Precision, f32)> {
        let with_tolerance = |precision| match precision {
            Precision::Fixed(kernel) if kernel.width != Width::Sixteen => (precision, 3e-3),
            _ => (precision, 1e-4),
        };
        let available = fixed::Kernel::available().into_iter().map(Precision::Fixed);
        available.chain([Precision::close()]).map(with_tolerance)
    }

    /// The largest difference from the definition, as a share of the largest that a product could be.
    fn error(precision: Precision, weight: &[f32], values: Vec<f32>) -> f32 {
        let halves: Vec<_> = weight.iter().map(|&value| f16::from_f32(value)).collect();
        let linear = Linear {
            weight: Tensor::Half(&halves),
            bias: small_numbers(OUTPUTS, 5),
            kept: None,
        };
        let input = Activations {
            values,
            columns: COLUMNS,
        };
        let packed = precision.pack(&input).unwrap();
        let mut twice = linear.apply(&packed).unwrap();
        let kept = Kept::new(OUTPUTS, None);
        let linear = Linear {
            kept: Some(&kept),
            ..linear
        };
        linear.add_to(&packed, &mut twice).unwrap();

        let length = |vector: &[f32]| vector.iter().map(|value| value * value).sum::<f32>().sqrt();
        let mut worst: f32 = 0.0;
        for (row, weights) in weight.chunks(INPUTS).enumerate() {
            for column in 0..COLUMNS {
                let token = input.select(&[column]).values;
                let product: f32 = weights.iter().zip(&token).map(|(a, b)| a * b).sum();
                let difference = twice.row(row)[column] / 2.0 - (product + linear.bias[row]);
                assert!(difference.is_finite());
                worst = worst.max(difference.abs() / (1.0 + length(weights) * length(&token)));
            }
        }
        worst
    }

    #[test]
    fn a_linear_layer_equals_its_definition() {
        let weight = small_numbers(OUTPUTS * INPUTS, 7);
        let input = small_numbers(INPUTS * COLUMNS, 11);
        assert_eq!(error(Precision::Single, &weight, input.clone()), 0.0);
        for (precision, tolerance) in fixed_precisions() {
            let error = error(precision, &weight, input.clone());
            assert!(error < tolerance, "{precision:?}: {error}");
        }
    }

    #[test]
    fn integers_survive_parallel_vectors_outliers_and_zeros() {
        let alike = |count| vec![1000.0; count];
        let mut outliers = vec![0.0; INPUTS * COLUMNS];
        outliers[..COLUMNS - 1].fill(-1e6);
        for (precision, _) in fixed_precisions() {
            // Equal features are a rotation's worst case, since it gathers them into one.
            let tolerance = match precision {
                Precision::Fixed(kernel) if kernel.width == Width::RotatedEight => 3e-3,
                _ => 1e-3,
            };
            for input in [alike(INPUTS * COLUMNS), outliers.clone()] {
                let error = error(precision, &alike(OUTPUTS * INPUTS), input);
                assert!(error < tolerance, "{precision:?}: {error}");
            }
        }
    }
}
