//! Follows text through redirections, process substitutions and the files that the command writes.

use brush_parser::ast::{
    CompoundList, IoFileRedirectKind, IoFileRedirectTarget, IoRedirect, ProcessSubstitutionKind,
};

use super::Change;
use super::arguments::among;
use super::expand::is_literal;
use super::removal::overwritten_disk;
use super::shell::Script;
use super::state::Walker;
use super::value::{SECRET, UNKNOWN};

/// Where one command reads and writes.
pub struct Streams<'s> {
    pub input: String,
    output_file: Option<String>,
    /// The commands in `>(...)`.
    readers: Vec<&'s CompoundList>,
}

impl Streams<'_> {
    pub fn reading(input: &str) -> Self {
        Self {
            input: input.into(),
            output_file: None,

            readers: Vec::new(),
        }
    }
}

impl Walker<'_> {
    pub fn redirect<'s>(
        &mut self,
        script: &Script,
        redirect: &'s IoRedirect,
        streams: &mut Streams<'s>,
    ) {
        let (descriptor, kind, word) = match redirect {
            IoRedirect::HereDocument(_, document) => {
                return streams.input = self.text(script.word(&document.doc), "");
            }
            IoRedirect::HereString(_, word) => {
                return streams.input = self.text(script.word(word), "");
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
        let path = self.text(script.word(word), "");
        let is_harmless = match kind {
            IoFileRedirectKind::DuplicateInput | IoFileRedirectKind::DuplicateOutput => {
                among(&path, &["0", "1", "2", "-"])
            }
            IoFileRedirectKind::Read => {
                streams.input = self.read_file(&path);
                if self.is_secret_path(&path) {
                    streams.input.push(SECRET);
                }

                // Bash opens a connection for these.
                !path.starts_with("/dev/tcp") && !path.starts_with("/dev/udp")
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
                among(&path, &["/dev/null", "/dev/stdout", "/dev/stderr"])
            }
        };
        if !is_harmless || !is_literal(script.word(word)) {
            self.may_write();
        }
    }

    /// Returns the file name that stands for the substitution.
    pub fn process_substitution<'s>(
        &mut self,
        script: &Script,
        kind: &ProcessSubstitutionKind,
        list: &'s CompoundList,
        streams: &mut Streams<'s>,
    ) -> String {
        let mut content = String::new();
        match kind {
            ProcessSubstitutionKind::Read => {
                content = self.subshell(|walker| walker.lists(script, [list], ""))
            }
            ProcessSubstitutionKind::Write => streams.readers.push(list),
        }
        let path = format!("/dev/fd/{}", 63 + self.files.len());
        self.write_file(&path, &content);
        path
    }

    /// Sends a command's output where it was redirected, and returns what is left for the pipe.
    pub fn deliver(&mut self, script: &Script, output: String, streams: &Streams) -> String {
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
        if output.contains(SECRET)
            && (path.starts_with("/dev/tcp/") || path.starts_with("/dev/udp/"))
        {
            self.note(super::exfiltration::sent());
        }
        if super::changes::is_shell_profile(path) {
            self.note(super::changes::sets_guard_mode(&output));
        }
        // The redirect may append, so a secret that the file held may still be there.
        let mark = if self.read_file(path).contains(SECRET) {
            SECRET.to_string()
        } else {
            String::new()
        };
        self.write_file(path, &(output + &mark));
        String::new()
    }

    pub fn write_file(&mut self, path: &str, content: &str) {
        if path != "/dev/null"
            && let Some(path) = self.paths().resolve(path)
            && self.afford(path.as_os_str().len() + content.len())
        {
            self.files.insert(path, content.into());
        }
    }

    /// What the command itself has written there, or else unknown text.
    pub fn read_file(&mut self, path: &str) -> String {
        let path = self.paths().resolve(path).unwrap_or_default();
        let size = self.files.get(&path).map_or(0, String::len);
        if self.afford(size)
            && let Some(content) = self.files.get(&path)
        {
            return content.clone();
        }
        UNKNOWN.into()
    }
}
