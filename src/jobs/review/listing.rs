//! Which files a review covers, and where their old and new contents are.

use crate::base::error::{Error, Result};
use crate::base::git::{self, Git};
use std::collections::BTreeMap;
use std::path::PathBuf;

const SUBMODULE_MODE: &str = "160000";
/// Sets every option that affects the listing, so that git config cannot.
const RAW_DIFF: [&str; 6] = [
    "--raw",
    "-z",
    "--no-abbrev",
    "--find-renames",
    "-l2000",
    "--ignore-submodules=dirty",
];

/// Where the content of one version of a file is.
#[derive(Clone, Debug)]
pub enum Stored {
    Blob(String),
    /// In the working tree, at this path from the root.
    Disk(PathBuf),
    Submodule,
}

#[derive(Clone, Debug)]
pub struct Version {
    pub path: String,
    pub stored: Stored,
}

/// A file before and after. An added file has no `old`, and a deleted one no `new`.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub old: Option<Version>,
    pub new: Option<Version>,
    /// During a merge, the file in each of the other parents.
    pub theirs: Vec<Option<Version>>,
}

impl Version {
    /// From git's mode and object id. A mode of zeros is no file, and an id of zeros a file on disk.
    fn listed(path: &[u8], mode: &str, id: &str) -> Option<Self> {
        let is_zero = |digits: &str| digits.bytes().all(|digit| digit == b'0');
        let stored = match mode {
            _ if is_zero(mode) => return None,
            SUBMODULE_MODE => Stored::Submodule,
            _ if is_zero(id) => return Some(Self::on_disk(path)),
            _ => Stored::Blob(id.to_owned()),
        };
        let path = String::from_utf8_lossy(path).into_owned();
        Some(Self { path, stored })
    }

    fn on_disk(path: &[u8]) -> Self {
        Self {
            path: String::from_utf8_lossy(path).into_owned(),
            stored: Stored::Disk(git::path_of(path)),
        }
    }
}

impl Entry {
    /// The new path, or the old one of a deleted file.
    pub fn path(&self) -> &str {
        let version = self.new.as_ref().or(self.old.as_ref());
        version.map_or("", |version| &version.path)
    }

    pub fn added(new: Version) -> Self {
        Self {
            new: Some(new),
            ..Self::default()
        }
    }
}

/// What changed from one commit or tree to another.
pub fn between(git: &Git, old: &str, new: &str) -> Result<Vec<Entry>> {
    raw_diff(git, &["diff-tree", "-r"], &[old, new])
}

/// What the next commit would change.
pub fn staged(git: &Git) -> Result<Vec<Entry>> {
    against_all_parents(git, |parent| {
        raw_diff(git, &["diff-index", "--cached"], &[parent])
    })
}

/// How the working tree differs from the last commit, with the new files that git does not ignore.
pub fn uncommitted(git: &Git) -> Result<Vec<Entry>> {
    against_all_parents(git, |parent| on_disk_against(git, parent))
}

/// The changes since the last commit. During a merge, skips files that match another parent.
fn against_all_parents(git: &Git, list: impl Fn(&str) -> Result<Vec<Entry>>) -> Result<Vec<Entry>> {
    let mut entries = list(&head_or_nothing(git)?)?;
    for parent in git.merge_heads()? {
        let by_path = |entry: Entry| (entry.path().to_owned(), entry.old);
        let mut theirs: BTreeMap<_, _> = list(&parent)?.into_iter().map(by_path).collect();
        entries.retain_mut(|entry| {
            let differing = theirs.remove(entry.path());
            entry.theirs.extend(differing.clone());
            differing.is_some()
        });
    }
    Ok(entries)
}

fn on_disk_against(git: &Git, parent: &str) -> Result<Vec<Entry>> {
    let mut entries = BTreeMap::new();
    for entry in raw_diff(git, &["diff-index"], &[parent])? {
        entries.insert(entry.path().to_owned(), entry);
    }
    for file in tracked(git)? {
        if let (true, Some(on_disk)) = (file.is_unwatched, file.on_disk(git)) {
            let unchanged = Entry {
                old: Some(file.indexed),
                ..Entry::default()
            };
            let entry = entries.entry(on_disk.path.clone()).or_insert(unchanged);
            entry.new = Some(on_disk);
        }
    }
    for version in untracked(git)? {
        let entry = entries.entry(version.path.clone()).or_default();
        entry.new = Some(version);
    }
    Ok(entries.into_values().collect())
}

