//! Answers by the fingerprint of their request, in SQLite: the cache and the journals. No state is kept.

use crate::error::{Error, Result};
use crate::files;
use crate::system_one::{Questions, Reply};
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

pub type Fingerprint = [u8; 32];

const VERSION: i64 = 1;
const BUSY_WAIT: Duration = Duration::from_secs(5);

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

fn now_millis() -> i64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_millis() as i64)
}

fn is_busy(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// SQLite's words for a failure, which unlike the library's name no absolute path.
fn cause(error: &rusqlite::Error) -> String {
    error
        .sqlite_error()
        .map_or_else(|| error.to_string(), |code| code.to_string())
}

/// The connection and the format version that it found.
fn connect(path: &Path, locking: &str, busy_wait: Duration) -> rusqlite::Result<(Connection, i64)> {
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

impl Store {
    /// A store that many processes share.
    pub fn cache(path: &Path, time_to_live: Option<Duration>) -> Result<Self> {
        path.parent()
            .map_or(Ok(()), files::create_private_folder)
            .map_err(|cause| files::cannot_write(path, cause))?;
        let started = Instant::now();
        loop {
            // SQLite does not wait when several processes switch a new file to WAL at once.
            match connect(path, "NORMAL", BUSY_WAIT) {
                Err(error) if is_busy(&error) && started.elapsed() < BUSY_WAIT => {
                    std::thread::sleep(Duration::from_millis(fastrand::u64(1..20)))
                }
                opened => return Self::new(path, opened, time_to_live, "run `jev cache clear`"),
            }
        }
    }

    /// A store that one run holds, locked until it ends.
    pub fn journal(path: &Path) -> Result<Self> {
        let locked = connect(path, "EXCLUSIVE", Duration::ZERO).and_then(|opened| {
            opened
                .0
                .execute_batch("BEGIN EXCLUSIVE; COMMIT;")
                .map(|()| opened)
        });
        if locked.as_ref().is_err_and(is_busy) {
            return Err(
                Error::usage(format!("another run is using {}", files::shown(path)))
                    .hint("wait for it to end, or write to another output"),
            );
        }
        Self::new(
            path,
            locked,
            None,
            "check the folder and the free space; if the file is damaged, delete it to ask everything again",
        )
    }

    /// A store that lasts for one run and spills to a temporary file, so memory stays constant.
    pub fn scratch() -> Result<Self> {
        Self::new(
            Path::new("a temporary file"),
            connect(Path::new(""), "EXCLUSIVE", Duration::ZERO),
            None,
            "check TMPDIR and the free space",
        )
    }

    fn new(
        path: &Path,
        opened: rusqlite::Result<(Connection, i64)>,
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

    fn oldest_fresh(&self) -> i64 {
        self.time_to_live.map_or(i64::MIN, |span| {
            now_millis().saturating_sub(i64::try_from(span.as_millis()).unwrap_or(i64::MAX))
        })
    }

    /// Anything but a fresh, well-formed answer to these questions is a miss.
    pub fn get(&self, fingerprint: &Fingerprint, questions: &Questions) -> Option<Reply> {
        let connection = super::lock(&self.connection);
        let mut select = connection
            .prepare_cached("SELECT reply FROM answers WHERE fingerprint = ?1 AND stored_at > ?2")
            .ok()?;
        let text: String = select
            .query_row(params![fingerprint, self.oldest_fresh()], |row| row.get(0))
            .optional()
            .ok()??;
        let reply: Reply = serde_json::from_str(&text).ok()?;
        let fits = reply.answers.len() == questions.len()
            && reply
                .answers
                .iter()
                .zip(questions.iter())
                .all(|(answer, question)| answer.fits(question));
        fits.then_some(Reply {
            cached: true,
            ..reply
        })
    }

    pub fn put(&self, fingerprint: &Fingerprint, reply: &Reply) -> Result<()> {
        let text =
            serde_json::to_string(reply).map_err(|cause| files::cannot_write(&self.path, cause))?;
        let connection = super::lock(&self.connection);
        let insert =
            connection.prepare_cached("INSERT OR REPLACE INTO answers VALUES (?1, ?2, ?3)");
        let inserted =
            insert.and_then(|mut insert| insert.execute(params![fingerprint, now_millis(), text]));
        inserted
            .map(drop)
            .map_err(|error| files::cannot_write(&self.path, cause(&error)))
    }

    /// Leaves an entry with no answer, and says whether this request had none before.
    pub fn mark_failed(&self, fingerprint: &Fingerprint) -> bool {
        let marked = super::lock(&self.connection).execute(
            "INSERT OR IGNORE INTO answers VALUES (?1, ?2, 'null')",
            params![fingerprint, now_millis()],
        );
        !matches!(marked, Ok(0))
    }

    pub fn stats(&self) -> Result<StoreStats> {
        let query = "SELECT count(*), count(*) FILTER (WHERE stored_at <= ?1), (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) FROM answers";
        let stats = super::lock(&self.connection).query_row(query, [self.oldest_fresh()], |row| {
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
        let connection = super::lock(&self.connection);
        let removed = connection.execute(
            "DELETE FROM answers WHERE stored_at <= ?1",
            [if only_expired {
                self.oldest_fresh()
            } else {
                i64::MAX
            }],
        );
        removed
            .and_then(|removed| connection.execute_batch("VACUUM").map(|()| removed))
            .map_err(|error| files::cannot_write(&self.path, cause(&error)))
    }
}
