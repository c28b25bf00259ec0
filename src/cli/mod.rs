//! The command line. Each command's file turns its flags into a command's options, and prints the result.

mod ask;
mod auth;
mod batch;
mod cache;
mod calibrate;
mod command;
mod compare;
mod console;
mod doctor;
mod example_flags;
mod gate_flags;
mod generate;
mod grep;
mod group;
mod guard;
mod help;
mod input;
mod label;
mod learn;
mod lint;
mod log;
mod mcp;
mod models;
mod new;
mod out;
mod pre_flags;
mod prompt;
mod rank;
mod record_flags;
mod review;
mod run_flags;
mod service_flags;
mod single;
mod test;

use crate::base::error::{Error, Fault};
use crate::question::gate::Verdict;
use clap::FromArgMatches;
use command::Cli;
use std::ffi::OsString;

/// How a command ended. A failed gate is an outcome, not an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    /// A gate or a requirement failed, or nothing matched.
    Negative,
    Unsure,
    Failed(Fault),
}

impl Outcome {
    fn of(verdict: Option<Verdict>) -> Self {
        match verdict {
            None | Some(Verdict::Pass) => Self::Success,
            Some(Verdict::Unsure) => Self::Unsure,
            Some(Verdict::Fail) => Self::Negative,
        }
    }

    fn passed(passed: bool) -> Self {
        if passed {
            Self::Success
        } else {
            Self::Negative
        }
    }
}

/// Runs `jev` with these arguments, the first of which is the program's name.
pub fn run(arguments: Vec<OsString>) -> Outcome {
    survive_file_size_limit();
    let wants_json = wants_json(&arguments);
    let parsed = help::grouped()
        .try_get_matches_from(&arguments)
        .and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches));
    let result = match parsed {
        Ok(cli) => cli.command.run(),
        Err(shown) if !shown.use_stderr() => {
            out::print_help(&help::of_command(&arguments).unwrap_or_else(|| shown.render()))
        }
        // Exit 2 would make the host block every tool call.
        Err(mistake) if is_hook(&arguments) => guard::hook_failed(&usage_error(&mistake)),
        Err(mistake) if wants_json => Err(usage_error(&mistake)),
        Err(mistake) => {
            let rendered = mistake.render();
            console::write(&crate::base::output::text::inert(&rendered.to_string()));
            Ok(Outcome::Failed(Fault::Local))
        }
    };
    result.unwrap_or_else(|error| {
        console::report(&error, wants_json);
        Outcome::Failed(error.kind.fault())
    })
}

/// Past `ulimit -f`, the system kills a process that does not catch this signal. Caught, the write simply fails.
fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Whether JSON output was requested. Reads the raw arguments, since they may not parse.
fn wants_json(arguments: &[OsString]) -> bool {
    let is_flag = |argument: &OsString| argument == "--json" || argument == "--format=json";
    arguments.iter().any(is_flag)
        || arguments
            .windows(2)
            .any(|pair| pair == ["--format", "json"])
}

/// Whether arguments that do not parse were meant as `jev guard --hook`, and not as anything that a script gates on.
fn is_hook(arguments: &[OsString]) -> bool {
    let [_, command, flags @ ..] = arguments else {
        return false;
    };
    let starts_with =
        |flag: &OsString, start: &str| flag.as_encoded_bytes().starts_with(start.as_bytes());
    let judges_a_command = |flag: &OsString| {
        ["--command", "--task", "--plan"]
            .iter()
            .any(|name| starts_with(flag, name))
    };
    command == "guard"
        && flags.first().is_some_and(|first| starts_with(first, "-"))
        && flags.iter().any(|flag| flag == "--hook")
        && !flags.iter().any(judges_a_command)
}

fn usage_error(mistake: &clap::Error) -> Error {
    let text = mistake.to_string();
    let first_paragraph = text.split("\n\n").next().unwrap_or_default();
    let words: Vec<_> = first_paragraph
        .trim_start_matches("error: ")
        .split_whitespace()
        .collect();
    Error::usage(words.join(" ")).hint("see --help")
}
