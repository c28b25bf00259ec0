//! Records with their answers, in each format.

mod annotation;
mod sheet;
pub mod summary;
mod table;

pub use sheet::SheetRows;
pub use table::TableRows;

use crate::base::error::Error;
use crate::base::json::Json;
use crate::base::output::{Terminal, text};
use crate::data::records::{CsvDialect, Record};
use crate::data::tables::csv;
use crate::engine::answer::Judged;
use crate::question::gate::{Gate, Verdict};

/// A record, and its answers or why it has none.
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
}

/// The formats that are text, and so can be printed row by row.
pub enum Rows {
    Jsonl { names_files: bool },
    Csv(SheetRows, CsvDialect, Terminal),
    Table(TableRows),
    Github,
}

impl Rows {
    pub fn header(&self) -> String {
        match self {
            Self::Csv(sheet, dialect, terminal) => terminal
                .data(&csv::header(&sheet.header(), *dialect))
                .into_owned(),
            Self::Table(table) => table.header(),
            Self::Jsonl { .. } | Self::Github => String::new(),
        }
    }

    pub fn render(&self, row: Row) -> String {
        match self {
            Self::Jsonl { names_files } => jsonl(row, *names_files),
            Self::Csv(sheet, dialect, terminal) => terminal
                .data(&csv::row(&sheet.cells(row), *dialect))
                .into_owned(),
            Self::Table(table) => table.render(row),
            Self::Github => annotation::render(row),
        }
    }
}

fn jsonl(row: Row, names_files: bool) -> String {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        file: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        sheet: Option<&'a str>,
        line: u64,
        input: &'a Json,
        #[serde(flatten)]
        judged: Option<Judged<'a>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<&'a Error>,
    }
    let origin = &row.record.origin;
    text::json(&Line {
        file: names_files.then_some(&origin.file),
        sheet: origin.sheet.as_deref(),
        line: origin.line,
        input: &row.record.input,
        judged: row.outcome.ok(),
        error: row.outcome.err(),
    })
}
