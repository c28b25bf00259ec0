//! A run of changed lines with a few unchanged ones around it: the unit that is judged.

use super::marker::Marker;
use crate::data::records::diff::{PART_BYTES, Splitter};
use imara_diff::{Algorithm, Diff, InternedInput};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub use crate::data::records::diff::LineKind;

const CONTEXT_LINES: usize = 3;
const HEADING_CHARS: usize = 80;

#[derive(Clone, Debug)]
pub struct Line {
    pub kind: LineKind,
    /// In the new file. A removed line has the number of the line that is now in its place.
    pub number: u64,
    pub text: String,
    /// The text with its secrets masked, if it holds any.
    pub masked: Option<String>,
    /// The text with only its keys masked, if it has any. Keys are hidden even from `redact: false` rules.
    pub without_keys: Option<String>,
    /// Whether the marker keyword is inside a string on this line.
    pub quotes_marker: bool,
    /// For an added line, how many lines of the new file read the same. For a removed one, how many were removed.
    pub copies: u32,
    /// The markers that apply to this line.
    pub markers: Vec<Arc<Marker>>,
}

#[derive(Clone, Debug)]
pub struct Hunk {
    pub path: Arc<str>,
    /// The line that opens the function or section that it is in.
    pub heading: String,
    pub lines: Vec<Line>,
}

impl Line {
    pub fn new(kind: LineKind, number: u64, text: &str) -> Self {
        Self {
            kind,
            number: number.max(1),
            text: text.to_owned(),
            masked: None,
            without_keys: None,
            quotes_marker: false,
            copies: 1,
            markers: Vec::new(),
        }
    }

    /// The trimmed text, which survives moving and indenting.
    pub fn essence(&self) -> &str {
        self.text.trim()
    }

    pub fn is_changed(&self) -> bool {
        self.kind != LineKind::Context
    }

    /// The line in patch form. With `redact`, its secrets are masked.
    pub fn marked(&self, redact: bool) -> String {
        let masked = self.masked.as_ref().filter(|_| redact);
        let text = masked.or(self.without_keys.as_ref()).unwrap_or(&self.text);
        format!("{}{text}", self.kind.mark())
    }
}

impl Hunk {
    pub fn new(path: Arc<str>, heading: &str, mut lines: Vec<Line>) -> Self {
        // Lines removed from the end of a file have none after them, and a report must point at a line that exists.
        let last_kept = lines.iter().rfind(|line| line.kind != LineKind::Removed);
        if let Some(last) = last_kept.map(|line| line.number) {
            for line in &mut lines {
                line.number = line.number.min(last);
            }
        }
        Self {
            path,
            heading: shortened(heading),
            lines,
        }
    }

    /// The hunks that turn `old` into `new`, ignoring line endings.
    pub fn between(path: &str, old: &str, new: &str) -> Vec<Self> {
        let old: Vec<_> = old.lines().collect();
        let new: Vec<_> = new.lines().collect();
        let path: Arc<str> = path.into();
        let edits = edits(&old, &new);

        let mut hunks = Vec::new();
        let (mut heading, mut searched) = ("", 0);
        let are_close = |a: &Edit, b: &Edit| b.added.start - a.added.end <= 2 * CONTEXT_LINES;
        for group in edits.chunk_by(are_close) {
            let start = group[0].added.start.saturating_sub(CONTEXT_LINES);
            let mut above = new[searched..start].iter();
            heading = above.rfind(|line| is_heading(line)).unwrap_or(&heading);
            searched = start;
            let lines = lines_of(group, start, &old, &new);
            hunks.push(Self::new(path.clone(), heading, lines));
        }
        count_copies(&mut hunks, new.into_iter());
        hunks
    }

    /// The hunk in parts that each fit in a request.
    pub fn into_parts(mut self) -> Vec<Self> {
        let (mut parts, mut part) = (Vec::new(), Vec::new());
        let mut splitter = Splitter::new(PART_BYTES);
        for mut line in std::mem::take(&mut self.lines) {
            let text = std::mem::take(&mut line.text);
            for (piece, begins_part) in splitter.pieces(&text) {
                if begins_part {
                    parts.push(self.with_lines(std::mem::take(&mut part)));
                }
                part.push(Line {
                    text: piece.to_owned(),
                    ..line.clone()
                });
            }
        }
        parts.push(self.with_lines(part));
        parts.retain(|part| part.lines.iter().any(Line::is_changed));
        parts
    }

    /// The hunk in patch form, numbered from 1 so that its cached answer survives when lines above it shift.
    pub fn text(&self, redact: bool) -> String {
        let range = |without: LineKind| {
            let count = self
                .lines
                .iter()
                .filter(|line| line.kind != without)
                .count();
            format!("{},{count}", count.min(1))
        };
        let (old, new) = (range(LineKind::Added), range(LineKind::Removed));
        let header = format!("@@ -{old} +{new} @@ {}", self.heading);
        let mut text = header.trim_end().to_owned() + "\n";
        for line in &self.lines {
            text.push_str(&line.marked(redact));
            text.push('\n');
        }
        text
    }

    /// The same place with other lines.
    pub fn with_lines(&self, lines: Vec<Line>) -> Self {
        Self {
            path: self.path.clone(),
            heading: self.heading.clone(),
            lines,
        }
    }

