//! The flags that say how records are read and bound.

use super::console::Console;
use super::input::{self, BindFlags};
use super::pre_flags::PreFlags;
use crate::base::error::{Error, Result};
use crate::data::binder::Binder;
use crate::data::records::{Globs, InputFormat, Inputs, Split};
use crate::question::file::QuestionFile;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use regex::bytes::Regex;
use std::path::{Path, PathBuf};

fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    let value = |format: InputFormat| {
        let aliases: &[&str] = match format {
            InputFormat::Workbook => &["xls", "ods", "workbook"],
            InputFormat::Mail => &["eml", "mbox", "maildir"],
            _ => &[],
        };
        PossibleValue::new(format.name()).aliases(aliases)
    };
    let named = move |name: String| {
        InputFormat::all()
            .into_iter()
            .find(|format| value(*format).matches(&name, false))
    };
    PossibleValuesParser::new(InputFormat::all().map(value))
        .try_map(move |name| named(name).ok_or("no such format"))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// How to read the input [default: by its extension; jsonl on stdin]
    #[arg(long, value_name = "FORMAT", value_parser = input_format())]
    input_format: Option<InputFormat>,
    /// The sheet of a workbook [default: the one that has the needed columns]
    #[arg(long, value_name = "NAME")]
    worksheet: Option<String>,
    /// In a log, begin a record at each line that matches, so that a stack trace stays whole
    #[arg(long, value_name = "REGEX", value_parser = Regex::new, allow_hyphen_values = true)]
    record_start: Option<Regex>,
    /// In a log, end a record at each blank line
    #[arg(long, conflicts_with = "record_start")]
    paragraphs: bool,
    /// The input's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// Leave out the files, folders or sheets that match, written as in .gitignore
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    #[command(flatten)]
    pre: PreFlags,
}

fn encoding(label: &str) -> Result<&'static Encoding, String> {
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    find(label)
        .or(find(&label.replace('-', "")))
        .ok_or_else(|| "expected a name such as windows-1252, latin1, shift_jis or utf-16le".into())
}

impl InputFlags {
    /// Whether a record is several lines of a log.
    pub fn joins_lines(&self) -> bool {
        self.paragraphs || self.record_start.is_some()
    }

    /// Builds the inputs. No paths, or `-`, means stdin, which must then not be a terminal.
    pub fn inputs(&self, paths: Vec<PathBuf>) -> Result<Inputs> {
        let split = match &self.record_start {
            Some(pattern) => Split::At(pattern.clone()),
            None if self.paragraphs => Split::Paragraphs,
            None => Split::Lines,
        };
        let exclude = Globs::new(self.exclude.iter().map(String::as_str));
        let exclude = exclude.map_err(|cause| {
            Error::usage(format!("--exclude: {cause}"))
                .hint("write it as in .gitignore, such as '*.pdf'")
        })?;
        let inputs = Inputs {
            paths,
            exclude,
            converter: self.pre.converter()?,
            format: self.input_format,
            encoding: self.encoding,
            worksheet: self.worksheet.clone(),
            split,
            ..Inputs::default()
        };
        if inputs.reads_stdin() {
            input::require_piped("the input", "name a file, or pipe it in")?;
        }
        Ok(inputs)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct RecordFlags {
    /// Fill a slot from a field of another name, a path (data.text) or a join (Subject,Body)
    #[arg(long, value_name = "SLOT=FIELD", value_parser = input::pair)]
    pub column: Vec<(String, String)>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    bind: BindFlags,
}

impl RecordFlags {
    pub fn inputs(&self, paths: Vec<PathBuf>) -> Result<Inputs> {
        let mut inputs = self.input.inputs(paths)?;
        if inputs.reads_stdin() && self.bind.stdin_uses() > 0 {
            return Err(
                Error::usage("stdin cannot hold both the records and a bound value")
                    .hint("read one of them from a file"),
            );
        }
        inputs.renamed = self.column.clone();
        Ok(inputs)
    }

    pub fn bound_files(&self) -> impl Iterator<Item = &Path> {
        self.bind.files()
    }

    /// Reads the `--bind` values, which may consume stdin, so call it after [`Self::inputs`].
    pub fn bind(&self, file: &QuestionFile, is_gated: bool) -> Result<Binder> {
        let constants = self.bind.read(&self.input.pre)?;
        constants.check_empty(is_gated, &Console)?;
        Binder::new(file, &self.column, &constants)
    }
}
