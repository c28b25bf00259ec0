//! The encoder's part in a shortlist: it finds what shares no word with the query.

use crate::base::error::Result;
use crate::base::observer::{Observer, Progress};
use crate::models::{CachedEmbedder, Embedder, Embedding, is_full_batch, similarity};

pub struct Meaning {
    embedder: CachedEmbedder,
    observer: &'static dyn Observer,
    query: String,
    /// About the most bytes that are read, if there is a limit.
    budget: Option<usize>,
}

/// The passage of a document that is nearest to the query.
#[derive(Clone, Copy)]
pub(super) struct Closest {
    pub passage: usize,
    /// Their cosine, to four decimals. It is -1 if the document has no passage.
    pub similarity: f64,
}

impl Meaning {
    pub fn new(
        embedder: CachedEmbedder,
        query: &str,
        budget: Option<usize>,
        observer: &'static dyn Observer,
    ) -> Self {
        Self {
            embedder,
            observer,
            query: query.to_owned(),
            budget,
        }
    }

    /// The byte budget for each document.
    pub(super) fn share(&self, documents: usize) -> usize {
        self.budget
            .map_or(usize::MAX, |budget| budget / documents.max(1))
    }

    /// Reads the documents, each given as its passages: the first `at_least`, and then as far as the budget goes.
    pub(super) fn read(
        &self,
        documents: impl ExactSizeIterator<Item = Vec<String>>,
        at_least: usize,
    ) -> Result<Vec<Closest>> {
        let query = self.embedder.embed(&[&self.query])?.swap_remove(0);
        let progress = Progress::begin(self.observer, Some(documents.len() as u64));
        let (mut closest, mut batch) = (Vec::new(), Vec::new());
        let (mut batch_bytes, mut all_bytes) = (0, 0);
        for (position, passages) in documents.enumerate() {
            if position >= at_least {
                if self.budget.is_some_and(|budget| all_bytes >= budget) {
                    break;
                }
                all_bytes += bytes(&passages);
            }
            batch_bytes += bytes(&passages);
            batch.push(passages);
            if is_full_batch(batch.len(), batch_bytes) {
                closest.extend(self.compare(&query, &std::mem::take(&mut batch))?);
                batch_bytes = 0;
                progress.advance(closest.len() as u64, || "read for their meaning".into());
            }
        }
        closest.extend(self.compare(&query, &batch)?);
        Ok(closest)
    }

    fn compare(&self, query: &Embedding, documents: &[Vec<String>]) -> Result<Vec<Closest>> {
        let texts: Vec<&str> = documents.iter().flatten().map(String::as_str).collect();
        let mut embeddings = self.embedder.embed(&texts)?.into_iter();
        let closest_of = |passages: &Vec<String>| {
            let mut closest = Closest {
                passage: 0,
                similarity: -1.0,
            };
            for (passage, embedding) in embeddings.by_ref().take(passages.len()).enumerate() {
                let similarity = super::rounded(similarity(query, &embedding).into());
                if similarity > closest.similarity {
                    closest = Closest {
                        passage,
                        similarity,
                    };
                }
            }
            closest
        };
        Ok(documents.iter().map(closest_of).collect())
    }
}

fn bytes(passages: &[String]) -> usize {
    passages.iter().map(String::len).sum()
}

/// The places of at most `size` documents, taken in turn from BM25's best and from the encoder's.
///
/// The documents are in BM25's order, of which the first `matched` share a word with the query.
pub(super) fn take_turns(closest: &[Closest], matched: usize, size: usize) -> Vec<usize> {
    let mut by_meaning: Vec<usize> = (0..closest.len()).collect();
    by_meaning.sort_by(|left, right| {
        closest[*right]
            .similarity
            .total_cmp(&closest[*left].similarity)
    });
    let mut chosen = std::collections::BTreeSet::new();
    for (turn, place) in by_meaning.into_iter().enumerate() {
        if turn < matched && chosen.len() < size {
            chosen.insert(turn);
        }
        if chosen.len() == size {
            break;
        }
        chosen.insert(place);
    }
    chosen.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_lists_get_their_best_in() {
        let closest = [0.1, 0.0, 0.0, 0.0, 0.5, 0.9].map(|similarity| Closest {
            passage: 0,
            similarity,
        });
        assert_eq!(take_turns(&closest, 4, 1), [0]);
        assert_eq!(take_turns(&closest, 4, 4), [0, 1, 4, 5]);
        assert_eq!(take_turns(&closest, 0, 2), [4, 5]);
        assert_eq!(take_turns(&closest, 6, 50), [0, 1, 2, 3, 4, 5]);
    }
}
