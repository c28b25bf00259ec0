//! `jev guard`: judging one command, and serving as an agent's hook.

mod manage;
mod notebook;
mod replay;

use super::out::{self, ReportFlags};
use super::service_flags::AskFlags;
use super::{Outcome, console, input};
use crate::base::error::{Error, Result};
use crate::base::output::text;
use crate::data::secrets::mask_keys;
use crate::engine::{Caller, Context};
use crate::hooks::{self, Agent};
use crate::jobs::guard::watch::{Question, Watch};
use crate::jobs::guard::{Advice, Event, GuardMode, output as render};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = r#"Examples:
  jev guard install claude-code
  jev guard enable --all
  jev guard status
  jev guard --task "add a column" --command "npm run db reset""#)]
pub struct Args {
    #[command(subcommand)]
    subcommand: Option<manage::Subcommand>,
    /// The shell command to judge; it is never run
    #[arg(
        long,
        value_name = "TEXT",
        required_unless_present = "hook",
        allow_hyphen_values = true
    )]
    command: Option<String>,
    /// What the person asked for
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    task: Option<String>,
    /// What the agent said that it would do; this can only add a warning
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    plan: Option<String>,
    /// Count the request against the budget of the agent run with this id
    #[arg(long, value_name = "ID")]
    run: Option<String>,
    /// Act as a coding agent's hook, with the event on stdin
    #[arg(long, conflicts_with_all = ["command", "task", "plan", "run"])]
    hook: bool,
    /// Whose event it is: claude-code, codex or pi [default: as the event shows]
    #[arg(long, conflicts_with = "command", value_parser = Agent::named)]
    agent: Option<&'static Agent>,
    /// steer, confirm, observe or off [default: steer]
    #[arg(long, value_parser = GuardMode::parse)]
    mode: Option<GuardMode>,
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    asking: AskFlags,
}

/// Reports `error` to the agent as a note, without allowing or blocking the call.
pub fn hook_failed(error: &Error) -> Result<Outcome> {
    reply(hooks::serve(None, Err(error.clone()), |_| {
        Ok(Advice::default())
    }))
}

/// Prints the hook's reply and always succeeds: to an agent, any other exit code can mean "block the call".
fn reply(reply: Option<serde_json::Value>) -> Result<Outcome> {
    let text = reply.map(|reply| mask_keys(&text::json(&reply)).into_owned());
    out::print(text.unwrap_or_default()).or(Ok(Outcome::Success))
}

fn print_preview(watch: &Watch) -> Result<Outcome> {
    out::print(watch.preview()?.iter().map(text::json).collect::<String>())
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        match (&self.subcommand, &self.command) {
            (Some(subcommand), _) => subcommand.run(),
            (None, Some(command)) => self.judge_command(command),
            (None, None) => self.serve_hook(),
        }
    }

    fn judge_command(&self, command: &str) -> Result<Outcome> {
        let question = Question {
            command: command.to_owned(),
            task: self.task.clone(),
            plan: self.plan.clone(),
            run: self.run.clone(),
        };
        let event = question.event()?;
        let context = Context {
            caller: Caller::Guard,
            ..self.asking.context()?
        };
        let watch = Watch::of_command(&context, &event, self.mode)?;
        if self.asking.dry_run {
            return print_preview(&watch);
        }
        let ruling = watch.ruling()?;
        self.format
            .print(&render::ruling::json(&ruling), |terminal| {
                render::ruling::table(&ruling, terminal)
            })?;
        if watch.is_enforced() {
            Ok(Outcome::of(Some(ruling.level().verdict())))
        } else {
            Ok(Outcome::Success)
        }
    }

    fn serve_hook(&self) -> Result<Outcome> {
        let cure = "the agent pipes it in; to judge a command yourself, use --command";
        let text = input::require_piped("the event", cure).and_then(|()| input::read("-".as_ref()));
        let text = text.map(|(text, _)| text);
        reply(hooks::serve(self.agent, text, |event| {
            self.supervise(event)
        }))
    }

    fn supervise(&self, event: &Event) -> Result<Advice> {
        // Nobody is there to unlock a keychain for a hook, or to watch a spinner.
        let context = Context::new(
            Caller::Guard,
            self.asking.service.flags()?,
            &console::NotesOnly,
        );
        let watch = Watch::of_hook(&context, event, self.mode)?;
        if self.asking.dry_run {
            return print_preview(&watch).map(|_| Advice::default());
        }
        Ok(watch.advice())
    }
}
