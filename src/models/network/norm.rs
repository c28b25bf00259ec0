//! Layer normalisation: each token's features get a mean of zero and a variance of one, then a learned scale.

use super::activations::Activations;
use super::vectorised;

pub struct LayerNorm {
    pub weight: Vec<f32>,
    pub bias: Vec<f32>,
    /// Added to the variance, so that nothing is divided by zero.
    pub epsilon: f32,
}

impl LayerNorm {
    pub fn apply(&self, activations: &mut Activations) {
        vectorised(
            #[inline(always)]
            || self.normalise(activations),
        );
    }

    #[inline(always)]
    fn normalise(&self, activations: &mut Activations) {
        let features = self.weight.len() as f32;

        let mut means = vec![0.0; activations.columns];
        for row in activations.rows() {
            for (sum, value) in means.iter_mut().zip(row) {
                *sum += value;
            }
        }
        for sum in &mut means {
            *sum /= features;
        }

        let mut scales = vec![0.0_f32; activations.columns];
        for row in activations.rows() {
            for ((squares, value), mean) in scales.iter_mut().zip(row).zip(&means) {
                *squares += (value - mean) * (value - mean);
            }
        }
        for squares in &mut scales {
            *squares = (*squares / features + self.epsilon).sqrt().recip();
        }

        for ((row, weight), bias) in activations.rows_mut().zip(&self.weight).zip(&self.bias) {
            for ((value, mean), scale) in row.iter_mut().zip(&means).zip(&scales) {
                *value = (*value - mean) * scale * weight + bias;
            }
        }
    }
}

/// T5's norm: a copy in which each token's features have a root mean square of one, and then a learned scale.
pub fn rms_norm(activations: &Activations, weight: &[f32]) -> Activations {
    const EPSILON: f32 = 1e-6;
    let (columns, mut values) = (
        activations.columns,
        Vec::with_capacity(activations.values.len()),
    );
    vectorised(
        #[inline(always)]
        || {
            let mut scales = vec![0.0_f32; columns];
            for row in activations.rows() {
                for (squares, value) in scales.iter_mut().zip(row) {
                    *squares += value * value;
                }
            }
            for squares in &mut scales {
                *squares = (*squares / weight.len() as f32 + EPSILON).sqrt().recip();
            }
            for (row, weight) in activations.rows().zip(weight) {
                values.extend(
                    row.iter()
                        .zip(&scales)
                        .map(|(value, scale)| value * (scale * weight)),
                );
            }
        },
    );
    Activations { values, columns }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_token_is_normalised_alone() {
        let mut tokens = Activations::from_columns(&[1.0, 3.0, 50.0, 10.0], 2);
        let norm = LayerNorm {
            weight: vec![2.0; 2],
            bias: vec![1.0; 2],
            epsilon: 1e-7,
        };
        norm.apply(&mut tokens);
        for (value, expected) in tokens.values.iter().zip([-1.0, 3.0, 3.0, -1.0]) {
            assert!((value - expected).abs() < 1e-5, "{value} is not {expected}");
        }
    }
}
