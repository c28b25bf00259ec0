//! A change that is given as a patch.
//!
//! Someone else made it, so it may lack what git would have shown. A file whose content it withholds is unjudged.

use super::change::{self, Change};
use super::hunk::{self, Hunk, Line};
use super::report::Reason;
use super::rules::RulesSource;
use super::{filter, listing, marker, text};
use crate::base::error::{Error, Result};
use crate::base::git::Git;
use crate::data::records::diff::{self, LineKind, PassedOver};
use crate::data::records::{Source, file_kind};
use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

/// Adds the patch in a file, or on stdin if the path is `-`. The names in it start from `root`.
pub fn add(change: &mut Change, path: &Path, root: &Path) -> Result<()> {
    let file = if path == Path::new("-") {
        None
    } else {
        Some(path)
    };
    let mut hunks = Vec::new();
    for item in diff::whole_changes(Source::open(file, None)?) {
        match item? {
            diff::Change::Hunk(mut hunk) => {
                for name in hunk.old_path.iter_mut().chain(&mut hunk.new_path) {
                    make_relative(name, root);
                }
                hunks.push(hunk);
            }
            diff::Change::PassedOver(mut file) => {
                for name in file.old_path.iter_mut().chain([&mut file.path]) {
                    make_relative(name, root);
                }
                add_passed_over(change, &file);
            }
        }
    }
    let git = root
        .join(".git")
        .exists()
        .then(|| Git::find(root))
        .transpose()?;
    let tracked: Option<HashSet<_>> = git
        .as_ref()
        .map(listing::tracked_paths)
        .transpose()?
        .map(HashSet::from_iter);
    // A series of commits may add a file and then modify it.
    let added: HashSet<_> = hunks
        .iter()
        .filter(|hunk| hunk.old_path.is_none())
        .map(diff::Hunk::path)
        .collect();
    for file in hunks.chunk_by(|a, b| (&a.old_path, &a.new_path) == (&b.old_path, &b.new_path)) {
        let diff::Hunk {
            old_path, new_path, ..
        } = &file[0];
        let path = file[0].path();
        change
            .vacated
            .extend(old_path.clone().filter(|_| old_path != new_path));
        let is_misnamed = || {
            tracked
                .as_ref()
                .is_some_and(|tracked| !is_here(file, &added, tracked, root))
        };
        match (change.rules.select(path), &git) {
            // Under its true name, a rule might apply.
            (Err(Reason::NoRule), _) if is_misnamed() => change.cannot_judge(path, misnamed()),
            (Ok(_), Some(git)) if is_encrypted(git, path)? => {
                change.cannot_judge(path, filter::encrypted())
            }
            _ => add_file(change, file, root),
        }
    }
    Ok(())
}

/// Whether the patch names a file as this repository does. One made in a subfolder, or with other prefixes, does not.
fn is_here(
    file: &[diff::Hunk],
    added: &HashSet<&str>,
    tracked: &HashSet<String>,
    root: &Path,
) -> bool {
    let name = file[0].path();
    let Some(path) = RulesSource::beside("", name).map(|name| root.join(name)) else {
        return false;
    };
    let ending = format!("/{name}");
    if tracked.iter().any(|other| other.ends_with(&ending)) {
        // A tracked path ends in this name, so compare the text to tell them apart.
        let text = change::text_on_disk(root, name).ok().flatten();
        let fits = |text: String| is_applied(file, &text) || can_be_applied(file, &text);
        return text.is_some_and(fits);
    }
    let comes_or_goes = added.contains(name) || file[0].new_path.is_none();
    let was_tracked = file[0]
        .old_path
        .as_ref()
        .is_some_and(|old| tracked.contains(old));

    path.symlink_metadata().is_ok()
        || was_tracked
        || (comes_or_goes && path.parent().is_some_and(Path::is_dir))
}

/// Makes an absolute path under `root` relative to it. Other names are unchanged.
fn make_relative(name: &mut String, root: &Path) {
    let path = Path::new(name);
    if path.is_absolute()
        && let Some(relative) = RulesSource::name_in(root, path)
    {
        *name = relative;
    }
}

/// Whether git stores the file encrypted. `git diff` still shows its plain text.
fn is_encrypted(git: &Git, path: &str) -> Result<bool> {
    let Some(name) = RulesSource::beside("", path) else {
        return Ok(false);
    };
    if filter::filtered(git, &[&name])?.is_empty() {
        return Ok(false);
    }
    // What is not on disk cannot be checked, and is not sent.
    let stored = filter::stored_form(git, Path::new(&name));
    Ok(stored.map_or(true, |stored| {
        text::is_ciphertext(&stored) || text::is_opaque(&stored)
    }))
}

