//! What a command is about to do, and the settings and backend that follow from that.

use super::backend::{self, Backend};
use super::{Context, Learned};
use crate::base::error::{Error, Result};
use crate::base::settings::{Settings, Source, Sourced};
use crate::question::file::QuestionFile;
use crate::question::gate::{Basis, Gate};

/// What a command is about to do.
#[derive(Clone, Default)]
pub struct Job<'a> {
    /// The command's name in the log.
    pub command: &'static str,
    /// The question file, whose model applies and beside which a learned model is found.
    pub file: Option<&'a QuestionFile>,
    /// The model that a call names, where there is no file.
    pub model: Option<&'a str>,
    /// What the gate's cuts were measured on.
    pub calibrated_for: Option<&'a Basis>,
    /// Whether the run goes on through an outage.
    pub keeps_going: bool,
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
            calibrated_for: gate.and_then(|gate| gate.calibrated_for.as_ref()),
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

/// Opens the backend, with the model that the gate was calibrated on unless the user named another.
pub(super) fn open_backend(
    context: &Context,
    job: &Job,
    settings: &mut Settings,
) -> Result<Box<dyn Backend>> {
    let open = |settings: &Settings| {
        backend::open(
            settings,
            job.is_run.then_some(context.pacing),
            context.observer,
        )
    };
    let backend = open(settings)?;
    let Some(basis) = job.calibrated_for.filter(|_| context.flags.model.is_none()) else {
        return Ok(backend);
    };
    let is_pinned = basis.pin.as_ref().is_some_and(|pin| {
        let model = &settings.model;
        pin.provider == settings.provider.value.name
            && (model.source == Source::Default || model.value == pin.alias)
    });
    if !is_pinned && !backend.answers_as(&basis.model) {
        return Ok(backend);
    }
    settings.model = Sourced {
        value: basis.model.clone(),
        source: Source::Calibration,
    };
    open(settings)
}

/// Fails if `--examples` or `--learned` differ from the gate's calibration, since its cuts would not apply.
pub(super) fn check_basis(context: &Context, job: &Job) -> Result<()> {
    let Some(basis) = job.calibrated_for else {
        return Ok(());
    };
    let examples = context
        .examples
        .as_ref()
        .map(|examples| &examples.fingerprint);
    let problem = match (&basis.examples, examples) {
        (Some(_), None) => "with --examples",
        (None, Some(_)) => "without --examples",
        (then, now) if then.as_ref() != now => "with other --examples",
        _ if basis.learned.is_some() && context.learned != Learned::ThenEscalate => {
            "with --learned --escalate"
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("the gate was calibrated {problem}"))
        .hint("give the same flags, or run `jev calibrate --write` with the new ones"))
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
