//! Matches the names in a patch with the repository's.
//!
//! A patch may name its files from another folder, or with a prefix of its own. They would then fall under no rule, and
//! the review would pass without having read them.

use super::change::text_on_disk;
use super::git::Git;
use super::listing;
use super::rules::{Rules, Shelf};
use crate::records::diff::{Hunk, HunkLine, LineKind};
use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::Path;

/// Makes an absolute path under `root` start from there. Any other name stays as it is.
pub fn make_relative(name: &mut String, root: &Path) {
    let path = Path::new(name);
    if path.is_absolute()
        && let Some(relative) = Shelf::name_in(root, path)
    {
        *name = relative;
    }
}

/// Whether a file's text has each line that its hunks leave, in its place.
pub fn is_applied(file: &[Hunk], text: &str) -> bool {
    let on_disk: Vec<_> = text.lines().collect();
    let is_in_place = |line: &HunkLine| {
        let index = (line.new as usize).saturating_sub(1);
        on_disk
            .get(index)
            .is_some_and(|text| text.trim() == line.text.trim())
    };
    let lines = file.iter().flat_map(|hunk| &hunk.lines);
    lines
        .filter(|line| line.kind != LineKind::Removed)
        .all(is_in_place)
}

/// The repository that a patch is reviewed in.
pub struct Checkout<'a> {
    root: &'a Path,
    /// Names that the patch itself adds or deletes. A series of commits may modify such a file too.
    transient: HashSet<&'a str>,
    /// git is asked only about a file that is not on disk, as in a sparse checkout.
    tracked: OnceCell<HashSet<String>>,
}

impl<'a> Checkout<'a> {
    /// Nothing if `root` is not a repository.
    pub fn at(root: &'a Path, patch: &'a [Hunk]) -> Option<Self> {
        if !root.join(".git").exists() {
            return None;
        }
        let comes_or_goes = |hunk: &&Hunk| hunk.old_path.is_none() || hunk.new_path.is_none();
        Some(Self {
            root,
            transient: patch.iter().filter(comes_or_goes).map(Hunk::path).collect(),
            tracked: OnceCell::new(),
        })
    }

    /// Whether the name in a file's hunks is plainly not the one that it has here.
    pub fn is_misnamed(&self, file: &[Hunk], rules: &Rules) -> bool {
        let Some(name) = &file[0].new_path else {
            return false;
        };
        if let Some(old_name) = &file[0].old_path
            && !self.has(name)
            && !self.has(old_name)
        {
            return true;
        }
        // A new file need not be here, but its text under another name gives the mistake away.
        let has_text = |name: &str| match text_on_disk(self.root, name) {
            Ok(Some(text)) => is_applied(file, &text),
            _ => false,
        };
        let mut others = self.other_readings(name);
        others.any(|other| rules.applies_to(&other) && has_text(&other)) && !has_text(name)
    }

    fn has(&self, name: &str) -> bool {
        let Some(name) = Shelf::beside("", name) else {
            return false;
        };
        let is_on_disk = self.root.join(&name).symlink_metadata().is_ok();
        is_on_disk || self.transient.contains(name.as_str()) || self.tracked().contains(&name)
    }

    /// If git cannot say, no file is vouched for.
    fn tracked(&self) -> &HashSet<String> {
        self.tracked.get_or_init(|| {
            let paths = Git::find(self.root).and_then(|git| listing::tracked_paths(&git));
            paths.into_iter().flatten().collect()
        })
    }

    /// The name as read from the working folder, from the top of the file system, and without a prefix.
    fn other_readings(&self, name: &str) -> impl Iterator<Item = String> {
        let from_here = Shelf::name_in(self.root, Path::new(name));
        let from_top = Shelf::name_in(self.root, &Path::new("/").join(name));
        let without_prefix = name.split_once('/').map(|(_, rest)| rest.to_owned());
        [from_here, from_top, without_prefix].into_iter().flatten()
    }
}
