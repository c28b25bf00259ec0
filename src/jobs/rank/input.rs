//! Reads the lines or records that are to be ranked.

use super::Candidate;
use super::command::Pile;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::base::words;
use crate::data::records::Inputs;
use std::borrow::Cow;
use std::path::Path;

/// Reads each record's `field`, or each line if it is `None`.
pub fn read_texts(
    inputs: &Inputs,
    field: Option<&str>,
    observer: &'static dyn Observer,
) -> Result<Pile<'static>> {
    let mut texts = Gathered {
        observer,
        candidates: Vec::new(),
        unread: Vec::new(),
    };
    for path in inputs.files() {
        if let Some(path) = path.filter(|path| inputs.exclude.matches(path)) {
            observer.note(&format!("passed over {}: it is excluded", path.display()));
            continue;
        }
        match field {
            Some(field) => texts.read_records(inputs, path, field)?,
            None => texts.read_lines(inputs, path)?,
        }
    }
    texts.into_pile()
}

struct Gathered {
    observer: &'static dyn Observer,
    candidates: Vec<Candidate>,
    /// An error for each unreadable record.
    unread: Vec<Error>,
}

impl Gathered {
    fn read_lines(&mut self, inputs: &Inputs, path: Option<&Path>) -> Result<()> {
        let source = inputs.source(path)?;
        let name = source.name.clone();
        for line in inputs.split.entries(source, self.observer) {
            let line = line?;
            match line.lossy_text(&name, self.observer) {
                Ok(text) => self.add(
                    path.map(|path| path.display().to_string()),
                    line.number,
                    text,
                    None,
                ),
                Err(error) => self
                    .unread
                    .push(error.context(format!("{name}:{}", line.number))),
            }
        }
        Ok(())
    }

    fn read_records(&mut self, inputs: &Inputs, path: Option<&Path>, field: &str) -> Result<()> {
        let one = Inputs {
            paths: Vec::from_iter(path.map(Path::to_owned)),
            ..inputs.clone()
        };
        let records = one.open(&[field.to_owned()], self.observer)?;
        for record in records.stream {
            let record = record?;
            let name = if records.is_from_several {
                Some(record.origin.file.to_string())
            } else {
                path.map(|path| path.display().to_string())
            };
            match record.text(field).map(Cow::into_owned) {
                Ok(text) => self.add(name, record.origin.line, text, Some(record.input)),
                Err(error) => self.unread.push(error.context(record.origin)),
            }
        }
        Ok(())
    }

    fn add(&mut self, path: Option<String>, line: u64, text: String, input: Option<Json>) {
        if !text.trim().is_empty() {
            self.candidates
                .push(Candidate::line(path, line, text, input));
        }
    }

    fn into_pile(self) -> Result<Pile<'static>> {
        let left_out = self.unread.first().map(|first| {
            let records = words::count(self.unread.len(), "record");
            format!("left out {records}; the first is {first}")
        });
        if self.candidates.is_empty() {
            let reason = left_out.map(|note| format!("; {note}")).unwrap_or_default();
            return Err(
                Error::input(format!("the input holds nothing to rank{reason}"))
                    .hint("pipe in some lines, or name a folder such as ."),
            );
        }
        Ok(Pile::Texts {
            candidates: self.candidates,
            left_out,
        })
    }
}
