//! Looks through the programs that run other commands: shells, wrappers, `ssh`, containers, `xargs` and `find`.

use super::Finding;
use super::arguments::{among, has_flag, split_options, value_of};
use super::programs::Call;
use super::read_only::is_read_only;
use super::state::{Scope, Walker};
use super::value::{DOWNLOADED, LISTED, MARKS, UNKNOWN};
use super::{paths, powershell};

const SHELLS: &str = "sh bash zsh dash ksh ash fish csh tcsh";
const INTERPRETERS: &str = "python perl ruby node php";
const STDIN_NAMES: &str = "- /dev/stdin /dev/fd/0";
/// Each wrapper's names, its options that take a value, and how many operands come before the command.
const WRAPPERS: [(&str, &str, usize); 9] = [
    (
        "sudo doas",
        "-u -g -h -p -C -D -R -T -U --user --group --chdir",
        0,
    ),
    ("env", "-u -C -S --unset --chdir --split-string", 0),
    (
        "command builtin nohup setsid busybox coproc npx bunx",
        "",
        0,
    ),
    ("exec", "-a", 0),
    ("time", "-f -o --format --output", 0),
    ("nice ionice", "-n -c --adjustment", 0),
    ("stdbuf", "-i -o -e", 0),
    ("timeout", "-s -k --signal --kill-after", 1),
    ("flock chroot", "-w -E --timeout", 1),
];
/// Tools whose `run` or `exec` takes a command.
const RUNNERS: &str = "uv poetry pipenv pdm conda bundle npm pnpm yarn mise";
const SSH_VALUED: &str = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w";
const XARGS_VALUED: &str = "-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs";
const CONTAINER_VALUED: &str = "-c -e -f -H -n -p -u -v -w --container --context --entrypoint --env --env-file --file \
    --mount --name --namespace --network --platform --profile --project-name --publish --user --volume --workdir";

