//! Removes markup, quoted history and boilerplate from a text.

use super::prose::{Message, without_markup};
use crate::base::hash::fingerprint;
use crate::base::words::first_characters;
use crate::base::words::pattern;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

/// Room for a mail's style sheets before its first word.
const MAX_CHARACTERS: usize = 100_000;
/// A sentence is boilerplate if it is in this many texts, and in at least 1 of every `RAREST`.
const LEAST_TEXTS: usize = 5;
const RAREST: usize = 12;

static HTML: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)</(html|body|div|p|span|td|a|b|li|font)>|<br\s*/?>|<!--"));
static UNSHOWN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?is)<!--.*?-->|<head\b.*?</head>|<style\b.*?</style>|<script\b.*?</script>")
});
static QUOTE_TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)</?blockquote\b[^<>]*>"));
static BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)</?(br|div|p|tr|li|h[1-6])\b[^<>]*>"));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<[/!?]?[A-Za-z][^<>]*>"));
static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"```|://|&#?\w+;|\|\s*:?--|(?m:^#+ )"));
static REPLY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(\s*(re|fwd?|aw)\s*:\s*)+"));

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cleaner {
    /// Hashes of the sentences of footers and templates.
    boilerplate: BTreeSet<u32>,
}

impl Cleaner {
    /// Finds the boilerplate in some distinct texts.
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut counts: HashMap<u32, usize> = HashMap::new();
        let mut seen = HashSet::new();
        for text in texts {
            let own: BTreeSet<_> = sentences(&own_words(text)).map(hash).collect();
            // A sentence that is ever a whole text, like "Where is my parcel?", is not boilerplate.
            if own.len() == 1 {
                counts.extend(own.first().map(|sentence| (*sentence, usize::MAX)));
            }
            if seen.insert(own.clone()) {
                for sentence in own {
                    let count = counts.entry(sentence).or_default();
                    *count = count.saturating_add(1);
                }
            }
        }
        let common = LEAST_TEXTS.max(seen.len() / RAREST)..usize::MAX;
        let boilerplate = counts
            .into_iter()
            .filter(|(_, count)| common.contains(count));
        Self {
            boilerplate: boilerplate.map(|(sentence, _)| sentence).collect(),
        }
    }

    /// Cleans a text, skipping any step that would empty it.
    pub fn clean(&self, text: &str) -> String {
        let own = own_words(text);
        let fresh: String = sentences_with_gaps(&own)
            .filter(|part| part.starts_with("```") || !self.boilerplate.contains(&hash(part)))
            .collect();
        let fresh = or_else(fresh, &own);
        if MARKUP.is_match(&fresh) {
            or_else(without_markup(&fresh), &fresh)
        } else {
            fresh
        }
    }
}

fn or_else(text: String, before: &str) -> String {
    if text.contains(char::is_alphanumeric) {
        text
    } else {
        before.to_owned()
    }
}

fn own_words(text: &str) -> String {
    let mut text = first_characters(text, MAX_CHARACTERS).to_owned();
    if HTML.is_match(&text) {
        let shown = without_quotations(&UNSHOWN.replace_all(&text, ""));
        let plain = TAG
            .replace_all(&BREAK.replace_all(&shown, "\n"), "")
            .trim()
            .to_owned();
        text = or_else(plain, &text);
    }
    let own = Message::new(&text).own;
    or_else(REPLY.replace(&own, "").into_owned(), &own)
}

/// Pieces that make up the whole text, each a line or a sentence.
fn sentences_with_gaps(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    text.split_inclusive(move |character| {
        let ends = character == '\n' || (character == ' ' && ".!?".contains(previous));
        previous = character;
        ends
    })
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    sentences_with_gaps(text).filter(|part| part.contains(char::is_alphabetic))
}

/// Hashes only the letters, since a template's dates and numbers vary. Learned files store these hashes.
fn hash(sentence: &str) -> u32 {
    let letters: String = sentence.chars().filter(|c| c.is_alphabetic()).collect();
    let digest = fingerprint([letters.to_lowercase().as_str()]);
    u32::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

/// Removes each `<blockquote>`, with those inside it, and keeps the replies between them.
fn without_quotations(html: &str) -> String {
    let (mut kept, mut depth, mut copied) = (String::new(), 0_usize, 0);
    for tag in QUOTE_TAG.find_iter(html) {
        if depth == 0 {
            kept += &html[copied..tag.start()];
        }
        let is_closing = tag.as_str().starts_with("</");
        depth = if is_closing {
            depth.saturating_sub(1)
        } else {
            depth + 1
        };
        copied = tag.end();
    }
    kept + &html[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_writers_words_are_left() {
        let topics = ["Late", "Lost", "Broken", "Wrong size", "Too dear"];
        let texts: Vec<_> = topics
            .iter()
            .enumerate()
            .map(|(day, topic)| format!("{topic}. Sent on day {day}."))
            .collect();
        let cleaner = Cleaner::of(texts.iter().map(String::as_str));
        for (text, words) in [
            ("Re: It is wet. Sent on day 9.", "It is wet."),
            ("Sent on day 9.", "Sent on day 9."),
            (
                "<html><head><style>p {}</style></head><blockquote>Old<blockquote>er</blockquote>!</blockquote><p>Tea &amp; <b>cake</b></p><blockquote>Old</blockquote>",
                "Tea & cake",
            ),
            ("It broke.\n\nSupport wrote:\n> Paid.", "It broke."),
            ("2 < 3 and *a* > b", "2 < 3 and *a* > b"),
        ] {
            assert_eq!(cleaner.clean(text).trim(), words);
        }
    }
}
