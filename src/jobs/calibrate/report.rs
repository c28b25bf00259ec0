//! A whole calibration: each question's figures, what `--require` can name, and the thresholds to keep.

use super::Goal;
use super::question::{Case, QuestionReport};
use crate::data::labels::{Labelled, Labeller};
use crate::question::file::{Calibration, QuestionFile};
use crate::question::gate::Vocabulary;
use crate::question::system_one::{Doubt, Entries, Reply};
use serde::Serialize;
use serde_json::json;

type Figure = (&'static str, (f64, f64), fn(&QuestionReport) -> Option<f64>);

/// What `--require` can name, with each figure's range.
const FIGURES: [Figure; 12] = [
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
    ("distinct", (0.0, 1e12), |report| {
        Some(report.distinct as f64)
    }),
];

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
                    "distinct": report.distinct,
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
                let label = record.labels.get(position)?.as_ref()?;
                let promises = !matches!(
                    reply.answers.get(labeller.index)?.doubt(),
                    Some(Doubt::Unreadable(_) | Doubt::Unsteady(_))
                );
                Some(Case {
                    record,
                    answer: reply.answers.get(labeller.index)?,
                    label: label.class,
                    baseline: &label.baseline,
                    is_sure: reply
                        .answers
                        .get(labeller.index)?
                        .sure()
                        .filter(|_| promises),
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
