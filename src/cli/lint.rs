//! `jev lint`.

use super::{Outcome, out};
use crate::error::{ErrorKind, Fault, Place, Result};
use crate::output::github::Annotation;
use crate::output::{diagnostic, text};
use crate::question_file::{Calibration, FileGate, QuestionFile, lint};
use crate::{files, words};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  jev lint questions/*.yaml\n  jev lint --strict --format github triage.yaml"
)]
pub struct Args {
    /// Question files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// github prints annotations for GitHub Actions
    #[arg(long, default_value = "text", value_parser = ["text", "json", "github"])]
    format: String,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

struct Finding {
    file: String,
    level: &'static str,
    rule: &'static str,
    message: String,
    hint: Option<String>,
    place: Option<Place>,
}

fn findings(path: &Path) -> Vec<Finding> {
    let (error, warnings) = match QuestionFile::load(path) {
        Ok(file) if matches!(file.gate, Some(FileGate::Calibrated)) => (
            Calibration::gate(path, &file)
                .err()
                .map(|error| ("calibration", error)),
            lint(&file),
        ),
        Ok(file) => (None, lint(&file)),
        Err(error) => (
            Some((
                if error.kind == ErrorKind::Io {
                    "unreadable"
                } else {
                    "invalid"
                },
                error,
            )),
            Vec::new(),
        ),
    };
    let finding = |level, rule, message, hint, place| Finding {
        file: files::shown(path),
        level,
        rule,
        message,
        hint,
        place,
    };
    let error = error.map(|(rule, error)| {
        finding(
            "error",
            rule,
            error.message,
            error.hint,
            error.place.map(|place| *place),
        )
    });
    let warnings = warnings.into_iter().map(|warning| {
        finding(
            "warning",
            warning.rule,
            warning.message,
            Some(warning.hint.into()),
            Some(warning.place),
        )
    });
    error.into_iter().chain(warnings).collect()
}

impl Finding {
    fn json(&self) -> serde_json::Value {
        let Self {
            file,
            level,
            rule,
            message,
            hint,
            place,
        } = self;
        let (line, column) = place
            .as_ref()
            .map(|place| (place.line, place.column))
            .unzip();
        json!({"file": file, "line": line, "column": column, "level": level, "rule": rule, "message": message, "hint": hint})
    }

    fn annotation(&self) -> String {
        let (line, column) = self
            .place
            .as_ref()
            .map_or((1, None), |place| (place.line as u64, Some(place.column)));
        let message = self.hint.as_ref().map_or_else(
            || self.message.clone(),
            |hint| format!("{}; {hint}", self.message),
        );
        Annotation {
            level: self.level,
            file: &self.file,
            line,
            column,
            title: &format!("jev lint: {}", self.rule),
            message: &message,
        }
        .to_string()
    }

    fn text(&self) -> String {
        diagnostic::render(
            self.level,
            &format!("{} [{}]", self.message, self.rule),
            self.place.as_ref(),
            self.hint.as_deref(),
            &out::terminal(),
        ) + "\n"
    }
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let findings: Vec<_> = self.files.iter().flat_map(|path| findings(path)).collect();
        let errors = findings
            .iter()
            .filter(|finding| finding.level == "error")
            .count();
        let warnings = findings.len() - errors;
        out::print(match if self.json { "json" } else { &self.format } {
            "json" => text::json(
                &json!({"errors": errors, "warnings": warnings, "findings": findings.iter().map(Finding::json).collect::<Vec<_>>()}),
            ),
            "github" => findings.iter().map(Finding::annotation).collect(),
            _ => findings.iter().map(Finding::text).collect(),
        })?;
        if !self.json && self.format == "text" {
            let checked = words::count(self.files.len(), "file");
            super::console::say(&if findings.is_empty() {
                format!("{checked} checked: clean")
            } else {
                format!(
                    "{checked} checked: {}, {}",
                    words::count(errors, "error"),
                    words::count(warnings, "warning")
                )
            });
        }
        if findings.iter().any(|finding| finding.rule == "unreadable") {
            return Ok(Outcome::Failed(Fault::Local));
        }
        Ok(Outcome::passed(
            errors == 0 && !(self.strict && warnings > 0),
        ))
    }
}
