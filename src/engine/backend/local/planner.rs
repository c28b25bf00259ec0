//! Decides what the entailment model reads for a question.
//!
//! A noul or a score is tested against the whole state, since one sentence anywhere can settle it. A choice costs a
//! reading for each option and turns on the text as a whole, so there the encoder picks options and passages.

use super::blend::Rule;
use super::meaning::{Comparer, Comparison, best_first};
use super::plan::{MARKER_TOKENS, Plan, Pooling, Prior, Tokens, alone};
use super::recipe::{Recipe, about};
use super::{limits, passages};
use crate::base::error::Result;
use crate::data::prose::{self, Message};
use crate::models::Store;
use crate::models::network::MAX_TOKENS;
use crate::models::tokenizer::Unigram;

/// With more options than this, only a shortlist is read.
const MAX_OPTIONS_READ: usize = 10;
const SHORTLIST: usize = 7;
/// A choice reads a text of up to this length whole, which costs no more than its excerpts would.
pub const WHOLE_TEXT_TOKENS: usize = 320;
/// People say first what a text is about, so its opening is always read, and has two votes.
pub const OPENING_TOKENS: usize = 128;
const OPENING_WEIGHT: f64 = 2.0;
/// The model overlooks a sentence among unrelated ones, so the most relevant is also read alone. That is enough to
/// beat a catch-all, but not what the text is mainly about.
const SENTENCE_WEIGHT: f64 = 0.5;
/// A shorter sentence says too little to be read alone.
const MIN_SENTENCE_TOKENS: usize = 5;
/// The weight of a reply's quoted history: just enough to beat a catch-all when the reply itself names no topic.
const HISTORY_WEIGHT: f64 = 0.6;
/// Log-odds per unit of encoder similarity: for a shortlist, and for a long text with few options.
const SHORTLIST_BONUS: f64 = 15.0;
const LONG_TEXT_BONUS: f64 = 10.0;

/// How many of a choice's options the entailment model reads.
pub fn options_read(options: usize) -> usize {
    if options > MAX_OPTIONS_READ {
        SHORTLIST
    } else {
        options
    }
}

/// How many of a long text's passages are read for a choice, besides the opening.
pub fn passages_read(passages: usize) -> usize {
    3 + passages / 16
}

pub struct Planner {
    tokenizer: Unigram,
    comparer: Comparer,
}

impl Planner {
    pub fn new(tokenizer: Unigram) -> Self {
        Self {
            tokenizer,
            comparer: Comparer::default(),
        }
    }

    /// `store` provides the encoder, if this is the first question to need it.
    pub fn plan(&mut self, recipe: &Recipe, store: &Store) -> Result<Plan> {
        let premise = self.tokenizer.encode_deberta(&recipe.premise);
        limits::check_state(premise.len())?;
        let encode = |statement: &String| self.tokenizer.encode_deberta(statement);
        let statements: Vec<_> = recipe.statements.iter().map(encode).collect();
        let longest = statements.iter().map(Vec::len).max().unwrap_or(0);
        limits::check_statement(longest)?;
        let room = MAX_TOKENS - MARKER_TOKENS - longest;

        if matches!(recipe.rule, Rule::Choice { .. }) {
            let preamble = self.tokenizer.encode_deberta(&about("")).len();
            let room = WHOLE_TEXT_TOKENS.min(room - preamble);
            return self.plan_choice(recipe, statements, room, store);
        }
        Ok(Plan {
            excerpts: self.split(&premise, room),
            statements,
            wordings: 1,
            pooling: Pooling::Best,
            prior: None,
        })
    }

