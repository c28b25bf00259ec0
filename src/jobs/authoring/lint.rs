//! `jev lint`: finds mistakes in question files and in rules files, without asking a model.

use crate::base::error::{Error, ErrorKind, Place, Result};
use crate::base::files;
use crate::question::file as question_file;
use crate::question::file::{Calibration, QuestionFile, Severity, Warning};
use crate::question::gate::Gate;
use std::path::{Path, PathBuf};

pub struct Finding {
    pub file: String,
    pub severity: Severity,
    /// The name of the check that found it.
    pub rule: &'static str,
    pub message: String,
    pub hint: Option<String>,
    pub place: Option<Place>,
}

#[derive(Default)]
pub struct Linted {
    pub findings: Vec<Finding>,
    /// Whether some file could not be read at all, which is not the file's fault.
    pub has_unreadable: bool,
}

/// Checks of the files that other jobs own.
pub struct Checks {
    /// Lints a rules file. Returns `None` for any other file.
    pub rules: fn(&Path) -> Option<Result<Vec<Warning>>>,
    /// Fails if the learned file beside a question file cannot be used.
    pub learned: fn(&QuestionFile) -> Result<()>,
}

pub fn run(paths: &[PathBuf], checks: &Checks) -> Linted {
    let mut linted = Linted::default();
    for path in paths {
        match (checks.rules)(path) {
            Some(Ok(warnings)) => linted.add_warnings(warnings),
            Some(Err(error)) => linted.cannot_load(path, error),
            None => linted.check_questions(path, checks),
        }
    }
    linted
}

impl Linted {
    pub fn count(&self, severity: Severity) -> usize {
        let findings = self.findings.iter();
        findings
            .filter(|finding| finding.severity == severity)
            .count()
    }

    fn check_questions(&mut self, path: &Path, checks: &Checks) {
        let file = match QuestionFile::load(path) {
            Ok(file) => file,
            Err(error) => return self.cannot_load(path, error),
        };
        if file.gate.as_ref().is_some_and(Gate::needs_calibration)
            && let Err(error) = Calibration::load(&file)
        {
            self.add_error(path, "calibration", error);
        }
        if let Err(error) = (checks.learned)(&file) {
            self.add_error(path, "learned", error);
        }
        self.add_warnings(question_file::lint(&file));
    }

    fn cannot_load(&mut self, path: &Path, error: Error) {
        let is_unreadable = error.kind == ErrorKind::Io;
        self.has_unreadable |= is_unreadable;
        self.add_error(
            path,
            if is_unreadable {
                "unreadable"
            } else {
                "invalid"
            },
            error,
        );
    }

    fn add_error(&mut self, path: &Path, rule: &'static str, error: Error) {
        let place = error.place.map(|place| *place);
        self.findings.push(Finding {
            // A rules file's mistake may be in a file that it names.
            file: place
                .as_ref()
                .map_or_else(|| files::shown(path), |place| place.origin.clone()),
            severity: Severity::Error,
            rule,
            message: error.message,
            hint: error.hint,
            place,
        });
    }

    fn add_warnings(&mut self, warnings: Vec<Warning>) {
        self.findings
            .extend(warnings.into_iter().map(|warning| Finding {
                file: warning.place.origin.clone(),
                severity: Severity::Warning,
                rule: warning.rule,
                message: warning.message,
                hint: Some(warning.hint.into()),
                place: Some(warning.place),
            }));
    }
}
