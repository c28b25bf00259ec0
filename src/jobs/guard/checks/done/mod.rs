//! When the agent stops, sends it back once if it has made edits that no passing test has followed.

mod test_runs;

use super::{Check, CheckContext, Effect, Finding, LIKELY, is_prose};
use crate::base::files;
use crate::base::words;
use crate::jobs::guard::memory::{Work, push_recent};
use crate::jobs::guard::policy::Policy;
use crate::jobs::guard::rules::is_in_set;
use crate::jobs::guard::rules::{Change, Invocation, Step, Value};
use crate::jobs::guard::sending::{self, slot};
use crate::jobs::guard::{Action, Consulted, Ending, Entry, Tool, ToolResult};
use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::ControlFlow;

const MESSAGE_TOKENS: u64 = 2500;
const ACTIVITY_TOKENS: u64 = 1500;
const REMEMBERED: usize = 20;
/// How much of a transcript's end is searched when the hook has not seen the turn's calls.
const TRANSCRIPT_BYTES: u64 = 160 << 10;

/// Records a finished call, for the check when the agent stops.
pub fn record(context: &mut CheckContext, tool: &Tool, result: &ToolResult) {
    let events = WorkEvent::of(context, tool, result);
    if events.is_empty() {
        return;
    }
    context.memory.update(|run| {
        let work = &mut run.turn.work;
        work.is_watched = true;
        for event in events {
            event.add_to(work);
        }
    });
}

pub fn check(context: &mut CheckContext, message: Option<&str>) -> Option<Finding> {
    let work = context.memory.update(|run| run.turn.work.clone());
    if work.is_sent_back || work.is_watched && work.is_proven() {
        return None;
    }
    let message = match message {
        Some(message) => message.to_owned(),
        None => last_words(context).unwrap_or_default(),
    };
    let work = if work.is_watched {
        work
    } else {
        work_in_transcript(context)
    };
    if work.is_proven() {
        return None;
    }
    let consulted = context.consult(Check::Done, || {
        let mut activity: Vec<_> = work
            .edited
            .iter()
            .map(|path| format!("Edited {path}."))
            .collect();
        activity.extend(
            work.ran
                .iter()
                .map(|command| format!("Then ran `{command}`.")),
        );
        activity.extend(work.has_failed.then(|| "The tests failed.".to_owned()));
        let activity = slot(&activity.join(" "), ACTIVITY_TOKENS);
        let message = slot(&message, MESSAGE_TOKENS);
        sending::request(Check::Done, [("message", message), ("activity", activity)])
    });
    let is_untested_claim = match consulted.numbers().as_deref() {
        // With no command since the last edit, there is no test for the model to recognise.
        Some(&[claims, tested]) => {
            claims >= LIKELY && (work.has_failed || work.ran.is_empty() || tested < LIKELY)
        }
        // With no answer from a model, any untested edit counts.
        _ => !work.edited.is_empty(),
    };
    if !is_untested_claim {
        return None;
    }
    let gap = if work.has_failed {
        "the last test run did not pass".to_owned()
    } else {
        format!(
            "no test has run since you edited {}",
            words::list(&work.edited)
        )
    };
    // A fault on jev's side must not change what the agent does.
    if matches!(consulted, Consulted::Failed(_)) {
        let text = "the agent may have stopped with no test run that passed";
        return Some(Finding::new(Check::Done, &message, text, Effect::Mention));
    }
    context
        .memory
        .update(|run| run.turn.work.is_sent_back = true);
    let text = format!(
        "You are stopping, but {gap}. Run the tests that cover the change, or say plainly what \
         is untested or failing, and why."
    );
    Some(Finding::new(Check::Done, &message, text, Effect::SendBack))
}

/// What a call means for the question of whether the work is tested.
enum WorkEvent {
    Edited(String),
    Tested {
        has_failed: bool,
    },
    /// A linter or validator passed, which counts as the test of a settings file.
    Validated,
    /// The first words of another command, if a model may be shown them.
    Ran(Option<String>),
}

