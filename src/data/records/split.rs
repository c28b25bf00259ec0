//! Joins lines into entries, so that a stack trace is judged whole.
//!
//! An entry ends only when the next one starts, and under `tail -f` that can take hours. So when a pipe is idle, the
//! open entry is emitted as it is. If more of it arrives, the whole entry is emitted again: a tail is never judged
//! alone.

use super::{Line, Lines, Source, too_large};
use crate::base::error::Result;
use crate::base::json::MAX_BYTES;
use crate::base::observer::Observer;
use crate::data::secrets::KeyLines;
use regex::bytes::Regex;
use std::borrow::Cow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const SILENCE: Duration = Duration::from_secs(2);
const LINES_AHEAD: usize = 16;

/// Where one record of a log ends and the next begins.
#[derive(Clone, Debug, Default)]
pub enum Split {
    #[default]
    Lines,
    /// At blank lines.
    Paragraphs,
    /// At each line that matches.
    At(Regex),
}

pub type Entries = Box<dyn Iterator<Item = Result<Line>> + Send>;

impl Split {
    /// The flag that asks for it, if it is not the default.
    pub fn flag(&self) -> Option<&'static str> {
        match self {
            Self::Lines => None,
            Self::Paragraphs => Some("--paragraphs"),
            Self::At(_) => Some("--record-start"),
        }
    }

    /// Every line of the source is in an entry. A blank line between entries is one by itself.
    pub fn entries(&self, source: Source, observer: &'static dyn Observer) -> Entries {
        if let Self::Lines = self {
            return Box::new(without_keys(source));
        }
        Box::new(Joiner {
            split: self.clone(),
            name: source.name.clone(),
            observer,
            arrivals: arrivals(source),
            open: None,
            is_open_blank: false,
            was_given_out: false,
            has_news: false,
            has_matched: false,
        })
    }
}

/// The lines with private keys masked. That needs the earlier lines, so it is done before splitting.
fn without_keys(source: Source) -> impl Iterator<Item = Result<Line>> + Send {
    let mut keys = KeyLines::default();
    Lines::new(source).map(move |line| {
        let mut line = line?;
        if let Ok(bytes) = &mut line.bytes
            && let Cow::Owned(masked) = keys.mask(&String::from_utf8_lossy(bytes))
        {
            *bytes = masked.into_bytes();
        }
        Ok(line)
    })
}

enum Arrival {
    Line(Result<Line>),
    Silence,
}

fn arrivals(source: Source) -> Box<dyn Iterator<Item = Arrival> + Send> {
    if source.is_at_rest {
        return Box::new(without_keys(source).map(Arrival::Line));
    }
    let (sender, receiver) = mpsc::sync_channel(LINES_AHEAD);
    std::thread::spawn(move || without_keys(source).try_for_each(|line| sender.send(line).ok()));
    Box::new(std::iter::from_fn(move || {
        match receiver.recv_timeout(SILENCE) {
            Ok(line) => Some(Arrival::Line(line)),
            Err(RecvTimeoutError::Timeout) => Some(Arrival::Silence),
            Err(RecvTimeoutError::Disconnected) => None,
        }
    }))
}

struct Joiner {
    split: Split,
    name: String,
    observer: &'static dyn Observer,
    arrivals: Box<dyn Iterator<Item = Arrival> + Send>,
    open: Option<Line>,
    is_open_blank: bool,
    /// Whether a pause emitted the open entry early.
    was_given_out: bool,
    /// Whether the open entry has text not yet emitted.
    has_news: bool,
    has_matched: bool,
}

impl Joiner {
    fn starts_entry(&mut self, line: &Line) -> bool {
        let is_start = match (&self.split, &line.bytes) {
            (Split::At(pattern), Ok(bytes)) => {
                pattern.is_match(bytes.strip_suffix(b"\r").unwrap_or(bytes))
            }
            (Split::At(_), Err(_)) => false,
            _ => line.is_blank(),
        };
        self.has_matched |= is_start;
        is_start || self.is_open_blank || self.open.is_none()
    }

    /// Adds a line, and returns the entry it ends.
    fn take(&mut self, line: Line) -> Option<Line> {
        if self.starts_entry(&line) {
            let ended = self.close();
            self.is_open_blank = line.is_blank();
            self.was_given_out = false;
            self.has_news = true;
            self.open = Some(line);
            return ended;
        }
        let open = self.open.as_mut()?;
        if !line.is_blank() {
            self.has_news = true;
            if self.was_given_out {
                self.observer.note(&format!(
                    "{}:{}: this record went on after a pause, so it is judged again, whole",
                    self.name, open.number
                ));
            }
        }
        match (&mut open.bytes, line.bytes) {
            (Ok(bytes), Ok(more)) if bytes.len() + more.len() < MAX_BYTES => {
                bytes.push(b'\n');
                bytes.extend(more);
            }
            _ => open.bytes = Err(too_large()),
        }
        None
    }

    fn close(&mut self) -> Option<Line> {
        let open = self.open.take();
        if self.has_news { open } else { None }
    }
}

impl Iterator for Joiner {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(arrival) = self.arrivals.next() {
            let entry = match arrival {
                Arrival::Line(Ok(line)) => self.take(line),
                Arrival::Line(Err(error)) => return Some(Err(error)),
                Arrival::Silence if std::mem::take(&mut self.has_news) => {
                    self.was_given_out = true;
                    self.open.clone()
                }
                Arrival::Silence => None,
            };
            if let Some(entry) = entry {
                return Some(Ok(entry));
            }
        }
        if matches!(self.split, Split::At(_)) && !self.has_matched && self.open.is_some() {
            self.observer.note(&format!(
                "no line of {} matches --record-start, so all of it is one record",
                self.name
            ));
        }
        self.close().map(Ok)
    }
}
