//! `jev label`: learns from the filled cells of a column, and fills in the rest.

mod answers;
pub mod counts;
mod input;
pub mod interview;
mod workbook;

use super::command::Method;
use super::shares::{Basis, Breakdown, Tally};
use super::sheet::codebook::Code;
use super::sheet::{
    Categories, Chooser, Cluster, Columns, Edit, Filler, Filling, Labels, OldLedger, Picks,
    Suggestion,
};
use super::tag_sets::TagSets;
use super::train::Trained;
use super::{Evidence, Featuriser, Pool, Role, Task};
use crate::base::error::{Error, Result};
use crate::base::hash::text_key;
use crate::base::json::Entries;
use crate::base::observer::{Observer, Silent};
use crate::base::settings::Settings;
use crate::base::words;
use crate::data::destination::Destination;
use crate::data::records::Inputs;
use crate::engine::Context;
use crate::jobs::measure::learn;
use crate::models::EncoderModel;
use answers::Answers;
use counts::{Category, Counts};
use input::Input;
use interview::Person;
use serde::Serialize;
use std::io::Write;

pub struct Options {
    pub inputs: Inputs,
    /// Other files to learn from.
    pub other_files: Vec<Inputs>,
    pub codebook: Vec<Code>,
    /// The column to break the shares down by.
    pub by: Option<String>,
    /// The column of text, or several joined with commas.
    pub text: String,
    pub label: String,
    pub has_tags: bool,
    /// The values that mean no label.
    pub blanks: Vec<String>,
    /// How many rows to suggest for labelling, and how many more to draw at random.
    pub next: usize,
    pub check: usize,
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
    pub shares: Basis,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<Breakdown>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag_sets: Option<TagSets>,
    /// `None` with tags, or with too few labels to learn from.
    #[serde(flatten)]
    pub evidence: Option<Evidence>,
    pub tags: Entries<Evidence>,
    /// Rows that fit no category.
    pub cluster: Option<Cluster>,
    pub edits: Vec<Edit>,
    pub next: Vec<Suggestion>,
    pub encoder: &'static str,
    /// How many texts missed the embedding cache.
    pub embedded: usize,
    /// The word for a position in this input: `row` or `line`.
    #[serde(skip)]
    pub place: &'static str,
}

/// With a `person`, it first asks for labels.
pub fn run(
    context: &Context,
    options: &Options,
    output: Option<Output>,
    person: Option<&mut dyn Person>,
) -> Result<Labelling> {
    let observer = context.observer;
    let settings = Method::settings(context)?;
    let asks_for_labels = person.is_some() || options.next + options.check > 0;
    let mut input = Input::open(
        &options.inputs,
        options,
        asks_for_labels || !options.other_files.is_empty() || !options.codebook.is_empty(),
        observer,
    )?;
    input.break_down_by(options.by.as_deref())?;
    if person.is_some() {
        input.check_labels_can_be_written()?;
    }
    let format = input.output_format(output.as_ref())?;
    recall(
        &mut input,
        options,
        output.as_ref(),
        person.is_some(),
        &settings,
    )?;
    let mut labels = gather(&input, options, observer)?;
    check_there_is_work(&labels, &input, options, asks_for_labels)?;

    // Sheets without marks were labelled with the small encoder. Reusing it makes edits easier to detect.
    let encoder = options
        .method
        .encoder
        .or(labels.lacks_marks.then_some(EncoderModel::English));
    let labelled: Vec<_> = labels
        .labelled
        .iter()
        .map(|row| row.text.as_str())
        .collect();
    let featuriser = Method {
        encoder,
        ..options.method
    }
    .featuriser(context, &settings, &labelled, &labels.unlabelled)?;
    if let Some(person) = person {
        let texts = labels.unlabelled.texts();
        let pool = Pool {
            readings: &featuriser.read_with_progress(&texts)?,
            texts: &texts,
        };
        if let Some(chooser) = chooser(&labels, &pool, &featuriser)? {
            interview::run(
                person,
                chooser,
                &pool,
                &labels,
                &input.columns,
                &mut input.answers,
            )?;
        }
        labels = gather(&input, options, observer)?;
    }

    let columns = &input.columns;
    let categories = labels.categories(columns)?;
    labels.note_oddities(&categories, observer);
    let texts = labels.unlabelled.texts();
    let readings = featuriser.read_with_progress(&texts)?;
    let pool = Pool {
        texts: &texts,
        readings: &readings,
    };
    let models = learn_all(
        &labels,
        &categories,
        columns,
        &pool,
        options.method,
        &featuriser,
    )?;
    let cluster = models
        .first()
        .and_then(|(_, model)| Cluster::find(&pool, &model.outliers));
    let picks = pick(&labels, &pool, options, &featuriser)?;
    drop(readings);

    let ledger = input.ledger.as_ref();
    let tag_sets = columns
        .has_tags
        .then(|| TagSets::prove(&models, options.method.precision))
        .flatten();
    let mut filler = Filler {
        tag_sets: tag_sets.as_ref(),
        tally: Tally::new(&models, &labels, &categories, options.by.is_some()),
        columns,
        categories: &categories,
        models: &models,
        featuriser: &featuriser,
        renames: &labels.renames,
        ledger,
        picks,
    };
    let filling = filler.fill(input.rows()?, labels.rows)?;
    let shares = filler.tally.shares(&categories.names);
    let (encoder, embedded) = (featuriser.encoder.name(), featuriser.embedder.misses());
    drop(featuriser);
    let (counts, categories) = counts::count(&filling, &categories, &models, &shares);
    if let Some(output) = output {
        input.write(output, format, &filling, &categories)?;
    }
    note_oddities(&filling, counts.unreadable, &input, observer);
    let mut evidence: Vec<_> = models
        .into_iter()
        .map(|(task, model)| (task.name, model.evidence))
        .collect();
    Ok(Labelling {
        rows: filling.rows.len(),
        counts,
        categories,
        shares: shares.basis,
        by: shares.by,
        tag_sets,
        evidence: evidence
            .pop_if(|_| !columns.has_tags)
            .map(|(_, evidence)| evidence),
        tags: Entries(evidence),
        cluster,
        edits: filling.edits,
        next: filling.next,
        encoder,
        embedded,
        place: input.place(),
    })
}

