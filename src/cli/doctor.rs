//! `jev doctor`.

use super::Outcome;
use super::out::ReportFlags;
use super::service_flags::{self, ServiceFlags};
use crate::commands::doctor;
use crate::error::Result;
use crate::output::upkeep;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev doctor\n  jev doctor --provider vercel --json")]
pub struct Args {
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    service: ServiceFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let checkup = doctor::run(&service_flags::context(self.service.flags()?))?;
        self.format
            .print(&upkeep::checkup_json(&checkup), |terminal| {
                upkeep::checkup_table(&checkup, terminal)
            })
    }
}
