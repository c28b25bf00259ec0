//! The forward pass of DeBERTa-v3-base with an entailment head, in single precision.
//!
//! The weights are pinned by their hash, so the architecture is constant.

mod attention;
mod matrix;
mod weights;

use crate::error::{Error, ErrorKind, Result};
use attention::{Attention, CENTRE_BUCKET, Positions, Span, bucket_offset};
use matrix::{Activations, widen};
use rayon::prelude::*;
use std::path::Path;
use weights::Weights;

/// The longest sequence that the model was trained on.
pub const MAX_TOKENS: usize = 512;
const HIDDEN: usize = 768;
const LAYERS: usize = 12;

pub type Sequence = Vec<u32>;

pub struct Model {
    weights: Weights,
    /// By layer. They do not depend on the input, so they are kept, and widened when a longer sequence comes.
    positions: Vec<Positions>,
}

impl Model {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            weights: Weights::open(path)?,
            positions: Vec::new(),
        })
    }

    /// The log-odds of entailment for each sequence, in order. The batches run side by side.
    pub fn entailment(&mut self, batches: &[Vec<Sequence>]) -> Result<Vec<f32>> {
        self.cover_positions(batches.iter().flatten().map(Vec::len).max().unwrap_or(1))?;
        let logits: Vec<_> = batches
            .par_iter()
            .map(|batch| self.forward(batch))
            .collect::<Result<_>>()?;
        Ok(logits.concat())
    }

    fn cover_positions(&mut self, length: usize) -> Result<()> {
        let reach = (bucket_offset(length - 1) + 1).next_multiple_of(32) - 1;
        if self
            .positions
            .first()
            .is_some_and(|positions| positions.keys.columns > 2 * reach)
        {
            return Ok(());
        }
        self.positions.clear();
        let table = self
            .weights
            .tensor("deberta.encoder.rel_embeddings.weight")?;
        let rows = &table[(CENTRE_BUCKET - reach) * HIDDEN..(CENTRE_BUCKET + reach + 1) * HIDDEN];
        let mut embeddings = Activations::from_columns(widen(rows, &mut Vec::new()), HIDDEN);
        self.weights
            .layer_norm("deberta.encoder.LayerNorm")?
            .apply(&mut embeddings);
        let embeddings = embeddings.pack()?;
        let project = |layer, part| {
            self.weights
                .linear(&in_layer(layer, part))?
                .apply(&embeddings)
        };
        let of_layer = |layer| {
            Ok(Positions {
                queries: project(layer, QUERY)?,
                keys: project(layer, KEY)?,
            })
        };
        self.positions = (0..LAYERS)
            .into_par_iter()
            .map(of_layer)
            .collect::<Result<_>>()?;
        Ok(())
    }

    fn forward(&self, batch: &[Sequence]) -> Result<Vec<f32>> {
        let vectors = self.weights.embed(batch.iter().flatten().copied())?;
        let mut hidden = Activations::from_columns(widen(&vectors, &mut Vec::new()), HIDDEN);
        self.weights
            .layer_norm("deberta.embeddings.LayerNorm")?
            .apply(&mut hidden);

        let mut end = 0;
        let mut spans = Vec::with_capacity(batch.len());
        for sequence in batch {
            let columns = end..end + sequence.len();
            end = columns.end;
            spans.push(Span {
                queries: columns.clone(),
                keys: columns,
            });
        }
        for layer in 0..LAYERS - 1 {
            hidden = self.layer(layer, hidden, None, &spans)?;
        }

        // The head reads only each sequence's first token, so the last layer computes no other.
        let firsts = hidden.select(&spans.iter().map(|span| span.keys.start).collect::<Vec<_>>());
        for (column, span) in spans.iter_mut().enumerate() {
            span.queries = column..column + 1;
        }
        let firsts = self.layer(LAYERS - 1, firsts, Some(&hidden), &spans)?;
        let pooled = self
            .weights
            .linear("pooler.dense")?
            .apply_with_gelu(&firsts.pack()?)?;
        let logits = self.weights.linear("classifier")?.apply(&pooled.pack()?)?;
        let (entailed, not_entailed) = logits.values.split_at(batch.len());
        Ok(entailed
            .iter()
            .zip(not_entailed)
            .map(|(yes, no)| yes - no)
            .collect())
    }

    /// Updates the tokens in `hidden`, which attend to those in `all`, or else to each other.
    fn layer(
        &self,
        layer: usize,
        mut hidden: Activations,
        all: Option<&Activations>,
        spans: &[Span],
    ) -> Result<Activations> {
        let linear = |part| self.weights.linear(&in_layer(layer, part));
        let layer_norm = |part| self.weights.layer_norm(&in_layer(layer, part));

        let context = {
            let (own, all) = (hidden.pack()?, all.map(Activations::pack).transpose()?);
            let attended = all.as_ref().unwrap_or(&own);
            let attention = Attention {
                queries: linear(QUERY)?.apply(&own)?,
                keys: linear(KEY)?.apply(attended)?,
                values: linear("attention.self.value_proj")?.apply(attended)?,
                positions: &self.positions[layer],
            };
            attention.attend(spans)?.pack()?
        };
        linear("attention.output.dense")?.add_to(&context, &mut hidden)?;
        layer_norm("attention.output.LayerNorm")?.apply(&mut hidden);

        let expanded = linear("intermediate.dense")?
            .apply_with_gelu(&hidden.pack()?)?
            .pack()?;
        linear("output.dense")?.add_to(&expanded, &mut hidden)?;
        layer_norm("output.LayerNorm")?.apply(&mut hidden);
        Ok(hidden)
    }
}

const QUERY: &str = "attention.self.query_proj";
const KEY: &str = "attention.self.key_proj";

fn in_layer(layer: usize, part: &str) -> String {
    format!("deberta.encoder.layer.{layer}.{part}")
}

/// For what cannot happen while the files are the pinned ones.
pub fn broken(cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Io,
        format!("cannot run the embedded model: {cause}"),
    )
    .hint("delete the model's folder, which `jev doctor` names, to download it again")
}
