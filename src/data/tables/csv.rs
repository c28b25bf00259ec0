//! Cells as CSV text.

use super::Cell;
use crate::data::records::CsvDialect;
use crate::data::records::formula::Guard;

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
            Cell::Json(value) => Guard::Strict.add(&value.plain()).into_owned().into(),
            Cell::Text(text) | Cell::Untyped(text) => Guard::Strict.add(text),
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

/// Gives a cell [`Guard::Sparing`] in place of the usual guard.
pub fn spare_harmless(cell: Cell) -> Cell {
    match cell {
        Cell::Text(text) | Cell::Untyped(text) if !Guard::Sparing.is_needed(&text) => {
            Cell::Verbatim(text)
        }
        other => other,
    }
}

/// A whole table, line by line.
pub fn lines(
    headings: &[String],
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> impl Iterator<Item = String> {
    let dialect = CsvDialect::default();
    let rows = rows.into_iter().map(move |cells| row(&cells, dialect));
    std::iter::once(header(headings, dialect)).chain(rows)
}
