//! Cuts a mailbox into messages, one at a time. A file that does not begin with an envelope line is one message.
//!
//! The parser's own iterator has no limit on size and no line numbers, and drops whatever stands above the first envelope.

use crate::base::error::Result;
use crate::base::json::MAX_BYTES;
use crate::data::records::{Line, Lines, Source, too_large};

pub(super) struct Messages {
    lines: Lines,
    /// `None` until the first non-blank line.
    is_mailbox: Option<bool>,
    open: Option<Line>,
}

impl Messages {
    pub fn new(source: Source) -> Self {
        Self {
            lines: Lines::new(source),
            is_mailbox: None,
            open: None,
        }
    }

    /// Adds a line, and returns the message it ends.
    fn take(&mut self, line: Line) -> Option<Line> {
        if self.is_mailbox.is_none() && line.is_blank() {
            return None;
        }
        let is_envelope = line.bytes.as_deref().is_ok_and(is_envelope);
        let is_mailbox = *self.is_mailbox.get_or_insert(is_envelope);
        let empty = Line {
            number: line.number,
            bytes: Ok(Vec::new()),
        };
        if is_mailbox && is_envelope {
            return self.open.replace(empty);
        }
        let open = self.open.get_or_insert(empty);
        match (&mut open.bytes, line.bytes) {
            (Ok(bytes), Ok(more)) if bytes.len() + more.len() < MAX_BYTES => {
                let quotes = more.iter().take_while(|byte| **byte == b'>').count();
                let is_escaped = is_mailbox && quotes > 0 && more[quotes..].starts_with(b"From ");
                bytes.extend(&more[usize::from(is_escaped)..]);
                bytes.push(b'\n');
            }
            _ => open.bytes = Err(too_large()),
        }
        None
    }
}

/// Matches `From SENDER Sat Jan  2 04:54:33 2027`. The date is required, since not every program escapes "From ".
fn is_envelope(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(b"From ") else {
        return false;
    };
    let is_clock =
        |word: &&[u8]| matches!(word, [b'0'..=b'2', _, b':', b'0'..=b'5', b'0'..=b'9', ..]);
    let is_year = |word: &[u8]| word.len() == 4 && word.iter().all(u8::is_ascii_digit);
    let words = rest.split(u8::is_ascii_whitespace);
    words
        .skip(3)
        .skip_while(|word| !is_clock(word))
        .any(is_year)
}

impl Iterator for Messages {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(line) = self.lines.next() {
            if let Some(ended) = line.map(|line| self.take(line)).transpose() {
                return Some(ended);
            }
        }
        self.open.take().map(Ok)
    }
}
