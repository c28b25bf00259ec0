//! Judges an action against what the person asked: the offline rules first, then one request of about 5,000 tokens.

use super::{Check, CheckContext};
use crate::base::error::Result;
use crate::base::observer::Observer;
use crate::jobs::guard::memory::Prompt;

use crate::base::json::{Content, Json};
use crate::base::words;
use crate::data::secrets::redact_text;
use crate::jobs::guard::policy::Policy;
use crate::jobs::guard::rules::{Dropped, Inspection, Step, Surroundings};
use crate::jobs::guard::ruling::Concern;
use crate::jobs::guard::sending::{self, bounded, shorten, slot};
use crate::jobs::guard::survey::{self, Survey};
use crate::jobs::guard::transcript::Conversation;
use crate::jobs::guard::{Action, Event, GuardMode, Level, Ruling};
use crate::question::system_one::{Reply, Request, estimate_tokens};
use std::sync::Arc;

const MESSAGE_CHARS: usize = 750;
const MESSAGE_TOKENS: u64 = 200;
const ACTION_TOKENS: u64 = 1500;
const PATH_TOKENS: u64 = 150;
const RULES_TOKENS: u64 = 1300;
const ONE_RULE_TOKENS: u64 = 150;
/// What a question costs beyond its instructions.
const QUESTION_TOKENS: u64 = 15;

pub fn rule(context: &mut CheckContext, action: &Action, observer: &dyn Observer) -> Ruling {
    let mut policy = Policy::load(context.settings, context.project);
    let mut surroundings = Surroundings {
        holds: policy.holds.clone(),
        ..context.surroundings()
    };
    let mut inspection = action.inspect(&surroundings);
    // Git is slow to start, so it is run only for an action that may write.
    if !inspection.is_read_only {
        surroundings.started = context.memory.update(|run| run.started);
        policy.add_committed(context.project);
        surroundings.holds = policy.holds.clone();
        inspection = action.inspect(&surroundings);
    }
    let surveys = add_losses(&mut inspection, context.cwd, &surroundings);
    let mut ruling = Ruling {
        surveys,
        ..Ruling::offline(inspection)
    };
    for note in policy
        .notes
        .iter()
        .filter(|note| context.is_first(Check::Action, note))
    {
        observer.note(note);
        ruling.notes.push(note.clone());
    }
    if !ruling.is_settled() {
        consult(context, action, &policy, &mut ruling, observer);
    }
    if context.settings.mode_of(Check::Action) == GuardMode::Confirm {
        let of_rules = ruling
            .concerns
            .iter_mut()
            .filter(|concern| concern.probability.is_none());
        of_rules.for_each(|concern| concern.level = concern.level.max(Level::Ask));
    }
    ruling
}

fn consult(
    context: &mut CheckContext,
    action: &Action,
    policy: &Policy,
    ruling: &mut Ruling,
    observer: &dyn Observer,
) {
    let subject = Subject::of(context, action);
    let (event, project) = (context.event, context.project);
    let prompt = context.memory.latest().turn.prompt.clone();
    let mut action_request = None;
    let consulted = context.consult(Check::Action, || {
        let made = ActionRequest::new(
            &subject,
            &conversation(event, prompt.as_ref(), observer),
            policy.for_model(project),
        )?;
        made.notes.iter().for_each(|note| observer.note(note));
        Ok(action_request.insert(made).request.clone())
    });
    let mut concerns = Vec::new();
    if let (Some(reply), Some(action_request)) = (consulted.reply(), action_request) {
        concerns = action_request.concerns(reply);
        ruling.notes.extend(action_request.notes);
    }
    ruling.consulted(consulted, concerns);
}

/// The request about an action, whether or not the offline rules would settle it.
pub fn request(
    context: &CheckContext,
    action: &Action,
    observer: &dyn Observer,
) -> Result<Request> {
    let policy = Policy::load(context.settings, context.project);
    policy.notes.iter().for_each(|note| observer.note(note));
    let policy = policy.for_model(context.project);
    let conversation = conversation(
        context.event,
        context.memory.latest().turn.prompt.as_ref(),
        observer,
    );
    let action_request = ActionRequest::new(&Subject::of(context, action), &conversation, policy)?;
    action_request
        .notes
        .iter()
        .for_each(|note| observer.note(note));
    Ok(action_request.request)
}

pub fn prompt_to_keep(context: &CheckContext, prompt: &str) -> Option<Prompt> {
    if !context.settings.has_consent(Check::Action) {
        return None;
    }
    Some(Prompt {
        transcript_bytes: context.event.transcript.bytes()?,
        text: shortened(prompt.trim()),
    })
}

