//! Answers that have been checked against their questions.

use super::{Criteria, Question, Region};
use serde::{Deserialize, Serialize};

/// Probabilities are in the order of the question's options or levels. Some gateways leave out `confidence`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Noul(f64),
    Choice {
        chosen: usize,
        probabilities: Vec<f64>,
        confidence: Option<f64>,
    },
    Score {
        score: f64,
        probabilities: Vec<f64>,
        confidence: Option<f64>,
    },
    Box {
        region: Region,
        confidence: Option<f64>,
        /// The same region in the original image, when the request held just one.
        #[serde(skip)]
        pixels: Option<Region<u32>>,
    },
}

impl Answer {
    /// The likeliest option, with TypeSafe's formula for confidence.
    pub fn choice(probabilities: Vec<f64>) -> Self {
        let (chosen, top) = likeliest(&probabilities);
        let uniform = 1.0 / probabilities.len() as f64;
        let confidence = (top - uniform) / (1.0 - uniform);
        Self::Choice {
            chosen,
            probabilities,
            confidence: Some(confidence.max(0.0)),
        }
    }

    /// The mean level, with TypeSafe's formula for confidence.
    pub fn score(probabilities: Vec<f64>) -> Self {
        let count = probabilities.len() as f64;
        let mode = likeliest(&probabilities).0 as f64;
        let middle = (count - 1.0) / 2.0;
        let mut mean = 0.0;
        let mut spread = 0.0;
        let mut distance_from_middle = 0.0;
        for (level, probability) in probabilities.iter().enumerate() {
            let level = level as f64;
            mean += level * probability;
            spread += probability * (level - mode).abs();
            distance_from_middle += (level - middle).abs();
        }
        let uniform_spread = distance_from_middle / count;
        Self::Score {
            score: mean.min(count - 1.0),
            probabilities,
            confidence: Some((1.0 - spread / uniform_spread).max(0.0)),
        }
    }

    /// A noul's probability, a score's position, or the probability of the chosen option. A box has none: NaN.
    pub fn number(&self) -> f64 {
        match self {
            Self::Noul(value) | Self::Score { score: value, .. } => *value,
            Self::Choice { chosen, .. } => self.probability(*chosen),
            Self::Box { .. } => f64::NAN,
        }
    }

    pub fn probabilities(&self) -> &[f64] {
        match self {
            Self::Noul(_) | Self::Box { .. } => &[],
            Self::Choice { probabilities, .. } | Self::Score { probabilities, .. } => probabilities,
        }
    }

    pub fn probability(&self, outcome: usize) -> f64 {
        let probability = self.probabilities().get(outcome);
        probability.copied().unwrap_or(f64::NAN)
    }

    pub fn confidence(&self) -> Option<f64> {
        match self {
            Self::Noul(_) => None,
            Self::Choice { confidence, .. }
            | Self::Score { confidence, .. }
            | Self::Box { confidence, .. } => *confidence,
        }
    }

    /// The class that the answer falls in: no (0) or yes (1), the chosen option, or the nearest level.
    pub fn class(&self) -> usize {
        match self {
            Self::Noul(probability) => usize::from(*probability >= 0.5),
            Self::Choice { chosen, .. } => *chosen,
            Self::Score {
                score,
                probabilities,
                ..
            } => {
                let nearest = score.round() as usize;
                // A mean can fall on a level that the model ruled out, between two that it did not.
                if self.probability(nearest) > 0.0 {
                    nearest
                } else {
                    likeliest(probabilities).0
                }
            }
            Self::Box { .. } => 0,
        }
    }

    /// The bare answer: `0.95`, `billing`, `1.03`, or a box's left, top, right and bottom.
    pub fn value(&self, question: &Question) -> String {
        match (self, question.criteria()) {
            (Self::Choice { chosen, .. }, Criteria::Choice(options)) => options
                .get(*chosen)
                .map(|option| option.name.clone())
                .unwrap_or_default(),
            (Self::Box { region, .. }, _) => {
                let edges = region.edges().map(|(_, edge)| edge.to_string());
                edges.join(" ")
            }
            _ => self.number().to_string(),
        }
    }

