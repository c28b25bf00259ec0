//! The person's own settings for `jev guard`.

use super::{Config, Folders, Sourced, from, from_variable, layered, parse, switch};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardMode {
    Steer,
    Confirm,
    Observe,
    Off,
}

impl GuardMode {
    pub const ALL: [Self; 4] = [Self::Steer, Self::Confirm, Self::Observe, Self::Off];

    pub fn name(self) -> &'static str {
        match self {
            Self::Steer => "steer",
            Self::Confirm => "confirm",
            Self::Observe => "observe",
            Self::Off => "off",
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|mode| mode.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| "expected steer, confirm, observe or off".into())
    }
}

#[derive(Clone, Debug)]
pub struct GuardSettings {
    /// Consent to send actions to the provider.
    pub enabled: Sourced<bool>,
    pub mode: Sourced<GuardMode>,
    pub warn: f64,
    pub hold: f64,
    pub max_requests: u32,
}

impl GuardSettings {
    pub const DEFAULT_MODE: GuardMode = GuardMode::Steer;

    pub fn resolve(folders: &Folders, mode: Option<GuardMode>) -> Result<Self> {
        let config = Config::load(&folders.config_file())?;
        let variable = from_variable("JEV_GUARD_MODE").map(|Sourced { value, source }| {
            GuardMode::parse(&value)
                .map(|value| Sourced { value, source })
                .map_err(|problem| Error::usage(problem).context(source))
        });
        let mode = from(mode, super::Source::Flag).or(variable.transpose()?);
        Ok(Self {
            enabled: switch("JEV_GUARD_ENABLED", &config, "guard_enabled", false)?,
            mode: layered(
                mode,
                &config,
                "guard_mode",
                GuardMode::parse,
                Self::DEFAULT_MODE,
            )?,
            warn: layered(None, &config, "guard_warn", parse::probability, 0.5)?.value,
            hold: layered(None, &config, "guard_hold", parse::probability, 0.9)?.value,
            max_requests: layered(None, &config, "guard_max_requests", parse::whole, 500)?.value,
        })
    }
}
