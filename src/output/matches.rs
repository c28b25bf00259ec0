//! What `jev grep` prints.

use super::{Terminal, Tone, text};
use serde_json::json;

pub struct Match<'a> {
    pub path: &'a str,
    pub line: u64,
    pub bytes: &'a [u8],
    pub probability: f64,
}

pub struct MatchStyle {
    pub json: bool,
    pub file_names: bool,
    pub line_numbers: bool,
    pub terminal: Terminal,
}

impl MatchStyle {
    fn name(&self, path: &str) -> String {
        self.terminal.paint(Tone::Accent, &self.terminal.data(path))
    }

    fn prefix(&self, path: &str) -> String {
        if self.file_names {
            self.name(path) + ":"
        } else {
            String::new()
        }
    }

    /// A pipe gets the line's own bytes.
    pub fn line(
        &self,
        Match {
            path,
            line,
            bytes,
            probability,
        }: Match,
    ) -> Vec<u8> {
        let lossy = String::from_utf8_lossy(bytes);
        let shown = lossy.trim_end_matches('\r');
        if self.json {
            return text::json(
                &json!({"path": path, "line": line, "text": shown, "probability": probability}),
            )
            .into_bytes();
        }
        let number = if self.line_numbers {
            self.terminal.paint(Tone::Good, &line.to_string()) + ":"
        } else {
            String::new()
        };
        let inert = self
            .terminal
            .attached
            .then(|| self.terminal.paint(Tone::Strong, &text::inert(shown)));
        [
            self.prefix(path).as_bytes(),
            number.as_bytes(),
            inert.as_ref().map_or(bytes, String::as_bytes),
            b"\n",
        ]
        .concat()
    }

    pub fn file(&self, path: &str) -> String {
        if self.json {
            text::json(&json!({ "path": path }))
        } else {
            self.name(path) + "\n"
        }
    }

    pub fn count(&self, path: &str, count: u64) -> String {
        if self.json {
            text::json(&json!({"path": path, "count": count}))
        } else {
            format!("{}{count}\n", self.prefix(path))
        }
    }
}
