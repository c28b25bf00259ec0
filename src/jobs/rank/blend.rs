//! Orders candidates by words, meaning and a small judge together.
//!
//! A judge that cannot read code is less often right about code than BM25 is, so it does not get the last word.

use super::Candidate;
use crate::data::terms::is_code;

/// The weight of each signal. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blend {
    words: f64,
    meaning: f64,
    judge: f64,
}

const PROSE: Blend = Blend {
    words: 0.3,
    meaning: 0.55,
    judge: 0.15,
};
const CODE: Blend = Blend {
    words: 0.7,
    meaning: 0.3,
    judge: 0.0,
};

impl Blend {
    /// Uses the code weights if a third of the candidates look like code.
    pub fn suited_to(candidates: &[Candidate]) -> Self {
        let code = candidates
            .iter()
            .filter(|candidate| is_code(&candidate.text));
        if 3 * code.count() >= candidates.len() {
            CODE
        } else {
            PROSE
        }
    }

    /// Whether the judge's answers could change the order.
    pub fn heeds_judge(self) -> bool {
        self.judge > 0.0
    }

    /// From 0 to 1.
    pub(super) fn score(self, candidate: &Candidate) -> f64 {
        let meaning = candidate.similarity.unwrap_or(0.0).max(0.0);
        let judge = candidate.probability.unwrap_or(0.0);
        super::rounded(
            self.words * candidate.coverage + self.meaning * meaning + self.judge * judge,
        )
    }
}
