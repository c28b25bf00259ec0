//! `jev auth`: stores, finds and removes a provider's key.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::settings::{
    Config, Key, KeyFile, Lookup, Provider, Settings, StoredKey, find_key, key_in_environment,
};
use crate::base::{files, runtime};
use crate::engine::Context;
use crate::engine::backend::hosted::Connection;

#[derive(Clone, Copy, PartialEq)]
pub enum KeyStore {
    Keychain,
    /// A plain file that only its owner can read.
    File,
}

pub struct Login {
    pub store: KeyStore,
    /// Try the key on the service first.
    pub verify: bool,
    /// Replace a stored key without asking.
    pub replace: bool,
    /// Make the provider the default without asking.
    pub make_default: bool,
}

/// Whoever is logging in. The key is asked for only once it is known that it can be stored.
pub trait Person {
    fn confirm(&self, question: &str) -> Result<bool>;
    fn give_key(&self, provider: &str) -> Result<Key>;
}

pub struct Stored {
    pub provider: &'static str,
    /// The only origin that the key will be sent to.
    pub origin: String,
    pub place: String,
}

pub struct Removal {
    pub provider: &'static str,
    pub had_key: bool,
}

pub fn login(context: &Context, options: &Login, person: &dyn Person) -> Result<Stored> {
    let settings = Settings::without_keys(&context.flags)?;
    let provider = with_a_key(&settings)?;
    let endpoint = settings.endpoint()?;
    endpoint.require_private()?;

    let keychain = &context.keychain;
    let unavailable = |problem: String| unavailable(provider, &problem);
    let mut key_file = KeyFile::load(&settings.folders.key_file())?;
    let in_file = key_file.keys.contains_key(provider.name);
    let in_keychain = match options.store {
        KeyStore::Keychain => keychain.holds(provider).map_err(unavailable)?,
        KeyStore::File => keychain.holds(provider).unwrap_or(false),
    };
    let question = format!("Replace the stored key for {}?", provider.name);
    if (in_keychain || in_file) && !options.replace && !person.confirm(&question)? {
        return Err(Error::usage(format!(
            "a key for {} is stored already, and was kept",
            provider.name
        ))
        .hint("add --force to replace it"));
    }

    if let Some(caution) = provider.caution {
        context.observer.note(caution);
    }
    let key = person.give_key(provider.name)?;
    if options.verify {
        verify(context, &settings, &key)?;
    }
    let stored = StoredKey::new(&key, endpoint.origin());
    // A key left in the other store would shadow this one, or outlive it.
    let place = match options.store {
        KeyStore::File => {
            key_file.keys.insert(provider.name.to_owned(), stored);
            key_file.save()?;
            if in_keychain {
                keychain.delete(provider).map_err(unavailable)?;
            }
            files::shown(&settings.folders.key_file())
        }
        KeyStore::Keychain => {
            keychain.set(provider, &stored).map_err(unavailable)?;
            if key_file.keys.remove(provider.name).is_some() {
                key_file.save()?;
            }
            "the OS keychain".into()
        }
    };
    note_variable(context, provider);
    offer_default(context, &settings, options, person)?;
    Ok(Stored {
        provider: provider.name,
        origin: endpoint.origin(),
        place,
    })
}

/// The provider in use, and where its key is.
pub fn status(context: &Context) -> Result<(&'static Provider, Lookup)> {
    let settings = Settings::resolve(&context.flags, None, Some(&context.keychain))?;
    let provider = settings.provider.value;
    if provider.key_variable.is_none() {
        return Ok((provider, Lookup::default()));
    }
    Ok((
        provider,
        find_key(provider, &settings.folders, Some(&context.keychain))?,
    ))
}

pub fn logout(context: &Context) -> Result<Removal> {
    let settings = Settings::resolve(&context.flags, None, Some(&context.keychain))?;
    let provider = with_a_key(&settings)?;
    let mut key_file = KeyFile::load(&settings.folders.key_file())?;
    let was_in_file = key_file.keys.remove(provider.name).is_some();
    if was_in_file {
        key_file.save()?;
    }
    let was_in_keychain = match context.keychain.delete(provider) {
        Ok(deleted) => deleted,
        Err(_) if was_in_file => false,
        Err(problem) => {
            return Err(unavailable(provider, &problem).hint(
                "the key file held no key; try again where the keychain is running and unlocked",
            ));
        }
    };
    note_variable(context, provider);
    Ok(Removal {
        provider: provider.name,
        had_key: was_in_file || was_in_keychain,
    })
}

fn with_a_key(settings: &Settings) -> Result<&'static Provider> {
    let provider = settings.provider.value;
    if provider.key_variable.is_none() {
        return Err(Error::usage("the embedded judge has no key").hint("name another --provider"));
    }
    Ok(provider)
}

fn unavailable(provider: &Provider, problem: &str) -> Error {
    let variable = provider.key_variable.unwrap_or_default();
    Error::new(
        ErrorKind::Auth,
        format!("the OS keychain is unavailable: {problem}"),
    )
    .hint(format!(
        "set {variable}, or add --store file to keep the key in a private file"
    ))
}

fn verify(context: &Context, settings: &Settings, key: &Key) -> Result<()> {
    let connection = Connection::new(settings, settings.endpoint()?, Some(key.clone()), None)?;
    let was_checked = runtime::block_on(connection.check_key()).map_err(|error| {
        error
            .context("the key was not stored")
            .hint("check it, or add --no-verify to store it unchecked")
    })?;
    if !was_checked {
        let name = settings.provider.value.name;
        context.observer.note(&format!(
            "{name} has no free call, so the key was not checked"
        ));
    }
    Ok(())
}

fn note_variable(context: &Context, provider: &Provider) {
    if let Some(variable) = provider.key_variable
        && key_in_environment(provider)
    {
        context.observer.note(&format!(
            "{variable} is set, and is used in place of any stored key"
        ));
    }
}

fn offer_default(
    context: &Context,
    settings: &Settings,
    options: &Login,
    person: &dyn Person,
) -> Result<()> {
    let name = settings.provider.value.name;
    let mut config = Config::load(&settings.folders.config_file())?;
    let current = config.get("provider").unwrap_or_else(|| "typesafe".into());
    let is_current = current.eq_ignore_ascii_case(name);
    if !options.make_default {
        if is_current {
            return Ok(());
        }
        if !person.confirm(&format!("Make {name} the default provider?"))? {
            context.observer.note(&format!(
                "use it with --provider {name}, or log in with --default"
            ));
            return Ok(());
        }
    }
    for key in ["model", "base_url"] {
        if !is_current && config.get(key).is_some() {
            context.observer.note(&format!(
                "removed `{key}` from the config, since it was for {current}"
            ));
            config.remove(key);
        }
    }
    config.set("provider", name);
    if let Some(base) = &context.flags.base_url {
        config.set("base_url", base.as_str());
    }
    config.save()
}
