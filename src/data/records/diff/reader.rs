//! Reads a diff line by line.
//!
//! Inside a hunk, the counts in its header say which lines belong to it. Outside, a line is part of a file's header,
//! expected in the current [`Section`], or stray. Stray text may be an external diff driver's output, so it is refused.
//! The one exception is a patch's description, which stands above the first file with a gap below it.

use super::file::FileHeader;
use super::hunk::{Hunk, OpenHunk};
use super::surroundings::{self, Section};
use super::{Change, PassedOver, Reason, paths};
use crate::base::error::{Error, Result};
use crate::data::records::{Line, Lines, Source};
use regex::Regex;
use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

const NOT_A_DIFF: &str = "this is not a unified diff";

pub(super) struct Reader {
    lines: Lines,
    name: Arc<str>,
    part_limit: usize,
    section: Section,
    file: Option<FileHeader>,
    hunk: Option<OpenHunk>,
    /// A `---` line and its number. Only the next line tells whether it begins a file's header.
    old_side: Option<(String, u64)>,
    /// The first line of stray text that is still to be explained.
    stray: Option<u64>,
    /// Whether the last line could end a description.
    is_after_gap: bool,
    is_after_hunk: bool,
    /// An error in a mail's message, and its line. A later `---` clears it, since the diff was only quoted.
    doubt: Option<(Error, u64)>,
    /// The first line guessed to be prose. That is an error if there are no hunks.
    first_guess: Option<u64>,
    has_text: bool,
    has_change: bool,
    has_hunk: bool,
    ready: VecDeque<Result<Change>>,
    is_finished: bool,
}

/// The text without the escapes that colour it.
pub(super) fn without_colour(text: &str) -> Cow<'_, str> {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| crate::base::words::pattern(r"\x1B\[[0-9;:]*[mK]"));
    if text.contains('\x1B') {
        COLOUR.replace_all(text, "")
    } else {
        Cow::Borrowed(text)
    }
}

impl Reader {
    pub fn new(source: Source, part_limit: usize) -> Self {
        Self {
            name: source.name.as_str().into(),
            lines: Lines::new(source),
            part_limit,
            section: Section::Changes,
            file: None,
            hunk: None,
            old_side: None,
            stray: None,
            is_after_gap: false,
            is_after_hunk: false,
            doubt: None,
            first_guess: None,
            has_text: false,
            has_change: false,
            has_hunk: false,
            ready: VecDeque::new(),
            is_finished: false,
        }
    }

    fn broken(&self, line: u64, problem: &str) -> Error {
        Error::input(format!("{}:{line}: {problem}", self.name))
            .hint("give a whole unified diff, as from `git diff --no-ext-diff`")
    }

    fn take(&mut self, line: Line) -> Result<()> {
        let number = line.number;
        let bytes = line
            .bytes
            .map_err(|error| error.context(format!("{}:{number}", self.name)))?;
        let written = String::from_utf8_lossy(&bytes);
        let is_damaged = matches!(written, Cow::Owned(_));
        // In a hunk without colour, an escape is part of the file.
        let is_plain = self.hunk.as_ref().is_some_and(|hunk| !hunk.is_coloured);
        let text = if is_plain && !written.starts_with('\x1B') {
            Cow::Borrowed(&*written)
        } else {
            without_colour(&written)
        };
        let is_coloured = text.len() != written.len();
        let text = text.strip_suffix('\r').unwrap_or(&text);

        let may_lack_end = self.section == Section::Signature
            || text == "\\ No newline at end of file"
            || (written.trim().is_empty() && self.hunk.is_none());
        if self.lines.lacks_last_newline() && !may_lack_end {
            return Err(self
                .broken(number, "the input ends inside this line")
                .hint("give the whole diff, with the line feed that ends it"));
        }

        let was_in_hunk = self.hunk.is_some();
        let taken = match self.hunk.take() {
            Some(hunk) => self.take_content(hunk, number, text, is_damaged),
            None => self.take_other(number, text, is_coloured),
        };
        match taken {
            Err(error) if self.section == Section::Message => {
                self.doubt.get_or_insert((error, number));
                self.file = None;
                if was_in_hunk {
                    // The line that did not fit may be the one that ends the message.
                    self.take_other(number, text, is_coloured)?;
                }
                Ok(())
            }
            taken => taken,
        }
    }

    fn take_content(
        &mut self,
        mut hunk: OpenHunk,
        number: u64,
        text: &str,
        is_damaged: bool,
    ) -> Result<()> {
        if !text.starts_with('\\') {
            let full_parts = hunk.push(text, number, is_damaged).map_err(|_| {
                self.broken(number, "the hunk above is shorter than its header says")
            })?;
            for part in full_parts {
                self.emit(part);
            }
        }
        if !hunk.is_complete() {
            self.hunk = Some(hunk);
        } else if hunk.has_change {
            self.is_after_hunk = true;
            self.emit(hunk.part);
        } else {
            let problem = "the hunk above marks no line as changed, as under --word-diff";
            return Err(self.broken(number, problem));
        }
        Ok(())
    }

