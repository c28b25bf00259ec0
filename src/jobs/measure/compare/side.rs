//! One of the two ways of judging, and how its questions match the other's.

use crate::base::error::{Error, Result};
use crate::data::binder::Binder;
use crate::engine::{Asking, Context, Event, Job, Judgment, Session, Stream};
use crate::jobs::measure::labels::{Label, Labeller};
use crate::question::file::QuestionFile;
use crate::question::gate::Gate;
use crate::question::system_one::{Question, QuestionType, Request};
use std::ops::ControlFlow;
use std::sync::Arc;

pub struct Side<'a> {
    /// Its name in the report.
    pub name: String,
    pub context: Context,
    pub file: &'a QuestionFile,
    pub binder: Binder,
    pub gate: Option<Arc<Gate>>,
}

pub(super) struct Open<'a> {
    pub side: &'a Side<'a>,
    pub session: Session,
}

impl<'a> Open<'a> {
    pub fn new(side: &'a Side<'a>) -> Result<Self> {
        let job = Job {
            prefers_cache: true,
            ..Job::over_records("compare")
                .with_file(side.file)
                .with_gate(side.gate.as_deref())
        };
        let session = Session::open(&side.context, job)?;
        Ok(Self { side, session })
    }

    /// Asks each `(line, request)`. A failure is noted, and gives `None`.
    pub fn ask<'r>(
        &mut self,
        requests: impl Iterator<Item = (u64, &'r Request)>,
    ) -> Result<Vec<Option<Judgment>>> {
        let items: Vec<_> = requests
            .map(|(line, request)| (line, request.clone()))
            .collect();
        let (side, gate) = (self.side, self.side.gate.clone());
        let asking =
            move |(_, request): &(u64, Request)| Ok(Asking::new(request.clone(), gate.clone()));
        let mut answers = Vec::new();
        let ending = self.session.ask_each(Stream::of(items), asking, |event| {
            if let Event::Item((line, _), judgment) = event {
                let note = |error: &Error| {
                    side.context
                        .observer
                        .note(&format!("{}, line {line}: {error}", side.name))
                };
                answers.push(judgment.inspect_err(note).ok());
            }
            Ok(ControlFlow::Continue(()))
        });
        ending
            .into_result()
            .map_err(|error| error.context(&side.name))?;
        Ok(answers)
    }
}

/// One question as each side asks it.
pub(super) struct Counterpart {
    pub questions: [Question; 2],
    /// Its position in each side's file.
    pub positions: [usize; 2],
    /// The column of its labels.
    pub column: Option<String>,
}

impl Counterpart {
    /// One for each labeller or, with no labellers, for each shared question.
    pub fn all(
        first: &QuestionFile,
        second: &QuestionFile,
        labellers: &[Labeller],
    ) -> Result<Vec<Self>> {
        if labellers.is_empty() {
            let shared: Vec<_> = (0..first.questions.len())
                .flat_map(|position| Self::new(first, second, position, None))
                .collect();
            if shared.is_empty() {
                return Self::new(first, second, 0, None).map(|only| vec![only]);
            }
            return Ok(shared);
        }
        labellers
            .iter()
            .map(|labeller| Self::new(first, second, labeller.index, Some(labeller.column.clone())))
            .collect()
    }

    /// Pairs a question with the one in `second` that has its id, or else the only one of its type.
    fn new(
        first: &QuestionFile,
        second: &QuestionFile,
        position: usize,
        column: Option<String>,
    ) -> Result<Self> {
        let question = &first.questions[position];
        let is_alike = |other: &Question| {
            let has_same_levels =
                question.kind() != QuestionType::Score || other.keys() == question.keys();
            other.kind() == question.kind() && other.kind() != QuestionType::Box && has_same_levels
        };
        let alike: Vec<_> = (0..second.questions.len())
            .filter(|other| is_alike(&second.questions[*other]))
            .collect();
        let same_id = alike
            .iter()
            .find(|other| second.questions[**other].id() == question.id());
        let is_either_lone = first.questions.len() == 1 || second.questions.len() == 1;
        let Some(&other) = same_id.or(alike.first().filter(|_| alike.len() == 1 && is_either_lone))
        else {
            let message = format!(
                "{} has no question to set against `{}`",
                second.name,
                question.id()
            );
            return Err(Error::usage(message).hint(
                "give both files a question with one id and type, and for a score as many levels",
            ));
        };
        Ok(Self {
            questions: [question.clone(), second.questions[other].clone()],
            positions: [position, other],
            column,
        })
    }

    /// Maps a class of the first question to the second. Options match by name, since their order may differ.
    pub fn second_class(&self, class: usize) -> Option<usize> {
        let [first, second] = &self.questions;
        if first.kind() != QuestionType::Choice {
            return Some(class);
        }
        let name = first.classes().get(class)?.to_lowercase();
        second
            .classes()
            .iter()
            .position(|other| other.to_lowercase() == name)
    }

    pub fn translate(&self, label: &Label) -> Result<Label> {
        let class = self.second_class(label.class).ok_or_else(|| {
            let name = &self.questions[0].classes()[label.class];
            Error::input(format!("the second question has no option `{name}`"))
                .hint("give both the options that the labels use")
        })?;
        Ok(Label {
            class,
            is_missing_tag: label.is_missing_tag,
            baseline: Vec::new(),
        })
    }
}
