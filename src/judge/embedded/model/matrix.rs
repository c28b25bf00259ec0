//! Activations, and the products and norms over them.
//!
//! Activations hold a row a feature and a column a token. That makes the weights the left operand of every product,
//! which the kernels read in place, so the published half-precision file serves as it is and needs no converted copy.

use super::broken;
use crate::error::Result;
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp, f16};
use rten_tensor::Matrix;
use rten_vecmath::{F16ToF32, Gelu};
use std::ops::Range;

/// Weight rows widened at a time: a multiple of every kernel's tile, and few enough to stay in the level 2 cache.
const ROWS_PER_TASK: usize = 48;
const NORM_EPSILON: f32 = 1e-7;

#[derive(Clone)]
pub struct Activations {
    pub values: Vec<f32>,
    pub columns: usize,
}

impl Activations {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { values: vec![0.0; rows * columns], columns }
    }

    /// The transpose of `vectors`, each `rows` long.
    pub fn from_columns(vectors: &[f32], rows: usize) -> Self {
        let values = (0..rows).flat_map(|row| vectors.chunks_exact(rows).map(move |vector| vector[row])).collect();
        Self { values, columns: vectors.len() / rows }
    }

    pub fn select(&self, columns: &[usize]) -> Self {
        let rows = self.values.chunks_exact(self.columns);
        Self {
            values: rows.flat_map(|row| columns.iter().map(|&column| row[column])).collect(),
            columns: columns.len(),
        }
    }

    pub fn view(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Matrix<'_, f32>> {
        view(&self.values[rows.start * self.columns + columns.start..], [rows.len(), columns.len()], self.columns)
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
    GemmExecutor::<f32>::new().gemm(product, left, right, GemmOptions::default()).map_err(broken)
}

/// `halves` in single precision, in the spare room of `buffer`.
pub fn widen<'a>(halves: &[f16], buffer: &'a mut Vec<f32>) -> &'a [f32] {
    buffer.clear();
    buffer.reserve(halves.len());
    F16ToF32::new(halves, &mut buffer.spare_capacity_mut()[..halves.len()]).dispatch()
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
        self.accumulate(input, sum, |_| {})
    }

    fn apply_then(&self, input: &PackedBMatrix<f32>, finish: fn(&mut [f32])) -> Result<Activations> {
        let mut output = Activations::zeros(self.bias.len(), input.cols());
        self.accumulate(input, &mut output, finish)?;
        Ok(output)
    }

    fn accumulate(&self, input: &PackedBMatrix<f32>, sum: &mut Activations, finish: fn(&mut [f32])) -> Result<()> {
        let (depth, columns) = (input.rows(), input.cols());
        let weights = self.weight.par_chunks(ROWS_PER_TASK * depth).zip(self.bias.par_chunks(ROWS_PER_TASK));
        let tasks = sum.values.par_chunks_mut(ROWS_PER_TASK * columns).zip(weights);
        tasks.try_for_each_init(Vec::new, |buffer, (rows, (weight, bias))| {
            for (row, bias) in rows.chunks_exact_mut(columns).zip(bias) {
                let bias = bias.to_f32();
                row.iter_mut().for_each(|value| *value += bias);
            }
            let weight = GemmInputA::Unpacked(view(widen(weight, buffer), [bias.len(), depth], depth)?);
            let adding = GemmOptions { beta: 1.0, ..GemmOptions::default() };
            GemmExecutor::<f32>::new().gemm(rows, weight, GemmInputB::Packed(input), adding).map_err(broken)?;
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
            means.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
        means.iter_mut().for_each(|sum| *sum /= features);
        for row in values.chunks_exact(*columns) {
            for ((squares, value), mean) in scales.iter_mut().zip(row).zip(&means) {
                *squares += (value - mean) * (value - mean);
            }
        }
        scales.iter_mut().for_each(|squares: &mut f32| *squares = (*squares / features + NORM_EPSILON).sqrt().recip());
        for ((row, weight), bias) in values.chunks_exact_mut(*columns).zip(self.weight).zip(self.bias) {
            let (weight, bias) = (weight.to_f32(), bias.to_f32());
            for ((value, mean), scale) in row.iter_mut().zip(&means).zip(&scales) {
                *value = (*value - mean) * scale * weight + bias;
            }
        }
    }
}
