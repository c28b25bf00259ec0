//! Which files an [`Inputs`] stands for, and in which format each is read.

use super::left_out::{LeftOut, Reason};
use super::{FileKind, InputFormat, Inputs, Walk, Wanted, converter, file_kind, mail};
use crate::base::error::{Error, Result};
use crate::base::files;
use std::path::{Path, PathBuf};

/// One file, or stdin.
pub(super) struct Part {
    pub path: Option<PathBuf>,
    /// The name shown in results.
    pub name: String,
    pub format: InputFormat,
    /// Whether it was found in a folder, which is expected to hold other things too.
    pub is_found: bool,
    /// Whether `--pre` turns it into text.
    pub is_converted: bool,
}

/// A slot with one of these names asks for a picture.
const PICTURE_SLOTS: [&str; 6] = ["image", "img", "photo", "picture", "scan", "screenshot"];

/// A folder is read for its pictures if a slot asks for one, and otherwise for its documents.
fn whole_file_format(paths: &[PathBuf], wanted: &Wanted) -> InputFormat {
    let has_pictures = paths
        .iter()
        .any(|path| FileKind::of_name(path) == FileKind::Picture);
    let is_asked_for = PICTURE_SLOTS.iter().any(|slot| wanted.mentions(slot));
    if wanted.mentions("image") || (is_asked_for && has_pictures) {
        InputFormat::Image
    } else {
        InputFormat::Text
    }
}

/// Why a file is skipped, by its name, when a folder is read for one `format`.
fn reason_to_pass(path: &Path, format: InputFormat) -> Option<Reason> {
    match (FileKind::of_name(path), format) {
        _ if mail::is_being_delivered(path) => Some(Reason::Temporary),
        // A picture that cannot be read is a record with no answer, so that a gate does not pass without it.
        (_, InputFormat::Text | InputFormat::Lines) | (FileKind::Picture, InputFormat::Image) => {
            None
        }
        (FileKind::Temporary, _) => Some(Reason::Temporary),
        (FileKind::Picture, _) => Some(Reason::Picture),
        _ if InputFormat::by_extension(path) == Some(format) => None,
        _ if path.metadata().is_ok_and(|file| file.len() == 0) => Some(Reason::Empty),
        _ => Some(Reason::OtherFormat),
    }
}

impl Inputs {
    /// The files to read, and those skipped by name.
    pub(super) fn parts(&self, wanted: &Wanted) -> Result<(Vec<Part>, Vec<LeftOut>)> {
        let paths = self.files();
        if paths.iter().filter(|path| path.is_none()).count() > 1 {
            return Err(Error::usage("stdin can be read only once").hint("give `-` once"));
        }
        let has_folder = self.has_folder();
        let mut parts = Vec::new();
        let mut left_out = Vec::new();
        for path in paths {
            match path {
                Some(folder) if folder.is_dir() => {
                    parts.extend(self.parts_in(folder, wanted, &mut left_out)?)
                }
                Some(file) if self.exclude.matches(file) => {
                    left_out.push(LeftOut::new(file, Reason::Excluded))
                }
                // The shell's `*.xlsx` matches these.
                Some(file) if FileKind::of_name(file) == FileKind::Temporary => {
                    left_out.push(LeftOut::new(file, Reason::Temporary));
                }
                Some(file) if self.is_foreign(file) => {
                    let part = self.converted(file.to_owned(), false);
                    parts.push(part.ok_or_else(|| converter::needed_for(file))?);
                }
                _ => parts.push(Part {
                    path: path.map(Path::to_owned),
                    name: "stdin".to_owned(),
                    format: self.format_of(path, has_folder)?,
                    is_found: false,
                    is_converted: false,
                }),
            }
        }
        let paths: Vec<_> = parts.iter().flat_map(|part| part.path.as_deref()).collect();
        let names = files::shown_apart(&paths);
        for (part, name) in parts
            .iter_mut()
            .filter(|part| part.path.is_some())
            .zip(names)
        {
            part.name = name;
        }
        self.check_flags(&parts)?;
        Ok((parts, left_out))
    }

    /// Whether a file that was named is neither text nor a workbook.
    fn is_foreign(&self, path: &Path) -> bool {
        let format = self.format.or_else(|| InputFormat::by_extension(path));
        format != Some(InputFormat::Workbook)
            && self.worksheet.is_none()
            && file_kind::needs_converter(path)
    }

    /// A part for the converter, if any. Its output is one document by default.
    fn converted(&self, path: PathBuf, is_found: bool) -> Option<Part> {
        self.converter.is_some().then(|| Part {
            path: Some(path),
            name: String::new(),
            format: self.asked_format().unwrap_or(InputFormat::Text),
            is_found,
            is_converted: true,
        })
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

    fn parts_in(
        &self,
        folder: &Path,
        wanted: &Wanted,
        left_out: &mut Vec<LeftOut>,
    ) -> Result<Vec<Part>> {
        let mut walk = Walk::of(folder, &self.exclude);
        if !walk.unreadable.is_empty() {
            return Err(walk.unreadable.swap_remove(0));
        }
        walk.files.retain(|path| !self.is_own_output(path));
        walk.left_out.retain(|(path, _)| !self.is_own_output(path));
        left_out.extend(walk.named_left_out(files::shown));
        let format = self
            .asked_format()
            .unwrap_or_else(|| whole_file_format(&walk.files, wanted));
        let mut parts = Vec::new();
        for path in walk.files {
            let reads_text = !matches!(format, InputFormat::Image | InputFormat::Workbook);
            if reads_text && self.converter.is_some() && file_kind::needs_converter(&path) {
                parts.extend(self.converted(path, true));
                continue;
            }
            let is_mail = InputFormat::by_extension(&path) == Some(InputFormat::Mail);
            let format = if is_mail && reads_text {
                self.asked_format().unwrap_or(InputFormat::Mail)
            } else {
                format
            };
            match reason_to_pass(&path, format) {
                Some(reason) => left_out.push(LeftOut::new(&path, reason)),
                None => parts.push(Part {
                    path: Some(path),
                    name: String::new(),
                    format,
                    is_found: true,
                    is_converted: false,
                }),
            }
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
            || found == format!(".{written}.jev")
            || found.starts_with(&format!("{written}.partial"))
            || found.starts_with(&format!("{written}.journal"))
            || found.starts_with(&format!("{stem}.edited"));
        is_related && folder(path) == folder(output)
    }

    /// Refuses flags that cannot apply, since they change what is judged.
    fn check_flags(&self, parts: &[Part]) -> Result<()> {
        let is_workbook = |part: &Part| part.format == InputFormat::Workbook;
        let cannot_apply = |flag: &str, what: &str, part: &Part| {
            let name = &part.name;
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
        let is_binary = |part: &Part| is_workbook(part) || part.format == InputFormat::Image;
        if self.encoding.is_some() && parts.iter().all(is_binary) {
            return cannot_apply("--encoding", "text", first);
        }
        let not_lines = parts.iter().find(|part| part.format != InputFormat::Lines);
        if let (Some(flag), Some(part)) = (self.split.flag(), not_lines) {
            return cannot_apply(flag, "lines of text", part);
        }
        Ok(())
    }
}
