//! Splits delimited text into rows and cells.
//!
//! CSV libraries silently merge rows after a stray quote. Here an opening quote is followed to its end before it is
//! accepted. The scanner buffers its text, so one row can be scanned in several ways.

use crate::base::error::{Error, Result};
use crate::base::json::MAX_BYTES;
use crate::data::records::{MAX_COLUMNS, Source, too_large, too_wide};
use std::borrow::Cow;
use std::ops::Range;

const QUOTE_CURE: &str = "put the whole cell in quotes, and double a quote that is text; for tabs with no quoting, use --input-format tsv";
/// How far a quote is followed while the header is sought. A title may have a stray one.
const HEADING_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(super) struct Syntax {
    pub separator: Option<u8>,
    /// Whether a space follows each separator, so that spaces around cells are layout.
    pub is_padded: bool,
    pub quoting: Quoting,
}

/// When a quote at the start of a cell means that the cell is quoted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quoting {
    /// CSV. If it is not properly closed, the row has a flaw.
    Always,
    /// Only if it is properly closed.
    IfSound,
    /// TSV of this many columns, where a quote is text unless the cell cannot be read without it.
    IfNeeded { width: usize },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    TextAfterQuote,
    TooWide,
    UnclosedQuote,
    /// In TSV, quotes around lines that could as well be rows.
    QuotedRows,
}

impl Flaw {
    /// Whether the rows below cannot be told apart.
    pub fn is_fatal(self) -> bool {
        matches!(self, Self::UnclosedQuote | Self::QuotedRows)
    }

    pub fn error(self) -> Error {
        match self {
            Self::TooWide => too_wide(),
            Self::TextAfterQuote => {
                Error::input("a cell has text after its closing quote").hint(QUOTE_CURE)
            }
            Self::UnclosedQuote => {
                Error::input("a quote is not closed, so the rows below it run together")
                    .hint(QUOTE_CURE)
            }
            Self::QuotedRows => {
                Error::input("cannot tell whether these quoted lines are one cell or several rows")
                    .hint("if it is one cell, use --input-format csv; if not, remove the quote")
            }
        }
    }
}

pub(super) struct Cell {
    /// Without the quotes around it.
    text: Range<usize>,
    /// Where it begins, spaces and quote included.
    start: usize,
    pub is_quoted: bool,
}

/// A row, as places in the scanner's text.
pub(super) struct Scanned {
    pub line: u64,
    pub cells: Vec<Cell>,
    pub flaw: Option<Flaw>,
    span: Range<usize>,
}

/// How a cell's opening quote is closed.
enum Closing {
    /// By a quote followed only by spaces before the cell's end.
    Sound {
        quote: usize,
        cell_end: usize,
    },
    /// By a quote with text after it.
    Early {
        quote: usize,
    },
    Never,
}

