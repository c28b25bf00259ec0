//! The encoder's part in a choice. It is several times faster than the entailment model and reads a text once, however
//! many options there are, so it selects that model's options and passages.

use crate::base::error::Result;
use crate::base::memo::Memo;
use crate::models::network::Precision;
use crate::models::{Embedding, Encoder, EncoderModel, Store, similarity, vectors};

/// An option that resembles many others is close to many texts by chance. It loses this share of its mean similarity to
/// its `NEIGHBOURS` nearest options.
const CROWDING_PENALTY: f32 = 0.5;
const NEIGHBOURS: usize = 10;

/// Loads the encoder when it is first needed, and keeps the options' embeddings.
#[derive(Default)]
pub struct Comparer {
    encoder: Option<Encoder>,
    topics: Memo<String, Embedding>,
}

impl Comparer {
    pub fn compare(
        &mut self,
        passages: &[String],
        topics: &[String],
        store: &Store,
    ) -> Result<Comparison> {
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            absent => absent.insert(Encoder::with_precision(
                EncoderModel::English,
                store,
                Precision::exact(),
            )?),
        };
        Ok(Comparison {
            topics: self
                .topics
                .get_or_make_all(topics, |missing| encoder.embed(missing))?,
            passages: encoder.embed(passages)?,
        })
    }
}

/// The passages of one text, and the topics of one choice's options.
pub struct Comparison {
    pub passages: Vec<Embedding>,
    pub topics: Vec<Embedding>,
}

impl Comparison {
    /// For each topic, how close the text is to it as a whole.
    pub fn closeness(&self) -> Vec<f32> {
        let whole = vectors::mean(&self.passages);
        self.topics
            .iter()
            .map(|topic| similarity(&whole, topic))
            .collect()
    }

    /// Each topic's score for the shortlist. One close passage is enough to raise it.
    pub fn promise(&self) -> Vec<f32> {
        let promise = |(topic, whole): (&Embedding, f32)| {
            let best = best_match(topic, &self.passages);
            (whole + best) / 2.0 - CROWDING_PENALTY * self.crowding(topic)
        };
        self.topics
            .iter()
            .zip(self.closeness())
            .map(promise)
            .collect()
    }

    /// For each passage, how close it is to the nearest of some topics.
    pub fn relevance(&self, topics: &[usize]) -> Vec<f32> {
        let topics: Vec<_> = topics
            .iter()
            .map(|&topic| self.topics[topic].clone())
            .collect();
        self.passages
            .iter()
            .map(|passage| best_match(passage, &topics))
            .collect()
    }

    fn crowding(&self, topic: &Embedding) -> f32 {
        let cosines = self.topics.iter().map(|other| similarity(topic, other));
        // The nearest is the topic itself.
        let others = vectors::nearest(cosines.enumerate(), NEIGHBOURS + 1)
            .into_iter()
            .skip(1);
        others.map(|(_, cosine)| cosine).sum::<f32>() / NEIGHBOURS as f32
    }
}

fn best_match(one: &Embedding, others: &[Embedding]) -> f32 {
    let similarities = others.iter().map(|other| similarity(one, other));
    similarities.fold(-1.0, f32::max)
}

/// The indices of `scores`, highest score first.
pub fn best_first(scores: &[f32]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order
}