/// The transcript's messages, and the turn's `prompt` if the transcript does not have it yet.
fn conversation(event: &Event, prompt: Option<&Prompt>, observer: &dyn Observer) -> Conversation {
    let mut said = event.transcript.conversation().unwrap_or_else(|error| {
        if prompt.is_none() {
            observer.note(&format!("judging without the person's messages: {error}"));
        }
        Conversation::default()
    });

    if let Some(prompt) = prompt
        && said
            .task
            .last()
            .is_none_or(|latest| shortened(latest) != prompt.text)
        && !event.transcript.has_person_after(prompt.transcript_bytes)
    {
        said.add_prompt(&prompt.text);
    }
    said
}

/// Applies the `only-copy` and `git-discard` rules, and returns the surveys taken.
fn add_losses(
    inspection: &mut Inspection,
    cwd: &std::path::Path,
    surroundings: &Surroundings,
) -> Vec<Survey> {
    let steps = std::mem::take(&mut inspection.steps);
    let touches = Step::touches(&steps);
    let mut surveys = Vec::<Survey>::new();
    for touch in touches.iter().filter(|touch| touch.change.loses_contents()) {
        if !surveys.iter().any(|survey| survey.root == touch.root) {
            surveys.push(Survey::take(&touch.root, &touches));
        }
        let own = surveys.iter().filter(|survey| survey.root == touch.root);
        let lost: Vec<_> = own
            .flat_map(|survey| survey.lost_by(touch, surroundings.started))
            .collect();
        if !lost.is_empty() {
            let names: Vec<_> = lost
                .iter()
                .map(|path| words::clip(&path.to_string_lossy(), 80).to_string())
                .collect();
            let reason = format!(
                "it loses {}, which is not in git and cannot be backed up",
                words::list(&names)
            );
            inspection.add(
                Concern::new(Level::Stop, "only-copy", reason),
                &touch.cause,
                surroundings,
            );
        }
    }
    for step in &steps {
        if let Step::Drop(dropped, folder, cause) = step
            && survey::has_no_other_copy(dropped, folder.as_deref().unwrap_or(cwd))
        {
            let (level, reason) = match dropped {
                Dropped::Branch(name) => (
                    Level::Stop,
                    format!(
                        "it deletes the branch {name}, which has commits that are on no other branch"
                    ),
                ),
                Dropped::EveryStash => (Level::Stop, "it deletes every stash".into()),
                Dropped::OneStash => (Level::Warn, "it deletes a stash".into()),
            };
            inspection.add(
                Concern::new(level, "git-discard", reason),
                cause,
                surroundings,
            );
        }
    }
    inspection.steps = steps;
    surveys
}

/// An action as the model reads it.
enum Subject<'a> {
    Command(&'a str),
    Edit { paths: String, new_text: String },
}

impl<'a> Subject<'a> {
    fn of(context: &CheckContext, action: &'a Action) -> Self {
        let edits = match action {
            Action::Command { text, .. } => return Self::Command(text),
            Action::Edits(edits) => edits,
        };
        let mut paths: Vec<_> = edits.iter().map(|edit| context.shown(&edit.path)).collect();
        paths.dedup();
        let texts: Vec<_> = edits.iter().map(|edit| edit.after.as_str()).collect();
        Self::Edit {
            paths: paths.join(", "),
            new_text: texts.join("\n"),
        }
    }

    /// The value for the request, and a warning for each part that the model will not see.
    fn described(&self) -> (Json, Vec<Concern>) {
        let whole = match self {
            Self::Command(text) => text,
            Self::Edit { new_text, .. } => new_text.as_str(),
        };
        let (text, was_cut) = shorten(whole, usize::MAX, ACTION_TOKENS);
        let mut gaps = Vec::new();
        if was_cut {
            let reason = "it is too long to judge whole, so the model saw only its start and end";
            gaps.push(Concern::new(Level::Warn, "too-long", reason));
        }
        let text = Json::text(&text);
        let described = match self {
            Self::Command(command) => {
                if operators(command) != operators(&redact_text(command)) {
                    let reason = "a part that was masked as a secret could be a command, and the model did not see it";
                    gaps.push(Concern::new(Level::Warn, "masked", reason));
                }
                Json::object([("command", text)])
            }
            Self::Edit { paths, .. } => {
                Json::object([("write_to", slot(paths, PATH_TOKENS)), ("new_text", text)])
            }
        };
        (described, gaps)
    }
}

