//! The log of recent decisions, one JSON object a line. It holds no state, question text or key.
//!
//! Its oldest entries are added to the `ledger` before they are dropped.

use super::ledger::{self, Mix};
use super::{Judgment, Spending, spending};
use crate::base::error::{ErrorKind, Result};
use crate::base::settings::Settings;
use crate::base::{files, words};
use crate::engine::meter::Tally;
use crate::question::file::QuestionFile;
use crate::question::gate::Verdict;
use crate::question::system_one::Questions;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const VERSION: u32 = 1;
/// A log this large is rotated. One older file is kept, so the total is about twice this.
const ROTATE_BYTES: u64 = 512 << 10;
const LONGEST_ENTRY: Duration = Duration::from_secs(600);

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
    /// In US dollars, if the price is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// The records that were answered, and how many of them were unsure.
    #[serde(default)]
    pub answered: u64,
    #[serde(default)]
    pub unsure: u64,
    /// The name of the question file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "Mix::is_empty")]
    pub mix: Mix,
}

/// A question file, and how many answers fell in each class of each of its questions.
pub struct FileLog {
    name: String,
    questions: Arc<Questions>,
    counts: Vec<BTreeMap<usize, u64>>,
}

impl FileLog {
    pub fn new(file: &QuestionFile) -> Self {
        Self {
            name: file
                .path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            questions: file.questions.clone(),
            counts: vec![BTreeMap::new(); file.questions.len()],
        }
    }

    fn take_mix(&mut self) -> Mix {
        let mut mix = Mix::new();
        for (question, counts) in self.questions.iter().zip(&mut self.counts) {
            let classes = question.classes();
            let named =
                |(class, count): (usize, u64)| Some((words::clip(classes.get(class)?, 40), count));
            mix.insert(
                question.id().to_owned(),
                std::mem::take(counts)
                    .into_iter()
                    .filter_map(named)
                    .collect(),
            );
        }
        mix.retain(|_, counts| !counts.is_empty());
        mix
    }
}

/// An unwritten log entry. A session fills it in, and writes it when it ends.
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
    pub file: Option<FileLog>,
    answered: u64,
    unsure: u64,
    /// What the run's earlier entries have accounted for.
    written: Tally,
    caller: &'static str,
    command: &'static str,
    provider: &'static str,
    /// `None` when the log is off.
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
            file: None,
            answered: 0,
            unsure: 0,
            written: Tally::default(),
            caller,
            command,
            provider,
            path: settings.log.value.then(|| settings.folders.log_file()),
        }
    }

    pub fn count(&mut self, judgment: &Judgment) {
        self.answered += 1;
        self.unsure += u64::from(judgment.is_unsure());
        let counts = self.file.iter_mut().flat_map(|file| &mut file.counts);
        for (counts, answer) in counts.zip(&judgment.reply.answers) {
            *counts.entry(answer.class()).or_default() += 1;
        }
    }

    /// Whether a long run, such as a service's, should write what it has so far.
    pub fn is_overdue(&self) -> bool {
        self.answered > 0 && self.started.elapsed() > LONGEST_ENTRY
    }

    /// Writes all that has happened since the last entry. A failure to write never fails the call.
    pub fn write(&mut self, spending: &Spending) {
        let (tally, written) = (
            &spending.tally,
            std::mem::replace(&mut self.written, spending.tally.clone()),
        );
        let started = std::mem::replace(&mut self.started, Instant::now());
        let (answered, unsure) = (
            std::mem::take(&mut self.answered),
            std::mem::take(&mut self.unsure),
        );
        let (true, Some(path)) = (self.is_due, &self.path) else {
            return;
        };
        let folder = match &self.project {
            Some(folder) => folder.clone(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        let input_tokens = tally.input_tokens - written.input_tokens;
        let stated_cost = tally.cost.map(|cost| cost - written.cost.unwrap_or(0.0));
        let entry = Entry {
            version: VERSION,
            time: format!("{:.0}", jiff::Timestamp::now()),
            project: project_name(&folder),
            caller: self.caller.into(),
            command: self.command.into(),
            provider: self.provider.into(),
            model: tally.models.last().cloned(),
            question: self.question.clone(),
            latency_ms: started.elapsed().as_millis() as u64,
            requests: tally.requests - written.requests,
            input_tokens,
            output_tokens: tally.output_tokens - written.output_tokens,
            verdict: self.verdict.map(|verdict| verdict.name().into()),
            error: self.error.map(|kind| kind.name().into()),
            detail: self.detail.clone(),
            cost: stated_cost.or(spending::cost(spending.price, input_tokens)),
            answered,
            unsure,
            file: self.file.as_ref().map(|file| file.name.clone()),
            mix: self
                .file
                .as_mut()
                .map(FileLog::take_mix)
                .unwrap_or_default(),
        };
        let _ = append(path, &entry);
    }
}

pub fn project_name(folder: &Path) -> String {
    let name = files::project_root(folder).file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

pub(super) fn older(path: &Path) -> PathBuf {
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
        ledger::take_in(path, &older(path)).map_err(|error| io::Error::other(error.message))?;
        std::fs::rename(path, older(path))?;
    }
    Ok(())
}

/// A file's bytes, or none if it does not exist yet.
pub(super) fn contents(path: &Path) -> Result<Vec<u8>> {
    match std::fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        read => read.map_err(|cause| files::cannot_read(path, cause)),
    }
}

/// Each line as an entry, or nothing if it is damaged.
pub(super) fn entries(contents: &[u8]) -> impl Iterator<Item = Option<Entry>> {
    let lines = contents
        .split(|byte| *byte == b'\n')
        .filter(|line| !line.is_empty());
    lines.map(|line| serde_json::from_slice(line).ok())
}

/// All entries, oldest first, and the number of lines that could not be read.
pub fn read(path: &Path) -> Result<(Vec<Entry>, usize)> {
    let (older, newer) = (contents(&older(path))?, contents(path)?);
    let lines: Vec<_> = entries(&older).chain(entries(&newer)).collect();
    let damaged = lines.iter().filter(|line| line.is_none()).count();
    Ok((lines.into_iter().flatten().collect(), damaged))
}
