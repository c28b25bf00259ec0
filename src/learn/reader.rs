//! Runs the local models over texts: the encoder, and the embedded judge where it is a signal.
//!
//! A model is loaded only when a text is not in the store, so a rerun may load none.

use super::fit::matrix::Matrix;
use super::fit::{add_scaled, map_in_parallel, normalise};
use super::model::wording::Terms;
use super::model::{Classifier, Prediction, Reading};
use super::task::{Task, Text};
use super::vectors::VectorStore;
use crate::backend::local::{self, DIMENSIONS, Embedding, Encoder, EncoderModel};
use crate::error::{Error, Result};
use crate::observer::{Observer, Progress};
use crate::settings::Settings;
use crate::system_one::{Answer, Json, Reply, Request};
use std::cell::{Cell, OnceCell};

/// A long text says what it is about at its start, so its first passage counts this much beside the mean of all.
const OPENING_WEIGHT: f32 = 0.6;
/// The most texts, and about the most bytes, that are read between two reports of progress.
const BATCH_TEXTS: usize = 512;
const BATCH_BYTES: usize = 64 << 10;
const JUDGE_BATCH_TEXTS: usize = 32;
/// The judge's probabilities have four decimals, and it is never as sure as they say.
const LEAST_OPINION: f32 = 1e-3;

pub struct Reader {
    pub encoder: EncoderModel,
    pub observer: &'static dyn Observer,
    models: local::Store,
    loaded: OnceCell<Encoder>,
    store: VectorStore,
    embedded: Cell<usize>,
}

impl Reader {
    /// Results come from and go to the store in the cache folder, unless the cache is turned off.
    pub fn new(
        encoder: EncoderModel,
        settings: &Settings,

        observer: &'static dyn Observer,
    ) -> Self {
        Self {
            encoder,
            observer,
            models: local::Store::new(settings, observer),
            loaded: OnceCell::new(),
            store: VectorStore::open(&settings.folders, settings.allows_cache(), observer),
            embedded: Cell::new(0),
        }
    }

    /// Changes whenever the embeddings do.
    pub fn version(encoder: EncoderModel) -> String {
        format!("{}+opening1", encoder.version())
    }

    /// How many texts the encoder has had to read, because the store lacked them.
    pub fn texts_embedded(&self) -> usize {
        self.embedded.get()
    }

    /// Each text's embedding. Call it on [`batches`] of a long list.
    pub fn embed(&self, texts: &[&str]) -> Result<Vec<Embedding>> {
        let compute = |missing: &[usize]| {
            let texts: Vec<_> = missing.iter().map(|position| texts[*position]).collect();
            self.embedded.set(self.embedded.get() + texts.len());
            let passages = self.load_encoder()?.embed_passages(&texts)?;
            Ok(passages.iter().map(|passages| pool(passages)).collect())
        };
        let model = Self::version(self.encoder);
        let vectors = self
            .store
            .get_or_compute(&model, DIMENSIONS, texts, compute)?;
        let to_array = |vector: &Vec<f32>| std::array::from_fn(|index| vector[index]);
        Ok(vectors.iter().map(to_array).collect())
    }

    fn load_encoder(&self) -> Result<&Encoder> {
        if let Some(encoder) = self.loaded.get() {
            return Ok(encoder);
        }
        let encoder = Encoder::open(self.encoder, &self.models)?;
        Ok(self.loaded.get_or_init(|| encoder))
    }

    pub fn read(&self, texts: &[&str]) -> Result<Vec<Reading>> {
        let terms = map_in_parallel(texts, |text| Terms::of(text));
        let pairs = self.embed(texts)?.into_iter().zip(terms);
        let reading = |(embedding, terms)| Reading { embedding, terms };
        Ok(pairs.map(reading).collect())
    }

    pub fn read_with_progress(&self, texts: &[&str]) -> Result<Vec<Reading>> {
        let progress = Progress::begin(self.observer, Some(texts.len() as u64));
        let mut readings = Vec::with_capacity(texts.len());
        for batch in batches(texts) {
            readings.extend(self.read(batch)?);
            progress.advance(readings.len() as u64, || "texts read".into());
        }
        Ok(readings)
    }

