//! Chooses the rows most worth labelling: those where two categories are closest, and that differ from each other.

use super::row::Row;
use crate::base::words;
use crate::data::labels::repeats::{TextKey, text_key};
use crate::jobs::learn::model::Prediction;
use crate::models::{Embedding, similarity};
use serde::Serialize;
use std::collections::HashSet;

/// How many rows are considered for each that is wanted.
const POOL_FACTOR: usize = 8;
/// How much likeness to a row that is already chosen counts against another.
const LIKENESS_WEIGHT: f64 = 0.5;

/// A row to label.
#[derive(Debug, Serialize)]
pub struct Suggestion {
    pub line: u64,
    /// What jev takes it for now.
    pub answer: String,
    pub probability: f64,
    pub text: String,
}

pub struct Candidate {
    /// The row's position in the sheet, from 0.
    pub position: usize,
    pub text: String,
    line: u64,
    class: usize,
    probability: f64,
    /// The answer's lead over the runner-up.
    margin: f64,
    embedding: Embedding,
    /// The cosine to the nearest row that has been chosen.
    likeness: f64,
}

impl Candidate {
    pub fn suggestion(&self, classes: &[String]) -> Suggestion {
        Suggestion {
            line: self.line,
            answer: classes[self.class].clone(),
            probability: self.probability,
            text: words::clip(&self.text, 300),
        }
    }

    /// Lower is better.
    fn cost(&self) -> f64 {
        self.margin + LIKENESS_WEIGHT * self.likeness
    }
}

/// Keeps the closest calls among the rows that it is offered.
pub struct Picker {
    wanted: usize,
    pool: Vec<Candidate>,
    /// The texts that are labelled or have been offered.
    seen: HashSet<TextKey>,
}

impl Picker {
    pub fn new(wanted: usize, labelled: impl Iterator<Item = TextKey>) -> Self {
        Self {
            wanted,
            pool: Vec::new(),
            seen: labelled.collect(),
        }
    }

    pub fn offer(&mut self, row: &Row, answer: &Prediction, at: &Embedding) {
        if self.wanted == 0 || !self.seen.insert(text_key(&row.text)) {
            return;
        }
        let class = answer.class();
        let all = answer.answer.probabilities().iter().enumerate();
        let others = all.filter(|(other, _)| *other != class).map(|(_, p)| *p);
        self.pool.push(Candidate {
            position: row.position,
            text: row.text.clone(),
            line: row.line,
            class,
            probability: answer.probability(),
            margin: answer.probability() - others.fold(0.0, f64::max),
            embedding: *at,
            likeness: 0.0,
        });
        if self.pool.len() > 2 * POOL_FACTOR * self.wanted {
            self.trim();
        }
    }

    fn trim(&mut self) {
        self.pool
            .sort_by(|left, right| left.margin.total_cmp(&right.margin));
        self.pool.truncate(POOL_FACTOR * self.wanted);
    }

    /// The best first.
    pub fn choose(mut self) -> Vec<Candidate> {
        self.trim();
        let mut chosen = Vec::new();
        while chosen.len() < self.wanted {
            let costs = self.pool.iter().map(Candidate::cost).enumerate();
            let Some((best, _)) = costs.min_by(|left, right| left.1.total_cmp(&right.1)) else {
                break;
            };
            let best = self.pool.swap_remove(best);
            for other in &mut self.pool {
                let likeness = similarity(&best.embedding, &other.embedding);
                other.likeness = other.likeness.max(likeness.into());
            }
            chosen.push(best);
        }
        chosen
    }
}
