//! The paths that a program changes, and the rules on those that cannot be backed up.

use super::arguments::{has_flag, value_of};
use super::in_place::edited_in_place;
use super::paths::{Paths, before_pattern, on_disk, shown};
use super::scope::Place;
use super::table::{is_in_set, members};
use super::value::Value;
use super::{Concern, Dropped, Invocation, Level};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// It is an argument of a program that may write.
    Names,
    Removes,
    /// The command changes a part of it, or adds to it.
    Edits,
    /// The command's output replaces its contents.
    Rewrites,
    /// Another file takes its place, unless it is a folder.
    Overwrites,
    /// Git restores the tracked files there.
    Reverts,
    /// Git removes the files there that it neither tracks nor ignores.
    Cleans,
    /// Git removes the files there that it does not track.
    CleansAll,
    /// Its contents stay, under another name or with other permissions.
    Disturbs,
}

impl Change {
    pub fn loses_contents(self) -> bool {
        !matches!(self, Self::Names | Self::Edits | Self::Disturbs)
    }
}

/// One thing that a program does, with its paths as it was given them.
pub enum Effect {
    Concern(Concern),
    Change(Change, Value),
    /// A removal that may take a whole tree or a pattern's files.
    Remove {
        path: Value,
        is_recursive: bool,
    },
    Move {
        from: PathBuf,
        to: PathBuf,
    },
    Drop(Dropped),
}

impl Effect {
    pub fn on_each(change: Change, paths: &[&Value]) -> Vec<Self> {
        paths
            .iter()
            .map(|&path| Self::Change(change, path.clone()))
            .collect()
    }
}

fn is_copier(program: &str) -> bool {
    matches!(program, "cp" | "mv" | "ln" | "install")
}

/// About how many bytes [`effects`] adds to the arguments, since a copy repeats its target for each source.
pub fn repeated_bytes(invocation: &Invocation) -> usize {
    let longest = invocation
        .args
        .iter()
        .map(|arg| arg.len())
        .max()
        .unwrap_or(0);
    if is_copier(&invocation.program) {
        longest.saturating_mul(invocation.args.len())
    } else {
        0
    }
}

/// What a program other than git does to files.
pub fn effects(invocation: &Invocation, paths: &Paths) -> Vec<Effect> {
    let (name, args) = (invocation.program.as_str(), &invocation.args);
    let operands = invocation.operands();
    let has = |flags: &[&str]| has_flag(args, flags);
    let on_each = |change| Effect::on_each(change, &operands);
    let options = args.split(|arg| arg == "--").next().unwrap_or_default();
    let folder = value_of(options, &["-t", "--target-directory"]);
    let copies = is_copier(name) && !has(&["-n", "--no-clobber"]);
    let deletes_extras = args.iter().any(|arg| arg.starts_with("--del")) && !has(&["-n"]);

    match (name, &operands[..]) {
        ("rm" | "unlink" | "shred" | "srm" | "rimraf" | "del-cli", _) => {
            let is_recursive =
                has(&["-r", "-R", "--recursive"]) || matches!(name, "rimraf" | "del-cli");
            let removed = operands.into_iter().cloned();
            removed
                .map(|path| Effect::Remove { path, is_recursive })
                .collect()
        }
        ("tee", _) if has(&["-a", "--append"]) => on_each(Change::Edits),
        ("tee" | "sponge", _) => on_each(Change::Rewrites),
        ("truncate", _) => on_each(Change::Overwrites),
        // `chmod -x FILE` has its mode among the options.
        ("chmod" | "chown" | "chgrp" | "chattr", _) => on_each(Change::Disturbs),
        ("dd", _) => {
            let outputs = operands.iter().filter_map(|arg| arg.strip_prefix("of="));
            outputs
                .map(|path| Effect::Change(Change::Overwrites, path.into()))
                .collect()
        }
        ("rsync", &[_, .., target]) if deletes_extras && !target.contains(':') => {
            vec![Effect::Change(Change::Removes, target.clone() + "/*")]
        }
        (_, &[ref others @ .., last]) if copies && (folder.is_some() || !others.is_empty()) => {
            let (sources, target) = match &folder {
                Some(folder) => (&operands[..], folder),
                None => (others, last),
            };
            let sources = sources
                .iter()
                .filter(|source| Some(**source) != folder.as_ref());
            sources
                .flat_map(|source| copy(paths, source, target, name == "mv"))
                .collect()
        }
        _ => {
            let edited = edited_in_place(invocation).into_iter();
            let mut effects = on_each(Change::Names);
            effects.extend(edited.map(|path| Effect::Change(Change::Edits, path)));
            effects
        }
    }
}

