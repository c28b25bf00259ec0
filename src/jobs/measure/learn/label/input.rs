//! The input of `jev label`, which is read more than once, and its copy with the added columns.

use super::answers::Answers;
use super::counts::Category;
use super::{Options, Output, workbook};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::observer::{Observer, Silent};
use crate::base::words;
use crate::data::records::{CsvDialect, InputFormat, Inputs, Record, Records, same_name};
use crate::data::tables::{InputColumns, TableFormat, TableWriter, note_if_plain};
use crate::jobs::measure::learn::output::rows::RowWriter;
use crate::jobs::measure::learn::refuse_answers;
use crate::jobs::measure::learn::sheet::{Columns, Filled, Filling, OldLedger, Row};
use std::sync::atomic::Ordering::Relaxed;

use crate::base::json::Json;
use crate::data::xlsx::Place;
use crate::jobs::measure::learn::Role;
use std::cell::RefCell;
use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

type Stream<'a> = Box<dyn Iterator<Item = Result<Record>> + 'a>;

pub struct Input {
    pub columns: Columns,
    inputs: Inputs,
    needed: Vec<String>,
    pub answers: Answers,
    pub ledger: Option<OldLedger>,
    observer: &'static dyn Observer,
    /// How the input is laid out, without the columns that jev adds.
    layout: Records,
    /// Whether it had those columns, and so came from an earlier run.
    pub is_earlier_output: bool,
    /// The records of a pipe, which can be read only once.
    held: Option<Vec<Record>>,
    /// One flag for each pass, set if the reader skipped any text.
    passed_over: RefCell<Vec<Arc<AtomicBool>>>,
}

impl Input {
    /// If `may_add_column`, a file need not have the column of labels yet.
    pub fn open(
        inputs: &Inputs,
        options: &Options,
        may_add_column: bool,
        observer: &'static dyn Observer,
    ) -> Result<Self> {
        let inputs = inputs.clone();
        let mut needed = vec![options.text.clone(), options.label.clone()];
        if may_add_column && inputs.can_be_read_again() && inputs.open(&needed, &Silent).is_err() {
            needed.pop();
        }
        let mut layout = inputs.open(&needed, observer).map_err(|error| {
            let has_text = inputs.can_be_read_again() && inputs.open(&needed[..1], &Silent).is_ok();
            match error.hint.clone().filter(|_| has_text) {
                Some(hint) => error.hint(format!(
                    "{hint}; or begin that column with --interactive or --next 30"
                )),
                None => error,
            }
        })?;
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
        let columns = Columns {
            has_tags: options.has_tags,
            blanks: options.blanks.clone(),
            ..Columns::new(&options.text, &options.label, &layout.columns)?
        };
        if !needed.contains(&options.label) && !layout.columns.contains(&columns.label) {
            observer.note(&format!(
                "{} has no column `{}`, so the output gets one",
                inputs.name(),
                columns.label
            ));
            layout.columns.push(columns.label.clone());
        }
        let is_earlier_output = layout.columns.iter().any(|name| columns.is_added(name));
        layout.columns.retain(|name| !columns.is_added(name));
        Ok(Self {
            columns,
            passed_over: vec![layout.has_passed_over.clone()].into(),
            inputs,
            needed,
            answers: Answers::default(),
            ledger: None,
            observer,
            layout,
            is_earlier_output,
            held,
        })
    }

    pub fn break_down_by(&mut self, column: Option<&str>) -> Result<()> {
        let Some(column) = column else { return Ok(()) };
        let names = self.layout.columns.iter().map(String::as_str);
        if !names.clone().any(|name| same_name(name, column)) {
            return Err(
                Error::usage(format!("{} has no column `{column}`", self.inputs.name()))
                    .hint(words::suggest(column, names)),
            );
        }
        self.columns.by = Some(column.to_owned());
        Ok(())
    }

    /// Fails early, before the user has typed any labels.
    pub fn check_labels_can_be_written(&self) -> Result<()> {
        let label = &self.columns.label;
        let is_fixed = |place: &Place| {
            let column = place
                .headings
                .iter()
                .position(|heading| same_name(heading, label));
            column.is_some_and(|column| place.unwritable_columns.contains(&column))
        };
        if self.layout.place.as_ref().is_some_and(is_fixed) {
            return Err(Error::input(format!(
                "`{label}` has formulas or merged cells, so jev cannot put your labels there"
            ))
            .hint("give --label a new column's name"));
        }
        Ok(())
    }

