//! Thresholds and rules: the person's, tightened by the project's.

use super::GuardSettings;
use super::rules::{self, Holds};
use crate::base::error::{Mistake, Result};
use crate::base::files;
use crate::base::git::Git;
use crate::base::settings::parse;
use crate::question::file::{MAX_FILE_BYTES, parse_yaml};
use crate::question::system_one::{Entry, Node, Value};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::HashSet;
use std::path::Path;

const PROJECT_FILE: &str = ".jev-guard.yaml";
const RULE_FILES: [&str; 3] = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];

#[derive(Clone, Debug)]
pub struct Policy {
    pub warn: f64,
    pub hold: f64,
    pub holds: Holds,
    /// Each rule with the name of its file.
    pub rules: Vec<(String, &'static str)>,
    /// The project's own commands that count as a test, each a shape.
    pub test_commands: Vec<String>,
    /// Notes on what was ignored. They are not errors, so a broken project file cannot switch the guard off.
    pub notes: Vec<String>,
}

impl Policy {
    pub fn load(settings: &GuardSettings, project: &Path) -> Self {
        let mut policy = Self {
            warn: settings.warn,
            hold: settings.hold,
            holds: settings.holds.clone(),
            rules: Vec::new(),
            test_commands: Vec::new(),
            notes: Vec::new(),
        };
        let root = files::project_root(project);
        policy.apply(root, PROJECT_FILE);
        if root != project {
            policy.apply(project, PROJECT_FILE);
        }
        policy
    }

    /// Applies the project file from `HEAD`, so that editing or removing it loosens nothing. Adds no notes.
    pub fn add_committed(&mut self, project: &Path) {
        let git = Git {
            root: files::project_root(project).to_owned(),
        };
        if !git.root.join(".git").exists() {
            return;
        }
        let committed = git
            .run(&["cat-file", "blob", &format!("HEAD:{PROJECT_FILE}")])
            .unwrap_or_default();
        let notes = self.notes.len();
        self.tighten_by(&String::from_utf8_lossy(&committed)).ok();
        self.notes.truncate(notes);
    }

    /// A copy with the rules of `RULE_FILES` added, which only a model can apply. Its notes cover only those files.
    pub fn for_model(&self, project: &Path) -> Self {
        let mut policy = Self {
            notes: Vec::new(),
            ..self.clone()
        };
        for name in RULE_FILES {
            policy.apply(project, name);
        }
        let mut seen = HashSet::new();
        policy.rules.retain(|(rule, _)| seen.insert(rule.clone()));
        policy
    }

    fn apply(&mut self, project: &Path, name: &'static str) {
        if let Err(error) = self.read(project, name) {
            self.notes
                .push(format!("{name} is not applied in full: {error}"));
        }
    }

    fn read(&mut self, project: &Path, name: &'static str) -> Result<()> {
        let path = project.join(name).canonicalize().unwrap_or_default();
        if !path.is_file() {
            return Ok(());
        }
        // CLAUDE.md is often a link, and a link must not lead out of the project.
        let project = project.canonicalize();
        if !project.is_ok_and(|project| path.starts_with(project)) {
            let note = format!("{name} is ignored, since it leads out of the project");
            self.notes.push(note);
            return Ok(());
        }
        let text = files::read_regular(&path, MAX_FILE_BYTES)?;
        if name == PROJECT_FILE {
            return self.tighten_by(&text);
        }
        let rules = list_items(&text).into_iter().map(|rule| (rule, name));
        self.rules.extend(rules);
        Ok(())
    }

    fn tighten_by(&mut self, text: &str) -> Result<()> {
        let name = PROJECT_FILE;
        let root = parse_yaml(text).map_err(|mistake| mistake.within(name, text))?;
        let Value::Map(entries) = &root.value else {
            return Err(root
                .mistake("expected keys such as `hold_commands`")
                .within(name, text));
        };
        // One mistake must not undo the holds that follow it.
        let mistakes: Vec<_> = entries
            .iter()
            .flat_map(|entry| self.tighten(entry))
            .collect();
        let notes = mistakes.into_iter().map(|mistake| {
            format!(
                "{name} is not applied in full: {}",
                mistake.within(name, text)
            )
        });
        self.notes.extend(notes);
        Ok(())
    }

