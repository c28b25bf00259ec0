//! Tells whether a question, or a short text, needs a skill that the judge lacks.
//!
//! Both are logistic regressions on the entailment model's hidden state. `benches/fit_skills.py` fits them.

use super::planner::Planner;
use super::recipe::{self, Recipe};
use crate::base::error::Result;
use crate::base::memo::Memo;
use crate::models::network::{Deberta, batches};
use crate::models::vectors::{dot, softmax};

/// The middle layer says most about what a question asks, and costs half as much as the last.
const LAYERS: usize = 6;
const BATCH_TOKENS: usize = 128;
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
    /// The same for each short text, since a request may ask many questions about it.
    texts: Memo<String, Vec<f32>>,
}

impl SkillClassifier {
    /// Gives a doubt to each recipe that the judge cannot answer.
    pub fn add_doubts(
        &mut self,
        mut recipes: Vec<&mut Recipe>,
        planner: &Planner,
        network: &mut Deberta,
    ) -> Result<()> {
        let mut classify = |texts: &[String], weights| -> Result<Vec<_>> {
            let sequences: Vec<_> = texts.iter().map(|text| planner.alone(text)).collect();
            let states =
                network.mean_states(&batches(&sequences, Vec::len, BATCH_TOKENS), LAYERS)?;
            Ok(states
                .iter()
                .map(|state| probabilities(weights, state))
                .collect())
        };

        recipes.retain(|recipe| recipe.doubt.is_none());
        let questions: Vec<_> = recipes
            .iter()
            .map(|recipe| recipe.sentence.clone())
            .collect();
        let classes = self
            .questions
            .get_or_make_all(&questions, |new| classify(new, QUESTION_WEIGHTS))?;
        for (recipe, classes) in recipes.iter_mut().zip(classes) {
            recipe.doubt = lacking_skill(&classes, recipe).map(Skill::reason);
        }

        let lines =
            |recipe: &&mut Recipe| recipe::possible_command(&recipe.premise).map(str::to_owned);
        recipes.retain(|recipe| recipe.doubt.is_none() && lines(recipe).is_some());
        let texts: Vec<_> = recipes.iter().filter_map(lines).collect();
        let classes = self
            .texts
            .get_or_make_all(&texts, |new| classify(new, COMMAND_WEIGHTS))?;
        for (recipe, classes) in recipes.iter_mut().zip(classes) {
            recipe.doubt = (classes[1] >= LEAST_COMMAND_PROBABILITY).then_some(recipe::CODE);
        }
        Ok(())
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
