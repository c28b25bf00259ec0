//! What is grouped: one entry for each different text, or for each pattern of a log.

use crate::data::cleaner::Cleaner;
use crate::data::log::{Miner, Severity, speaks_of_failure, time_of, without_holes};
use crate::data::records::Origin;
use crate::models::vectors::map_in_parallel;
use crate::question::system_one::fingerprint;
use std::collections::HashMap;

/// Boilerplate is looked for in this many texts.
const CLEANER_SAMPLE: usize = 5000;
/// A line's time is looked for this far into it.
const HEADER_BYTES: usize = 512;

pub struct Pile {
    /// In the order in which they first came.
    pub entries: Vec<Entry>,
    /// For each number that a [`Collector`] gave out, its entry.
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
    /// Its lines in the log that `--since` names.
    pub earlier: usize,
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

    /// Orders a log's lines. Among those of one level, a line that speaks of a failure is the graver.
    pub fn gravity(&self) -> Option<(Severity, bool)> {
        let severity = self.pattern.as_ref()?.severity.unwrap_or(Severity::Info);
        Some((
            severity,
            severity < Severity::Warning && speaks_of_failure(&self.gist),
        ))
    }
}

pub trait Collector {
    /// Gives a number that [`Pile::positions`] turns into the text's entry.
    fn add(&mut self, text: &str, origin: &Origin) -> usize;
    fn finish(self: Box<Self>) -> Pile;
}

#[derive(Default)]
pub struct Texts {
    entries: Vec<Entry>,
    by_fingerprint: HashMap<[u8; 32], usize>,
}

impl Collector for Texts {
    fn add(&mut self, text: &str, origin: &Origin) -> usize {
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

    fn finish(self: Box<Self>) -> Pile {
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

#[derive(Default)]
pub struct Log {
    miner: Miner,
    /// By the pattern that a line had when it was read.
    tallies: Vec<Tally>,
    lines: u64,
}

#[derive(Default)]
struct Tally {
    count: usize,
    earlier: usize,
    /// Each line comes with its place among all the lines.
    first: Option<(u64, String, Origin)>,
    last: (u64, String),
}

impl Log {
    pub fn add_earlier(&mut self, line: &str) {
        let id = self.pattern_of(line);
        self.tallies[id].earlier += 1;
    }

    fn pattern_of(&mut self, line: &str) -> usize {
        let id = self.miner.add(line);
        if id >= self.tallies.len() {
            self.tallies.resize_with(id + 1, Tally::default);
        }
        id
    }
}

impl Tally {
    fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.earlier += other.earlier;
        let firsts = self.first.take().into_iter().chain(other.first);
        self.first = firsts.min_by_key(|(place, ..)| *place);
        if other.last.0 > self.last.0 {
            self.last = other.last;
        }
    }
}

impl Collector for Log {
    fn add(&mut self, line: &str, origin: &Origin) -> usize {
        let id = self.pattern_of(line);
        self.lines += 1;
        let tally = &mut self.tallies[id];
        tally.count += 1;
        tally
            .first
            .get_or_insert_with(|| (self.lines, line.to_owned(), origin.clone()));
        tally.last.0 = self.lines;
        line[..line.floor_char_boundary(HEADER_BYTES)].clone_into(&mut tally.last.1);
        id
    }

    fn finish(self: Box<Self>) -> Pile {
        let Self {
            mut miner,
            mut tallies,
            ..
        } = *self;
        miner.learn();
        let roots: Vec<_> = (0..tallies.len()).map(|id| miner.root(id)).collect();
        for (id, root) in roots.iter().enumerate().filter(|(id, root)| id != *root) {
            let merged = std::mem::take(&mut tallies[id]);
            tallies[*root].absorb(merged);
        }
        let mut entries = Vec::new();
        let mut position_of = HashMap::new();
        for (id, tally) in tallies.into_iter().enumerate() {
            let Some((_, text, origin)) = tally.first else {
                continue;
            };
            let pattern = Pattern {
                text: miner.text(id),
                severity: miner.severity(id),
                first_time: time_of(&text).map(str::to_owned),
                last_time: time_of(&tally.last.1).map(str::to_owned),
                earlier: tally.earlier,
            };
            position_of.insert(id, entries.len());
            entries.push(Entry {
                text,
                gist: without_holes(&pattern.text),
                origin,
                count: tally.count,
                pattern: Some(pattern),
            });
        }
        let positions = roots
            .iter()
            .map(|root| position_of.get(root).copied())
            .collect();
        Pile { entries, positions }
    }
}
