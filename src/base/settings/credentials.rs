//! Finds a provider's key: its variable, else the keychain, else the key file.

use super::provider::{TYPESAFE, VERCEL};
use super::{
    Endpoint, Folders, Key, KeyFile, Keychain, Provider, StoredKey, environment, held_keys,
};
use crate::base::error::{Error, ErrorKind, Result};

pub struct FoundKey {
    pub key: Key,
    /// `environment`, `keychain` or `file`.
    pub source: &'static str,
    /// The only origin a stored key may go to.
    pub origin: Option<String>,
}

#[derive(Default)]
pub struct Lookup {
    pub found: Option<FoundKey>,
    pub keychain_problem: Option<String>,
}

fn from_variable(provider: &Provider) -> Option<(&'static str, String)> {
    let name = provider.key_variable?;
    Some((name, environment::variable(name)?))
}

pub fn key_in_environment(provider: &Provider) -> bool {
    from_variable(provider).is_some()
}

pub fn find_key(
    provider: &'static Provider,
    folders: &Folders,
    keychain: Option<&Keychain>,
) -> Result<Lookup> {
    if let Some((name, text)) = from_variable(provider) {
        return Ok(Lookup {
            found: Some(FoundKey {
                key: Key::new(&text, name)?,
                source: "environment",
                origin: None,
            }),
            keychain_problem: None,
        });
    }
    let stored = |stored: StoredKey, source| {
        let key = stored.key(&format!("the {source}"))?;
        held_keys::hold(&key);
        Ok::<_, Error>(FoundKey {
            key,
            source,
            origin: Some(stored.origin),
        })
    };
    let keychain_problem = match keychain.map(|keychain| keychain.get(provider)) {
        Some(Ok(Some(key))) => {
            return Ok(Lookup {
                found: Some(stored(key, "keychain")?),
                keychain_problem: None,
            });
        }
        Some(Err(problem)) => Some(problem),
        Some(Ok(None)) | None => None,
    };
    let found = KeyFile::load(&folders.key_file())?
        .keys
        .remove(provider.name)
        .map(|key| stored(key, "file"));
    Ok(Lookup {
        found: found.transpose()?,
        keychain_problem,
    })
}

/// TypeSafe, unless Vercel alone has a key. With a key in the environment the keychain is not opened.
pub(super) fn default_provider(
    folders: &Folders,
    keychain: Option<&Keychain>,
) -> Result<&'static Provider> {
    if key_in_environment(&TYPESAFE) {
        return Ok(&TYPESAFE);
    }
    let keychain = keychain.filter(|_| !key_in_environment(&VERCEL));
    let has_key = |provider| {
        Ok::<_, Error>(
            key_in_environment(provider) || find_key(provider, folders, keychain)?.found.is_some(),
        )
    };
    Ok(if !has_key(&TYPESAFE)? && has_key(&VERCEL)? {
        &VERCEL
    } else {
        &TYPESAFE
    })
}

fn login_command(provider: &Provider) -> String {
    if *provider == TYPESAFE {
        "jev auth login".into()
    } else {
        format!("jev auth login --provider {}", provider.name)
    }
}

impl Lookup {
    /// Where the key is, with no part of it.
    pub fn describe(&self, provider: &Provider) -> String {
        match &self.found {
            Some(FoundKey {
                source,
                origin: Some(origin),
                ..
            }) => format!("in the {source}, for {origin}"),
            Some(_) => format!("in {}", provider.key_variable.unwrap_or_default()),
            None if provider.key_required => "none".into(),
            None => "none, and none is required".into(),
        }
    }

    pub fn missing(&self, provider: &Provider) -> Error {
        let (problem, store) = match &self.keychain_problem {
            Some(problem) => (
                format!(", and the OS keychain is unavailable: {problem}"),
                " --store file",
            ),
            None => (String::new(), ""),
        };
        let (login, variable) = (
            login_command(provider),
            provider.key_variable.unwrap_or_default(),
        );
        Error::new(
            ErrorKind::Auth,
            format!("no key for {}{problem}", provider.name),
        )
        .hint(format!("run `{login}{store}`, or set {variable}"))
    }
}

/// The key to send to `endpoint`, if the provider needs or has one.
pub fn key_for(
    provider: &'static Provider,
    endpoint: &Endpoint,
    folders: &Folders,
    keychain: &Keychain,
) -> Result<Option<Key>> {
    let lookup = find_key(provider, folders, Some(keychain))?;
    match &lookup.found {
        Some(FoundKey { key, origin, .. })
            if origin
                .as_ref()
                .is_none_or(|origin| *origin == endpoint.origin()) =>
        {
            endpoint.require_private().map(|()| Some(key.clone()))
        }
        _ if !provider.key_required => Ok(None),
        Some(FoundKey {
            origin: Some(origin),
            ..
        }) => Err(Error::new(
            ErrorKind::Auth,
            format!(
                "the stored key is for {origin}, so it is not sent to {}",
                endpoint.origin()
            ),
        )
        .hint(format!(
            "set {}, or run `{}` with this --base-url",
            provider.key_variable.unwrap_or_default(),
            login_command(provider)
        ))),
        _ => Err(lookup.missing(provider)),
    }
}
