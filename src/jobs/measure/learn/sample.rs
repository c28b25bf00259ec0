//! A bounded sample of a sheet's unlabelled texts, which is the same whatever the order of the rows.

use crate::base::hash::{TextKey, text_key};
use crate::models::MAX_CHARACTERS;
use std::collections::BTreeSet;

const MAX_TEXTS: usize = 4000;
const MAX_BYTES: usize = 4 << 20;

/// Keeps the texts with the lowest hashes.
#[derive(Default)]
pub struct Sample {
    kept: BTreeSet<(TextKey, String)>,
    bytes: usize,
    /// The lowest hash evicted so far.
    ceiling: Option<TextKey>,
    /// How many texts were offered.
    pub offered: usize,
    /// Their size in bytes, as far as the encoder reads.
    pub load: usize,
}

impl Sample {
    pub fn offer(&mut self, text: String) {
        self.offered += 1;
        self.load += load(&text);
        let key = text_key(&text);
        if self.ceiling.is_some_and(|ceiling| key >= ceiling) {
            return;
        }
        let length = text.len();
        if self.kept.insert((key, text)) {
            self.bytes += length;
        }
        while (self.kept.len() > MAX_TEXTS || self.bytes > MAX_BYTES)
            && let Some((key, text)) = self.kept.pop_last()
        {
            self.bytes -= text.len();
            self.ceiling = Some(key);
        }
    }

    /// One spelling of each text, in the order of their hashes, which is as good as random.
    pub fn texts(&self) -> Vec<&str> {
        let mut kept: Vec<_> = self.kept.iter().collect();
        kept.dedup_by_key(|(key, _)| *key);
        kept.into_iter().map(|(_, text)| text.as_str()).collect()
    }
}

pub fn load(text: &str) -> usize {
    text.len().min(MAX_CHARACTERS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample_of(texts: impl Iterator<Item = String>) -> Vec<String> {
        let mut sample = Sample::default();
        texts.for_each(|text| sample.offer(text));
        sample.texts().into_iter().map(String::from).collect()
    }

    #[test]
    fn the_sample_is_bounded_and_ignores_order_and_repeats() {
        let short = |number| format!("text {number}");
        let forwards = sample_of((0..5000).map(short));
        assert_eq!(forwards.len(), MAX_TEXTS);
        assert_eq!(forwards, sample_of((0..5000).rev().chain(0..99).map(short)));

        let long = |number: usize| format!("{number}{}", "x".repeat(number * 5000));
        let forwards = sample_of((0..50).map(long));
        assert!(forwards.len() < 50 && forwards.concat().len() <= MAX_BYTES);
        assert_eq!(forwards, sample_of((0..50).rev().map(long)));
    }
}
