//! Turns a record's bytes into text. Bytes that are not valid are an error, since a guess could be judged or written back.

use crate::base::error::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Decoder {
    /// The transcoder has marked bad bytes with U+FFFD already.
    pub is_transcoded: bool,
}

impl Decoder {
    pub fn text(self, bytes: &[u8]) -> Result<&str> {
        if bytes.contains(&0) {
            return Err(Error::input("the text holds NUL bytes").hint(
                "remove them; if every record has some, the file may need --encoding utf-16le",
            ));
        }
        match std::str::from_utf8(bytes) {
            Ok(text) if !(self.is_transcoded && text.contains('\u{FFFD}')) => Ok(text),
            _ => Err(
                Error::input("the text is not UTF-8, or not what --encoding names")
                    .hint("name the encoding, as in --encoding windows-1252, or save it as UTF-8"),
            ),
        }
    }
}
