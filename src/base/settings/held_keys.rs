//! The keys that this process holds, so that they can be masked whatever their shape.
//!
//! Those in the environment and the key file are read when first needed. The keychain can block, so it is never opened
//! from here: its key is known once something has looked it up.

use super::{Folders, Key, KeyFile, PROVIDERS, environment};
use std::borrow::Cow;
use std::sync::{LazyLock, PoisonError, RwLock};

/// A shorter key is a stand-in such as `none`, and masking it would garble ordinary words.
const SHORTEST_KEY: usize = 8;

static AT_HAND: LazyLock<Vec<Key>> = LazyLock::new(|| [in_environment(), in_key_file()].concat());
static LOOKED_UP: RwLock<Vec<Key>> = RwLock::new(Vec::new());

fn in_environment() -> Vec<Key> {
    let names = PROVIDERS
        .iter()
        .filter_map(|provider| provider.key_variable);
    let key = |name| Key::new(&environment::variable(name)?, name).ok();
    names.filter_map(key).collect()
}

/// The key file's keys. A read error is ignored here, and reported when a key is needed.
fn in_key_file() -> Vec<Key> {
    let Ok(file) = Folders::find().and_then(|folders| KeyFile::load(&folders.key_file())) else {
        return Vec::new();
    };
    let stored = file.keys.values();
    stored.filter_map(|key| key.key("the file").ok()).collect()
}

/// Remembers a stored key, for masking.
pub(super) fn hold(key: &Key) {
    let mut keys = LOOKED_UP.write().unwrap_or_else(PoisonError::into_inner);
    if !keys.iter().any(|known| known.expose() == key.expose()) {
        keys.push(key.clone());
    }
}

/// The text with every key that jev holds masked.
pub fn mask_held_keys(text: &str) -> Cow<'_, str> {
    let looked_up = LOOKED_UP.read().unwrap_or_else(PoisonError::into_inner);
    let mut masked = Cow::Borrowed(text);
    for key in AT_HAND.iter().chain(looked_up.iter()) {
        if key.expose().len() >= SHORTEST_KEY && masked.contains(key.expose()) {
            masked = Cow::Owned(key.scrub(&masked));
        }
    }
    masked
}
