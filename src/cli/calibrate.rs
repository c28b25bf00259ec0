//! `jev calibrate`.

use super::console;
use super::out::{self, ReportFlags};
use super::record_flags::RecordFlags;
use super::run_flags::RunFlags;
use super::service_flags::LearnedFlags;
use super::{Outcome, input};
use crate::calibrate::{self, Data, Goal, Labeller, Report};
use crate::error::{Fault, Result};
use crate::files::{self, Access};
use crate::gate::Expression;
use crate::output::destination::check_output;
use crate::output::{records::csv as record_csv, report_html, report_text, spending};
use crate::question_file::{Calibration, QuestionFile};
use crate::run::{Binder, Estimate, Job, Session};
use crate::settings::parse;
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
    #[arg(long, value_name = "P", default_value = "0.9", value_parser = parse::probability)]
    precision: f64,
    /// Another scorer's column, to set its AUC beside ours
    #[arg(long, value_name = "[ID=]COLUMN")]
    baseline: Vec<String>,
    /// Exit 1 unless this holds, as in 'accuracy >= 0.9 and auc >= 0.95'
    #[arg(long, value_name = "EXPR")]
    require: Vec<String>,
    /// Save the thresholds beside the question file, for `gate: calibrated`
    #[arg(long)]
    write: bool,
    /// Decides which half a record is in, and which records a sheet holds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print N records as CSV for a person to label, shuffled and with no answers; asks nothing
    #[arg(long, value_name = "N", conflicts_with_all = ["write", "require", "report", "baseline"])]
    sheet: Option<NonZeroUsize>,
    /// Write the sheet here; it is never overwritten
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
}

impl Args {
    fn data(&self) -> Option<&Path> {
        Some(self.data.as_path()).filter(|path| !input::is_stdin(path))
    }

    pub fn run(self) -> Result<Outcome> {
        let file = QuestionFile::load(&self.file)?;
        let binder = self.records.binder(&file, self.data(), false)?;
        let labellers = Labeller::all(
            &file.questions,
            &self.label,
            &self.baseline,
            binder.fields(),
        )?;
        if let Some(size) = self.sheet {
            return self.sheet(size.into(), &file, &binder, &labellers);
        }
        let inputs: Vec<_> = [self.data(), Some(&*self.file)]
            .into_iter()
            .chain(self.records.bound_files().map(Some))
            .collect();
        self.report
            .iter()
            .try_for_each(|path| check_output(path, &inputs))?;
        let vocabulary = Report::vocabulary(&labellers);
        let requirements = self.require.iter().map(|text| {
            Expression::parse(text, &vocabulary)
                .map_err(|mistake| mistake.within("--require", text))
        });
        let requirements: Vec<_> = requirements.collect::<Result<_>>()?;
        let context = self.learned.apply(self.run.context()?);
        // So that trying another precision does not pay for the answers again.
        let job = Job {
            prefers_cache: true,
            ..Job::run("calibrate").with_file(&file)
        };
        let mut session = Session::open(&context, job)?;

        let needed: Vec<_> = binder
            .fields()
            .iter()
            .chain(labellers.iter().flat_map(Labeller::columns))
            .cloned()
            .collect();
        let name = self.data().map_or("stdin".into(), files::shown);
        let data = Data::read(
            self.records.open(self.data(), &needed, &console::Console)?,
            &name,
            &binder,
            &labellers,
            &console::Console,
        )?;
        if context.dry_run {
            let mut estimate = Estimate::new(&session);
            data.labelled
                .iter()
                .try_for_each(|record| estimate.add_request(&session, &record.request, 0))?;
            return out::print(spending::estimate(&estimate, self.format.table().as_ref()));
        }
        session.connect()?;
        let report = data.measure(
            &mut session,
            &labellers,
            Goal {
                precision: self.precision,
                seed: self.seed,
            },
            context.observer,
        );
        console::say(&spending::line(&session.spending()));
        let report = report?;
        self.format
            .print(&report, |terminal| report_text::render(&report, terminal))?;
        if let Some(path) = &self.report {
            files::replace(
                path,
                report_html::render(&report, &file.name).as_bytes(),
                Access::Ordinary,
            )?;
        }
        self.conclude(&report, &requirements, &file)
    }

    fn conclude(
        &self,
        report: &Report,
        requirements: &[Expression],
        file: &QuestionFile,
    ) -> Result<Outcome> {
        for (id, question) in report
            .questions
            .0
            .iter()
            .filter(|_| self.format.table().is_none())
        {
            question
                .thresholds
                .iter()
                .flat_map(|tuning| &tuning.problem)
                .for_each(|problem| console::note(&format!("{id}: {problem}")));
        }
        if report.unanswered > 0 {
            console::note(&format!(
                "{} records have no answer, so the figures are partial and nothing is concluded from them",
                report.unanswered
            ));
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        let values = report.values();
        let missed: Vec<_> = requirements
            .iter()
            .filter(|requirement| !requirement.holds(&values))
            .collect();
        for requirement in &missed {
            let seen: Vec<_> = requirement
                .checks(&values, 3)
                .into_iter()
                .map(|check| check.seen.replace("NaN", "no such figure"))
                .collect();
            console::say(&format!(
                "requirement failed: {} (saw {})",
                requirement.text(),
                seen.join(", ")
            ));
        }
        if !self.write {
            return Ok(Outcome::passed(missed.is_empty()));
        }
        match if missed.is_empty() {
            report.calibration(file)
        } else {
            Err("a requirement failed".into())
        } {
            Ok(calibration) => {
                let path = Calibration::path_for(&self.file);
                calibration.save(&path)?;
                console::say(&format!(
                    "wrote {}; use it with `gate: calibrated` or --gate calibrated",
                    files::shown(&path)
                ));
                Ok(Outcome::Success)
            }
            Err(reason) => {
                console::say(&format!("no thresholds were written: {reason}"));
                Ok(Outcome::Negative)
            }
        }
    }

    fn sheet(
        &self,
        size: usize,
        file: &QuestionFile,
        binder: &Binder,
        labellers: &[Labeller],
    ) -> Result<Outcome> {
        let rows = calibrate::sample(
            self.records
                .open(self.data(), binder.fields(), &console::Console)?,
            binder,
            size,
            self.seed,
            &console::Console,
        )?;
        let blanks: Vec<_> = match labellers {
            [] if file.questions.len() == 1 => vec!["label"],
            [] => file.questions.ids().collect(),
            _ => labellers
                .iter()
                .map(|labeller| labeller.column.as_str())
                .collect(),
        };
        let header = record_csv::line(
            binder
                .fields()
                .iter()
                .map(String::as_str)
                .chain(blanks.iter().copied()),
        );
        let body = rows.iter().map(|row| {
            record_csv::line(
                row.iter()
                    .map(String::as_str)
                    .chain(blanks.iter().map(|_| "")),
            )
        });
        let sheet = header + &body.collect::<String>();
        match &self.output {
            Some(path) => files::create_new(path, sheet.as_bytes()).map(|()| Outcome::Success),
            None => out::print(&*out::terminal().data(&sheet)),
        }
    }
}
