//! `jev:ignore RULE: reason`, the comment that dismisses a finding.

use super::hunk::{Hunk, Kind, Line};
use crate::judge::redact_text;
use crate::words;
use std::collections::{HashMap, HashSet, VecDeque};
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
    /// Whether the change under review adds it, or gives it to another line.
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
            is_new: false,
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
    let fresh = new_markers(&hunk.lines);
    let mut added = Vec::new();
    let mut above: Vec<Arc<Marker>> = Vec::new();
    for (position, line) in hunk.lines.iter_mut().enumerate() {
        if line.kind == Kind::Removed {
            continue;
        }
        line.markers = above.clone();
        let Some(mut marker) = Marker::on(line) else {
            above.clear();
            continue;
        };
        marker.is_new = !all_merged && fresh.contains(&position);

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

/// The positions of the markers that the change adds, or gives to another line.
fn new_markers(lines: &[Line]) -> HashSet<usize> {
    // A marker that is taken out and put back, as when its line is edited, is not new.
    let mut taken_out: HashMap<_, VecDeque<usize>> = HashMap::new();
    let mut kept = Vec::new();
    for (position, line) in lines.iter().enumerate() {
        let Some(marker) = Marker::on(line) else {
            continue;
        };
        let words = (marker.rules, marker.reason);
        match line.kind {
            Kind::Removed => taken_out.entry(words).or_default().push_back(position),
            Kind::Added | Kind::Context => kept.push((position, words)),
        }
    }

    let added = lines.iter().filter(|line| line.kind == Kind::Added);
    let added: HashSet<_> = added.map(Line::essence).collect();
    let mut new = HashSet::new();
    for (position, words) in kept {
        let old_position = match lines[position].kind {
            Kind::Context => Some(position),
            _ => taken_out.get_mut(&words).and_then(VecDeque::pop_front),
        };
        if old_position.is_none_or(|old| is_taken_over(&lines[old..], &lines[position..], &added)) {
            new.insert(position);
        }
    }
    new
}

/// Whether an added line has a marker that stood for another line, which is still there.
///
/// `old` and `new` are the hunk from the marker's two places on, and `added` is what all its added lines read.
fn is_taken_over(old: &[Line], new: &[Line], added: &HashSet<&str>) -> bool {
    let (Some(before), Some(after)) = (excused(old, Kind::Added), excused(new, Kind::Removed))
    else {
        return false;
    };
    // A marker above a blank line was merged ahead of the line that it is for.
    if after.kind != Kind::Added || before.essence().is_empty() {
        return false;
    }
    let has_moved = before.essence() != after.essence() && added.contains(before.essence());
    before.kind == Kind::Context || has_moved
}

/// The line that the marker on the first of `lines` is for, on the side of the change that has no `absent` lines.
fn excused(lines: &[Line], absent: Kind) -> Option<&Line> {
    let is_only_marker = |line: &Line| Marker::on(line).is_some_and(|marker| marker.stands_alone);
    let side = lines.iter().filter(|line| line.kind != absent);
    side.take(MAX_STACK + 1).find(|line| !is_only_marker(line))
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
