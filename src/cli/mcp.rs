//! `jev mcp`.

use super::Outcome;
use super::console::NotesOnly;
use super::run_flags::BudgetFlags;
use super::service_flags::ServiceFlags;
use crate::base::error::Result;
use crate::base::runtime;
use crate::engine::{Caller, Context};
use crate::mcp::{self, Sandbox, Tools};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  claude mcp add jev -- jev mcp\n  jev mcp --local --allow-dir ~/questions --max-requests 200"
)]
pub struct Args {
    /// Let the tools read under this folder, as well as the working directory
    #[arg(long, value_name = "PATH")]
    allow_dir: Vec<PathBuf>,
    /// Add tools for the project's tasks, issues and file versions
    #[arg(long)]
    notebook: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    service: ServiceFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let context = Context {
            budget: self.budget.budget(),
            ..Context::new(Caller::Mcp, self.service.flags()?, &NotesOnly)
        };
        let tools = Tools::new(context, Sandbox::new(&self.allow_dir)?, self.notebook);
        runtime::block_on(mcp::serve(tools))?;
        Ok(Outcome::Success)
    }
}
