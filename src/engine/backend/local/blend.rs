//! Turns what the two models say into probabilities.
//!
//! The weights are logistic regressions on the tasks that `benches/embedded_quality.py` lists for fitting. Neither model
//! alone can make an answer very sure, so where they disagree it stays near even odds.

use super::recipe::Side;
use crate::question::system_one::Answer;

/// The log-odds at which each model's yes is as likely as its no.
const READER_EVEN: f64 = -0.32;
const ENTAILMENT_EVEN: f64 = -3.4;
/// The two models' weights for a noul.
const READER_WEIGHT: f64 = 0.55;
const ENTAILMENT_WEIGHT: f64 = 0.38;

/// A description of "no" is seldom entailed even when the answer is no, so only positive log-odds count.
const NO_WEIGHT: f64 = 0.25;
/// The two models' weights for an option or a level.
const OPTION_READER_WEIGHT: f64 = 0.43;
const OPTION_ENTAILMENT_WEIGHT: f64 = 0.38;
/// The share of the reader's bias towards an option, whatever the text, that is subtracted.
const PRIOR_SHARE: f64 = 0.8;
/// Neighbouring levels are harder to tell apart than options are.
const SCORE_SHARPNESS: f64 = 0.55;
/// Nothing entails "none of these", so such an option has these log-odds, and wins when no other gets above them.
pub const CATCH_ALL_LOGIT: f64 = -1.0;

/// Scales the log-odds of a doubted answer, which keeps their order.
const DOUBTED_SHARPNESS: f64 = 0.3;

/// The models' outputs for one question.
pub struct Evidence {
    /// The log-odds of each statement. There are none where the reader answers alone.
    pub entailed: Vec<f64>,
    /// The reader's log-probability of each outcome: yes and no, or each option or level.
    pub read: Vec<f64>,
    /// The same for an empty text. A noul has none.
    pub prior: Vec<f64>,
}

pub enum Rule {
    /// With `describes_no`, the last statement is the description of a no.
    Noul {
        describes_no: bool,
    },
    /// A noul that is answered as a choice, with a side for each option.
    YesNo {
        describes_no: bool,
        sides: Vec<Side>,
    },
    /// A catch-all has no statement.
    Choice {
        is_catch_all: Vec<bool>,
    },
    Score,
}

impl Rule {
    pub fn answer(&self, evidence: &Evidence, is_doubted: bool) -> Answer {
        let sharpness = if is_doubted { DOUBTED_SHARPNESS } else { 1.0 };
        let softmax = |logits| softmax(logits, sharpness);
        match self {
            Self::Noul { describes_no } => {
                Answer::Noul(softmax(vec![evidence.log_odds(*describes_no), 0.0])[0])
            }
            Self::YesNo {
                describes_no,
                sides,
            } => {
                let log_odds = evidence.log_odds(*describes_no);
                Answer::choice(softmax(
                    sides.iter().map(|side| side.logit(log_odds)).collect(),
                ))
            }
            Self::Choice { is_catch_all } => {
                let mut measured = evidence.entailed.iter().copied();
                let entailed = |is_catch_all: &bool| match is_catch_all {
                    _ if evidence.entailed.is_empty() => 0.0,
                    true => CATCH_ALL_LOGIT,
                    false => measured.next().unwrap_or_default(),
                };
                let entailed: Vec<_> = is_catch_all.iter().map(entailed).collect();
                Answer::choice(softmax(evidence.logits(&entailed).collect()))
            }
            Self::Score => {
                let logits = evidence.logits(&evidence.entailed);
                Answer::score(softmax(
                    logits.map(|logit| SCORE_SHARPNESS * logit).collect(),
                ))
            }
        }
    }
}

impl Evidence {
    fn log_odds(&self, describes_no: bool) -> f64 {
        let read = self.read[0] - self.read[1] - READER_EVEN;
        let (for_yes, against) = match &self.entailed[..] {
            [] => return read,
            [for_yes @ .., no] if describes_no => (for_yes, no.max(0.0)),
            for_yes => (for_yes, 0.0),
        };
        let entailed = for_yes.iter().sum::<f64>() / for_yes.len() as f64 - NO_WEIGHT * against;
        READER_WEIGHT * read + ENTAILMENT_WEIGHT * (entailed - ENTAILMENT_EVEN)
    }

    fn logits(&self, entailed: &[f64]) -> impl Iterator<Item = f64> {
        (0..self.read.len()).map(move |outcome| {
            let read = self.read[outcome] - PRIOR_SHARE * self.prior[outcome];
            OPTION_READER_WEIGHT * read
                + OPTION_ENTAILMENT_WEIGHT * entailed.get(outcome).unwrap_or(&0.0)
        })
    }
}

fn softmax(logits: Vec<f64>, sharpness: f64) -> Vec<f64> {
    let top = logits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let odds = || logits.iter().map(|logit| (sharpness * (logit - top)).exp());
    let total: f64 = odds().sum();
    odds().map(|odds| odds / total).collect()
}
