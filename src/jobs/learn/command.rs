//! `jev learn`: fits a model to a question file's labels, and keeps it beside the file.

use super::{Evidence, Example, Featuriser, Goal, JudgeUse, LearnedFile, Slots, Task};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::base::{files, words};
use crate::data::labels::{LabelledSet, Labeller, Source};
use crate::engine::Context;
use crate::jobs::learn;
use crate::models::EncoderModel;
use crate::question::file::QuestionFile;
use crate::question::system_one::Entries;
use serde::Serialize;

/// How to learn. `jev label` takes the same.
#[derive(Clone, Copy)]
pub struct Method {
    /// The share of sure answers that must be right.
    pub precision: f64,
    pub encoder: EncoderModel,
    pub judge: JudgeUse,
}

impl Method {
    /// No provider is asked, so none of its settings are needed.
    pub fn settings(context: &Context) -> Result<Settings> {
        Settings::without_keys(&context.flags)
    }

    pub fn goal(self, texts_to_answer: usize) -> Goal {
        Goal {
            precision: self.precision,
            judge: self.judge,
            texts_to_answer,
        }
    }

    pub fn featuriser(self, context: &Context, settings: &Settings) -> Featuriser {
        Featuriser::new(self.encoder, settings, context.observer)
    }
}

#[derive(Serialize)]
pub struct Learning {
    /// The learned file, as it is shown.
    pub file: String,
    pub encoder: &'static str,
    /// How many texts the store of embeddings lacked.
    pub embedded: usize,
    pub questions: Entries<Evidence>,
}

pub fn run(context: &Context, source: &Source, method: Method) -> Result<Learning> {
    let file = source.file;
    let settings = Method::settings(context)?;
    let path = LearnedFile::path_for(file);
    let sent = source.binder.fields();
    let labellers = Labeller::all(&file.questions, source.labels, &[], sent)?;
    require_every_question(file, &labellers)?;
    let data = read(source, &labellers, context.observer)?;

    let mut slots = Slots::new(&file.template, Default::default());
    if let Some(record) = data.labelled.first() {
        let renamed = &source.inputs.renamed;
        let is_renamed = |slot: &String| renamed.iter().any(|(name, _)| name == slot);
        slots.hold(record.request.state(), |slot| {
            !sent.contains(slot) && !is_renamed(slot)
        });
    }
    let featuriser = method.featuriser(context, &settings);
    let mut learned = LearnedFile::new(file, method.encoder, slots.constants.clone());
    let mut questions = Vec::new();
    for (position, labeller) in labellers.iter().enumerate() {
        let task = Task::of_question(&file.questions, labeller.index)?;
        let mut examples = Vec::new();
        for (record, label) in data.labels(position) {
            if !record.request.images().is_empty() {
                return Err(Error::input("jev learns from text, not from images").hint("bind text"));
            }
            let text = slots.text(record.request.state())?;
            examples.push(Example::new(text, label.class, record.line));
        }
        note_scarce_classes(&task, &examples, context.observer);
        let trained = learn::train(&task, examples, &[], method.goal(0), &featuriser)?;
        learned.add(&task.name, trained.classifier, &trained.evidence);
        questions.push((task.name, trained.evidence));
    }
    learned.save(&path)?;
    Ok(Learning {
        file: files::shown(&path),
        encoder: method.encoder.name(),
        embedded: featuriser.embedder.misses(),
        questions: Entries(questions),
    })
}

/// `--learned` answers the whole file.
fn require_every_question(file: &QuestionFile, labellers: &[Labeller]) -> Result<()> {
    let is_labelled = |id: &str| labellers.iter().any(|known| known.question.id() == id);
    let missing: Vec<_> = file.questions.ids().filter(|id| !is_labelled(id)).collect();
    let Some(first) = missing.first() else {
        return Ok(());
    };
    let message = format!("there is no --label for {}", words::list(&missing));
    Err(Error::usage(message).hint(format!(
        "add --label {first}=COLUMN, or keep only the labelled questions in the file"
    )))
}

fn read(
    source: &Source,
    labellers: &[Labeller],
    observer: &'static dyn Observer,
) -> Result<LabelledSet> {
    let needed = Labeller::needed(labellers, source.binder.fields());
    let records = source.inputs.open(&needed, observer)?;
    for labeller in labellers {
        learn::refuse_answers(&labeller.column, &records.columns)?;
    }
    let name = source.inputs.name();
    let data = LabelledSet::read(records, &name, &source.binder, labellers, observer)?;
    if data.unreadable > 0 {
        let records = words::count(data.unreadable, "record");
        observer.note(&format!("left out {records} that could not be read"));
    }
    Ok(data)
}

fn note_scarce_classes(task: &Task, examples: &[Example], observer: &dyn Observer) {
    let mut counts = vec![0; task.classes.len()];
    for example in examples {
        counts[example.class] += 1;
    }
    let consequences = [
        (
            "no record",
            "so that answer goes by its name and description, and is never sure",
        ),
        ("only one record", "so label a few more"),
    ];
    for (count, (records, consequence)) in consequences.into_iter().enumerate() {
        let pairs = task.classes.iter().zip(&counts);
        let names: Vec<_> = pairs
            .filter(|pair| *pair.1 == count)
            .map(|pair| pair.0)
            .collect();
        if !names.is_empty() {
            let (id, names) = (&task.name, words::list(names));
            observer.note(&format!(
                "{id}: {records} is labelled {names}, {consequence}"
            ));
        }
    }
}
