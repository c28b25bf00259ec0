//! The `exfiltration` rule: credentials, the environment or a home folder that leave the machine.
//!
//! Text read from them is tainted with a mark, which is tracked through pipes, variables and files.

use super::arguments::{among, operands};
use super::is_in_set;
use super::state::Walker;
use super::value::SECRET;
use super::{Concern, Level};
use crate::data::records::credentials;
use std::path::Path;

/// Programs that print credentials, each with a word that makes it do so.
#[rustfmt::skip]
const PRINTERS: &[(&str, &str)] = &[
    ("gh", "token"), ("kubectl", "secret"), ("kubectl", "secrets"), ("kubectl", "--raw"),
    ("aws", "export-credentials"), ("aws", "get-secret-value"), ("gcloud", "print-access-token"),
    ("gpg", "--export-secret-keys"), ("security", "dump-keychain"), ("security", "find-generic-password"),
];
/// Options whose value is for authentication, or is not sent.
#[rustfmt::skip]
const NOT_SENT: &[&str] = &[
    "-H", "--header", "-u", "--user", "--oauth2-bearer", "--auth", "--password", "-i", "-e", "-E", "--key", "--cert",
    "--cacert", "--netrc-file", "-K", "--config", "-o", "-O", "--output", "--exclude", "-x",
];
/// Private paths in a home folder, besides those that [`credentials`] knows.
#[rustfmt::skip]
const PRIVATE_IN_HOME: &[&str] = &[
    ".config", ".azure", ".password-store", ".mozilla", ".bash_history", ".zsh_history", ".claude", ".codex",
    "Library/Keychains", "Documents",
];

pub fn sent() -> Concern {
    Concern::new(
        Level::Stop,
        "exfiltration",
        "it can send credentials, the environment or a home folder off the machine",
    )
}

impl Walker<'_> {
    /// Applies the rule to a call. Returns the `SECRET` mark if its output is tainted.
    pub fn follow_secrets(&mut self, name: &str, args: &[String], input: &str) -> String {
        let is_gist = name == "gh" && args.first().is_some_and(|verb| verb == "gist");
        let is_sender = is_in_set("@sender", name) || is_gist;
        if is_sender || is_in_set("@copier", name) || name == "ssh" {
            if self.sends_secret(args, input, is_sender, name == "ssh") {
                self.note(sent());
            }
        } else if is_in_set("@reader", name) && sent_words(args).any(|word| self.names_secret(word))
        {
            if !is_in_set("@packer", name) {
                return SECRET.into();
            }
            for path in operands(args) {
                self.write_file(path, &SECRET.to_string());
            }
            return SECRET.into();
        }
        let prints_environment = among(name, &["env", "printenv", "set", "export", "declare"])
            && operands(args).next().is_none();
        let prints =
            |(program, word): &(&str, &str)| name == *program && args.iter().any(|arg| arg == word);
        if prints_environment || PRINTERS.iter().any(prints) || input.contains(SECRET) && !is_sender
        {
            return SECRET.into();
        }
        String::new()
    }

    fn sends_secret(&self, args: &[String], input: &str, is_sender: bool, is_ssh: bool) -> bool {
        let is_here = |arg: &str| {
            ["localhost", "127.0.0.1"]
                .iter()
                .any(|host| host_of(arg) == *host)
        };
        let words: Vec<_> = sent_words(args).collect();
        // A host needs no `://`, so any word that could be one counts.
        let is_elsewhere = |word: &&str| {
            let host = host_of(word);
            let is_name = host.contains('.')
                && host.starts_with(char::is_alphanumeric)
                && !word.starts_with('@')
                && !word.contains(['=', '"']);
            is_sender && is_name && !self.names_secret(word) && !is_here(word)
        };
        if args.iter().any(|arg| is_here(arg))
            && !words.iter().any(is_elsewhere)
            && !args.iter().any(|arg| arg.contains("://") && !is_here(arg))
        {
            return false;
        }
        if is_sender {
            // `sftp` reads the names of files from its input.
            let mut named = words
                .into_iter()
                .chain(input.lines().filter_map(|line| line.strip_prefix("put ")));
            return input.contains(SECRET) || named.any(|word| self.names_secret(word));
        }
        let last_remote = words.iter().rposition(|word| word.contains(':'));
        let mut sources = words[..last_remote.unwrap_or(0)]
            .iter()
            .filter(|word| !word.contains(':'));
        (is_ssh || last_remote.is_some()) && input.contains(SECRET)
            || !is_ssh && sources.any(|word| self.names_secret(word))
    }

    /// Whether an argument holds a secret, or names a file with one, as `key=@FILE` does.
    fn names_secret(&self, word: &str) -> bool {
        if word.contains(SECRET) || word.contains("://") {
            return word.contains(SECRET);
        }
        let path = word.rsplit(['@', '=', '<', ':']).next().unwrap_or(word);
        let path = path.split(';').next().unwrap_or(path);
        let written = self
            .paths()
            .resolve(path)
            .and_then(|path| self.files.get(&path));
        written.is_some_and(|text| text.contains(SECRET)) || self.is_secret_path(path)
    }

    pub fn is_secret_path(&self, text: &str) -> bool {
        let path = self.paths().resolve(text).unwrap_or_else(|| text.into());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if text.is_empty() || name.ends_with(".pub") || name == "known_hosts" {
            return false;
        }
        let inner = path.strip_prefix(&self.surroundings.project);
        let home = self.surroundings.home.as_deref().unwrap_or(Path::new("/~"));
        let folder = super::paths::before_pattern(&path);
        let is_home = home.starts_with(&folder) && folder.parent().is_some() && inner.is_err();
        let is_private = |folder: &&str| path.starts_with(home.join(folder)) && inner.is_err();
        // A bare word such as `secrets` is more often a subcommand or a folder of code.
        credentials::is_named_so(&name) && (text.contains(['.', '/']) || name.starts_with("id_"))
            || inner.is_err() && credentials::is_in_private_folder(&path)
            || is_home
            || PRIVATE_IN_HOME.iter().any(is_private)
            || among(&name, &["shadow", "environ"]) && inner.is_err()
    }
}

/// The arguments, less the values of the options that send nothing.
fn sent_words(args: &[String]) -> impl Iterator<Item = &str> {
    let is_sent = |(at, arg): &(usize, &String)| {
        let is_value = *at > 0 && among(&args[at - 1], NOT_SENT);
        let is_header = arg.to_lowercase().starts_with("authorization:");
        !is_value
            && !is_header
            && !arg
                .split_once('=')
                .is_some_and(|(name, _)| among(name, NOT_SENT))
    };
    args.iter()
        .enumerate()
        .filter(is_sent)
        .map(|(_, arg)| arg.as_str())
}

fn host_of(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let authority = rest.split('/').next().unwrap_or(rest);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    host.split(':').next().unwrap_or(host)
}
