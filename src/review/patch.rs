//! A change that is given as a patch.
//!
//! Someone else made it, so it may lack what git would have shown. A file whose content it withholds is unjudged.

use super::change::{self, Change};
use super::content;
use super::hunk::{self, Hunk, Kind, Line};
use super::patch_names::{Checkout, is_applied, make_relative};
use super::report::Reason;
use crate::error::{Error, Result};
use crate::records::Source;
use crate::records::diff::{self, LineKind, PassedOver};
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
    let checkout = Checkout::at(root, &hunks);
    for file in hunks.chunk_by(|a, b| (&a.old_path, &a.new_path) == (&b.old_path, &b.new_path)) {
        let path = file[0].path();
        if change.rules.select(path) == Err(Reason::NoRule)
            && let Some(checkout) = &checkout
            && checkout.is_misnamed(file, change.rules)
        {
            change.cannot_judge(path, misnamed());
        } else {
            add_file(change, file, root);
        }
    }
    Ok(())
}

fn add_file(change: &mut Change, file: &[diff::Hunk], root: &Path) {
    let path = file[0].path();
    if let Some(old_path) = &file[0].old_path
        && !change.treats_alike(old_path, path)
    {
        return change.cannot_judge(path, hidden_by_rename(old_path));
    }
    let lines = || file.iter().flat_map(|hunk| &hunk.lines);
    if change.rules.may_be_minified(path) {
        let bytes = lines().map(|line| line.text.len()).sum();
        let on_side = |kind| lines().filter(|line| line.kind != kind).count();
        if content::has_minified_shape(
            bytes,
            on_side(LineKind::Added).max(on_side(LineKind::Removed)),
        ) {
            return change.leave_out(path, Reason::Minified);
        }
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
    change.add_hunks(path, hunks);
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
    let line = |line: &diff::HunkLine| {
        let kind = match line.kind {
            LineKind::Context => Kind::Context,
            LineKind::Added => Kind::Added,
            LineKind::Removed => Kind::Removed,
        };
        Line::new(kind, line.new, &line.text)
    };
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
        diff::Reason::Binary if content::has_source_name(path) && change.rules.applies_to(path) => {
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
        "it was {old_path}, where other rules apply, and the patch does not show all of it"
    ))
    .hint("make the patch with `git diff --no-renames`, or use --base")
}

fn misnamed() -> Error {
    Error::input("no rule applies to this name, and it does not seem to be the file's path in this repository")
        .hint("make the patch with `git diff --no-relative --src-prefix=a/ --dst-prefix=b/`, or use --base")
}
