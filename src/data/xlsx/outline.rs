//! What a sheet's layout says of its rows.

use super::package::Package;
use super::reference::Area;
use super::sheet::{SheetReader, cells};
use super::xml::{Element, invalid};
use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::ops::RangeInclusive;

#[derive(Clone, Default)]
pub struct Outline {
    pub merged: Vec<Area>,
    /// Each table that has total rows, with their lines.
    pub totals: Vec<(Area, RangeInclusive<u64>)>,
    /// How many rows below the header are hidden, and have something in them.
    pub hidden_rows: usize,
    /// The columns up to the last that is used, from the header down.
    pub width: usize,
    pub tables: Vec<Area>,
    /// Those with a formula or a merged cell below the header.
    pub unwritable_columns: BTreeSet<usize>,
}

impl Outline {
    pub fn read(file: File, sheet: &str, header_line: u64) -> io::Result<Self> {
        let mut package = Package::open(file)?;
        let part = package
            .sheet(sheet)?
            .ok_or_else(|| invalid("a sheet is missing"))?;
        let mut outline = Self::default();
        let mut reader = SheetReader::open(package.read(&part)?)?;
        while let Some((line, row)) = reader.next_row()? {
            let formulas =
                cells(&row).filter(|(_, cell)| line > header_line && cell.child("f").is_some());
            outline
                .unwritable_columns
                .extend(formulas.map(|(column, _)| column));
            let filled = cells(&row).filter(|(_, cell)| cell.elements().next().is_some());
            if let (Some((last, _)), true) = (filled.last(), line >= header_line) {
                outline.width = outline.width.max(last + 1);
                outline.hidden_rows += usize::from(
                    line > header_line
                        && matches!(row.get("hidden").as_deref(), Some("1" | "true")),
                );
            }
        }

        outline.merged = reader
            .tail()?
            .list("mergeCells")
            .filter_map(Element::area)
            .collect();
        for merged in outline
            .merged
            .iter()
            .filter(|merged| *merged.lines.end() >= header_line)
        {
            outline.width = outline.width.max(merged.columns.end() + 1);
            outline.unwritable_columns.extend(
                merged
                    .columns
                    .clone()
                    .filter(|_| *merged.lines.start() > header_line),
            );
        }
        for table in package.linked(&part, "table")? {
            let table = package.parse(&table)?;
            outline.tables.extend(table.area());
            if let (Some(area), Some(count @ 1..)) =
                (table.area(), table.number::<u64>("totalsRowCount"))
            {
                let last = *area.lines.end();
                outline
                    .totals
                    .push((area, last.saturating_sub(count - 1)..=last));
            }
        }
        Ok(outline)
    }
}
