//! A change that is given as a patch.
//!
//! Someone else made it, so it may lack what git would have shown. A file whose content it withholds is unjudged.

use super::change::Change;
use super::content;
use super::hunk::{self, Hunk, Kind, Line};
use super::report::Reason;
use crate::error::{Error, Result};
use crate::records::Source;
use crate::records::diff::{self, LineKind, PassedOver};
use std::path::Path;

/// Adds the patch in a file, or on stdin if the path is `-`.
pub fn add(change: &mut Change, path: &Path) -> Result<()> {
    let file = if path == Path::new("-") {
        None
    } else {
        Some(path)
    };
    let mut hunks = Vec::new();
    for item in diff::whole_changes(Source::open(file, None)?) {
        match item? {
            diff::Change::Hunk(hunk) => hunks.push(hunk),
            diff::Change::PassedOver(file) => add_passed_over(change, &file),
        }
    }
    for file in hunks.chunk_by(|a, b| (&a.old_path, &a.new_path) == (&b.old_path, &b.new_path)) {
        add_file(change, file);
    }
    Ok(())
}

fn add_file(change: &mut Change, file: &[diff::Hunk]) {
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
    let mut hunks: Vec<_> = file.iter().map(converted).collect();
    let kept = lines().filter(|line| line.kind != LineKind::Removed);
    hunk::count_copies(&mut hunks, kept.map(|line| line.text.as_str()));
    change.add_hunks(path, hunks);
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
