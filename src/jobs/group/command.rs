//! `jev group`: reads every record, and sorts their texts into groups.

use super::{Group, Method, Pile};
use crate::base::error::{Error, Result};
use crate::base::observer::Observer;
use crate::base::settings::Settings;
use crate::base::words;
use crate::data::records::{InputFormat, Inputs, Record, Records};
use crate::engine::Context;
use crate::jobs::group;
use crate::models::{CachedEmbedder, EncoderModel};
use std::collections::HashSet;

/// The field that is read when none is named, and the one that a bare line is written under.
pub const DEFAULT_FIELD: &str = "text";

pub struct Options {
    pub inputs: Inputs,
    /// The field, path or join to read.
    pub text: Option<String>,
    /// By default, a simple log is grouped by pattern and anything else by meaning.
    pub method: Option<Method>,
    pub encoder: EncoderModel,
    /// Whether [`Grouping::each`] will be called. Otherwise only the first text of each pattern is kept.
    pub keeps_records: bool,
}

pub struct Grouping {
    pub method: Method,
    /// Largest first.
    pub groups: Vec<Group>,
    pub input: Input,
}

/// What was read.
pub struct Input {
    /// Its columns and format. The stream is spent.
    pub layout: Records,
    /// The field that held the text.
    pub field: String,
    pub pile: Pile,
    /// How many records have no text.
    pub empty: usize,
    /// How many records could not be read.
    pub unreadable: usize,
    /// Each record without its `fields`, which would double its size, and with its entry in the pile.
    kept: Vec<(Record, Option<usize>)>,
}

pub fn run(context: &Context, options: Options) -> Result<Grouping> {
    let observer = context.observer;
    let input = Input::read(&options, observer)?;
    let method = options
        .method
        .unwrap_or_else(|| input.natural_method(observer));
    let embedder = || {
        let settings = Settings::without_keys(&context.flags)?;
        Ok(CachedEmbedder::new(options.encoder, &settings, observer))
    };
    let groups = group::sort(&input.pile, method, embedder, observer)?;
    if let Method::Meaning {
        groups: Some(wanted),
    } = method
        && groups.len() < wanted
    {
        let found = words::count(groups.len(), "group");
        observer.note(&format!(
            "the texts differ enough for only {found}, not {wanted}"
        ));
    }
    Ok(Grouping {
        method,
        groups,
        input,
    })
}

impl Grouping {
    /// How many records were read.
    pub fn records(&self) -> usize {
        self.input.pile.texts + self.input.empty + self.input.unreadable
    }

    /// Every record in the input's order, with its group. Of a search for duplicates, only those that have one.
    pub fn each(&self) -> impl Iterator<Item = (Record, Option<&Group>)> {
        let mut group_of = vec![None; self.input.pile.entries.len()];
        for group in &self.groups {
            for entry in &group.entries {
                group_of[*entry] = Some(group);
            }
        }
        self.input.kept.iter().filter_map(move |(record, entry)| {
            let group = entry.and_then(|entry| group_of[entry]);
            if group.is_none() && matches!(self.method, Method::Duplicates { .. }) {
                return None;
            }
            let mut record = record.clone();
            record.fields = record.input.fields().unwrap_or_default();
            Some((record, group))
        })
    }
}

impl Input {
    fn read(options: &Options, observer: &'static dyn Observer) -> Result<Self> {
        let (mut layout, field) = open(options, observer)?;
        let stream = std::mem::replace(&mut layout.stream, Box::new(std::iter::empty()));
        let mut known: HashSet<_> = layout.columns.iter().cloned().collect();
        let mut input = Self {
            layout,
            field,
            pile: Pile::default(),
            empty: 0,
            unreadable: 0,
            kept: Vec::new(),
        };
        let mut first_problem = None;
        for record in stream {
            let mut record = record?;
            let entry = input.add(&record).unwrap_or_else(|problem| {
                input.unreadable += 1;
                first_problem.get_or_insert(problem.context(&record.origin));
                None
            });
            if options.keeps_records {
                record.add_names(&mut input.layout.columns, &mut known);
                record.fields = Vec::new();
                input.kept.push((record, entry));
            }
        }
        if input.pile.texts == 0 {
            let message = format!("{} holds no text to group", options.inputs.name());
            return Err(
                first_problem.unwrap_or(Error::input(message).hint("check the input, and --text"))
            );
        }
        if let Some(problem) = first_problem {
            let count = words::count(input.unreadable, "record");
            observer.note(&format!(
                "{count} could not be grouped; the first is {}",
                problem.explained()
            ));
        }
        if input.empty > 0 {
            let count = words::count(input.empty, "record");
            observer.note(&format!("{count} with no text went into no group"));
        }
        Ok(input)
    }

    /// Gives the record's entry in the pile, unless it has no text.
    fn add(&mut self, record: &Record) -> Result<Option<usize>> {
        let text = record.text(&self.field)?;
        if text.trim().is_empty() {
            self.empty += 1;
            return Ok(None);
        }
        Ok(Some(self.pile.add(&text, &record.origin)))
    }

    fn natural_method(&self, observer: &dyn Observer) -> Method {
        if self.layout.format == InputFormat::Lines && self.pile.is_simple_log() {
            observer.note(
                "this is a log, so it is grouped by pattern; --by-meaning merges like patterns",
            );
            Method::Pattern
        } else {
            Method::Meaning { groups: None }
        }
    }
}

/// The records, and the field that holds their text.
fn open(options: &Options, observer: &'static dyn Observer) -> Result<(Records, String)> {
    let mut inputs = options.inputs.clone();
    if let Some(field) = &options.text {
        inputs.field_flag = Some("--text");
        return Ok((
            inputs.open(std::slice::from_ref(field), observer)?,
            field.clone(),
        ));
    }
    // With no field to read, a pipe or a file such as `syslog` holds lines.
    let says_nothing = |path: &Option<&std::path::Path>| {
        path.is_none_or(|path| !path.is_dir() && path.extension().is_none())
    };
    if inputs.worksheet.is_none() && inputs.files().iter().all(says_nothing) {
        inputs.format.get_or_insert(InputFormat::Lines);
    }
    let records = inputs.open(&[], observer)?;
    let has_default = records
        .columns
        .iter()
        .any(|column| column.trim().eq_ignore_ascii_case(DEFAULT_FIELD));
    let field = match &records.columns[..] {
        [only] => only.clone(),
        columns if columns.is_empty() || has_default => DEFAULT_FIELD.to_owned(),
        columns => {
            let message = format!("{} has the columns {}", inputs.name(), words::list(columns));
            return Err(Error::usage(message).hint("name the one to group with --text"));
        }
    };
    Ok((records, field))
}
