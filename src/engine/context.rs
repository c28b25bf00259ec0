//! What a front end passes to every command: the caller, and the options for the whole call.

use super::backend::{Backend, Pacing};
use super::examples::Examples;
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::base::settings::{Flags, Keychain, Settings};
use crate::engine::meter::Budget;
use crate::question::file::QuestionFile;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Clone)]
pub struct Context {
    pub caller: Caller,
    /// What overrides the person's settings.
    pub flags: Flags,
    pub learned: Learned,
    /// Present unless `learned` is `No`.
    pub open_learned: Option<OpenLearned>,
    /// Labelled records, the nearest of which go with each request.
    pub examples: Option<Arc<Examples>>,
    /// Say what would be sent, and send nothing.
    pub dry_run: bool,
    pub pacing: Pacing,
    /// Shared by all the sessions that are opened in this context.
    pub budget: Arc<Budget>,
    pub keychain: Arc<Keychain>,
    pub observer: &'static dyn Observer,
    pub cancel: Cancel,
}

impl Context {
    /// A context with no budget limits, and no prompt to unlock the keychain.
    pub fn new(caller: Caller, flags: Flags, observer: &'static dyn Observer) -> Self {
        Self {
            caller,
            flags,
            learned: Learned::No,
            open_learned: None,
            examples: None,
            dry_run: false,
            pacing: Pacing::default(),
            budget: Arc::default(),
            keychain: Arc::new(Keychain::new(None)),
            observer,
            cancel: Cancel::OnCtrlC,
        }
    }
}

/// The front end, as the log names it.
#[derive(Clone, Copy, Debug)]
pub enum Caller {
    Cli,
    Mcp,
    Guard,
}

impl Caller {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cli => "cli",
            Self::Mcp => "mcp",
            Self::Guard => "guard",
        }
    }
}

/// Opens the model that was learned for a question file.
pub type OpenLearned =
    fn(&Settings, &QuestionFile, &'static dyn Observer) -> Result<Box<dyn Backend>>;

/// Whether the model that was learned for the question file answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Learned {
    No,
    Only,
    /// The provider is asked whatever the learned model is not sure of.
    ThenEscalate,
}

impl Learned {
    pub fn of(learned: bool, escalate: bool) -> Self {
        match (learned, escalate) {
            (_, true) => Self::ThenEscalate,
            (true, false) => Self::Only,
            (false, false) => Self::No,
        }
    }
}

/// How a caller cancels a run.
#[derive(Clone)]
pub enum Cancel {
    OnCtrlC,
    WhenSet(Arc<AtomicBool>),
}

impl Cancel {
    /// The flag that a run watches. From now on the first Ctrl-C only sets it, so that the run can say where it stopped.
    pub(super) fn watch(&self) -> Arc<AtomicBool> {
        match self {
            Self::OnCtrlC => crate::base::interrupt::flag(),
            Self::WhenSet(flag) => flag.clone(),
        }
    }
}