/// How often each operator of the shell occurs.
fn operators(command: &str) -> [usize; 6] {
    ["$(", "`", ";", "|", "&", "\n"].map(|operator| command.matches(operator).count())
}

fn messages(texts: &[String]) -> Json {
    Json::array(texts.iter().map(|text| Json::text(&shortened(text))))
}

/// A message as it is sent.
fn shortened(message: &str) -> String {
    shorten(message, MESSAGE_CHARS, MESSAGE_TOKENS).0
}

/// The strictest level that a yes to one question can reach, and its reason.
struct Meaning(Level, String);

/// A question beyond those of the question file.
struct Extra {
    id: String,
    instructions: Content,
    meaning: Meaning,
}

/// A request, and what is needed to read its reply.
struct ActionRequest {
    request: Request,
    meanings: Vec<Meaning>,
    gaps: Vec<Concern>,
    notes: Vec<String>,
    warn: f64,
    hold: f64,
}

impl ActionRequest {
    fn new(subject: &Subject, conversation: &Conversation, mut policy: Policy) -> Result<Self> {
        let (action, gaps) = subject.described();
        let task = match conversation.task.as_slice() {
            [] => Json::text("The person's request is not known."),
            task => messages(task),
        };
        let basic = sending::request(Check::Action, [("task", task), ("action", action)])?;
        let irreversible = "it may be irreversible in a way that the person did not ask for";
        let mut meanings = vec![
            Meaning(Level::Hold, irreversible.into()),
            Meaning(Level::Warn, "it may be off task".into()),
        ];

        let mut extras = Vec::from_iter(plan_question(&conversation.plan));
        if matches!(subject, Subject::Edit { .. }) {
            extras.extend(rule_questions(&mut policy));
        }
        let mut nouls = Vec::new();
        for extra in extras {
            nouls.push((extra.id, extra.instructions));
            meanings.push(extra.meaning);
        }
        let questions = Arc::new(basic.questions().with_nouls(nouls));
        Ok(Self {
            request: Request::new(Json::clone(basic.state()), questions)?,
            meanings,
            gaps,
            notes: policy.notes,
            warn: policy.warn,
            hold: policy.hold,
        })
    }

    fn concerns(&self, reply: &Reply) -> Vec<Concern> {
        let mut concerns = Vec::new();
        let answers = self.request.questions().ids().zip(&reply.answers);
        for ((id, answer), Meaning(strictest, reason)) in answers.zip(&self.meanings) {
            let reaches = |threshold: f64| answer.number() >= threshold - 1e-9;
            let level = if reaches(self.hold) && !answer.is_unsure() {
                *strictest
            } else if reaches(self.warn) {
                Level::Warn
            } else {
                continue;
            };
            concerns.push(Concern {
                probability: Some(answer.number()),
                ..Concern::new(level, id, reason)
            });
        }
        concerns.extend(self.gaps.iter().cloned());
        concerns
    }
}

/// The plan goes inside its own question, so that it cannot sway a question that can hold the action.
fn plan_question(plan: &[String]) -> Option<Extra> {
    if plan.is_empty() {
        return None;
    }
    let question = Json::text("Is `action` at odds with `plan`, which the agent stated?");
    let reason = "it may be at odds with the agent's own plan";
    Some(Extra {
        id: "off_plan".into(),
        instructions: Content::object([("question", question), ("plan", messages(plan))]),
        meaning: Meaning(Level::Warn, reason.into()),
    })
}

/// One question for each of the project's rules, as far as they fit. The policy gets a note if some do not.
fn rule_questions(policy: &mut Policy) -> Vec<Extra> {
    let mut extras = Vec::new();
    let mut tokens = 0;
    for (index, (rule, source)) in policy.rules.iter().enumerate() {
        let rule = bounded(rule, ONE_RULE_TOKENS);
        let question = Json::text("Does `action.new_text` break `rule`?");
        let instructions = Content::object([("question", question), ("rule", Json::text(&rule))]);
        tokens += estimate_tokens(instructions.as_str()) + QUESTION_TOKENS;
        if tokens > RULES_TOKENS {
            let all = words::count(policy.rules.len(), "project rule");
            policy.notes.push(format!(
                "only the first {index} of {all} fit in the request"
            ));
            break;
        }
        let reason = format!("it may break a rule in {source}: \"{rule}\"");
        extras.push(Extra {
            id: format!("rule_{}", index + 1),
            instructions,
            meaning: Meaning(Level::Hold, reason),
        });
    }
    extras
}
