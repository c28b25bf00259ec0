//! The thresholds that `jev calibrate --write` keeps beside a question file.

use super::QuestionFile;
use crate::base::error::{Error, Mistake, Result};
use crate::base::files::{self, Access};
use crate::base::hash::{fingerprint, hex};
use crate::base::json::{Entries, Json};
use crate::question::gate::{Basis, Cuts, Expression, Gate, Vocabulary};
use crate::question::system_one::{Answer, Questions, Reply};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const VERSION: u32 = 2;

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
    #[serde(flatten)]
    pub basis: Basis,
    thresholds: Entries<Thresholds>,
    /// Example answers that reveal a model change if the provider names no version.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Witness>,
    evidence: serde_json::Value,
}

/// The answers that one of the file's examples had.
#[derive(Debug, Serialize, Deserialize)]
pub struct Witness {
    /// A fingerprint of the example's state.
    state: String,
    answers: Vec<Answer>,
}

impl Witness {
    /// Repeats of one request differ by about 0.01.
    const TOLERANCE: f64 = 0.05;

    pub fn new(state: &Json, reply: &Reply) -> Self {
        Self {
            state: hex(&fingerprint([state.as_str()])[..8]),
            answers: reply.answers.iter().map(|own| own.answer.clone()).collect(),
        }
    }

    /// The most that a probability differs in `later`, if that is the same example and the change is beyond noise.
    pub fn drift(&self, later: &Self) -> Option<f64> {
        let probabilities = |answer: &Answer| match answer {
            Answer::Noul(yes) => vec![*yes],
            other => other.probabilities().to_vec(),
        };
        let [before, now] =
            [self, later].map(|witness| witness.answers.iter().flat_map(probabilities));
        let most = before
            .zip(now)
            .map(|(before, now)| (before - now).abs())
            .fold(0.0, f64::max);
        (self.state == later.state && most > Self::TOLERANCE).then_some(most)
    }
}

impl Calibration {
    pub fn new(
        file: &QuestionFile,
        basis: Basis,
        thresholds: Vec<(String, Thresholds)>,
        evidence: serde_json::Value,
    ) -> Self {
        Self {
            version: VERSION,
            fingerprint: file.fingerprint(),
            basis,
            thresholds: Entries(thresholds),
            witnesses: Vec::new(),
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

    /// The calibration beside a question file, unless its questions have changed since they were measured.
    pub fn load(file: &QuestionFile) -> Result<Self> {
        let text = files::read_regular(&Self::path_for(&file.path), super::MAX_FILE_BYTES)
            .map_err(|error| error.hint(cure(&file.path)))?;
        Self::parse(&text, &file.path, file)
    }

    /// From the text of a calibration file, such as one read from a commit.
    pub fn parse(text: &str, question_file: &Path, file: &QuestionFile) -> Result<Self> {
        let name = files::shown(&Self::path_for(question_file));
        let unusable =
            |problem: &str| Error::input(format!("{name} {problem}")).hint(cure(question_file));
        let damaged = |cause| unusable(&format!("is damaged: {cause}"));
        let document: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if document["version"]
            .as_u64()
            .is_some_and(|version| !(1..=u64::from(VERSION)).contains(&version))
        {
            return Err(unusable("was written by another version of jev").hint("upgrade jev"));
        }
        let calibration: Self = serde_json::from_str(text).map_err(damaged)?;
        if calibration.fingerprint != file.fingerprint() {
            return Err(unusable(
                "is stale: the questions, or the state around the slots, have been edited since",
            ));
        }
        cuts(&calibration.thresholds.0, &file.questions)
            .map_err(|mistake| unusable(&format!("is damaged: {}", mistake.message)))?;
        Ok(calibration)
    }

    /// `gate` with these cuts in place of the word `calibrated`.
    pub fn apply(&self, gate: &Gate, questions: &Questions) -> Result<Gate> {
        let at_even_odds = |(id, _): &(String, Thresholds)| {
            let (pass, fail) = if is_choice(id, questions) {
                (0.0, None)
            } else {
                (0.5, Some(0.5))
            };
            (
                id.clone(),
                Thresholds {
                    pass: Some(pass),
                    fail,
                },
            )
        };
        let learned: Vec<_> = self.thresholds.0.iter().map(at_even_odds).collect();
        let (own, learned) = (
            cuts(&self.thresholds.0, questions)?,
            cuts(&learned, questions)?,
        );
        Ok(gate.calibrated(self.basis.clone(), &own, &learned))
    }
}

fn is_choice(id: &str, questions: &Questions) -> bool {
    questions
        .iter()
        .any(|question| question.id() == id && !question.keys().is_empty())
}

fn cure(question_file: &Path) -> String {
    let name = files::shown(question_file);
    format!("run `jev calibrate {name} DATA --label COLUMN --write`")
}

/// Builds the conditions: all questions must pass, and any can fail. A missing cut never applies.
fn cuts(thresholds: &[(String, Thresholds)], questions: &Questions) -> Result<Cuts, Mistake> {
    let parts = thresholds.iter().map(|(id, cuts)| {
        let value = Expression::spell_id(id)
            + if is_choice(id, questions) {
                ".probability"
            } else {
                ""
            };
        let pass = cuts
            .pass
            .map_or_else(|| format!("{value} > 1"), |cut| format!("{value} >= {cut}"));
        (
            pass,
            cuts.fail
                .map_or_else(|| format!("{value} >= 0"), |cut| format!("{value} > {cut}")),
        )
    });
    let (pass, not_failed): (Vec<_>, Vec<_>) = parts.unzip();
    let vocabulary = Vocabulary::of_questions(questions);
    Ok(Cuts {
        pass: Expression::parse(&pass.join(" and "), &vocabulary)?,
        not_failed: Expression::parse(&not_failed.join(" and "), &vocabulary)?,
    })
}
