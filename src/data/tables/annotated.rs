//! Records with cells added to each: as a new table, or in a copy of the workbook that they came from.

use super::{Cell, InputColumns, TableFormat, TableWriter};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::observer::Observer;
use crate::data::records::{InputFormat, Record, same_name};
use crate::data::xlsx::{Extras, Place, Sorting, WorkbookCopy};
use std::io::{self, Write};

pub enum AnnotatedWriter {
    Table(Box<TableWriter>),
    Copy(Box<CopyWriter>),
}

pub struct CopyWriter {
    copy: WorkbookCopy,
    place: Place,
    /// The column of each of the cells that a row is given.
    pub columns: Vec<usize>,
    out: Box<dyn Write + Send>,
    observer: &'static dyn Observer,
}

fn failed(place: &Place, cause: io::Error) -> Error {
    Error::input(format!(
        "cannot copy {}: {cause}",
        files::shown(&place.path)
    ))
    .hint("mend that, or write .csv")
}

/// Notes that a workbook's output is a plain table, not the copy a user may expect.
pub fn note_if_plain(input: InputFormat, observer: &dyn Observer) {
    if input == InputFormat::Workbook {
        observer.note("the output is a plain table, without the workbook's formulas, styles or other sheets; to keep them, read one .xlsx and write all its rows");
    }
}

impl CopyWriter {
    /// Fills the columns with the `written` headings, and adds those that the sheet lacks.
    pub fn new(
        out: Box<dyn Write + Send>,
        place: &Place,
        written: &[String],
        hidden: &[String],
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        let mut headings = place.headings.clone();
        let mut column_of = |name: &String| {
            let own = headings.iter().position(|heading| same_name(heading, name));
            own.unwrap_or_else(|| {
                headings.push(name.clone());
                headings.len() - 1
            })
        };
        let columns = written.iter().map(&mut column_of).collect();
        let copy =
            WorkbookCopy::open(place, headings, hidden).map_err(|cause| failed(place, cause))?;
        Ok(Self {
            copy,
            place: place.clone(),
            columns,
            out,
            observer,
        })
    }

    /// A cell that is `None` is left as it is.
    pub fn row<'a>(
        &mut self,
        line: u64,
        cells: impl IntoIterator<Item = Option<&'a Cell>>,
    ) -> Result<()> {
        let pairs = self.columns.iter().zip(cells);
        let cells: Vec<_> = pairs
            .filter_map(|(column, cell)| Some((*column, cell?)))
            .collect();
        self.copy
            .fill(line, &cells)
            .map_err(|cause| failed(&self.place, cause))
    }

    pub fn finish(mut self, extras: &Extras) -> Result<()> {
        let saved = self
            .copy
            .save(extras, &mut self.out)
            .and_then(|sorting| self.out.flush().map(|()| sorting));
        if saved.map_err(|cause| failed(&self.place, cause))? == Sorting::PartsRows {
            self.observer.note("the table or filter that holds the text could not be extended to the new columns; extend it before you sort, or answers will end up in the wrong rows");
        }
        Ok(())
    }
}

impl AnnotatedWriter {
    /// Give the records' `place` only if every record will be written.
    pub fn new(
        out: Box<dyn Write + Send>,
        name: String,
        format: TableFormat,
        columns: &InputColumns,
        place: Option<&Place>,
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        let Some(place) = place.filter(|_| format == TableFormat::Xlsx) else {
            if format == TableFormat::Xlsx {
                note_if_plain(columns.format, observer);
            }
            return Ok(Self::Table(Box::new(TableWriter::new(
                out,
                name,
                format,
                &columns.header(),
            )?)));
        };
        // The user's formulas name their columns, so jev's column is renamed.
        let free_name = |added: &String| {
            let mut name = added.clone();
            while place
                .headings
                .iter()
                .any(|heading| same_name(heading, &name))
            {
                name.insert_str(0, "jev_");
            }
            if name != *added {
                observer.note(&format!(
                    "the sheet has a column `{added}` already, so jev's is `{name}`"
                ));
            }
            name
        };
        let added: Vec<_> = columns.added.iter().map(free_name).collect();
        Ok(Self::Copy(Box::new(CopyWriter::new(
            out,
            place,
            &added,
            &[],
            observer,
        )?)))
    }

    /// `cells` are the record's own, and then the added ones.
    pub fn row(&mut self, record: &Record, cells: &[Cell]) -> Result<()> {
        match self {
            Self::Table(table) => table.row(cells),
            // Under a gate, a sheet that was not read is a record too.
            Self::Copy(_) if record.origin.sheet.is_none() => Ok(()),
            Self::Copy(copy) => {
                let added = &cells[cells.len() - copy.columns.len()..];
                copy.row(record.origin.line, added.iter().map(Some))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Table(table) => table.finish(),
            Self::Copy(copy) => copy.finish(&Extras::default()),
        }
    }
}
