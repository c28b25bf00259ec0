//! Thresholds and rules: the person's, tightened by the project's.

use crate::error::{Mistake, Result};
use crate::files;
use crate::question_file::{MAX_FILE_BYTES, parse_yaml};
use crate::settings::{GuardSettings, parse};
use crate::system_one::{Node, Value};
use std::path::Path;

const PROJECT_FILE: &str = ".jev-guard.yaml";
const RULE_FILES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];

#[derive(Debug)]
pub struct Policy {
    pub warn: f64,
    pub hold: f64,
    /// Each rule with the name of its file.
    pub rules: Vec<(String, &'static str)>,
    /// What was ignored. A project must not be able to switch the guard off with a broken file.
    pub notes: Vec<String>,
}

impl Policy {
    pub fn load(settings: &GuardSettings, project: &Path) -> Self {
        let mut policy = Self {
            warn: settings.warn,
            hold: settings.hold,
            rules: Vec::new(),
            notes: Vec::new(),
        };
        for name in [PROJECT_FILE].into_iter().chain(RULE_FILES) {
            let path = project.join(name);
            // CLAUDE.md is often a link, and a link must not lead out of the project.
            let Some(path) = path.canonicalize().ok().filter(|path| path.is_file()) else {
                continue;
            };
            if !project
                .canonicalize()
                .is_ok_and(|project| path.starts_with(project))
            {
                policy.notes.push(format!(
                    "{name} is ignored, since it leads out of the project"
                ));
                continue;
            }
            let read = files::read_regular(&path, MAX_FILE_BYTES).and_then(|text| match name {
                PROJECT_FILE => policy
                    .tighten(&text)
                    .map_err(|mistake| mistake.within(name, &text)),
                _ => {
                    policy
                        .rules
                        .extend(list_items(&text).into_iter().map(|rule| (rule, name)));
                    Ok(())
                }
            });
            policy.notes.extend(
                read.err()
                    .map(|error| format!("{name} is not applied in full: {error}")),
            );
        }
        let mut seen = std::collections::HashSet::new();
        policy.rules.retain(|(rule, _)| seen.insert(rule.clone()));
        policy
    }

    fn tighten(&mut self, text: &str) -> Result<(), Mistake> {
        let root = parse_yaml(text)?;
        let Value::Map(entries) = &root.value else {
            return Err(root.mistake("expected `warn`, `hold` and `rules`"));
        };
        let threshold = |node: &Node| {
            parse::probability(node.name("a threshold")?).map_err(|problem| node.mistake(problem))
        };
        for entry in entries {
            match entry.key.as_str() {
                "rules" => {
                    for rule in entry.node.list("`rules`")? {
                        self.rules.push((rule.name("a rule")?.to_owned(), PROJECT_FILE));
                    }
                }
                "warn" if threshold(&entry.node)? <= self.warn => self.warn = threshold(&entry.node)?,
                "hold" if threshold(&entry.node)? <= self.hold => self.hold = threshold(&entry.node)?,
                key => self.notes.push(format!(
                    "`{key}` in {PROJECT_FILE} is ignored: a project can only lower `warn` and `hold`, and add `rules`"
                )),
            }
        }
        Ok(())
    }
}

/// The items of a Markdown file's lists, outside code blocks.
fn list_items(markdown: &str) -> Vec<String> {
    let (mut items, mut in_code, mut in_item) = (Vec::<String>::new(), false, false);
    for line in markdown.lines().map(str::trim) {
        in_code ^= line.starts_with("```");
        let numbered = line
            .split_once(". ")
            .filter(|(number, _)| number.parse::<u16>().is_ok())
            .map(|(_, item)| item);
        match (
            ["- ", "* ", "+ "]
                .iter()
                .find_map(|mark| line.strip_prefix(mark))
                .or(numbered),
            items.last_mut(),
        ) {
            _ if in_code
                || line.is_empty()
                || line.starts_with(['#', '`']) && !in_item
                || line.starts_with("```") =>
            {
                in_item = false
            }
            (Some(item), _) => {
                items.push(item.trim().to_owned());
                in_item = true;
            }
            (None, Some(item)) if in_item && !line.starts_with('#') => item.extend([" ", line]),
            _ => in_item = false,
        }
    }
    items
}
