//! The figures for each class, from a confusion matrix.

use crate::base::words;
use serde::Serialize;
use std::cmp::Reverse;

pub const CLASS_HEADER: [&str; 5] = ["class", "labelled", "answered", "precision", "recall"];
pub const CONFUSED_HEADER: [&str; 3] = ["label", "most often taken for", "texts"];

/// A wrong answer.
#[derive(Debug, Serialize)]
pub struct Miss {
    pub line: u64,
    pub label: String,
    pub answer: String,
    /// What the model gave the true label.
    pub probability: f64,
    pub text: String,
}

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

/// One class mistaken for another.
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
                precision: crate::base::statistics::share(right, answered),
                recall: crate::base::statistics::share(right, labelled),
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

impl ClassFigures {
    /// A row under [`CLASS_HEADER`].
    pub fn row(&self) -> Vec<String> {
        vec![
            words::clip(&self.class, 60),
            self.labelled.to_string(),
            self.answered.to_string(),
            words::share(self.precision),
            words::share(self.recall),
        ]
    }
}

impl Confused {
    /// A row under [`CONFUSED_HEADER`].
    pub fn row(&self) -> Vec<String> {
        vec![
            words::clip(&self.label, 60),
            words::clip(&self.answer, 60),
            self.texts.to_string(),
        ]
    }
}

impl Miss {
    /// Its line, label, answer, probability and text.
    pub fn row(&self) -> Vec<String> {
        vec![
            self.line.to_string(),
            self.label.clone(),
            self.answer.clone(),
            format!("{:.2}", self.probability),
            words::clip(&self.text, 160),
        ]
    }
}
