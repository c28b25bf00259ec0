//! What `jev label` remembers between runs, as hashes, since a sheet has no place for it.
//!
//! - Which texts are no fair sample: those that `--next` suggested, and those labelled only to correct jev.
//! - What it wrote in each row, so that a person's edit there can be told from an answer that is merely old.

use super::categories;
use super::row::Row;
use crate::base::error::Result;
use crate::base::settings::Folders;
use crate::base::sqlite;
use crate::data::labels::repeats::text_key;
use crate::question::system_one::{fingerprint, hex};
use rusqlite::Connection;
use std::collections::HashSet;
use std::path::PathBuf;

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS unfair (text INTEGER PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS written (
        row INTEGER, answer INTEGER, day INTEGER NOT NULL, PRIMARY KEY (row, answer)
    ) WITHOUT ROWID;";
const FORGET_OLD: &str = "DELETE FROM written WHERE day < unixepoch() / 86400 - 90";
const ADD_WRITTEN: &str = "INSERT OR REPLACE INTO written VALUES (?1, ?2, unixepoch() / 86400)";

/// The entries for one label column. Additions are held until [`Self::save`].
pub struct Ledger {
    connection: Connection,
    path: PathBuf,
    column: String,
    newly_unfair: HashSet<i64>,
    newly_written: Vec<[i64; 2]>,
}

impl Ledger {
    pub fn open(folders: &Folders, column: &str) -> Result<Self> {
        let path = folders.state.join("labelling.sqlite");
        Ok(Self {
            connection: sqlite::open(&path, SCHEMA)?,
            path,
            column: categories::key(column),
            newly_unfair: HashSet::new(),
            newly_written: Vec::new(),
        })
    }

    fn hash(&self, text: &str, detail: &str) -> i64 {
        let digest = fingerprint([&self.column, &hex(&text_key(text)), detail]);
        i64::from_le_bytes(std::array::from_fn(|index| digest[index]))
    }

    /// The keys that a row is known by, the most telling first.
    ///
    /// The probability tells one run's answer from another's. But a spreadsheet may round it, and the text changes
    /// with `--text`, so either key can be lost.
    fn row_keys(&self, row: &Row, probability: Option<f64>) -> Vec<i64> {
        let Some(probability) = probability else {
            return vec![self.hash(&row.text, "")];
        };
        let probability = format!("{probability:.4}");
        vec![
            self.hash(&row.text, &probability),
            self.hash(&row.text, "any"),
            self.hash("", &format!("{probability} in row {}", row.position)),
        ]
    }

    fn answer_key(&self, answer: &str) -> i64 {
        self.hash("", &categories::key(answer))
    }

    pub fn mark_unfair(&mut self, text: &str) {
        self.newly_unfair.insert(self.hash(text, ""));
    }

    pub fn is_unfair(&self, text: &str) -> Result<bool> {
        Ok(self.newly_unfair.contains(&self.hash(text, "")) || self.was_unfair(text)?)
    }

    /// Whether an earlier run marked it.
    pub fn was_unfair(&self, text: &str) -> Result<bool> {
        let query = "SELECT 1 FROM unfair WHERE text = ?1";
        self.run(|connection| {
            connection
                .prepare_cached(query)?
                .exists([self.hash(text, "")])
        })
    }

    pub fn note_written(&mut self, row: &Row, probability: Option<f64>, answer: &str) {
        let answer = self.answer_key(answer);
        for key in self.row_keys(row, probability) {
            self.newly_written.push([key, answer]);
        }
    }

    /// Whether jev wrote this answer in such a row. Nothing if it has no record of the row.
    pub fn wrote(&self, row: &Row, probability: Option<f64>, answer: &str) -> Result<Option<bool>> {
        let answer = self.answer_key(answer);
        let query = "SELECT max(answer = ?2) FROM written WHERE row = ?1";
        for key in self.row_keys(row, probability) {
            let is_ours: Option<bool> = self.run(|connection| {
                let mut select = connection.prepare_cached(query)?;
                select.query_row([key, answer], |row| row.get(0))
            })?;
            if is_ours.is_some() {
                return Ok(is_ours);
            }
        }
        Ok(None)
    }

    pub fn save(self) -> Result<()> {
        self.run(|connection| {
            let transaction = connection.unchecked_transaction()?;
            transaction.execute(FORGET_OLD, [])?;
            for entry in &self.newly_written {
                transaction.prepare_cached(ADD_WRITTEN)?.execute(*entry)?;
            }
            for text in &self.newly_unfair {
                transaction.execute("INSERT OR IGNORE INTO unfair VALUES (?1)", [text])?;
            }
            transaction.commit()
        })
    }

    fn run<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        work(&self.connection).map_err(|error| sqlite::failure(&self.path, &error))
    }
}