    fn emit(&mut self, mut hunk: Hunk) {
        let Some(file) = &mut self.file else {
            return;
        };
        let has_nul = hunk.lines.iter().any(|line| line.text.contains('\0'));
        // `git diff --text` prints a picture as if it were lines.
        file.is_binary |= has_nul && hunk.has_bad_bytes;
        if file.is_binary && hunk.has_bad_bytes {
            return;
        }
        if has_nul {
            hunk.has_bad_bytes = true;
            for line in &mut hunk.lines {
                line.text = line.text.replace('\0', "\u{FFFD}");
            }
        }
        (hunk.old_path, hunk.new_path) = file.paths();
        self.has_hunk = true;
        self.ready.push_back(Ok(Change::Hunk(hunk)));
    }

    /// Takes a line that is outside any hunk.
    fn take_other(&mut self, number: u64, text: &str, is_coloured: bool) -> Result<()> {
        self.has_text |= !text.trim().is_empty();
        if let Some((old, old_number)) = self.old_side.take() {
            match text.strip_prefix("+++ ") {
                Some(new) => return self.take_sides(number, &old["--- ".len()..], new),
                None => self.take_text(old_number, &old)?,
            }
        }
        let unfinished = self.file.as_mut().filter(|file| file.is_unfinished());
        if unfinished.is_some_and(|file| file.read(text)) {
            return Ok(());
        }
        if let Some(file) = FileHeader::begin(text) {
            self.begin_file(number, file)
        } else if text.starts_with("--- ") {
            self.old_side = Some((text.to_owned(), number));
            Ok(())
        } else if text.starts_with("@@") && self.section != Section::Notes {
            self.begin_hunk(number, text, is_coloured)
        } else if text == "GIT binary patch" {
            self.take_binary(number, text)?;
            self.enter(Section::BinaryData);
            Ok(())
        } else if text.starts_with("Binary file") && is_binary_notice(text) {
            self.take_binary(number, text)
        } else {
            self.take_text(number, text)
        }
    }

    /// Changes section, except in a message, which only `---` or the next mail ends.
    fn enter(&mut self, section: Section) {
        if self.section != Section::Message {
            self.section = section;
        }
    }

    fn begin_file(&mut self, number: u64, file: FileHeader) -> Result<()> {
        self.close_file(number)?;
        self.explain_stray(self.is_after_gap)?;
        self.enter(Section::Changes);
        self.file = Some(file);
        Ok(())
    }

    /// The header being read, or a new one, since only git writes a `diff --git` line.
    fn unfinished_file(&mut self, number: u64) -> Result<&mut FileHeader> {
        if !self.file.as_ref().is_some_and(FileHeader::is_unfinished) {
            self.begin_file(number, FileHeader::default())?;
        }
        Ok(self.file.get_or_insert_default())
    }

    fn take_sides(&mut self, number: u64, old: &str, new: &str) -> Result<()> {
        self.unfinished_file(number)?.sides = Some((paths::unquote(old), paths::unquote(new)));
        Ok(())
    }

    fn take_binary(&mut self, number: u64, text: &str) -> Result<()> {
        let file = self.unfinished_file(number)?;
        if !file.is_unfinished() {
            let name = text.rsplit(" and ").next().unwrap_or(text);
            let name = name.trim_end_matches(" differ");
            file.sides = Some((paths::NO_FILE.to_owned(), name.to_owned()));
        }
        file.is_binary = true;
        self.close_file(number)
    }

    fn begin_hunk(&mut self, number: u64, header: &str, is_coloured: bool) -> Result<()> {
        let file = self.file.as_mut().filter(|file| file.sides.is_some());
        let (Some(file), Some(mut hunk)) = (file, OpenHunk::new(header, number, self.part_limit))
        else {
            return Err(self.broken(number, "this hunk's header, or its file's, is malformed"));
        };
        file.has_hunk = true;
        hunk.is_coloured = is_coloured;
        self.hunk = Some(hunk);
        self.has_change = true;
        Ok(())
    }

