//! Renders the report of `jev review`, with one module for each format.

mod entry;
pub mod github;
pub mod gitlab;
pub mod history;
pub mod json;
pub mod sarif;
pub mod table;

use super::{Reason, Report, Status};
use crate::base::words;
use entry::Level;

/// How many left-out files of one kind are named in the terminal.
pub const FEW: usize = 5;

/// What was found, in one sentence.
pub fn tally(report: &Report) -> String {
    let open = |level| {
        report
            .open()
            .filter(|finding| Level::of(finding) == level)
            .count()
    };
    let with_status = |wanted: fn(&Status) -> bool| {
        report
            .findings
            .iter()
            .filter(|finding| wanted(&finding.status))
            .count()
    };
    let mut parts = vec![words::count(open(Level::Error), "error")];
    if open(Level::Warning) > 0 {
        parts.push(words::count(open(Level::Warning), "warning"));
    }
    let others = [
        (open(Level::Unsure), "unsure"),
        (
            with_status(|status| *status == Status::Existing),
            "existing",
        ),
        (
            with_status(|status| *status == Status::Accepted),
            "accepted",
        ),
        (
            with_status(|status| matches!(status, Status::Dismissed(_))),
            "dismissed",
        ),
        (report.unjudged.len(), "not judged"),
    ];
    for (count, label) in others {
        if count > 0 {
            parts.push(format!("{count} {label}"));
        }
    }
    let (hunks, files) = (
        words::count(report.hunks, "hunk"),
        words::count(report.files.len(), "file"),
    );
    format!("{hunks} in {files}: {}", parts.join(", "))
}

/// One sentence on the left-out files. Lock, minified and binary files and submodules are named.
pub fn left_out(report: &Report, most_named: usize) -> Option<String> {
    let mut parts = Vec::new();
    for (reason, paths) in report.left_out_by_reason() {
        let count = |noun| words::count(paths.len(), noun);
        let more = if paths.len() > most_named {
            ", …"
        } else {
            ""
        };
        let names = paths[..paths.len().min(most_named)].join(", ");
        let named = |noun| format!("{} ({names}{more})", count(noun));
        parts.push(match reason {
            Reason::LockFile => named("lock file"),
            Reason::Minified => named("minified file"),
            Reason::Binary => named("binary file"),
            Reason::Submodule => named("submodule"),
            Reason::Excluded => count("excluded file"),
            Reason::NoRule => count("file") + " under no rule",
            Reason::GateFile => count("file") + " of the gate",
            Reason::NoChangedLines => count("file") + " with no changed lines",
        });
    }
    if parts.is_empty() {
        return None;
    }
    Some(format!("left out: {}", parts.join(", ")))
}
