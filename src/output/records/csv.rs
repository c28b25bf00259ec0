//! Batch rows as CSV: the input's columns, then the answers.

use super::{Cell, Row, explained};
use crate::observer::Observer;
use crate::output::{Terminal, text};
use crate::records::CsvDialect;
use crate::system_one::{QuestionType, Questions};

pub struct CsvRows {
    columns: Vec<String>,
    positions: std::collections::HashMap<String, usize>,
    added: Vec<String>,
    terminal: Terminal,
    observer: &'static dyn Observer,
}

/// One row with commas, with every cell safe for a spreadsheet.
pub fn line<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) -> String {
    let cells: Vec<Cell> = cells.into_iter().map(|cell| cell.as_ref().into()).collect();
    row(&cells, CsvDialect::default())
}

/// The start of a file: its byte order mark, if it has one, and its header.
pub fn header(headings: &[String], dialect: CsvDialect) -> String {
    let cells: Vec<Cell> = headings.iter().cloned().map(Cell::Text).collect();
    let mark = if dialect.bom { "\u{FEFF}" } else { "" };
    format!("{mark}{}", row(&cells, dialect))
}

pub fn row(cells: &[Cell], dialect: CsvDialect) -> String {
    let separator = char::from(dialect.separator);
    let mut line = String::new();
    for (index, cell) in cells.iter().enumerate() {
        if index > 0 {
            line.push(separator);
        }
        let text = match cell {
            Cell::Empty => continue,
            Cell::Number(number) => number.to_string().into(),
            Cell::Json(value) => text::cell(&value.plain()).into_owned().into(),
            Cell::Text(text) | Cell::Untyped(text) => text::cell(text),
            Cell::Verbatim(text) => text.into(),
        };
        // A spreadsheet may split on any of these, so all of them call for quotes.
        if text.contains([separator, ',', ';', '\t', '"', '\n', '\r']) {
            line.extend(["\"", &text.replace('"', "\"\""), "\""]);
        } else {
            line.push_str(&text);
        }
    }
    line + "\n"
}

/// The text of a cell that jev wrote, without the `'` that kept it from running as a formula.
pub fn unguarded(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(text) if text::cell(text) == cell => text,
        _ => cell,
    }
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
                .map(|error| format!("line {}: {}", row.record.origin.line, explained(error)))
                .unwrap_or_default(),
        );
        self.terminal.data(&line(cells)).into_owned()
    }
}
