//! `jev lint`: finds mistakes in question files and in rules files, without asking a model.

use crate::error::{Error, ErrorKind, Place};
use crate::files;
use crate::learn::LearnedFile;
use crate::question_file::{self, Calibration, FileGate, QuestionFile, Warning};
use crate::review::{self, Rules, Severity};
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

pub fn run(paths: &[PathBuf]) -> Linted {
    let mut linted = Linted::default();
    for path in paths {
        if Rules::is_rules_file(path) {
            linted.check_rules(path);
        } else {
            linted.check_questions(path);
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

    fn check_questions(&mut self, path: &Path) {
        let file = match QuestionFile::load(path) {
            Ok(file) => file,
            Err(error) => return self.cannot_load(path, error),
        };
        if matches!(file.gate, Some(FileGate::Calibrated))
            && let Err(error) = Calibration::gate(path, &file)
        {
            self.add_error(path, "calibration", error);
        }
        if let Err(error) = LearnedFile::check(&file) {
            self.add_error(path, "learned", error);
        }
        self.add_warnings(question_file::lint(&file));
    }

    fn check_rules(&mut self, path: &Path) {
        match Rules::at(path) {
            Ok(rules) => self.add_warnings(rules.lint(review::repository_files(path).as_deref())),
            Err(error) => self.cannot_load(path, error),
        }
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
