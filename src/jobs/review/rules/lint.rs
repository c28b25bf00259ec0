//! Warnings for rules that load, but are unlikely to do what was meant.

use super::{Patterns, Rule, Rules};
use crate::data::secrets::speaks_of_secrets;
use crate::question::file as question_file;
use crate::question::file::Warning;

impl Rules {
    /// `files` are the repository's, if there is one.
    pub fn lint(&self, files: Option<&[String]>) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for rule in &self.list {
            warnings.extend(wording(rule));
            warnings.extend(masked_secrets(rule));
            if let Some(files) = files {
                warnings.extend(idle_patterns(rule, files));
            }
        }
        warnings
    }
}

fn wording(rule: &Rule) -> Vec<Warning> {
    let mut warnings = question_file::lint(&rule.file);
    if rule.words.is_some() {
        // jev writes the question around a plain rule, and the rule may well be negative.
        warnings.retain(|warning| warning.rule == "arithmetic");
        for warning in &mut warnings {
            warning.place = rule.place.clone();
            warning.hint = "leave this rule to an ordinary linter";
        }
    }
    warnings
}

fn masked_secrets(rule: &Rule) -> Option<Warning> {
    let questions = rule.file.questions.wire().as_str();
    if !rule.redact || !speaks_of_secrets(questions) {
        return None;
    }
    Some(Warning {
        rule: "masked-secrets",
        message: format!(
            "`{}` speaks of secrets, which are masked before it sees them",
            rule.id
        ),
        hint: "if it must see their values, give it `redact: false`",
        place: rule.place.clone(),
    })
}

/// Warns of patterns that match no file, since a typo silently disables a rule.
fn idle_patterns(rule: &Rule, files: &[String]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for (pattern, offset) in rule.paths.iter().flat_map(|paths| &paths.written) {
        let alone = Patterns::of(vec![(pattern.clone(), *offset)]);
        let is_used = alone.is_ok_and(|alone| files.iter().any(|file| alone.matches(file)));
        if !is_used && !pattern.starts_with('!') {
            warnings.push(Warning {
                rule: "no-such-path",
                message: format!("`{pattern}`, in the rule `{}`, matches no file", rule.id),
                hint: "patterns are written as in .gitignore, from the repository's root",
                place: rule.place.clone(),
            });
        }
    }
    warnings
}
