//! What to read: files, folders or stdin, and the options that say how.
//!
//! Every file is opened and checked before the first record is given out, so that a mistake in the
//! last one is found before anything is paid for. Then they are read one after another.

use super::left_out::{self, Reason};
use super::parts::Part;
use super::{
    Converter, Globs, InputFormat, LeftOut, Origin, Record, Records, Source, Split, Stream, Wanted,
    converter, documents, file_kind,
};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::observer::Observer;
use encoding_rs::Encoding;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    pub exclude: Globs,
    /// For the files that are not plain text.
    pub converter: Option<Arc<Converter>>,
    /// Whether a gate applies. If so, a skipped file that may hold text becomes an unanswered record.
    pub is_gated: bool,
    /// `--keep-going`: every line is a record, even a blank one, and nothing is read ahead.
    pub keeps_going: bool,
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

    /// [`Self::files`], and the other files that a run reads.
    pub fn files_and<'a>(
        &'a self,
        others: impl IntoIterator<Item = &'a Path>,
    ) -> Vec<Option<&'a Path>> {
        self.files()
            .into_iter()
            .chain(others.into_iter().map(Some))
            .collect()
    }

    pub fn has_folder(&self) -> bool {
        self.paths.iter().any(|path| path.is_dir())
    }

    pub fn reads_stdin(&self) -> bool {
        self.files().contains(&None)
    }

    /// Whether [`Self::open`] can be called a second time, which a pipe does not allow.
    pub fn can_be_read_again(&self) -> bool {
        let is_at_rest = |path: &Path| path.is_file() || path.is_dir();
        self.files()
            .into_iter()
            .all(|p| p.map_or(super::held_stdin::is_held(), is_at_rest))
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

    /// Opens the input, and checks that every file has the `needed` fields.
    pub fn open(&self, needed: &[String], observer: &'static dyn Observer) -> Result<Records> {
        let wanted = Wanted::new(self, needed, observer);
        let (parts, mut left_out) = self.parts(&wanted)?;
        let has_passed_over = wanted.has_passed_over.clone();
        let opener = Opener {
            wanted,
            converter: self.converter.clone(),
        };
        let converted = parts.iter().filter(|part| part.is_converted);
        self.start_converting(converted.flat_map(|part| part.path.clone()));
        let mut records = match &parts[..] {
            [only] if self.paths.len() <= 1 && !only.is_found => opener.open(only)?,
            _ => opener.open_several(parts)?,
        };
        left_out.append(&mut records.left_out);
        let summary = left_out::summary(&left_out);
        let is_blocking = |item: &&LeftOut| self.is_gated && item.reason.blocks_gate();
        let unjudged: Vec<_> = left_out.iter().filter(is_blocking).map(unjudged).collect();
        if records.is_from_several && records.total == Some(0) && unjudged.is_empty() {
            let reasons = summary
                .map(|summary| format!("; {summary}"))
                .unwrap_or_default();
            let message = format!("{} holds no files to read{reasons}", self.name());
            return Err(Error::input(message).hint("name the files themselves, or another path"));
        }
        if let Some(summary) = summary {
            observer.note(&summary);
        }
        records.total = records.total.map(|total| total + unjudged.len() as u64);
        records.stream = Box::new(records.stream.chain(unjudged.into_iter().map(Ok)));
        records.left_out = left_out;
        records.has_passed_over = has_passed_over;
        Ok(records)
    }

    /// Has the converter work ahead on these files.
    pub fn start_converting(&self, paths: impl Iterator<Item = PathBuf>) {
        if let Some(converter) = &self.converter {
            converter.start_on(paths.collect());
        }
    }

    /// The text of one file, or of stdin, for a command that reads lines as they are.
    pub fn source(&self, path: Option<&Path>) -> Result<Source> {
        match (
            path.filter(|path| file_kind::needs_converter(path)),
            &self.converter,
        ) {
            (Some(path), Some(converter)) => Source::converted(path, converter),
            (Some(path), None) if InputFormat::has_fields(path) => {
                Err(converter::needed_for(path).hint("name the column to read with --field"))
            }
            (Some(path), None) => Err(converter::needed_for(path)),
            (None, _) => Source::open(path, self.encoding),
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

/// A record with no answer, so that a gate does not pass without the file or the sheet.
fn unjudged(item: &LeftOut) -> Record {
    let LeftOut { path, reason } = item;
    let cure = match reason {
        Reason::OtherSheet => "name the sheet that you want with --worksheet",
        Reason::NotPlainText => {
            "convert it with --pre COMMAND, or leave it out with --exclude GLOB"
        }
        _ => "name the files that you want, or leave this out with --exclude GLOB",
    };
    let message = format!("{path} was not judged, since it is {}", reason.in_words());
    Record::unread(Origin::of(path), Error::input(message).hint(cure))
}

struct Opener {
    wanted: Wanted,
    converter: Option<Arc<Converter>>,
}

impl Opener {
    fn open(&self, part: &Part) -> Result<Records> {
        let encoding = match part.format {
            // Each says how its own text is encoded.
            InputFormat::Workbook | InputFormat::Mail => None,
            _ => self.wanted.encoding,
        };
        let mut source = match (&self.converter, &part.path) {
            (Some(converter), Some(path)) if part.is_converted => {
                match Source::converted(path, converter) {
                    Ok(source) => source,
                    Err(problem) => return Ok(documents::unread(&part.name, problem)),
                }
            }
            (_, path) => Source::open(path.as_deref(), encoding)?,
        };
        source.name.clone_from(&part.name);
        if let Some(path) = &part.path
            && part.is_found
            && !part.is_converted
            && !matches!(
                part.format,
                InputFormat::Image | InputFormat::Workbook | InputFormat::Mail
            )
            && let Some(reason) = file_kind::reason_to_leave_out(path, source.peek()?)
        {
            let mut none = Records::new(Vec::new(), std::iter::empty());
            none.total = Some(0);
            none.left_out.push(LeftOut {
                path: source.name,
                reason,
            });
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
            // The columns of a converted document are known, so the run need not wait for every conversion.
            let mut records = if part.is_converted && part.format == InputFormat::Text {
                documents::promised(&self.wanted)?
            } else {
                self.open(&part)?
            };
            all.left_out.append(&mut records.left_out);
            if records.total == Some(0) {
                continue;
            }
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
            // Files are closed until read, because of the limit on open files.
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
