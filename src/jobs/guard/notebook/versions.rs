//! Copies of a project's files. Equal contents are stored once, and the oldest versions make room for new ones.

use super::Notebook;
use super::author::{Author, Signature};
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use ring::digest::{SHA256, digest};
use rusqlite::{OptionalExtension, Transaction, params};
use serde::Serialize;
use std::path::Path;

pub const MAX_FILE_BYTES: u64 = 10 << 20;
const MAX_BYTES: i64 = 200 << 20;
const DAYS_KEPT: i64 = 30;

#[derive(Serialize)]
pub struct Version {
    pub path: String,
    /// Counts up for each path.
    pub version: i64,
    pub bytes: i64,
    #[serde(flatten)]
    pub saved: Signature,
    #[serde(skip)]
    hash: Vec<u8>,
    #[serde(skip)]
    mode: Option<u32>,
}

/// A file as it is now.
pub struct Snapshot {
    path: String,
    contents: Vec<u8>,
    hash: Vec<u8>,
    mode: Option<u32>,
}

impl Snapshot {
    pub fn matches(&self, version: &Version) -> bool {
        self.hash == version.hash
    }
}

fn hash_of(contents: &[u8]) -> Vec<u8> {
    digest(&SHA256, contents).as_ref().to_vec()
}

impl Notebook {
    /// `path` is from the root.
    pub fn snapshot(&self, path: &str) -> Result<Snapshot> {
        let file = self.root.join(path);
        let unreadable = |cause| files::cannot_read(&file, cause);
        let metadata = file.metadata().map_err(unreadable)?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            return Err(
                Error::input(format!("{path} is not a file of at most 10 MiB"))
                    .hint("copy it yourself"),
            );
        }
        #[cfg(unix)]
        let mode = Some(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o777);
        #[cfg(not(unix))]
        let mode = None;
        let contents = std::fs::read(&file).map_err(unreadable)?;
        Ok(Snapshot {
            path: path.to_owned(),
            hash: hash_of(&contents),
            contents,
            mode,
        })
    }

    /// Gives each one's version. A file that is as its latest version keeps that number, and its time starts again.
    pub fn save(
        &self,
        snapshots: &[Snapshot],
        author: &Author,
        subject: Option<&str>,
    ) -> Result<Vec<i64>> {
        self.transact(|transaction| {
            let author = author.sign(transaction, subject)?;
            let numbers = snapshots
                .iter()
                .map(|snapshot| insert(transaction, snapshot, author))
                .collect::<Result<_, _>>()?;
            prune(transaction).map(|()| numbers)
        })
    }

    /// Those of a file, or of all under a folder, by path and then oldest first. The root's path is empty.
    pub fn versions(&self, path: &str) -> Result<Vec<Version>> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        self.transact(|transaction| {
            prune(transaction)?;
            let query = "SELECT path, number, size, author, hash, mode FROM versions
                WHERE ?1 IN ('', path) OR substr(path, 1, length(?1) + 1) = ?1 || '/' ORDER BY path, number";
            let version = |row: &rusqlite::Row| {
                let saved = Signature::read(transaction, row.get(3)?)?;
                Ok(Version { path: row.get(0)?, version: row.get(1)?, bytes: row.get(2)?, saved, hash: row.get(4)?, mode: row.get(5)? })
            };
            transaction.prepare(query)?.query_map([path], version)?.collect()
        })
    }

    /// Puts a version back, and gives the version under which what it replaced is kept.
    pub fn restore(
        &self,
        version: &Version,
        author: &Author,
        subject: &str,
    ) -> Result<Option<i64>> {
        let query = "SELECT bytes FROM contents WHERE hash = ?1";
        let contents: Vec<u8> = self.transact(|transaction| {
            transaction.query_row(query, [&version.hash], |row| row.get(0))
        })?;
        if hash_of(&contents) != version.hash {
            let error = Error::input(format!(
                "version {} of {} is damaged",
                version.version, version.path
            ));
            return Err(error.hint("name another with --version"));
        }
        let file = self.root.join(&version.path);
        let mut kept = None;
        if file.symlink_metadata().is_ok() {
            kept = self
                .save(&[self.snapshot(&version.path)?], author, Some(subject))?
                .pop();
        }
        let unwritable = |cause| files::cannot_write(&file, cause);
        std::fs::create_dir_all(file.parent().unwrap_or(&self.root)).map_err(unwritable)?;
        // It may hold keys, so it is private until it has its own permissions.
        files::replace(&file, &contents, Access::Private)?;
        set_mode(&file, version.mode).map_err(unwritable)?;
        Ok(kept)
    }
}

#[cfg(unix)]
fn set_mode(file: &Path, mode: Option<u32>) -> std::io::Result<()> {
    std::fs::set_permissions(
        file,
        std::os::unix::fs::PermissionsExt::from_mode(mode.unwrap_or(0o600)),
    )
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: Option<u32>) -> std::io::Result<()> {
    Ok(())
}

fn insert(
    transaction: &Transaction,
    Snapshot {
        path,
        contents,
        hash,
        mode,
    }: &Snapshot,
    author: i64,
) -> rusqlite::Result<i64> {
    let query =
        "SELECT number, hash = ?2 FROM versions WHERE path = ?1 ORDER BY number DESC LIMIT 1";
    let latest = transaction.query_row(query, params![path, hash], |row| {
        Ok((row.get(0)?, row.get(1)?))
    });
    let (number, is_same): (i64, bool) = latest.optional()?.unwrap_or_default();
    let number = number + i64::from(!is_same);
    transaction.execute(
        "INSERT OR IGNORE INTO contents VALUES (?1, ?2)",
        params![hash, contents],
    )?;
    let values = params![path, number, hash, contents.len() as i64, mode, author];
    transaction.execute(
        "INSERT OR REPLACE INTO versions VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        values,
    )?;
    Ok(number)
}

fn prune(transaction: &Transaction) -> rusqlite::Result<()> {
    let too_old = "DELETE FROM versions WHERE (SELECT time FROM authors WHERE id = author) < unixepoch() - 86400 * ?1";
    let past_the_size = "DELETE FROM versions WHERE hash IN (SELECT hash FROM
        (SELECT hash, sum(size) OVER (ORDER BY max(author) DESC, hash) AS total FROM versions GROUP BY hash) WHERE total > ?1)";
    if transaction.execute(too_old, [DAYS_KEPT])?
        + transaction.execute(past_the_size, [MAX_BYTES])?
        > 0
    {
        transaction.execute(
            "DELETE FROM contents WHERE hash NOT IN (SELECT hash FROM versions)",
            [],
        )?;
    }
    Ok(())
}
