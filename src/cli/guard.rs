//! `jev guard`.

use super::out::{self, ReportFlags};
use super::service_flags::AskFlags;
use super::{Outcome, console, input};
use crate::error::{Error, Result};
use crate::files;
use crate::guard::hook::{self, HookInput};
use crate::guard::{Action, Case, Conversation, Inquiry, Opinion, Policy, Ruling, spend_one};
use crate::output::{guard as ruling, text};
use crate::run::{Asking, Caller, Context, Job, Session};
use crate::settings::{Config, Folders, GuardMode, GuardSettings};

use std::path::PathBuf;
use std::time::{Duration, Instant};

const DEADLINE: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
#[command(after_help = r#"Examples:
  jev guard --task "add a column" --command "npm run db reset"
  jev guard enable
  jev guard --hook --mode confirm"#)]
pub struct Args {
    #[command(subcommand)]
    consent: Option<Consent>,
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
    /// Act as a Claude Code PreToolUse hook, with the event on stdin
    #[arg(long, conflicts_with_all = ["command", "task", "plan", "run"])]
    hook: bool,
    /// steer, confirm, observe or off [default: steer]
    #[arg(long, value_parser = GuardMode::parse)]
    mode: Option<GuardMode>,
    #[command(flatten)]
    format: ReportFlags,
    #[command(flatten)]
    asking: AskFlags,
}

#[derive(clap::Subcommand)]
enum Consent {
    /// Consent to sending actions and your recent messages, redacted, to your provider
    #[command(after_help = "Examples:\n  jev guard enable\n  jev guard enable --mode confirm")]
    Enable {
        /// Also set the mode: steer, confirm, observe or off
        #[arg(long, value_parser = GuardMode::parse)]
        mode: Option<GuardMode>,
    },
    /// Withdraw that consent; the offline rules still apply
    #[command(after_help = "Examples:\n  jev guard disable")]
    Disable,
}

impl Consent {
    fn record(&self) -> Result<Outcome> {
        let mut config = Config::load(&Folders::find()?.config_file())?;
        config.set("guard_enabled", matches!(self, Self::Enable { .. }));
        if let Self::Enable { mode: Some(mode) } = self {
            config.set("guard_mode", mode.name());
        }
        config.save()?;
        console::say(match self {
            Self::Enable { .. } => {
                "the guard may now send actions, project rules and up to 8 recent messages, redacted, to your provider"
            }
            Self::Disable => "the guard sends nothing; its offline rules still apply",
        });
        Ok(Outcome::Success)
    }
}

/// A hook that cannot work says so and gives no opinion.
pub fn hook_failed(error: &Error) -> Result<Outcome> {
    out::print(text::json(&hook::message(&format!(
        "this call was not checked, and the model was not asked: {error}"
    ))))
    .or(Ok(Outcome::Success))
}

fn embedded_refused() -> Error {
    Error::usage("the embedded judge cannot read commands, so the guard does not use it")
        .hint("name a hosted --provider, or run `jev guard disable` for the offline rules alone")
}

fn working_folder() -> Result<PathBuf> {
    std::env::current_dir().map_err(|cause| Error::io("find the working directory", cause))
}

impl Args {
    pub fn run(self) -> Result<Outcome> {
        match (&self.consent, &self.command) {
            (Some(consent), _) => consent.record(),
            (None, Some(command)) => self.judge_command(command),
            (None, None) => self.serve_hook().or_else(|error| hook_failed(&error)),
        }
    }

    fn guard_settings(&self) -> Result<GuardSettings> {
        GuardSettings::resolve(&Folders::find()?, self.mode)
    }

    fn judge_command(&self, command: &str) -> Result<Outcome> {
        if command.trim().is_empty() {
            return Err(Error::usage("--command is empty").hint("give the command to judge"));
        }
        if self.asking.service.flags()?.provider.is_some()
            && !self.session(false)?.profile().reads_code
        {
            return Err(embedded_refused());
        }
        let (guard, cwd) = (self.guard_settings()?, working_folder()?);
        let case = Case {
            action: Action::Command(command.to_owned()),
            project: files::project_root(&cwd).to_owned(),
            cwd,
            run: self.run.clone(),
        };
        let conversation = || Conversation {
            task: self.task.iter().cloned().collect(),
            plan: self.plan.iter().cloned().collect(),
        };
        if self.asking.dry_run {
            return self.dry_run(&case, &conversation(), &guard);
        }
        let mode = guard.mode.value;
        let ruling = if mode == GuardMode::Off {
            Ruling::off()
        } else {
            self.rule(&case, conversation, Ok(guard))
        };
        if let Some(error) = ruling.error() {
            return Err(error
                .clone()
                .context("the model was not asked, and no offline rule holds the command"));
        }
        self.format.print(&ruling::json(&ruling), |terminal| {
            ruling::table(&ruling, terminal)
        })?;
        Ok(Outcome::of(
            Some(ruling.level().verdict()).filter(|_| mode != GuardMode::Observe),
        ))
    }

