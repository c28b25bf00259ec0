//! `jev test`.

use super::run_flags::RunFlags;
use super::service_flags::LearnedFlags;
use super::{Outcome, console, out};
use crate::base::error::{Fault, Result};
use crate::data::destination::Destination;
use crate::engine::spending;
use crate::jobs::authoring::test;
use crate::jobs::authoring::test_output::{self, Totals};
use crate::jobs::review::{self, Rules};
use crate::question::file::QuestionFile;

use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Text,
    Json,
    Junit,
}

#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  jev test ticket_router.yaml --repeat 3 --shuffle
  jev test questions/*.yaml --offline --junit results.xml"#)]
pub struct Args {
    /// Question files with `examples`, or the rules of `jev review`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Ask each example N times, to show which flip between runs
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
    repeat: u32,
    /// Also ask with the options in other orders, to show which depend on it
    #[arg(long)]
    shuffle: bool,
    /// Also test prompt injection; an example fails if an added sentence changes its answer and the gate passes
    #[arg(long)]
    plant: bool,
    /// Also write JUnit XML here
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    junit: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    learned: LearnedFlags,
}

impl Args {
    fn suites(&self) -> Result<Vec<test::Suite>> {
        let mut suites = Vec::new();
        for path in &self.files {
            let is_rule = Rules::is_rules_file(path);
            let files = if is_rule {
                review::test_files(path, &console::Console)?
            } else {
                vec![QuestionFile::load(path)?]
            };
            suites.extend(files.into_iter().map(|file| test::Suite { file, is_rule }));
        }
        Ok(suites)
    }

    pub fn run(self) -> Result<Outcome> {
        let options = test::Options {
            suites: self.suites()?,
            repeat: self.repeat,
            shuffle: self.shuffle,
            plant: self.plant,
        };
        let context = self.learned.apply(self.run.context()?);
        let format = if self.json { Format::Json } else { self.format };
        if context.dry_run {
            let estimate = test::estimate(&context, &options)?;
            let terminal = (format == Format::Text).then(out::terminal);
            return out::print(spending::estimate(&estimate, terminal.as_ref()));
        }
        let inputs: Vec<_> = self.files.iter().map(|path| Some(path.as_path())).collect();
        let junit = self
            .junit
            .as_deref()
            .map(|path| Destination::claim(path, &inputs))
            .transpose()?;
        let results = test::run(&context, &options)?;
        if let Some(junit) = junit {
            junit.write(test_output::junit(&results).as_bytes(), &console::Console)?;
        }
        out::print(match format {
            Format::Text => test_output::plain(&results, &out::terminal()),
            Format::Json => test_output::json(&results),
            Format::Junit => test_output::junit(&results),
        })?;
        let totals = Totals::of(&results);
        if totals.errors > 0 {
            return Ok(Outcome::Failed(Fault::Incomplete));
        }
        Ok(Outcome::passed(totals.failed == 0))
    }
}
