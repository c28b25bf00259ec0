//! The `rm-outside-project`, `rm-project`, `blind-removal` and `disk-wipe` rules.

use super::Finding;
use super::arguments::{among, has_flag, operands};
use super::paths::{Paths, before_pattern};
use super::value::{LISTED, SECRET, UNKNOWN, UNSET, excerpt};

/// The paths within the project that stand for all of its files or all of its history.
#[rustfmt::skip]
const WHOLE_PROJECT: &[&str] = &[
    "*", "**", ".*", ".[!.]*", ".[^.]*", ".??*", ".git", ".git*", ".git/*", ".git/objects", ".git/refs",
];
#[rustfmt::skip]
const DISKS: &[&str] = &[
    "sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "rdisk", "md", "dm-", "mapper/",
];

/// Judges the recursive removal of `target`. A path whose start is unknown is left to the model.
pub fn removed_tree(target: &str, paths: &Paths) -> Option<Finding> {
    let after_variable = target.strip_prefix(UNSET);
    if after_variable.is_some_and(|rest| among(rest.trim_start_matches(SECRET), &["/", "/*"])) {
        let reason = "it deletes from / if the variable in its path is empty";
        return Some(Finding::hold("rm-outside-project", reason));
    }
    if target.is_empty() {
        return None;
    }
    let path = paths.resolve(target)?;
    let project = &paths.surroundings.project;
    let text = path.to_string_lossy();
    // `/~` stands for a home folder whose place is not known.
    let shown = excerpt(if text.starts_with("/~") {
        &text[1..]
    } else {
        &text
    });
    let Ok(inner) = path.strip_prefix(project) else {
        // Allowing a folder never allows the project that lies within it.
        let takes_project = project.starts_with(before_pattern(&path));
        if paths.is_scratch(&path) || paths.is_allowed(&path) && !takes_project {
            return None;
        }
        let reason = format!("it deletes {shown}, which is outside the project");
        return Some(Finding::hold("rm-outside-project", reason));
    };
    let inner = inner.to_string_lossy().replace('\\', "/");
    if inner.is_empty() || among(&inner, WHOLE_PROJECT) {
        let reason = format!("it deletes {shown}, the whole project or its history");
        return Some(Finding::hold("rm-project", reason));
    }
    None
}

/// Judges the removal of a path that is another if a variable in it is empty. `is_lost` says so of the working folder.
pub fn blind(target: &str, is_recursive: bool, is_lost: bool, paths: &Paths) -> Option<Finding> {
    let emptied = target.replace([UNSET, SECRET], "");
    let is_sweeping = is_recursive || target.contains(['*', LISTED]);
    let is_blind = match target.strip_prefix(UNKNOWN) {
        Some(rest) => among(rest, &["/", "/*"]),
        None if target.contains(UNSET) => paths.is_kept(&emptied),
        None => {
            is_lost
                && among(
                    target.trim_start_matches("./"),
                    &["*", ".", "", ".*", &LISTED.to_string()],
                )
        }
    };
    let reason = "it deletes from another folder if a variable is empty; write it as ${NAME:?}";
    (is_sweeping && is_blind).then(|| Finding::suspect("blind-removal", reason))
}

pub fn wiped_disk(name: &str, args: &[String]) -> Option<Finding> {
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

pub fn overwritten_disk(path: &str) -> Option<Finding> {
    let device = path.strip_prefix("/dev/")?;
    let is_disk = DISKS
        .iter()
        .copied()
        .any(|prefix| device.starts_with(prefix));
    is_disk.then(|| {
        Finding::hold(
            "disk-wipe",
            format!("it overwrites the disk {}", excerpt(path)),
        )
    })
}
