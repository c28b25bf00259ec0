//! `jev auth`.

use super::out::ReportFlags;
use super::service_flags::ProviderFlags;
use super::{Outcome, console};
use crate::backend::hosted::Connection;
use crate::error::{Error, ErrorKind, Result};
use crate::files;
use crate::run::runtime;
use crate::settings::{
    Config, Key, KeyFile, Keychain, Settings, StoredKey, find_key, key_in_environment,
};
use serde_json::json;
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  jev auth login\n  jev auth status --provider vercel")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Store a key, typed at a masked prompt or piped in
    #[command(
        after_help = "Examples:\n  jev auth login\n  pass show vercel | jev auth login --provider vercel --default\n  jev auth login --store file"
    )]
    Login(Login),
    /// Say where the key in use comes from; exit 4 if there is none
    #[command(
        after_help = "Examples:\n  jev auth status\n  jev auth status --provider openrouter --json"
    )]
    Status {
        #[command(flatten)]
        format: ReportFlags,
        #[command(flatten)]
        provider: ProviderFlags,
    },
    /// Remove a stored key
    #[command(after_help = "Examples:\n  jev auth logout\n  jev auth logout --provider vercel")]
    Logout(ProviderFlags),
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Store {
    Keychain,
    File,
}

#[derive(clap::Args)]
struct Login {
    // Taken only to be refused, since the parser's own error would print it.
    #[arg(hide = true)]
    key: Vec<String>,
    /// The OS keychain, or a plain file that only you can read
    #[arg(long, default_value = "keychain")]
    store: Store,
    /// Do not try the key on the service first
    #[arg(long)]
    no_verify: bool,
    /// Replace a stored key without asking
    #[arg(long, visible_alias = "yes")]
    force: bool,
    /// Make this provider the default without asking
    #[arg(long)]
    default: bool,
    #[command(flatten)]
    provider: ProviderFlags,
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        let keychain = console::keychain();
        match self.action {
            Action::Login(login) => login.run(&keychain),
            Action::Status { format, provider } => {
                status(&provider.settings(&keychain)?, &keychain, &format)
            }
            Action::Logout(provider) => logout(&keyed(provider.settings(&keychain)?)?, &keychain),
        }
    }
}

fn keyed(settings: Settings) -> Result<Settings> {
    if settings.provider.value.key_variable.is_none() {
        Err(Error::usage("the embedded judge has no key").hint("name another --provider"))
    } else {
        Ok(settings)
    }
}

fn unavailable(settings: &Settings, problem: &str) -> Error {
    let variable = settings.provider.value.key_variable.unwrap_or_default();
    Error::new(
        ErrorKind::Auth,
        format!("the OS keychain is unavailable: {problem}"),
    )
    .hint(format!(
        "set {variable}, or add --store file to keep the key in a private file"
    ))
}

impl Login {
    fn run(&self, keychain: &Keychain) -> Result<Outcome> {
        if !self.key.is_empty() {
            return Err(Error::usage(
                "a key is not taken as an argument, where other programs and your history could see it",
            )
            .hint("run `jev auth login` alone, or pipe the key in"));
        }
        let settings = keyed(Settings::without_keys(&self.provider.flags()?)?)?;
        let (provider, endpoint) = (settings.provider.value, settings.endpoint()?);
        endpoint.require_private()?;
        let mut key_file = KeyFile::load(&settings.folders.key_file())?;
        let in_keychain = match keychain.holds(provider) {
            Err(problem) if self.store == Store::Keychain => {
                return Err(unavailable(&settings, &problem));
            }
            held => held.unwrap_or(false),
        };
        let in_file = key_file.keys.contains_key(provider.name);
        if (in_keychain || in_file)
            && !self.force
            && !console::confirm(&format!("Replace the stored key for {}?", provider.name))?
        {
            return Err(Error::usage(format!(
                "a key for {} is stored already, and was kept",
                provider.name
            ))
            .hint("add --force to replace it"));
        }
        let key = read_key(provider.name)?;
        if !self.no_verify {
            verify(&settings, &key)?;
        }
        let stored = StoredKey::new(&key, endpoint.origin());
        // A key left in the other store would shadow this one, or outlive it.
        if self.store == Store::File {
            key_file.keys.insert(provider.name.to_owned(), stored);
            key_file.save()?;
            in_keychain
                .then(|| keychain.delete(provider))
                .transpose()
                .map_err(|problem| unavailable(&settings, &problem))?;
        } else {
            keychain
                .set(provider, &stored)
                .map_err(|problem| unavailable(&settings, &problem))?;
            key_file
                .keys
                .remove(provider.name)
                .map_or(Ok(()), |_| key_file.save())?;
        }
        let place = if self.store == Store::File {
            files::shown(&settings.folders.key_file())
        } else {
            "the OS keychain".into()
        };
        console::say(&format!(
            "stored the key for {} ({}) in {place}",
            provider.name,
            endpoint.origin()
        ));
        warn_of_variable(&settings);
        self.offer_default(&settings)
    }

