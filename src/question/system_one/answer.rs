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
        match (self, outcome) {
            (Self::Noul(yes), 1) => *yes,
            // Rounded, so that 1 - 0.9 prints as 0.1.
            (Self::Noul(yes), 0) => ((1.0 - yes) * 1e9).round() / 1e9,
            _ => self
                .probabilities()
                .get(outcome)
                .copied()
                .unwrap_or(f64::NAN),
        }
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

/// Whether a backend vouches for an answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Certainty {
    /// It makes no such promise.
    #[default]
    Unstated,
    Sure,
    Unsure(Doubt),
}

/// Why an answer is not sure.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// The model cannot read such a question or text. A calibrated gate ignores this.
    Unreadable(String),
    /// This one answer cannot be trusted, whatever was measured.
    Unsteady(String),
    /// A learned model's probability is under its cut.
    BelowCut,
}

impl Doubt {
    pub fn reason(&self) -> &str {
        match self {
            Self::Unreadable(reason) | Self::Unsteady(reason) => reason,
            Self::BelowCut => {
                "the learned model is not sure of its answer; label more, or add --escalate"
            }
        }
    }
}

/// An answer with its certainty, in one value so that no job can drop the certainty.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    pub answer: Answer,
    pub certainty: Certainty,
}

impl Assessment {
    pub fn new(answer: Answer, doubt: Option<Doubt>) -> Self {
        Self {
            answer,
            certainty: doubt.map_or(Certainty::Unstated, Certainty::Unsure),
        }
    }

    pub fn doubt(&self) -> Option<&Doubt> {
        match &self.certainty {
            Certainty::Unsure(doubt) => Some(doubt),
            Certainty::Unstated | Certainty::Sure => None,
        }
    }

    pub fn is_unsure(&self) -> bool {
        self.doubt().is_some()
    }

    /// Whether the backend is sure, if it says.
    pub fn sure(&self) -> Option<bool> {
        (self.certainty != Certainty::Unstated).then(|| !self.is_unsure())
    }
}

impl From<Answer> for Assessment {
    fn from(answer: Answer) -> Self {
        Self::new(answer, None)
    }
}

impl std::ops::Deref for Assessment {
    type Target = Answer;

    fn deref(&self) -> &Answer {
        &self.answer
    }
}

/// One answer for each question of a request, in the questions' order.
#[derive(Clone, Debug)]
pub struct Reply {
    pub answers: Vec<Assessment>,
    pub model: String,
    pub usage: Usage,
    pub request_id: Option<String>,
    /// How long the model took, when it was asked.
    pub latency: Option<std::time::Duration>,
    /// Whether it was served without a new request.
    pub cached: bool,
}

impl Reply {
    pub fn new(answers: Vec<Assessment>, model: String, usage: Usage) -> Self {
        Self {
            answers,
            model,
            usage,
            request_id: None,
            latency: None,
            cached: false,
        }
    }

    pub fn lacks_probabilities(&self) -> bool {
        self.answers
            .iter()
            .flat_map(|answer| answer.probabilities())
            .any(|p| p.is_nan())
    }

    pub fn doubts(&self) -> impl Iterator<Item = &Doubt> {
        self.answers.iter().filter_map(Assessment::doubt)
    }

    pub fn is_unsure(&self) -> bool {
        self.doubts().next().is_some()
    }
}
