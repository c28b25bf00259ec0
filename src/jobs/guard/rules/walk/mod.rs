//! Walks through a script as a shell would, within limits on depth and work, and applies the rules to what it meets.
//!
//! Only this folder has state. The rules beside it are functions of one invocation or one path.

mod calls;
mod effects;
mod listing;
mod script;
mod streams;
mod words;

use super::paths::{Paths, WrittenFiles, on_disk};
use super::scope::{Place, Scope};
use super::shell::{Fault, MAX_DEPTH, TOO_DEEP};
use super::table::is_member;
use super::value::{MAX_PATH_BYTES, Mark, Value};
use super::{Change, Concern, Inspection, Shell, Step, Surroundings};
use super::{changes, powershell};
use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The work limit, in bytes handled. Loops, `eval` and variables can multiply a short script's work.
const WORK_BUDGET: usize = 4 << 20;
/// What any step costs, however little text it handles.
const STEP_COST: usize = 64;

pub fn inspect(command: &str, shell: Shell, surroundings: &Surroundings) -> Inspection {
    let mut walker = Walker::new(surroundings);
    if !Value::from(command).is_known() {
        walker.give_up("it holds a Unicode noncharacter");
    }

    match shell {
        Shell::PowerShell => _ = walker.powershell(command),
        Shell::Either if powershell::is_likely(command) => {
            // It may still be Bash, so walk it as Bash too, but ignore parse errors.
            let earlier = walker.inspection.concerns.len();
            walker.subshell(|walker| walker.source(command, &Value::default()));
            let concerns = &mut walker.inspection.concerns;
            concerns
                .extract_if(earlier.., |concern| concern.rule == super::UNPARSED)
                .for_each(drop);
            walker.powershell(command);
        }
        Shell::Bash | Shell::Either => _ = walker.source(command, &Value::default()),
    }
    walker.inspection
}

/// Inspects a tool call that writes these files.
pub fn inspect_edits<'a>(
    paths: impl Iterator<Item = &'a str>,
    surroundings: &Surroundings,
) -> Inspection {
    let mut walker = Walker::new(surroundings);
    walker.may_write();
    for path in paths {
        walker.change(Change::Edits, &path.into());
    }
    walker.inspection
}

struct Walker<'a> {
    surroundings: &'a Surroundings,
    worktrees: OnceCell<Vec<PathBuf>>,
    inspection: Inspection,
    scope: Scope,
    /// What the command itself has written, in case it goes on to run it.
    files: WrittenFiles,
    functions: HashSet<Value>,
    /// The variables that the command reads and never sets. Their names are all that is known of them.
    unset: HashSet<String>,
    /// Whether later commands run even if the current one fails.
    ignores_failure: bool,
    /// What the command has moved, and where to.
    moves: Vec<(PathBuf, PathBuf)>,
    depth: usize,
    work: usize,
}

impl<'a> Walker<'a> {
    fn new(surroundings: &'a Surroundings) -> Self {
        Self {
            surroundings,
            worktrees: OnceCell::new(),
            inspection: Inspection {
                is_read_only: true,
                ..Inspection::default()
            },
            scope: Scope::new(surroundings),
            files: WrittenFiles::new(),
            functions: HashSet::new(),
            unset: HashSet::new(),
            ignores_failure: false,
            moves: Vec::new(),
            depth: 0,
            work: 0,
        }
    }

