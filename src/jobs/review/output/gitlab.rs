//! GitLab's Code Quality report.

use super::entry::{Entry, Level, entries};
use crate::base::output::text;
use crate::jobs::review::Report;
use serde_json::{Value, json};

pub fn render(report: &Report) -> String {
    text::json(&entries(report).iter().map(issue).collect::<Value>())
}

fn issue(entry: &Entry) -> Value {
    json!({
        "description": entry.message,
        "check_name": entry.rule,
        "fingerprint": entry.fingerprint,
        "severity": match entry.level {
            Level::Error | Level::Unjudged => "major",
            Level::Unsure | Level::Warning => "minor",
            Level::Notice | Level::Excused => "info",
        },
        "location": {"path": entry.path, "lines": {"begin": entry.line, "end": entry.end_line}},
    })
}
