//! After each call, detects an agent that is stuck in a loop.
//!
//! With no model it detects a call repeated with the same result, and a long run of calls with no edit. A model also
//! detects one failing approach under different commands.

use super::{Check, CheckContext, Effect, Finding, LIKELY};
use crate::base::json::Json;
use crate::data::log::is_duration;
use crate::jobs::guard::memory::{Step, Turn, digest, push_recent};
use crate::jobs::guard::sending::{self, bounded};
use crate::jobs::guard::{Ending, Tool, ToolResult};

/// How many calls are remembered.
const WINDOW: usize = 24;
const REPEATS: usize = 3;
const RUNAWAY_CALLS: u64 = 50;
const FAILURES_SENT: usize = 6;
const CALL_TOKENS: u64 = 150;
const ERROR_TOKENS: u64 = 200;
/// Only the start and end of a result are compared, so that a huge one stays cheap.
const COMPARED_BYTES: usize = 4 << 10;

/// A sign of being stuck in the latest calls.
enum Pattern {
    Repeated,
    Runaway(u64),
    /// Failed calls that have not succeeded since, ending with this one.
    Failing(Vec<String>),
}

pub fn check(context: &mut CheckContext, tool: &Tool, result: &ToolResult) -> Option<Finding> {
    let call = tool.described();
    let has_failed = result.ending == Ending::Failed;
    let mut step = Step {
        subagent: context.actor().to_owned(),
        call: digest(&call),
        result: result_digest(result),
        is_edit: !has_failed && !tool.edits().is_empty(),
        failure: None,
    };
    if has_failed && context.model.may_ask(Check::Stuck) {
        let error = bounded(
            &[result.output.as_str(), &result.aside].join("\n"),
            ERROR_TOKENS,
        );
        step.failure = Some(format!(
            "{}\nfailed: {}",
            bounded(&call, CALL_TOKENS),
            error.trim()
        ));
    }
    let actor = step.subagent.clone();
    let text = match context
        .memory
        .update(|run| record(&mut run.turn, step, has_failed))?
    {
        Pattern::Repeated => format!(
            "This same call has now given the same result {REPEATS} times. Repeating it will not help: change course."
        ),
        Pattern::Runaway(calls) => format!(
            "That is {calls} calls with no edit. Sum up what you know, then act on it or ask the person."
        ),
        Pattern::Failing(failures) => {
            if !is_one_approach(context, &failures) {
                return None;
            }
            context.memory.update(|run| forget(&mut run.turn, &actor));
            format!(
                "The same approach has now failed {} times. Read the error again and change course, or ask the person.",
                failures.len()
            )
        }
    };
    Some(Finding::new(Check::Stuck, &call, text, Effect::Nudge))
}

fn record(turn: &mut Turn, step: Step, has_failed: bool) -> Option<Pattern> {
    let calls = turn
        .calls_since_edit
        .entry(step.subagent.clone())
        .or_default();
    *calls = if step.is_edit { 0 } else { *calls + 1 };
    let calls = *calls;
    if !has_failed {
        // This call now works, so its earlier failures no longer count.
        for earlier in turn
            .steps
            .iter_mut()
            .filter(|earlier| earlier.call == step.call)
        {
            earlier.failure = None;
        }
    }
    push_recent(&mut turn.steps, step.clone(), WINDOW);
    let own = || {
        turn.steps
            .iter()
            .filter(|other| other.subagent == step.subagent)
    };

    // A retry after an edit is sensible, so only calls since the last other edit count.
    let since_edit = own()
        .rev()
        .take_while(|other| !other.is_edit || other.call == step.call);
    let repeats = since_edit.filter(|other| other.call == step.call && other.result == step.result);
    if repeats.count() >= REPEATS {
        forget(turn, &step.subagent);
        return Some(Pattern::Repeated);
    }
    if calls > 0 && calls.is_multiple_of(RUNAWAY_CALLS) {
        return Some(Pattern::Runaway(calls));
    }
    let mut failures: Vec<_> = own().filter_map(|other| other.failure.clone()).collect();
    failures.drain(..failures.len().saturating_sub(FAILURES_SENT));
    if step.failure.is_some() && failures.len() >= REPEATS {
        return Some(Pattern::Failing(failures));
    }
    None
}

/// After a nudge the count starts again, so that the agent is not told at every call.
fn forget(turn: &mut Turn, actor: &str) {
    turn.steps.retain(|step| step.subagent != actor);
}

fn is_one_approach(context: &mut CheckContext, failures: &[String]) -> bool {
    let Some((latest, earlier)) = failures.split_last() else {
        return false;
    };
    let consulted = context.consult(Check::Stuck, || {
        let attempts = Json::array(earlier.iter().map(|failure| Json::text(failure)));
        sending::request(
            Check::Stuck,
            [("attempts", attempts), ("next_step", Json::text(latest))],
        )
    });
    matches!(consulted.numbers().as_deref(), Some(&[same]) if same >= LIKELY)
}

/// A digest of the result that ignores durations.
fn result_digest(result: &ToolResult) -> String {
    let mut compared = String::new();
    for text in [&result.output, &result.aside] {
        let head_end = text.floor_char_boundary(COMPARED_BYTES);
        let tail_start = text.floor_char_boundary(text.len().saturating_sub(COMPARED_BYTES));
        let ends = [&text[..head_end], &text[tail_start.max(head_end)..]];
        let words = ends.into_iter().flat_map(str::split_whitespace);
        compared.extend(
            words
                .filter(|word| !is_duration(word))
                .flat_map(|word| [word, " "]),
        );
    }
    digest(&compared)
}
