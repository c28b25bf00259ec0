//! Counts of a run's records, verdicts and answers.

use crate::engine::Judgment;
use crate::question::gate::Verdict;
use crate::question::system_one::Question;
use crate::question::system_one::Questions;
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Summary {
    pub answered: u64,
    /// Records that have no answer.
    pub failed: u64,
    /// Records shortened by `max_words`.
    pub shortened: u64,
    pub verdicts: BTreeMap<Verdict, u64>,
    /// One for each question.
    pub spreads: Vec<Spread>,
}

/// How one question was answered.
#[derive(Debug)]
pub struct Spread {
    /// How many sure answers fell in each class.
    pub sure: Vec<u64>,
    /// The answers that the gate or the model was unsure of. They count for no class.
    pub unsure: u64,
}

impl Spread {
    pub fn total(&self) -> u64 {
        self.sure.iter().sum::<u64>() + self.unsure
    }
}

impl Summary {
    pub fn new(questions: &Questions) -> Self {
        let empty = |question: &Question| Spread {
            sure: vec![0; question.classes().len()],
            unsure: 0,
        };
        Self {
            spreads: questions.iter().map(empty).collect(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, judgment: &Judgment) {
        let (reply, verdict) = (&judgment.reply, judgment.verdict());
        self.shortened += u64::from(!judgment.shortened.is_empty());
        self.answered += 1;
        if let Some(verdict) = verdict {
            *self.verdicts.entry(verdict).or_default() += 1;
        }
        for (spread, answer) in self.spreads.iter_mut().zip(&reply.answers) {
            if verdict == Some(Verdict::Unsure) || answer.is_unsure() {
                spread.unsure += 1;
            } else if let Some(count) = spread.sure.get_mut(answer.class()) {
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
