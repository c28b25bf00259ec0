//! How far a classifier can be trusted, from its answers to texts that it was fitted without.

use super::model::Prediction;
use super::model::blend::Blend;
use super::task::{Example, Task};
use crate::base::precision::{Cut, Shortfall, lower_bound, proven_cuts};
use crate::base::statistics::{self, CoveragePoint, Trial};
use crate::base::words;
use crate::data::labels::{ClassFigures, Confused, Confusion, Miss};
use serde::Serialize;

const PAIRS_SHOWN: usize = 10;
const SUSPECTS_SHOWN: usize = 20;
/// A label looks wrong if another class is at least this likely without it.
const SUSPECT_PROBABILITY: f64 = 0.85;

/// What is promised of sure answers, or why nothing is.
#[derive(Clone, Debug, Serialize)]
pub struct PrecisionBound {
    /// The answer that it covers, for one side of a noul. Otherwise it covers all.
    pub answer: Option<String>,
    pub cut: Option<Cut>,
    /// The 95% lower bound on the share of sure answers that are right.
    pub precision_low: Option<f64>,
    pub shortfall: Option<Shortfall>,
}

impl PrecisionBound {
    pub fn new(answer: Option<String>, trials: &[Trial], precision: f64) -> Self {
        // Where nearly all answers are right, a toss-up could hide among them and the bound would still hold. So cuts stop
        // where an answer's own odds are poor: at 0.68 for a target of 0.9, and at 0.9 for 0.99.
        let floor = 1.0 - (1.0 - precision).sqrt();
        let outcome = proven_cuts(trials, precision, floor).map(|cuts| cuts[cuts.len() - 1]);
        let bound = |cut: Cut| (lower_bound(cut.right, cut.answers) * 1e4).floor() / 1e4;
        Self {
            answer,
            cut: outcome.ok(),
            precision_low: outcome.ok().map(bound),
            shortfall: outcome.err(),
        }
    }
}

/// The figures that `docs/learning.md` explains.
#[derive(Debug, Serialize)]
pub struct Evidence {
    /// The distinct labelled texts that were learned from.
    pub learned_from: usize,
    /// Those of them that the figures count.
    pub measured_on: usize,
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
}

impl Evidence {
    /// `predictions` are the held-out ones, one for each example.
    pub fn new(
        task: &Task,
        examples: &[Example],
        predictions: &[Prediction],
        target_precision: f64,
        promises: Vec<PrecisionBound>,
        signals: Blend,
    ) -> Self {
        let fair = || {
            let pairs = examples.iter().zip(predictions);
            pairs.filter(|(example, _)| example.is_fair)
        };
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
            accuracy: statistics::share(confusion.right(), measured_on),
            accuracy_interval: statistics::interval(confusion.right(), measured_on),
            target_precision,
            coverage: statistics::share(sure, measured_on),
            promises,
            signals,
            by_class: confusion.by_class(&task.classes),
            most_confused: confusion.most_confused(&task.classes, PAIRS_SHOWN),
            coverage_curve: statistics::coverage_curve(trials),
            suspect_labels: suspects(task, examples, predictions),
        }
    }
}

fn suspects(task: &Task, examples: &[Example], predictions: &[Prediction]) -> Vec<Miss> {
    let mut counts = vec![0; task.classes.len()];
    for example in examples {
        counts[example.class] += 1;
    }
    let mut suspects = Vec::new();
    for (example, prediction) in examples.iter().zip(predictions) {
        // Without its only example, a class is bound to be missed.
        let could_be_found = counts[example.class] > 1;
        let is_wrong = prediction.class() != example.class;
        if could_be_found && is_wrong && prediction.probability() >= SUSPECT_PROBABILITY {
            suspects.push(Miss {
                line: example.line,
                label: task.classes[example.class].clone(),
                answer: task.classes[prediction.class()].clone(),
                probability: prediction.probability_of(example.class),
                text: words::clip(&example.text.words, 300),
            });
        }
    }
    suspects.sort_by(|left, right| left.probability.total_cmp(&right.probability));
    suspects.truncate(SUSPECTS_SHOWN);
    suspects
}
