//! `jev label`: learns from the filled cells of a column, and fills in the rest.

mod sheet;

use super::Evidence;
use super::command::Method;
use super::sheet::{Columns, Edit, Filler, Filling, Labels, Ledger, Picker, Status, Suggestion};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::words;
use crate::data::destination::Destination;
use crate::data::records::Inputs;
use crate::engine::Context;
use crate::jobs::learn;
use serde::Serialize;
use sheet::Sheet;
use std::collections::HashMap;
use std::io::Write;

pub struct Options {
    pub inputs: Inputs,
    /// The column of text, or several joined with commas.
    pub text: String,
    pub label: String,
    pub output: Option<Output>,
    /// How many rows to suggest for labelling.
    pub next: usize,
    pub method: Method,
}

/// Where the rows go.
pub enum Output {
    File(Destination),
    /// As CSV, or as JSONL if that is what was read.
    Stream(Box<dyn Write + Send>),
}

#[derive(Serialize)]
pub struct Labelling {
    pub rows: usize,
    #[serde(flatten)]
    pub counts: Counts,
    pub categories: Vec<Category>,
    #[serde(flatten)]
    pub evidence: Evidence,
    pub edits: Vec<Edit>,
    pub next: Vec<Suggestion>,
    pub encoder: &'static str,
    /// How many texts the store of embeddings lacked.
    pub embedded: usize,
    /// What a person calls a row's number in this input: `row` or `line`.
    #[serde(skip)]
    pub place: &'static str,
}

/// Rows by their status.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub given: usize,
    pub sure: usize,
    pub unsure: usize,
}

impl Counts {
    fn add(&mut self, status: Status) {
        match status {
            Status::Given => self.given += 1,
            Status::Sure => self.sure += 1,
            Status::Unsure => self.unsure += 1,
        }
    }
}

#[derive(Serialize)]
pub struct Category {
    pub category: String,
    #[serde(flatten)]
    pub counts: Counts,
    pub precision: Option<f64>,
    pub recall: Option<f64>,
}

pub fn run(context: &Context, options: Options) -> Result<Labelling> {
    let observer = context.observer;
    let settings = Method::settings(context)?;
    let sheet = Sheet::open(&options, observer)?;
    let columns = &sheet.columns;
    let format = sheet.output_format(options.output.as_ref())?;

    let mut ledger = Ledger::open(&settings.folders, &columns.label)?;
    let name = options.inputs.name();
    let labels = Labels::gather(sheet.rows()?, &name, columns, &mut ledger, observer)?;
    let picker = Picker::new(
        options.next,
        labels.examples.iter().map(|example| example.key),
    );
    let goal = options.method.goal(labels.rows - labels.examples.len());
    let featuriser = options.method.featuriser(context, &settings);
    let trained = learn::train(
        &labels.task,
        labels.examples,
        &labels.unlabelled,
        goal,
        &featuriser,
    )?;
    let filler = Filler {
        task: &labels.task,
        categories: &labels.categories,
        classifier: &trained.classifier,
        featuriser: &featuriser,
        ledger: &mut ledger,
        picker,
    };
    let filling = filler.fill(sheet.rows()?, labels.rows)?;
    let embedded = featuriser.embedder.misses();
    drop(featuriser);

    ledger.save()?;
    if let Some(output) = options.output {
        sheet.write(output, format, &filling, options.next > 0)?;
    }
    note_oddities(&filling, &sheet, observer);
    let (counts, categories) = count(&filling, &trained.evidence);
    Ok(Labelling {
        rows: filling.rows.len(),
        counts,
        categories,
        evidence: trained.evidence,
        edits: filling.edits,
        next: filling.next,
        encoder: options.method.encoder.name(),
        embedded,
        place: sheet.place(),
    })
}

fn count(filling: &Filling, evidence: &Evidence) -> (Counts, Vec<Category>) {
    let mut all = Counts::default();
    let mut by_answer: HashMap<&str, Counts> = HashMap::new();
    for row in &filling.rows {
        all.add(row.status);
        by_answer.entry(&row.answer).or_default().add(row.status);
    }
    let categories = evidence.by_class.iter().map(|figures| Category {
        counts: by_answer.remove(figures.class.as_str()).unwrap_or_default(),
        category: figures.class.clone(),
        precision: figures.precision,
        recall: figures.recall,
    });
    (all, categories.collect())
}

fn note_oddities(filling: &Filling, sheet: &Sheet, observer: &dyn Observer) {
    let Columns { text, label, added } = &sheet.columns;
    if filling.without_text > 0 {
        let rows = words::count(filling.without_text, "row");
        observer.note(&format!("no answer for {rows} with nothing in `{text}`"));
    }
    if filling.doubtful_changes > 0 {
        observer.note(&format!(
        "{} in jev's columns changed, and this machine has no record that jev wrote them; if someone typed them, they are still in the input, or in its copy",
        words::count(filling.doubtful_changes, "cell")
    ));
    }
    if let Some(first) = filling.edits.first() {
        observer.note(&format!(
            "`{}` was edited in {}, first on {} {} (`{}`); jev learns only from `{label}`, so type corrections there",
            added[0],
            words::count(filling.edits.len(), "row"),
            sheet.place(),
            first.line,
            words::clip(&first.typed, 60),
        ));
    }
}
