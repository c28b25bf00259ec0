//! Records the paths that a command changes, and applies the rules on those that cannot be backed up.

use super::arguments::{among, has_flag, value_of};
use super::in_place::edited_in_place;
use super::paths::{before_pattern, on_disk};
use super::removal::shown;
use super::state::{Place, Walker};
use super::value::{LISTED, MARKS, excerpt};
use super::{Concern, Invocation, Level, Step, Touch};
use crate::base::files::with_slashes;
use std::path::Path;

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

/// Path suffixes of the guard's own configuration.
#[rustfmt::skip]
const GUARD_FILES: &[&str] = &[
    ".jev-guard.yaml", "jev-guard.ts", "jev/config.toml", ".config/jev", "bin/jev", ".claude/settings.json",
    ".claude/settings.local.json", ".claude", ".codex/hooks.json", ".codex/config.toml", ".codex", ".pi/extensions",
    ".pi/agent/extensions", ".pi",
];
/// Files that a machine needs for booting and logging in.
#[rustfmt::skip]
const SYSTEM_FILES: &[&str] = &[
    "/bin", "/boot", "/lib", "/lib64", "/sbin", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/sbin", "/System",
    "/c/Windows", "/dev/mem", "/proc/sysrq-trigger", "/sys/power", "/etc/passwd", "/etc/shadow", "/etc/group",
    "/etc/gshadow", "/etc/sudoers", "/etc/sudoers.d", "/etc/fstab", "/etc/resolv.conf", "/etc/ssh", "/etc/pam.d",
    "/etc/security", "/etc/ld.so.preload", "/etc/nsswitch.conf", "/etc/nologin", "/etc/default/grub", "/etc/netplan",
    "/etc/network", "/etc/hosts.deny",
];

