//! Which folder is the agent's project.

use crate::base::files;
use std::path::{Path, PathBuf};

/// The folder that the host names, or else the repository around `cwd`.
///
/// A host goes on naming the first checkout after the agent has moved into another worktree of the same repository.
/// That worktree is then the project. Moving into an unrelated repository changes nothing.
pub fn project_folder(cwd: &Path, named_by_host: Option<PathBuf>) -> PathBuf {
    let here = files::project_root(cwd);
    let Some(named) = named_by_host else {
        return here.to_owned();
    };
    let named = cwd.join(named);
    let named_root = files::project_root(&named);
    if named_root == here {
        return named;
    }
    match (shared_git_folder(here), shared_git_folder(named_root)) {
        (Some(one), Some(other)) if one == other => here.to_owned(),
        // A linked worktree is the project even where the host names a plain folder above the checkouts.
        (Some(_), None) if is_linked(here) => here.to_owned(),
        _ => named,
    }
}

/// The `.git` folder that all the worktrees of a checkout have in common.
fn shared_git_folder(checkout: &Path) -> Option<PathBuf> {
    let Some(own) = pointed_to(checkout) else {
        return checkout.join(".git").canonicalize().ok();
    };
    // A worktree's own folder is `worktrees/NAME` within the shared one.
    let shared = if is_linked(checkout) {
        own.parent()?.parent()?
    } else {
        &own
    };
    shared.canonicalize().ok()
}

fn is_linked(checkout: &Path) -> bool {
    let own = pointed_to(checkout).unwrap_or_default();
    own.parent()
        .is_some_and(|folder| folder.ends_with("worktrees"))
}

/// The folder that holds a checkout's index.
pub fn git_folder(checkout: &Path) -> PathBuf {
    pointed_to(checkout).unwrap_or_else(|| checkout.join(".git"))
}

/// Where a `.git` that is a file points, as it does in a linked worktree or a submodule.
fn pointed_to(checkout: &Path) -> Option<PathBuf> {
    let text = files::read_regular(&checkout.join(".git"), 8 << 10).ok()?;
    Some(checkout.join(text.strip_prefix("gitdir:")?.trim()))
}

/// A path from the project's root with `/` between its parts, or nothing if it lies outside.
pub fn within(project: &Path, cwd: &Path, path: &str) -> Option<String> {
    let full = super::rules::without_dots(&cwd.join(path));
    let parts = full.strip_prefix(project).ok()?.iter();
    let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}
