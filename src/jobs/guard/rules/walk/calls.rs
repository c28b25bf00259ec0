//! Applies the rules to one program and its arguments, and follows any command that it starts.

use super::Walker;
use crate::jobs::guard::rules::arguments::{operands, value_of};
use crate::jobs::guard::rules::database::Databases;
use crate::jobs::guard::rules::exfiltration::{Secrets, prints_credentials};
use crate::jobs::guard::rules::launch::{self, Code, Launch, Location, Target};
use crate::jobs::guard::rules::read_only::is_read_only;
use crate::jobs::guard::rules::scope::{Place, Scope};
use crate::jobs::guard::rules::value::{Mark, Value};
use crate::jobs::guard::rules::{Cause, Concern, Invocation, Level, Step};
use crate::jobs::guard::rules::{changes, git, output, powershell, removal, table};
use std::rc::Rc;

/// What a pass over the table costs, in the walker's units of work.
const TABLE_COST: usize = 256;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The program and its arguments.
    pub words: &'a [Value],
    pub input: &'a Value,
    /// No word came from an expansion, so none can turn out to be another option.
    pub literal: bool,
}

impl Walker<'_> {
    pub(super) fn run(&mut self, call: Call) -> Value {
        let word_bytes: usize = call.words.iter().map(|word| word.len() + 8).sum();
        self.deeper(call.input.len() + word_bytes, |walker| {
            let Some(invocation) = Invocation::of(call.words).map(Rc::new) else {
                return Value::default();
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

    /// Runs words that may have been put together from anything, with no input.
    pub(super) fn run_words(&mut self, words: &[Value]) -> Value {
        self.run(Call {
            words,
            input: &Value::default(),
            literal: false,
        })
    }

    fn invoke(&mut self, invocation: &Invocation, call: Call) -> Value {
        let written = &invocation.written;
        if written != invocation.program.as_str() {
            self.may_write();
        }
        if written.contains('/') || written.starts_in(Mark::Downloaded) {
            self.run_file(written, call.input);
        }
        if written.starts_known() {
            self.inspection.steps.push(Step::Call(invocation.clone()));
        }

        self.note(table::held(invocation, &self.surroundings.holds));
        let is_read_only = is_read_only(invocation, call.literal);
        let acts = !is_read_only && !invocation.only_pretends();
        if acts {
            self.apply_table(invocation, call.input);
        }

        let prints_secret = self.follow_secrets(invocation, call.input);
        let output = self.launch(invocation, call).unwrap_or_else(|| {
            if !is_read_only {
                self.may_write();
                self.follow_unknown_launcher(invocation, call);
            }
            // `rm` treats a word such as `help` as a file name.
            if acts || invocation.program == "rm" {
                self.follow_changes(invocation, call.input);
            }
            self.follow_state(invocation, call.input)
        });
        if prints_secret {
            output + Mark::Secret
        } else {
            output
        }
    }

    fn databases(&self) -> Databases<'_> {
        Databases {
            scope: &self.scope,
            unset: &self.unset,
        }
    }

    fn apply_table(&mut self, invocation: &Invocation, input: &Value) {
        if !self.afford(TABLE_COST) {
            return;
        }

        for mut concern in table::concerns(invocation, input) {
            concern.level = match (concern.rule.as_str(), self.scope.place) {
                ("data-reset" | "sql-drop", _) => {
                    concern.level.min(self.databases().level(invocation, ""))
                }
                ("machine" | "guard-off", place) if place.is_container() => Level::Allow,
                (_, Place::Remote) if concern.level == Level::Warn => Level::Stop,
                _ => concern.level,
            };
            self.note(concern);
        }
    }

    /// Applies the `exfiltration` rule, and returns whether the call prints a secret.
    fn follow_secrets(&mut self, invocation: &Invocation, input: &Value) -> bool {
        let secrets = Secrets {
            paths: self.paths(),
            files: &self.files,
        };
        let reads_secret = secrets.are_read_by(invocation);
        self.note(secrets.sent_by(invocation, input));

        if reads_secret && invocation.is("@packer") {
            for path in operands(&invocation.args) {
                self.write_file(path, Mark::Secret.into());
            }
        }
        reads_secret || prints_credentials(invocation, input)
    }

    fn follow_changes(&mut self, invocation: &Invocation, input: &Value) {
        if invocation.program == "git" {
            self.subshell(|walker| {
                walker.ignores_failure = false;
                if let Some(folder) = value_of(&invocation.globals, &["-C", "--work-tree"]) {
                    walker.change_folder(&folder);
                }
                walker.apply(git::effects(invocation, &walker.paths()));
                Value::default()
            });
        } else if self.afford(changes::repeated_bytes(invocation)) {
            self.apply(changes::effects(invocation, &self.paths()));
        }

        let file = value_of(&invocation.args, &["-f", "--file", "-i"]);
        let file = file.map(|path| self.read_file(&path));
        self.apply(
            self.databases()
                .effects(invocation, file.iter().chain([input])),
        );
        self.note(removal::wiped_disk(invocation));
    }

    /// Follows the effects that later commands depend on, and returns the output.
    fn follow_state(&mut self, invocation: &Invocation, input: &Value) -> Value {
        let args = &invocation.args;
        let first = operands(args).next();
        match invocation.program.as_str() {
            "cd" | "pushd" => {
                let folder = first.or(args.iter().find(|arg| *arg == "-"));
                self.change_folder(&folder.cloned().unwrap_or(self.scope.home()));
            }
            "popd" => self.change_folder(&"-".into()),
            "export" | "local" | "declare" | "readonly" => {
                args.iter().for_each(|arg| self.assign(arg))
            }
            "read" => operands(args).for_each(|name| self.set(name, input.trim_end().into())),
            // A download that is checked before it is run is left to the model.
            _ if invocation.is("@verifier") => {
                self.files
                    .retain(|_, content| !content.has(Mark::Downloaded));
                return Mark::Unknown.into();
            }
            "cat" if args == &["/dev/null"] => {}
            "cat" if first.is_some() => {
                return operands(args).map(|path| self.read_file(path)).collect();
            }
            "cat" | "tee" => {
                operands(args).for_each(|path| self.write_file(path, input.clone()));
                return input.clone();
            }
            _ if invocation.is("@downloader") => {
                if let Some(path) = output::saved_as(invocation) {
                    self.write_file(&path, Mark::Downloaded.into());
                }
                return Mark::Downloaded.into();
            }
            _ => return output::printed(invocation, input, &self.paths()),
        }
        Value::default()
    }

    /// The output of a program that runs another command, or `None` for any other program.
    fn launch(&mut self, invocation: &Invocation, call: Call) -> Option<Value> {
        let output = match invocation.program.as_str() {
            "xargs" => self.xargs(invocation, call.input),
            "find" => self.find(&invocation.args),
            _ => {
                let launch = launch::of(invocation)?;
                if launch.is_in_this_shell {
                    self.start(launch, call)
                } else {
                    self.subshell(|walker| walker.start(launch, call))
                }
            }
        };
        if !call.literal || !launch::adds_nothing(invocation) {
            self.may_write();
        }
        Some(output)
    }

    fn start(&mut self, launch: Launch, call: Call) -> Value {
        for assignment in launch.assignments {
            self.assign(assignment);
        }
        match launch.location {
            Location::Same => {}
            Location::Folder(folder) => self.change_folder(&folder),
            Location::UnknownFolder => self.scope.cwd = None,
            Location::Login => self.scope = Scope::remote(self.scope.cause.clone()),
            Location::Container(place) => {
                let is_remote = self.scope.place == Place::Remote && place == Place::Container;
                self.scope.place = if is_remote { Place::Remote } else { place };
                self.scope.cwd = None;
            }
        }

        match launch.target {
            Target::Command(words) => self.run(Call { words, ..call }),
            Target::PowerShell(script) => self.powershell(&script),
            Target::Bash(code, words) => {
                if matches!(code, Code::File(_)) {
                    // The rules know some scripts by their names.
                    self.run_words(words);
                } else if !words.is_empty() {
                    self.set_arguments(words);
                }
                let input = match code {
                    Code::Input => &Value::default(),
                    _ => call.input,
                };
                let script = self.read_code(code, call.input);
                self.source(&script, input)
            }
        }
    }

    fn read_code(&mut self, code: Code, input: &Value) -> Value {
        match code {
            Code::Text(text) => text,
            Code::File(path) => self.read_file(path),
            Code::Input => input.clone(),
        }
    }

    /// Follows what can be seen of another language's code, or of a command among an unknown program's arguments.
    fn follow_unknown_launcher(&mut self, invocation: &Invocation, call: Call) {
        if let Some(code) = launch::interpreted(invocation) {
            let code = self.read_code(code, call.input);
            self.refuse_download(&code);
            self.apply(removal::in_code(&code, &self.scope.home()));
        }

        let words = launch::handed_on(invocation);
        if !words.is_empty() {
            let literal = false;
            self.subshell(|walker| {
                walker.run(Call {
                    words,
                    literal,
                    ..call
                })
            });
        }
    }

    pub(super) fn powershell(&mut self, script: &str) -> Value {
        match powershell::translate(script) {
            Ok(bash) => self.source(&bash, &Value::default()),
            Err(fault) => {
                self.give_up(fault);
                Mark::Unknown.into()
            }
        }
    }

    /// Follows a program that is named by its path, or by downloaded text.
    fn run_file(&mut self, path: &Value, input: &Value) {
        let text = self.read_file(path);
        self.refuse_download(path);
        let first_line = text.lines().next().unwrap_or_default();
        if !first_line.starts_with("#!") || first_line.contains("sh") {
            self.subshell(|walker| walker.source(&text, input));
        }
    }

    fn refuse_download(&mut self, code: &Value) {
        if code.starts_in(Mark::Downloaded) {
            let reason = "it runs code straight from the network, unread";
            self.note(Concern::new(Level::Hold, "download-to-shell", reason));
        }
    }
}
