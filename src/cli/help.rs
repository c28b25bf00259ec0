//! Help: the commands grouped by job, `-h` on one screen, and `--help` as the reference.

use super::command::Cli;
use clap::CommandFactory;
use clap::builder::StyledStr;
use std::ffi::OsString;
use std::fmt::Write;

pub const ABOUT: &str = "Typed judgments in the shell. Ask a yes/no question (a \"noul\"), a choice or a score about text, \
spreadsheets, logs, diffs or images, and get probabilities that a script can act on.";

pub const AFTER: &str = r#"Examples:
  jev noul "Does this convey urgency?" --state "Help! Payouts are failing." --local
  jev label tickets.xlsx --text Subject,Description --label Category --output done.xlsx
  jev review --base origin/main
  jev guard install claude-code

Exit codes:
  0  answered, passed or matched     4  key missing or rejected, or no credit
  1  gate failed, or no match        5  service unreachable, slow or broken
  2  bad usage or input              6  the service refused this request
  3  gate unsure                     7  some records have no answer"#;

/// Each group's first command, and its heading.
const GROUPS: [(&str, &str); 5] = [
    ("noul", "Ask about one thing"),
    ("label", "Work through spreadsheets, logs and folders"),
    ("review", "Gate merges and supervise agents"),
    ("new", "Write, test and tune question files"),
    ("auth", "Set up and look after jev"),
];

/// The command line's definition. Clap lists commands under one heading, so the list is written into its template.
pub fn grouped() -> clap::Command {
    let root = Cli::command();
    let (heading, literal) = (
        root.get_styles().get_header(),
        root.get_styles().get_literal(),
    );
    let mut template = StyledStr::new();
    template.push_str("{about-with-newline}\n{usage-heading} {usage}\n");
    for command in root.get_subcommands() {
        let name = command.get_name();
        if let Some((_, title)) = GROUPS.iter().find(|(first, _)| *first == name) {
            let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        }
        let about = command.get_about().cloned().unwrap_or_default();
        let _ = writeln!(template, "  {literal}{name:<13}{literal:#}{about}");
    }
    let _ = write!(
        template,
        "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    root.help_template(template)
}

/// The flags and subcommands that `-h` shows, for each command that has too many for one screen.
#[rustfmt::skip]
const USUAL_FLAGS: [(&str, &[&str]); 21] = [
    ("noul", &["state", "state-file", "min", "max", "unsure", "format", "local", "dry-run"]),
    ("choice", &["option", "state", "state-file", "expect", "min", "format", "local"]),
    ("score", &["level", "state", "state-file", "min", "max", "format", "local"]),
    ("box", &["image", "draw", "gate", "json"]),
    ("evaluate", &["gate", "unsure", "format", "local", "dry-run"]),
    ("ask", &["bind", "bind-file", "gate", "format", "local", "learned", "dry-run"]),
    ("label", &["text", "label", "output", "interactive", "next", "check", "tags", "from"]),
    ("group", &["text", "groups", "duplicates", "since", "top", "show", "output"]),
    ("batch", &["column", "bind", "output", "gate", "only", "local", "dry-run"]),
    ("grep", &["min", "invert-match", "line-number", "count", "context", "recursive", "by-pattern", "local"]),
    ("rank", &["top", "field", "lines", "lexical", "semantic", "local"]),
    ("review", &["init", "base", "staged", "all", "observe", "format", "dry-run"]),
    ("guard", &["install", "uninstall", "status", "enable", "disable", "replay", "versions", "restore", "tell", "command", "task"]),
    ("replay", &["no-model", "sheet", "max-requests", "dry-run"]),
    ("mcp", &["allow-dir", "max-requests", "local", "redact"]),
    ("test", &["repeat", "shuffle", "plant", "junit", "local", "cache", "offline"]),
    ("calibrate", &["label", "column", "precision", "write", "sheet", "report", "local"]),
    ("compare", &["label", "with", "with-model", "with-provider", "with-examples", "sheet", "report"]),
    ("learn", &["label", "column", "precision", "encoder", "report"]),
    ("doctor", &["provider", "local", "json"]),
    ("login", &["provider", "store", "default", "force"]),
];

/// Flags that a command shares with others but cannot honour. They still parse, so that its refusal can say why.
const REFUSED_FLAGS: [(&str, &[&str]); 9] = [
    ("noul", &["expect"]),
    ("choice", &["max"]),
    ("score", &["expect"]),
    ("box", &["min", "max", "expect", "local"]),
    ("learn", &["bind-image"]),
    ("review", &["local"]),
    ("guard", &["local", "no-redact"]),
    ("replay", &["local", "no-redact"]),
    ("login", &["local"]),
];

fn flags_of(
    table: &[(&str, &'static [&'static str])],
    command: &clap::Command,
) -> Option<&'static [&'static str]> {
    let row = table.iter().find(|(name, _)| *name == command.get_name());
    row.map(|(_, flags)| *flags)
}

fn hiding(command: clap::Command, is_hidden: impl Fn(&str) -> bool) -> clap::Command {
    command.mut_args(|flag| match flag.get_long() {
        Some(name) if is_hidden(name) => flag.hide(true),
        _ => flag,
    })
}

/// A built command as `--help` and the manual page show it, with its refused flags hidden.
pub fn reference(command: &clap::Command) -> clap::Command {
    let refused = flags_of(&REFUSED_FLAGS, command).unwrap_or_default();
    hiding(command.clone(), |name| refused.contains(&name))
}

/// A command as `-h` shows it, with only its usual flags and its first example.
fn brief(command: &clap::Command) -> clap::Command {
    let Some(usual) = flags_of(&USUAL_FLAGS, command) else {
        return reference(command);
    };
    let examples = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    let lines = examples.lines().skip_while(|line| *line != "Examples:");
    let first: String = lines.skip(1).take(1).collect();
    hiding(command.clone(), |name| !usual.contains(&name))
        .mut_args(|flag| flag.help_heading(None))
        .mut_subcommands(|inner| {
            let is_usual = usual.contains(&inner.get_name());
            inner.hide(!is_usual)
        })
        .after_help(format!(
            "Example (--help has more, and every flag):\n{first}"
        ))
}

/// The help that `arguments` ask for, if they name a command.
pub fn of_command(arguments: &[OsString]) -> Option<StyledStr> {
    let mut root = Cli::command();
    root.build();
    let mut names = arguments.iter().skip(1).filter(|word| *word != "help");
    let mut command = root.find_subcommand(names.next()?)?;
    if let Some(inner) = names.next().and_then(|name| command.find_subcommand(name)) {
        command = inner;
    }
    let is_brief = arguments.iter().any(|word| word == "-h");
    let mut shown = if is_brief {
        brief(command)
    } else {
        reference(command)
    };
    Some(shown.render_help())
}
