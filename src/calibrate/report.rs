//! All the figures of a calibration.

use super::statistics::{self, Bin, CoveragePoint, Trial, mean};
use super::thresholds::{Tuning, tune};
use super::{Goal, Labelled, Labeller};
use crate::gate::Vocabulary;
use crate::question_file::{Calibration, QuestionFile};

use crate::system_one::{Answer, Entries, QuestionType, Reply, fingerprint};
use serde::Serialize;
use serde_json::json;

const WORST_MISSES: usize = 10;

type Figure = (&'static str, (f64, f64), fn(&QuestionReport) -> Option<f64>);

/// What `--require` can name, with each figure's range.
const FIGURES: [Figure; 11] = [
    ("accuracy", (0.0, 1.0), |report| report.accuracy),
    ("accuracy_low", (0.0, 1.0), |report| {
        report.accuracy_interval.map(|[low, _]| low)
    }),
    ("auc", (0.0, 1.0), |report| report.auc),
    ("baseline_auc", (0.0, 1.0), |report| report.baseline_auc),
    ("brier", (0.0, 2.0), |report| report.brier),
    ("calibration_error", (0.0, 1.0), |report| {
        report.calibration_error
    }),
    ("mean_absolute_error", (0.0, 9.0), |report| {
        report.mean_absolute_error
    }),
    ("rank_correlation", (-1.0, 1.0), |report| {
        report.rank_correlation
    }),
    ("precision", (0.0, 1.0), |report| {
        report.thresholds.as_ref()?.held_out.precision
    }),
    ("coverage", (0.0, 1.0), |report| {
        report.thresholds.as_ref()?.held_out.coverage
    }),
    ("labelled", (0.0, 1e12), |report| {
        Some(report.labelled as f64)
    }),
];

#[derive(Debug, Serialize)]
pub struct Miss {
    pub line: u64,
    pub label: String,
    pub answer: String,
    /// What the model gave the true label.
    pub probability: f64,
    pub text: String,
}

#[derive(Debug, Serialize)]
pub struct QuestionReport {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub labelled: usize,
    pub blank_labels: usize,
    pub accuracy: Option<f64>,
    pub accuracy_interval: Option<[f64; 2]>,
    pub auc: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline_auc: Option<f64>,
    pub brier: Option<f64>,
    pub calibration_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_absolute_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank_correlation: Option<f64>,
    pub classes: Vec<String>,
    /// A row for each label, and a column for each answer.
    pub confusion: Vec<Vec<usize>>,
    pub thresholds: Option<Tuning>,
    pub reliability: Vec<Bin>,
    pub coverage_curve: Vec<CoveragePoint>,
    pub worst_misses: Vec<Miss>,
}

struct Case<'a> {
    record: &'a Labelled,
    answer: &'a Answer,
    label: usize,
    baseline: &'a [f64],
}

impl Case<'_> {
    fn probability(&self, class: usize) -> f64 {
        match self.answer {
            Answer::Noul(yes) => {
                if class == 1 {
                    *yes
                } else {
                    1.0 - yes
                }
            }
            answer => answer.probability(class),
        }
    }

    /// The probability of the answer given, and whether it was right.
    fn sureness(&self) -> Trial {
        (
            self.probability(self.answer.class()),
            self.answer.class() == self.label,
        )
    }

    /// What a gate would cut on.
    fn trial(&self) -> Trial {
        if let Answer::Noul(yes) = self.answer {
            (*yes, self.label == 1)
        } else {
            self.sureness()
        }
    }

    /// By content, so that twins stay on one side and the order of the file does not matter.
    fn is_for_tuning(&self, seed: &str) -> bool {
        fingerprint([seed, self.record.request.state().as_str()])[0] % 2 == 0
    }
}

impl QuestionReport {
    fn new(labeller: &Labeller, cases: &[Case], blank_labels: usize, goal: Goal) -> Self {
        let (kind, classes) = (labeller.question.kind(), labeller.question.classes());
        let mut confusion = vec![vec![0; classes.len()]; classes.len()];
        cases
            .iter()
            .for_each(|case| confusion[case.label][case.answer.class()] += 1);
        let right = (0..classes.len())
            .map(|class| confusion[class][class])
            .sum();
        // A noul is scored on yes alone; the others on each class against the rest.
        let scored = if kind == QuestionType::Noul {
            1..2
        } else {
            0..classes.len()
        };
        let auc = |score: &dyn Fn(&Case, usize) -> f64| {
            mean(scored.clone().filter_map(|class| {
                statistics::auc(
                    cases
                        .iter()
                        .map(|case| (score(case, class), case.label == class)),
                )
            }))
        };
        let squared_error = |case: &Case| {
            scored
                .clone()
                .map(|class| (case.probability(class) - f64::from(case.label == class)).powi(2))
                .sum()
        };
        let (scores, levels): (Vec<_>, Vec<_>) = cases
            .iter()
            .filter(|_| kind == QuestionType::Score)
            .map(|case| (case.answer.number(), case.label as f64))
            .unzip();
        let reliability = statistics::reliability(cases.iter().map(Case::trial));
        Self {
            kind: kind.name(),
            labelled: cases.len(),
            blank_labels,
            accuracy: (!cases.is_empty()).then(|| right as f64 / cases.len() as f64),
            accuracy_interval: statistics::interval(right, cases.len()),
            auc: auc(&|case, class| case.probability(class)),
            baseline_auc: labeller
                .baseline
                .as_ref()
                .and_then(|_| auc(&|case, class| case.baseline[class])),
            brier: mean(cases.iter().map(squared_error)),
            calibration_error: statistics::calibration_error(&reliability),
            mean_absolute_error: mean(
                scores
                    .iter()
                    .zip(&levels)
                    .map(|(score, level)| (score - level).abs()),
            ),
            rank_correlation: statistics::rank_correlation(&scores, &levels),
            thresholds: (kind != QuestionType::Score)
                .then(|| thresholds(cases, goal, kind == QuestionType::Noul)),
            coverage_curve: statistics::coverage_curve(cases.iter().map(Case::sureness)),
            worst_misses: worst_misses(cases, &classes),
            reliability,
            classes,
            confusion,
        }
    }
}

