//! Counts of a run's records, verdicts and answers.

use crate::engine::Judgment;
use crate::question::gate::Verdict;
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
    /// For each question, how many answers fell in each class.
    pub spread: Vec<Vec<u64>>,
    /// How many of those the gate or the model was unsure of.
    pub unsure: Vec<Vec<u64>>,
}

impl Summary {
    pub fn new(questions: &Questions) -> Self {
        let zeros = questions
            .iter()
            .map(|question| vec![0; question.classes().len()]);
        let spread: Vec<_> = zeros.collect();
        Self {
            unsure: spread.clone(),
            spread,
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
        for (question, answer) in reply.answers.iter().enumerate() {
            let count_in = |counts: &mut [Vec<u64>]| {
                let classes = counts.get_mut(question);
                if let Some(count) = classes.and_then(|classes| classes.get_mut(answer.class())) {
                    *count += 1;
                }
            };
            count_in(&mut self.spread);
            if verdict == Some(Verdict::Unsure) || answer.is_unsure() {
                count_in(&mut self.unsure);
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
