//! The person's own settings for `jev guard`.

use super::{Check, allowance, rules};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::files::without_dots;
use crate::base::settings::{
    Config, Folders, Source, Sourced, by_default, from, from_variable, layered, parse, switch,
};
use std::path::PathBuf;

/// What becomes of a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardMode {
    /// It goes to the agent.
    Steer,
    /// A hold or a warning is put to the person. Only actions can be confirmed.
    Confirm,
    /// It is only recorded.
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
    /// The mode of the action guard, and of every check that has none of its own.
    pub mode: Sourced<GuardMode>,
    own_modes: Vec<(Check, GuardMode)>,
    /// Consent for the action check only, since users who set this agreed to nothing else.
    pub enabled: Sourced<bool>,
    /// The checks that have consent by name.
    consent: Vec<Check>,
    pub warn: f64,
    pub hold: f64,
    pub max_requests: u32,
    pub allowed_rules: Vec<&'static str>,
    pub allowed_paths: Vec<PathBuf>,
    /// The patterns from the config, then those allowed once.
    pub allowed_commands: Vec<String>,
    pub holds: rules::Holds,
    pub trace: bool,
}

impl GuardSettings {
    /// With no config: nothing is sent, and nothing is allowed.
    pub fn defaults(mode: Option<GuardMode>) -> Self {
        Self {
            mode: from(mode, Source::Flag).unwrap_or(by_default(GuardMode::Steer)),
            enabled: by_default(false),
            own_modes: Vec::new(),
            consent: Vec::new(),
            warn: 0.5,
            hold: 0.9,
            max_requests: 500,
            allowed_rules: Vec::new(),
            allowed_paths: Vec::new(),
            allowed_commands: Vec::new(),
            holds: rules::Holds::default(),
            trace: false,
        }
    }

    /// For a config that has a mistake: the defaults, with each hold that can still be read.
    pub fn salvaged(mode: Option<GuardMode>) -> Self {
        let file = Folders::find()
            .map(|folders| folders.config_file())
            .unwrap_or_default();
        let listed = |key| Config::salvage_list(&file, key).into_iter();
        let holds = rules::Holds {
            rules: listed("guard_hold_rules")
                .filter_map(|name| rules::named(&name).ok())
                .collect(),
            commands: listed("guard_hold_commands")
                .filter_map(|text| rules::Holds::command(&text).ok())
                .collect(),
        };
        Self {
            holds,
            ..Self::defaults(mode)
        }
    }

    /// Loads the settings. `flag` is the mode on the command line.
    pub fn resolve(folders: &Folders, flag: Option<GuardMode>) -> Result<Self> {
        let config = Config::load(&folders.config_file())?;
        let mut given = from(flag, Source::Flag);
        if let Some(Sourced { value, source }) = from_variable("JEV_GUARD_MODE") {
            let mode = GuardMode::parse(&value)
                .map_err(|problem| Error::usage(problem).context(source))?;
            given = given.or(from(Some(mode), source));
        }
        let defaults = Self::defaults(None);
        let enabled = switch("JEV_GUARD_ENABLED", &config, "guard_enabled", false)?;
        let mut consent = each(&config, "guard_consent", Check::parse)?;
        // Set to 0, the variable stops everything from being sent.
        if !enabled.value && matches!(enabled.source, Source::Variable(_)) {
            consent.clear();
        }
        Ok(Self {
            mode: layered(
                given,
                &config,
                "guard_mode",
                GuardMode::parse,
                defaults.mode.value,
            )?,
            enabled,
            own_modes: own_modes(&config)?,
            consent,
            warn: value(&config, "guard_warn", parse::probability)?.unwrap_or(defaults.warn),
            hold: value(&config, "guard_hold", parse::probability)?.unwrap_or(defaults.hold),
            max_requests: value(&config, "guard_max_requests", parse::whole)?
                .unwrap_or(defaults.max_requests),
            allowed_rules: each(&config, "guard_allow_rules", rules::named)?,
            holds: rules::Holds {
                rules: each(&config, "guard_hold_rules", rules::named)?,
                commands: each(&config, "guard_hold_commands", rules::Holds::command)?,
            },
            allowed_paths: each(&config, "guard_allow_paths", folder)?,
            allowed_commands: [
                each(&config, allowance::KEY, rules::allowed_command)?,
                allowance::waiting(&folders.state),
            ]
            .concat(),
            trace: value(&config, "guard_trace", parse::switch)?.unwrap_or(defaults.trace),
        })
    }

