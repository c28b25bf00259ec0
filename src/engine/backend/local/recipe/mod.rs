//! Puts a question to the two models: as it was typed to the reader, and as statements to the entailment model.
//!
//! There are two rewritings. A question loses its opening verb, since the entailment model says no to any question, and
//! bare levels take the adjective from "How urgent is this?".

mod doubt;
mod instructions;
mod options;
mod phrase;
mod premise;
mod yes_no;

pub use doubt::{CODE, possible_command};
pub use phrase::about;
pub use premise::quoted;
pub use yes_no::Side;

use super::blend::Rule;
use super::planner;
use crate::base::error::{Error, Result};
use crate::base::json::Content;
use crate::data::prose::Message;
use crate::question::system_one::{Criteria, Question};
use instructions::Instructions;
pub use options::Outcome;
use phrase::{capitalised, from_description, without_auxiliary};
use premise::Premise;

/// A longer state is seldom "about" any one thing that it says, so it is tested against literal statements.
const SHORT_STATE_WORDS: usize = 50;

/// One question, as the models can answer it.
pub struct Recipe {
    /// The state as one text.
    pub premise: String,
    /// The fields that the question compares. The entailment model cannot, so then there are no statements.
    pub compared: Vec<(String, String)>,
    pub statements: Vec<String>,
    /// The sentence of the instructions that asks the question.
    pub sentence: String,
    /// The whole of the instructions, for the reader.
    pub question: String,
    /// The options or levels. A noul has none.
    pub outcomes: Vec<Outcome>,
    pub rule: Rule,
    /// Why the answer cannot be sure. It completes "the embedded judge ...", as each of the notes does.
    pub doubt: Option<&'static str>,
    pub notes: Vec<String>,
}

impl Recipe {
    /// Fails if the state leaves the question nothing to read.
    pub fn new(question: &Question, state: &Content) -> Result<Self> {
        let mut notes = Vec::new();
        let instructions = Instructions::new(question.instructions());
        let premise = Premise::new(state, &instructions, &mut notes)?;
        let worded = |text: &str| instructions.fill(&premise.without_references(text));
        let sentence = worded(&instructions.sentence);
        let whole = instructions.whole();
        let mut recipe = Self {
            doubt: doubt::of_subject(&instructions.sentence, &premise.text)
                .or(whole.is_none().then_some(doubt::CUT)),
            question: whole.map_or_else(|| sentence.clone(), |whole| worded(&whole)),
            sentence: instructions.sentence.clone(),
            premise: premise.text,
            compared: premise.compared,
            statements: Vec::new(),
            outcomes: Vec::new(),
            rule: Rule::Score,
            notes,
        };
        match question.criteria() {
            Criteria::Noul { yes, no } => {
                let describes_no = recipe.as_noul(&sentence, yes.as_ref(), no.as_ref());
                recipe.rule = Rule::Noul { describes_no };
            }
            Criteria::Choice(options) => match yes_no::sides(options) {
                Some(sides) => {
                    let criterion = |side| yes_no::criterion(options, side);
                    let describes_no =
                        recipe.as_noul(&sentence, criterion(Side::Yes), criterion(Side::No));
                    recipe.rule = Rule::YesNo {
                        describes_no,
                        sides,
                    };
                }
                None => recipe.as_choice(&sentence, options::of_choice(options)),
            },
            Criteria::Score(levels) => recipe.as_score(&sentence, options::of_score(levels)),
            Criteria::Box => {
                return Err(Error::usage(
                    "the embedded judge cannot find a box in an image",
                ));
            }
        }
        if !recipe.compared.is_empty() {
            recipe.leave_to_reader();
        }
        let discounts_history = matches!(recipe.rule, Rule::Choice { .. });
        if !discounts_history && !Message::new(&recipe.premise).history.is_empty() {
            recipe.notes.push("reads the history that a reply quotes as part of the reply; for mail, the field `reply` leaves it out".into());
        }
        Ok(recipe)
    }

    /// The options that have a statement, as the encoder reads them.
    pub fn topics(&self) -> Vec<String> {
        let described = self.outcomes.iter().filter(|outcome| !outcome.is_catch_all);
        described.map(Outcome::topic).collect()
    }

    fn leave_to_reader(&mut self) {
        const MAX_FIELD_WORDS: usize = 300;
        self.statements.clear();
        for (_, text) in &mut self.compared {
            let words: Vec<_> = text.split_whitespace().collect();
            if words.len() > MAX_FIELD_WORDS {
                self.doubt.get_or_insert(doubt::LONG_COMPARISON);
                *text = words[..MAX_FIELD_WORDS].join(" ");
            }
        }
    }

    /// Sets the recipe up as a noul. Returns whether the last statement describes a no.
    fn as_noul(&mut self, sentence: &str, yes: Option<&Content>, no: Option<&Content>) -> bool {
        let is_long = self
            .premise
            .split_whitespace()
            .nth(SHORT_STATE_WORDS)
            .is_some();
        let statement = |claim: &str| {
            if is_long {
                capitalised(claim)
            } else {
                about(claim)
            }
        };
        let described = |side: Option<&Content>| {
            let description = from_description(side?);
            (!options::says_nothing(&description) && !options::is_catch_all(&description))
                .then_some(description)
        };
        let (yes, no) = (described(yes), described(no));
        self.statements
            .push(statement(&without_auxiliary(sentence)));
        self.statements.extend(
            yes.iter()
                .chain(&no)
                .map(|description| statement(description)),
        );
        let leaves_criteria_unread = !self.compared.is_empty() && self.statements.len() > 1;
        self.doubt = self
            .doubt
            .or(doubt::of_noul(sentence))
            .or(leaves_criteria_unread.then_some(doubt::CRITERIA));
        if !self.question.contains('?') {
            self.question = format!("Is this true? {}", phrase::without_preamble(&self.question));
        }
        no.is_some()
    }

    fn as_choice(&mut self, sentence: &str, outcomes: Vec<Outcome>) {
        self.rule = Rule::Choice {
            is_catch_all: outcomes
                .iter()
                .map(|outcome| outcome.is_catch_all)
                .collect(),
        };
        self.outcomes = outcomes;
        self.statements = self
            .topics()
            .iter()
            .map(|topic| format!("{sentence} {topic}"))
            .collect();
        if planner::options_read(self.statements.len()) < self.statements.len() {
            // A shortlist needs the entailment model, which is skipped when fields are compared.
            self.compared.clear();
        }
    }

    fn as_score(&mut self, sentence: &str, mut outcomes: Vec<Outcome>) {
        let are_bare = outcomes
            .iter()
            .any(|level| options::says_nothing(&level.topic()));
        let degrees = are_bare
            .then(|| options::degrees(sentence, outcomes.len()))
            .flatten();
        let is_quality = |level: &Outcome| level.topic().split(' ').count() <= 2;
        let are_qualities = degrees.is_some() || (!are_bare && outcomes.iter().all(is_quality));
        outcomes = degrees.unwrap_or(outcomes);
        let statement = |level: &Outcome| match (are_qualities, are_bare) {
            (true, _) => format!("This example is {}", level.name),
            (false, true) => format!("{sentence} {}", level.topic()),
            (false, false) => about(&level.topic()),
        };
        self.statements = outcomes.iter().map(statement).collect();
        self.outcomes = outcomes;
    }
}

#[cfg(test)]
mod tests;
