//! A workbook of any kind, and the rows of its sheets.

use super::limits::{self, Archive};
use super::values;
use crate::base::error::{Error, Result};
use crate::base::json::{Json, MAX_BYTES};
use crate::base::shield::shielded;
use crate::data::records::table::Row;
use crate::data::records::{Source, too_large};
use crate::data::xlsx::{Area, Outline};
use calamine::{
    DataRef, Dimensions, Ods, Reader, SheetType, SheetVisible, Sheets, Xls, XlsOptions, Xlsx,
    XlsxError,
};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::ops::ControlFlow;

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// The container of `.xls`, and of any workbook that has a password.
const COMPOUND_MAGIC: &[u8] = b"\xD0\xCF\x11\xE0";

pub(super) struct Book {
    name: String,
    sheets: Sheets<BufReader<File>>,
    file: File,
    /// Nothing for an `.xls`.
    archive: Option<Archive>,
}

pub(super) fn unreadable(name: &str, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("cannot read the workbook {name}: {cause}"))
        .hint("open it in a spreadsheet, and save it again as .xlsx or CSV, with no password")
}

/// The workbook as a file, since it is read out of order.
fn seekable(source: &mut Source) -> Result<File> {
    let file = match &source.path {
        Some(path) if source.is_at_rest && !source.is_packed => {
            File::open(path).map_err(|cause| source.failed(cause))?
        }
        _ => spool(source).map_err(|cause| {
            Error::io(format!("copy {} to a temporary file", source.name), cause)
        })?,
    };
    let metadata = file.metadata().map_err(|cause| source.failed(cause))?;
    if metadata.len() > limits::UNPACKED_BYTES {
        return Err(limits::too_much(&source.name, "is larger than 512 MiB"));
    }
    Ok(file)
}

fn spool(source: &mut Source) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    let mut bounded = source.reader.by_ref().take(limits::UNPACKED_BYTES + 1);
    io::copy(&mut bounded, &mut file)?;
    file.rewind()?;
    Ok(file)
}

impl Book {
    /// Detects the kind by content, since programs export with wrong extensions.
    pub fn open(mut source: Source) -> Result<Self> {
        let name = source.name.clone();
        let is_zip = source.peek()?.starts_with(ZIP_MAGIC);
        if !is_zip && !source.peek()?.starts_with(COMPOUND_MAGIC) {
            return Err(Error::input(format!("{name} is not a workbook")).hint(
                "if it is text under a workbook's name, add --input-format csv; or else save the sheet as CSV",
            ));
        }
        let file = seekable(&mut source)?;
        let handle = file.try_clone().map_err(|cause| source.failed(cause))?;
        let mut file = BufReader::new(file);
        let archive = if is_zip {
            Some(limits::check_archive(&mut file, &name)?)
        } else {
            None
        };
        let open = || -> Result<_, calamine::Error> {
            file.rewind()?;
            Ok(match &archive {
                Some(Archive::Xlsx) => Sheets::Xlsx(Xlsx::new(file)?),
                Some(Archive::Ods(_)) => Sheets::Ods(Ods::new(file)?),
                None => {
                    let mut options = XlsOptions::default();
                    options.max_cells = limits::CELLS as usize;
                    Sheets::Xls(Xls::new_with_options(file, options)?)
                }
            })
        };
        match shielded(open) {
            Ok(Ok(sheets)) => Ok(Self {
                name,
                sheets,
                file: handle,
                archive,
            }),
            Ok(Err(cause)) => Err(unreadable(&name, cause)),
            Err(cause) => Err(unreadable(&name, cause)),
        }
    }

    pub fn is_xlsx(&self) -> bool {
        matches!(self.sheets, Sheets::Xlsx(_))
    }

    /// Of an `.xls` or an `.ods`, only the merged cells are known.
    pub fn outline(&self, sheet: &str, header_line: u64) -> Result<Outline> {
        let failed = |cause| unreadable(&self.name, cause);
        match &self.sheets {
            Sheets::Xlsx(_) => {
                // The library's reader shares this file's position, so restore it.
                let mut file = &self.file;
                let position = file.stream_position().map_err(failed)?;
                let outline = Outline::read(file.try_clone().map_err(failed)?, sheet, header_line);
                file.seek(io::SeekFrom::Start(position))
                    .and(outline)
                    .map_err(failed)
            }
            Sheets::Xls(book) => {
                let area = |cells: Dimensions| Area {
                    columns: cells.start.1 as usize..=cells.end.1 as usize,
                    lines: u64::from(cells.start.0) + 1..=u64::from(cells.end.0) + 1,
                };
                let merged = book
                    .merge_cells_by_sheet_name(sheet)
                    .map_err(|cause| unreadable(&self.name, cause))?;
                Ok(Outline {
                    merged: merged.into_iter().map(area).collect(),
                    ..Outline::default()
                })
            }
            _ => {
                let position = self
                    .sheets
                    .sheet_names()
                    .iter()
                    .position(|name| name == sheet);
                let merged = match (&self.archive, position) {
                    (Some(Archive::Ods(merged)), Some(position)) => merged.get(position).cloned(),
                    _ => None,
                };
                Ok(Outline {
                    merged: merged.unwrap_or_default(),
                    ..Outline::default()
                })
            }
        }
    }

