//! A named stream of text: unpacked if it is gzip, and turned into UTF-8.

use super::decode::Decoder;
use super::{Converter, Origin, held_stdin};
use crate::base::error::{Error, Result};
use crate::base::files;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = super::file_kind::HEAD_BYTES;
const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

pub struct Source {
    pub name: String,
    /// `None` for stdin.
    pub(super) path: Option<PathBuf>,
    pub(super) reader: Box<dyn BufRead + Send>,
    /// Whether it is a file or in memory, so reading ahead never blocks.
    pub(super) is_at_rest: bool,
    pub(super) is_packed: bool,
    pub(super) has_bom: bool,
    pub(super) is_transcoded: bool,
}

fn buffered(input: impl Read + Send + 'static) -> Box<dyn BufRead + Send> {
    Box::new(BufReader::with_capacity(BUFFER_BYTES, input))
}

impl Source {
    /// A file, or else stdin. A byte order mark overrules `encoding`.
    pub fn open(path: Option<&Path>, encoding: Option<&'static Encoding>) -> Result<Self> {
        let mut source = match path {
            Some(path) => {
                let file = File::open(path).map_err(|cause| files::cannot_read(path, cause))?;
                Self::new(files::shown(path), buffered(file), path.is_file())
            }
            None => match held_stdin::open() {
                Some(copy) => Self::new("stdin".to_owned(), buffered(copy?), false),
                None => Self::new("stdin".to_owned(), buffered(io::stdin()), false),
            },
        };
        source.path = path.map(Path::to_owned);
        if source.peek()?.starts_with(GZIP_MAGIC) {
            source.reader = buffered(MultiGzDecoder::new(source.reader));
            source.is_packed = true;
        }
        let marked = Encoding::for_bom(source.peek()?);
        if let Some((_, length)) = marked {
            source.reader.consume(length);
            source.has_bom = true;
        }
        let encoding = marked.map(|(encoding, _)| encoding).or(encoding);
        if encoding.is_some_and(|encoding| encoding != UTF_8) {
            let mut builder = DecodeReaderBytesBuilder::new();
            source.reader = buffered(builder.encoding(encoding).build(source.reader));
            source.is_transcoded = true;
        }
        Ok(source)
    }

    /// What `converter` makes of a file.
    pub fn converted(path: &Path, converter: &Converter) -> Result<Self> {
        let text = io::Cursor::new(converter.text_of(path)?);
        Ok(Self::new(files::shown(path), Box::new(text), true))
    }

    fn new(name: String, reader: Box<dyn BufRead + Send>, is_at_rest: bool) -> Self {
        Self {
            name,
            path: None,
            reader,
            is_at_rest,
            is_packed: false,
            has_bom: false,
            is_transcoded: false,
        }
    }

    /// The next bytes, unconsumed. Empty at the end.
    pub fn peek(&mut self) -> Result<&[u8]> {
        let name = &self.name;
        self.reader
            .fill_buf()
            .map_err(|cause| Error::io(format!("read {name}"), cause))
    }

    /// Appends at most `most` bytes, and returns the count: 0 at the end.
    pub fn read_more(&mut self, buffer: &mut Vec<u8>, most: usize) -> Result<usize> {
        buffer.reserve(most);
        let read = self.reader.by_ref().take(most as u64).read_to_end(buffer);
        read.map_err(|cause| self.failed(cause))
    }

    pub fn looks_binary(&mut self) -> bool {
        self.peek().is_ok_and(|head| head.contains(&0))
    }

    /// The origin of line 1.
    pub fn origin(&self) -> Origin {
        Origin::of(&self.name)
    }

    pub(super) fn decoder(&self) -> Decoder {
        Decoder {
            is_transcoded: self.is_transcoded,
        }
    }

    /// The same text with CRLF and CR read as LF.
    pub(super) fn with_plain_newlines(mut self) -> Self {
        self.reader = buffered(PlainNewlines {
            inner: self.reader,
            is_after_return: false,
        });
        self
    }

    pub(super) fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::io(format!("read {}", self.name), cause)
    }
}

struct PlainNewlines<R> {
    inner: R,
    is_after_return: bool,
}

impl<R: Read> Read for PlainNewlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.inner.read(buffer)?;
            let mut kept = 0;
            for index in 0..read {
                let byte = buffer[index];
                if !(self.is_after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.is_after_return = byte == b'\r';
            }
            // Returning 0 would signal the end.
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}
