//! The thresholds that `jev calibrate --write` keeps beside a question file.

use super::QuestionFile;
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use crate::question::gate::{Expression, Gate, Vocabulary};
use crate::question::system_one::{Entries, Questions};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

/// Cuts on a noul's probability, or on the probability of the chosen option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thresholds {
    /// Pass at or above this.
    pub pass: Option<f64>,
    /// Fail at or below this. A choice never fails: it is trusted or it is unsure.
    pub fail: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Calibration {
    version: u32,
    fingerprint: String,
    model: String,
    thresholds: Entries<Thresholds>,
    evidence: serde_json::Value,
}

impl Calibration {
    pub fn new(
        file: &QuestionFile,
        model: String,
        thresholds: Vec<(String, Thresholds)>,
        evidence: serde_json::Value,
    ) -> Self {
        Self {
            version: VERSION,
            fingerprint: file.fingerprint(),
            model,
            thresholds: Entries(thresholds),
            evidence,
        }
    }

    pub fn path_for(question_file: &Path) -> PathBuf {
        files::expand_home(question_file).with_extension("calibration.json")
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let text =
            serde_json::to_string_pretty(self).map_err(|cause| files::cannot_write(path, cause))?;
        files::replace(path, (text + "\n").as_bytes(), Access::Ordinary)
    }

    /// The gate for a question file, unless its questions have changed since they were measured.
    pub fn gate(question_file: &Path, file: &QuestionFile) -> Result<Gate> {
        let text = files::read_regular(&Self::path_for(question_file), super::MAX_FILE_BYTES)
            .map_err(|error| error.hint(cure(question_file)))?;
        Self::gate_from_text(&text, question_file, file)
    }

    /// The gate in the text of a calibration file, such as one read from a commit.
    pub fn gate_from_text(text: &str, question_file: &Path, file: &QuestionFile) -> Result<Gate> {
        let questions = &file.questions;
        let name = files::shown(&Self::path_for(question_file));
        let unusable =
            |problem: &str| Error::input(format!("{name} {problem}")).hint(cure(question_file));
        let damaged = |cause| unusable(&format!("is damaged: {cause}"));
        let document: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if document["version"]
            .as_u64()
            .is_some_and(|version| version != u64::from(VERSION))
        {
            return Err(unusable("was written by another version of jev").hint("upgrade jev"));
        }
        let calibration: Self = serde_json::from_str(text).map_err(damaged)?;
        if calibration.fingerprint != file.fingerprint() {
            return Err(unusable(
                "is stale: the questions, or the state around the slots, have been edited since",
            ));
        }
        let vocabulary = Vocabulary::of_questions(questions);
        let parse = |text: String| {
            Expression::parse(&text, &vocabulary)
                .map_err(|mistake| unusable(&format!("is damaged: {}", mistake.message)))
        };
        let (pass, unsure) = expressions(&calibration.thresholds.0, questions);
        Ok(Gate {
            pass: parse(pass)?,
            unsure: Some(parse(unsure)?),
            calibrated_for: Some(calibration.model),
        })
    }
}

fn cure(question_file: &Path) -> String {
    let name = files::shown(question_file);
    format!("run `jev calibrate {name} DATA --label COLUMN --write`")
}

/// Every question must pass, and any one may fail. A cut that was not found decides nothing.
fn expressions(thresholds: &[(String, Thresholds)], questions: &Questions) -> (String, String) {
    let parts = thresholds.iter().map(|(id, cuts)| {
        let is_choice = questions
            .iter()
            .any(|question| question.id() == id && !question.keys().is_empty());
        let value = Expression::spell_id(id) + if is_choice { ".probability" } else { "" };
        let pass = cuts
            .pass
            .map_or_else(|| format!("{value} > 1"), |cut| format!("{value} >= {cut}"));
        (
            pass,
            cuts.fail
                .map_or_else(|| format!("{value} >= 0"), |cut| format!("{value} > {cut}")),
        )
    });
    let (pass, unsure): (Vec<_>, Vec<_>) = parts.unzip();
    (pass.join(" and "), unsure.join(" and "))
}
