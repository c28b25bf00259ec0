//! After a failed call, names the kind of failure and what to check next. The output itself is left alone.

use super::{Check, CheckContext, Effect, Finding};
use crate::jobs::guard::sending::{self, slot};
use crate::jobs::guard::{Tool, ToolResult};

const CALL_TOKENS: u64 = 500;
const OUTPUT_TOKENS: u64 = 3500;
/// Below this, the model's choice is a guess.
const SURE_ENOUGH: f64 = 0.5;

/// In the order of the options in `failure_triage.yaml`, whose last, "other", has no advice.
const ADVICE: [&str; 5] = [
    "This failure looks like a fault in the code. Read the first error and the line that it names before changing \
     anything.",
    "This failure looks like a missing dependency. Check that it is declared and installed, and that the right \
     environment is active, before changing code.",
    "This failure looks like a network problem. Check the address, and that the service is running and reachable; the \
     code may be fine.",
    "This failure looks like denied access. Check which user and credentials are in use, and ask the person rather \
     than work round it.",
    "This failure looks like a lack of disk space or memory. Check what is free, and what is using it, before running \
     it again.",
];

pub fn check(context: &mut CheckContext, tool: &Tool, result: &ToolResult) -> Option<Finding> {
    let output = [result.output.as_str(), &result.aside].join("\n");
    let output = output.trim();
    // A search with no match fails with only an exit code, which needs no advice.
    let is_bare = output.lines().all(|line| {
        let line = line.trim().to_lowercase();
        let is_status =
            line.starts_with("exit code") || line.starts_with("command exited with code");
        is_status || line.is_empty() || line == "(no output)"
    });
    if is_bare {
        return None;
    }
    let call = tool.described();
    let consulted = context.consult(Check::Failure, || {
        let slots = [
            ("command", slot(&call, CALL_TOKENS)),
            ("output", slot(output, OUTPUT_TOKENS)),
        ];
        sending::request(Check::Failure, slots)
    });
    let answer = consulted.sure_reply()?.answers.first()?;
    let advice = *ADVICE.get(answer.class())?;
    let is_news = answer.probability(answer.class()) >= SURE_ENOUGH
        && context.is_first(Check::Failure, advice);
    is_news.then(|| Finding::new(Check::Failure, &call, advice, Effect::Nudge))
}
