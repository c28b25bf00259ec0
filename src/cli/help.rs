//! The top-level `--help`, with the commands grouped by job.

use super::command::Cli;
use clap::CommandFactory;
use clap::builder::StyledStr;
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

/// Each heading, under the name of its first command.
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
