//! The groups, largest first: as JSON, as rows of a table, and for a person.

use crate::base::output::{Terminal, Tone, text};
use crate::base::words;
use crate::data::tables::Cell;
use crate::jobs::group::command::Grouping;
use crate::jobs::group::{Entry, Group, Method};
use serde::Serialize;

/// How many of a duplicate's wordings a person is shown.
const WORDINGS_SHOWN: usize = 4;
const INDENT: usize = 2;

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
    count: usize,
    words: &'a [String],
    typical: EntryJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wordings: Option<Vec<EntryJson<'a>>>,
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

fn entries<'a>(grouping: &'a Grouping, group: &'a Group) -> impl Iterator<Item = &'a Entry> {
    group
        .entries
        .iter()
        .map(|entry| &grouping.input.pile.entries[*entry])
}

fn typical<'a>(grouping: &'a Grouping, group: &Group) -> &'a Entry {
    &grouping.input.pile.entries[group.entries[0]]
}

pub fn json(grouping: &Grouping) -> String {
    let mut groups = Vec::new();
    for group in &grouping.groups {
        let typical = typical(grouping, group);
        let (mut pattern, mut wordings) = (None, None);
        match grouping.method {
            Method::Pattern => pattern = Some(typical.pattern()),
            Method::Duplicates { .. } => {
                wordings = Some(entries(grouping, group).map(Into::into).collect())
            }
            Method::Meaning { .. } => {}
        }
        groups.push(GroupJson {
            group: &group.name,
            count: group.count,
            words: &group.words,
            typical: typical.into(),
            pattern,
            wordings,
        });
    }
    text::json(&Summary {
        by: match grouping.method {
            Method::Pattern => "pattern",
            Method::Meaning { .. } => "meaning",
            Method::Duplicates { .. } => "duplicates",
        },
        records: grouping.records(),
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

/// Each group's count, share and words, with its typical text beneath.
pub fn table(grouping: &Grouping, terminal: &Terminal) -> String {
    let count_width = grouping
        .groups
        .first()
        .map_or(0, |largest| largest.count.to_string().len());
    let margin = " ".repeat(count_width + INDENT + "100%".len() + INDENT);
    let fit = |line: &str| {
        let room = terminal.width.saturating_sub(margin.len()).max(10);
        text::fit(line.trim(), room).trim_end().to_owned()
    };
    let mut table = String::new();
    for group in &grouping.groups {
        let count = terminal.paint(Tone::Strong, &format!("{:count_width$}", group.count));
        let share = terminal.paint(
            Tone::Quiet,
            &format!("{:>4}", share(group.count, grouping.records())),
        );
        let title = match grouping.method {
            Method::Pattern => typical(grouping, group).pattern(),
            _ if group.words.is_empty() => group.name.clone(),
            _ => group.words.join(", "),
        };
        table += &format!(
            "{count}  {share}  {}\n",
            terminal.paint(Tone::Accent, &fit(&title))
        );
        for line in examples(grouping, group) {
            table += &format!("{margin}{}\n", fit(&line));
        }
    }
    table + &terminal.paint(Tone::Quiet, &headline(grouping)) + "\n"
}

fn share(count: usize, total: usize) -> String {
    match (100.0 * count as f64 / total as f64).round() {
        0.0 => "<1%".to_owned(),
        percent => format!("{percent}%"),
    }
}

fn examples(grouping: &Grouping, group: &Group) -> Vec<String> {
    if !matches!(grouping.method, Method::Duplicates { .. }) {
        return vec![typical(grouping, group).text.clone()];
    }
    let wording = |entry: &Entry| match entry.count {
        1 => format!("{}  {}", entry.origin, entry.text),
        count => format!("{} and {} more  {}", entry.origin, count - 1, entry.text),
    };
    let mut lines: Vec<_> = entries(grouping, group)
        .take(WORDINGS_SHOWN)
        .map(wording)
        .collect();
    if group.entries.len() > WORDINGS_SHOWN {
        lines.push(format!(
            "and {}",
            words::count(group.entries.len() - WORDINGS_SHOWN, "other wording")
        ));
    }
    lines
}

fn headline(grouping: &Grouping) -> String {
    let records = words::count(grouping.records(), "record");
    let groups = grouping.groups.len();
    match grouping.method {
        Method::Pattern => format!("{records} in {}", words::count(groups, "pattern")),
        Method::Meaning { .. } => format!("{records} in {}", words::count(groups, "group")),
        Method::Duplicates { .. } if groups == 0 => format!("no duplicates in {records}"),
        Method::Duplicates { .. } => {
            let repeated: usize = grouping.groups.iter().map(|group| group.count).sum();
            format!(
                "{repeated} of {records} are duplicates, in {}",
                words::count(groups, "group")
            )
        }
    }
}
