//! `jev doctor`: each setting with where it came from, and the state of what jev keeps. It sends nothing.

use crate::base::error::Result;
use crate::base::settings::{Folders, Keychain, Settings, Sourced, find_key, key_in_environment};
use crate::engine::Context;
use crate::engine::backend::{self, Backend, local};

use std::path::Path;
use std::time::Duration;

pub struct Setting {
    pub name: &'static str,
    pub value: String,
    pub source: String,
}

pub struct Checkup {
    pub settings: Vec<Setting>,
    /// The key, the models and the files, each in a few words.
    pub state: Vec<(&'static str, String)>,
}

/// `of_jobs` gives the settings that belong to other jobs.
pub fn run(context: &Context, of_jobs: fn(&Folders) -> Result<Vec<Setting>>) -> Result<Checkup> {
    let settings = Settings::resolve(&context.flags, None, Some(&context.keychain))?;
    let backend = backend::open(&settings, None, context.observer)?;
    let mut state = state(&settings, &context.keychain);
    if let Err(problem) = backend.check() {
        state.insert(0, ("problem", problem.explained()));
    }
    let mut listed = listed(&settings, &*backend);
    listed.extend(of_jobs(&settings.folders)?);
    Ok(Checkup {
        settings: listed,
        state,
    })
}

pub fn setting<T>(
    name: &'static str,
    sourced: &Sourced<T>,
    show: impl Fn(&T) -> String,
) -> Setting {
    Setting {
        name,
        value: show(&sourced.value),
        source: sourced.source.to_string(),
    }
}

pub fn switch(on: &bool) -> String {
    if *on { "on" } else { "off" }.to_owned()
}

fn listed(settings: &Settings, backend: &dyn Backend) -> Vec<Setting> {
    let profile = backend.profile();

    let seconds = |time: &Duration| format!("{} s", time.as_secs_f64());
    let mut list = vec![
        setting("provider", &settings.provider, |provider| {
            provider.name.into()
        }),
        setting("model", &settings.model, |_| profile.model.clone()),
    ];
    if let Some(address) = profile.address.clone() {
        let source = settings
            .base_url
            .as_ref()
            .map(|base| base.source.to_string());
        list.push(Setting {
            name: "endpoint",
            value: address.unwrap_or_else(|error| error.message),
            source: source.unwrap_or_default(),
        });
    }
    list.extend([
        setting("timeout", &settings.timeout, seconds),
        setting("retries", &settings.retries, u32::to_string),
        setting("long_context", &settings.long_context, switch),
        setting("redact", &settings.redact, switch),
        setting("zero_retention", &settings.zero_retention, switch),
        setting("cache", &settings.cache, switch),
        setting("cache_ttl", &settings.cache_ttl, seconds),
        setting("log", &settings.log, switch),
    ]);
    if let (Some(price), Some(_)) = (&settings.price, profile.price) {
        list.push(setting("price", price, |price| {
            format!("${price} a million input tokens")
        }));
    }
    list
}

fn state(settings: &Settings, keychain: &Keychain) -> Vec<(&'static str, String)> {
    let (provider, folders) = (settings.provider.value, &settings.folders);
    let key = if provider.key_variable.is_none() {
        "not needed".into()
    } else {
        match find_key(provider, folders, Some(keychain)) {
            Ok(lookup) => lookup.describe(provider),
            Err(error) => error.message,
        }
    };
    let keychain = if key_in_environment(provider) {
        "not opened, since the key is in the environment".into()
    } else {
        match keychain.holds(provider) {
            Ok(_) => "available".into(),
            Err(problem) => format!("unavailable: {problem}"),
        }
    };
    vec![
        ("key", key),
        ("keychain", keychain),
        ("embedded_judge", local::status(&folders.model)),
        ("model_folder", place(&folders.model)),
        ("config_file", place(&folders.config_file())),
        ("key_file", place(&folders.key_file())),
        ("cache_file", place(&folders.cache_file())),
        ("log_file", place(&folders.log_file())),
    ]
}

fn place(path: &Path) -> String {
    let absence = if path.exists() { "" } else { " (absent)" };
    format!("{}{absence}", path.display())
}
