//! `jev batch`.

mod writer;

use super::console;
use super::gate_flags::GateFlags;
use super::out::{self, Out};
use super::record_flags::RecordFlags;
use super::run_flags::RunFlags;
use super::service_flags::LearnedFlags;
use super::{Outcome, input};
use crate::error::{Error, Fault, Result};
use crate::gate::Gate;
use crate::output::destination::{Destination, check_output};
use crate::run::{self, Asking, Binder, Estimate, Event, Session, Stream, Summary};
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::files;
use crate::output::records::csv::CsvRows;
use crate::output::records::table::TableRows;
use crate::output::records::{Rows, explained};
use crate::output::{Terminal, spending};
use crate::question_file::QuestionFile;
use crate::records::{InputFormat, Record, Records};
use std::path::{Path, PathBuf};
use std::time::Instant;
use writer::Writer;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Table,
    Github,
}

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev batch ticket_router.yaml tickets.csv --column messages=Body --output routed.csv
  git diff | jev batch diff_rules.yaml --input-format diff --format github
  jev batch ticket_triage.yaml tickets.jsonl --dry-run"#)]
pub struct Args {
    /// A .yaml, .yml or .json question file
    file: PathBuf,
    /// The records [default: stdin]
    input: Option<PathBuf>,
    /// Write here, and keep a journal beside it so that the same command continues where it stopped
    #[arg(long, short, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,
    /// By the output's extension, else a table on a terminal and jsonl off it
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// Short for --format jsonl
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    /// Print only these records; the exit code still counts them all
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = ["pass", "fail", "unsure", "error"], help_heading = "Output")]
    only: Vec<String>,
    /// No progress and no summary
    #[arg(long, short, help_heading = "Output")]
    quiet: bool,
    #[command(flatten)]
    records: RecordFlags,
    #[command(flatten)]
    gate: GateFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    learned: LearnedFlags,
}

/// All that is checked before the first request.
struct Job {
    file: QuestionFile,
    gate: Option<Arc<Gate>>,
    binder: Binder,
    input_name: String,
    input_format: InputFormat,
}

