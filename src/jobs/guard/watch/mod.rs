//! One live event: run its checks, keep the [`records`], and turn what they find into [`advice`].

mod advice;
mod notebook;
mod records;

use super::checks::{CheckContext, action};
use super::examine::{Examination, examine};
use super::memory::Memory;
use super::provider::{self, Ceiling, Collector, Provider};
use super::rules::Shell;
use super::{
    Check, Entry, Event, GuardMode, GuardSettings, Model, Moment, Ruling, Tool, Transcript,
    project_folder,
};
use crate::base::error::{Error, Result};
use crate::base::files::working_folder;
use crate::base::json::Json;
use crate::base::settings::Folders;
use crate::engine::Context;
use std::path::PathBuf;
use std::time::Instant;

/// A command that a person or a script wants judged.
pub struct Question {
    pub command: String,
    pub task: Option<String>,
    pub plan: Option<String>,
    /// The agent run whose budget pays.
    pub run: Option<String>,
}

impl Question {
    pub fn event(self) -> Result<Event> {
        if self.command.trim().is_empty() {
            return Err(Error::usage("--command is empty").hint("give the command to judge"));
        }
        let said = [self.task.map(Entry::Person), self.plan.map(Entry::Agent)];
        Ok(Event {
            run: self.run,
            subagent: None,
            agent: None,
            model: None,
            cwd: None,
            project: None,
            transcript: Transcript::Given(said.into_iter().flatten().collect()),
            moment: Moment::BeforeTool(Tool::command("Bash", &self.command, Shell::Bash)),
        })
    }
}

/// The settings and paths for handling one event.
pub struct Watch<'a> {
    context: Context,
    event: &'a Event,
    settings: GuardSettings,
    /// The error that made the settings fall back to the defaults.
    broken_settings: Option<Error>,
    /// `None` if there is no home folder.
    state_folder: Option<PathBuf>,
    cwd: PathBuf,
    project: PathBuf,
    started: Instant,
}

impl<'a> Watch<'a> {
    /// For a hook. A broken config must not switch the offline checks off, so it only leads to a note.
    pub fn of_hook(context: &Context, event: &'a Event, mode: Option<GuardMode>) -> Result<Self> {
        let mut watch = Self::new(context, event, mode)?;
        watch.project = project_folder(&watch.cwd, event.project.clone());
        Ok(watch)
    }

    /// For `--command`, where a broken config is an error.
    pub fn of_command(
        context: &Context,
        event: &'a Event,
        mode: Option<GuardMode>,
    ) -> Result<Self> {
        if context.flags.provider.is_some() {
            provider::refuse_unless_it_reads_code(&provider::open_session(context, false)?)?;
        }
        let mut watch = Self::new(context, event, mode)?;
        watch.broken_settings.take().map_or(Ok(watch), Err)
    }

    fn new(context: &Context, event: &'a Event, mode: Option<GuardMode>) -> Result<Self> {
        let started = Instant::now();
        let folders = Folders::find();
        let state_folder = folders.as_ref().ok().map(|folders| folders.state.clone());
        let (settings, broken_settings) =
            match folders.and_then(|folders| GuardSettings::resolve(&folders, mode)) {
                Ok(settings) => (settings, None),
                Err(error) => (GuardSettings::salvaged(mode), Some(error)),
            };
        let cwd = match &event.cwd {
            Some(cwd) if cwd.is_absolute() => cwd.clone(),
            Some(cwd) => working_folder()?.join(cwd),
            None => working_folder()?,
        };
        Ok(Self {
            context: provider::with_hook_timeout(context),
            event,
            settings,
            broken_settings,
            state_folder,
            project: project_folder(&cwd, None),
            cwd,
            started,
        })
    }

    /// Whether a ruling on an action is to have any effect.
    pub fn is_enforced(&self) -> bool {
        self.acts(Check::Action)
    }

    /// The ruling on a command. It is an error if the model was needed and could not answer.
    pub fn ruling(&self) -> Result<Ruling> {
        let (mut found, _) = self.examine(&mut self.memory());
        let Some((_, ruling)) = found.rulings.pop() else {
            return Ok(Ruling::off());
        };
        match ruling
            .error()
            .filter(|_| ruling.level() < super::Level::Stop)
        {
            Some(error) => Err(error
                .clone()
                .context("the model was not asked, and no offline rule holds the command")),
            None => Ok(ruling),
        }
    }

    /// The requests that the event would make, given consent, as they would leave the machine. Nothing is changed.
    pub fn preview(&self) -> Result<Vec<Json>> {
        if let Some(error) = &self.broken_settings {
            return Err(error.clone());
        }
        let mut memory = match (&self.state_folder, &self.event.run) {
            (Some(folder), Some(run)) => Memory::copy_of(folder, run),
            _ => Memory::default(),
        };
        let mut collector = Collector::default();
        let mut context = self.context(&mut memory, &mut collector);
        let mut requests = Vec::new();
        // An action is shown even if the offline rules would settle it.
        if let Moment::BeforeTool(Tool {
            action: Some(action),
            ..
        }) = &self.event.moment
        {
            requests.push(action::request(&context, action, self.context.observer)?);
        }
        examine(&mut context, &crate::base::observer::Silent);
        let others = collector
            .requests
            .into_iter()
            .filter(|(check, _)| *check != Check::Action);
        requests.extend(others.map(|(_, request)| request));
        let session = provider::open_session(&self.context, false)?;
        requests
            .iter()
            .map(|request| session.preview(request))
            .collect()
    }

    fn acts(&self, check: Check) -> bool {
        matches!(
            self.settings.mode_of(check),
            GuardMode::Steer | GuardMode::Confirm
        )
    }

    fn memory(&self) -> Memory {
        match (&self.state_folder, &self.event.run) {
            (Some(folder), Some(run)) => Memory::on_disk(folder, run),
            _ => Memory::default(),
        }
    }

    fn context<'s>(&'s self, memory: &'s mut Memory, model: &'s mut dyn Model) -> CheckContext<'s> {
        CheckContext {
            event: self.event,
            cwd: &self.cwd,
            project: &self.project,
            settings: &self.settings,
            memory,
            model,
        }
    }

    /// Runs the checks and records what came of them. Also gives the first failure to ask the model.
    fn examine(&self, memory: &mut Memory) -> (Examination, Option<Error>) {
        let ceiling = self
            .event
            .run
            .as_deref()
            .map_or(Ceiling::None, Ceiling::Run);
        let mut provider = Provider::new(&self.context, &self.settings, ceiling);
        let found = examine(
            &mut self.context(memory, &mut provider),
            self.context.observer,
        );
        self.count(&found, &provider, memory);
        self.trace(&found);
        let failure = provider.failure.clone();
        self.log(&found, provider);
        (found, failure)
    }
}
