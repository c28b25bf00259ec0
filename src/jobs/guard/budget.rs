//! Counts an agent run's requests across the hook's many processes.

use super::Check;
use super::expiring_dir::{self, COUNTS};
use crate::base::error::Result;
use crate::base::files;
use crate::engine::meter::check_ceiling;
use std::path::Path;

/// How many of a run's requests `check` may reach. The last fifth is kept for the action guard.
pub fn ceiling_for(check: Check, budget: u32) -> u32 {
    if check == Check::Action {
        budget
    } else {
        budget - budget / 5
    }
}

/// Takes one request from the run's budget, or fails if it has made `ceiling` already.
pub fn spend_one(state_folder: &Path, run: &str, ceiling: u32) -> Result<()> {
    let path = COUNTS.path(state_folder, run);
    let failed = |cause| files::cannot_write(&path, cause);
    let file = expiring_dir::open_locked(&path).map_err(failed)?;
    // The file's length is the count.
    let count = file.metadata().map_err(failed)?.len() + 1;
    check_ceiling("guard_max_requests", Some(ceiling.into()), count)
        .map_err(|error| error.hint("raise `guard_max_requests` in your config"))?;
    file.set_len(count).map_err(failed)
}
