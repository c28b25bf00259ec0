//! The sample that `--sheet` gives a person to label.
//!
//! A label must be for exactly the value that will be judged. But a table holds only text, and a CSV must escape
//! formulas. So values that a cell would alter also go in an extra column, as JSON, and [`restore`] puts them back when
//! the sheet is read.

use super::{csv, write_table};
use crate::base::error::Result;
use crate::base::files;
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::data::binder::Binder;
use crate::data::destination::Destination;
use crate::data::records::CsvDialect;
use crate::data::records::formula::{self, Guard};
use crate::data::records::{Record, Records};
use crate::data::tables::{Cell, TableFormat, spare_harmless};

const EXACT_COLUMN: &str = "jev_exact";

pub struct Sheet {
    /// The fields that fill the slots.
    fields: Vec<String>,
    /// The columns that are left for labels.
    blanks: Vec<String>,
    rows: Vec<Vec<Json>>,
}

impl Sheet {
    /// These rows, each with a value for each of `fields`.
    pub fn new(fields: Vec<String>, blanks: Vec<String>, rows: Vec<Vec<Json>>) -> Self {
        Self {
            fields,
            blanks,
            rows,
        }
    }

    /// Up to `size` records, drawn evenly and in random order.
    pub fn sample(
        records: Records,
        binder: &Binder,
        blanks: Vec<String>,
        size: usize,
        seed: u64,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rows = Vec::new();
        let mut seen = 0;
        for record in records.stream {
            let record = record?;
            let row = match binder.values(&record) {
                Ok(values) => values.into_iter().cloned().collect(),
                Err(error) => {
                    observer.note(&format!("left out line {}: {error}", record.origin.line));
                    continue;
                }
            };
            seen += 1;
            if rows.len() < size {
                rows.push(row);
            } else if let Some(kept) = rows.get_mut(random.u64(..seen) as usize) {
                *kept = row;
            }
        }
        random.shuffle(&mut rows);
        Ok(Self {
            fields: binder.fields().to_vec(),
            blanks,
            rows,
        })
    }

    /// Writes the sheet in the format that the path's extension names, or else as CSV.
    pub fn write(&self, destination: &Destination, observer: &'static dyn Observer) -> Result<()> {
        let path = destination.path();
        if matches!(files::extension(path).as_str(), "jsonl" | "ndjson") {
            return destination.write(self.jsonl().as_bytes(), observer);
        }

        let format = TableFormat::of(path)?.unwrap_or(TableFormat::Csv(CsvDialect::default()));
        let (header, rows) = self.table(format);
        write_table(destination, format, &header, rows, observer)
    }

    pub fn csv(&self) -> String {
        let (header, rows) = self.table(TableFormat::Csv(CsvDialect::default()));
        csv::lines(&header, rows).collect()
    }

    /// The sheet as JSON Lines, which is exact.
    fn jsonl(&self) -> String {
        let null = Json::null();
        let line = |row: &Vec<Json>| {
            let blanks = self.blanks.iter().map(|name| (name, &null));
            let object = Json::object(self.fields.iter().zip(row).chain(blanks));
            format!("{}\n", object.as_str())
        };
        self.rows.iter().map(line).collect()
    }

    /// The header and the rows.
    fn table(&self, format: TableFormat) -> (Vec<String>, Vec<Vec<Cell>>) {
        let is_inexact = |value: &Json| match value.as_text() {
            Some(text) => {
                format != TableFormat::Xlsx
                    && Guard::Strict.is_needed(text.trim_start_matches('\''))
            }
            None => true,
        };
        let needs_exact = self.rows.iter().flatten().any(is_inexact);
        let mut header = self.fields.clone();
        if needs_exact {
            header.push(EXACT_COLUMN.to_owned());
        }
        header.extend(self.blanks.iter().cloned());
        let cells_of = |row: &Vec<Json>| {
            let mut cells: Vec<_> = row.iter().map(cell).collect();
            let pairs = self.fields.iter().zip(row);
            let inexact: Vec<_> = pairs.filter(|(_, value)| is_inexact(value)).collect();
            if !inexact.is_empty() {
                cells.push(Json::object(inexact).as_str().into());
            }
            cells.resize(header.len(), Cell::Empty);
            cells
        };
        let rows = self.rows.iter().map(cells_of).collect();
        (header, rows)
    }
}

fn cell(value: &Json) -> Cell {
    spare_harmless(shown(value).into())
}

fn shown(value: &Json) -> String {
    if value.is_null() {
        String::new()
    } else {
        value.plain().into_owned()
    }
}

/// Restores a sheet row's exact values. A cell that the user has edited stays as it is.
pub fn restore(record: &mut Record) {
    let cell = record.field(EXACT_COLUMN).ok().map(Json::plain);
    let originals = cell.and_then(|cell| Json::parse(&cell).ok()?.fields());
    for (name, original) in originals.unwrap_or_default() {
        let Some((_, value)) = record.fields.iter_mut().find(|(key, _)| *key == name) else {
            continue;
        };
        let (now, before) = (shown(value), shown(&original));
        // A spreadsheet saves what it took for a bad formula as that error, and `true` as `TRUE`.
        let is_mangled = formula::is_error(&now)
            || now.eq_ignore_ascii_case(&before) && original.as_text().is_none();
        let lost_its_quote = Guard::Sparing.remove(&before) == Some(&now);
        if now == before || lost_its_quote || is_mangled {
            *value = original;
        }
    }
}
