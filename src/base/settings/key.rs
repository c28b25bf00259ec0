//! An API key, which cannot be printed by accident.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::words::MASK;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Key(SecretString);

impl Key {
    pub fn new(text: &str, source: &str) -> Result<Self> {
        let key = text.trim();
        if key.is_empty() || key.len() > 4096 || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            let problem = if key.is_empty() {
                "is empty"
            } else {
                "is not one word of printable ASCII"
            };
            return Err(
                Error::new(ErrorKind::Auth, format!("the key from {source} {problem}"))
                    .hint("copy the key again, with nothing around it"),
            );
        }
        Ok(Self(key.into()))
    }

    pub fn expose(&self) -> &str {
        self.0.expose_secret()
    }

    /// Text from a server, with any echo of the key masked.
    pub fn scrub(&self, text: &str) -> String {
        text.replace(self.expose(), MASK)
    }
}

/// A key as it is kept: with the only origin that it may be sent to.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredKey {
    version: u32,
    pub origin: String,
    key: String,
}

impl StoredKey {
    const VERSION: u32 = 1;

    pub fn new(key: &Key, origin: String) -> Self {
        Self {
            version: Self::VERSION,
            origin,
            key: key.expose().to_owned(),
        }
    }

    pub fn key(&self, source: &str) -> Result<Key> {
        if self.version != Self::VERSION {
            return Err(Error::new(
                ErrorKind::Auth,
                format!("the key in {source} was stored by another version of jev"),
            )
            .hint("upgrade jev, or run `jev auth login`"));
        }
        Key::new(&self.key, source)
    }
}
