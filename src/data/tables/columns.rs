//! The input's own columns in a table of results, before the columns that a command adds.

use super::Cell;
use crate::base::observer::Observer;
use crate::data::records::{InputFormat, Record, Records};
use std::collections::HashMap;

pub struct InputColumns {
    /// The field that fills each column.
    names: Vec<String>,
    positions: HashMap<String, usize>,
    /// The original headings of renamed fields.
    headings: HashMap<String, String>,
    pub added: Vec<String>,
    /// The column that takes a record which is a bare line.
    line_position: usize,
    pub format: InputFormat,
}

impl InputColumns {
    /// `added` names the columns that follow the input's.
    pub fn new(names: Vec<String>, added: &[String]) -> Self {
        Self {
            positions: names.iter().cloned().zip(0..).collect(),
            names,
            headings: HashMap::new(),
            added: added.to_vec(),
            line_position: 0,
            format: InputFormat::Jsonl,
        }
    }

    /// The columns of these records, under the headings that their file gave them.
    pub fn of(records: &Records, added: &[String]) -> Self {
        let mut columns = Self::new(records.columns.clone(), added);
        columns.headings = records.headings.iter().cloned().collect();
        columns.format = records.format;
        columns
    }

    /// Puts a record that is a bare line under the field that it stands for.
    pub fn with_lines_in(mut self, needed: &[String]) -> Self {
        if self.names.is_empty() {
            self.names = needed.to_vec();
            self.positions = needed.iter().cloned().zip(0..).collect();
        }
        let position = needed.first().and_then(|name| self.positions.get(name));
        self.line_position = position.copied().unwrap_or(0);
        self
    }

    /// The input's headings and then the added ones. A clash becomes `input_NAME`.
    pub fn header(&self) -> Vec<String> {
        let heading = |name: &String| self.out_of_the_way(self.headings.get(name).unwrap_or(name));
        self.names
            .iter()
            .map(heading)
            .chain(self.added.iter().cloned())
            .collect()
    }

    /// A heading of the input, renamed if an added one has its name.
    fn out_of_the_way(&self, heading: &str) -> String {
        let mut name = heading.to_owned();
        while self.added.contains(&name) || (name != heading && self.positions.contains_key(&name))
        {
            name.insert_str(0, "input_");
        }
        name
    }

    /// One cell for each of the input's columns.
    pub fn cells(&self, record: &Record) -> Vec<Cell> {
        let mut cells = vec![Cell::Empty; self.names.len()];
        for (name, value) in &record.fields {
            if let Some(position) = self.positions.get(name) {
                cells[*position] = self.typed(value.into());
            }
        }
        // A line, or a record that could not be read, has no fields.
        let position = if record.is_text() {
            self.line_position
        } else {
            0
        };
        if let (true, Some(cell)) = (record.fields.is_empty(), cells.get_mut(position)) {
            *cell = self.typed((&record.input).into());
        }
        cells
    }

    fn typed(&self, cell: Cell) -> Cell {
        match cell {
            Cell::Text(text) if matches!(self.format, InputFormat::Csv | InputFormat::Tsv) => {
                Cell::Untyped(text)
            }
            other => other,
        }
    }

    /// Says so if the record has a field that came too late to get a column.
    pub fn note_extra_fields(&self, record: &Record, observer: &dyn Observer) {
        for (name, value) in &record.fields {
            if !value.is_null() && !self.positions.contains_key(name) {
                observer.note(&format!(
                    "the table has no column for `{name}`, which the first record lacks; read from a file, or write JSONL"
                ));
            }
        }
    }
}
