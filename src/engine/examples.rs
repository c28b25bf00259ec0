//! `--examples`: each request takes along the labelled records that are nearest to it in meaning.

use crate::base::error::{Error, Result};
use crate::base::hash::{fingerprint, hex};
use crate::base::json::Json;
use crate::base::observer::{Observer, Silent};
use crate::base::settings::Settings;
use crate::base::sync::lock;
use crate::base::words;
use crate::data::labels::Labeller;
use crate::data::labels::repeats::{TextKey, text_key};
use crate::data::records::{Inputs, Record};
use crate::data::secrets;
use crate::models::{
    CachedEmbedder, Embedder, Embedding, EncoderModel, embed_all, similarity, vectors,
};
use crate::question::file::{QuestionFile, Template};
use crate::question::system_one::{Request, estimate_tokens};
use std::collections::HashSet;
use std::sync::Mutex;

/// From this cosine up a text is a near copy, whose label would give the answer away.
const NEAR_COPY: f32 = 0.95;
/// Half of what Jev takes for a state.
const MAX_TOKENS: u64 = 16_000;
const EXAMPLES_KEY: &str = "labelled_examples";
/// The key that wraps a state that is not an object.
const RECORD_KEY: &str = "text_to_judge";

pub struct Source<'a> {
    pub inputs: Inputs,
    /// Each is `COLUMN` or `ID=COLUMN`.
    pub labels: &'a [String],
    /// How many examples go with one request.
    pub nearest: usize,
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

    pub fn load(
        file: &QuestionFile,
        source: &Source,
        settings: &Settings,
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        let (slots, fields): (Vec<_>, Vec<_>) = columns(file, &source.inputs)?.into_iter().unzip();
        let labellers = Labeller::all(&file.questions, source.labels, &[], &fields)?;
        let records = source
            .inputs
            .open(&Labeller::needed(&labellers, &fields), observer)?;
        let (mut solved, mut texts, mut known) = (Vec::new(), Vec::new(), HashSet::new());
        for record in records.stream {
            let record = record?;
            let example = read(&record, file, &slots, &fields, &labellers);
            if let Some((example, text)) = example.map_err(|error| error.context(&record.origin))?
                && known.insert(text_key(&text))
            {
                solved.push(example);
                texts.push(text);
            }
        }
        if solved.is_empty() {
            let message = format!("{} has no labelled record", source.inputs.name());
            return Err(Error::input(message).hint("check --examples and --label"));
        }
        let mut parts: Vec<_> = solved.iter().map(Json::as_str).collect();
        // So that sorting the file does not make a calibration stale.
        parts.sort_unstable();
        let nearest = source.nearest.to_string();
        let fingerprint = hex(&fingerprint(parts.into_iter().chain([nearest.as_str()]))[..8]);
        if settings.redact.or_default(true) {
            redact(&mut solved, observer);
        }
        let embedder = CachedEmbedder::new(EncoderModel::English, settings, observer);
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        Ok(Self {
            fingerprint,
            template: file.template.clone(),
            slots,
            solved,
            keys: texts.iter().map(|text| text_key(text)).collect(),
            embeddings: embed_all(&embedder, &texts, observer)?,
            embedder: Mutex::new(embedder),
            nearest: source.nearest,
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

/// Each slot that the file of examples can fill, with its field: the one that `--column` names, or else the slot's own name.
fn columns(file: &QuestionFile, inputs: &Inputs) -> Result<Vec<(usize, String)>> {
    if !inputs.can_be_read_again() {
        return Err(
            Error::usage(format!("--examples: {} is not a file", inputs.name()))
                .hint("check the path"),
        );
    }
    let (mut found, mut refusal) = (Vec::new(), None);
    for (position, slot) in file.template.slots().iter().enumerate() {
        let renamed = inputs.renamed.iter().filter(|(name, _)| name == slot);
        for field in renamed.map(|(_, field)| field).chain([slot]) {
            match inputs.open(std::slice::from_ref(field), &Silent) {
                Ok(_) => {
                    found.push((position, field.clone()));
                    break;
                }
                Err(error) => drop(refusal.get_or_insert(error)),
            }
        }
    }
    match refusal {
        Some(error) if found.is_empty() => Err(error.context("--examples")),
        _ => Ok(found),
    }
}

/// A record as an example, with the text to embed. `None` if it has no label or no text.
fn read(
    record: &Record,
    file: &QuestionFile,
    slots: &[usize],
    fields: &[String],
    labellers: &[Labeller],
) -> Result<Option<(Json, String)>> {
    if let Some(problem) = &record.problem {
        return Err(problem.clone());
    }
    let mut answers = Vec::new();
    for labeller in labellers {
        let name = if file.questions.len() == 1 {
            "answer".to_owned()
        } else {
            format!("answer to: {}", labeller.question.instructions().plain())
        };
        let label = labeller.read(record)?;
        answers.extend(
            label.map(|label| (name, Json::text(&labeller.question.classes()[label.class]))),
        );
    }
    let null = Json::null();
    let mut values = vec![&null; file.template.slots().len()];
    for (slot, field) in slots.iter().zip(fields) {
        values[*slot] = record.value(field).unwrap_or(&null);
    }
    // Through the template, so that `max_words` holds for an example too.
    let values = file.template.values_in(&file.template.fill(&values));
    let text = text_of(&values, slots);
    if answers.is_empty() || text.is_empty() {
        return Ok(None);
    }
    let own = slots
        .iter()
        .map(|slot| (file.template.slots()[*slot].clone(), values[*slot].clone()));
    Ok(Some((Json::object(own.chain(answers)), text)))
}

fn text_of(values: &[Json], slots: &[usize]) -> String {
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
