//! An agent-neutral event. Each adapter in `hooks/` converts its agent's events into these.

use super::Transcript;
use super::rules::{self, Inspection, Shell, Surroundings};
use crate::base::shield::shielded;
use std::path::PathBuf;

pub struct Event {
    /// Names the agent run, which has one budget and one memory.
    pub run: Option<String>,
    pub agent: Option<&'static str>,
    /// The agent's model, if the event names it.
    pub model: Option<String>,
    /// The subagent's name, if a subagent is acting.
    pub subagent: Option<String>,
    /// The agent's working folder, if it says.
    pub cwd: Option<PathBuf>,
    /// The folder that the agent was started in, if its working folder can be elsewhere.
    pub project: Option<PathBuf>,
    pub transcript: Transcript,
    pub moment: Moment,
}

/// A point in an agent's turn.
pub enum Moment {
    /// A message from the user, which starts a turn.
    Prompt(String),
    BeforeTool(Tool),
    AfterTool(Tool, ToolResult),
    Stop {
        /// The agent's last words, if the event has them.
        message: Option<String>,
        /// A hook has already sent the agent back in this turn.
        is_exempt: bool,
    },
    /// A message from the host and not the user, as when a background task ends.
    Notice,
    SubagentStop {
        report: String,
    },
}

/// One call of a tool.
#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
    /// The arguments, as text that is equal for equal calls.
    pub input: String,
    /// `None` for a tool that neither runs a command nor writes a file.
    pub action: Option<Action>,
}

impl Tool {
    pub fn command(name: &str, text: &str, shell: Shell) -> Self {
        let text = text.to_owned();
        Self {
            name: name.to_owned(),
            input: text.clone(),
            action: Some(Action::Command { text, shell }),
        }
    }

    pub fn edits(&self) -> &[Edit] {
        match &self.action {
            Some(Action::Edits(edits)) => edits,
            _ => &[],
        }
    }

    /// The call in words: a command as it is, and any other tool by its name and arguments.
    pub fn described(&self) -> String {
        match &self.action {
            Some(Action::Command { text, .. }) => text.clone(),
            _ => format!("{} {}", self.name, self.input),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    Command { text: String, shell: Shell },
    Edits(Vec<Edit>),
}

impl Action {
    pub fn inspect(&self, surroundings: &Surroundings) -> Inspection {
        let inspect = || match self {
            Self::Command { text, shell } => rules::inspect(text, *shell, surroundings),
            Self::Edits(edits) => {
                rules::inspect_edits(edits.iter().map(|edit| edit.path.as_str()), surroundings)
            }
        };
        // A hook that crashed would let the action through.
        shielded(inspect).unwrap_or_else(|fault| {
            let mut inspection = Inspection::default();
            inspection.add_unparsed(&fault, surroundings);
            inspection
        })
    }
}

/// One replacement in one file.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    pub path: String,
    /// The replaced text, or `None` if the whole file is replaced.
    pub before: Option<String>,
    pub after: String,
    /// Whether every occurrence is replaced, not just the first.
    pub is_everywhere: bool,
}

#[derive(Clone, Debug, Default)]
pub struct ToolResult {
    /// What the agent will read. Where there are two streams, this is the longer.
    pub output: String,
    /// The other stream, which is never shortened.
    pub aside: String,
    pub ending: Ending,
    /// The output must not be replaced: the agent has truncated it, or replacing it is unsafe.
    pub is_fixed: bool,
    /// The file's contents before the call overwrote it.
    pub replaced: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Succeeded,
    Failed,
    /// The person stopped it, or it has not ended yet.
    Interrupted,
}

impl Ending {
    pub fn failed_if(has_failed: bool) -> Self {
        if has_failed {
            Self::Failed
        } else {
            Self::Succeeded
        }
    }
}

/// jev's response to an event, which an adapter converts to its agent's format. The default is empty.
#[derive(Debug, Default)]
pub struct Advice {
    /// Stops a call. There is no way to approve one, since that would skip the person's own permission prompt.
    pub hold: Option<Hold>,
    /// Added to what the agent reads.
    pub for_agent: Vec<String>,
    pub for_person: Vec<String>,
    /// Replaces [`ToolResult::output`].
    pub output: Option<String>,
    /// Why the agent must go on, and not stop.
    pub send_back: Option<String>,
}

#[derive(Debug)]
pub enum Hold {
    /// The agent is told this, and must find another way.
    Deny(String),
    /// The person decides.
    Ask(String),
}

impl Advice {
    pub fn add_send_back(&mut self, reason: String) {
        self.send_back = Some(match &self.send_back {
            Some(earlier) => format!("{earlier}\n{reason}"),
            None => reason,
        });
    }

    /// Shown to the person, with no opinion on the event.
    pub fn note(text: String) -> Self {
        Self {
            for_person: vec![text],
            ..Self::default()
        }
    }
}
