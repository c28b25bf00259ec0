//! Answers by the fingerprint of their request, in SQLite: the cache and the journals. No state is kept.
//!
//! A row's `reply` is one of three things: `2:CHECKSUM:JSON`; bare JSON, as the first version wrote it; or `null`, which
//! marks a request that failed. Anything that does not read as a whole answer to the questions is a miss.

use super::lock;
use crate::error::{Error, Result};
use crate::files;
use crate::observer::Observer;
use crate::system_one::{Questions, Reply, checksum, hex};
use rusqlite::{Connection, ErrorCode, params};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

pub type Fingerprint = [u8; 32];

/// Of the table. Each row says the version of its own text.
const VERSION: i64 = 1;
const CHECKED_ROW: &str = "2:";
const BUSY_WAIT: Duration = Duration::from_secs(5);
const INSERT: &str = "INSERT OR REPLACE INTO answers VALUES (?1, ?2, ?3)";

pub struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
    time_to_live: Option<Duration>,
}

#[derive(Default, serde::Serialize)]
pub struct StoreStats {
    pub entries: i64,
    pub expired: i64,
    pub bytes: i64,
}

/// A connection, and the format version that it found.
type Opened = rusqlite::Result<(Connection, i64)>;

impl Store {
    /// A store that many processes share.
    pub fn cache(path: &Path, time_to_live: Option<Duration>) -> Result<Self> {
        if let Some(folder) = path.parent() {
            files::create_private_folder(folder)
                .map_err(|cause| files::cannot_write(path, cause))?;
        }
        let started = Instant::now();
        let mut opened = connect(path, "NORMAL", BUSY_WAIT);
        // SQLite does not wait when several processes switch a new file to WAL at once.
        while opened.as_ref().is_err_and(is_busy) && started.elapsed() < BUSY_WAIT {
            std::thread::sleep(Duration::from_millis(fastrand::u64(1..20)));
            opened = connect(path, "NORMAL", BUSY_WAIT);
        }
        Self::new(path, opened, time_to_live, "run `jev cache clear`")
    }

    /// A store that one run holds, locked until it ends. If it is damaged, what can be read of it is kept.
    pub fn journal(path: &Path, observer: &dyn Observer) -> Result<Self> {
        let mut opened = open_journal(path);
        if opened.as_ref().is_err_and(is_damage) {
            let kept = salvage(path)?;
            observer.note(&format!(
                "{} was damaged; {} could be kept, and the rest will be asked again",
                files::shown(path),
                crate::words::count(kept, "answer")
            ));
            opened = open_journal(path);
        }
        if opened.as_ref().is_err_and(is_busy) {
            return Err(
                Error::usage(format!("another run is using {}", files::shown(path)))
                    .hint("wait for it to end, or write to another output"),
            );
        }
        Self::new(path, opened, None, "check the folder and the free space")
    }

    /// A store that lasts for one run and spills to a temporary file, so memory stays constant.
    pub fn scratch() -> Result<Self> {
        let opened = connect(Path::new(""), "EXCLUSIVE", Duration::ZERO);
        Self::new(
            Path::new("a temporary file"),
            opened,
            None,
            "check TMPDIR and the free space",
        )
    }

    fn new(
        path: &Path,
        opened: Opened,
        time_to_live: Option<Duration>,
        cure: &str,
    ) -> Result<Self> {
        let action = format!("open {}", files::shown(path));
        match opened {
            Ok((connection, VERSION)) => Ok(Self {
                connection: Mutex::new(connection),
                path: path.to_owned(),
                time_to_live,
            }),
            Ok(_) => Err(
                Error::io(action, "it was written by another version of jev").hint("upgrade jev"),
            ),
            Err(error) => Err(Error::io(action, cause(&error)).hint(cure)),
        }
    }

    /// Removes a store's file, and the two that SQLite may keep beside it.
    pub fn remove(path: &Path) -> Result<()> {
        std::fs::remove_file(path).map_err(|cause| files::cannot_write(path, cause))?;
        for suffix in ["-wal", "-shm"] {
            let _ = std::fs::remove_file(files::with_suffix(path, suffix));
        }
        Ok(())
    }

