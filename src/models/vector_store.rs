//! Caches the local models' vectors for each text, so that nothing is computed twice.
//!
//! Numbers from -1 to 1 are stored in 16 bits each, under a SHA-256 of the model and the text. A fresh vector is
//! rounded the same way, so results are the same with the store and without it. A checksum follows the numbers, and a
//! vector whose bytes have changed is computed again.

use crate::base::error::Result;
use crate::base::hash::{checksum, fingerprint};
use crate::base::observer::Observer;
use crate::base::settings::Folders;
use crate::base::sqlite;
use rusqlite::{Connection, params};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;

const SCHEMA: &str =
    "CREATE TABLE IF NOT EXISTS vectors (fingerprint BLOB PRIMARY KEY, numbers BLOB NOT NULL);";
const SCALE: f32 = i16::MAX as f32;
/// Enough for the texts that a run reads twice: first to learn from, and then to answer.
const MAX_IN_MEMORY: usize = 8192;

type Key = [u8; 32];

/// A cache of vectors. Any error in it counts as a miss.
pub struct VectorStore {
    connection: Option<Connection>,
    /// The first vectors of a run that has no file to keep them in.
    in_memory: RefCell<HashMap<Key, Vec<u8>>>,
    path: PathBuf,
    observer: &'static dyn Observer,
}

impl VectorStore {
    pub fn path(folders: &Folders) -> PathBuf {
        folders.cache.join("embeddings.sqlite")
    }

    /// Opens the store. Unless `is_on`, it stays in memory and touches no file.
    pub fn open(folders: &Folders, is_on: bool, observer: &'static dyn Observer) -> Self {
        let mut store = Self {
            connection: None,
            in_memory: RefCell::default(),
            path: Self::path(folders),
            observer,
        };
        if is_on {
            match sqlite::open(&store.path, SCHEMA) {
                Ok(connection) => store.connection = Some(connection),
                Err(error) => observer.note(&format!("embeddings are not kept: {error}")),
            }
        }
        store
    }

    /// Each text's vector of `length` numbers from `model`. `compute` is given the positions of the distinct texts
    /// that are not kept yet, and is not called if there are none.
    pub fn get_or_compute(
        &self,
        model: &str,
        length: usize,
        texts: &[&str],
        compute: impl FnOnce(&[usize]) -> Result<Vec<Vec<f32>>>,
    ) -> Result<Vec<Vec<f32>>> {
        let keys: Vec<_> = texts
            .iter()
            .map(|text| fingerprint([model, text]))
            .collect();
        let mut known = HashMap::new();
        let mut missing = Vec::new();
        for (position, key) in keys.iter().enumerate() {
            known.entry(key).or_insert_with(|| {
                self.get(key, length).unwrap_or_else(|| {
                    missing.push(position);
                    Vec::new()
                })
            });
        }
        if !missing.is_empty() {
            let vectors = compute(&missing)?;
            let fresh: Vec<_> = std::iter::zip(&missing, &vectors)
                .map(|(position, vector)| (&keys[*position], to_bytes(vector)))
                .collect();
            if let Err(error) = self.put(&fresh) {
                let error = sqlite::failure(&self.path, &error);
                self.observer
                    .note(&format!("embeddings are not kept: {error}"));
            }
            known.extend(fresh);
        }
        Ok(keys.iter().map(|key| from_bytes(&known[key])).collect())
    }

    fn get(&self, key: &Key, length: usize) -> Option<Vec<u8>> {
        let Some(connection) = &self.connection else {
            return self.in_memory.borrow().get(key).cloned();
        };
        let query = "SELECT numbers FROM vectors WHERE fingerprint = ?1";
        let mut select = connection.prepare_cached(query).ok()?;
        let row: Vec<u8> = select.query_row([key], |row| row.get(0)).ok()?;
        let numbers = row
            .split_at_checked(2 * length)
            .filter(|(numbers, stored)| match stored {
                [] => has_unit_size(&from_bytes(numbers)),
                stored => **stored == checksum(key, numbers),
            });
        if numbers.is_none() {
            self.observer
                .note("some stored embeddings are damaged, and are computed again");
        }
        Some(numbers?.0.to_vec())
    }

    fn put(&self, entries: &[(&Key, Vec<u8>)]) -> rusqlite::Result<()> {
        let Some(connection) = &self.connection else {
            let mut in_memory = self.in_memory.borrow_mut();
            for (key, bytes) in entries.iter().take(MAX_IN_MEMORY - in_memory.len()) {
                in_memory.insert(**key, bytes.clone());
            }
            return Ok(());
        };
        let transaction = connection.unchecked_transaction()?;
        for (key, bytes) in entries {
            transaction
                .prepare_cached("INSERT OR REPLACE INTO vectors VALUES (?1, ?2)")?
                .execute(params![key, [&bytes[..], &checksum(key, bytes)].concat()])?;
        }
        transaction.commit()
    }

    /// The size of the store's file.
    pub fn bytes(folders: &Folders) -> u64 {
        Self::path(folders).metadata().map_or(0, |file| file.len())
    }

    /// Deletes the store, even a damaged one.
    pub fn clear(folders: &Folders) -> Result<()> {
        sqlite::remove(&Self::path(folders))
    }
}

/// The check for a row of the first version, which has no checksum: an embedding has length 1, and probabilities add up to 1.
fn has_unit_size(vector: &[f32]) -> bool {
    let is_one = |size: f32| (size - 1.0).abs() < 2e-3;
    is_one(vector.iter().map(|value| value * value).sum())
        || is_one(vector.iter().map(|value| value.abs()).sum())
}

fn to_bytes(vector: &[f32]) -> Vec<u8> {
    let to_pair = |value: &f32| ((value * SCALE).round() as i16).to_le_bytes();
    vector.iter().flat_map(to_pair).collect()
}

fn from_bytes(bytes: &[u8]) -> Vec<f32> {
    let from_pair = |pair: &[u8; 2]| f32::from(i16::from_le_bytes(*pair)) / SCALE;
    bytes.as_chunks().0.iter().map(from_pair).collect()
}
