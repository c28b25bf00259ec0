//! Sorts texts into groups: `sort | uniq -c`, by meaning.
//!
//! A `pile` keeps one entry for each different text, or for each pattern of a log. The patterns can be the groups as
//! they are. Otherwise the entries' embeddings are sorted into `topics` or `duplicates`. Each group is named by its
//! telling `words`.

pub mod command;
mod duplicates;
mod input;
pub mod log;
pub mod output;
mod pile;
mod topics;
mod tree;
mod wording;
mod words;

pub use pile::{Entry, Pile};
pub use topics::MAX_GROUPS;

use crate::base::error::{Error, Result};
use crate::base::observer::{Observer, Progress};
use crate::data::language;
use crate::models::vectors::{self, add_scaled, normalise};
use crate::models::{Embedder, Embedding, embed_all, similarity};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

/// Each embedding takes 1.5 kB for as long as the run lasts.
const MAX_EMBEDDED: usize = 1_000_000;
const WORDS_IN_NAME: usize = 3;
/// A group is mixed if two of its texts are on average less alike than this.
const LEAST_COHESION: f32 = 0.25;

/// What makes texts belong together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// They differ only in values.
    Pattern,
    /// They are about the same thing. The number of groups is found, unless it is given.
    Meaning { groups: Option<usize> },
    /// They say the same thing, with at least this cosine. A text with no duplicate is in no group.
    Duplicates { similarity: f32 },
}

pub struct Group {
    /// A unique name, made of the first of `words`.
    pub name: String,
    /// Its place among the groups, from 1.
    pub number: usize,
    /// How many records it has.
    pub count: usize,
    /// Its distinctive words, best first.
    pub words: Vec<String>,
    /// Positions in the pile, the most typical first.
    pub entries: Vec<usize>,
    /// Whether its texts have so little in common that it probably holds several topics.
    pub is_mixed: bool,
}

/// Entries that belong together, the most typical first.
struct Set {
    entries: Vec<usize>,
    is_mixed: bool,
}

impl Set {
    fn alone(entry: usize) -> Self {
        Self {
            entries: vec![entry],
            is_mixed: false,
        }
    }
}

/// Sorts some of a pile's entries by their embeddings.
struct Sorter<'a> {
    pile: &'a Pile,
    embedder: &'a dyn Embedder,
    observer: &'static dyn Observer,
}

impl Sorter<'_> {
    /// Lines of different severity never share a group, so each severity gets its part of the `wanted` groups.
    fn topics(&self, entries: Vec<usize>, wanted: Option<usize>) -> Result<Vec<Set>> {
        let mut entries_left = entries.len();
        let mut by_severity = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            by_severity
                .entry(self.pile.entries[entry].severity())
                .or_default()
                .push(entry);
        }
        let mut parts: Vec<_> = by_severity.into_values().collect();
        parts.sort_by_key(Vec::len);
        let mut sets = Vec::new();
        for part in parts {
            let share = |wanted: usize| {
                (wanted.saturating_sub(sets.len()) * part.len() / entries_left).max(1)
            };
            let count = wanted.map(share);
            sets.extend(self.sets(&part, |embeddings| topics::find(embeddings, count))?);
            entries_left -= part.len();
        }
        Ok(sets)
    }

    fn duplicates(&self, entries: &[usize], least: f32) -> Result<Vec<Set>> {
        // Use the full text: the gist drops a template's numbers, which tell texts apart.
        let texts: Vec<_> = entries
            .iter()
            .map(|entry| self.pile.entries[*entry].text.as_str())
            .collect();
        self.sets(entries, |embeddings| {
            duplicates::find(embeddings, &texts, least)
        })
    }

    /// Embeds the entries, and groups them by the set numbers that `find` returns.
    fn sets(
        &self,
        entries: &[usize],
        find: impl FnOnce(&[Embedding]) -> Vec<usize>,
    ) -> Result<Vec<Set>> {
        if entries.len() > MAX_EMBEDDED {
            let message = format!(
                "{} different texts are more than the limit of 1,000,000",
                entries.len()
            );
            return Err(Error::input(message).hint("group a part of them, or use --by-pattern"));
        }
        let gists: Vec<_> = entries
            .iter()
            .map(|entry| self.pile.entries[*entry].gist.as_str())
            .collect();
        let embeddings = embed_all(self.embedder, &gists, self.observer)?;
        let _spinner = Progress::begin(self.observer, None);
        let set = |mut members: Vec<usize>| {
            let mut centre = vec![0.0; embeddings[0].len()];
            for member in &members {
                let count = self.pile.entries[entries[*member]].count;
                add_scaled(&mut centre, count as f32, &embeddings[*member]);
            }
            normalise(&mut centre);
            // Rounded, so that of two equally typical texts the earlier comes first on any machine.
            let closeness =
                |member: &usize| (similarity(&centre, &embeddings[*member]) * 1e4).round() as i32;
            members.sort_by_cached_key(|member| Reverse(closeness(member)));
            Set {
                is_mixed: cohesion(&embeddings, &members)
                    .is_some_and(|cosine| cosine < LEAST_COHESION),
                entries: members.iter().map(|member| entries[*member]).collect(),
            }
        };
        Ok(members(&find(&embeddings)).into_iter().map(set).collect())
    }
}

