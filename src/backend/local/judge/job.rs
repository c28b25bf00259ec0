//! One request on its way through the model: sequences of tokens out, their log-odds back, and then a reply.

use super::recipe::{Reading, Recipe, Rule};
use super::{MODEL, passages, too_large};
use crate::backend::local::network::{MAX_TOKENS, Sequence};
use crate::backend::local::tokenizer::Unigram;
use crate::error::Result;
use crate::observer::Observer;
use crate::system_one::{Reply, Request, Usage};
use std::collections::VecDeque;

const CLS: u32 = 1;
const SEP: u32 = 2;
const MAX_STATE_TOKENS: usize = 32_768;
const MAX_STATEMENT_TOKENS: usize = 256;
/// Every statement is run against every passage, so a long state and many options multiply.
const MAX_REQUEST_TOKENS: usize = 1_000_000;
/// `CLS` before the premise, and `SEP` after it and after the statement.
const MARKER_TOKENS: usize = 3;
const DECIMALS: usize = 4;

/// One question's share of the sequences: all the passages for its first statement, then for its second, and so on.
struct Part {
    rule: Rule,
    statements: usize,
    passages: usize,
}

#[derive(Default)]
pub struct Job {
    /// The sequences that have yet to be run. The worker takes them from the front.
    pub waiting: VecDeque<Sequence>,
    /// The results of those taken, in order.
    pub logits: Vec<f32>,
    parts: Vec<Part>,
    tokens: usize,
}

impl Job {
    pub fn new(request: &Request, tokenizer: &Unigram, observer: &dyn Observer) -> Result<Self> {
        let mut job = Self::default();
        for question in request.questions().iter() {
            let Recipe {
                reading,
                rule,
                notes,
            } = Recipe::new(question, request.state());
            job.add(&reading, rule, tokenizer)?;
            let label = if request.questions().is_lone() {
                String::new()
            } else {
                format!("`{}`: ", question.id())
            };
            notes
                .iter()
                .for_each(|note| observer.note(&format!("{label}the embedded judge {note}")));
        }
        Ok(job)
    }

    fn add(&mut self, reading: &Reading, rule: Rule, tokenizer: &Unigram) -> Result<()> {
        let premise = tokenizer.encode_deberta(&reading.premise);
        within("the state", premise.len(), MAX_STATE_TOKENS)?;
        let statements: Vec<_> = reading
            .statements
            .iter()
            .map(|statement| tokenizer.encode_deberta(statement))
            .collect();
        let longest = statements.iter().map(Vec::len).max().unwrap_or(0);
        within("a question, option or level", longest, MAX_STATEMENT_TOKENS)
            .map_err(|error| error.hint("shorten it to one plain sentence"))?;

        let full_stops = tokenizer.full_stops();
        let passages = passages::split(&premise, MAX_TOKENS - MARKER_TOKENS - longest, |token| {
            full_stops.contains(&token)
        });
        let one_reading: usize = passages
            .iter()
            .map(|passage| passage.len() + MARKER_TOKENS)
            .sum();
        self.tokens += statements
            .iter()
            .map(|statement| one_reading + passages.len() * statement.len())
            .sum::<usize>();
        within(
            "the state, read once for each question, option and level,",
            self.tokens,
            MAX_REQUEST_TOKENS,
        )?;

        for statement in &statements {
            for passage in &passages {
                self.waiting.push_back(
                    [&[CLS], &premise[passage.clone()], &[SEP], statement, &[SEP]].concat(),
                );
            }
        }
        self.parts.push(Part {
            rule,
            statements: statements.len(),
            passages: passages.len(),
        });
        Ok(())
    }

    pub fn reply(self) -> Reply {
        let mut rest = self.logits.as_slice();
        let answer = |part: &Part| {
            let own = rest
                .split_off(..part.statements * part.passages)
                .unwrap_or_default();
            let pooled: Vec<_> = own.chunks(part.passages).map(passages::pool).collect();
            part.rule.answer(&pooled).rounded(DECIMALS)
        };
        Reply {
            answers: self.parts.iter().map(answer).collect(),
            model: MODEL.into(),
            usage: Usage {
                input_tokens: Some(self.tokens as u64),
                ..Usage::default()
            },
            request_id: None,
            cached: false,
            sure: Vec::new(),
        }
    }
}

fn within(subject: &str, tokens: usize, limit: usize) -> Result<()> {
    if tokens <= limit {
        return Ok(());
    }
    Err(too_large(format!(
        "{subject} comes to {tokens} tokens, past the embedded judge's limit of {limit}"
    )))
}
