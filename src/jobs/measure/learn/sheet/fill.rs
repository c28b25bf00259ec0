//! The second pass over the sheet: computes each row's added cells.

use super::categories::{Categories, key};
use super::mark::{Mark, Renames};
use super::released::OldLedger;
use super::row::{Columns, Earlier, Row, Status};
use crate::base::error::{Error, Result};
use crate::base::hash::{TextKey, text_key};
use crate::base::json::Json;
use crate::base::observer::Progress;
use crate::base::words;
use crate::data::language::is_in_other_script;
use crate::jobs::measure::labels::{NO_TAGS, split_tags};
use crate::jobs::measure::learn::features::Featuriser;
use crate::jobs::measure::learn::model::Prediction;
use crate::jobs::measure::learn::shares::Tally;
use crate::jobs::measure::learn::tag_sets::{SetAnswer, TagSets, has_tag};
use crate::jobs::measure::learn::task::{Role, Task, Text};
use crate::jobs::measure::learn::train::Trained;
use crate::models::is_full_batch;
use serde::Serialize;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Who wrote the answer that a row of an earlier output holds.
#[derive(Clone, Copy, PartialEq)]
enum Writer {
    Jev,
    Person,
    Unknown,
}

/// One row's added cells.
pub struct Filled {
    /// Empty if the row has neither a label nor an answer.
    pub answer: String,
    /// The positions of its categories or tags.
    pub classes: Vec<usize>,
    pub probability: Option<f64>,
    pub status: Status,
    /// Its place among the rows to label, from 1.
    pub next: Option<u64>,
    pub mark: String,
    /// The label to put in the person's column, if it was given in the terminal.
    pub typed: Option<String>,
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

/// Joins names with commas, or as a JSON list if a tag contains a separator.
fn joined(names: &[String], has_tags: bool) -> String {
    if names.is_empty() {
        NO_TAGS.to_owned()
    } else if has_tags && names.iter().any(|name| split_tags(name).len() > 1) {
        serde_json::json!(names).to_string()
    } else {
        names.join(", ")
    }
}

/// Something that a person typed in jev's own column.
#[derive(Debug, Serialize)]
pub struct Edit {
    pub line: u64,
    pub typed: String,
    /// Whether it is kept. Only a new label in the user's column replaces it.
    pub kept: bool,
}

/// A row to label.
#[derive(Debug, Serialize)]
pub struct Suggestion {
    pub line: u64,
    /// jev's current guess.
    pub answer: String,
    pub probability: Option<f64>,
    pub text: String,
    /// Whether it was drawn at random.
    pub check: bool,
    #[serde(skip)]
    place: u64,
}

/// The texts to label, each with its rank and the role that its label will have.
pub type Picks = HashMap<TextKey, (u64, Role)>;

/// What is needed to fill in rows.
pub struct Filler<'a> {
    pub columns: &'a Columns,
    pub categories: &'a Categories,
    /// One, or one for each tag. There are none while the labels are too few to learn from.
    pub models: &'a [(Task, Trained)],
    pub featuriser: &'a Featuriser,
    pub renames: &'a Renames,
    pub ledger: Option<&'a OldLedger>,
    pub picks: Picks,
    pub tag_sets: Option<&'a TagSets>,
    pub tally: Tally<'a>,
}

/// The added cells of the whole sheet.
#[derive(Default)]
pub struct Filling {
    pub rows: Vec<Filled>,
    pub edits: Vec<Edit>,
    pub next: Vec<Suggestion>,
    /// Rows that have no label, and no text to go by.
    pub without_text: usize,
    /// The first unreadable row's error.
    pub first_problem: Option<Error>,
    /// How many unmarked answers are replaced that a user may have typed.
    pub doubtful_changes: usize,
}

impl Filling {
    pub fn replaces_only_its_own(&self) -> bool {
        // A row with bad bytes is not written back exactly.
        self.first_problem.is_none()
            && self.doubtful_changes == 0
            && self.edits.iter().all(|edit| edit.kept)
    }
}