/// Every file of the working tree that git does not ignore, as if it were new.
pub fn whole_tree(git: &Git) -> Result<Vec<Entry>> {
    let mut versions = untracked(git)?;
    for file in tracked(git)? {
        match file.on_disk(git) {
            Some(version) => versions.push(version),
            // Left out of a sparse checkout, or a submodule; not deleted.
            None if file.is_unwatched || file.is_submodule() => versions.push(file.indexed),
            None => {}
        }
    }
    versions.sort_by(|left, right| left.path.cmp(&right.path));
    // A file in conflict is listed once for each side.
    versions.dedup_by(|left, right| left.path == right.path);
    Ok(versions.into_iter().map(Entry::added).collect())
}

/// The paths in git's index.
pub fn tracked_paths(git: &Git) -> Result<Vec<String>> {
    Ok(tracked(git)?
        .into_iter()
        .map(|file| file.indexed.path)
        .collect())
}

fn head_or_nothing(git: &Git) -> Result<String> {
    git.head()?.map_or_else(|| git.empty_tree(), Ok)
}

fn items(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    let items = listing.split(|byte| *byte == 0);
    items.filter(|item| !item.is_empty())
}

fn not_understood() -> Error {
    Error::input("git listed the files in a form that jev does not know")
        .hint("use git 2.30 or later")
}

/// Reads items of `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, each followed by a path, or by two for a rename.
fn raw_diff(git: &Git, command: &[&str], sides: &[&str]) -> Result<Vec<Entry>> {
    let listing = git.run(&[command, &RAW_DIFF, sides, &["--"]].concat())?;
    let mut items = items(&listing);
    let mut entries = Vec::new();
    while let Some(header) = items.next() {
        let header = String::from_utf8_lossy(header);
        let fields: Vec<_> = header.trim_start_matches(':').split(' ').collect();
        let [old_mode, new_mode, old_id, new_id, status] = fields[..] else {
            return Err(not_understood());
        };
        let old_path = items.next().ok_or_else(not_understood)?;
        let new_path = if status.starts_with(['R', 'C']) {
            items.next().ok_or_else(not_understood)?
        } else {
            old_path
        };
        if status == "U" {
            let path = String::from_utf8_lossy(old_path);
            return Err(Error::input(format!("{path} has a merge conflict"))
                .hint("resolve it, and `git add` the file"));
        }
        entries.push(Entry {
            old: Version::listed(old_path, old_mode, old_id),
            new: Version::listed(new_path, new_mode, new_id),
            theirs: Vec::new(),
        });
    }
    Ok(entries)
}

/// A file in git's index.
struct Tracked {
    indexed: Version,
    path: Vec<u8>,
    /// Git has been told not to look for changes in it, as by `--assume-unchanged` or `core.ignoreStat`.
    is_unwatched: bool,
}

impl Tracked {
    fn is_submodule(&self) -> bool {
        matches!(self.indexed.stored, Stored::Submodule)
    }

    fn on_disk(&self, git: &Git) -> Option<Version> {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        let is_there = match git.root.join(git::path_of(&self.path)).symlink_metadata() {
            Ok(metadata) => !metadata.is_dir(),
            // Any other failure is reported when the file is read.
            Err(cause) => !matches!(cause.kind(), NotFound | NotADirectory),
        };
        is_there.then(|| Version::on_disk(&self.path))
    }
}

/// Reads items of `TAG MODE ID STAGE`, a tab and a path.
fn tracked(git: &Git) -> Result<Vec<Tracked>> {
    let listing = git.run(&["ls-files", "-z", "-v", "--stage"])?;
    let mut files = Vec::new();
    for item in items(&listing) {
        let mut halves = item.splitn(2, |byte| *byte == b'\t');
        let header = String::from_utf8_lossy(halves.next().unwrap_or_default());
        let path = halves.next().ok_or_else(not_understood)?;
        let [tag, mode, id, _] = header.split(' ').collect::<Vec<_>>()[..] else {
            return Err(not_understood());
        };
        files.push(Tracked {
            indexed: Version::listed(path, mode, id).ok_or_else(not_understood)?,
            path: path.to_owned(),
            is_unwatched: !matches!(tag, "H" | "M"),
        });
    }
    Ok(files)
}

fn untracked(git: &Git) -> Result<Vec<Version>> {
    let listing = git.run(&["ls-files", "-z", "--others", "--exclude-standard"])?;
    let version = |path: &[u8]| match path.strip_suffix(b"/") {
        // Only another repository is listed as a folder.
        Some(folder) => Version {
            stored: Stored::Submodule,
            ..Version::on_disk(folder)
        },
        None => Version::on_disk(path),
    };
    Ok(items(&listing).map(version).collect())
}
