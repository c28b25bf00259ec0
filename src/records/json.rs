//! JSON Lines, and JSON arrays read one element at a time.

use super::source::too_large;
use super::{Lines, Record, Source};
use crate::error::{Error, Result};
use crate::system_one::{Json, MAX_BYTES};

fn parse(text: &str) -> Result<Json> {
    // Files that were joined with `cat` can have a byte order mark on any line.
    Json::parse(text.trim_start_matches('\u{FEFF}'))
        .map_err(|mistake| Error::from(mistake).hint("mend the record"))
}

pub(super) fn lines(source: Source) -> impl Iterator<Item = Result<Record>> + Send {
    Lines::new(source).records(parse)
}

/// The elements of top-level arrays, and any values beside them. It only finds where each ends, so one bad element
/// does not cost the rest and memory holds one at a time.
pub(super) struct Elements {
    source: Source,
    line: u64,
    in_array: bool,
}

impl Elements {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            line: 1,
            in_array: false,
        }
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        self.source
            .reader
            .fill_buf()
            .map(|buffer| buffer.first().copied())
            .map_err(|cause| self.source.failed(cause))
    }

    fn advance(&mut self, byte: u8) {
        self.line += u64::from(byte == b'\n');
        self.source.reader.consume(1);
    }

    fn element(&mut self) -> Result<Option<Record>> {
        loop {
            match self.peek()? {
                None if std::mem::take(&mut self.in_array) => {
                    return Err(Error::input(format!(
                        "{} ends before its array is closed",
                        self.source.name
                    ))
                    .hint("check that the file is whole"));
                }
                None => return Ok(None),
                Some(byte @ (b'[' | b']')) if self.in_array == (byte == b']') => {
                    self.in_array = !self.in_array;
                    self.advance(byte);
                }
                Some(byte) if byte == b',' || byte.is_ascii_whitespace() => self.advance(byte),
                Some(_) => break,
            }
        }
        let (line, mut bytes) = (self.line, Vec::new());
        let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
        while let Some(byte) = self.peek()? {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b',' | b']' | b'\n' if depth == 0 && !bytes.is_empty() => break,
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            bytes.push(byte);
            self.advance(byte);
            if bytes.len() > MAX_BYTES {
                return Err(too_large().context(format!("{}:{line}", self.source.name)));
            }
            if byte == b'}' && depth == 0 && !in_string {
                break;
            }
        }
        let input = self.source.check.text(&bytes).and_then(parse);
        Ok(Some(input.map_or_else(
            |problem| Record::bad(line, &bytes, problem),
            |input| Record::new(line, input),
        )))
    }
}

impl Iterator for Elements {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.element().transpose()
    }
}
