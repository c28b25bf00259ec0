//! `jev batch`.

mod format;
mod writer;

use super::example_flags::{ExampleFlags, LabelFlag};
use super::gate_flags::GateFlags;
use super::record_flags::RecordFlags;
use super::run_flags::RunFlags;
use super::service_flags::LearnedFlags;
use super::{Outcome, console, input, out};
use crate::base::error::{Error, Fault, Result};
use crate::data::destination::Destination;
use crate::data::tables::TableFormat;
use crate::engine::spending;
use crate::jobs::batch::output::summary;
use crate::jobs::batch::{Batch, Options, Report};
use crate::question::file::QuestionFile;
use format::{Form, Format};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use writer::{Kind, Writer};

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev batch ticket_router.yaml tickets.xlsx --column messages=Subject,Body --output routed.xlsx
  jev batch ticket_triage.yaml incidents/ --dry-run
  git diff | jev batch diff_rules.yaml --input-format diff --format github"#)]
pub struct Args {
    /// A .yaml, .yml or .json question file
    file: PathBuf,
    /// Spreadsheets, JSON, logs, diffs, documents, images or folders [default: stdin]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Write here, and keep a journal beside it so that the same command continues where it stopped
    #[arg(long, short, value_name = "PATH", help_heading = "Output")]
    output: Option<PathBuf>,
    /// By the output's extension, else a table on a terminal and jsonl off it
    #[arg(long, help_heading = "Output")]
    format: Option<Format>,
    /// Short for --format jsonl
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    /// Write CSV with the input's separator and byte order mark, as Excel expects
    #[arg(long, help_heading = "Output")]
    csv_like_input: bool,
    /// Print only these records; the exit code still counts them all
    #[arg(
        long,
        value_name = "KIND",
        value_delimiter = ',',
        help_heading = "Output"
    )]
    only: Vec<Kind>,
    /// For a service: answer every line with one line, and go on through an outage
    #[arg(long, conflicts_with_all = ["only", "output"], help_heading = "Output")]
    keep_going: bool,
    /// Print each answer as it comes; `line` identifies its record
    #[arg(long, conflicts_with = "output", help_heading = "Output")]
    unordered: bool,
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
    #[command(flatten)]
    examples: ExampleFlags,
    #[command(flatten)]
    labels: LabelFlag,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let asked_format = self
            .format
            .or((self.json || self.keep_going).then_some(Format::Jsonl));
        if self.keep_going && asked_format != Some(Format::Jsonl) {
            return Err(
                Error::usage("--keep-going answers in JSON Lines").hint("leave out --format")
            );
        }
        let mut form = Form::choose(asked_format, self.output())?;
        let context = self.learned.apply(self.run.context()?);
        let options = self.options()?;
        let mut context = self.examples.apply(
            context,
            &options.file,
            &self.records.column,
            &self.labels.label,
        )?;
        if self.quiet {
            context.observer = &console::NotesOnly;
        }
        let mut batch = Batch::open(&context, &options)?;
        let needs_gate = |kind: &Kind| match kind {
            Kind::Pass | Kind::Fail => true,
            Kind::Unsure => !batch.sureness.may_be_unsure,
            Kind::Error => false,
        };
        if options.gate.is_none() && self.only.iter().any(needs_gate) {
            return Err(Error::usage("--only needs a gate to give verdicts")
                .hint("add --gate, --min, --max or --expect"));
        }

        if asked_format == Some(Format::Jsonl) {
            console::name_left_out(&batch.records.left_out);
        }
        if self.unordered && matches!(form, Form::Sheet(TableFormat::Xlsx)) {
            return Err(
                Error::usage("a workbook keeps its rows in order").hint("leave out --unordered")
            );
        }
        if self.csv_like_input {
            form = form.like(batch.records.dialect)?;
        }
        if context.dry_run {
            return show_estimate(batch, asked_format);
        }

        let needs_columns = matches!(form, Form::Sheet(_)) && batch.records.may_have_more_columns;
        let shows_progress = console::terminal().attached && !self.quiet;
        if needs_columns || shows_progress {
            batch.survey();
        }
        batch.connect()?;
        let writer = Writer::open(form, &options, &batch.records, batch.sureness, &self.only)?;
        self.conclude(batch.run(writer), &options)
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !input::is_stdin(path))
    }

    fn options(&self) -> Result<Options> {
        let file = QuestionFile::load(&self.file)?;
        let gate = self.gate.options().for_file(&file)?;
        let mut inputs = self.records.inputs(self.inputs.clone())?;
        inputs.is_gated = gate.is_some();
        inputs.keeps_going = self.keep_going;
        inputs.output = self.output().map(Path::to_owned);

        let others = self
            .records
            .bound_files()
            .chain(self.examples.examples.as_deref());
        let read = inputs.files_and(others.chain([&*self.file]));
        let destination = self
            .output()
            .map(|path| Destination::claim(path, &read))
            .transpose()?;
        Ok(Options {
            binder: self.records.bind(&file, gate.is_some())?,
            file,
            gate,
            inputs,
            destination,
            is_ordered: !self.unordered,
        })
    }

    fn conclude(&self, report: Report, options: &Options) -> Result<Outcome> {
        let is_cut = matches!(report.ending, Ok(ControlFlow::Break(())));
        let has_summary = !self.quiet && !is_cut && report.summary.records() > 0;
        if has_summary && self.json {
            console::write(&summary::json(&report, &options.file.questions));
        } else if has_summary {
            console::write(&summary::render(
                &report.summary,
                &options.file.questions,
                report.elapsed,
                &console::terminal(),
            ));
            console::say(&spending::line(&report.spending));
        }
        let _ = report.ending?;
        let is_unfinished_gate = is_cut && options.gate.is_some() && !self.gate.observe;
        if report.summary.failed > 0 || is_unfinished_gate {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(self.gate.outcome(report.summary.verdict()))
    }
}

fn show_estimate(batch: Batch, format: Option<Format>) -> Result<Outcome> {
    let estimate = batch.estimate()?;
    let terminal = out::terminal();
    let is_table = format.map_or(terminal.attached, |format| format == Format::Table);
    out::print(spending::estimate(&estimate, is_table.then_some(&terminal)))?;
    if estimate.invalid > 0 {
        return Ok(Outcome::Failed(Fault::Incomplete));
    }
    Ok(Outcome::Success)
}
