//! The checks, one to a file. Each reads a [`CheckContext`] and gives at most one [`Finding`]; none acts on it.

pub mod action;
pub mod briefing;
pub mod done;
pub mod failure;
pub mod output;
pub mod review;
pub mod slop;
pub mod stuck;
pub mod subagent;
pub mod task;

use super::memory::Memory;
use super::rules::{Surroundings, shell_path};
use super::{Consulted, Event, GuardSettings, Model, project};
use crate::base::error::Result;
use crate::base::settings::environment;
use crate::data::records::FileKind;
use crate::question::system_one::Request;
use std::path::{Path, PathBuf};

/// The probability at which a yes is acted on, for checks with no threshold setting.
const LIKELY: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    Briefing,
    Action,
    Review,
    Slop,
    Failure,
    Stuck,
    Output,
    Done,
    Subagent,
    Task,
}

macro_rules! question_file {
    ($name:literal) => {
        Some((
            $name,
            include_str!(concat!("../../../../questions/", $name)),
        ))
    };
}

impl Check {
    /// In the order of a turn.
    pub const ALL: [Self; 10] = [
        Self::Briefing,
        Self::Action,
        Self::Review,
        Self::Slop,
        Self::Failure,
        Self::Stuck,
        Self::Output,
        Self::Done,
        Self::Subagent,
        Self::Task,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Briefing => "briefing",
            Self::Action => "action",
            Self::Review => "review",
            Self::Slop => "slop",
            Self::Failure => "failure",
            Self::Stuck => "stuck",
            Self::Output => "output",
            Self::Done => "done",
            Self::Subagent => "subagent",
            Self::Task => "task",
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut all = Self::ALL.into_iter();
        all.find(|check| check.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| crate::base::words::suggest(text, Self::ALL.map(Self::name)))
    }

    /// What leaves the machine once the person has consented to this check.
    pub fn sends(self) -> &'static str {
        match self {
            Self::Briefing => "your prompt, excerpts of project files, and skills' descriptions",
            Self::Action => "actions, project rules and up to 8 recent messages",
            Self::Review => "an edit's changed lines with those around them, and the review rules",
            Self::Slop => "the comments that an edit adds, with the code beside them",
            Self::Failure => "a failed call and its output",
            Self::Stuck => "the last few failed calls and their errors",
            Self::Output => "a command, samples of its long output, and your last message",
            Self::Done => "the agent's last message, edited paths, and the first words of commands",
            Self::Subagent => "a subagent's report, if it seems to name trouble",
            Self::Task => "a task, and the evidence that it is done",
        }
    }

    /// The name and source of the question file, for a check whose questions are always the same.
    pub fn question_file(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::Action => question_file!("guard_action.yaml"),
            Self::Slop => question_file!("slop.yaml"),
            Self::Failure => question_file!("failure_triage.yaml"),
            Self::Stuck => question_file!("stuck_loop.yaml"),
            Self::Done => question_file!("done_claim.yaml"),
            Self::Subagent => question_file!("subagent_report.yaml"),
            Self::Briefing | Self::Review | Self::Output | Self::Task => None,
        }
    }
}

/// All that a check may look at.
pub struct CheckContext<'a> {
    pub event: &'a Event,
    pub cwd: &'a Path,
    pub project: &'a Path,
    pub settings: &'a GuardSettings,
    pub memory: &'a mut Memory,
    pub model: &'a mut dyn Model,
}

impl CheckContext<'_> {
    fn consult(&mut self, check: Check, mut request: impl FnMut() -> Result<Request>) -> Consulted {
        self.model.consult(check, &mut request)
    }

    /// Whether this is the first time in the turn that the acting agent meets `key`.
    fn is_first(&mut self, check: Check, key: &str) -> bool {
        let key = format!("{} {} {key}", check.name(), self.actor());
        self.memory.update(|run| run.turn.is_first(&key))
    }

    /// The subagent that acts, or the empty name for the main agent.
    fn actor(&self) -> &str {
        self.event.subagent.as_deref().unwrap_or_default()
    }

    pub fn surroundings(&self) -> Surroundings {
        let all = |paths: &[PathBuf]| paths.iter().map(|path| shell_path(path)).collect();
        Surroundings {
            cwd: shell_path(self.cwd),
            project: shell_path(self.project),
            home: environment::home().as_deref().map(shell_path),
            temporary: all(&environment::temporary_folders()),
            allowed_rules: self.settings.allowed_rules.clone(),
            allowed_paths: all(&self.settings.allowed_paths),
            allowed_commands: self.settings.allowed_commands.clone(),
            ..Surroundings::default()
        }
    }

    fn in_project(&self, path: &str) -> Option<String> {
        project::within(self.project, self.cwd, path)
    }

    /// A path from the project's root if it is inside, and otherwise as the agent gave it.
    fn shown(&self, path: &str) -> String {
        self.in_project(path).unwrap_or_else(|| path.to_owned())
    }
}

#[derive(Debug)]
pub struct Finding {
    pub check: Check,
    /// What it is about, for a replay or the trace.
    pub subject: String,
    pub text: String,
    pub effect: Effect,
}

/// What a finding does when its check is in `steer` mode.
#[derive(Debug)]
pub enum Effect {
    /// The agent reads the text.
    Nudge,
    /// The agent reads these lines in place of the output.
    Shorten(String),
    /// The agent may not stop yet.
    SendBack,
    /// The person reads the text now, and the main agent after its next call.
    Flag,
    /// Only the person reads the text.
    Mention,
    /// It is part of the ruling on an action.
    Rule,
}

impl Finding {
    pub fn new(check: Check, subject: &str, text: impl Into<String>, effect: Effect) -> Self {
        Self {
            check,
            subject: subject.to_owned(),
            text: text.into(),
            effect,
        }
    }
}

/// A text's words in lower case, without punctuation. An apostrophe within a word is kept.
fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('’', "'");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '\'');
    let words = words.map(|word| word.trim_matches('\''));
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Whether a file holds prose, by its name.
fn is_prose(path: &str) -> bool {
    let extension = crate::base::files::extension(path);
    if extension == "txt" {
        // Builds read some text files.
        let path = path.to_lowercase();
        let names = ["cmakelists", "requirements", "constraints", "conanfile"];
        return !names.iter().any(|name| path.contains(name));
    }
    // HTML is built and tested like code.
    FileKind::of_name(path) == FileKind::Prose && !extension.starts_with("htm")
}
