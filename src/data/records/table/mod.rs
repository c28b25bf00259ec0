//! What CSV and workbooks share: a header, and rows that become records.

pub(super) mod header;
mod survey;

use super::formula::Guard;
use super::{Origin, Record, Records, Wanted};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::words;

use header::Candidate;
use std::borrow::Cow;
use std::collections::VecDeque;

/// A row below the header.
pub(super) struct Row {
    pub line: u64,
    /// `None` is an empty cell.
    pub cells: Vec<Option<Json>>,
    pub problem: Option<Error>,
    /// As [`Record::written`].
    pub written: Option<Vec<u8>>,
}

impl Row {
    pub fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let cells = self.cells.iter();
        cells.map(|cell| cell.as_ref().map_or(Cow::Borrowed(""), Json::plain))
    }

    /// The number of cells up to the last that has something in it.
    fn filled_width(&self) -> usize {
        let is_filled = |cell: &Option<Json>| cell.as_ref().is_some_and(|cell| !cell.is_blank());
        let last = self.cells.iter().rposition(is_filled);
        last.map_or(0, |index| index + 1)
    }
}

pub(super) struct Layout {
    pub origin: Origin,
    /// Whether rows can be read ahead without waiting for them.
    pub is_at_rest: bool,
    /// Whether separators mark the cells, so that one too many is a sign of a cell cut in two.
    pub is_delimited: bool,
}

/// The records under a header that has been found.
pub(super) fn records<T>(
    header: Candidate<T>,
    rows: impl Iterator<Item = Result<Row>> + Send + 'static,
    layout: Layout,
    wanted: &Wanted,
) -> Result<Records> {
    let input = layout.origin.input();
    let names = header::unique_names(&header.headings);
    if header.missing > 0 {
        wanted.require(&header.headings, &input)?;
    }
    header::check_repeats(&header.headings, &names, wanted, &input)?;
    if header.rows_above > 0 {
        let rows = words::count(header.rows_above, "row");
        let place = layout.origin.at(header.line);
        let note = format!("{place} is the header; passed over {rows} above it");
        wanted.pass_over(&note);
    }

    let last_named = header.headings.iter().rposition(|name| !name.is_empty());
    let named_width = last_named.map_or(0, |index| index + 1);
    let has_spare_columns = names.len() > named_width || !layout.is_delimited;
    // A pipe cannot be read twice to see which spare columns are used.
    let width = if layout.is_at_rest {
        named_width
    } else {
        names.len()
    };
    let columns = names[..width].to_vec();
    let renamed = names.iter().cloned().zip(header.headings.iter().cloned());
    let headings = renamed.filter(|(name, heading)| name != heading).collect();

    let has_content = |row: &Result<Row>| match row {
        Ok(row) => row.problem.is_some() || row.filled_width() > 0,
        Err(_) => true,
    };
    let table = Table {
        rows: Box::new(rows.filter(has_content)),
        ahead: VecDeque::new(),
        is_at_top: true,
        has_short_row: false,
        guard: Guard::of_header(&header.headings),
        headings: header.headings,
        names,
        named_width,
        layout,
        wanted: wanted.clone(),
    };
    let mut records = Records::new(columns, table);
    records.headings = headings;
    records.may_have_more_columns = has_spare_columns;
    Ok(records)
}

struct Table {
    rows: Box<dyn Iterator<Item = Result<Row>> + Send>,
    ahead: VecDeque<Result<Row>>,
    is_at_top: bool,
    has_short_row: bool,
    /// Set if jev wrote the table.
    guard: Option<Guard>,
    /// As written.
    headings: Vec<String>,
    /// One for each heading, and all different.
    names: Vec<String>,
    /// Columns past this have no heading, and are in a record only if it fills them.
    named_width: usize,
    layout: Layout,
    wanted: Wanted,
}

