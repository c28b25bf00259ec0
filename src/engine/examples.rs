//! `--examples`: each request takes along the labelled records that are nearest to it in meaning.

use crate::base::error::{Error, Result};
use crate::base::hash::{TextKey, text_key};
use crate::base::hash::{fingerprint, hex};
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::base::sync::lock;
use crate::base::words;
use crate::data::secrets;
use crate::models::{
    CachedEmbedder, Embedder, Embedding, EncoderModel, embed_all, similarity, vectors,
};
use crate::question::file::Template;
use crate::question::system_one::{Request, estimate_tokens};
use std::sync::Mutex;

/// From this cosine up a text is a near copy, whose label would give the answer away.
const NEAR_COPY: f32 = 0.95;
/// Half of what Jev takes for a state.
const MAX_TOKENS: u64 = 16_000;
const EXAMPLES_KEY: &str = "labelled_examples";
/// The key that wraps a state that is not an object.
const RECORD_KEY: &str = "text_to_judge";

/// The labelled records, each text once.
pub struct Solved {
    /// The positions of the slots that the records have a column for.
    pub slots: Vec<usize>,
    /// Each as it is sent: its slots and its answers.
    pub examples: Vec<Json>,
    /// What each is found by.
    pub texts: Vec<String>,
}

pub struct Examples {
    pub fingerprint: String,
    template: Template,
    /// The positions of the slots that the examples have a column for.
    slots: Vec<usize>,
    /// Each example as it is sent: its slots and its answers.
    solved: Vec<Json>,
    keys: Vec<TextKey>,
    embeddings: Vec<Embedding>,
    embedder: Mutex<CachedEmbedder>,
    nearest: usize,
}

impl Examples {
    pub fn refusal() -> Error {
        Error::usage("a model inside jev cannot read --examples")
            .hint("use a hosted provider, or learn from them with `jev learn`")
    }

    /// `nearest` is how many of them go with one request.
    pub fn new(
        Solved {
            slots,
            examples: mut solved,
            texts,
        }: Solved,
        nearest: usize,
        template: &Template,
        settings: &Settings,
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        let mut parts: Vec<_> = solved.iter().map(Json::as_str).collect();
        // So that sorting the file does not make a calibration stale.
        parts.sort_unstable();
        let count = nearest.to_string();
        let fingerprint = hex(&fingerprint(parts.into_iter().chain([count.as_str()]))[..8]);
        if settings.redact.or_default(true) {
            redact(&mut solved, observer);
        }
        let embedder = CachedEmbedder::new(EncoderModel::English, settings, observer);
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        Ok(Self {
            fingerprint,
            template: template.clone(),
            slots,
            solved,
            keys: texts.iter().map(|text| text_key(text)).collect(),
            embeddings: embed_all(&embedder, &texts, observer)?,
            embedder: Mutex::new(embedder),
            nearest,
        })
    }

    /// The examples for a request that has not been masked, nearest first.
    pub(super) fn near(&self, request: &Request) -> Result<Json> {
        let text = text_of(&self.template.values_in(request.state()), &self.slots);
        let own = lock(&self.embedder).embed(&[&text])?.concat();
        let key = text_key(&text);
        let cosines = self
            .embeddings
            .iter()
            .map(|other| similarity(&own, other))
            .enumerate();
        let others =
            cosines.filter(|(position, cosine)| *cosine < NEAR_COPY && self.keys[*position] != key);
        let nearest = vectors::nearest(others, self.nearest).into_iter();
        let mut room = MAX_TOKENS;
        let fits = |example: &&Json| match room.checked_sub(estimate_tokens(example.as_str())) {
            Some(left) => {
                room = left;
                true
            }
            None => false,
        };
        Ok(Json::array(
            nearest
                .map(|(position, _)| &self.solved[position])
                .filter(fits),
        ))
    }
}

/// The request with `examples` at the start of its state.
pub(super) fn beside(examples: Json, request: &Request) -> Result<Request> {
    let state = request.state();
    let own = state
        .fields()
        .unwrap_or_else(|| vec![(RECORD_KEY.to_owned(), Json::clone(state))]);
    request.with_state(Json::object(
        [(EXAMPLES_KEY.to_owned(), examples)].into_iter().chain(own),
    ))
}

/// The text by which a record with these values finds its nearest examples.
pub fn text_of(values: &[Json], slots: &[usize]) -> String {
    let filled = slots
        .iter()
        .map(|slot| &values[*slot])
        .filter(|value| !value.is_blank());
    filled.map(Json::plain).collect::<Vec<_>>().join("\n")
}

fn redact(examples: &mut [Json], observer: &dyn Observer) {
    let mut count = 0;
    for example in examples {
        let masked = secrets::redact(example);
        count += secrets::Masked::between(example.as_str(), masked.as_str()).secrets;
        *example = masked;
    }
    if count > 0 {
        observer.note(&format!(
            "masked {} in the examples",
            words::count(count, "likely secret")
        ));
    }
}
