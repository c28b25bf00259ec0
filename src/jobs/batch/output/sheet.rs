//! A batch's rows as cells, for CSV and workbooks: the input's columns, then the answers.
//!
//! Scripts count on the positions up to `error`. A column that only some runs have comes after it.

use super::Row;
use super::annotation::why_not_passed;
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::data::binder::Binder;
use crate::data::records::{InputFormat, Records};
use crate::data::tables::{Cell, InputColumns};
use crate::engine::answer::Judged;
use crate::jobs::batch::Sureness;
use crate::question::gate::{Gate, Verdict};
use crate::question::system_one::{Answer, QuestionType, Questions};
use std::collections::HashSet;

/// A column that the batch adds. A number is the position of a question.
#[derive(Clone, Copy)]
enum Column {
    Value(usize),
    Confidence(usize),
    Verdict,
    Error,
    Probability(usize),
    Sure(usize),
    AnsweredBy,
    File,
    Reason,
    Shortened,
}

pub struct SheetRows {
    pub input: InputColumns,
    added: Vec<Column>,
    observer: &'static dyn Observer,
}

impl SheetRows {
    pub fn new(
        records: &Records,
        binder: &Binder,
        questions: &Questions,
        gate: Option<&Gate>,
        sureness: Sureness,
        observer: &'static dyn Observer,
    ) -> Self {
        let shortened = binder
            .may_shorten()
            .then(|| (Column::Shortened, "shortened".to_owned()));
        let (added, names): (Vec<_>, Vec<_>) = added_columns(records, questions, gate, sureness)
            .into_iter()
            .chain(shortened)
            .unzip();
        let names = distinct(&added, names);
        Self {
            input: InputColumns::of(records, &names).with_lines_in(binder.fields()),
            added,
            observer,
        }
    }

    pub fn header(&self) -> Vec<String> {
        self.input.header()
    }

    pub fn cells(&self, row: Row) -> Vec<Cell> {
        self.input.note_extra_fields(row.record, self.observer);
        let mut cells = self.input.cells(row.record);
        cells.extend(
            self.added
                .iter()
                .map(|column| cell(*column, row).unwrap_or_default()),
        );
        cells
    }
}

fn added_columns(
    records: &Records,
    questions: &Questions,
    gate: Option<&Gate>,
    sureness: Sureness,
) -> Vec<(Column, String)> {
    let mut columns = Vec::new();
    let mut later = Vec::new();
    for (index, question) in questions.iter().enumerate() {
        let id = question.id();
        columns.push((Column::Value(index), id.to_owned()));
        if question.kind() != QuestionType::Noul {
            columns.push((Column::Confidence(index), format!("{id}_confidence")));
        }
        if question.kind() == QuestionType::Choice && gate.is_some_and(cuts_on_probability) {
            later.push((Column::Probability(index), format!("{id}_probability")));
        }
        if sureness.may_be_unsure {
            later.push((Column::Sure(index), format!("{id}_sure")));
        }
    }
    columns.push((Column::Verdict, "verdict".to_owned()));
    columns.push((Column::Error, "error".to_owned()));
    columns.extend(later);
    if sureness.escalates {
        columns.push((Column::AnsweredBy, "answered_by".to_owned()));
    }
    // A folder's records name their file in `path`.
    let has_paths = matches!(records.format, InputFormat::Text | InputFormat::Image)
        && records.columns.len() == 2
        || records.format == InputFormat::Mail;
    if records.is_from_several && !has_paths {
        columns.push((Column::File, "file".to_owned()));
    }
    if gate.is_some_and(|gate| gate.unsure.is_some()) || sureness.may_be_unsure {
        columns.push((Column::Reason, "verdict_reason".to_owned()));
    }
    columns
}

/// Whether the gate tests `probability`, as a calibrated one does. Readers then need that column.
fn cuts_on_probability(gate: &Gate) -> bool {
    gate.expressions()
        .any(|expression| expression.mentions("probability"))
}

/// Renames a question's column to `answer_ID` if its id clashes with another.
fn distinct(columns: &[Column], mut names: Vec<String>) -> Vec<String> {
    let mut taken: HashSet<_> = names.iter().cloned().collect();
    let others = columns.iter().zip(&names);
    let others = others.filter(|(column, _)| !matches!(column, Column::Value(_)));
    let reserved: HashSet<_> = others.map(|(_, name)| name.clone()).collect();
    for (column, name) in columns.iter().zip(&mut names) {
        if matches!(column, Column::Value(_)) && reserved.contains(name) {
            while !taken.insert(name.clone()) {
                name.insert_str(0, "answer_");
            }
        }
    }
    names
}

fn cell(column: Column, row: Row) -> Option<Cell> {
    let origin = &row.record.origin;
    let judged = row.outcome.ok();
    let answer = |index: usize| judged?.reply.answers.get(index);
    Some(match column {
        Column::Value(index) => value(judged?, index)?,
        Column::Confidence(index) => answer(index)?.confidence().into(),
        Column::Probability(index) => answer(index)?.number().into(),
        Column::Sure(index) => Cell::Json(Json::boolean(answer(index)?.sure()?)),
        Column::Verdict => row.verdict()?.name().into(),
        Column::Error => format!("line {}: {}", origin.line, row.outcome.err()?.explained()).into(),
        Column::AnsweredBy => judged?.provider.into(),
        Column::Reason => match row.verdict() {
            Some(Verdict::Unsure) => why_not_passed(row, judged?).into(),
            Some(_) => return None,
            None => judged?.reply.doubts().next()?.reason().into(),
        },
        Column::Shortened => judged?.shortened.join(", ").into(),
        Column::File => (*origin.file).into(),
    })
}

fn value(judged: Judged, index: usize) -> Option<Cell> {
    let (question, answer) = judged.answers().nth(index)?;
    Some(match answer.answer {
        Answer::Choice { .. } | Answer::Box { .. } => answer.value(question).into(),
        _ => answer.number().into(),
    })
}
