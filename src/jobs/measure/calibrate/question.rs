//! One question's answers, measured against its labels. Every figure counts each distinct text once.

use super::Goal;
use super::thresholds::{Side, Tuning, tune};
use crate::base::hash::fingerprint;
use crate::base::statistics::{self, Bin, CoveragePoint, Trial, mean};
use crate::jobs::measure::labels::{ClassFigures, Confusion, Labelled, Miss, repeats};
use crate::jobs::measure::paired::Paired;
use crate::question::system_one::{Answer, Assessment, Certainty, Doubt, Question, QuestionType};
use serde::Serialize;
use std::ops::Range;

const WORST_MISSES: usize = 10;

/// The figures that `docs/calibration.md` explains. One that the data cannot define is `None`.
#[derive(Debug, Serialize)]
pub struct QuestionReport {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub labelled: usize,
    /// The distinct texts among the labelled records.
    pub distinct: usize,
    pub blank_labels: usize,
    pub accuracy: Option<f64>,
    pub accuracy_interval: Option<[f64; 2]>,
    pub auc: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_auc: Option<f64>,
    /// For a choice or a score, whose baseline is a label: the baseline's accuracy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_baseline: Option<Paired>,
    pub brier: Option<f64>,
    pub calibration_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_absolute_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank_correlation: Option<f64>,
    /// The precision of a learned model's sure answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sure: Option<Side>,
    pub classes: Vec<String>,
    pub by_class: Vec<ClassFigures>,
    pub confusion: Confusion,
    pub thresholds: Option<Tuning>,
    pub reliability: Vec<Bin>,
    pub coverage_curve: Vec<CoveragePoint>,
    pub worst_misses: Vec<Miss>,
}

/// A labelled record and its answer.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub record: &'a Labelled,
    pub answer: &'a Assessment,
    pub label: usize,
    pub baseline: &'a [f64],
}

impl Case<'_> {
    pub fn is_right(&self) -> bool {
        self.answer.class() == self.label
    }

    /// The probability of the answer given, and whether it was right.
    fn sureness(&self) -> Trial {
        (
            self.answer.probability(self.answer.class()),
            self.is_right(),
        )
    }

    /// The probability that a gate tests, and whether passing is right.
    fn trial(&self) -> Trial {
        match &self.answer.answer {
            Answer::Noul(yes) => (*yes, self.label == 1),
            _ => self.sureness(),
        }
    }

    /// Picks a fold by content, so that row order does not matter.
    fn lot(&self, seed: &str) -> u8 {
        fingerprint([seed, self.record.request.state().as_str()])[0]
    }
}

impl QuestionReport {
    pub(in crate::jobs::measure) fn new(
        question: &Question,
        all: &[Case],
        blank_labels: usize,
        goal: Goal,
    ) -> Self {
        let kind = question.kind();
        let classes = question.classes();
        let cases = &one_for_each_text(all);
        let pairs = cases.iter().map(|case| (case.label, case.answer.class()));
        let confusion = Confusion::new(classes.len(), pairs);
        // A noul is scored on yes alone; the others on each class against the rest.
        let scored = match kind {
            QuestionType::Noul => 1..2,
            _ => 0..classes.len(),
        };
        let has_baseline = cases.iter().any(|case| !case.baseline.is_empty());
        let is_baseline_a_label = has_baseline && kind != QuestionType::Noul;
        let is_baseline_right = |case: &Case| case.baseline[case.label] == 1.0;
        let baseline_auc = (has_baseline && !is_baseline_a_label)
            .then(|| auc(cases, &scored, |case, class| case.baseline[class]));
        let baseline_accuracy = is_baseline_a_label
            .then(|| mean(cases.iter().map(|case| f64::from(is_baseline_right(case)))));
        let against_baseline = is_baseline_a_label.then(|| {
            Paired::of(
                cases
                    .iter()
                    .map(|case| [is_baseline_right(case), case.is_right()]),
            )
        });
        let (mean_absolute_error, rank_correlation) = match kind {
            QuestionType::Score => score_figures(cases),
            _ => (None, None),
        };
        let reliability = statistics::reliability(cases.iter().map(Case::trial));
        Self {
            kind: kind.name(),
            labelled: all.len(),
            distinct: cases.len(),
            blank_labels,
            accuracy: statistics::share(confusion.right(), cases.len()),
            accuracy_interval: statistics::interval(confusion.right(), cases.len()),
            auc: auc(cases, &scored, |case, class| case.answer.probability(class)),
            baseline_auc: baseline_auc.flatten(),
            baseline_accuracy: baseline_accuracy.flatten(),
            against_baseline,
            brier: mean(cases.iter().map(|case| squared_error(case, &scored))),
            calibration_error: statistics::calibration_error(&reliability),
            mean_absolute_error,
            rank_correlation,
            sure: sure_answers(cases),
            thresholds: thresholds(cases, goal, kind),
            coverage_curve: statistics::coverage_curve(cases.iter().map(Case::sureness)),
            worst_misses: worst_misses(cases, &classes),
            by_class: confusion.by_class(&classes),
            reliability,
            classes,
            confusion,
        }
    }
}

