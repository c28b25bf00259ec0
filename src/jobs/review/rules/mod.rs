//! A project's rules: which apply to a path, and what each asks.
//!
//! Every rule is a question file with a gate. One in plain words is turned into such a file as it is read, so judging,
//! linting and testing know only one kind.

mod lint;
mod parse;
mod patterns;
mod plain;
mod source;

pub use source::RulesSource;

use super::baseline::{self, Baseline};
use super::report::Reason;
use crate::base::error::{Place, Result};
use crate::base::git::Git;
use crate::data::records::{FileKind, file_kind};
use crate::question::file::{MAX_FILE_BYTES, QuestionFile, Severity};
use crate::question::gate::Gate;
use patterns::Patterns;
use std::path::Path;

pub const FILE_NAME: &str = ".jev-review.yaml";
pub const STARTER: &str = include_str!("starter.yaml");

#[derive(Debug)]
pub struct Rule {
    pub id: String,
    /// The text of a plain rule. `None` for a rule from a question file.
    pub words: Option<String>,
    pub severity: Severity,
    /// Whether secrets are masked before this rule sees a hunk.
    pub redact: bool,
    pub file: QuestionFile,
    pub gate: Gate,
    /// Where the rules file states it.
    pub place: Place,
    paths: Option<Patterns>,
    exclude: Patterns,
}

/// When a `jev:ignore` marker starts to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissals {
    Immediate,
    Merged,
}

#[derive(Debug)]
pub struct Rules {
    /// The rules file's path within its [`RulesSource`].
    pub name: String,
    pub list: Vec<Rule>,
    pub model: Option<String>,
    pub dismissals: Dismissals,
    pub baseline: Baseline,
    exclude: Patterns,
    /// Lock files and minified files that are judged all the same.
    include: Patterns,
    /// The paths of the rules file, its baseline, question files and calibrations.
    gate_files: Vec<String>,
    pub focus: Focus,
}

/// The part of a review that a person asks for. An empty list leaves nothing out.
#[derive(Clone, Debug, Default)]
pub struct Focus {
    /// Files and folders, from the repository's root.
    pub paths: Vec<String>,
    pub rules: Vec<String>,
}

impl Rule {
    pub fn applies_to(&self, path: &str) -> bool {
        let is_named = self.paths.as_ref().is_none_or(|paths| paths.matches(path));
        is_named && !self.exclude.matches(path)
    }

    /// Whether its `paths` name none of these files, so that it can never fire.
    pub fn is_idle(&self, files: &[String]) -> bool {
        self.paths
            .as_ref()
            .is_some_and(|paths| !files.iter().any(|file| paths.matches(file)))
    }

    /// One sentence for a list of rules.
    pub fn summary(&self) -> &str {
        let written = self.words.as_ref().or(self.file.description.as_ref());
        written.unwrap_or(&self.id)
    }
}

impl Rules {
    /// Reads the rules file at `name`, with its question files, calibrations and baseline, all from one rules source.
    pub fn load(rules_source: &RulesSource, name: &str) -> Result<Option<Self>> {
        let Some(source) = rules_source.read(name, MAX_FILE_BYTES)? else {
            return Ok(None);
        };
        let mut rules = parse::rules(rules_source, name, &source)?;
        let baseline_name = rules.baseline_name();
        rules.baseline = rules.baseline_on(rules_source)?;
        rules.gate_files.extend([name.to_owned(), baseline_name]);
        if !rules_source.is_in_repository() {
            rules.gate_files.clear();
        }
        Ok(Some(rules))
    }

    /// Loads a project's rules from its last commit, so that an edit cannot loosen them, or else from disk.
    pub fn of_project(root: &Path) -> Result<Option<Self>> {
        if root.join(".git").exists() {
            let git = Git::find(root)?;
            if let Some(head) = git.head()?
                && let Some(rules) = Self::load(&RulesSource::Commit(git, head), FILE_NAME)?
            {
                return Ok(Some(rules));
            }
        }
        Self::load(&RulesSource::WorkingTree(root.to_owned()), FILE_NAME)
    }

    /// The rules file at a path that a person gave.
    pub fn at(path: &Path) -> Result<Self> {
        let (rules_source, name) = RulesSource::holding(path)?;
        Self::load(&rules_source, &name)?.ok_or_else(|| {
            crate::base::files::cannot_read(path, std::io::ErrorKind::NotFound.into())
        })
    }

    /// Whether the file at `path` is meant as a rules file, and not as a question file.
    pub fn is_rules_file(path: &Path) -> bool {
        let has_rules = || {
            let source = crate::base::files::read_regular(path, MAX_FILE_BYTES).ok()?;
            let root = crate::question::file::parse_yaml(&source).ok()?;
            Some(root.get("rules").is_some() && root.get("state").is_none())
        };
        path.ends_with(FILE_NAME) || has_rules() == Some(true)
    }

    /// The baseline that a rules source holds for these rules. Without one, nothing is accepted.
    pub fn baseline_on(&self, rules_source: &RulesSource) -> Result<Baseline> {
        let name = self.baseline_name();
        match rules_source.read(&name, baseline::MAX_BYTES)? {
            Some(text) => Baseline::parse(&name, &text),
            None => Ok(Baseline::default()),
        }
    }

    pub fn baseline_name(&self) -> String {
        let path = Path::new(&self.name).with_extension("baseline.json");
        path.to_string_lossy().into_owned()
    }

    /// The positions of the rules that apply to a path from the repository's root, or why none does.
    pub fn select(&self, path: &str) -> Result<Vec<usize>, Reason> {
        // In a patch, `vendor/../src/a.py` could pass for any file.
        if path.split('/').any(|part| part == "..") {
            return Ok((0..self.list.len()).collect());
        }
        if self.is_gate_file(path) {
            return Err(Reason::GateFile);
        }
        let Focus { paths, rules } = &self.focus;
        let is_in_focus = paths.is_empty()
            || paths
                .iter()
                .any(|wanted| Path::new(path).starts_with(wanted));
        if self.exclude.matches(path) || !is_in_focus {
            return Err(Reason::Excluded);
        }
        if FileKind::of_name(path) == FileKind::LockFile && !self.include.matches(path) {
            return Err(Reason::LockFile);
        }
        let applies = |position: &usize| {
            let rule = &self.list[*position];
            rule.applies_to(path) && (rules.is_empty() || rules.contains(&rule.id))
        };
        let selected: Vec<_> = (0..self.list.len()).filter(applies).collect();
        if selected.is_empty() {
            return Err(Reason::NoRule);
        }
        Ok(selected)
    }

    pub fn applies_to(&self, path: &str) -> bool {
        self.select(path).is_ok()
    }

    /// Whether a file of this name is left out if it turns out to be minified.
    pub fn may_be_minified(&self, path: &str) -> bool {
        file_kind::has_minified_name(path) && !self.include.matches(path)
    }

    /// Whether `path` is the rules file, its baseline, or one of its question files or calibrations.
    pub fn is_gate_file(&self, path: &str) -> bool {
        self.gate_files.iter().any(|name| name == path)
    }

    /// Whether some rule must see hunks as they are.
    pub fn needs_secrets(&self) -> bool {
        self.list.iter().any(|rule| !rule.redact)
    }
}
