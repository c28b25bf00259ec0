//! `jev cache`.

use super::out::ReportFlags;
use super::{Outcome, console};
use crate::base::error::Result;
use crate::base::words;
use crate::jobs::upkeep::cache::{self, Cleared};
use crate::jobs::upkeep::output as upkeep;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev cache stats\n  jev cache clear --expired")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the stored answers
    #[command(after_help = "Examples:\n  jev cache stats --json")]
    Stats(ReportFlags),
    /// Remove the stored answers and embeddings; the local models' files stay
    #[command(after_help = "Examples:\n  jev cache clear\n  jev cache clear --expired")]
    Clear {
        /// Only those past their time to live
        #[arg(long)]
        expired: bool,
    },
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let cleared = match self.action {
            Action::Stats(format) => {
                let stats = cache::stats()?;
                return format.print(&stats, |terminal| upkeep::cache_table(&stats, terminal));
            }
            Action::Clear { expired: true } => cache::clear_expired()?,
            Action::Clear { expired: false } => cache::clear_all()?,
        };
        match cleared {
            Cleared::Answers(count) => {
                console::say(&format!("removed {}", words::count(count, "answer")))
            }
            Cleared::DamagedFile => console::say("removed a cache that could not be read"),
        }
        Ok(Outcome::Success)
    }
}