fn thresholds(cases: &[Case], goal: Goal, can_fail: bool) -> Tuning {
    let (seed, mut halves) = (goal.seed.to_string(), [Vec::new(), Vec::new()]);
    cases
        .iter()
        .for_each(|case| halves[usize::from(case.is_for_tuning(&seed))].push(case.trial()));
    tune(&halves[1], &halves[0], goal.precision, can_fail)
}

fn worst_misses(cases: &[Case], classes: &[String]) -> Vec<Miss> {
    let mut misses: Vec<_> = cases
        .iter()
        .filter(|case| case.answer.class() != case.label)
        .map(|case| (case.probability(case.label), case))
        .collect();
    misses.sort_by(|left, right| left.0.total_cmp(&right.0));
    let miss = |(probability, case): (f64, &Case)| Miss {
        line: case.record.line,
        label: classes[case.label].clone(),
        answer: classes[case.answer.class()].clone(),
        probability: (probability * 1e9).round() / 1e9,
        text: case.record.excerpt.clone(),
    };
    misses.into_iter().take(WORST_MISSES).map(miss).collect()
}

#[derive(Debug)]
pub struct Report {
    /// More than one if the model changed during the run.
    pub models: Vec<String>,
    pub provider: &'static str,
    pub records: usize,
    pub unanswered: usize,
    pub seed: u64,
    pub questions: Entries<QuestionReport>,
}

/// The figures of a lone question are also at the top.
impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            provider,
            records,
            unanswered,
            seed,
            questions,
            ..
        } = self;
        let mut fields = if let [(_, only)] = questions.0.as_slice() {
            json!(only)
        } else {
            json!({})
        };
        let run = json!({"model": self.models.join(" and "), "provider": provider, "records": records, "unanswered": unanswered, "seed": seed, "questions": questions});
        run.as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| fields[name] = value.clone());
        fields.serialize(serializer)
    }
}

impl Report {
    /// The thresholds to keep, or why there are none.
    pub fn calibration(&self, file: &QuestionFile) -> Result<Calibration, String> {
        let [model] = self.models.as_slice() else {
            return Err(
                "more than one model answered; pin one with --model, or run `jev cache clear`"
                    .into(),
            );
        };
        let (mut cuts, mut evidence) = (Vec::new(), serde_json::Map::new());
        for (id, report) in &self.questions.0 {
            let Some(tuning) = &report.thresholds else {
                continue;
            };
            if tuning.cuts.pass.is_none() {
                return Err(format!(
                    "{id}: {}",
                    tuning.problem.as_deref().unwrap_or_default()
                ));
            }
            let rounded = |figure: Option<f64>| figure.map(|figure| (figure * 1e4).round() / 1e4);
            cuts.push((id.clone(), tuning.cuts));
            evidence.insert(
                id.clone(),
                json!({
                    "target_precision": tuning.target,
                    "seed": self.seed,
                    "labelled": report.labelled,
                    "accuracy": rounded(report.accuracy),
                    "auc": rounded(report.auc),
                    "held_out_records": tuning.held_out.records,
                    "held_out_precision": rounded(tuning.held_out.precision),
                    "held_out_coverage": rounded(tuning.held_out.coverage),
                }),
            );
        }
        if cuts.is_empty() {
            Err("only a noul or a choice has thresholds".into())
        } else {
            Ok(Calibration::new(file, model.clone(), cuts, evidence.into()))
        }
    }

    /// `blanks` counts each labeller's blank labels.
    pub fn questions(
        labellers: &[Labeller],
        answered: &[(Labelled, Reply)],
        blanks: &[usize],
        goal: Goal,
    ) -> Entries<QuestionReport> {
        let report = |(position, labeller): (usize, &Labeller)| {
            let cases = answered.iter().filter_map(|(record, reply)| {
                let (label, baseline) = record.labels.get(position)?.as_ref()?;
                Some(Case {
                    record,
                    answer: reply.answers.get(labeller.index)?,
                    label: *label,
                    baseline,
                })
            });
            (
                labeller.question.id().to_owned(),
                QuestionReport::new(labeller, &cases.collect::<Vec<_>>(), blanks[position], goal),
            )
        };
        Entries(labellers.iter().enumerate().map(report).collect())
    }

    /// `ID.figure` for each question, then the bare figures if there is only one.
    pub fn vocabulary(labellers: &[Labeller]) -> Vocabulary {
        let groups = labellers
            .iter()
            .map(|labeller| Some(labeller.question.id()))
            .chain((labellers.len() == 1).then_some(None));
        Vocabulary::of_figures(
            groups.flat_map(|group| FIGURES.map(|(name, range, _)| (group, name, range))),
        )
    }

    /// The values for an expression parsed with [`Self::vocabulary`].
    pub fn values(&self) -> Vec<f64> {
        let reports = &self.questions.0;
        let groups = reports
            .iter()
            .chain(reports.first().filter(|_| reports.len() == 1));
        groups
            .flat_map(|(_, report)| {
                FIGURES.map(|(_, _, figure)| figure(report).unwrap_or(f64::NAN))
            })
            .collect()
    }
}
