//! Tells from a question alone whether it needs a skill that the judge lacks.
//!
//! It is a logistic regression on the entailment model's hidden state. `benches/fit_skills.py` fits it.

use crate::base::error::Result;
use crate::models::network::{Deberta, Sequence};
use crate::models::vectors::{dot, softmax};
use std::collections::HashMap;

/// The middle layer says most about what a question asks, and costs half as much as the last.
const LAYERS: usize = 6;
/// For plain questions and then each of [`LACKING`], a weight for each feature and a bias: 32-bit floats, little-endian.
const WEIGHTS: &[u8] = include_bytes!("skills.bin");
/// Each completes "the embedded judge ...".
const LACKING: [&str; 3] = [
    "cannot count, or compare numbers",
    "cannot compare dates or times",
    "misreads questions about what is absent; ask the opposite",
];
/// Bounds memory in a process that keeps seeing new questions.
const MAX_KEPT: usize = 4096;

/// Caches its results, since a run asks the same questions of every record.
#[derive(Default)]
pub struct SkillClassifier {
    known: HashMap<Sequence, Option<&'static str>>,
}

impl SkillClassifier {
    /// Why the judge cannot answer the question, if it cannot.
    pub fn doubt(
        &mut self,
        question: Sequence,
        network: &mut Deberta,
    ) -> Result<Option<&'static str>> {
        if let Some(doubt) = self.known.get(&question) {
            return Ok(*doubt);
        }
        if self.known.len() >= MAX_KEPT {
            self.known.clear();
        }
        let doubt = classify(&network.mean_state(&question, LAYERS)?);
        self.known.insert(question, doubt);
        Ok(doubt)
    }
}

fn classify(state: &[f32]) -> Option<&'static str> {
    let (floats, _) = WEIGHTS.as_chunks();
    let weights: Vec<_> = floats.iter().copied().map(f32::from_le_bytes).collect();
    let logit = |row: &[f32]| dot(&row[..state.len()], state) + row[state.len()];
    let mut chances: Vec<_> = weights.chunks_exact(state.len() + 1).map(logit).collect();
    softmax(&mut chances);
    let (plain, others) = chances.split_first()?;
    let likeliest = LACKING
        .into_iter()
        .zip(others)
        .max_by(|one, other| one.1.total_cmp(other.1))?;
    (*plain < 0.5).then_some(likeliest.0)
}
