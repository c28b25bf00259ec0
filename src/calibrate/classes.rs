//! The figures for each class, from a confusion matrix.

use serde::Serialize;
use std::cmp::Reverse;

/// How one class fared.
#[derive(Clone, Debug, Serialize)]
pub struct ClassFigures {
    pub class: String,
    /// Texts that have this label.
    pub labelled: usize,
    /// Texts that got this answer.
    pub answered: usize,
    /// The share of those answers that were right.
    pub precision: Option<f64>,
    /// The share of those labels that were found.
    pub recall: Option<f64>,
}

/// One class taken for another.
#[derive(Clone, Debug, Serialize)]
pub struct Confused {
    pub label: String,
    pub answer: String,
    pub texts: usize,
}

/// Counts of texts, with a row for each label and a column for each answer.
#[derive(Clone, Debug, Serialize)]
pub struct Confusion(Vec<Vec<usize>>);

impl Confusion {
    /// Counts pairs of a label and an answer.
    pub fn new(classes: usize, pairs: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; classes]; classes];
        for (label, answer) in pairs {
            counts[label][answer] += 1;
        }
        Self(counts)
    }

    pub fn rows(&self) -> &[Vec<usize>] {
        &self.0
    }

    /// How many answers matched their label.
    pub fn right(&self) -> usize {
        (0..self.0.len()).map(|class| self.0[class][class]).sum()
    }

    pub fn by_class(&self, names: &[String]) -> Vec<ClassFigures> {
        let figures = |(class, name): (usize, &String)| {
            let right = self.0[class][class];
            let labelled = self.0[class].iter().sum();
            let answered = self.0.iter().map(|row| row[class]).sum();
            ClassFigures {
                class: name.clone(),
                labelled,
                answered,
                precision: super::statistics::share(right, answered),
                recall: super::statistics::share(right, labelled),
            }
        };
        names.iter().enumerate().map(figures).collect()
    }

    /// The commonest mistakes, commonest first.
    pub fn most_confused(&self, names: &[String], limit: usize) -> Vec<Confused> {
        let mut mistakes = Vec::new();
        for (label, row) in self.0.iter().enumerate() {
            for (answer, &texts) in row.iter().enumerate() {
                if texts > 0 && label != answer {
                    mistakes.push(Confused {
                        label: names[label].clone(),
                        answer: names[answer].clone(),
                        texts,
                    });
                }
            }
        }
        mistakes.sort_by_key(|mistake| Reverse(mistake.texts));
        mistakes.truncate(limit);
        mistakes
    }
}