    /// Whether the hunk changes only indentation and blank lines.
    pub fn only_indents(&self) -> bool {
        let side = |absent| {
            let lines = self.lines.iter().filter(move |line| line.kind != absent);
            lines.map(Line::essence).filter(|text| !text.is_empty())
        };
        side(LineKind::Added).eq(side(LineKind::Removed))
    }

    /// The first and the last line that it changes.
    pub fn span(&self) -> (u64, u64) {
        span(self.lines.iter().filter(|line| line.is_changed()))
    }
}

/// The first and the last of some lines' numbers.
pub fn span<'a>(lines: impl Iterator<Item = &'a Line> + Clone) -> (u64, u64) {
    let numbers = lines.map(|line| line.number);
    (
        numbers.clone().min().unwrap_or(1),
        numbers.max().unwrap_or(1),
    )
}

/// Fills in [`Line::copies`] for the hunks of one file, given all that is known of its new text.
pub fn count_copies<'a>(hunks: &mut [Hunk], new: impl Iterator<Item = &'a str>) {
    let mut kept: HashMap<&str, u32> = HashMap::new();
    for text in new {
        *kept.entry(text.trim()).or_default() += 1;
    }
    let mut removed: HashMap<String, u32> = HashMap::new();
    for line in hunks.iter().flat_map(|hunk| &hunk.lines) {
        if line.kind == LineKind::Removed {
            *removed.entry(line.essence().to_owned()).or_default() += 1;
        }
    }
    for line in hunks.iter_mut().flat_map(|hunk| &mut hunk.lines) {
        let copies = match line.kind {
            LineKind::Removed => removed.get(line.essence()),
            LineKind::Added | LineKind::Context => kept.get(line.essence()),
        };
        line.copies = copies.copied().unwrap_or(1);
    }
}

/// A range of old lines, and the new lines that replace it.
struct Edit {
    removed: Range<usize>,
    added: Range<usize>,
}

fn edits(old: &[&str], new: &[&str]) -> Vec<Edit> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let wide = |range: Range<u32>| range.start as usize..range.end as usize;
    let edit = |hunk: imara_diff::Hunk| Edit {
        removed: wide(hunk.before),
        added: wide(hunk.after),
    };
    diff.hunks().map(edit).collect()
}

/// The lines of edits that are close together, from line `start` of the new file, counted from 0.
fn lines_of(edits: &[Edit], start: usize, old: &[&str], new: &[&str]) -> Vec<Line> {
    let of_new = |kind, range: Range<usize>| {
        range.map(move |index| Line::new(kind, index as u64 + 1, new[index]))
    };
    let mut lines = Vec::new();
    let mut next = start;
    for Edit { removed, added } in edits {
        lines.extend(of_new(LineKind::Context, next..added.start));
        for text in &old[removed.clone()] {
            lines.push(Line::new(LineKind::Removed, added.start as u64 + 1, text));
        }
        lines.extend(of_new(LineKind::Added, added.clone()));
        next = added.end;
    }
    lines.extend(of_new(
        LineKind::Context,
        next..new.len().min(next + CONTEXT_LINES),
    ));
    lines
}

/// Truncates a heading. Drops a word cut here or by git, since half a secret would not be recognised.
fn shortened(heading: &str) -> String {
    let start: String = heading.trim().chars().take(HEADING_CHARS).collect();
    if start.len() < HEADING_CHARS {
        return start;
    }
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    start.trim_end_matches(is_in_word).to_owned()
}

/// Git's default heuristic: a line that starts with an identifier.
fn is_heading(line: &str) -> bool {
    line.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn file() -> impl Strategy<Value = Vec<String>> {
        prop::collection::vec("[ab ]{0,2}", 0..40)
    }

    proptest! {
        #![proptest_config(crate::question::testing::seeded())]

        #[test]
        fn undoing_the_hunks_gives_the_old_file(old in file(), new in file()) {
            let text = |lines: &[String]| lines.iter().map(|line| format!("{line}\n")).collect::<String>();
            let mut undone = new.clone();
            for hunk in Hunk::between("f", &text(&old), &text(&new)).iter().rev() {
                let side = |without| hunk.lines.iter().filter(move |line| line.kind != without);
                for line in side(LineKind::Removed) {
                    prop_assert_eq!(&line.text, &new[line.number as usize - 1]);
                }
                let start = side(LineKind::Removed).next().map_or(0, |line| line.number as usize - 1);
                let replaced = start..start + side(LineKind::Removed).count();
                undone.splice(replaced, side(LineKind::Added).map(|line| line.text.clone()));
            }
            prop_assert_eq!(undone, old);
        }

        #[test]
        fn parts_hold_every_added_byte(lengths in prop::collection::vec(0..30_000usize, 1..5)) {
            let new: String = lengths.iter().map(|length| "é".repeat(*length) + "\n").collect();
            let parts: Vec<_> = Hunk::between("f", "", &new).into_iter().flat_map(Hunk::into_parts).collect();
            let kept: usize = parts.iter().flat_map(|part| &part.lines).map(|line| line.text.len()).sum();
            prop_assert_eq!(kept, new.len() - lengths.len());
            prop_assert!(parts.iter().all(|part| part.text(false).len() < PART_BYTES + 100));
        }
    }
}
