//! The signal of the unlabelled texts: where each class's centre lies among all of them.
//!
//! It is linear discriminant analysis, fitted by a few rounds of EM. Embeddings are first whitened, so that the
//! directions in which all texts vary a lot do not drown the rest.

use super::Reading;
use crate::jobs::measure::learn::fit::matrix::Matrix;
use crate::models::vectors::{add_scaled, dot, normalise, softmax};
use serde::{Deserialize, Serialize};

/// Added to every variance, as a share of their mean.
const SHRINKAGE: f32 = 0.3;
const ROUNDS: usize = 3;
/// The typical length of a whitened text, chosen so that dot products work as log-odds.
const LENGTH: f32 = 15.0;

/// Embeddings scaled to equal variance in every direction. Uses no labels.
pub struct Whitened {
    centre: Vec<f32>,
    transform: Matrix,
    /// A row for each text.
    points: Matrix,
}

impl Whitened {
    pub fn new(readings: &[&Reading]) -> Self {
        let mut offsets = embeddings(readings);
        let mut centre = vec![0.0; offsets.columns];
        for row in offsets.rows() {
            add_scaled(&mut centre, 1.0 / readings.len() as f32, row);
        }
        for row in offsets.rows_mut() {
            add_scaled(row, -1.0, &centre);
        }
        let mut scatter = offsets.view().transposed().times(offsets.view());
        let ridge =
            (SHRINKAGE * dot(&offsets.values, &offsets.values) / centre.len() as f32).max(1e-4);
        for (index, row) in scatter.rows_mut().enumerate() {
            row[index] += ridge;
        }
        let mut transform = scatter.inverse_cholesky_factor();
        let mut points = offsets.view().times(transform.view().transposed());
        let length = (dot(&points.values, &points.values) / readings.len() as f32)
            .sqrt()
            .max(1e-3);
        for value in points.values.iter_mut().chain(&mut transform.values) {
            *value *= LENGTH / length;
        }
        Self {
            centre,
            transform,
            points,
        }
    }

    /// Fits a direction for each class. `known` has each text's class, if usable, and `first` has initial scores
    /// for the other texts.
    pub fn directions(&self, known: &[Option<usize>], first: &Matrix) -> Matrix {
        let mut scores = Matrix::zeros(known.len(), first.columns);
        let mut round = 1;
        loop {
            let mut guesses = first.rows();
            for (shares, class) in scores.rows_mut().zip(known) {
                if let Some(class) = class {
                    shares.fill(0.0);
                    shares[*class] = 1.0;
                } else {
                    add_scaled(shares, 1.0, guesses.next().unwrap_or_default());
                    softmax(shares);
                }
            }
            let mut directions = scores.view().transposed().times(self.points.view());
            directions.rows_mut().for_each(normalise);
            if round == ROUNDS {
                return directions;
            }
            scores = self.points.view().times(directions.view().transposed());
            round += 1;
        }
    }

    pub fn scores(&self, texts: impl Iterator<Item = usize>, directions: &Matrix) -> Matrix {
        let points =
            Matrix::from_rows(texts.map(|text| self.points.row(text)), self.points.columns);
        points.view().times(directions.view().transposed())
    }

    /// Builds a model that scores any embedding this way.
    pub fn crowd(&self, directions: &Matrix) -> Crowd {
        let weights = directions.view().times(self.transform.view()).rounded();
        let intercepts = weights
            .rows()
            .map(|row| (-dot(row, &self.centre) * 1e3).round() / 1e3)
            .collect();
        Crowd {
            weights,
            intercepts,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Crowd {
    /// A row for each class.
    weights: Matrix,
    intercepts: Vec<f32>,
}

impl Crowd {
    pub fn scores(&self, readings: &[&Reading]) -> Matrix {
        let texts = Matrix::from_rows(
            readings.iter().map(|text| &text.embedding),
            self.weights.columns,
        );
        let mut scores = texts.view().times(self.weights.view().transposed());
        for row in scores.rows_mut() {
            add_scaled(row, 1.0, &self.intercepts);
        }
        scores
    }

    pub fn is_whole(&self, classes: usize, dimensions: usize) -> bool {
        self.weights.shape() == [classes, dimensions] && self.intercepts.len() == classes
    }
}

/// `readings` must not be empty.
fn embeddings(readings: &[&Reading]) -> Matrix {
    Matrix::from_rows(
        readings.iter().map(|text| &text.embedding),
        readings[0].embedding.len(),
    )
}
