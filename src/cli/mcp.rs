//! `jev mcp`.

use super::Outcome;
use super::console::Console;
use super::runner::{self, BudgetFlags};
use super::service_flags::ServiceFlags;
use crate::error::Result;
use crate::mcp::{self, Sandbox, Tools};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Let `ask` and `rank` read under this folder, as well as the working directory
    #[arg(long, value_name = "PATH")]
    allow_dir: Vec<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    service: ServiceFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let tools = Tools::new(
            self.service.flags()?,
            Sandbox::new(&self.allow_dir)?,
            self.budget.budget(),
            &Console,
        );
        runner::background()?
            .block_on(mcp::serve(tools))
            .map(|()| Outcome::Success)
    }
}