impl WorkEvent {
    /// The events of one call, in order.
    fn of(context: &CheckContext, tool: &Tool, result: &ToolResult) -> Vec<Self> {
        let action = match (&tool.action, result.ending) {
            (None, _) | (_, Ending::Interrupted) | (Some(Action::Edits(_)), Ending::Failed) => {
                return Vec::new();
            }
            (Some(action), _) => action,
        };
        let is_work = |path: &str| {
            let is_scratch = is_in_set("@scratch-extension", files::extension(path).as_str());
            !is_prose(path)
                && !is_scratch
                && !path.ends_with("ignore")
                && !path.ends_with(".gitattributes")
        };
        // Lazy, since an edit runs no command and so needs no policy.
        let own_tests =
            LazyCell::new(|| Policy::load(context.settings, context.project).test_commands);
        let is_test = |call: &Invocation| {
            let is_own = own_tests
                .iter()
                .any(|shape| call.has_shape(&format!("{shape} *")));
            is_own && !call.only_pretends() || test_runs::runs_tests(call)
        };
        let event = |step| match step {
            Step::Touch(touch)
                if matches!(touch.change, Change::Edits | Change::Rewrites)
                    && is_work(&touch.path) =>
            {
                Self::Edited(touch.path)
            }
            Step::Touch(_) | Step::Drop(..) => Self::Ran(None),
            Step::Call(call) if is_test(&call) => Self::Tested {
                has_failed: test_runs::has_failed(result),
            },
            Step::Call(call) if test_runs::validates(&call) && !test_runs::has_failed(result) => {
                Self::Validated
            }
            Step::Call(call) => Self::Ran(
                context
                    .model
                    .may_ask(Check::Done)
                    .then(|| first_words(&call)),
            ),
        };
        action
            .inspect(&context.surroundings())
            .steps
            .into_iter()
            .map(event)
            .collect()
    }

    fn add_to(self, work: &mut Work) {
        match self {
            Self::Edited(path) => {
                work.ran.clear();
                work.has_failed = false;
                work.edited.retain(|known| *known != path);
                push_recent(&mut work.edited, path, REMEMBERED);
            }
            Self::Validated => work.edited.retain(|path| !test_runs::is_settings(path)),
            Self::Tested { has_failed: true } => work.has_failed = true,
            Self::Tested { has_failed: false } => {
                work.edited.clear();
                work.ran.clear();
                work.has_failed = false;
            }
            Self::Ran(Some(command)) if !work.edited.is_empty() => {
                push_recent(&mut work.ran, command, REMEMBERED);
            }
            Self::Ran(_) => {}
        }
    }
}

/// A program and its subcommands. Options and their values, where a secret could be, are left out.
fn first_words(call: &Invocation) -> String {
    let is_plain = |word: &&Value| {
        let is_plain_char = |c: char| c.is_ascii_alphabetic() || "./_:-3".contains(c);
        word.len() <= 40 && !word.starts_with('-') && word.chars().all(is_plain_char)
    };
    let plain: Vec<_> = [&call.written]
        .into_iter()
        .chain(&call.args)
        .take(3)
        .take_while(is_plain)
        .cloned()
        .collect();
    plain.join(" ")
}

fn last_words(context: &CheckContext) -> Option<String> {
    let mut words = None;
    let read = context
        .event
        .transcript
        .backwards(TRANSCRIPT_BYTES, |entry| match entry {
            Entry::Folder(_) => ControlFlow::Continue(()),
            Entry::Agent(text) => {
                words = Some(text);
                ControlFlow::Break(())
            }
            _ => ControlFlow::Break(()),
        });
    read.ok().and(words)
}

/// Rebuilds the turn's work if the hook missed its calls. An unreadable transcript shows no edits.
fn work_in_transcript(context: &CheckContext) -> Work {
    let mut events = Vec::new();
    let mut results = HashMap::new();
    let _ = context
        .event
        .transcript
        .backwards(TRANSCRIPT_BYTES, |entry| {
            match entry {
                Entry::Person(_) => return ControlFlow::Break(()),
                Entry::Result { id, result } => _ = results.insert(id, result),
                Entry::Call { id, tool } => {
                    let result = results.remove(&id).unwrap_or_default();
                    for event in WorkEvent::of(context, &tool, &result).into_iter().rev() {
                        if matches!(event, WorkEvent::Tested { has_failed: false }) {
                            return ControlFlow::Break(());
                        }
                        events.push(event);
                    }
                }
                _ => {}
            }
            ControlFlow::Continue(())
        });
    let mut work = Work::default();
    for event in events.into_iter().rev() {
        event.add_to(&mut work);
    }
    work
}
