//! Batch rows as CSV: the input's columns, then the answers.

use super::{Row, explained};
use crate::observer::Observer;
use crate::output::{Terminal, text};
use crate::system_one::{QuestionType, Questions};

pub struct CsvRows {
    columns: Vec<String>,
    positions: std::collections::HashMap<String, usize>,
    added: Vec<String>,
    terminal: Terminal,
    observer: &'static dyn Observer,
}

/// One row, with every cell safe for a spreadsheet.
pub fn line<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) -> String {
    // A spreadsheet may split on any of these, so all of them call for quotes.
    let quote = |cell: S| {
        let cell = text::cell(cell.as_ref());
        if cell.contains([',', ';', '\t', '"', '\n', '\r']) {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.into_owned()
        }
    };
    cells.into_iter().map(quote).collect::<Vec<_>>().join(",") + "\n"
}

impl CsvRows {
    pub fn new(
        columns: Vec<String>,
        questions: &Questions,
        terminal: Terminal,
        observer: &'static dyn Observer,
    ) -> Self {
        let answers = questions.iter().flat_map(|question| {
            let confidence = (question.kind() != QuestionType::Noul)
                .then(|| format!("{}_confidence", question.id()));
            [question.id().to_owned()].into_iter().chain(confidence)
        });
        Self {
            positions: columns.iter().cloned().zip(0..).collect(),
            columns,
            added: answers.chain(["verdict".into(), "error".into()]).collect(),
            terminal,
            observer,
        }
    }

    pub fn header(&self) -> String {
        let distinct = |name: &String| {
            if self.added.contains(name) {
                format!("input_{name}")
            } else {
                name.clone()
            }
        };
        self.terminal
            .data(&line(
                self.columns
                    .iter()
                    .map(distinct)
                    .chain(self.added.iter().cloned()),
            ))
            .into_owned()
    }

    pub fn render(&self, row: Row) -> String {
        let mut cells = vec![String::new(); self.columns.len()];
        for (index, (name, value)) in row
            .record
            .fields
            .iter()
            .enumerate()
            .filter(|(_, (_, value))| !value.is_null())
        {
            let position = if self.columns.get(index) == Some(name) {
                Some(index)
            } else {
                self.positions.get(name).copied()
            };
            match position {
                Some(position) => cells[position] = value.plain().into_owned(),
                None => self.observer.note(&format!(
                    "the CSV has no column for `{name}`, which the first record lacks; read from a file, or write JSONL"
                )),
            }
        }
        if let (true, Some(first)) = (row.record.fields.is_empty(), cells.first_mut()) {
            *first = row.record.input.plain().into_owned();
        }
        for (question, answer) in row.outcome.iter().flat_map(|judged| judged.answers()) {
            cells.extend(
                [answer.value(question)]
                    .into_iter()
                    .chain(answer.confidence().map(|confidence| confidence.to_string())),
            );
        }
        cells.resize(self.columns.len() + self.added.len() - 2, String::new());
        cells.push(
            row.verdict()
                .map(|verdict| verdict.name().to_owned())
                .unwrap_or_default(),
        );
        cells.push(
            row.outcome
                .err()
                .map(|error| format!("line {}: {}", row.record.line, explained(error)))
                .unwrap_or_default(),
        );
        self.terminal.data(&line(cells)).into_owned()
    }
}
