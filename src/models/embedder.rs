//! The one way to get embeddings.

use super::sentence::SentenceEmbedder;
use super::stand_in::HashedWords;
use super::vector_store::VectorStore;
use super::{Embedding, EncoderModel};
use crate::base::error::Result;
use crate::base::observer::{Observer, Progress};
use crate::base::settings::{Settings, environment};
use crate::base::words;
use std::cell::Cell;

/// The most texts, and roughly the most bytes, that are embedded between two progress reports.
const BATCH_TEXTS: usize = 512;
const BATCH_BYTES: usize = 64 << 10;

/// How much of a text is read.
pub const MAX_CHARACTERS: usize = 20_000;

/// Turns texts into vectors, so that texts with like meanings lie close together.
pub trait Embedder: Send {
    /// An embedding for each text. For a long list, call [`embed_all`].
    fn embed(&self, texts: &[&str]) -> Result<Vec<Embedding>>;
}

/// An embedder whose results are kept in the cache folder, unless the person has turned the cache off.
pub struct CachedEmbedder {
    inner: Box<dyn Embedder>,
    version: String,
    model: EncoderModel,
    pub store: VectorStore,
    misses: Cell<usize>,
}

impl CachedEmbedder {
    /// The model is loaded only when a text is not in the store, so a rerun may load none.
    pub fn new(model: EncoderModel, settings: &Settings, observer: &'static dyn Observer) -> Self {
        let inner: Box<dyn Embedder> = match environment::stand_in_topics() {
            Some(topics) => Box::new(HashedWords {
                topics,
                dimensions: model.dimensions(),
            }),
            None => Box::new(SentenceEmbedder::new(model, settings, observer)),
        };
        Self {
            inner,
            version: Self::version(model),
            model,
            store: VectorStore::open(&settings.folders, settings.allows_cache(), observer),
            misses: Cell::new(0),
        }
    }

    /// Changes whenever the embeddings do, so that anything made from them can tell when it is stale.
    pub fn version(model: EncoderModel) -> String {
        if environment::stand_in_topics().is_some() {
            return format!("stand-in-{}", model.dimensions());
        }
        let spec = model.spec();
        format!("{}@{}+passages1+opening1", spec.name, &spec.commit[..12])
    }

    /// How many texts had to be embedded, because the store lacked them.
    pub fn misses(&self) -> usize {
        self.misses.get()
    }
}

impl Embedder for CachedEmbedder {
    fn embed(&self, texts: &[&str]) -> Result<Vec<Embedding>> {
        let texts: Vec<_> = texts
            .iter()
            .map(|text| words::first_characters(text, MAX_CHARACTERS))
            .collect();
        let compute = |missing: &[usize]| {
            let texts: Vec<_> = missing.iter().map(|position| texts[*position]).collect();
            self.misses.set(self.misses.get() + texts.len());
            self.inner.embed(&texts)
        };
        self.store
            .get_or_compute(&self.version, self.model.dimensions(), &texts, compute)
    }
}

/// The embeddings of a list of any length, with its progress shown.
pub fn embed_all(
    embedder: &dyn Embedder,
    texts: &[&str],
    observer: &'static dyn Observer,
) -> Result<Vec<Embedding>> {
    let progress = Progress::begin(observer, Some(texts.len() as u64));
    let mut embeddings = Vec::with_capacity(texts.len());
    for batch in batches(texts) {
        embeddings.extend(embedder.embed(batch)?);
        progress.advance(embeddings.len() as u64, || "texts read".into());
    }
    Ok(embeddings)
}

/// Whether texts of this number and total size fill a batch.
pub fn is_full_batch(texts: usize, bytes: usize) -> bool {
    texts >= BATCH_TEXTS || bytes >= BATCH_BYTES
}

/// Splits `texts` into batches.
fn batches<'a>(texts: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
    let (mut count, mut bytes) = (0, 0);
    texts.split_inclusive(move |text| {
        count += 1;
        bytes += text.len();
        let is_full = is_full_batch(count, bytes);
        if is_full {
            (count, bytes) = (0, 0);
        }
        is_full
    })
}
