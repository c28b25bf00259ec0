//! Reads the records into a pile, as texts or as a log.

use super::Method;
use super::command::{Options, Since};
use super::log::batch::Reading;
use super::log::tally::Side;
use super::log::{Log, read};
use super::pile::{Pile, Texts};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::words;
use crate::data::log::{self, Event};
use crate::data::records::{InputFormat, Inputs, Record, Records, Source, held_stdin};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The field that is read when none is named, and the one that a bare line is written under.
const DEFAULT_FIELD: &str = "text";
/// How many records are sampled to detect a log.
const FIRST_RECORDS: usize = 200;

/// What was read.
pub struct Input {
    /// Columns and format. The stream is consumed.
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
    /// With `wants_records`, each record's index into [`Pile::positions`].
    pub numbers: Vec<Option<u32>>,
    /// Each record without its `fields`, which would double its size. None are kept if they will be read again.
    pub kept: Vec<Record>,
    /// Whether Ctrl-C ended piped input.
    pub is_cut_short: bool,
}

impl Input {
    /// A folder of logs among the inputs is replaced by its files.
    pub fn read(options: &mut Options, observer: &'static dyn Observer) -> Result<Self> {
        let is_cut_short = options.inputs.reads_stdin() && held_stdin::hold()?;
        options.inputs.paths = with_logs_of_folders(&options.inputs.paths);
        let options = &*options;
        let (mut layout, field) = open(&options.inputs, options, observer)?;
        let mut stream = std::mem::replace(&mut layout.stream, Box::new(std::iter::empty()));
        let first: Vec<_> = stream.by_ref().take(FIRST_RECORDS).collect::<Result<_>>()?;
        let is_log = match options.method {
            Some(Method::Pattern) => true,
            Some(Method::Duplicates { .. }) => false,
            _ if layout.format == InputFormat::Jsonl => first
                .first()
                .is_some_and(|record| has_level(record) && is_event(record, options)),
            _ => layout.format == InputFormat::Lines && looks_like_log(&first, &field),
        };
        let pile = Pile {
            entries: Vec::new(),
            positions: Vec::new(),
        };
        let mut input = Self {
            layout,
            field,
            is_log,
            pile,
            records: 0,
            empty: 0,
            unreadable: 0,
            numbers: Vec::new(),
            kept: Vec::new(),
            is_cut_short,
        };
        let records = first.into_iter().map(Ok).chain(stream);
        if is_log {
            input.read_log(records, options, observer)?;
        } else {
            let (mut texts, mut numbers) = (Texts::default(), Vec::new());
            let is_read = input.each_text(records, options, observer, |record, text| {
                numbers.push(u32::try_from(texts.add(text, &record.origin)).ok())
            })?;
            input.number(&is_read, numbers);
            input.pile = texts.finish();
        }
        Ok(input)
    }

    fn read_log(
        &mut self,
        records: impl Iterator<Item = Result<Record>>,
        options: &Options,
        observer: &'static dyn Observer,
    ) -> Result<()> {
        let mut log = Log::default();
        let field = self.field.clone();
        let message_key = (self.layout.format != InputFormat::Lines).then_some(field.as_str());
        let mut reading = Reading {
            message_key,
            by: &options.by,
            side: Side::Now,
            earlier_until: None,
        };
        let mut records: Box<dyn Iterator<Item = Result<Record>>> = Box::new(records);
        match &options.since {
            Some(Since::Files(paths)) => {
                let inputs = Inputs {
                    paths: with_logs_of_folders(paths),
                    ..options.inputs.clone()
                };
                read_whole(
                    &mut log,
                    &inputs,
                    options,
                    Reading {
                        side: Side::Earlier,
                        ..reading
                    },
                    observer,
                )?;
            }
            Some(Since::Last(length)) => {
                drop(records);
                reading.earlier_until = Some(start_of_last(*length, options, reading, observer)?);
                records = open(&options.inputs, options, observer)?.0.stream;
            }
            None => {}
        }
        if is_plain_lines(&options.inputs, &self.layout) && !options.wants_records {
            drop(records);
            read_lines(&mut log, &options.inputs, reading)?;
        } else {
            let mut reader =
                read::RecordReader::new(reading, joins_traces(&options.inputs, &self.layout));
            let is_read = self.each_text(records, options, observer, |record, _| {
                reader.add(&mut log, record)
            })?;
            self.number(&is_read, reader.finish(&mut log));
        }
        self.records = log.records[Side::Now as usize] + self.empty + self.unreadable;
        if self.records == 0 {
            return Err(no_text(options));
        }
        self.pile = log.finish(options.since.is_some());
        let is_in_no_record = |name: &&String| {
            let mut patterns = self.pile.entries.iter().flat_map(|entry| &entry.pattern);
            patterns.all(|pattern| {
                pattern
                    .text
                    .split(' ')
                    .any(|pair| pair == format!("{name}=-"))
            })
        };
        match options.by.iter().find(is_in_no_record) {
            Some(name) => Err(
                Error::usage(format!("no record has a field `{name}`")).hint(
                    "name a field of the log; an access log has status, method, route and client",
                ),
            ),
            None => Ok(()),
        }
    }

