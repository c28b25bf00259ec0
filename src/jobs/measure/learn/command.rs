//! `jev learn`: fits a model to a question file's labels, and keeps it beside the file.

use super::Pool;
use super::sample::{self, Sample};
use super::sheet::{Columns, Roles};
use super::{Evidence, Example, Featuriser, Goal, JudgeUse, LearnedFile, Slots, Task};
use crate::base::error::{Error, Result};
use crate::base::json::Entries;
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::base::{files, words};
use crate::data::cleaner::Cleaner;
use crate::data::language;
use crate::data::records::Record;
use crate::engine::Context;
use crate::jobs::measure::labels::{LabelledSet, Labeller, Source};
use crate::jobs::measure::learn;
use crate::models::EncoderModel;
use crate::question::file::QuestionFile;
use serde::Serialize;

/// Training options, shared with `jev label`.
#[derive(Clone, Copy)]
pub struct Method {
    /// The share of sure answers that must be right.
    pub precision: f64,
    /// Defaults to the large encoder, unless the input is too big.
    pub encoder: Option<EncoderModel>,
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

    pub fn featuriser(
        self,
        context: &Context,
        settings: &Settings,
        labelled: &[&str],
        unlabelled: &Sample,
    ) -> Result<Featuriser> {
        /// In bytes. The large encoder takes a few minutes over this much, on two cores.
        const MAX_LARGE_LOAD: usize = 1_000_000;
        let load = labelled.iter().copied().map(sample::load).sum::<usize>() + unlabelled.load;
        let fitting = if load <= MAX_LARGE_LOAD {
            EncoderModel::EnglishLarge
        } else {
            EncoderModel::English
        };
        let encoder = self.encoder.unwrap_or(fitting);
        let texts: Vec<_> = labelled.iter().copied().chain(unlabelled.texts()).collect();
        if encoder.reads_only_english() {
            language::require_english(&texts)?;
        }
        let cleaner = Cleaner::of(texts);
        Ok(Featuriser::new(
            encoder,
            Some(cleaner),
            settings,
            context.observer,
        ))
    }
}

#[derive(Serialize)]
pub struct Learning {
    /// The learned file's display path.
    pub file: String,
    pub encoder: &'static str,
    /// How many texts missed the embedding cache.
    pub embedded: usize,
    pub questions: Entries<Evidence>,
}

/// With `reads_tags`, a noul is yes where its id is among a cell's tags.
pub fn run(
    context: &Context,
    source: &Source,
    method: Method,
    reads_tags: bool,
) -> Result<Learning> {
    let file = source.file;
    let settings = Method::settings(context)?;
    let path = LearnedFile::path_for(file);
    let mut labellers = Labeller::all(&file.questions, source.labels, &[], source.binder.fields())?;
    for labeller in &mut labellers {
        labeller.reads_tags = reads_tags;
    }
    require_every_question(file, &labellers)?;
    let mut rest = Rest::new(source, &labellers);
    let data = read(source, &labellers, &mut rest, context.observer)?;

    let mut tasks = Vec::new();
    for (position, labeller) in labellers.iter().enumerate() {
        let task = Task::of_question(&file.questions, labeller.index)?;
        let mut examples = Vec::new();
        for (record, label) in data.labels(position) {
            if !record.request.images().is_empty() {
                return Err(Error::input("jev learns from text, not from images").hint("bind text"));
            }
            let example = Example::new(
                rest.slots.text(record.request.state())?,
                label.class,
                record.line,
            );
            examples.push(Example {
                role: rest.roles[position].1.of(record.line),
                ..example
            });
        }
        note_scarce_classes(&task, &examples, context.observer);
        tasks.push((task, examples));
    }
    let labelled: Vec<_> = data
        .labelled
        .iter()
        .flat_map(|record| rest.slots.text(record.request.state()))
        .collect();
    let labelled: Vec<_> = labelled.iter().map(|text| text.words.as_str()).collect();
    let featuriser = method.featuriser(context, &settings, &labelled, &rest.unlabelled)?;
    let texts = rest.unlabelled.texts();
    let pool = Pool {
        readings: &featuriser.read_with_progress(&texts)?,
        texts: &texts,
    };

    let mut learned = LearnedFile::new(file, &featuriser, rest.slots.constants.clone());
    let mut questions = Vec::new();
    for (task, examples) in tasks {
        let trained = learn::train(
            &task,
            examples,
            &pool,
            method.goal(rest.unlabelled.offered),
            &featuriser,
        )?;
        learned.add(&task.name, trained.classifier, &trained.evidence);
        questions.push((task.name, trained.evidence));
    }
    learned.save(&path)?;
    Ok(Learning {
        file: files::shown(&path),
        encoder: featuriser.encoder.name(),
        embedded: featuriser.embedder.misses(),
        questions: Entries(questions),
    })
}

/// The records' constants, roles and unlabelled texts, gathered as in `jev label` so that the estimates agree.
struct Rest<'a> {
    source: &'a Source<'a>,
    labellers: &'a [Labeller],
    slots: Slots,
    has_constants: bool,
    unlabelled: Sample,
    /// For each labeller.
    roles: Vec<(Columns, Roles)>,
}

impl<'a> Rest<'a> {
    fn new(source: &'a Source<'a>, labellers: &'a [Labeller]) -> Self {
        Self {
            source,
            labellers,
            slots: Slots::new(&source.file.template, Default::default()),
            has_constants: false,
            unlabelled: Sample::default(),
            roles: labellers
                .iter()
                .map(|labeller| (Columns::of("", &labeller.column), Roles::default()))
                .collect(),
        }
    }

    /// Skips unreadable records, which `LabelledSet::read` reports.
    fn visit(&mut self, record: &Record) -> Result<()> {
        let Ok(request) = self.source.binder.request(record) else {
            return Ok(());
        };
        if !std::mem::replace(&mut self.has_constants, true) {
            let is_renamed = |slot: &String| {
                self.source
                    .inputs
                    .renamed
                    .iter()
                    .any(|(name, _)| name == slot)
            };
            self.slots.hold(request.state(), |slot| {
                !self.source.binder.fields().contains(slot) && !is_renamed(slot)
            });
        }
        let mut is_blank = true;
        for (labeller, (columns, roles)) in self.labellers.iter().zip(&mut self.roles) {
            let is_labelled = !matches!(labeller.read(record), Ok(None));
            roles.add(record.origin.line, columns.role(record)?, is_labelled);
            is_blank &= !is_labelled;
        }
        if is_blank && let Ok(text) = self.slots.text(request.state()) {
            self.unlabelled.offer(text.words);
        }
        Ok(())
    }
}

/// Every question needs labels, since `--learned` answers them all.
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
    rest: &mut Rest,
    observer: &'static dyn Observer,
) -> Result<LabelledSet> {
    let needed = Labeller::needed(labellers, source.binder.fields());
    let records = source.inputs.open(&needed, observer)?;
    for labeller in labellers {
        learn::refuse_answers(&labeller.column, &records.columns)?;
    }
    let name = source.inputs.name();
    let data = LabelledSet::read(
        records,
        &name,
        &source.binder,
        labellers,
        observer,
        |record| rest.visit(record),
    )?;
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
            "so jev guesses that answer from its name and description, and is never sure of it",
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
