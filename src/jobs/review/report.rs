//! What a review found. Every format is rendered from these types.

use super::hunk::{self, Line};
use super::marker::Marker;
use crate::base::error::Error;
use crate::question::file::Severity;
use crate::question::gate::Verdict;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

const EXCERPT_LINES: usize = 6;

/// Whether a finding counts against the change, and if not, why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Open,
    /// Its lines were only moved or indented.
    Existing,
    /// It is in the baseline.
    Accepted,
    Dismissed(Arc<Marker>),
}

/// A rule that is, or may be, broken at some lines.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: String,
    /// The rule in its own words.
    pub message: String,
    pub severity: Severity,
    /// `Fail` or `Unsure`.
    pub verdict: Verdict,
    /// The probability of yes, if one yes/no question decided the verdict.
    pub probability: Option<f64>,
    pub status: Status,
    pub path: String,
    /// The changed lines at fault.
    pub lines: Vec<Line>,
    /// Unique in its report, and the same when lines shift.
    pub fingerprint: String,
}

/// A part of the change that has no answer. It is never a pass.
#[derive(Clone, Debug)]
pub struct Unjudged {
    pub path: String,
    pub line: u64,
    pub error: Error,
}

/// Why a changed file was not judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    LockFile,
    Minified,
    Binary,
    Submodule,
    Excluded,
    NoRule,
    /// The rules, or a file that they draw on. Their examples break the rules on purpose.
    GateFile,
    /// Empty, or changed only in its name, mode or line endings.
    NoChangedLines,
}

#[derive(Clone, Debug)]
pub struct LeftOut {
    pub path: String,
    pub reason: Reason,
}

/// Something that the person who approves the change should see, though it breaks no rule.
#[derive(Clone, Debug)]
pub struct Notice {
    pub kind: NoticeKind,
    pub path: String,
    pub line: u64,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// The change adds a `jev:ignore` marker.
    NewMarker,
    /// The change adds or edits the rules, or a file that they draw on.
    GateChanged,
    /// Bytes that are not text were replaced before judging.
    BadBytes,
    /// An old marker stands for code that the change has rewritten.
    StaleMarker,
    /// The pictures in a notebook were left out.
    Pictures,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub unjudged: Vec<Unjudged>,
    pub notices: Vec<Notice>,
    pub left_out: Vec<LeftOut>,
    /// The files that have a hunk to judge.
    pub files: Vec<String>,
    pub hunks: usize,
}

impl Status {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Existing => "existing",
            Self::Accepted => "accepted",
            Self::Dismissed(_) => "dismissed",
        }
    }
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Self::LockFile => "lock_file",
            Self::Minified => "minified",
            Self::Binary => "binary",
            Self::Submodule => "submodule",
            Self::Excluded => "excluded",
            Self::NoRule => "no_rule",
            Self::GateFile => "gate_file",
            Self::NoChangedLines => "no_changed_lines",
        }
    }
}

impl NoticeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::NewMarker => "new_marker",
            Self::GateChanged => "gate_changed",
            Self::BadBytes => "bad_bytes",
            Self::StaleMarker => "stale_marker",
            Self::Pictures => "pictures",
        }
    }
}

impl Finding {
    pub fn line(&self) -> u64 {
        hunk::span(self.lines.iter()).0
    }

    pub fn end_line(&self) -> u64 {
        hunk::span(self.lines.iter()).1
    }

    /// The first lines in patch form, with secrets masked even if the rule saw them.
    pub fn excerpt(&self) -> impl Iterator<Item = (&Line, String)> {
        let lines = self.lines.iter().take(EXCERPT_LINES);
        lines.map(|line| (line, line.marked(true)))
    }

    pub fn is_open(&self) -> bool {
        self.status == Status::Open
    }

    /// Whether it fails the gate: an open error that is not in doubt.
    pub fn blocks(&self) -> bool {
        self.is_open() && self.severity == Severity::Error && self.verdict == Verdict::Fail
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}:{}: {} [{}]",
            self.path,
            self.line(),
            self.message,
            self.rule
        )
    }
}

impl Report {
    /// Whether the change touches no file at all.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.left_out.is_empty() && self.unjudged.is_empty()
    }

    /// The findings that count against the change.
    pub fn open(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_open())
    }

    /// The worst verdict of an open error. `None` if part of the change is unjudged and nothing has failed.
    pub fn verdict(&self) -> Option<Verdict> {
        let errors = self
            .open()
            .filter(|finding| finding.severity == Severity::Error);
        let worst = errors.map(|finding| finding.verdict).max();
        match worst.unwrap_or(Verdict::Pass) {
            Verdict::Pass | Verdict::Unsure if !self.unjudged.is_empty() => None,
            verdict => Some(verdict),
        }
    }

    pub fn left_out_by_reason(&self) -> BTreeMap<Reason, Vec<&str>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in &self.left_out {
            groups
                .entry(file.reason)
                .or_default()
                .push(file.path.as_str());
        }
        groups
    }
}