    /// Calls `add` for each record with text. With `wants_records`, returns which records had text.
    fn each_text(
        &mut self,
        records: impl Iterator<Item = Result<Record>>,
        options: &Options,
        observer: &dyn Observer,
        mut add: impl FnMut(&Record, &str),
    ) -> Result<Vec<bool>> {
        let mut known: HashSet<_> = self.layout.columns.iter().cloned().collect();
        let (mut is_read, mut first_problem) = (Vec::new(), None);
        for record in records {
            let mut record = record?;
            self.records += 1;
            let unread = self.empty + self.unreadable;
            match record.text(&self.field) {
                Ok(text) if text.trim().is_empty() => self.empty += 1,
                Ok(text) => add(&record, &text),
                Err(_) if self.is_log && has_bad_bytes(&record) => add(&record, ""),
                Err(problem) => {
                    self.unreadable += 1;
                    first_problem.get_or_insert(problem.context(&record.origin));
                }
            }
            if options.wants_records {
                is_read.push(unread == self.empty + self.unreadable);
                record.add_names(&mut self.layout.columns, &mut known);
            }
            if options.wants_records && !options.reads_again(self.layout.format) {
                record.fields = Vec::new();
                self.kept.push(record);
            }
        }
        if self.records == self.empty + self.unreadable {
            return Err(first_problem.unwrap_or_else(|| no_text(options)));
        }
        if let Some(problem) = first_problem {
            let count = words::count(self.unreadable, "record");
            observer.note(&format!(
                "{count} could not be grouped; the first is {}",
                problem.explained()
            ));
        }
        if self.empty > 0 {
            observer.note(&format!(
                "{} with no text went into no group",
                words::count(self.empty, "record")
            ));
        }
        Ok(is_read)
    }

    /// Stores `numbers`, with `None` for each unread record.
    fn number(&mut self, is_read: &[bool], numbers: Vec<Option<u32>>) {
        let mut numbers = numbers.into_iter();
        self.numbers = is_read
            .iter()
            .map(|is_read| is_read.then(|| numbers.next()).flatten().flatten())
            .collect();
    }
}

fn no_text(options: &Options) -> Error {
    Error::input(format!("{} holds no text to group", options.inputs.name()))
        .hint("check the input, and --text")
}

/// Whether a line has invalid bytes. Its pattern is still usable.
fn has_bad_bytes(record: &Record) -> bool {
    record
        .input
        .as_text()
        .is_some_and(|line| line.contains(['\u{FFFD}', '\0']))
}

fn joins_traces(inputs: &Inputs, layout: &Records) -> bool {
    layout.format == InputFormat::Lines && inputs.split.flag().is_none()
}

fn is_plain_lines(inputs: &Inputs, layout: &Records) -> bool {
    joins_traces(inputs, layout)
        && inputs.can_be_read_again()
        && !inputs.has_folder()
        && inputs.converter.is_none()
}

fn read_lines(log: &mut Log, inputs: &Inputs, reading: Reading) -> Result<()> {
    inputs
        .files()
        .into_iter()
        .try_for_each(|path| read::lines(log, Source::open(path, inputs.encoding)?, reading))
}

