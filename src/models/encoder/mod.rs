//! The sentence encoder, which turns a text into a vector so that texts with like meanings lie close together.
//!
//! A text that the model can read at once gets the embedding that sentence-transformers gives it. Where that library
//! would cut a longer text short, this reads all of it, in passages of equal length.

use super::network::{Bert, Precision, Sequence, batches};
use super::registry::{TOKENIZER, WEIGHTS};
use super::store::Store;
use super::tokenizer::{Unigram, WordPiece};
use super::vectors::{mean, normalise};
use super::{Embedding, EncoderModel};
use crate::base::error::Result;
use rayon::prelude::*;

/// The length that the models were trained on, without the two markers.
const PASSAGE_TOKENS: usize = 126;
/// Enough to keep the kernels busy, and few enough that a batch's activations stay in cache.
const BATCH_TOKENS: usize = 384;

/// A loaded model. Its calls block, and use every core.
pub struct Encoder {
    tokenizer: Tokenizer,
    network: Bert,
}

impl Encoder {
    /// Downloads the model if this is its first use.
    pub fn open(model: EncoderModel, store: &Store) -> Result<Self> {
        Self::with_precision(model, store, Precision::fastest())
    }

    pub fn with_precision(
        model: EncoderModel,
        store: &Store,
        precision: Precision,
    ) -> Result<Self> {
        let dir = store.fetch(model.spec())?;
        let path = dir.join(TOKENIZER);
        let tokenizer = match model {
            EncoderModel::English => Tokenizer::English(WordPiece::open(&path)?),
            EncoderModel::EnglishLarge => Tokenizer::EnglishLarge(WordPiece::open(&path)?),
            EncoderModel::Multilingual => Tokenizer::Multilingual(Unigram::open_xlm(&path)?),
        };
        let network = Bert::open(&dir.join(WEIGHTS), precision)?;
        Ok(Self { tokenizer, network })
    }

    /// An embedding for each text. For a long text, it is the mean of the passages' embeddings.
    pub fn embed(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Embedding>> {
        let passages = self.embed_passages(texts)?;
        Ok(passages.iter().map(mean).collect())
    }

    /// For each text, the embedding of each of its passages, in order. There is at least one.
    pub fn embed_passages(&self, texts: &[impl AsRef<str> + Sync]) -> Result<Vec<Vec<Embedding>>> {
        let tokenize = |text: &_| self.tokenizer.passages(AsRef::as_ref(text));
        let passages: Vec<Vec<Sequence>> = texts.par_iter().map(tokenize).collect();
        let counts: Vec<usize> = passages.iter().map(Vec::len).collect();

        let sequences: Vec<Sequence> = passages.into_iter().flatten().collect();
        let run = |batch| self.network.mean_vectors(batch);
        let batches = batches(&sequences, Vec::len, BATCH_TOKENS);
        let vectors: Result<Vec<_>> = batches.into_par_iter().map(run).collect();
        let mut embeddings = vectors?.into_iter().flatten().map(unit_length);
        let of_text = |count| embeddings.by_ref().take(count).collect();
        Ok(counts.into_iter().map(of_text).collect())
    }
}

enum Tokenizer {
    English(WordPiece),
    EnglishLarge(WordPiece),
    Multilingual(Unigram),
}

impl Tokenizer {
    /// The whole text as sequences for the model, each between its start and end markers.
    fn passages(&self, text: &str) -> Vec<Sequence> {
        // The limits are the `max_seq_length` that each model is published with, less the markers.
        let (tokens, limit, start, end) = match self {
            Self::English(pieces) => (pieces.encode(text), 254, 101, 102),
            Self::EnglishLarge(pieces) => (pieces.encode(text), 382, 0, 2),
            Self::Multilingual(pieces) => (pieces.encode(text), 126, 0, 2),
        };
        let marked = |passage: &[u32]| [&[start], passage, &[end]].concat();
        split(&tokens, limit).into_iter().map(marked).collect()
    }
}

/// All the tokens as one passage if they are within `limit`. Otherwise, passages that differ in length by one at most.
fn split(tokens: &[u32], limit: usize) -> Vec<&[u32]> {
    if tokens.len() <= limit {
        return vec![tokens];
    }
    let count = tokens.len().div_ceil(PASSAGE_TOKENS);
    let boundary = |index| index * tokens.len() / count;
    (0..count)
        .map(|index| &tokens[boundary(index)..boundary(index + 1)])
        .collect()
}

fn unit_length(mut vector: Embedding) -> Embedding {
    normalise(&mut vector);
    vector
}

#[cfg(test)]
mod tests;