    /// Answers that were stored at or before this time have expired.
    fn expiry(&self) -> i64 {
        let Some(span) = self.time_to_live else {
            return i64::MIN;
        };
        let span = i64::try_from(span.as_millis()).unwrap_or(i64::MAX);
        now_millis().saturating_sub(span)
    }

    pub fn get(&self, fingerprint: &Fingerprint, questions: &Questions) -> Option<Reply> {
        let connection = lock(&self.connection);
        let query = "SELECT reply FROM answers WHERE fingerprint = ?1 AND stored_at > ?2";
        let mut select = connection.prepare_cached(query).ok()?;
        let row: String = select
            .query_row(params![fingerprint, self.expiry()], |row| row.get(0))
            .ok()?;
        let reply = decode(fingerprint, &row)?;
        let mut pairs = reply.answers.iter().zip(questions.iter());
        let fits = reply.answers.len() == questions.len()
            && pairs.all(|(answer, question)| answer.fits(question));
        fits.then_some(Reply {
            cached: true,
            ..reply
        })
    }

    pub fn put(&self, fingerprint: &Fingerprint, reply: &Reply) -> Result<()> {
        let json =
            serde_json::to_string(reply).map_err(|cause| files::cannot_write(&self.path, cause))?;
        let row = format!(
            "{CHECKED_ROW}{}:{json}",
            hex(&checksum(fingerprint, json.as_bytes()))
        );
        let connection = lock(&self.connection);
        let mut insert = connection
            .prepare_cached(INSERT)
            .map_err(|error| self.cannot_write(&error))?;
        insert
            .execute(params![fingerprint, now_millis(), row])
            .map_err(|error| self.cannot_write(&error))?;
        Ok(())
    }

    /// Leaves an entry with no answer, and says whether this request had none before.
    pub fn mark_failed(&self, fingerprint: &Fingerprint) -> bool {
        let statement = "INSERT OR IGNORE INTO answers VALUES (?1, ?2, 'null')";
        let inserted =
            lock(&self.connection).execute(statement, params![fingerprint, now_millis()]);
        !matches!(inserted, Ok(0))
    }

    pub fn stats(&self) -> Result<StoreStats> {
        let query = "SELECT count(*), count(*) FILTER (WHERE stored_at <= ?1),
                            (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size)
                     FROM answers";
        let stats = lock(&self.connection).query_row(query, [self.expiry()], |row| {
            Ok(StoreStats {
                entries: row.get(0)?,
                expired: row.get(1)?,
                bytes: row.get(2)?,
            })
        });
        stats.map_err(|error| {
            Error::io(format!("read {}", files::shown(&self.path)), cause(&error))
                .hint("run `jev cache clear`")
        })
    }

    /// Removes every entry, or only the expired ones, and says how many.
    pub fn clear(&self, only_expired: bool) -> Result<usize> {
        let until = if only_expired {
            self.expiry()
        } else {
            i64::MAX
        };
        let connection = lock(&self.connection);
        let removed = connection
            .execute("DELETE FROM answers WHERE stored_at <= ?1", [until])
            .map_err(|error| self.cannot_write(&error))?;
        connection
            .execute_batch("VACUUM")
            .map_err(|error| self.cannot_write(&error))?;
        Ok(removed)
    }

    fn cannot_write(&self, error: &rusqlite::Error) -> Error {
        files::cannot_write(&self.path, cause(error))
    }
}

fn decode(fingerprint: &Fingerprint, row: &str) -> Option<Reply> {
    let Some(checked) = row.strip_prefix(CHECKED_ROW) else {
        return serde_json::from_str(row).ok();
    };
    let (expected, json) = checked.split_once(':')?;
    if hex(&checksum(fingerprint, json.as_bytes())) != expected {
        return None;
    }
    serde_json::from_str(json).ok()
}

fn now_millis() -> i64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_millis() as i64)
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn is_damage(error: &rusqlite::Error) -> bool {
    // `Unknown` is SQLite's plain error, as for a table that is missing.
    matches!(
        error.sqlite_error_code(),
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown)
    )
}

