//! The forward pass of DeBERTa-v3, base or large, with an entailment head.

mod attention;

use super::Sequence;
use super::activations::Activations;
use super::attention::{Span, own_spans};
use super::block::{self, Block};
use super::linear::Precision;
use super::weights::Weights;
use crate::base::error::Result;
use attention::{Attention, CENTRE_BUCKET, Positions, bucket_offset};
use rayon::prelude::*;
use std::path::Path;

/// The longest sequence that the model was trained on.
pub const MAX_TOKENS: usize = 512;
const STACK: &str = "deberta.encoder.layer";
const QUERY: &str = "attention.self.query_proj";
const KEY: &str = "attention.self.key_proj";
const VALUE: &str = "attention.self.value_proj";
const NORM_EPSILON: f32 = 1e-7;

pub struct Deberta {
    weights: Weights,
    /// The number of features per token.
    hidden: usize,
    layers: usize,
    precision: Precision,
    /// Cached for each layer, since they do not depend on the input. Recomputed when a longer sequence comes.
    positions: Vec<Positions>,
}

impl Deberta {
    pub fn open(path: &Path, precision: Precision) -> Result<Self> {
        let weights = Weights::open(path)?;
        Ok(Self {
            hidden: weights.tensor("pooler.dense.bias")?.len(),
            layers: block::count(&weights, STACK),
            weights,
            precision,
            positions: Vec::new(),
        })
    }

    /// The log-odds of entailment for each sequence, in order. The batches run side by side.
    pub fn entailment(&mut self, batches: &[&[Sequence]]) -> Result<Vec<f32>> {
        self.cover_positions(batches)?;
        let logits: Result<Vec<_>> = batches
            .par_iter()
            .map(|batch| self.forward(batch))
            .collect();
        Ok(logits?.concat())
    }

    /// Projects the relative embeddings for every distance within these sequences.
    fn cover_positions(&mut self, batches: &[&[Sequence]]) -> Result<()> {
        let length = batches
            .iter()
            .copied()
            .flatten()
            .map(Vec::len)
            .max()
            .unwrap_or(1);
        let reach = (bucket_offset(length - 1) + 1).next_multiple_of(32) - 1;
        let covered = self.positions.first().map_or(0, |layer| layer.keys.columns);
        if covered > 2 * reach {
            return Ok(());
        }
        // Drop the old projections first, so that old and new are never both in memory.
        self.positions.clear();

        let table = self
            .weights
            .tensor("deberta.encoder.rel_embeddings.weight")?;
        let rows = (CENTRE_BUCKET - reach) * self.hidden..(CENTRE_BUCKET + reach + 1) * self.hidden;
        let embeddings =
            self.normalised(&table.slice(rows).to_vec(), "deberta.encoder.LayerNorm")?;
        let embeddings = self.precision.pack(&embeddings)?;
        let project = |layer| {
            let block = self.block(layer);
            Ok(Positions {
                queries: block.linear(QUERY)?.apply(&embeddings)?,
                keys: block.linear(KEY)?.apply(&embeddings)?,
            })
        };
        self.positions = (0..self.layers)
            .into_par_iter()
            .map(project)
            .collect::<Result<_>>()?;
        Ok(())
    }

    /// The mean of each sequence's tokens after the first `layers` layers.
    pub fn mean_states(&mut self, batches: &[&[Sequence]], layers: usize) -> Result<Vec<Vec<f32>>> {
        self.cover_positions(batches)?;
        let means = |batch: &&[Sequence]| -> Result<Vec<_>> {
            let (hidden, spans) = self.first_layers(batch, layers)?;
            Ok(spans
                .iter()
                .map(|span| hidden.mean_of(&span.keys))
                .collect())
        };
        Ok(batches
            .par_iter()
            .map(means)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    fn first_layers(&self, batch: &[Sequence], layers: usize) -> Result<(Activations, Vec<Span>)> {
        let tokens = batch.iter().flatten().copied();
        let vectors = self
            .weights
            .look_up("deberta.embeddings.word_embeddings.weight", tokens)?;
        let mut hidden = self.normalised(&vectors, "deberta.embeddings.LayerNorm")?;

        let spans = own_spans(batch);
        for layer in 0..layers {
            self.run_layer(layer, &mut hidden, None, &spans)?;
        }
        Ok((hidden, spans))
    }

    fn forward(&self, batch: &[Sequence]) -> Result<Vec<f32>> {
        let last = self.layers - 1;
        let (hidden, mut spans) = self.first_layers(batch, last)?;

        // The head reads only each sequence's first token, so the last layer computes no other.
        let starts: Vec<_> = spans.iter().map(|span| span.keys.start).collect();
        let mut firsts = hidden.select(&starts);
        for (column, span) in spans.iter_mut().enumerate() {
            span.queries = column..column + 1;
        }
        self.run_layer(last, &mut firsts, Some(&hidden), &spans)?;
        self.classify(&firsts)
    }

    /// Updates the tokens in `hidden`, which attend to those in `all`, or else to each other.
    fn run_layer(
        &self,
        layer: usize,
        hidden: &mut Activations,
        all: Option<&Activations>,
        spans: &[Span],
    ) -> Result<()> {
        let block = self.block(layer);
        let own = self.precision.pack(hidden)?;
        let all = all.map(|all| self.precision.pack(all)).transpose()?;
        let attended = all.as_ref().unwrap_or(&own);
        let context = Attention {
            queries: block.linear(QUERY)?.apply(&own)?,
            keys: block.linear(KEY)?.apply(attended)?,
            values: block.linear(VALUE)?.apply(attended)?,
            positions: &self.positions[layer],
        }
        .attend(spans)?;
        block.update(hidden, &context)
    }

    fn classify(&self, firsts: &Activations) -> Result<Vec<f32>> {
        let pooler = self.weights.linear("pooler.dense")?;
        let pooled = pooler.apply_with_gelu(&self.precision.pack(firsts)?)?;
        let classifier = self.weights.linear("classifier")?;
        let logits = classifier.apply(&self.precision.pack(&pooled)?)?;
        let both = logits.row(0).iter().zip(logits.row(1));
        Ok(both.map(|(entailed, not)| entailed - not).collect())
    }

    /// `vectors` as columns, after the layer norm of this name.
    fn normalised(&self, vectors: &[f32], norm: &str) -> Result<Activations> {
        let mut columns = Activations::from_columns(vectors, self.hidden);
        self.weights
            .layer_norm(norm, NORM_EPSILON)?
            .apply(&mut columns);
        Ok(columns)
    }

    fn block(&self, layer: usize) -> Block<'_> {
        Block {
            weights: &self.weights,
            name: format!("{STACK}.{layer}"),
            precision: self.precision,
            norm_epsilon: NORM_EPSILON,
        }
    }
}
