//! Recognises a test run, and whether it passed.

use crate::jobs::guard::checks::words_of;
use crate::jobs::guard::rules::{Invocation, is_in_set};
use crate::jobs::guard::{Ending, ToolResult};

/// A test runner prints its summary last.
const SUMMARY_BYTES: usize = 2 << 10;
const SUMMARY_LINES: usize = 6;
/// Whether the program's name or subcommand mentions tests. A project's policy can name other commands.
pub fn runs_tests(call: &Invocation) -> bool {
    let speaks_of_tests = |text: &str| words_of(text).iter().any(|word| is_in_set("@test", word));
    let has_option = |set| call.args.iter().any(|arg| is_in_set(set, arg));
    let is_task_runner = call.is("@task-runner");
    if call.only_pretends()
        || has_option("@runs-no-test")
        || is_task_runner && has_option("-n|-?n|-n?")
    {
        return false;
    }
    let operands = call.operands();
    // A bare `test` is the shell builtin.
    if call.is("@test-program") || call.written != "test" && speaks_of_tests(&call.program) {
        return true;
    }
    let is_whole_check = is_task_runner && operands.iter().any(|task| is_in_set("check|ci", task));
    let mut verbs = operands
        .iter()
        .take(4)
        .take_while(|verb| !is_in_set("@other-work", verb));
    let is_short_form = call.program == "npm" && operands.first().is_some_and(|verb| *verb == "t");
    is_whole_check
        || is_short_form
        || (is_task_runner || call.is("@toolchain")) && verbs.any(|verb| speaks_of_tests(verb))
}

pub fn validates(call: &Invocation) -> bool {
    call.program.ends_with("lint")
        || call
            .operands()
            .iter()
            .take(2)
            .any(|verb| is_in_set("lint|validate", verb))
}

pub fn is_settings(path: &str) -> bool {
    is_in_set("@settings-file", path)
}

/// Whether a test run failed. The last lines count too, since `pytest | tail` hides the exit code.
pub fn has_failed(result: &ToolResult) -> bool {
    #[rustfmt::skip]
    const SIGNS: &[&str] = &[
        "command not found", ": not found", "no tests ran", "No tests found", "Ran 0 tests", "Missing script",
        "could not compile", "No module named", "No rule to make target", "test result: FAILED",
    ];
    let tells_of_failure = |line: &str| {
        let words = words_of(line);
        let is_count = |pair: &[String]| {
            pair[0].parse::<u64>().is_ok_and(|count| count > 0)
                && matches!(pair[1].as_str(), "failed" | "failing")
        };
        let is_own_verdict = line.starts_with("FAIL") || words.windows(2).any(is_count);
        // As `echo exit=$?` prints it.
        let is_exit_code = match &words[..] {
            [name, code] | [_, name, code] => {
                is_in_set("exit|rc|code|status", name)
                    && code.parse::<u8>().is_ok_and(|code| code > 0)
            }
            _ => false,
        };
        is_own_verdict || is_exit_code || SIGNS.iter().any(|sign| line.contains(sign))
    };
    let ends = [&result.output, &result.aside]
        .map(|text| &text[text.floor_char_boundary(text.len().saturating_sub(SUMMARY_BYTES))..]);
    // A suite prints one count for each of its parts, and some of those may be empty.
    let counts = result
        .output
        .match_indices(" passed")
        .filter_map(|(at, _)| result.output[..at].rsplit(' ').next()?.parse::<u64>().ok());
    let has_run_nothing = counts.max() == Some(0);
    has_run_nothing
        || result.ending != Ending::Succeeded
        || ends
            .iter()
            .any(|text| text.lines().rev().take(SUMMARY_LINES).any(tells_of_failure))
}
