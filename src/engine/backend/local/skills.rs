//! Tells whether a question, or a short text, needs a skill that the judge lacks.
//!
//! Both are logistic regressions on the entailment model's hidden state. `benches/fit_skills.py` fits them.

use super::planner::Planner;
use super::recipe::{self, Recipe};
use crate::base::error::Result;
use crate::base::memo::Memo;
use crate::models::network::Deberta;
use crate::models::vectors::{dot, softmax};

/// The middle layer says most about what a question asks, and costs half as much as the last.
const LAYERS: usize = 6;
/// A row for each class, with a weight for each feature and a bias: 32-bit floats, little-endian.
const QUESTION_WEIGHTS: &[u8] = include_bytes!("skills.bin");
const COMMAND_WEIGHTS: &[u8] = include_bytes!("commands.bin");
/// Few short texts are commands, so it takes more than even odds.
const LEAST_COMMAND_PROBABILITY: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
enum Skill {
    Arithmetic,
    Dates,
    Absence,
    Code,
    Difference,
}

impl Skill {
    /// In the order of the rows of weights, after the row for plain questions.
    const ALL: [Self; 5] = [
        Self::Arithmetic,
        Self::Dates,
        Self::Absence,
        Self::Code,
        Self::Difference,
    ];

    /// Completes "the embedded judge ...".
    fn reason(self) -> &'static str {
        match self {
            Self::Arithmetic => "cannot count, or compare numbers",
            Self::Dates => "cannot compare dates or times",
            Self::Absence => "misreads questions about what is absent; ask the opposite",
            Self::Code => recipe::CODE,
            Self::Difference => {
                "misreads questions about how two fields differ; ask whether they agree"
            }
        }
    }
}

#[derive(Default)]
pub struct SkillClassifier {
    /// The probabilities of each question's classes, since a run asks the same questions of every record.
    questions: Memo<String, Vec<f32>>,
    /// Whether each short text is a command, since a request may ask many questions about it.
    texts: Memo<String, bool>,
}

impl SkillClassifier {
    /// Why the judge cannot answer, if it cannot.
    pub fn doubt(
        &mut self,
        recipe: &Recipe,
        planner: &Planner,
        network: &mut Deberta,
    ) -> Result<Option<&'static str>> {
        let mut classify = |text: &str, weights| {
            let state = network.mean_state(&planner.alone(text), LAYERS);
            state.map(|state| probabilities(weights, &state))
        };
        let (question, text) = (&recipe.sentence, &recipe.premise);
        let classes = self
            .questions
            .get_or_make(question, || classify(question, QUESTION_WEIGHTS))?;
        if let Some(skill) = lacking_skill(&classes, recipe) {
            return Ok(Some(skill.reason()));
        }
        if !recipe::may_be_command(text) {
            return Ok(None);
        }
        let decide = || {
            classify(text, COMMAND_WEIGHTS).map(|classes| classes[1] >= LEAST_COMMAND_PROBABILITY)
        };
        Ok(self
            .texts
            .get_or_make(text, decide)?
            .then_some(recipe::CODE))
    }
}

/// The likeliest of the skills that the judge lacks, if it is likelier than not that the question needs one.
fn lacking_skill(classes: &[f32], recipe: &Recipe) -> Option<Skill> {
    // The reader says whether two fields are alike, whatever is asked. Options name the difference, so they are safe.
    let is_lacking = |skill| {
        skill != Skill::Difference || (!recipe.compared.is_empty() && recipe.outcomes.is_empty())
    };
    let skills = Skill::ALL.into_iter().zip(&classes[1..]);
    let lacking = skills.filter(|(skill, _)| is_lacking(*skill));
    let total: f32 = lacking.clone().map(|(_, probability)| probability).sum();
    let (likeliest, _) = lacking.max_by(|one, other| one.1.total_cmp(other.1))?;
    (total > 0.5).then_some(likeliest)
}

fn probabilities(weights: &[u8], state: &[f32]) -> Vec<f32> {
    let (floats, _) = weights.as_chunks();
    let weights: Vec<_> = floats.iter().copied().map(f32::from_le_bytes).collect();
    let logit = |row: &[f32]| dot(&row[..state.len()], state) + row[state.len()];
    let mut classes: Vec<_> = weights.chunks_exact(state.len() + 1).map(logit).collect();
    softmax(&mut classes);
    classes
}
