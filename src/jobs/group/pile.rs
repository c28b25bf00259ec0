//! What is grouped: one entry for each different text, or for each pattern of a log.

use super::log::since::Change;
use crate::base::hash::fingerprint;
use crate::data::cleaner::Cleaner;
use crate::data::log::{Severity, speaks_of_failure};
use crate::data::records::Origin;
use crate::models::vectors::map_in_parallel;
use std::collections::HashMap;

/// Boilerplate is looked for in this many texts.
const CLEANER_SAMPLE: usize = 5000;

pub struct Pile {
    /// In the order in which they first came.
    pub entries: Vec<Entry>,
    /// Maps a record's number to its entry.
    pub positions: Vec<Option<usize>>,
}

/// A text, or the first line of a pattern.
pub struct Entry {
    pub text: String,
    /// What is compared: the writer's own words, or a pattern without its values.
    pub gist: String,
    pub origin: Origin,
    /// How many records it stands for.
    pub count: usize,
    pub pattern: Option<Pattern>,
}

pub struct Pattern {
    pub text: String,
    pub severity: Option<Severity>,
    pub first_time: Option<String>,
    pub last_time: Option<String>,
    /// Its count in the `--since` log.
    pub earlier: usize,
    pub changes: Vec<Change>,
    /// Whether it is new, but too rare and mild to report.
    pub is_rarity: bool,
    /// It is a request, or the values of `--by`, and not a mined message.
    pub is_exact: bool,
    /// Its record counts over equal time intervals.
    pub chart: Vec<f64>,
    pub cause: Option<String>,
    /// The fields with few values, and each value's count.
    pub values: Vec<(String, Vec<(String, usize)>)>,
}

impl Pile {
    /// How many records the entries at these positions stand for.
    pub fn count(&self, positions: &[usize]) -> usize {
        positions
            .iter()
            .map(|position| self.entries[*position].count)
            .sum()
    }
}

impl Entry {
    pub fn severity(&self) -> Option<Severity> {
        self.pattern.as_ref()?.severity
    }

    /// A sort key: the severity, then whether a line below warning level mentions a failure.
    pub fn gravity(&self) -> Option<(Severity, bool)> {
        let severity = self.pattern.as_ref()?.severity.unwrap_or(Severity::Info);
        Some((
            severity,
            severity < Severity::Warning && speaks_of_failure(&self.gist),
        ))
    }
}

#[derive(Default)]
pub struct Texts {
    entries: Vec<Entry>,
    by_fingerprint: HashMap<[u8; 32], usize>,
}

impl Texts {
    /// Adds a text, and returns its index into [`Pile::positions`].
    pub fn add(&mut self, text: &str, origin: &Origin) -> usize {
        let next = self.entries.len();
        let position = *self
            .by_fingerprint
            .entry(fingerprint([text.trim()]))
            .or_insert(next);
        if position == next {
            self.entries.push(Entry {
                text: text.to_owned(),
                gist: String::new(),
                origin: origin.clone(),
                count: 0,
                pattern: None,
            });
        }
        self.entries[position].count += 1;
        position
    }

    pub fn finish(self) -> Pile {
        let mut entries = self.entries;
        let sample = entries
            .iter()
            .step_by(entries.len().div_ceil(CLEANER_SAMPLE).max(1));
        let cleaner = Cleaner::of(sample.map(|entry| entry.text.as_str()));
        let gists = map_in_parallel(&entries, |entry| cleaner.clean(&entry.text));
        for (entry, gist) in entries.iter_mut().zip(gists) {
            entry.gist = gist;
        }
        Pile {
            positions: (0..entries.len()).map(Some).collect(),
            entries,
        }
    }
}
