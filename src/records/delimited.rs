//! CSV and TSV as people save them: any common separator, with a title or empty rows above the header.

use super::source::{TextCheck, too_large};
use super::{Record, Records, SEARCH_ROWS, Source, require_columns, same_name};
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::system_one::{Json, MAX_BYTES};
use csv::ByteRecord;
use std::collections::VecDeque;
use std::io::{BufRead, Cursor, Read, Take};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// A file of one column has no separator, so its commas are text.
const NO_SEPARATOR: u8 = 0x1F;
const SEARCH_BYTES: u64 = 256 << 10;
const QUOTE_CURE: &str = "put the whole cell in quotes, and double a quote that is text; for tabs with no quoting, use --input-format tsv";

#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    quoting: bool,
}

impl Dialect {
    fn reader<R: Read>(self, input: R) -> csv::Reader<R> {
        csv::ReaderBuilder::new()
            .delimiter(self.separator)
            .quoting(self.quoting)
            .has_headers(false)
            .flexible(true)
            .from_reader(input)
    }
}

/// A row that could be the header.
struct Candidate {
    dialect: Dialect,
    start: usize,
    names: Vec<String>,
    matches: usize,
}

impl Candidate {
    fn width(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }
}

/// A space after the separator leaves a quoted name in its quotes.
fn names(row: &ByteRecord) -> Vec<String> {
    row.iter()
        .map(|cell| {
            String::from_utf8_lossy(cell)
                .trim_start_matches('\u{FEFF}')
                .trim()
                .trim_matches('"')
                .to_owned()
        })
        .collect()
}

/// The last row of `head` under the separator that suits it best.
fn last_row(head: &[u8], is_tsv: bool, needed: &[String]) -> Option<Candidate> {
    let candidates = SEPARATORS.into_iter().filter_map(|separator| {
        let dialect = Dialect {
            separator,
            quoting: !(is_tsv && separator == b'\t'),
        };
        let row = dialect.reader(head).into_byte_records().last()?.ok()?;
        let names = names(&row);
        let matches = needed
            .iter()
            .filter(|field| names.iter().any(|name| same_name(name, field)))
            .count();
        // Only a program that quotes its cells would quote the header.
        let quoting = dialect.quoting || row.iter().any(|cell| cell.starts_with(b"\""));
        let dialect = Dialect {
            separator: if names.len() == 1 {
                NO_SEPARATOR
            } else {
                separator
            },
            quoting: quoting && !(is_tsv && names.len() == 1 && !head.starts_with(b"\"")),
        };
        Some(Candidate {
            dialect,
            start: row.position()?.byte() as usize,
            names,
            matches,
        })
    });
    candidates.max_by_key(|candidate| (candidate.matches, candidate.names.len()))
}

/// The header, if the input is not empty, and all that was read to find it.
fn find_header(
    source: &mut Source,
    is_tsv: bool,
    needed: &[String],
) -> Result<(Option<Candidate>, Vec<u8>)> {
    let (mut head, mut rows, mut after_gap) = (Vec::new(), 0, false);
    let mut best: Option<Candidate> = None;
    while rows < SEARCH_ROWS {
        let start = head.len();
        let read = source
            .reader
            .by_ref()
            .take(SEARCH_BYTES - start as u64)
            .read_until(b'\n', &mut head);
        if read.map_err(|cause| source.failed(cause))? == 0 {
            break;
        }
        if head[start..]
            .iter()
            .all(|byte| byte.is_ascii_whitespace() || SEPARATORS.contains(byte))
        {
            after_gap = true;
            continue;
        }
        rows += 1;
        // A lone name may be a title that happens to match, so the row below it gets its chance.
        let was_found = best
            .as_ref()
            .is_some_and(|best| best.matches == needed.len());
        let rank = |candidate: &Candidate| (candidate.matches, candidate.width().min(2));
        best = match (best, last_row(&head, is_tsv, needed)) {
            (Some(best), Some(next)) if rank(&next) <= rank(&best) => Some(best),
            (Some(lone), Some(_)) if was_found && lone.names.len() == 1 && !after_gap => {
                let message = format!(
                    "{}: line {} and the line above it could each be the header",
                    source.name,
                    newlines(&head[..start]) + 1
                );
                return Err(Error::input(message)
                    .hint("if the upper one is a title, remove it; if it is the header, put the lower one in quotes"));
            }
            (best, next) => next.or(best),
        };
        after_gap = false;
        if was_found
            || best
                .as_ref()
                .is_some_and(|best| best.matches == needed.len() && best.width() > 1)
        {
            break;
        }
    }
    if let Some(best) = best.as_ref().filter(|best| best.matches < needed.len()) {
        source
            .check
            .text(&head[..head.iter().rposition(u8::is_ascii).unwrap_or(0)])
            .map_err(|error| error.context(&source.name))?;
        require_columns(needed, &best.names, &source.name)?;
    }
    Ok((best, head))
}

