//! Finds a log's patterns, by learning which places in its lines hold values.
//!
//! Each line first loses the values that are plain to see, which leaves its shape. A place is then a *slot* if
//! shapes that are otherwise equal have several different words there, or if it follows a key that has several values.
//! The slots become holes too. Shapes that then have the same words are one pattern, whatever values lie between them.

use super::event::{Event, is_code_key};
use super::severity::{Severity, tells_outcome};
use super::shape::{self, HOLE, is_word, push_hole};
use super::time::unit_of_time;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

/// The evidence needed to make a place a slot. A plain word counts 1, and one that looks like a value 2.
const EVIDENCE: usize = 4;
/// Patterns before the first learning pass. It repeats when they double, so endless values take no more memory.
const FIRST_LESSON: usize = 256;
const MOST_REMEMBERED_BYTES: usize = 16 << 20;
/// A longer shape is a dump of data, and is left as it is.
const MOST_TOKENS: usize = 400;
/// A route segment with more distinct words than this is a parameter.
const MOST_ROUTES: usize = 40;
/// Keys whose values are the message.
const MESSAGE_KEYS: [&str; 5] = ["msg", "message", "event", "action", "op"];

/// Patterns are numbered from 0 as they appear.
pub type PatternId = usize;

/// A record as the miner sees it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Form {
    pub shape: String,
    /// The level, if given outside the message.
    pub level: Option<Severity>,
    /// Its words are never taken for values, except in a route.
    pub is_exact: bool,
}

#[derive(Default)]
pub struct Miner {
    patterns: Vec<Form>,
    /// For each pattern, the one that it was merged into, or itself. A pattern never changes.
    parents: Vec<PatternId>,
    /// The unmerged patterns, by their words.
    live: HashMap<Form, PatternId>,
    /// Hashes of the contexts that mark a slot.
    slots: HashSet<u64>,
    /// Words that have been seen in slots.
    values: HashSet<String>,
    live_at_last_lesson: usize,
    /// A cache, so most lines need one lookup.
    by_shape: HashMap<Form, PatternId>,
    remembered_bytes: usize,
    /// Route prefixes that a parameter follows.
    open_routes: HashSet<String>,
}

impl Miner {
    /// Adds a line and returns its pattern, which may later be merged into another.
    ///
    /// Lines of one pattern must be interchangeable, so different results, such as statuses, stay apart.
    pub fn add(&mut self, line: &str) -> PatternId {
        let (event, mut form) = (Event::parse(line, None), Form::default());
        event.write_form(&mut form, |_, _| {});
        for (_, value) in event
            .fields
            .iter()
            .filter(|(name, value)| is_code_key(name) || tells_outcome(value))
        {
            form.shape.extend([" ", value]);
        }
        self.add_form(&form)
    }

    pub fn add_form(&mut self, form: &Form) -> PatternId {
        if let Some(known) = self.by_shape.get(form) {
            return self.root(*known);
        }
        let level = form
            .level
            .or_else(|| Severity::of(&form.shape).filter(|_| !form.is_exact));
        let id = self.id_of(self.generalised(Form {
            level,
            ..form.clone()
        }));
        self.remember(form.clone(), id);
        if self.live.len() >= FIRST_LESSON.max(2 * self.live_at_last_lesson) {
            self.learn();
        }
        self.root(id)
    }

    fn id_of(&mut self, pattern: Form) -> PatternId {
        *self.live.entry(words_of(&pattern)).or_insert_with(|| {
            self.patterns.push(pattern);
            self.parents.push(self.parents.len());
            self.parents.len() - 1
        })
    }

    pub fn form(&self, id: PatternId) -> &Form {
        &self.patterns[id]
    }

