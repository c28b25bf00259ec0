//! CSV and TSV as people save them: any common separator, with a title or empty rows above the
//! header. The separator is the one under which a row has the needed names.

mod scanner;

use super::decode::Decoder;
use super::table::header::{Candidate, Search};
use super::table::{self, Layout, Row};
use super::{Origin, Records, Source, Wanted};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::observer::Observer;
use scanner::{Quoting, Scanned, Scanner, Syntax};
use std::borrow::Cow;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How much text may stand above the header.
const SEARCH_BYTES: usize = 1 << 20;

/// How a table is written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CsvDialect {
    pub separator: u8,
    /// Whether it starts with a byte order mark, by which Excel knows UTF-8.
    pub bom: bool,
}

impl CsvDialect {
    pub const TSV: Self = Self {
        separator: b'\t',
        bom: false,
    };
}

impl Default for CsvDialect {
    fn default() -> Self {
        Self {
            separator: b',',
            bom: false,
        }
    }
}

pub(super) fn open_csv(source: Source, wanted: &Wanted) -> Result<Records> {
    open(source, false, wanted)
}

pub(super) fn open_tsv(source: Source, wanted: &Wanted) -> Result<Records> {
    open(source, true, wanted)
}

/// How a candidate for the header was read.
struct Reading {
    separator: u8,
    row: Scanned,
}

fn open(source: Source, is_tsv: bool, wanted: &Wanted) -> Result<Records> {
    let origin = source.origin();
    let decoder = source.decoder();
    let layout = Layout {
        origin: origin.clone(),
        is_at_rest: source.is_at_rest,
        is_delimited: true,
    };
    // A copy is written in UTF-8. The mark says so to Excel, and to jev when it is given the same --encoding again.
    let needs_bom = source.has_bom || source.is_transcoded;
    let mut scanner = Scanner::new(source);
    let Some(header) = find_header(&mut scanner, wanted)? else {
        return Ok(Records::new(wanted.needed.clone(), std::iter::empty()));
    };

    let Reading { separator, row } = &header.place;
    decoder
        .text(scanner.written(row))
        .map_err(|error| error.context(format!("the header of {}", origin.file)))?;
    if let Some(flaw) = row.flaw.filter(|flaw| *flaw == scanner::Flaw::TooWide) {
        return Err(flaw.error().context(origin.at(header.line)));
    }
    let width = header.headings.len();
    let is_quoted = row.cells.iter().any(|cell| cell.is_quoted);
    let mut after_separators = row.cells.iter().skip(1);
    let is_padded = width > 1 && after_separators.all(|cell| scanner.is_spaced(cell));
    let separator = match width {
        1 if is_tsv => b'\t',
        1 => b',',
        _ => *separator,
    };
    let syntax = Syntax {
        // A file of one column has no separator, so its commas are text.
        separator: (width > 1).then_some(separator),
        is_padded,
        // If the header is quoted, the writer quotes cells too.
        quoting: if is_tsv && separator == b'\t' && !is_quoted {
            Quoting::IfNeeded { width }
        } else {
            Quoting::Always
        },
    };
    scanner.go_past(row);

    let mut rows = Rows {
        scanner,
        syntax,
        decoder,
        origin,
        keeps_written: wanted.field_flag.is_some(),
        observer: wanted.observer,
    };
    let rows = std::iter::from_fn(move || rows.read().transpose());
    let mut records = table::records(header, rows, layout, wanted)?;
    records.dialect = Some(CsvDialect {
        separator,
        bom: needs_bom,
    });
    Ok(records)
}

/// The best candidate, unless the input is empty. The scanner still holds its text.
fn find_header(scanner: &mut Scanner, wanted: &Wanted) -> Result<Option<Candidate<Reading>>> {
    let mut search = Search::new();
    while !search.is_over() && scanner.held_bytes() < SEARCH_BYTES {
        let Some(row) = best_reading(scanner, wanted)? else {
            break;
        };
        scanner.go_past(&row.place.row);
        search.offer(row, scanner.name())?;
        if search.best.is_none() {
            scanner.forget();
        }
    }
    Ok(search.best)
}

/// The next row, under the separator that suits it best.
fn best_reading(scanner: &mut Scanner, wanted: &Wanted) -> Result<Option<Candidate<Reading>>> {
    let mut readings = Vec::new();
    for separator in SEPARATORS {
        let syntax = Syntax {
            separator: Some(separator),
            is_padded: false,
            quoting: Quoting::IfSound,
        };
        let Some(row) = scanner.scan(syntax)? else {
            return Ok(None);
        };
        let heading = |cell| {
            let text = scanner.content(cell);
            let text = String::from_utf8_lossy(&text);
            text.trim_start_matches('\u{FEFF}').trim().to_owned()
        };
        let headings: Vec<_> = row.cells.iter().map(heading).collect();
        let is_blank = headings.iter().all(String::is_empty);
        let line = row.line;
        let reading = Candidate::new(headings, line, Reading { separator, row }, wanted);
        if is_blank {
            return Ok(Some(reading));
        }
        readings.push(reading);
    }
    let merit = |row: &Candidate<_>| (std::cmp::Reverse(row.missing), row.headings.len());
    Ok(readings.into_iter().max_by_key(merit))
}

struct Rows {
    scanner: Scanner,
    syntax: Syntax,
    decoder: Decoder,
    origin: Origin,
    keeps_written: bool,
    observer: &'static dyn Observer,
}

impl Rows {
    fn read(&mut self) -> Result<Option<Row>> {
        self.scanner.forget();
        let Some(row) = self.scanner.scan(self.syntax)? else {
            return Ok(None);
        };
        if let Some(flaw) = row.flaw.filter(|flaw| flaw.is_fatal()) {
            return Err(flaw.error().context(self.origin.at(row.line)));
        }
        let mut problem: Option<Error> = row.flaw.map(scanner::Flaw::error);
        let mut cells = Vec::with_capacity(row.cells.len());
        for cell in &row.cells {
            let content = self.scanner.content(cell);
            let mut bytes = &*content;
            if !cell.is_quoted && self.syntax.is_padded {
                bytes = bytes.trim_ascii();
            }
            if !cell.is_quoted && bytes.starts_with(b"\"") && self.syntax.quoting != Quoting::Always
            {
                self.observer.note(
                    "in TSV, quotes that a cell does not need are read as text; if a spreadsheet added them, use --input-format csv",
                );
            }
            let text = self
                .decoder
                .text(bytes)
                .map(Cow::from)
                .unwrap_or_else(|error| {
                    problem.get_or_insert(error);
                    String::from_utf8_lossy(bytes)
                });
            cells.push((!text.is_empty()).then(|| Json::text(&text)));
        }
        self.scanner.go_past(&row);
        let written = self.scanner.written(&row);
        let written = written.strip_suffix(b"\n").unwrap_or(written);
        Ok(Some(Row {
            written: self.keeps_written.then(|| written.to_vec()),
            line: row.line,
            cells,
            problem,
        }))
    }
}
