//! The command line: a thin front end, with one file for each command.

mod ask;
mod auth;
mod batch;
mod calibrate;
mod command;
mod console;
mod doctor;
mod gate_flags;
mod generate;
mod grep;
mod guard;
mod input;
mod lint;
mod log;
mod mcp;
mod new;
mod out;
mod rank;
mod record_flags;
mod runner;
mod service_flags;
mod single;
mod test;
mod upkeep;

use crate::error::{Error, Fault, Result};
use crate::gate::Verdict;
use clap::Parser;
use command::{Cli, Command};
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
    let has = |flag: &str| arguments.iter().any(|argument| argument == flag);
    let json_errors = has("--json")
        || has("--format=json")
        || arguments
            .windows(2)
            .any(|pair| pair[0] == "--format" && pair[1] == "json");
    let result = match Cli::try_parse_from(&arguments) {
        Ok(cli) => dispatch(cli.command),
        Err(help) if !help.use_stderr() => out::print_help(&help),
        // Exit 2 would make the host block every tool call.
        Err(mistake) if has("guard") && has("--hook") => guard::hook_failed(&usage_error(&mistake)),
        Err(mistake) if json_errors => Err(usage_error(&mistake)),
        Err(mistake) => {
            console::write(&crate::output::text::inert(&mistake.to_string()));
            Ok(Outcome::Failed(Fault::Local))
        }
    };
    result.unwrap_or_else(|error| {
        console::report(&error, json_errors);
        Outcome::Failed(error.kind.fault())
    })
}

fn usage_error(mistake: &clap::Error) -> Error {
    let text = mistake.to_string();
    let first_paragraph = text
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .trim_start_matches("error: ");
    Error::usage(
        first_paragraph
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" "),
    )
    .hint("see --help")
}

fn dispatch(command: Command) -> Result<Outcome> {
    match command {
        Command::Noul(args) => args.run(),
        Command::Choice(args) => args.run(),
        Command::Score(args) => args.run(),
        Command::Evaluate(args) => args.run(),
        Command::Ask(args) => args.run(),
        Command::Batch(args) => args.run(),
        Command::Grep(args) => args.run(),
        Command::Rank(args) => args.run(),
        Command::Lint(args) => args.run(),
        Command::Test(args) => args.run(),
        Command::Calibrate(args) => args.run(),
        Command::New(args) => args.run(),
        Command::Auth(args) => args.run(),
        Command::Models(args) => args.run(),
        Command::Doctor(args) => args.run(),
        Command::Log(args) => args.run(),
        Command::Cache(args) => args.run(),
        Command::Mcp(args) => args.run(),
        Command::Guard(args) => args.run(),
        Command::Completions { shell } => generate::completions(shell),
        Command::Man => generate::manual(),
        Command::Schema => out::print(crate::question_file::SCHEMA),
    }
}
