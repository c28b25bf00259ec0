//! A stack trace belongs to the line above it.

use super::shape::is_error_class;
use super::time::Time;
use std::borrow::Cow;

/// The most lines in one stack trace.
const MAX_LINES: usize = 1000;

/// Joins stack traces to their records.
#[derive(Default)]
pub struct Joiner {
    /// The lines of the current record.
    lines: usize,
}

impl Joiner {
    /// Whether a non-blank line continues the record that starts with `head`.
    pub fn continues(&mut self, head: &str, line: &str) -> bool {
        let (is_in_trace, line) = (self.lines > 1, &*unwrapped(line));
        let continues = (1..MAX_LINES).contains(&self.lines) && !Self::is_head(line) && {
            let is_part = line.starts_with([' ', '\t']) || opens_trace(line);
            is_frame(line)
                || is_part && is_in_trace
                || (is_part || is_in_trace) && Time::find(&unwrapped(head)).is_some()
        };
        self.lines = if continues { self.lines + 1 } else { 1 };
        continues
    }

    /// Whether it begins a record, whatever is above it.
    pub fn is_head(line: &str) -> bool {
        let line = &*unwrapped(line);
        let opens_with_time = || {
            Time::find(line)
                .is_some_and(|time| time.text.as_ptr().addr() - line.as_ptr().addr() < 8)
        };
        matches!(
            line.as_bytes(),
            [b'0'..=b'9' | b'{', ..] | [b'[' | b'<', b'0'..=b'9', ..]
        ) || opens_with_time()
            || memchr::memchr_iter(b'"', line.as_bytes()).any(|quote| line[..quote].ends_with("] "))
    }
}

/// The line that a program printed, if Docker has wrapped it in JSON.
pub fn unwrapped(line: &str) -> Cow<'_, str> {
    let strings = |rest| serde_json::Deserializer::from_str(rest).into_iter::<String>();
    let inner = line
        .as_bytes()
        .first()
        .filter(|byte| **byte == b'{')
        .and_then(|_| line.strip_prefix("{\"log\":"))
        .and_then(|rest| strings(rest).next()?.ok());
    inner.map_or(line.into(), |inner| inner.trim_end().to_owned().into())
}

fn is_frame(line: &str) -> bool {
    line.starts_with([' ', '\t'])
        && ["at ", "File \"", "... "]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
}

fn opens_trace(line: &str) -> bool {
    error_class(line).is_some()
        || ["Caused by:", "Traceback (", "goroutine ", "Stack trace:"]
            .iter()
            .any(|start| line.starts_with(start))
}

pub fn error_class(line: &str) -> Option<&str> {
    line.split([':', ' '])
        .next()
        .filter(|word| is_error_class(word))
}

/// A trace's root cause: Java's last "Caused by", or else the first error, as in Python.
pub fn root_cause(trace: &str) -> Option<&str> {
    let last_cause = trace
        .lines()
        .rev()
        .find_map(|line| line.trim_start().strip_prefix("Caused by: "));
    last_cause.or_else(|| trace.lines().find(|line| error_class(line).is_some()))
}
