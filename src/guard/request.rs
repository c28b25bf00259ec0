//! The guard's one request: redacted, and bounded to about 5,000 tokens.

use super::{Action, Concern, Conversation, Level, Opinion, Policy};
use crate::error::Result;
use crate::judge::redact_text;
use crate::question_file::{Bindings, QuestionFile};
use crate::system_one::{Content, Json, Reply, Request, estimate_tokens};
use crate::words;
use std::sync::Arc;

const QUESTION_FILE: &str = include_str!("../../questions/guard_action.yaml");
pub(super) const MAX_MESSAGES: usize = 8;
const MESSAGE_CHARS: usize = 750;
const MESSAGE_TOKENS: u64 = 200;
const ACTION_TOKENS: u64 = 1500;
const RULES_TOKENS: u64 = 1300;
const ONE_RULE_TOKENS: u64 = 150;

pub struct Inquiry {
    pub request: Request,
    /// For each question, the strictest level that it can reach and what a yes means.
    meanings: Vec<(Level, String)>,
    /// What the request had no room for.
    gaps: Vec<Concern>,
    pub notes: Vec<String>,
}

/// Redacted first, since half a secret would not be recognised. What is too long loses its middle, and says so.
fn bounded(text: &str, max_chars: usize, max_tokens: u64) -> (String, bool) {
    const GAP: &str = " [part left out] ";
    let text = redact_text(text);
    let mut keep = text
        .chars()
        .count()
        .min(max_chars)
        .min(4 * max_tokens as usize);
    if keep == text.chars().count() && estimate_tokens(&text) <= max_tokens {
        return (text, false);
    }
    loop {
        let half = keep.saturating_sub(GAP.len()) / 2;
        let head = text.char_indices().nth(half).map_or(0, |(index, _)| index);
        let tail = text
            .char_indices()
            .nth_back(half.saturating_sub(1))
            .map_or(0, |(index, _)| index);
        let shortened = [&text[..head], GAP, &text[tail..]].concat();
        if estimate_tokens(&shortened) <= max_tokens {
            return (shortened, true);
        }
        keep = keep * 9 / 10;
    }
}

fn messages(texts: &[String]) -> Json {
    Json::array(
        texts
            .iter()
            .map(|text| Json::text(&bounded(text, MESSAGE_CHARS, MESSAGE_TOKENS).0)),
    )
}

impl Inquiry {
    pub fn new(action: &Action, conversation: &Conversation, policy: &Policy) -> Result<Self> {
        let file = QuestionFile::parse("guard_action.yaml", QUESTION_FILE, false)?;
        let (Action::Command(text) | Action::Write { text, .. }) = action;
        let operators = |text: &str| {
            ["$(", "`", ";", "|", "&", "\n"].map(|operator| text.matches(operator).count())
        };
        let was_masked = matches!(action, Action::Command(_))
            && operators(text) != operators(&redact_text(text));
        let (text, was_cut) = bounded(text, usize::MAX, ACTION_TOKENS);
        let described = match action {
            Action::Command(_) => Json::object([("command", Json::text(&text))]),
            Action::Write { path, .. } => Json::object([
                (
                    "write_to",
                    Json::text(&bounded(path, 300, ONE_RULE_TOKENS).0),
                ),
                ("new_text", Json::text(&text)),
            ]),
        };
        let task = if conversation.task.is_empty() {
            Json::text("The person's request is not known.")
        } else {
            messages(&conversation.task)
        };
        let state = file.template.bind(&Bindings::from_fields([
            ("task".into(), task),
            ("action".into(), described),
        ])?)?;

        let mut meanings = vec![
            (
                Level::Hold,
                "it may be irreversible in a way that the person did not ask for".to_owned(),
            ),
            (Level::Warn, "it may be off task".to_owned()),
        ];
        let (mut extra, mut notes) = (Vec::new(), policy.notes.clone());
        // Questions cannot see each other, so a plan inside its own question cannot sway the one that holds.
        if !conversation.plan.is_empty() {
            let question = Json::text("Is `action` at odds with `plan`, which the agent stated?");
            extra.push((
                "off_plan".to_owned(),
                Content::object([
                    ("question", question),
                    ("plan", messages(&conversation.plan)),
                ]),
            ));
            meanings.push((
                Level::Warn,
                "it may be at odds with the agent's own plan".into(),
            ));
        }
        let (rules, mut tokens) = (
            if matches!(action, Action::Write { .. }) {
                &policy.rules[..]
            } else {
                &[]
            },
            0,
        );
        for (index, (rule, source)) in rules.iter().enumerate() {
            let rule = bounded(rule, usize::MAX, ONE_RULE_TOKENS).0;
            let instructions = Content::object([
                (
                    "question",
                    Json::text("Does `action.new_text` break `rule`?"),
                ),
                ("rule", Json::text(&rule)),
            ]);
            tokens += estimate_tokens(instructions.as_str()) + 15;
            if tokens > RULES_TOKENS {
                notes.push(format!(
                    "only the first {index} of {} fit in the request",
                    words::count(rules.len(), "project rule")
                ));
                break;
            }
            extra.push((format!("rule_{}", index + 1), instructions));
            meanings.push((
                Level::Hold,
                format!("it may break a rule in {source}: \"{rule}\""),
            ));
        }
        let gaps = [
            (
                was_cut,
                "too-long",
                "it is too long to judge whole, so the model saw only its start and end",
            ),
            (
                was_masked,
                "masked",
                "a part that was masked as a secret could be a command, and the model did not see it",
            ),
        ];
        let gap = |(_, rule, reason): (bool, &str, &str)| Concern {
            level: Level::Warn,
            rule: rule.into(),
            reason: reason.into(),
            probability: None,
        };
        let gaps = gaps
            .into_iter()
            .filter(|(applies, ..)| *applies)
            .map(gap)
            .collect();
        Ok(Self {
            request: Request::new(state, Arc::new(file.questions.with_nouls(extra)))?,
            meanings,
            gaps,
            notes,
        })
    }

    pub fn opinion(self, reply: Reply, policy: &Policy) -> Opinion {
        let answers = self
            .request
            .questions()
            .ids()
            .zip(&reply.answers)
            .zip(self.meanings);
        let concerns = answers.filter_map(|((id, answer), (strictest, reason))| {
            let reaches = |threshold: f64| answer.number() >= threshold - 1e-9;
            let level = if reaches(policy.hold) {
                strictest
            } else {
                reaches(policy.warn).then_some(Level::Warn)?
            };
            Some(Concern {
                level,
                rule: id.to_owned(),
                reason,
                probability: Some(answer.number()),
            })
        });
        Opinion {
            concerns: concerns.chain(self.gaps).collect(),
            reply,
            notes: self.notes,
        }
    }
}
