//! A whole calibration: each question's figures, what `--require` can name, and the thresholds to keep.

use super::question::QuestionReport;
use crate::base::json::Entries;
use crate::jobs::measure::requirements::{Figures, Named, as_json, names_of};
use crate::question::file::{Calibration, QuestionFile};
use crate::question::gate::{Basis, Figure};
use crate::question::system_one::Question;
use serde::Serialize;
use serde_json::json;

/// What `--require` can name, with each figure's range.
const FIGURES: [Named<QuestionReport>; 13] = [
    ("accuracy", (0.0, 1.0), |report| report.accuracy),
    ("accuracy_low", (0.0, 1.0), |report| {
        report.accuracy_interval.map(|[low, _]| low)
    }),
    ("auc", (0.0, 1.0), |report| report.auc),
    ("baseline_auc", (0.0, 1.0), |report| report.baseline_auc),
    ("baseline_accuracy", (0.0, 1.0), |report| {
        report.baseline_accuracy
    }),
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

impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let run = json!({
            "model": self.models.join(" and "),
            "provider": self.provider,
            "records": self.records,
            "unanswered": self.unanswered,
            "seed": self.seed,
        });
        as_json(run, &self.questions.0).serialize(serializer)
    }
}

impl Report {
    /// The thresholds to keep, or why there are none.
    pub fn calibration(&self, file: &QuestionFile, basis: Basis) -> Result<Calibration, String> {
        if self.models.len() > 1 {
            return Err(
                "more than one model answered; run it again, or pin one with --model".into(),
            );
        }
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
            let rounded = |figure: Option<f64>| figure.map(crate::base::statistics::rounded);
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
            Ok(Calibration::new(file, basis, cuts, evidence.into()))
        }
    }
}

impl Figures for QuestionReport {
    fn names(question: &Question) -> Vec<Figure> {
        let of_class = |class: String| {
            ["recall", "precision"].map(|name| Figure {
                group: None,
                name,
                class: Some(class.clone()),
                range: (0.0, 1.0),
            })
        };
        names_of(&FIGURES)
            .chain(question.classes().into_iter().flat_map(of_class))
            .collect()
    }

    fn values(&self) -> Vec<Option<f64>> {
        let of_classes = self
            .by_class
            .iter()
            .flat_map(|class| [class.recall, class.precision]);
        FIGURES
            .iter()
            .map(|(_, _, figure)| figure(self))
            .chain(of_classes)
            .collect()
    }
}
