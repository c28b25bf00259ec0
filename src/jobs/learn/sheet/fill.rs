//! The second reading of the sheet: what goes in each row's added cells.

use super::categories::{self, Categories};
use super::ledger::Ledger;
use super::next::{Picker, Suggestion};
use super::row::{Earlier, Row, Status};
use crate::base::error::Result;
use crate::base::observer::Progress;
use crate::jobs::learn::features::Featuriser;
use crate::jobs::learn::model::{Classifier, Prediction};
use crate::jobs::learn::task::{Task, Text};
use crate::models::is_full_batch;
use serde::Serialize;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// One row's added cells.
pub struct Filled {
    /// Empty if the row has neither a text nor a label.
    pub answer: String,
    pub probability: Option<f64>,
    pub status: Status,
    /// Its place among the rows to label next, from 1.
    pub next: Option<u64>,
    /// A hash of the row's cells, to notice if the sheet is saved again during the run.
    row: u64,
}

impl Filled {
    pub fn is_for(&self, row: &Row) -> bool {
        self.row == hash(row)
    }
}

fn hash(row: &Row) -> u64 {
    let typed = row.earlier.as_ref().map(|earlier| &earlier.answer);
    BuildHasherDefault::<DefaultHasher>::new().hash_one((&row.text, &row.label, typed))
}

/// Something that a person typed in jev's own column.
#[derive(Debug, Serialize)]
pub struct Edit {
    pub line: u64,
    pub typed: String,
    /// Whether it stays there. It gives way only to a new label in the person's column.
    pub kept: bool,
}

/// What is needed to fill in rows.
pub struct Filler<'a> {
    pub task: &'a Task,
    pub categories: &'a Categories,
    pub classifier: &'a Classifier,
    pub featuriser: &'a Featuriser,
    pub ledger: &'a mut Ledger,
    pub picker: Picker,
}

/// The added cells of the whole sheet.
#[derive(Default)]
pub struct Filling {
    pub rows: Vec<Filled>,
    pub edits: Vec<Edit>,
    pub next: Vec<Suggestion>,
    /// Rows that have no label, and no text to go by.
    pub without_text: usize,
    /// The added cells that change although a person may have typed them, as on a machine that has not seen the sheet.
    pub doubtful_changes: usize,
}

impl Filling {
    pub fn replaces_only_its_own(&self) -> bool {
        self.doubtful_changes == 0 && self.edits.iter().all(|edit| edit.kept)
    }
}

