//! What `jev lint` and `jev test` need of a rules file.

use super::Rules;
use super::project::repository_files;
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::question::file::{QuestionFile, Warning};
use std::path::Path;

/// The warnings about the file at `path`, if it is a rules file.
pub fn lint(path: &Path) -> Option<Result<Vec<Warning>>> {
    let lint = |rules: Rules| rules.lint(repository_files(path).as_deref());
    Rules::is_rules_file(path).then(|| Rules::at(path).map(lint))
}

/// The rules as question files to test. Rules without examples are skipped, unless none has any: that must fail.
pub fn test_files(path: &Path, observer: &dyn Observer) -> Result<Vec<QuestionFile>> {
    let rules = Rules::at(path)?;
    let has_any = rules.list.iter().any(|rule| !rule.file.examples.is_empty());
    let mut files = Vec::new();
    for rule in rules.list {
        let mut file = rule.file;
        if has_any && file.examples.is_empty() {
            observer.note(&format!("the rule `{}` has no examples", rule.id));
            continue;
        }
        file.model = rules.model.clone();
        if rule.redact {
            for example in &mut file.examples {
                example.state = crate::data::secrets::redact(&example.state);
            }
        }
        files.push(file);
    }
    Ok(files)
}
