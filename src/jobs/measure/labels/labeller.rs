//! Which column holds each question's labels, and what a label there means.

use super::exported::{Exported, tags};
use super::repeats::LabelledRecord;
use crate::base::error::{Error, Result};
use crate::base::hash::text_key;
use crate::base::json::Json;
use crate::base::words;
use crate::data::records::Record;
use crate::data::records::same_name;
use crate::question::system_one::{Question, QuestionType, Questions, Request};

/// Other words for no and for yes.
const NOUL_WORDS: [[&str; 4]; 2] = [["false", "f", "n", "reject"], ["true", "t", "y", "accept"]];

/// A record with at least one label.
pub struct Labelled {
    pub line: u64,
    pub excerpt: String,
    pub request: Request,
    /// One for each [`Labeller`].
    pub labels: Vec<Option<Label>>,
}

impl Labelled {
    /// This record under one of its labels, for finding repeats.
    pub fn labelled_record(&self, class: usize) -> LabelledRecord {
        LabelledRecord {
            key: text_key(&self.request.state().plain()),
            class,
            line: self.line,
        }
    }
}

/// One record's right answer to one question.
pub struct Label {
    pub class: usize,
    /// Whether a noul's "no" was inferred from a tag list that lacks the question's id.
    pub is_missing_tag: bool,
    /// The baseline's score for each class, or empty.
    pub baseline: Vec<f64>,
}

/// Reads one question's label, and its baseline, from a record.
pub struct Labeller {
    /// The question's position.
    pub index: usize,
    pub question: Question,
    pub column: String,
    pub baseline: Option<String>,
    /// Whether each cell holds tags, of which a noul's id may be one.
    pub reads_tags: bool,
    classes: Vec<String>,
}

/// Parses `ID=COLUMN`. A bare `COLUMN` is for the `only` question, or else the one with that id.
fn assign<'a>(
    text: &'a str,
    flag: &str,
    questions: &Questions,
    only: Option<usize>,
) -> Result<(usize, &'a str)> {
    if let Some((id, column)) = text.split_once('=') {
        return match questions.ids().position(|known| known == id) {
            Some(index) => Ok((index, column)),
            None => Err(
                Error::usage(format!("{flag}: no question has the id `{id}`"))
                    .hint(words::suggest(id, questions.ids())),
            ),
        };
    }
    let Some(index) = only.or_else(|| questions.ids().position(|id| id == text)) else {
        let ids = words::list(questions.ids());
        return Err(
            Error::usage(format!("{flag} must say which question it is for"))
                .hint(format!("write {flag} ID={text}, with one of {ids}")),
        );
    };
    Ok((index, text))
}

