//! Unified diffs, hunk by hunk.
//!
//! [`changes`] gives each hunk, and each change that has no text to judge. A gate passes on
//! whatever is not reported, so every line must be accounted for: as part of a hunk, of a file's
//! header, or of the text that tools put around a diff. Anything else is an error.

mod file;
mod hunk;
mod paths;
mod reader;
mod splitter;
mod surroundings;

pub use hunk::{Hunk, HunkLine, LineKind};
pub use splitter::{PART_BYTES, Splitter};

use super::record::ChangedLines;
use super::{FileKind, Origin, Record, Records, Source, Wanted};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use std::fmt;

const FIELDS: [&str; 3] = ["path", "line", "hunk"];

/// One thing that a diff holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Hunk(Hunk),
    PassedOver(PassedOver),
}

impl Change {
    fn path(&self) -> &str {
        match self {
            Self::Hunk(hunk) => hunk.path(),
            Self::PassedOver(file) => &file.path,
        }
    }
}

/// Something in a diff that has no hunk to judge. It displays as a note.
#[derive(Clone, Debug, PartialEq)]
pub struct PassedOver {
    /// The file; for text that belongs to no file, its place in the input.
    pub path: String,
    /// The path that it had before a rename or a copy.
    pub old_path: Option<String>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Binary,
    Rename,
    Mode,
    Empty,
    Submodule,
    /// Part of a diff, quoted in a commit message.
    QuotedHunk,
    /// Prose above the first file.
    Description,
}

impl PassedOver {
    /// Whether a "binary" file may be text. A `.gitattributes` line or one NUL byte makes git call any file binary.
    pub fn hides_text(&self) -> bool {
        self.reason == Reason::Binary && !FileKind::of_name(&self.path).promises_binary()
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reason = match self.reason {
            Reason::Binary => "a binary file",
            Reason::Rename => "a rename or copy",
            Reason::Mode => "a mode change",
            Reason::Empty => "an empty file",
            Reason::Submodule => "a submodule",
            Reason::QuotedHunk => "part of a diff, quoted in a message",
            Reason::Description => "text that describes the diff below it",
        };
        write!(f, "passed over {}: {reason}", self.path)
    }
}

/// The changes of a diff, in order. A hunk over 24 kB comes in parts. An error is the last item.
pub fn changes(source: Source) -> impl Iterator<Item = Result<Change>> + Send {
    reader::Reader::new(source, PART_BYTES)
}

/// The same, with every hunk in one piece.
pub fn whole_changes(source: Source) -> impl Iterator<Item = Result<Change>> + Send {
    reader::Reader::new(source, usize::MAX)
}

/// Whether `line` is how a diff or a patch usually begins.
pub(super) fn is_opening(line: &str) -> bool {
    let line = reader::without_colour(line);
    let openings = ["diff -", "--- ", "commit ", "From ", "Index: "];
    openings.iter().any(|opening| line.starts_with(opening))
}

/// A record for each hunk, and a note for everything else.
pub(super) fn open(source: Source, wanted: &Wanted) -> Result<Records> {
    let columns = FIELDS.map(String::from).to_vec();
    wanted.require(&columns, "a diff")?;
    let start = source.origin();
    let observer = wanted.observer;
    let exclude = wanted.exclude.clone();
    let records = changes(source).filter_map(move |change| match change {
        Ok(change) if exclude.matches(change.path()) => {
            observer.note(&format!("passed over {}: it is excluded", change.path()));
            None
        }
        Ok(Change::Hunk(hunk)) => {
            if hunk.has_bad_bytes {
                observer.note(&format!(
                    "{} is not all UTF-8 text; its bad bytes are judged as \u{FFFD}",
                    hunk.path()
                ));
            }
            Some(Ok(record(&hunk, start.at(hunk.input_line))))
        }
        Ok(Change::PassedOver(file)) if file.hides_text() => Some(Ok(hidden(&file, start.clone()))),
        Ok(Change::PassedOver(passed_over)) => {
            observer.note(&passed_over.to_string());
            None
        }
        Err(error) => Some(Err(error)),
    });
    Ok(Records::new(columns, records))
}

/// A record that cannot be judged, so that a gate does not pass without the file.
fn hidden(file: &PassedOver, origin: Origin) -> Record {
    let path = &file.path;
    let mut record = Record::of_fields(origin, vec![(FIELDS[0].to_owned(), Json::text(path))]);
    let problem = Error::input(format!(
        "the diff calls {path} binary, and does not show its text"
    ));
    record.problem = Some(
        problem.hint("make the diff with `git diff --text`, or leave the file out with --exclude"),
    );
    record
}

fn record(hunk: &Hunk, origin: Origin) -> Record {
    let values = [
        Json::text(hunk.path()),
        Json::integer(hunk.first_line()),
        Json::text(&hunk.text()),
    ];
    let fields = FIELDS.map(String::from).into_iter().zip(values).collect();
    let mut record = Record::of_fields(origin, fields);
    record.change = Some(ChangedLines {
        path: hunk.path().to_owned(),
        lines: hunk.changed_lines(),
    });
    record
}
