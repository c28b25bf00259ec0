//! The project's files that a command would change, and of whose present contents git has no copy.

use super::project::git_folder;
use super::rules::{Change, Step, before_pattern, has_disposable_name};
use crate::base::files;
use crate::jobs::review::Git;
use globset::{GlobBuilder, GlobMatcher};
use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The search ends here, since the agent is waiting.
pub const MAX_FILES: usize = 2000;
/// Of the files whose names say that they can be made again, so that they cannot crowd out the rest.
const MAX_SPARE_FILES: usize = 200;
const MAX_HASHED_BYTES: u64 = 1 << 20;

pub struct Uncopied {
    /// From the project's root.
    pub path: String,
    pub bytes: u64,
    pub created: Option<SystemTime>,
}

/// A path that a step changes, with all that is under it.
struct Target {
    change: Change,
    /// The part before any wildcard.
    folder: PathBuf,
    pattern: Option<GlobMatcher>,
}

/// How git regards a file that it has no copy of.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Modified,
    Untracked,
    Ignored,
    /// There is no repository, or git cannot read it.
    Unknown,
}

/// Ignored files are left out if their names say that they can be made again.
pub fn files<'a>(project: &Path, steps: impl Iterator<Item = &'a Step>) -> Vec<Uncopied> {
    let mut targets: Vec<_> = steps.filter_map(|step| Target::of(step, project)).collect();
    targets.retain(|target| target.pattern.is_some() || !is_in_index(project, &target.folder));
    let (mut found, mut spare) = (Vec::new(), 0);
    for (root, standing) in roots(project, &targets) {
        let is_made_again = move |path: &Path| {
            matches!(standing, Standing::Ignored | Standing::Unknown) && has_disposable_name(path)
        };
        let start = project.to_owned();
        let mut walk = ignore::WalkBuilder::new(project.join(&root));
        walk.standard_filters(false).sort_by_file_name(Ord::cmp);
        walk.filter_entry(move |entry| {
            !entry.path().strip_prefix(&start).is_ok_and(&is_made_again)
        });
        // What a link leads to is not changed by its removal.
        if standing == Standing::Ignored && is_made_again(&root) || project.join(&root).is_symlink()
        {
            continue;
        }
        for entry in walk.build().flatten() {
            let (Ok(path), Ok(metadata)) = (entry.path().strip_prefix(project), entry.metadata())
            else {
                continue;
            };
            if metadata.is_file() && targets.iter().any(|target| target.takes(path, standing)) {
                let is_spare = has_disposable_name(path);
                spare += usize::from(is_spare);
                if is_spare && spare > MAX_SPARE_FILES {
                    continue;
                }
                let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
                found.push(Uncopied {
                    path: names.join("/"),
                    bytes: metadata.len(),
                    created: metadata.created().ok(),
                });
            }
            if found.len() > MAX_FILES {
                return found;
            }
        }
    }
    found.sort_by(|left, right| left.path.cmp(&right.path));
    found.dedup_by(|left, right| left.path == right.path);
    found
}

impl Target {
    /// Nothing if the step loses no contents, or there is nothing there.
    fn of(step: &Step, project: &Path) -> Option<Self> {
        let Step::Change(change, path) = step else {
            return None;
        };
        let glob = || {
            GlobBuilder::new(path)
                .literal_separator(true)
                .build()
                .ok()
                .map(|glob| glob.compile_matcher())
        };
        // A name such as `[id].tsx` only looks like a pattern.
        let folder = if project.join(path).exists() {
            path.into()
        } else {
            before_pattern(Path::new(path))
        };
        let pattern = if folder == Path::new(path) {
            None
        } else {
            Some(glob()?)
        };
        let is_folder = project.join(&folder).metadata().ok()?.is_dir();
        let loses_nothing = match change {
            Change::Disturbs => true,
            Change::Edits | Change::Overwrites => is_folder && pattern.is_none(),
            Change::Removes | Change::Replaces | Change::Reverts => false,
        };
        (!loses_nothing).then_some(Self {
            change: *change,
            folder,
            pattern,
        })
    }

    fn takes(&self, file: &Path, standing: Standing) -> bool {
        let matches = |pattern: &GlobMatcher| file.ancestors().any(|path| pattern.is_match(path));
        let is_named = file.starts_with(&self.folder) && self.pattern.as_ref().is_none_or(matches);
        is_named && (self.change != Change::Reverts || standing == Standing::Modified)
    }
}

/// The files and folders within the targets that git has no copy of. If git cannot say, that is all of them.
fn roots(project: &Path, targets: &[Target]) -> Vec<(PathBuf, Standing)> {
    if targets.is_empty() {
        return Vec::new();
    }
    let folders = targets.iter().map(|target| target.folder.clone());
    let root = files::project_root(project);
    let prefix = project.strip_prefix(root).unwrap_or(Path::new(""));
    let paths: Vec<_> = folders
        .clone()
        .map(|folder| Path::new(".").join(folder).to_string_lossy().into_owned())
        .collect();
    let mut arguments = vec![
        "status",
        "--porcelain",
        "-z",
        "--no-renames",
        "--untracked-files=all",
        "--ignored=matching",
        "--",
    ];
    arguments.extend(paths.iter().map(String::as_str));
    let git = Git {
        root: project.to_owned(),
    };
    let Ok(listing) = git.run(&arguments) else {
        return folders.map(|folder| (folder, Standing::Unknown)).collect();
    };
    let mut roots = Vec::new();
    for line in String::from_utf8_lossy(&listing).split('\0') {
        let standing = match line.as_bytes() {
            [b'?', ..] => Standing::Untracked,
            [b'!', ..] => Standing::Ignored,
            [_, b'M' | b'T' | b'U' | b'A', ..] => Standing::Modified,
            _ => continue,
        };
        let Some(Ok(path)) = line
            .get(3..)
            .map(|path| Path::new(path).strip_prefix(prefix))
        else {
            continue;
        };
        // Git names a whole folder that it ignores, even where only a part of it was asked about.
        let within: Vec<_> = folders
            .clone()
            .filter(|folder| folder.starts_with(path))
            .collect();
        let places = if within.is_empty() {
            vec![path.to_owned()]
        } else {
            within
        };
        roots.extend(places.into_iter().map(|place| (place, standing)));
    }
    roots
}

/// Whether git's index names these very contents. It spares most edits the start of git, which would double their time.
fn is_in_index(project: &Path, path: &Path) -> bool {
    let file = project.join(path);
    let is_small = file
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() <= MAX_HASHED_BYTES);
    let Some(Ok(contents)) = is_small.then(|| std::fs::read(file)) else {
        return false;
    };
    let mut id = Context::new(&SHA1_FOR_LEGACY_USE_ONLY);
    id.update(format!("blob {}\0", contents.len()).as_bytes());
    id.update(&contents);
    let index =
        std::fs::read(git_folder(files::project_root(project)).join("index")).unwrap_or_default();
    memchr::memmem::find(&index, id.finish().as_ref()).is_some()
}
