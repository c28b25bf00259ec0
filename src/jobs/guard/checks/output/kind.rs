//! Distinguishes data that the agent asked for from progress messages.

use crate::data::log::{Severity, time_of};
use crate::jobs::guard::rules::{Step, Value, is_in_set};

/// How far into a log line to look for its time and level.
const HEADER_BYTES: usize = 40;

pub fn is_data(steps: &[Step], lines: &[&str]) -> bool {
    let asks_for_data = |step: &Step| {
        let Step::Call(call) = step else {
            return false;
        };
        let program = call.program.as_str();
        let is_other_file = |word: &Value| {
            !word.starts_with(['-', '+']) && word.parse::<u64>().is_err() && !word.ends_with(".log")
        };
        is_in_set("@query", program)
            || is_in_set("@viewer", program) && call.args.iter().any(is_other_file)
    };
    steps.iter().any(asks_for_data)
        || 2 * lines.iter().filter(|line| is_row(line)).count() > lines.len()
}

/// A row of a table, or a line of JSON.
fn is_row(line: &str) -> bool {
    let line = line.trim_start();
    let bare_commas = line.matches(',').count() - line.matches(", ").count();
    line.starts_with(['{', '}', '"']) || bare_commas >= 2 || line.matches(['\t', '|']).count() >= 2
}

/// Whether the line is a progress or log message.
pub fn is_progress(line: &str) -> bool {
    let header = line[..line.floor_char_boundary(HEADER_BYTES)].trim_start();
    let words = header
        .split(|c: char| !c.is_ascii_alphabetic())
        .filter(|word| !word.is_empty());
    let first = words.clone().next().unwrap_or_default().to_lowercase();
    let is_activity =
        first.len() > 5 && first.ends_with("ing") || is_in_set("@progress-word", first.as_str());
    let is_logged =
        words.take(2).any(|word| Severity::named(word).is_some()) || time_of(header).is_some();
    is_activity
        || is_logged
        || header.starts_with(['[', '#', '✓', '✔'])
        || line.contains(" PASSED")
        || line.ends_with(" ok")
}
