//! Sorts texts into groups: `sort | uniq -c`, by meaning.
//!
//! A `pile` keeps one entry for all the texts that share a `pattern`. The entries of a log can be its groups as they
//! are. Otherwise their embeddings are sorted into `topics` or `duplicates`. Each group is named by its telling `words`.

pub mod command;
mod duplicates;
pub mod output;
mod pile;
mod topics;
mod tree;
mod words;

pub use pile::{Entry, Pile};
pub use topics::MAX_GROUPS;

use crate::base::error::{Error, Result};
use crate::base::observer::{Observer, Progress};
use crate::models::vectors::{self, add_scaled, normalise};
use crate::models::{CachedEmbedder, Embedder, Embedding, embed_all, similarity};
use std::cmp::Reverse;
use std::collections::HashMap;

/// Each embedding takes 1.5 kB for as long as the run lasts.
const MAX_EMBEDDED: usize = 1_000_000;
const WORDS_IN_NAME: usize = 3;

/// What makes texts belong together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// They differ only in numbers, times and ids.
    Pattern,
    /// They are about the same thing. The number of groups is found, unless it is given.
    Meaning { groups: Option<usize> },
    /// They say the same thing, with at least this cosine. A text with no duplicate is in no group.
    Duplicates { similarity: f32 },
}

pub struct Group {
    /// Made of its first words, and unlike any other group's.
    pub name: String,
    /// How many records it has.
    pub count: usize,
    /// What sets it apart, the most telling first.
    pub words: Vec<String>,
    /// Positions in the pile, the most typical first.
    pub entries: Vec<usize>,
}

/// The pile's groups, largest first. `embedder` is called only if the method needs embeddings.
pub fn sort(
    pile: &Pile,
    method: Method,
    embedder: impl FnOnce() -> Result<CachedEmbedder>,
    observer: &'static dyn Observer,
) -> Result<Vec<Group>> {
    let mut sets = match method {
        Method::Pattern => (0..pile.entries.len()).map(|entry| vec![entry]).collect(),
        Method::Meaning { groups } => by_embedding(pile, &embedder()?, observer, |all| {
            topics::find(all, groups)
        })?,
        Method::Duplicates { similarity } => by_embedding(pile, &embedder()?, observer, |all| {
            duplicates::find(all, similarity)
        })?,
    };
    if let Method::Duplicates { .. } = method {
        sets.retain(|entries| pile.count(entries) > 1);
    }
    sets.sort_by_cached_key(|entries| {
        (Reverse(pile.count(entries)), entries.iter().min().copied())
    });
    Ok(describe(pile, sets))
}

/// Sets of entries, each with its most typical first. `find` gives each embedding the number of its set.
fn by_embedding(
    pile: &Pile,
    embedder: &dyn Embedder,
    observer: &'static dyn Observer,
    find: impl FnOnce(&[Embedding]) -> Vec<usize>,
) -> Result<Vec<Vec<usize>>> {
    let embeddings = embed(pile, embedder, observer)?;
    let _spinner = Progress::begin(observer, None);
    let mut sets = members(&find(&embeddings));
    for entries in &mut sets {
        let mut centre = vec![0.0; embeddings[0].len()];
        for entry in entries.iter() {
            add_scaled(
                &mut centre,
                pile.entries[*entry].count as f32,
                &embeddings[*entry],
            );
        }
        normalise(&mut centre);
        // Rounded, so that of two equally typical texts the earlier comes first on any machine.
        let closeness =
            |entry: &usize| (similarity(&centre, &embeddings[*entry]) * 1e4).round() as i32;
        entries.sort_by_cached_key(|entry| Reverse(closeness(entry)));
    }
    Ok(sets)
}

fn embed(
    pile: &Pile,
    embedder: &dyn Embedder,
    observer: &'static dyn Observer,
) -> Result<Vec<Embedding>> {
    let total = pile.entries.len();
    if total > MAX_EMBEDDED {
        let message = format!("{total} different texts are more than the limit of 1,000,000");
        return Err(Error::input(message).hint("group a part of them, or use --by-pattern"));
    }
    let texts: Vec<_> = pile.entries.iter().map(Entry::gist).collect();
    let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
    embed_all(embedder, &texts, observer)
}

/// For each number that occurs, in order, the positions that have it.
fn members(numbers: &[usize]) -> Vec<Vec<usize>> {
    let count = numbers.iter().max().map_or(0, |largest| largest + 1);
    let mut sets = vec![Vec::new(); count];
    for (position, number) in numbers.iter().enumerate() {
        sets[*number].push(position);
    }
    sets.retain(|set| !set.is_empty());
    sets
}

/// The direction that the embeddings at these positions have on the whole.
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

/// At most `count` of the embeddings, drawn alike on every run.
fn sample(embeddings: &[Embedding], count: usize) -> Vec<Embedding> {
    if embeddings.len() <= count {
        return embeddings.to_vec();
    }
    let drawn = fastrand::Rng::with_seed(0).choose_multiple(embeddings, count);
    drawn.into_iter().cloned().collect()
}

fn describe(pile: &Pile, sets: Vec<Vec<usize>>) -> Vec<Group> {
    let mut vocabulary = words::Vocabulary::of(&pile.entries);
    let mut uses = HashMap::new();
    let describe = |entries: Vec<usize>| {
        let words = vocabulary.telling_words(entries.iter().map(|entry| &pile.entries[*entry]));
        let mut name = words[..words.len().min(WORDS_IN_NAME)].join("_");
        if name.is_empty() {
            name.push_str("unnamed");
        }
        // No word is a number, so a name with one is free.
        let used = uses.entry(name.clone()).or_insert(0);
        *used += 1;
        if *used > 1 {
            name = format!("{name}_{used}");
        }
        Group {
            name,
            count: pile.count(&entries),
            words,
            entries,
        }
    };
    sets.into_iter().map(describe).collect()
}

#[cfg(test)]
mod tests;