/// Loads the saved answers of earlier runs, so that they fill the rows that are still blank.
fn recall(
    input: &mut Input,
    options: &Options,
    output: Option<&Output>,
    is_interactive: bool,
    settings: &Settings,
) -> Result<()> {
    if input.is_earlier_output {
        input.ledger = OldLedger::open(&settings.folders, &input.columns.label)?;
    }
    let Some(Output::File(destination)) = output else {
        return Ok(());
    };
    input.answers = Answers::beside(destination.path(), &input.columns)?;
    if is_interactive && destination.has_contents() && !input.is_the_input(destination.path()) {
        // Resume from the earlier output. If the file is something else, leave it unread.
        let earlier = Inputs {
            paths: vec![destination.path().to_owned()],
            worksheet: None,
            format: None,
            encoding: None,

            ..options.inputs.clone()
        };
        if let Ok(earlier) = Input::open(&earlier, options, false, &Silent) {
            for row in earlier.rows()? {
                input.answers.recall(row?);
            }
        }
    }
    Ok(())
}

fn gather(input: &Input, options: &Options, observer: &'static dyn Observer) -> Result<Labels> {
    let mut labels = Labels::gather(input.rows()?)?;
    for file in &options.other_files {
        labels.borrow(Input::open(file, options, false, observer)?.rows()?)?;
    }
    labels.add_codebook(&options.codebook);
    Ok(labels)
}

fn can_learn(categories: &Categories, columns: &Columns) -> bool {
    categories.names.len() >= if columns.has_tags { 1 } else { 2 }
}

/// Fails if there is nothing to learn or label, before any model is loaded.
fn check_there_is_work(
    labels: &Labels,
    input: &Input,
    options: &Options,
    asks_for_labels: bool,
) -> Result<()> {
    let (name, Columns { text, label, .. }) = (options.inputs.name(), &input.columns);
    let categories = labels.categories(&input.columns)?;
    if let Some(problem) = labels
        .first_problem
        .as_ref()
        .filter(|_| labels.labelled.is_empty() && !asks_for_labels)
    {
        return Err(problem.clone());
    }
    let (message, hint) = match &categories.names[..] {
        _ if labels.labelled.is_empty() && labels.unlabelled.offered == 0 => (
            format!("{name} has no row with text in `{text}`"),
            "check --text",
        ),
        [] if !asks_for_labels => (
            format!("{name} has no row with text in `{text}` and a label in `{label}`"),
            "add --interactive or --next 30 to begin",
        ),
        [only] if !asks_for_labels && !input.columns.has_tags => (
            format!("every label for `{label}` is `{only}`"),
            "label some texts that are something else",
        ),
        _ if labels.unlabelled.offered == 0
            && !input.is_earlier_output
            && input.answers.is_empty() =>
        {
            (
                format!("there is nothing to label, since no cell of `{label}` is blank"),
                "empty the cells to be filled, or name the value that means blank, as in --blank=-1",
            )
        }
        _ => return Ok(()),
    };
    Err(Error::input(message).hint(hint))
}