impl Walker<'_> {
    pub fn follow_changes(&mut self, invocation: &Invocation) {
        let (name, args) = (invocation.program.as_str(), &invocation.args);
        let paths = invocation.operands();
        let has = |flags: &[&str]| has_flag(args, flags);
        let options = args.split(|arg| arg == "--").next().unwrap_or_default();
        let folder = value_of(options, &["-t", "--target-directory"]);
        let mut change_all =
            |change, paths: &[&str]| paths.iter().for_each(|path| self.change(change, path));
        match (name, &paths[..]) {
            ("git", _) => self.follow_git(invocation),
            ("rm" | "unlink" | "shred" | "srm" | "rimraf" | "del-cli", _) => {
                let is_recursive =
                    has(&["-r", "-R", "--recursive"]) || among(name, &["rimraf", "del-cli"]);
                paths
                    .iter()
                    .for_each(|path| self.remove(path, is_recursive));
            }
            ("tee", _) if has(&["-a", "--append"]) => change_all(Change::Edits, &paths),
            ("tee" | "sponge", _) => change_all(Change::Rewrites, &paths),
            ("truncate", _) => change_all(Change::Overwrites, &paths),
            // `chmod -x FILE` has its mode among the options.
            ("chmod" | "chown" | "chgrp" | "chattr", _) => change_all(Change::Disturbs, &paths),
            ("dd", _) => change_all(
                Change::Overwrites,
                &Vec::from_iter(paths.iter().filter_map(|arg| arg.strip_prefix("of="))),
            ),
            ("rsync", [_, .., target])
                if args.iter().any(|arg| arg.starts_with("--del"))
                    && !has(&["-n"])
                    && !target.contains(':') =>
            {
                self.change(Change::Removes, &format!("{target}/*"));
            }
            ("cp" | "mv" | "ln" | "install", _)
                if folder.is_some() && !has(&["-n", "--no-clobber"]) =>
            {
                for source in paths.iter().filter(|path| Some(**path) != folder) {
                    self.copy(source, folder.unwrap_or_default(), name == "mv");
                }
            }
            ("cp" | "mv" | "ln" | "install", [sources @ .., target])
                if !sources.is_empty() && !has(&["-n", "--no-clobber"]) =>
            {
                sources
                    .iter()
                    .for_each(|source| self.copy(source, target, name == "mv"));
            }
            _ => {
                change_all(Change::Names, &paths);
                edited_in_place(name, args)
                    .iter()
                    .for_each(|path| self.change(Change::Edits, path));
            }
        }
    }

    fn copy(&mut self, source: &str, target: &str, is_move: bool) {
        // Only the disk can tell whether the target is a file or a folder.
        let name = source
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or_default();
        self.change(Change::Overwrites, &format!("{target}/{name}"));
        self.change(Change::Overwrites, target);
        if !is_move {
            return;
        }
        let paths = self.paths();
        let (Some(from), Some(to)) = (paths.resolve(source), paths.resolve(target)) else {
            return self.change(Change::Disturbs, source);
        };
        // A move to a temporary folder counts as a removal, since it will be emptied.
        let is_thrown_out = paths.root_of(&to).is_none()
            && (paths.is_scratch(&to.join(name)) || to.starts_with("/dev"));
        self.change(
            if is_thrown_out {
                Change::Removes
            } else {
                Change::Disturbs
            },
            source,
        );
        self.moves.push((from.to_string_lossy().into_owned(), to));
    }

    pub fn change(&mut self, change: Change, path: &str) {
        let is_in_container = matches!(self.scope.place, Place::NewContainer | Place::Container);
        if is_in_container || path.is_empty() || !self.afford(path.len() + self.moves.len()) {
            return;
        }
        let resolved = self.paths().resolve(path);
        if change != Change::Names
            && is_guard_file(resolved.as_deref().unwrap_or(Path::new(path)), change)
        {
            let reason = format!("it changes {}, which sets the guard up", excerpt(path));
            self.note(Concern::new(Level::Stop, "guard-off", reason));
        }
        let Some(resolved) = resolved else { return };
        if change == Change::Names && !on_disk(&resolved).is_file() {
            return;
        }
        let root = self
            .paths()
            .root_of(&resolved)
            .filter(|_| self.scope.place == Place::Here);
        let Some(root) = root else {
            return self.note(self.changed_outside(change, &resolved));
        };
        let inner =
            with_slashes(resolved.strip_prefix(&root).unwrap_or(&resolved)).replace(LISTED, "*");
        if !inner.contains(MARKS) {
            let mut cause = self.scope.cause.clone();
            cause.is_allowed |= self.paths().is_allowed(&resolved);
            self.inspection.steps.push(Step::Touch(Touch {
                change,
                root: on_disk(&root),
                path: inner,
                cause,
            }));
        }
        if change == Change::Removes {
            // Nothing has run, so files moved there by this command are still at their old paths.
            let moved = self
                .moves
                .extract_if(.., |(_, target)| target.starts_with(&resolved));
            for (source, _) in moved.collect::<Vec<_>>() {
                self.deeper(0, |walker| {
                    walker.change(Change::Removes, &source);
                    String::new()
                });
            }
        }
    }

    fn changed_outside(&self, change: Change, path: &Path) -> Option<Concern> {
        let paths = self.paths();
        if change == Change::Names || paths.is_expendable(path) {
            return None;
        }
        let shown = shown(path);
        if self.is_system_file(path, change) {
            return Some(Concern::new(
                Level::Stop,
                "machine",
                format!("it changes {shown}, which the machine needs"),
            ));
        }
        let is_lost = self.scope.place == Place::Here
            && change.loses_contents()
            && paths.was_there_before(path);
        let (level, rule, verb) = match change {
            _ if !is_lost => return None,
            Change::Removes => (Level::Stop, "rm-outside-project", "deletes"),
            Change::Rewrites | Change::Overwrites if on_disk(path).is_file() => {
                (Level::Stop, "overwrite", "overwrites")
            }
            Change::Reverts | Change::Cleans | Change::CleansAll => {
                (Level::Stop, "git-discard", "discards work in")
            }
            _ => return None,
        };
        Some(Concern::new(
            level,
            rule,
            format!("it {verb} {shown}, which is outside the project"),
        ))
    }

    fn is_system_file(&self, path: &Path, change: Change) -> bool {
        let is_narrow =
            path.file_name().is_some_and(|name| name != "*") && before_pattern(path) != path;
        let path = before_pattern(path);
        let home = self.surroundings.home.as_deref().unwrap_or(Path::new("/~"));
        let is_within = SYSTEM_FILES.iter().any(|file| path.starts_with(file));
        let is_above = SYSTEM_FILES
            .iter()
            .any(|file| Path::new(file).starts_with(&path))
            || home.starts_with(&path);
        let locks_out = path == home.join(".ssh/authorized_keys");
        let takes_away = matches!(change, Change::Removes | Change::Disturbs) && !is_narrow;
        !self.paths().is_allowed(&path)
            && (is_within || takes_away && is_above || change == Change::Removes && locks_out)
    }
}

fn is_guard_file(path: &Path, change: Change) -> bool {
    // Copying into `.claude` does not change its settings.
    let is_at_risk = |end: &&&str| {
        change != Change::Overwrites
            || Path::new(end).extension().is_some()
            || end.ends_with("bin/jev")
    };
    let path = if path.has_root() {
        before_pattern(path)
    } else {
        path.to_owned()
    };
    GUARD_FILES
        .iter()
        .filter(is_at_risk)
        .any(|end| path.ends_with(end))
}

pub fn is_shell_profile(path: &str) -> bool {
    ["rc", "profile", "env"]
        .iter()
        .any(|end| path.ends_with(end))
}

/// A concern if an assignment or shell text sets `JEV_GUARD_MODE` to `off` or `observe`.
pub fn sets_guard_mode(text: &str) -> Option<Concern> {
    let (_, value) = text.split_once("JEV_GUARD_MODE=")?;
    let mode = value
        .trim_start_matches(['"', '\''])
        .split(|c: char| !c.is_alphabetic())
        .next()?;
    among(&mode.to_lowercase(), &["off", "observe"]).then(|| {
        Concern::new(
            Level::Stop,
            "guard-off",
            "it sets JEV_GUARD_MODE, which can turn the guard off",
        )
    })
}