impl Table {
    /// Passes over the lower rows of a header that has several.
    fn skip_subheadings(&mut self) {
        self.ahead.extend(self.rows.next());
        let Some(Ok(first)) = self.ahead.front() else {
            return;
        };
        let place = self.layout.origin.at(first.line);
        let mut count = usize::from(
            survey::is_import_ids(first)
                || survey::is_questions(first, &self.headings)
                || survey::is_answer_kinds(first, &self.headings),
        );
        if count > 0 || self.layout.is_at_rest {
            self.ahead.extend(self.rows.next());
            if matches!(self.ahead.get(1), Some(Ok(second)) if survey::is_import_ids(second)) {
                count = 2;
            }
        }
        if count > 0 {
            self.ahead.drain(..count);
            let rows = words::count(count, "more row");
            let note = format!("{place}: passed over {rows} of a survey's header");
            self.wanted.pass_over(&note);
        }
    }

    /// Detects a repeated header, as in files joined with `cat`.
    fn repeats_header(&self, row: &Row) -> bool {
        let width = row.filled_width();
        let mut pairs = row.texts().zip(&self.headings);
        width > 1
            && width == self.named_width
            && pairs.all(|(text, heading)| text.trim_start_matches('\u{FEFF}').trim() == heading)
    }

    /// The error for a cell past the header, or a sentence that spills into a spare column.
    fn overflow(&self, row: &Row) -> Option<Error> {
        let width = row.filled_width();
        let first_spare = row.texts().nth(self.named_width).unwrap_or_default();
        let is_cut =
            width > self.names.len() || (width > self.named_width && first_spare.starts_with(' '));
        if !self.layout.is_delimited || !is_cut {
            return None;
        }
        let beyond: Vec<_> = row.texts().take(width).skip(self.named_width).collect();
        let message = format!(
            "the row has {width} cells, and the header {}; beyond it: {}",
            self.named_width,
            beyond.join(" | ")
        );
        Some(Error::input(message).hint("put quotes around a cell that holds the separator"))
    }

    fn unguarded(&self, cell: Json) -> Json {
        let text = |guard: Guard| guard.remove(&cell.as_text()?).map(Json::text);
        self.guard.and_then(text).unwrap_or(cell)
    }

    fn record(&mut self, mut row: Row) -> Record {
        let origin = self.layout.origin.at(row.line);

        // The message of an overflow holds the cells that have no column.
        let mut problem = match (row.problem.take(), self.overflow(&row)) {
            (Some(mut problem), Some(overflow)) => {
                problem.message += &format!("; {}", overflow.message);
                Some(problem)
            }
            (problem, overflow) => problem.or(overflow),
        };
        if row.cells.len() < self.named_width {
            let short = Error::input("this row has fewer cells than the header")
                .hint("if a cell goes on in the next line, put it in quotes");
            if self.wanted.is_gated && self.layout.is_delimited {
                problem.get_or_insert(short);
            } else if !std::mem::replace(&mut self.has_short_row, true) {
                self.wanted
                    .observer
                    .note(&short.context(&origin).explained());
            }
        }
        if !self.layout.is_delimited && row.cells.len() > self.names.len() {
            self.headings.resize(row.cells.len(), String::new());
            self.names = header::unique_names(&self.headings);
        }
        // A row with too many cells is not judged, but an output must still hold them all.
        let beyond = (self.names.len()..).map(header::blank_name);
        let names = self.names.iter().cloned().chain(beyond);
        let mut fields = Vec::with_capacity(self.named_width);
        for (index, (name, cell)) in names.zip(row.cells).enumerate() {
            let cell = cell.map(|cell| self.unguarded(cell));
            if index < self.named_width {
                fields.push((name, cell.unwrap_or_else(|| Json::text(""))));
            } else if let Some(cell) = cell.filter(|cell| !cell.is_blank()) {
                fields.push((name, cell));
            }
        }
        let mut record = Record::of_fields(origin, fields);
        record.problem = problem;
        record.written = row.written;
        record
    }
}

impl Iterator for Table {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        if std::mem::take(&mut self.is_at_top) {
            self.skip_subheadings();
        }
        loop {
            let row = match self.ahead.pop_front().or_else(|| self.rows.next())? {
                Ok(row) => row,
                Err(error) => return Some(Err(error)),
            };
            if !self.repeats_header(&row) {
                return Some(Ok(self.record(row)));
            }
            let place = self.layout.origin.at(row.line);
            let note = format!("{place}: passed over a repeat of the header");
            self.wanted.pass_over(&note);
        }
    }
}
