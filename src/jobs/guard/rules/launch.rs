//! What shells, wrappers, `ssh` and containers go on to run.

use super::Invocation;
use super::arguments::{has_flag, split_options, value_of};
use super::read_only::is_read_only;
use super::scope::Place;
use super::table::{is_in_set, is_member};
use super::value::Value;

pub struct Launch<'a> {
    pub target: Target<'a>,
    pub location: Location,
    pub assignments: &'a [Value],
    /// Whether the variables and the folder that it sets outlast it.
    pub is_in_this_shell: bool,
}

pub enum Target<'a> {
    /// A program and its arguments.
    Command(&'a [Value]),
    /// A script, and its words from `$0` on.
    Bash(Code<'a>, &'a [Value]),
    PowerShell(Value),
}

/// Where a shell or an interpreter gets its code.
pub enum Code<'a> {
    Text(Value),
    File(&'a Value),
    Input,
}

pub enum Location {
    Same,
    Folder(Value),
    UnknownFolder,
    /// A home folder on another machine.
    Login,
    Container(Place),
}

impl<'a> Launch<'a> {
    fn new(target: Target<'a>) -> Self {
        Self {
            target,
            location: Location::Same,
            assignments: &[],
            is_in_this_shell: false,
        }
    }

    fn command(words: &'a [Value]) -> Self {
        Self::new(Target::Command(words))
    }

    fn bash(code: Code<'a>) -> Self {
        Self::new(Target::Bash(code, &[]))
    }

    fn script(words: &[Value]) -> Self {
        Self::bash(Code::Text(Value::joined(words)))
    }

    fn at(self, location: Location) -> Self {
        Self { location, ..self }
    }
}

impl<'a> Code<'a> {
    fn in_file(path: Option<&'a Value>) -> Self {
        let path = path.filter(|path| !is_member("@stdin", path));
        path.map_or(Self::Input, Self::File)
    }
}

/// What the invocation runs, if it is a program whose options are known.
pub fn of(invocation: &Invocation) -> Option<Launch<'_>> {
    let (name, args) = (invocation.program.as_str(), invocation.args.as_slice());
    let (options, rest) = invocation.split_options(args);
    let given_code = || value_of(args, &["-c", "--command", "--run"]).map(Code::Text);
    let launch = match name {
        "command" if has_flag(options, &["-v", "-V"]) => return None,
        "eval" => Launch::script(args),
        "trap" => Launch::script(rest.get(..1).unwrap_or_default()),
        "watch" => Launch::script(rest),
        "source" | "." => Launch::bash(Code::in_file(args.first())),
        "script" | "flock" if has_flag(args, &["-c"]) => Launch::bash(given_code()?),
        "su" | "nix-shell" => Launch::bash(given_code().unwrap_or(Code::Input)),
        "git" => {
            let mut pairs = args.windows(2);
            let verb = pairs.position(|pair| pair == ["submodule", "foreach"])?;
            Launch::script(split_options(&args[verb + 2..], &[]).1).at(Location::UnknownFolder)
        }
        "pwsh" | "powershell" => {
            let flag = args.iter().position(|arg| is_in_set("-c|-command", arg))?;
            Launch::new(Target::PowerShell(Value::joined(&args[flag + 1..])))
        }
        "ssh" => match invocation
            .split_options(rest.get(1..).unwrap_or_default())
            .1
        {
            [] => Launch::bash(Code::Input).at(Location::Login),
            command => Launch::script(command).at(Location::Login),
        },
        "sudo" | "doas" | "env" => with_environment(name == "env", options, rest),
        _ if invocation.is("@environment-runner") => runner(invocation)?,
        _ if invocation.is("@container-runner") => container(invocation)?,
        _ if invocation.is("@shell") => shell(options, rest),
        _ if invocation.is("@wrapper") => Launch::command(rest),
        _ if invocation.is("@wrapper-with-operand") => Launch::command(rest.get(1..)?),
        _ => return None,
    };
    Some(Launch {
        is_in_this_shell: invocation.is("@in-this-shell"),
        ..launch
    })
}

/// Whether a launcher writes nothing itself, so that it is read-only if what it runs is.
pub fn adds_nothing(invocation: &Invocation) -> bool {
    match invocation.program.as_str() {
        "timeout" | "xargs" => true,
        "bash" => {
            matches!(invocation.split_options(&invocation.args).0, [only] if only == "-c" || only == "-lc")
        }
        _ => is_read_only(invocation, true),
    }
}

