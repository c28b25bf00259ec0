//! The texts to be grouped, with one entry for all that share a pattern.

use crate::data::log_pattern::{has_timestamp, pattern_of, without_holes};
use crate::data::records::Origin;
use crate::question::system_one::fingerprint;
use std::borrow::Cow;
use std::collections::HashMap;

/// A log with more patterns than this is easier to read with the like ones merged.
const READABLE_PATTERNS: usize = 50;

#[derive(Default)]
pub struct Pile {
    /// In the order in which they first came.
    pub entries: Vec<Entry>,
    /// How many texts were added.
    pub texts: usize,
    /// Each entry's position, by the fingerprint of its pattern.
    positions: HashMap<[u8; 32], usize>,
    /// How many texts have a timestamp, or differ from the first of their pattern.
    logged_texts: usize,
}

/// The first text with a pattern.
pub struct Entry {
    pub text: String,
    pub origin: Origin,
    /// How many texts have the pattern.
    pub count: usize,
}

impl Pile {
    /// Gives the position of the text's entry.
    pub fn add(&mut self, text: &str, origin: &Origin) -> usize {
        let key = fingerprint([pattern_of(text).as_str()]);
        let position = *self.positions.entry(key).or_insert(self.entries.len());
        if position == self.entries.len() {
            self.entries.push(Entry {
                text: text.to_owned(),
                origin: origin.clone(),
                count: 0,
            });
        }
        let entry = &mut self.entries[position];
        entry.count += 1;
        self.texts += 1;
        self.logged_texts += usize::from(entry.text != text || has_timestamp(text));
        position
    }

    /// How many texts the entries at these positions stand for.
    pub fn count(&self, positions: &[usize]) -> usize {
        positions
            .iter()
            .map(|position| self.entries[*position].count)
            .sum()
    }

    /// Whether most of it was plainly written by a program, from a few templates.
    pub fn is_simple_log(&self) -> bool {
        self.entries.len() <= READABLE_PATTERNS && 2 * self.logged_texts >= self.texts
    }
}

impl Entry {
    pub fn pattern(&self) -> String {
        pattern_of(&self.text)
    }

    /// What the encoder reads. With their times left in, a log's lines would all look alike to it.
    pub fn gist(&self) -> Cow<'_, str> {
        if has_timestamp(&self.text) {
            without_holes(&self.pattern()).into()
        } else {
            self.text.as_str().into()
        }
    }
}
