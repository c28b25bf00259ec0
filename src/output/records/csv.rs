//! Cells as CSV text.

use super::Cell;
use crate::output::text;
use crate::records::CsvDialect;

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

/// Spares a person's text the `'` that CSV puts before a formula, where it only looks like one: `- refund me`, or a
/// telephone number.
pub fn spare_harmless(cell: Cell) -> Cell {
    let is_harmless = |text: &str| match text.strip_prefix(['-', '+']) {
        Some(rest) => !rest.contains(['(', '|', '!', '=', '+', '*', '@']),
        None => false,
    };
    match cell {
        Cell::Text(text) | Cell::Untyped(text) if is_harmless(&text) => Cell::Verbatim(text),
        other => other,
    }
}

/// The text of a cell that jev wrote, without the `'` that kept it from running as a formula.
pub fn unguarded(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(text) if text::cell(text) == cell => text,
        _ => cell,
    }
}
