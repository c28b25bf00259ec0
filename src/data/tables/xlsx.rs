//! A table as an `.xlsx` workbook, with a frozen header and a filter.
//!
//! Rows go to a temporary file as they come, so memory does not grow with their number.

use super::Cell;
use super::writer::failed;
use crate::base::error::{Error, Result};
use crate::base::shield::shielded;
use crate::base::words::first_characters;
use crate::data::xlsx::{MAX_COLUMNS, MAX_LINE};
use rust_xlsxwriter::{Format, Worksheet, XlsxError};
use std::io::Write;

const MAX_CELL_CHARS: usize = 32_767;
/// A spreadsheet rounds away any more digits than these.
const MAX_DIGITS: usize = 15;
/// A spreadsheet shows a longer whole number, usually an id, as `1.23E+11`.
const MAX_WHOLE_DIGITS: usize = 11;
/// In characters.
const NARROWEST: usize = 8;
const WIDEST: usize = 60;

pub(super) struct Workbook {
    name: String,
    book: rust_xlsxwriter::Workbook,
    /// The rows so far, header included.
    rows: u32,
    /// The longest text of each column.
    widths: Vec<usize>,
}

fn beyond_limit(name: &str, what: &str) -> Error {
    Error::input(format!("{name} cannot hold {what}, as no workbook can"))
        .hint("write .csv or .jsonl, which have no such limit")
}

impl Workbook {
    pub fn new(name: &str, header: &[String]) -> Result<Self> {
        if header.len() > MAX_COLUMNS {
            return Err(beyond_limit(name, "more than 16,384 columns"));
        }
        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet_with_constant_memory()
            .map_err(|cause| failed(name, cause))?;
        let mut workbook = Self {
            name: name.to_owned(),
            book,
            rows: 1,
            // The filter's button takes some room.
            widths: header.iter().map(|name| name.chars().count() + 3).collect(),
        };
        workbook.change(|sheet| {
            let bold = Format::new().set_bold();
            for (column, heading) in (0..).zip(header) {
                sheet.write_string_with_format(0, column, heading, &bold)?;
            }
            sheet.set_freeze_panes(1, 0).map(drop)
        })?;
        Ok(workbook)
    }

    /// Edits the sheet, catching the library's panic on a failed write.
    fn change(&mut self, work: impl FnOnce(&mut Worksheet) -> Result<(), XlsxError>) -> Result<()> {
        shielded(|| work(self.book.worksheet_from_index(0)?))
            .map_err(|cause| failed(&self.name, cause))?
            .map_err(|cause| failed(&self.name, cause))
    }

    pub fn row(&mut self, cells: &[Cell]) -> Result<()> {
        let row = self.rows;
        if u64::from(row) >= MAX_LINE {
            return Err(beyond_limit(&self.name, "more than 1,048,576 rows"));
        }
        for (cell, width) in cells.iter().zip(&mut self.widths) {
            if !cell.fits_workbook() {
                let what = format!("a cell of more than 32,767 characters in row {}", row + 1);
                return Err(beyond_limit(&self.name, &what));
            }
            *width = cell.text().chars().count().max(*width);
        }
        self.rows += 1;
        self.change(|sheet| {
            let mut cells = (0..).zip(cells);
            cells.try_for_each(|(column, cell)| write(sheet, row, column, cell))
        })
    }

    pub fn save(&mut self, out: &mut impl Write) -> Result<()> {
        let last_row = self.rows - 1;
        let widths = std::mem::take(&mut self.widths);
        self.change(|sheet| {
            for (column, width) in (0..).zip(&widths) {
                sheet.set_column_width(column, (width + 1).clamp(NARROWEST, WIDEST) as f64)?;
            }
            let last_column = widths.len().saturating_sub(1) as u16;
            sheet.autofilter(0, 0, last_row, last_column).map(drop)
        })?;
        // Given a writer that fails, the library would print a complaint of its own.
        let packed = shielded(|| self.book.save_to_buffer())
            .map_err(|cause| failed(&self.name, cause))?
            .map_err(|cause| failed(&self.name, cause))?;
        out.write_all(&packed)
            .map_err(|cause| failed(&self.name, cause))
    }
}

impl Cell {
    pub fn text(&self) -> &str {
        match self {
            Self::Empty | Self::Number(_) => "",
            Self::Json(value) => value.as_str(),
            Self::Text(text) | Self::Untyped(text) | Self::Verbatim(text) => text,
        }
    }

    /// Its value, if a workbook should hold it as a number.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Json(_) => json_number(self.text()),
            Self::Untyped(_) => plain_number(self.text()),
            _ => None,
        }
    }

    /// The cell, cut to what a workbook holds and saying so at its end.
    pub fn cut_to_fit(self) -> Self {
        if self.fits_workbook() {
            return self;
        }
        // A character is at most two UTF-16 units.
        let kept = first_characters(self.text(), MAX_CELL_CHARS / 2 - 100);
        Self::Text(format!("{kept}… [cut here to fit the cell]"))
    }

    pub fn fits_workbook(&self) -> bool {
        self.text().encode_utf16().nth(MAX_CELL_CHARS).is_none()
    }
}

fn write(sheet: &mut Worksheet, row: u32, column: u16, cell: &Cell) -> Result<(), XlsxError> {
    let text = cell.text();
    match (cell, cell.number()) {
        // `12.50` still shows both of its decimals.
        (Cell::Untyped(_), Some(number)) if text.contains('.') && text.ends_with('0') => {
            let decimals = text.rsplit('.').next().map_or(0, str::len);
            let format = Format::new().set_num_format(format!("0.{}", "0".repeat(decimals)));
            sheet.write_number_with_format(row, column, number, &format)
        }
        (_, Some(number)) => sheet.write_number(row, column, number),
        (Cell::Json(_), _) if matches!(text, "true" | "false") => {
            sheet.write_boolean(row, column, text == "true")
        }
        _ if text.is_empty() => return Ok(()),
        _ => sheet.write_string(row, column, text),
    }
    .map(drop)
}

/// The value of a JSON number, unless it is a long id that would lose digits or not show them.
fn json_number(text: &str) -> Option<f64> {
    let digits = text.trim_start_matches('-');
    if digits.len() > MAX_WHOLE_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

/// The value of text such as `-12.5`, which can only be a number: not `007`, `+49` or `1e5`.
fn plain_number(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    let digits = unsigned.bytes().filter(u8::is_ascii_digit).count();
    if !is_digits(whole)
        || !is_digits(decimals)
        || is_padded
        || digits > MAX_DIGITS
        || whole.len() > MAX_WHOLE_DIGITS
    {
        return None;
    }
    text.parse().ok()
}
