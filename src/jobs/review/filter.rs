//! Files that git stores through a filter, such as git-crypt's, so that what is on disk is not what is committed.

use crate::base::error::{Error, Result};
use crate::base::git::Git;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

/// As many paths as surely fit on a command line.
const PATHS_AT_ONCE: usize = 100;

/// The paths that have a filter. Git LFS is recognised by its pointers instead.
pub fn filtered(git: &Git, paths: &[&str]) -> Result<HashSet<String>> {
    let mut filtered = HashSet::new();
    for paths in paths.chunks(PATHS_AT_ONCE) {
        let listing = git.run(&[&["check-attr", "-z", "filter", "--"], paths].concat())?;
        let listing = String::from_utf8_lossy(&listing);
        let fields: Vec<_> = listing.split('\0').collect();
        for [path, _, filter] in fields.as_chunks().0 {
            if !matches!(*filter, "unspecified" | "unset" | "set" | "lfs") {
                filtered.insert((*path).to_owned());
            }
        }
    }
    Ok(filtered)
}

/// What `git add` would store of a file on disk. The repository is not written to.
pub fn stored_form(git: &Git, path: &Path) -> Result<Vec<u8>> {
    let objects =
        tempfile::tempdir().map_err(|cause| Error::io("make a temporary folder", cause.kind()))?;
    let run = |arguments: &[&OsStr]| git.run_with_objects(objects.path(), arguments);
    let id = run(&[
        "hash-object".as_ref(),
        "-w".as_ref(),
        "--".as_ref(),
        path.as_os_str(),
    ])?;
    let id = String::from_utf8_lossy(&id);
    run(&["cat-file", "blob", id.trim()].map(OsStr::new))
}

pub fn encrypted() -> Error {
    Error::input("git stores it encrypted, so it is not sent").hint("name it under `exclude`")
}
