//! Tells a damaged character, which is replaced, from text in another encoding, which is refused.

use crate::error::{Error, Result};
use crate::observer::Observer;
use std::borrow::Cow;

const REPLACEMENT: char = '\u{FFFD}';
/// More bad characters than this in one text are no accident.
const MOST_DAMAGED: usize = 3;
/// Beyond the first, each bad character needs this many in all around it.
const CHARS_FOR_EACH: usize = 10;

#[derive(Clone)]
pub(super) struct Decoder {
    name: String,
    /// The transcoder has marked bad bytes with U+FFFD already.
    is_transcoded: bool,
    observer: &'static dyn Observer,
}

impl Decoder {
    pub fn new(name: &str, is_transcoded: bool, observer: &'static dyn Observer) -> Self {
        Self {
            name: name.to_owned(),
            is_transcoded,
            observer,
        }
    }

    /// The text, if all of it is sound.
    pub fn exact<'a>(&self, bytes: &'a [u8]) -> Result<&'a str> {
        if bytes.contains(&0) {
            return Err(Error::input("the text holds NUL bytes").hint(
                "check that it is text; for UTF-16 with no byte order mark, add --encoding utf-16le",
            ));
        }
        match std::str::from_utf8(bytes) {
            Ok(text) if !(self.is_transcoded && text.contains(REPLACEMENT)) => Ok(text),
            _ => Err(
                Error::input("the text is not UTF-8, or not what --encoding names")
                    .hint("name the encoding, as in --encoding windows-1252, or save it as UTF-8"),
            ),
        }
    }

    /// The text, with U+FFFD and a note for a little damage.
    pub fn mended<'a>(&self, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
        let error = match self.exact(bytes) {
            Ok(text) => return Ok(Cow::Borrowed(text)),
            Err(error) => error,
        };
        let text = String::from_utf8_lossy(bytes);
        let damaged = text.matches([REPLACEMENT, '\0']).count();
        let length = text.chars().count();
        let is_slight = match damaged {
            1 => length > 1,
            _ => damaged <= MOST_DAMAGED && length >= damaged * CHARS_FOR_EACH,
        };
        if !is_slight {
            return Err(error);
        }
        self.note_damage();
        Ok(Cow::Owned(text.replace('\0', "\u{FFFD}")))
    }

    pub fn note_damage(&self) {
        self.observer.note(&format!(
            "{} has damaged characters, which are read as {REPLACEMENT}; if it is not UTF-8, add --encoding",
            self.name
        ));
    }
}
