//! The forward pass of Flan-T5, which says how likely each of some replies to a prompt is. It generates nothing.

use super::activations::Activations;
use super::attention::{Attention, Span, own_spans};
use super::bias::Bias;
use super::linear::{Linear, Packed, Precision};
use super::norm::rms_norm;
use super::weights::Weights;
use super::{Sequence, spans};
use crate::base::error::Result;
use crate::models::vectors::dot;
use std::ops::Range;
use std::path::Path;

/// What the decoder reads first.
const START: u32 = 0;
const EMBEDDINGS: &str = "shared.weight";
const HEAD: &str = "lm_head";

/// A text for the encoder, and the replies to weigh. No reply is empty.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Prompt {
    pub tokens: Sequence,
    pub replies: Vec<Sequence>,
}

impl Prompt {
    /// Replies of one token each share one step of the decoder, and need only their own rows of the head.
    fn is_one_step(&self) -> bool {
        self.replies.iter().all(|reply| reply.len() == 1)
    }

    /// The decoder's inputs: each reply shifted right by one token.
    fn decoder_inputs(&self) -> Vec<Sequence> {
        if self.is_one_step() {
            return vec![vec![START]];
        }
        let shifted = |reply: &Sequence| [&[START], &reply[..reply.len() - 1]].concat();
        self.replies.iter().map(shifted).collect()
    }
}

pub struct T5 {
    weights: Weights,
    layers: usize,
    precision: Precision,
    encoder_bias: Bias,
    decoder_bias: Bias,
}

impl T5 {
    pub fn open(path: &Path, precision: Precision) -> Result<Self> {
        let weights = Weights::open(path)?;
        let table = |stack: &str| -> Result<_> {
            let name =
                format!("{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight");
            Ok(weights.tensor(&name)?.to_vec())
        };
        let has_layer = |layer: &usize| {
            weights.has(&format!("encoder.block.{layer}.layer.0.layer_norm.weight"))
        };
        Ok(Self {
            layers: (0..).take_while(has_layer).count(),
            encoder_bias: Bias::both_ways(&table("encoder")?),
            decoder_bias: Bias::backwards(&table("decoder")?),
            weights,
            precision,
        })
    }

    /// For each prompt, the log-probability of each reply, up to a constant that is the same for all of them.
    pub fn log_probabilities(&self, batch: &[Prompt]) -> Result<Vec<Vec<f32>>> {
        let texts: Vec<_> = batch.iter().map(|prompt| prompt.tokens.clone()).collect();
        let encoded = self.encode(&texts)?;

        let inputs: Vec<_> = batch.iter().map(Prompt::decoder_inputs).collect();
        let steps = spans(&inputs.iter().map(|own| own.concat()).collect::<Vec<_>>());
        let pair = |(queries, keys): (&Range<usize>, Range<usize>)| Span {
            queries: queries.clone(),
            keys,
        };
        let across: Vec<_> = steps.iter().zip(spans(&texts)).map(pair).collect();
        let decoded = self.decode(&inputs.concat(), &encoded, &across)?;

        let mut logits = None;
        let mut weigh = |(prompt, steps): (&Prompt, Range<usize>)| {
            if prompt.is_one_step() {
                return self.weigh_tokens(&prompt.replies, &decoded.select(&[steps.start]));
            }
            let logits = match &logits {
                Some(logits) => logits,
                // An error in the head would go straight into the answer.
                None => logits.insert(
                    self.linear(HEAD)?
                        .apply(&Precision::exact().pack(&decoded)?)?,
                ),
            };
            Ok(weigh_replies(&prompt.replies, logits, steps))
        };
        batch.iter().zip(steps).map(&mut weigh).collect()
    }

    fn weigh_tokens(&self, replies: &[Sequence], state: &Activations) -> Result<Vec<f32>> {
        let rows = self
            .weights
            .look_up(&format!("{HEAD}.weight"), replies.iter().flatten().copied())?;
        Ok(rows
            .chunks_exact(state.values.len())
            .map(|row| dot(row, &state.values))
            .collect())
    }

    fn encode(&self, texts: &[Sequence]) -> Result<Packed> {
        let mut hidden = self.embed(texts)?;
        let spans = own_spans(texts);
        for layer in 0..self.layers {
            let block = format!("encoder.block.{layer}.layer");
            self.attend_to_self(
                &format!("{block}.0"),
                &mut hidden,
                &spans,
                &self.encoder_bias,
            )?;
            self.feed_forward(&format!("{block}.1"), &mut hidden)?;
        }
        self.precision
            .pack(&self.normalised("encoder.final_layer_norm", &hidden)?)
    }

