//! When a subagent stops, flags a report that names a failure, a stop or a question. No other report is sent.

use super::{Check, CheckContext, Effect, Finding, asserted_phrase};
use crate::jobs::guard::sending::{self, slot};

const REPORT_TOKENS: u64 = 4000;
/// A low threshold, since a keyword has already matched.
const AS_LIKELY_AS_NOT: f64 = 0.5;
#[rustfmt::skip]
const FAILURES: &[&str] = &[
    "failed", "fails", "failing", "failure", "failures", "error", "errors", "could not", "couldn't", "cannot",
    "can't", "unable", "not able", "wasn't able", "did not work", "didn't work", "does not work", "broken",
    "timed out", "denied", "crashed",
];
#[rustfmt::skip]
const STOPS: &[&str] = &[
    "stopped", "stopping", "gave up", "giving up", "blocked", "aborted", "ran out", "incomplete", "unfinished",
    "did not finish", "didn't finish", "not finished", "skipped", "stuck",
];
#[rustfmt::skip]
const QUESTIONS: &[&str] = &[
    "should i", "do you want", "please confirm", "please advise", "please clarify", "need your", "need a decision",
];

pub fn check(context: &mut CheckContext, report: &str) -> Option<Finding> {
    let asks = report
        .lines()
        .any(|line| line.trim_end_matches([' ', '*']).ends_with('?'));
    // The user's consent covers only reports with a keyword or a question.
    let lists = [FAILURES, STOPS, QUESTIONS];
    if !asks
        && lists
            .iter()
            .all(|phrases| asserted_phrase(report, phrases).is_none())
    {
        return None;
    }
    let consulted = context.consult(Check::Subagent, || {
        sending::request(Check::Subagent, [("report", slot(report, REPORT_TOKENS))])
    });
    let found = consulted
        .numbers()?
        .into_iter()
        .map(|probability| probability >= AS_LIKELY_AS_NOT);
    let named = ["a failure", "an early stop", "a question"]
        .into_iter()
        .zip(found);
    let named: Vec<_> = named
        .filter(|(_, is_found)| *is_found)
        .map(|(name, _)| name)
        .collect();
    if named.is_empty() {
        return None;
    }
    let text = format!(
        "A subagent's report seems to name {}. Read it before relying on that work.",
        named.join(" and ")
    );
    Some(Finding::new(Check::Subagent, report, text, Effect::Flag))
}
