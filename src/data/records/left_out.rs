//! What a command skipped, and why. Each item is counted, and any that may hold text blocks a gate.

use crate::base::{files, words};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

/// How many names a note gives for each reason.
const NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Credentials,
    NotPlainText,
    OtherFormat,
    OtherSheet,
    TooLarge,
    Link,
    Dependency,
    LockFile,
    Minified,
    Picture,
    Binary,
    Empty,
    Temporary,
    Excluded,
    Ignored,
    Hidden,
}

impl Reason {
    /// Whether it may hold text that the person wanted judged. They chose what is hidden, ignored or excluded.
    pub fn blocks_gate(self) -> bool {
        !matches!(
            self,
            Self::Picture
                | Self::Binary
                | Self::Empty
                | Self::Temporary
                | Self::Excluded
                | Self::Ignored
                | Self::Hidden
        )
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Credentials => "credentials",
            Self::NotPlainText => "not plain text",
            Self::OtherFormat => "in another format",
            Self::OtherSheet => "on another sheet",
            Self::TooLarge => "over the limit of 1 MiB",
            Self::Link => "behind a link",
            Self::Dependency => "dependencies or build output",
            Self::LockFile => "a lock file",
            Self::Minified => "minified",
            Self::Picture => "a picture",
            Self::Binary => "binary",
            Self::Empty => "empty",
            Self::Temporary => "temporary",
            Self::Excluded => "excluded",
            Self::Ignored => "ignored",
            Self::Hidden => "hidden",
        }
    }
}

/// A file, a folder or a sheet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct LeftOut {
    pub path: String,
    pub reason: Reason,
}

impl LeftOut {
    pub fn new(path: &Path, reason: Reason) -> Self {
        Self {
            path: files::shown(path),
            reason,
        }
    }
}

/// One sentence that counts them all, and names the first few of each reason.
pub fn summary(left_out: &[LeftOut]) -> Option<String> {
    let mut by_reason: BTreeMap<Reason, Vec<&str>> = BTreeMap::new();
    for item in left_out {
        by_reason.entry(item.reason).or_default().push(&item.path);
    }
    let part = |(reason, paths): (Reason, Vec<&str>)| {
        let more = match paths.len().saturating_sub(NAMED) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let names = paths[..paths.len().min(NAMED)].join(", ");
        format!("{names}{more} ({})", reason.in_words())
    };
    let parts: Vec<_> = by_reason.into_iter().map(part).collect();
    (!parts.is_empty()).then(|| {
        format!(
            "left out {}: {}",
            words::count(left_out.len(), "input"),
            parts.join("; ")
        )
    })
}
