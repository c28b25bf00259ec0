//! What the guard keeps for a project between runs: [`versions`] of files, [`items`] to do, and [`messages`].
//!
//! It is one private SQLite file, which most events never open. Every change is one transaction.

pub mod author;
pub mod checkpoints;
pub mod command;
pub mod items;
pub mod messages;
pub mod undo;
pub mod versions;

use super::memory::project_digest;
use crate::base::error::Result;
use crate::base::{files, sqlite};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use std::path::{Path, PathBuf};

const FOLDER: &str = "guard-notebook-v1";
const CURE: &str = "check the free space; if the file is damaged, move it away";
const SCHEMA: &str = "
CREATE TABLE IF NOT EXISTS authors (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, writer TEXT NOT NULL,
    agent TEXT, model TEXT, run TEXT, subject TEXT);
CREATE TABLE IF NOT EXISTS contents (hash BLOB PRIMARY KEY, bytes BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS versions (path TEXT NOT NULL, number INTEGER NOT NULL, hash BLOB NOT NULL,
    size INTEGER NOT NULL, mode INTEGER, author INTEGER NOT NULL, PRIMARY KEY (path, number));
CREATE TABLE IF NOT EXISTS items (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, text TEXT NOT NULL,
    author INTEGER NOT NULL, taker INTEGER NOT NULL, closer INTEGER, evidence TEXT);
CREATE TABLE IF NOT EXISTS messages (id INTEGER PRIMARY KEY, text TEXT NOT NULL, author INTEGER NOT NULL,
    reader INTEGER);";

/// Run at each opening, so that a notebook without these tables gains them.
const LATER_SCHEMA: &str = "
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS stamps (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, number INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS restored (path TEXT PRIMARY KEY, number INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS checkpoints (author INTEGER PRIMARY KEY, heads TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS checkpoint_files (checkpoint INTEGER NOT NULL, path TEXT NOT NULL, number INTEGER,
        PRIMARY KEY (checkpoint, path));";

pub struct Notebook {
    /// The root of the repository, or else the project's folder. Paths start from it.
    pub root: PathBuf,
    file: PathBuf,
}

impl Notebook {
    /// Locates the project's notebook without opening it.
    pub fn of(state_folder: &Path, project: &Path) -> Self {
        let repository =
            Some(files::project_root(project)).filter(|root| super::project::is_repository(root));
        let root = repository.unwrap_or(project).to_owned();
        let file = state_folder
            .join(FOLDER)
            .join(project_digest(&root))
            .with_extension("sqlite");
        Self { root, file }
    }

    /// The notebook that all of a repository's worktrees share for messages.
    pub fn of_main_checkout(&self) -> Self {
        let state_folder = self.file.ancestors().nth(2).unwrap_or(&self.file);
        Self::of(state_folder, &super::project::main_checkout(&self.root))
    }

    pub fn exists(&self) -> bool {
        self.file.exists()
    }

    /// Rewrites the file, so that no deleted data remains in it.
    fn compact(&self) -> Result<()> {
        let compacted = self
            .open()?
            .execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);");
        compacted.map_err(|error| sqlite::failure(&self.file, &error).hint(CURE))
    }

    fn open(&self) -> Result<Connection> {
        sqlite::open_with_cure(&self.file, SCHEMA, sqlite::Sharing::Durable, CURE)
    }

    /// Runs `work` in one transaction, holding the write lock.
    fn transact<T>(&self, work: impl FnOnce(&Transaction) -> rusqlite::Result<T>) -> Result<T> {
        let mut connection = self.open()?;
        let done = connection
            .transaction_with_behavior(TransactionBehavior::Immediate)
            .and_then(|transaction| {
                transaction.execute_batch(LATER_SCHEMA)?;
                let value = work(&transaction)?;
                transaction.commit().map(|()| value)
            });
        done.map_err(|error| sqlite::failure(&self.file, &error).hint(CURE))
    }
}
