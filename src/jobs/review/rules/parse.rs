//! Parses the rules file. Anything unknown is an error, since it may be a mistyped rule.

use super::{Dismissals, Patterns, Rule, Rules, RulesSource, plain};
use crate::base::error::{Error, Mistake, Place, Result};
use crate::base::{files, words};
use crate::question::file as question_file;
use crate::question::file::{Calibration, MAX_FILE_BYTES, QuestionFile, Severity};
use crate::question::gate::Gate;
use crate::question::system_one::{Fields, Node};
use std::path::Path;

const VERSION: &str = "1";
const FILE_KEYS: [&str; 6] = [
    "version",
    "rules",
    "exclude",
    "include",
    "dismissals",
    "model",
];
const RULE_KEYS: [&str; 9] = [
    "id",
    "rule",
    "file",
    "paths",
    "exclude",
    "severity",
    "redact",
    "thresholds",
    "examples",
];
/// What a review can bind in a question file.
const SLOTS: [&str; 3] = ["hunk", "path", "line"];

/// A mistake in the rules file, or an error from a file that it names.
enum Problem {
    Here(Mistake),
    Elsewhere(Error),
}

impl From<Mistake> for Problem {
    fn from(mistake: Mistake) -> Self {
        Self::Here(mistake)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self::Elsewhere(error)
    }
}

pub fn rules(rules_source: &RulesSource, name: &str, source: &str) -> Result<Rules> {
    let reader = Reader {
        rules_source,
        name,
        source,
        gate_files: Vec::new(),
    };
    reader.rules().map_err(|problem| match problem {
        Problem::Here(mistake) => mistake.within(name, source),
        Problem::Elsewhere(error) => error,
    })
}

struct Reader<'a> {
    rules_source: &'a RulesSource,
    name: &'a str,
    source: &'a str,
    /// The other files that have been read.
    gate_files: Vec<String>,
}

impl Reader<'_> {
    fn rules(mut self) -> Result<Rules, Problem> {
        if self.source.trim().is_empty() {
            let mistake = Mistake::new(0, "the file is empty");
            return Err(mistake
                .hint("delete it, and run `jev review --init`")
                .into());
        }
        let root = question_file::parse_yaml(self.source)?;
        check_version(&root)?;
        let fields = root.fields("a rules file", &FILE_KEYS)?;
        let mut model = fields.name("model")?.map(str::to_owned);

        let written = fields.require("rules")?;
        let mut list: Vec<Rule> = Vec::new();
        for node in written.list("`rules`")? {
            let rule = self.rule(node)?;
            if list.iter().any(|earlier| earlier.id == rule.id) {
                let mistake = node.mistake(format!("two rules have the id `{}`", rule.id));
                return Err(mistake.hint("rename one of them").into());
            }
            if let Some(pinned) = &rule.file.model
                && model.get_or_insert_with(|| pinned.clone()) != pinned
            {
                let problem = format!("{} pins another model than the other rules", rule.file.name);
                let hint = "one model answers a review: give the files the same `model`";
                return Err(node.mistake(problem).hint(hint).into());
            }
            list.push(rule);
        }
        if list.is_empty() {
            let mistake = written.mistake("`rules` is empty, so every change would pass");
            return Err(mistake.hint("add a rule").into());
        }

        let dismissals = [
            ("immediate", Dismissals::Immediate),
            ("merged", Dismissals::Merged),
        ];
        Ok(Rules {
            name: self.name.to_owned(),
            list,
            model,
            dismissals: one_of(fields, "dismissals", dismissals)?,
            baseline: Default::default(),
            exclude: Patterns::parse(fields.get("exclude"))?,
            include: Patterns::parse(fields.get("include"))?,
            gate_files: self.gate_files,
            focus: Default::default(),
        })
    }

    fn rule(&mut self, node: &Node) -> Result<Rule, Problem> {
        let fields = node.fields("a rule", &RULE_KEYS)?;
        let id = id(fields.require("id")?)?;
        let paths = paths(fields)?;
        let words = fields.name("rule")?.map(str::trim);
        let (file, gate) = match (words, fields.name("file")?) {
            (Some(words), None) => {
                let path = paths.as_ref().and_then(Patterns::sample);
                let name = format!("{}: {id}", self.name);
                plain::question_file(&name, id, words, path, fields)?
            }
            (None, Some(_)) => self.pinned(fields)?,
            _ => {
                let mistake = node.mistake("a rule needs either `rule` or `file`");
                let hint = "say it in words with `rule`, or name a question file with `file`";
                return Err(mistake.hint(hint).into());
            }
        };
        let severities = [("error", Severity::Error), ("warning", Severity::Warning)];
        Ok(Rule {
            id: id.to_owned(),
            words: words.map(str::to_owned),
            severity: one_of(fields, "severity", severities)?,
            redact: one_of(fields, "redact", [("true", true), ("false", false)])?,
            file,
            gate,
            place: Place::new(self.name, self.source, node.offset),
            paths,
            exclude: Patterns::parse(fields.get("exclude"))?,
        })
    }

    /// The question file that a rule names, and its gate.
    fn pinned(&mut self, fields: Fields) -> Result<(QuestionFile, Gate), Problem> {
        for key in ["thresholds", "examples"] {
            if let Some(node) = fields.get(key) {
                let mistake = node.mistake(format!("`{key}` belongs to a rule in words"));
                return Err(mistake
                    .hint("a question file has its own gate and examples")
                    .into());
            }
        }
        let node = fields.require("file")?;
        let name = RulesSource::beside(self.name, node.name("`file`")?).ok_or_else(|| {
            node.mistake("this path leads out of the repository")
                .hint("keep the question file in it, and give its path from the rules file")
        })?;
        let source = self.read(&name, node)?;
        let is_json = files::extension(&name) == "json";
        let file = QuestionFile::parse(&name, &source, is_json)?;

        let slots = file.template.slots();
        let can_bind = slots.iter().all(|slot| SLOTS.contains(&slot.as_str()));
        if !can_bind || !slots.iter().any(|slot| slot == "hunk") {
            let problem = format!(
                "{name} does not judge a hunk: its slots are {}",
                words::list(slots)
            );
            let hint = "it needs the slot `hunk`, and may have `path` and `line`; see `jev new diff_rules`";
            return Err(node.mistake(problem).hint(hint).into());
        }
        if file.template.may_shorten() {
            let mistake = node.mistake(format!(
                "{name} has `max_words`, so a change could pass unread"
            ));
            return Err(mistake
                .hint("remove it; a long hunk is judged in parts")
                .into());
        }
        let gate = match &file.gate {
            Some(gate) if !gate.needs_calibration() => gate.clone(),
            Some(gate) => {
                let path = Path::new(&name);
                let text = self.read(&Calibration::path_for(path).to_string_lossy(), node)?;
                Calibration::parse(&text, path, &file)?.apply(gate, &file.questions)?
            }
            None => {
                let mistake = node.mistake(format!("{name} has no gate, so it could never fail"));
                return Err(mistake.hint("give it a `gate`").into());
            }
        };
        Ok((file, gate))
    }

    fn read(&mut self, name: &str, named_by: &Node) -> Result<String, Problem> {
        self.gate_files.push(name.to_owned());
        let text = self.rules_source.read(name, MAX_FILE_BYTES)?;
        let missing = || {
            named_by
                .mistake(format!("{name} was not found"))
                .hint("give the path from the rules file, and commit the files together")
        };
        Ok(text.ok_or_else(missing)?)
    }
}

