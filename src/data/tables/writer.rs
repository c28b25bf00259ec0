//! Writes a table, as CSV or as a workbook. Whatever has rows and columns goes through here.

use super::csv;
use super::xlsx::Workbook;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::data::destination::Destination;
use crate::data::records::CsvDialect;
use crate::data::records::FileKind;
use std::io::{BufWriter, Write};
use std::path::Path;

/// One cell of a table. Text never becomes a formula.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    Number(f64),
    /// A user's value. A number keeps its digits, and an object is written as JSON.
    Json(Json),
    /// A cell of a CSV, which has no types. In a workbook, what is plainly a number becomes one.
    Untyped(String),
    /// A person's own text that must be read back as it is, so CSV puts no `'` before it.
    Verbatim(String),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Json(Json::integer(number))
    }
}

impl From<&Json> for Cell {
    fn from(value: &Json) -> Self {
        match value.as_text() {
            Some(text) => Self::Text(text.into_owned()),
            None if value.is_null() => Self::Empty,
            None => Self::Json(value.clone()),
        }
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableFormat {
    Csv(CsvDialect),
    Xlsx,
}

impl TableFormat {
    /// The table format that the path's extension names, if any.
    pub fn of(path: &Path) -> Result<Option<Self>> {
        let extension = files::extension(path);
        let is_not_text = matches!(
            FileKind::of_name(path),
            FileKind::Packed | FileKind::Picture
        ) && extension != "xlsx";
        if is_not_text || matches!(extension.as_str(), "html" | "htm" | "xml" | "yaml" | "yml") {
            let name = files::shown(path);
            return Err(Error::usage(format!(
                "jev cannot write .{extension} files, such as {name}"
            ))
            .hint("end the name in .xlsx, .csv, .tsv or .jsonl, or choose a --format"));
        }
        Ok(match extension.as_str() {
            "csv" => Some(Self::Csv(CsvDialect::default())),
            "tsv" => Some(Self::Csv(CsvDialect::TSV)),
            "xlsx" => Some(Self::Xlsx),
            _ => None,
        })
    }

    /// For a row that jev may read again: in CSV, guards only cells that could run as formulas.
    pub fn for_reading_back(self, cells: Vec<Cell>) -> Vec<Cell> {
        match self {
            Self::Csv(_) => cells.into_iter().map(csv::spare_harmless).collect(),
            Self::Xlsx => cells,
        }
    }
}

enum Encoder {
    Csv(CsvDialect),
    Xlsx(Box<Workbook>),
}

/// A table that is being written. It is whole only after [`Self::finish`].
pub struct TableWriter {
    out: BufWriter<Box<dyn Write + Send>>,
    name: String,
    encoder: Encoder,
}

impl TableWriter {
    /// `name` is what messages call `out`.
    pub fn new(
        out: impl Write + Send + 'static,
        name: String,
        format: TableFormat,
        header: &[String],
    ) -> Result<Self> {
        let mut out = BufWriter::new(Box::new(out) as Box<dyn Write + Send>);
        let encoder = match format {
            TableFormat::Xlsx => Encoder::Xlsx(Box::new(Workbook::new(&name, header)?)),
            TableFormat::Csv(dialect) => {
                out.write_all(csv::header(header, dialect).as_bytes())
                    .map_err(|cause| failed(&name, cause))?;
                Encoder::Csv(dialect)
            }
        };
        Ok(Self { out, name, encoder })
    }

    pub fn row(&mut self, cells: &[Cell]) -> Result<()> {
        match &mut self.encoder {
            Encoder::Xlsx(workbook) => workbook.row(cells),
            Encoder::Csv(dialect) => self
                .out
                .write_all(csv::row(cells, *dialect).as_bytes())
                .map_err(|cause| failed(&self.name, cause)),
        }
    }

    /// Passes on the rows so far. A workbook can only be written whole.
    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|cause| failed(&self.name, cause))
    }

    pub fn finish(mut self) -> Result<()> {
        if let Encoder::Xlsx(workbook) = &mut self.encoder {
            workbook.save(&mut self.out)?;
        }
        self.flush()
    }
}

pub(super) fn failed(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::io(format!("write {name}"), cause).hint("check the free space")
}

/// Writes a whole table.
pub fn write_table(
    destination: &Destination,
    format: TableFormat,
    header: &[String],
    rows: impl IntoIterator<Item = Vec<Cell>>,
    observer: &'static dyn Observer,
) -> Result<()> {
    let mut table = TableWriter::new(destination.create()?, destination.name(), format, header)?;
    for row in rows {
        table.row(&row)?;
    }
    table.finish()?;
    destination.complete(observer)
}
