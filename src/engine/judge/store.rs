//! Answers by the fingerprint of their request, in SQLite: the cache and the journals. No state is kept.
//!
//! A row's `reply` is one of three things: `2:CHECKSUM:JSON`; bare JSON, as the first version wrote it; or `null`, which
//! marks a request that failed. Anything that does not read as a whole answer to the questions is a miss.

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::hash::{checksum, hex};
use crate::base::observer::Observer;
use crate::base::sqlite::{self, OpenError, Sharing, cause};
use crate::base::sync::lock;
use crate::question::system_one::{Answer, Assessment, Doubt, Questions, Reply, Usage};
use rusqlite::{Connection, params};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

pub type Fingerprint = [u8; 32];

const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS answers
    (fingerprint BLOB PRIMARY KEY, stored_at INTEGER NOT NULL, reply TEXT NOT NULL) WITHOUT ROWID;";
const CHECKED_ROW: &str = "2:";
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

impl Store {
    /// A store that many processes share.
    pub fn cache(path: &Path, time_to_live: Option<Duration>) -> Result<Self> {
        let connection = sqlite::open_with_cure(
            path,
            SCHEMA,
            sqlite::Sharing::Shared,
            "run `jev cache clear`",
        )?;
        Ok(Self::new(path, connection, time_to_live))
    }

    /// A store that one run holds, locked until it ends. A damaged one is set aside.
    pub fn journal(path: &Path, observer: &dyn Observer) -> Result<Self> {
        let mut opened = open_journal(path);
        if opened.as_ref().is_err_and(OpenError::is_damage) {
            let aside = files::with_suffix(path, ".damaged");
            std::fs::rename(path, &aside).map_err(|cause| files::cannot_write(path, cause))?;
            sqlite::remove(path)?;
            let (name, aside) = (files::shown(path), files::shown(&aside));
            observer.note(&format!(
                "{name} was damaged, and is now {aside}; its records will be asked again"
            ));
            opened = open_journal(path);
        }
        match opened {
            Ok(connection) => Ok(Self::new(path, connection, None)),
            Err(error) if error.is_busy() => Err(Error::usage(format!(
                "another run is using {}",
                files::shown(path)
            ))
            .hint("wait for it to end, or write to another output")),
            Err(error) => Err(error.explained(path, "check the folder and the free space")),
        }
    }

    /// A store that lasts for one run and spills to a temporary file, so memory stays constant.
    pub fn scratch() -> Result<Self> {
        let name = Path::new("a temporary file");
        let opened = sqlite::connect(Path::new(""), SCHEMA, Sharing::Exclusive);
        let connection =
            opened.map_err(|error| error.explained(name, "check TMPDIR and the free space"))?;
        Ok(Self::new(name, connection, None))
    }

    fn new(path: &Path, connection: Connection, time_to_live: Option<Duration>) -> Self {
        Self {
            connection: Mutex::new(connection),
            path: path.to_owned(),
            time_to_live,
        }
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
        let reply = decode(fingerprint, &row)?.into_reply();
        let mut pairs = reply.answers.iter().zip(questions.iter());
        let fits = reply.answers.len() == questions.len()
            && pairs.all(|(answer, question)| answer.fits(question));
        fits.then_some(Reply {
            cached: true,
            ..reply
        })
    }

    pub fn put(&self, fingerprint: &Fingerprint, reply: &Reply) -> Result<()> {
        let json = serde_json::to_string(&StoredReply::of(reply))
            .map_err(|cause| files::cannot_write(&self.path, cause))?;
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

    /// Records a failed request. Returns whether it had no entry before.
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

/// A reply as a row holds it. Each list of reasons is empty, or has an entry for each answer.
#[derive(serde::Serialize, serde::Deserialize)]
struct StoredReply {
    answers: Vec<Answer>,
    model: String,
    usage: Usage,
    #[serde(skip_serializing_if = "Option::is_none")]
    latency_us: Option<u64>,
    #[serde(default, rename = "misgivings", skip_serializing_if = "has_no_reason")]
    unsteady: Vec<Option<String>>,
    #[serde(default, skip_serializing_if = "has_no_reason")]
    unreadable: Vec<Option<String>>,
}

fn has_no_reason(reasons: &[Option<String>]) -> bool {
    reasons.iter().all(Option::is_none)
}

impl StoredReply {
    fn of(reply: &Reply) -> Self {
        let reasons = |assessment: &Assessment| match assessment.doubt() {
            Some(Doubt::Unreadable(reason)) => (None, Some(reason.clone())),
            doubt => (doubt.map(|doubt| doubt.reason().to_owned()), None),
        };
        let (unsteady, unreadable) = reply.answers.iter().map(reasons).unzip();
        Self {
            answers: reply.answers.iter().map(|own| own.answer.clone()).collect(),
            model: reply.model.clone(),
            usage: reply.usage,
            latency_us: reply.latency.map(|latency| latency.as_micros() as u64),
            unsteady,
            unreadable,
        }
    }

    fn into_reply(self) -> Reply {
        let (mut unsteady, mut unreadable) =
            (self.unsteady.into_iter(), self.unreadable.into_iter());
        let assess = |answer| {
            let unreadable = unreadable.next().flatten().map(Doubt::Unreadable);
            let unsteady = unsteady.next().flatten().map(Doubt::Unsteady);
            Assessment::new(answer, unsteady.or(unreadable))
        };
        let answers = self.answers.into_iter().map(assess).collect();
        Reply {
            latency: self.latency_us.map(Duration::from_micros),
            ..Reply::new(answers, self.model, self.usage)
        }
    }
}

fn decode(fingerprint: &Fingerprint, row: &str) -> Option<StoredReply> {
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

/// Locks a journal and checks all of it, since damage found only by a write would stop every rerun there.
fn open_journal(path: &Path) -> Result<Connection, OpenError> {
    let connection = sqlite::connect(path, SCHEMA, Sharing::Exclusive)?;
    connection.execute_batch("BEGIN EXCLUSIVE; COMMIT;")?;
    connection.prepare("SELECT fingerprint, stored_at, reply FROM answers")?;
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        let corrupt = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
        return Err(rusqlite::Error::SqliteFailure(corrupt, None).into());
    }
    Ok(connection)
}