/// Checked first: a later version may have keys that this one would call mistakes.
fn check_version(root: &Node) -> Result<(), Mistake> {
    let Some(version) = root.get("version") else {
        return Err(root
            .mistake("`version` is missing")
            .hint("start the file with `version: 1`"));
    };
    if version.name("`version`")? == VERSION {
        return Ok(());
    }
    Err(version
        .mistake("these rules are for another version of jev")
        .hint("upgrade jev, or write `version: 1`"))
}

fn id(node: &Node) -> Result<&str, Mistake> {
    let id = node.name("`id`")?;
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
    if id.len() <= 64 && id.chars().all(is_plain) {
        return Ok(id);
    }
    Err(node
        .mistake("this id could not be written in a `jev:ignore` marker")
        .hint("use at most 64 letters, digits, `-`, `_` and `.`"))
}

fn paths(fields: Fields) -> Result<Option<Patterns>, Mistake> {
    let Some(node) = fields.node().get("paths") else {
        return Ok(None);
    };
    let paths = Patterns::parse(fields.get("paths"))?;
    if paths
        .written
        .iter()
        .all(|(pattern, _)| pattern.starts_with('!'))
    {
        return Err(node
            .mistake("`paths` names no file, so this rule would never apply")
            .hint("name some, or remove `paths`; to leave files out, use `exclude`"));
    }
    Ok(Some(paths))
}

/// The value of a key that takes one of two words. The first is the default.
fn one_of<T: Copy>(fields: Fields, key: &str, choices: [(&str, T); 2]) -> Result<T, Mistake> {
    let Some(word) = fields.name(key)? else {
        return Ok(choices[0].1);
    };
    match choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
    {
        Some((_, value)) => Ok(*value),
        None => Err(fields
            .require(key)?
            .mistake(format!("`{key}` cannot be `{word}`"))
            .hint(words::suggest(word, choices.map(|(name, _)| name)))),
    }
}
