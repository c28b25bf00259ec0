//! `jev doctor`.

use super::out::ReportFlags;
use super::service_flags::ServiceFlags;
use super::{Outcome, console};
use crate::error::Result;
use crate::judge::{embedded, model_name};
use crate::settings::{GuardSettings, Keychain, Settings, Sourced, find_key, key_in_environment};
use crate::system_one::Entries;
use serde_json::json;
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    service: ServiceFlags,
}

/// A name, its value and where that came from.
type Row = (&'static str, String, String);

fn row<T>(name: &'static str, setting: &Sourced<T>, show: impl Fn(&T) -> String) -> Row {
    (name, show(&setting.value), setting.source.to_string())
}

fn setting_rows(settings: &Settings, guard: &GuardSettings) -> Vec<Row> {
    let switch = |on: &bool| if *on { "on" } else { "off" }.to_owned();
    let seconds = |time: &std::time::Duration| format!("{} s", time.as_secs_f64());
    let mut rows = vec![
        row("provider", &settings.provider, |provider| {
            provider.name.into()
        }),
        row("model", &settings.model, |_| model_name(settings).into()),
    ];
    if !settings.provider.value.is_embedded() {
        let endpoint = settings
            .endpoint()
            .map_or_else(|error| error.message, |endpoint| endpoint.url.into());
        rows.push((
            "endpoint",
            endpoint,
            settings
                .base_url
                .as_ref()
                .map(|base| base.source.to_string())
                .unwrap_or_default(),
        ));
    }
    rows.extend([
        row("timeout", &settings.timeout, seconds),
        row("retries", &settings.retries, u32::to_string),
        row("long_context", &settings.long_context, switch),
        row("redact", &settings.redact, switch),
        row("zero_retention", &settings.zero_retention, switch),
        row("cache", &settings.cache, switch),
        row("cache_ttl", &settings.cache_ttl, seconds),
        row("log", &settings.log, switch),
        row("guard_enabled", &guard.enabled, switch),
        row("guard_mode", &guard.mode, |mode| mode.name().into()),
    ]);
    rows.extend(settings.price.as_ref().map(|price| {
        row("price", price, |price| {
            format!("${price} a million input tokens")
        })
    }));
    rows
}

fn state_rows(settings: &Settings, keychain: &Keychain) -> Vec<(&'static str, String)> {
    let (provider, folders) = (settings.provider.value, &settings.folders);
    let key = match provider.key_variable {
        Some(_) => find_key(provider, folders, Some(keychain))
            .map_or_else(|error| error.message, |lookup| lookup.describe(provider)),
        None => "not needed".into(),
    };
    let keychain = match key_in_environment(provider) {
        true => "not opened, since the key is in the environment".into(),
        false => keychain.holds(provider).map_or_else(
            |problem| format!("unavailable: {problem}"),
            |_| "available".into(),
        ),
    };
    let place = |path: &Path| {
        format!(
            "{}{}",
            path.display(),
            if path.exists() { "" } else { " (absent)" }
        )
    };
    vec![
        ("key", key),
        ("keychain", keychain),
        ("embedded_judge", embedded::status(&folders.model)),
        ("model_folder", place(&folders.model)),
        ("config_file", place(&folders.config_file())),
        ("key_file", place(&folders.key_file())),
        ("cache_file", place(&folders.cache_file())),
        ("log_file", place(&folders.log_file())),
    ]
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let keychain = console::keychain();
        let settings = Settings::resolve(&self.service.flags()?, None, Some(&keychain))?;
        let (rows, state) = (
            setting_rows(&settings, &GuardSettings::resolve(&settings.folders, None)?),
            state_rows(&settings, &keychain),
        );
        let listed = Entries(
            rows.iter()
                .map(|(name, value, source)| (name, json!({"value": value, "source": source})))
                .collect(),
        );
        let json = json!({"version": env!("CARGO_PKG_VERSION"), "settings": listed, "state": Entries(state.clone())});
        self.format.print(&json, |terminal| {
            let settings = terminal.table(
                &["setting", "value", "from"],
                rows.iter().map(|(name, value, source)| {
                    vec![(*name).into(), value.clone(), source.clone()]
                }),
                &[1],
            );
            format!(
                "{settings}\n{}",
                terminal.columns(
                    state
                        .iter()
                        .map(|(name, value)| vec![(*name).into(), value.clone()]),
                    &[1]
                )
            )
        })
    }
}
