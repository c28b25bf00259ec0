//! Puts the project's files back as they were at a checkpoint. It removes no file and moves no ref.

use super::Notebook;
use super::author::Author;
use super::checkpoints::Checkpoint;
use super::versions::{Snapshot, Version};
use crate::base::error::{Error, Result};
use crate::base::files::with_slashes;
use crate::base::git::{Git, path_of};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

#[derive(Serialize)]
pub struct Undone {
    /// The time of the checkpoint.
    pub as_of: String,
    pub dry_run: bool,
    pub files: Vec<UndoneFile>,
    /// The other files whose latest version differs from them: those saved since the prompt or, if nothing was put back, all.
    pub restorable: Vec<String>,
}

#[derive(Serialize)]
pub struct UndoneFile {
    pub path: String,
    pub was_missing: bool,
    /// The version that holds what was replaced.
    pub kept: Option<i64>,
    /// Why it was not put back.
    pub error: Option<String>,
}

/// Where a file's earlier contents are.
enum Origin {
    Version(i64),
    /// It has been checked out under the scratch folder.
    Commit,
    Lost(Error),
}

impl Notebook {
    pub fn undo(&self, is_of_run: bool, dry_run: bool, author: &Author) -> Result<Undone> {
        let none = || {
            Error::usage(
                "the guard has seen no prompt in this project, so there is nothing to undo",
            )
            .hint("`jev guard status` says whether it is installed")
        };
        let checkpoint = self.checkpoint(is_of_run)?.ok_or_else(none)?;
        let scratch =
            tempfile::tempdir().map_err(|cause| Error::io("make a temporary folder", cause))?;
        let mut files = Vec::new();
        for (path, origin) in self.origins(&checkpoint, scratch.path()) {
            let earlier = match origin {
                Origin::Version(number) => self.version(&path, number),
                Origin::Commit => Snapshot::take(scratch.path(), &path),
                Origin::Lost(error) => Err(error),
            };
            let now = Snapshot::take(&self.root, &path);
            if earlier
                .as_ref()
                .is_ok_and(|earlier| now.is_ok_and(|now| now.equals(earlier)))
            {
                continue;
            }
            let was_missing = self.root.join(&path).symlink_metadata().is_err();
            let outcome = earlier.and_then(|earlier| {
                if dry_run {
                    Ok(None)
                } else {
                    self.put_back(&earlier, author, None)
                }
            });
            let (kept, error) =
                outcome.map_or_else(|error| (None, Some(error.to_string())), |kept| (kept, None));
            files.push(UndoneFile {
                path,
                was_missing,
                kept,
                error,
            });
        }
        let put_back: HashSet<_> = files.iter().map(|file| &file.path).collect();
        let restorable = self.restorable(|path| {
            files.is_empty()
                || (checkpoint.saved_since.contains_key(path) && !put_back.contains(path))
        })?;
        Ok(Undone {
            as_of: checkpoint.time,
            dry_run,
            restorable,
            files,
        })
    }

    fn restorable(&self, is_wanted: impl Fn(&String) -> bool) -> Result<Vec<String>> {
        let versions = self.versions("")?;
        let latest = versions
            .chunk_by(|one, other| one.path == other.path)
            .filter_map(<[_]>::last)
            .filter(|version| is_wanted(&version.path));
        let differs = |version: &&Version| {
            let now = Snapshot::take(&self.root, &version.path);
            self.read(version)
                .is_ok_and(|saved| !now.is_ok_and(|now| now.equals(&saved)))
        };
        Ok(latest
            .filter(differs)
            .map(|version| version.path.clone())
            .collect())
    }

    fn origins(&self, checkpoint: &Checkpoint, scratch: &Path) -> BTreeMap<String, Origin> {
        // Also restore files that were created after the checkpoint and then deleted.
        let gone = checkpoint
            .saved_since
            .iter()
            .filter(|(path, _)| self.root.join(path).symlink_metadata().is_err());
        let mut origins: BTreeMap<_, _> = gone
            .map(|(path, number)| (path.clone(), Origin::Version(*number)))
            .collect();
        let mut heads = checkpoint.heads.clone();
        let mut next = 0;
        while let Some((folder, commit)) = heads.get(next).cloned() {
            next += 1;
            match self.check_out_changed(&folder, &commit, scratch, &mut heads) {
                Ok(paths) => origins.extend(paths.into_iter().map(|path| (path, Origin::Commit))),
                Err(error) => {
                    _ = origins.insert(with_slashes(&folder.join(".git")), Origin::Lost(error))
                }
            }
        }
        for (path, number) in &checkpoint.files {
            match number {
                Some(number) => origins.insert(path.clone(), Origin::Version(*number)),
                None => origins.remove(path),
            };
        }
        origins
    }

    /// Checks out the commit's since-changed files into `scratch` and lists them. Adds changed submodules to `heads`.
    fn check_out_changed(
        &self,
        folder: &Path,
        commit: &str,
        scratch: &Path,
        heads: &mut Vec<(PathBuf, String)>,
    ) -> Result<Vec<String>> {
        let git = Git {
            root: self.root.join(folder),
        };
        let listing = git.run(&[
            "diff-index",
            "-z",
            "--no-abbrev",
            "--no-renames",
            "--ignore-submodules=none",
            commit,
            "--",
        ])?;
        let fields: Vec<_> = listing.split(|byte| *byte == 0).collect();
        let mut paths = Vec::new();
        for entry in fields.chunks_exact(2) {
            let (header, path) = (
                String::from_utf8_lossy(entry[0]),
                folder.join(path_of(entry[1])),
            );
            match header.split(' ').collect::<Vec<_>>()[..] {
                [":000000", ..] => {}
                [":160000", _, commit, ..] if !heads.iter().any(|(known, _)| *known == path) => {
                    heads.push((path, commit.to_owned()))
                }
                [":160000", ..] => {}
                _ => paths.push(String::from_utf8_lossy(entry[1]).into_owned()),
            }
        }
        let own_scratch = scratch.join(folder);
        std::fs::create_dir_all(&own_scratch)
            .map_err(|cause| Error::io("make a temporary folder", cause))?;
        git.check_out(
            commit,
            &Vec::from_iter(paths.iter().map(String::as_str)),
            &own_scratch,
        )?;
        Ok(paths
            .iter()
            .map(|path| with_slashes(&folder.join(path)))
            .collect())
    }

    pub(super) fn version(&self, path: &str, number: i64) -> Result<Snapshot> {
        let versions = self.versions(path)?;
        let version = versions
            .iter()
            .find(|version| version.path == path && version.version == number);
        let missing = || {
            Error::usage(format!("there is no version {number} of {path}"))
                .hint("`jev guard versions` lists them")
        };
        self.read(version.ok_or_else(missing)?)
    }
}
