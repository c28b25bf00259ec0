//! `jev cache`. It reads no setting but the cache's own, so it works whatever else is wrong with the config.

use crate::base::error::Result;
use crate::base::settings::{Folders, Settings};
use crate::base::sqlite;
use crate::engine::judge::{Store, StoreStats};
use crate::models::VectorStore;

#[derive(serde::Serialize)]
pub struct Stats {
    #[serde(flatten)]
    pub answers: StoreStats,
    /// The embeddings cached by `learn`, `label` and `group`.
    pub embedding_bytes: u64,
}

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

pub fn stats() -> Result<Stats> {
    let folders = Folders::find()?;
    let answers = match open(&folders)? {
        Some(cache) => cache.stats()?,
        None => StoreStats::default(),
    };
    Ok(Stats {
        answers,
        embedding_bytes: VectorStore::bytes(&folders),
    })
}

pub fn clear_expired() -> Result<Cleared> {
    match open(&Folders::find()?)? {
        Some(cache) => cache.clear(true).map(Cleared::Answers),
        None => Ok(Cleared::Answers(0)),
    }
}

pub fn clear_all() -> Result<Cleared> {
    let folders = Folders::find()?;
    VectorStore::clear(&folders)?;
    let path = folders.cache_file();
    if !path.exists() {
        return Ok(Cleared::Answers(0));
    }
    match Store::cache(&path, None).and_then(|cache| cache.clear(false)) {
        Ok(removed) => Ok(Cleared::Answers(removed)),
        Err(_) => sqlite::remove(&path).map(|()| Cleared::DamagedFile),
    }
}