/// SQLite's words for a failure, which unlike the library's name no absolute path.
fn cause(error: &rusqlite::Error) -> String {
    error
        .sqlite_error()
        .map_or_else(|| error.to_string(), |code| code.to_string())
}

fn connect(path: &Path, locking: &str, busy_wait: Duration) -> Opened {
    let connection = Connection::open(path)?;
    connection.busy_timeout(busy_wait)?;
    connection.pragma_update(None, "locking_mode", locking)?;
    connection.pragma_update(None, "synchronous", "NORMAL")?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version != 0 {
        return Ok((connection, version));
    }
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.execute_batch(&format!(
        "BEGIN IMMEDIATE;
         CREATE TABLE IF NOT EXISTS answers (fingerprint BLOB PRIMARY KEY, stored_at INTEGER NOT NULL, reply TEXT NOT NULL) WITHOUT ROWID;
         PRAGMA user_version = {VERSION};
         COMMIT;"
    ))?;
    Ok((connection, VERSION))
}

/// Locks a journal and checks all of it, since damage that is met only by a write would stop every rerun there.
fn open_journal(path: &Path) -> Opened {
    let (connection, version) = connect(path, "EXCLUSIVE", Duration::ZERO)?;
    connection.execute_batch("BEGIN EXCLUSIVE; COMMIT;")?;
    if version == VERSION {
        let problems: i64 = connection.query_row(
            "SELECT count(*) FROM pragma_quick_check(1) WHERE quick_check != 'ok'",
            [],
            |row| row.get(0),
        )?;
        if problems > 0
            || connection
                .prepare("SELECT fingerprint, stored_at, reply FROM answers")
                .is_err()
        {
            let corrupt = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
            return Err(rusqlite::Error::SqliteFailure(corrupt, None));
        }
    }
    Ok((connection, version))
}

/// Replaces a damaged journal with the rows that can still be read, and says how many those are.
fn salvage(path: &Path) -> Result<usize> {
    let fresh_path = files::with_suffix(path, ".new");
    let _ = Store::remove(&fresh_path);
    let rebuild = || {
        let (mut fresh, _) = connect(&fresh_path, "EXCLUSIVE", Duration::ZERO)?;
        let transaction = fresh.transaction()?;
        if let Ok(damaged) = Connection::open(path) {
            // This lets SQLite read a file that is shorter than its header says.
            let _ = damaged.pragma_update(None, "writable_schema", true);
            copy_readable_rows(&damaged, &transaction);
        }
        transaction.commit()?;
        fresh.query_row(
            "SELECT count(*) FROM answers WHERE reply != 'null'",
            [],
            |row| row.get::<_, u32>(0),
        )
    };
    let kept = rebuild().map_err(|error| files::cannot_write(path, cause(&error)))?;
    Store::remove(path)?;
    std::fs::rename(&fresh_path, path).map_err(|cause| files::cannot_write(path, cause))?;
    Ok(kept as usize)
}

/// A scan ends at the first bad page, so the fingerprints are read in many narrow ranges, and only a few are lost.
fn copy_readable_rows(damaged: &Connection, fresh: &Connection) {
    const RANGE: u16 = 16;
    let copy_range = |start: u16| -> rusqlite::Result<()> {
        let mut last = [0xFF; 32];
        last[..2].copy_from_slice(&(start + (RANGE - 1)).to_be_bytes());
        let mut select = damaged.prepare_cached(
            "SELECT fingerprint, stored_at, reply FROM answers WHERE fingerprint BETWEEN ?1 AND ?2",
        )?;
        let mut rows = select.query(params![start.to_be_bytes(), last])?;
        while let Some(row) = rows.next()? {
            let (fingerprint, stored_at, reply): (Fingerprint, i64, String) = row.try_into()?;
            fresh
                .prepare_cached(INSERT)?
                .execute(params![fingerprint, stored_at, reply])?;
        }
        Ok(())
    };
    for start in (0..=u16::MAX).step_by(RANGE.into()) {
        let _ = copy_range(start);
    }
}
