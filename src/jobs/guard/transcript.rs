//! What was said and done before an event.
//!
//! A transcript is a file of JSON lines that can grow to many megabytes, so a hook reads it backwards, in blocks,
//! and only as far as it must. What a line means is up to the adapters.

use super::event::{Tool, ToolResult};
use super::memory::push_recent;
use crate::base::error::{Error, Result};
use crate::base::files;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

/// Tool results are large, so the person's last message can be far from the end.
const CONVERSATION_BYTES: u64 = 16 << 20;
const BLOCK_BYTES: u64 = 64 << 10;
const MAX_MESSAGES: usize = 8;
const PLAN_MESSAGES: usize = 2;

/// One thing that a transcript records.
#[derive(Clone, Debug)]
pub enum Entry {
    /// The agent's working folder from here on.
    Folder(PathBuf),
    /// A message that the user wrote.
    Person(String),
    /// A message from the agent.
    Agent(String),
    Call {
        id: String,
        tool: Tool,
    },
    /// A call that cannot be judged, and why.
    UnreadableCall(Error),
    Result {
        id: String,
        result: ToolResult,
    },
}

/// Parses one line into entries, or `None` if its format is unknown.
pub type LineReader = fn(&str) -> Option<Vec<Entry>>;

#[derive(Default)]
pub enum Transcript {
    #[default]
    Unknown,
    File(PathBuf, LineReader),
    /// Oldest first.
    Given(Vec<Entry>),
}

/// What was said before an action.
#[derive(Debug, Default)]
pub struct Conversation {
    /// The person's messages, oldest first.
    pub task: Vec<String>,
    /// The agent's messages since the user's last one.
    pub plan: Vec<String>,
}

impl Conversation {
    /// Begins a new turn, in which the agent has said nothing yet.
    pub fn add_prompt(&mut self, prompt: &str) {
        self.plan.clear();
        push_recent(&mut self.task, prompt.to_owned(), MAX_MESSAGES);
    }
}

impl Transcript {
    pub fn conversation(&self) -> Result<Conversation> {
        let mut said = Conversation::default();
        self.backwards(CONVERSATION_BYTES, |entry| {
            match entry {
                Entry::Person(text) => said.task.insert(0, text),
                Entry::Agent(text) if said.task.is_empty() && said.plan.len() < PLAN_MESSAGES => {
                    said.plan.insert(0, text);
                }
                _ => {}
            }
            if said.task.len() + said.plan.len() < MAX_MESSAGES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(said)
    }

    /// The size of the file, if the transcript is one. It is 0 until the file is made.
    pub fn bytes(&self) -> Option<u64> {
        let Self::File(path, _) = self else {
            return None;
        };
        Some(path.metadata().map_or(0, |metadata| metadata.len()))
    }

    /// Whether a message of the person's has been written since the file had this size.
    pub fn has_person_after(&self, bytes: u64) -> bool {
        // One byte more takes in the line break before the first new line.
        let grown = self.bytes().unwrap_or(0).saturating_sub(bytes) + 1;
        let mut is_found = false;
        let searched = self.backwards(grown, |entry| {
            is_found = matches!(entry, Entry::Person(_));
            if is_found {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        searched.is_ok() && is_found
    }

    /// Visits the entries of the last `limit` bytes, newest first.
    pub fn backwards(
        &self,
        limit: u64,
        mut visit: impl FnMut(Entry) -> ControlFlow<()>,
    ) -> Result<()> {
        match self {
            Self::Unknown => Ok(()),
            Self::Given(entries) => {
                let _ = entries.iter().rev().cloned().try_for_each(visit);
                Ok(())
            }
            Self::File(path, read_line) => {
                let visit_line = |line: &[u8]| {
                    let entries = read_line(&String::from_utf8_lossy(line)).unwrap_or_default();
                    entries.into_iter().rev().try_for_each(&mut visit)
                };
                lines_backwards(path, limit, visit_line)
                    .map_err(|cause| files::cannot_read(path, cause))
            }
        }
    }
}

fn lines_backwards(
    path: &Path,
    limit: u64,
    mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
) -> io::Result<()> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut file = File::open(path)?;
    let mut position = file.metadata()?.len();
    let floor = position.saturating_sub(limit);
    // The end of a line whose start has not been read yet.
    let mut unfinished = Vec::new();
    while position > floor {
        // Doubling keeps the copying of one very long line linear.
        let size = BLOCK_BYTES
            .max(unfinished.len() as u64)
            .min(position - floor);
        position -= size;
        let mut block = vec![0; size as usize];
        file.seek(SeekFrom::Start(position))?;
        file.read_exact(&mut block)?;
        block.append(&mut unfinished);
        let first_break = block.iter().position(|byte| *byte == b'\n');
        let first_break = first_break.unwrap_or(block.len());
        let mut lines = block[first_break..].rsplit(|byte| *byte == b'\n');
        if lines.try_for_each(&mut visit).is_break() {
            return Ok(());
        }
        block.truncate(first_break);
        unfinished = block;
    }
    if floor == 0 {
        let _ = visit(&unfinished);
    }
    Ok(())
}