    /// The words of `form` that are values in the pattern, each with the pattern's word before it.
    pub fn words_lost<'a>(&self, form: &'a Form, id: PatternId) -> Vec<(&'a str, &'a str)> {
        let pattern = &self.patterns[id].shape;
        if form.is_exact || form.shape == *pattern {
            return Vec::new();
        }
        let mut kept = shape::tokens(pattern)
            .into_iter()
            .filter(|token| is_word(token))
            .peekable();
        let (mut lost, mut previous) = (Vec::new(), "");
        for word in shape::tokens(&form.shape)
            .into_iter()
            .filter(|token| is_word(token))
        {
            match kept.next_if_eq(&word) {
                Some(_) => previous = word,
                None => lost.push((std::mem::take(&mut previous), word)),
            }
        }
        lost
    }

    /// The pattern that this one is now part of.
    pub fn root(&self, mut id: PatternId) -> PatternId {
        while self.parents[id] != id {
            id = self.parents[id];
        }
        id
    }

    /// The pattern, with `<*>` for values.
    pub fn text(&self, id: PatternId) -> String {
        shape::shown(&self.patterns[self.root(id)].shape)
    }

    pub fn severity(&self, id: PatternId) -> Option<Severity> {
        self.patterns[id].level
    }

    /// Merges what the lines so far show to be one pattern. Call it after the last line.
    pub fn learn(&mut self) {
        while self.find_slots() {
            let mut ids: Vec<_> = self.live.values().copied().collect();
            ids.sort_unstable();
            for id in ids {
                let general = self.generalised(self.patterns[id].clone());
                if general != self.patterns[id] {
                    self.live.remove(&words_of(&self.patterns[id]));
                    self.parents[id] = self.id_of(general);
                }
            }
        }
        self.live_at_last_lesson = self.live.len();
    }

    fn remember(&mut self, form: Form, id: PatternId) {
        self.remembered_bytes += form.shape.len() + size_of::<(Form, PatternId)>();
        if self.remembered_bytes > MOST_REMEMBERED_BYTES {
            self.by_shape.clear();
            self.remembered_bytes = 0;
        }
        self.by_shape.insert(form, id);
    }

    /// Returns whether it found new slots.
    fn find_slots(&mut self) -> bool {
        let mut sightings = Vec::new();
        let live = self.live.values().map(|id| &self.patterns[*id]);
        for pattern in live.filter(|pattern| !pattern.is_exact) {
            let tokens = tokens(&pattern.shape);
            for place in places(&tokens, pattern.level) {
                let word = tokens[place.at];
                let is_like_value = word == HOLE
                    || word.trim_end_matches('.').contains('.')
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
        self.find_open_routes() || self.slots.len() > known
    }

    /// Finds route parameters. The first segment is never one, or a scanner's probes would merge every route.
    fn find_open_routes(&mut self) -> bool {
        let mut followers = HashMap::<&str, HashSet<&str>>::new();
        for route in self.live.keys().filter_map(route_of) {
            for (slash, _) in route.match_indices('/').skip(1) {
                followers
                    .entry(&route[..slash])
                    .or_default()
                    .extend(route[slash + 1..].split('/').next());
            }
        }
        let known = self.open_routes.len();
        let open = followers.iter().filter(|(start, words)| {
            words.len() > MOST_ROUTES
                && !matches!(start.rsplit('/').next(), Some("api" | "v1" | "v2" | "v3"))
        });
        self.open_routes
            .extend(open.map(|(start, _)| (*start).to_owned()));
        self.open_routes.len() > known
    }

    fn with_open_route(&self, mut pattern: Form) -> Form {
        let Some(route) = route_of(&pattern) else {
            return pattern;
        };
        let mut general = String::new();
        for word in route.split('/').skip(1) {
            let word = if self.open_routes.contains(&general) {
                HOLE
            } else {
                word
            };
            general.extend(["/", word]);
        }
        pattern.shape = pattern.shape.replacen(route, &general, 1);
        pattern
    }

    /// The pattern with a hole in every slot. A new hole can reveal another slot.
    fn generalised(&self, mut pattern: Form) -> Form {
        if pattern.is_exact {
            return self.with_open_route(pattern);
        }
        loop {
            let mut tokens = tokens(&pattern.shape);
            let is_slot = |place: &Place| {
                self.slots.contains(&place.line)
                    || place.key.is_some_and(|key| self.slots.contains(&key))
            };
            let places = places(&tokens, pattern.level);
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

/// The pattern without its values, their units and its punctuation.
fn words_of(pattern: &Form) -> Form {
    if pattern.is_exact {
        return pattern.clone();
    }
    let tokens = shape::tokens(&pattern.shape);
    let is_comparison = |at: usize| {
        matches!(
            tokens[at.saturating_sub(1)..],
            [" ", "<" | ">", " " | "=", ..]
        )
    };
    let is_kept = |at: &usize| {
        is_word(tokens[*at]) && unit_of_time(tokens[*at]).is_none() || is_comparison(*at)
    };
    let words: Vec<_> = (0..tokens.len())
        .filter(is_kept)
        .map(|at| tokens[at])
        .collect();
    Form {
        shape: words.join(" "),
        ..*pattern
    }
}

fn route_of(pattern: &Form) -> Option<&str> {
    pattern
        .shape
        .split(' ')
        .nth(1)
        .filter(|route| pattern.is_exact && route.starts_with('/'))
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

/// The shape's tokens. Bracketed text, such as a thread's name, is one token.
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
    foldhash::quality::FixedState::default().hash_one(value)
}
