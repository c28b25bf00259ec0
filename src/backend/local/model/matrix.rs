//! Activations, and the products and norms over them.
//!
//! Activations hold a row a feature and a column a token. That makes the weights the left operand of every product,
//! which the kernels read in place, so the published half-precision file serves as it is and needs no converted copy.

use super::broken;
use crate::error::Result;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::ops::{BitOps, Extend};
use rten_simd::{Isa, SimdOp, SimdUnaryOp, f16};
use rten_tensor::Matrix;
use rten_vecmath::Gelu;
use std::cell::Cell;
use std::ops::Range;

/// Weight rows widened at a time: a multiple of every kernel's tile, and few enough to stay in the level 2 cache.
const ROWS_PER_TASK: usize = 48;
const NORM_EPSILON: f32 = 1e-7;

thread_local! {
    /// Taken while in use rather than borrowed, as a thread that waits on a product may start another.
    static WIDENED: Cell<Vec<f32>> = const { Cell::new(Vec::new()) };
}

#[derive(Clone)]
pub struct Activations {
    pub values: Vec<f32>,
    pub columns: usize,
}

impl Activations {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self {
            values: vec![0.0; rows * columns],
            columns,
        }
    }

    /// The transpose of `vectors`, each `rows` long.
    pub fn from_columns(vectors: &[f32], rows: usize) -> Self {
        let values = (0..rows)
            .flat_map(|row| vectors.chunks_exact(rows).map(move |vector| vector[row]))
            .collect();
        Self {
            values,
            columns: vectors.len() / rows,
        }
    }

    pub fn select(&self, columns: &[usize]) -> Self {
        let rows = self.values.chunks_exact(self.columns);
        Self {
            values: rows
                .flat_map(|row| columns.iter().map(|&column| row[column]))
                .collect(),
            columns: columns.len(),
        }
    }

    pub fn view(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Matrix<'_, f32>> {
        view(
            &self.values[rows.start * self.columns + columns.start..],
            [rows.len(), columns.len()],
            self.columns,
        )
    }

    pub fn pack(&self) -> Result<PackedBMatrix<f32>> {
        let whole = self.view(0..self.values.len() / self.columns, 0..self.columns)?;
        Ok(GemmExecutor::<f32>::new().prepack_b(whole))
    }
}

pub fn view(values: &[f32], shape: [usize; 2], row_stride: usize) -> Result<Matrix<'_, f32>> {
    Matrix::from_slice_with_strides(shape, values, [row_stride, 1]).map_err(broken)
}

/// Replaces `product` with `left` times `right`.
pub fn multiply(left: Matrix<f32>, right: Matrix<f32>, product: &mut Vec<f32>) -> Result<()> {
    let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
    product.resize(left.rows() * right.cols(), 0.0);
    GemmExecutor::<f32>::new()
        .gemm(product, left, right, GemmOptions::default())
        .map_err(broken)
}

/// `halves` in single precision, kept in `buffer`.
pub fn widen<'a>(halves: &[f16], buffer: &'a mut Vec<f32>) -> &'a [f32] {
    buffer.resize(halves.len().max(buffer.len()), 0.0);
    let singles = &mut buffer[..halves.len()];
    Widen { halves, singles }.dispatch();
    singles
}

/// Every weight passes through this once a batch. `rten_vecmath::F16ToF32` does the same, but its stores are not
/// always inlined, which costs a tenth of a run.
struct Widen<'a> {
    halves: &'a [f16],
    singles: &'a mut [f32],
}

impl SimdOp for Widen<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (half, single) = (isa.f16(), isa.f32());
        let mut sources = self.halves.chunks_exact(half.len());
        let mut targets = self.singles.chunks_exact_mut(half.len());
        for (source, target) in sources.by_ref().zip(targets.by_ref()) {
            let (vector, (low, high)) = (half.load(source), target.split_at_mut(single.len()));
            single.store(half.extend_low(vector), low);
            single.store(half.extend_high(vector), high);
        }
        for (source, target) in sources.remainder().iter().zip(targets.into_remainder()) {
            *target = source.to_f32();
        }
    }
}

pub struct Linear<'a> {
    pub weight: &'a [f16],
    pub bias: &'a [f16],
}

