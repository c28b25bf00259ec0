//! The groups, for a person.

use super::summary::{entries, examples, typical};
use crate::base::output::{Terminal, Tone, text};
use crate::base::words;
use crate::data::log::Severity;
use crate::jobs::group::command::Grouping;
use crate::jobs::group::log::since::Change;
use crate::jobs::group::pile::Pattern;
use crate::jobs::group::{Entry, Group, Method};

/// Room for the last line, a note and the next prompt.
const SPARE_ROWS: usize = 4;
/// A longer text is a dump that would fill the screen.
const LONGEST_LINE: usize = 2000;

/// The first `top` groups. By default a terminal gets as many as it can show, so that the first do not scroll away.
pub fn table(grouping: &Grouping, terminal: &Terminal, top: Option<usize>) -> String {
    let is_duplicates = matches!(grouping.method, Method::Duplicates { .. });
    let height = terminal.height.filter(|_| top.is_none() && !is_duplicates);
    let mut rows_left = height.map_or(usize::MAX, |height| height.saturating_sub(SPARE_ROWS));
    let largest = grouping.groups.iter().map(|group| group.count).max();
    let count_width = largest.unwrap_or(0).to_string().len();
    let mut table = String::new();
    let mut shown = 0;
    for group in grouping.groups.iter().take(top.unwrap_or(usize::MAX)) {
        let number_width = grouping.groups.len().to_string().len();
        let number = if grouping.method == Method::Pattern {
            format!("#{:<number_width$}  ", group.number)
        } else {
            String::new()
        };
        let count = terminal.paint(Tone::Quiet, &number)
            + &terminal.paint(Tone::Strong, &format!("{:count_width$}", group.count));
        let margin = " ".repeat(number.len() + count_width + 2);
        let lines = lines(
            grouping,
            group,
            terminal.width.saturating_sub(margin.len()).max(10),
        );
        let wrapped = |line: &String| (margin.len() + text::width(line)).div_ceil(terminal.width);
        let rows =
            wrapped(&console::strip_ansi_codes(&heading(grouping, group, terminal)).into_owned())
                .max(1)
                + lines.iter().map(wrapped).sum::<usize>();
        if rows > rows_left && shown > 0 {
            break;
        }
        rows_left = rows_left.saturating_sub(rows);
        shown += 1;
        table += &format!("{count}  {}\n", heading(grouping, group, terminal));
        table.extend(lines.iter().map(|line| format!("{margin}{line}\n")));
    }
    table + &terminal.paint(Tone::Quiet, &totals(grouping, shown)) + "\n"
}

fn heading(grouping: &Grouping, group: &Group, terminal: &Terminal) -> String {
    let typical = typical(grouping, group);
    let mut parts = Vec::new();
    if let Some(severity) = typical.severity() {
        let tone = match severity {
            Severity::Fatal | Severity::Error => Tone::Bad,
            Severity::Warning => Tone::Doubt,
            Severity::Info | Severity::Debug => Tone::Quiet,
        };
        parts.push(terminal.paint(tone, severity.name()));
    }
    match &typical.pattern {
        Some(pattern) if grouping.method == Method::Pattern => {
            parts.extend(
                (!pattern.chart.is_empty())
                    .then(|| terminal.paint(Tone::Accent, &text::sparkline(&pattern.chart))),
            );
            parts.push(text::one_line(&words::clip(
                pattern.text.trim_start_matches("<*> "),
                LONGEST_LINE,
            )));
        }
        _ => {
            parts.push(terminal.paint(Tone::Accent, &text::one_line(&group.name)));
            parts.push(terminal.paint(Tone::Quiet, &share(group.count, grouping.input.records)));
        }
    }
    if group.is_mixed {
        parts.push(terminal.paint(Tone::Doubt, "mixed"));
    }
    parts.join("  ")
}

/// The lines under a pattern: its changes, root cause, commonest values, and for an error an example.
fn details(entry: &Entry, room: usize) -> Vec<String> {
    const SHOWN: usize = 3;
    let Some(pattern) = &entry.pattern else {
        return Vec::new();
    };
    let changes: Vec<_> = pattern
        .changes
        .iter()
        .map(|change| in_words(change, pattern))
        .collect();
    let place = |(name, values): &(String, Vec<(String, usize)>)| {
        let counted: Vec<_> = values
            .iter()
            .take(SHOWN)
            .map(|(value, count)| format!("{value} ({count})"))
            .collect();
        format!("{name}: {}", counted.join(", "))
    };
    let places: Vec<_> = pattern.values.iter().take(SHOWN).map(place).collect();
    let example = entry
        .text
        .lines()
        .next()
        .filter(|_| pattern.severity >= Some(Severity::Error) && !pattern.is_exact);
    let cause = pattern
        .cause
        .as_ref()
        .map(|cause| format!("caused by {cause}"));
    let lines = [
        changes.join("; "),
        example.unwrap_or_default().to_owned(),
        cause.unwrap_or_default(),
    ];
    let lines = lines
        .into_iter()
        .chain([text::fit(&places.join("; "), room)])
        .filter(|line| !line.trim().is_empty());
    lines
        .map(|line| text::one_line(&words::clip(line.trim_end(), LONGEST_LINE)))
        .collect()
}

fn in_words(change: &Change, pattern: &Pattern) -> String {
    match change {
        Change::New => pattern
            .first_time
            .as_ref()
            .map_or("new".into(), |time| format!("new, from {time}")),
        Change::Grew { times } => format!("{times} times as frequent, was {}", pattern.earlier),
        Change::NewValue {
            place,
            value,
            count,
        } => format!("{place} is now {value} ({count})"),
        Change::Slower { times } => format!("{times} times slower"),
        Change::Stopped => format!("stopped, was {}", pattern.earlier),
    }
}

fn share(count: usize, total: usize) -> String {
    match (100.0 * count as f64 / total as f64).round() {
        0.0 => "<1%".to_owned(),
        percent => format!("{percent}%"),
    }
}

fn lines(grouping: &Grouping, group: &Group, room: usize) -> Vec<String> {
    let whole = |entry: &Entry| text::one_line(&words::clip(entry.text.trim(), LONGEST_LINE));
    let wording = |entry: &Entry| match entry.count {
        1 => text::one_line(&format!("{}  {}", entry.origin, entry.text)),
        count => text::one_line(&format!(
            "{} and {} more  {}",
            entry.origin,
            count - 1,
            entry.text
        )),
    };
    let example = |entry: &Entry| match entry.pattern {
        Some(_) => whole(entry),
        None => text::fit(entry.gist.trim(), room).trim_end().to_owned(),
    };
    match grouping.method {
        Method::Pattern => details(typical(grouping, group), room),
        Method::Duplicates { .. } => entries(grouping, group).map(wording).collect(),
        _ => examples(grouping, group).map(example).collect(),
    }
}

fn totals(grouping: &Grouping, shown: usize) -> String {
    let records = words::count(grouping.input.records, "record");
    let groups = grouping.groups.len();
    let totals = match grouping.method {
        Method::Pattern if grouping.options.since.is_some() => {
            let patterns = words::count(grouping.input.pile.entries.len(), "pattern");
            format!("{records} in {patterns}; changed: {groups}")
        }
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
    };
    if shown == groups {
        return totals;
    }
    format!("{totals}; {shown} shown, and --top {groups} shows all")
}