    /// Applies one key of the project's file, and returns its mistakes.
    fn tighten(&mut self, Entry { key, node, .. }: &Entry) -> Vec<Mistake> {
        let threshold = || parsed(node, parse::probability);
        let each = |add: &mut dyn FnMut(&Node) -> Result<(), Mistake>| match node
            .list(&format!("`{key}`"))
        {
            Ok(items) => items.iter().filter_map(|item| add(item).err()).collect(),
            Err(mistake) => vec![mistake],
        };
        // People copy the keys from their own config.
        match key.trim_start_matches("guard_") {
            "rules" => return each(&mut |item| item.name("a rule").map(|rule| self.rules.push((rule.to_owned(), PROJECT_FILE)))),
            "test_commands" => return each(&mut |item| parsed(item, rules::allowed_command).map(|shape| self.test_commands.push(shape))),
            "hold_rules" => return each(&mut |item| parsed(item, rules::named).map(|rule| self.holds.rules.push(rule))),
            "hold_commands" => return each(&mut |item| parsed(item, Holds::command).map(|row| self.holds.commands.push(row))),
            name => match (name, threshold()) {
                ("warn" | "hold", Err(mistake)) => return vec![mistake],
                ("warn", Ok(warn)) if warn <= self.warn => self.warn = warn,
                ("hold", Ok(hold)) if hold <= self.hold => self.hold = hold,
                _ => self.notes.push(format!(
                    "`{key}` in {PROJECT_FILE} is ignored: a project can only lower `warn` and `hold`, and add `rules`, \
                     `hold_rules`, `hold_commands` and `test_commands`"
                )),
            },
        }
        Vec::new()
    }
}

fn parsed<T>(node: &Node, parse: fn(&str) -> Result<T, String>) -> Result<T, Mistake> {
    parse(node.name("the value")?).map_err(|problem| node.mistake(problem))
}

/// The items of a Markdown file's lists, each on one line. A nested item is an item of its own.
fn list_items(markdown: &str) -> Vec<String> {
    let mut items = Vec::<String>::new();
    // The positions in `items` of the items that are still open, innermost last.
    let mut open = Vec::new();
    let mut is_in_code_block = false;
    let options = Options::ENABLE_TASKLISTS | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(markdown, options).into_offset_iter() {
        let text = match &event {
            Event::Start(Tag::Item) => {
                open.push(items.len());
                items.push(String::new());
                continue;
            }
            Event::End(TagEnd::Item) => {
                open.pop();
                continue;
            }
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => {
                is_in_code_block = matches!(event, Event::Start(_));
                " "
            }
            Event::Text(text) if !is_in_code_block => text,
            // Kept verbatim: backticks mark a name, and `Box<T>` is not HTML.
            Event::Code(_) | Event::InlineHtml(_) => &markdown[range],
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => " ",
            _ => continue,
        };
        if let Some(innermost) = open.last() {
            items[*innermost] += text;
        }
    }
    let on_one_line = |item: &String| item.split_whitespace().collect::<Vec<_>>().join(" ");
    let items = items.iter().map(on_one_line);
    items.filter(|item| !item.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::list_items;

    #[test]
    fn lists_are_read_as_markdown_has_them() {
        let markdown = "1) Use `Box<T>`,\r\n   **always**.\r\n   - [x] Even here.\r\n\r\n* * *\n\n~~~\n- code\n~~~\n\n\
            <!--\n- hidden\n-->\n\n-\tOne.\n\n\tTwo.\n";
        let expected = ["Use `Box<T>`, always.", "Even here.", "One. Two."];
        assert_eq!(list_items(markdown), expected);
    }
}