impl Walker<'_> {
    /// The output of a program that runs another command, or `None` for any other program.
    pub fn launch(&mut self, name: &str, args: &[String], call: Call) -> Option<String> {
        let adds_nothing = match name {
            "timeout" | "xargs" => true,
            "bash" => args.first().is_some_and(|arg| among(arg, "-c -lc")),
            _ => is_read_only(name, args, call.literal),
        };
        let input = call.input;
        let output = match name {
            "command" if has_flag(split_options(args, "").0, "-v -V") => return None,
            "eval" => self.source(&args.join(" "), input),
            "trap" => self.subshell(|walker| {
                walker.source(split_options(args, "").1.first().map_or("", |s| s), "")
            }),
            "watch" => self.source(&split_options(args, "-n --interval").1.join(" "), input),
            "source" | "." => self.run_script(args.first(), input),
            "su" | "nix-shell" => self.subshell(|walker| {
                walker.source(value_of(args, "-c --command --run").unwrap_or(input), "")
            }),
            "git" => {
                let rest = &args[args
                    .windows(2)
                    .position(|pair| pair == ["submodule", "foreach"])?
                    + 2..];
                self.note(Finding::Undecided);
                self.subshell(|walker| {
                    walker.scope.cwd = None;
                    walker.source(&split_options(rest, "").1.join(" "), "")
                })
            }
            _ if among(name, RUNNERS) => {
                let (_, rest) = args
                    .split_first()
                    .filter(|(verb, _)| among(verb, "run exec"))?;
                self.run(Call {
                    words: split_options(rest, "-n -p --name --package --project --python --with")
                        .1,
                    ..call
                })
            }
            "pwsh" | "powershell" | "pwsh.exe" | "powershell.exe" => {
                let is_command = |arg: &String| among(&arg.to_lowercase(), "-c -command");
                let script = args[args.iter().position(is_command)? + 1..].join(" ");
                self.subshell(|walker| walker.powershell(&script))
            }
            "ssh" => self.ssh(args, input),
            "docker" | "podman" | "docker-compose" | "kubectl" | "oc" => {
                self.container(args, call)?
            }
            "xargs" => self.xargs(args, input),
            "find" => self.find(args),
            _ if among(name, SHELLS) => self.subshell(|walker| walker.shell(args, input)),
            _ if among(
                name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
                INTERPRETERS,
            ) =>
            {
                self.interpreter(args, input);
                return None;
            }
            _ => {
                let (_, valued, skipped) =
                    WRAPPERS.iter().find(|(names, ..)| among(name, names))?;
                let (options, rest) = split_options(args, valued);
                self.wrapped(
                    name,
                    options,
                    Call {
                        words: rest.get(*skipped..)?,
                        ..call
                    },
                )
            }
        };
        if !(adds_nothing && call.literal) {
            self.note(Finding::Undecided);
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

    fn wrapped(&mut self, wrapper: &str, options: &[String], call: Call) -> String {
        if !among(wrapper, "sudo doas env") {
            return self.run(call);
        }
        self.subshell(|walker| {
            let (assignments, words) = call
                .words
                .split_at(call.words.iter().take_while(|w| w.contains('=')).count());
            assignments
                .iter()
                .for_each(|assignment| walker.assign(assignment));
            if let Some(folder) = value_of(
                options,
                if wrapper == "env" {
                    "-C --chdir"
                } else {
                    "-D --chdir"
                },
            ) {
                walker.change_folder(folder);
            }
            match value_of(options, "-S --split-string").filter(|_| wrapper == "env") {
                Some(line) => walker.source(&format!("{line} {}", words.join(" ")), call.input),
                None if words.is_empty() && wrapper != "env" && has_flag(options, "-s -i") => {
                    walker.source(call.input, "")
                }
                None => walker.run(Call { words, ..call }),
            }
        })
    }

    fn shell(&mut self, args: &[String], input: &str) -> String {
        let (options, rest) = split_options(args, "-o -O --rcfile --init-file");
        if options.len() > 1 {
            self.note(Finding::Undecided);
        }
        if has_flag(options, "-n") {
            // Only the syntax is checked.
            return String::new();
        }
        if !has_flag(options, "-c") {
            let reads_input = has_flag(options, "-s") || options.iter().any(|option| option == "-");
            return self.run_script(rest.first().filter(|_| !reads_input), input);
        }
        let Some((text, parameters)) = rest.split_first() else {
            return String::new();
        };
        self.set_arguments(parameters);
        self.source(text, input)
    }

    fn run_script(&mut self, path: Option<&String>, input: &str) -> String {
        match path
            .filter(|path| !among(path, STDIN_NAMES))
            .map(|path| self.read_file(path))
        {
            Some(text) => self.source(&text, input),
            None => self.source(input, ""),
        }
    }

    /// A program named by its path, or by text that was downloaded.
    pub fn run_file(&mut self, path: &str, input: &str) {
        let text = self.read_file(path);
        self.refuse_download(path);
        let first_line = text.lines().next().unwrap_or_default();
        if !first_line.starts_with("#!") || first_line.contains("sh") {
            self.subshell(|walker| walker.source(&text, input));
        }
    }

    /// Other languages are not parsed, but running a download in one is no safer.
    fn interpreter(&mut self, args: &[String], input: &str) {
        let (options, rest) = split_options(args, "");
        let code = match rest
            .first()
            .filter(|_| !options.iter().any(|option| option == "-"))
        {
            Some(code) if has_flag(options, "-c -e -r") => code.clone(),
            Some(path) => self.read_file(path),
            None if has_flag(options, "-c -e -m") => return,
            None => input.into(),
        };
        self.refuse_download(&code);
    }

    fn refuse_download(&mut self, code: &str) {
        if code.starts_with(DOWNLOADED) {
            self.note(Finding::hold(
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
                ..Scope::default()
            };
            if command.is_empty() {
                walker.source(input, "")
            } else {
                walker.source(&command.join(" "), input)
            }
        })
    }

    fn container(&mut self, args: &[String], call: Call) -> Option<String> {
        let verb = args.iter().position(|arg| among(arg, "exec run"))?;
        let after_target = split_options(&args[verb + 1..], CONTAINER_VALUED)
            .1
            .get(1..)?;
        let words = split_options(after_target, CONTAINER_VALUED).1;
        Some(self.subshell(|walker| {
            walker.scope.cwd = None;
            walker.scope.in_new_container = args[verb] == "run";
            walker.run(Call { words, ..call })
        }))
    }

    fn xargs(&mut self, args: &[String], input: &str) -> String {
        let (options, command) = split_options(args, XARGS_VALUED);
        if options
            .iter()
            .any(|option| option.starts_with("--") || option.starts_with("-i"))
        {
            // These may or may not take a value, so the program's name is not certain.
            self.note(Finding::Undecided);
        }
        let Some(placeholder) =
            value_of(options, "-I").filter(|placeholder| !placeholder.is_empty())
        else {
            let words: Vec<_> = command
                .iter()
                .cloned()
                .chain(input.split_whitespace().map(String::from))
                .collect();
            return if command.is_empty() {
                input.into()
            } else {
                self.run(Call {
                    words: &words,
                    input: "",
                    literal: false,
                })
            };
        };
        if command
            .first()
            .is_some_and(|name| name.contains(placeholder))
        {
            self.note(Finding::Undecided);
        }
        let items = input.lines().chain(input.is_empty().then_some(""));
        items
            .map(|item| self.run_with(command, placeholder, item))
            .collect()
    }

    fn find(&mut self, args: &[String]) -> String {
        let rest = &args[args.iter().take_while(|arg| among(arg, "-H -L -P")).count()..];
        let (roots, tests) = rest.split_at(
            rest.iter()
                .take_while(|arg| !arg.starts_with(['-', '(', '!']))
                .count(),
        );
        let roots = roots
            .iter()
            .map(String::as_str)
            .chain(roots.is_empty().then_some("."));
        let mut output = String::new();
        for root in roots {
            if !self.afford(tests.iter().map(|test| test.len() + 8).sum()) {
                break;
            }
            let found = if root.ends_with(MARKS) {
                UNKNOWN.into()
            } else if self.paths().is_kept(root) && finds_kept_files(tests) {
                format!("{root}/{LISTED}")
            } else {
                format!("{root}/{UNKNOWN}")
            };
            for clause in tests.split(|arg| among(arg, "; +")) {
                let action = clause
                    .iter()
                    .position(|arg| among(arg, "-exec -execdir -ok -okdir"));
                let command = action.map_or(&[][..], |at| &clause[at + 1..]);
                // `find` supplies the recursion, so a plain `rm` counts.
                if clause.iter().any(|arg| arg == "-delete")
                    || command.first().is_some_and(|name| name == "rm")
                {
                    self.remove(&found);
                    if found.contains(LISTED) {
                        let reason = "`find` can wipe files that nothing will rebuild";
                        self.note(Finding::suspect("tree-wipe", reason));
                    }
                }
                self.run_with(command, "{}", &found);
            }
            output.extend([&found, "\n"]);
        }
        output
    }

    fn run_with(&mut self, command: &[String], placeholder: &str, item: &str) -> String {
        let size = |word: &String| {
            word.len() + 8 + word.matches(placeholder).count().saturating_mul(item.len())
        };
        if !self.afford(0) || !self.afford(command.iter().map(size).sum()) {
            return String::new();
        }
        let words: Vec<_> = command
            .iter()
            .map(|word| word.replace(placeholder, item))
            .collect();
        self.run(Call {
            words: &words,
            input: "",
            literal: false,
        })
    }
}

/// Whether the tests of a `find` let through files that people keep.
fn finds_kept_files(tests: &[String]) -> bool {
    let mut patterns = Vec::new();
    for (at, test) in tests.iter().enumerate() {
        let is_negated = at > 0 && among(&tests[at - 1], "! -not");
        let is_pruned = tests.get(at + 2).is_some_and(|next| next == "-prune")
            && tests.get(at + 3).is_some_and(|next| next == "-o");
        if is_negated || is_pruned {
            continue;
        }
        if among(test, "-empty -xtype") {
            return false;
        }
        if among(test, "-name -iname -path -ipath -regex -iregex") {
            patterns.extend(tests.get(at + 1));
        }
    }
    let mut patterns = patterns.into_iter().peekable();
    patterns.peek().is_none() || patterns.any(|pattern| paths::matches_kept_files(pattern))
}
