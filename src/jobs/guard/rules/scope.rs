//! What is known at one point of a script: the folder, the variables, and which machine runs it.

use super::value::{Mark, Value};
use super::{Cause, Surroundings, folders};
use std::collections::HashMap;
use std::path::PathBuf;

/// Stands for a home folder whose path is not known. It is outside every project.
pub const UNKNOWN_HOME: &str = "/~";

/// Where a command runs. Only this machine's paths say anything about the project.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Here,
    /// A container that was started for this command, and so holds nothing yet.
    NewContainer,
    Container,
    Remote,
}

impl Place {
    pub fn is_container(self) -> bool {
        matches!(self, Self::NewContainer | Self::Container)
    }
}

/// What a subshell inherits and cannot change for its parent.
#[derive(Clone, Default)]
pub struct Scope {
    pub cwd: Option<PathBuf>,
    pub previous_cwd: Option<PathBuf>,
    pub variables: HashMap<String, Value>,
    pub place: Place,
    pub cause: Cause,
    /// The last `cd` was to a path that may be empty, so the folder may not have changed.
    pub is_lost: bool,
}

impl Scope {
    pub fn new(surroundings: &Surroundings) -> Self {
        let home = Value::of_path(surroundings.home());
        let temporary = surroundings.temporary.first();
        let temporary = temporary.map_or("/tmp".into(), |path| Value::of_path(path));
        Self {
            cwd: Value::of_path(&surroundings.cwd).resolve(None),
            variables: [("HOME".into(), home), ("TMPDIR".into(), temporary)].into(),
            ..Self::default()
        }
    }

    /// The start of a login on another machine.
    pub fn remote(cause: Cause) -> Self {
        Self {
            cwd: Some(UNKNOWN_HOME.into()),
            variables: [("HOME".into(), UNKNOWN_HOME.into())].into(),
            place: Place::Remote,
            cause,
            ..Self::default()
        }
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        let folder = match name {
            "PWD" => &self.cwd,
            "OLDPWD" => &self.previous_cwd,
            _ => {
                let standard = || folders::standard(name, self.variables.get("HOME")?);
                return self.variables.get(name).cloned().or_else(standard);
            }
        };
        let folder = folder.as_deref();
        Some(folder.map_or(Mark::Unknown.into(), Value::of_path))
    }

    pub fn home(&self) -> Value {
        self.variable("HOME").unwrap_or_default()
    }

    /// Expands a `~` at the start of the text.
    pub fn tilde(&self, text: &str) -> Value {
        let Some(after) = text.strip_prefix('~') else {
            return text.into();
        };

        let (user, rest) = after.split_at(after.find('/').unwrap_or(after.len()));
        let name = match user {
            "" => "HOME",
            "+" => "PWD",
            "-" => "OLDPWD",
            _ => return Value::from("/") + text,
        };
        self.variable(name).unwrap_or(Mark::Unknown.into()) + rest
    }
}
