//! Turns a question into statements that the state may entail, and the model's verdicts on them into an answer.
//!
//! The model knows only whether a premise entails a statement, and wording decides how well it does. Statements here
//! follow the pattern that it was trained on, "This example is about ...", wherever a question allows.

mod caution;
mod instructions;
mod levels;
mod noul;
mod options;
mod phrase;
mod premise;
mod topic;

use crate::system_one::{Answer, Content, Criteria, Question};
use instructions::Instructions;
use premise::Premise;

/// What the model is to read: each statement is tested against the premise.
pub struct Reading {
    pub premise: String,
    pub statements: Vec<String>,
}

pub struct Recipe {
    pub reading: Reading,
    pub rule: Rule,
    /// Each completes "the embedded judge ...".
    pub notes: Vec<String>,
}

/// How the log-odds of a reading's statements make an answer.
pub enum Rule {
    /// A weighted sum of them.
    Noul { weights: Vec<f64>, bias: f64 },
    /// A softmax. An option with fixed log-odds has no statement.
    Choice { fixed: Vec<Option<f64>> },
    /// A softmax.
    Score,
}

impl Recipe {
    pub fn new(question: &Question, state: &Content) -> Self {
        let mut notes = Vec::new();
        let instructions = Instructions::new(question.instructions());
        let premise = Premise::new(state, &instructions, &mut notes);
        let sentence = phrase::without_fields(&instructions.sentence, &premise.fields);
        let (statements, rule) = match question.criteria() {
            Criteria::Noul { yes, no } => {
                notes.extend(instructions.unread_note());
                notes.extend(caution::for_noul(&sentence, yes.is_some()).map(String::from));
                noul::recipe(&sentence, &premise.text, yes.as_ref(), no.as_ref())
            }
            Criteria::Choice(options) => options::recipe(options, &mut notes),
            // The judge refuses a box before it reaches a backend that cannot see.
            Criteria::Box => (Vec::new(), Rule::Score),
            Criteria::Score(levels) => (
                levels::statements(&sentence, levels, &mut notes),
                Rule::Score,
            ),
        };
        notes.extend(caution::for_subject(&sentence).map(String::from));
        let statements = statements
            .iter()
            .map(|statement| instructions.fill(statement))
            .collect();
        Self {
            reading: Reading {
                premise: premise.text,
                statements,
            },
            rule,
            notes,
        }
    }
}

impl Rule {
    pub fn answer(&self, logits: &[f64]) -> Answer {
        match self {
            Self::Noul { weights, bias } => {
                let logit = bias
                    + weights
                        .iter()
                        .zip(logits)
                        .map(|(weight, logit)| weight * logit)
                        .sum::<f64>();
                Answer::Noul(1.0 / (1.0 + (-logit).exp()))
            }
            Self::Choice { fixed } => {
                let mut measured = logits.iter().copied();
                let logits: Vec<_> = fixed
                    .iter()
                    .filter_map(|logit| logit.or_else(|| measured.next()))
                    .collect();
                Answer::choice(softmax(&logits))
            }
            Self::Score => Answer::score(softmax(logits)),
        }
    }
}

fn softmax(logits: &[f64]) -> Vec<f64> {
    let top = logits.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let odds = || logits.iter().map(|logit| (logit - top).exp());
    let total: f64 = odds().sum();
    odds().map(|odds| odds / total).collect()
}

#[cfg(test)]
mod tests;
