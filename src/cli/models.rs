//! `jev models`.

use super::Outcome;
use super::out::{self, Format, FormatFlags};
use super::service_flags::{self, ProviderFlags};
use crate::base::error::Result;
use crate::base::output::text;
use crate::jobs::upkeep::{models, output as upkeep};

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
