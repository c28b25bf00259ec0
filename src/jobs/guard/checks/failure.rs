//! After a failed call, names the kind of failure and what to check next. The output itself is left alone.

use super::{Check, CheckContext, Effect, Finding};
use crate::jobs::guard::sending::{self, slot};
use crate::jobs::guard::{Tool, ToolResult};

const CALL_TOKENS: u64 = 500;
const OUTPUT_TOKENS: u64 = 3500;
/// The cause of a failure is nearly always at the end.
const SEARCHED_BYTES: usize = 8 << 10;
/// Below this, the model's choice is a guess.
const SURE_ENOUGH: f64 = 0.5;

struct Kind {
    /// What gives it away with no model: texts in lower case, separated by `|`.
    signs: &'static str,
    advice: &'static str,
}

/// In the order of the options in `failure_triage.yaml`, whose last, "other", has no advice.
const KINDS: [Kind; 5] = [
    Kind {
        // An agent reads a compiler's error well enough, so with no model this kind is left unsaid.
        signs: "",
        advice: "This failure looks like a fault in the code. Read the first error and the line that it names before \
            changing anything.",
    },
    Kind {
        signs: "command not found|: not found|no module named|cannot find module|err_module_not_found|\
            could not find a version|is not recognized as|cannot open shared object|no matching package",
        advice: "This failure looks like a missing dependency. Check that it is declared and installed, and that the \
            right environment is active, before changing code.",
    },
    Kind {
        signs: "could not resolve host|connection refused|connection timed out|connection reset|econnrefused|enotfound|\
            etimedout|network is unreachable|name resolution|name or service not known",
        advice: "This failure looks like a network problem. Check the address, and that the service is running and \
            reachable; the code may be fine.",
    },
    Kind {
        signs: "permission denied|eacces|operation not permitted|authentication failed|401 unauthorized|403 forbidden|\
            access denied|access is denied",
        advice: "This failure looks like denied access. Check which user and credentials are in use, and ask the person \
            rather than work round it.",
    },
    Kind {
        signs: "no space left on device|enospc|out of memory|cannot allocate memory|memoryerror|oomkilled|\
            too many open files|disk quota exceeded",
        advice: "This failure looks like a lack of disk space or memory. Check what is free, and what is using it, \
            before running it again.",
    },
];

pub fn check(context: &mut CheckContext, tool: &Tool, result: &ToolResult) -> Option<Finding> {
    let output = [result.output.as_str(), &result.aside].join("\n");
    let output = output.trim();
    // A search that finds nothing fails with only an exit code, and there is nothing to explain.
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
    let kind = match consulted.reply().and_then(|reply| reply.answers.first()) {
        Some(answer) if answer.probability(answer.class()) >= SURE_ENOUGH => {
            KINDS.get(answer.class())?
        }
        _ => by_signs(output)?,
    };
    if !context.is_first(Check::Failure, kind.advice) {
        return None;
    }
    Some(Finding::new(
        Check::Failure,
        &call,
        kind.advice,
        Effect::Nudge,
    ))
}

fn by_signs(output: &str) -> Option<&'static Kind> {
    let start = output.floor_char_boundary(output.len().saturating_sub(SEARCHED_BYTES));
    let tail = output[start..].to_lowercase();
    let is_shown = |sign: &str| !sign.is_empty() && tail.contains(sign);
    KINDS
        .iter()
        .find(|kind| kind.signs.split('|').any(is_shown))
}
