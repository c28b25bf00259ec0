//! How far a classifier can be trusted, from its answers to texts that it was fitted without.

use super::model::Prediction;
use super::model::blend::Blend;
use super::promise::{Outcome, PrecisionBound};
use super::task::{Example, Task};
use crate::base::statistics::{self, CoveragePoint};
use crate::base::words;
use crate::jobs::measure::labels::{ClassFigures, Confused, Confusion, Miss};
use serde::Serialize;

const PAIRS_SHOWN: usize = 10;
const SUSPECTS_SHOWN: usize = 20;
/// A label is suspect if the held-out answer gives another class this probability.
const SUSPECT_PROBABILITY: f64 = 0.85;

/// The figures that `docs/learning.md` explains.
#[derive(Debug, Serialize)]
pub struct Evidence {
    /// The distinct labelled texts that were learned from.
    pub learned_from: usize,
    /// How many of those the figures count.
    pub measured_on: usize,
    /// Whether only random checks were counted.
    pub checked: bool,
    /// Classes with several labels and zero recall.
    pub never_found: Vec<String>,
    pub accuracy: Option<f64>,
    pub accuracy_interval: Option<[f64; 2]>,
    pub target_precision: f64,
    /// The share of the measured texts that were sure.
    pub coverage: Option<f64>,
    pub promises: Vec<PrecisionBound>,
    /// The signals that were chosen, with their weights.
    pub signals: Blend,
    pub by_class: Vec<ClassFigures>,
    pub most_confused: Vec<Confused>,
    pub coverage_curve: Vec<CoveragePoint>,
    /// Given labels that look wrong, most doubtful first.
    pub suspect_labels: Vec<Miss>,
    /// Every suspect line. `suspect_labels` is truncated.
    #[serde(skip)]
    pub suspect_lines: Vec<u64>,
}

impl Evidence {
    /// `predictions` are the held-out ones, one for each example.
    pub fn new(
        task: &Task,
        examples: &[Example],
        predictions: &[Prediction],
        target_precision: f64,
        outcome: Outcome,
        signals: Blend,
    ) -> Self {
        let fair = || {
            outcome
                .measured
                .iter()
                .map(|position| (&examples[*position], &predictions[*position]))
        };
        let all = examples
            .iter()
            .zip(predictions)
            .map(|(example, prediction)| (example.class, prediction.class()));
        let by_class = Confusion::new(task.classes.len(), all).by_class(&task.classes);
        let is_found: Vec<_> = by_class
            .iter()
            .map(|figures| figures.recall != Some(0.0))
            .collect();
        let missed = by_class
            .iter()
            .zip(&is_found)
            .filter(|(figures, is_found)| figures.labelled > 1 && !**is_found);
        // If jev cannot predict a class, its misses do not make a label suspect.
        let mut suspect_labels = suspects(task, examples, predictions, |class| {
            is_found[class] && !outcome.rare.contains(&class)
        });
        let suspect_lines = suspect_labels.iter().map(|miss| miss.line).collect();
        suspect_labels.truncate(SUSPECTS_SHOWN);
        let measured_on = fair().count();
        let pairs = fair().map(|(example, prediction)| (example.class, prediction.class()));
        let confusion = Confusion::new(task.classes.len(), pairs);
        let sure = fair().filter(|(_, prediction)| prediction.is_sure).count();
        let trials = fair().map(|(example, prediction)| {
            let is_right = prediction.class() == example.class;
            (prediction.probability(), is_right)
        });
        Self {
            learned_from: examples.len(),
            measured_on,
            checked: outcome.is_checked,
            never_found: missed.map(|(figures, _)| figures.class.clone()).collect(),
            accuracy: statistics::share(confusion.right(), measured_on),
            accuracy_interval: statistics::interval(confusion.right(), measured_on),
            target_precision,
            coverage: statistics::share(sure, measured_on),
            promises: outcome.promises.clone(),
            signals,
            by_class: confusion.by_class(&task.classes),
            most_confused: confusion.most_confused(&task.classes, PAIRS_SHOWN),
            coverage_curve: statistics::coverage_curve(trials),
            suspect_labels,
            suspect_lines,
        }
    }
}

fn suspects(
    task: &Task,
    examples: &[Example],
    predictions: &[Prediction],
    is_known: impl Fn(usize) -> bool,
) -> Vec<Miss> {
    let mut suspects = Vec::new();
    for (example, prediction) in examples.iter().zip(predictions) {
        let is_wrong = prediction.class() != example.class;
        if example.is_own
            && is_known(example.class)
            && is_wrong
            && prediction.probability() >= SUSPECT_PROBABILITY
        {
            suspects.push(Miss {
                line: example.line,
                label: task.classes[example.class].clone(),
                answer: task.classes[prediction.class()].clone(),
                probability: prediction.answer.probability(example.class),
                text: words::clip(&example.text.words, 300),
            });
        }
    }
    suspects.sort_by(|left, right| left.probability.total_cmp(&right.probability));

    suspects
}
