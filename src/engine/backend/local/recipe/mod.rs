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
mod yes_no;

pub use options::CATCH_ALL_LOGIT;

use super::prose::Message;
use crate::base::error::{Error, Result};
use crate::question::system_one::{Answer, Content, Criteria, Question};
use instructions::Instructions;
use noul::WeightedSum;
use premise::Premise;
use yes_no::Side;

/// What the model is to read: each statement is tested against the premise.
pub struct Reading {
    pub premise: String,
    pub statements: Vec<String>,
}

impl Reading {
    /// The statements without the opening words that they share.
    pub fn topics(&self) -> Vec<&str> {
        let statements = self.statements.iter();
        statements
            .map(|statement| statement.trim_start_matches(phrase::ABOUT))
            .collect()
    }
}

/// One question, as the model can answer it.
pub struct Recipe {
    pub reading: Reading,
    pub rule: Rule,
    /// Each completes "the embedded judge ...".
    pub notes: Vec<String>,
}

/// How the log-odds of a reading's statements make an answer.
pub enum Rule {
    Noul(WeightedSum),
    /// A noul that is answered as a choice, with a side for each option.
    YesNo(WeightedSum, Vec<Side>),
    /// A softmax. An option with fixed log-odds has no statement.
    Choice {
        fixed: Vec<Option<f64>>,
    },
    /// A softmax.
    Score,
}

impl Recipe {
    /// Fails if the state leaves the question nothing to read.
    pub fn new(question: &Question, state: &Content) -> Result<Self> {
        let mut notes = Vec::new();
        let instructions = Instructions::new(question.instructions());
        let premise = Premise::new(state, &instructions, &mut notes)?;
        let sentence = phrase::without_fields(&instructions.sentence, &premise.fields);

        let mut as_noul = |yes: Option<&Content>, no| {
            notes.extend(instructions.unread_note());
            notes.extend(caution::for_noul(&sentence, yes.is_some()).map(String::from));
            noul::recipe(&sentence, &premise.text, yes, no)
        };
        let (statements, rule) = match question.criteria() {
            Criteria::Noul { yes, no } => {
                let (statements, sum) = as_noul(yes.as_ref(), no.as_ref());
                (statements, Rule::Noul(sum))
            }
            Criteria::Choice(options) => match yes_no::sides(options) {
                Some(sides) => {
                    let criterion = |side| yes_no::criterion(options, side);
                    let (statements, sum) = as_noul(criterion(Side::Yes), criterion(Side::No));
                    (statements, Rule::YesNo(sum, sides))
                }
                _ => options::recipe(options, &mut notes),
            },
            Criteria::Score(levels) => (
                levels::statements(&sentence, levels, &mut notes),
                Rule::Score,
            ),
            Criteria::Box => {
                return Err(Error::usage(
                    "the embedded judge cannot find a box in an image",
                ));
            }
        };
        notes.extend(caution::for_subject(&sentence).map(String::from));
        let discounts_history = matches!(rule, Rule::Choice { .. });
        if !discounts_history && !Message::new(&premise.text).history.is_empty() {
            notes.push("reads the history that a reply quotes as part of the reply; strip it if it should not count".into());
        }

        let reading = Reading {
            premise: premise.text,
            statements: statements
                .iter()
                .map(|statement| instructions.fill(statement))
                .collect(),
        };
        Ok(Self {
            reading,
            rule,
            notes,
        })
    }
}

impl Rule {
    pub fn answer(&self, logits: &[f64]) -> Answer {
        match self {
            Self::Noul(sum) => Answer::Noul(1.0 / (1.0 + (-sum.of(logits)).exp())),
            Self::YesNo(sum, sides) => {
                let log_odds = sum.of(logits);
                let logits: Vec<_> = sides.iter().map(|side| side.logit(log_odds)).collect();
                Answer::choice(softmax(&logits))
            }
            Self::Choice { fixed } => {
                let mut measured = logits.iter().copied();
                let logit = |fixed: &Option<f64>| fixed.or_else(|| measured.next());
                let logits: Vec<_> = fixed.iter().filter_map(logit).collect();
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
