//! The log of recent decisions. It holds no state, question text or key.

use crate::error::{Error, Result};
use crate::files;
use crate::judge::Tally;
use crate::settings::Settings;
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

/// A decision in the making.
pub struct Pending {
    pub entry: Entry,
    started: Instant,
    path: Option<PathBuf>,
}

impl Pending {
    pub fn start(
        settings: &Settings,
        caller: &str,
        command: &str,
        question: Option<String>,
    ) -> Self {
        let (caller, command, provider) = (
            caller.into(),
            command.into(),
            settings.provider.value.name.into(),
        );
        let entry = Entry {
            version: VERSION,
            caller,
            command,
            provider,
            question,
            ..Entry::default()
        };
        Self {
            entry,
            started: Instant::now(),
            path: settings.log.value.then(|| settings.folders.log_file()),
        }
    }

    pub fn since(self, started: Instant) -> Self {
        Self { started, ..self }
    }

    /// Writes the entry. A failure to do so never fails the call.
    pub fn finish(self, tally: &Tally, verdict: Option<&str>, error: Option<&Error>) {
        let Some(path) = self.path else { return };
        let project = if self.entry.project.is_empty() {
            project_name(&std::env::current_dir().unwrap_or_default())
        } else {
            self.entry.project
        };
        let entry = Entry {
            time: format!("{:.0}", jiff::Timestamp::now()),
            project,
            model: tally.models.last().cloned(),
            latency_ms: self.started.elapsed().as_millis() as u64,
            requests: tally.requests,
            input_tokens: tally.input_tokens,
            output_tokens: tally.output_tokens,
            verdict: verdict.map(str::to_owned),
            error: error.map(|error| error.kind.name().to_owned()),
            ..self.entry
        };
        append(&path, &entry).ok();
    }
}

pub fn project_name(folder: &Path) -> String {
    files::project_root(folder)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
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
        path.parent()
            .map_or(Ok(()), files::create_private_folder)
            .and_then(|()| open())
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
    let (mut entries, mut damaged) = (Vec::new(), 0);
    for path in [older(path), path.to_owned()]
        .iter()
        .filter(|path| path.exists())
    {
        let bytes = std::fs::read(path).map_err(|cause| files::cannot_read(path, cause))?;
        for line in bytes
            .split(|byte| *byte == b'\n')
            .filter(|line| !line.is_empty())
        {
            serde_json::from_slice(line).map_or_else(|_| damaged += 1, |entry| entries.push(entry));
        }
    }
    Ok((entries, damaged))
}