impl Filler<'_> {
    pub fn fill(
        &mut self,
        rows: impl Iterator<Item = Result<Row>>,
        total: usize,
    ) -> Result<Filling> {
        let progress = Progress::begin(self.featuriser.observer, Some(total as u64));
        let suspects = self
            .models
            .iter()
            .flat_map(|(_, model)| model.evidence.suspect_lines.iter().copied())
            .collect();
        let mut filling = Filling::default();
        let mut batch = Vec::new();
        let mut bytes = 0;
        for row in rows {
            let row = row?;
            bytes += row.text.len();
            batch.push(row);
            if is_full_batch(batch.len(), bytes) {
                self.fill_batch(&batch, &suspects, &mut filling)?;
                progress.advance(filling.rows.len() as u64, || "rows filled in".into());
                batch.clear();
                bytes = 0;
            }
        }
        self.fill_batch(&batch, &suspects, &mut filling)?;
        filling.next.sort_by_key(|suggestion| suggestion.place);
        Ok(filling)
    }

    /// For each text, each model's answer.
    fn predict(&self, words: &[&str]) -> Result<Vec<Vec<Prediction>>> {
        let mut all = vec![Vec::new(); words.len()];
        if self.models.is_empty() {
            return Ok(all);
        }
        let texts: Vec<_> = words.iter().map(|words| Text::plain(*words)).collect();
        let readings = self.featuriser.read(words)?;
        for (task, model) in self.models {
            for (own, prediction) in all.iter_mut().zip(self.featuriser.predict(
                task,
                &model.classifier,
                &texts,
                &readings,
            )?) {
                own.push(prediction);
            }
        }
        Ok(all)
    }

    fn fill_batch(
        &mut self,
        rows: &[Row],
        suspects: &HashSet<u64>,
        filling: &mut Filling,
    ) -> Result<()> {
        let is_open = |row: &Row| row.label.is_none() && !row.text.is_empty();
        let open: Vec<_> = rows
            .iter()
            .filter(|row| is_open(row))
            .map(|row| row.text.as_str())
            .collect();
        let mut answers = self.predict(&open)?.into_iter();
        for row in rows {
            let predictions = if is_open(row) {
                answers.next().unwrap_or_default()
            } else {
                Vec::new()
            };
            filling.without_text += usize::from(row.label.is_none() && row.text.is_empty());
            filling.first_problem = filling.first_problem.take().or(row.problem.clone());
            let (mut filled, mut names) = self.fresh(row, &predictions);
            self.tally.add(row, &filled.classes, &predictions)?;
            let writer = self.writer_of(row)?;
            let earlier = row.earlier.as_ref();
            let edit = earlier
                .and_then(|earlier| self.find_edit(row, earlier, writer, predictions.first()));
            match &edit {
                Some(edit) if edit.kept => {
                    self.keep(edit, &mut filled);
                    names.clear();
                }
                None if writer == Writer::Unknown
                    && earlier
                        .is_some_and(|earlier| key(&earlier.answer) != key(&filled.answer)) =>
                {
                    filling.doubtful_changes += 1
                }
                _ => {}
            }
            filling.edits.extend(edit);

            // A row that was drawn stays drawn until it is labelled.
            let mut role = if row.label.is_some() || row.role == Role::Check {
                row.role
            } else {
                Role::Fair
            };
            if is_open(row)
                && !self.picks.is_empty()
                && let Some((place, picked)) = self.picks.remove(&text_key(&row.text))
            {
                (filled.next, role) = (Some(place), picked);
                filling.next.push(Suggestion {
                    line: row.line,
                    answer: filled.answer.clone(),
                    probability: filled.probability,
                    text: words::clip(&row.text, 300),
                    check: role == Role::Check,
                    place,
                });
            }
            let mut mark = Mark::new(role, &names);
            mark.is_suspect = suspects.contains(&row.line);
            filled.mark = mark.to_string();
            filling.rows.push(filled);
        }
        Ok(())
    }

    /// The row's cells, ignoring edits, and its answer's names.
    fn fresh(&self, row: &Row, predictions: &[Prediction]) -> (Filled, Vec<String>) {
        let mut classes: Vec<_> = match &row.label {
            Some(names) => names
                .iter()
                .filter_map(|name| self.categories.class(name))
                .collect(),
            None if self.columns.has_tags => (0..predictions.len())
                .filter(|tag| has_tag(&predictions[*tag]))
                .collect(),
            None => predictions.iter().map(Prediction::class).collect(),
        };
        classes.sort_unstable();
        let mut names: Vec<_> = classes
            .iter()
            .map(|class| self.categories.names[*class].clone())
            .collect();
        // A row with no text can have a category that no other has.
        names.extend(
            row.label
                .iter()
                .flatten()
                .filter(|name| self.categories.class(name).is_none())
                .cloned(),
        );
        let (probability, is_sure) = match (predictions.first(), self.tag_sets) {
            (None, _) => (None, false),
            (Some(only), None) => (Some(only.probability()), only.is_sure),
            (Some(_), Some(sets)) => {
                let answer = SetAnswer::of(predictions.iter());
                let is_unread =
                    self.featuriser.encoder.reads_only_english() && is_in_other_script(&row.text);
                (Some(answer.probability), sets.is_sure(answer) && !is_unread)
            }
        };
        let has_answer = row.label.is_some() || !predictions.is_empty();
        let status = match &row.label {
            Some(_) => Status::Given,
            None if row.problem.is_some() => Status::Unreadable,
            None if is_sure => Status::Sure,
            None => Status::Unsure,
        };
        let filled = Filled {
            answer: if has_answer {
                joined(&names, self.columns.has_tags)
            } else {
                String::new()
            },
            classes,
            probability,
            status,
            next: None,
            mark: String::new(),
            typed: row.is_typed.then(|| joined(&names, self.columns.has_tags)),
            row: hash(row),
        };
        (filled, names)
    }

    fn names_in(&self, cell: &str) -> Vec<String> {
        match self.columns.labels(&Json::text(cell)) {
            Ok(Some(names)) if self.columns.has_tags => names,
            _ => vec![cell.to_owned()],
        }
    }

    fn writer_of(&self, row: &Row) -> Result<Writer> {
        let is_jevs = match (&row.earlier, &row.mark, self.ledger) {
            (Some(earlier), Some(mark), _) => Some(
                self.renames
                    .is_unchanged(mark, &self.names_in(&earlier.answer)),
            ),
            (Some(earlier), None, Some(ledger)) => {
                ledger.wrote(row, earlier.probability, &earlier.answer)?
            }
            _ => None,
        };
        Ok(match is_jevs {
            Some(true) => Writer::Jev,
            Some(false) => Writer::Person,
            None => Writer::Unknown,
        })
    }

    fn find_edit(
        &self,
        row: &Row,
        earlier: &Earlier,
        writer: Writer,
        prediction: Option<&Prediction>,
    ) -> Option<Edit> {
        let keys = |names: &[String]| names.iter().map(|name| key(name)).collect::<HashSet<_>>();
        if row.label.as_deref().map(keys) == Some(keys(&self.names_in(&earlier.answer))) {
            return None;
        }
        let was_given = earlier.status == Some(Status::Given);
        let was_kept_before = !was_given && earlier.probability.is_none();
        let is_labelled = row.label.is_some();
        let kept = match writer {
            _ if was_kept_before => !is_labelled,
            Writer::Jev => return None,
            Writer::Person => !is_labelled || was_given,
            // Either of the two cells may be the one that changed, and the person's column wins.
            Writer::Unknown if is_labelled && was_given => false,
            Writer::Unknown
                if !is_labelled && !was_given && self.is_unlike_jev(earlier, prediction) =>
            {
                true
            }
            Writer::Unknown => return None,
        };
        Some(Edit {
            line: row.line,
            typed: earlier.answer.clone(),
            kept,
        })
    }

    /// For an unmarked row: whether its answer and probability look edited.
    fn is_unlike_jev(&self, earlier: &Earlier, prediction: Option<&Prediction>) -> bool {
        let class = self
            .categories
            .class(&earlier.answer)
            .filter(|_| !self.columns.has_tags);
        let (Some(class), Some(stated), Some(now)) = (class, earlier.probability, prediction)
        else {
            return true;
        };
        now.class() != class && now.answer.probability(class) < stated / 2.0
    }

    /// Keeps an edit in its cell. The blank probability marks it as an edit for later runs.
    fn keep(&self, edit: &Edit, filled: &mut Filled) {
        filled.answer = edit.typed.clone();
        filled.classes = self
            .names_in(&edit.typed)
            .iter()
            .filter_map(|name| self.categories.class(name))
            .collect();
        filled.probability = None;
        if filled.status == Status::Sure {
            filled.status = Status::Unsure;
        }
    }
}