fn copy(paths: &Paths, source: &Value, target: &Value, is_move: bool) -> Vec<Effect> {
    let name = source.trim_end_matches('/').rsplit('/').next();
    let name = name.unwrap_or_default();
    // Only the disk can tell whether the target is a file or a folder.
    let mut effects = Effect::on_each(
        Change::Overwrites,
        &[&(target.clone() + "/" + name), target],
    );
    if !is_move {
        return effects;
    }

    let places = paths.resolve(source).zip(paths.resolve(target));
    // A move to a temporary folder counts as a removal, since it will be emptied.
    let is_thrown_out = places.as_ref().is_some_and(|(_, to)| {
        paths.root_of(to).is_none() && (paths.is_scratch(&to.join(name)) || to.starts_with("/dev"))
    });
    let change = if is_thrown_out {
        Change::Removes
    } else {
        Change::Disturbs
    };
    effects.push(Effect::Change(change, source.clone()));
    effects.extend(places.map(|(from, to)| Effect::Move { from, to }));
    effects
}

/// The rules on a change to a path that is not in the project.
pub fn changes_outside(paths: &Paths, change: Change, path: &Path) -> Option<Concern> {
    if change == Change::Names || paths.is_expendable(path) {
        return None;
    }

    let shown = shown(path);
    if is_system_file(paths, path, change) {
        let reason = format!("it changes {shown}, which the machine needs");
        return Some(Concern::new(Level::Stop, "machine", reason));
    }

    let (rule, verb) = match change {
        Change::Removes => ("rm-outside-project", "deletes"),
        Change::Rewrites | Change::Overwrites if on_disk(path).is_file() => {
            ("overwrite", "overwrites")
        }
        Change::Reverts | Change::Cleans | Change::CleansAll => ("git-discard", "discards work in"),
        _ => return None,
    };
    let reason = format!("it {verb} {shown}, which is outside the project");
    let is_lost = paths.scope.place == Place::Here && paths.was_there_before(path);
    is_lost.then(|| Concern::new(Level::Stop, rule, reason))
}

fn is_system_file(paths: &Paths, path: &Path, change: Change) -> bool {
    let is_narrow =
        path.file_name().is_some_and(|name| name != "*") && before_pattern(path) != path;
    let path = before_pattern(path);
    let home = paths.surroundings.home();
    let files: Vec<_> = members("@system-file").map(Path::new).collect();

    let is_within = files.iter().any(|file| path.starts_with(file));
    let is_above = files
        .iter()
        .chain([&home])
        .any(|file| file.starts_with(&path));
    let locks_out = change == Change::Removes && path == home.join(".ssh/authorized_keys");
    let takes_away = matches!(change, Change::Removes | Change::Disturbs) && !is_narrow;
    !paths.is_allowed(&path) && (is_within || takes_away && is_above || locks_out)
}

pub fn changes_the_guard(paths: &Paths, change: Change, written: &Value) -> Option<Concern> {
    let path = match paths.resolve(written) {
        Some(path) => before_pattern(&path),
        None => PathBuf::from(&**written),
    };
    let is_among = |set| members(set).any(|end| path.ends_with(end));
    let is_at_risk = match change {
        Change::Names => false,
        // Copying into `.claude` does not change its settings.
        Change::Overwrites => is_among("@guard-file"),
        _ => is_among("@guard-file|@guard-folder"),
    };

    is_at_risk.then(|| {
        let reason = format!("it changes {}, which sets the guard up", written.excerpt());
        Concern::new(Level::Stop, "guard-off", reason)
    })
}

pub fn is_shell_profile(path: &str) -> bool {
    is_in_set("*rc|*profile|*env", path)
}

/// A concern if an assignment or shell text sets `JEV_GUARD_MODE` to `off` or `observe`.
pub fn sets_guard_mode(text: &str) -> Option<Concern> {
    let (_, value) = text.split_once("JEV_GUARD_MODE=")?;
    let mode = value
        .trim_start_matches(['"', '\''])
        .split(|c: char| !c.is_alphabetic())
        .next()?;
    is_in_set("off|observe", mode).then(|| {
        Concern::new(
            Level::Stop,
            "guard-off",
            "it sets JEV_GUARD_MODE, which can turn the guard off",
        )
    })
}