/// Keeps one case for each text. If its labels tie, a miss is kept, so that conflicts never raise the score.
pub fn one_for_each_text<'a>(cases: &[Case<'a>]) -> Vec<Case<'a>> {
    let records: Vec<_> = cases
        .iter()
        .map(|case| case.record.labelled_record(case.label))
        .collect();
    let representative = |text: &repeats::Distinct| {
        let tied = text.commonest().into_iter().map(|position| cases[position]);
        tied.min_by_key(Case::is_right)
    };
    let texts = repeats::distinct(&records);
    texts.iter().filter_map(representative).collect()
}

fn auc(cases: &[Case], scored: &Range<usize>, score: impl Fn(&Case, usize) -> f64) -> Option<f64> {
    let against_the_rest = |class| {
        let trial = |case: &Case| (score(case, class), case.label == class);
        statistics::auc(cases.iter().map(trial))
    };
    mean(scored.clone().filter_map(against_the_rest))
}

fn squared_error(case: &Case, scored: &Range<usize>) -> f64 {
    let error = |class| case.answer.probability(class) - f64::from(case.label == class);
    scored.clone().map(|class| error(class).powi(2)).sum()
}

/// The mean absolute error and the rank correlation.
fn score_figures(cases: &[Case]) -> (Option<f64>, Option<f64>) {
    let scores: Vec<_> = cases.iter().map(|case| case.answer.number()).collect();
    let levels: Vec<_> = cases.iter().map(|case| case.label as f64).collect();
    let errors = std::iter::zip(&scores, &levels).map(|(score, level)| (score - level).abs());
    (mean(errors), statistics::rank_correlation(&scores, &levels))
}

fn sure_answers(cases: &[Case]) -> Option<Side> {
    let is_learned = |case: &Case| {
        matches!(
            case.answer.certainty,
            Certainty::Sure | Certainty::Unsure(Doubt::BelowCut)
        )
    };
    if !cases.iter().any(is_learned) {
        return None;
    }
    let sure = cases
        .iter()
        .filter(|case| case.answer.certainty == Certainty::Sure);
    Some(Side::of(sure.map(Case::is_right)))
}

fn thresholds(cases: &[Case], goal: Goal, kind: QuestionType) -> Option<Tuning> {
    if kind == QuestionType::Score {
        return None;
    }
    let seed = goal.seed.to_string();
    let trials: Vec<_> = cases
        .iter()
        .map(|case| (case.trial(), case.lot(&seed)))
        .collect();
    Some(tune(&trials, goal.precision, kind == QuestionType::Noul))
}

fn worst_misses(cases: &[Case], classes: &[String]) -> Vec<Miss> {
    let miss = |case: &Case| Miss {
        line: case.record.line,
        label: classes[case.label].clone(),
        answer: classes[case.answer.class()].clone(),
        probability: case.answer.probability(case.label),
        text: case.record.excerpt.clone(),
    };
    let wrong = cases.iter().filter(|case| !case.is_right());
    let mut misses: Vec<_> = wrong.map(miss).collect();
    misses.sort_by(|left, right| left.probability.total_cmp(&right.probability));
    misses.truncate(WORST_MISSES);
    misses
}
