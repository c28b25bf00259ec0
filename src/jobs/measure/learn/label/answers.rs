//! Labels typed in the terminal. Each is saved at once to a file beside the output, until the output is written.

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::hash::text_key;
use crate::base::hash::{fingerprint, hex};
use crate::jobs::measure::learn::Role;
use crate::jobs::measure::learn::sheet::{Columns, Row, key};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 64 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    /// `None` if the row was skipped.
    pub label: Option<Vec<String>>,
    pub role: Role,
}

/// A line of the file. `answer: None` undoes an earlier one.
#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    text: String,
    answer: Option<Answer>,
}

#[derive(Default)]
pub struct Answers {
    path: Option<PathBuf>,
    /// By the hash of the text.
    given: HashMap<String, Answer>,
}

impl Answers {
    /// Loads an interrupted run's answers.
    pub fn beside(output: &Path, columns: &Columns) -> Result<Self> {
        let job =
            hex(&fingerprint([key(&columns.label).as_str(), key(&columns.text).as_str()])[..3]);
        let path = files::with_suffix(output, &format!(".{job}.answers"));
        let text = if path.exists() {
            files::read_regular(&path, MAX_BYTES)?
        } else {
            String::new()
        };
        let mut answers = Self::default();
        for line in text.lines().filter(|line| !line.is_empty()) {
            match serde_json::from_str(line) {
                Ok(Entry {
                    version: VERSION,
                    text,
                    answer,
                }) => answers.set(text, answer),
                // An interrupted write. That run went no further, so the line is safe to skip.
                Err(cause) if cause.is_eof() => {}
                _ => {
                    let message =
                        format!("{} is damaged, or from a newer jev", files::shown(&path));
                    return Err(Error::input(message).hint("upgrade jev, or move the file away"));
                }
            }
        }
        answers.path = Some(path);
        Ok(answers)
    }

    fn set(&mut self, text: String, answer: Option<Answer>) {
        match answer {
            Some(answer) => self.given.insert(text, answer),
            None => self.given.remove(&text),
        };
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub fn has(&self, text: &str) -> bool {
        self.given.contains_key(&hex(&text_key(text)))
    }

    /// Adds a label from an earlier output.
    pub fn recall(&mut self, row: Row) {
        if row.label.is_some() {
            self.given
                .entry(hex(&text_key(&row.text)))
                .or_insert(Answer {
                    label: row.label,
                    role: row.role,
                });
        }
    }

    pub fn save(&mut self, text: &str, answer: Option<Answer>) -> Result<()> {
        let entry = Entry {
            version: VERSION,
            text: hex(&text_key(text)),
            answer,
        };
        if let Some(path) = &self.path {
            let append = || {
                let mut file = File::options().create(true).append(true).open(path)?;
                // The line break comes first, to end a line that was cut short.
                file.write_all(format!("\n{}", serde_json::to_string(&entry)?).as_bytes())?;
                file.sync_data()
            };
            append().map_err(|cause| files::cannot_write(path, cause))?;
        }
        self.set(entry.text, entry.answer);
        Ok(())
    }

    pub fn apply(&self, row: &mut Row) {
        if row.label.is_none()
            && !row.text.is_empty()
            && !self.is_empty()
            && let Some(answer) = self.given.get(&hex(&text_key(&row.text)))
        {
            row.label.clone_from(&answer.label);
            row.is_typed = answer.label.is_some();
            row.role = answer.role;
        }
    }

    /// Deletes the file, once the output is written.
    pub fn discard(&self) {
        if let Some(path) = &self.path {
            std::fs::remove_file(path).ok();
        }
    }
}
