//! What a command is about to do, and the settings and backend that follow from that.

use super::backend::{self, Backend};
use super::{Context, Learned};
use crate::base::error::{Error, Result};
use crate::base::settings::{Settings, Source, Sourced};
use crate::question::file::QuestionFile;
use crate::question::gate::Gate;

/// What a command is about to do.
#[derive(Clone, Default)]
pub struct Job<'a> {
    /// As the log names it.
    pub command: &'static str,
    /// The question file, whose model applies and beside which a learned model is found.
    pub file: Option<&'a QuestionFile>,
    /// The model that a call names, where there is no file.
    pub model: Option<&'a str>,
    /// The model that the gate's thresholds were measured on.
    pub calibrated_for: Option<&'a str>,
    /// Whether it makes many requests, which are then paced together.
    pub is_run: bool,
    /// Whether the cache is on unless the person turns it off.
    pub prefers_cache: bool,
    /// Whether it judges records. Nobody reads each one, so they are redacted by default.
    pub judges_records: bool,
    /// Whether only a hosted model could do it, so that `--local` is not suggested.
    pub needs_hosted: bool,
}

impl<'a> Job<'a> {
    /// A job of one request, or of a few in turn.
    pub fn single(command: &'static str) -> Self {
        Self {
            command,
            ..Self::default()
        }
    }

    /// A job of many requests.
    pub fn run(command: &'static str) -> Self {
        Self {
            is_run: true,
            ..Self::single(command)
        }
    }

    /// A run over records.
    pub fn over_records(command: &'static str) -> Self {
        Self {
            judges_records: true,
            ..Self::run(command)
        }
    }

    pub fn with_gate(self, gate: Option<&'a Gate>) -> Self {
        Self {
            calibrated_for: gate.and_then(|gate| gate.calibrated_for.as_deref()),
            ..self
        }
    }

    pub fn with_file(self, file: &'a QuestionFile) -> Self {
        Self {
            file: Some(file),
            ..self
        }
    }
}

/// A gate keeps the model that it was calibrated on, if the backend still has it and no flag names another.
pub(super) fn open_backend(
    context: &Context,
    job: &Job,
    settings: &Settings,
) -> Result<Box<dyn Backend>> {
    let open = |settings: &Settings| {
        backend::open(
            settings,
            job.is_run.then_some(context.pacing),
            context.observer,
        )
    };
    let backend = open(settings)?;
    match job.calibrated_for {
        Some(model) if context.flags.model.is_none() && backend.answers_as(model) => {
            let mut pinned = settings.clone();
            pinned.model = Sourced {
                value: model.to_owned(),
                source: Source::QuestionFile,
            };
            open(&pinned)
        }
        _ => Ok(backend),
    }
}

pub(super) fn resolve_settings(context: &Context, job: &Job) -> Result<Settings> {
    let flags = &context.flags;
    let names_a_service = flags
        .provider
        .is_some_and(|provider| provider.key_variable.is_some());
    if context.learned == Learned::Only && (names_a_service || flags.model.is_some()) {
        return Err(Error::usage(
            "--learned asks no provider, so --provider and --model do not apply",
        )
        .hint("add --escalate, or leave them out"));
    }
    let needs_key = !context.dry_run && !flags.offline && context.learned != Learned::Only;
    let model = job
        .model
        .or(job.file.and_then(|file| file.model.as_deref()));
    let mut settings = Settings::resolve(flags, model, needs_key.then_some(&context.keychain))?;
    settings.cache.value = settings.cache.or_default(job.prefers_cache);
    Ok(settings)
}
