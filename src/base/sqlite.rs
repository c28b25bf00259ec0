//! Opens jev's SQLite files.

use super::error::{Error, Result};
use super::files;
use rusqlite::{Connection, ErrorCode};
use std::path::Path;
use std::time::{Duration, Instant};

const VERSION: i64 = 1;
const BUSY_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Many processes may use the file, and wait their turn.
    Shared,
    /// As `Shared`, for a rarely written file that cannot be rebuilt. It has no write-ahead log, which fails on some
    /// network drives and would retain erased bytes.
    Durable,
    /// One process holds it until the connection closes.
    Exclusive,
}

/// Why a file did not open.
pub enum OpenError {
    OtherVersion,
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error)
    }
}

impl OpenError {
    fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Sqlite(error) => error.sqlite_error_code(),
            Self::OtherVersion => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.code() == Some(ErrorCode::DatabaseBusy)
    }

    pub fn is_damage(&self) -> bool {
        // `Unknown` is SQLite's plain error, as for a table that is missing.
        matches!(
            self.code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
        )
    }

    pub fn explained(self, path: &Path, cure: &str) -> Error {
        let action = format!("open {}", files::shown(path));
        match self {
            Self::OtherVersion => {
                Error::io(action, "it was written by another version of jev").hint("upgrade jev")
            }
            Self::Sqlite(error) => Error::io(action, cause(&error)).hint(cure),
        }
    }
}

const CURE: &str = "check the free space; if the file is damaged, delete it";

/// Opens a shared file in a private folder. Runs `schema` if it is new.
pub fn open(path: &Path, schema: &str) -> Result<Connection> {
    open_with_cure(path, schema, Sharing::Shared, CURE)
}

pub fn open_with_cure(
    path: &Path,
    schema: &str,
    sharing: Sharing,
    cure: &str,
) -> Result<Connection> {
    if let Some(folder) = path.parent() {
        files::create_private_folder(folder).map_err(|cause| files::cannot_write(path, cause))?;
    }
    let started = Instant::now();
    loop {
        match connect(path, schema, sharing) {
            // SQLite does not wait when several processes switch a new file to WAL at once.
            Err(error) if error.is_busy() && started.elapsed() < BUSY_WAIT => {
                std::thread::sleep(Duration::from_millis(fastrand::u64(1..20)));
            }
            opened => return opened.map_err(|error| error.explained(path, cure)),
        }
    }
}

/// An empty path is a temporary file.
pub fn connect(path: &Path, schema: &str, sharing: Sharing) -> Result<Connection, OpenError> {
    let connection = Connection::open(path)?;
    let (locking, wait) = match sharing {
        Sharing::Shared | Sharing::Durable => ("NORMAL", BUSY_WAIT),
        Sharing::Exclusive => ("EXCLUSIVE", Duration::ZERO),
    };
    connection.busy_timeout(wait)?;
    connection.pragma_update(None, "locking_mode", locking)?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    // Each answer is a commit of its own, and each checkpoint waits for the disk. The default has one every 1,000 pages.
    connection.pragma_update(None, "wal_autocheckpoint", 8000)?;
    connection.pragma_update(None, "cache_size", -8000)?;
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        VERSION => {}
        0 => {
            if sharing != Sharing::Durable {
                connection.pragma_update(None, "journal_mode", "WAL")?;
            }
            connection.execute_batch(&format!(
                "BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;"
            ))?;
        }
        _ => return Err(OpenError::OtherVersion),
    }
    Ok(connection)
}

/// Removes a file, even a damaged one, and the two that SQLite may keep beside it.
pub fn remove(path: &Path) -> Result<()> {
    for suffix in ["", "-wal", "-shm"] {
        let path = files::with_suffix(path, suffix);
        match std::fs::remove_file(&path) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                return Err(files::cannot_write(&path, cause));
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    Error::io(format!("use {}", files::shown(path)), cause(error)).hint(CURE)
}

/// SQLite's own error text. The library's would name the absolute path.
pub fn cause(error: &rusqlite::Error) -> String {
    error
        .sqlite_error()
        .map_or_else(|| error.to_string(), |code| code.to_string())
}