    /// Takes a line that belongs to no file's header and to no hunk.
    fn take_text(&mut self, number: u64, text: &str) -> Result<()> {
        if text.trim().is_empty() {
            self.is_after_gap = true;
            return Ok(());
        }
        let is_after_hunk = std::mem::take(&mut self.is_after_hunk);
        if is_after_hunk && text.starts_with('\\') {
            self.is_after_hunk = true;
            return Ok(());
        }
        if self.section == Section::Message && text == "---" {
            self.end_message(number);
            return Ok(());
        }
        let begun = Section::begun_by(text);
        let is_remark = surroundings::is_remark(text);
        if is_after_hunk && text.starts_with(['+', '-', ' ']) && begun.is_none() && !is_remark {
            let problem = "this change lies outside the lines that its hunk counts";
            return Err(self.broken(number, problem));
        }
        self.close_file(number)?;
        let was_after_gap = self.is_after_gap;
        self.is_after_gap = is_remark || text == "---";

        if surroundings::is_disguised_change(text) {
            return self.take_disguised(number, text);
        }
        if text.starts_with("Only in ") && text.contains(": ") && !self.section.is_prose() {
            return Err(self
                .broken(
                    number,
                    "the diff omits the contents of an added or deleted file",
                )
                .hint("make the diff with `diff -ruN`"));
        }
        if let Some(path) = surroundings::submodule(text) {
            self.has_change = true;
            self.pass_over(path.to_owned(), None, Reason::Submodule);
            self.enter(Section::Submodule);
        } else if let Some(section) = begun {
            self.explain_stray(was_after_gap)?;
            self.begin_section(section, text);
        } else if !is_remark && !self.section.holds(text) {
            self.stray.get_or_insert(number);
        }
        Ok(())
    }

    fn begin_section(&mut self, section: Section, text: &str) {
        if section == Section::Message && text.starts_with("From ") {
            // A new mail began without a `---`, so the last one's error stands.
            if let Some((error, _)) = self.doubt.take() {
                self.ready.push_back(Err(error));
            }
            self.section = section;
        } else if self.section != Section::Notes {
            self.enter(section);
        }
    }

    fn take_disguised(&mut self, number: u64, text: &str) -> Result<()> {
        if !self.section.is_prose() || !self.section.holds(text) {
            return Err(self.broken(number, NOT_A_DIFF));
        }
        self.guess(number, Reason::QuotedHunk);
        Ok(())
    }

    fn end_message(&mut self, number: u64) {
        if let Err(error) = self.close_file(number) {
            self.doubt.get_or_insert((error, number));
        }
        if let Some((_, line)) = self.doubt.take() {
            self.guess(line, Reason::QuotedHunk);
        }
        self.section = Section::Notes;
    }

    fn explain_stray(&mut self, is_set_off: bool) -> Result<()> {
        match self.stray.take() {
            Some(line) if is_set_off && !self.has_change => self.guess(line, Reason::Description),
            Some(line) => return Err(self.broken(line, NOT_A_DIFF)),
            None => {}
        }
        Ok(())
    }

    fn guess(&mut self, line: u64, reason: Reason) {
        self.first_guess.get_or_insert(line);
        self.pass_over(format!("{}:{line}", self.name), None, reason);
    }

    fn pass_over(&mut self, path: String, old_path: Option<String>, reason: Reason) {
        let passed_over = PassedOver {
            path,
            old_path,
            reason,
        };
        self.ready.push_back(Ok(Change::PassedOver(passed_over)));
    }

    fn close_file(&mut self, number: u64) -> Result<()> {
        self.is_after_hunk = false;
        let Some(file) = self.file.take() else {
            return Ok(());
        };
        if file.has_hunk && !file.is_binary {
            return Ok(());
        }
        let Some(reason) = file.reason_for_no_hunk() else {
            return Err(self.broken(number, "a file's header has no hunk after it"));
        };
        let (old, new) = file.paths();
        self.has_change = true;
        let path = new.or(old.clone()).unwrap_or_default();
        let old_path = old.filter(|old| *old != path);
        self.pass_over(path, old_path, reason);
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let last = self.lines.count_so_far();
        if let Some(hunk) = self.hunk.take() {
            return Err(self.broken(hunk.part.input_line, "the input ends inside this hunk"));
        }
        if let Some((error, _)) = self.doubt.take() {
            return Err(error);
        }
        if self.old_side.is_some() || self.section == Section::Preface {
            return Err(self.broken(last, "the input ends inside a file's header"));
        }
        self.close_file(last)?;
        if let Some(line) = self.stray {
            return Err(self.broken(line, NOT_A_DIFF));
        }
        if let (Some(line), false) = (self.first_guess, self.has_hunk) {
            return Err(self.broken(line, NOT_A_DIFF));
        }
        if self.has_text && !self.has_change {
            return Err(self.broken(1, NOT_A_DIFF));
        }
        Ok(())
    }
}

/// Matches the wording of git, `diff` and Mercurial.
fn is_binary_notice(text: &str) -> bool {
    text.ends_with(" differ") || text.ends_with(" has changed")
}

impl Iterator for Reader {
    type Item = Result<Change>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.is_finished {
            let step = match self.lines.next() {
                Some(line) => line.and_then(|line| self.take(line)),
                None => {
                    self.is_finished = true;
                    self.finish()
                }
            };
            if let Err(error) = step {
                self.ready.push_back(Err(error));
            }
        }
        let next = self.ready.pop_front()?;
        if next.is_err() {
            self.is_finished = true;
            self.ready.clear();
        }
        Some(next)
    }
}
