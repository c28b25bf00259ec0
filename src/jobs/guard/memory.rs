//! What the guard remembers of an agent run, since each event is a new process.
//!
//! It is one small file, so that no event has to read a transcript to know what came before. An agent can call tools
//! at the same time, so every change is made under a lock, which is never held while a model is asked.

use super::expiring_dir::{self, MEMORIES};
use crate::base::error::Error;
use crate::base::files;
use crate::base::hash::{fingerprint, hex};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    /// The [`project_digest`].
    pub project: String,
    /// The time of its first event.
    pub started: Option<SystemTime>,
    pub prompts: u64,
    /// Whether the run may have taken on a task, so that the notebook is checked at a stop.
    pub has_tasks: bool,
    pub requests: u64,
    pub input_tokens: u64,
    /// In US dollars, if the price is known.
    pub cost: Option<f64>,
    pub holds: u64,
    /// The reasons for the latest holds.
    pub held: Vec<String>,
    /// Whether the notebook has a checkpoint for this run.
    pub has_checkpoint: bool,
    /// By the name of each check, how often it found something.
    pub findings: BTreeMap<String, u64>,
    pub turn: Turn,
}

/// What has happened since the person last spoke.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    /// Kept only with consent to ask a model.
    pub prompt: Option<Prompt>,
    /// The latest calls, oldest first.
    pub steps: Vec<Step>,
    /// By subagent, with the main agent under the empty name.
    pub calls_since_edit: BTreeMap<String, u64>,
    pub work: Work,
    /// Digests of the messages already given, so that none is repeated.
    pub said: Vec<String>,
    /// Flags on subagents' reports that the main agent has yet to read.
    pub flags: Vec<String>,
}

/// The turn's prompt, kept because the agent writes it to the transcript late.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prompt {
    /// Short and redacted.
    pub text: String,
    /// The size of the transcript when the prompt came.
    pub transcript_bytes: u64,
}

/// One finished call.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub subagent: String,
    /// Digests of the call and of its result.
    pub call: String,
    pub result: String,
    pub is_edit: bool,
    /// For a failure that a model may be asked about: the call and its error, short and redacted.
    pub failure: Option<String>,
}

/// The edits that no test has followed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Work {
    /// Whether the hook has seen an edit or a command in this turn, and so needs no transcript.
    pub is_watched: bool,
    pub is_sent_back: bool,
    /// The latest test run failed, or could not start.
    pub has_failed: bool,
    pub edited: Vec<String>,
    /// The first words of each command since the last edit. Kept only with consent to ask a model.
    pub ran: Vec<String>,
}

impl Work {
    pub fn is_proven(&self) -> bool {
        self.edited.is_empty() && !self.has_failed
    }
}

impl Turn {
    /// Whether this is the first time in the turn that `key` comes up.
    pub fn is_first(&mut self, key: &str) -> bool {
        const REMEMBERED: usize = 200;
        let key = digest(key);
        if self.said.contains(&key) {
            return false;
        }
        push_recent(&mut self.said, key, REMEMBERED);
        true
    }
}

/// Adds to a list that keeps only its last `limit` items.
pub fn push_recent<T>(items: &mut Vec<T>, item: T, limit: usize) {
    items.push(item);
    items.drain(..items.len().saturating_sub(limit));
}

/// A short hash of the text.
pub fn digest(text: &str) -> String {
    hex(&fingerprint([text])[..8])
}

/// A hash of the project's canonical path.
pub fn project_digest(project: &Path) -> String {
    let path = project.canonicalize().unwrap_or(project.to_owned());
    digest(&path.to_string_lossy())
}

/// A [`Run`], and the file that it is kept in, if any.
#[derive(Default)]
pub struct Memory {
    file: Option<PathBuf>,
    run: Run,
    /// The error that made the file unusable. The run is then kept in memory only.
    pub trouble: Option<Error>,
}

impl Memory {
    pub fn on_disk(state_folder: &Path, run: &str) -> Self {
        let file = MEMORIES.path(state_folder, run);
        // Sweep only on a run's first event, so that the others stay fast.
        if !file.exists() {
            expiring_dir::sweep_all(state_folder);
        }
        Self {
            file: Some(file),
            ..Self::default()
        }
    }

    /// Starts from what is on disk, and never writes.
    pub fn copy_of(state_folder: &Path, run: &str) -> Self {
        Self {
            run: load(&MEMORIES.path(state_folder, run)).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The run as of the last update.
    pub fn latest(&self) -> &Run {
        &self.run
    }

    pub fn update<T>(&mut self, change: impl FnOnce(&mut Run) -> T) -> T {
        let Some(path) = self.file.clone() else {
            return change(&mut self.run);
        };
        let opened = read_locked(&path);
        if let Ok((_, stored)) = &opened {
            // A file truncated by a crash resets the run.
            self.run = serde_json::from_slice(stored).unwrap_or_default();
        }
        let value = change(&mut self.run);
        let saved = opened.and_then(|(mut file, stored)| {
            let changed = serde_json::to_vec(&self.run)?;
            if changed != stored {
                file.rewind()?;
                file.write_all(&changed)?;
                file.set_len(changed.len() as u64)?;
            }
            Ok(())
        });
        if let Err(cause) = saved {
            self.trouble = Some(files::cannot_write(&path, cause));
            self.file = None;
        }
        value
    }
}

fn read_locked(path: &Path) -> io::Result<(std::fs::File, Vec<u8>)> {
    let mut file = expiring_dir::open_locked(path)?;
    let mut stored = Vec::new();
    file.read_to_end(&mut stored)?;
    Ok((file, stored))
}

fn load(path: &Path) -> Option<Run> {
    let mut file = std::fs::File::open(path).ok()?;
    file.lock_shared().ok()?;
    let mut stored = Vec::new();
    file.read_to_end(&mut stored).ok()?;
    serde_json::from_slice(&stored).ok()
}

/// The run with this id, or else the latest in the project, with the time of its last event.
pub fn find(state_folder: &Path, id: Option<&str>, project: &Path) -> Option<(SystemTime, Run)> {
    let wanted_file = id.map(|id| MEMORIES.path(state_folder, id));
    let project = project_digest(project);
    let mut files = MEMORIES.files(state_folder).into_iter();
    files.find_map(|(changed, path)| {
        let run = load(&path)?;
        let is_wanted = match &wanted_file {
            Some(wanted) => *wanted == path,
            None => run.project == project,
        };
        is_wanted.then_some((changed, run))
    })
}
