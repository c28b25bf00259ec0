//! Writes the person's choices for the guard into their config.

use super::{Check, GuardMode, GuardSettings};
use crate::base::error::Result;
use crate::base::settings::{Config, Folders};

pub enum Choice<'a> {
    /// Consent for these checks. `mode` applies to them if `is_mode_theirs`, and otherwise to the whole guard.
    Enable {
        checks: &'a [Check],
        mode: Option<GuardMode>,
        is_mode_theirs: bool,
    },
    Disable(&'a [Check]),
    /// An empty list sets the mode of the whole guard.
    Mode(GuardMode, &'a [Check]),
    Trace(bool),
}

pub fn record(choice: &Choice) -> Result<()> {
    let mut config = Config::load(&Folders::find()?.config_file())?;
    match *choice {
        Choice::Enable {
            checks,
            mode,
            is_mode_theirs,
        } => {
            GuardSettings::record_consent(&mut config, checks, true);
            if let Some(mode) = mode {
                let checks = if is_mode_theirs { checks } else { &[] };
                GuardSettings::record_mode(&mut config, checks, mode)?;
            }
        }
        Choice::Disable(checks) => GuardSettings::record_consent(&mut config, checks, false),
        Choice::Mode(mode, checks) => GuardSettings::record_mode(&mut config, checks, mode)?,
        Choice::Trace(is_on) => config.set("guard_trace", is_on),
    }
    config.save()
}