    fn paths(&self) -> Paths<'_> {
        Paths::new(self.surroundings, &self.scope, &self.worktrees)
    }

    fn may_write(&mut self) {
        self.inspection.is_read_only = false;
    }

    fn note(&mut self, concern: impl Into<Option<Concern>>) {
        if let Some(concern) = concern.into() {
            self.inspection
                .add(concern, &self.scope.cause, self.surroundings);
        }
    }

    fn give_up(&mut self, fault: Fault) {
        self.inspection.add_unparsed(fault, self.surroundings);
    }

    fn afford(&mut self, bytes: usize) -> bool {
        self.work = self.work.saturating_add(bytes).saturating_add(STEP_COST);
        if self.work > WORK_BUDGET {
            self.give_up("it expands to too much work");
        }
        self.work <= WORK_BUDGET
    }

    /// Every recursion passes through here, which bounds both stack and time.
    fn deeper(&mut self, bytes: usize, visit: impl FnOnce(&mut Self) -> Value) -> Value {
        if self.depth >= MAX_DEPTH {
            self.give_up(TOO_DEEP);
        } else if self.afford(bytes) {
            self.depth += 1;
            let output = visit(self);
            self.depth -= 1;
            return output;
        }
        Mark::Unknown.into()
    }

    fn subshell(&mut self, visit: impl FnOnce(&mut Self) -> Value) -> Value {
        let variables = self.scope.variables.iter();
        let copied_bytes = variables.map(|(name, value)| 16 + name.len() + value.len());
        if !self.afford(copied_bytes.sum()) {
            return Mark::Unknown.into();
        }

        let outer = self.scope.clone();
        let output = visit(self);
        self.scope = outer;
        output
    }

    fn change_folder(&mut self, path: &Value) {
        let target = if path == "-" {
            self.scope.previous_cwd.clone()
        } else {
            let resolved = self.paths().resolve(path);
            resolved.filter(|path| path.as_os_str().len() <= MAX_PATH_BYTES)
        };
        let will_fail = |target: &PathBuf| self.is_missing(target);
        if self.ignores_failure && target.as_ref().is_some_and(will_fail) {
            return;
        }

        let may_be_empty = path.starts_in(Mark::Unset) || path.starts_in(Mark::Unknown);
        self.scope.is_lost = target.is_none() && (self.scope.is_lost || may_be_empty);
        self.scope.previous_cwd = std::mem::replace(&mut self.scope.cwd, target);
    }

    /// Whether a folder is not on the disk, and no earlier command may have made it.
    fn is_missing(&self, folder: &Path) -> bool {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let may_make = |step: &Step| match step {
            Step::Call(call) => match call.program.as_str() {
                // `set -e` stops the script at the failure.
                "set" => true,
                "cd" | "pushd" => false,
                _ => call.args.iter().any(|arg| arg.contains(&*name)),
            },
            _ => false,
        };

        let is_known = self.scope.place == Place::Here && Value::of_path(folder).is_known();
        let is_absent = is_known && !name.contains('*') && !on_disk(folder).is_dir();
        is_absent && !self.inspection.steps.iter().any(may_make)
    }

    /// Sets `$0`, `$1`, ... and `$@`.
    fn set_arguments(&mut self, words: &[Value]) {
        for (at, value) in words.iter().enumerate() {
            self.set(&at.to_string(), value.clone());
        }
        let all = Value::joined(words.get(1..).unwrap_or_default());
        self.scope.variables.insert("@".into(), all);
    }

    fn assign(&mut self, assignment: &Value) {
        if let Some((name, value)) = assignment.split_once('=') {
            self.set(name, value.into());
        }
    }

    fn set(&mut self, name: &str, value: Value) {
        if !self.afford(name.len() + value.len()) {
            return;
        }

        self.note(changes::sets_guard_mode(&format!("{name}={}", &*value)));
        // Programs read upper-case variables, and zsh ties `path` and `fpath` to `PATH` and `FPATH`.
        let is_lower = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        let is_local = name.chars().all(is_lower) && !matches!(name, "path" | "fpath");
        if !is_local && !is_member("@harmless-variable", name) {
            self.may_write();
        }

        let variables = &mut self.scope.variables;
        match name.strip_suffix('+') {
            Some(name) => *variables.entry(name.into()).or_insert(Mark::Unknown.into()) += &value,
            None => _ = variables.insert(name.into(), value),
        }
    }
}
