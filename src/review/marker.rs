//! `jev:ignore RULE: reason`, the comment that dismisses a finding.

use super::hunk::{Hunk, Kind, Line};
use crate::judge::redact_text;
use crate::words;
use std::collections::HashMap;
use std::sync::Arc;

pub const KEYWORD: &str = "jev:ignore";
/// What ends a comment, and so is no part of the reason.
const CLOSERS: [&str; 6] = ["*/", "-->", "#}", "%>", "*)", "-}"];
const REASON_CHARS: usize = 300;
/// How many markers can stand above one line.
const MAX_STACK: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    pub rules: Vec<String>,
    /// With secrets masked, and empty if none was given. Such a marker dismisses nothing.
    pub reason: String,
    pub line: u64,
    /// Whether the change under review adds it.
    pub is_new: bool,
    /// With no code before it, it speaks for the next line too.
    stands_alone: bool,
}

impl Marker {
    fn on(line: &Line) -> Option<Self> {
        let (before, after) = line.text.split_once(KEYWORD)?;
        let (names, reason) = after.split_once(':').unwrap_or((after, ""));
        let names = without_closer(names).split(',').map(str::trim);
        Some(Self {
            rules: names
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect(),
            reason: words::clip(&redact_text(without_closer(reason)), REASON_CHARS),
            line: line.number,
            is_new: line.kind == Kind::Added,
            stands_alone: !before.contains(char::is_alphanumeric),
        })
    }

    pub fn dismisses(&self, rule: &str) -> bool {
        !self.reason.is_empty() && self.rules.iter().any(|name| name == rule)
    }
}

fn without_closer(text: &str) -> &str {
    let end = CLOSERS.iter().filter_map(|closer| text.find(closer)).min();
    text[..end.unwrap_or(text.len())].trim()
}

/// Gives each line of a hunk the markers that speak for it, and returns those that the change adds.
///
/// In a review of the whole tree every line looks added, but `all_merged` says that no marker is new.
pub fn attach(hunk: &mut Hunk, all_merged: bool) -> Vec<Arc<Marker>> {
    // A marker that is taken out and put back, as when its line is edited, is not new.
    let mut taken_out: HashMap<_, usize> = HashMap::new();
    for line in hunk.lines.iter().filter(|line| line.kind == Kind::Removed) {
        if let Some(marker) = Marker::on(line) {
            *taken_out.entry((marker.rules, marker.reason)).or_default() += 1;
        }
    }

    let mut added = Vec::new();
    let mut above: Vec<Arc<Marker>> = Vec::new();
    for line in &mut hunk.lines {
        if line.kind == Kind::Removed {
            continue;
        }
        line.markers = above.clone();
        let Some(mut marker) = Marker::on(line) else {
            above.clear();
            continue;
        };
        let twins = taken_out.get_mut(&(marker.rules.clone(), marker.reason.clone()));
        if let (true, Some(left @ 1..)) = (marker.is_new, twins) {
            *left -= 1;
            marker.is_new = false;
        }
        marker.is_new &= !all_merged;

        let marker = Arc::new(marker);
        line.markers.push(marker.clone());
        if !marker.stands_alone || above.len() == MAX_STACK {
            above.clear();
        }
        if marker.stands_alone {
            above.push(marker.clone());
        }
        if marker.is_new {
            added.push(marker);
        }
    }
    cover_removed_lines(&mut hunk.lines);
    added
}

/// Removed lines are dismissed by a marker just above them, or on the line that replaces them.
fn cover_removed_lines(lines: &mut [Line]) {
    let mut start = 0;
    while start < lines.len() {
        let run = lines[start..].iter();
        let end = start + run.take_while(|line| line.kind == Kind::Removed).count();
        if end > start {
            let mut markers = Vec::new();
            if let Some(before) = lines[..start].last() {
                let is_marker =
                    |marker: &Arc<Marker>| marker.line == before.number && marker.stands_alone;
                if before.markers.iter().any(is_marker) {
                    markers.extend(before.markers.clone());
                }
            }
            if let Some(after) = lines.get(end).filter(|line| line.kind == Kind::Added) {
                markers.extend(after.markers.clone());
            }
            for line in &mut lines[start..end] {
                line.markers = markers.clone();
            }
        }
        start = end + 1;
    }
}
