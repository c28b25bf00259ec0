//! When a subagent stops, flags a report that names a failure, a stop or a question. No other report is sent.

use super::{Check, CheckContext, Effect, Finding, words_of};
use crate::data::terms::is_negation;
use crate::jobs::guard::sending::{self, slot};

const REPORT_TOKENS: u64 = 4000;
/// A low threshold, since a keyword has already matched.
const AS_LIKELY_AS_NOT: f64 = 0.5;
/// The person has consented only to the sending of reports that have one of these, or that ask a question.
#[rustfmt::skip]
const TROUBLE: &[&str] = &[
    "failed", "fails", "failing", "failure", "failures", "error", "errors", "could not", "couldn't", "cannot", "can't",
    "unable", "not able", "wasn't able", "did not work", "didn't work", "does not work", "broken", "timed out", "denied",
    "crashed", "stopped", "stopping", "gave up", "giving up", "blocked", "aborted", "ran out", "incomplete", "unfinished",
    "did not finish", "didn't finish", "not finished", "skipped", "stuck", "should i", "do you want", "please confirm",
    "please advise", "please clarify", "need your", "need a decision",
];

pub fn check(context: &mut CheckContext, report: &str) -> Option<Finding> {
    let asks = report
        .lines()
        .any(|line| line.trim_end_matches([' ', '*']).ends_with('?'));
    if !asks && !names_trouble(report) {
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

/// Whether a phrase of [`TROUBLE`] occurs as whole words, with no negation among the three words before it.
fn names_trouble(report: &str) -> bool {
    report.split(['.', ',', ';', '!', '?', '\n']).any(|clause| {
        let words = words_of(clause);
        (0..words.len()).any(|start| {
            let (before, rest) = words.split_at(start);
            let starts_here = |phrase: &&str| {
                phrase
                    .split(' ')
                    .eq(rest.iter().take(phrase.split(' ').count()))
            };
            TROUBLE.iter().any(starts_here)
                && !before.iter().rev().take(3).any(|word| is_denial(word))
        })
    })
}

fn is_denial(word: &str) -> bool {
    is_negation(word) || matches!(word, "zero" | "0" | "once" | "when" | "until" | "almost")
}
