//! Turns texts into the classifier's inputs: embeddings, terms and the embedded judge's probabilities.

use super::fit::matrix::Matrix;
use super::model::tf_idf::Terms;
use super::model::{Classifier, Prediction, Reading};
use super::task::{Task, Text};
use crate::base::error::{Error, Result};
use crate::base::hash::{TextKey, text_key};
use crate::base::json::Json;
use crate::base::observer::{Observer, Progress};
use crate::base::settings::Settings;
use crate::base::words::{self, first_characters};
use crate::data::cleaner::Cleaner;
use crate::data::language::is_in_other_script;
use crate::engine::backend::local;
use crate::models::vectors::map_in_parallel;
use crate::models::{
    CachedEmbedder, Embedder, Embedding, EncoderModel, MAX_CHARACTERS, Store, embed_all,
};
use crate::question::system_one::{Answer, Request};
use std::cell::RefCell;
use std::collections::HashSet;

const JUDGE_BATCH_TEXTS: usize = 32;
/// Added to the judge's probabilities, which are rounded and overconfident.
const LEAST_OPINION: f32 = 1e-3;

pub struct Featuriser {
    pub encoder: EncoderModel,
    pub observer: &'static dyn Observer,
    pub embedder: CachedEmbedder,
    /// `None` for a version 1 learned file.
    pub cleaner: Option<Cleaner>,
    /// How much of a text the encoder is given.
    pub max_characters: usize,
    /// The texts that were longer than that.
    cut: RefCell<HashSet<TextKey>>,
    models: Store,
}

impl Drop for Featuriser {
    fn drop(&mut self) {
        if let count @ 1.. = self.cut.borrow().len() {
            let texts = words::count(count, "text");
            self.observer.note(&format!(
                "only the first {} characters were read of {texts}",
                self.max_characters
            ));
        }
    }
}

impl Featuriser {
    pub fn new(
        encoder: EncoderModel,
        cleaner: Option<Cleaner>,
        settings: &Settings,

        observer: &'static dyn Observer,
    ) -> Self {
        Self {
            encoder,
            cleaner,
            observer,
            embedder: CachedEmbedder::new(encoder, settings, observer),
            max_characters: MAX_CHARACTERS,
            cut: RefCell::default(),
            models: Store::new(settings, observer),
        }
    }

    pub fn read(&self, texts: &[&str]) -> Result<Vec<Reading>> {
        self.read_by(texts, |clean| self.embedder.embed(clean))
    }

    pub fn read_with_progress(&self, texts: &[&str]) -> Result<Vec<Reading>> {
        self.read_by(texts, |clean| {
            embed_all(&self.embedder, clean, self.observer)
        })
    }

    /// Embeds the cleaned text. Terms use the raw text, since boilerplate may predict the label.
    fn read_by(
        &self,
        texts: &[&str],
        embed: impl FnOnce(&[&str]) -> Result<Vec<Embedding>>,
    ) -> Result<Vec<Reading>> {
        let cleaner = &self.cleaner;
        let clean = map_in_parallel(texts, |text| {
            cleaner
                .as_ref()
                .map_or_else(|| (*text).to_owned(), |cleaner| cleaner.clean(text))
        });
        let read: Vec<_> = clean
            .iter()
            .map(|text| first_characters(text, self.max_characters))
            .collect();
        let cut = clean
            .iter()
            .zip(&read)
            .filter(|(whole, read)| read.len() < whole.len());
        self.cut
            .borrow_mut()
            .extend(cut.map(|(whole, _)| text_key(whole)));
        let embeddings = embed(&read)?;
        let terms = map_in_parallel(texts, |text| {
            Terms::of(first_characters(text, MAX_CHARACTERS))
        });
        Ok(embeddings
            .into_iter()
            .zip(terms)
            .map(|(embedding, terms)| Reading { embedding, terms })
            .collect())
    }

    /// Classifies `texts`. `readings` must be in the same order.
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
        let mut predictions = classifier.predict(task.kind, &readings, opinions);
        for (prediction, text) in predictions.iter_mut().zip(texts) {
            if self.encoder.reads_only_english() && is_in_other_script(&text.words) {
                prediction.is_sure = false;
                self.observer.note(
                    "texts in other scripts are never sure; --encoder multilingual reads them",
                );
            }
        }
        Ok(predictions)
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
                .unwrap_or_else(|| Json::text(first_characters(&text.words, MAX_CHARACTERS)))
        };
        let states: Vec<_> = texts.iter().map(state).collect();
        let compute = |missing: &[usize]| {
            let request = |index: &usize| Request::new(states[*index].clone(), question.clone());
            let requests: Vec<_> = missing.iter().map(request).collect::<Result<_>>()?;
            let replies = local::ask_judge(&self.models, &requests)?;
            let answers = replies.iter().flat_map(|reply| &reply.answers);
            Ok(answers.map(|own| probabilities(own)).collect())
        };
        let model = format!("{} {}", local::MODEL, question.wire().as_str());
        let keys: Vec<_> = states.iter().map(Json::as_str).collect();
        let classes = task.classes.len();
        let rows = self
            .embedder
            .store
            .get_or_compute(&model, classes, &keys, compute)?;
        let mut opinions = Matrix::from_rows(rows, classes);
        for value in &mut opinions.values {
            *value = (*value + LEAST_OPINION).ln();
        }
        Ok(opinions)
    }
}

fn probabilities(answer: &Answer) -> Vec<f32> {
    match answer {
        Answer::Noul(yes) => vec![1.0 - *yes as f32, *yes as f32],
        answer => answer.probabilities().iter().map(|p| *p as f32).collect(),
    }
}
