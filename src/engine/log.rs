//! The log of recent decisions, one JSON object a line. It holds no state, question text or key.

use super::judge::Tally;
use crate::base::error::{ErrorKind, Result};
use crate::base::files;
use crate::base::settings::Settings;
use crate::question::gate::Verdict;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

const VERSION: u32 = 1;
/// A full log becomes the older of two files, so both stay under twice this.
const ROTATE_BYTES: u64 = 512 << 10;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    pub time: String,
    pub project: String,
    pub caller: String,
    pub command: String,
    pub provider: String,
    pub model: Option<String>,
    /// A fingerprint of the questions.
    pub question: Option<String>,
    pub latency_ms: u64,
    pub requests: u64,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub verdict: Option<String>,
    pub error: Option<String>,
    /// What the guard did, in fixed words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// An entry in the making. A session fills it in, and writes it when it ends.
pub struct Pending {
    /// Whether there is anything to log. A dry run, or input that was refused, leaves no entry.
    pub is_due: bool,
    pub started: Instant,
    /// A folder in the project, if the working directory is not one.
    pub project: Option<PathBuf>,
    pub question: Option<String>,
    pub verdict: Option<Verdict>,
    pub error: Option<ErrorKind>,
    /// Only fixed words, never a user's text.
    pub detail: Option<String>,
    caller: &'static str,
    command: &'static str,
    provider: &'static str,
    /// There is none when the log is off.
    path: Option<PathBuf>,
}

impl Pending {
    pub fn start(
        settings: &Settings,
        caller: &'static str,
        command: &'static str,
        provider: &'static str,
    ) -> Self {
        Self {
            is_due: false,
            started: Instant::now(),
            project: None,
            question: None,
            verdict: None,
            error: None,
            detail: None,
            caller,
            command,
            provider,
            path: settings.log.value.then(|| settings.folders.log_file()),
        }
    }

    /// A failure to write never fails the call.
    pub fn write(&self, tally: &Tally) {
        let (true, Some(path)) = (self.is_due, &self.path) else {
            return;
        };
        let folder = match &self.project {
            Some(folder) => folder.clone(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        let entry = Entry {
            version: VERSION,
            time: format!("{:.0}", jiff::Timestamp::now()),
            project: project_name(&folder),
            caller: self.caller.into(),
            command: self.command.into(),
            provider: self.provider.into(),
            model: tally.models.last().cloned(),
            question: self.question.clone(),
            latency_ms: self.started.elapsed().as_millis() as u64,
            requests: tally.requests,
            input_tokens: tally.input_tokens,
            output_tokens: tally.output_tokens,
            verdict: self.verdict.map(|verdict| verdict.name().into()),
            error: self.error.map(|kind| kind.name().into()),
            detail: self.detail.clone(),
        };
        let _ = append(path, &entry);
    }
}

pub fn project_name(folder: &Path) -> String {
    let name = files::project_root(folder).file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn older(path: &Path) -> PathBuf {
    path.with_extension("old.jsonl")
}

fn append(path: &Path, entry: &Entry) -> io::Result<()> {
    let mut line = serde_json::to_vec(entry)?;
    line.push(b'\n');
    let open = || {
        File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
    };
    let mut file = open().or_else(|_| {
        path.parent().map_or(Ok(()), files::create_private_folder)?;
        open()
    })?;
    // One write in append mode, so that lines from different processes never mix.
    file.write_all(&line)?;
    // The path is measured again under the lock, in case another process has rotated it already.
    if file.metadata()?.len() > ROTATE_BYTES
        && file.try_lock().is_ok()
        && path.metadata()?.len() > ROTATE_BYTES
    {
        std::fs::rename(path, older(path))?;
    }
    Ok(())
}

/// All entries, oldest first, and the number of lines that could not be read.
pub fn read(path: &Path) -> Result<(Vec<Entry>, usize)> {
    let mut entries = Vec::new();
    let mut damaged = 0;
    for path in [&older(path), path]
        .into_iter()
        .filter(|path| path.exists())
    {
        let bytes = std::fs::read(path).map_err(|cause| files::cannot_read(path, cause))?;
        for line in bytes
            .split(|byte| *byte == b'\n')
            .filter(|line| !line.is_empty())
        {
            match serde_json::from_slice(line) {
                Ok(entry) => entries.push(entry),
                Err(_) => damaged += 1,
            }
        }
    }
    Ok((entries, damaged))
}
