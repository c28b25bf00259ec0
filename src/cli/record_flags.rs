//! The flags that say how records are read and bound.

use super::input::{self, BindFlags};
use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::question_file::QuestionFile;
use crate::records::{InputFormat, Records, Source};
use crate::run::Binder;
use encoding_rs::Encoding;
use std::path::Path;

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct EncodingFlag {
    /// The input's encoding, such as windows-1252 [default: UTF-8, or UTF-16 with a BOM]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding, String> {
    let find = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    find(label)
        .or(find(&label.replace('-', "")))
        .ok_or_else(|| "expected a name such as windows-1252, latin1, shift_jis or utf-16le".into())
}

impl EncodingFlag {
    /// No path is stdin.
    pub fn open(self, path: Option<&Path>) -> Result<Source> {
        Source::open(path, self.encoding)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct RecordFlags {
    /// How to read the input [default: by its extension; jsonl on stdin]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
    /// Fill a slot from a field of another name
    #[arg(long, value_name = "SLOT=FIELD", value_parser = input::pair)]
    column: Vec<(String, String)>,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    bind: BindFlags,
}

impl RecordFlags {
    pub fn format(&self, path: Option<&Path>) -> Result<InputFormat> {
        self.input_format.map_or_else(|| InputFormat::of(path), Ok)
    }

    pub fn bound_files(&self) -> impl Iterator<Item = &Path> {
        self.bind.files()
    }

    pub fn binder(
        &self,
        file: &QuestionFile,
        path: Option<&Path>,
        is_gated: bool,
    ) -> Result<Binder> {
        if path.is_none() && self.bind.stdin_uses() > 0 {
            return Err(
                Error::usage("stdin cannot hold both the records and a bound value")
                    .hint("read one of them from a file"),
            );
        }
        let constants = self.bind.read()?;
        constants.check_empty(is_gated, &super::console::Console)?;
        Binder::new(file, &self.column, &constants)
    }

    pub fn open(
        &self,
        path: Option<&Path>,
        needed: &[String],
        observer: &'static dyn Observer,
    ) -> Result<Records> {
        let format = self.format(path)?;
        path.map_or_else(
            || input::require_piped("the input", "name a file, or pipe the records in"),
            |_| Ok(()),
        )?;
        Records::open(self.encoding.open(path)?, format, needed, observer)
    }
}
