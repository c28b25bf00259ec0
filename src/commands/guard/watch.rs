//! One live event: run its checks, act on what they find as each one's mode says, and keep the records.

use super::examine::{Examination, examine};
use super::model::{self, Ceiling, Collector, Provider};
use super::working_folder;
use crate::error::{Error, Result};
use crate::files;
use crate::guard::checks::{Effect, Finding, Scene, action};
use crate::guard::memory::{Memory, project_digest, push_recent};
use crate::guard::rules::Shell;
use crate::guard::shelf::{self, OUTPUTS};
use crate::guard::trace::Traced;
use crate::guard::{
    Advice, Check, Entry, Event, Hold, Level, Model, Moment, Ruling, Tool, Transcript,
    project_folder,
};
use crate::log;
use crate::run::Context;
use crate::settings::{Folders, GuardMode, GuardSettings, environment};
use crate::system_one::Json;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

const FLAGS_KEPT: usize = 10;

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
            cwd: None,
            transcript: Transcript::Given(said.into_iter().flatten().collect()),
            moment: Moment::BeforeTool(Tool::command("Bash", &self.command, Shell::Bash)),
        })
    }
}

/// What holds for the whole of one event.
pub struct Watch<'a> {
    context: Context,
    event: &'a Event,
    settings: GuardSettings,
    /// Why the settings are only the defaults.
    broken_settings: Option<Error>,
    /// There is none if there is no home folder.
    state_folder: Option<PathBuf>,
    cwd: PathBuf,
    project: PathBuf,
    started: Instant,
}

impl<'a> Watch<'a> {
    /// For a hook. A broken config must not switch the offline checks off, so it only leads to a note.
    pub fn of_hook(context: &Context, event: &'a Event, mode: Option<GuardMode>) -> Result<Self> {
        let mut watch = Self::new(context, event, mode)?;
        watch.project = project_folder(&watch.cwd, environment::hook_project());
        Ok(watch)
    }

