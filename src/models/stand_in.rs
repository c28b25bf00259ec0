//! An embedder for tests, which needs no download. Texts are alike if they share words, or words of one topic.

use super::vectors::normalise;
use super::{Embedder, Embedding};
use crate::base::error::Result;
use crate::base::hash::fingerprint;

/// A word of a topic counts as this many other words.
const TOPIC_WEIGHT: f32 = 3.0;

pub struct HashedWords {
    /// Lists of the starts of words, as in `refund bill, parcel deliver`.
    pub topics: String,
    pub dimensions: usize,
}

impl Embedder for HashedWords {
    fn embed(&self, texts: &[&str]) -> Result<Vec<Embedding>> {
        Ok(texts.iter().map(|text| self.embedding(text)).collect())
    }
}

impl HashedWords {
    fn embedding(&self, text: &str) -> Embedding {
        let mut counts = vec![1e-3; self.dimensions];
        for word in text
            .to_lowercase()
            .split(|letter: char| !letter.is_alphabetic())
            .filter(|word| !word.is_empty())
        {
            let has_word = |topic: &&str| {
                topic
                    .split_whitespace()
                    .any(|start| word.starts_with(start))
            };
            let (feature, weight) = self
                .topics
                .split(',')
                .find(has_word)
                .map_or((word, 1.0), |topic| (topic, TOPIC_WEIGHT));
            let [high, low, ..] = fingerprint([feature]);
            counts[usize::from(u16::from_be_bytes([high, low])) % self.dimensions] += weight;
        }
        normalise(&mut counts);
        counts
    }
}