    fn serve_hook(&self) -> Result<Outcome> {
        input::require_piped(
            "the event",
            "Claude Code pipes it in; to judge a command yourself, use --command",
        )?;
        let event = HookInput::parse(&input::read("-".as_ref())?.0)?;
        // A broken config must not switch the offline rules off.
        let guard = self.guard_settings();
        let mode = guard
            .as_ref()
            .map_or(self.mode.unwrap_or(GuardSettings::DEFAULT_MODE), |guard| {
                guard.mode.value
            });
        let Some(case) = event
            .case(&working_folder()?)?
            .filter(|_| mode != GuardMode::Off)
        else {
            return Ok(Outcome::Success);
        };
        let conversation = || {
            let read = event.conversation().inspect_err(|error| {
                console::note(&format!("judging without the person's messages: {error}"))
            });
            read.unwrap_or_default()
        };
        if self.asking.dry_run {
            return self.dry_run(&case, &conversation(), &guard?);
        }
        out::print(
            hook::response(&self.rule(&case, conversation, guard), mode)
                .map(|response| text::json(&response))
                .unwrap_or_default(),
        )
    }

    fn dry_run(
        &self,
        case: &Case,
        conversation: &Conversation,
        guard: &GuardSettings,
    ) -> Result<Outcome> {
        let inquiry = Inquiry::new(
            &case.action,
            conversation,
            &Policy::load(guard, &case.project),
        )?;
        inquiry.notes.iter().for_each(|note| console::note(note));
        out::print(text::json(&self.session(false)?.preview(&inquiry.request)?))
    }

    /// Unless it `will_ask`, the session is only for the log, and no keychain is opened.
    fn session(&self, will_ask: bool) -> Result<Session> {
        let mut context = self.asking.context()?;
        if self.hook {
            // Nobody is there to unlock a keychain for a hook.
            context = Context::new(Caller::Guard, context.flags, &console::NotesOnly);
        }
        context.caller = Caller::Guard;
        context.dry_run = !will_ask;
        context.flags.timeout.get_or_insert(DEADLINE);
        context.flags.retries.get_or_insert(0);
        Session::open(
            &context,
            Job {
                needs_hosted: true,
                ..Job::single("guard")
            },
        )
    }

    fn rule(
        &self,
        case: &Case,
        conversation: impl FnOnce() -> Conversation,
        guard: Result<GuardSettings>,
    ) -> Ruling {
        let started = Instant::now();
        let mut ruling = Ruling::offline(case);
        let will_ask =
            !ruling.is_settled() && guard.as_ref().map_or(true, |guard| guard.enabled.value);
        let mut session = self.session(will_ask);
        if will_ask {
            ruling.consult(guard.and_then(|guard| {
                let session = session.as_mut().map_err(|error| error.clone())?;
                consult(case, &conversation(), &guard, session)
            }));
        }
        if let Ok(session) = &mut session {
            let entry = session.log_entry();
            entry.started = started;
            entry.project = Some(case.project.clone());
            entry.detail = Some(ruling.summary());
            entry.error = ruling.error().map(|error| error.kind);
            entry.verdict = entry.error.is_none().then(|| ruling.level().verdict());
        }
        ruling
    }
}

fn consult(
    case: &Case,
    conversation: &Conversation,
    guard: &GuardSettings,
    session: &mut Session,
) -> Result<Opinion> {
    if !session.profile().reads_code {
        return Err(embedded_refused());
    }
    session.connect()?;
    let policy = Policy::load(guard, &case.project);
    let inquiry = Inquiry::new(&case.action, conversation, &policy)?;
    for note in &inquiry.notes {
        console::note(note);
    }
    if let Some(run) = &case.run {
        spend_one(&session.settings().folders.state, run, guard.max_requests)?;
    }
    let judgment = session.ask(&Asking::new(inquiry.request.clone(), None))?;
    Ok(inquiry.opinion(judgment.reply, &policy))
}
