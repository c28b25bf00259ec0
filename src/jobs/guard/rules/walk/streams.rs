//! Follows text through redirections, process substitutions and the files that the command writes.

use super::Walker;
use super::words::is_literal;
use crate::jobs::guard::rules::removal::overwritten_disk;
use crate::jobs::guard::rules::shell::Script;
use crate::jobs::guard::rules::value::{Mark, Value};
use crate::jobs::guard::rules::{Change, changes, exfiltration};
use brush_parser::ast::{
    CompoundList, IoFileRedirectKind, IoFileRedirectTarget, IoRedirect, ProcessSubstitutionKind,
};

/// Where one command reads and writes.
pub struct Streams<'s> {
    pub input: Value,
    output_file: Option<Value>,
    /// The commands in `>(...)`.
    readers: Vec<&'s CompoundList>,
}

impl Streams<'_> {
    pub(super) fn reading(input: &Value) -> Self {
        Self {
            input: input.clone(),
            output_file: None,

            readers: Vec::new(),
        }
    }
}

impl Walker<'_> {
    pub(super) fn redirect<'s>(
        &mut self,
        script: &Script,
        redirect: &'s IoRedirect,
        streams: &mut Streams<'s>,
    ) {
        let (descriptor, kind, word) = match redirect {
            IoRedirect::HereDocument(_, document) => {
                return streams.input = self.text(script.word(&document.doc), &Value::default());
            }
            IoRedirect::HereString(_, word) => {
                return streams.input = self.text(script.word(word), &Value::default());
            }
            IoRedirect::OutputAndError(word, true) => (&None, &IoFileRedirectKind::Append, word),
            IoRedirect::OutputAndError(word, false) => (&None, &IoFileRedirectKind::Write, word),
            IoRedirect::File(descriptor, kind, target) => match target {
                IoFileRedirectTarget::Filename(word) | IoFileRedirectTarget::Duplicate(word) => {
                    (descriptor, kind, word)
                }
                IoFileRedirectTarget::Fd(_) => return,
                IoFileRedirectTarget::ProcessSubstitution(kind, inner) => {
                    let path = self.process_substitution(script, kind, &inner.list, streams);
                    if matches!(kind, ProcessSubstitutionKind::Read) {
                        streams.input = self.read_file(&path);
                    }
                    return;
                }
            },
        };
        let path = self.text(script.word(word), &Value::default());
        let is_harmless = match kind {
            IoFileRedirectKind::DuplicateInput | IoFileRedirectKind::DuplicateOutput => {
                matches!(&*path, "0" | "1" | "2" | "-")
            }
            IoFileRedirectKind::Read => {
                streams.input = self.read_file(&path);
                if exfiltration::is_secret_path(&self.paths(), &path) {
                    streams.input = streams.input.clone() + Mark::Secret;
                }

                !is_connection(&path)
            }
            _ => {
                self.note(overwritten_disk(&path));
                let appends = matches!(kind, IoFileRedirectKind::Append);
                self.change(
                    if appends {
                        Change::Edits
                    } else {
                        Change::Rewrites
                    },
                    &path,
                );
                if matches!(descriptor, None | Some(1)) {
                    streams.output_file = Some(path.clone());
                }
                matches!(&*path, "/dev/null" | "/dev/stdout" | "/dev/stderr")
            }
        };
        if !is_harmless || !is_literal(script.word(word)) {
            self.may_write();
        }
    }

    /// Returns the file name that stands for the substitution.
    pub(super) fn process_substitution<'s>(
        &mut self,
        script: &Script,
        kind: &ProcessSubstitutionKind,
        list: &'s CompoundList,
        streams: &mut Streams<'s>,
    ) -> Value {
        let mut content = Value::default();
        match kind {
            ProcessSubstitutionKind::Read => {
                content = self.subshell(|walker| walker.lists(script, [list], &Value::default()))
            }
            ProcessSubstitutionKind::Write => streams.readers.push(list),
        }
        let path = Value::from(format!("/dev/fd/{}", 63 + self.files.len()));
        self.write_file(&path, content);
        path
    }

    /// Sends a command's output where it was redirected, and returns what is left for the pipe.
    pub(super) fn deliver(&mut self, script: &Script, output: Value, streams: &Streams) -> Value {
        for reader in &streams.readers {
            self.subshell(|walker| walker.lists(script, [*reader], &output));
        }
        let Some(path) = streams
            .output_file
            .as_ref()
            .filter(|path| *path != "/dev/stdout")
        else {
            return output;
        };
        if output.has(Mark::Secret) && is_connection(path) {
            self.note(exfiltration::sent());
        }
        if changes::is_shell_profile(path) {
            self.note(changes::sets_guard_mode(&output));
        }
        // The redirect may append, so a secret that the file held may still be there.
        let held_secret = self.read_file(path).has(Mark::Secret);
        self.write_file(
            path,
            if held_secret {
                output + Mark::Secret
            } else {
                output
            },
        );
        Value::default()
    }

    pub(super) fn write_file(&mut self, path: &Value, content: Value) {
        if path != "/dev/null"
            && let Some(path) = self.paths().resolve(path)
            && self.afford(path.as_os_str().len() + content.len())
        {
            self.files.insert(path, content);
        }
    }

    /// What the command itself has written there, or else unknown text.
    pub(super) fn read_file(&mut self, path: &Value) -> Value {
        let path = self.paths().resolve(path).unwrap_or_default();
        let size = self.files.get(&path).map_or(0, |content| content.len());
        if self.afford(size)
            && let Some(content) = self.files.get(&path)
        {
            return content.clone();
        }
        Mark::Unknown.into()
    }
}

/// Whether Bash opens a network connection for this path.
fn is_connection(path: &str) -> bool {
    path.starts_with("/dev/tcp") || path.starts_with("/dev/udp")
}
