//! `jev calibrate`.

use super::example_flags::ExampleFlags;
use super::learn::write_report;
use super::out::{self, ReportFlags};
use super::record_flags::RecordFlags;
use super::run_flags::RunFlags;
use super::service_flags::LearnedFlags;
use super::{Outcome, console, input};
use crate::base::error::{Fault, Result};
use crate::base::files;
use crate::base::output::blocks;
use crate::base::settings::parse;
use crate::data::destination::Destination;
use crate::data::tables::sheet::Sheet;
use crate::engine::{Learned, spending};
use crate::jobs::measure::Missed;
use crate::jobs::measure::calibrate::command::{Calibrated, Conclusion, Measured, Options};
use crate::jobs::measure::calibrate::{Goal, command as calibrate, summary};
use crate::jobs::measure::labels::Source;
use crate::jobs::measure::learn::note_training_texts;
use crate::question::file::QuestionFile;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev calibrate urgent.yaml tickets.csv --sheet 200 > to-label.csv
  jev calibrate urgent.yaml labelled.csv --label label --precision 0.95 --report report.html --write
  jev calibrate urgent.yaml labelled.csv --label label --require 'accuracy >= 0.9'"#)]
pub struct Args {
    /// A .yaml, .yml or .json question file
    file: PathBuf,
    /// Records, in any format that `jev batch` reads; - is stdin
    data: PathBuf,
    /// The column that holds the right answer
    #[arg(long, value_name = "[ID=]COLUMN", required_unless_present = "sheet")]
    label: Vec<String>,
    /// The share of decided records that must be right
    #[arg(long, value_name = "P", default_value = "0.9", value_parser = parse::precision)]
    precision: f64,
    /// Another scorer's column, to measure beside the answers
    #[arg(long, value_name = "[ID=]COLUMN")]
    baseline: Vec<String>,
    /// Exit 1 unless this holds, as in 'accuracy >= 0.9 and auc >= 0.95'
    #[arg(long, value_name = "EXPR")]
    require: Vec<String>,
    /// Save the thresholds beside the question file, for `gate: calibrated`
    #[arg(long)]
    write: bool,
    /// Decides the folds of the cross-validation, and which records a sheet holds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print N records as CSV for a person to label, shuffled and with no answers; asks nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["write", "require", "report", "baseline"])]
    sheet: Option<NonZeroUsize>,
    /// Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten. - is stdout
    #[arg(
        long,
        short,
        value_name = "PATH",
        requires = "sheet",
        help_heading = "Output"
    )]
    output: Option<PathBuf>,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    report: Option<PathBuf>,
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    records: RecordFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    learned: LearnedFlags,
    #[command(flatten)]
    examples: ExampleFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let file = QuestionFile::load(&self.file)?;
        let source = source(&file, &self.data, &self.records, &self.label)?;
        let context = self.learned.apply(self.run.context()?);
        if let Some(size) = self.sheet {
            let file = self.output.as_deref().filter(|path| !input::is_stdin(path));
            let destination = file.map(Destination::claim_new).transpose()?;
            let sheet = calibrate::sheet(&context, &source, size.into(), self.seed)?;
            return write_sheet(&sheet, destination);
        }
        let context = self
            .examples
            .apply(context, &file, &self.records.column, &self.label)?;
        let page = claim_report(
            self.report.as_deref(),
            &source,
            self.records
                .bound_files()
                .chain(self.examples.examples.as_deref()),
        )?;
        let options = Options {
            baselines: &self.baseline,
            goal: Goal {
                precision: self.precision,
                seed: self.seed,
            },
            requirements: &self.require,
            writes: self.write,
            check_states: &|states, settings| match context.learned {
                Learned::No => Ok(()),
                Learned::Only | Learned::ThenEscalate => {
                    note_training_texts(&file, states, settings, context.observer)
                }
            },
        };
        match calibrate::run(&context, &source, &options)? {
            Calibrated::DryRun(estimate) => {
                out::print(spending::estimate(&estimate, self.format.table().as_ref()))
            }
            Calibrated::Ran(spent, measured) => {
                console::say(&spending::line(&spent));
                self.show(measured?, &file, page)
            }
        }
    }

    fn show(
        &self,
        measured: Measured,
        file: &QuestionFile,
        page: Option<Destination>,
    ) -> Result<Outcome> {
        let report = &measured.report;
        let blocks = summary::blocks(report);
        self.format
            .print(report, |terminal| blocks::text(&blocks, terminal))?;
        write_report(page, &format!("Calibration of {}", file.name), &blocks)?;
        // The table shows these itself.
        if self.format.table().is_none() {
            for (id, question) in &report.questions.0 {
                for problem in question.thresholds.iter().flat_map(|cuts| &cuts.problem) {
                    console::note(&format!("{id}: {problem}"));
                }
            }
        }
        let Some(conclusion) = measured.conclusion else {
            console::note(&format!(
                "{} had no answer, so the figures are partial, and nothing is concluded or written; mend or remove them",
                crate::base::words::count(report.unanswered, "record")
            ));
            return Ok(Outcome::Failed(Fault::Incomplete));
        };
        Ok(announce(conclusion))
    }
}

pub(super) fn write_sheet(sheet: &Sheet, destination: Option<Destination>) -> Result<Outcome> {
    match destination {
        Some(destination) => sheet
            .write(&destination, &console::Console)
            .map(|()| Outcome::Success),
        None => out::print(&*out::terminal().data(&sheet.csv())),
    }
}

pub(super) fn announce_missed(all: &[Missed]) {
    for missed in all {
        let (requirement, seen) = (&missed.requirement, missed.seen.join(", "));
        console::say(&format!("requirement failed: {requirement} (saw {seen})"));
    }
}

fn announce(conclusion: Conclusion) -> Outcome {
    announce_missed(&conclusion.missed);
    match conclusion.saved {
        None => Outcome::passed(conclusion.missed.is_empty()),
        Some(Ok(path)) => {
            let name = files::shown(&path);
            console::say(&format!(
                "wrote {name}; use it with `gate: calibrated` or --gate calibrated"
            ));
            Outcome::Success
        }
        Some(Err(reason)) => {
            console::say(&format!("no thresholds were written: {reason}"));
            Outcome::Negative
        }
    }
}

/// The labelled records that `jev calibrate` and `jev learn` both read.
pub(super) fn source<'a>(
    file: &'a QuestionFile,
    data: &Path,
    records: &RecordFlags,
    labels: &'a [String],
) -> Result<Source<'a>> {
    Ok(Source {
        file,
        inputs: records.inputs(vec![data.to_owned()])?,
        binder: records.bind(file, false)?,
        labels,
    })
}

/// Refuses a report that has no folder, or would replace something that is read.
pub(super) fn claim_report<'a>(
    report: Option<&Path>,
    source: &'a Source,
    others: impl Iterator<Item = &'a Path>,
) -> Result<Option<Destination>> {
    let read = source.inputs.files_and(others.chain([&*source.file.path]));
    report
        .map(|path| Destination::claim_page(path, &read))
        .transpose()
}
