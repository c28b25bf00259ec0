//! A sheet's rows as they were read, with the cells that `jev label` adds.

use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::data::records::{Record, Records};
use crate::data::tables::{Cell, InputColumns, TableFormat, TableWriter};
use crate::jobs::measure::learn::sheet::{Columns, Filled};
use std::io::{BufWriter, Write};

enum Encoder {
    Table(Box<TableWriter>, InputColumns, TableFormat),
    Jsonl(BufWriter<Box<dyn Write + Send>>),
}

pub struct RowWriter<'a> {
    encoder: Encoder,
    columns: &'a Columns,
    /// The added columns that are written.
    added: Vec<String>,
    with_next: bool,
    name: String,
}

impl<'a> RowWriter<'a> {
    /// With no `format` it writes JSONL. `records` must not list the columns that are added.
    pub fn new(
        out: Box<dyn Write + Send>,
        name: String,
        format: Option<TableFormat>,
        records: &Records,
        columns: &'a Columns,
        with_next: bool,
    ) -> Result<Self> {
        let added: Vec<_> = columns.written(with_next).cloned().collect();
        let encoder = match format {
            Some(format) => {
                let own = InputColumns::of(records, &added);
                let table = TableWriter::new(out, name.clone(), format, &own.header())?;
                Encoder::Table(Box::new(table), own, format)
            }
            None => Encoder::Jsonl(BufWriter::new(out)),
        };
        Ok(Self {
            encoder,
            columns,
            added,
            with_next,
            name,
        })
    }

    pub fn row(&mut self, record: &Record, filled: &Filled) -> Result<()> {
        match &mut self.encoder {
            Encoder::Table(table, own, format) => {
                let mut cells = own.cells(record);
                cells.extend(added_cells(filled, self.with_next));
                table.row(&format.for_reading_back(cells))
            }
            Encoder::Jsonl(out) => {
                let values: Vec<_> = added_cells(filled, self.with_next)
                    .into_iter()
                    .map(as_json)
                    .collect::<Result<_>>()?;
                // A line that is no JSON has no fields, and is kept whole.
                let line = record
                    .fields
                    .is_empty()
                    .then_some((&self.columns.text, &record.input));
                let own = record
                    .fields
                    .iter()
                    .map(|(name, value)| (name, value))
                    .chain(line);
                let own = own.filter(|(name, _)| !self.columns.is_added(name));
                let object = Json::object(own.chain(self.added.iter().zip(&values)));
                writeln!(out, "{}", object.as_str()).map_err(|cause| failed(&self.name, cause))
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self.encoder {
            Encoder::Table(table, ..) => table.finish(),
            Encoder::Jsonl(mut out) => out.flush().map_err(|cause| failed(&self.name, cause)),
        }
    }
}

pub fn added_cells(filled: &Filled, with_next: bool) -> Vec<Cell> {
    let mut cells = vec![
        filled.answer.as_str().into(),
        filled.probability.into(),
        filled.status.name().into(),
    ];
    cells.extend(with_next.then(|| filled.next.into()));
    cells.push(filled.mark.as_str().into());
    cells
}

fn as_json(cell: Cell) -> Result<Json> {
    Ok(match cell {
        Cell::Empty => Json::null(),
        Cell::Number(number) => Json::parse(&serde_json::json!(number).to_string())?,
        Cell::Json(value) => value,
        text => Json::text(text.text()),
    })
}

fn failed(name: &str, cause: std::io::Error) -> Error {
    Error::io(format!("write {name}"), cause).hint("check the free space")
}
