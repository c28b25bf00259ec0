//! Reads the records into a pile, as texts or as a log.

use super::Method;
use super::command::Options;
use super::pile::{Collector, Log, Pile, Texts};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::words;
use crate::data::log::{self, Severity};
use crate::data::records::{InputFormat, Inputs, Record, Records};
use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

/// The field that is read when none is named, and the one that a bare line is written under.
const DEFAULT_FIELD: &str = "text";
/// Whether the input is a log is told from this many records.
const FIRST_RECORDS: usize = 200;

/// What was read.
pub struct Input {
    /// Its columns and format. The stream is spent.
    pub layout: Records,
    /// The field that held the text.
    pub field: String,
    pub is_log: bool,
    pub pile: Pile,
    pub records: usize,
    /// How many records have no text.
    pub empty: usize,
    /// How many records could not be read.
    pub unreadable: usize,
    /// If the records are wanted again, the number that the pile gave each.
    pub numbers: Vec<Option<u32>>,
    /// Each record without its `fields`, which would double its size. None are kept if they will be read again.
    pub kept: Vec<Record>,
}

impl Input {
    pub fn read(options: &Options, observer: &'static dyn Observer) -> Result<Self> {
        let (mut layout, field) = open(&options.inputs, options, observer)?;
        let mut stream = std::mem::replace(&mut layout.stream, Box::new(std::iter::empty()));
        let first: Vec<_> = stream.by_ref().take(FIRST_RECORDS).collect::<Result<_>>()?;
        let is_log = match options.method {
            Some(Method::Pattern) => true,
            Some(Method::Duplicates { .. }) => false,
            _ => layout.format == InputFormat::Lines && looks_like_log(&first, &field),
        };
        let mut collector: Box<dyn Collector> = match (&options.since, is_log) {
            (Some(path), _) => Box::new(earlier_log(path, options, observer)?),
            (None, true) => Box::new(Log::default()),
            (None, false) => Box::new(Texts::default()),
        };

        let mut known: HashSet<_> = layout.columns.iter().cloned().collect();
        let (mut records, mut empty, mut unreadable) = (0, 0, 0);
        let (mut numbers, mut kept) = (Vec::new(), Vec::new());
        let mut first_problem = None;
        let keeps_records = options.wants_records && !options.reads_again();
        for record in first.into_iter().map(Ok).chain(stream) {
            let mut record = record?;
            records += 1;
            let mut number = None;
            match text_of(&record, &field, is_log) {
                Ok(text) if text.trim().is_empty() => empty += 1,
                Ok(text) => number = u32::try_from(collector.add(&text, &record.origin)).ok(),
                Err(problem) => {
                    unreadable += 1;
                    first_problem.get_or_insert(problem.context(&record.origin));
                }
            }
            if options.wants_records {
                numbers.push(number);
                record.add_names(&mut layout.columns, &mut known);
            }
            if keeps_records {
                record.fields = Vec::new();
                kept.push(record);
            }
        }

        if records == empty + unreadable {
            let message = format!("{} holds no text to group", options.inputs.name());
            return Err(
                first_problem.unwrap_or(Error::input(message).hint("check the input, and --text"))
            );
        }
        if let Some(problem) = first_problem {
            let count = words::count(unreadable, "record");
            observer.note(&format!(
                "{count} could not be grouped; the first is {}",
                problem.explained()
            ));
        }
        if empty > 0 {
            let count = words::count(empty, "record");
            observer.note(&format!("{count} with no text went into no group"));
        }
        let pile = collector.finish();
        Ok(Self {
            layout,
            field,
            is_log,
            pile,
            records,
            empty,
            unreadable,
            numbers,
            kept,
        })
    }
}

fn looks_like_log(first: &[Record], field: &str) -> bool {
    let is_named_log = |record: &Record| {
        record
            .origin
            .file
            .split('.')
            .skip(1)
            .any(|part| part == "log")
    };
    let texts: Vec<_> = first
        .iter()
        .filter_map(|record| record.text(field).ok())
        .collect();
    first.first().is_some_and(is_named_log) || log::is_log(texts.iter().map(AsRef::as_ref))
}

/// A log's record that has its level in a field of its own gets it in front of its text.
fn text_of<'a>(record: &'a Record, field: &str, is_log: bool) -> Result<Cow<'a, str>> {
    let mut text = match record.text(field) {
        // The rest of a line with a bad byte still shows its pattern.
        Err(_)
            if is_log
                && record
                    .input
                    .as_text()
                    .is_some_and(|line| line.contains(['\u{FFFD}', '\0'])) =>
        {
            record.input.plain()
        }
        text => text?,
    };
    if is_log && text.contains('\u{A0}') {
        text = text.replace('\u{A0}', " ").into();
    }
    let level = record
        .fields
        .iter()
        .find(|(name, _)| is_log && Severity::is_key(name));
    Ok(match level {
        Some((_, level)) if !text.is_empty() => format!("level={} {text}", level.plain()).into(),
        _ => text,
    })
}

/// A line of it that cannot be read is an error, or its pattern would look new.
fn earlier_log(path: &Path, options: &Options, observer: &'static dyn Observer) -> Result<Log> {
    let inputs = Inputs {
        paths: vec![path.to_owned()],
        ..options.inputs.clone()
    };
    let (records, field) = open(&inputs, options, observer)?;
    let mut log = Log::default();
    for record in records.stream {
        let record = record?;
        let text =
            text_of(&record, &field, true).map_err(|problem| problem.context(&record.origin))?;
        log.add_earlier(&text);
    }
    Ok(log)
}

/// The records, and the field that holds their text.
pub fn open(
    inputs: &Inputs,
    options: &Options,
    observer: &'static dyn Observer,
) -> Result<(Records, String)> {
    let mut inputs = inputs.clone();
    if let Some(field) = &options.text {
        inputs.field_flag = Some("--text");
        return Ok((
            inputs.open(std::slice::from_ref(field), observer)?,
            field.clone(),
        ));
    }
    // With no field to read, a pipe or a file such as `syslog` holds lines.
    let says_nothing =
        |path: &Option<&Path>| path.is_none_or(|path| !path.is_dir() && path.extension().is_none());
    if inputs.worksheet.is_none() && inputs.files().iter().all(says_nothing) {
        inputs.format.get_or_insert(InputFormat::Lines);
    }
    let records = inputs.open(&[], observer)?;
    let is_default = |column: &String| column.trim().eq_ignore_ascii_case(DEFAULT_FIELD);
    let is_json_log = records.format == InputFormat::Jsonl
        && records.columns.iter().any(|name| Severity::is_key(name));
    let field = match &records.columns[..] {
        [only] => only.clone(),
        columns if columns.is_empty() || columns.iter().any(is_default) => DEFAULT_FIELD.to_owned(),
        _ if is_json_log && inputs.can_be_read_again() => {
            inputs.format = Some(InputFormat::Lines);
            return open(&inputs, options, observer);
        }
        columns => {
            let message = format!("{} has the columns {}", inputs.name(), words::list(columns));
            return Err(Error::usage(message).hint("name the one to group with --text"));
        }
    };
    Ok((records, field))
}
