//! How many rows each category has.

use crate::jobs::measure::learn::Task;
use crate::jobs::measure::learn::shares::{Estimate, Shares};
use crate::jobs::measure::learn::sheet::{Categories, Filling, Status};
use crate::jobs::measure::learn::train::Trained;
use crate::question::system_one::QuestionType;
use serde::Serialize;

/// Rows by their status.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub given: usize,
    pub sure: usize,
    pub unsure: usize,
    #[serde(skip_serializing_if = "is_zero")]
    pub unreadable: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Counts {
    fn add(&mut self, status: Status) {
        match status {
            Status::Given => self.given += 1,
            Status::Sure => self.sure += 1,
            Status::Unsure => self.unsure += 1,
            Status::Unreadable => self.unreadable += 1,
        }
    }
}

#[derive(Serialize)]
pub struct Category {
    pub category: String,
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Rows with this label or answer.
    pub count: usize,
    /// The share of rows with a text or label, so a totals row is ignored.
    pub share: f64,
    #[serde(flatten)]
    pub counts: Counts,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
    pub quotations: Vec<String>,
}

pub fn count(
    filling: &Filling,
    categories: &Categories,
    models: &[(Task, Trained)],
    shares: &Shares,
) -> (Counts, Vec<Category>) {
    let mut all = Counts::default();
    let mut by_class = vec![Counts::default(); categories.names.len()];
    for row in &filling.rows {
        all.add(row.status);
        for class in &row.classes {
            by_class[*class].add(row.status);
        }
    }
    // For a tag, use only the `yes` class.
    let mut figures = models.iter().flat_map(|(task, model)| {
        model
            .evidence
            .by_class
            .iter()
            .skip(usize::from(task.kind == QuestionType::Noul))
    });
    let counted = filling.rows.len() - filling.without_text;
    let category = |(class, (name, counts)): (usize, (&String, Counts))| {
        let (count, figures) = (counts.given + counts.sure + counts.unsure, figures.next());
        Category {
            category: name.clone(),
            estimate: shares.overall[class],
            quotations: shares.quotations[class].clone(),
            count,
            share: count as f64 / counted.max(1) as f64,
            counts,
            precision: figures.and_then(|figures| figures.precision),
            recall: figures.and_then(|figures| figures.recall),
        }
    };
    (
        all,
        categories
            .names
            .iter()
            .zip(by_class)
            .enumerate()
            .map(category)
            .collect(),
    )
}

/// The largest first.
pub fn by_size(categories: &[Category]) -> Vec<&Category> {
    let mut sorted: Vec<_> = categories.iter().collect();
    sorted.sort_by(|left, right| right.estimate.estimate.total_cmp(&left.estimate.estimate));
    sorted
}