impl Labeller {
    /// From the values of `--label` and `--baseline`, in the questions' order. `sent` are the fields that fill slots.
    pub fn all(
        questions: &Questions,
        labels: &[String],
        baselines: &[String],
        sent: &[String],
    ) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        let only_question = (questions.len() == 1).then_some(0);
        for text in labels {
            let (index, column) = assign(text, "--label", questions, only_question)?;
            let question = questions[index].clone();
            if question.kind() == QuestionType::Box {
                let message = format!("`{}` is a box, which takes no label", question.id());
                return Err(Error::usage(message).hint("label a noul, a choice or a score"));
            }
            if all.iter().any(|known| known.index == index) {
                let message = format!("`{}` has two --label columns", question.id());
                return Err(Error::usage(message).hint("give each question one"));
            }
            if sent.iter().any(|field| includes_column(field, column)) {
                let message =
                    format!("`{column}` fills a slot, so the model would see its own label");
                return Err(Error::usage(message).hint("keep the labels in another column"));
            }
            all.push(Self {
                index,
                classes: question.classes(),
                question,
                column: column.to_owned(),
                baseline: None,
                reads_tags: false,
            });
        }
        let only_labelled = match all.as_slice() {
            [only] => Some(only.index),
            _ => None,
        };
        for text in baselines {
            let (index, column) = assign(text, "--baseline", questions, only_labelled)?;
            let Some(labeller) = all.iter_mut().find(|known| known.index == index) else {
                let message = "--baseline names a question with no --label";
                return Err(Error::usage(message).hint("add its --label"));
            };
            labeller.baseline = Some(column.to_owned());
        }
        all.sort_by_key(|labeller| labeller.index);
        Ok(all)
    }

    /// The fields that every record should have: those that are `sent`, and those that `labellers` read.
    pub fn needed(labellers: &[Self], sent: &[String]) -> Vec<String> {
        let mut needed = sent.to_vec();
        for labeller in labellers {
            needed.push(labeller.column.clone());
            needed.extend(labeller.baseline.clone());
        }
        needed
    }

    /// The record's label, unless blank or absent.
    pub fn read(&self, record: &Record) -> Result<Option<Label>> {
        let Ok(field) = record.field(&self.column) else {
            return Ok(None);
        };
        let Some(mut label) = self.label(field)? else {
            return Ok(None);
        };
        if let Some(column) = &self.baseline {
            label.baseline = self
                .baseline_scores(record.field(column)?)
                .map_err(|error| error.context("the baseline"))?;
        }
        Ok(Some(label))
    }

    fn label(&self, field: &Json) -> Result<Option<Label>> {
        let label = |class, is_missing_tag| Label {
            class,
            is_missing_tag,
            baseline: Vec::new(),
        };
        let is_noul = self.question.kind() == QuestionType::Noul;
        let by_tags = |names: &[String]| {
            let is_tagged = names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(self.question.id()));
            label(usize::from(is_tagged), !is_tagged)
        };
        if self.reads_tags && is_noul {
            return Ok(tags(field).as_deref().map(by_tags));
        }
        // An option may itself be spelled like a list.
        if let Some(class) = self.class(&field.plain()) {
            return Ok(Some(label(class, false)));
        }
        let Exported { names, is_wrapped } = Exported::read(field);
        let classes: Vec<_> = names.iter().map(|name| self.class(name)).collect();
        if is_noul && is_wrapped && classes.iter().all(Option::is_none) {
            return Ok(Some(by_tags(&names)));
        }
        let Some(&first) = classes.first() else {
            return Ok(None);
        };
        if let Some(position) = classes.iter().position(Option::is_none) {
            return Err(self.unknown(&names[position]));
        }
        if classes.iter().any(|class| *class != first) {
            let id = self.question.id();
            let message = format!("`{id}` takes one label, not {}", words::list(&names));
            return Err(Error::input(message)
                .hint("keep one, or ask a noul for each tag, with the tag as its id"));
        }
        Ok(first.map(|class| label(class, false)))
    }

    /// The class that a person means by `typed`.
    fn class(&self, typed: &str) -> Option<usize> {
        let text = typed.trim();
        if let Some(exact) = self.classes.iter().position(|class| class == text) {
            return Some(exact);
        }
        let lower = text.to_lowercase();
        let alike: Vec<_> = (0..self.classes.len())
            .filter(|class| self.classes[*class].trim().to_lowercase() == lower)
            .collect();
        if let [only] = alike[..] {
            return Some(only);
        }
        let by_number = || {
            let number: f64 = text.parse().ok()?;
            (0..self.classes.len()).find(|class| *class as f64 == number)
        };
        match self.question.kind() {
            QuestionType::Noul => NOUL_WORDS
                .iter()
                .position(|words| words.contains(&lower.as_str()))
                .or_else(by_number),
            QuestionType::Choice | QuestionType::Box => None,
            QuestionType::Score => by_number(),
        }
    }

    fn unknown(&self, typed: &str) -> Error {
        let accepted = match self.question.kind() {
            QuestionType::Noul => {
                "use yes or no, true or false, or 1 or 0; `jev learn --tags` reads tags".to_owned()
            }
            QuestionType::Choice | QuestionType::Box => {
                words::suggest(typed, self.classes.iter().map(String::as_str))
            }
            QuestionType::Score => format!(
                "use a level's text, or its number from 0 to {}",
                self.classes.len() - 1
            ),
        };
        let typed = words::clip(typed.trim(), 60);
        let id = self.question.id();
        Error::input(format!("unknown label `{typed}` for `{id}`")).hint(accepted)
    }

    /// One score for each class. A noul's baseline is any number that is higher for yes; the others' is a label.
    fn baseline_scores(&self, value: &Json) -> Result<Vec<f64>> {
        let number = value.plain().trim().replace(',', ".").parse::<f64>();
        if let Ok(score) = number
            && score.is_finite()
            && self.question.kind() == QuestionType::Noul
        {
            return Ok(vec![-score, score]);
        }
        let Some(label) = self.label(value)? else {
            return Err(self.unknown(&value.plain()));
        };
        let classes = 0..self.classes.len();
        Ok(classes
            .map(|class| f64::from(class == label.class))
            .collect())
    }
}

/// Whether `field`, which may join several columns with commas, includes `column`.
pub fn includes_column(field: &str, column: &str) -> bool {
    let is_column = |name: &str| same_name(name, column);
    is_column(field) || field.split(',').any(is_column)
}

/// Refuses a `--label` that joins several columns.
pub fn refuse_joined(label: &str, header: &[String]) -> Result<()> {
    if label.contains(',') && !header.iter().any(|column| same_name(column, label)) {
        let message = format!("--label takes one column, and `{label}` names several");
        return Err(Error::usage(message)
            .hint("run once for each, or put them in one column and add --tags"));
    }
    Ok(())
}
