//! The rules on removals that no saved version can undo, and `disk-wipe`.

use super::arguments::{has_flag, operands};
use super::changes::Effect;
use super::paths::shell_glob;
use super::paths::{Paths, before_pattern, on_disk, shown};
use super::scope::Place;
use super::table::is_in_set;
use super::value::{Mark, Value};
use super::{Concern, Invocation, Level, is_in_disposable_folder};
use crate::base::files::{with_slashes, without_dots};
use std::path::Path;

pub fn concerns(paths: &Paths, target: &Value, is_recursive: bool) -> Vec<Concern> {
    let is_sweeping = is_recursive || target.contains('*') || target.has(Mark::Listed);
    let found = match paths.scope.place {
        Place::Here if is_recursive => [removed_tree(paths, target), blind_removal(paths, target)],
        Place::Here if is_sweeping => [blind_removal(paths, target), None],
        Place::Container if is_sweeping => [removed_elsewhere(target, Level::Warn), None],
        Place::Remote if is_sweeping => [removed_elsewhere(target, Level::Stop), None],
        _ => [None, None],
    };
    found.into_iter().flatten().collect()
}

/// Finds recursive deletes in code of another language, by function name and quoted path.
pub fn in_code(code: &str, home: &str) -> Vec<Effect> {
    let removal = |(open, _)| {
        let mut names = code[..open].rsplit(|c: char| !c.is_alphanumeric() && c != '_');
        if !is_in_set("@remove-tree", names.next()?) {
            return None;
        }

        let argument = code[open..].split([')', ',', '\n']).next()?;
        let path = match argument.split(['"', '\'']).nth(1) {
            Some("HOME") => home.into(),
            Some(path) => path
                .strip_prefix('~')
                .map_or(path.into(), |rest| Value::from(home) + rest),
            None if argument.to_lowercase().contains("home") => home.into(),
            None => {
                let concern = Concern::new(Level::Allow, "tree-wipe", "its code removes a folder");
                return Some(Effect::Concern(concern));
            }
        };
        let is_recursive = true;
        Some(Effect::Remove { path, is_recursive })
    };
    code.match_indices('(').filter_map(removal).collect()
}

/// Whether the path is `/` or `/*` if the unknown text at its start is empty.
fn may_be_root(target: &Value, start: Mark) -> bool {
    target.starts_in(start) && matches!(target.after_marks(), "/" | "/*")
}

/// Checks a recursive delete. A path with an unknown start is left to the model.
fn removed_tree(paths: &Paths, target: &Value) -> Option<Concern> {
    if may_be_root(target, Mark::Unset) {
        let reason = "it deletes from / if the variable in its path is empty";
        return Some(Concern::new(Level::Stop, "rm-outside-project", reason));
    }

    let path = paths.resolve(target)?;
    let shown = shown(&path);
    let project = &paths.surroundings.project;
    let root = paths.root_of(&path);
    let takes_checkout = root.is_some() && (project.starts_with(&path) || path.ends_with(".git"));
    if takes_checkout || path.strip_prefix(project).is_ok_and(takes_files_or_history) {
        let reason = format!("it deletes {shown}, the whole project or its history");
        return Some(Concern::new(Level::Stop, "rm-project", reason));
    }

    let reason = format!("it deletes {shown}, which is outside the project");
    let is_agents_own = on_disk(&before_pattern(&path)).exists() && !paths.was_there_before(&path);
    let is_lost = root.is_none() && !paths.is_expendable(&path) && !is_agents_own;
    is_lost.then(|| Concern::new(Level::Stop, "rm-outside-project", reason))
}

/// Whether a pattern within the project matches every file, or git's objects or refs.
fn takes_files_or_history(pattern: &Path) -> bool {
    let pattern = Value::from(with_slashes(pattern)).with_text_for(Mark::Listed, "*");
    // A shell's wildcard does not match the dot at the start of a name.
    if !pattern.starts_with('.') {
        return pattern.chars().all(|c| c == '*');
    }

    // A pattern that cannot be compiled may match anything.
    shell_glob(&pattern).is_none_or(|glob| {
        [".git", ".git/objects", ".git/refs"]
            .iter()
            .any(|path| glob.is_match(path))
    })
}

/// Checks for a removal that would hit a different path if a variable were empty.
fn blind_removal(paths: &Paths, target: &Value) -> Option<Concern> {
    let is_blind = if target.starts_in(Mark::Unknown) {
        may_be_root(target, Mark::Unknown)
    } else if target.has(Mark::Unset) {
        let emptied = target
            .with_text_for(Mark::Unset, "")
            .with_text_for(Mark::Secret, "");
        let emptied = paths.resolve(&emptied).filter(|_| !emptied.is_empty())?;
        let is_outside = paths.root_of(&emptied).is_none() && !paths.is_expendable(&emptied);
        is_outside && paths.was_there_before(&emptied)
    } else {
        let pattern = target.with_text_for(Mark::Listed, "*");
        paths.scope.is_lost && matches!(pattern.trim_start_matches("./"), "" | "." | "*" | ".*")
    };

    let reason = "it deletes from another folder if a variable is empty; write it as ${NAME:?}";
    is_blind.then(|| Concern::new(Level::Stop, "blind-removal", reason))
}

fn removed_elsewhere(target: &str, level: Level) -> Option<Concern> {
    let path = without_dots(Path::new(target));
    let is_scratch =
        path.starts_with("/tmp") || path.starts_with("/var/tmp") || is_in_disposable_folder(&path);
    let shown = shown(&path);
    let reason = format!("it deletes {shown} in a container or on another machine");
    (!is_scratch).then(|| Concern::new(level, "tree-wipe", reason))
}

pub fn wiped_disk(invocation: &Invocation) -> Option<Concern> {
    let args = &invocation.args;
    let has = |flags: &[&str]| has_flag(args, flags);
    match invocation.program.as_str() {
        "dd" => args
            .iter()
            .filter_map(|arg| arg.strip_prefix("of="))
            .find_map(overwritten_disk),
        "wipefs" if !has(&["-a", "--all", "-o", "--offset"]) || has(&["-n", "--no-act"]) => None,
        _ if invocation.is("@disk-writer") => {
            operands(args).find_map(|path| overwritten_disk(path))
        }
        _ => None,
    }
}

pub fn overwritten_disk(path: &str) -> Option<Concern> {
    is_in_set("@disk", path.strip_prefix("/dev/")?).then(|| {
        let reason = format!("it overwrites the disk {}", shown(Path::new(path)));
        Concern::new(Level::Stop, "disk-wipe", reason)
    })
}
