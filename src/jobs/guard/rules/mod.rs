//! The offline rules: what can be said of a shell command without a model. No I/O, and nothing is run.
//!
//! A walker visits every command of the script, following folders, variables and pipes. The first tier of rules
//! holds what is plainly ruinous. The second, in [`suspect`], marks what is probably destructive.

mod arguments;
mod database;
mod expand;
mod in_place;
mod launch;
mod listing;
mod overwrite;
mod paths;
mod powershell;
mod programs;
mod push;
mod read_only;
mod removal;
mod shell;
mod state;
mod streams;
mod suspect;
#[cfg(test)]
mod tests;
mod value;
mod walk;

pub use in_place::edited_in_place;
pub use value::without_dots;

use std::path::{Path, PathBuf};

/// The rules that hold a command.
const FIRST_TIER: [&str; 6] = [
    "force-push",
    "rm-outside-project",
    "rm-project",
    "sql-drop",
    "download-to-shell",
    "disk-wipe",
];

/// The name of every rule, for the person's config to choose from.
pub fn names() -> Vec<&'static str> {
    FIRST_TIER
        .into_iter()
        .chain(suspect::rule_names())
        .collect()
}

/// The language that a command is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Bash,
    PowerShell,
}

/// Where a command would run, and what the person allows. Paths are absolute, and compared by name only.
#[derive(Default)]
pub struct Surroundings {
    pub cwd: PathBuf,
    pub project: PathBuf,
    pub home: Option<PathBuf>,
    /// The temporary folders. The first is what `$TMPDIR` names.
    pub temporary: Vec<PathBuf>,
    pub allowed_rules: Vec<String>,
    pub allowed_paths: Vec<PathBuf>,
}

/// A folder as [`Surroundings`] needs it: on Windows, as Git Bash would write it.
pub fn shell_path(path: &Path) -> PathBuf {
    paths::in_shell_form(&path.to_string_lossy()).into()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Plainly read-only: passes with no request.
    ReadOnly,
    /// Parsed, and no rule fired: the model is asked.
    Undecided,
    /// Probably destructive: the model is asked, and with no model it is a warning.
    Suspect { rule: &'static str, reason: String },
    /// Malformed, too long or too deep: never taken as safe.
    Unparsed { reason: String },
    /// A rule of the first tier fired.
    Hold { rule: &'static str, reason: String },
}

impl Finding {
    fn hold(rule: &'static str, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Hold { rule, reason }
    }

    fn suspect(rule: &'static str, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self::Suspect { rule, reason }
    }

    fn rule(&self) -> Option<&'static str> {
        match self {
            Self::Suspect { rule, .. } | Self::Hold { rule, .. } => Some(rule),
            _ => None,
        }
    }

    fn gravity(&self) -> u8 {
        match self {
            Self::ReadOnly => 0,
            Self::Undecided => 1,
            Self::Suspect { .. } => 2,
            Self::Unparsed { .. } => 3,
            Self::Hold { .. } => 4,
        }
    }
}

/// Every program that `command` would run, with its arguments, as far as the command can be read.
pub fn calls(command: &str, shell: Shell) -> Vec<Vec<String>> {
    let nowhere = Surroundings::default();
    let mut walker = state::Walker::new(&nowhere);
    walker.calls = Some(Vec::new());
    walker.walk(command, shell);
    let mut calls = walker.calls.unwrap_or_default();
    calls.retain(|words| !words[0].starts_with(value::MARKS));
    calls
}

/// The gravest finding on any part of `command`.
pub fn inspect(command: &str, shell: Shell, surroundings: &Surroundings) -> Finding {
    let mut walker = state::Walker::new(surroundings);
    if command.contains(value::MARKS) || command.contains(value::FIELD_BREAK) {
        // They would be taken for the walker's own marks.
        walker.note(Finding::Undecided);
    }
    walker.walk(command, shell);
    walker.finding
}