    /// The word for a row number: `row` or `line`.
    pub fn place(&self) -> &'static str {
        match self.layout.format {
            InputFormat::Workbook => "row",
            _ => "line",
        }
    }

    fn records(&self) -> Result<Stream<'_>> {
        match &self.held {
            Some(held) => Ok(Box::new(held.iter().cloned().map(Ok))),
            None => {
                let records = self.inputs.open(&self.needed, self.observer)?;
                self.passed_over.borrow_mut().push(records.has_passed_over);
                Ok(records.stream)
            }
        }
    }

    fn row(&self, record: &Record, position: usize) -> Result<Row> {
        let mut row = Row::read(record, position, &self.columns)?;
        if let (Some(ledger), Some(_), None) = (&self.ledger, &row.label, &row.mark)
            && ledger.was_picked(&row.text)?
        {
            row.role = Role::Picked;
        }
        self.answers.apply(&mut row);
        Ok(row)
    }

    pub fn rows(&self) -> Result<impl Iterator<Item = Result<Row>>> {
        Ok(self
            .records()?
            .enumerate()
            .map(|(position, record)| self.row(&record?, position)))
    }

    /// The output's table format, or `None` for JSONL. Fails early on an unsupported one.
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
        categories: &[Category],
    ) -> Result<()> {
        let with_next = !filling.next.is_empty();
        let copy = |out: Box<dyn Write + Send>, name: String| {
            if format == Some(TableFormat::Xlsx) {
                return self.write_workbook(out, name, filling, categories);
            }
            let mut writer =
                RowWriter::new(out, name, format, &self.layout, &self.columns, with_next)?;
            for row in self.filled(filling)? {
                let (record, filled) = row?;
                writer.row(&record, filled)?;
            }
            writer.finish()
        };
        let destination = match output {
            Output::Stream(out) => return copy(out, "the output".to_owned()),
            Output::File(destination) => destination,
        };
        copy(Box::new(destination.create()?), destination.name())?;
        if self.is_carried_over(destination.path()) && filling.replaces_only_its_own() {
            destination.complete_carried_over(self.observer)?;
        } else {
            destination.complete(self.observer)?;
        }
        if !self.answers.is_empty() {
            destination.disown()?;
        }
        self.answers.discard();
        Ok(())
    }

    /// Writes a workbook, first converting input that is not `.xlsx`.
    fn write_workbook(
        &self,
        out: Box<dyn Write + Send>,
        name: String,
        filling: &Filling,
        categories: &[Category],
    ) -> Result<()> {
        let with_next = !filling.next.is_empty();
        if let Some(place) = &self.layout.place {
            let rows = self
                .filled(filling)?
                .map(|row| row.map(|(record, filled)| (record.origin.line, filled)));
            return workbook::write(
                out,
                place,
                &self.columns,
                with_next,
                rows,
                categories,
                self.observer,
            );
        }
        note_if_plain(self.layout.format, self.observer);
        let plain = tempfile::NamedTempFile::new()
            .and_then(|file| Ok((file.reopen()?, file.into_temp_path())));
        let (file, path) = plain.map_err(|cause| Error::io("make a temporary file", cause))?;
        let own = InputColumns::of(&self.layout, &[]);
        let mut table = TableWriter::new(file, name, TableFormat::Xlsx, &own.header())?;
        for row in self.filled(filling)? {
            table.row(&own.cells(&row?.0))?;
        }
        table.finish()?;
        let place = Place {
            path: path.to_path_buf(),
            sheet: "Sheet1".into(),
            header_line: 1,
            headings: own.header(),
            text_column: 0,
            unwritable_columns: Default::default(),
        };
        workbook::write(
            out,
            &place,
            &self.columns,
            with_next,
            (2..).zip(&filling.rows).map(Ok),
            categories,
            self.observer,
        )
    }

    /// Rereads the records with typed labels filled in, each with its added cells.
    fn filled<'a>(
        &self,
        filling: &'a Filling,
    ) -> Result<impl Iterator<Item = Result<(Record, &'a Filled)>>> {
        let (mut records, mut rows) = (self.records()?, filling.rows.iter().enumerate());
        let changed = || {
            let message = format!("{} changed while it was being labelled", self.inputs.name());
            Error::input(message).hint("run the command again")
        };
        let pair = move |record: Result<Record>, position, filled: &'a Filled| {
            let mut record = record?;
            if !filled.is_for(&self.row(&record, position)?) {
                return Err(changed());
            }
            let label = &self.columns.label;
            let typed = filled.typed.as_deref().map(Json::text);
            match (
                record.fields.iter_mut().find(|(name, _)| name == label),
                typed,
            ) {
                (Some((_, cell)), Some(typed)) => *cell = typed,
                (None, Some(typed)) => record.fields.push((label.clone(), typed)),
                (_, None) => {}
            }
            Ok((record, filled))
        };
        Ok(std::iter::from_fn(move || {
            match (records.next(), rows.next()) {
                (Some(record), Some((position, filled))) => Some(pair(record, position, filled)),
                (None, None) => None,
                _ => Some(Err(changed())),
            }
        }))
    }

    /// Whether `path` is the input, and overwriting it loses nothing. A CSV's title lines would be lost,
    /// and only an `.xlsx` is copied whole.
    fn is_carried_over(&self, path: &Path) -> bool {
        // JSON output has no byte order mark, so the same --encoding would misread it.
        let may_be_misread = self.inputs.encoding.is_some() && self.layout.dialect.is_none();
        let is_partly_read = self
            .passed_over
            .borrow()
            .iter()
            .any(|flag| flag.load(Relaxed))
            || self.layout.format == InputFormat::Workbook;
        self.is_the_input(path)
            && !may_be_misread
            && self.is_earlier_output
            && (self.layout.place.is_some() || !is_partly_read)
    }

    pub fn is_the_input(&self, path: &Path) -> bool {
        match self.inputs.files()[..] {
            [Some(input)] => {
                input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
            }
            _ => false,
        }
    }
}
