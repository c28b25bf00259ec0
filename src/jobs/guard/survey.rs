//! Finds the files that git has no copy of, which of them can be saved, and what a command would lose for good.

use super::notebook::versions::MAX_FILE_BYTES;
use super::project::{git_folder, is_linked, is_repository};
use super::rules::shell_glob;
use super::rules::{Change, Dropped, Touch, before_pattern, is_in_disposable_folder};
use crate::base::error::Result;
use crate::base::files;
use crate::base::git::{Git, path_of};
use globset::GlobSet;
use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY};
use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

/// Limits on one backup of a project, since the agent is waiting.
const MAX_FILES: usize = 10_000;
const MAX_BYTES: u64 = 100 << 20;
const MAX_HASHED_BYTES: u64 = 1 << 20;

/// The git status of a file that git has no copy of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// It is tracked, and differs from `HEAD`.
    Modified,
    Untracked,
    /// Git ignores it, or there is no repository. Such a file is found only if a command names it.
    Ignored,
}

#[derive(Debug)]
pub struct Uncommitted {
    pub standing: Standing,
    /// `None` if the file was deleted.
    pub metadata: Option<Metadata>,
    /// Whether it fits the backup limits.
    pub can_be_saved: bool,
}

/// A project's uncommitted files. Paths are relative to `root`.
#[derive(Debug, Default)]
pub struct Survey {
    pub root: PathBuf,
    pub files: BTreeMap<PathBuf, Uncommitted>,
    /// The commit of the root, and of each repository within it that was looked into.
    pub heads: Vec<(PathBuf, String)>,
    /// The files and folders that git ignores entirely.
    ignored: Vec<PathBuf>,
    /// Untracked nested repositories, whose history has no other copy.
    foreign: Vec<PathBuf>,
}

/// A path that a command names, with all that is under it.
struct Target {
    change: Change,
    /// The part before any wildcard, with links followed.
    folder: PathBuf,
    pattern: Option<GlobSet>,
}

impl Survey {
    /// Surveys `root`, ignoring the `touches` under other roots.
    pub fn take(root: &Path, touches: &[&Touch]) -> Self {
        let mut survey = Self {
            root: root.to_owned(),
            ..Self::default()
        };
        // If git cannot answer, treat every file as uncommitted.
        if !is_repository(root) || survey.ask_git(Path::new("")).is_err() {
            survey.ignored.push(PathBuf::new());
        }
        let own = touches.iter().filter(|touch| touch.root == root);
        let targets: Vec<_> = own.filter_map(|touch| Target::of(touch)).collect();
        targets.iter().for_each(|target| survey.add_named(target));
        survey.share_out_room(&targets);
        survey
    }

