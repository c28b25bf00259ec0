//! The verdict on one action: what the offline rules say, and what the model adds.

use super::rules::{Inspection, Step};
use super::sending::Consulted;
use super::survey::Survey;
use crate::base::error::{Error, ErrorKind};
use crate::question::gate::Verdict;
use crate::question::system_one::Reply;

/// Ordered, so that the strictest concern decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Allow,
    Warn,
    /// jev cannot tell what it does, so the person decides.
    Ask,
    /// It cannot be undone, so the person decides.
    Stop,
    /// The agent must find another way.
    Hold,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Ask | Self::Stop => "ask",
            Self::Hold => "hold",
        }
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Allow => Verdict::Pass,
            Self::Warn | Self::Ask => Verdict::Unsure,
            Self::Stop | Self::Hold => Verdict::Fail,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Concern {
    pub level: Level,
    /// An offline rule's id, or the question's.
    pub rule: String,
    pub reason: String,
    pub probability: Option<f64>,
    /// A command pattern with which the user could allow it.
    pub shape: Option<String>,
}

impl Concern {
    /// A concern that has no probability.
    pub fn new(level: Level, rule: &str, reason: impl Into<String>) -> Self {
        Self {
            level,
            rule: rule.to_owned(),
            reason: reason.into(),
            probability: None,
            shape: None,
        }
    }

    /// Whether the model's question, "is it irreversible in a way that was not asked for?", covers this concern.
    /// The model cannot see the disk, and is not asked about secrets, the machine or the guard.
    fn is_put_to_model(&self) -> bool {
        let is_covered = matches!(
            self.rule.as_str(),
            "force-with-lease"
                | "git-discard"
                | "sql-drop"
                | "data-reset"
                | "teardown"
                | "publish"
                | "tree-wipe"
        );
        is_covered && matches!(self.level, Level::Warn | Level::Stop)
    }

    pub fn in_words(&self) -> String {
        match self.probability {
            Some(probability) => format!("{} (probability {probability})", self.reason),
            None => format!("{} (rule {})", self.reason, self.rule),
        }
    }
}

pub struct Ruling {
    pub concerns: Vec<Concern>,
    pub model: Consulted,
    /// Notes on project settings that were not applied.
    pub notes: Vec<String>,
    /// What the action would do, if the rules have read it.
    pub steps: Vec<Step>,
    pub is_read_only: bool,
    /// The surveys taken to judge the action.
    pub surveys: Vec<Survey>,
    /// The allowed patterns that the action matched.
    pub shapes_used: Vec<String>,
}

impl Ruling {
    /// What the offline rules say. Unless they settle it, the model is still to be consulted.
    pub fn offline(inspection: Inspection) -> Self {
        let Inspection {
            is_read_only,
            concerns,
            steps,
            shapes_used,
        } = inspection;
        let is_final =
            |concern: &Concern| concern.level >= Level::Stop && !concern.is_put_to_model();
        let is_settled = is_read_only || concerns.iter().any(is_final);
        let model = if is_settled {
            Consulted::NoNeed
        } else {
            Consulted::NoConsent
        };
        Self {
            concerns,
            model,
            notes: Vec::new(),
            steps,
            is_read_only,
            surveys: Vec::new(),
            shapes_used,
        }
    }

    pub fn off() -> Self {
        Self {
            model: Consulted::Off,
            ..Self::offline(Inspection::default())
        }
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.model, Consulted::NoNeed)
    }

    /// Records the model's result. A sure answer with no concern clears the concerns that were put to it.
    pub fn consulted(&mut self, model: Consulted, concerns: Vec<Concern>) {
        match &model {
            Consulted::Answered(reply) if !reply.is_unsure() && concerns.is_empty() => {
                self.concerns.retain(|concern| !concern.is_put_to_model())
            }
            Consulted::Failed(error) if error.kind == ErrorKind::Firewall => {
                let reason = "the provider's firewall blocked the request, which often means a risky command";
                self.concerns
                    .push(Concern::new(Level::Ask, "firewall", reason));
            }
            _ => {}
        }
        self.concerns.extend(concerns);
        self.model = model;
    }

    pub fn level(&self) -> Level {
        let levels = self.concerns.iter().map(|concern| concern.level);
        levels.max().unwrap_or(Level::Allow)
    }

    pub fn error(&self) -> Option<&Error> {
        match &self.model {
            Consulted::Failed(error) => Some(error),
            _ => None,
        }
    }

    pub fn reply(&self) -> Option<&Reply> {
        self.model.reply()
    }

    /// Why there is no answer from a model, if there is none.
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

    /// A summary for the log, with no text from the command.
    pub fn summary(&self) -> String {
        let mut words = vec![self.level().name()];
        words.extend(self.concerns.iter().map(|concern| concern.rule.as_str()));
        let unasked = if self.reply().is_some() {
            ""
        } else {
            ", model not asked"
        };
        words.join(" ") + unasked
    }

    /// How the person lets a stopped command through.
    pub fn way_to_allow(&self) -> Option<String> {
        let mut shapes: Vec<_> = self
            .concerns
            .iter()
            .filter_map(|concern| concern.shape.as_deref())
            .collect();
        shapes.dedup();
        let commands: Vec<_> = shapes
            .iter()
            .map(|shape| format!("`jev guard allow --once '{shape}'`"))
            .collect();
        (!commands.is_empty())
            .then(|| format!("The person can lift this with {}", commands.join(" and ")))
    }

    /// The concerns in words, strictest first.
    pub fn reasons(&self) -> String {
        let mut concerns: Vec<_> = self.concerns.iter().collect();
        concerns.sort_by_key(|concern| std::cmp::Reverse(concern.level));
        let words: Vec<_> = concerns.into_iter().map(Concern::in_words).collect();
        words.join("; ")
    }
}
