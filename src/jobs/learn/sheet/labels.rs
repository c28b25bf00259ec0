//! The first reading of the sheet: the person's labels, and which of them are a fair sample.

use super::categories::{self, Categories};
use super::ledger::Ledger;
use super::row::{Columns, Row, Status};
use super::sample::Sample;
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::words;
use crate::data::labels::repeats;
use crate::jobs::learn::task::{Example, Task, Text};

/// Past this, a column holds free text or identifiers.
const MAX_CATEGORIES: usize = 1000;
/// If jev expected this many of its answers to be wrong and a person changed none, they were copied unread.
const MISTAKES_TO_EXPECT: f64 = 5.0;

pub struct Labels {
    pub task: Task,
    pub categories: Categories,
    pub examples: Vec<Example>,
    /// A sample of the texts that have no label.
    pub unlabelled: Vec<String>,
    /// All the rows, labelled or not.
    pub rows: usize,
}

impl Labels {
    /// `input` is what messages call the sheet.
    pub fn gather(
        rows: impl Iterator<Item = Result<Row>>,
        input: &str,
        columns: &Columns,
        ledger: &mut Ledger,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut count = 0;
        let mut labelled = Vec::new();
        let mut unlabelled = Sample::default();
        for row in rows {
            let mut row = row?;
            count += 1;
            if row.text.is_empty() {
                continue;
            }
            match row.label.take() {
                Some(label) => labelled.push((row, label)),
                None => unlabelled.offer(row.text),
            }
        }
        let categories = Categories::of(labelled.iter().map(|(_, label)| label.as_str()));
        check_count(categories.names.len(), labelled.len(), input, columns)?;
        mark_unfair(&labelled, ledger, observer)?;

        let mut examples = Vec::new();
        for (row, label) in labelled {
            let is_fair = !ledger.is_unfair(&row.text)?;
            let text = Text::plain(row.text);
            let example = |class| Example::new(text, class, row.line);
            let example = categories.class(&label).map(example);
            examples.extend(example.map(|example| Example { is_fair, ..example }));
        }
        let records: Vec<_> = examples.iter().map(Example::labelled_record).collect();
        let texts = repeats::distinct(&records);
        let repeats = repeats::note(&records, &texts, &categories.names);
        for note in categories.notes().into_iter().chain(repeats) {
            observer.note(&note);
        }
        Ok(Self {
            task: Task::of_column(&columns.label, categories.names.clone()),
            categories,
            examples,
            unlabelled: unlabelled.into_texts(),
            rows: count,
        })
    }
}

fn check_count(categories: usize, labels: usize, input: &str, columns: &Columns) -> Result<()> {
    let Columns { text, label, .. } = columns;
    if labels == 0 {
        let message = format!("{input} has no row with text in `{text}` and a label in `{label}`");
        return Err(Error::input(message).hint("label some first: ten a category is a good start"));
    }
    if categories > MAX_CATEGORIES {
        let message = format!(
            "`{label}` holds {categories} different labels, past the limit of {MAX_CATEGORIES}"
        );
        return Err(Error::input(message).hint("give --label the column of categories"));
    }
    Ok(())
}

/// Finds the labels that would spoil or flatter the estimate, because of how their rows were chosen.
fn mark_unfair(
    labelled: &[(Row, String)],
    ledger: &mut Ledger,
    observer: &dyn Observer,
) -> Result<()> {
    // The rows that were labelled since the last run, with jev's answer in view.
    let mut reviewed = Vec::new();
    let mut overruled = 0;
    let mut expected_mistakes = 0.0;
    for (row, label) in labelled {
        if row.was_suggested {
            ledger.mark_unfair(&row.text);
        }
        if let Some(earlier) = &row.earlier
            && let Some(Status::Sure | Status::Unsure) = earlier.status
            && !ledger.is_unfair(&row.text)?
        {
            reviewed.push(row);
            // With no probability, the cell is the person's own edit, and so a correction too.
            let agrees = categories::key(label) == categories::key(&earlier.answer);
            overruled += usize::from(!agrees || earlier.probability.is_none());
            expected_mistakes += 1.0 - earlier.probability.unwrap_or(1.0);
        }
    }
    let are_corrections = 2 * overruled > reviewed.len();
    let are_copies = overruled == 0 && expected_mistakes >= MISTAKES_TO_EXPECT;
    if are_copies {
        observer.note(&format!(
            "all {} repeat jev's answers, doubtful ones too; if they were pasted in unread, empty them",
            words::count(reviewed.len(), "new label")
        ));
    }
    if are_corrections || are_copies {
        for row in reviewed {
            ledger.mark_unfair(&row.text);
        }
    }
    Ok(())
}
