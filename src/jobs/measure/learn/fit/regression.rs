//! Multinomial logistic regression, on features that are dense or sparse.

use super::matrix::Matrix;
use super::minimise;
use crate::models::vectors::{add_scaled, dot, softmax};

/// A row of features for each text.
pub trait Features {
    /// Each text's score for each class, given a row of weights for each feature.
    fn scores(&self, weights: &Matrix) -> Matrix;

    /// The loss's gradient by weight, from its gradient by score.
    fn gradient(&self, score_gradient: &Matrix) -> Matrix;
}

impl Features for Matrix {
    fn scores(&self, weights: &Matrix) -> Matrix {
        self.view().times(weights.view())
    }

    fn gradient(&self, score_gradient: &Matrix) -> Matrix {
        self.view().transposed().times(score_gradient.view())
    }
}

/// Sparse rows, as `(column, value)` pairs.
pub struct Sparse {
    pub rows: Vec<Vec<(u32, f32)>>,
    pub columns: usize,
}

impl Features for Sparse {
    fn scores(&self, weights: &Matrix) -> Matrix {
        let mut scores = Matrix::zeros(self.rows.len(), weights.columns);
        for (row, scores) in self.rows.iter().zip(scores.rows_mut()) {
            for &(feature, value) in row {
                add_scaled(scores, value, weights.row(feature as usize));
            }
        }
        scores
    }

    fn gradient(&self, score_gradient: &Matrix) -> Matrix {
        let mut gradient = Matrix::zeros(self.columns, score_gradient.columns);
        for (row, slopes) in self.rows.iter().zip(score_gradient.rows()) {
            for &(feature, value) in row {
                add_scaled(gradient.row_mut(feature as usize), value, slopes);
            }
        }
        gradient
    }
}

/// Regularisation and stopping settings.
#[derive(Clone, Copy)]
pub struct Fit {
    /// The variance of the prior on each weight, which scikit-learn calls `C`.
    pub inverse_l2: f32,
    /// The relative fall in the loss below which fitting stops.
    pub tolerance: f64,
}

/// Fits the weights to `classes`, starting from `start`.
pub fn fit(features: &impl Features, classes: &[usize], start: Matrix, fit: Fit) -> Matrix {
    let columns = start.columns;
    let loss = |values: &[f32]| {
        let mut scores = features.scores(&Matrix::from_rows([values], columns));
        let log_loss = cross_entropy(&mut scores, classes);
        let mut gradient = features.gradient(&scores).values;
        add_scaled(&mut gradient, 1.0 / fit.inverse_l2, values);
        let penalty = dot(values, values) / (2.0 * fit.inverse_l2);
        (log_loss + f64::from(penalty), gradient)
    };
    let values = minimise(start.values, fit.tolerance, loss);
    Matrix { values, columns }
}

/// Returns the log loss in nats, and overwrites `scores` with its gradient.
pub fn cross_entropy(scores: &mut Matrix, classes: &[usize]) -> f64 {
    let mut log_loss = 0.0;
    for (row, &class) in scores.rows_mut().zip(classes) {
        let true_score = row[class];
        log_loss += f64::from(softmax(row) - true_score);
        row[class] -= 1.0;
    }
    log_loss
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From scikit-learn 1.9.1: `LogisticRegression(C=3, fit_intercept=False, tol=1e-10)`, transposed.
    const EXPECTED: [f32; 6] = [1.6684, -0.3069, -1.3615, 0.0985, 0.4835, -0.5821];

    #[test]
    fn dense_and_sparse_weights_match_scikit_learn() {
        let rows = [[1.0, 0.0], [0.8, 0.3], [0.0, 1.0], [0.4, 0.7], [-1.0, 0.2]];
        let classes = [0, 0, 1, 0, 2];
        let dense = Matrix::from_rows(rows, 2);
        let sparse = Sparse {
            rows: rows.map(|row| (0..).zip(row).collect()).to_vec(),
            columns: 2,
        };
        let exact = Fit {
            inverse_l2: 3.0,
            tolerance: 1e-9,
        };
        for weights in [
            fit(&dense, &classes, Matrix::zeros(2, 3), exact),
            fit(&sparse, &classes, Matrix::zeros(2, 3), exact),
        ] {
            for (seen, expected) in weights.values.iter().zip(EXPECTED) {
                assert!((seen - expected).abs() < 2e-3, "{weights:?}");
            }
        }
    }
}