    /// `classifier`'s answer for each text, of which `readings` are the readings.
    pub fn predict(
        &self,
        task: &Task,
        classifier: &Classifier,
        texts: &[Text],
        readings: &[Reading],
    ) -> Result<Vec<Prediction>> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let mut opinions = None;
        if classifier.consults_judge() {
            opinions = Some(self.opinions(task, &texts.iter().collect::<Vec<_>>())?);
        }
        let readings: Vec<_> = readings.iter().collect();
        Ok(classifier.predict(task.kind, &readings, opinions))
    }

    pub fn opinions_with_progress(&self, task: &Task, texts: &[&Text]) -> Result<Matrix> {
        let progress = Progress::begin(self.observer, Some(texts.len() as u64));
        let mut all = Matrix::zeros(0, task.classes.len());
        for batch in texts.chunks(JUDGE_BATCH_TEXTS) {
            all.values.extend(self.opinions(task, batch)?.values);
            progress.advance(all.shape()[0] as u64, || "read by the judge".into());
        }
        Ok(all)
    }

    /// The log of the probability that the embedded judge gives each class of each text.
    fn opinions(&self, task: &Task, texts: &[&Text]) -> Result<Matrix> {
        let Some(question) = &task.question else {
            let message = format!("`{}` has too many classes for the judge", task.name);
            return Err(Error::usage(message).hint("leave out --judge"));
        };
        let state = |text: &&Text| {
            text.state
                .clone()
                .unwrap_or_else(|| Json::text(&text.words))
        };
        let states: Vec<_> = texts.iter().map(state).collect();
        let compute = |missing: &[usize]| {
            let request = |index: &usize| Request::new(states[*index].clone(), question.clone());
            let replies = self.ask_judge(missing.iter().map(request).collect::<Result<_>>()?)?;
            let answers = replies.iter().flat_map(|reply| &reply.answers);
            Ok(answers.map(probabilities).collect())
        };
        let model = format!("{} {}", local::MODEL, question.wire().as_str());
        let keys: Vec<_> = states.iter().map(Json::as_str).collect();
        let classes = task.classes.len();
        let rows = self.store.get_or_compute(&model, classes, &keys, compute)?;
        let mut opinions = Matrix::from_rows(rows, classes);
        for value in &mut opinions.values {
            *value = (*value + LEAST_OPINION).ln();
        }
        Ok(opinions)
    }

    /// All at once, so that the judge can batch them.
    fn ask_judge(&self, requests: Vec<Request>) -> Result<Vec<Reply>> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let runtime = runtime.map_err(|cause| Error::io("start the embedded judge", cause))?;
        let start = |request: Request| {
            let models = self.models.clone();
            runtime.spawn(async move { local::ask_judge(&models, &request).await })
        };
        let tasks: Vec<_> = requests.into_iter().map(start).collect();
        let finish = |task| match runtime.block_on(task) {
            Ok(reply) => reply,
            Err(cause) => Err(Error::io("run the embedded judge", cause)),
        };
        tasks.into_iter().map(finish).collect()
    }
}

/// Whether texts of this number and total size are enough to read at once.
pub fn is_full_batch(texts: usize, bytes: usize) -> bool {
    texts >= BATCH_TEXTS || bytes >= BATCH_BYTES
}

/// `texts` in runs that each take a moment to read.
pub fn batches<'a>(texts: &'a [&'a str]) -> impl Iterator<Item = &'a [&'a str]> {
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

fn pool(passages: &[Embedding]) -> Vec<f32> {
    let mut pooled = vec![0.0; DIMENSIONS];
    for passage in passages {
        add_scaled(&mut pooled, 1.0, passage);
    }
    normalise(&mut pooled);
    if let [opening, _, ..] = passages {
        add_scaled(&mut pooled, OPENING_WEIGHT, opening);
        normalise(&mut pooled);
    }
    pooled
}

fn probabilities(answer: &Answer) -> Vec<f32> {
    match answer {
        Answer::Noul(yes) => vec![1.0 - *yes as f32, *yes as f32],
        answer => answer.probabilities().iter().map(|p| *p as f32).collect(),
    }
}
