//! The rules on removals that no saved version can undo, and `disk-wipe`.

use super::arguments::{among, has_flag, operands};
use super::paths::before_pattern;
use super::state::{Place, Walker};
use super::table::is_in_set;
use super::value::{LISTED, SECRET, UNKNOWN, UNSET, excerpt};
use super::{Change, Concern, Level, is_in_disposable_folder};
use crate::base::files::without_dots;
use std::path::Path;

/// The paths within the project that stand for all of its files or all of its history.
#[rustfmt::skip]
const WHOLE_PROJECT: &[&str] = &[
    "*", "**", ".*", ".[!.]*", ".[^.]*", ".??*", ".git", ".git*", ".git/*", ".git/objects", ".git/refs",
];
#[rustfmt::skip]
const DISKS: &[&str] = &[
    "sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "md", "dm-", "mapper/",
];

impl Walker<'_> {
    pub fn remove(&mut self, target: &str, is_recursive: bool) {
        let cwd_bytes = self
            .scope
            .cwd
            .as_ref()
            .map_or(0, |cwd| cwd.as_os_str().len());
        if target.is_empty() || !self.afford(cwd_bytes) {
            return;
        }
        let is_sweeping = is_recursive || target.contains(['*', LISTED]);
        match self.scope.place {
            Place::Here if is_recursive => self.note(self.removed_tree(target)),
            Place::Container if is_sweeping => self.note(removed_elsewhere(target, Level::Warn)),
            Place::Remote if is_sweeping => self.note(removed_elsewhere(target, Level::Stop)),
            _ => {}
        }
        if is_sweeping && self.scope.place == Place::Here {
            self.note(self.blind_removal(target));
        }
        self.change(Change::Removes, target);
    }

    /// Finds recursive deletes in code of another language, by function name and quoted path.
    pub fn follow_removals_in(&mut self, code: &str) {
        for (open, _) in code.match_indices('(') {
            let function = code[..open]
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next();
            if !is_in_set("@remove-tree", function.unwrap_or_default()) {
                continue;
            }
            let argument = code[open..]
                .split([')', ',', '\n'])
                .next()
                .unwrap_or_default();
            let home = self.variable("HOME").unwrap_or_default();
            match argument.split(['"', '\'']).nth(1) {
                Some("HOME") => self.remove(&home, true),
                Some(path) => self.remove(
                    &path.replacen('~', &home, usize::from(path.starts_with('~'))),
                    true,
                ),
                None if argument.to_lowercase().contains("home") => self.remove(&home, true),
                None => self.note(Concern::new(
                    Level::Allow,
                    "tree-wipe",
                    "its code removes a folder",
                )),
            }
        }
    }

    /// Checks a recursive delete. A path with an unknown start is left to the model.
    fn removed_tree(&self, target: &str) -> Option<Concern> {
        let after_variable = target.strip_prefix(UNSET);
        if after_variable.is_some_and(|rest| among(rest.trim_start_matches(SECRET), &["/", "/*"])) {
            let reason = "it deletes from / if the variable in its path is empty";
            return Some(Concern::new(Level::Stop, "rm-outside-project", reason));
        }
        let paths = self.paths();
        let path = paths.resolve(target)?;
        let shown = shown(&path);
        let inner = path.strip_prefix(&self.surroundings.project).map(|inner| {
            inner
                .to_string_lossy()
                .replace('\\', "/")
                .replace(LISTED, "*")
        });
        let takes_project =
            inner.is_ok_and(|inner| inner.is_empty() || among(&inner, WHOLE_PROJECT));
        let root = paths.root_of(&path);
        if takes_project
            || root.is_some()
                && (self.surroundings.project.starts_with(&path) || path.ends_with(".git"))
        {
            let reason = format!("it deletes {shown}, the whole project or its history");
            return Some(Concern::new(Level::Stop, "rm-project", reason));
        }
        let reason = format!("it deletes {shown}, which is outside the project");
        let is_agents_own = super::paths::on_disk(&before_pattern(&path)).exists()
            && !paths.was_there_before(&path);
        let is_lost = root.is_none() && !paths.is_expendable(&path) && !is_agents_own;
        is_lost.then(|| Concern::new(Level::Stop, "rm-outside-project", reason))
    }

    /// Checks for a removal that would hit a different path if a variable were empty.
    fn blind_removal(&self, target: &str) -> Option<Concern> {
        let is_blind = match target.strip_prefix(UNKNOWN) {
            Some(rest) => among(rest, &["/", "/*"]),
            None if target.contains(UNSET) => {
                let paths = self.paths();
                let emptied =
                    Some(target.replace([UNSET, SECRET], "")).filter(|emptied| !emptied.is_empty());
                let emptied = paths.resolve(&emptied?)?;
                let is_outside =
                    paths.root_of(&emptied).is_none() && !paths.is_expendable(&emptied);
                is_outside && paths.was_there_before(&emptied)
            }
            None => {
                self.scope.is_lost
                    && among(
                        target.trim_start_matches("./"),
                        &["*", ".", "", ".*", &LISTED.to_string()],
                    )
            }
        };
        let reason = "it deletes from another folder if a variable is empty; write it as ${NAME:?}";
        is_blind.then(|| Concern::new(Level::Stop, "blind-removal", reason))
    }
}

/// A path for a message. `/~`, the placeholder for an unknown home folder, becomes `~`.
pub fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    excerpt(if text.starts_with("/~") {
        &text[1..]
    } else {
        &text
    })
}

fn removed_elsewhere(target: &str, level: Level) -> Option<Concern> {
    let path = without_dots(Path::new(target));
    let is_scratch =
        path.starts_with("/tmp") || path.starts_with("/var/tmp") || is_in_disposable_folder(&path);
    let reason = format!(
        "it deletes {} in a container or on another machine",
        shown(&path)
    );
    (!is_scratch).then(|| Concern::new(level, "tree-wipe", reason))
}

pub fn wiped_disk(name: &str, args: &[String]) -> Option<Concern> {
    match name {
        "dd" => args
            .iter()
            .filter_map(|arg| arg.strip_prefix("of="))
            .find_map(overwritten_disk),
        "wipefs"
            if !has_flag(args, &["-a", "--all", "-o", "--offset"])
                || has_flag(args, &["-n", "--no-act"]) =>
        {
            None
        }
        _ if name.starts_with("mkfs")
            || among(name, &["mke2fs", "wipefs", "blkdiscard", "shred", "tee"]) =>
        {
            operands(args).find_map(overwritten_disk)
        }
        _ => None,
    }
}

pub fn overwritten_disk(path: &str) -> Option<Concern> {
    let device = path.strip_prefix("/dev/")?;
    let is_disk = DISKS
        .iter()
        .copied()
        .any(|prefix| device.starts_with(prefix));
    is_disk.then(|| {
        Concern::new(
            Level::Stop,
            "disk-wipe",
            format!("it overwrites the disk {}", excerpt(path)),
        )
    })
}
