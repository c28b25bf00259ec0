//! The findings that a team has accepted, kept in a file beside the rules.
//!
//! An entry names a line by its rule, file and text, never by its number, so it survives when lines shift. It also
//! says how many lines of that file read the same: one more copy is a new finding.

use super::hunk::Line;
use super::report::Finding;
use crate::error::{Error, Result};
use crate::system_one::{fingerprint, hex};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: u64 = 1;
pub const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Key {
    path: String,
    rule: String,
    fingerprint: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    #[serde(flatten)]
    key: Key,
    count: u32,
}

#[derive(Deserialize)]
struct Document {
    accepted: Vec<Entry>,
}

#[derive(Clone, Debug, Default)]
pub struct Baseline {
    accepted: BTreeMap<Key, u32>,
}

/// Names some lines of a file for a rule, whatever their numbers and indentation.
pub fn fingerprint_of(rule: &str, path: &str, lines: &[Line]) -> String {
    let texts: Vec<_> = lines
        .iter()
        .map(|line| format!("{}{}", line.kind.mark(), line.essence()))
        .collect();
    let parts = [rule, path]
        .into_iter()
        .chain(texts.iter().map(String::as_str));
    hex(&fingerprint(parts)[..16])
}

impl Key {
    fn new(rule: &str, path: &str, line: &Line) -> Self {
        Self {
            path: path.to_owned(),
            rule: rule.to_owned(),
            fingerprint: fingerprint_of(rule, path, std::slice::from_ref(line)),
        }
    }
}

impl Baseline {
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let damaged = |problem: &dyn std::fmt::Display| {
            Error::input(format!("{name} is damaged: {problem}"))
                .hint("mend it, or delete it and run `jev review --all --write-baseline`")
        };
        let document: serde_json::Value =
            serde_json::from_str(text).map_err(|cause| damaged(&cause))?;
        match document["version"].as_u64() {
            Some(VERSION) => {}
            Some(_) => {
                let problem = format!("{name} was written by another version of jev");
                return Err(Error::input(problem).hint("upgrade jev"));
            }
            None => return Err(damaged(&"it has no `version`")),
        }
        let document: Document =
            serde_json::from_value(document).map_err(|cause| damaged(&cause))?;
        let entries = document.accepted.into_iter();
        Ok(Self {
            accepted: entries.map(|entry| (entry.key, entry.count)).collect(),
        })
    }

    pub fn accepts(&self, rule: &str, path: &str, line: &Line) -> bool {
        if self.accepted.is_empty() {
            return false;
        }
        let count = self.accepted.get(&Key::new(rule, path, line));
        count.is_some_and(|count| line.copies <= *count)
    }

    pub fn accept(&mut self, finding: &Finding) {
        for line in &finding.lines {
            let key = Key::new(&finding.rule, &finding.path, line);
            self.accepted.insert(key, line.copies);
        }
    }

    /// Sorted, with an entry a line, so that the file's own diffs and merges are easy to read.
    pub fn to_text(&self) -> String {
        let line = |(key, count): (&Key, &u32)| {
            let entry = Entry {
                key: key.clone(),
                count: *count,
            };
            format!("\n    {}", serde_json::json!(entry))
        };
        let entries: Vec<_> = self.accepted.iter().map(line).collect();
        let entries = entries.join(",");
        format!("{{\n  \"version\": {VERSION},\n  \"accepted\": [{entries}\n  ]\n}}\n")
    }
}
