//! The forward pass of the sentence encoders, with mean pooling.
//!
//! MiniLM is a small BERT. MPNet is BERT with T5's bias for distances, and with no segments.

use super::activations::Activations;
use super::attention::{Attention, own_spans};
use super::bias::Bias;
use super::block::{self, Block};
use super::linear::Precision;
use super::weights::Weights;
use super::{Sequence, spans};
use crate::base::error::Result;
use crate::models::vectors::add_scaled;
use std::path::Path;

const STACK: &str = "encoder.layer";
const DISTANCE_BIAS: &str = "encoder.relative_attention_bias.weight";

enum Family {
    MiniLm,
    Mpnet(Bias),
}

pub struct Bert {
    weights: Weights,
    family: Family,
    layers: usize,
    precision: Precision,
}

impl Bert {
    pub fn open(path: &Path, precision: Precision) -> Result<Self> {
        let weights = Weights::open(path)?;
        let family = if weights.has(DISTANCE_BIAS) {
            Family::Mpnet(Bias::both_ways(&weights.tensor(DISTANCE_BIAS)?.to_vec()))
        } else {
            Family::MiniLm
        };
        Ok(Self {
            layers: block::count(&weights, STACK),
            weights,
            family,
            precision,
        })
    }

    /// For each sequence, the mean of its tokens' final vectors.
    pub fn mean_vectors(&self, batch: &[Sequence]) -> Result<Vec<Vec<f32>>> {
        let mut hidden = self.embed(batch)?;
        for layer in 0..self.layers {
            self.run_layer(layer, &mut hidden, batch)?;
        }
        Ok(spans(batch)
            .iter()
            .map(|span| hidden.mean_of(span))
            .collect())
    }

    fn norm_epsilon(&self) -> f32 {
        match self.family {
            Family::MiniLm => 1e-12,
            Family::Mpnet(_) => 1e-5,
        }
    }

    /// A token starts as the sum of the vectors for its word and its position, and in MiniLM for the first of two segments.
    fn embed(&self, batch: &[Sequence]) -> Result<Activations> {
        let table = |name: &str| format!("embeddings.{name}_embeddings.weight");
        let norm = self
            .weights
            .layer_norm("embeddings.LayerNorm", self.norm_epsilon())?;
        let features = norm.weight.len();
        let (first_position, segment) = match self.family {
            Family::MiniLm => (0, self.weights.tensor(&table("token_type"))?.to_vec()),
            // Its positions are counted from after the id of padding.
            Family::Mpnet(_) => (2, Vec::new()),
        };
        let mut buffer = Vec::new();
        let positions = self
            .weights
            .tensor(&table("position"))?
            .singles(&mut buffer);
        let positions = positions.chunks_exact(features).skip(first_position);
        let positions = batch
            .iter()
            .flat_map(|sequence| positions.clone().take(sequence.len()));
        let mut vectors = self
            .weights
            .look_up(&table("word"), batch.iter().flatten().copied())?;
        for (vector, position) in vectors.chunks_exact_mut(features).zip(positions) {
            add_scaled(vector, 1.0, position);
            add_scaled(vector, 1.0, &segment);
        }
        let mut hidden = Activations::from_columns(&vectors, features);
        norm.apply(&mut hidden);
        Ok(hidden)
    }

    fn run_layer(&self, layer: usize, hidden: &mut Activations, batch: &[Sequence]) -> Result<()> {
        let block = Block {
            weights: &self.weights,
            name: format!("{STACK}.{layer}"),
            precision: self.precision,
            norm_epsilon: self.norm_epsilon(),
        };
        let input = self.precision.pack(hidden)?;
        let project = |part: &str| block.linear(&format!("attention.{part}"))?.apply(&input);
        let (projections, head_size, bias) = match &self.family {
            Family::MiniLm => (["self.query", "self.key", "self.value"], 32, None),
            Family::Mpnet(bias) => (["attn.q", "attn.k", "attn.v"], 64, Some(bias)),
        };
        let [queries, keys, values] = projections.map(project);
        let attention = Attention {
            queries: queries?,
            keys: keys?,
            values: values?,
            head_size,
            scale: (head_size as f32).sqrt().recip(),
            bias,
        };
        let context = attention.attend(&own_spans(batch));
        if matches!(self.family, Family::MiniLm) {
            return block.update(hidden, &context);
        }
        block.add_and_normalise(
            ["attention.attn.o", "attention.LayerNorm"],
            &context,
            hidden,
        )?;
        block.feed_forward(hidden)
    }
}
