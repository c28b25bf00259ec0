//! The forward pass of MPNet, with mean pooling. It is BERT with T5's bias for distances, and with no segments.

use super::Sequence;
use super::activations::Activations;
use super::attention::{Attention, Bias, Span, own_spans};
use super::block::{self, Block};
use super::linear::Precision;
use super::weights::Weights;
use crate::base::error::Result;
use std::path::Path;

const HIDDEN: usize = 768;
const STACK: &str = "encoder.layer";
const NORM_EPSILON: f32 = 1e-5;
/// Position ids start after the padding id.
const FIRST_POSITION: u32 = 2;
/// One over the square root of a head's size.
const QUERY_SCALE: f32 = 0.125;

pub struct Mpnet {
    weights: Weights,
    layers: usize,
    precision: Precision,
    bias: Bias,
}

impl Mpnet {
    pub fn open(path: &Path, precision: Precision) -> Result<Self> {
        let weights = Weights::open(path)?;
        let table = weights
            .tensor("encoder.relative_attention_bias.weight")?
            .to_vec();
        Ok(Self {
            layers: block::count(&weights, STACK),
            bias: Bias::both_ways(&table),
            weights,
            precision,
        })
    }

    /// For each sequence, the mean of its tokens' final vectors.
    pub fn mean_vectors(&self, batch: &[Sequence]) -> Result<Vec<Vec<f32>>> {
        let spans = own_spans(batch);
        let mut hidden = self.embed(batch)?;
        for layer in 0..self.layers {
            self.run_layer(layer, &mut hidden, &spans)?;
        }
        Ok(spans
            .iter()
            .map(|span| hidden.mean_of(&span.queries))
            .collect())
    }

    fn embed(&self, batch: &[Sequence]) -> Result<Activations> {
        let tokens = batch.iter().flatten().copied();
        let mut vectors = self
            .weights
            .look_up("embeddings.word_embeddings.weight", tokens)?;
        let places = batch
            .iter()
            .flat_map(|sequence| (FIRST_POSITION..).take(sequence.len()));
        let positions = self
            .weights
            .look_up("embeddings.position_embeddings.weight", places)?;
        crate::models::vectors::add_scaled(&mut vectors, 1.0, &positions);
        let mut hidden = Activations::from_columns(&vectors, HIDDEN);
        self.weights
            .layer_norm("embeddings.LayerNorm", NORM_EPSILON)?
            .apply(&mut hidden);
        Ok(hidden)
    }

    fn run_layer(&self, layer: usize, hidden: &mut Activations, spans: &[Span]) -> Result<()> {
        let block = Block {
            weights: &self.weights,
            name: format!("{STACK}.{layer}"),
            precision: self.precision,
            norm_epsilon: NORM_EPSILON,
        };
        let input = self.precision.pack(hidden)?;
        let mut queries = block.linear("attention.attn.q")?.apply(&input)?;
        for value in &mut queries.values {
            *value *= QUERY_SCALE;
        }
        let attention = Attention {
            queries,
            keys: block.linear("attention.attn.k")?.apply(&input)?,
            values: block.linear("attention.attn.v")?.apply(&input)?,
            bias: Some(&self.bias),
        };
        block.add_and_normalise(
            ["attention.attn.o", "attention.LayerNorm"],
            &attention.attend(spans)?,
            hidden,
        )?;
        block.feed_forward(hidden)
    }
}
