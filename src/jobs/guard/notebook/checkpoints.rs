//! Saves what a survey found, and records how the project stood at a prompt.
//!
//! A checkpoint is the commit of each repository, and the version of each file that differed from it. A file with no
//! version there was deleted or could not be saved, and `undo` leaves it alone. Each run keeps its first checkpoint and
//! its latest.

use super::Notebook;
use super::author::Author;
use super::versions::{Snapshot, insert, prune};
use crate::base::error::{Error, Result};
use crate::base::files::with_slashes;
use crate::jobs::guard::survey::{Standing, Survey};
use rusqlite::{OptionalExtension, Transaction, params};
use std::collections::{BTreeMap, HashMap};
use std::fs::Metadata;
use std::path::PathBuf;

const OF_RUN: &str = "FROM checkpoints JOIN authors ON id = author WHERE run IS ?1";

pub struct Checkpoint {
    pub time: String,
    pub heads: Vec<(PathBuf, String)>,
    pub files: BTreeMap<String, Option<i64>>,
    /// The latest version of each file that has been saved since.
    pub saved_since: BTreeMap<String, i64>,
}

/// A stamp that changes with the file. `None` for a very new file, as a second change could get the same times.
fn stamp_of(metadata: &Metadata) -> Option<String> {
    let modified = metadata.modified().ok()?;
    #[cfg(unix)]
    let inode = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let inode = ();
    (modified.elapsed().ok()?.as_secs() >= 2)
        .then(|| format!("{} {modified:?} {inode:?}", metadata.len()))
}

impl Notebook {
    /// Saves each file that has changed since it was last saved, and gives the errors of those that could not be read.
    pub fn save_survey(
        &self,
        survey: &Survey,
        author: &Author,
        is_checkpoint: bool,
    ) -> Result<Vec<Error>> {
        if survey.files.is_empty() && !is_checkpoint {
            return Ok(Vec::new());
        }
        self.transact(|transaction| {
            let query = "SELECT path, stamp, number FROM stamps";
            let rows = |row: &rusqlite::Row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?)));
            let stamps: HashMap<String, (String, i64)> = transaction
                .prepare(query)?
                .query_map([], rows)?
                .collect::<Result<_, _>>()?;
            let (mut signed, mut unread, mut numbers) = (None, Vec::new(), Vec::new());
            for (path, file) in &survey.files {
                let name = with_slashes(path);
                let stamp = file.metadata.as_ref().and_then(stamp_of);
                let known = stamps
                    .get(&name)
                    .filter(|(known, _)| Some(known) == stamp.as_ref());
                let mut number = known.map(|(_, number)| *number);
                if number.is_none() && file.can_be_saved {
                    match Snapshot::take(&self.root, &name) {
                        Ok(snapshot) => {
                            let author = *signed
                                .insert(signed.map_or_else(|| author.sign(transaction, None), Ok)?);
                            number = Some(insert(transaction, &snapshot, author)?);
                            let remember = "INSERT OR REPLACE INTO stamps VALUES (?1, ?2, ?3)";
                            transaction.prepare_cached(remember)?.execute(params![
                                name,
                                stamp.unwrap_or_default(),
                                number
                            ])?;
                        }
                        Err(error) => unread.push(error),
                    }
                }
                numbers.push((name, number, file.standing));
            }
            if is_checkpoint {
                add_checkpoint(transaction, survey, &numbers, author)?;
            }
            // An ignored file is first seen when a command names it, so that version joins the checkpoints.
            let add =
                format!("INSERT OR IGNORE INTO checkpoint_files SELECT author, ?2, ?3 {OF_RUN}");
            for (name, number, _) in numbers
                .iter()
                .filter(|(_, number, standing)| number.is_some() && *standing == Standing::Ignored)
            {
                transaction
                    .prepare_cached(&add)?
                    .execute(params![author.run, name, number])?;
            }
            if signed.is_some() {
                prune(transaction)?;
            }
            Ok(unread)
        })
    }

    /// The project's latest checkpoint, or with `is_of_run` the first of the same run.
    pub fn checkpoint(&self, is_of_run: bool) -> Result<Option<Checkpoint>> {
        if !self.exists() {
            return Ok(None);
        }
        self.transact(|transaction| {
            let latest =
                "SELECT run FROM checkpoints JOIN authors ON id = author ORDER BY id DESC LIMIT 1";
            let Some(run) = transaction
                .query_row(latest, [], |row| row.get::<_, Option<String>>(0))
                .optional()?
            else {
                return Ok(None);
            };
            let order = if is_of_run { "ASC" } else { "DESC" };
            let query = format!("SELECT id, heads {OF_RUN} ORDER BY id {order} LIMIT 1");
            let (id, heads): (i64, String) =
                transaction.query_row(&query, [run], |row| row.try_into())?;
            let files = "SELECT path, number FROM checkpoint_files WHERE checkpoint = ?1";
            let since = "SELECT path, max(number) FROM versions WHERE author > ?1 GROUP BY path";
            Ok(Some(Checkpoint {
                time: super::author::Signature::read(transaction, id)?.time,
                heads: serde_json::from_str(&heads)
                    .map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?,
                files: transaction
                    .prepare(files)?
                    .query_map([id], |row| row.try_into())?
                    .collect::<Result<_, _>>()?,
                saved_since: transaction
                    .prepare(since)?
                    .query_map([id], |row| row.try_into())?
                    .collect::<Result<_, _>>()?,
            }))
        })
    }
}

fn add_checkpoint(
    transaction: &Transaction,
    survey: &Survey,
    files: &[(String, Option<i64>, Standing)],
    author: &Author,
) -> rusqlite::Result<()> {
    let superseded = format!(
        "DELETE FROM checkpoints WHERE author IN (SELECT id {OF_RUN} ORDER BY id LIMIT -1 OFFSET 1)"
    );
    transaction.execute(&superseded, [&author.run])?;
    transaction.execute_batch(
        "DELETE FROM checkpoints WHERE author NOT IN (SELECT author FROM checkpoints ORDER BY author DESC LIMIT 20);
        DELETE FROM checkpoint_files WHERE checkpoint NOT IN (SELECT author FROM checkpoints);",
    )?;
    let id = author.sign(transaction, None)?;
    let heads: Vec<_> = survey
        .heads
        .iter()
        .map(|(folder, commit)| (with_slashes(folder), commit))
        .collect();
    transaction.execute(
        "INSERT INTO checkpoints VALUES (?1, ?2)",
        params![id, serde_json::json!(heads).to_string()],
    )?;
    let mut add =
        transaction.prepare("INSERT OR IGNORE INTO checkpoint_files VALUES (?1, ?2, ?3)")?;
    // Reset each version's age, so that it does not expire while still needed.
    let mut renew =
        transaction.prepare("UPDATE versions SET author = ?1 WHERE path = ?2 AND number = ?3")?;
    for (path, number, _) in files {
        add.execute(params![id, path, number])?;
        renew.execute(params![id, path, number])?;
    }
    Ok(())
}