impl Filler<'_> {
    pub fn fill(
        mut self,
        rows: impl Iterator<Item = Result<Row>>,
        total: usize,
    ) -> Result<Filling> {
        let progress = Progress::begin(self.featuriser.observer, Some(total as u64));
        let mut filling = Filling::default();
        let mut batch = Vec::new();
        let mut bytes = 0;
        for row in rows {
            let row = row?;
            bytes += row.text.len();
            batch.push(row);
            if is_full_batch(batch.len(), bytes) {
                self.fill_batch(&batch, &mut filling)?;
                progress.advance(filling.rows.len() as u64, || "rows filled in".into());
                batch.clear();
                bytes = 0;
            }
        }
        self.fill_batch(&batch, &mut filling)?;
        for (candidate, place) in self.picker.choose().iter().zip(1..) {
            self.ledger.mark_unfair(&candidate.text);
            filling.rows[candidate.position].next = Some(place);
            filling.next.push(candidate.suggestion(&self.task.classes));
        }
        Ok(filling)
    }

    fn fill_batch(&mut self, rows: &[Row], filling: &mut Filling) -> Result<()> {
        let is_open = |row: &Row| row.label.is_none() && !row.text.is_empty();
        let open = rows.iter().filter(|row| is_open(row));
        let words: Vec<_> = open.map(|row| row.text.as_str()).collect();
        let texts: Vec<_> = words.iter().map(|words| Text::plain(*words)).collect();
        let readings = self.featuriser.read(&words)?;
        let predictions = self
            .featuriser
            .predict(self.task, self.classifier, &texts, &readings)?;
        let mut answers = predictions.iter().zip(&readings);
        for row in rows {
            let answer = if is_open(row) { answers.next() } else { None };
            if let Some((prediction, reading)) = answer {
                self.picker.offer(row, prediction, &reading.embedding);
            }
            filling.without_text += usize::from(row.label.is_none() && row.text.is_empty());
            let prediction = answer.map(|(prediction, _)| prediction);
            let mut filled = self.fresh(row, prediction);
            match self.find_edit(row, prediction)? {
                Some(edit) if edit.kept => {
                    keep(&edit, &mut filled);
                    filling.edits.push(edit);
                }
                replaced => {
                    let is_doubtful =
                        replaced.is_none() && self.may_replace_typing(row, &filled)?;
                    filling.doubtful_changes += usize::from(is_doubtful);
                    self.ledger
                        .note_written(row, filled.probability, &filled.answer);
                    filling.edits.extend(replaced);
                }
            }
            filling.rows.push(filled);
        }
        Ok(())
    }

    fn fresh(&self, row: &Row, prediction: Option<&Prediction>) -> Filled {
        let names = &self.categories.names;
        let (answer, status) = match (&row.label, prediction) {
            (Some(label), _) => {
                let class = self.categories.class(label);
                let name = class.map_or(label, |class| &names[class]);
                (name.clone(), Status::Given)
            }
            (None, Some(sure)) if sure.is_sure => (names[sure.class()].clone(), Status::Sure),
            (None, Some(guess)) => (names[guess.class()].clone(), Status::Unsure),
            (None, None) => (String::new(), Status::Unsure),
        };
        Filled {
            answer,
            probability: prediction.map(Prediction::probability),
            status,
            next: None,
            row: hash(row),
        }
    }

    fn may_replace_typing(&self, row: &Row, filled: &Filled) -> Result<bool> {
        if row.was_suggested && !self.ledger.was_unfair(&row.text)? {
            return Ok(true);
        }
        let Some(earlier) = &row.earlier else {
            return Ok(false);
        };
        let is_same = categories::key(&earlier.answer) == categories::key(&filled.answer);
        Ok(!is_same
            && self
                .ledger
                .wrote(row, earlier.probability, &earlier.answer)?
                != Some(true))
    }

    fn find_edit(&self, row: &Row, prediction: Option<&Prediction>) -> Result<Option<Edit>> {
        let Some(earlier) = &row.earlier else {
            return Ok(None);
        };
        let label = row.label.as_deref().map(categories::key);
        if label == Some(categories::key(&earlier.answer)) {
            return Ok(None);
        }
        let was_given = earlier.status == Some(Status::Given);
        let is_ours = self
            .ledger
            .wrote(row, earlier.probability, &earlier.answer)?;
        let was_kept_before = !was_given && earlier.probability.is_none();
        let kept = match (is_ours, row.label.is_some()) {
            (_, is_labelled) if was_kept_before => !is_labelled,
            (Some(true), _) => return Ok(None),
            (Some(false), is_labelled) => !is_labelled || was_given,
            // Either of the two cells may be the one that changed, and the person's column wins.
            (None, true) if was_given => false,
            (None, false) if !was_given && self.is_unlike_jev(earlier, prediction) => true,
            (None, _) => return Ok(None),
        };
        Ok(Some(Edit {
            line: row.line,
            typed: earlier.answer.clone(),
            kept,
        }))
    }

    /// For a sheet that was filled in on another machine: whether an answer and its probability do not go together.
    fn is_unlike_jev(&self, earlier: &Earlier, prediction: Option<&Prediction>) -> bool {
        let class = self.categories.class(&earlier.answer);
        let (Some(class), Some(stated), Some(now)) = (class, earlier.probability, prediction)
        else {
            return true;
        };
        let is_another_answers = (now.probability() - stated).abs() < 1e-3;
        now.class() != class && (is_another_answers || now.probability_of(class) < stated / 3.0)
    }
}

/// Leaves an edit in its cell. With no probability beside it, later runs know it for one too.
fn keep(edit: &Edit, filled: &mut Filled) {
    filled.answer = edit.typed.clone();
    filled.probability = None;
    if filled.status == Status::Sure {
        filled.status = Status::Unsure;
    }
}
