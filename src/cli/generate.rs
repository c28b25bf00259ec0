//! Completions and the manual page, from the same definitions as `--help`.

use super::{Cli, Outcome, out};
use crate::error::{Error, Result};
use clap::CommandFactory;
use clap_mangen::Man;

/// Rendered to a buffer, since the generator panics on a closed pipe.
pub fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "jev", &mut script);
    out::print(script)
}

/// One page for all the commands.
pub fn manual() -> Result<Outcome> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let mut page = Vec::new();
    let (man, sections) = (
        Man::new(root.clone()),
        [
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
            Man::render_options_section,
        ],
    );
    sections
        .iter()
        .try_for_each(|render| render(&man, &mut page))
        .map_err(|cause| Error::io("render the manual", cause))?;
    let mut page = String::from_utf8_lossy(&page).into_owned()
        + ".SH DESCRIPTION\n"
        + &verbatim(
            &root
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default(),
        );
    page += ".SH COMMANDS\n";
    add_commands(&mut root, &mut page);
    out::print(page)
}

fn add_commands(parent: &mut clap::Command, page: &mut String) {
    for command in parent.get_subcommands_mut() {
        let help = command.clone().term_width(76).render_help().to_string();
        *page += &format!(
            ".SS \"{}\"\n{}",
            command.get_bin_name().unwrap_or(command.get_name()),
            verbatim(&help)
        );
        add_commands(command, page);
    }
}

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
