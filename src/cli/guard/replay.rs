//! `jev guard replay`.

use crate::base::error::{Error, Fault, Result};
use crate::base::files;
use crate::cli::out::ReportFlags;
use crate::cli::service_flags::AskFlags;
use crate::cli::{Outcome, console};
use crate::engine::{Caller, Context};
use crate::hooks;
use crate::jobs::guard::output::replay as render;
use crate::jobs::guard::replay::{self, Options, Replay};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The .jsonl transcripts of Claude Code, Codex or pi
    #[arg(value_name = "TRANSCRIPT", required = true)]
    transcripts: Vec<PathBuf>,
    /// Send nothing, even for the checks that have consent
    #[arg(long, conflicts_with_all = ["max_requests", "dry_run"])]
    no_model: bool,
    /// The most requests to send [default: guard_max_requests]
    #[arg(long, value_name = "N")]
    max_requests: Option<u32>,
    /// Write into this new folder a sheet for each check, to label and give to `jev calibrate`
    #[arg(long, value_name = "FOLDER", conflicts_with = "dry_run")]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    asking: AskFlags,
}

impl Args {
    pub fn run(&self) -> Result<Outcome> {
        self.sheet.as_deref().map_or(Ok(()), refuse_if_in_use)?;
        let context = Context {
            caller: Caller::Guard,
            ..self.asking.context()?
        };
        let options = Options {
            transcripts: &self.transcripts,
            read_line: hooks::read_line,
            asks_model: !self.no_model,
            max_requests: self.max_requests,
            keeps_requests: self.sheet.is_some(),
        };
        let replay = replay::run(&context, &options)?;
        let dry_run = self.asking.dry_run;
        self.format
            .print(&render::json(&replay, dry_run), |terminal| {
                render::table(&replay, dry_run, terminal)
            })?;
        if let Some(folder) = &self.sheet {
            write_sheets(&replay, folder)?;
        }
        match replay.failure {
            Some(error) => Err(error.context("some events have only their offline result")),
            None if replay.unreadable_lines + replay.unreadable_calls > 0 => {
                Ok(Outcome::Failed(Fault::Incomplete))
            }
            None => Ok(Outcome::Success),
        }
    }
}

/// Fails unless the folder is new or empty, since existing sheets may hold the user's labels.
fn refuse_if_in_use(folder: &Path) -> Result<()> {
    let is_empty = std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if is_empty || !folder.exists() {
        return Ok(());
    }
    Err(Error::usage(format!(
        "{} exists already, and was kept",
        files::shown(folder)
    ))
    .hint("give --sheet a new folder"))
}

fn write_sheets(replay: &Replay, folder: &Path) -> Result<()> {
    let sheets = render::sheets(replay)?;
    if sheets.is_empty() {
        console::say("no check had a question to ask, so there are no sheets");
        return Ok(());
    }
    files::create_private_folder(folder).map_err(|cause| files::cannot_write(folder, cause))?;
    for sheet in sheets {
        let questions = folder.join(format!("{}.yaml", sheet.check.name()));
        let records = questions.with_extension("csv");
        files::create_new(&questions, sheet.question_file.as_bytes())?;
        files::create_new(&records, sheet.sheet.csv().as_bytes())?;
        let labels: Vec<_> = sheet
            .labels
            .iter()
            .map(|label| format!("--label {label}"))
            .collect();
        let (questions, records) = (questions.display(), records.display());
        console::say(&format!(
            "label {records}, then: jev calibrate {questions} {records} {}",
            labels.join(" ")
        ));
    }
    Ok(())
}
