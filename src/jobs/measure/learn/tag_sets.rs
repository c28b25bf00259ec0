//! Decides when a row's whole set of tags is sure. Each tag has its own model, and all share one cut.

use super::model::Prediction;
use super::promise::{PrecisionBound, are_far_fewer_sure, floor, least_similarity};
use super::task::Task;
use super::train::Trained;
use crate::base::statistics::share;
use crate::jobs::measure::precision::{Shortfall, proven_cuts};
use serde::Serialize;

/// Below 0.5, since a missing tag is harder to notice than an extra one.
const LEAST_FOR_TAG: f64 = 0.35;

#[derive(Serialize)]
pub struct TagSets {
    pub measured_on: usize,
    /// The share of those texts whose whole set was right.
    pub accuracy: Option<f64>,
    pub target_precision: f64,
    pub promise: PrecisionBound,
    #[serde(skip)]
    least_similarity: f32,
}

/// The answer of all the tags' models to one text.
#[derive(Clone, Copy)]
pub struct SetAnswer {
    /// The probability that the whole set is right.
    pub probability: f64,
    similarity: f32,
}

pub fn has_tag(prediction: &Prediction) -> bool {
    prediction.answer.probability(1) >= LEAST_FOR_TAG
}

impl SetAnswer {
    pub fn of<'a>(tags: impl Iterator<Item = &'a Prediction>) -> Self {
        let (mut probability, mut similarity) = (1.0, -1.0_f32);
        for tag in tags {
            probability *= tag.answer.probability(usize::from(has_tag(tag)));
            similarity = similarity.max(tag.similarity);
        }
        Self {
            probability: crate::base::statistics::rounded(probability),
            similarity,
        }
    }
}

impl TagSets {
    /// `None` if there are no models.
    pub fn prove(models: &[(Task, Trained)], precision: f64) -> Option<Self> {
        let (_, first) = models.first()?;
        let mut trials = Vec::new();
        for key in first.held_out.keys() {
            let tags: Vec<_> = models
                .iter()
                .filter_map(|(_, model)| model.held_out.get(key))
                .collect();
            if tags.iter().any(|tag| tag.is_measured) {
                let is_right = tags
                    .iter()
                    .all(|tag| tag.class == Some(usize::from(has_tag(&tag.prediction))));
                trials.push((
                    SetAnswer::of(tags.iter().map(|tag| &tag.prediction)),
                    is_right,
                ));
            }
        }
        let good = trials
            .iter()
            .filter(|(answer, is_right)| *is_right && answer.probability >= floor(precision));
        let least_similarity = least_similarity(
            good.map(|(answer, _)| answer.similarity).collect(),
            first.evidence.checked,
        );
        let ranked = trials.iter().map(|(answer, is_right)| {
            let is_familiar = answer.similarity >= least_similarity;
            (
                if is_familiar { answer.probability } else { 0.0 },
                *is_right,
            )
        });
        let cuts = proven_cuts(&ranked.collect::<Vec<_>>(), precision, floor(precision));
        let mut sets = Self {
            measured_on: trials.len(),
            accuracy: share(
                trials.iter().filter(|(_, is_right)| *is_right).count(),
                trials.len(),
            ),
            target_precision: precision,
            promise: PrecisionBound::new(
                None,
                cuts.and_then(|mut cuts| cuts.pop().ok_or(Shortfall::TooOftenWrong)),
            ),
            least_similarity,
        };
        let held_out: Vec<_> = trials
            .iter()
            .map(|(answer, _)| sets.is_sure(*answer))
            .collect();
        let answer_to = |row| {
            SetAnswer::of(
                models
                    .iter()
                    .filter_map(|(_, model)| model.unlabelled.get(row)),
            )
        };
        let unlabelled: Vec<_> = (0..first.unlabelled.len())
            .map(|row| sets.is_sure(answer_to(row)))
            .collect();
        if are_far_fewer_sure(&held_out, &unlabelled) {
            sets.promise = PrecisionBound::new(None, Err(Shortfall::Unlike));
        }
        Some(sets)
    }

    pub fn is_sure(&self, answer: SetAnswer) -> bool {
        answer.similarity >= self.least_similarity
            && self
                .promise
                .cut
                .is_some_and(|cut| answer.probability >= cut.probability)
    }
}
