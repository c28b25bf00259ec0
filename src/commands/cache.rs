//! `jev cache`. It reads no setting but the cache's own, so it works whatever else is wrong with the config.

use crate::error::Result;
use crate::judge::{Store, StoreStats};
use crate::settings::{Folders, Settings};

pub enum Cleared {
    Answers(usize),
    /// The file could not be read, so it was removed whole.
    DamagedFile,
}

/// The cache, unless there is none yet.
fn open(folders: &Folders) -> Result<Option<Store>> {
    let path = folders.cache_file();
    if !path.exists() {
        return Ok(None);
    }
    Store::cache(&path, Some(Settings::configured_cache_ttl(folders)?)).map(Some)
}

pub fn stats() -> Result<StoreStats> {
    match open(&Folders::find()?)? {
        Some(cache) => cache.stats(),
        None => Ok(StoreStats::default()),
    }
}

pub fn clear_expired() -> Result<Cleared> {
    match open(&Folders::find()?)? {
        Some(cache) => cache.clear(true).map(Cleared::Answers),
        None => Ok(Cleared::Answers(0)),
    }
}

pub fn clear_all() -> Result<Cleared> {
    let path = Folders::find()?.cache_file();
    if !path.exists() {
        return Ok(Cleared::Answers(0));
    }
    match Store::cache(&path, None).and_then(|cache| cache.clear(false)) {
        Ok(removed) => Ok(Cleared::Answers(removed)),
        Err(_) => Store::remove(&path).map(|()| Cleared::DamagedFile),
    }
}
