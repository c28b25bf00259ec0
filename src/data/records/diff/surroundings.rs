//! The text that tools put around a diff: commit headers, mail, statistics and the like.

use crate::base::words::pattern;
use regex::Regex;
use std::sync::LazyLock;

/// The kind of text that is being read, between the hunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    /// Files and their hunks, where no free text belongs.
    Changes,
    /// A commit as `git log` shows it, with its message indented.
    Commit,
    /// A mailed patch above its `---` line. The message is not indented, and may quote a diff.
    Message,
    /// A mailed patch between its `---` line and its first file.
    Notes,
    /// The end of a mailed patch, below `-- `.
    Signature,
    /// After a line such as `Index: NAME`. A file's header must follow.
    Preface,
    /// The encoded contents after `GIT binary patch`.
    BinaryData,
    /// The commits of a submodule, as from `--submodule=log`.
    Submodule,
}

static COMMIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(commit [0-9a-f]+( |$)|[0-9a-f]{7,64}( |$)|tag [^ ]+$)"));
static MAIL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(From [^ ]+ +[A-Z][a-z]{2} [A-Z][a-z]{2} |(From|Subject|Description): |# HG changeset)",
    )
});
static COMMIT_DETAIL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(    |[A-Za-z-]+:( |$)|Notes \(|(tree|parent|author|committer) |---$)")
});
/// The lines of `--stat`, `--summary`, `--numstat` and `--raw`.
static STATISTIC: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^( .* \| +([0-9]+ ?[+-]*|Bin.*)$| [0-9]+ files? changed",
        r"| (create mode|delete mode|mode change|rename|copy|rewrite) ",
        r"|[0-9-]+\t[0-9-]+\t|:+[0-7]{6} [0-7]{6} )"
    ))
});
static BINARY_DATA: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((literal|delta) [0-9]+|[A-Za-z]([!-~]{5})+)$"));
/// A title or a hunk's header behind some prefix; the opening of a change in `diff`'s normal or
/// context format; or the title that difftastic gives a file.
static DISGUISED_CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"@@ -[0-9]+(,[0-9]+)? [-+][0-9]|diff --(git|cc|combined) ",
        r"|^[0-9]+(,[0-9]+)?[acd][0-9]+(,[0-9]+)?$|^\*{15}$|^[^ ].* --- [A-Z0-9]"
    ))
});
static SUBMODULE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^Submodule (.+) ([0-9a-f]+\.{2,3}[0-9a-f]+.*|contains [a-z]+ content)$")
});

impl Section {
    /// The section that `line` begins, if it begins one.
    pub fn begun_by(line: &str) -> Option<Self> {
        if COMMIT.is_match(line) {
            Some(Self::Commit)
        } else if MAIL.is_match(line) {
            Some(Self::Message)
        } else if line.starts_with("Index: ") || line.starts_with("diff ") {
            Some(Self::Preface)
        } else if line.trim_end() == "--" {
            Some(Self::Signature)
        } else {
            None
        }
    }

    /// Whether a person wrote it, so that it may quote a diff.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Commit | Self::Message | Self::Notes)
    }

    /// Whether `line` is expected in this section.
    pub fn holds(self, line: &str) -> bool {
        match self {
            Self::Message | Self::Notes | Self::Signature | Self::Preface => true,
            Self::Commit => COMMIT_DETAIL.is_match(line),
            Self::BinaryData => BINARY_DATA.is_match(line),
            Self::Submodule => line.starts_with("  > ") || line.starts_with("  < "),
            Self::Changes => false,
        }
    }
}

/// Whether `line` says something about a diff, and is no change itself.
pub(super) fn is_remark(line: &str) -> bool {
    let openings = [
        "base-commit: ",
        "prerequisite-patch-id: ",
        "warning: in the working copy of ",
        // The boundary of an attached patch.
        "------------",
    ];
    STATISTIC.is_match(line)
        || openings.iter().any(|opening| line.starts_with(opening))
        || (line.starts_with("Files ") && line.ends_with(" are identical"))
}

/// Whether `line` belongs to a change that is written in a way that cannot be read.
pub(super) fn is_disguised_change(line: &str) -> bool {
    DISGUISED_CHANGE.is_match(line)
}

/// The path on a line such as `Submodule lib 1a2b3c4..5d6e7f8:`.
pub(super) fn submodule(line: &str) -> Option<&str> {
    if !line.starts_with("Submodule ") {
        return None;
    }
    Some(SUBMODULE.captures(line)?.get(1)?.as_str())
}
