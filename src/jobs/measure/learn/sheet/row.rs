//! One row of the sheet: the person's text and label, and what an earlier run added.

use super::categories::key;
use super::mark::Mark;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::words;
use crate::data::records::{Record, same_name};
use crate::jobs::measure::labels::{Exported, includes_column, refuse_joined, tags};
use crate::jobs::measure::learn::task::{Role, prose};

/// What the added columns put after the label column's name.
const SUFFIXES: [&str; 5] = ["_jev", "_probability", "_status", "_next", "_mark"];
/// What people and programs put in a cell that has no label yet.
const PLACEHOLDERS: [&str; 10] = [
    "-", "?", "??", "na", "n/a", "#n/a", "nan", "null", "tbd", "todo",
];

/// Where a row's final label comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Given,
    Sure,
    Unsure,
    Unreadable,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Sure => "sure",
            Self::Unsure => "unsure",
            Self::Unreadable => "unreadable",
        }
    }

    fn named(name: &str) -> Option<Self> {
        let all = [Self::Given, Self::Sure, Self::Unsure, Self::Unreadable];
        all.into_iter()
            .find(|status| name.eq_ignore_ascii_case(status.name()))
    }
}

/// The names of the columns that matter.
pub struct Columns {
    /// One column, or several joined with commas.
    pub text: String,
    pub label: String,
    /// The answer, its probability, the status, the place among the rows to label, and the mark.
    pub added: [String; 5],
    /// Whether a cell holds any number of labels.
    pub has_tags: bool,
    /// The values that mean no label. If there are none, the usual placeholders do.
    pub blanks: Vec<String>,
    /// The column that the shares are broken down by.
    pub by: Option<String>,
}

impl Columns {
    pub fn of(text: &str, label: &str) -> Self {
        Self {
            text: text.to_owned(),
            label: label.to_owned(),
            added: SUFFIXES.map(|suffix| format!("{}{suffix}", label.trim())),
            has_tags: false,
            blanks: Vec::new(),
            by: None,
        }
    }

    /// `header` is the input's. The label column is named as it is spelled there.
    pub fn new(text: &str, label: &str, header: &[String]) -> Result<Self> {
        let exact = header.iter().find(|name| *name == label);
        let alike = || header.iter().find(|name| same_name(name, label));
        let label = exact.or_else(alike).map_or(label, String::as_str);
        refuse_joined(label, header)?;
        let columns = Self::of(text, label);
        let is_read = |name: &&String| includes_column(text, name);
        if let Some(name) = columns.added.iter().chain([&columns.label]).find(is_read) {
            let message = format!("--text includes `{name}`, which would give the label away");
            return Err(Error::usage(message).hint("leave it out of --text"));
        }
        let has = |name: &String| header.iter().any(|column| same_name(column, name));
        let [answer, others @ ..] = &columns.added;
        if let Some(own) = others.iter().find(|name| has(name))
            && !has(answer)
        {
            let message = format!("there is a column `{own}` already, and jev would replace it");
            return Err(Error::input(message).hint("rename it, or delete it if jev added it"));
        }
        Ok(columns)
    }

    /// The added columns that are written.
    pub fn written(&self, with_next: bool) -> impl Iterator<Item = &String> {
        let [.., next, _] = &self.added;
        self.added
            .iter()
            .filter(move |name| with_next || *name != next)
    }

    /// Whether jev adds, and so refreshes, a column of this name.
    pub fn is_added(&self, name: &str) -> bool {
        self.added.iter().any(|added| same_name(added, name))
    }

    /// The record's role, from the cells that an earlier run added.
    pub fn role(&self, record: &Record) -> Result<Role> {
        let [answer, _, status, next, mark] = &self.added;
        if cell(record, answer).is_none() && cell(record, mark).is_none() {
            return Ok(Role::Fair);
        }
        let was_answered = cell(record, answer).is_some()
            && own_cell(record, status, Status::named)?
                .is_some_and(|status| status != Status::Given);
        Ok(
            match own_cell(record, mark, Mark::parse)?
                .unwrap_or_default()
                .role
            {
                Role::Fair if was_answered || cell(record, next).is_some() => Role::Picked,
                role => role,
            },
        )
    }

    /// The categories or tags in a cell, or `None` if blank.
    pub fn labels(&self, field: &Json) -> Result<Option<Vec<String>>> {
        if self.has_tags {
            return Ok(tags(field));
        }
        let names = Exported::read(field).names;
        if names.len() > 1 {
            let message = format!("a row takes one label, not {}", words::list(&names));
            return Err(Error::input(message).hint("keep one, or add --tags"));
        }
        Ok(Some(names).filter(|names| !names.is_empty()))
    }

    fn means_blank(&self, cell: &str) -> bool {
        match &self.blanks[..] {
            [] => PLACEHOLDERS.contains(&key(cell).as_str()),
            blanks => blanks.iter().any(|blank| key(blank) == key(cell)),
        }
    }
}

#[derive(Default)]
pub struct Row {
    pub line: u64,
    /// Its place among the rows, from 0.
    pub position: usize,
    /// Empty if the row has none.
    pub text: String,
    /// Its value in the `--by` column.
    pub group: String,
    /// One category, or any number of tags.
    pub label: Option<Vec<String>>,
    /// Whether the label was given in the terminal, and is not in the file yet.
    pub is_typed: bool,
    /// The label cell's text, if it means no label.
    pub placeholder: Option<String>,
    pub role: Role,
    pub mark: Option<Mark>,
    pub earlier: Option<Earlier>,
    /// Why it cannot be read. It then has no text.
    pub problem: Option<Error>,
}

/// The cells that an earlier run added, as they are now.
pub struct Earlier {
    pub answer: String,
    pub probability: Option<f64>,
    pub status: Option<Status>,
}

impl Row {
    pub fn read(record: &Record, position: usize, columns: &Columns) -> Result<Self> {
        let place = |error: Error| error.context(&record.origin);
        if let Some(problem) = &record.problem {
            return Ok(Self {
                line: record.origin.line,
                position,
                problem: Some(place(problem.clone())),
                ..Self::default()
            });
        }
        let [answer, probability, status, next, mark] = &columns.added;
        let probability = own_cell(record, probability, read_probability)?;
        let status = own_cell(record, status, Status::named)?;
        own_cell(record, next, |text| text.parse::<f64>().ok())?;
        let earlier = cell(record, answer).map(|answer| Earlier {
            answer,
            probability,
            status,
        });
        let placeholder = cell(record, &columns.label).filter(|cell| columns.means_blank(cell));
        let label = match record.value(&columns.label) {
            Ok(field) if placeholder.is_none() => columns.labels(field).map_err(place)?,
            _ => None,
        };
        let text = record.value(&columns.text).map(prose).unwrap_or_default();
        Ok(Self {
            line: record.origin.line,
            position,
            text,
            label,
            earlier,
            group: columns
                .by
                .as_ref()
                .and_then(|by| cell(record, by))
                .unwrap_or_default(),
            is_typed: false,
            problem: None,
            placeholder,
            role: columns.role(record)?,
            mark: own_cell(record, mark, Mark::parse)?,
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

/// Parses one of jev's cells. Fails if `read` cannot: a user typed it, and it would be overwritten.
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
