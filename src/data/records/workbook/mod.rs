//! Workbooks: `.xlsx`, `.xls` and `.ods`. One sheet is read, as a table.

mod book;
mod limits;
mod merged;
mod values;

use super::left_out::{LeftOut, Reason};
use super::table::header::{Candidate, Search};
use super::table::{self, Layout, Row};
use super::{Origin, Record, Records, Source, Wanted, fields};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::json::Json;
use crate::base::words;
use crate::data::xlsx::{Outline, Place, Summary};
use book::Book;
use merged::MergedCells;
use std::ops::ControlFlow;
use std::sync::mpsc;

/// Rows buffered between the unpacking thread and the reader.
const ROWS_AHEAD: usize = 16;

/// A sheet, and its best candidate for a header.
struct Worksheet {
    name: String,
    header: Candidate<()>,
}

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let mut origin = source.origin();
    let is_copyable =
        |path: &std::path::PathBuf| source.is_at_rest && files::extension(path) == "xlsx";
    let path = source.path.clone().filter(is_copyable);
    let mut book = Book::open(source)?;
    let Some(Worksheet { name, header }) = choose_sheet(&mut book, &origin.file, wanted)? else {
        let mut none = Records::new(wanted.needed.clone(), std::iter::empty());
        none.left_out = other_sheets(&mut book, &origin.file, "", wanted)?;
        return Ok(none);
    };
    if book.has_unsaved_formula(&name) {
        let problem = "has formulas with no saved result, which are read as empty";
        let cure = "open it in a spreadsheet and save it";
        wanted
            .observer
            .note(&format!("{} {problem}; {cure}", origin.file));
    }
    let left_out = other_sheets(&mut book, &origin.file, &name, wanted)?;
    origin.sheet = Some(name.as_str().into());
    let mut outline = book.outline(&name, header.line)?;
    if outline.hidden_rows > 0 {
        let rows = words::count(outline.hidden_rows, "hidden row");
        wanted
            .observer
            .note(&format!("{}: read {rows} too", origin.input()));
    }
    let mut headings = header.headings.clone();
    headings.resize(outline.width.max(headings.len()), String::new());
    let text_column = headings
        .iter()
        .position(|heading| wanted.mentions(heading))
        .or_else(|| headings.iter().position(|heading| !heading.is_empty()))
        .unwrap_or(0);
    outline.tables.retain(|table| {
        !table.holds(text_column, header.line) && !table.holds(text_column, header.line + 1)
    });
    let place = path.filter(|_| book.is_xlsx()).map(|path| Place {
        path,
        sheet: name.clone(),
        header_line: header.line,
        headings,
        text_column,
        unwritable_columns: outline.unwritable_columns.clone(),
    });
    let rows = rows_below(book, name, &header, outline);
    let layout = Layout {
        origin,
        is_at_rest: true,
        is_delimited: false,
    };
    let mut records = table::records(header, rows, layout, wanted)?;
    records.left_out = left_out;
    records.place = place;
    let needed = wanted.needed.clone();
    records.stream = Box::new(
        records
            .stream
            .map(move |record| Ok(with_needed_as_text(record?, &needed))),
    );
    Ok(records)
}

/// The sheets with data besides the one that is `read`, unless the person has named the one that they want.
fn other_sheets(book: &mut Book, file: &str, read: &str, wanted: &Wanted) -> Result<Vec<LeftOut>> {
    let mut left_out = Vec::new();
    if wanted.worksheet.is_some() {
        return Ok(left_out);
    }
    for sheet in book.worksheets().into_iter().filter(|sheet| sheet != read) {
        let mut has_data = false;
        book.each_row(&sheet, |row| {
            // jev's own sheet of counts holds no records.
            has_data =
                !Summary::is_header(&row.texts().map(|text| text.to_string()).collect::<Vec<_>>());
            ControlFlow::Break(())
        })?;
        let reason = if wanted.exclude.matches(&sheet) {
            Reason::Excluded
        } else {
            Reason::OtherSheet
        };
        left_out.extend(has_data.then(|| LeftOut {
            path: format!("{file}[{sheet}]"),
            reason,
        }));
    }
    Ok(left_out)
}

