//! The offline rules: what can be said of a shell command without a model. No I/O, and nothing is run.
//!
//! A walker visits every command of the script, following folders, variables and pipes. The first tier of rules
//! holds what is plainly ruinous. The second, in [`suspect`], marks what is probably destructive.

mod arguments;
mod changes;
mod database;
mod exfiltration;
mod expand;
mod folders;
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

pub use changes::Change;
pub use paths::{before_pattern, has_disposable_name};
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

/// The rule that a person means by `name`.
pub fn named(name: &str) -> Result<&'static str, String> {
    let names = || FIRST_TIER.into_iter().chain(suspect::rule_names());
    let found = names().find(|known| known.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        format!(
            "there is no such rule; {}",
            crate::base::words::suggest(name, names())
        )
    })
}

/// The language that a command is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "PowerShell is its name")]
pub enum Shell {
    Bash,
    PowerShell,
    /// The agent does not say which.
    Either,
}

/// Where a command would run, and what the person allows. Paths are absolute, and compared by name only.
#[derive(Default)]
pub struct Surroundings {
    pub cwd: PathBuf,
    pub project: PathBuf,
    pub home: Option<PathBuf>,
    /// The temporary folders. The first is what `$TMPDIR` names.
    pub temporary: Vec<PathBuf>,
    pub allowed_rules: Vec<&'static str>,
    pub allowed_paths: Vec<PathBuf>,
    pub holds: Holds,
}

/// What a person or a project wants held, beyond the first tier.
#[derive(Clone, Debug, Default)]
pub struct Holds {
    pub rules: Vec<&'static str>,
    /// Each is a row in the notation of the second tier's table.
    pub commands: Vec<String>,
}

impl Holds {
    /// Reads a program and the words that follow it, as in `npm publish`.
    pub fn command(text: &str) -> Result<String, String> {
        suspect::row_for(text)
            .ok_or_else(|| "expected a program and its plain words, such as \"npm publish\"".into())
    }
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

    /// Keeps the graver of the two. A held rule outranks an allowed one, which leaves the command to the model.
    fn raise(&mut self, other: Self, surroundings: &Surroundings) {
        let is_among = |rules: &[&str]| other.rule().is_some_and(|rule| rules.contains(&rule));
        let (is_held, is_allowed) = (
            is_among(&surroundings.holds.rules),
            is_among(&surroundings.allowed_rules),
        );
        let other = match other {
            Self::Suspect { rule, reason } if is_held => Self::Hold { rule, reason },
            _ if is_allowed && !is_held => Self::Undecided,
            other => other,
        };
        if other.gravity() > self.gravity() {
            *self = other;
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

/// One thing that a command would do.
#[derive(Debug)]
pub enum Step {
    /// A program and its arguments.
    Call(Vec<String>),
    /// The path is from the project's root, and may have wildcards. Changes outside the project are not listed.
    Change(Change, String),
}

pub struct Inspection {
    /// The gravest on any part of the command.
    pub finding: Finding,
    /// In order, as far as the command can be read.
    pub steps: Vec<Step>,
}

impl Inspection {
    /// Adds what only the disk can tell, of a rule in the second tier.
    pub fn add(&mut self, rule: &'static str, reason: String, surroundings: &Surroundings) {
        self.finding
            .raise(Finding::suspect(rule, reason), surroundings);
    }
}

pub fn inspect(command: &str, shell: Shell, surroundings: &Surroundings) -> Inspection {
    let mut walker = state::Walker::new(surroundings);
    if command.contains(value::MARKS) || command.contains(value::FIELD_BREAK) {
        // They would be taken for the walker's own marks.
        walker.note(Finding::Undecided);
    }
    walker.walk(command, shell);
    walker.into_inspection()
}

/// For a tool that writes these files.
pub fn inspect_edits<'a>(
    paths: impl Iterator<Item = &'a str>,
    surroundings: &Surroundings,
) -> Inspection {
    let mut walker = state::Walker::new(surroundings);
    walker.note(Finding::Undecided);
    for path in paths {
        walker.change(Change::Edits, path);
    }
    walker.into_inspection()
}
