//! A merged cell's value counts for each row that it covers, though only the first row stores it.

use crate::base::json::Json;
use crate::data::records::table::Row;
use crate::data::xlsx::Area;

pub(super) struct MergedCells {
    /// Areas not yet reached, the nearest last.
    waiting: Vec<Area>,
    open: Vec<(Area, Json)>,
}

impl MergedCells {
    pub fn below(header_line: u64, mut areas: Vec<Area>) -> Self {
        areas.retain(|area| *area.lines.start() > header_line);
        areas.sort_by_key(|area| std::cmp::Reverse(*area.lines.start()));
        Self {
            waiting: areas,
            open: Vec::new(),
        }
    }

    /// Fills in merged values. Rows must come in order.
    pub fn spread(&mut self, row: &mut Row) {
        self.open.retain(|(area, _)| area.lines.contains(&row.line));
        for (area, value) in &self.open {
            let column = *area.columns.start();
            row.cells.resize(row.cells.len().max(column + 1), None);
            row.cells[column] = Some(value.clone());
        }
        while let Some(area) = self.waiting.pop_if(|area| *area.lines.start() <= row.line) {
            let value = row.cells.get(*area.columns.start()).cloned().flatten();
            let is_here = *area.lines.start() == row.line;
            self.open
                .extend(value.filter(|_| is_here).map(|value| (area, value)));
        }
    }
}
