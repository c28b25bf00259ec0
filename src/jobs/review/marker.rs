//! `jev:ignore RULE: reason`, the comment that dismisses a finding.

use super::hunk::{Hunk, Line, LineKind};
use super::quoting::Quoting;
use crate::base::words;
use crate::data::comments;
use crate::data::secrets::redact_text;
use std::collections::{HashMap, VecDeque};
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
    /// The reason, with secrets masked. If it is empty, the marker dismisses nothing.
    pub reason: String,
    pub line: u64,
    /// Whether the change under review adds it.
    pub is_new: bool,
    /// Whether the code under it has changed. The reason was for the old code, so it dismisses nothing.
    pub is_stale: bool,
    /// No code precedes it on its line, so it also applies to the next line.
    stands_alone: bool,
}

impl Marker {
    fn on(line: &Line) -> Option<Self> {
        let (before, after) = line
            .text
            .split_once(KEYWORD)
            .filter(|(before, _)| !line.quotes_marker && is_comment(before))?;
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
            is_stale: false,
            stands_alone: !before.contains(char::is_alphanumeric),
        })
    }

    pub fn dismisses(&self, rule: &str) -> bool {
        !self.is_stale && !self.reason.is_empty() && self.rules.iter().any(|name| name == rule)
    }
}

/// Whether what follows `before` on its line is in a comment, in any common language.
fn is_comment(before: &str) -> bool {
    let is_alone =
        !before.contains(char::is_alphanumeric) || before.trim().eq_ignore_ascii_case("rem");
    is_alone
        || before.trim_end().ends_with(['#', ';', '%', '*', '!'])
        || comments::may_begin_in(before)
}

fn without_closer(text: &str) -> &str {
    let end = CLOSERS.iter().filter_map(|closer| text.find(closer)).min();
    text[..end.unwrap_or(text.len())].trim()
}

/// Flags the lines whose marker is inside a string. `new` is the file after the change, if available.
pub fn find_quoted(path: &str, hunks: &mut [Hunk], new: Option<&str>) {
    let mut above = Quoting::of(path);
    let mut file = new.unwrap_or_default().lines().zip(1..).peekable();
    let has_keyword = |hunk: &&mut Hunk| hunk.lines.iter().any(|line| line.text.contains(KEYWORD));
    for hunk in hunks.iter_mut().filter(has_keyword) {
        while let Some((text, _)) = file.next_if(|(_, number)| *number < hunk.lines[0].number) {
            above.pass_line(text);
        }
        let (mut old_side, mut new_side) = (above, above);
        for line in &mut hunk.lines {
            let side = if line.kind == LineKind::Removed {
                old_side
            } else {
                new_side
            };
            line.quotes_marker = line
                .text
                .split_once(KEYWORD)
                .is_some_and(|(before, _)| side.is_open_after(before));
            if line.kind != LineKind::Added {
                old_side.pass_line(&line.text);
            }
            if line.kind != LineKind::Removed {
                new_side.pass_line(&line.text);
            }
        }
    }
}

/// Attaches to each line the markers that apply to it, and returns the new or stale markers.
///
/// In a review of the whole tree every line looks added, but `all_merged` says that no marker is new.
pub fn attach(hunk: &mut Hunk, all_merged: bool) -> Vec<Arc<Marker>> {
    let origins = old_positions(&hunk.lines);
    let is_stale = |(position, old): (&usize, &usize)| {
        (
            *position,
            is_rewritten(&hunk.lines[*old..], &hunk.lines[*position..]),
        )
    };
    let staleness: HashMap<_, _> = origins.iter().map(is_stale).collect();
    let mut added = Vec::new();
    let mut above: Vec<Arc<Marker>> = Vec::new();
    for (position, line) in hunk.lines.iter_mut().enumerate() {
        if line.kind == LineKind::Removed {
            continue;
        }
        line.markers = above.clone();
        let Some(mut marker) = Marker::on(line) else {
            above.clear();
            continue;
        };
        marker.is_new = !all_merged && !staleness.contains_key(&position);
        marker.is_stale = staleness.get(&position) == Some(&true);

        let marker = Arc::new(marker);
        line.markers.push(marker.clone());
        if !marker.stands_alone || above.len() == MAX_STACK {
            above.clear();
        }
        if marker.stands_alone {
            above.push(marker.clone());
        }
        if marker.is_new || marker.is_stale {
            added.push(marker);
        }
    }
    cover_removed_lines(&mut hunk.lines);
    added
}

/// Maps the position of each pre-existing marker to its old position.
fn old_positions(lines: &[Line]) -> HashMap<usize, usize> {
    // A marker that is taken out and put back, as when its line is edited, is not new.
    let mut taken_out: HashMap<_, VecDeque<usize>> = HashMap::new();
    let mut kept = Vec::new();
    for (position, line) in lines.iter().enumerate() {
        let Some(marker) = Marker::on(line) else {
            continue;
        };
        let words = (marker.rules, marker.reason);
        match line.kind {
            LineKind::Removed => taken_out.entry(words).or_default().push_back(position),
            LineKind::Added | LineKind::Context => kept.push((position, words)),
        }
    }

    let with_origin = |(position, words): (usize, _)| {
        let old = match lines[position].kind {
            LineKind::Context => position,
            _ => taken_out.get_mut(&words)?.pop_front()?,
        };
        Some((position, old))
    };
    kept.into_iter().filter_map(with_origin).collect()
}

/// Whether an old marker now covers different code. `old` and `new` start at its old and new positions.
fn is_rewritten(old: &[Line], new: &[Line]) -> bool {
    let (Some(before), Some(after)) = (
        excused(old, LineKind::Added),
        excused(new, LineKind::Removed),
    ) else {
        return false;
    };
    // A marker above a blank line was merged ahead of the line that it is for.
    after.kind == LineKind::Added
        && !before.essence().is_empty()
        && code_of(before) != code_of(after)
}

/// A line without its spacing, which a formatter may change.
fn code_of(line: &Line) -> String {
    line.text.split_whitespace().collect()
}

/// The line that the marker on `lines[0]` covers, skipping lines of the kind `absent`.
fn excused(lines: &[Line], absent: LineKind) -> Option<&Line> {
    let is_only_marker = |line: &Line| Marker::on(line).is_some_and(|marker| marker.stands_alone);
    let side = lines.iter().filter(|line| line.kind != absent);
    side.take(MAX_STACK + 1).find(|line| !is_only_marker(line))
}

/// Removed lines are dismissed by a marker just above them, or on the line that replaces them.
fn cover_removed_lines(lines: &mut [Line]) {
    let mut start = 0;
    while start < lines.len() {
        let run = lines[start..].iter();
        let end = start
            + run
                .take_while(|line| line.kind == LineKind::Removed)
                .count();
        if end > start {
            let mut markers = Vec::new();
            if let Some(before) = lines[..start].last() {
                let is_marker =
                    |marker: &Arc<Marker>| marker.line == before.number && marker.stands_alone;
                if before.markers.iter().any(is_marker) {
                    markers.extend(before.markers.clone());
                }
            }
            if let Some(after) = lines.get(end).filter(|line| line.kind == LineKind::Added) {
                markers.extend(after.markers.clone());
            }
            for line in &mut lines[start..end] {
                line.markers = markers.clone();
            }
        }
        start = end + 1;
    }
}
