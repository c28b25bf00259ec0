//! The labelled sheet as a workbook: a copy with jev's columns, colours, a dropdown and a sheet of counts.

use super::counts::{Category, by_size};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::data::records::same_name;
use crate::data::tables::{Cell, CopyWriter};
use crate::data::xlsx::{Extras, Highlight, Place, Summary};
use crate::jobs::measure::learn::output::rows::added_cells;
use crate::jobs::measure::learn::sheet::{Columns, Filled, SUSPECT, Status};
use std::io::Write;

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
    observer: &'static dyn Observer,
) -> Result<()> {
    let [.., next, mark] = &columns.added;
    let with_next = with_next
        || place
            .headings
            .iter()
            .any(|heading| same_name(heading, next));
    let written: Vec<_> = [&columns.label]
        .into_iter()
        .chain(columns.written(with_next))
        .cloned()
        .collect();
    let mut writer = CopyWriter::new(out, place, &written, std::slice::from_ref(mark), observer)?;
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
            label: columns.label.clone(),
            rows: by_size(categories).into_iter().map(counts).collect(),
            dropdown: (label, categories.len()),
        }),
    };
    writer.finish(&extras)
}

/// In the order of [`Summary::HEADER`].
fn counts(category: &Category) -> Vec<Cell> {
    let percent = |share: Option<f64>| Cell::from(share.map(|share| (share * 1e3).round() / 10.0));
    let whole = |count: usize| Cell::from(count as f64);
    let (estimate, counts) = (category.estimate, category.counts);
    vec![
        category.category.as_str().into(),
        percent(Some(estimate.estimate)),
        percent(estimate.low),
        percent(estimate.high),
        whole(category.count),
        percent(Some(category.share)),
        whole(counts.given),
        whole(counts.sure),
        whole(counts.unsure),
    ]
}
