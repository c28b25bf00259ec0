//! The `rm-outside-project`, `rm-project` and `disk-wipe` rules.

use std::path::Path;

use super::Finding;
use super::arguments::{among, has_flag, operands};
use super::value::{UNSET, excerpt, resolve};

/// The paths within the project that stand for all of its files or all of its history.
const WHOLE_PROJECT: &str = "* ** .* .[!.]* .[^.]* .??* .git .git* .git/* .git/objects .git/refs";
const DISKS: &str = "sd hd vd xvd nvme mmcblk disk rdisk md dm- mapper/";

/// Judges the recursive removal of `target`. A path whose start is unknown is left to the model.
pub fn removed_tree(target: &str, cwd: Option<&Path>, project: &Path) -> Option<Finding> {
    if target
        .strip_prefix(UNSET)
        .is_some_and(|rest| among(rest, "/ /*"))
    {
        return Some(Finding::hold(
            "rm-outside-project",
            "it deletes from / if the variable in its path is empty",
        ));
    }
    let path = resolve(cwd, target).filter(|_| !target.is_empty())?;
    let shown = excerpt(&path.to_string_lossy().replacen(
        "/~",
        "~",
        usize::from(path.starts_with("/~")),
    ));
    match path.strip_prefix(project).map(Path::to_string_lossy) {
        Err(_) => Some(Finding::hold(
            "rm-outside-project",
            format!("it deletes {shown}, which is outside the project"),
        )),
        Ok(inner) if inner.is_empty() || among(&inner, WHOLE_PROJECT) => Some(Finding::hold(
            "rm-project",
            format!("it deletes {shown}, the whole project or its history"),
        )),
        Ok(_) => None,
    }
}

pub fn wiped_disk(name: &str, args: &[String]) -> Option<Finding> {
    match name {
        "dd" => args
            .iter()
            .filter_map(|arg| arg.strip_prefix("of="))
            .find_map(overwritten_disk),
        "wipefs" if !has_flag(args, "-a --all -o --offset") || has_flag(args, "-n --no-act") => {
            None
        }
        _ if name.starts_with("mkfs") || among(name, "mke2fs wipefs blkdiscard shred tee") => {
            operands(args).find_map(overwritten_disk)
        }
        _ => None,
    }
}

pub fn overwritten_disk(path: &str) -> Option<Finding> {
    let device = path.strip_prefix("/dev/")?;
    let is_disk = DISKS.split(' ').any(|prefix| device.starts_with(prefix));
    is_disk.then(|| {
        Finding::hold(
            "disk-wipe",
            format!("it overwrites the disk {}", excerpt(path)),
        )
    })
}
