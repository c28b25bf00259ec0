//! Puts a batch's rows on stdout or in the output file.

use super::format::Form;
use crate::base::error::Result;
use crate::base::output::Terminal;
use crate::cli::console::{self, Console};
use crate::cli::out::{self, Out};
use crate::data::records::{InputFormat, Record, Records};
use crate::data::tables::{AnnotatedWriter, Cell, TableFormat};
use crate::engine::Judgment;
use crate::engine::answer::Judged;
use crate::jobs::batch::output::{Row, Rows, SheetRows, TableRows};
use crate::jobs::batch::{Options, Sink, Sureness};
use crate::question::gate::Verdict;
use std::io::{self, Write};
use std::ops::ControlFlow;

/// How many failures are reported on stderr. The output has them all.
const FAILURES_SHOWN: u64 = 5;

/// The values of `--only`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Pass,
    Fail,
    Unsure,
    Error,
}

impl Kind {
    fn of(outcome: &Result<Judgment>) -> Option<Self> {
        let Ok(judgment) = outcome else {
            return Some(Self::Error);
        };
        let doubt = judgment.reply.is_unsure().then_some(Verdict::Unsure);
        Some(match judgment.verdict().or(doubt)? {
            Verdict::Pass => Self::Pass,
            Verdict::Fail => Self::Fail,
            Verdict::Unsure => Self::Unsure,
        })
    }
}

enum Target {
    /// Text, which goes out as it comes.
    Text(Rows, Out),
    Workbook(SheetRows, AnnotatedWriter),
}

pub struct Writer<'a> {
    options: &'a Options,
    only: &'a [Kind],
    target: Target,
    terminal: Terminal,
    holds_documents: bool,
    failures: u64,
}

impl<'a> Writer<'a> {
    pub fn open(
        form: Form,
        options: &'a Options,
        records: &Records,
        sureness: Sureness,
        only: &'a [Kind],
    ) -> Result<Self> {
        let (file, name, terminal): (Box<dyn Write + Send>, _, _) = match &options.destination {
            Some(output) => (Box::new(output.create()?), output.name(), Terminal::FILE),
            None => (Box::new(io::stdout()), "the output".into(), out::terminal()),
        };
        let (questions, gate) = (&options.file.questions, options.gate.as_deref());
        let sheet = || {
            SheetRows::new(
                records,
                &options.binder,
                questions,
                gate,
                sureness,
                &Console,
            )
        };
        let text = |rows: Rows, file| -> Result<Target> {
            let mut out = Out::new(file, name.clone());
            let _ = out.write(rows.header())?;
            Ok(Target::Text(rows, out))
        };
        let target = match form {
            Form::Sheet(TableFormat::Xlsx) => {
                let sheet = sheet();
                let place = records.place.as_ref().filter(|_| only.is_empty());
                let table = AnnotatedWriter::new(
                    file,
                    name,
                    TableFormat::Xlsx,
                    &sheet.input,
                    place,
                    &crate::cli::console::Console,
                )?;
                Target::Workbook(sheet, table)
            }
            Form::Sheet(TableFormat::Csv(dialect)) => {
                text(Rows::Csv(sheet(), dialect, terminal), file)?
            }
            Form::Table => {
                let binder = options.binder.clone();
                let table = TableRows::new(records, binder, questions, gate.is_some(), terminal);
                text(Rows::Table(table), file)?
            }
            Form::Github => text(Rows::Github, file)?,
            Form::Jsonl => {
                let names_files = records.is_from_several;
                text(Rows::Jsonl { names_files }, file)?
            }
        };
        Ok(Self {
            options,
            only,
            target,
            terminal,
            holds_documents: matches!(records.format, InputFormat::Text | InputFormat::Mail),
            failures: 0,
        })
    }
}

impl Sink for Writer<'_> {
    fn row(&mut self, record: &Record, outcome: &Result<Judgment>) -> Result<ControlFlow<()>> {
        let is_asked_for = Kind::of(outcome).is_some_and(|kind| self.only.contains(&kind));
        let is_printed = self.only.is_empty() || is_asked_for;
        if let Err(error) = outcome {
            self.failures += 1;
            let is_on_screen = is_printed && self.terminal.attached;
            if self.failures <= FAILURES_SHOWN && !is_on_screen {
                console::note(&format!("{}: {}", record.origin, error.explained()));
            }
        }
        if !is_printed {
            return Ok(ControlFlow::Continue(()));
        }
        let Options { file, gate, .. } = self.options;
        let judged = |judgment| Judged::new(&file.questions, judgment, file.description.as_deref());
        let row = Row {
            record,
            outcome: outcome.as_ref().map(judged),
            gate: gate.as_deref(),
        };
        match &mut self.target {
            Target::Text(rows, out) => out.write(rows.render(row)),
            Target::Workbook(sheet, table) => {
                let mut cells = sheet.cells(row);
                // The whole document is still in its own file, so its cell may be truncated.
                if self.holds_documents && !cells.iter().all(Cell::fits_workbook) {
                    console::note(
                        "some texts were judged whole, but are cut short in the workbook, where a cell holds 32,767 characters",
                    );
                    cells = cells.into_iter().map(Cell::cut_to_fit).collect();
                }
                table.row(record, &cells).map(ControlFlow::Continue)
            }
        }
    }

    fn flush(&mut self) -> Result<ControlFlow<()>> {
        match &mut self.target {
            Target::Text(_, out) => out.flush(),
            Target::Workbook(..) => Ok(ControlFlow::Continue(())),
        }
    }

    fn finish(self) -> Result<()> {
        match self.target {
            Target::Text(_, mut out) => out.flush().map(drop),
            Target::Workbook(_, table) => table.finish(),
        }
    }
}
