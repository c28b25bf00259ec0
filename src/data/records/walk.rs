//! Lists the files under a folder, and records why any entry is skipped.

use super::left_out::{LeftOut, Reason};
use super::{Globs, credentials, file_kind};
use crate::base::error::Error;
use crate::base::files;
use crate::base::sync::lock;
use ignore::{DirEntry, WalkBuilder};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Walk {
    /// In the order of their names. What they hold has not been looked at.
    pub files: Vec<PathBuf>,
    pub left_out: Vec<(PathBuf, Reason)>,
    pub unreadable: Vec<Error>,
}

impl Walk {
    /// `exclude` is matched with each path as it stands, and from `root`.
    pub fn of(root: &Path, exclude: &Globs) -> Self {
        let mut walk = Self::default();
        if credentials::is_in_private_folder(root) {
            walk.left_out.push((root.to_owned(), Reason::Credentials));
            return walk;
        }
        // The library silently skips hidden and ignored entries, so find those that the filter never sees.
        let seen = Arc::new(Mutex::new(HashMap::new()));
        let filter = {
            let (seen, root, exclude) = (seen.clone(), root.to_owned(), exclude.clone());
            move |entry: &DirEntry| {
                let reason = reason_to_pass(entry, &root, &exclude);
                lock(&seen).insert(entry.path().to_owned(), reason);
                reason.is_none()
            }
        };
        let mut builder = WalkBuilder::new(root);
        builder
            .require_git(false)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(filter);
        let mut folders = Vec::new();
        for entry in builder.build() {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    walk.files.push(plain(entry.path()))
                }
                Ok(entry) => folders.push(entry.into_path()),
                Err(error) => walk.unreadable.push(unreadable(root, &error)),
            }
        }
        let seen = lock(&seen);
        for entry in folders
            .iter()
            .flat_map(std::fs::read_dir)
            .flatten()
            .flatten()
        {
            let reason = match seen.get(&entry.path()) {
                Some(reason) => *reason,
                None if entry.file_name().as_encoded_bytes().starts_with(b".") => {
                    Some(Reason::Hidden)
                }
                None => Some(Reason::Ignored),
            };
            walk.left_out
                .extend(reason.map(|reason| (plain(&entry.path()), reason)));
        }
        walk.left_out.sort();
        walk
    }

    /// What was left out, under the names that `label` gives.
    pub fn named_left_out(&self, label: impl Fn(&Path) -> String) -> impl Iterator<Item = LeftOut> {
        self.left_out.iter().map(move |(path, reason)| LeftOut {
            path: label(path),
            reason: *reason,
        })
    }
}

fn reason_to_pass(entry: &DirEntry, root: &Path, exclude: &Globs) -> Option<Reason> {
    let (path, kind) = (entry.path(), entry.file_type()?);
    let mut spellings = [path, path.strip_prefix(root).unwrap_or(path)].into_iter();
    if spellings.any(|path| exclude.matches_entry(path, kind.is_dir())) {
        Some(Reason::Excluded)
    } else if kind.is_symlink() {
        Some(Reason::Link)
    } else if kind.is_dir() {
        file_kind::is_generated_folder(path).then_some(Reason::Dependency)
    } else {
        (!kind.is_file()).then_some(Reason::NotPlainText)
    }
}

/// A path under the working directory prints without `./`.
fn plain(path: &Path) -> PathBuf {
    path.strip_prefix(".").unwrap_or(path).to_owned()
}

fn unreadable(root: &Path, error: &ignore::Error) -> Error {
    let path = match error {
        ignore::Error::WithPath { path, .. } => path,
        _ => root,
    };
    // The library's message would name the absolute path.
    let cause = error
        .io_error()
        .map_or(std::io::ErrorKind::InvalidData, std::io::Error::kind);
    files::cannot_read(&plain(path), cause.into())
}
