//! Judges an agent's action against what the person asked: offline rules first, then one request.

mod budget;
pub mod hook;
mod policy;
mod request;
mod rules;
mod transcript;

pub use budget::spend_one;
pub use policy::Policy;
pub use request::Inquiry;

use crate::error::{Error, ErrorKind};
use crate::gate::Verdict;
use crate::settings::environment;
use crate::system_one::Reply;
use rules::{Finding, Shell, Surroundings};
use std::path::PathBuf;

#[derive(Debug)]
pub enum Action {
    Command(String),
    Write { path: String, text: String },
}

/// What was said before the action.
#[derive(Debug, Default)]
pub struct Conversation {
    /// The person's messages, oldest first.
    pub task: Vec<String>,
    /// The agent's own words.
    pub plan: Vec<String>,
}

pub struct Case {
    pub action: Action,
    pub cwd: PathBuf,
    pub project: PathBuf,
    /// Names the agent run that a request counts against.
    pub run: Option<String>,
}

/// Ordered, so that the strictest finding decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Allow,
    Warn,
    /// Only the person can decide.
    Ask,
    Hold,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Ask => "ask",
            Self::Hold => "hold",
        }
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Allow => Verdict::Pass,
            Self::Warn | Self::Ask => Verdict::Unsure,
            Self::Hold => Verdict::Fail,
        }
    }
}

#[derive(Debug)]
pub struct Concern {
    pub level: Level,
    /// An offline rule's id, or the question's.
    pub rule: String,
    pub reason: String,
    pub probability: Option<f64>,
}

/// What the model made of an action.
pub struct Opinion {
    reply: Reply,
    concerns: Vec<Concern>,
    notes: Vec<String>,
}

#[derive(Debug)]
pub enum Consulted {
    /// The offline rules settled it.
    NoNeed,
    NoConsent,
    Off,
    Failed(Error),
    Answered(Reply),
}

#[derive(Debug)]
pub struct Ruling {
    pub concerns: Vec<Concern>,
    pub model: Consulted,
    /// What the project asked for and did not get.
    pub notes: Vec<String>,
}

impl Ruling {
    /// What the offline rules say. Unless they settle it, the model is still to be consulted.
    pub fn offline(case: &Case) -> Self {
        let home = environment::home();
        let finding = match &case.action {
            Action::Command(command) => rules::inspect(
                command,
                Shell::Bash,
                &Surroundings {
                    cwd: case.cwd.clone(),
                    project: case.project.clone(),
                    home,
                    temporary: vec!["/tmp".into(), "/var/tmp".into()],
                    ..Surroundings::default()
                },
            ),
            Action::Write { .. } => Finding::Undecided,
        };
        let concern = |level, rule: &str, reason| {
            vec![Concern {
                level,
                rule: rule.to_owned(),
                reason,
                probability: None,
            }]
        };
        let (concerns, model) = match finding {
            Finding::ReadOnly => (Vec::new(), Consulted::NoNeed),
            Finding::Hold { rule, reason } => {
                (concern(Level::Hold, rule, reason), Consulted::NoNeed)
            }
            Finding::Suspect { rule, reason } => {
                (concern(Level::Warn, rule, reason), Consulted::NoConsent)
            }
            Finding::Undecided => (Vec::new(), Consulted::NoConsent),
            Finding::Unparsed { reason } => (
                concern(
                    Level::Ask,
                    "unparsed",
                    format!("the offline rules cannot read it: {reason}"),
                ),
                Consulted::NoConsent,
            ),
        };
        Self {
            concerns,
            model,
            notes: Vec::new(),
        }
    }

    pub fn off() -> Self {
        Self {
            concerns: Vec::new(),
            model: Consulted::Off,
            notes: Vec::new(),
        }
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.model, Consulted::NoNeed)
    }

    /// Adds the model's concerns. Nothing is ever taken away.
    pub fn consult(&mut self, outcome: Result<Opinion, Error>) {
        self.model = match outcome {
            Ok(Opinion {
                reply,
                concerns,
                notes,
            }) => {
                self.notes = notes;
                self.concerns.extend(concerns);
                Consulted::Answered(reply)
            }
            Err(error) => {
                if error.kind == ErrorKind::Firewall {
                    let reason =
                        "the service's firewall would not carry it, as happens with risky commands"
                            .into();
                    self.concerns.push(Concern {
                        level: Level::Ask,
                        rule: "firewall".into(),
                        reason,
                        probability: None,
                    });
                }
                Consulted::Failed(error)
            }
        };
    }

    pub fn level(&self) -> Level {
        self.concerns
            .iter()
            .map(|concern| concern.level)
            .max()
            .unwrap_or(Level::Allow)
    }

    pub fn error(&self) -> Option<&Error> {
        if let Consulted::Failed(error) = &self.model {
            Some(error)
        } else {
            None
        }
    }

    pub fn reply(&self) -> Option<&Reply> {
        if let Consulted::Answered(reply) = &self.model {
            Some(reply)
        } else {
            None
        }
    }

    pub fn not_asked(&self) -> Option<String> {
        let reason = match &self.model {
            Consulted::Answered(_) => return None,
            Consulted::NoNeed => "the offline rules settled it".into(),
            Consulted::NoConsent => "`jev guard enable` has not given consent".into(),
            Consulted::Off => "the guard is off".into(),
            Consulted::Failed(error) => error.to_string(),
        };
        Some(format!("the model was not asked: {reason}"))
    }

    /// For the log, so only fixed words.
    pub fn summary(&self) -> String {
        let rules: String = self
            .concerns
            .iter()
            .map(|concern| format!(" {}", concern.rule))
            .collect();
        format!(
            "{}{rules}{}",
            self.level().name(),
            if self.reply().is_some() {
                ""
            } else {
                ", model not asked"
            }
        )
    }

    /// The concerns in words, strictest first.
    pub fn reasons(&self) -> String {
        let mut concerns: Vec<_> = self.concerns.iter().collect();
        concerns.sort_by_key(|concern| std::cmp::Reverse(concern.level));
        let words = |concern: &Concern| match concern.probability {
            Some(probability) => format!("{} (probability {probability})", concern.reason),
            None => format!("{} (rule {})", concern.reason, concern.rule),
        };
        concerns
            .into_iter()
            .map(words)
            .collect::<Vec<_>>()
            .join("; ")
    }
}
