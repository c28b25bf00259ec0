//! `jev lint`.

use super::{Outcome, console, out};
use crate::base::error::{Fault, Result};
use crate::jobs::authoring::{lint, lint_output as findings};
use crate::jobs::measure::learn::LearnedFile;
use crate::jobs::review;
use crate::question::file::Severity;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Text,
    Json,
    Github,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  jev lint questions/*.yaml
  jev lint --strict --format github triage.yaml .jev-review.yaml")]
pub struct Args {
    /// Question files, or the rules of `jev review`
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// github prints annotations for GitHub Actions
    #[arg(long, default_value = "text")]
    format: Format,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let checks = lint::Checks {
            rules: review::lint,
            learned: LearnedFile::check,
        };
        let linted = lint::run(&self.files, &checks);
        let format = if self.json { Format::Json } else { self.format };
        out::print(match format {
            Format::Text => findings::plain(&linted, &out::terminal()),
            Format::Json => findings::json(&linted),
            Format::Github => findings::annotations(&linted),
        })?;
        if format == Format::Text {
            console::say(&findings::summary(&linted, self.files.len()));
        }
        if linted.has_unreadable {
            return Ok(Outcome::Failed(Fault::Local));
        }
        Ok(Outcome::passed(if self.strict {
            linted.findings.is_empty()
        } else {
            linted.count(Severity::Error) == 0
        }))
    }
}