    fn ask_git(&mut self, folder: &Path) -> Result<()> {
        let git = Git {
            root: self.root.join(folder),
        };
        let options = [
            "--branch",
            "--no-ahead-behind",
            "--no-renames",
            "--untracked-files=all",
            "--ignored=matching",
        ];
        let listing = git.run(
            &[
                &["status", "--porcelain=v2", "-z", "--ignore-submodules=none"],
                &options[..],
            ]
            .concat(),
        )?;
        for line in listing.split(|byte| *byte == 0) {
            if let Some(commit) = line
                .strip_prefix(b"# branch.oid ")
                .filter(|commit| *commit != b"(initial)")
            {
                self.heads.push((
                    folder.to_owned(),
                    String::from_utf8_lossy(commit).into_owned(),
                ));
            }
            let (standing, fields) = match line.first() {
                Some(b'1') => (Standing::Modified, 9),
                Some(b'u') => (Standing::Modified, 11),
                Some(b'?') => (Standing::Untracked, 2),
                Some(b'!') => (Standing::Ignored, 2),
                _ => continue,
            };
            let name = line
                .splitn(fields, |byte| *byte == b' ')
                .last()
                .unwrap_or_default();
            let path: PathBuf = folder.join(path_of(name)).components().collect();
            if standing == Standing::Ignored {
                self.ignored.push(path);
            } else {
                self.add(path, standing);
            }
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf, standing: Standing) {
        let place = self.root.join(&path);
        let metadata = place.symlink_metadata().ok();
        if !metadata.as_ref().is_some_and(Metadata::is_dir) {
            self.files.entry(path).or_insert(Uncommitted {
                standing,
                metadata,
                can_be_saved: false,
            });
        } else if place.join(".git").exists() && !is_linked(&place) {
            // A linked worktree has a notebook of its own.
            self.foreign
                .extend((standing == Standing::Untracked).then(|| path.clone()));
            if self.ask_git(&path).is_err() {
                self.ignored.push(path);
            }
        }
    }

    /// Adds the target's files that `git status` does not list.
    fn add_named(&mut self, target: &Target) {
        if matches!(
            target.change,
            Change::Reverts | Change::Cleans | Change::Disturbs
        ) || target.folder.has_root()
        {
            return;
        }
        let within = self
            .ignored
            .iter()
            .filter(|ignored| ignored.starts_with(&target.folder));
        let is_ignored = self
            .ignored
            .iter()
            .any(|ignored| target.folder.starts_with(ignored));
        let starts = if is_ignored {
            vec![target.folder.clone()]
        } else {
            within.cloned().collect()
        };
        let place = self.root.join(&target.folder);
        // Git can be told not to look at a file that it tracks.
        if !is_ignored
            && !self.files.contains_key(&target.folder)
            && place.is_file()
            && !is_in_index(&self.root, &place)
        {
            self.add(target.folder.clone(), Standing::Modified);
        }
        for start in starts
            .iter()
            .filter(|start| !is_in_disposable_folder(start))
        {
            let mut walk = ignore::WalkBuilder::new(self.root.join(start));
            walk.standard_filters(false)
                .filter_entry(|entry| !is_in_disposable_folder(entry.file_name().as_ref()));
            if self.root.join(start).is_symlink() {
                walk.max_depth(Some(0));
            }
            let root = self.root.clone();
            let files = walk
                .build()
                .flatten()
                .filter(|entry| entry.path_is_symlink() || !entry.path().is_dir());
            let paths =
                files.filter_map(|entry| Some(entry.path().strip_prefix(&root).ok()?.to_owned()));
            for path in paths
                .filter(|path| target.takes(path, Standing::Ignored))
                .take(MAX_FILES + 1)
            {
                self.add(path, Standing::Ignored);
            }
        }
    }

    /// Chooses the files to save within the limits: those that the command would change, then the smallest.
    fn share_out_room(&mut self, targets: &[Target]) {
        let mut files: Vec<_> = self.files.iter_mut().collect();
        files.sort_by_cached_key(|(path, file)| {
            let is_taken = targets
                .iter()
                .any(|target| target.takes(path, file.standing));
            (!is_taken, file.metadata.as_ref().map(Metadata::len))
        });
        let mut room = MAX_BYTES;
        for (path, file) in files.into_iter().take(MAX_FILES) {
            let Some(metadata) = &file.metadata else {
                continue;
            };
            let is_plain = metadata.is_file() || metadata.is_symlink();
            file.can_be_saved =
                is_plain && path.to_str().is_some() && metadata.len() <= room.min(MAX_FILE_BYTES);
            room -= if file.can_be_saved { metadata.len() } else { 0 };
        }
    }

    /// The paths that `touch` would lose and that cannot be saved. Files made after `started` are the agent's own.
    pub fn lost_by(&self, touch: &Touch, started: Option<std::time::SystemTime>) -> Vec<PathBuf> {
        let Some(target) = Target::of(touch).filter(|target| target.change.loses_contents()) else {
            return Vec::new();
        };
        if target.folder.has_root() {
            return vec![target.folder];
        }
        // A worktree's notebook cannot be reached once the worktree is gone.
        let takes_root = target.change == Change::Removes && touch.path.is_empty();
        let is_lost = |path: &Path, file: &Uncommitted| {
            let Some(metadata) = &file.metadata else {
                return false;
            };
            let is_older = files::predates(metadata, started);
            let is_unsaved =
                !file.can_be_saved && is_older && (metadata.is_file() || metadata.is_symlink());
            target.takes(path, file.standing) && (is_unsaved || takes_root)
        };
        let files = self.files.iter().filter(|(path, file)| is_lost(path, file));
        let histories = self.foreign.iter().map(|folder| folder.join(".git"));
        let histories = histories.filter(|folder| {
            target.change == Change::Removes && target.takes(folder, Standing::Untracked)
        });
        let is_older = |folder: &PathBuf| {
            let metadata = self.root.join(folder).metadata().ok();
            metadata.is_none_or(|metadata| files::predates(&metadata, started))
        };
        histories
            .filter(is_older)
            .chain(files.map(|(path, _)| path.clone()))
            .collect()
    }
}

impl Target {
    /// `None` if the path has nothing to change. `folder` is absolute if a symlink leads out of the root.
    fn of(touch: &Touch) -> Option<Self> {
        let Touch {
            change, root, path, ..
        } = touch;
        // A name such as `[id].tsx` only looks like a pattern.
        let is_there = root.join(path).symlink_metadata().is_ok();
        let written = if is_there {
            PathBuf::from(path)
        } else {
            before_pattern(Path::new(path))
        };
        let place = root.join(&written);
        let rest = Path::new(path).strip_prefix(&written).ok()?;
        // Removing a symlink does not affect its target.
        let real = match (
            *change == Change::Removes && is_there && place.is_symlink(),
            place.parent(),
        ) {
            (true, Some(parent)) => parent.canonicalize().ok()?.join(place.file_name()?),
            _ => place.canonicalize().ok()?,
        };
        if real.is_dir()
            && is_there
            && matches!(
                change,
                Change::Edits | Change::Rewrites | Change::Overwrites
            )
        {
            return None;
        }
        let folder = real
            .strip_prefix(root.canonicalize().ok()?)
            .unwrap_or(&real)
            .to_owned();
        if folder.has_root() && is_in_disposable_folder(&written) {
            return None;
        }
        let mut pattern = None;
        if written != Path::new(path) {
            let glob = Path::new(&globset::escape(&folder.to_string_lossy())).join(rest);
            pattern = shell_glob(&glob.to_string_lossy());
        }
        Some(Self {
            change: *change,
            folder,
            pattern,
        })
    }

