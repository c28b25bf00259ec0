//! What to read: files, folders or stdin, and the options that say how.
//!
//! Every file is opened and checked before the first record is given out, so that a mistake in the
//! last one is found before anything is paid for. Then they are read one after another.

use super::walk::{self, Found};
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
    /// Whether the needed field was named by `--field`.
    pub by_field: bool,
    /// The run's own output, which is not read even if it lies in one of the folders.
    pub output: Option<PathBuf>,
}

/// One file, or stdin.
#[derive(Clone)]
struct Part {
    path: Option<PathBuf>,
    format: InputFormat,
    /// Whether it was found in a folder, which is expected to hold other things too.
    is_found: bool,
}

fn as_file(path: &Path) -> Option<&Path> {
    Some(path).filter(|path| *path != Path::new("-"))
}

impl Inputs {
    /// One path, read as its extension says.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self {
            paths: vec![path.into()],
            ..Self::default()
        }
    }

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
        self.by_field || !self.renamed.is_empty()
    }

    /// Reads as far as it must to see that every file has the `needed` fields.
    pub fn open(&self, needed: &[String], observer: &'static dyn Observer) -> Result<Records> {
        let parts = self.parts(observer)?;
        self.check_flags(&parts)?;
        let opener = Opener {
            wanted: Wanted::new(self, needed, observer),
            encoding: self.encoding,
        };
        match &parts[..] {
            [only] if !only.is_found => opener.open(only),
            _ => opener.open_several(parts),
        }
    }

    fn parts(&self, observer: &'static dyn Observer) -> Result<Vec<Part>> {
        let paths = self.files();
        if paths.iter().filter(|path| path.is_none()).count() > 1 {
            return Err(Error::usage("stdin can be read only once").hint("give `-` once"));
        }
        let has_folder = paths.iter().flatten().any(|path| path.is_dir());
        let mut parts = Vec::new();
        for path in paths {
            match path {
                Some(folder) if folder.is_dir() => parts.extend(self.parts_in(folder, observer)?),
                _ => parts.push(Part {
                    path: path.map(Path::to_owned),
                    format: self.format_of(path, has_folder)?,
                    is_found: false,
                }),
            }
        }
        Ok(parts)
    }

    /// The format that the flags ask for, outright or by implication.
    fn asked_format(&self) -> Option<InputFormat> {
        let implied = self.split.flag().map(|_| InputFormat::Lines);
        self.format.or(implied)
    }

    fn format_of(&self, path: Option<&Path>, is_beside_folder: bool) -> Result<InputFormat> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        let by_extension = path.and_then(InputFormat::by_extension);
        let is_plain = matches!(by_extension, None | Some(InputFormat::Lines));
        if self.split.flag().is_some() && (is_plain || by_extension == Some(InputFormat::Text)) {
            Ok(InputFormat::Lines)
        } else if is_beside_folder && is_plain && path.is_some() {
            Ok(InputFormat::Text)
        } else if by_extension == Some(InputFormat::Lines) && self.names_fields() {
            // Only a log of JSON objects has fields.
            Ok(InputFormat::Jsonl)
        } else if path.is_none() && self.worksheet.is_some() {
            Ok(InputFormat::Workbook)
        } else {
            InputFormat::of(path)
        }
    }

    fn parts_in(&self, folder: &Path, observer: &'static dyn Observer) -> Result<Vec<Part>> {
        let name = files::shown(folder);
        if walk::is_in_private_folder(folder) {
            return Err(Error::input(format!("{name} may hold credentials"))
                .hint("name the files that are to be read"));
        }
        let format = self.asked_format().unwrap_or(InputFormat::Text);
        let takes_any_file = matches!(format, InputFormat::Text | InputFormat::Lines);
        let mut parts = Vec::new();
        for found in walk::walk_in_order(folder) {
            let path = match found {
                Found::File(path) => path,
                Found::Unreadable(message) => {
                    return Err(Error::input(message).hint("check its permissions"));
                }
                Found::PassedOver(message) => {
                    observer.note(&message);
                    continue;
                }
            };
            if self.is_own_output(&path) {
                continue;
            }
            if takes_any_file || InputFormat::by_extension(&path) == Some(format) {
                parts.push(Part {
                    path: Some(path),
                    format,
                    is_found: true,
                });
            } else {
                let (path, format) = (files::shown(&path), format.name());
                observer.note(&format!("passed over {path}: it is not named as {format}"));
            }
        }
        if parts.is_empty() {
            return Err(Error::input(format!("{name} holds no files to read")).hint(
                "hidden, ignored, credential, dependency and build files are left out; name another path",
            ));
        }
        Ok(parts)
    }

    /// Whether `path` is the output, or one of the files that are kept beside it.
    fn is_own_output(&self, path: &Path) -> bool {
        let Some(output) = &self.output else {
            return false;
        };
        let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let folder = |path: &Path| {
            std::path::absolute(path)
                .ok()?
                .parent()?
                .canonicalize()
                .ok()
        };
        let (Some(found), Some(written)) = (name(path), name(output)) else {
            return false;
        };
        let stem = written.rsplit_once('.').map_or(&*written, |(stem, _)| stem);
        let is_related = found == written
            || found.starts_with(&format!("{written}.partial"))
            || found.starts_with(&format!("{written}.journal"))
            || found.starts_with(&format!("{stem}.edited"));
        is_related && folder(path) == folder(output)
    }

    /// A flag that would change what is judged must never be ignored.
    fn check_flags(&self, parts: &[Part]) -> Result<()> {
        let is_workbook = |part: &Part| part.format == InputFormat::Workbook;
        let cannot_apply = |flag: &str, what: &str, part: &Part| {
            let name = part.path.as_deref().map_or("stdin".into(), files::shown);
            let format = part.format.name();
            let message = format!("{flag} is for {what}, and {name} is read as {format}");
            Err(Error::usage(message).hint(format!("drop {flag}, or name another --input-format")))
        };
        let Some(first) = parts.first() else {
            return Ok(());
        };
        if self.worksheet.is_some() && !parts.iter().any(is_workbook) {
            return cannot_apply("--worksheet", "workbooks", first);
        }
        if self.encoding.is_some() && parts.iter().all(is_workbook) {
            return cannot_apply("--encoding", "text", first);
        }
        let not_lines = parts.iter().find(|part| part.format != InputFormat::Lines);
        if let (Some(flag), Some(part)) = (self.split.flag(), not_lines) {
            return cannot_apply(flag, "lines of text", part);
        }
        Ok(())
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
            return Ok(Records::new(Vec::new(), std::iter::empty()));
        }
        part.format.read(source, &self.wanted)
    }

    fn open_several(self, parts: Vec<Part>) -> Result<Records> {
        let mut all = Records::new(Vec::new(), std::iter::empty());
        all.is_from_several = true;
        let mut known = HashSet::new();
        let mut waiting = Vec::new();
        for part in parts {
            let records = self.open(&part)?;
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
