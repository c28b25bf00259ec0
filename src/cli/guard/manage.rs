//! The subcommands of `jev guard`.

use super::{notebook, replay};
use crate::base::error::Result;
use crate::cli::input::one_of;
use crate::cli::out::{self, ReportFlags};
use crate::cli::{Outcome, console};
use crate::hooks::{AGENTS, Agent};
use crate::jobs::guard::preferences::{self, Choice};
use crate::jobs::guard::{Check, GuardMode, allowance, install, output as render, rules, status};
use clap::builder::TypedValueParser;

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Add the guard to a coding agent's settings
    #[command(
        after_help = "Examples:\n  jev guard install claude-code\n  jev guard install pi --project --dry-run"
    )]
    Install(Placing),
    /// Take the guard out of a coding agent's settings
    #[command(after_help = "Examples:\n  jev guard uninstall codex --mcp")]
    Uninstall(Placing),
    /// Show what is installed and consented to, and what the latest run has cost
    #[command(after_help = "Examples:\n  jev guard status")]
    Status {
        /// The agent's session id [default: the latest run in this project]
        #[arg(long, value_name = "ID")]
        run: Option<String>,
        #[command(flatten)]
        format: ReportFlags,
    },
    /// Consent to checks sending what they judge, redacted, to your provider
    #[command(
        after_help = "Examples:\n  jev guard enable\n  jev guard enable --all\n  jev guard enable stuck done --mode observe"
    )]
    Enable {
        /// The checks [default: action]
        #[arg(value_name = "CHECK", ignore_case = true, value_parser = check_parser())]
        checks: Vec<Check>,
        /// Every check
        #[arg(long, conflicts_with = "checks")]
        all: bool,
        /// Also set the mode of the named checks, or else the guard's: steer, confirm, observe or off
        #[arg(long, value_parser = GuardMode::parse)]
        mode: Option<GuardMode>,
    },
    /// Withdraw that consent; what works offline still does
    #[command(after_help = "Examples:\n  jev guard disable\n  jev guard disable briefing")]
    Disable {
        /// The checks [default: all]
        #[arg(value_name = "CHECK", ignore_case = true, value_parser = check_parser())]
        checks: Vec<Check>,
    },
    /// Set what becomes of a check's findings
    #[command(after_help = "Examples:\n  jev guard mode observe\n  jev guard mode off slop output")]
    Mode {
        /// steer, observe or off; for actions, also confirm
        #[arg(value_parser = GuardMode::parse)]
        mode: GuardMode,
        /// The checks [default: all that have no mode of their own]
        #[arg(value_name = "CHECK", ignore_case = true, value_parser = check_parser())]
        checks: Vec<Check>,
    },
    /// Let one shape of command through; only the person can run this
    #[command(
        after_help = "Examples:\n  jev guard allow 'dropdb * app_test'\n  jev guard allow --once 'terraform destroy *'"
    )]
    Allow {
        /// A program and all of its arguments, with * for any
        shape: String,
        /// Only for the next such command, within a day
        #[arg(long)]
        once: bool,
    },
    /// List the offline rules, and what each does with a command
    #[command(after_help = "Examples:\n  jev guard rules")]
    Rules {
        #[command(flatten)]
        format: ReportFlags,
    },
    /// Show the private record of findings, or turn it on or off
    #[command(after_help = "Examples:\n  jev guard trace on\n  jev guard trace --limit 5")]
    Trace {
        /// on or off
        #[arg(value_name = "SWITCH", ignore_case = true, value_parser = one_of([("on", true), ("off", false)]), action = clap::ArgAction::Set)]
        switch: Option<bool>,
        /// How many of the latest findings to show
        #[arg(
            short = 'n',
            long,
            value_name = "N",
            default_value_t = 50,
            conflicts_with = "switch"
        )]
        limit: usize,
        #[command(flatten)]
        format: ReportFlags,
    },
    /// Run the checks over past transcripts, and report what each would have found
    #[command(
        after_help = "Examples:\n  jev guard replay session.jsonl\n  jev guard replay *.jsonl --no-model --sheet sheets"
    )]
    Replay(Box<replay::Args>),
    #[command(flatten)]
    Notebook(notebook::Subcommand),
}

#[derive(clap::Args)]
pub struct Placing {
    /// The coding agent
    #[arg(ignore_case = true, value_parser = one_of(AGENTS.map(|agent| (agent.setup.agent, agent))))]
    agent: &'static Agent,
    /// Change this project's settings, and not your own
    #[arg(long)]
    project: bool,
    /// Do the same for jev's MCP server, which lets the agent ask questions itself
    #[arg(long)]
    mcp: bool,
    /// Show the change, and make none
    #[arg(long)]
    dry_run: bool,
}

fn check_parser() -> impl TypedValueParser<Value = Check> {
    one_of(Check::ALL.map(|check| (check.name(), check)))
}

impl Subcommand {
    pub fn run(&self) -> Result<Outcome> {
        match self {
            Self::Install(placing) => placing.run(false),
            Self::Uninstall(placing) => placing.run(true),
            Self::Status { run, format } => {
                let setups = AGENTS.iter().map(|agent| &agent.setup);
                let status = status::status(setups, run.as_deref())?;
                format.print(&render::status::json(&status), |terminal| {
                    render::status::table(&status, terminal)
                })
            }
            Self::Enable { checks, all, mode } => record(&Choice::Enable {
                checks: match checks.as_slice() {
                    _ if *all => &Check::ALL,
                    [] => &[Check::Action],
                    named => named,
                },
                mode: *mode,
                is_mode_theirs: !checks.is_empty(),
            }),
            Self::Disable { checks } if checks.is_empty() => record(&Choice::Disable(&Check::ALL)),
            Self::Disable { checks } => record(&Choice::Disable(checks)),
            Self::Mode { mode, checks } => record(&Choice::Mode(*mode, checks)),
            Self::Trace {
                switch: Some(is_on),
                ..
            } => record(&Choice::Trace(*is_on)),
            Self::Trace { limit, format, .. } => {
                let findings = status::traced(*limit, &console::Console)?;
                let json = serde_json::json!({ "findings": findings });
                format.print(&json, |terminal| render::status::trace(&findings, terminal))
            }
            Self::Allow { shape, once } => {
                let shape = allowance::grant(shape, *once)?;
                let term = if *once {
                    "once"
                } else {
                    "until you take it out of `guard_allow_commands` in your config"
                };
                console::say(&format!("`{shape}` is allowed {term}"));
                Ok(Outcome::Success)
            }
            Self::Rules { format } => {
                let rules = rules::list();
                format.print(&render::ruling::rules_json(rules), |terminal| {
                    render::ruling::rules_table(rules, terminal)
                })
            }
            Self::Replay(args) => args.run(),
            Self::Notebook(subcommand) => subcommand.run(),
        }
    }
}

fn record(choice: &Choice) -> Result<Outcome> {
    preferences::record(choice)?;
    for line in render::setup::recorded(choice) {
        console::say(&line);
    }
    Ok(Outcome::Success)
}

impl Placing {
    fn run(&self, is_removal: bool) -> Result<Outcome> {
        let options = install::Options {
            setup: &self.agent.setup,
            is_removal,
            in_project: self.project,
            with_mcp: self.mcp,
            dry_run: self.dry_run,
        };
        let installation = install::run(&options)?;
        out::print(render::setup::installation(&installation, &options))
    }
}
