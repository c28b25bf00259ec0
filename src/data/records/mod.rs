//! Any input as a stream of records.
//!
//! [`Inputs`] says what to read, and opens it as [`Records`]. Each format has a module with an
//! `open` function and a line in the table in `format.rs`. Tables, whether CSV or workbooks, share
//! `table/`, which finds the header and turns rows into records.

pub mod converter;
pub mod credentials;
mod decode;
mod delimited;
pub mod diff;
mod documents;
mod fields;
pub mod file_kind;
mod format;
pub mod formula;
mod globs;
pub mod held_stdin;
mod images;
mod inputs;
mod json;
pub mod left_out;
mod lines;
mod mail;
mod parts;
mod record;
mod source;
mod split;
mod table;
mod walk;
mod wanted;
mod workbook;

pub use converter::Converter;
pub use delimited::CsvDialect;
pub use fields::same_name;
pub use file_kind::FileKind;
pub use format::InputFormat;
pub use globs::Globs;
pub use inputs::Inputs;
pub use left_out::LeftOut;
pub use lines::{Line, Lines};
pub use record::{Origin, Record};
pub use source::Source;
pub use split::Split;
pub use walk::Walk;

use crate::base::error::{Error, Result};
use crate::data::xlsx::Place;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use wanted::Wanted;

/// How far to look for a header, or for a record that has the needed fields.
const SEARCH_ROWS: usize = 200;
/// The most fields that one record may have.
const MAX_COLUMNS: usize = 100_000;

/// An error in the stream ends it. A bad record is an item with a `problem`.
pub type Stream = Box<dyn Iterator<Item = Result<Record>> + Send>;

/// An input that has been opened, and seen to have the fields that are needed.
pub struct Records {
    /// The names of the fields, each once: the header, or those of the first good record.
    /// Lines have none.
    pub columns: Vec<String>,
    /// Columns renamed for a blank or repeated heading, with the original heading.
    pub headings: Vec<(String, String)>,
    /// Whether later records can bring fields that are not in `columns`.
    pub may_have_more_columns: bool,
    /// The first file's format.
    pub format: InputFormat,
    /// How the first file was written, if it is CSV or TSV.
    pub dialect: Option<CsvDialect>,
    /// The table's location, if it is in one `.xlsx` file that can be copied.
    pub place: Option<Place>,
    /// Whether the records can come from more than one file.
    pub is_from_several: bool,
    /// The number of records, if it is known before they are read.
    pub total: Option<u64>,
    /// The files and sheets that are not read.
    pub left_out: Vec<LeftOut>,
    /// Set once the stream has passed over some of a file's text, such as a title.
    pub has_passed_over: Arc<AtomicBool>,
    pub stream: Stream,
}

impl Records {
    fn new(
        columns: Vec<String>,
        stream: impl Iterator<Item = Result<Record>> + Send + 'static,
    ) -> Self {
        Self {
            columns,
            headings: Vec::new(),
            may_have_more_columns: false,
            format: InputFormat::Jsonl,
            dialect: None,
            place: None,
            is_from_several: false,
            total: None,
            left_out: Vec::new(),
            has_passed_over: Arc::default(),
            stream: Box::new(stream),
        }
    }
}

fn too_large() -> Error {
    Error::input("the record is larger than the limit of 32 MiB")
        .hint("split it, or check --input-format")
}

fn too_wide() -> Error {
    Error::input("the record has more fields than the limit of 100,000")
        .hint("leave some out, or check --input-format")
}
