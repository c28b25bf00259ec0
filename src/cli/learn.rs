//! `jev learn`.

use super::Outcome;
use crate::error::{Error, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev learn")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        Err(Error::usage("this command is not built yet"))
    }
}
