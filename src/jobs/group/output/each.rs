//! Every record with a `group` field after its own, in a form that `jev label` can read.

use crate::base::output::{Terminal, Tone, text};
use crate::data::records::Record;
use crate::data::tables::{Cell, InputColumns, TableFormat};
use crate::jobs::group::Group;
use crate::jobs::group::command::Grouping;
use crate::question::system_one::Json;

const FIELD: &str = "group";
const MOST_NAME_COLUMNS: usize = 32;

/// The columns, and each record with its row.
pub fn rows(
    grouping: &Grouping,
    format: TableFormat,
) -> (InputColumns, impl Iterator<Item = (Record, Vec<Cell>)>) {
    let columns = || {
        InputColumns::of(&grouping.input.layout, &[FIELD.to_owned()])
            .with_lines_in(std::slice::from_ref(&grouping.input.field))
    };
    let own = columns();
    let rows = grouping.each().map(move |(record, group)| {
        let mut cells = own.cells(&record);
        cells.push(group.map(|group| group.name.as_str()).into());
        (record, format.for_reading_back(cells))
    });
    (columns(), rows)
}

/// One flat object a line.
pub fn json_lines(grouping: &Grouping) -> impl Iterator<Item = String> {
    let line = |(record, group)| text::json(&object(record, &grouping.input.field, group));
    grouping.each().map(line)
}

fn object(record: Record, text_field: &str, group: Option<&Group>) -> Json {
    let mut fields = record.fields;
    if fields.is_empty() {
        fields.push((text_field.to_owned(), record.input));
    }
    // As in a table, the input's own field of that name gives way.
    let mut free_name = FIELD.to_owned();
    while fields.iter().any(|(name, _)| *name == free_name) {
        free_name.insert_str(0, "input_");
    }
    for (name, _) in fields.iter_mut().filter(|(name, _)| name == FIELD) {
        name.clone_from(&free_name);
    }
    let name = group.map_or_else(Json::null, |group| Json::text(&group.name));
    fields.push((FIELD.to_owned(), name));
    Json::object(fields)
}

/// For a person: each record's line, group and text.
pub fn table(grouping: &Grouping, terminal: Terminal) -> impl Iterator<Item = String> {
    let widest = grouping
        .groups
        .iter()
        .map(|group| text::width(&group.name))
        .max();
    let name_width = widest.unwrap_or(0).min(MOST_NAME_COLUMNS);
    grouping.each().map(move |(record, group)| {
        let line = format!("{:>6}", record.origin.line);
        let name = text::fit(group.map_or("", |group| &group.name), name_width);
        let room = terminal
            .width
            .saturating_sub(line.len() + name_width + 4)
            .max(10);
        let words = text::fit(
            &record.text(&grouping.input.field).unwrap_or_default(),
            room,
        );
        let (line, name) = (
            terminal.paint(Tone::Quiet, &line),
            terminal.paint(Tone::Accent, &name),
        );
        format!("{line}  {name}  {}\n", words.trim_end())
    })
}
