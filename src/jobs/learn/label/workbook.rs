//! The labelled sheet as a workbook: a copy with jev's columns, colours, a dropdown and a sheet of counts.

use super::counts::{Category, by_size};
use crate::base::error::Result;
use crate::base::observer::Silent;
use crate::data::records::{InputFormat, Inputs};
use crate::data::tables::{Cell, CopyWriter};
use crate::data::xlsx::{Extras, Highlight, Place, Summary};
use crate::jobs::learn::output::rows::added_cells;
use crate::jobs::learn::sheet::{Columns, Filled, SUSPECT, Status};
use std::io::Write;

const COUNTS_HEADER: [&str; 6] = ["category", "count", "share (%)", "given", "sure", "unsure"];
const YELLOW: &str = "FFEB9C";
const RED: &str = "FFC7CE";

/// `rows` has the line of each filled row.
pub fn write<'a>(
    out: Box<dyn Write + Send>,
    place: &Place,
    columns: &Columns,
    with_next: bool,
    rows: impl Iterator<Item = Result<(u64, &'a Filled)>>,
    categories: &[Category],
) -> Result<()> {
    let [.., next, mark] = &columns.added;
    let with_next = with_next
        || place
            .headings
            .iter()
            .any(|heading| heading.eq_ignore_ascii_case(next));
    let written: Vec<_> = [&columns.label]
        .into_iter()
        .chain(columns.written(with_next))
        .cloned()
        .collect();
    let mut writer = CopyWriter::new(
        out,
        place,
        place.headings.clone(),
        &written,
        std::slice::from_ref(mark),
    )?;
    for row in rows {
        let (line, filled) = row?;
        let typed = filled.typed.as_deref().map(Cell::from);
        let added = added_cells(filled, with_next);
        writer.row(
            line,
            [typed.as_ref()].into_iter().chain(added.iter().map(Some)),
        )?;
    }
    let [label, answer, _, status, .., mark] = writer.columns[..] else {
        return writer.finish(&Extras::default());
    };
    let extras = Extras {
        highlights: vec![
            Highlight {
                columns: answer..=status.max(answer),
                tested: status,
                word: Status::Unsure.name(),
                colour: YELLOW,
            },
            Highlight {
                columns: label..=label,
                tested: mark,
                word: SUSPECT,
                colour: RED,
            },
        ],
        summary: Some(Summary {
            name: counts_sheet(place, &columns.label),
            rows: counts(categories),
            dropdown: (label, categories.len()),
        }),
    };
    writer.finish(&extras)
}

fn counts(categories: &[Category]) -> Vec<Vec<Cell>> {
    let row = |category: &Category| {
        let (counts, percent) = (category.counts, (category.share * 1e3).round() / 10.0);
        let numbers = [
            category.count as f64,
            percent,
            counts.given as f64,
            counts.sure as f64,
            counts.unsure as f64,
        ];
        [category.category.as_str().into()]
            .into_iter()
            .chain(numbers.map(Cell::from))
            .collect()
    };
    [COUNTS_HEADER.map(Cell::from).into()]
        .into_iter()
        .chain(by_size(categories).into_iter().map(row))
        .collect()
}

/// A name that no sheet has, or only one that holds nothing but counts.
fn counts_sheet(place: &Place, label: &str) -> String {
    /// A sheet's name has at most 31 characters, and few marks.
    const LABEL_CHARACTERS: usize = 18;
    let is_free = |name: &String| {
        let inputs = Inputs {
            paths: vec![place.path.clone()],
            format: Some(InputFormat::Workbook),
            worksheet: Some(name.clone()),
            ..Inputs::default()
        };
        let Ok(mut records) = inputs.open(&[], &Silent) else {
            return true;
        };
        let is_counts = records.columns == COUNTS_HEADER
            && !inputs
                .has_passed_over
                .load(std::sync::atomic::Ordering::Relaxed);
        is_counts
            && records.stream.all(|record| {
                record.is_ok_and(|record| {
                    record.fields.len() == COUNTS_HEADER.len()
                        && record.fields[1..]
                            .iter()
                            .all(|(_, cell)| cell.as_str().parse::<f64>().is_ok())
                })
            })
    };
    let label: String = label
        .chars()
        .filter(|c| c.is_alphanumeric() || *c == ' ')
        .take(LABEL_CHARACTERS)
        .collect();
    let name = |number| match number {
        1 => format!("{} counts", label.trim()),
        _ => format!("{} counts {number}", label.trim()),
    };
    (1..).map(name).find(is_free).unwrap_or_default()
}