/// Adds all records to `log`. An unreadable one is an error, or its pattern would look new.
fn read_whole(
    log: &mut Log,
    inputs: &Inputs,
    options: &Options,
    reading: Reading,
    observer: &'static dyn Observer,
) -> Result<()> {
    let (records, field) = open(inputs, options, observer)?;
    if is_plain_lines(inputs, &records) {
        return read_lines(log, inputs, reading);
    }
    let mut reader = read::RecordReader::new(reading, joins_traces(inputs, &records));
    for record in records.stream {
        let record = record?;
        match record.text(&field) {
            Err(problem) if !has_bad_bytes(&record) => return Err(problem.context(&record.origin)),
            _ => reader.add(log, &record),
        }
    }
    reader.finish(log);
    Ok(())
}

/// The second at which the last `length` of the log begins.
fn start_of_last(
    length: std::time::Duration,
    options: &Options,
    reading: Reading,
    observer: &'static dyn Observer,
) -> Result<i64> {
    let refused = |problem: &str| {
        Error::usage(format!("{} {problem}", options.inputs.name()))
            .hint("give --since a shorter time, or an earlier file")
    };
    if !options.inputs.can_be_read_again() {
        return Err(refused("can be read only once"));
    }
    let mut log = Log::default();
    read_whole(&mut log, &options.inputs, options, reading, observer)?;
    let (start, end) = log
        .span(Side::Now)
        .ok_or_else(|| refused("has no timestamps"))?;
    Some(end.saturating_sub_unsigned(length.as_secs()) + 1)
        .filter(|split| *split > start)
        .ok_or_else(|| {
            refused("covers no more time than --since, so there is nothing earlier to compare")
        })
}

fn is_log_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split(['.', '-'])
        .skip(1)
        .any(|part| matches!(part, "log" | "out" | "err"))
}

/// Expands each folder that holds only logs into its files. Other folders hold documents.
fn with_logs_of_folders(paths: &[PathBuf]) -> Vec<PathBuf> {
    let files = |path: &PathBuf| {
        let mut files: Vec<_> = std::fs::read_dir(path)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        files.retain(|file| {
            !file
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        });
        files.sort();
        if !files.is_empty() && files.iter().all(|file| is_log_name(file) && file.is_file()) {
            files
        } else {
            vec![path.clone()]
        }
    };
    paths.iter().flat_map(files).collect()
}

fn has_level(record: &Record) -> bool {
    let mut names = record.fields.iter().map(|(name, _)| name);
    names.any(|name| log::Severity::is_key(name) || name == "PRIORITY")
}

/// Whether a record has a time and a message. A ticket may have those too.
fn is_event(record: &Record, options: &Options) -> bool {
    let event = Event::parse(record.input.as_str(), options.text.as_deref());
    event.has_format && event.time.is_some()
}

/// Whether a record has a level, or is a container's line or a request.
fn is_log_record(record: &Record, options: &Options) -> bool {
    let has = |name| record.field(name).is_ok();
    has_level(record) || (has("stream") || has("status")) && is_event(record, options)
}

fn looks_like_log(first: &[Record], field: &str) -> bool {
    let is_named_log = |record: &Record| is_log_name(Path::new(&*record.origin.file));
    let texts: Vec<_> = first
        .iter()
        .filter_map(|record| record.text(field).ok())
        .collect();
    first.first().is_some_and(is_named_log) || log::is_log(texts.iter().map(AsRef::as_ref))
}

/// Opens the records, and names their text field.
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
    let says_nothing = |path: &Option<&Path>| {
        path.is_none_or(|path| {
            !path.is_dir()
                && matches!(
                    crate::base::files::extension(path).as_str(),
                    "" | "out" | "err"
                )
        })
    };
    if inputs.worksheet.is_none() && inputs.files().iter().all(says_nothing) {
        inputs.format.get_or_insert(InputFormat::Lines);
    }
    let mut records = inputs.open(&[], observer)?;
    let is_default = |column: &String| column.trim().eq_ignore_ascii_case(DEFAULT_FIELD);
    let mut stream =
        std::mem::replace(&mut records.stream, Box::new(std::iter::empty())).peekable();
    let is_json_log = records.format == InputFormat::Jsonl
        && stream.peek().is_some_and(|first| {
            first
                .as_ref()
                .is_ok_and(|first| is_log_record(first, options))
        });
    records.stream = Box::new(stream);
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
