//! What to read: files, folders or stdin, and the options that say how.
//!
//! Every file is opened and checked before the first record is given out, so that a mistake in the
//! last one is found before anything is paid for. Then they are read one after another.

use super::parts::Part;
use super::{InputFormat, Records, Source, Split, Stream, Wanted, documents};
use crate::error::{Error, Result};
use crate::files;
use crate::observer::Observer;
use encoding_rs::Encoding;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Inputs {
    /// Files and folders. None, or `-`, is stdin.
    pub paths: Vec<PathBuf>,
    /// By each file's extension, unless it is given.
    pub format: Option<InputFormat>,
    pub encoding: Option<&'static Encoding>,
    pub worksheet: Option<String>,
    pub split: Split,
    /// Each slot that `--column` fills, with its field.
    pub renamed: Vec<(String, String)>,
    /// The flag that named the needed field, such as `--field`, if it is not a slot's.
    pub field_flag: Option<&'static str>,
    /// The run's own output, which is not read even if it lies in one of the folders.
    pub output: Option<PathBuf>,
}

fn as_file(path: &Path) -> Option<&Path> {
    Some(path).filter(|path| *path != Path::new("-"))
}

impl Inputs {
    /// The paths, with `None` for stdin.
    pub fn files(&self) -> Vec<Option<&Path>> {
        if self.paths.is_empty() {
            return vec![None];
        }
        self.paths.iter().map(|path| as_file(path)).collect()
    }

    pub fn reads_stdin(&self) -> bool {
        self.files().contains(&None)
    }

    /// Whether [`Self::open`] can be called a second time, which a pipe does not allow.
    pub fn can_be_read_again(&self) -> bool {
        let is_at_rest = |path: &Path| path.is_file() || path.is_dir();
        self.files().into_iter().all(|p| p.is_some_and(is_at_rest))
    }

    /// For messages about the whole input.
    pub fn name(&self) -> String {
        match self.files()[..] {
            [Some(path)] => files::shown(path),
            [None] => "stdin".to_owned(),
            _ => "the input".to_owned(),
        }
    }

    pub(super) fn names_fields(&self) -> bool {
        self.field_flag.is_some() || !self.renamed.is_empty()
    }

    /// Reads as far as it must to see that every file has the `needed` fields.
    pub fn open(&self, needed: &[String], observer: &'static dyn Observer) -> Result<Records> {
        let wanted = Wanted::new(self, needed, observer);
        let parts = self.parts(&wanted)?;
        let opener = Opener {
            wanted,
            encoding: self.encoding,
        };
        match &parts[..] {
            [only] if !only.is_found => opener.open(only),
            _ => opener.open_several(parts),
        }
    }

    /// For a command that reads lines as they are: refuses the options that are about records.
    pub fn check_plain_lines(&self) -> Result<()> {
        let flag = if self.worksheet.is_some() {
            "--worksheet"
        } else if self
            .format
            .is_some_and(|format| format != InputFormat::Lines)
        {
            "--input-format"
        } else {
            return Ok(());
        };
        Err(Error::usage(format!(
            "{flag} is for records, and these are read as lines"
        ))
        .hint("name the field to judge with --field"))
    }
}

struct Opener {
    wanted: Wanted,
    encoding: Option<&'static Encoding>,
}

impl Opener {
    fn open(&self, part: &Part) -> Result<Records> {
        let encoding = match part.format {
            InputFormat::Workbook => None,
            _ => self.encoding,
        };
        let mut source = Source::open(part.path.as_deref(), encoding)?;
        if part.is_found
            && matches!(part.format, InputFormat::Text | InputFormat::Lines)
            && let Some(reason) = documents::reason_to_leave_out(&mut source)?
        {
            let note = format!("passed over {}: {reason}", source.name);
            self.wanted.observer.note(&note);
            let mut none = Records::new(Vec::new(), std::iter::empty());
            none.total = Some(0);
            return Ok(none);
        }
        part.format.read(source, &self.wanted)
    }

    fn open_several(self, parts: Vec<Part>) -> Result<Records> {
        let mut all = Records::new(Vec::new(), std::iter::empty());
        all.is_from_several = true;
        all.total = Some(0);
        let mut known = HashSet::new();
        let mut waiting = Vec::new();
        for part in parts {
            let mut records = self.open(&part)?;
            if part.format == InputFormat::Lines {
                records.columns.clone_from(&self.wanted.needed);
            }
            all.total = all.total.zip(records.total).map(|(sum, more)| sum + more);
            if waiting.is_empty() {
                all.format = part.format;
                all.dialect = records.dialect;
            }
            all.may_have_more_columns |= records.may_have_more_columns;
            let is_new = |column: &String| known.insert(column.clone());
            all.columns
                .extend(records.columns.into_iter().filter(is_new));
            all.headings.extend(records.headings);
            // A file is closed until its turn, since a process may hold only so many.
            let is_file = part.path.as_deref().is_some_and(Path::is_file);
            let pipe = if is_file { None } else { Some(records.stream) };
            waiting.push((part, pipe));
        }
        let streams = waiting.into_iter().map(move |(part, pipe)| -> Stream {
            let stream = pipe.map_or_else(|| self.open(&part).map(|records| records.stream), Ok);
            stream.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
        });
        all.stream = Box::new(streams.flatten());
        Ok(all)
    }
}
