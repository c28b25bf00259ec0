//! A record with a `group` field after its own, in a form that `jev label` can read.

use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::observer::Observer;
use crate::base::output::{Terminal, Tone, text};
use crate::data::destination::Destination;
use crate::data::records::Record;
use crate::data::tables::{AnnotatedWriter, Cell, InputColumns, TableFormat};
use crate::jobs::group::Group;
use crate::jobs::group::command::Grouping;

const MOST_NAME_COLUMNS: usize = 32;

/// With several inputs, a record also says which file it came from.
fn added_names(grouping: &Grouping) -> &'static [&'static str] {
    if grouping.options.inputs.paths.len() > 1 || grouping.options.inputs.has_folder() {
        &["group", "file"]
    } else {
        &["group"]
    }
}

fn added(
    grouping: &Grouping,
    record: &Record,
    group: Option<&Group>,
) -> impl Iterator<Item = (&'static str, Option<String>)> + use<> {
    let values = [
        group.map(|group| group.name.clone()),
        Some(record.origin.input()),
    ];
    added_names(grouping).iter().copied().zip(values)
}

pub fn columns(grouping: &Grouping) -> InputColumns {
    let names: Vec<_> = added_names(grouping)
        .iter()
        .map(|name| (*name).to_owned())
        .collect();
    InputColumns::of(&grouping.input.layout, &names)
        .with_lines_in(std::slice::from_ref(&grouping.input.field))
}

pub fn row(
    grouping: &Grouping,
    columns: &InputColumns,
    format: TableFormat,
    record: &Record,
    group: Option<&Group>,
) -> Vec<Cell> {
    let mut cells = columns.cells(record);
    cells.extend(added(grouping, record, group).map(|(_, value)| Cell::from(value.as_deref())));
    format.for_reading_back(cells)
}

/// The record and its group as flat JSON.
pub fn json_line(grouping: &Grouping, record: Record, group: Option<&Group>) -> String {
    let added = added(grouping, &record, group);
    let mut fields = record.fields;
    if fields.is_empty() {
        fields.push((grouping.input.field.clone(), record.input));
    }
    for (added_name, value) in added {
        // As in a table, rename an input field that clashes.
        let mut free_name = added_name.to_owned();
        while fields.iter().any(|(name, _)| *name == free_name) {
            free_name.insert_str(0, "input_");
        }
        for (name, _) in fields.iter_mut().filter(|(name, _)| name == added_name) {
            name.clone_from(&free_name);
        }
        fields.push((
            added_name.to_owned(),
            value.map_or_else(Json::null, |value| Json::text(&value)),
        ));
    }
    text::json(&Json::object(fields))
}

/// The record's whole text, as `grep` would print it.
pub fn plain_line(grouping: &Grouping, record: &Record, terminal: Terminal) -> String {
    let text = record.text(&grouping.input.field).unwrap_or_default();
    format!("{}\n", terminal.data(&text))
}

/// For a person: a record's place, group and text.
pub fn table_line(
    grouping: &Grouping,
    terminal: Terminal,
) -> impl Fn(Record, Option<&Group>) -> String {
    let widest = grouping
        .groups
        .iter()
        .map(|group| text::width(&group.name))
        .max();
    let name_width = widest.unwrap_or(0).min(MOST_NAME_COLUMNS);
    let names_file = added_names(grouping).contains(&"file");
    move |record, group| {
        let place = if names_file {
            text::one_line(&record.origin.to_string())
        } else {
            format!("{:>6}", record.origin.line)
        };
        let name = text::fit(group.map_or("", |group| &group.name), name_width);
        let room = terminal
            .width
            .saturating_sub(text::width(&place) + name_width + 4)
            .max(10);
        let words = text::fit(
            &record.text(&grouping.input.field).unwrap_or_default(),
            room,
        );
        let (place, name) = (
            terminal.paint(Tone::Quiet, &place),
            terminal.paint(Tone::Accent, &name),
        );
        format!("{place}  {name}  {}\n", words.trim_end())
    }
}

pub fn write_table(
    grouping: &Grouping,
    mut format: TableFormat,
    destination: &Destination,
    observer: &'static dyn Observer,
) -> Result<()> {
    // A CSV is written as the input was, so that the same program opens it.
    if let (TableFormat::Csv(dialect), Some(read)) = (&mut format, grouping.input.layout.dialect)
        && dialect.separator != b'\t'
        && read.separator != b'\t'
    {
        *dialect = read;
    }
    let columns = self::columns(grouping);
    let place = grouping
        .input
        .layout
        .place
        .as_ref()
        .filter(|_| !grouping.options.selects());
    let mut writer = AnnotatedWriter::new(
        Box::new(destination.create()?),
        destination.name(),
        format,
        &columns,
        place,
        observer,
    )?;
    for item in grouping.each(observer)? {
        let (record, group) = item?;
        writer.row(&record, &row(grouping, &columns, format, &record, group))?;
    }
    writer.finish()?;
    Ok(())
}