    fn plan_choice(
        &mut self,
        recipe: &Recipe,
        mut statements: Vec<Tokens>,
        room: usize,
        store: &Store,
    ) -> Result<Plan> {
        let message = Message::new(&recipe.premise);
        let mut excerpts = self.split(&self.tokenizer.encode_deberta(&message.own), room);
        let mut weights = vec![1.0];
        let mut prior = None;
        let mut wordings = 1;
        let encode = |topic: &String| self.tokenizer.encode_deberta(&about(topic));
        let topics: Vec<_> = recipe.topics().iter().map(encode).collect();

        let is_long = excerpts.len() > 1;
        if is_long || options_read(statements.len()) < statements.len() {
            let comparison = self.compare(&excerpts, recipe, store)?;
            let ranked = rank_options(&comparison);
            // The question would make every passage, and every option of a shortlist, sound alike.
            statements = ranked
                .read
                .iter()
                .map(|option| topics[*option].clone())
                .collect();
            if is_long {
                let opening = self.opening(&message.own);
                excerpts = select(opening, &excerpts, &comparison.relevance(&ranked.read));
                weights = vec![1.0; excerpts.len()];
                weights[0] = OPENING_WEIGHT;

                let sentences = self.sentences(&excerpts[1..]);
                let relevance = self
                    .compare(&sentences, recipe, store)?
                    .relevance(&ranked.read);
                if let Some(&best) = best_first(&relevance).first() {
                    excerpts.push(sentences[best].clone());
                    weights.push(SENTENCE_WEIGHT);
                }
            }
            prior = Some(ranked);
        } else {
            // Use both wordings: with the question, an option matches what is asked; without, the text's subject.
            statements.extend(topics);
            wordings = 2;
        }
        if !message.history.is_empty() {
            excerpts.push(self.opening(&message.history));
            weights.push(HISTORY_WEIGHT);
        }

        let pooling = if weights.len() > 1 {
            Pooling::Votes(weights)
        } else {
            Pooling::Best
        };
        Ok(Plan {
            excerpts,
            statements,
            wordings,
            pooling,
            prior,
        })
    }

    pub fn alone(&self, text: &str) -> Tokens {
        alone(&self.tokenizer.encode_deberta(text))
    }

    pub fn text_of(&self, excerpts: &[Tokens]) -> String {
        let texts: Vec<_> = excerpts
            .iter()
            .map(|excerpt| self.tokenizer.decode(excerpt))
            .collect();
        texts.join(" ").trim().to_owned()
    }

    fn compare(&mut self, parts: &[Tokens], recipe: &Recipe, store: &Store) -> Result<Comparison> {
        let texts: Vec<_> = parts
            .iter()
            .map(|part| self.tokenizer.decode(part))
            .collect();
        self.comparer.compare(&texts, &recipe.topics(), store)
    }

    fn sentences(&self, passages: &[Tokens]) -> Vec<Tokens> {
        let full_stops = self.tokenizer.full_stops();
        let mut sentences = Vec::new();
        for passage in passages {
            let all = passage.split_inclusive(|token| full_stops.contains(token));
            let long_enough = all.filter(|sentence| sentence.len() >= MIN_SENTENCE_TOKENS);
            sentences.extend(long_enough.map(<[u32]>::to_vec));
        }
        sentences
    }

    fn split(&self, tokens: &[u32], room: usize) -> Vec<Tokens> {
        let full_stops = self.tokenizer.full_stops();
        let passages = passages::split(tokens, room, |token| full_stops.contains(&token));
        passages
            .into_iter()
            .map(|range| tokens[range].to_vec())
            .collect()
    }

    /// The start of the running text, or of the text as it is if it is all markup.
    fn opening(&self, text: &str) -> Tokens {
        let mut tokens = self.tokenizer.encode_deberta(&prose::without_markup(text));
        if tokens.is_empty() {
            tokens = self.tokenizer.encode_deberta(text);
        }
        tokens.truncate(OPENING_TOKENS);
        tokens
    }
}

/// Which options to read, and what to add to each one's log-odds.
fn rank_options(comparison: &Comparison) -> Prior {
    let options = comparison.topics.len();
    let (similarities, worth) = if options_read(options) < options {
        (comparison.promise(), SHORTLIST_BONUS)
    } else {
        (comparison.closeness(), LONG_TEXT_BONUS)
    };
    let mut read = best_first(&similarities);
    read.truncate(options_read(options));
    let bonus = similarities
        .iter()
        .map(|&value| worth * f64::from(value))
        .collect();
    Prior { read, bonus }
}

/// The opening, and then the most relevant of the passages that it does not hold.
fn select(opening: Tokens, passages: &[Tokens], relevance: &[f32]) -> Vec<Tokens> {
    let is_in_opening =
        |passage: &Tokens| opening.windows(passage.len()).any(|part| part == passage);
    let best = best_first(relevance)
        .into_iter()
        .map(|index| &passages[index]);
    let fresh = best.filter(|passage| !is_in_opening(passage));
    let mut excerpts: Vec<_> = fresh.take(passages_read(passages.len())).cloned().collect();
    excerpts.insert(0, opening);
    excerpts
}
