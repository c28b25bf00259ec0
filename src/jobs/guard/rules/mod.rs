//! The offline rules: what a shell command would damage. Nothing is run.
//!
//! A walker visits every command of the script, following folders, variables, pipes and wrappers, and reads each as one
//! [`Invocation`]. Changes to project files are only listed, as [`Touch`]es; a survey then finds what they would lose.

mod arguments;
mod changes;
mod database;
mod exfiltration;
mod folders;
mod git;
mod in_place;
mod invocation;
mod launch;
mod output;
mod paths;
mod powershell;
mod read_only;
mod removal;
mod scope;
mod shell;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod walk;

pub use changes::Change;
pub use invocation::Invocation;
pub use paths::{before_pattern, is_in_disposable_folder, shell_glob};
pub use table::{Rule, all as list, is_in_set};
pub use value::Value;
pub use walk::{inspect, inspect_edits};

use super::ruling::{Concern, Level};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Looks up a rule by name, ignoring case.
pub fn named(name: &str) -> Result<&'static str, String> {
    let names = || list().iter().map(|rule| rule.name);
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

/// Where a command would run, and what the person allows. Paths are absolute.
#[derive(Default)]
pub struct Surroundings {
    pub cwd: PathBuf,
    pub project: PathBuf,
    pub home: Option<PathBuf>,
    /// The temporary folders. The first is what `$TMPDIR` names.
    pub temporary: Vec<PathBuf>,
    /// When the agent's run began. Newer files count as the agent's own.
    pub started: Option<SystemTime>,
    pub allowed_rules: Vec<&'static str>,
    pub allowed_paths: Vec<PathBuf>,
    /// Shapes, as [`Invocation::has_shape`] reads them.
    pub allowed_commands: Vec<String>,
    pub holds: Holds,
}

impl Surroundings {
    fn home(&self) -> &Path {
        let unknown = Path::new(scope::UNKNOWN_HOME);
        self.home.as_deref().unwrap_or(unknown)
    }
}

/// What a person or a project wants held, whatever the rules say.
#[derive(Clone, Debug, Default)]
pub struct Holds {
    pub rules: Vec<&'static str>,
    /// Each is a row in the table's notation.
    pub commands: Vec<String>,
}

impl Holds {
    /// Reads a program and the words that follow it, as in `npm publish`.
    pub fn command(text: &str) -> Result<String, String> {
        table::row_for(text)
            .ok_or_else(|| "expected a program and its plain words, such as \"npm publish\"".into())
    }
}

/// Parses a command pattern that the user allows.
pub fn allowed_command(text: &str) -> Result<String, String> {
    let words: Vec<_> = text.split_whitespace().collect();
    match words.first() {
        Some(program) if !program.contains('*') && !text.contains(['|', '&', ';', '"', '\'']) => Ok(words.join(" ")),
        _ => Err("expected one program and its plain words, with * for any, such as \"dropdb * app_test\"".into()),
    }
}

/// A folder as [`Surroundings`] needs it: on Windows, as Git Bash would write it.
pub fn shell_path(path: &Path) -> PathBuf {
    paths::in_shell_form(&path.to_string_lossy()).into()
}

/// One thing that a command would do.
#[derive(Debug)]
pub enum Step {
    Call(Invocation),
    Touch(Touch),
    /// It drops commits, which are lost unless git has them elsewhere.
    /// With the folder in which git runs, if that is known.
    Drop(Dropped, Option<PathBuf>, Cause),
}

impl Step {
    pub fn touches(steps: &[Self]) -> Vec<&Touch> {
        let touches = steps.iter().filter_map(|step| match step {
            Self::Touch(touch) => Some(touch),
            _ => None,
        });
        touches.collect()
    }
}

/// A change to a path in the project.
#[derive(Debug)]
pub struct Touch {
    pub change: Change,
    /// The worktree that holds it, or the project's folder if there is no repository.
    pub root: PathBuf,
    /// From `root`, and perhaps with wildcards.
    pub path: String,
    pub cause: Cause,
}

#[derive(Debug)]
pub enum Dropped {
    Branch(String),
    OneStash,
    EveryStash,
}

/// The invocation that a step or a concern comes from.
#[derive(Clone, Debug, Default)]
pub struct Cause {
    /// `None` for a redirection or an editing tool.
    pub invocation: Option<std::rc::Rc<Invocation>>,
    /// The person has allowed it.
    pub is_allowed: bool,
}

#[derive(Default)]
pub struct Inspection {
    /// Nothing in it can write or reach the network, so it passes with no request.
    pub is_read_only: bool,
    /// The most severe concern of each rule.
    pub concerns: Vec<Concern>,
    /// In order, as far as the command can be read.
    pub steps: Vec<Step>,
    /// The allowed patterns that matched part of the command.
    pub shapes_used: Vec<String>,
}

const UNPARSED: &str = "unparsed";

impl Inspection {
    /// Puts an action that cannot be read to the person.
    pub fn add_unparsed(&mut self, fault: &str, surroundings: &Surroundings) {
        let reason = format!("the offline rules cannot read it: {fault}");
        self.add(
            Concern::new(Level::Ask, UNPARSED, reason),
            &Cause::default(),
            surroundings,
        );
    }

    /// Adds a concern. A held rule overrides an allowed one, which leaves the command to the model.
    pub fn add(&mut self, mut concern: Concern, cause: &Cause, surroundings: &Surroundings) {
        self.is_read_only = false;
        let rule = concern.rule.as_str();
        if surroundings.holds.rules.contains(&rule) || rule == table::HELD_COMMAND {
            concern.level = Level::Hold;
        } else if concern.level == Level::Allow
            || cause.is_allowed
            || surroundings.allowed_rules.contains(&rule)
        {
            return;
        } else if concern.level >= Level::Stop {
            concern.shape = cause.invocation.as_deref().map(Invocation::shape);
        }
        match self
            .concerns
            .iter_mut()
            .find(|known| known.rule == concern.rule)
        {
            Some(known) if known.level < concern.level => *known = concern,
            Some(_) => {}
            None => self.concerns.push(concern),
        }
    }
}
