//! The opt-in record of findings, with what each was about. Unlike the log it holds commands, so it is private.

use super::checks::Finding;
use super::expiring_dir::{self, TRACES};
use super::sending::bounded;
use crate::base::error::Result;
use crate::base::files;
use serde::{Deserialize, Serialize};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

const TEXT_TOKENS: u64 = 250;

#[derive(Debug, Serialize, Deserialize)]
pub struct Traced {
    pub time: String,
    pub project: String,
    pub check: String,
    /// `observe` means that the agent was not told.
    pub mode: String,
    pub subject: String,
    pub finding: String,
}

impl Traced {
    pub fn new(finding: &Finding, mode: &str, project: &str) -> Self {
        Self {
            time: format!("{:.0}", jiff::Timestamp::now()),
            project: project.to_owned(),
            check: finding.check.name().to_owned(),
            mode: mode.to_owned(),
            subject: bounded(&finding.subject, TEXT_TOKENS),
            finding: bounded(&finding.text, TEXT_TOKENS),
        }
    }

    /// Each day has its own file, so that old findings expire however long a run lasts.
    pub fn append(&self, state_folder: &Path) -> Result<()> {
        let day = self.time.split('T').next().unwrap_or_default();
        let path = state_folder.join(TRACES.name).join(format!("{day}.jsonl"));
        let write = || -> io::Result<()> {
            let line = serde_json::to_string(self)? + "\n";
            let mut file = expiring_dir::open_locked(&path)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(line.as_bytes())
        };
        write().map_err(|cause| files::cannot_write(&path, cause))
    }
}

/// Every finding, oldest first, and the number of lines that could not be read.
pub fn read(state_folder: &Path) -> Result<(Vec<Traced>, usize)> {
    TRACES.sweep(state_folder);
    let mut findings = Vec::new();
    let mut damaged = 0;
    for (_, path) in TRACES.files(state_folder).into_iter().rev() {
        let bytes = std::fs::read(&path).map_err(|cause| files::cannot_read(&path, cause))?;
        for line in String::from_utf8_lossy(&bytes).lines() {
            match serde_json::from_str(line) {
                Ok(finding) => findings.push(finding),
                Err(_) => damaged += 1,
            }
        }
    }
    Ok((findings, damaged))
}
