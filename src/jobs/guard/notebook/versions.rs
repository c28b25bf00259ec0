//! Copies of a project's files. Equal contents are stored once, and superseded versions make room for new ones.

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
/// Git's mode for a symlink, whose contents are its target path.
const LINK: u32 = 0o120_000;

/// SQL condition: the row's path is `?1` or is under it.
const UNDER: &str = "(?1 IN ('', path) OR substr(path, 1, length(?1) + 1) = ?1 || '/')";
const DROP_UNUSED: &str = "DELETE FROM contents WHERE hash NOT IN (SELECT hash FROM versions)";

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
    pub(super) path: String,
    pub(super) contents: Vec<u8>,
    hash: Vec<u8>,
    mode: Option<u32>,
}

impl Snapshot {
    /// Reads the file at `path`, relative to `root`. A symlink is not followed.
    pub fn take(root: &Path, path: &str) -> Result<Self> {
        let file = root.join(path);
        let unreadable = |cause| files::cannot_read(&file, cause);
        let metadata = file.symlink_metadata().map_err(unreadable)?;
        let (contents, mode) = if metadata.is_symlink() {
            (
                file.read_link()
                    .map_err(unreadable)?
                    .into_os_string()
                    .into_encoded_bytes(),
                Some(LINK),
            )
        } else if metadata.is_file() && metadata.len() <= MAX_FILE_BYTES {
            (
                std::fs::read(&file).map_err(unreadable)?,
                mode_of(&metadata),
            )
        } else {
            return Err(
                Error::input(format!("{path} is not a file of at most 10 MiB"))
                    .hint("copy it yourself"),
            );
        };
        Ok(Self {
            path: path.to_owned(),
            hash: hash_of(&contents),
            contents,
            mode,
        })
    }

    pub fn matches(&self, version: &Version) -> bool {
        self.hash == version.hash
    }

    /// Whether the contents, the file type and the executable bit are equal.
    pub(super) fn equals(&self, other: &Self) -> bool {
        let kind = |snapshot: &Self| snapshot.mode.map(|mode| mode & (LINK | 0o100));
        self.hash == other.hash && kind(self) == kind(other)
    }
}

fn hash_of(contents: &[u8]) -> Vec<u8> {
    digest(&SHA256, contents).as_ref().to_vec()
}

impl Notebook {
    /// Saves snapshots and returns their version numbers. An unchanged file keeps its number, and its age is reset.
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

    /// Drops the versions beyond the age or size limit.
    pub fn expire(&self) -> Result<()> {
        if self.exists() {
            self.transact(prune)
        } else {
            Ok(())
        }
    }

    /// The versions of a file or folder, by path and then oldest first. An empty path is the root.
    pub fn versions(&self, path: &str) -> Result<Vec<Version>> {
        if !self.exists() {
            return Ok(Vec::new());
        }
        self.transact(|transaction| {
            let query = format!("SELECT path, number, size, author, hash, mode FROM versions WHERE {UNDER} ORDER BY path, number");
            let version = |row: &rusqlite::Row| {
                let saved = Signature::read(transaction, row.get(3)?)?;
                Ok(Version { path: row.get(0)?, version: row.get(1)?, bytes: row.get(2)?, saved, hash: row.get(4)?, mode: row.get(5)? })
            };
            transaction.prepare(&query)?.query_map([path], version)?.collect()
        })
    }

    pub(super) fn read(&self, version: &Version) -> Result<Snapshot> {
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
        Ok(Snapshot {
            path: version.path.clone(),
            contents,
            hash: version.hash.clone(),
            mode: version.mode,
        })
    }

    /// Restores a version, and returns the version number under which the replaced contents are saved.
    pub fn restore(
        &self,
        version: &Version,
        author: &Author,
        subject: &str,
    ) -> Result<Option<i64>> {
        let kept = self.put_back(&self.read(version)?, author, Some(subject))?;
        let note = "INSERT OR REPLACE INTO restored VALUES (?1, ?2)";
        self.transact(|transaction| {
            transaction.execute(note, params![version.path, version.version])
        })?;
        Ok(kept)
    }

    /// The version of a file that was last restored.
    pub fn last_restored(&self, path: &str) -> Result<Option<i64>> {
        let query = "SELECT number FROM restored WHERE path = ?1";
        self.transact(|transaction| {
            transaction
                .query_row(query, [path], |row| row.get(0))
                .optional()
        })
    }

