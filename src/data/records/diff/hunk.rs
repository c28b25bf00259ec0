//! One hunk, and the counting that says where it ends.

use super::Splitter;
use std::ops::RangeInclusive;

/// A hunk, or one part of a large one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hunk {
    /// `None` for a file that was added.
    pub old_path: Option<String>,
    /// `None` for a file that was deleted.
    pub new_path: Option<String>,
    /// The `@@` line.
    pub header: String,
    pub lines: Vec<HunkLine>,
    /// Where it starts in the diff.
    pub input_line: u64,
    /// Whether bytes that are not text were replaced by U+FFFD.
    pub has_bad_bytes: bool,
    /// Where it starts in the new file.
    start: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HunkLine {
    pub kind: LineKind,
    /// Its number in the old file. An added line has that of the next line there.
    pub old: u64,
    /// Its number in the new file. A removed line has that of the next line there.
    pub new: u64,
    /// `+`, `-` or a space, once for each parent.
    pub marks: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineKind {
    Context,
    Added,
    Removed,
}

impl Hunk {
    /// The new path, or the old one of a deleted file.
    pub fn path(&self) -> &str {
        let path = self.new_path.as_ref().or(self.old_path.as_ref());
        path.map_or("", String::as_str)
    }

    /// What follows the ranges in its header, which is usually the enclosing function.
    pub fn heading(&self) -> &str {
        let after_ranges = self.header.split_once(" @@").map_or("", |(_, rest)| rest);
        after_ranges.trim_start_matches('@').trim()
    }

    /// The line of the new file at which it starts, context included.
    pub fn first_line(&self) -> u64 {
        self.start.max(1)
    }

    /// The header and the marked lines, as a diff shows them.
    pub fn text(&self) -> String {
        let mut text = format!("{}\n", self.header);
        for line in &self.lines {
            text.extend([&line.marks, &line.text, "\n"]);
        }
        text
    }

    /// The new file's lines from the first added to the last, or else where lines were removed.
    pub fn changed_lines(&self) -> RangeInclusive<u64> {
        if let Some(added) = self.numbers(LineKind::Added) {
            return added;
        }
        let Some(removed) = self.numbers(LineKind::Removed) else {
            return self.first_line()..=self.first_line();
        };
        // Lines removed from the end of a file have no line after them to point at.
        let last = match self.numbers(LineKind::Context) {
            Some(context) => *context.end(),
            None => self.first_line(),
        };
        last.min(*removed.start())..=last.min(*removed.end())
    }

    fn numbers(&self, kind: LineKind) -> Option<RangeInclusive<u64>> {
        let first = self.lines.iter().find(|line| line.kind == kind)?;
        let last = self.lines.iter().rfind(|line| line.kind == kind)?;
        Some(first.new..=last.new)
    }
}

/// A hunk that is being read.
pub(super) struct OpenHunk {
    /// The lines since the last split.
    pub part: Hunk,
    splitter: Splitter,
    /// How many lines are still to come of each parent, and then of the new file.
    remaining: Vec<u64>,
    next_old: u64,
    next_new: u64,
    pub has_change: bool,
    pub is_coloured: bool,
}

/// A line that does not fit the header's counts.
pub(super) struct Misfit;

impl OpenHunk {
    /// Reads `@@ -1,4 +1,5 @@`, which has one more `@` and range for each further parent of a merge.
    pub fn new(header: &str, input_line: u64, part_limit: usize) -> Option<Self> {
        let mut words = header.split(' ');
        let sides = words.next()?.len();
        let ranges: Vec<_> = words.take(sides).map(range).collect::<Option<_>>()?;
        if ranges.len() != sides {
            return None;
        }
        let (old, new) = (*ranges.first()?, *ranges.last()?);
        // An empty range names the line before it.
        let next = |(start, count): (u64, u64)| start.saturating_add(u64::from(count == 0));
        Some(Self {
            part: Hunk {
                header: header.to_owned(),
                input_line,
                start: new.0,
                ..Hunk::default()
            },
            splitter: Splitter::new(part_limit),
            remaining: ranges.iter().map(|(_, count)| *count).collect(),
            next_old: next(old),
            next_new: next(new),
            has_change: false,
            is_coloured: false,
        })
    }

    pub fn is_complete(&self) -> bool {
        self.remaining.iter().all(|count| *count == 0)
    }

    /// Adds a line, and gives the parts that became full.
    pub fn push(&mut self, line: &str, number: u64, is_damaged: bool) -> Result<Vec<Hunk>, Misfit> {
        let parents = self.remaining.len() - 1;
        // Mail and editors strip the space from an empty context line.
        let (marks, text) = line.split_at_checked(parents).unwrap_or((line, ""));
        let (kind, is_in_old) = self.count(marks)?;

        let mut full = Vec::new();
        for (piece, begins_part) in self.splitter.pieces(text) {
            if begins_part {
                full.push(self.split(number));
            }
            self.part.has_bad_bytes |= is_damaged;
            self.part.lines.push(HunkLine {
                kind,
                old: self.next_old,
                new: self.next_new,
                marks: marks.to_owned(),
                text: piece.to_owned(),
            });
        }

        self.has_change |= kind != LineKind::Context;
        self.next_old = self.next_old.saturating_add(is_in_old.into());
        if kind != LineKind::Removed {
            self.next_new = self.next_new.saturating_add(1);
        }
        Ok(full)
    }

    /// Decrements the count of each side that has the line. Returns its kind, and whether the first parent has it.
    fn count(&mut self, marks: &str) -> Result<(LineKind, bool), Misfit> {
        if !marks.chars().all(|mark| matches!(mark, ' ' | '+' | '-')) {
            return Err(Misfit);
        }
        let kind = if marks.contains('-') {
            LineKind::Removed
        } else if marks.contains('+') {
            LineKind::Added
        } else {
            LineKind::Context
        };
        let is_in_parent = |parent: usize| {
            let mark = marks.as_bytes().get(parent).copied().unwrap_or(b' ');
            mark == b'-' || (mark == b' ' && kind != LineKind::Removed)
        };
        let (new, parents) = self.remaining.split_last_mut().ok_or(Misfit)?;
        for (parent, count) in parents.iter_mut().enumerate() {
            if is_in_parent(parent) {
                *count = count.checked_sub(1).ok_or(Misfit)?;
            }
        }
        if kind != LineKind::Removed {
            *new = new.checked_sub(1).ok_or(Misfit)?;
        }
        Ok((kind, is_in_parent(0)))
    }

    fn split(&mut self, input_line: u64) -> Hunk {
        let next = Hunk {
            header: self.part.header.clone(),
            input_line,
            start: self.next_new,
            ..Hunk::default()
        };

        std::mem::replace(&mut self.part, next)
    }
}

/// The start and length of `-1,4` or `+7`.
fn range(word: &str) -> Option<(u64, u64)> {
    let range = word.strip_prefix(['-', '+'])?;
    let (start, count) = range.split_once(',').unwrap_or((range, "1"));
    Some((start.parse().ok()?, count.parse().ok()?))
}

impl LineKind {
    pub fn mark(self) -> char {
        match self {
            Self::Context => ' ',
            Self::Added => '+',
            Self::Removed => '-',
        }
    }
}
