//! Matrices, their products, and the compact form in which they are stored.

use crate::models::vectors::{add_scaled, dot};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

/// A row-major matrix with at least one column.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Matrix {
    pub values: Vec<f32>,
    pub columns: usize,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let values = vec![0.0; rows * columns];
        Self { values, columns }
    }

    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[f32]>>, columns: usize) -> Self {
        let rows = rows.into_iter();
        let mut values = Vec::with_capacity(rows.size_hint().0 * columns);
        for row in rows {
            values.extend_from_slice(row.as_ref());
        }
        Self { values, columns }
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [self.values.len() / self.columns, self.columns]
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.columns..][..self.columns]
    }

    pub fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> {
        self.values.chunks_exact(self.columns)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.columns)
    }

    pub fn view(&self) -> View<'_> {
        View {
            values: &self.values,
            shape: self.shape(),
            strides: [self.columns, 1],
        }
    }

    /// For a symmetric, positive definite matrix `L Lᵀ`, the inverse of its lower triangular factor `L`.
    pub fn inverse_cholesky_factor(mut self) -> Self {
        let size = self.columns;
        let mut inverse = Self::zeros(size, size);
        for row in 0..size {
            let mut solved = vec![0.0; row + 1];
            solved[row] = 1.0;
            for column in 0..=row {
                let rest = self.row(row)[column]
                    - dot(&self.row(row)[..column], &self.row(column)[..column]);
                let entry = if column < row {
                    rest / self.row(column)[column]
                } else {
                    rest.max(1e-12).sqrt()
                };
                self.row_mut(row)[column] = entry;
                if column < row {
                    add_scaled(&mut solved, -entry, &inverse.row(column)[..=column]);
                }
            }
            add_scaled(inverse.row_mut(row), 1.0 / self.row(row)[row], &solved);
        }
        inverse
    }

    /// Quantises as saving does, so that a model answers the same once loaded.
    pub fn rounded(self) -> Self {
        let columns = self.columns;
        let (step, steps) = to_steps(&self.values);
        let values = from_steps(step, &steps);
        Self { values, columns }
    }
}

/// A matrix, or its transpose, as an operand.
#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [usize; 2],
}

impl<'a> View<'a> {
    pub fn transposed(mut self) -> Self {
        self.shape.reverse();
        self.strides.reverse();
        self
    }

    pub fn times(self, right: View) -> Matrix {
        let mut product = Matrix::zeros(self.shape[0], right.shape[1]);
        if !self.values.is_empty() {
            self.multiply_into(right, &mut product);
        }
        product
    }

    #[cfg(feature = "local")]
    fn multiply_into(self, right: View, product: &mut Matrix) {
        use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
        let left = GemmInputA::Unpacked(self.operand());
        let right = GemmInputB::Unpacked(right.operand());
        GemmExecutor::<f32>::new()
            .gemm(&mut product.values, left, right, GemmOptions::default())
            .expect("shapes are built to fit, and checked when a file is read");
    }

    #[cfg(feature = "local")]
    fn operand(self) -> rten_tensor::Matrix<'a, f32> {
        rten_tensor::Matrix::from_slice_with_strides(self.shape, self.values, self.strides)
            .expect("a view spans its matrix")
    }

    #[cfg(not(feature = "local"))]
    fn multiply_into(self, right: View<'a>, product: &mut Matrix) {
        let at = |view: View, row: usize, column: usize| {
            view.values[row * view.strides[0] + column * view.strides[1]]
        };
        for (row, cells) in product.rows_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                let term = |inner| at(self, row, inner) * at(right, inner, column);
                *cell = (0..self.shape[1]).map(term).sum();
            }
        }
    }
}

/// Each value as one signed byte, in base64, to be multiplied by `step`.
#[derive(Serialize, Deserialize)]
struct Stored {
    columns: usize,
    step: f32,
    bytes: String,
}

fn to_steps(values: &[f32]) -> (f32, Vec<u8>) {
    let largest = values.iter().map(|value| value.abs()).fold(0.0, f32::max);
    // Dropping the step's low bits makes a second rounding change nothing.
    let step = f32::from_bits((largest / 127.0).max(1e-9).to_bits() & 0xFFFF_0000);
    let to_byte = |value: &f32| (value / step).round().clamp(-127.0, 127.0) as i8 as u8;
    (step, values.iter().map(to_byte).collect())
}

fn from_steps(step: f32, bytes: &[u8]) -> Vec<f32> {
    let from_byte = |byte: &u8| f32::from(*byte as i8) * step;
    bytes.iter().map(from_byte).collect()
}

impl From<Matrix> for Stored {
    fn from(matrix: Matrix) -> Self {
        let (step, bytes) = to_steps(&matrix.values);
        Self {
            columns: matrix.columns,
            step,
            bytes: BASE64_STANDARD.encode(bytes),
        }
    }
}

impl TryFrom<Stored> for Matrix {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { columns, step, .. } = stored;
        match BASE64_STANDARD.decode(stored.bytes) {
            Ok(bytes) if columns > 0 && bytes.len().is_multiple_of(columns) => {
                let values = from_steps(step, &bytes);
                Ok(Self { values, columns })
            }
            _ => Err("a matrix is not whole"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_follow_the_transposes() {
        let left = Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], 3);
        let right = Matrix::from_rows([[1.0, 0.0], [2.0, 1.0]], 2);
        let product = left.view().transposed().times(right.view());
        assert_eq!(product.values, [9.0, 4.0, 12.0, 5.0, 15.0, 6.0]);
        let square = left.view().times(left.view().transposed());
        assert_eq!(square.values, [14.0, 32.0, 32.0, 77.0]);
    }

    #[test]
    fn the_inverse_factor_whitens() {
        let matrix = Matrix::from_rows([[4.0, 2.0, -1.0], [2.0, 5.0, 1.0], [-1.0, 1.0, 3.0]], 3);
        let inverse = matrix.clone().inverse_cholesky_factor();
        let product = inverse
            .view()
            .times(matrix.view())
            .view()
            .times(inverse.view().transposed());
        for (index, value) in product.values.iter().enumerate() {
            assert!(
                (value - f32::from(index % 4 == 0)).abs() < 1e-5,
                "{product:?}"
            );
        }
    }

    #[test]
    fn a_rounded_matrix_is_stored_exactly() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let values: Vec<_> = (0..60).map(|_| random.f32() * 7.0 - 3.0).collect();
            let rounded = Matrix::from_rows([&values], 6).rounded();
            let text = serde_json::to_string(&rounded).unwrap();
            let read: Matrix = serde_json::from_str(&text).unwrap();
            assert_eq!(read.values, rounded.values);
            let is_close = |(before, after): (&f32, &f32)| (before - after).abs() < 0.04;
            assert!(values.iter().zip(&read.values).all(is_close));
        }
    }
}
