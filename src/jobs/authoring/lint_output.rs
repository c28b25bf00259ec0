//! The findings of `jev lint`: as a compiler prints them, as JSON and as GitHub annotations.

use super::lint::{Finding, Linted};
use crate::base::output::github::Annotation;
use crate::base::output::{Terminal, diagnostic, text};
use crate::base::words;
use crate::question::file::Severity;
use serde_json::{Value, json};

pub fn plain(linted: &Linted, terminal: &Terminal) -> String {
    let render = |finding: &Finding| {
        let message = format!("{} [{}]", finding.message, finding.rule);
        let (place, hint) = (finding.place.as_ref(), finding.hint.as_deref());
        diagnostic::render(finding.severity.name(), &message, place, hint, terminal) + "\n"
    };
    linted.findings.iter().map(render).collect()
}

pub fn summary(linted: &Linted, files: usize) -> String {
    let checked = words::count(files, "file");
    if linted.findings.is_empty() {
        return format!("{checked} checked: clean");
    }
    let errors = words::count(linted.count(Severity::Error), "error");
    let warnings = words::count(linted.count(Severity::Warning), "warning");
    format!("{checked} checked: {errors}, {warnings}")
}

pub fn json(linted: &Linted) -> String {
    let finding = |finding: &Finding| {
        let place = finding.place.as_ref();
        json!({
            "file": finding.file,
            "line": place.map(|place| place.line),
            "column": place.map(|place| place.column),
            "level": finding.severity.name(),
            "rule": finding.rule,
            "message": finding.message,
            "hint": finding.hint,
        })
    };
    text::json(&json!({
        "errors": linted.count(Severity::Error),
        "warnings": linted.count(Severity::Warning),
        "findings": linted.findings.iter().map(finding).collect::<Value>(),
    }))
}

pub fn annotations(linted: &Linted) -> String {
    linted.findings.iter().map(annotation).collect()
}

fn annotation(finding: &Finding) -> String {
    let place = finding.place.as_ref();
    let message = match &finding.hint {
        Some(hint) => format!("{}; {hint}", finding.message),
        None => finding.message.clone(),
    };
    let annotation = Annotation {
        level: finding.severity.name(),
        file: &finding.file,
        line: place.map_or(1, |place| place.line as u64),
        column: place.map(|place| place.column),
        title: &format!("jev lint: {}", finding.rule),
        message: &message,
    };
    annotation.to_string()
}
