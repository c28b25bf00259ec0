//! What `jev grep` prints.

use super::{Found, Passage};
use crate::base::output::{Terminal, Tone, text};
use crate::question::system_one::Assessment;
use serde_json::json;

/// What is printed of a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Lines,
    Counts,
    FileNames,
    Nothing,
}

pub struct MatchStyle {
    pub detail: Detail,
    pub json: bool,
    pub file_names: bool,
    pub line_numbers: bool,
    pub terminal: Terminal,
}

impl MatchStyle {
    pub fn render(&self, found: &Found) -> Vec<u8> {
        match (self.detail, found) {
            (Detail::Lines, Found::Match(passage, answer)) => self.passage(passage, Some(answer)),
            (Detail::Lines, Found::Context(passage)) => self.passage(passage, None),
            (Detail::Lines, Found::Gap) if !self.json => b"--\n".to_vec(),
            (Detail::Counts, Found::End(path, count)) => self.count(path, *count).into_bytes(),
            (Detail::FileNames, Found::End(path, 1..)) => self.file(path).into_bytes(),
            _ => Vec::new(),
        }
    }

    fn name(&self, path: &str) -> String {
        self.terminal.paint(Tone::Accent, &self.terminal.data(path))
    }

    /// Renders a match, or context if there is no `answer`. A pipe gets the original bytes.
    fn passage(&self, passage: &Passage, answer: Option<&Assessment>) -> Vec<u8> {
        if self.json {
            return as_json(passage, answer).into_bytes();
        }
        let mark = if answer.is_some() { ":" } else { "-" };
        let mut out = Vec::new();
        for (number, line) in (passage.line..).zip(passage.bytes.split(|byte| *byte == b'\n')) {
            if self.file_names {
                out.extend((self.name(passage.path) + mark).bytes());
            }
            if self.line_numbers {
                out.extend((self.terminal.paint(Tone::Good, &number.to_string()) + mark).bytes());
            }
            if self.terminal.attached {
                let tone = answer.map_or(Tone::Quiet, |_| Tone::Strong);
                let lossy = String::from_utf8_lossy(line);
                let inert = text::inert(lossy.trim_end_matches('\r'));
                out.extend(self.terminal.paint(tone, &inert).bytes());
            } else {
                out.extend(line);
            }
            out.push(b'\n');
        }
        out
    }

    fn file(&self, path: &str) -> String {
        if self.json {
            text::json(&json!({ "path": path }))
        } else {
            self.name(path) + "\n"
        }
    }

    fn count(&self, path: &str, count: u64) -> String {
        if self.json {
            text::json(&json!({"path": path, "count": count}))
        } else if self.file_names {
            format!("{}:{count}\n", self.name(path))
        } else {
            format!("{count}\n")
        }
    }
}

fn as_json(passage: &Passage, answer: Option<&Assessment>) -> String {
    let lossy = String::from_utf8_lossy(passage.bytes);
    let text = lossy.trim_end_matches('\r');
    let mut object = json!({"path": passage.path, "line": passage.line, "text": text});
    match answer {
        Some(answer) => object["probability"] = answer.number().into(),
        None => object["context"] = true.into(),
    }
    if let Some(sure) = answer.and_then(Assessment::sure) {
        object["sure"] = sure.into();
    }
    if let Some(first) = passage.judged_as {
        object["judged_as"] = first.into();
    }
    text::json(&object)
}