/// The mean pairwise cosine of the embeddings at these positions.
fn cohesion(embeddings: &[Embedding], positions: &[usize]) -> Option<f32> {
    let mut sum = vec![0.0; embeddings[0].len()];
    for position in positions {
        add_scaled(&mut sum, 1.0, &embeddings[*position]);
    }
    let count = positions.len() as f32;
    (count > 1.0).then(|| (similarity(&sum, &sum) - count) / (count * (count - 1.0)))
}

/// Splits the entries into those an English encoder can and cannot read. Fails if many are not English.
fn split_by_script(pile: &Pile) -> Result<(Vec<usize>, Vec<usize>)> {
    let gists: Vec<_> = pile
        .entries
        .iter()
        .map(|entry| entry.gist.as_str())
        .collect();
    language::require_english(&gists)?;
    Ok((0..gists.len()).partition(|entry| !language::is_in_other_script(gists[*entry])))
}

/// Groups positions by their number, in ascending order.
fn members(numbers: &[usize]) -> Vec<Vec<usize>> {
    let count = numbers.iter().max().map_or(0, |largest| largest + 1);
    let mut sets = vec![Vec::new(); count];
    for (position, number) in numbers.iter().enumerate() {
        sets[*number].push(position);
    }
    sets.retain(|set| !set.is_empty());
    sets
}

/// The mean direction of the embeddings at these positions.
fn centre_of(embeddings: &[Embedding], positions: &[usize]) -> Embedding {
    vectors::mean(positions.iter().map(|position| &embeddings[*position]))
}

/// The positions of the `count` embeddings that are most like `one`, each with its cosine, the nearest first.
fn nearest(one: &Embedding, among: &[Embedding], count: usize) -> Vec<(usize, f32)> {
    vectors::nearest(
        among.iter().map(|other| similarity(one, other)).enumerate(),
        count,
    )
}

/// A deterministic sample of at most `count` embeddings.
fn sample(embeddings: &[Embedding], count: usize) -> Vec<Embedding> {
    if embeddings.len() <= count {
        return embeddings.to_vec();
    }
    let drawn = fastrand::Rng::with_seed(0).choose_multiple(embeddings, count);
    drawn.into_iter().cloned().collect()
}

/// Names the sets, and sorts them by severity, then size.
fn describe(pile: &Pile, mut sets: Vec<Set>) -> Vec<Group> {
    sets.sort_by_cached_key(|Set { entries, .. }| {
        let gravity = entries
            .iter()
            .map(|entry| pile.entries[*entry].gravity())
            .max();
        (
            Reverse((gravity, pile.count(entries))),
            entries.iter().min().copied(),
        )
    });
    let mut vocabulary = words::Vocabulary::of(&pile.entries);
    let mut uses = HashMap::new();
    let describe = |(Set { entries, is_mixed }, number)| {
        let words = vocabulary.telling_words(entries.iter().map(|entry| &pile.entries[*entry]));
        let mut name = words[..words.len().min(WORDS_IN_NAME)].join("_");
        if let Some(pattern) = pile.entries[entries[0]]
            .pattern
            .as_ref()
            .filter(|pattern| pattern.is_exact)
        {
            let parts = pattern
                .text
                .split(|c: char| !c.is_alphanumeric())
                .filter(|part| !part.is_empty());
            name = parts.collect::<Vec<_>>().join("_").to_lowercase();
        }
        if name.is_empty() {
            name.push_str("unnamed");
        }
        // Words are never numbers, so a numeric suffix cannot clash.
        let used = uses.entry(name.clone()).or_insert(0);
        *used += 1;
        if *used > 1 {
            name = format!("{name}_{used}");
        }
        Group {
            name,
            number,
            count: pile.count(&entries),
            words,
            entries,
            is_mixed,
        }
    };
    sets.into_iter().zip(1..).map(describe).collect()
}

#[cfg(test)]
mod tests;
