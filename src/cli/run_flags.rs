//! The flags that put ceilings on a run of many requests.

use super::service_flags::AskFlags;
use crate::base::error::Result;
use crate::base::settings::parse;
use crate::engine::Context;
use crate::engine::backend::Pacing;
use crate::engine::meter::Budget;
use std::sync::Arc;

#[derive(clap::Args)]
#[command(next_help_heading = "Ceilings")]
pub struct BudgetFlags {
    /// Send at most N requests, retries included
    #[arg(long, value_name = "N")]
    max_requests: Option<u64>,
    /// Stop before about N input tokens are spent
    #[arg(long, value_name = "N")]
    max_tokens: Option<u64>,
}

impl BudgetFlags {
    pub fn budget(&self) -> Arc<Budget> {
        Arc::new(Budget::new(self.max_requests, self.max_tokens))
    }
}

// The flags of a command that makes many requests: who answers, and how fast.
#[derive(clap::Args)]
#[command(next_help_heading = "Ceilings")]
pub struct RunFlags {
    /// At most N requests in flight
    #[arg(long, value_name = "N", default_value_t = Pacing::DEFAULT_JOBS, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
    /// At most N requests a second [default: what the service allows]
    #[arg(long, value_name = "N", value_parser = parse::rate)]
    rate: Option<f64>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    asking: AskFlags,
}

impl RunFlags {
    pub fn context(&self) -> Result<Context> {
        Ok(Context {
            pacing: Pacing {
                jobs: self.jobs.into(),
                rate: self.rate,
            },
            budget: self.budget.budget(),
            ..self.asking.context()?
        })
    }
}

#[derive(clap::Args)]
pub struct PackFlag {
    /// At most N items in one request [default: 32, and 1 for custom]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=300), help_heading = "Ceilings")]
    pack: Option<u16>,
}

impl PackFlag {
    pub fn size(&self) -> Option<usize> {
        self.pack.map(usize::from)
    }
}
