//! The verdict on one action: what the offline rules say, and what the model adds.

use super::rules::{Finding, Inspection, Step};
use super::sending::Consulted;
use crate::base::error::{Error, ErrorKind};
use crate::question::gate::Verdict;
use crate::question::system_one::Reply;

/// Ordered, so that the strictest concern decides.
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

#[derive(Clone, Debug)]
pub struct Concern {
    pub level: Level,
    /// An offline rule's id, or the question's.
    pub rule: String,
    pub reason: String,
    pub probability: Option<f64>,
}

impl Concern {
    /// A concern that has no probability.
    pub fn new(level: Level, rule: &str, reason: impl Into<String>) -> Self {
        Self {
            level,
            rule: rule.to_owned(),
            reason: reason.into(),
            probability: None,
        }
    }

    pub fn in_words(&self) -> String {
        match self.probability {
            Some(probability) => format!("{} (probability {probability})", self.reason),
            None => format!("{} (rule {})", self.reason, self.rule),
        }
    }
}

#[derive(Debug)]
pub struct Ruling {
    pub concerns: Vec<Concern>,
    pub model: Consulted,
    /// What the project asked for and did not get.
    pub notes: Vec<String>,
    /// What the action would do, if the rules have read it.
    pub steps: Vec<Step>,
}

impl Ruling {
    /// What the offline rules say. Unless they settle it, the model is still to be consulted.
    pub fn offline(Inspection { finding, steps }: Inspection, second_tier: Level) -> Self {
        let model = match finding {
            Finding::ReadOnly | Finding::Hold { .. } => Consulted::NoNeed,
            _ => Consulted::NoConsent,
        };
        let concerns = match finding {
            Finding::ReadOnly | Finding::Undecided => Vec::new(),
            Finding::Hold { rule, reason } => vec![Concern::new(Level::Hold, rule, reason)],
            Finding::Suspect { rule, reason } => vec![Concern::new(second_tier, rule, reason)],
            Finding::Unparsed { reason } => {
                let reason = format!("the offline rules cannot read it: {reason}");
                vec![Concern::new(Level::Ask, "unparsed", reason)]
            }
        };
        let notes = Vec::new();
        Self {
            concerns,
            model,
            notes,
            steps,
        }
    }

    pub fn off() -> Self {
        Self {
            concerns: Vec::new(),
            model: Consulted::Off,
            notes: Vec::new(),
            steps: Vec::new(),
        }
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.model, Consulted::NoNeed)
    }

    /// Records what came of asking. A sure answer takes the place of the second tier's warning, and of nothing else.
    pub fn consulted(&mut self, model: Consulted, concerns: Vec<Concern>) {
        match &model {
            Consulted::Answered(reply) if !reply.is_unsure() => {
                self.concerns.retain(|concern| concern.level > Level::Warn)
            }
            Consulted::Failed(error) if error.kind == ErrorKind::Firewall => {
                let reason =
                    "the service's firewall would not carry it, as happens with risky commands";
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

    /// For the log, so only fixed words.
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

    /// The concerns in words, strictest first.
    pub fn reasons(&self) -> String {
        let mut concerns: Vec<_> = self.concerns.iter().collect();
        concerns.sort_by_key(|concern| std::cmp::Reverse(concern.level));
        let words: Vec<_> = concerns.into_iter().map(Concern::in_words).collect();
        words.join("; ")
    }
}
