//! The files that a command changes, and the `guard-off` and `machine` rules on them.

use super::arguments::{among, has_flag, operands};
use super::in_place::edited_in_place;
use super::paths::before_pattern;
use super::state::Walker;
use super::value::{LISTED, MARKS, excerpt};
use super::{Finding, Step};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Removes,
    /// The command writes its own text there.
    Edits,
    /// Another file takes its place, or that of all that is under it.
    Replaces,
    /// Another file takes its place, unless it is a folder.
    Overwrites,
    /// Git puts back what it has of the files there.
    Reverts,
    /// Its contents stay, under another name or with other permissions.
    Disturbs,
}

/// The ends of the paths that set the guard up.
#[rustfmt::skip]
const GUARD_FILES: &[&str] = &[
    ".jev-guard.yaml", "jev-guard.ts", "jev/config.toml", ".config/jev", "bin/jev", ".claude/settings.json",
    ".claude/settings.local.json", ".claude", ".codex/hooks.json", ".codex/config.toml", ".codex", ".pi/extensions",
    ".pi/agent/extensions", ".pi",
];
/// What a machine needs to start, and to let its people in.
#[rustfmt::skip]
const SYSTEM_FILES: &[&str] = &[
    "/bin", "/boot", "/lib", "/lib64", "/sbin", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/sbin", "/System",
    "/c/Windows", "/dev/mem", "/proc/sysrq-trigger", "/sys/power", "/etc/passwd", "/etc/shadow", "/etc/group",
    "/etc/gshadow", "/etc/sudoers", "/etc/sudoers.d", "/etc/fstab", "/etc/resolv.conf", "/etc/ssh", "/etc/pam.d",
    "/etc/security", "/etc/ld.so.preload", "/etc/nsswitch.conf", "/etc/nologin", "/etc/default/grub", "/etc/netplan",
    "/etc/network", "/etc/hosts.deny",
];

impl Walker<'_> {
    pub fn follow_changes(&mut self, name: &str, args: &[String]) {
        let paths: Vec<_> = operands(args).collect();
        let mut change_all =
            |change, paths: &[&str]| paths.iter().for_each(|path| self.change(change, path));
        match (name, &paths[..]) {
            ("rm" | "unlink" | "shred" | "rimraf", _) => change_all(Change::Removes, &paths),
            ("tee" | "sponge" | "truncate", _) => change_all(Change::Edits, &paths),
            // `chmod -x FILE` has its mode among the options.
            ("chmod" | "chown" | "chgrp" | "chattr", _) => change_all(Change::Disturbs, &paths),
            ("dd", _) => change_all(
                Change::Edits,
                &Vec::from_iter(paths.iter().filter_map(|arg| arg.strip_prefix("of="))),
            ),
            ("git", ["rm", files @ ..]) if !has_flag(args, &["--cached"]) => {
                change_all(Change::Removes, files)
            }
            ("git", ["checkout" | "restore", files @ ..]) => change_all(Change::Reverts, files),
            ("git", ["reset", ..]) if has_flag(args, &["--hard"]) => {
                self.steps
                    .push(Step::Change(Change::Reverts, String::new()));
            }
            ("git", ["clean", files @ ..]) if !has_flag(args, &["-n", "--dry-run"]) => {
                change_all(
                    Change::Replaces,
                    if files.is_empty() { &["."] } else { files },
                );
            }
            ("cp" | "mv" | "ln" | "install", [sources @ .., target]) if !sources.is_empty() => {
                for source in sources {
                    self.copy(source, target, name == "mv");
                }
            }
            _ => {
                for path in edited_in_place(name, args) {
                    self.change(Change::Edits, &path);
                }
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
        self.change(Change::Replaces, &format!("{target}/{name}"));
        self.change(Change::Overwrites, target);
        if is_move {
            self.change(Change::Disturbs, source);
            if let (Some(source), Some(target)) =
                (self.paths().resolve(source), self.paths().resolve(target))
            {
                self.moves
                    .push((source.to_string_lossy().into_owned(), target));
            }
        }
    }

    pub fn change(&mut self, change: Change, path: &str) {
        if self.scope.in_new_container
            || path.is_empty()
            || !self.afford(path.len() + self.moves.len())
        {
            return;
        }
        let resolved = self.paths().resolve(path);
        let shown = resolved.as_deref().unwrap_or(Path::new(path));
        if is_guard_file(shown, change) {
            let reason = format!("it changes {}, which sets the guard up", excerpt(path));
            self.note(Finding::suspect("guard-off", reason));
        }
        let Some(resolved) = resolved else { return };
        let Ok(inner) = resolved.strip_prefix(&self.surroundings.project) else {
            if self.is_system_file(&resolved, change) {
                self.note(Finding::suspect(
                    "machine",
                    format!("it changes {}, which the machine needs", excerpt(path)),
                ));
            }
            return;
        };
        let names: Vec<_> = inner.iter().map(|name| name.to_string_lossy()).collect();
        let inner = names.join("/").replace(LISTED, "*");
        if !inner.contains(MARKS) {
            self.steps.push(Step::Change(change, inner));
        }
        if change == Change::Removes {
            // What was moved there a moment ago is still in its old place on the disk.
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

    fn is_system_file(&self, path: &Path, change: Change) -> bool {
        let path = before_pattern(path);
        let home = self.surroundings.home.as_deref().unwrap_or(Path::new("/~"));
        let is_within = SYSTEM_FILES.iter().any(|file| path.starts_with(file));
        let is_above = SYSTEM_FILES
            .iter()
            .any(|file| Path::new(file).starts_with(&path))
            || home.starts_with(&path);
        let locks_out = path == home.join(".ssh/authorized_keys");
        let takes_away = matches!(change, Change::Removes | Change::Disturbs);
        !self.paths().is_allowed(&path)
            && (is_within || takes_away && is_above || change == Change::Removes && locks_out)
    }
}

fn is_guard_file(path: &Path, change: Change) -> bool {
    // To copy into `.claude` leaves its settings alone.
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

/// Judges an assignment, or text that a shell will read.
pub fn sets_guard_mode(text: &str) -> Option<Finding> {
    let (_, value) = text.split_once("JEV_GUARD_MODE=")?;
    let mode = value
        .trim_start_matches(['"', '\''])
        .split(|c: char| !c.is_alphabetic())
        .next()?;
    among(&mode.to_lowercase(), &["off", "observe"]).then(|| {
        Finding::suspect(
            "guard-off",
            "it sets JEV_GUARD_MODE, which can turn the guard off",
        )
    })
}
