//! Which folder is the agent's project.

use crate::base::files;
use crate::base::files::without_dots;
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

/// The folders that count as the project: every worktree of its repository, or the folder itself if it has none.
pub fn roots(project: &Path) -> Vec<PathBuf> {
    let root = files::project_root(project);
    let Some(shared) = shared_git_folder(root).filter(|_| is_repository(root)) else {
        return vec![project.to_owned()];
    };
    let linked = std::fs::read_dir(shared.join("worktrees"))
        .into_iter()
        .flatten()
        .flatten();
    let pointers =
        linked.filter_map(|entry| files::read_regular(&entry.path().join("gitdir"), 8 << 10).ok());
    let others =
        pointers.filter_map(|pointer| Some(Path::new(pointer.trim()).parent()?.to_owned()));
    [root.to_owned(), main_checkout(root)]
        .into_iter()
        .chain(others)
        .collect()
}

/// Whether `root` is a git repository other than the home folder.
pub fn is_repository(root: &Path) -> bool {
    root.join(".git").exists()
        && crate::base::settings::environment::home().is_none_or(|home| home != root)
}

/// The checkout that a linked worktree was made from, and otherwise `root` itself.
pub fn main_checkout(root: &Path) -> PathBuf {
    if !is_linked(root) {
        return root.to_owned();
    }
    let shared = shared_git_folder(root).filter(|shared| shared.ends_with(".git"));
    shared
        .as_deref()
        .and_then(Path::parent)
        .unwrap_or(root)
        .to_owned()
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

pub fn is_linked(checkout: &Path) -> bool {
    let own = pointed_to(checkout).unwrap_or_default();
    own.parent()
        .is_some_and(|folder| folder.ends_with("worktrees"))
}

/// The folder that holds a checkout's index.
pub fn git_folder(checkout: &Path) -> PathBuf {
    pointed_to(checkout).unwrap_or_else(|| checkout.join(".git"))
}

/// The target of a `.git` file, as in a linked worktree or a submodule.
fn pointed_to(checkout: &Path) -> Option<PathBuf> {
    let text = files::read_regular(&checkout.join(".git"), 8 << 10).ok()?;
    Some(checkout.join(text.strip_prefix("gitdir:")?.trim()))
}

/// The path relative to the project's root, with `/` separators, or `None` if it is outside.
pub fn within(project: &Path, cwd: &Path, path: &str) -> Option<String> {
    let full = without_dots(&cwd.join(path));
    full.strip_prefix(project).ok().map(files::with_slashes)
}
