//! What a program's log lines have in common: their patterns, severities and times.

mod event;
mod miner;
mod severity;
mod shape;
mod time;
mod trace;

pub use event::{Event, is_code_key};
pub use miner::{Form, Miner, PatternId};
pub use severity::{Severity, speaks_of_failure};
pub use shape::without_holes;
pub use time::{is_duration, milliseconds, time_of};
pub use trace::Joiner;

/// Whether these lines look like a log: a third have a time or a level, or repeat another with other values.
pub fn is_log<'a>(lines: impl IntoIterator<Item = &'a str>) -> bool {
    let mut firsts = std::collections::HashMap::new();
    let (mut logged, mut all) = (0, 0);
    let (mut joiner, mut head) = (Joiner::default(), "");
    for line in lines {
        if joiner.continues(head, line) {
            continue;
        }
        head = line;
        let mut shape = String::new();
        shape::write_shape(line, &mut shape, |_, _| {});
        let has_header = time_of(line).is_some() || Severity::of(&shape).is_some();
        let is_variant = *firsts.entry(shape).or_insert(line) != line;
        logged += usize::from(has_header || is_variant);
        all += 1;
    }
    3 * logged >= all
}

#[cfg(test)]
mod tests;
