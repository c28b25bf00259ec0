//! The findings that a team has accepted, kept in a file beside the rules.
//!
//! An entry names a line by its rule, file and text, never by its number, so it survives when lines shift. It also
//! says how many lines of that file read the same: one more copy is a new finding. A finding that could not be narrowed
//! is one entry for all of its lines together.

use super::hunk::Line;
use super::report::Finding;
use crate::base::error::{Error, Result};
use crate::base::hash::{fingerprint, hex};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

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

/// A fingerprint of the rule, path and lines that ignores line numbers and indentation.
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
    fn new(rule: &str, path: &str, lines: &[Line]) -> Self {
        Self {
            path: path.to_owned(),
            rule: rule.to_owned(),
            fingerprint: fingerprint_of(rule, path, lines),
        }
    }
}

/// An upper bound on how often this group of lines occurs in its file.
fn copies_of(lines: &[Line]) -> u32 {
    lines.iter().map(|line| line.copies).min().unwrap_or(1)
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

    pub fn accepts(&self, rule: &str, path: &str, lines: &[Line]) -> bool {
        if self.accepted.is_empty() {
            return false;
        }
        let count = self.accepted.get(&Key::new(rule, path, lines));
        count.is_some_and(|count| copies_of(lines) <= *count)
    }

    /// The files that have an entry, each once.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let paths: BTreeSet<_> = self.accepted.keys().map(|key| key.path.as_str()).collect();
        paths.into_iter()
    }

    pub fn accept(&mut self, finding: &Finding) {
        let key = Key::new(&finding.rule, &finding.path, &finding.lines);
        self.accepted.insert(key, copies_of(&finding.lines));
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
