//! Differences that an encoder hardly sees, but that mean two texts are not duplicates.

use super::words::is_filler;
use crate::data::terms;

/// Words that change a text's meaning, however alike the rest is.
#[rustfmt::skip]
const DECISIVE: &[&str] = &[
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "twenty", "hundred", "thousand",
    "million", "half", "once", "twice", "first", "second", "third", "last", "next",
    "january", "february", "march", "april", "june", "july", "august", "september", "october", "november", "december",
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "today", "tomorrow", "yesterday",
    "off", "out", "up", "down", "before", "after", "above", "below", "more", "less", "left", "right", "except",
];

pub struct Wording {
    /// Numbers, addresses, symbols, negations and directions, in order.
    facts: Vec<String>,
    /// The stems of the other content words, in order.
    stems: Vec<String>,
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let (mut facts, mut stems) = (Vec::new(), Vec::new());
        let mut is_source = false;
        let text = text.to_lowercase().replace('’', "'").replace("n't", " not");
        for token in text.split_whitespace() {
            let token = token.trim_start_matches(['(', '"', '#']);
            let token = token.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"']);
            let is_symbol = |c: char| c > '\u{2070}' && !c.is_alphabetic();
            if token.contains(|c: char| c.is_numeric() || is_symbol(c) || "@/".contains(c)) {
                facts.push(token.to_owned());
                continue;
            }
            for word in token
                .split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty())
            {
                if terms::is_negation(word) {
                    facts.push("not".to_owned());
                } else if DECISIVE.contains(&word) {
                    facts.push(word.to_owned());
                } else if word == "from" {
                    is_source = true;
                } else if !is_filler(word) {
                    let stem = terms::stem(word);
                    if std::mem::take(&mut is_source) {
                        facts.push(format!("from {stem}"));
                    }
                    stems.push(stem);
                }
            }
        }
        Self { facts, stems }
    }

    pub fn has_the_facts_of(&self, other: &Self) -> bool {
        self.facts == other.facts
    }

    /// Whether each has a word that the other lacks, one adds a statement, or two words have changed places. To an
    /// encoder, an opposite is as close as a synonym, and one more sentence hardly moves a long text.
    pub fn replaces_a_word_of(&self, other: &Self) -> bool {
        let pairs = self.stems.iter().zip(&other.stems);
        let unequal: Vec<_> = pairs
            .enumerate()
            .filter(|(_, (own, theirs))| own != theirs)
            .collect();
        let is_exchange = matches!(unequal[..], [(one, left), (two, right)] if two > one + 1 && left == (right.1, right.0));
        let (added, dropped) = (self.words_beyond(other), other.words_beyond(self));
        is_exchange || added + dropped > 1
    }

    /// Counts stems that `other` lacks, up to two.
    fn words_beyond(&self, other: &Self) -> usize {
        let theirs: std::collections::HashSet<_> = other.stems.iter().collect();
        let own = self.stems.iter().filter(|stem| !theirs.contains(stem));
        own.filter(|stem| !theirs.iter().any(|other| is_misspelling(stem, other)))
            .take(2)
            .count()
    }
}

fn is_misspelling(one: &str, other: &str) -> bool {
    (5..30).contains(&one.len().max(other.len()))
        && one.get(..2) == other.get(..2)
        && strsim::osa_distance(one, other) == 1
}