    pub fn sheets(&self) -> Vec<String> {
        self.sheets.sheet_names()
    }

    /// The sheets that have cells, hidden or not.
    pub fn worksheets(&self) -> Vec<String> {
        let all = self.sheets.sheets_metadata().iter();
        all.filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let all = self.sheets.sheets_metadata().iter();
        all.filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect()
    }

    /// Whether the top of an `.xlsx` sheet has a formula with no saved result, as when a script wrote it.
    pub fn has_unsaved_formula(&mut self, sheet: &str) -> bool {
        const CELLS_SEARCHED: usize = 10_000;
        let Sheets::Xlsx(book) = &mut self.sheets else {
            return false;
        };
        let search = || {
            let Ok(mut reader) = book.worksheet_cells_reader(sheet) else {
                return false;
            };
            std::iter::from_fn(|| reader.next_cell_with_formula_metadata().ok().flatten())
                .take(CELLS_SEARCHED)
                .any(|cell| cell.formula.is_some() && cell.value == DataRef::Empty)
        };
        // A sheet that cannot be read is reported when its rows are.
        shielded(search).unwrap_or(false)
    }

    /// Calls `visit` with each row that has something in it, until it breaks.
    pub fn each_row(
        &mut self,
        sheet: &str,
        visit: impl FnMut(Row) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut rows = RowBuilder {
            row: None,
            bytes: 0,
            visit,
        };
        let read = || match &mut self.sheets {
            Sheets::Xlsx(book) => stream_cells(book, sheet, &mut rows).map_err(|e| e.to_string()),
            book => loaded_cells(book, sheet, &mut rows).map_err(|e| e.to_string()),
        };
        match shielded(read).flatten() {
            Ok(ControlFlow::Continue(())) => {
                let _ = rows.finish_row();
                Ok(())
            }
            Ok(ControlFlow::Break(())) => Ok(()),
            Err(cause) => Err(unreadable(&self.name, cause)),
        }
    }
}

/// An `.xlsx` sheet is unpacked as it is read, so memory does not grow with its rows.
fn stream_cells(
    book: &mut Xlsx<BufReader<File>>,
    sheet: &str,
    rows: &mut RowBuilder<impl FnMut(Row) -> ControlFlow<()>>,
) -> Result<ControlFlow<()>, XlsxError> {
    let mut reader = book.worksheet_cells_reader(sheet)?;
    let styles = reader.styles().iter();
    let patterns: Vec<_> = styles.map(values::digit_pattern).collect();
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let (row, column) = cell.get_position();
        let pattern = patterns.get(style).and_then(Option::as_deref);
        let value = values::json(&cell.get_value().clone().into(), pattern);
        if rows.add(row, column, value).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

fn loaded_cells(
    book: &mut Sheets<BufReader<File>>,
    sheet: &str,
    rows: &mut RowBuilder<impl FnMut(Row) -> ControlFlow<()>>,
) -> Result<ControlFlow<()>, calamine::Error> {
    let range = book.worksheet_range(sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    Ok(range.used_cells().try_for_each(|(row, column, data)| {
        rows.add(
            top + row as u32,
            left + column as u32,
            values::json(data, None),
        )
    }))
}

/// Gathers cells, which come in reading order, into rows.
struct RowBuilder<F> {
    row: Option<Row>,
    bytes: usize,
    visit: F,
}

impl<F: FnMut(Row) -> ControlFlow<()>> RowBuilder<F> {
    fn add(&mut self, row: u32, column: u32, value: Option<Json>) -> ControlFlow<()> {
        let Some(value) = value else {
            return ControlFlow::Continue(());
        };
        let line = u64::from(row) + 1;
        if self.row.as_ref().is_some_and(|row| row.line != line) {
            self.finish_row()?;
        }
        let row = self.row.get_or_insert_with(|| Row {
            line,
            cells: Vec::new(),
            problem: None,
            written: None,
        });
        self.bytes += value.as_str().len();
        if self.bytes > MAX_BYTES {
            row.problem.get_or_insert_with(too_large);
            return ControlFlow::Continue(());
        }
        let column = column as usize;
        if row.cells.len() <= column {
            row.cells.resize(column + 1, None);
        }
        row.cells[column] = Some(value);
        ControlFlow::Continue(())
    }

    fn finish_row(&mut self) -> ControlFlow<()> {
        self.bytes = 0;
        match self.row.take() {
            Some(row) => (self.visit)(row),
            None => ControlFlow::Continue(()),
        }
    }
}
