//! `jev models`.

use super::Outcome;
use super::out::{self, Format, FormatFlags};
use super::service_flags::{self, ProviderFlags};
use crate::commands::models;
use crate::error::Result;
use crate::output::{text, upkeep};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  jev models --local\n  jev models --provider openrouter --format value"
)]
pub struct Args {
    #[command(flatten)]
    format: FormatFlags,
    #[command(flatten)]
    provider: ProviderFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let listed = models::list(&service_flags::context(self.provider.flags()?))?;
        out::print(match self.format.choose() {
            Format::Json => text::json(&listed),
            Format::Value => upkeep::model_names(&listed.models),
            Format::Table => upkeep::model_table(&listed.models, &out::terminal()),
        })
    }
}
