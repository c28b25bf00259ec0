//! The lines of a source, and the `lines` format: a record for each line or log entry.

use super::{Record, Records, Source, Wanted, too_large};
use crate::base::error::{Error, Result};
use crate::base::json::{Json, MAX_BYTES};
use crate::base::observer::Observer;
use crate::base::words;
use std::io::{self, BufRead, Read};

/// How far to search for the end of an overlong line, in order to skip it.
const SKIP_BYTES: u64 = 4 * MAX_BYTES as u64;

/// A line, or several that [`super::Split`] has joined.
#[derive(Clone)]
pub struct Line {
    pub number: u64,
    /// Without the last line feed. Text past the size limit is an error, and is not held in memory.
    pub bytes: Result<Vec<u8>>,
}

impl Line {
    /// The text for a search. Bad bytes are replaced, with a note.
    pub fn lossy_text(&self, file: &str, observer: &dyn Observer) -> Result<String> {
        let text = String::from_utf8_lossy(self.bytes.as_ref().map_err(Error::clone)?);
        if text.contains('\u{FFFD}') {
            observer.note(&format!(
                "{file} is not all UTF-8, or not what --encoding names; bad bytes are judged as \u{FFFD}"
            ));
        }
        Ok(text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n"))
    }

    pub fn is_blank(&self) -> bool {
        let Ok(bytes) = &self.bytes else {
            return false;
        };
        std::str::from_utf8(bytes).is_ok_and(|text| text.trim().is_empty())
    }
}

pub struct Lines {
    source: Source,
    number: u64,
    is_inside_long_line: bool,
    lacks_last_newline: bool,
}

impl Lines {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            number: 0,
            is_inside_long_line: false,
            lacks_last_newline: false,
        }
    }

    pub(super) fn count_so_far(&self) -> u64 {
        self.number
    }

    /// Whether the input ended inside the line that was just read.
    pub(super) fn lacks_last_newline(&self) -> bool {
        self.lacks_last_newline
    }

    fn skip_rest_of_line(&mut self) -> io::Result<()> {
        let mut rest = self.source.reader.by_ref().take(SKIP_BYTES);
        rest.skip_until(b'\n')?;
        if rest.limit() == 0 {
            return Err(io::Error::other(format!(
                "line {} is far beyond the limit of 32 MiB, and may have no end",
                self.number
            )));
        }
        Ok(())
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.is_inside_long_line) {
            self.skip_rest_of_line()?;
        }
        let mut bytes = Vec::new();
        let mut bounded = self.source.reader.by_ref().take(MAX_BYTES as u64 + 1);
        if bounded.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        self.lacks_last_newline = bytes.pop_if(|byte| *byte == b'\n').is_none();
        self.is_inside_long_line = bytes.len() > MAX_BYTES;
        let bytes = if self.is_inside_long_line {
            Err(too_large())
        } else {
            Ok(bytes)
        };
        Ok(Some(Line {
            number: self.number,
            bytes,
        }))
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read()
            .map_err(|cause| self.source.failed(cause))
            .transpose()
    }
}

pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    if wanted.by_name {
        return Err(Error::usage(format!(
            "{} is read as plain lines, which have no field {}",
            source.name,
            words::list(&wanted.needed)
        ))
        .hint(format!(
            "drop {}, or name another --input-format",
            wanted.naming_flag()
        )));
    }
    if wanted.needed.len() > 1 {
        return Err(Error::usage(format!(
            "a line fills one slot, and these need a value: {}",
            words::list(&wanted.needed)
        ))
        .hint("give the others with --bind, or use CSV or JSONL"));
    }
    let keeps_blanks = wanted.keeps_going;
    let start = source.origin();
    let decoder = source.decoder();
    let entries = wanted
        .split
        .entries(source.with_plain_newlines(), wanted.observer);
    let records = entries
        .filter(move |entry| keeps_blanks || !entry.as_ref().is_ok_and(Line::is_blank))
        .map(move |entry| {
            let Line { number, bytes } = entry?;
            Ok(Record::parsed(start.at(number), bytes, |bytes| {
                Ok(Json::text(decoder.text(bytes)?.trim_end_matches('\n')))
            }))
        });
    Ok(Records::new(Vec::new(), records))
}