fn add_file(change: &mut Change, file: &[diff::Hunk], root: &Path) {
    let path = file[0].path();
    if let Some(old_path) = &file[0].old_path
        && !change.treats_alike(old_path, path)
    {
        return change.cannot_judge(path, hidden_by_rename(old_path));
    }
    let lines = || file.iter().flat_map(|hunk| &hunk.lines);
    let side = |absent| {
        lines()
            .filter(move |line| line.kind != absent)
            .map(|line| line.text.as_str())
    };
    let is_minified =
        |absent| side(absent).next().is_none() || file_kind::is_minified(side(absent));
    if change.rules.may_be_minified(path)
        && is_minified(LineKind::Added)
        && is_minified(LineKind::Removed)
    {
        return change.leave_out(path, Reason::Minified);
    }
    if let Err(reason) = change.rules.select(path) {
        return change.leave_out(path, reason);
    }
    let on_disk = match change::text_on_disk(root, path) {
        Ok(text) => text,
        Err(error) => return change.cannot_judge(path, error),
    };
    let mut hunks: Vec<_> = file.iter().map(converted).collect();
    let new_lines = lines_after(file, on_disk.as_deref());
    hunk::count_copies(&mut hunks, new_lines.into_iter());
    let mut has_pictures = false;
    for line in hunks.iter_mut().flat_map(|hunk| &mut hunk.lines) {
        if let Cow::Owned(text) = text::without_pictures(path, &line.text) {
            has_pictures = true;
            line.text = text;
        }
    }
    if has_pictures {
        change.note_pictures(path);
    }
    let applied = on_disk.as_deref().filter(|text| is_applied(file, text));
    marker::find_quoted(path, &mut hunks, applied);
    let shown = || {
        lines()
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
            .join("\n")
    };
    change.add_hunks(path, hunks, &on_disk.unwrap_or_else(shown));
}

/// Whether `text` matches the new side of the hunks.
fn is_applied(file: &[diff::Hunk], text: &str) -> bool {
    has_side(file, text, LineKind::Removed, |line| line.new)
}

/// Whether `text` matches the old side of the hunks.
fn can_be_applied(file: &[diff::Hunk], text: &str) -> bool {
    file[0].old_path.is_some() && has_side(file, text, LineKind::Added, |line| line.old)
}

fn has_side(
    file: &[diff::Hunk],
    text: &str,
    absent: LineKind,
    number: fn(&diff::HunkLine) -> u64,
) -> bool {
    let on_disk: Vec<_> = text.lines().collect();
    let is_in_place = |line: &diff::HunkLine| {
        let index = (number(line) as usize).saturating_sub(1);
        on_disk
            .get(index)
            .is_some_and(|text| text.trim() == line.text.trim())
    };
    let lines = file.iter().flat_map(|hunk| &hunk.lines);
    lines.filter(|line| line.kind != absent).all(is_in_place)
}

/// Every line that a file may hold after the patch, in no order.
///
/// The patch alone would make a new copy of a line in the baseline look like the only one.
fn lines_after<'a>(file: &'a [diff::Hunk], on_disk: Option<&'a str>) -> Vec<&'a str> {
    let lines = file.iter().flat_map(|hunk| &hunk.lines);
    let shown: Vec<_> = lines
        .filter(|line| line.kind != LineKind::Removed)
        .collect();
    let Some(on_disk) = on_disk else {
        return shown.iter().map(|line| line.text.as_str()).collect();
    };

    let mut all: Vec<_> = on_disk.lines().collect();
    if !is_applied(file, on_disk) {
        let added = shown.iter().filter(|line| line.kind == LineKind::Added);
        all.extend(added.map(|line| line.text.as_str()));
    }
    all
}

fn converted(hunk: &diff::Hunk) -> Hunk {
    let line = |line: &diff::HunkLine| Line::new(line.kind, line.new, &line.text);
    Hunk::new(
        hunk.path().into(),
        hunk.heading(),
        hunk.lines.iter().map(line).collect(),
    )
}

fn add_passed_over(change: &mut Change, file: &PassedOver) {
    let path = &file.path;
    if let Some(old_path) = &file.old_path
        && !change.treats_alike(old_path, path)
    {
        return change.cannot_judge(path, hidden_by_rename(old_path));
    }
    match file.reason {
        diff::Reason::Binary if file.hides_text() && change.rules.applies_to(path) => {
            let error = Error::input("the patch calls it binary, and does not show its text");
            change.cannot_judge(
                path,
                error.hint("make the patch with `git diff --text`, or use --base"),
            );
        }
        diff::Reason::Binary => change.leave_out(path, Reason::Binary),
        diff::Reason::Submodule => change.leave_out(path, Reason::Submodule),
        diff::Reason::Rename | diff::Reason::Mode | diff::Reason::Empty => {
            change.leave_out(path, Reason::NoChangedLines);
        }
        // Text about the change, and no part of it.
        diff::Reason::QuotedHunk | diff::Reason::Description => {}
    }
}

fn hidden_by_rename(old_path: &str) -> Error {
    Error::input(format!(
        "it was renamed from {old_path}, where other rules apply, and the patch does not show all of it"
    ))
    .hint("make the patch with `git diff --no-renames`, or use --base")
}

fn misnamed() -> Error {
    Error::input("no rule applies to this name, and the repository has no such file")
        .hint("make the patch with `git diff --no-relative --src-prefix=a/ --dst-prefix=b/`, name it under `exclude`, or use --base")
}