    fn decode(
        &self,
        inputs: &[Sequence],
        encoded: &Packed,
        across: &[Span],
    ) -> Result<Activations> {
        let mut hidden = self.embed(inputs)?;
        let spans = own_spans(inputs);
        for layer in 0..self.layers {
            let block = format!("decoder.block.{layer}.layer");
            self.attend_to_self(
                &format!("{block}.0"),
                &mut hidden,
                &spans,
                &self.decoder_bias,
            )?;
            let own = self.input_of(&format!("{block}.1"), &hidden)?;
            let name = format!("{block}.1.EncDecAttention");
            let context = self.attention(&name, &own, encoded, None)?.attend(across);
            self.add_output(&format!("{name}.o"), &context, &mut hidden)?;
            self.feed_forward(&format!("{block}.2"), &mut hidden)?;
        }
        self.normalised("decoder.final_layer_norm", &hidden)
    }

    fn embed(&self, sequences: &[Sequence]) -> Result<Activations> {
        let tokens = sequences.concat();
        let vectors = self.weights.look_up(EMBEDDINGS, tokens.iter().copied())?;
        Ok(Activations::from_columns(
            &vectors,
            vectors.len() / tokens.len(),
        ))
    }

    fn attend_to_self(
        &self,
        layer: &str,
        hidden: &mut Activations,
        spans: &[Span],
        bias: &Bias,
    ) -> Result<()> {
        let input = self.input_of(layer, hidden)?;
        let name = format!("{layer}.SelfAttention");
        // A sequence of one token attends only to itself, so queries and keys are not needed.
        let context = if spans.len() == hidden.columns {
            self.linear(&format!("{name}.v"))?.apply(&input)?
        } else {
            self.attention(&name, &input, &input, Some(bias))?
                .attend(spans)
        };
        self.add_output(&format!("{name}.o"), &context, hidden)
    }

    fn attention<'a>(
        &self,
        name: &str,
        asking: &Packed,
        seen: &Packed,
        bias: Option<&'a Bias>,
    ) -> Result<Attention<'a>> {
        let project = |part: &str, input| self.linear(&format!("{name}.{part}"))?.apply(input);
        Ok(Attention {
            queries: project("q", asking)?,
            keys: project("k", seen)?,
            values: project("v", seen)?,
            bias,
            head_size: 64,
            scale: 1.0,
        })
    }

    fn feed_forward(&self, layer: &str, hidden: &mut Activations) -> Result<()> {
        let input = self.input_of(layer, hidden)?;
        let name = format!("{layer}.DenseReluDense");
        let mut gates = self
            .linear(&format!("{name}.wi_0"))?
            .apply_with_approximate_gelu(&input)?;
        self.linear(&format!("{name}.wi_1"))?
            .multiply_into(&input, &mut gates)?;
        self.add_output(&format!("{name}.wo"), &gates, hidden)
    }

    fn input_of(&self, layer: &str, hidden: &Activations) -> Result<Packed> {
        self.precision
            .pack(&self.normalised(&format!("{layer}.layer_norm"), hidden)?)
    }

    fn add_output(&self, name: &str, input: &Activations, hidden: &mut Activations) -> Result<()> {
        self.linear(name)?
            .add_to(&self.precision.pack(input)?, hidden)
    }

    fn normalised(&self, name: &str, hidden: &Activations) -> Result<Activations> {
        let weight = self.weights.tensor(&format!("{name}.weight"))?;
        Ok(rms_norm(hidden, &weight.to_vec()))
    }

    fn linear(&self, name: &str) -> Result<Linear<'_>> {
        self.weights.linear_without_bias(name)
    }
}

/// `logits` has a row for each token of the vocabulary, and in `steps` a column for each token of the replies.
fn weigh_replies(replies: &[Sequence], logits: &Activations, mut steps: Range<usize>) -> Vec<f32> {
    let log_probability = |(token, step): (&u32, usize)| {
        let mut column = logits.select(&[step]).values;
        let own = column[*token as usize];
        own - crate::models::vectors::softmax(&mut column)
    };
    replies
        .iter()
        .map(|reply| reply.iter().zip(steps.by_ref()).map(log_probability).sum())
        .collect()
}
