//! The rows of a batch, in the chosen format.

mod columns;
pub mod csv;
pub mod table;
mod writer;
mod xlsx;

pub use columns::InputColumns;
pub use csv::unguarded;
pub use writer::{Cell, TableFormat, TableWriter, write_table};

use super::answer::Judged;
use super::github::Annotation;
use super::text;
use crate::error::Error;
use crate::gate::{Gate, Verdict, values_of};
use crate::records::Record;
use crate::system_one::Json;
use csv::CsvRows;
use table::TableRows;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub record: &'a Record,
    pub outcome: Result<Judged<'a>, &'a Error>,
    pub gate: Option<&'a Gate>,
}

impl Row<'_> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome.ok()?.decision.map(|decision| decision.verdict)
    }

    /// The file and line that a hunk changes.
    pub fn hunk_place(&self) -> Option<(String, u64)> {
        Some((
            self.record.field("path").ok()?.plain().into_owned(),
            self.record.field("line").ok()?.plain().parse().ok()?,
        ))
    }
}

/// An error with its cure, in one piece.
pub fn explained(error: &Error) -> String {
    error
        .hint
        .as_ref()
        .map_or_else(|| error.to_string(), |hint| format!("{error}; {hint}"))
}

pub enum Rows {
    Jsonl,
    Csv(CsvRows),
    Table(TableRows),
    /// Annotations on the input of this name, or on the files of a diff.
    Github {
        input: String,
        is_diff: bool,
    },
}

impl Rows {
    pub fn header(&self) -> String {
        match self {
            Self::Csv(csv) => csv.header(),
            Self::Table(table) => table.header(),
            Self::Jsonl | Self::Github { .. } => String::new(),
        }
    }

    pub fn render(&self, row: Row) -> String {
        match self {
            Self::Jsonl => jsonl(row),
            Self::Csv(csv) => csv.render(row),
            Self::Table(table) => table.render(row),
            Self::Github { input, is_diff } => annotation(
                row,
                row.hunk_place()
                    .filter(|_| *is_diff)
                    .unwrap_or((input.clone(), row.record.line)),
            ),
        }
    }
}

fn jsonl(row: Row) -> String {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        line: u64,
        input: &'a Json,
        #[serde(flatten)]
        judged: Option<Judged<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<&'a Error>,
    }
    text::json(&Line {
        line: row.record.line,
        input: &row.record.input,
        judged: row.outcome.ok(),
        error: row.outcome.err(),
    })
}

fn annotation(row: Row, (file, line): (String, u64)) -> String {
    let (level, title, message) = match (row.outcome, row.verdict()) {
        (_, Some(Verdict::Pass)) => return String::new(),
        (Err(error), _) => ("error", "no answer", explained(error)),
        (Ok(judged), None) => ("notice", "answer", judged.brief()),
        (Ok(judged), Some(verdict)) => {
            let checks = row
                .gate
                .map(|gate| gate.pass.checks(&values_of(&judged.reply.answers), 2))
                .unwrap_or_default();
            let missed: Vec<_> = checks
                .iter()
                .filter(|check| !check.holds)
                .map(|check| format!("expected {}, saw {}", check.text, check.seen))
                .collect();
            let reason = judged.decision.and_then(|decision| decision.reason.clone());
            let message = reason.unwrap_or_else(|| {
                if missed.is_empty() {
                    judged.brief()
                } else {
                    missed.join("; ")
                }
            });
            (
                if verdict == Verdict::Fail {
                    "error"
                } else {
                    "warning"
                },
                verdict.name(),
                message,
            )
        }
    };
    Annotation {
        level,
        file: &file,
        line,
        column: None,
        title: &format!("jev: {title}"),
        message: &message,
    }
    .to_string()
}
