//! Finds a log's patterns, by learning which places in its lines hold values.
//!
//! Each line first loses the values that are plain to see, which leaves its shape. A place is then a *slot* if
//! shapes that are otherwise equal have several different words there, or if it follows a key that has several values.
//! The slots become holes too, and shapes that are then equal are one pattern.

use super::severity::{Severity, tells_outcome};
use super::shape::{self, HOLE, is_word, push_hole, write_shape};
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A place is a slot once this much speaks for it. A plain word counts 1, and one that looks like a value 2.
const EVIDENCE: usize = 4;
/// Learning is repeated whenever the patterns have doubled, so that a slot with endless values takes no more memory.
const FIRST_LESSON: usize = 256;
const MOST_REMEMBERED_BYTES: usize = 16 << 20;
/// A longer shape is a dump of data, and is left as it is.
const MOST_TOKENS: usize = 400;
/// Their values are what the line says.
const MESSAGE_KEYS: [&str; 5] = ["msg", "message", "event", "action", "op"];

/// Patterns are numbered from 0 as they appear.
pub type PatternId = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern {
    shape: String,
    severity: Option<Severity>,
}

#[derive(Default)]
pub struct Miner {
    patterns: Vec<Pattern>,
    /// For each pattern, the earlier one that it was merged into, or itself.
    parents: Vec<PatternId>,
    /// Those that were not merged.
    live: HashMap<Pattern, PatternId>,
    /// Hashes of the contexts that mark a slot.
    slots: HashSet<u64>,
    /// Words that have been seen in slots.
    values: HashSet<String>,
    live_at_last_lesson: usize,
    /// Spares most lines all but one lookup.
    by_shape: HashMap<String, PatternId>,
    remembered_bytes: usize,
    scratch: String,
}

impl Miner {
    /// The line's pattern, which later lines may show to be part of an earlier one.
    pub fn add(&mut self, line: &str) -> PatternId {
        write_shape(line, &mut self.scratch);
        if let Some(known) = self.by_shape.get(&self.scratch) {
            return self.root(*known);
        }
        let shape = self.scratch.clone();
        let pattern = self.generalised(Pattern {
            severity: Severity::of(&shape),
            shape: shape.clone(),
        });
        let id = *self.live.entry(pattern).or_insert_with_key(|pattern| {
            self.patterns.push(pattern.clone());
            self.parents.push(self.parents.len());
            self.parents.len() - 1
        });
        self.remember(shape, id);
        if self.live.len() >= FIRST_LESSON.max(2 * self.live_at_last_lesson) {
            self.learn();
        }
        self.root(id)
    }

    /// The pattern that this one is now part of.
    pub fn root(&self, mut id: PatternId) -> PatternId {
        while self.parents[id] != id {
            id = self.parents[id];
        }
        id
    }

    /// With `<*>` for each value.
    pub fn text(&self, id: PatternId) -> String {
        shape::shown(&self.patterns[self.root(id)].shape)
    }

    pub fn severity(&self, id: PatternId) -> Option<Severity> {
        self.patterns[id].severity
    }

    /// Merges what the lines so far show to be one pattern. Call it after the last line.
    pub fn learn(&mut self) {
        while self.find_slots() {
            let mut ids: Vec<_> = self.live.drain().map(|(_, id)| id).collect();
            ids.sort_unstable();
            for id in ids {
                let pattern = self.generalised(self.patterns[id].clone());
                self.parents[id] = *self.live.entry(pattern.clone()).or_insert(id);
                self.patterns[id] = pattern;
            }
        }
        self.live_at_last_lesson = self.live.len();
    }

    fn remember(&mut self, shape: String, id: PatternId) {
        self.remembered_bytes += shape.len() + size_of::<(String, PatternId)>();
        if self.remembered_bytes > MOST_REMEMBERED_BYTES {
            self.by_shape.clear();
            self.remembered_bytes = 0;
        }
        self.by_shape.insert(shape, id);
    }

    /// Whether there were new ones.
    fn find_slots(&mut self) -> bool {
        let mut sightings = Vec::new();
        for pattern in self.live.keys() {
            let tokens = tokens(&pattern.shape);
            for place in places(&tokens, pattern.severity) {
                let word = tokens[place.at];
                let is_like_value = word == HOLE
                    || self.values.contains(word)
                    || stands_as_value(&tokens, place.at);
                sightings.push((place.line, word, 1 + usize::from(is_like_value)));
                sightings.extend(place.key.map(|key| (key, word, 1)));
            }
        }
        sightings.sort_unstable();
        sightings.dedup();
        let known = self.slots.len();
        for seen in sightings.chunk_by(|left, right| left.0 == right.0) {
            if seen.iter().map(|(.., weight)| weight).sum::<usize>() >= EVIDENCE
                && self.slots.insert(seen[0].0)
            {
                self.values
                    .extend(seen.iter().map(|(_, word, _)| (*word).to_owned()));
            }
        }
        self.slots.len() > known
    }