    fn takes(&self, file: &Path, standing: Standing) -> bool {
        let matches = |pattern: &GlobSet| file.ancestors().any(|path| pattern.is_match(path));
        let is_reached = match self.change {
            Change::Reverts => standing == Standing::Modified,
            Change::Cleans => standing == Standing::Untracked,
            Change::CleansAll => standing != Standing::Modified,
            _ => true,
        };
        is_reached && file.starts_with(&self.folder) && self.pattern.as_ref().is_none_or(matches)
    }
}

/// Whether git's index has this file's hash. A large file is assumed to be there.
fn is_in_index(root: &Path, file: &Path) -> bool {
    let is_small = file
        .metadata()
        .is_ok_and(|file| file.len() <= MAX_HASHED_BYTES);
    let Some(Ok(contents)) = is_small.then(|| std::fs::read(file)) else {
        return true;
    };
    let mut id = Context::new(&SHA1_FOR_LEGACY_USE_ONLY);
    id.update(format!("blob {}\0", contents.len()).as_bytes());
    id.update(&contents);
    let repository = files::project_root(file.parent().unwrap_or(root));
    let index = std::fs::read(git_folder(repository).join("index")).unwrap_or_default();
    memchr::memmem::find(&index, id.finish().as_ref()).is_some()
}

/// Whether some of these commits are on no other branch, tag or remote.
pub fn has_no_other_copy(dropped: &Dropped, folder: &Path) -> bool {
    let git = Git {
        root: folder.to_owned(),
    };
    let listing = match dropped {
        Dropped::Branch(name) => {
            let (branch, excluded) = (format!("refs/heads/{name}"), format!("--exclude={name}"));
            git.run(&[
                "rev-list",
                "-1",
                "--ignore-missing",
                &branch,
                "--not",
                &excluded,
                "--branches",
                "--remotes",
                "--tags",
                "--",
            ])
        }
        Dropped::OneStash | Dropped::EveryStash => git.run(&["for-each-ref", "refs/stash"]),
    };
    // If git cannot answer, assume that there is no other copy.
    listing.map_or(is_repository(files::project_root(folder)), |listing| {
        !listing.is_empty()
    })
}
