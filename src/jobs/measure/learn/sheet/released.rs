//! Supports sheets from the first version, which have no marks. That version kept the same facts in a local
//! database, which this module only reads.

use super::categories::key;
use super::row::Row;
use crate::base::error::Result;
use crate::base::hash::text_key;
use crate::base::hash::{fingerprint, hex};
use crate::base::settings::Folders;
use crate::base::sqlite;
use rusqlite::{Connection, Params};
use std::path::PathBuf;

pub struct OldLedger {
    connection: Connection,
    path: PathBuf,
    column: String,
}

impl OldLedger {
    pub fn open(folders: &Folders, column: &str) -> Result<Option<Self>> {
        let path = folders.state.join("labelling.sqlite");
        if !path.exists() {
            return Ok(None);
        }
        Ok(Some(Self {
            connection: sqlite::open(&path, "")?,
            path,
            column: key(column),
        }))
    }

    fn hash(&self, text: &str, detail: &str) -> i64 {
        let digest = fingerprint([&self.column, &hex(&text_key(text)), detail]);
        i64::from_le_bytes(std::array::from_fn(|index| digest[index]))
    }

    fn ask(&self, query: &str, values: impl Params) -> Result<Option<bool>> {
        let answer = self
            .connection
            .prepare_cached(query)
            .and_then(|mut select| select.query_row(values, |row| row.get(0)));
        answer.map_err(|error| sqlite::failure(&self.path, &error))
    }

    pub fn was_picked(&self, text: &str) -> Result<bool> {
        Ok(self.ask(
            "SELECT count(*) FROM unfair WHERE text = ?1",
            [self.hash(text, "")],
        )? == Some(true))
    }

    /// Whether jev wrote this answer in the row. `None` if the row is unknown.
    pub fn wrote(&self, row: &Row, probability: Option<f64>, answer: &str) -> Result<Option<bool>> {
        let keys = match probability {
            None => vec![self.hash(&row.text, "")],
            Some(probability) => vec![
                self.hash(&row.text, &format!("{probability:.4}")),
                self.hash(&row.text, "any"),
                self.hash("", &format!("{probability:.4} in row {}", row.position)),
            ],
        };
        let answer = self.hash("", &key(answer));
        let ask = |key| {
            self.ask(
                "SELECT max(answer = ?2) FROM written WHERE row = ?1",
                [key, answer],
            )
            .transpose()
        };
        keys.into_iter().find_map(ask).transpose()
    }
}