impl Linear<'_> {
    pub fn apply(&self, input: &PackedBMatrix<f32>) -> Result<Activations> {
        self.apply_then(input, |_| {})
    }

    pub fn apply_with_gelu(&self, input: &PackedBMatrix<f32>) -> Result<Activations> {
        self.apply_then(input, |values| Gelu {}.map_mut(values))
    }

    /// Adds the result to what `sum` holds, as a residual connection does.
    pub fn add_to(&self, input: &PackedBMatrix<f32>, sum: &mut Activations) -> Result<()> {
        for (row, bias) in sum.values.chunks_exact_mut(sum.columns).zip(self.bias) {
            let bias = bias.to_f32();
            row.iter_mut().for_each(|value| *value += bias);
        }
        self.add_product(input, sum, |_| {})
    }

    fn apply_then(
        &self,
        input: &PackedBMatrix<f32>,
        finish: fn(&mut [f32]),
    ) -> Result<Activations> {
        let mut output = Activations {
            values: Vec::with_capacity(self.bias.len() * input.cols()),
            columns: input.cols(),
        };
        for bias in self.bias {
            output
                .values
                .extend(std::iter::repeat_n(bias.to_f32(), output.columns));
        }
        self.add_product(input, &mut output, finish)?;
        Ok(output)
    }

    fn add_product(
        &self,
        input: &PackedBMatrix<f32>,
        sum: &mut Activations,
        finish: fn(&mut [f32]),
    ) -> Result<()> {
        let (depth, columns) = (input.rows(), input.cols());
        let tasks = sum
            .values
            .par_chunks_mut(ROWS_PER_TASK * columns)
            .zip(self.weight.par_chunks(ROWS_PER_TASK * depth));
        tasks.try_for_each(|(rows, weight)| {
            let mut buffer = WIDENED.take();
            let weight = GemmInputA::Unpacked(view(
                widen(weight, &mut buffer),
                [weight.len() / depth, depth],
                depth,
            )?);
            let adding = GemmOptions {
                beta: 1.0,
                ..GemmOptions::default()
            };
            GemmExecutor::<f32>::new()
                .gemm(rows, weight, GemmInputB::Packed(input), adding)
                .map_err(broken)?;
            WIDENED.set(buffer);
            finish(rows);
            Ok(())
        })
    }
}

pub struct LayerNorm<'a> {
    pub weight: &'a [f16],
    pub bias: &'a [f16],
}

impl LayerNorm<'_> {
    pub fn apply(&self, activations: &mut Activations) {
        let Activations { values, columns } = activations;
        let features = self.weight.len() as f32;
        let (mut means, mut scales) = (vec![0.0; *columns], vec![0.0; *columns]);
        for row in values.chunks_exact(*columns) {
            means
                .iter_mut()
                .zip(row)
                .for_each(|(sum, value)| *sum += value);
        }
        means.iter_mut().for_each(|sum| *sum /= features);
        for row in values.chunks_exact(*columns) {
            for ((squares, value), mean) in scales.iter_mut().zip(row).zip(&means) {
                *squares += (value - mean) * (value - mean);
            }
        }
        scales.iter_mut().for_each(|squares: &mut f32| {
            *squares = (*squares / features + NORM_EPSILON).sqrt().recip()
        });
        for ((row, weight), bias) in values
            .chunks_exact_mut(*columns)
            .zip(self.weight)
            .zip(self.bias)
        {
            let (weight, bias) = (weight.to_f32(), bias.to_f32());
            for ((value, mean), scale) in row.iter_mut().zip(&means).zip(&scales) {
                *value = (*value - mean) * scale * weight + bias;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_numbers(count: usize, period: usize) -> Vec<f32> {
        (0..count)
            .map(|index| (index % period) as f32 - 3.0)
            .collect()
    }

    #[test]
    fn a_linear_layer_equals_its_definition_at_sizes_that_fill_no_tile() {
        let (outputs, inputs, columns) = (ROWS_PER_TASK + 5, 301, 35);
        let (weight, bias) = (
            small_numbers(outputs * inputs, 7),
            small_numbers(outputs, 5),
        );
        let input = Activations {
            values: small_numbers(inputs * columns, 11),
            columns,
        };
        let halves = |values: &[f32]| {
            values
                .iter()
                .map(|&value| f16::from_f32(value))
                .collect::<Vec<_>>()
        };
        let linear = Linear {
            weight: &halves(&weight),
            bias: &halves(&bias),
        };

        let mut output = linear.apply(&input.pack().unwrap()).unwrap();
        linear.add_to(&input.pack().unwrap(), &mut output).unwrap();
        for (index, value) in output.values.iter().enumerate() {
            let (row, column) = (index / columns, index % columns);
            let product: f32 = (0..inputs)
                .map(|k| weight[row * inputs + k] * input.values[k * columns + column])
                .sum();
            assert_eq!(*value, 2.0 * (product + bias[row]));
        }
    }

    #[test]
    fn each_token_is_normalised_alone() {
        let mut tokens = Activations::from_columns(&[1.0, 3.0, 50.0, 10.0], 2);
        LayerNorm {
            weight: &[f16::from_f32(2.0); 2],
            bias: &[f16::from_f32(1.0); 2],
        }
        .apply(&mut tokens);
        let expected = [-1.0, 3.0, 3.0, -1.0];
        assert!(
            tokens
                .values
                .iter()
                .zip(expected)
                .all(|(value, expected)| (value - expected).abs() < 1e-5)
        );
    }
}
