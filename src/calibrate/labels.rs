//! Labels as people type them.

use crate::error::{Error, Result};
use crate::records::Record;
use crate::system_one::{Json, Question, QuestionType, Questions, Request};
use crate::words;

/// A record with at least one label.
pub struct Labelled {
    pub line: u64,
    pub excerpt: String,
    pub request: Request,
    /// For each [`Labeller`], the true class and another scorer's probabilities or score.
    pub labels: Vec<Option<(usize, Vec<f64>)>>,
}

/// Reads one question's label, and its baseline, from a record.
pub struct Labeller {
    /// The question's position.
    pub index: usize,
    pub question: Question,
    pub column: String,
    pub baseline: Option<String>,
}

/// `COLUMN`, where only one question can be meant, or `ID=COLUMN`.
fn assign<'a>(
    text: &'a str,
    flag: &str,
    questions: &Questions,
    only: Option<usize>,
) -> Result<(usize, &'a str)> {
    match text.split_once('=') {
        Some((id, column)) => {
            let index = questions.ids().position(|known| known == id);
            Ok((
                index.ok_or_else(|| {
                    Error::usage(format!("{flag}: no question has the id `{id}`"))
                        .hint(words::suggest(id, questions.ids()))
                })?,
                column,
            ))
        }
        None => Ok((
            only.ok_or_else(|| {
                Error::usage(format!("{flag} must say which question it is for")).hint(format!(
                    "write {flag} ID={text}, with one of {}",
                    words::list(questions.ids())
                ))
            })?,
            text,
        )),
    }
}

impl Labeller {
    pub fn all(
        questions: &Questions,
        labels: &[String],
        baselines: &[String],
        sent: &[String],
    ) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for text in labels {
            let (index, column) = assign(
                text,
                "--label",
                questions,
                (questions.len() == 1).then_some(0),
            )?;
            if all.iter().any(|known| known.index == index) {
                return Err(Error::usage(format!(
                    "`{}` has two --label columns",
                    questions[index].id()
                ))
                .hint("give each question one"));
            }
            if sent.iter().any(|field| field.eq_ignore_ascii_case(column)) {
                return Err(Error::usage(format!(
                    "`{column}` fills a slot, so the model would see its own label"
                ))
                .hint("keep the labels in another column"));
            }
            all.push(Self {
                index,
                question: questions[index].clone(),
                column: column.to_owned(),
                baseline: None,
            });
        }
        for text in baselines {
            let (index, column) = assign(
                text,
                "--baseline",
                questions,
                all.first()
                    .filter(|_| all.len() == 1)
                    .map(|only| only.index),
            )?;
            let labeller = all.iter_mut().find(|known| known.index == index);
            labeller
                .ok_or_else(|| {
                    Error::usage("--baseline names a question with no --label")
                        .hint("add its --label")
                })?
                .baseline = Some(column.to_owned());
        }
        all.sort_by_key(|labeller| labeller.index);
        Ok(all)
    }

    pub fn columns(&self) -> impl Iterator<Item = &String> {
        [&self.column].into_iter().chain(&self.baseline)
    }

    /// Nothing if the label is blank or absent.
    pub fn read(&self, record: &Record) -> Result<Option<(usize, Vec<f64>)>> {
        let Some(label) = record
            .field(&self.column)
            .ok()
            .filter(|label| !label.is_blank())
        else {
            return Ok(None);
        };
        let baseline = self.baseline.as_ref().map(|column| {
            self.baseline_scores(record.field(column)?)
                .map_err(|error| error.context("the baseline"))
        });
        Ok(Some((
            self.class(label)?,
            baseline.transpose()?.unwrap_or_default(),
        )))
    }

    fn class(&self, label: &Json) -> Result<usize> {
        let (typed, classes) = (label.plain(), self.question.classes());
        let (text, lower) = (typed.trim(), typed.trim().to_lowercase());
        let mut alike = classes
            .iter()
            .enumerate()
            .filter(|(_, class)| class.trim().to_lowercase() == lower)
            .map(|(index, _)| index);
        let by_name = classes
            .iter()
            .position(|class| class == text)
            .or(alike.next().filter(|_| alike.next().is_none()));
        let by_number = text
            .parse::<f64>()
            .ok()
            .and_then(|number| (0..classes.len()).find(|class| *class as f64 == number));
        let (class, accepted) = match self.question.kind() {
            QuestionType::Noul => {
                let by_word = [["false", "f", "n"], ["true", "t", "y"]]
                    .iter()
                    .position(|words| words.contains(&lower.as_str()));
                (
                    by_name.or(by_word).or(by_number),
                    "use yes or no, true or false, or 1 or 0".to_owned(),
                )
            }
            QuestionType::Choice => (
                by_name,
                words::suggest(text, classes.iter().map(String::as_str)),
            ),
            QuestionType::Score => (
                by_name.or(by_number),
                format!(
                    "use a level's text, or its number from 0 to {}",
                    classes.len() - 1
                ),
            ),
        };
        class.ok_or_else(|| {
            Error::input(format!(
                "unknown label `{}` for `{}`",
                words::clip(text, 60),
                self.question.id()
            ))
            .hint(accepted)
        })
    }

    /// One score for each class. A noul's baseline is any number that is higher for yes; the others' is a label.
    fn baseline_scores(&self, value: &Json) -> Result<Vec<f64>> {
        match value.plain().trim().replace(',', ".").parse::<f64>() {
            Ok(score) if score.is_finite() && self.question.kind() == QuestionType::Noul => {
                Ok(vec![-score, score])
            }
            _ => self.class(value).map(|class| {
                (0..self.question.classes().len())
                    .map(|other| f64::from(other == class))
                    .collect()
            }),
        }
    }
}