    pub fn mode_of(&self, check: Check) -> GuardMode {
        let own = self.own_modes.iter().find(|(named, _)| *named == check);
        match (self.mode.value, own) {
            (GuardMode::Off, _) => GuardMode::Off,
            (_, Some((_, own))) => *own,
            (GuardMode::Confirm, None) if check != Check::Action => GuardMode::Steer,
            (mode, None) => mode,
        }
    }

    pub fn has_consent(&self, check: Check) -> bool {
        self.consent.contains(&check) || check == Check::Action && self.enabled.value
    }

    /// Settings with only `checks` on, in `steer` mode. Consent is dropped unless `keeps_consent`.
    pub fn for_replay(mut self, checks: &[Check], keeps_consent: bool) -> Self {
        let others = Check::ALL
            .into_iter()
            .filter(|check| !checks.contains(check));
        self.mode.value = GuardMode::Steer;
        self.own_modes = others.map(|check| (check, GuardMode::Off)).collect();
        if !keeps_consent {
            self.consent.clear();
            self.enabled.value = false;
        }
        self
    }

    /// Gives or withdraws consent in the config.
    pub fn record_consent(config: &mut Config, checks: &[Check], is_given: bool) {
        for check in checks {
            if *check == Check::Action {
                config.set("guard_enabled", is_given);
            }
            if !is_given {
                config.remove_from("guard_consent", check.name());
            } else if *check != Check::Action {
                config.add_to("guard_consent", check.name());
            }
        }
    }

    /// Sets the mode of some checks in the config, or the guard's own if none is named.
    pub fn record_mode(config: &mut Config, checks: &[Check], mode: GuardMode) -> Result<()> {
        if checks.is_empty() {
            config.set("guard_mode", mode.name());
        }
        for check in checks {
            let (check, mode) = own_mode(check.name(), mode.name()).map_err(Error::usage)?;
            config.set_in("guard_checks", check.name(), mode.name());
        }
        Ok(())
    }
}

fn own_modes(config: &Config) -> Result<Vec<(Check, GuardMode)>> {
    let entries = config.table("guard_checks").into_iter();
    let modes: Result<_, String> = entries.map(|(check, mode)| own_mode(check, mode)).collect();
    modes.map_err(|problem| invalid("guard_checks", &problem))
}

fn own_mode(check: &str, mode: &str) -> Result<(Check, GuardMode), String> {
    let (check, mode) = (Check::parse(check)?, GuardMode::parse(mode)?);
    if mode == GuardMode::Confirm && check != Check::Action {
        let name = check.name();
        return Err(format!(
            "only `action` can be confirmed; give `{name}` steer, observe or off"
        ));
    }
    Ok((check, mode))
}

fn folder(text: &str) -> Result<PathBuf, String> {
    let path = files::expand_home(text.as_ref());
    if !path.has_root() || text.contains(['*', '?']) {
        return Err("expected folders that start with / or ~/, with no wildcards".into());
    }
    Ok(without_dots(&path))
}

type Parser<T> = fn(&str) -> Result<T, String>;

fn value<T>(config: &Config, key: &str, parse: Parser<T>) -> Result<Option<T>> {
    let parsed = config.get(key).map(|text| parse(&text)).transpose();
    parsed.map_err(|problem| invalid(key, &problem))
}

fn each<T>(config: &Config, key: &str, parse: Parser<T>) -> Result<Vec<T>> {
    let parsed: Result<_, String> = config.list(key).into_iter().map(parse).collect();
    parsed.map_err(|problem| invalid(key, &problem))
}

fn invalid(key: &str, problem: &str) -> Error {
    Error::input(format!("`{key}` in the config file: {problem}"))
        .hint("mend it; `jev doctor` names the file")
}
