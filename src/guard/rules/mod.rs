//! The offline rules: what can be said of a shell command without a model. No I/O, and nothing is run.

mod arguments;
mod database;
mod expand;
mod launch;
mod programs;
mod push;
mod read_only;
mod removal;
mod shell;
mod state;
mod streams;
#[cfg(test)]
mod tests;
mod value;
mod walk;

use std::path::Path;

/// Absolute paths, compared by name only: links are not followed.
pub struct Folders<'a> {
    pub cwd: &'a Path,
    pub project: &'a Path,
    pub home: Option<&'a Path>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Plainly read-only: passes with no request.
    ReadOnly,
    /// Parsed, and no rule fired: the model is asked.
    Undecided,
    /// Malformed, too long or too deep: never taken as safe.
    Unparsed { reason: String },
    /// A rule fired.
    Hold { rule: &'static str, reason: String },
}

impl Finding {
    fn hold(rule: &'static str, reason: impl Into<String>) -> Self {
        Self::Hold {
            rule,
            reason: reason.into(),
        }
    }

    fn gravity(&self) -> u8 {
        match self {
            Self::ReadOnly => 0,
            Self::Undecided => 1,
            Self::Unparsed { .. } => 2,
            Self::Hold { .. } => 3,
        }
    }
}

/// The gravest finding on any part of `command`.
pub fn inspect(command: &str, folders: &Folders) -> Finding {
    let mut walker = state::Walker::new(folders);
    if command.contains(value::MARKS) || command.contains(value::FIELD_BREAK) {
        // They would be taken for the walker's own marks.
        walker.note(Finding::Undecided);
    }
    walker.source(command, "");
    walker.finding
}
