//! The `exfiltration` rule: credentials, the environment or a home folder that leave the machine.
//!
//! Text read from them has [`Mark::Secret`], which the walker follows through pipes, variables and files.

use super::arguments::operands;
use super::paths::{Paths, WrittenFiles, before_pattern};
use super::table::{self, is_member, members};
use super::value::{Mark, Value};
use super::{Concern, Invocation, Level};
use crate::data::records::credentials;
use std::path::PathBuf;

pub fn sent() -> Concern {
    let reason = "it can send credentials, the environment or a home folder off the machine";
    Concern::new(Level::Stop, "exfiltration", reason)
}

fn is_sender(invocation: &Invocation) -> bool {
    let is_gist =
        invocation.program == "gh" && invocation.args.first().is_some_and(|verb| verb == "gist");
    invocation.is("@sender") || is_gist
}

/// Whether a program prints secrets that are in no file that it names.
pub fn prints_credentials(invocation: &Invocation, input: &Value) -> bool {
    let prints_environment =
        invocation.is("@environment-printer") && operands(&invocation.args).next().is_none();
    let passes_input_on = input.has(Mark::Secret) && !is_sender(invocation);
    prints_environment || passes_input_on || table::matches_any("@credential-printer", invocation)
}

/// Tells which of a program's arguments hold a secret.
pub struct Secrets<'a> {
    pub paths: Paths<'a>,
    pub files: &'a WrittenFiles,
}

impl Secrets<'_> {
    pub fn are_read_by(&self, invocation: &Invocation) -> bool {
        invocation.is("@reader") && sent_words(&invocation.args).any(|word| self.are_in(word))
    }

    pub fn sent_by(&self, invocation: &Invocation, input: &Value) -> Option<Concern> {
        let (is_sender, is_ssh) = (is_sender(invocation), invocation.program == "ssh");
        if !(is_sender || is_ssh || invocation.is("@copier")) || self.stays_here(invocation) {
            return None;
        }

        let mut words: Vec<_> = sent_words(&invocation.args).cloned().collect();
        let last_remote = words.iter().rposition(|word| word.contains(':'));
        if is_sender {
            // `sftp` reads the names of files from its input.
            let uploads = input.lines().filter_map(|line| line.strip_prefix("put "));
            words.extend(uploads.map(Value::from));
        } else if is_ssh {
            words.clear();
        } else {
            // A copier sends the local paths that come before a remote one.
            words.truncate(last_remote?);
            words.retain(|word| !word.contains(':'));
        }
        (input.has(Mark::Secret) || words.iter().any(|word| self.are_in(word))).then(sent)
    }

    /// Whether this machine is the only host that the call names.
    fn stays_here(&self, invocation: &Invocation) -> bool {
        let args = &invocation.args;
        let is_here = |arg: &Value| matches!(host_of(arg), "localhost" | "127.0.0.1");
        // A sender's host needs no `://`, so any word that could be one counts.
        let may_be_host = |word: &&Value| {
            let host = host_of(word);
            let is_name = host.contains('.') && host.starts_with(char::is_alphanumeric);
            let is_data = word.starts_with('@') || word.contains(['=', '"']);
            is_sender(invocation) && is_name && !is_data && !self.are_in(word)
        };

        let addresses = args.iter().filter(|arg| arg.contains("://"));
        let mut hosts = addresses.chain(sent_words(args).filter(may_be_host));
        args.iter().any(is_here) && hosts.all(is_here)
    }

    /// Whether an argument holds a secret, or names a file with one, as `key=@FILE` does.
    fn are_in(&self, word: &Value) -> bool {
        if word.has(Mark::Secret) || word.contains("://") {
            return word.has(Mark::Secret);
        }

        let path = word.rsplit(['@', '=', '<', ':']).next().unwrap_or(word);
        let path = Value::from(path.split(';').next().unwrap_or(path));
        let written = self
            .paths
            .resolve(&path)
            .and_then(|path| self.files.get(&path));
        written.is_some_and(|text| text.has(Mark::Secret)) || is_secret_path(&self.paths, &path)
    }
}

pub fn is_secret_path(paths: &Paths, text: &Value) -> bool {
    let path = paths.resolve(text).unwrap_or(PathBuf::from(&**text));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if text.is_empty() || name.ends_with(".pub") || name == "known_hosts" {
        return false;
    }

    // A bare word such as `secrets` is more often a subcommand or a folder of code.
    if credentials::is_named_so(&name) && (text.contains(['.', '/']) || name.starts_with("id_")) {
        return true;
    }

    let (home, folder) = (paths.surroundings.home(), before_pattern(&path));
    let is_home = home.starts_with(&folder) && folder.parent().is_some();
    let is_private = credentials::is_in_private_folder(&path)
        || members("@private-in-home").any(|private| path.starts_with(home.join(private)))
        || matches!(&*name, "shadow" | "environ");
    !path.starts_with(&paths.surroundings.project) && (is_home || is_private)
}

/// The arguments, less the values of the options that send nothing.
fn sent_words(args: &[Value]) -> impl Iterator<Item = &Value> {
    let is_sent = |(at, arg): &(usize, &Value)| {
        let is_value = *at > 0 && is_member("@not-sent", &args[at - 1]);
        let joined = arg.split_once('=');
        let is_joined_value = joined.is_some_and(|(name, _)| is_member("@not-sent", name));
        !is_value && !is_joined_value && !arg.to_lowercase().starts_with("authorization:")
    };
    args.iter().enumerate().filter(is_sent).map(|(_, arg)| arg)
}

fn host_of(address: &str) -> &str {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    let authority = rest.split('/').next().unwrap_or(rest);
    let host = authority.rsplit('@').next().unwrap_or(authority);
    host.split(':').next().unwrap_or(host)
}
