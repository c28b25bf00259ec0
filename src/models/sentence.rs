//! The sentence encoder as an [`Embedder`].

use super::vectors::{add_scaled, mean, normalise};
use super::{Embedder, Embedding, Encoder, EncoderModel, Store};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use std::cell::OnceCell;

/// The first passage's weight, added to the mean of all, since a long text states its subject first.
const OPENING_WEIGHT: f32 = 0.6;

/// Loads its model at the first text.
pub struct SentenceEmbedder {
    model: EncoderModel,
    store: Store,
    loaded: OnceCell<Encoder>,
}

impl SentenceEmbedder {
    pub fn new(model: EncoderModel, settings: &Settings, observer: &'static dyn Observer) -> Self {
        Self {
            model,
            store: Store::new(settings, observer),
            loaded: OnceCell::new(),
        }
    }

    fn encoder(&self) -> Result<&Encoder> {
        if let Some(encoder) = self.loaded.get() {
            return Ok(encoder);
        }
        let encoder = Encoder::open(self.model, &self.store)?;
        Ok(self.loaded.get_or_init(|| encoder))
    }
}

impl Embedder for SentenceEmbedder {
    fn embed(&self, texts: &[&str]) -> Result<Vec<Embedding>> {
        let passages = self.encoder()?.embed_passages(texts)?;
        Ok(passages.iter().map(|passages| pool(passages)).collect())
    }
}

fn pool(passages: &[Embedding]) -> Embedding {
    let mut pooled = mean(passages);
    if let [opening, _, ..] = passages {
        add_scaled(&mut pooled, OPENING_WEIGHT, opening);
        normalise(&mut pooled);
    }
    pooled
}