pub(super) fn open(
    source: Source,
    is_tsv: bool,
    needed: &[String],
    observer: &'static dyn Observer,
) -> Result<Records> {
    let mut source = source.with_plain_newlines();
    let (Some(Candidate { dialect, start, .. }), mut head) =
        find_header(&mut source, is_tsv, needed)?
    else {
        return Ok(Records {
            columns: needed.to_vec(),
            stream: Box::new(std::iter::empty()),
        });
    };
    let lines_above = newlines(&head[..start]);
    let input: Box<dyn Read + Send> = Box::new(
        Cursor::new(head.split_off(start))
            .chain(source.reader)
            .chain(&b"\n"[..]),
    );
    let reader = dialect.reader(Taped {
        input: input.take(0),
        tape: VecDeque::new(),
    });
    let mut rows = Rows {
        reader,
        row: ByteRecord::new(),
        dialect,
        lines_above,
        columns: Vec::new(),
        padded: false,
        check: source.check,
        name: source.name,
        observer,
    };
    rows.read()?;
    rows.check
        .text(rows.row.as_slice())
        .map_err(|error| error.context(format!("the header of {}", rows.name)))?;
    rows.columns = names(&rows.row);
    rows.padded = rows.row.len() > 1 && rows.row.iter().skip(1).all(|name| name.starts_with(b" "));
    while rows.columns.pop_if(|name| name.is_empty()).is_some() {}
    if let Some(twice) = needed.iter().find(|field| {
        rows.columns
            .iter()
            .filter(|name| same_name(name, field))
            .count()
            > 1
    }) {
        return Err(
            Error::input(format!("{} has two columns named `{twice}`", rows.name))
                .hint("rename one of them"),
        );
    }
    Ok(Records {
        columns: rows.columns.clone(),
        stream: Box::new(std::iter::from_fn(move || rows.record().transpose())),
    })
}

fn newlines(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|byte| **byte == b'\n').count() as u64
}

/// Keeps what the parser reads, since it forgives quotes that are a sign of damage.
struct Taped {
    input: Take<Box<dyn Read + Send>>,
    tape: VecDeque<u8>,
}

impl Read for Taped {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.input
            .read(buffer)
            .inspect(|read| self.tape.extend(&buffer[..*read]))
    }
}

/// Whether each cell that opens with a quote is exactly its text, quoted.
fn is_soundly_quoted(mut written: &[u8], row: &ByteRecord) -> bool {
    row.iter().all(|cell| {
        let doubled = cell
            .iter()
            .flat_map(|byte| std::iter::repeat_n(*byte, if *byte == b'"' { 2 } else { 1 }));
        let spelling: Vec<_> = if written.starts_with(b"\"") {
            [b'"'].into_iter().chain(doubled).chain([b'"']).collect()
        } else {
            cell.to_vec()
        };
        written
            .strip_prefix(&spelling[..])
            .map(|rest| written = rest.get(1..).unwrap_or_default())
            .is_some()
    })
}