    /// The pattern with a hole in every slot. One hole can show up another slot.
    fn generalised(&self, mut pattern: Pattern) -> Pattern {
        loop {
            let mut tokens = tokens(&pattern.shape);
            let is_slot = |place: &Place| {
                self.slots.contains(&place.line)
                    || place.key.is_some_and(|key| self.slots.contains(&key))
            };
            let places = places(&tokens, pattern.severity);
            let Some(slot) = places
                .iter()
                .find(|place| tokens[place.at] != HOLE && is_slot(place))
            else {
                return pattern;
            };
            tokens[slot.at] = HOLE;
            let mut shape = String::new();
            for token in tokens {
                match token {
                    HOLE => push_hole(&mut shape),
                    _ => shape.push_str(token),
                }
            }
            pattern.shape = shape;
        }
    }
}

/// A token that could be a value, with hashes of its contexts.
struct Place {
    at: usize,
    /// All the rest of the line.
    line: u64,
    /// The `user` of `user=ann` or `"user": "ann"`.
    key: Option<u64>,
}

fn places(tokens: &[&str], severity: Option<Severity>) -> Vec<Place> {
    if tokens.len() > MOST_TOKENS {
        return Vec::new();
    }
    // A sum lets each token be left out in one step.
    let hashes: Vec<_> = tokens.iter().enumerate().map(hash).collect();
    let whole = hashes
        .iter()
        .fold(hash(severity), |sum, part| sum.wrapping_add(*part));
    let could_be_value = |at: &usize| could_be_value(tokens, *at);
    let place = |at: usize| {
        let key = key_of(tokens, at);
        let is_message =
            key.is_some_and(|key| MESSAGE_KEYS.contains(&key) || Severity::is_key(key));
        let line = hash((at, whole.wrapping_sub(hashes[at])));
        (!is_message).then(|| Place {
            at,
            line,
            key: key.map(hash),
        })
    };
    (0..tokens.len())
        .filter(could_be_value)
        .filter_map(place)
        .collect()
}

fn could_be_value(tokens: &[&str], at: usize) -> bool {
    let token = tokens[at];
    if token == HOLE || is_bracketed(tokens, at) {
        return true;
    }
    // `Stopping` is a verb, where the `staging` of `env=staging` is a name.
    let is_verb =
        token.ends_with("ing") && key_of(tokens, at).is_none() && !stands_as_value(tokens, at);
    is_word(token) && !is_verb && !tells_outcome(token)
}

/// The key of which the token is the whole value.
fn key_of<'a>(tokens: &[&'a str], at: usize) -> Option<&'a str> {
    let is_quoted = tokens.get(at + 1) == Some(&"\"");
    match tokens[..at] {
        [.., key, "="] => Some(key),
        [.., key, "=", "\""] | [.., key, "\"", ":", "\""] | [.., key, "\"", ":", " ", "\""]
            if is_quoted =>
        {
            Some(key)
        }
        _ => None,
    }
}

/// Whether it is in brackets or quotes, or follows a word that announces a name.
fn stands_as_value(tokens: &[&str], at: usize) -> bool {
    match tokens[..at] {
        [.., quote @ ("\"" | "'")] => tokens.get(at + 1) == Some(&quote),
        [.., "user" | "User" | "host" | "table" | "database", " "] => true,
        _ => is_bracketed(tokens, at),
    }
}

fn is_bracketed(tokens: &[&str], at: usize) -> bool {
    let closing = at
        .checked_sub(1)
        .and_then(|before| closing_of(tokens[before]));
    closing.is_some() && closing == tokens.get(at + 1).copied() && !tells_outcome(tokens[at])
}

fn closing_of(opening: &str) -> Option<&'static str> {
    match opening {
        "[" => Some("]"),
        "(" => Some(")"),
        _ => None,
    }
}

/// The shape's tokens, where all that a pair of brackets holds, such as a thread's name, is one.
fn tokens(shape: &str) -> Vec<&str> {
    const LONGEST_BRACKET: usize = 24;
    let parts = shape::tokens(shape);
    let mut tokens = Vec::with_capacity(parts.len());
    let (mut at, mut offset) = (0, 0);
    while let Some(&part) = parts.get(at) {
        tokens.push(part);
        at += 1;
        offset += part.len();
        let Some(closing) = closing_of(part) else {
            continue;
        };
        let count = parts[at..]
            .iter()
            .take(LONGEST_BRACKET)
            .position(|inner| *inner == closing);
        let inside = count.map(|count| &parts[at..at + count]);
        if let Some(inside) =
            inside.filter(|inside| !inside.iter().any(|inner| tells_outcome(inner)))
        {
            let length: usize = inside.iter().map(|inner| inner.len()).sum();
            tokens.push(&shape[offset..offset + length]);
            at += inside.len();
            offset += length;
        }
    }
    tokens
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