    pub(super) fn put_back(
        &self,
        snapshot: &Snapshot,
        author: &Author,
        subject: Option<&str>,
    ) -> Result<Option<i64>> {
        let (path, file) = (&snapshot.path, self.root.join(&snapshot.path));
        let mut folders = Path::new(path)
            .ancestors()
            .skip(1)
            .filter(|folder| !folder.as_os_str().is_empty());
        if let Some(link) = folders.find(|folder| self.root.join(folder).is_symlink()) {
            return Err(Error::input(format!(
                "{path} is not put back, since {} is now a link",
                link.display()
            ))
            .hint("move the link away"));
        }
        let mut kept = None;
        if file.symlink_metadata().is_ok() {
            kept = self
                .save(&[Snapshot::take(&self.root, path)?], author, subject)?
                .pop();
        }
        let unwritable = |cause| files::cannot_write(&file, cause);
        std::fs::create_dir_all(file.parent().unwrap_or(&self.root)).map_err(unwritable)?;
        // It may hold keys, so it is private until it has its own permissions.
        files::replace(&file, &snapshot.contents, Access::Private)?;
        set_mode(&file, snapshot).map_err(unwritable)?;
        Ok(kept)
    }

    /// Erases the versions of a file, or of all under a folder, and gives how many there were.
    pub fn forget(&self, path: &str) -> Result<usize> {
        self.transact(|transaction| {
            let erase = |table: &str| {
                transaction.execute(&format!("DELETE FROM {table} WHERE {UNDER}"), [path])
            };
            erase("stamps")?;
            erase("restored")?;
            transaction.execute(
                &format!("UPDATE checkpoint_files SET number = NULL WHERE {UNDER}"),
                [path],
            )?;
            let count = erase("versions")?;
            transaction.execute(DROP_UNUSED, []).map(|_| count)
        })
        .and_then(|count| self.compact().map(|()| count))
    }
}

#[cfg(unix)]
fn mode_of(metadata: &std::fs::Metadata) -> Option<u32> {
    Some(std::os::unix::fs::MetadataExt::mode(metadata) & 0o777)
}

#[cfg(not(unix))]
fn mode_of(_: &std::fs::Metadata) -> Option<u32> {
    None
}

#[cfg(unix)]
fn set_mode(file: &Path, snapshot: &Snapshot) -> std::io::Result<()> {
    if snapshot.mode == Some(LINK) {
        std::fs::remove_file(file)?;
        return std::os::unix::fs::symlink(crate::base::git::path_of(&snapshot.contents), file);
    }
    std::fs::set_permissions(
        file,
        std::os::unix::fs::PermissionsExt::from_mode(snapshot.mode.unwrap_or(0o600)),
    )
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: &Snapshot) -> std::io::Result<()> {
    Ok(())
}

pub(super) fn insert(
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
    // Once the file has held something else, a restore starts again from the latest version.
    let forget_restore = "DELETE FROM restored WHERE path = ?1
        AND number NOT IN (SELECT number FROM versions WHERE path = ?1 AND hash = ?2)";
    transaction
        .prepare_cached(forget_restore)?
        .execute(params![path, hash])?;
    let values = params![path, number, hash, contents.len() as i64, mode, author];
    transaction.execute(
        "INSERT OR REPLACE INTO versions VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        values,
    )?;
    Ok(number)
}

/// Applies the age and size limits. For size, latest versions and those in a checkpoint are dropped last.
pub(super) fn prune(transaction: &Transaction) -> rusqlite::Result<()> {
    let too_old = "DELETE FROM versions WHERE (SELECT time FROM authors WHERE id = author) < unixepoch() - 86400 * ?1";
    let past_the_size = "
        WITH ranked AS (SELECT hash, size, author, number = max(number) OVER (PARTITION BY path)
            OR (path, number) IN (SELECT path, number FROM checkpoint_files WHERE number NOT NULL) AS is_needed FROM versions),
        summed AS (SELECT hash, sum(size) OVER (ORDER BY max(is_needed) DESC, max(author) DESC, hash) AS total FROM ranked GROUP BY hash)
        DELETE FROM versions WHERE hash IN (SELECT hash FROM summed WHERE total > ?1)";
    if transaction.execute(too_old, [DAYS_KEPT])?
        + transaction.execute(past_the_size, [MAX_BYTES])?
        > 0
    {
        transaction.execute(DROP_UNUSED, [])?;
        transaction.execute(
            "DELETE FROM stamps WHERE (path, number) NOT IN (SELECT path, number FROM versions)",
            [],
        )?;
    }
    Ok(())
}