struct Rows {
    reader: csv::Reader<Taped>,
    row: ByteRecord,
    dialect: Dialect,
    lines_above: u64,
    columns: Vec<String>,
    /// Whether the header has a space after each separator, so that spaces around cells are layout and not text.
    padded: bool,
    check: TextCheck,
    name: String,
    observer: &'static dyn Observer,
}

impl Rows {
    /// Reads a row, and gives its first line and whether its quotes are sound. Bad quotes over several lines end the
    /// input, since no later row can be trusted.
    fn read(&mut self) -> Result<Option<(u64, bool)>> {
        let before = self.reader.position().clone();
        self.reader.get_mut().input.set_limit(MAX_BYTES as u64);
        let found = self
            .reader
            .read_byte_record(&mut self.row)
            .map_err(|cause| Error::io(format!("read {}", self.name), cause))?;
        if !found {
            return Ok(None);
        }
        let length = (self.reader.position().byte() - before.byte()) as usize;
        let Taped { input, tape } = self.reader.get_mut();
        let written: Vec<_> = tape.drain(..length.min(tape.len())).collect();
        let blank_lines = written.iter().take_while(|byte| **byte == b'\n').count();
        let line = self.lines_above + before.line() + blank_lines as u64;
        if input.limit() == 0 {
            return Err(too_large().context(format!("{}:{line}", self.name)));
        }
        let is_sound = !self.dialect.quoting
            || !written.contains(&b'"')
            || is_soundly_quoted(&written[blank_lines..], &self.row);
        if !is_sound && self.row.as_slice().contains(&b'\n') {
            return Err(Error::input(format!(
                "{}:{line}: a quote is not closed, so the rows below it run together",
                self.name
            ))
            .hint(QUOTE_CURE));
        }
        Ok(Some((line, is_sound)))
    }

    fn record(&mut self) -> Result<Option<Record>> {
        while let Some((line, is_sound)) = self.read()? {
            let filled = self.row.len()
                - self
                    .row
                    .iter()
                    .rev()
                    .take_while(|cell| cell.trim_ascii().is_empty())
                    .count();
            if filled == 0 {
                continue;
            }
            let cells: Vec<_> = self
                .row
                .iter()
                .map(|cell| {
                    String::from_utf8_lossy(if self.padded { cell.trim_ascii() } else { cell })
                })
                .collect();
            if filled > 1
                && filled == self.columns.len()
                && cells
                    .iter()
                    .zip(&self.columns)
                    .all(|(cell, name)| cell.trim_start_matches('\u{FEFF}').trim() == name)
            {
                self.observer.note(&format!(
                    "{}:{line}: passed over a repeat of the header",
                    self.name
                ));
                continue;
            }
            if !self.dialect.quoting && cells.iter().any(|cell| cell.starts_with('"')) {
                self.observer.note(
                    "TSV has no quoting, so quotes are read as text; if a spreadsheet added them, use --input-format csv",
                );
            }
            let mut record = Record::of_fields(
                line,
                self.columns
                    .iter()
                    .cloned()
                    .zip(cells.iter().map(|cell| Json::text(cell)))
                    .collect(),
            );
            record.problem = self.row.iter().find_map(|cell| self.check.text(cell).err());
            if !is_sound {
                record.problem =
                    Some(Error::input("a cell has text after its closing quote").hint(QUOTE_CURE));
            } else if filled > self.columns.len() {
                let message = format!(
                    "the row has {filled} cells, and the header {}; beyond it: {}",
                    self.columns.len(),
                    cells[self.columns.len()..filled].join(" | ")
                );
                record.problem = Some(
                    Error::input(message).hint("put quotes around a cell that holds the separator"),
                );
            }
            return Ok(Some(record));
        }
        Ok(None)
    }
}
