//! How much each signal counts.

use crate::jobs::measure::learn::fit::matrix::Matrix;
use crate::jobs::measure::learn::fit::minimise;
use crate::jobs::measure::learn::fit::regression::cross_entropy;
use crate::models::vectors::{add_scaled, dot};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One kind of evidence about a text's class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    /// A regression on the embedding.
    Meaning,
    /// A regression on the words.
    Wording,
    /// Likeness to the class's nearest example.
    Nearest,
    /// Likeness to the class's name and description.
    Names,
    /// Likeness to the class's centre, estimated with unlabelled texts too.
    Crowd,
    /// The embedded judge's answer, which uses no labels.
    Judge,
}

impl Signal {
    /// The prior weight. With few labels, the fitted one stays near it.
    fn usual_weight(self) -> f32 {
        match self {
            Self::Meaning => 0.9,
            Self::Wording => 0.3,
            Self::Nearest => 3.0,
            Self::Names => 1.5,
            Self::Crowd => 1.0,
            Self::Judge => 1.0,
        }
    }
}

/// From each signal, a row for each text and a column for each class.
pub type Scores = BTreeMap<Signal, Matrix>;

/// The weight of each signal that is used.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blend(BTreeMap<Signal, f32>);

impl Blend {
    /// The prior weights, for when no labels are held out.
    pub fn usual(scores: &Scores) -> Self {
        let weigh = |signal: &Signal| (*signal, signal.usual_weight());
        Self(scores.keys().map(weigh).collect())
    }

    /// The weights that best explain `classes` from held-out `scores`, and the log loss that remains, in nats.
    ///
    /// It fits the log of each weight's ratio to its prior, so no weight is negative. A negative weight could infer
    /// a held-out label from its absence in the training set.
    pub fn fit(scores: &Scores, classes: &[usize], is_labelled: &[bool]) -> (Self, f64) {
        let blend_at = |log_ratios: &[f32]| {
            let weigh = |(signal, log_ratio): (&Signal, &f32)| {
                (*signal, signal.usual_weight() * log_ratio.exp())
            };
            Self(scores.keys().zip(log_ratios).map(weigh).collect())
        };
        let loss = |log_ratios: &[f32]| {
            let blend = blend_at(log_ratios);
            let mut slopes = blend.apply(scores, is_labelled);
            let log_loss = cross_entropy(&mut slopes, classes);
            let slope_of = |(signal, weight): (&Signal, &f32)| {
                weight * dot(&slopes.values, &scores[signal].values)
            };
            let mut gradient: Vec<_> = blend.0.iter().map(slope_of).collect();
            add_scaled(&mut gradient, 1.0, log_ratios);
            let penalty = dot(log_ratios, log_ratios) / 2.0;
            (log_loss + f64::from(penalty), gradient)
        };
        let mut blend = blend_at(&minimise(vec![0.0; scores.len()], 1e-4, loss));
        for weight in blend.0.values_mut() {
            *weight = (*weight * 1e3).round() / 1e3;
        }
        let log_loss = cross_entropy(&mut blend.apply(scores, is_labelled), classes);
        (blend, log_loss)
    }

    pub fn uses(&self, signal: Signal) -> bool {
        self.0.contains_key(&signal)
    }

    /// The weighted sum of the scores. Classes with no label get minus infinity.
    pub fn apply(&self, scores: &Scores, is_labelled: &[bool]) -> Matrix {
        let [texts, classes] = scores[&Signal::Meaning].shape();
        let mut sum = Matrix::zeros(texts, classes);
        for (signal, weight) in &self.0 {
            add_scaled(&mut sum.values, *weight, &scores[signal].values);
        }
        for class in (0..classes).filter(|class| !is_labelled[*class]) {
            for row in sum.rows_mut() {
                row[class] = f32::NEG_INFINITY;
            }
        }
        sum
    }
}