    fn offer_default(&self, settings: &Settings) -> Result<Outcome> {
        let (provider, mut config) = (
            settings.provider.value,
            Config::load(&settings.folders.config_file())?,
        );
        let current = config.get("provider").unwrap_or_else(|| "typesafe".into());
        let is_current = current.eq_ignore_ascii_case(provider.name);
        if !self.default
            && (is_current
                || !console::confirm(&format!("Make {} the default provider?", provider.name))?)
        {
            if !is_current {
                console::note(&format!(
                    "use it with --provider {}, or log in with --default",
                    provider.name
                ));
            }
            return Ok(Outcome::Success);
        }
        for key in ["model", "base_url"]
            .into_iter()
            .filter(|key| !is_current && config.get(key).is_some())
            .collect::<Vec<_>>()
        {
            console::note(&format!(
                "removed `{key}` from the config, since it was for {current}"
            ));
            config.remove(key);
        }
        config.set("provider", provider.name);
        if let Some(base) = self.provider.flags()?.base_url {
            config.set("base_url", base);
        }
        config.save().map(|()| Outcome::Success)
    }
}

fn read_key(provider: &str) -> Result<Key> {
    if io::stdin().is_terminal() {
        return Key::new(
            &rpassword::prompt_password(format!("API key for {provider} (hidden): "))
                .map_err(|cause| Error::io("read the key", cause))?,
            "the prompt",
        );
    }
    Key::new(
        &files::read_text(io::stdin().lock(), "stdin", 64 << 10)?,
        "stdin",
    )
}

fn verify(settings: &Settings, key: &Key) -> Result<()> {
    let http = Connection::new(settings, settings.endpoint()?, Some(key.clone()), None)?;
    let checked = runtime::block_on(http.check_key());
    if !checked.map_err(|error| {
        error
            .context("the key was not stored")
            .hint("check it, or add --no-verify to store it unchecked")
    })? {
        console::note(&format!(
            "{} has no free call, so the key was not checked",
            settings.provider.value.name
        ));
    }
    Ok(())
}

fn warn_of_variable(settings: &Settings) {
    if let Some(variable) = settings
        .provider
        .value
        .key_variable
        .filter(|_| key_in_environment(settings.provider.value))
    {
        console::note(&format!(
            "{variable} is set, and is used in place of any stored key"
        ));
    }
}

fn status(settings: &Settings, keychain: &Keychain, format: &ReportFlags) -> Result<Outcome> {
    let provider = settings.provider.value;
    let lookup = provider
        .key_variable
        .is_some()
        .then(|| find_key(provider, &settings.folders, Some(keychain)))
        .transpose()?
        .unwrap_or_default();
    let (source, origin) = lookup
        .found
        .as_ref()
        .map(|found| (found.source, found.origin.as_ref()))
        .unzip();
    let json = json!({"provider": provider.name, "source": source, "variable": provider.key_variable, "origin": origin, "keychain_problem": lookup.keychain_problem});
    format.print(&json, |terminal| {
        terminal.columns(
            [vec![provider.name.to_owned(), lookup.describe(provider)]],
            &[1],
        )
    })?;
    if source.is_none() && provider.key_required {
        Err(lookup.missing(provider))
    } else {
        Ok(Outcome::Success)
    }
}

fn logout(settings: &Settings, keychain: &Keychain) -> Result<Outcome> {
    let provider = settings.provider.value;
    let mut key_file = KeyFile::load(&settings.folders.key_file())?;
    let from_file = key_file
        .keys
        .remove(provider.name)
        .map(|_| key_file.save())
        .transpose()?
        .is_some();
    let removed = match keychain.delete(provider) {
        Ok(from_keychain) => from_keychain || from_file,
        Err(_) if from_file => true,
        Err(problem) => {
            return Err(unavailable(settings, &problem).hint(
                "the key file held no key; try again where the keychain is running and unlocked",
            ));
        }
    };
    console::say(&if removed {
        format!("removed the key for {}", provider.name)
    } else {
        format!("no key for {} was stored", provider.name)
    });
    warn_of_variable(settings);
    Ok(Outcome::Success)
}
