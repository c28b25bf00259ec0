//! Follows the programs that run other commands: shells, wrappers, `ssh` and containers.

use super::arguments::{among, has_flag, split_options, value_of};
use super::is_in_set;
use super::programs::Call;
use super::read_only::is_read_only;
use super::state::{Place, Scope, Walker};
use super::value::{DOWNLOADED, UNKNOWN};
use super::{Concern, Invocation, Level, powershell};

const STDIN_NAMES: &[&str] = &["-", "/dev/stdin", "/dev/fd/0"];
/// Each wrapper's names, its options that take a value, and how many operands come before the command.
const WRAPPERS: [(&[&str], &[&str], usize); 9] = [
    (
        &["sudo", "doas"],
        &[
            "-u", "-g", "-h", "-p", "-C", "-D", "-R", "-T", "-U", "--user", "--group", "--chdir",
        ],
        0,
    ),
    (
        &["env"],
        &["-u", "-C", "-S", "--unset", "--chdir", "--split-string"],
        0,
    ),
    (
        &[
            "command", "builtin", "nohup", "setsid", "busybox", "coproc", "npx", "bunx",
        ],
        &[],
        0,
    ),
    (&["exec"], &["-a"], 0),
    (&["time"], &["-f", "-o", "--format", "--output"], 0),
    (&["nice", "ionice"], &["-n", "-c", "--adjustment"], 0),
    (&["stdbuf"], &["-i", "-o", "-e"], 0),
    (&["timeout"], &["-s", "-k", "--signal", "--kill-after"], 1),
    (&["flock", "chroot"], &["-w", "-E", "--timeout"], 1),
];
#[rustfmt::skip]
const RUNNER_VALUED: &[&str] = &[
    "-n", "-p", "--name", "--package", "--project", "--python", "--with",
];
#[rustfmt::skip]
const SSH_VALUED: &[&str] = &[
    "-B", "-b", "-c", "-D", "-E", "-e", "-F", "-I", "-i", "-J", "-L", "-l", "-m", "-O", "-o", "-p", "-Q", "-R",
    "-S", "-W", "-w",
];
#[rustfmt::skip]
const CONTAINER_VALUED: &[&str] = &[
    "-c", "-e", "-f", "-H", "-n", "-p", "-u", "-v", "-w", "--container", "--context", "--entrypoint", "--env",
    "--env-file", "--file", "--mount", "--name", "--namespace", "--network", "--platform", "--profile",
    "--project-name", "--publish", "--user", "--volume", "--workdir",
];

