//! `jev doctor`.

use super::Outcome;
use super::out::ReportFlags;
use super::service_flags::{self, ServiceFlags};
use crate::base::error::Result;
use crate::base::settings::Folders;
use crate::jobs::guard::GuardSettings;
use crate::jobs::upkeep::{doctor, output as upkeep};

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
        let checkup = doctor::run(
            &service_flags::context(self.service.flags()?),
            guard_settings,
        )?;
        self.format
            .print(&upkeep::checkup_json(&checkup), |terminal| {
                upkeep::checkup_table(&checkup, terminal)
            })
    }
}

fn guard_settings(folders: &Folders) -> Result<Vec<doctor::Setting>> {
    let guard = GuardSettings::resolve(folders, None)?;
    Ok(vec![
        doctor::setting("guard_enabled", &guard.enabled, doctor::switch),
        doctor::setting("guard_mode", &guard.mode, |mode| mode.name().into()),
    ])
}
