//! `jev log`.

use super::out::ReportFlags;
use super::{Outcome, console};
use crate::base::error::Result;
use crate::jobs::upkeep::{log, output as upkeep};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev log\n  jev log --caller guard --limit 50 --json")]
pub struct Args {
    /// Show the last N entries
    #[arg(long, short = 'n', value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Only this caller's
    #[arg(long, value_parser = ["cli", "mcp", "guard"])]
    caller: Option<String>,
    /// Only this project's, by its folder's name
    #[arg(long, value_name = "NAME")]
    project: Option<String>,
    #[command(flatten)]
    format: ReportFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let options = log::Options {
            limit: self.limit,
            caller: self.caller,
            project: self.project,
        };
        let recent = log::recent(&options, &console::Console)?;
        self.format
            .print(&recent, |terminal| upkeep::log_table(&recent, terminal))
    }
}
