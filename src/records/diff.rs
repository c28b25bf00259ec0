//! A unified diff, hunk by hunk.

use super::source::{Line, TextCheck};
use super::{Lines, Record, Source};
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::system_one::Json;
use std::collections::VecDeque;

pub(super) const FIELDS: [&str; 3] = ["path", "line", "hunk"];
/// Under the service's 32k tokens even for text that takes a token a byte.
const PART_BYTES: usize = 24_000;

/// The file whose header is being read.
#[derive(Default)]
struct File {
    title: Option<String>,
    old: Option<String>,
    path: Option<String>,
    /// Why it may have no hunk.
    change: Option<&'static str>,
    has_hunk: bool,
}

/// A hunk being read, or the part of it since the last split.
struct Hunk {
    header: String,
    /// The lines still to come of each parent, then of the new file.
    left: Vec<u64>,
    next_line: u64,
    part_line: u64,
    part_input_line: u64,
    text: String,
    problem: Option<Error>,
}

pub(super) struct Hunks {
    lines: Lines,
    check: TextCheck,
    observer: &'static dyn Observer,
    file: File,
    hunk: Option<Hunk>,
    ready: VecDeque<Record>,
    after_hunk: bool,
    saw_text: bool,
    saw_diff: bool,
}

impl Hunks {
    pub fn new(source: Source, observer: &'static dyn Observer) -> Self {
        let (check, lines) = (source.check, Lines::new(source));
        Self {
            lines,
            check,
            observer,
            file: File::default(),
            hunk: None,
            ready: VecDeque::new(),
            after_hunk: false,
            saw_text: false,
            saw_diff: false,
        }
    }

    fn broken(&self, line: u64, problem: &str) -> Error {
        Error::input(format!("{}:{line}: {problem}", self.lines.source.name))
            .hint("give a whole unified diff, as from `git diff --no-color --no-ext-diff`")
    }

    fn take(&mut self, Line { number, bytes }: Line) -> Result<()> {
        let bytes =
            bytes.map_err(|error| error.context(format!("{}:{number}", self.lines.source.name)))?;
        let text = String::from_utf8_lossy(bytes.strip_suffix(b"\r").unwrap_or(&bytes));
        match self.hunk.take() {
            Some(mut hunk) => {
                hunk.problem = hunk.problem.or(self.check.text(&bytes).err());
                self.take_content(hunk, number, &text)
            }
            None => self.take_header(number, &text),
        }
    }

    fn take_header(&mut self, number: u64, text: &str) -> Result<()> {
        let after_hunk = std::mem::take(&mut self.after_hunk);
        self.saw_text |= !text.trim().is_empty();
        if let Some(title) = ["diff --git ", "diff --cc ", "diff --combined "]
            .iter()
            .find_map(|prefix| text.strip_prefix(prefix))
        {
            self.close_file(number)?;
            self.file.title = Some(
                title
                    .rsplit_once(" b/")
                    .map_or(title, |(_, path)| path)
                    .to_owned(),
            );
            self.saw_diff = true;
        } else if let Some(old) = text.strip_prefix("--- ") {
            self.file.old = Some(unquote(old));
        } else if let (Some(new), Some(old)) = (text.strip_prefix("+++ "), self.file.old.take()) {
            self.file.path = Some(path(&old, &unquote(new)));
        } else if text.starts_with("@@") {
            let hunk = parse_header(text, number).filter(|_| self.file.path.is_some());
            self.hunk = Some(hunk.ok_or_else(|| {
                self.broken(number, "this hunk's header, or its file's, is malformed")
            })?);
            (self.file.has_hunk, self.saw_diff) = (true, true);
        } else if text.starts_with("Binary files ") || text == "GIT binary patch" {
            self.file = File {
                title: self.file.title.take().or(Some(text.to_owned())),
                change: Some("a binary file"),
                ..File::default()
            };
            self.saw_diff = true;
            self.close_file(number)?;
        } else if text.starts_with("rename from ") || text.starts_with("copy from ") {
            self.file.change = Some("a rename or copy");
        } else if text.starts_with("old mode ") {
            self.file.change = Some("a mode change");
        } else if text.starts_with("new file mode ") || text.starts_with("deleted file mode ") {
            self.file.change = Some("an empty file");
        } else if text.starts_with("Only in ") && text.contains(": ") {
            return Err(self
                .broken(number, "a file on one side only is not in the diff")
                .hint("make the diff with `diff -ruN`"));
        } else if is_older_format(text) {
            return Err(self.broken(number, "this is not a unified diff"));
        } else if after_hunk && text.starts_with(['+', '-']) && text.trim_end() != "--" {
            return Err(self.broken(
                number,
                "this change lies outside the lines that its hunk counts",
            ));
        }
        self.after_hunk = after_hunk && text.starts_with(['\\', ' ']);
        Ok(())
    }

