//! The values that flow between layers.
//!
//! Activations hold a row a feature and a column a token. That makes the weights the left operand of every product,
//! which the kernels read row by row, so a published file serves as it is and needs no converted copy.

use super::broken;
use crate::base::error::Result;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::Matrix;
use std::ops::Range;
use std::slice::{ChunksExact, ChunksExactMut};

/// A matrix, stored row after row.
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

    /// The transpose of `vectors`, each `height` long.
    pub fn from_columns(vectors: &[f32], height: usize) -> Self {
        let mut values = Vec::with_capacity(vectors.len());
        for row in 0..height {
            values.extend(vectors.chunks_exact(height).map(|vector| vector[row]));
        }
        Self {
            values,
            columns: vectors.len() / height,
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.values.len() / self.columns
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    #[inline(always)]
    pub fn rows_mut(&mut self) -> ChunksExactMut<'_, f32> {
        self.values.chunks_exact_mut(self.columns)
    }

    /// A copy of some of the columns.
    pub fn select(&self, columns: &[usize]) -> Self {
        let mut values = Vec::with_capacity(self.height() * columns.len());
        for row in self.rows() {
            values.extend(columns.iter().map(|&column| row[column]));
        }
        Self {
            values,
            columns: columns.len(),
        }
    }

    pub fn mean_of(&self, columns: &Range<usize>) -> Vec<f32> {
        let mean = |row: &[f32]| row[columns.clone()].iter().sum::<f32>() / columns.len() as f32;
        self.rows().map(mean).collect()
    }

    pub fn view(&self, rows: Range<usize>, columns: Range<usize>) -> Result<Matrix<'_, f32>> {
        let values = &self.values[rows.start * self.columns + columns.start..];
        view(values, [rows.len(), columns.len()], self.columns)
    }
}

/// `values` as a matrix whose rows begin `row_stride` apart.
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
