//! `jev compare`.

use super::calibrate::{announce_missed, write_sheet};
use super::example_flags::ExampleFlags;
use super::learn::write_report;
use super::out::{self, ReportFlags};
use super::record_flags::RecordFlags;
use super::run_flags::RunFlags;
use super::{Outcome, console, input};
use crate::base::error::{Fault, Result};
use crate::base::output::blocks;
use crate::base::settings::{PROVIDERS, Provider, parse};
use crate::base::{files, words};
use crate::data::destination::Destination;
use crate::engine::{Context, spending};
use crate::jobs::measure::compare::{self, Compared, Options, Side, summary};
use crate::question::file::QuestionFile;
use crate::question::gate::Gate;
use crate::question::gating::GateOptions;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const ROWS_ON_SCREEN: usize = 20;
const ROWS_ON_A_PAGE: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev compare router.yaml gold.csv --label team --with reworded.yaml
  jev compare router.yaml gold.csv --label team --with-model jev-latest --report page.html
  jev compare router.yaml tickets.csv --with reworded.yaml --sheet > to-label.csv"#)]
#[command(group(clap::ArgGroup::new("second").required(true).multiple(true)))]
pub struct Args {
    /// The question file as it is now
    file: PathBuf,
    /// Records, in any format that `jev batch` reads; - is stdin
    data: PathBuf,
    /// The column that holds the right answer; with none, disagreements are listed
    #[arg(long, value_name = "[ID=]COLUMN")]
    label: Vec<String>,
    /// The second side asks this question file
    #[arg(long, value_name = "FILE", group = "second")]
    with: Option<PathBuf>,
    /// The second side asks this model
    #[arg(long, value_name = "NAME", group = "second", value_parser = parse::text)]
    with_model: Option<String>,
    /// The second side asks this provider
    #[arg(long, value_name = "NAME", group = "second", hide_possible_values = true, value_parser = PROVIDERS.map(|provider| provider.name))]
    with_provider: Option<String>,
    /// The second side's address
    #[arg(long, value_name = "URL", group = "second")]
    with_base_url: Option<String>,
    /// The second side sends these labelled examples
    #[arg(long, value_name = "PATH", group = "second", requires = "label")]
    with_examples: Option<PathBuf>,
    /// Exit 1 unless this holds, as in 'broken <= 5 and accuracy >= 0.9'
    #[arg(long, value_name = "EXPR")]
    require: Vec<String>,
    /// Print the disagreements as CSV for a person to label, or write them to PATH
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = "-", help_heading = "Output")]
    sheet: Option<PathBuf>,
    /// Write the sheet here, as .csv, .tsv, .xlsx or .jsonl; it is never overwritten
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
    examples: ExampleFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let first = QuestionFile::load(&self.file)?;
        let reworded = self.with.as_deref().map(QuestionFile::load).transpose()?;
        let inputs = self.records.inputs(vec![self.data.clone()])?;
        let others = [&self.with, &self.examples.examples, &self.with_examples].into_iter();
        let others = others.flat_map(Option::as_deref).chain([&*self.file]);
        let read = inputs.files_and(others.chain(self.records.bound_files()));
        let page = self
            .report
            .as_deref()
            .map(|path| Destination::claim_page(path, &read))
            .transpose()?;
        let sheet_path = self
            .output
            .as_deref()
            .or(self.sheet.as_deref())
            .filter(|path| !input::is_stdin(path));
        let sheet = sheet_path.map(Destination::claim_new).transpose()?;
        let options = Options {
            sides: self.sides(&first, reworded.as_ref().unwrap_or(&first))?,
            inputs,
            labels: &self.label,
            requirements: &self.require,
            changes_model: self.with_model.is_some(),
        };
        if options.sides[0].context.dry_run {
            return out::print(spending::estimate(
                &compare::estimate(&options)?,
                self.format.table().as_ref(),
            ));
        }
        let compared = compare::run(&options)?;
        for (side, spent) in options.sides.iter().zip(&compared.spending) {
            console::say(&format!("{}: {}", side.name, spending::line(spent)));
        }
        let [first, second] = &options.sides;
        let blocks = summary::blocks(&compared.comparison, ROWS_ON_A_PAGE);
        write_report(
            page,
            &format!("{} against {}", first.name, second.name),
            &blocks,
        )?;
        self.show(&compared, sheet)
    }

    fn sides<'a>(
        &self,
        first: &'a QuestionFile,
        second: &'a QuestionFile,
    ) -> Result<[Side<'a>; 2]> {
        let context = self.run.context()?;
        let mut other = context.clone();
        if let Some(provider) = &self.with_provider {
            other.flags.provider = Some(Provider::named(provider)?);
            // The model and base URL were meant for the first provider.
            (other.flags.model, other.flags.base_url) = (None, None);
        }
        other.flags.model = self.with_model.clone().or(other.flags.model);
        other.flags.base_url = self.with_base_url.clone().or(other.flags.base_url);
        let examples = self.examples.examples.as_deref();
        let changes = [
            self.with_provider.clone(),
            self.with_base_url
                .as_ref()
                .map(|_| "another server".to_owned()),
            self.with_model.clone(),
            self.with_examples
                .as_deref()
                .map(|path| format!("examples from {}", files::shown(path))),
        ];
        let changes: Vec<_> = changes.into_iter().flatten().collect();
        let name = if changes.is_empty() {
            second.name.clone()
        } else {
            format!("{} with {}", second.name, changes.join(", "))
        };
        Ok([
            self.side(first.name.clone(), first, context, examples, true)?,
            self.side(
                name,
                second,
                other,
                self.with_examples.as_deref().or(examples),
                changes.is_empty(),
            )?,
        ])
    }

    /// Builds one side. A calibrated gate applies only if `is_as_written`: same provider, model and examples.
    fn side<'a>(
        &self,
        name: String,
        file: &'a QuestionFile,
        context: Context,
        examples: Option<&Path>,
        is_as_written: bool,
    ) -> Result<Side<'a>> {
        let is_calibrated = file.gate.as_ref().is_some_and(Gate::needs_calibration);
        let gate = GateOptions::default().for_file(file).unwrap_or_default();
        let gate: Option<Arc<Gate>> = gate.filter(|_| is_as_written || !is_calibrated);
        if is_calibrated && gate.is_none() {
            console::note(&format!(
                "{name} has no calibration of its own, so its gate is not applied"
            ));
        }
        Ok(Side {
            name,
            context: self.examples.load(
                examples,
                context,
                file,
                &self.records.column,
                &self.label,
            )?,
            file,
            binder: self.records.bind(file, false)?,
            gate,
        })
    }

    fn show(&self, compared: &Compared, sheet: Option<Destination>) -> Result<Outcome> {
        let comparison = &compared.comparison;
        let takes_stdout = self.sheet.is_some() && sheet.is_none();
        if takes_stdout || self.format.table().is_none() {
            summary::headlines(comparison)
                .iter()
                .for_each(|headline| console::say(headline));
        }
        if self.sheet.is_some() {
            write_sheet(&compared.sheet, sheet)?;
        }
        if !takes_stdout {
            self.format.print(comparison, |terminal| {
                blocks::text(&summary::blocks(comparison, ROWS_ON_SCREEN), terminal)
            })?;
        }
        if comparison.unanswered > 0 {
            let records = words::count(comparison.unanswered, "record");
            console::note(&format!(
                "{records} had no answer on one side, and counted for neither"
            ));
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        announce_missed(&compared.missed);
        Ok(Outcome::passed(
            compared.missed.is_empty() && !comparison.is_worse(),
        ))
    }
}