pub(super) struct Scanner {
    source: Source,
    text: Vec<u8>,
    /// Where the next row starts, and its line.
    position: usize,
    line: u64,
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// LF, CRLF and CR each count once.
fn count_line_ends(text: &[u8]) -> u64 {
    let ends = text.iter().enumerate().filter(|(index, byte)| {
        **byte == b'\n' || (**byte == b'\r' && text.get(index + 1) != Some(&b'\n'))
    });
    ends.count() as u64
}

impl Scanner {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            text: Vec::new(),
            position: 0,
            line: 1,
        }
    }

    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The buffered bytes of rows already passed.
    pub fn held_bytes(&self) -> usize {
        self.position
    }

    /// Makes the row after `row` the next one.
    pub fn go_past(&mut self, row: &Scanned) {
        self.line = row.line + count_line_ends(self.written(row));
        self.position = row.span.end;
    }

    /// Frees the rows already passed. They must not be used afterwards.
    pub fn forget(&mut self) {
        // Moving the rest down only when it is the smaller part keeps the time linear.
        if self.position >= self.text.len() / 2 {
            self.text.drain(..self.position);
            self.position = 0;
        }
    }

    pub fn written(&self, row: &Scanned) -> &[u8] {
        &self.text[row.span.clone()]
    }

    pub fn is_spaced(&self, cell: &Cell) -> bool {
        self.text.get(cell.start) == Some(&b' ')
    }

    /// The cell's text, with doubled quotes made single.
    pub fn content(&self, cell: &Cell) -> Cow<'_, [u8]> {
        let text = &self.text[cell.text.clone()];
        if !cell.is_quoted || !text.contains(&b'"') {
            return Cow::Borrowed(text);
        }
        let mut is_second = true;
        let single = text.iter().copied().filter(|byte| {
            is_second ^= *byte == b'"';
            *byte != b'"' || is_second
        });
        Cow::Owned(single.collect())
    }

    /// The byte at `index`, which is read from the source if need be.
    fn byte(&mut self, index: usize) -> Result<Option<u8>> {
        while index >= self.text.len() {
            let more = self.source.peek()?;
            let length = more.len();
            if length == 0 {
                return Ok(None);
            }
            self.text.extend_from_slice(more);
            self.source.reader.consume(length);
        }
        Ok(Some(self.text[index]))
    }

    /// The first index from `index` on whose byte is wanted. Stops at the end of input, or `limit` bytes into the row.
    fn find(
        &mut self,
        mut index: usize,
        limit: usize,
        is_wanted: impl Fn(u8) -> bool,
    ) -> Result<usize> {
        while index - self.position <= limit && self.byte(index)?.is_some() {
            match self.text[index..].iter().position(|byte| is_wanted(*byte)) {
                Some(offset) => return Ok(index + offset),
                None => index = self.text.len(),
            }
        }
        Ok(index)
    }

    fn cell_end(&mut self, from: usize, syntax: Syntax) -> Result<usize> {
        self.find(from, MAX_BYTES, |byte| {
            is_line_end(byte) || Some(byte) == syntax.separator
        })
    }

    /// The next row, unless the input has ended. The scanner stays where it is.
    pub fn scan(&mut self, syntax: Syntax) -> Result<Option<Scanned>> {
        let start = self.position;
        if self.byte(start)?.is_none() {
            return Ok(None);
        }
        let mut row = Scanned {
            line: self.line,
            cells: Vec::new(),
            flaw: None,
            span: start..start,
        };
        let mut index = start;
        loop {
            let (cell, end) = self.cell(index, syntax, &mut row.flaw)?;
            if row.flaw.is_some_and(Flaw::is_fatal) {
                return Ok(Some(row));
            }
            if end - start > MAX_BYTES {
                return Err(too_large().context(format!("{}:{}", self.name(), self.line)));
            }
            if row.cells.len() < MAX_COLUMNS {
                row.cells.push(cell);
            } else if !cell.text.is_empty() {
                row.flaw = Some(Flaw::TooWide);
            }
            index = end + 1;
            row.span.end = match self.byte(end)? {
                None => end,
                Some(b'\r') if self.byte(index)? == Some(b'\n') => index + 1,
                Some(b'\r' | b'\n') => index,
                Some(_) => continue,
            };
            return Ok(Some(row));
        }
    }

    /// The cell at `start`, and the place of the separator or line end after it.
    fn cell(
        &mut self,
        start: usize,
        syntax: Syntax,
        flaw: &mut Option<Flaw>,
    ) -> Result<(Cell, usize)> {
        let opening = self.find(start, MAX_BYTES, |byte| byte != b' ')?;
        let mut plain_from = opening;
        if self.byte(opening)? == Some(b'"') && !self.is_stray_in_tsv(opening, syntax)? {
            // After a space that is not layout, a quote may well be text.
            let is_binding =
                syntax.quoting == Quoting::Always && (opening == start || syntax.is_padded);
            match self.follow_quote(opening, syntax)? {
                Closing::Sound { quote, cell_end } => {
                    let text = opening + 1..quote;
                    if self.is_believed(&self.text[text.clone()], syntax, flaw) {
                        let is_quoted = true;
                        return Ok((
                            Cell {
                                text,
                                start,
                                is_quoted,
                            },
                            cell_end,
                        ));
                    }
                }
                Closing::Early { quote } => {
                    let inside = &self.text[opening..quote];
                    let is_long = inside.iter().copied().any(is_line_end);
                    let has_separator = syntax.separator.is_some_and(|s| inside.contains(&s));
                    if is_long && is_binding {
                        *flaw = Some(Flaw::UnclosedQuote);
                    } else if !is_long
                        && syntax.quoting == Quoting::Always
                        && (opening == start || has_separator)
                    {
                        *flaw = Some(Flaw::TextAfterQuote);
                        plain_from = quote;
                    }
                }
                Closing::Never if is_binding => *flaw = Some(Flaw::UnclosedQuote),
                Closing::Never => {}
            }
        }
        let end = self.cell_end(plain_from, syntax)?;
        let cell = Cell {
            text: start..end,
            start,
            is_quoted: false,
        };
        Ok((cell, end))
    }

    fn follow_quote(&mut self, opening: usize, syntax: Syntax) -> Result<Closing> {
        let limit = match syntax.quoting {
            Quoting::IfSound => opening - self.position + HEADING_BYTES,
            _ => MAX_BYTES,
        };
        let mut index = opening + 1;
        loop {
            let quote = self.find(index, limit, |byte| byte == b'"')?;
            if self.byte(quote)? != Some(b'"') {
                return Ok(Closing::Never);
            }
            if self.byte(quote + 1)? == Some(b'"') {
                index = quote + 2;
                continue;
            }
            let cell_end = self.find(quote + 1, MAX_BYTES, |byte| byte != b' ')?;
            return Ok(match self.byte(cell_end)? {
                Some(byte) if !is_line_end(byte) && Some(byte) != syntax.separator => {
                    Closing::Early { quote }
                }
                _ => Closing::Sound { quote, cell_end },
            });
        }
    }

    /// Whether quotes that are properly closed around `inside` are quoting, and not text.
    fn is_believed(&self, inside: &[u8], syntax: Syntax, flaw: &mut Option<Flaw>) -> bool {
        let Quoting::IfNeeded { width } = syntax.quoting else {
            return true;
        };
        let mut later_lines = inside.split(|byte| is_line_end(*byte)).skip(1);
        if later_lines.any(|line| is_tsv_row(line, width)) {
            *flaw = Some(Flaw::QuotedRows);
        }
        inside.is_empty() || inside.iter().any(|byte| b"\"\t\r\n".contains(byte))
    }

    /// Whether the quote at `opening` is left open on a line that is a whole row, as is the next.
    fn is_stray_in_tsv(&mut self, opening: usize, syntax: Syntax) -> Result<bool> {
        let Quoting::IfNeeded { width } = syntax.quoting else {
            return Ok(false);
        };
        let stop = self.find(opening + 1, MAX_BYTES, |b| {
            b == b'"' || b == b'\t' || is_line_end(b)
        })?;
        if self.byte(stop)? == Some(b'"') {
            return Ok(false);
        }
        let end = self.find(stop, MAX_BYTES, is_line_end)?;
        if !is_tsv_row(&self.text[self.position..end], width) {
            return Ok(false);
        }
        if self.text[stop..end].contains(&b'"') {
            return Ok(true);
        }
        let next = self.find(end, MAX_BYTES, |byte| !is_line_end(byte))?;
        let next_end = self.find(next, MAX_BYTES, is_line_end)?;
        Ok(is_tsv_row(&self.text[next..next_end], width))
    }
}

/// Whether `line` has a tab for each column but the first. A stack frame starts with its tab.
fn is_tsv_row(line: &[u8], width: usize) -> bool {
    let tabs = line.iter().filter(|byte| **byte == b'\t').count();
    tabs > 0 && tabs + 1 == width && !line.starts_with(b"\t")
}
