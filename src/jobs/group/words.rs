//! The words that tell a group from the rest: common in it, and rare in the pile.

use super::Entry;
use crate::data::terms;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

const TELLING_WORDS: usize = 5;
/// Words that say nothing of a topic, besides those that a search ignores. Some are the halves of contractions.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "about", "after", "again", "all", "also", "am", "any", "anything", "aren", "because", "been", "before", "being",
    "but", "cannot", "could", "couldn", "did", "didn", "doesn", "doing", "don", "get", "got", "had", "hasn", "has",
    "have", "haven", "he", "hello", "help", "her", "here", "hi", "him", "his", "if", "into", "isn", "its", "just",
    "know", "like", "ll", "may", "might", "much", "need", "no", "not", "now", "our", "please", "re", "said", "she",
    "should", "so", "some", "something", "still", "tell", "than", "thank", "thanks", "their", "them", "then",
    "there", "these", "they", "those", "too", "us", "ve", "very", "want", "wasn", "were", "will", "won", "would",
    "yet", "you", "your",
];

pub fn is_filler(word: &str) -> bool {
    terms::is_stop_word(word) || FILLER.contains(&word)
}

pub struct Vocabulary {
    /// For each word in lower case, the number of its stem, unless it is filler.
    stem_of: HashMap<String, Option<usize>>,
    stems: HashMap<String, usize>,
    /// How many entries contain each stem.
    holders: Vec<usize>,
    entries: usize,
}

/// How one group uses a stem.
#[derive(Default)]
struct Usage {
    /// How many other stems came before it.
    order: usize,
    holders: usize,
    /// Its spellings, with their counts.
    forms: Vec<(String, usize)>,
}

impl Vocabulary {
    pub fn of(entries: &[Entry]) -> Self {
        let mut vocabulary = Self {
            stem_of: HashMap::new(),
            stems: HashMap::new(),
            holders: Vec::new(),
            entries: entries.len(),
        };
        for entry in entries {
            for (stem, _) in vocabulary.words_of(entry) {
                vocabulary.holders[stem] += 1;
            }
        }
        vocabulary
    }

    /// The group's best words by TF-IDF, each in its commonest spelling. Ties go to the word that came first.
    pub fn telling_words<'a>(&mut self, group: impl Iterator<Item = &'a Entry>) -> Vec<String> {
        let mut usages: HashMap<usize, Usage> = HashMap::new();
        for entry in group {
            for (stem, word) in self.words_of(entry) {
                let order = usages.len();
                usages
                    .entry(stem)
                    .or_insert(Usage {
                        order,
                        ..Usage::default()
                    })
                    .add(word);
            }
        }
        let score = |(stem, usage): (usize, Usage)| {
            let rarity = (self.entries as f64 / self.holders[stem] as f64).ln_1p();
            (usage.holders as f64 * rarity, usage)
        };
        let mut scored: Vec<_> = usages.into_iter().map(score).collect();
        scored.sort_by(|left, right| {
            right
                .0
                .total_cmp(&left.0)
                .then(left.1.order.cmp(&right.1.order))
        });
        scored.truncate(TELLING_WORDS);
        scored
            .into_iter()
            .filter_map(|(_, usage)| usage.commonest_form())
            .collect()
    }

    /// Each stem in the entry's gist, once, with its first spelling.
    fn words_of(&mut self, entry: &Entry) -> Vec<(usize, String)> {
        let (mut words, mut seen) = (Vec::new(), HashSet::new());
        terms::split(entry.gist.as_bytes(), |_, word| {
            let word = terms::lower_case(word);
            if let Some(stem) = self.stem(&word)
                && seen.insert(stem)
            {
                words.push((stem, word));
            }
        });
        words
    }

    fn stem(&mut self, word: &str) -> Option<usize> {
        if let Some(known) = self.stem_of.get(word) {
            return *known;
        }
        let mut number = None;
        if word.len() > 1 && !is_filler(word) && !word.starts_with(|c: char| c.is_ascii_digit()) {
            let next = self.stems.len();
            number = Some(*self.stems.entry(terms::stem(word)).or_insert(next));
            self.holders.resize(self.stems.len(), 0);
        }
        self.stem_of.insert(word.to_owned(), number);
        number
    }
}

impl Usage {
    fn add(&mut self, word: String) {
        self.holders += 1;
        match self.forms.iter_mut().find(|(form, _)| *form == word) {
            Some((_, count)) => *count += 1,
            None => self.forms.push((word, 1)),
        }
    }

    fn commonest_form(self) -> Option<String> {
        let commonest = self
            .forms
            .into_iter()
            .min_by_key(|(_, count)| Reverse(*count));
        commonest.map(|(form, _)| form)
    }
}
