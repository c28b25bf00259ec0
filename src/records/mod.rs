//! Reads JSONL, JSON, CSV, TSV, lines and diffs as a stream of records.

mod delimited;
mod diff;
mod json;
mod source;
pub mod walk;

pub use source::{Line, Lines, Source};

use crate::error::{Error, Result};
use crate::observer::Observer;
use crate::system_one::Json;
use crate::{files, words};
use std::collections::HashSet;
use std::path::Path;

/// How far to look for a header, or for a record that has the needed fields.
const SEARCH_ROWS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum InputFormat {
    Jsonl,
    Json,
    Csv,
    Tsv,
    Lines,
    Diff,
}

impl InputFormat {
    pub fn of(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self::Jsonl);
        };
        Ok(match files::extension(path).as_str() {
            "jsonl" | "ndjson" | "" => Self::Jsonl,
            "json" => Self::Json,
            "csv" | "psv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "txt" | "log" => Self::Lines,
            "diff" | "patch" => Self::Diff,
            "xlsx" | "xls" | "ods" | "numbers" => {
                return Err(
                    Error::input(format!("{} is a workbook", files::shown(path)))
                        .hint("save the sheet as CSV"),
                );
            }
            _ => {
                return Err(Error::usage(format!(
                    "cannot tell the format of {}",
                    files::shown(path)
                ))
                .hint("name it with --input-format"));
            }
        })
    }
}

#[derive(Debug)]
pub struct Record {
    /// Where it starts in the input.
    pub line: u64,
    /// An object, or the text of a line.
    pub input: Json,
    pub fields: Vec<(String, Json)>,
    /// Why it cannot be judged.
    pub problem: Option<Error>,
}

fn same_name(left: &str, right: &str) -> bool {
    left.trim()
        .chars()
        .flat_map(char::to_lowercase)
        .eq(right.trim().chars().flat_map(char::to_lowercase))
}

impl Record {
    fn new(line: u64, input: Json) -> Self {
        let fields = if input.as_str().starts_with('{') {
            input.fields().unwrap_or_default()
        } else {
            Vec::new()
        };
        Self {
            line,
            input,
            fields,
            problem: None,
        }
    }

    fn of_fields(line: u64, fields: Vec<(String, Json)>) -> Self {
        Self {
            line,
            input: Json::object(fields.iter().map(|(name, value)| (name, value))),
            fields,
            problem: None,
        }
    }

    fn bad(line: u64, bytes: &[u8], problem: Error) -> Self {
        Self {
            problem: Some(problem),
            ..Self::new(line, Json::text(&String::from_utf8_lossy(bytes)))
        }
    }

    /// The field of this name, or else the only one that differs from it in case or spacing.
    pub fn field(&self, name: &str) -> Result<&Json> {
        let find = |same: fn(&str, &str) -> bool| {
            let mut found = self.fields.iter().filter(|(key, _)| same(key, name));
            found
                .next()
                .map(|(_, value)| (value, found.next().is_some()))
        };
        match find(|left, right| left == right).or_else(|| find(same_name)) {
            Some((value, false)) => Ok(value),
            Some(_) => {
                Err(Error::input(format!("the record has `{name}` twice"))
                    .hint("remove or rename one"))
            }
            None => Err(Error::input(format!("the record has no `{name}`")).hint("add the field")),
        }
    }

    /// Appends the names of its fields that are not `known` yet.
    pub fn add_names(&self, names: &mut Vec<String>, known: &mut HashSet<String>) {
        for (name, _) in &self.fields {
            if !known.contains(name) {
                known.insert(name.clone());
                names.push(name.clone());
            }
        }
    }

    /// Whether it is a line or a bare string, which fills a lone slot.
    pub fn is_text(&self) -> bool {
        self.problem.is_none() && self.input.as_str().starts_with('"')
    }
}

type Stream = Box<dyn Iterator<Item = Result<Record>> + Send>;

/// An error in the stream ends it. A bad record is an item with a `problem`.
pub struct Records {
    /// The header, or the fields of the first good record. Lines have none.
    pub columns: Vec<String>,
    pub stream: Stream,
}

impl Records {
    /// Reads as far as it must to see that the input has the `needed` fields.
    pub fn open(
        source: Source,
        format: InputFormat,
        needed: &[String],
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        let name = source.name.clone();
        match format {
            InputFormat::Csv | InputFormat::Tsv => {
                delimited::open(source, format == InputFormat::Tsv, needed, observer)
            }
            InputFormat::Jsonl => Self::of_objects(
                Box::new(json::lines(source.with_plain_newlines())),
                needed,
                &name,
            ),
            InputFormat::Json => {
                Self::of_objects(Box::new(json::Elements::new(source)), needed, &name)
            }
            InputFormat::Lines if needed.len() > 1 => Err(Error::usage(format!(
                "a line fills one slot, and these need a value: {}",
                words::list(needed)
            ))
            .hint("give the others with --bind, or use CSV or JSONL")),
            InputFormat::Lines => Ok(Self {
                columns: Vec::new(),
                stream: Box::new(
                    Lines::new(source.with_plain_newlines()).records(|text| Ok(Json::text(text))),
                ),
            }),
            InputFormat::Diff => {
                let columns = diff::FIELDS.map(String::from).to_vec();
                require_columns(needed, &columns, "a diff")?;
                Ok(Self {
                    columns,
                    stream: Box::new(diff::Hunks::new(source, observer)),
                })
            }
        }
    }

    fn of_objects(mut stream: Stream, needed: &[String], name: &str) -> Result<Self> {
        let (mut ahead, mut columns) = (Vec::new(), Vec::new());
        let (mut fits, mut known) = (false, HashSet::new());
        while !fits && ahead.len() < SEARCH_ROWS {
            let Some(record) = stream.next().transpose()? else {
                break;
            };
            record.add_names(&mut columns, &mut known);
            fits = (record.is_text() && needed.len() == 1)
                || (!record.fields.is_empty() && require_columns(needed, &columns, name).is_ok());
            ahead.push(record);
        }
        if let (false, Some(first)) = (fits, ahead.first()) {
            if columns.is_empty() {
                let problem = first
                    .problem
                    .as_ref()
                    .map_or("it is not an object", |problem| &problem.message);
                let hint = "name its format with --input-format (json for an array, csv, tsv, lines or diff), or its encoding with --encoding";
                return Err(Error::input(format!(
                    "{name} holds no JSON records; line {}: {problem}",
                    first.line
                ))
                .hint(hint));
            }
            require_columns(needed, &columns, name)?;
        }
        Ok(Self {
            columns,
            stream: Box::new(ahead.into_iter().map(Ok).chain(stream)),
        })
    }
}

fn require_columns(needed: &[String], columns: &[String], name: &str) -> Result<()> {
    let missing: Vec<_> = needed
        .iter()
        .filter(|field| !columns.iter().any(|column| same_name(column, field)))
        .collect();
    let Some(first) = missing.first() else {
        return Ok(());
    };
    let likely = words::nearest(first, columns.iter().map(String::as_str)).unwrap_or("FIELD");
    Err(Error::input(format!("{name} has no column {}; it has {}", words::list(&missing), words::list(columns))).hint(
        format!(
            "check the name; a slot can take another column with --column {first}={likely}, or a constant with --bind"
        ),
    ))
}
