//! The parts of a transformer layer that BERT, MPNet and DeBERTa have in common: everything but the attention itself.

use super::activations::Activations;
use super::linear::{Linear, Precision};
use super::weights::Weights;
use crate::base::error::Result;

/// One layer of a network.
pub struct Block<'a> {
    pub weights: &'a Weights,
    /// The prefix of its tensors' names.
    pub name: String,
    pub precision: Precision,
    pub norm_epsilon: f32,
}

impl Block<'_> {
    pub fn linear(&self, part: &str) -> Result<Linear<'_>> {
        self.weights.linear(&format!("{}.{part}", self.name))
    }

    /// Adds the attention output to `hidden`, then applies the feed-forward network.
    pub fn update(&self, hidden: &mut Activations, context: &Activations) -> Result<()> {
        self.add_and_normalise(
            ["attention.output.dense", "attention.output.LayerNorm"],
            context,
            hidden,
        )?;
        self.feed_forward(hidden)
    }

    pub fn feed_forward(&self, hidden: &mut Activations) -> Result<()> {
        let input = self.precision.pack(hidden)?;
        let expanded = self.linear("intermediate.dense")?.apply_with_gelu(&input)?;
        self.add_and_normalise(["output.dense", "output.LayerNorm"], &expanded, hidden)
    }

    pub fn add_and_normalise(
        &self,
        [linear, norm]: [&str; 2],
        input: &Activations,
        sum: &mut Activations,
    ) -> Result<()> {
        let input = self.precision.pack(input)?;
        self.linear(linear)?.add_to(&input, sum)?;
        let norm = format!("{}.{norm}", self.name);
        self.weights
            .layer_norm(&norm, self.norm_epsilon)?
            .apply(sum);
        Ok(())
    }
}

/// How many layers have tensors named `{stack}.0`, `{stack}.1` and so on.
pub fn count(weights: &Weights, stack: &str) -> usize {
    let exists = |layer: &usize| weights.has(&format!("{stack}.{layer}.output.dense.bias"));
    (0..).take_while(exists).count()
}
