//! One request's work, as sequences of tokens for the model.

use super::model::{MAX_TOKENS, Sequence};
use super::recipe::Reading;
use super::tokenizer::{CLS, SEP, Tokenizer};
use super::{passages, too_large};
use crate::error::Result;
use std::ops::Range;

const MAX_STATE_TOKENS: usize = 32_768;
const MAX_STATEMENT_TOKENS: usize = 256;
/// Every statement is run against every passage, so a long state and many options multiply.
const MAX_REQUEST_TOKENS: usize = 1_000_000;
/// `CLS` before the premise, and `SEP` after it and after the statement.
const MARKER_TOKENS: usize = 3;

pub struct Findings {
    /// For each reading, the log-odds that the state entails each of its statements.
    pub logits: Vec<Vec<f64>>,
    pub tokens: usize,
}

pub struct Job {
    sequences: std::vec::IntoIter<Sequence>,
    /// For each reading, its numbers of statements and of passages.
    shapes: Vec<(usize, usize)>,
    logits: Vec<f32>,
    tokens: usize,
}

impl Job {
    pub fn new(readings: &[Reading], tokenizer: &Tokenizer) -> Result<Self> {
        let full_stops = tokenizer.full_stops();
        let (mut sequences, mut shapes, mut tokens) = (Vec::new(), Vec::new(), 0);
        for reading in readings {
            let premise = tokenizer.encode(&reading.premise);
            within("the state", premise.len(), MAX_STATE_TOKENS)?;
            let statements: Vec<_> = reading.statements.iter().map(|statement| tokenizer.encode(statement)).collect();
            let longest = statements.iter().map(Vec::len).max().unwrap_or(0);
            within("a question, option or level", longest, MAX_STATEMENT_TOKENS)
                .map_err(|error| error.hint("shorten it to one plain sentence"))?;

            let room = MAX_TOKENS - MARKER_TOKENS - longest;
            let passages = passages::split(&premise, room, |token| full_stops.contains(&token));
            let per_statement = passages.iter().map(Range::len).sum::<usize>() + passages.len() * MARKER_TOKENS;
            tokens +=
                statements.iter().map(|statement| per_statement + passages.len() * statement.len()).sum::<usize>();
            within("the state, read once for each question, option and level,", tokens, MAX_REQUEST_TOKENS)?;
            for statement in &statements {
                let pair =
                    |passage: &Range<usize>| [&[CLS], &premise[passage.clone()], &[SEP], statement, &[SEP]].concat();
                sequences.extend(passages.iter().map(pair));
            }
            shapes.push((statements.len(), passages.len()));
        }
        Ok(Self { sequences: sequences.into_iter(), shapes, logits: Vec::new(), tokens })
    }

    /// The sequences that have yet to be taken.
    pub fn remaining(&self) -> &[Sequence] {
        self.sequences.as_slice()
    }

    pub fn take(&mut self) -> Option<Sequence> {
        self.sequences.next()
    }

    /// Results must be recorded in the order that their sequences were taken.
    pub fn record(&mut self, logit: f32) {
        self.logits.push(logit);
    }

    pub fn finish(self) -> Findings {
        let mut rest = self.logits.as_slice();
        let of_reading = |(statements, passages): (usize, usize)| {
            let own = rest.split_off(..statements * passages).unwrap_or_default();
            own.chunks(passages).map(passages::pool).collect()
        };
        Findings { logits: self.shapes.into_iter().map(of_reading).collect(), tokens: self.tokens }
    }
}

fn within(subject: &str, tokens: usize, limit: usize) -> Result<()> {
    if tokens <= limit {
        return Ok(());
    }
    Err(too_large(format!("{subject} comes to {tokens} tokens, past the embedded judge's limit of {limit}")))
}