    pub fn rounded(&self, decimals: usize) -> Self {
        let scale = 10f64.powi(decimals as i32);
        let round = |value: f64| (value * scale).round() / scale;
        let probabilities = self.probabilities().iter().copied().map(round).collect();
        let confidence = self.confidence().map(round);
        match *self {
            Self::Noul(probability) => Self::Noul(round(probability)),
            Self::Choice { chosen, .. } => Self::Choice {
                chosen,
                probabilities,
                confidence,
            },
            Self::Score { score, .. } => Self::Score {
                score: round(score),
                probabilities,
                confidence,
            },
            Self::Box { region, pixels, .. } => Self::Box {
                region,
                confidence,
                pixels,
            },
        }
    }

    /// Whether this could be an answer to `question`. Stored answers are checked before they are trusted.
    pub fn fits(&self, question: &Question) -> bool {
        let count = self.probabilities().len();
        let has_its_shape = match (self, question.criteria()) {
            (Self::Noul(probability), Criteria::Noul { .. }) => is_probability(*probability),
            (Self::Choice { chosen, .. }, Criteria::Choice(options)) => {
                count == options.len() && *chosen < count
            }
            (Self::Score { score, .. }, Criteria::Score(levels)) => {
                count == levels.len() && (0.0..=(count - 1) as f64).contains(score)
            }
            (Self::Box { region, .. }, Criteria::Box) => region.is_valid(),
            _ => false,
        };
        has_its_shape
            && self.probabilities().iter().copied().all(is_probability)
            && self.confidence().is_none_or(is_probability)
    }
}

pub(super) fn is_probability(value: f64) -> bool {
    (0.0..=1.0).contains(&value)
}

/// The place of the first of the highest probabilities, and that probability.
pub(super) fn likeliest(probabilities: &[f64]) -> (usize, f64) {
    let mut best = (0, 0.0);
    for (place, &probability) in probabilities.iter().enumerate() {
        if probability > best.1 {
            best = (place, probability);
        }
    }
    best
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_tokens: Option<u64>,
    /// In US dollars, where the provider states it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
}

/// One answer for each question of a request, in the questions' order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reply {
    pub answers: Vec<Answer>,
    pub model: String,
    pub usage: Usage,
    #[serde(skip)]
    pub request_id: Option<String>,
    /// Whether it was served without a new request.
    #[serde(skip)]
    pub cached: bool,
    /// For each answer, whether the backend vouches for it. It is empty if the backend makes no such promise.
    #[serde(skip)]
    pub sure: Vec<bool>,
    /// For each answer, why the backend could not read the question or the state, if it could not. It may be empty.
    #[serde(skip)]
    pub doubts: Vec<Option<String>>,
    /// For each answer, why it is unsteady, if it is. Unlike a doubt, no calibration can answer for it. It may be empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub misgivings: Vec<Option<String>>,
}

impl Reply {
    pub fn new(answers: Vec<Answer>, model: String, usage: Usage) -> Self {
        Self {
            answers,
            model,
            usage,
            request_id: None,
            cached: false,
            sure: Vec::new(),
            doubts: Vec::new(),
            misgivings: Vec::new(),
        }
    }

    /// Whether the backend says that it is not sure of some answer.
    pub fn is_unsure(&self) -> bool {
        self.sure.contains(&false) || self.doubt().is_some()
    }

    /// The first reason why something could not be read, or is unsteady.
    pub fn doubt(&self) -> Option<&str> {
        self.doubts
            .iter()
            .chain(&self.misgivings)
            .find_map(Option::as_deref)
    }

    /// Whether the backend is sure of one answer, if it says.
    pub fn is_sure_of(&self, answer: usize) -> Option<bool> {
        match (self.doubts.get(answer), self.misgivings.get(answer)) {
            (Some(Some(_)), _) | (_, Some(Some(_))) => Some(false),
            _ => self.sure.get(answer).copied(),
        }
    }
}
