//! `jev group`.

use super::Outcome;
use crate::error::{Error, Result};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev group")]
pub struct Args {}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        Err(Error::usage("this command is not built yet"))
    }
}