    /// For `--command`, where whatever is wrong is an error.
    pub fn of_command(
        context: &Context,
        event: &'a Event,
        mode: Option<GuardMode>,
    ) -> Result<Self> {
        if context.flags.provider.is_some() {
            model::refuse_unless_it_reads_code(&model::open_session(context, false)?)?;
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
                Err(error) => (GuardSettings::defaults(mode), Some(error)),
            };
        let cwd = match &event.cwd {
            Some(cwd) if cwd.is_absolute() => cwd.clone(),
            Some(cwd) => working_folder()?.join(cwd),
            None => working_folder()?,
        };
        Ok(Self {
            context: model::hurried(context),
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
        match ruling.error() {
            Some(error) => Err(error
                .clone()
                .context("the model was not asked, and no offline rule holds the command")),
            None => Ok(ruling),
        }
    }

    /// What the agent and the person are to be told.
    pub fn advice(&self) -> Advice {
        let mut advice = Advice::default();
        if self.settings.mode.value == GuardMode::Off {
            return advice;
        }
        let mut memory = self.memory();
        let (found, failure) = self.examine(&mut memory);
        for (check, ruling) in &found.rulings {
            self.enforce(*check, ruling, &mut advice);
        }
        let is_heard = found.looked.iter().any(|check| self.acts(*check));
        for finding in found.findings {
            if self.acts(finding.check) {
                self.act_on(finding, &mut memory, &mut advice);
            }
        }
        self.pass_on_flags(&mut memory, &mut advice);

        // A ruling speaks of its own failure, each time. For the other checks, once a turn is enough.
        let failure = if found.rulings.is_empty() {
            failure
        } else {
            None
        };
        if let Some(error) = self.broken_settings.clone().or(failure)
            && is_heard
            && (!found.rulings.is_empty()
                || memory.update(|run| run.turn.is_first(error.kind.name())))
        {
            let note =
                format!("the model was not asked: {error}; only the offline checks were applied");
            advice.for_person.push(note);
        }
        if let (Some(error), true) = (memory.trouble, is_heard) {
            advice
                .for_person
                .push(format!("earlier calls are not remembered: {error}"));
        }
        advice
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
        let mut scene = self.scene(&mut memory, &mut collector);
        let mut requests = Vec::new();
        // An action is shown even if the offline rules would settle it.
        if let Moment::BeforeTool(Tool {
            action: Some(action),
            ..
        }) = &self.event.moment
        {
            requests.push(action::request(&scene, action, self.context.observer)?);
        }
        examine(&mut scene, &crate::observer::Silent);
        let others = collector
            .requests
            .into_iter()
            .filter(|(check, _)| *check != Check::Action);
        requests.extend(others.map(|(_, request)| request));
        let session = model::open_session(&self.context, false)?;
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

    fn scene<'s>(&'s self, memory: &'s mut Memory, model: &'s mut dyn Model) -> Scene<'s> {
        Scene {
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
            &mut self.scene(memory, &mut provider),
            self.context.observer,
        );
        self.count(&found, &provider, memory);
        self.trace(&found);
        let failure = provider.failure.clone();
        self.log(&found, provider);
        (found, failure)
    }

    fn count(&self, found: &Examination, provider: &Provider, memory: &mut Memory) {
        let is_held =
            |(check, ruling): &(Check, Ruling)| self.acts(*check) && ruling.level() >= Level::Ask;
        memory.update(|run| {
            run.project = project_digest(&self.project);
            run.requests += u64::from(provider.sent);
            run.input_tokens += provider.tally().input_tokens;
            if let Some(cost) = provider.cost() {
                *run.cost.get_or_insert(0.0) += cost;
            }
            run.holds += u64::from(found.rulings.iter().any(is_held));
            for finding in &found.findings {
                *run.findings.entry(finding.check.name().into()).or_default() += 1;
            }
        });
    }

    fn trace(&self, found: &Examination) {
        let (true, Some(folder)) = (self.settings.trace, &self.state_folder) else {
            return;
        };
        for finding in &found.findings {
            let mode = self.settings.mode_of(finding.check).name();
            let traced = Traced::new(finding, mode, &log::project_name(&self.project));
            if let Err(error) = traced.append(folder) {
                self.context
                    .observer
                    .note(&format!("a finding is missing from the trace: {error}"));
            }
        }
    }

    /// Every action is logged, and any other event that found something or turned to the model.
    fn log(&self, found: &Examination, provider: Provider) {
        if found.rulings.is_empty() && found.findings.is_empty() && !provider.has_connected() {
            return;
        }
        let failure = provider.failure.as_ref().map(|error| error.kind);
        let Ok(mut session) = provider.into_session() else {
            return;
        };
        let detail = |check: &Check| {
            let ruling = found.rulings.iter().find(|(ruled, _)| ruled == check);
            let has_found = found.findings.iter().any(|finding| finding.check == *check);
            match (check, ruling) {
                (Check::Action, Some((_, ruling))) => ruling.summary(),
                (_, Some((_, ruling))) => format!("{} {}", check.name(), ruling.level().name()),
                _ if has_found => format!("{} found", check.name()),
                _ => format!("{} clear", check.name()),
            }
        };
        let level = found.rulings.iter().map(|(_, ruling)| ruling.level()).max();
        let entry = session.log_entry();
        entry.started = self.started;
        entry.project = Some(self.project.clone());
        entry.detail = Some(
            found
                .looked
                .iter()
                .map(detail)
                .collect::<Vec<_>>()
                .join("; "),
        );
        entry.error = failure;
        entry.verdict = if failure.is_none() {
            level.map(Level::verdict)
        } else {
            None
        };
    }

    fn enforce(&self, check: Check, ruling: &Ruling, advice: &mut Advice) {
        if !self.acts(check) {
            return;
        }
        let reasons = ruling.reasons();
        let unasked = ruling.error().and(ruling.not_asked());
        let needs_confirming = self.settings.mode_of(Check::Action) == GuardMode::Confirm;
        match ruling.level() {
            Level::Hold if !needs_confirming => {
                let reason =
                    format!("jev guard held this: {reasons}. Find another way, or ask the person.");
                advice.hold = Some(Hold::Deny(reason));
            }
            Level::Hold | Level::Ask => {
                let parts: Vec<_> = [Some(reasons), unasked].into_iter().flatten().collect();
                advice
                    .hold
                    .get_or_insert(Hold::Ask(format!("jev guard: {}", parts.join("; "))));
            }
            level @ (Level::Warn | Level::Allow) => {
                if level == Level::Warn {
                    advice
                        .for_agent
                        .push(format!("a warning about this call: {reasons}."));
                    advice.for_person.push(reasons);
                }
                advice.for_person.extend(ruling.notes.iter().cloned());
                let unasked =
                    unasked.map(|why| format!("{why}; only the offline rules were applied"));
                if let Some(note) = unasked.filter(|note| !advice.for_person.contains(note)) {
                    advice.for_person.push(note);
                }
            }
        }
    }

    fn act_on(&self, finding: Finding, memory: &mut Memory, advice: &mut Advice) {
        match finding.effect {
            Effect::Nudge => advice.for_agent.push(finding.text),
            Effect::SendBack => advice.send_back = Some(finding.text),
            Effect::Mention => advice.for_person.push(finding.text),
            Effect::Flag => {
                // Words for the agent now would reach the subagent, and set it going again.
                memory.update(|run| {
                    push_recent(&mut run.turn.flags, finding.text.clone(), FLAGS_KEPT)
                });
                advice.for_person.push(finding.text);
            }
            Effect::Shorten(lines) => match self.keep_whole_output() {
                Ok(path) => {
                    let place = format!("The whole output is in {} for a day.", path.display());
                    advice.output = Some(format!("{lines}[jev guard {}. {place}]", finding.text));
                }
                Err(error) => advice
                    .for_person
                    .push(format!("a long output was left whole: {error}")),
            },
            Effect::Rule => {}
        }
    }

    /// Nothing is left out of an output unless the whole of it is safe on disk.
    fn keep_whole_output(&self) -> Result<PathBuf> {
        let (Moment::AfterTool(_, result), Some(state_folder)) =
            (&self.event.moment, &self.state_folder)
        else {
            return Err(Error::input("there is no home folder to keep it in"));
        };
        let mut whole = result.output.clone();
        if !result.aside.is_empty() {
            whole.extend(["\n", &result.aside]);
        }
        OUTPUTS.sweep(state_folder);
        let name = format!("{:016x}.txt", fastrand::u64(..));
        let path = state_folder.join(OUTPUTS.name).join(name);
        let path = std::path::absolute(&path).unwrap_or(path);
        let written =
            shelf::open_locked(&path).and_then(|mut file| file.write_all(whole.as_bytes()));
        written.map_err(|cause| files::cannot_write(&path, cause))?;
        Ok(path)
    }

    /// Gives the main agent the flags on its subagents' reports, at the first event whose reply it reads.
    fn pass_on_flags(&self, memory: &mut Memory, advice: &mut Advice) {
        let is_read = matches!(
            self.event.moment,
            Moment::AfterTool(..) | Moment::Prompt(_) | Moment::Notice
        );
        if is_read && self.event.subagent.is_none() {
            let flags = memory.update(|run| std::mem::take(&mut run.turn.flags));
            advice.for_agent.extend(flags);
        }
    }
}
