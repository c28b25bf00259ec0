//! Completions and the manual page, from the same definitions as `--help`.

use super::{Cli, Outcome, out};
use crate::base::error::{Error, Result};
use clap::CommandFactory;
use clap_mangen::Man;

/// Prints a completion script. It is buffered first, since the generator panics on a closed pipe.
pub fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jev", &mut script);
    out::print(script)
}

/// One page for all the commands.
pub fn manual() -> Result<Outcome> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let man = Man::new(root.clone());
    let mut head = Vec::new();
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        section(&man, &mut head).map_err(|cause| Error::io("render the manual", cause))?;
    }
    let mut page = String::from_utf8_lossy(&head).into_owned();
    page += ".SH DESCRIPTION\n";
    page += &verbatim(super::help::AFTER);
    page += ".SH COMMANDS\n";
    add_commands(&mut root, &mut page);
    out::print(page)
}

fn add_commands(parent: &mut clap::Command, page: &mut String) {
    for command in parent.get_subcommands_mut() {
        let help = super::help::reference(command)
            .term_width(76)
            .render_help()
            .to_string();
        *page += &format!(
            ".SS \"{}\"\n{}",
            command.get_bin_name().unwrap_or(command.get_name()),
            verbatim(&help)
        );
        add_commands(command, page);
    }
}

/// Escapes text so that `man` shows it verbatim.
fn verbatim(text: &str) -> String {
    let line = |line: &str| {
        format!(
            "\\&{}\n",
            line.replace('\\', "\\e")
                .replace('-', "\\-")
                .replace('\'', "\\(aq")
                .replace('`', "\\(ga")
        )
    };
    format!(".nf\n{}.fi\n", text.lines().map(line).collect::<String>())
}
