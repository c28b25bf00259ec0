//! The forward pass of MiniLM, a small BERT, with mean pooling.

mod attention;

use super::activations::Activations;
use super::block::{self, Block};
use super::linear::Precision;
use super::weights::Weights;
use super::{Sequence, spans};
use crate::base::error::Result;
use attention::Attention;
use std::ops::Range;
use std::path::Path;

/// The number of features per token.
const HIDDEN: usize = 384;
const STACK: &str = "encoder.layer";
const NORM_EPSILON: f32 = 1e-12;

pub struct Bert {
    weights: Weights,
    layers: usize,
    precision: Precision,
}

impl Bert {
    pub fn open(path: &Path, precision: Precision) -> Result<Self> {
        let weights = Weights::open(path)?;
        Ok(Self {
            layers: block::count(&weights, STACK),
            weights,
            precision,
        })
    }

    /// For each sequence, the mean of its tokens' final vectors.
    pub fn mean_vectors(&self, batch: &[Sequence]) -> Result<Vec<Vec<f32>>> {
        let spans = spans(batch);
        let mut hidden = self.embed(batch)?;
        for layer in 0..self.layers {
            self.run_layer(layer, &mut hidden, &spans)?;
        }
        Ok(spans.iter().map(|span| hidden.mean_of(span)).collect())
    }

    /// A token starts as the sum of three vectors: for its word, its position, and the first of two segments.
    fn embed(&self, batch: &[Sequence]) -> Result<Activations> {
        let tokens = batch.iter().flatten().copied();
        let mut vectors = self
            .weights
            .look_up("embeddings.word_embeddings.weight", tokens)?;
        let positions = self
            .weights
            .tensor("embeddings.position_embeddings.weight")?;
        let segments = self
            .weights
            .tensor("embeddings.token_type_embeddings.weight")?;
        let (mut buffer, segments) = (Vec::new(), segments.to_vec());
        let positions = positions.singles(&mut buffer).chunks_exact(HIDDEN);

        let positions = batch
            .iter()
            .flat_map(|sequence| positions.clone().take(sequence.len()));
        for (vector, position) in vectors.chunks_exact_mut(HIDDEN).zip(positions) {
            for ((value, position), segment) in vector.iter_mut().zip(position).zip(&segments) {
                *value += position + segment;
            }
        }
        let mut hidden = Activations::from_columns(&vectors, HIDDEN);
        let norm = self
            .weights
            .layer_norm("embeddings.LayerNorm", NORM_EPSILON)?;
        norm.apply(&mut hidden);
        Ok(hidden)
    }

    fn run_layer(
        &self,
        layer: usize,
        hidden: &mut Activations,
        spans: &[Range<usize>],
    ) -> Result<()> {
        let block = Block {
            weights: &self.weights,
            name: format!("{STACK}.{layer}"),
            precision: self.precision,
            norm_epsilon: NORM_EPSILON,
        };
        let input = self.precision.pack(hidden)?;
        let context = Attention {
            queries: block.linear("attention.self.query")?.apply(&input)?,
            keys: block.linear("attention.self.key")?.apply(&input)?,
            values: block.linear("attention.self.value")?.apply(&input)?,
        }
        .attend(spans);
        block.update(hidden, &context)
    }
}
