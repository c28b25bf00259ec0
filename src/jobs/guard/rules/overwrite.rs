//! The part of the `overwrite` rule that needs the shell's syntax: `sort names > names`, and `: > names`.
//!
//! A shell empties the target of `>` before any stage of the pipeline has read it. So the walker collects the files
//! that the current pipeline names, and each redirection is checked against them.

use super::Finding;
use super::arguments::{among, has_flag, operands};
use super::shell::Part;
use super::state::Walker;
use super::value::{MARKS, excerpt};

const RULE: &str = "overwrite";
/// Programs whose operands are not files that they read.
#[rustfmt::skip]
const NOT_READERS: &[&str] = &[
    "echo", "printf", "ls", "find", "touch", "basename", "dirname", "realpath", "which", "tee", "sponge", "curl",
    "wget", "date", "yes", "seq", "make", "ssh", "docker", "kubectl",
];
/// Files that are added to, and hardly ever meant to be replaced.
#[rustfmt::skip]
const ADDED_TO: &[&str] = &[
    ".bashrc", ".zshrc", ".profile", ".bash_profile", ".gitconfig", ".ssh/authorized_keys", ".ssh/config",
    ".ssh/known_hosts", ".ssh/id_rsa", ".ssh/id_ed25519", ".aws/credentials", ".kube/config", "/etc/passwd",
    "/etc/shadow", "/etc/fstab", "/etc/hosts", "/etc/sudoers",
];

/// A name under which two mentions of one file are equal. Where the value is not known, it is the word as written.
pub fn file_key(word: &[Part], value: &str) -> Option<String> {
    if !value.contains(MARKS) {
        return Some(value.trim_start_matches("./").to_owned());
    }
    let written = word.iter().map(|part| match part {
        Part::Bare(text) | Part::Quoted(text) => Some(text.clone()),
        Part::Variable { name, .. } => Some(format!("${{{name}}}")),
        _ => None,
    });
    written.collect()
}

impl Walker<'_> {
    /// Notes the files that a command may read. `keys` are those of its `words`.
    pub fn note_reading(&mut self, words: &[String], keys: Vec<String>) {
        let is_sudo = words.first().is_some_and(|name| name == "sudo");
        let Some((program, args)) = words[usize::from(is_sudo)..].split_first() else {
            return;
        };
        if program == "tee" && !has_flag(args, &["-a", "--append"]) {
            for key in operands(&keys) {
                self.refuse_overwriting_input(key);
            }
        }
        if !among(program, NOT_READERS) {
            self.reading.extend(keys);
        }
    }

    pub fn refuse_overwriting_input(&mut self, key: &str) {
        if self.reading.contains(key) && !key.starts_with("/dev/") {
            let reason = format!("it empties {} before reading it", excerpt(key));
            self.note(Finding::suspect(RULE, reason));
        }
    }

    /// Judges a `>` that replaces the file at `path` with `content`.
    pub fn refuse_losing_contents(&mut self, path: &str, content: &str) {
        let home = self.variable("HOME").unwrap_or_default() + "/";
        let is_added_to = among(path.strip_prefix(&home).unwrap_or(path), ADDED_TO);
        let is_emptied = content.trim().is_empty()
            && !path.starts_with("/dev/")
            && !path.ends_with("__init__.py")
            && !path.ends_with("keep");
        if (is_added_to || is_emptied) && self.paths().is_kept(path) {
            let reason = format!("it throws away what {} holds", excerpt(path));
            self.note(Finding::suspect(RULE, reason));
        }
    }
}
