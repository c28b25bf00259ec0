//! One row of the sheet: the person's text and label, and what an earlier run added.

use crate::base::error::{Error, Result};
use crate::base::words;
use crate::data::labels::{Exported, includes_column};
use crate::data::records::Record;
use crate::jobs::learn::task::prose;
use crate::question::system_one::Json;

/// What the added columns put after the label column's name.
const SUFFIXES: [&str; 4] = ["_jev", "_probability", "_status", "_next"];

/// Where a row's final label comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Given,
    Sure,
    Unsure,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Sure => "sure",
            Self::Unsure => "unsure",
        }
    }

    fn named(name: &str) -> Option<Self> {
        let all = [Self::Given, Self::Sure, Self::Unsure];
        all.into_iter()
            .find(|status| name.eq_ignore_ascii_case(status.name()))
    }
}

/// The names of the columns that matter.
pub struct Columns {
    /// One column, or several joined with commas.
    pub text: String,
    pub label: String,
    /// The answer, its probability, the status, and the place in `--next`.
    pub added: [String; 4],
}

impl Columns {
    /// `header` is the input's. The label column is named as it is spelled there.
    pub fn new(text: &str, label: &str, header: &[String]) -> Result<Self> {
        let exact = header.iter().find(|name| *name == label);
        let alike = || header.iter().find(|name| same_name(name, label));
        let label = exact.or_else(alike).map_or(label, String::as_str);
        let columns = Self {
            text: text.to_owned(),
            label: label.to_owned(),
            added: SUFFIXES.map(|suffix| format!("{}{suffix}", label.trim())),
        };
        let is_read = |name: &&String| includes_column(text, name);
        if let Some(name) = columns.added.iter().chain([&columns.label]).find(is_read) {
            let message = format!("--text takes in `{name}`, which would give the label away");
            return Err(Error::usage(message).hint("leave it out of --text"));
        }
        let has = |name: &String| header.iter().any(|column| same_name(column, name));
        let [answer, probability, status, next] = &columns.added;
        if let Some(own) = [probability, status, next]
            .into_iter()
            .find(|name| has(name))
            && !has(answer)
        {
            let message = format!("there is a column `{own}` already, and jev would replace it");
            return Err(Error::input(message).hint("rename it, or delete it if jev added it"));
        }
        Ok(columns)
    }

    /// Whether jev adds, and so refreshes, a column of this name.
    pub fn is_added(&self, name: &str) -> bool {
        self.added.iter().any(|added| same_name(added, name))
    }
}

fn same_name(left: &str, right: &str) -> bool {
    left.trim().to_lowercase() == right.trim().to_lowercase()
}

pub struct Row {
    pub line: u64,
    /// Its place among the rows, from 0.
    pub position: usize,
    /// Empty if the row has none.
    pub text: String,
    pub label: Option<String>,
    pub earlier: Option<Earlier>,
    /// Whether an earlier `--next` marked it.
    pub was_suggested: bool,
}

/// The cells that an earlier run added, as they are now.
pub struct Earlier {
    pub answer: String,
    pub probability: Option<f64>,
    pub status: Option<Status>,
}

impl Row {
    /// A row that cannot be read is an error, since it could not be written back as it was.
    pub fn read(record: &Record, position: usize, columns: &Columns) -> Result<Self> {
        let place = |error: Error| error.context(&record.origin);
        if let Some(problem) = &record.problem {
            return Err(place(problem.clone()));
        }
        let [answer, probability, status, next] = &columns.added;
        let probability = own_cell(record, probability, read_probability)?;
        let status = own_cell(record, status, Status::named)?;
        let next = own_cell(record, next, |text| text.parse::<f64>().ok())?;
        let earlier = cell(record, answer).map(|answer| Earlier {
            answer,
            probability,
            status,
        });
        let label = match record.value(&columns.label) {
            Ok(field) => one_label(field).map_err(place)?,
            Err(_) => None,
        };
        let text = record.value(&columns.text).map(prose).unwrap_or_default();
        Ok(Self {
            line: record.origin.line,
            position,
            text,
            label,
            earlier,
            was_suggested: next.is_some(),
        })
    }
}

fn cell(record: &Record, column: &str) -> Option<String> {
    let value = record
        .field(column)
        .ok()
        .filter(|value| !value.is_blank())?;
    Some(value.plain().trim().to_owned())
}

/// A cell that only jev fills. What `read` cannot make out is a person's, and refreshing the column would lose it.
fn own_cell<T>(record: &Record, column: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(text) = cell(record, column) else {
        return Ok(None);
    };
    let value = read(&text).ok_or_else(|| {
        let text = words::clip(&text, 60);
        Error::input(format!(
            "`{column}` holds `{text}`, which jev would replace"
        ))
        .context(&record.origin)
        .hint("move it to a column of your own, and empty the cell")
    })?;
    Ok(Some(value))
}

/// A spreadsheet may save 0.97 as `0,97` or as `97%`.
fn read_probability(text: &str) -> Option<f64> {
    let text = text.replace(',', ".");
    match text.strip_suffix('%') {
        Some(percent) => Some(percent.trim().parse::<f64>().ok()? / 100.0),
        None => text.parse().ok(),
    }
}

fn one_label(field: &Json) -> Result<Option<String>> {
    let mut names = Exported::read(field).names;
    if names.len() > 1 {
        let message = format!("a row takes one label, not {}", words::list(&names));
        return Err(Error::input(message).hint("keep one, or give each tag a yes/no column"));
    }
    Ok(names.pop())
}
