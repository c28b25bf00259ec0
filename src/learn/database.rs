//! Opens the small SQLite files that learning keeps, which many processes may share.

use crate::error::{Error, Result};
use crate::files;
use rusqlite::{Connection, ErrorCode};
use std::path::Path;
use std::time::{Duration, Instant};

const VERSION: i64 = 1;
const BUSY_WAIT: Duration = Duration::from_secs(10);

/// `schema` is run if the file is new.
pub fn open(path: &Path, schema: &str) -> Result<Connection> {
    if let Some(folder) = path.parent() {
        files::create_private_folder(folder).map_err(|cause| files::cannot_write(path, cause))?;
    }
    let started = Instant::now();
    loop {
        match connect(path, schema) {
            Ok((connection, VERSION)) => return Ok(connection),
            Ok(_) => {
                let action = format!("open {}", files::shown(path));
                let cause = "it was written by another version of jev";
                return Err(Error::io(action, cause).hint("upgrade jev"));
            }
            // SQLite does not wait when several processes switch a new file to WAL at once.
            Err(error) if is_busy(&error) && started.elapsed() < BUSY_WAIT => {
                std::thread::sleep(Duration::from_millis(fastrand::u64(1..20)));
            }
            Err(error) => return Err(failure(path, &error)),
        }
    }
}

/// In SQLite's words, which unlike the library's name no absolute path.
pub fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    let cause = match error.sqlite_error() {
        Some(code) => code.to_string(),
        None => error.to_string(),
    };
    Error::io(format!("use {}", files::shown(path)), cause)
        .hint("check the free space; if the file is damaged, delete it")
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// The connection, and the version of the file's format.
fn connect(path: &Path, schema: &str) -> rusqlite::Result<(Connection, i64)> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_WAIT)?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version != 0 {
        return Ok((connection, version));
    }
    connection.pragma_update(None, "journal_mode", "WAL")?;
    let create = format!("BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;");
    connection.execute_batch(&create)?;
    Ok((connection, VERSION))
}
