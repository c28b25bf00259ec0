//! Messages to the running agent.
//!
//! An empty flag file shows that a message may be waiting, so that other events need not open the notebook.

use super::Notebook;
use super::author::{Author, Signature};
use crate::base::error::Result;
use rusqlite::{OptionalExtension, params};
use std::path::PathBuf;

impl Notebook {
    fn flag(&self) -> PathBuf {
        self.file.with_extension("waiting")
    }

    pub fn tell(&self, text: &str, author: &Author) -> Result<()> {
        let raised = self.transact(|transaction| {
            // Write the flag first, under the lock, so that no message is stored without it.
            let raised = std::fs::write(self.flag(), "");
            if raised.is_ok() {
                let author = author.sign(transaction, Some(text))?;
                transaction.execute(
                    "INSERT INTO messages (text, author) VALUES (?1, ?2)",
                    params![text, author],
                )?;
            }
            Ok(raised)
        })?;
        raised.map_err(|cause| crate::base::files::cannot_write(&self.file, cause))
    }

    /// Deletes the unread messages, and returns their count.
    pub fn withdraw_messages(&self) -> Result<usize> {
        self.transact(|transaction| {
            transaction.execute("DELETE FROM messages WHERE reader IS NULL", [])
        })
    }

    /// Takes the oldest unread message of the last day, and marks it as read.
    pub fn take_message(&self, reader: &Author) -> Result<Option<(String, Signature)>> {
        if !self.flag().exists() {
            return Ok(None);
        }
        self.transact(|transaction| {
            let query = "SELECT id, text, author FROM messages
                WHERE reader IS NULL AND (SELECT time FROM authors WHERE id = author) > unixepoch() - 86400 ORDER BY id LIMIT 1";
            let oldest = transaction.query_row(query, [], |row| {
                Ok((row.get::<_, i64>(0)?, row.get(1)?, row.get(2)?))
            });
            let Some((id, text, author)) = oldest.optional()? else {
                // A leftover flag only costs time.
                std::fs::remove_file(self.flag()).ok();
                return Ok(None);
            };
            transaction.execute(
                "UPDATE messages SET reader = ?2 WHERE id = ?1",
                [id, reader.sign(transaction, None)?],
            )?;
            Ok(Some((text, Signature::read(transaction, author)?)))
        })
    }
}