impl Walker<'_> {
    /// The output of a program that runs another command, or `None` for any other program.
    pub fn launch(&mut self, invocation: &Invocation, call: Call) -> Option<String> {
        let (name, args) = (invocation.program.as_str(), invocation.args.as_slice());
        let adds_nothing = match name {
            "timeout" | "xargs" => true,
            "bash" => args.first().is_some_and(|arg| among(arg, &["-c", "-lc"])),
            _ => is_read_only(invocation, call.literal),
        };
        let input = call.input;
        let output = match name {
            "command" if has_flag(split_options(args, &[]).0, &["-v", "-V"]) => return None,
            "eval" => self.source(&args.join(" "), input),
            "trap" => {
                let handler = split_options(args, &[]).1.first();
                self.in_subshell(handler.map_or("", String::as_str))
            }
            "watch" => self.source(
                &split_options(args, &["-n", "--interval"]).1.join(" "),
                input,
            ),
            "source" | "." => self.run_script(args.first(), input),
            "script" | "flock" if has_flag(args, &["-c"]) => {
                self.in_subshell(value_of(args, &["-c", "--command"])?)
            }
            "su" | "nix-shell" => {
                self.in_subshell(value_of(args, &["-c", "--command", "--run"]).unwrap_or(input))
            }
            "git" => self.each_submodule(args)?,
            _ if is_in_set("@environment-runner", name) => self.runner(args, call)?,
            "pwsh" | "powershell" => {
                let is_command = |arg: &String| among(&arg.to_lowercase(), &["-c", "-command"]);
                let script = args[args.iter().position(is_command)? + 1..].join(" ");
                self.subshell(|walker| walker.powershell(&script))
            }
            "ssh" => self.ssh(args, input),
            "docker" | "podman" | "docker-compose" | "kubectl" | "oc" => {
                self.container(invocation, call)?
            }
            "xargs" => self.xargs(args, input),
            "find" => self.find(args),
            _ if is_in_set("@shell", name) => self.subshell(|walker| walker.shell(args, input)),
            _ if is_in_set("@interpreter", without_version(name)) => {
                self.interpreter(args, input);
                return None;
            }
            _ => self.wrapper(name, args, call)?,
        };
        if !(adds_nothing && call.literal) {
            self.may_write();
        }
        Some(output)
    }

    pub fn powershell(&mut self, script: &str) -> String {
        match powershell::translate(script) {
            Ok(bash) => self.source(&bash, ""),
            Err(fault) => {
                self.give_up(fault);
                UNKNOWN.into()
            }
        }
    }

    fn in_subshell(&mut self, script: &str) -> String {
        self.subshell(|walker| walker.source(script, ""))
    }

    fn each_submodule(&mut self, args: &[String]) -> Option<String> {
        let mut pairs = args.windows(2);
        let verb = pairs.position(|pair| pair == ["submodule", "foreach"])?;
        let script = split_options(&args[verb + 2..], &[]).1.join(" ");
        self.may_write();
        Some(self.subshell(|walker| {
            walker.scope.cwd = None;
            walker.source(&script, "")
        }))
    }

    fn runner(&mut self, args: &[String], call: Call) -> Option<String> {
        let (verb, rest) = args.split_first()?;
        if !among(verb, &["run", "exec"]) {
            return None;
        }
        let dashes = rest
            .iter()
            .position(|arg| arg == "--")
            .filter(|_| verb == "exec");
        let (_, words) = split_options(&rest[dashes.unwrap_or(0)..], RUNNER_VALUED);
        Some(self.run(Call { words, ..call }))
    }

    fn wrapper(&mut self, name: &str, args: &[String], call: Call) -> Option<String> {
        let (_, valued, skipped) = WRAPPERS.iter().find(|(names, ..)| among(name, names))?;
        let (options, rest) = split_options(args, valued);
        let words = rest.get(*skipped..)?;
        let call = Call { words, ..call };
        if among(name, &["sudo", "doas", "env"]) {
            Some(self.subshell(|walker| walker.with_environment(name == "env", options, call)))
        } else {
            Some(self.run(call))
        }
    }

    /// Follows `env` or `sudo`, which can set variables and the folder before the command.
    fn with_environment(&mut self, is_env: bool, options: &[String], call: Call) -> String {
        let assignments = call.words.iter().take_while(|word| word.contains('='));
        let (assignments, words) = call.words.split_at(assignments.count());
        for assignment in assignments {
            self.assign(assignment);
        }
        let folder_options = if is_env {
            &["-C", "--chdir"]
        } else {
            &["-D", "--chdir"]
        };
        if let Some(folder) = value_of(options, folder_options) {
            self.change_folder(folder);
        }
        if is_env && let Some(line) = value_of(options, &["-S", "--split-string"]) {
            return self.source(&format!("{line} {}", words.join(" ")), call.input);
        }
        let opens_shell = !is_env && words.is_empty() && has_flag(options, &["-s", "-i"]);
        if opens_shell {
            return self.source(call.input, "");
        }
        self.run(Call { words, ..call })
    }

    fn shell(&mut self, args: &[String], input: &str) -> String {
        let (options, rest) = split_options(args, &["-o", "-O", "--rcfile", "--init-file"]);
        if options.len() > 1 {
            self.may_write();
        }
        if has_flag(options, &["-n"]) {
            // Only the syntax is checked.
            return String::new();
        }
        if !has_flag(options, &["-c"]) {
            let reads_input =
                has_flag(options, &["-s"]) || options.iter().any(|option| option == "-");
            let script = if reads_input { None } else { rest.first() };
            if script.is_some() {
                // The rules know some scripts by their names.
                self.run(Call {
                    words: rest,
                    input: "",
                    literal: false,
                });
            }
            return self.run_script(script, input);
        }
        let Some((text, parameters)) = rest.split_first() else {
            return String::new();
        };
        self.set_arguments(parameters);
        self.source(text, input)
    }

    fn run_script(&mut self, path: Option<&String>, input: &str) -> String {
        match path {
            Some(path) if !among(path, STDIN_NAMES) => {
                let script = self.read_file(path);
                self.source(&script, input)
            }
            _ => self.source(input, ""),
        }
    }

    /// Follows a program that is named by its path, or by downloaded text.
    pub fn run_file(&mut self, path: &str, input: &str) {
        let text = self.read_file(path);
        self.refuse_download(path);
        let first_line = text.lines().next().unwrap_or_default();
        if !first_line.starts_with("#!") || first_line.contains("sh") {
            self.subshell(|walker| walker.source(&text, input));
        }
    }

    /// Checks an interpreter's code for downloads and removals, without parsing it.
    fn interpreter(&mut self, args: &[String], input: &str) {
        let (options, rest) = split_options(args, &[]);
        let reads_input = options.iter().any(|option| option == "-");
        let operand = if reads_input { None } else { rest.first() };
        let code = match operand {
            Some(code) if has_flag(options, &["-c", "-e", "-r"]) => code.clone(),
            Some(path) => self.read_file(path),
            None if has_flag(options, &["-c", "-e", "-m"]) => return,
            None => input.into(),
        };
        self.refuse_download(&code);
        self.follow_removals_in(&code);
    }

    fn refuse_download(&mut self, code: &str) {
        if code.starts_with(DOWNLOADED) {
            self.note(Concern::new(
                Level::Hold,
                "download-to-shell",
                "it runs code straight from the network, unread",
            ));
        }
    }

    fn ssh(&mut self, args: &[String], input: &str) -> String {
        let after_host = split_options(args, SSH_VALUED)
            .1
            .get(1..)
            .unwrap_or_default();
        let command = split_options(after_host, SSH_VALUED).1;
        self.subshell(|walker| {
            // The session starts in a home folder that is no part of this project.
            let variables = [("HOME".into(), "/~".into())].into();
            walker.scope = Scope {
                cwd: Some("/~".into()),
                variables,
                place: Place::Remote,
                cause: walker.scope.cause.clone(),
                ..Scope::default()
            };
            if command.is_empty() {
                walker.source(input, "")
            } else {
                walker.source(&command.join(" "), input)
            }
        })
    }

    fn container(&mut self, invocation: &Invocation, call: Call) -> Option<String> {
        let args = &invocation.args;
        let verb = args.iter().position(|arg| among(arg, &["exec", "run"]))?;
        let after_target = split_options(&args[verb + 1..], CONTAINER_VALUED)
            .1
            .get(1..)?;
        let dashes = args.iter().position(|arg| arg == "--");
        let words = split_options(
            dashes.map_or(after_target, |dashes| &args[dashes..]),
            CONTAINER_VALUED,
        )
        .1;
        Some(self.subshell(|walker| {
            walker.scope.cwd = None;
            walker.scope.place = match args[verb].as_str() {
                "run" => Place::NewContainer,
                _ if invocation.is("@kubectl") || walker.scope.place == Place::Remote => {
                    Place::Remote
                }
                _ => Place::Container,
            };
            walker.run(Call { words, ..call })
        }))
    }
}

/// `python` for `python3.12`.
fn without_version(program: &str) -> &str {
    program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}
