//! The groups, as JSON and as rows of a table.

use crate::base::output::text;
use crate::data::log::Severity;
use crate::data::tables::Cell;
use crate::jobs::group::command::Grouping;
use crate::jobs::group::log::since::Change;
use crate::jobs::group::{Entry, Group, Method};
use serde::Serialize;

const EXAMPLES: usize = 3;
pub const HEADER: [&str; 4] = ["group", "count", "words", "typical"];

#[derive(Serialize)]
struct Summary<'a> {
    by: &'static str,
    records: usize,
    empty: usize,
    unreadable: usize,
    groups: Vec<GroupJson<'a>>,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    group: &'a str,
    number: usize,
    count: usize,
    words: &'a [String],
    typical: EntryJson<'a>,
    #[serde(flatten)]
    pattern: Option<PatternJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mixed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    examples: Option<Vec<EntryJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wordings: Option<Vec<EntryJson<'a>>>,
}

#[derive(Serialize)]
struct PatternJson<'a> {
    pattern: &'a str,
    severity: Option<&'static str>,
    first_time: Option<&'a str>,
    last_time: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    earlier: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    changes: &'a [Change],
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
    #[serde(skip_serializing_if = "serde_json::Map::is_empty")]
    values: serde_json::Map<String, serde_json::Value>,
}

#[derive(Serialize)]
struct EntryJson<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    line: u64,
    text: &'a str,
}

impl<'a> From<&'a Entry> for EntryJson<'a> {
    fn from(entry: &'a Entry) -> Self {
        Self {
            file: &entry.origin.file,
            sheet: entry.origin.sheet.as_deref(),
            line: entry.origin.line,
            text: &entry.text,
        }
    }
}

pub(super) fn entries<'a>(
    grouping: &'a Grouping,
    group: &'a Group,
) -> impl Iterator<Item = &'a Entry> {
    group
        .entries
        .iter()
        .map(|entry| &grouping.input.pile.entries[*entry])
}

pub(super) fn typical<'a>(grouping: &'a Grouping, group: &Group) -> &'a Entry {
    &grouping.input.pile.entries[group.entries[0]]
}

/// The most typical entry and some less typical ones, to show the group's range.
pub(super) fn examples<'a>(
    grouping: &'a Grouping,
    group: &'a Group,
) -> impl Iterator<Item = &'a Entry> {
    let step = (group.entries.len() / EXAMPLES).max(1);
    entries(grouping, group).step_by(step).take(EXAMPLES)
}

/// The first `top` groups as JSON.
pub fn json(grouping: &Grouping, top: usize) -> String {
    let mut groups = Vec::new();
    for group in grouping.groups.iter().take(top) {
        let typical = typical(grouping, group);
        let mut json = GroupJson {
            group: &group.name,
            number: group.number,
            count: group.count,
            words: &group.words,
            typical: typical.into(),
            pattern: None,
            mixed: None,
            examples: None,
            wordings: None,
        };
        match grouping.method {
            Method::Pattern => {
                json.pattern = typical.pattern.as_ref().map(|pattern| PatternJson {
                    pattern: &pattern.text,
                    severity: pattern.severity.map(Severity::name),
                    first_time: pattern.first_time.as_deref(),
                    last_time: pattern.last_time.as_deref(),
                    earlier: grouping.options.since.is_some().then_some(pattern.earlier),
                    changes: &pattern.changes,
                    cause: pattern.cause.as_deref(),
                    values: pattern
                        .values
                        .iter()
                        .map(|(place, values)| (place.clone(), values.iter().cloned().collect()))
                        .collect(),
                });
            }
            Method::Duplicates { .. } => {
                json.wordings = Some(entries(grouping, group).map(Into::into).collect())
            }
            Method::Meaning { .. } => {
                json.mixed = Some(group.is_mixed);
                json.examples = Some(examples(grouping, group).map(Into::into).collect());
            }
        }
        groups.push(json);
    }
    text::json(&Summary {
        by: match grouping.method {
            Method::Pattern => "pattern",
            Method::Meaning { .. } => "meaning",
            Method::Duplicates { .. } => "duplicates",
        },
        records: grouping.input.records,
        empty: grouping.input.empty,
        unreadable: grouping.input.unreadable,
        groups,
    })
}

/// A row for each group, under [`HEADER`].
pub fn rows(grouping: &Grouping) -> impl Iterator<Item = Vec<Cell>> {
    grouping.groups.iter().map(|group| {
        vec![
            group.name.as_str().into(),
            (group.count as u64).into(),
            group.words.join(" ").into(),
            typical(grouping, group).text.as_str().into(),
        ]
    })
}
