//! Reads `table.txt` and `programs.txt`. Rows stay as text, so that a hook's start costs only a split into lines.

use crate::jobs::guard::Level;
use std::collections::HashMap;
use std::sync::LazyLock;

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    Table::parse(concat!(
        include_str!("programs.txt"),
        include_str!("table.txt")
    ))
});

#[derive(Default)]
pub struct Table {
    pub rules: Vec<Rule>,
    /// By name, the lines of alternatives that make up a set.
    sets: HashMap<&'static str, Vec<&'static str>>,
    /// Programs, and their options that take a value.
    pub valued: Vec<(&'static str, &'static str)>,
}

/// The rows of one rule at one level.
pub struct Rule {
    pub name: &'static str,
    pub level: Level,
    /// Completes a sentence that starts with the command.
    pub reason: &'static str,
    pub rows: Vec<&'static str>,
}

impl Table {
    fn parse(text: &'static str) -> Self {
        let mut table = Self::default();
        for line in text.lines() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let heading = line
                .strip_prefix('[')
                .and_then(|rest| rest.split_once("] "));
            if let Some((title, reason)) = heading {
                let (name, level) = match title.split_once(' ') {
                    Some((name, "allow")) => (name, Level::Allow),
                    Some((name, "warn")) => (name, Level::Warn),
                    Some((name, "hold")) => (name, Level::Hold),
                    _ => (title, Level::Stop),
                };
                table.rules.push(Rule {
                    name,
                    level,
                    reason,
                    rows: Vec::new(),
                });
            } else if let Some((name, members)) = line.split_once(" = ") {
                table.sets.entry(name).or_default().push(members);
            } else if let Some(options) = line.split_once(" takes ") {
                table.valued.push(options);
            } else {
                let group = table.rules.last_mut();
                let group = group.expect("a test reads the table, whose rows all follow a heading");
                group.rows.push(line);
            }
        }
        table
    }

    pub fn lines(&self, set: &str) -> &[&'static str] {
        let lines = self.sets.get(set);
        lines.expect("tests check that every set that is named is defined")
    }

    /// The `alternatives`, with each set replaced by its members.
    pub fn members(&self, alternatives: &'static str) -> Vec<&'static str> {
        let mut members = Vec::new();
        for name in alternatives.split('|') {
            if name.starts_with('@') {
                members.extend(self.lines(name).iter().flat_map(|line| self.members(line)));
            } else {
                members.push(name);
            }
        }
        members
    }

    /// Whether `text` fits one of the `alternatives`, each a pattern or the name of a set.
    pub fn any_of(&self, alternatives: &str, text: &str) -> bool {
        alternatives.split('|').any(|pattern| {
            if pattern.starts_with('@') {
                self.lines(pattern)
                    .iter()
                    .any(|line| self.any_of(line, text))
            } else {
                fits(pattern, text)
            }
        })
    }
}

/// Wildcard matching, in time no worse than the product of the lengths.
pub fn fits(pattern: &str, text: &str) -> bool {
    let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
    let (mut in_pattern, mut in_text) = (0, 0);
    // Where to go on from if the last `*` has to take one more byte.
    let mut retry = None;
    while let Some(&byte) = text.get(in_text) {
        let is_match = match pattern.get(in_pattern) {
            Some(b'*') => {
                in_pattern += 1;
                retry = Some((in_pattern, in_text + 1));
                continue;
            }
            Some(b'?') => true,
            Some(b'#') => byte.is_ascii_digit(),
            Some(wanted) => wanted.eq_ignore_ascii_case(&byte),
            None => false,
        };
        if is_match {
            in_pattern += 1;
            in_text += 1;
        } else if let Some(next) = retry {
            (in_pattern, in_text) = next;
            retry = Some((in_pattern, in_text + 1));
        } else {
            return false;
        }
    }
    pattern[in_pattern..].iter().all(|byte| *byte == b'*')
}

#[cfg(test)]
mod tests {
    use super::super::matching::PLACEHOLDERS;
    use super::*;

    #[test]
    fn every_set_and_placeholder_in_the_table_is_defined() {
        let rows = TABLE.rules.iter().flat_map(|group| &group.rows);
        for line in rows.chain(TABLE.sets.values().flatten()) {
            for term in line.split([' ', '|']) {
                let term = term.trim_start_matches(['!', '=', '%']);
                assert!(!term.is_empty(), "{line}");
                assert!(
                    !term.starts_with('@') || TABLE.sets.contains_key(term),
                    "{line}"
                );
                assert!(
                    !term.starts_with('<') || PLACEHOLDERS.contains(&term),
                    "{line}"
                );
            }
        }
    }

    #[test]
    fn wildcards_fit_whole_words() {
        assert!(TABLE.any_of("a*c|x", "ABBC") && TABLE.any_of("*.#*", "v1.20"));
        assert!(!TABLE.any_of("a*c", "abcd") && !TABLE.any_of("a?", "a"));
    }
}