    fn take_content(&mut self, mut hunk: Hunk, number: u64, text: &str) -> Result<()> {
        if text.starts_with('\\') {
            self.hunk = Some(hunk);
            return Ok(());
        }
        let parents = hunk.left.len() - 1;
        // Mail and editors strip the space from an empty context line.
        let marks: Vec<_> = text
            .bytes()
            .chain(std::iter::repeat(b' '))
            .take(parents)
            .collect();
        let removed = marks.contains(&b'-');
        let present = marks
            .iter()
            .map(|mark| *mark == if removed { b'-' } else { b' ' })
            .chain([!removed]);
        let left: Option<Vec<_>> = hunk
            .left
            .iter()
            .zip(present)
            .map(|(left, present)| left.checked_sub(present.into()))
            .collect();
        hunk.left = left
            .filter(|_| marks.iter().all(|mark| b" +-".contains(mark)))
            .ok_or_else(|| self.broken(number, "the hunk above is shorter than its header says"))?;
        let (marks, mut rest) = text.split_at_checked(parents).unwrap_or((text, ""));
        loop {
            let (piece, tail) = rest.split_at(rest.floor_char_boundary(PART_BYTES));
            if !hunk.text.is_empty() && hunk.text.len() + piece.len() > PART_BYTES {
                self.emit(&mut hunk);
                (hunk.part_line, hunk.part_input_line) = (hunk.next_line, number);
            }
            hunk.text.extend([marks, piece, "\n"]);
            rest = tail;
            if rest.is_empty() {
                break;
            }
        }
        hunk.next_line = hunk.next_line.saturating_add((!removed).into());
        self.after_hunk = hunk.left.iter().all(|left| *left == 0);
        if self.after_hunk {
            self.emit(&mut hunk);
        } else {
            self.hunk = Some(hunk);
        }
        Ok(())
    }

    fn emit(&mut self, hunk: &mut Hunk) {
        let text = format!("{}\n{}", hunk.header, std::mem::take(&mut hunk.text));
        let values = [
            Json::text(self.file.path.as_deref().unwrap_or_default()),
            Json::integer(hunk.part_line.max(1)),
            Json::text(&text),
        ];
        let record = Record::of_fields(
            hunk.part_input_line,
            FIELDS.map(String::from).into_iter().zip(values).collect(),
        );
        self.ready.push_back(Record {
            problem: hunk.problem.clone(),
            ..record
        });
    }

    fn close_file(&mut self, number: u64) -> Result<()> {
        match std::mem::take(&mut self.file) {
            File { has_hunk: true, .. }
            | File {
                title: None,
                path: None,
                ..
            } => {}
            File {
                title: Some(title),
                change: Some(change),
                path: None,
                ..
            } => self
                .observer
                .note(&format!("passed over {title}: {change}")),
            _ => return Err(self.broken(number, "a file's header has no hunk after it")),
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        if let Some(hunk) = self.hunk.take() {
            return Err(self.broken(hunk.part_input_line, "the input ends inside this hunk"));
        }
        self.close_file(self.lines.number)?;
        // Passing text that is not a diff as "no records" would be a false pass.
        if std::mem::take(&mut self.saw_text) && !self.saw_diff {
            Err(self.broken(1, "this is not a unified diff"))
        } else {
            Ok(())
        }
    }
}

impl Iterator for Hunks {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                return self.finish().err().map(Err);
            };
            if let Err(error) = line.and_then(|line| self.take(line)) {
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

/// The opening of a change in `diff`'s own format, such as `3,4c3`, or in its context format.
fn is_older_format(text: &str) -> bool {
    let is_range = |range: &str| range.split(',').all(|number| number.parse::<u32>().is_ok());
    text == "***************"
        || text
            .split_once(['a', 'c', 'd'])
            .is_some_and(|(old, new)| is_range(old) && is_range(new))
}

/// `@@ -1,4 +1,5 @@`, with one more `@` and range for each further parent of a merge.
fn parse_header(text: &str, number: u64) -> Option<Hunk> {
    let mut words = text.split(' ');
    let sides = words.next()?.len();
    let range = |word: &str| {
        let range = word.strip_prefix(['-', '+'])?;
        let (start, count) = range.split_once(',').unwrap_or((range, "1"));
        Some((start.parse::<u64>().ok()?, count.parse::<u64>().ok()?))
    };
    let ranges: Vec<_> = words
        .take(sides)
        .map(range)
        .collect::<Option<_>>()
        .filter(|ranges: &Vec<_>| ranges.len() == sides)?;
    let (start, left) = (
        ranges.last()?.0,
        ranges.iter().map(|(_, count)| *count).collect(),
    );
    Some(Hunk {
        header: text.to_owned(),
        left,
        next_line: start,
        part_line: start,
        part_input_line: number,
        text: String::new(),
        problem: None,
    })
}

/// The new path, or the old one of a deleted file, without git's `a/` or `b/`.
fn path(old: &str, new: &str) -> String {
    let path = if new == "/dev/null" { old } else { new };
    let bare = path
        .strip_prefix(['a', 'b', 'c', 'i', 'o', 'w'])
        .and_then(|rest| rest.strip_prefix('/'));
    bare.filter(|_| old != new).unwrap_or(path).to_owned()
}

/// Drops a timestamp, and undoes git's quoting of unusual names.
fn unquote(text: &str) -> String {
    let name = text.split('\t').next().unwrap_or(text);
    let Some(quoted) = name
        .strip_prefix('"')
        .and_then(|name| name.strip_suffix('"'))
    else {
        return name.to_owned();
    };
    let (mut bytes, mut rest) = (Vec::new(), quoted.as_bytes());
    loop {
        let (byte, tail) = match rest {
            [
                b'\\',
                high @ b'0'..=b'3',
                middle @ b'0'..=b'7',
                low @ b'0'..=b'7',
                tail @ ..,
            ] => (
                (high - b'0') * 64 + (middle - b'0') * 8 + (low - b'0'),
                tail,
            ),
            [b'\\', b't', tail @ ..] => (b'\t', tail),
            [b'\\', b'n', tail @ ..] => (b'\n', tail),
            [b'\\', byte, tail @ ..] | [byte, tail @ ..] => (*byte, tail),
            [] => return String::from_utf8_lossy(&bytes).into_owned(),
        };
        bytes.push(byte);
        rest = tail;
    }
}
