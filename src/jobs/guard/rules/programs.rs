//! Applies the rules to one program and its arguments, and says what it would print.

use super::is_in_set;
use std::path::Path;

use super::arguments::{among, has_flag, operands, split_options, value_of};
use super::state::{Place, Walker};
use super::value::{DOWNLOADED, LISTED, MARKS, NOT_EMPTY, UNKNOWN, resolve};
use super::{Cause, Invocation, Level, Step, read_only, removal, table};
use std::rc::Rc;

/// What a pass over the table costs, in the walker's units of work.
const TABLE_COST: usize = 256;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The program and its arguments.
    pub words: &'a [String],
    pub input: &'a str,
    /// No word came from an expansion, so none can turn out to be another option.
    pub literal: bool,
}

impl Walker<'_> {
    pub fn run(&mut self, call: Call) -> String {
        let word_bytes: usize = call.words.iter().map(|word| word.len() + 8).sum();
        self.deeper(call.input.len() + word_bytes, |walker| {
            let Some(invocation) = Invocation::of(call.words).map(Rc::new) else {
                return String::new();
            };
            let mut allowed = walker.surroundings.allowed_commands.iter();
            let shape = allowed.find(|shape| invocation.has_shape(shape));
            walker.inspection.shapes_used.extend(shape.cloned());
            let cause = Cause {
                invocation: Some(Rc::clone(&invocation)),
                is_allowed: shape.is_some() || walker.scope.cause.is_allowed,
            };
            let outer = std::mem::replace(&mut walker.scope.cause, cause);
            let output = walker.invoke(&invocation, call);
            walker.scope.cause = outer;
            output
        })
    }

    fn invoke(&mut self, invocation: &Invocation, call: Call) -> String {
        let (name, args, written) = (
            invocation.program.as_str(),
            &invocation.args,
            &invocation.written,
        );
        if written != name {
            self.may_write();
        }
        if written.contains('/') || written.starts_with(DOWNLOADED) {
            self.run_file(written, call.input);
        }
        let is_read_only = read_only::is_read_only(invocation, call.literal);
        if !written.starts_with(MARKS) {
            self.inspection.steps.push(Step::Call(invocation.clone()));
        }
        self.note(table::held(invocation, &self.surroundings.holds));
        let acts = !is_read_only && !invocation.only_pretends();
        if acts {
            self.apply_table(invocation, call.input);
        }
        let secret = self.follow_secrets(name, args, call.input);
        if let Some(output) = self.launch(invocation, call) {
            return output + &secret;
        }
        if !is_read_only {
            self.may_write();
            let words = invocation.handed_on();
            if !words.is_empty() {
                self.subshell(|walker| {
                    walker.run(Call {
                        words,
                        literal: false,
                        ..call
                    })
                });
            }
        }
        // `rm` treats a word such as `help` as a file name.
        if acts || name == "rm" {
            self.follow_changes(invocation);
            self.judge_statements(invocation, call.input);
            self.note(removal::wiped_disk(name, args));
        }
        self.follow(name, args, call.input) + &secret
    }

    fn apply_table(&mut self, invocation: &Invocation, input: &str) {
        if !self.afford(TABLE_COST) {
            return;
        }
        for mut concern in table::concerns(invocation, input) {
            match (concern.rule.as_str(), self.scope.place) {
                ("data-reset" | "sql-drop", _) => {
                    concern.level = concern.level.min(self.level_of_data(invocation, ""))
                }
                ("machine" | "guard-off", Place::NewContainer | Place::Container) => {
                    concern.level = Level::Allow
                }
                (_, Place::Remote) if concern.level == Level::Warn => concern.level = Level::Stop,
                _ => {}
            }
            self.note(concern);
        }
    }

    /// Follows the effects that later commands depend on, and returns the output.
    fn follow(&mut self, name: &str, args: &[String], input: &str) -> String {
        let first = operands(args).next();
        match name {
            "cd" | "pushd" => {
                let folder = match first {
                    Some(folder) => folder.to_owned(),
                    None if args.iter().any(|arg| arg == "-") => "-".to_owned(),
                    None => self.variable("HOME").unwrap_or_default(),
                };
                self.change_folder(&folder);
            }
            "popd" => self.change_folder("-"),
            "export" | "local" | "declare" | "readonly" => {
                args.iter().for_each(|arg| self.assign(arg))
            }
            "read" => operands(args).for_each(|name| self.set(name, input.trim_end())),
            // A download that is checked before it is run is left to the model.
            "sha256sum" | "sha512sum" | "shasum" | "gpg" | "cosign" => {
                self.files
                    .retain(|_, content| !content.contains(DOWNLOADED));
                return UNKNOWN.into();
            }
            "echo" => return split_options(args, &[]).1.join(" ").replace("\\n", "\n") + "\n",
            "printf" => return printed(args),
            "pwd" => return self.variable("PWD").unwrap_or_default(),
            "git" if args == ["rev-parse", "--show-toplevel"] => {
                return self.surroundings.project.to_string_lossy().into();
            }
            "dirname" if first.is_some_and(|path| path.starts_with('/')) => {
                return first
                    .and_then(|path| Path::new(path).parent()?.to_str())
                    .unwrap_or("/")
                    .into();
            }
            "realpath" => {
                let path = first.and_then(|path| resolve(self.scope.cwd.as_deref(), path));
                return path.map_or(UNKNOWN.into(), |path| path.to_string_lossy().into());
            }
            "ls" if has_flag(args, &["-d"]) => {
                return operands(args).flat_map(|path| [path, "\n"]).collect();
            }
            "ls" => return format!("{}/{LISTED}\n", first.unwrap_or(".")),
            "git"
                if first == Some("ls-files")
                    && has_flag(args, &["-i", "--ignored", "-d", "--deleted"]) =>
            {
                return format!("./{UNKNOWN}\n");
            }
            "mktemp" => return NOT_EMPTY.into(),
            "which" | "command" => return format!("{UNKNOWN}/bin/{}\n", first.unwrap_or_default()),
            "grep"
                if !has_flag(args, &["-v"])
                    && first.is_some_and(|pattern| {
                        super::is_in_disposable_folder(pattern.as_ref())
                    }) =>
            {
                return format!("./{UNKNOWN}\n");
            }
            // A filtered listing still lists the same folder.
            "grep" | "head" | "tail" | "sort" | "uniq"
                if input.trim_end().ends_with([LISTED, UNKNOWN]) =>
            {
                return input.into();
            }
            "git" if first == Some("ls-files") => {
                return LISTED.into();
            }
            ":" | "true" => {}
            "cat" if args == ["/dev/null"] => {}
            "cat" if first.is_some() => {
                return operands(args).map(|path| self.read_file(path)).collect();
            }
            "cat" | "tee" => {
                operands(args).for_each(|path| self.write_file(path, input));
                return input.into();
            }
            _ if is_in_set("@downloader", name) => {
                if let Some(path) =
                    saved_as(name, args).filter(|path| !among(path, &["-", "/dev/stdout"]))
                {
                    self.write_file(path, &DOWNLOADED.to_string());
                }
                return DOWNLOADED.into();
            }
            // The output of any other filter, such as `gunzip` or `sed`, is still a download.
            _ if input.contains(DOWNLOADED) => return DOWNLOADED.into(),
            _ => return UNKNOWN.into(),
        }
        String::new()
    }
}

fn saved_as<'a>(downloader: &str, args: &'a [String]) -> Option<&'a str> {
    let remote_name = || {
        args.iter()
            .find(|arg| arg.contains("://"))?
            .rsplit('/')
            .next()
    };
    match downloader {
        "wget" => value_of(args, &["-O", "--output-document"]).or_else(remote_name),
        _ => value_of(args, &["-o", "--output"])
            .or_else(|| remote_name().filter(|_| has_flag(args, &["-O", "--remote-name"]))),
    }
}

/// Roughly what `printf` prints: each `%s` takes a value, and those left over get a line each.
fn printed(args: &[String]) -> String {
    let Some((format, values)) = args.split_first() else {
        return String::new();
    };
    let mut values = values.iter().map(String::as_str);
    let mut pieces = format.split("%s");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    pieces.for_each(|piece| text.extend([values.next().unwrap_or_default(), piece]));
    values.for_each(|value| text.extend([value, "\n"]));
    text.replace("\\n", "\n")
}
