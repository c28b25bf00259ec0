//! The input formats: which extension means which, and what reads each.

use super::{
    FileKind, Records, Source, Wanted, delimited, diff, documents, fields, images, json, lines,
    mail, workbook,
};
use crate::base::error::{Error, Result};
use crate::base::files;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    Jsonl,
    Json,
    Csv,
    Tsv,
    Workbook,
    Lines,
    Text,
    Mail,
    Image,
    Diff,
}

type Open = fn(Source, &Wanted) -> Result<Records>;

/// Each format, its reader, and the extensions that mean it. Any other name that promises text means `Text`.
const FORMATS: [(InputFormat, Open, &[&str]); 10] = [
    (InputFormat::Jsonl, json::open_lines, &["jsonl", "ndjson"]),
    (InputFormat::Json, json::open_array, &["json"]),
    (InputFormat::Csv, delimited::open_csv, &["csv", "psv"]),
    (InputFormat::Tsv, delimited::open_tsv, &["tsv", "tab"]),
    (
        InputFormat::Workbook,
        workbook::open,
        &["xlsx", "xlsm", "xls", "ods"],
    ),
    (InputFormat::Lines, lines::open, &["txt", "log"]),
    (InputFormat::Text, documents::open, &[]),
    (InputFormat::Mail, mail::open, &["eml", "mbox"]),
    (InputFormat::Image, images::open, &["png", "jpg", "jpeg"]),
    (InputFormat::Diff, diff::open, &["diff", "patch"]),
];

/// The extension that says what a file holds: `log` for `app.log.2.gz`, `app.log-20260105` and `syslog.1`.
pub(super) fn telling_extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let unrotated = name.trim_end_matches(|c: char| c.is_ascii_digit() || ".-_".contains(c));
    let is_numbered = name
        .split_once('.')
        .is_some_and(|(_, rest)| rest.parse::<u16>().is_ok());
    if unrotated.ends_with(".log") || is_numbered {
        return "log".to_owned();
    }
    files::extension(name)
}

impl InputFormat {
    /// The format that the path's extension means, if it means one.
    pub fn by_extension(path: &Path) -> Option<Self> {
        if mail::is_in_maildir(path) {
            return Some(Self::Mail);
        }
        let extension = telling_extension(path);
        let found = FORMATS
            .iter()
            .find(|(_, _, known)| known.contains(&extension.as_str()));
        let is_text = FileKind::of_name(format!("file.{extension}")).promises_text();
        found
            .map(|(format, _, _)| *format)
            .or(is_text.then_some(Self::Text))
    }

    /// By the extension. Stdin, and a file with none, hold JSON Lines.
    pub(super) fn of(path: Option<&Path>) -> Result<Self> {
        let Some(path) =
            path.filter(|path| !telling_extension(path).is_empty() || mail::is_in_maildir(path))
        else {
            return Ok(Self::Jsonl);
        };
        Self::by_extension(path).ok_or_else(|| {
            let name = files::shown(path);
            let hint = "name it with --input-format: `lines` for a log, or `text` for one record of the whole file";
            Error::usage(format!("cannot tell the format of {name}")).hint(hint)
        })
    }

    /// Whether the path's extension says that it may hold records with named fields.
    pub fn has_fields(path: &Path) -> bool {
        let format = Self::by_extension(path);
        !matches!(format, None | Some(Self::Text | Self::Image | Self::Diff))
    }

    /// As `--input-format` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jsonl => "jsonl",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Workbook => "xlsx",
            Self::Lines => "lines",
            Self::Text => "text",
            Self::Mail => "mail",
            Self::Image => "image",
            Self::Diff => "diff",
        }
    }

    pub fn all() -> [Self; 10] {
        FORMATS.map(|(format, ..)| format)
    }

    pub(super) fn read(self, source: Source, wanted: &Wanted) -> Result<Records> {
        let (_, open, _) = FORMATS
            .iter()
            .find(|(format, _, _)| *format == self)
            .ok_or_else(|| Error::usage(format!("nothing reads {}", self.name())))?;
        let mut records = open(source, wanted)?;
        let needed = wanted.needed.clone();
        records.format = self;
        records.stream = Box::new(records.stream.map(move |record| {
            let mut record = record?;
            fields::derive(&mut record, &needed);
            Ok(record)
        }));
        Ok(records)
    }
}
