//! The signals that are linear in a text's embedding: a regression, and likeness to each class's name.

use super::{Reading, TrainingExample};
use crate::jobs::measure::learn::fit::matrix::Matrix;
use crate::jobs::measure::learn::fit::regression::{self, Fit};

use crate::models::vectors::{add_scaled, dot, normalise};
use serde::{Deserialize, Serialize};

/// The features are the embedding and this constant, whose weights say how common each class is.
const INTERCEPT: f32 = 0.3;
const TOLERANCE: f64 = 1e-3;

/// The centre and spread of the labelled texts. Texts of one domain are alike, so only offsets separate classes.
#[derive(Serialize, Deserialize)]
pub struct Space {
    centre: Matrix,
    /// The texts' typical distance from the centre.
    pub spread: f32,
}

impl Space {
    fn of(training_set: &[TrainingExample]) -> Self {
        let mut centre = Matrix::zeros(1, training_set[0].reading.embedding.len());
        let share = 1.0 / training_set.len() as f32;
        for example in training_set {
            add_scaled(&mut centre.values, share, &example.reading.embedding);
        }
        // For unit vectors, the variance is 1 minus the centre's squared length.
        let variance = 1.0 - dot(&centre.values, &centre.values);
        Self {
            centre: centre.rounded(),
            spread: variance.max(0.01).sqrt(),
        }
    }

    pub fn dimensions(&self) -> usize {
        self.centre.columns
    }

    pub fn centre(&self) -> &[f32] {
        &self.centre.values
    }

    /// Each text's offset from the centre, scaled to a length of about 1.
    pub fn features(&self, readings: &[&Reading]) -> Matrix {
        let mut features = Matrix::zeros(readings.len(), self.dimensions() + 1);
        for (row, reading) in features.rows_mut().zip(readings) {
            add_scaled(row, 1.0 / self.spread, &reading.embedding);
            add_scaled(row, -1.0 / self.spread, self.centre());
            row[self.dimensions()] = INTERCEPT;
        }
        features
    }
}

#[derive(Serialize, Deserialize)]
pub struct EmbeddingModel {
    pub space: Space,
    /// A row for each feature, and a column for each class.
    weights: Matrix,
    /// A row for each class: the direction of its name and description.
    names: Matrix,
}

impl EmbeddingModel {
    /// With no weights yet: [`Self::fit`] comes next.
    pub fn new(training_set: &[TrainingExample], classes: usize) -> Self {
        let space = Space::of(training_set);
        let features = space.dimensions() + 1;
        let mut names = Matrix::zeros(classes, features);
        for example in training_set.iter().filter(|example| example.is_name) {
            let name = names.row_mut(example.class);
            add_scaled(name, 1.0, &example.reading.embedding);
            add_scaled(name, -1.0, space.centre());
        }
        names.rows_mut().for_each(normalise);
        Self {
            space,
            weights: Matrix::zeros(features, classes),
            names: names.rounded(),
        }
    }

    /// Fits the regression, starting from the weights that it has.
    pub fn fit(&mut self, training_set: &[TrainingExample], inverse_l2: f32) {
        let readings: Vec<_> = training_set.iter().map(|example| example.reading).collect();
        let classes: Vec<_> = training_set.iter().map(|example| example.class).collect();
        let fit = Fit {
            inverse_l2,
            tolerance: TOLERANCE,
        };
        let features = self.space.features(&readings);
        self.weights = regression::fit(&features, &classes, self.weights.clone(), fit).rounded();
    }

    pub fn scores(&self, features: &Matrix) -> Matrix {
        features.view().times(self.weights.view())
    }

    pub fn name_scores(&self, features: &Matrix) -> Matrix {
        features.view().times(self.names.view().transposed())
    }

    pub fn is_whole(&self, classes: usize, dimensions: usize) -> bool {
        self.space.centre.shape() == [1, dimensions]
            && self.space.spread > 0.0
            && self.weights.shape() == [dimensions + 1, classes]
            && self.names.shape() == [classes, dimensions + 1]
    }
}