/// A cell is judged as the text that a CSV would hold, so that both give the same request.
fn with_needed_as_text(mut record: Record, needed: &[String]) -> Record {
    for name in needed {
        if let Ok(value) = record.field(name)
            && !value.as_str().starts_with('"')
        {
            let text = Json::text(value.as_str());
            record.derived.push((name.clone(), text));
        }
    }
    record
}

/// The named sheet, or the only visible one with the needed columns, or else the closest match, which fails later.
/// `None` if all are empty.
fn choose_sheet(book: &mut Book, file: &str, wanted: &Wanted) -> Result<Option<Worksheet>> {
    let names = match &wanted.worksheet {
        Some(name) => vec![named_sheet(book, file, name)?],
        None => book.visible_sheets(),
    };
    let mut sheets = Vec::new();
    for name in names {
        let origin = Origin {
            file: file.into(),
            sheet: Some(name.as_str().into()),
            line: 1,
        };
        if let Some(header) = find_header(book, &name, &origin.input(), wanted)? {
            sheets.push(Worksheet { name, header });
        }
    }
    let fitting = sheets.iter().filter(|sheet| sheet.header.missing == 0);
    let fitting: Vec<_> = fitting.map(|sheet| &sheet.name).collect();
    if fitting.len() > 1 {
        let message = format!(
            "{file} has several sheets that fit: {}",
            words::list(fitting)
        );
        return Err(Error::usage(message).hint("name one with --worksheet"));
    }
    if fitting.is_empty() && sheets.len() > 1 {
        let names = words::list(sheets.iter().map(|sheet| &sheet.name));
        let note = format!("none of the sheets of {file} has the needed columns: {names}");
        wanted.observer.note(&note);
    }
    Ok(sheets.into_iter().min_by_key(|sheet| sheet.header.missing))
}

fn named_sheet(book: &Book, file: &str, name: &str) -> Result<String> {
    let names = book.sheets();
    match fields::positions(names.iter().map(String::as_str), name)[..] {
        [only] => Ok(names[only].clone()),
        _ => Err(Error::usage(format!("{file} has no sheet `{name}`"))
            .hint(words::suggest(name, names.iter().map(String::as_str)))),
    }
}

fn find_header(
    book: &mut Book,
    sheet: &str,
    input: &str,
    wanted: &Wanted,
) -> Result<Option<Candidate<()>>> {
    let mut search = Search::new();
    let mut offered = Ok(());
    let mut last_line = 0;
    book.each_row(sheet, |row| {
        if row.line > last_line + 1 {
            search.pass_gap();
        }
        last_line = row.line;
        let headings = row.texts().map(|text| text.trim().to_owned()).collect();
        offered = search.offer(Candidate::new(headings, row.line, (), wanted), input);
        if offered.is_err() || search.is_over() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;
    offered?;
    Ok(search.best)
}

/// Reads the rows on a thread that owns the workbook, since the library's reader borrows it. `outline.tables` must hold
/// only the other tables, without the text.
fn rows_below(
    mut book: Book,
    sheet: String,
    header: &Candidate<()>,
    outline: Outline,
) -> impl Iterator<Item = Result<Row>> + Send + use<> {
    let (header_line, width) = (header.line, header.headings.len());
    let (sender, receiver) = mpsc::sync_channel(ROWS_AHEAD);
    std::thread::spawn(move || {
        let mut merged = MergedCells::below(header_line, outline.merged);
        let read = book.each_row(&sheet, |mut row| {
            merged.spread(&mut row);
            let is_in_other_table = |column| {
                outline
                    .tables
                    .iter()
                    .any(|table| table.holds(column, row.line))
            };
            let has_own_cell = row
                .cells
                .iter()
                .enumerate()
                .any(|(column, cell)| cell.is_some() && !is_in_other_table(column));
            let is_total = outline
                .totals
                .iter()
                .any(|(area, lines)| lines.contains(&row.line) && !outline.tables.contains(area));
            let is_record =
                row.line > header_line && !is_total && (has_own_cell || row.problem.is_some());
            // A sheet does not store the empty cells at the end of a row.
            row.cells.resize(width.max(row.cells.len()), None);
            if is_record && sender.send(Ok(row)).is_err() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        if let Err(error) = read {
            // It fails only if nobody is reading any more.
            sender.send(Err(error)).ok();
        }
    });
    receiver.into_iter()
}