fn learn_all(
    labels: &Labels,
    categories: &Categories,
    columns: &Columns,
    pool: &Pool,
    method: Method,
    featuriser: &Featuriser,
) -> Result<Vec<(Task, Trained)>> {
    if !can_learn(categories, columns) {
        return Ok(Vec::new());
    }
    let tasks = labels.tasks(columns, categories);
    let goal = method.goal(labels.unlabelled.offered + (tasks.len() - 1) * labels.rows);
    let mut models = Vec::new();
    for (position, task) in tasks.into_iter().enumerate() {
        let examples = labels.examples(
            &task,
            categories,
            columns.has_tags.then_some(position),
            featuriser.observer,
        );
        let model = learn::train(&task, examples, pool, goal, featuriser)?;
        models.push((task, model));
    }
    Ok(models)
}

/// A chooser over the pool, given the labels so far.
fn chooser(labels: &Labels, pool: &Pool, featuriser: &Featuriser) -> Result<Option<Chooser>> {
    let Some(mut chooser) = Chooser::new(pool.readings) else {
        return Ok(None);
    };
    let texts: Vec<_> = labels
        .labelled
        .iter()
        .map(|row| row.text.as_str())
        .collect();
    let readings = featuriser.read_with_progress(&texts)?;
    chooser.learn(
        &readings
            .iter()
            .zip(labels.labelled.iter().map(|row| &row.names[..]))
            .collect::<Vec<_>>(),
    );
    Ok(Some(chooser))
}

/// Picks rows to label: unfinished checks, new checks, then the most informative.
fn pick(labels: &Labels, pool: &Pool, options: &Options, featuriser: &Featuriser) -> Result<Picks> {
    let mut picks = Picks::new();
    let add = |picks: &mut Picks, text: &str, role| {
        let place = picks.len() as u64 + 1;
        picks.entry(text_key(text)).or_insert((place, role));
    };
    for text in &labels.drawn {
        add(&mut picks, text, Role::Check);
    }
    // The pool is in hash order, so this is random.
    for text in pool.texts {
        if picks.len() < options.check {
            add(&mut picks, text, Role::Check);
        }
    }
    if options.next > 0
        && let Some(mut chooser) = chooser(labels, pool, featuriser)?
    {
        for row in
            (0..pool.texts.len()).filter(|row| picks.contains_key(&text_key(pool.texts[*row])))
        {
            chooser.set_aside(row);
        }
        for row in chooser.choose(options.next) {
            add(&mut picks, pool.texts[row], Role::Picked);
        }
    }
    Ok(picks)
}

fn note_oddities(filling: &Filling, unreadable: usize, input: &Input, observer: &dyn Observer) {
    let Columns {
        text, label, added, ..
    } = &input.columns;
    if let Some(first) = &filling.first_problem {
        let rows = words::count(unreadable, "row");
        observer.note(&format!(
            "{rows} could not be read, and got the status `unreadable`; the first is {}",
            first.explained()
        ));
    }
    if filling.without_text > unreadable {
        let rows = words::count(filling.without_text - unreadable, "row");
        observer.note(&format!("no answer for {rows} with nothing in `{text}`"));
    }
    if filling.doubtful_changes > 0 {
        observer.note(&format!(
        "{} in jev's columns changed, and someone may have typed the old values; those are still in the input, or in its copy",
        words::count(filling.doubtful_changes, "cell")
    ));
    }
    if let Some(first) = filling.edits.first() {
        observer.note(&format!(
            "`{}` was edited in {}, first on {} {} (`{}`); jev learns only from `{label}`, so type corrections there",
            added[0],
            words::count(filling.edits.len(), "row"),
            input.place(),
            first.line,
            words::clip(&first.typed, 60),
        ));
    }
}
