//! Answers that have been checked against their questions.

use super::{Criteria, Question};
use serde::{Deserialize, Serialize};

/// Probabilities are in the order of the question's options or levels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Noul(f64),
    Choice {
        chosen: usize,
        probabilities: Vec<f64>,
        confidence: f64,
    },
    Score {
        score: f64,
        probabilities: Vec<f64>,
        confidence: f64,
    },
}

impl Answer {
    /// The likeliest option, with TypeSafe's formula for confidence.
    pub fn choice(probabilities: Vec<f64>) -> Self {
        let (chosen, top) = likeliest(&probabilities);
        let uniform = 1.0 / probabilities.len() as f64;
        Self::Choice {
            chosen,
            probabilities,
            confidence: ((top - uniform) / (1.0 - uniform)).max(0.0),
        }
    }

    /// The mean level, with TypeSafe's formula for confidence.
    pub fn score(probabilities: Vec<f64>) -> Self {
        let levels = || {
            probabilities
                .iter()
                .enumerate()
                .map(|(level, probability)| (level as f64, probability))
        };
        let (mode, count) = (
            likeliest(&probabilities).0 as f64,
            probabilities.len() as f64,
        );
        let score = levels()
            .map(|(level, probability)| level * probability)
            .sum::<f64>()
            .min(count - 1.0);
        let spread: f64 = levels()
            .map(|(level, probability)| probability * (level - mode).abs())
            .sum();
        let uniform_spread = levels()
            .map(|(level, _)| (level - (count - 1.0) / 2.0).abs())
            .sum::<f64>()
            / count;
        Self::Score {
            score,
            probabilities,
            confidence: (1.0 - spread / uniform_spread).max(0.0),
        }
    }

    /// A noul's probability, a score's position, or the probability of the chosen option.
    pub fn number(&self) -> f64 {
        match self {
            Self::Noul(value) | Self::Score { score: value, .. } => *value,
            Self::Choice { chosen, .. } => self.probability(*chosen),
        }
    }

    pub fn probabilities(&self) -> &[f64] {
        match self {
            Self::Noul(_) => &[],
            Self::Choice { probabilities, .. } | Self::Score { probabilities, .. } => probabilities,
        }
    }

    pub fn probability(&self, outcome: usize) -> f64 {
        self.probabilities()
            .get(outcome)
            .copied()
            .unwrap_or(f64::NAN)
    }

    pub fn confidence(&self) -> Option<f64> {
        match self {
            Self::Noul(_) => None,
            Self::Choice { confidence, .. } | Self::Score { confidence, .. } => Some(*confidence),
        }
    }

    /// The class that the answer falls in: no (0) or yes (1), the chosen option, or the nearest level.
    pub fn class(&self) -> usize {
        match self {
            Self::Noul(probability) => usize::from(*probability >= 0.5),
            Self::Choice { chosen, .. } => *chosen,
            Self::Score { score, .. } => score.round() as usize,
        }
    }

    /// The bare answer: `0.95`, `billing` or `1.03`.
    pub fn value(&self, question: &Question) -> String {
        match (self, question.criteria()) {
            (Self::Choice { chosen, .. }, Criteria::Choice(options)) => options
                .get(*chosen)
                .map(|option| option.name.clone())
                .unwrap_or_default(),
            _ => self.number().to_string(),
        }
    }

    pub fn rounded(&self, decimals: usize) -> Self {
        let scale = 10f64.powi(decimals as i32);
        let round = |value: &f64| (value * scale).round() / scale;
        let probabilities = self.probabilities().iter().map(round).collect();
        match self {
            Self::Noul(probability) => Self::Noul(round(probability)),
            Self::Choice {
                chosen, confidence, ..
            } => Self::Choice {
                chosen: *chosen,
                probabilities,
                confidence: round(confidence),
            },
            Self::Score {
                score, confidence, ..
            } => Self::Score {
                score: round(score),
                probabilities,
                confidence: round(confidence),
            },
        }
    }

    /// Whether this could be an answer to `question`. Stored answers are checked before they are trusted.
    pub fn fits(&self, question: &Question) -> bool {
        let shaped = match (self, question.criteria()) {
            (Self::Noul(probability), Criteria::Noul { .. }) => is_probability(*probability),
            (
                Self::Choice {
                    chosen,
                    probabilities,
                    ..
                },
                Criteria::Choice(options),
            ) => probabilities.len() == options.len() && *chosen < options.len(),
            (
                Self::Score {
                    score,
                    probabilities,
                    ..
                },
                Criteria::Score(levels),
            ) => {
                probabilities.len() == levels.len()
                    && (0.0..=(levels.len() - 1) as f64).contains(score)
            }
            _ => false,
        };
        shaped
            && self
                .probabilities()
                .iter()
                .copied()
                .chain(self.confidence())
                .all(is_probability)
    }
}

pub(super) fn is_probability(value: f64) -> bool {
    (0.0..=1.0).contains(&value)
}

/// The first of the highest probabilities, and its place.
pub(super) fn likeliest(probabilities: &[f64]) -> (usize, f64) {
    probabilities
        .iter()
        .copied()
        .enumerate()
        .fold(
            (0, 0.0),
            |best, next| if next.1 > best.1 { next } else { best },
        )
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
}
