//! Daily totals for a year. Log entries are added only when the log rotates, so an ordinary call pays nothing.

use super::log::{self, Entry};
use crate::base::error::{Error, Result};
use crate::base::files::{self, Access};
use crate::base::hash::{fingerprint, hex};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const DAYS_KEPT: i64 = 370;

/// By question and then by class, how many answers there were.
pub type Mix = BTreeMap<String, BTreeMap<String, u64>>;

/// The key of a row of totals.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Account {
    /// In UTC, as `2027-01-31`.
    pub day: String,
    pub project: String,
    pub caller: String,
    pub command: String,
    pub file: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Totals {
    pub entries: u64,
    pub errors: u64,
    pub requests: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    /// In US dollars, of the requests whose price is known.
    pub cost: Option<f64>,
    pub answered: u64,
    pub unsure: u64,
    #[serde(default, skip_serializing_if = "Mix::is_empty")]
    pub mix: Mix,
}

impl Totals {
    pub fn add(&mut self, more: &Self) {
        for (total, more) in [
            (&mut self.entries, more.entries),
            (&mut self.errors, more.errors),
            (&mut self.requests, more.requests),
            (&mut self.input_tokens, more.input_tokens),
            (&mut self.output_tokens, more.output_tokens),
            (&mut self.answered, more.answered),
            (&mut self.unsure, more.unsure),
        ] {
            *total = total.saturating_add(more);
        }
        if let Some(cost) = more.cost {
            *self.cost.get_or_insert(0.0) += cost;
        }
        for (question, counts) in &more.mix {
            let own = self.mix.entry(question.clone()).or_default();
            for (class, count) in counts {
                *own.entry(class.clone()).or_default() += count;
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// The checksum of the last log file merged, so that a crash before it is replaced does not count it twice.
    taken_in: String,
    rows: Vec<(Account, Totals)>,
}

pub type Rows = BTreeMap<Account, Totals>;

fn path_beside(log: &Path) -> PathBuf {
    log.with_file_name("ledger.json")
}

fn checksum(contents: &[u8]) -> String {
    hex(&fingerprint([&*String::from_utf8_lossy(contents)])[..8])
}

fn add(rows: &mut Rows, contents: &[u8]) {
    for entry in log::entries(contents).flatten() {
        let Entry {
            time,
            project,
            caller,
            command,
            file,
            ..
        } = entry;
        let day = time.chars().take("2027-01-31".len()).collect();
        let totals = Totals {
            entries: 1,
            errors: entry.error.is_some().into(),
            requests: entry.requests,
            input_tokens: entry.input_tokens,
            output_tokens: entry.output_tokens,
            cost: entry.cost,
            answered: entry.answered,
            unsure: entry.unsure,
            mix: entry.mix,
        };
        rows.entry(Account {
            day,
            project,
            caller,
            command,
            file,
        })
        .or_default()
        .add(&totals);
    }
}

/// The stored totals, plus those of the log's `older` file if it has not been merged.
fn load(log: &Path, older: &[u8]) -> Result<Rows> {
    let path = path_beside(log);
    let contents = log::contents(&path)?;
    let mut rows = Rows::new();
    if !contents.is_empty() {
        let stored = serde_json::from_slice::<Stored>(&contents).ok();
        let stored = stored
            .filter(|stored| stored.version == VERSION)
            .ok_or_else(|| {
                Error::input(format!(
                    "{} is damaged, or from a later jev",
                    files::shown(&path)
                ))
                .hint("upgrade jev, or move the file away to begin again")
            })?;
        rows.extend(stored.rows);
        if stored.taken_in == checksum(older) {
            return Ok(rows);
        }
    }
    add(&mut rows, older);
    Ok(rows)
}

/// Adds the entries of the log's `older` file, which is about to be replaced.
pub(super) fn take_in(log: &Path, older: &Path) -> Result<()> {
    let older = log::contents(older)?;
    if older.is_empty() {
        return Ok(());
    }
    let oldest =
        (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24 * DAYS_KEPT)).to_string();
    let rows = load(log, &older)?.into_iter();
    let stored = Stored {
        version: VERSION,
        taken_in: checksum(&older),
        rows: rows.filter(|(account, _)| account.day >= oldest).collect(),
    };
    let path = path_beside(log);
    let text = serde_json::to_vec(&stored).map_err(|cause| files::cannot_write(&path, cause))?;
    files::replace(&path, &text, Access::Private)
}

/// The totals of everything that has been logged.
pub fn read(log: &Path) -> Result<Rows> {
    loop {
        let older = log::contents(&log::older(log))?;
        let mut rows = load(log, &older)?;
        add(&mut rows, &log::contents(log)?);
        // If the older file changed, the log was rotated meanwhile, so read again.
        if log::contents(&log::older(log))? == older {
            return Ok(rows);
        }
    }
}

/// Whether some entries have left the log.
pub fn exists(log: &Path) -> bool {
    path_beside(log).exists()
}
