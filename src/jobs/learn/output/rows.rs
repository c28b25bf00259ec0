//! A sheet's rows as they were read, with the cells that `jev label` adds.

use crate::base::error::{Error, Result};
use crate::data::records::{Record, Records};
use crate::data::tables::{Cell, InputColumns, TableFormat, TableWriter};
use crate::jobs::learn::sheet::{Columns, Filled};
use crate::question::system_one::Json;
use std::io::{BufWriter, Write};

enum Encoder {
    Table(Box<TableWriter>, InputColumns, TableFormat),
    Jsonl(BufWriter<Box<dyn Write + Send>>),
}

pub struct RowWriter<'a> {
    encoder: Encoder,
    columns: &'a Columns,
    /// The added columns that are written.
    added: &'a [String],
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
        let added = &columns.added[..if with_next { 4 } else { 3 }];
        let encoder = match format {
            Some(format) => {
                let own = InputColumns::of(records, added);
                let table = TableWriter::new(out, name.clone(), format, &own.header())?;
                Encoder::Table(Box::new(table), own, format)
            }
            None => Encoder::Jsonl(BufWriter::new(out)),
        };
        Ok(Self {
            encoder,
            columns,
            added,
            name,
        })
    }

    pub fn row(&mut self, record: &Record, filled: &Filled) -> Result<()> {
        match &mut self.encoder {
            Encoder::Table(table, own, format) => {
                let mut cells = own.cells(record);
                cells.extend(added_cells(filled).into_iter().take(self.added.len()));
                table.row(&format.for_reading_back(cells))
            }
            Encoder::Jsonl(out) => {
                let values = added_values(filled)?;
                let own = record.fields.iter().map(|(name, value)| (name, value));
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

fn added_cells(filled: &Filled) -> [Cell; 4] {
    [
        filled.answer.as_str().into(),
        filled.probability.into(),
        filled.status.name().into(),
        filled.next.into(),
    ]
}

fn added_values(filled: &Filled) -> Result<[Json; 4]> {
    let probability = serde_json::json!(filled.probability).to_string();
    Ok([
        Json::text(&filled.answer),
        Json::parse(&probability)?,
        Json::text(filled.status.name()),
        filled.next.map_or_else(Json::null, Json::integer),
    ])
}

fn failed(name: &str, cause: std::io::Error) -> Error {
    Error::io(format!("write {name}"), cause).hint("check the free space")
}
