//! A named stream of text, and its lines.

use super::Record;
use crate::error::{Error, Result};
use crate::files;
use crate::system_one::{Json, MAX_BYTES};
use encoding_rs::{Encoding, UTF_8};
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// How far to look for the end of a line that is too long, so that the lines after it can go on.
const SKIP_BYTES: u64 = 4 * MAX_BYTES as u64;

pub struct Source {
    pub name: String,
    pub(super) reader: Box<dyn BufRead + Send>,
    pub(super) check: TextCheck,
}

/// Finds bytes that were not text in the input's encoding.
#[derive(Clone, Copy)]
pub(super) struct TextCheck {
    transcoded: bool,
}

impl TextCheck {
    pub fn text(self, bytes: &[u8]) -> Result<&str> {
        if bytes.contains(&0) {
            return Err(Error::input("the text holds a NUL byte")
                .hint("remove it; for UTF-16 with no byte order mark, add --encoding utf-16le"));
        }
        // The transcoder marks bad bytes with U+FFFD.
        let text = std::str::from_utf8(bytes)
            .ok()
            .filter(|text| !(self.transcoded && text.contains('\u{FFFD}')));
        text.ok_or_else(|| {
            Error::input("the text is not UTF-8, or not what --encoding names")
                .hint("name the encoding, as in --encoding windows-1252, or save it as UTF-8")
        })
    }
}

pub(super) fn too_large() -> Error {
    Error::input("the record is larger than the limit of 32 MiB")
        .hint("split it, or check --input-format")
}

impl Source {
    /// A file, or else stdin.
    pub fn open(path: Option<&Path>, encoding: Option<&'static Encoding>) -> Result<Self> {
        let (name, input): (_, Box<dyn Read + Send>) = match path {
            Some(path) => (
                files::shown(path),
                Box::new(
                    std::fs::File::open(path).map_err(|cause| files::cannot_read(path, cause))?,
                ),
            ),
            None => ("stdin".to_owned(), Box::new(io::stdin())),
        };
        let mut reader = BufReader::with_capacity(64 << 10, input);
        let marked = Encoding::for_bom(
            reader
                .fill_buf()
                .map_err(|cause| Error::io(format!("read {name}"), cause))?,
        );
        reader.consume(marked.map_or(0, |(_, length)| length));
        let encoding = marked
            .map(|(encoding, _)| encoding)
            .or(encoding)
            .filter(|encoding| *encoding != UTF_8);
        let reader: Box<dyn BufRead + Send> = match encoding {
            Some(_) => Box::new(BufReader::new(
                encoding_rs_io::DecodeReaderBytesBuilder::new()
                    .encoding(encoding)
                    .build(reader),
            )),
            None => Box::new(reader),
        };
        Ok(Self {
            name,
            reader,
            check: TextCheck {
                transcoded: encoding.is_some(),
            },
        })
    }

    pub fn looks_binary(&mut self) -> bool {
        self.reader.fill_buf().is_ok_and(|head| head.contains(&0))
    }

    /// The same text with CRLF and CR read as LF.
    pub(super) fn with_plain_newlines(self) -> Self {
        Self {
            reader: Box::new(BufReader::with_capacity(
                64 << 10,
                PlainNewlines {
                    inner: self.reader,
                    after_return: false,
                },
            )),
            ..self
        }
    }

    pub(super) fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::io(format!("read {}", self.name), cause)
    }
}

struct PlainNewlines<R> {
    inner: R,
    after_return: bool,
}

impl<R: Read> Read for PlainNewlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let (read, mut kept) = (self.inner.read(buffer)?, 0);
            for index in 0..read {
                let byte = buffer[index];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

pub struct Line {
    pub number: u64,
    /// Without the line feed. A line past the size limit is an error, and is not held in memory.
    pub bytes: Result<Vec<u8>>,
}

pub struct Lines {
    pub(super) source: Source,
    pub(super) number: u64,
    inside_long_line: bool,
}

impl Lines {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            number: 0,
            inside_long_line: false,
        }
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if std::mem::take(&mut self.inside_long_line) {
            let mut rest = self.source.reader.by_ref().take(SKIP_BYTES);
            rest.skip_until(b'\n')?;
            if rest.limit() == 0 {
                return Err(io::Error::other(format!(
                    "line {} is far beyond the limit of 32 MiB, and may have no end",
                    self.number
                )));
            }
        }
        let mut bytes = Vec::new();
        if self
            .source
            .reader
            .by_ref()
            .take(MAX_BYTES as u64 + 1)
            .read_until(b'\n', &mut bytes)?
            == 0
        {
            return Ok(None);
        }
        self.number += 1;
        bytes.pop_if(|byte| *byte == b'\n');
        self.inside_long_line = bytes.len() > MAX_BYTES;
        Ok(Some(Line {
            number: self.number,
            bytes: if self.inside_long_line {
                Err(too_large())
            } else {
                Ok(bytes)
            },
        }))
    }

    /// A record for each line that is not blank.
    pub(super) fn records(
        self,
        parse: fn(&str) -> Result<Json>,
    ) -> impl Iterator<Item = Result<Record>> + Send {
        let check = self.source.check;
        let record = move |Line { number, bytes }| {
            let bytes = match bytes {
                Ok(bytes) => bytes,
                Err(problem) => return Some(Record::bad(number, b"", problem)),
            };
            let input = match check.text(bytes.strip_suffix(b"\r").unwrap_or(&bytes)) {
                Ok(text) if text.trim().is_empty() => return None,
                text => text.and_then(parse),
            };
            Some(input.map_or_else(
                |problem| Record::bad(number, &bytes, problem),
                |input| Record::new(number, input),
            ))
        };
        self.filter_map(move |line| line.map(record).transpose())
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