fn runner(invocation: &Invocation) -> Option<Launch<'_>> {
    let (verb, rest) = invocation.args.split_first()?;
    let start = match &**verb {
        "run" => 0,
        "exec" => rest.iter().position(|arg| arg == "--").unwrap_or(0),
        _ => return None,
    };
    Some(Launch::command(invocation.split_options(&rest[start..]).1))
}

/// `env` and `sudo` can set variables and the folder before the command.
fn with_environment<'a>(is_env: bool, options: &[Value], words: &'a [Value]) -> Launch<'a> {
    let assignments = words.iter().take_while(|word| word.contains('='));
    let (assignments, words) = words.split_at(assignments.count());
    let folder = value_of(options, &[if is_env { "-C" } else { "-D" }, "--chdir"]);
    let line = value_of(options, &["-S", "--split-string"]).filter(|_| is_env);
    let opens_shell = !is_env && words.is_empty() && has_flag(options, &["-s", "-i"]);

    let launch = match line {
        Some(line) => Launch::script(&[&[line], words].concat()),
        None if opens_shell => Launch::bash(Code::Input),
        None => Launch::command(words),
    };
    Launch {
        assignments,
        ..launch.at(folder.map_or(Location::Same, Location::Folder))
    }
}

fn shell<'a>(options: &[Value], rest: &'a [Value]) -> Launch<'a> {
    // With `-n`, only the syntax is checked.
    if has_flag(options, &["-n"]) {
        return Launch::command(&[]);
    }
    if has_flag(options, &["-c"]) {
        let (text, words) = rest.split_at(rest.len().min(1));
        return Launch::new(Target::Bash(Code::Text(Value::joined(text)), words));
    }
    if has_flag(options, &["-s"]) || options.iter().any(|option| option == "-") {
        return Launch::bash(Code::Input);
    }
    Launch::new(Target::Bash(Code::in_file(rest.first()), rest))
}

fn container(invocation: &Invocation) -> Option<Launch<'_>> {
    let args = &invocation.args;
    let verb = args.iter().position(|arg| arg == "exec" || arg == "run")?;
    let after_target = invocation.split_options(&args[verb + 1..]).1.get(1..)?;
    let dashes = args.iter().position(|arg| arg == "--");
    let (_, words) =
        invocation.split_options(dashes.map_or(after_target, |dashes| &args[dashes..]));

    let place = match &*args[verb] {
        "run" => Place::NewContainer,
        _ if invocation.is("@kubectl") => Place::Remote,
        _ => Place::Container,
    };
    Some(Launch::command(words).at(Location::Container(place)))
}

/// The code that an interpreter such as Python runs.
pub fn interpreted(invocation: &Invocation) -> Option<Code<'_>> {
    let is_version = |c: char| c.is_ascii_digit() || c == '.';
    if !is_in_set(
        "@interpreter",
        invocation.program.trim_end_matches(is_version),
    ) {
        return None;
    }

    let (options, rest) = split_options(&invocation.args, &[]);
    let reads_input = options.iter().any(|option| option == "-");
    match rest.first().filter(|_| !reads_input) {
        Some(code) if has_flag(options, &["-c", "-e", "-r"]) => Some(Code::Text(code.clone())),
        Some(path) => Some(Code::File(path)),
        None if has_flag(options, &["-c", "-e", "-m"]) => None,
        None => Some(Code::Input),
    }
}

/// The command that a program may run, if its options are not known.
pub fn handed_on(invocation: &Invocation) -> &[Value] {
    let args = &invocation.args;
    if invocation.is("@launcher") {
        return split_options(args, &[]).1;
    }
    if invocation.is("@data") {
        return &[];
    }
    if let Some(dashes) = args.iter().position(|arg| arg == "--") {
        return &args[dashes + 1..];
    }

    // Many tools have an `rm` subcommand, so it counts as a program only before `-r`.
    let starts_command = |pair: &[Value]| {
        is_in_set("@wrapped", &pair[0]) || pair[0] == "rm" && pair[1].starts_with("-r")
    };
    let start = args.windows(2).position(starts_command);
    start.map_or(&[], |start| &args[start..])
}
