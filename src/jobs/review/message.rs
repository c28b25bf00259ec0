//! A commit message, as git will record it.

use crate::base::error::Result;
use crate::base::files;
use crate::base::git::Git;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// `git commit --verbose` puts the whole diff below this line, after the comment character.
const SCISSORS: &str = " ------------------------ >8 ------------------------";
/// Prefixes of the messages that git generates.
const GENERATED: [&str; 7] = [
    "Revert \"",
    "Reapply \"",
    "Squashed commit of the following:",
    "Squashed '",
    "fixup! ",
    "squash! ",
    "amend! ",
];
/// What git names after "Merge ". Each may be a plural.
const MERGED: [&str; 5] = [
    "branch",
    "remote-tracking branch",
    "tag",
    "commit",
    "pull request",
];
const MAX_BYTES: usize = 1 << 20;

/// The message in the file that git gives a `commit-msg` hook, without its comments and its diff.
pub fn read(path: &Path) -> Result<String> {
    let failed = |cause| files::cannot_read(path, cause);
    let file = std::fs::File::open(path).map_err(failed)?;
    let mut comment = comment_prefix();
    let mut bytes = Vec::new();
    for line in BufReader::new(file.take(MAX_BYTES as u64 + 1)).split(b'\n') {
        let line = line.map_err(failed)?;
        if let Some(prefix) = String::from_utf8_lossy(&line)
            .trim_end()
            .strip_suffix(SCISSORS)
        {
            comment = prefix.to_owned();
            break;
        }
        bytes.extend(line);
        bytes.push(b'\n');
    }
    let text = files::read_text(&bytes[..], &files::shown(path), MAX_BYTES)?;

    let lines: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with(&comment))
        .map(str::trim_end)
        .collect();
    let message = lines.join("\n");
    // Git keeps such a line when it comes from `-m`, as in "#12 Retry uploads".
    let message = if message.trim().is_empty() && !text.starts_with('\n') {
        &text
    } else {
        &message
    };
    Ok(message.trim().to_owned())
}

fn comment_prefix() -> String {
    let here = Git { root: ".".into() };
    let setting = |name| here.look_up(&["config", name]).ok().flatten();
    match setting("core.commentString").or_else(|| setting("core.commentChar")) {
        Some(prefix) if !prefix.is_empty() && prefix != "auto" => prefix,
        _ => "#".to_owned(),
    }
}

/// Whether git wrote it, so that there is nothing of the author's to judge.
pub fn is_generated(message: &str) -> bool {
    let is_merge_of = |what: &&str| {
        let rest = message
            .strip_prefix("Merge ")
            .and_then(|rest| rest.strip_prefix(what));
        let rest = rest.map(|rest| rest.trim_start_matches(['e', 's']));
        rest.is_some_and(|rest| rest.starts_with(" '") || rest.starts_with(" #"))
    };
    GENERATED.iter().any(|start| message.starts_with(start)) || MERGED.iter().any(is_merge_of)
}
