//! `jev test`.

use super::console::{self, Console, Progress};
use super::runner::RunFlags;
use super::service_flags::AskFlags;
use super::{Outcome, out};
use crate::error::{Fault, Result};
use crate::examples::{self, FileResult};
use crate::files::{self, Access};
use crate::judge::{self, Plan};
use crate::output::spending;
use crate::output::test_results::{self, Totals};
use crate::question_file::QuestionFile;
use crate::run::{Estimate, check_output};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Question files with `examples`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Ask each example N times, to show which flip between runs
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100))]
    repeat: u32,
    /// Also ask with the options in other orders, to show which depend on it
    #[arg(long)]
    shuffle: bool,
    /// Also write JUnit XML here
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    junit: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text", value_parser = ["text", "json", "junit"], help_heading = "Output")]
    format: String,
    /// Short for --format json
    #[arg(long, conflicts_with = "format", help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    asking: AskFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let files: Vec<_> = self
            .files
            .iter()
            .map(|path| QuestionFile::load(path))
            .collect::<Result<_>>()?;
        if self.asking.dry_run {
            return self.estimate(&files);
        }
        let inputs: Vec<_> = self.files.iter().map(|path| Some(path.as_path())).collect();
        self.junit
            .iter()
            .try_for_each(|path| check_output(path, &inputs))?;
        let results = self.results(&files)?;
        if let Some(path) = &self.junit {
            files::replace(
                path,
                test_results::junit(&results).as_bytes(),
                Access::Ordinary,
            )?;
        }
        out::print(match if self.json { "json" } else { &self.format } {
            "json" => test_results::json(&results),
            "junit" => test_results::junit(&results),
            _ => test_results::plain(&results, &out::terminal()),
        })?;
        let totals = Totals::of(&results);
        Ok(if totals.errors > 0 {
            Outcome::Failed(Fault::Incomplete)
        } else {
            Outcome::passed(totals.failed == 0)
        })
    }

    /// Each file may pin its own model, so each has its own judge; they share the budget and the embedded model.
    fn results(&self, files: &[QuestionFile]) -> Result<Vec<FileResult>> {
        let (budget, mut embedded, mut results) = (self.run.budget.budget(), None, Vec::new());
        for file in files {
            let service = self.asking.resolve(file.model.as_deref())?;
            let mut result = FileResult {
                name: file.name.clone(),
                questions: file.questions.clone(),
                provider: service.settings.provider.value.name,
                examples: Vec::new(),
            };
            let attempts = examples::attempts(file, self.repeat, self.shuffle)?;
            if !attempts.is_empty() {
                let shared = embedded
                    .get_or_insert_with(|| judge::new_embedded(&service.settings, &Console));
                let running = service.start(
                    "test",
                    file.questions.fingerprint(),
                    Plan {
                        budget: budget.clone(),
                        embedded: Some(shared.clone()),
                        ..self.run.plan(None)
                    },
                )?;
                let mut progress = Progress::counting(Some(attempts.len() as u64));
                let examples = examples::run(file, attempts, &running.engine, |done| {
                    progress.update(done, 0, || running.tally())
                });
                running.finish(None, examples.as_ref().err());
                result.examples = examples?;
            }
            results.push(result);
        }
        Ok(results)
    }

    fn estimate(&self, files: &[QuestionFile]) -> Result<Outcome> {
        let mut estimate = Estimate::default();
        for file in files {
            let settings = self.asking.resolve(file.model.as_deref())?.settings;
            if file.examples.is_empty() {
                console::note(&format!("{} has no examples", file.name));
            }
            examples::attempts(file, self.repeat, self.shuffle)?
                .iter()
                .try_for_each(|attempt| {
                    estimate.add_sample(&settings, &attempt.request, attempt.round)
                })?;
        }
        let terminal = (!self.json && self.format == "text").then(out::terminal);
        out::print(spending::estimate(
            &estimate,
            &self.asking.resolve(None)?.settings,
            terminal.as_ref(),
        ))
    }
}