impl Args {
    fn input(&self) -> Option<&Path> {
        self.input.as_deref().filter(|path| !input::is_stdin(path))
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !input::is_stdin(path))
    }

    pub fn run(self) -> Result<Outcome> {
        let file = QuestionFile::load(&self.file)?;
        let gate = self.gate.options().for_file(&file)?;
        if gate.is_none() && self.only.iter().any(|kind| kind != "error") {
            return Err(Error::usage("--only needs a gate to give verdicts")
                .hint("add --gate, --min, --max or --expect"));
        }
        let destination = self.output().map(Destination::new);
        let inputs: Vec<_> = [self.input(), Some(&*self.file)]
            .into_iter()
            .chain(self.records.bound_files().map(Some))
            .collect();
        destination
            .iter()
            .flat_map(Destination::paths)
            .try_for_each(|written| check_output(written, &inputs))?;
        if let Some(extension) = self.output().map(files::extension).filter(|extension| {
            self.format.is_none() && ["json", "tsv", "xlsx"].contains(&extension.as_str())
        }) {
            console::note(&format!(
                "the output is JSON Lines, though its name ends in .{extension}; end it in .csv for a spreadsheet"
            ));
        }
        let binder = self.records.binder(&file, self.input(), gate.is_some())?;
        let mut context = self.learned.apply(self.run.context()?);
        if self.quiet {
            context.observer = &console::NotesOnly;
        }
        let session = Session::open(
            &context,
            run::Job::run("batch")
                .with_file(&file)
                .with_gate(gate.as_deref()),
        )?;
        let job = Job {
            binder,
            input_name: self.input().map_or("stdin".into(), files::shown),
            input_format: self.records.format(self.input())?,
            file,
            gate,
        };
        let records = self
            .records
            .open(self.input(), job.binder.fields(), &console::Console)?;
        if context.dry_run {
            if let Some(destination) = &destination
                && destination.has_journal()
                && let Some(journal) = destination.journal(context.observer)?
            {
                session.keep_in(Arc::new(journal));
            }
            self.estimate(&job, &session, records)
        } else {
            self.judge(&job, session, records, destination)
        }
    }

    fn format(&self) -> Format {
        match (self.format, self.output().map(files::extension).as_deref()) {
            (Some(format), _) => format,
            _ if self.json => Format::Jsonl,
            (None, Some("csv")) => Format::Csv,
            (None, None) if out::terminal().attached => Format::Table,
            _ => Format::Jsonl,
        }
    }

    fn estimate(&self, job: &Job, session: &Session, records: Records) -> Result<Outcome> {
        let mut estimate = Estimate::new(session);
        for record in records.stream {
            let record = record?;
            match job.binder.request(&record) {
                Ok(request) => estimate.add_request(session, &request, 0)?,
                Err(error) => {
                    estimate.add_invalid();
                    console::note(&format!(
                        "{}:{}: {}",
                        job.input_name,
                        record.line,
                        explained(&error)
                    ));
                }
            }
        }
        let terminal = Some(out::terminal()).filter(|terminal| {
            self.format
                .map_or(terminal.attached && !self.json, |format| {
                    format == Format::Table
                })
        });
        out::print(spending::estimate(&estimate, terminal.as_ref()))?;
        Ok(if estimate.invalid > 0 {
            Outcome::Failed(Fault::Incomplete)
        } else {
            Outcome::Success
        })
    }

    /// Reads a file through once, if its number of records or all its field names are needed.
    fn survey(&self, job: &Job, columns: &mut Vec<String>) -> Option<u64> {
        let needs_names = self.format() == Format::Csv
            && matches!(job.input_format, InputFormat::Jsonl | InputFormat::Json);
        let path = self.input().filter(|path| {
            path.is_file() && (needs_names || (console::terminal().attached && !self.quiet))
        })?;
        let (mut total, mut known) = (0, columns.iter().cloned().collect());
        for record in self
            .records
            .open(Some(path), job.binder.fields(), &crate::observer::Silent)
            .ok()?
            .stream
            .map_while(Result::ok)
        {
            total += 1;
            if needs_names {
                record.add_names(columns, &mut known);
            }
        }
        Some(total)
    }

    fn rows(&self, job: &Job, columns: Vec<String>) -> Rows {
        let (terminal, is_diff) = (
            if self.output().is_some() {
                Terminal::FILE
            } else {
                out::terminal()
            },
            job.input_format == InputFormat::Diff,
        );
        match self.format() {
            Format::Jsonl => Rows::Jsonl,
            Format::Csv => Rows::Csv(CsvRows::new(
                if columns.is_empty() {
                    job.binder.fields().to_vec()
                } else {
                    columns
                },
                &job.file.questions,
                terminal,
                &console::Console,
            )),
            Format::Table => Rows::Table(TableRows::new(
                &job.file.questions,
                job.gate.is_some(),
                is_diff,
                job.binder.clone(),
                terminal,
            )),
            Format::Github => Rows::Github {
                input: job.input_name.clone(),
                is_diff,
            },
        }
    }

    fn judge(
        &self,
        job: &Job,
        mut session: Session,
        Records {
            mut columns,
            stream,
            ..
        }: Records,
        destination: Option<Destination>,
    ) -> Result<Outcome> {
        let (started, total) = (Instant::now(), self.survey(job, &mut columns));
        if let Some(destination) = &destination
            && let Some(journal) = destination.journal(&console::Console)?
        {
            session.keep_in(Arc::new(journal));
        }
        session.connect()?;
        let out = destination.as_ref().map_or_else(
            || Ok(Out::stdout()),
            |destination| {
                destination
                    .create()
                    .map(|file| Out::new(file, destination.name()))
            },
        )?;
        let mut writer = Writer {
            args: self,
            job,
            rows: self.rows(job, columns),
            out,
            summary: Summary::new(&job.file.questions),
        };
        let _ = writer.out.write(writer.rows.header())?;

        let (binder, gate) = (job.binder.clone(), job.gate.clone());
        let asking = move |record: &Record| Ok(Asking::new(binder.request(record)?, gate.clone()));
        let stream = Stream::new(stream, |record| 4 * record.input.as_str().len()).counting(total);
        let ending = session.ask_each(stream, asking, |event| match event {
            Event::Item(record, judgment) => writer.write(&record, judgment),
            Event::Idle => writer.out.flush(),
        });

        let result = writer.close(ending, destination.as_ref());
        let summary = writer.summary;
        if !self.quiet && summary.records() > 0 && !matches!(result, Ok(ControlFlow::Break(()))) {
            for line in spending::summary(&summary, &job.file.questions, started.elapsed()) {
                console::say(&line);
            }
            console::say(&spending::line(&session.spending()));
        }
        let flow = result.map_err(|error| session.fail(error))?;
        let is_unfinished_gate = flow.is_break() && job.gate.is_some() && !self.gate.observe;
        if summary.failed > 0 || is_unfinished_gate {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(self.gate.outcome(summary.verdict()))
    }
}
