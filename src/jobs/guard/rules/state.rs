//! What is known at each point of a walk through a command, and the limits on that walk.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::arguments::among;
use super::paths::Paths;
use super::shell::{Fault, MAX_DEPTH, TOO_DEEP};
use super::value::{MAX_PATH_BYTES, UNKNOWN, UNSET, resolve};
use super::{Cause, Concern, Inspection, Level, Step, Surroundings};

/// The work limit, in bytes handled. Loops, `eval` and variables can multiply a short script's work.
const WORK_BUDGET: usize = 4 << 20;
/// What any step costs, however little text it handles.
const STEP_COST: usize = 64;
/// Variables that cannot change which programs run.
#[rustfmt::skip]
const HARMLESS_VARIABLES: &[&str] = &[
    "LANG", "LC_ALL", "LC_COLLATE", "TZ", "NO_COLOR", "COLUMNS", "IFS",
];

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

pub const UNPARSED: &str = "unparsed";

/// What a subshell inherits and cannot change for its parent.
#[derive(Clone, Default)]
pub struct Scope {
    pub cwd: Option<PathBuf>,
    pub previous_cwd: Option<PathBuf>,
    pub variables: HashMap<String, String>,
    pub place: Place,
    pub cause: Cause,
    /// The last `cd` was to a path that may be empty, so the folder may not have changed.
    pub is_lost: bool,
}

pub struct Walker<'a> {
    pub surroundings: &'a Surroundings,
    pub inspection: Inspection,
    pub scope: Scope,
    /// What the command itself has written, in case it goes on to run it.
    pub files: HashMap<PathBuf, String>,
    pub functions: HashSet<String>,
    /// The variables that the command reads and never sets. Their names are all that is known of them.
    pub unset: HashSet<String>,
    /// Whether later commands run even if the current one fails.
    pub ignores_failure: bool,
    /// What the command has moved, and where to.
    pub moves: Vec<(String, PathBuf)>,
    pub depth: usize,
    work: usize,
}

impl<'a> Walker<'a> {
    pub fn new(surroundings: &'a Surroundings) -> Self {
        let text = |path: Option<&PathBuf>, default: &str| match path {
            Some(path) => path.to_string_lossy().into_owned(),
            None => default.to_owned(),
        };
        let variables = [
            // An unknown home folder is still not the project.
            ("HOME".into(), text(surroundings.home.as_ref(), "/~")),
            (
                "TMPDIR".into(),
                text(surroundings.temporary.first(), "/tmp"),
            ),
        ];
        let scope = Scope {
            cwd: resolve(None, &surroundings.cwd.to_string_lossy()),
            variables: variables.into(),
            ..Scope::default()
        };
        Self {
            surroundings,
            inspection: Inspection {
                is_read_only: true,
                ..Inspection::default()
            },
            scope,
            files: HashMap::new(),
            functions: HashSet::new(),
            unset: HashSet::new(),
            ignores_failure: false,
            moves: Vec::new(),
            depth: 0,
            work: 0,
        }
    }

    pub fn paths(&self) -> Paths<'_> {
        Paths {
            surroundings: self.surroundings,
            cwd: self.scope.cwd.as_deref(),
        }
    }

    pub fn may_write(&mut self) {
        self.inspection.is_read_only = false;
    }

    pub fn note(&mut self, concern: impl Into<Option<Concern>>) {
        if let Some(concern) = concern.into() {
            self.inspection
                .add(concern, &self.scope.cause, self.surroundings);
        }
    }

    pub fn give_up(&mut self, fault: Fault) {
        let concern = Concern::new(
            Level::Ask,
            UNPARSED,
            format!("the offline rules cannot read it: {fault}"),
        );
        self.inspection
            .add(concern, &Cause::default(), self.surroundings);
    }

    pub fn afford(&mut self, bytes: usize) -> bool {
        self.work = self.work.saturating_add(bytes).saturating_add(STEP_COST);
        if self.work > WORK_BUDGET {
            self.give_up("it expands to too much work");
        }
        self.work <= WORK_BUDGET
    }

    /// Every recursion passes through here, which bounds both stack and time.
    pub fn deeper(&mut self, bytes: usize, visit: impl FnOnce(&mut Self) -> String) -> String {
        if self.depth >= MAX_DEPTH {
            self.give_up(TOO_DEEP);
        } else if self.afford(bytes) {
            self.depth += 1;
            let output = visit(self);
            self.depth -= 1;
            return output;
        }
        UNKNOWN.into()
    }

    pub fn subshell(&mut self, visit: impl FnOnce(&mut Self) -> String) -> String {
        if !self.afford(
            self.scope
                .variables
                .iter()
                .map(|(name, value)| 16 + name.len() + value.len())
                .sum(),
        ) {
            return UNKNOWN.into();
        }
        let outer = self.scope.clone();
        let output = visit(self);
        self.scope = outer;
        output
    }

    pub fn change_folder(&mut self, path: &str) {
        let target = match path {
            "-" => self.scope.previous_cwd.clone(),
            _ => resolve(self.scope.cwd.as_deref(), path)
                .filter(|path| path.as_os_str().len() <= MAX_PATH_BYTES),
        };
        if self.ignores_failure
            && target
                .as_deref()
                .is_some_and(|target| self.is_missing(target))
        {
            return;
        }
        self.scope.is_lost =
            target.is_none() && (self.scope.is_lost || path.starts_with([UNSET, UNKNOWN]));
        self.scope.previous_cwd = std::mem::replace(&mut self.scope.cwd, target);
    }

    /// Whether a folder is not on the disk, and no earlier command may have made it.
    fn is_missing(&self, folder: &std::path::Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let may_make = |step: &Step| match step {
            Step::Call(call) if call.program == "set" => true,
            Step::Call(call) => {
                !among(&call.program, &["cd", "pushd"])
                    && call.args.iter().any(|arg| arg.contains(&*name))
            }
            _ => false,
        };
        let is_known = self.scope.place == Place::Here
            && !folder.to_string_lossy().contains(super::value::MARKS);
        let is_absent = is_known && !name.contains('*') && !super::paths::on_disk(folder).is_dir();
        is_absent && !self.inspection.steps.iter().any(may_make)
    }

    /// Sets `$0`, `$1`, ... and `$@`.
    pub fn set_arguments(&mut self, words: &[String]) {
        words
            .iter()
            .enumerate()
            .for_each(|(at, value)| self.set(&at.to_string(), value));
        self.scope
            .variables
            .insert("@".into(), words.get(1..).unwrap_or_default().join(" "));
    }

    pub fn assign(&mut self, assignment: &str) {
        if let Some((name, value)) = assignment.split_once('=') {
            self.set(name, value);
        }
    }

    pub fn set(&mut self, name: &str, value: &str) {
        if !self.afford(name.len() + value.len()) {
            return;
        }
        self.note(super::changes::sets_guard_mode(&format!("{name}={value}")));
        // Programs read upper-case variables, and zsh ties `path` and `fpath` to `PATH` and `FPATH`.
        let is_local = name
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
        if !(is_local && !among(name, &["path", "fpath"]) || among(name, HARMLESS_VARIABLES)) {
            self.may_write();
        }
        match name.strip_suffix('+') {
            Some(name) => {
                *self
                    .scope
                    .variables
                    .entry(name.into())
                    .or_insert(UNKNOWN.into()) += value
            }
            None => _ = self.scope.variables.insert(name.into(), value.into()),
        }
    }
}
