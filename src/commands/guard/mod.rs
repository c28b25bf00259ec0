//! `jev guard`: runs the checks on an agent's events, and looks after the guard's settings and records.
//!
//! [`examine`] says which checks an event meets. [`watch`] acts on what they find, and [`replay`] only counts it.

mod examine;
pub mod install;
mod model;
pub mod preferences;
pub mod replay;
pub mod status;
pub mod watch;

use crate::error::{Error, Result};
use std::path::PathBuf;

fn working_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|cause| Error::io("find the working directory", cause))
}
