//! Flan-T5, which reads a question as it was typed and says how likely each reply is.

use super::limits;
use super::recipe::{Outcome, Recipe, quoted};
use crate::base::error::Result;
use crate::base::memo::Memo;
use crate::models::network::{BATCHES_AT_ONCE, Precision, Prompt, Sequence, T5, batches};
use crate::models::registry::{TOKENIZER, WEIGHTS};
use crate::models::tokenizer::Unigram;
use rayon::prelude::*;
use std::path::Path;

const END: u32 = 1;
/// Replaces the state when measuring the reader's bias towards each option.
const NO_TEXT: &str = "N/A";
/// Past this, options are listed without their descriptions, which the entailment model still reads.
const MAX_OPTIONS_WORDS: usize = 200;
/// The decoder takes one step for a whole batch, so batches are large.
const BATCH_TOKENS: usize = 512;

/// The prompt about the state and, for a choice or a score, the same prompt with `NO_TEXT`.
pub type Prompts = (Prompt, Option<Prompt>);

pub struct Reader {
    tokenizer: Unigram,
    network: T5,
    /// The results of the `NO_TEXT` prompts, cached since they are the same for every record.
    priors: Memo<Prompt, Vec<f32>>,
}

impl Reader {
    pub fn open(dir: &Path) -> Result<Self> {
        Ok(Self {
            tokenizer: Unigram::open_t5(&dir.join(TOKENIZER))?,
            network: T5::open(&dir.join(WEIGHTS), Precision::close())?,
            priors: Memo::default(),
        })
    }

    /// The log-probability of each reply, for each of both prompts. A prompt that is absent has none.
    pub fn read(&mut self, prompts: &[&Prompts]) -> Result<Vec<(Vec<f32>, Vec<f32>)>> {
        let without_text: Vec<_> = prompts
            .iter()
            .filter_map(|(_, prior)| prior.clone())
            .collect();
        let mut results = Vec::new();
        // New priors go with the other prompts, so that one question takes one pass over the weights.
        let read_all = |new_priors: &[Prompt]| -> Result<_> {
            let all = prompts.iter().map(|(prompt, _)| prompt).chain(new_priors);
            results = read(&self.network, &Vec::from_iter(all.cloned()))?;
            Ok(results.split_off(prompts.len()))
        };
        let mut priors = self
            .priors
            .get_or_make_all(&without_text, read_all)?
            .into_iter();
        let priors = prompts.iter().map(|(_, prior)| {
            prior
                .as_ref()
                .and_then(|_| priors.next())
                .unwrap_or_default()
        });
        Ok(results.into_iter().zip(priors).collect())
    }

    /// The question about `text`, or about the fields that it compares.
    pub fn prompts(&self, recipe: &Recipe, text: &str, outcomes: &[&Outcome]) -> Result<Prompts> {
        let mut fields: Vec<_> = recipe
            .compared
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
            .collect();
        if fields.is_empty() {
            fields.push(("Text", text));
        }
        let (question, replies) = self.question(recipe, outcomes);
        let prompt = |fields: &[(&str, &str)]| {
            let state: Vec<_> = fields
                .iter()
                .map(|(name, text)| quoted(name, text))
                .collect();
            Prompt {
                tokens: self.whole(&format!("{} {question}", state.join(" "))),
                replies: replies.clone(),
            }
        };
        let about_state = prompt(&fields);
        limits::check_prompt(about_state.tokens.len())?;
        let empty: Vec<_> = fields.iter().map(|(name, _)| (*name, NO_TEXT)).collect();
        Ok((about_state, (!outcomes.is_empty()).then(|| prompt(&empty))))
    }

    fn question(&self, recipe: &Recipe, outcomes: &[&Outcome]) -> (String, Vec<Sequence>) {
        if outcomes.is_empty() {
            let replies = ["yes", "no"].map(|reply| self.tokenizer.encode(reply));
            return (
                format!("Answer yes or no. {}", recipe.question),
                replies.into(),
            );
        }
        let list = |item: fn(&Outcome) -> String| {
            outcomes
                .iter()
                .map(|outcome| format!(" - {}", item(outcome)))
                .collect::<String>()
        };
        let mut options = list(Outcome::topic);
        if options.split(' ').nth(MAX_OPTIONS_WORDS).is_some() {
            options = list(|outcome| outcome.name.clone());
        }
        let replies = outcomes.iter().map(|outcome| self.whole(&outcome.name));
        (
            format!("{} OPTIONS:{options}", recipe.question),
            replies.collect(),
        )
    }

    fn whole(&self, text: &str) -> Sequence {
        [self.tokenizer.encode(text), vec![END]].concat()
    }
}

fn read(network: &T5, prompts: &[Prompt]) -> Result<Vec<Vec<f32>>> {
    let mut results = Vec::new();
    for group in
        batches(prompts, |prompt| prompt.tokens.len(), BATCH_TOKENS).chunks(BATCHES_AT_ONCE)
    {
        let read: Result<Vec<_>> = group
            .par_iter()
            .map(|batch| network.log_probabilities(batch))
            .collect();
        results.extend(read?.into_iter().flatten());
    }
    Ok(results)
}
