//! Counts an agent run's requests across the hook's many processes.

use super::Check;
use super::shelf::{self, COUNTS};
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use std::io;
use std::path::Path;

/// How many of a run's requests `check` may reach. The last fifth is kept for the action guard.
pub fn ceiling_for(check: Check, budget: u32) -> u32 {
    if check == Check::Action {
        budget
    } else {
        budget - budget / 5
    }
}

/// The error of a run that has reached its ceiling.
pub fn spent(ceiling: u32) -> Error {
    let message = format!("this run's budget of {ceiling} requests is spent");
    Error::new(ErrorKind::Budget, message).hint("raise `guard_max_requests` in your config")
}

/// Takes one request from the run's budget, or fails if it has made `ceiling` already.
pub fn spend_one(state_folder: &Path, run: &str, ceiling: u32) -> Result<()> {
    let path = COUNTS.path(state_folder, run);
    match take(&path, ceiling) {
        Ok(true) => Ok(()),
        Ok(false) => Err(spent(ceiling)),
        Err(cause) => Err(files::cannot_write(&path, cause)),
    }
}

/// The file's length is the count.
fn take(path: &Path, ceiling: u32) -> io::Result<bool> {
    let file = shelf::open_locked(path)?;
    let count = file.metadata()?.len();
    if count >= u64::from(ceiling) {
        return Ok(false);
    }
    file.set_len(count + 1)?;
    Ok(true)
}
