//! Counts of a run's records, verdicts and answers.

use crate::gate::Verdict;
use crate::system_one::{Questions, Reply};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Summary {
    pub answered: u64,
    pub failed: u64,
    pub verdicts: BTreeMap<Verdict, u64>,
    /// For each question, how many answers fell in each class.
    pub spread: Vec<Vec<u64>>,
}

impl Summary {
    pub fn new(questions: &Questions) -> Self {
        Self {
            spread: questions
                .iter()
                .map(|question| vec![0; question.classes().len()])
                .collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, reply: &Reply, verdict: Option<Verdict>) {
        self.answered += 1;
        if let Some(verdict) = verdict {
            *self.verdicts.entry(verdict).or_default() += 1;
        }
        for (counts, answer) in self.spread.iter_mut().zip(&reply.answers) {
            if let Some(count) = counts.get_mut(answer.class()) {
                *count += 1;
            }
        }
    }

    pub fn records(&self) -> u64 {
        self.answered + self.failed
    }

    /// The worst verdict of any record.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdicts.keys().max().copied()
    }
}
