//! The input of `jev label`, which is read more than once, and its copy with the added columns.

use super::{Options, Output};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::observer::Observer;
use crate::data::records::{CsvDialect, InputFormat, Inputs, Record, Records};
use crate::data::tables::TableFormat;
use crate::jobs::learn::output::rows::RowWriter;
use crate::jobs::learn::refuse_answers;
use crate::jobs::learn::sheet::{Columns, Filling, Row};
use std::sync::atomic::Ordering::Relaxed;

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

type Stream<'a> = Box<dyn Iterator<Item = Result<Record>> + 'a>;

pub struct Sheet {
    pub columns: Columns,
    inputs: Inputs,
    needed: [String; 2],
    observer: &'static dyn Observer,
    /// How the input is laid out, without the columns that jev adds.
    layout: Records,
    /// Whether it had those columns, and so came from an earlier run.
    is_earlier_output: bool,
    /// The records of a pipe, which can be read only once.
    held: Option<Vec<Record>>,
}

impl Sheet {
    pub fn open(options: &Options, observer: &'static dyn Observer) -> Result<Self> {
        let inputs = options.inputs.clone();
        let needed = [options.text.clone(), options.label.clone()];
        let mut layout = inputs.open(&needed, observer)?;
        let mut held = (!inputs.can_be_read_again()).then(Vec::new);
        let stream = std::mem::replace(&mut layout.stream, Box::new(std::iter::empty()));
        if layout.may_have_more_columns || held.is_some() {
            let mut known: HashSet<_> = layout.columns.iter().cloned().collect();
            for record in stream {
                let record = record?;
                record.add_names(&mut layout.columns, &mut known);
                if let Some(held) = &mut held {
                    held.push(record);
                }
            }
        }
        refuse_answers(&options.label, &layout.columns)?;
        let columns = Columns::new(&options.text, &options.label, &layout.columns)?;
        let is_earlier_output = layout.columns.iter().any(|name| columns.is_added(name));
        layout.columns.retain(|name| !columns.is_added(name));
        Ok(Self {
            columns,
            inputs,
            needed,
            observer,
            layout,
            is_earlier_output,
            held,
        })
    }

    /// What a person calls a row's number.
    pub fn place(&self) -> &'static str {
        match self.layout.format {
            InputFormat::Workbook => "row",
            _ => "line",
        }
    }

    fn records(&self) -> Result<Stream<'_>> {
        match &self.held {
            Some(held) => Ok(Box::new(held.iter().cloned().map(Ok))),
            None => Ok(self.inputs.open(&self.needed, self.observer)?.stream),
        }
    }

    pub fn rows(&self) -> Result<impl Iterator<Item = Result<Row>>> {
        let read = |(position, record): (usize, Result<Record>)| {
            Row::read(&record?, position, &self.columns)
        };
        Ok(self.records()?.enumerate().map(read))
    }

    /// The table that `output` takes, or nothing for JSONL. It is refused now if it cannot be written later.
    pub fn output_format(&self, output: Option<&Output>) -> Result<Option<TableFormat>> {
        let like_input = TableFormat::Csv(self.layout.dialect.unwrap_or_default());
        let Some(Output::File(destination)) = output else {
            let is_json = matches!(self.layout.format, InputFormat::Json | InputFormat::Jsonl);
            return Ok(if is_json { None } else { Some(like_input) });
        };
        let path = destination.path();
        let was_tsv = self.layout.format == InputFormat::Tsv;
        match (files::extension(path).as_str(), self.layout.dialect) {
            ("csv", Some(dialect)) if was_tsv => {
                let separator = b',';
                Ok(Some(TableFormat::Csv(CsvDialect {
                    separator,
                    ..dialect
                })))
            }
            ("csv", _) => Ok(Some(like_input)),
            ("tsv", _) if was_tsv => Ok(Some(like_input)),
            ("tsv" | "xlsx", _) => TableFormat::of(path),
            ("jsonl" | "ndjson", _) => Ok(None),
            ("", _) => self.output_format(None),
            (extension, _) => Err(Error::usage(format!("jev label cannot write .{extension}"))
                .hint("end the name in .xlsx, .csv, .tsv or .jsonl")),
        }
    }

    pub fn write(
        &self,
        output: Output,
        format: Option<TableFormat>,
        filling: &Filling,
        with_next: bool,
    ) -> Result<()> {
        let copy = |out: Box<dyn Write + Send>, name: String| {
            let writer = RowWriter::new(out, name, format, &self.layout, &self.columns, with_next)?;
            self.copy_rows(writer, filling)
        };
        let destination = match output {
            Output::Stream(out) => return copy(out, "the output".to_owned()),
            Output::File(destination) => destination,
        };
        if self.layout.format == InputFormat::Workbook && self.is_the_input(destination.path()) {
            self.observer.note("the new workbook has only this sheet's table: no title, styles, formulas or other sheets");
        }

        copy(Box::new(destination.create()?), destination.name())?;
        if self.is_carried_over(destination.path()) && filling.replaces_only_its_own() {
            destination.complete_carried_over(self.observer)
        } else {
            destination.complete(self.observer)
        }
    }

    fn copy_rows(&self, mut writer: RowWriter, filling: &Filling) -> Result<()> {
        let mut records = self.records()?;
        let changed = || {
            let message = format!("{} changed while it was being labelled", self.inputs.name());
            Error::input(message).hint("run the command again")
        };
        for (position, filled) in filling.rows.iter().enumerate() {
            let record = records.next().ok_or_else(changed)??;
            if !filled.is_for(&Row::read(&record, position, &self.columns)?) {
                return Err(changed());
            }
            writer.row(&record, filled)?;
        }
        if records.next().is_some() {
            return Err(changed());
        }
        writer.finish()
    }

    /// Whether `path` is the input, and the new file holds all that it does. A workbook may have formulas, styles and
    /// other sheets, and a CSV may have a title, so those are kept beside the output.
    fn is_carried_over(&self, path: &Path) -> bool {
        // JSON has no byte order mark to overrule an --encoding that is no longer true of it.
        let may_be_misread = self.inputs.encoding.is_some() && self.layout.dialect.is_none();
        self.is_the_input(path)
            && !may_be_misread
            && self.is_earlier_output
            && !self.inputs.has_passed_over.load(Relaxed)
            && self.layout.format != InputFormat::Workbook
    }

    fn is_the_input(&self, path: &Path) -> bool {
        match self.inputs.files()[..] {
            [Some(input)] => {
                input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
            }
            _ => false,
        }
    }
}
