//! `jev log`.

use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::Folders;
use crate::base::words;
use crate::engine::ledger;
use crate::engine::log::{self, Entry};
use serde::Serialize;

pub struct Options {
    /// How many of the last entries to give.
    pub limit: usize,
    pub caller: Option<String>,
    pub project: Option<String>,
}

impl Options {
    pub(super) fn takes(&self, caller: &str, project: &str) -> bool {
        self.caller.as_ref().is_none_or(|wanted| wanted == caller)
            && self.project.as_ref().is_none_or(|wanted| wanted == project)
    }
}

#[derive(Serialize)]
pub struct Recent {
    pub entries: Vec<Entry>,
    /// Summed over `entries`.
    pub totals: Totals,
    /// How many entries there were before the limit.
    #[serde(skip)]
    pub matching: usize,
}

#[derive(Serialize)]
pub struct Totals {
    pub entries: usize,
    pub requests: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

pub fn recent(options: &Options, observer: &dyn Observer) -> Result<Recent> {
    let path = Folders::find()?.log_file();
    let (mut entries, damaged) = log::read(&path)?;
    if damaged > 0 {
        observer.note(&format!(
            "passed over {} of the log",
            words::count(damaged, "damaged line")
        ));
    }
    entries.retain(|entry| options.takes(&entry.caller, &entry.project));
    if ledger::exists(&path) {
        observer.note(
            "older entries are kept only as daily totals; `jev log --since 30d` counts them all",
        );
    }
    let matching = entries.len();
    let entries = entries.split_off(matching.saturating_sub(options.limit));
    let total = |figure: fn(&Entry) -> u64| entries.iter().map(figure).fold(0, u64::saturating_add);
    let totals = Totals {
        entries: entries.len(),
        requests: total(|entry| entry.requests),
        input_tokens: total(|entry| entry.input_tokens),
        output_tokens: total(|entry| entry.output_tokens),
    };
    Ok(Recent {
        entries,
        totals,
        matching,
    })
}
