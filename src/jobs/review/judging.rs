//! Judges changes in rounds: first every hunk, then follow-up requests for those that failed.

use super::attribution::{Depth, LineAttribution, Pause};
use super::change::Change;
use super::hunk::Hunk;
use super::moved::Moves;
use super::report::{Finding, Report, Unjudged};
use super::requests::{Judgment, Sharing};
use crate::base::error::{Error, ErrorKind, Result};
use crate::question::system_one::{Reply, Request};
use std::collections::HashMap;

/// Answers a round of requests, with one result for each, in order. They are already redacted as the rules say.
pub type Ask<'a> = dyn FnMut(Vec<Request>) -> Vec<Result<Reply>> + 'a;

/// What a request of the first round is about.
struct Subject {
    change: usize,
    hunk: usize,
    rules: Vec<usize>,
}

/// A hunk that did not pass a rule.
struct Failure {
    change: usize,
    hunk: usize,
    rule: usize,
    judgment: Judgment,
}

/// The requests that a review sends whatever the answers are.
pub fn first_requests(changes: &[Change]) -> Result<Vec<Request>> {
    Ok(first_round(changes)?.0)
}

/// A report for each change.
pub fn judge(changes: &[Change], depth: Depth, ask: &mut Ask) -> Result<Vec<Report>> {
    let mut reports: Vec<_> = changes.iter().map(|change| change.report.clone()).collect();
    let (requests, subjects) = first_round(changes)?;

    let mut failures = Vec::new();
    for (subject, reply) in subjects.iter().zip(answered(requests, ask)) {
        let change = &changes[subject.change];
        match reply {
            Ok(reply) => failures.extend(failures_in(subject, change, reply)),
            Err(error) => {
                let hunk = &change.hunks[subject.hunk].0;
                reports[subject.change].unjudged.push(unjudged(hunk, error));
            }
        }
    }

    let mut moves = HashMap::new();
    for Failure { change, rule, .. } in &failures {
        let find = || moves_under(*rule, &changes[*change]);
        moves.entry((*change, *rule)).or_insert_with(find);
    }
    let renames = renames(changes, &failures);
    let attributions = failures.into_iter().map(|failure| {
        let change = &changes[failure.change];
        let file = (failure.change, &*change.hunks[failure.hunk].0.path);
        let attribution = LineAttribution {
            change,
            position: failure.hunk,
            rule: &change.rules.list[failure.rule],
            moves: &moves[&(failure.change, failure.rule)],
            former_paths: renames.get(&file).cloned().unwrap_or_default(),
            depth,
            first: failure.judgment,
            replies: Vec::new(),
        };
        (failure.change, attribution)
    });
    follow_up(attributions.collect(), &mut reports, ask);

    reports.iter_mut().for_each(put_in_order);
    Ok(reports)
}

fn first_round(changes: &[Change]) -> Result<(Vec<Request>, Vec<Subject>)> {
    let (mut requests, mut subjects) = (Vec::new(), Vec::new());
    for (position, change) in changes.iter().enumerate() {
        let mut sharing = Sharing::new(change.rules);
        for (index, (hunk, selected)) in change.hunks.iter().enumerate() {
            for (request, rules) in sharing.requests(hunk, selected)? {
                requests.push(request);
                subjects.push(Subject {
                    change: position,
                    hunk: index,
                    rules,
                });
            }
        }
    }
    Ok((requests, subjects))
}

/// Exactly one result for each request, even if `ask` gives too few.
fn answered(requests: Vec<Request>, ask: &mut Ask) -> Vec<Result<Reply>> {
    let count = requests.len();
    let mut replies = if count == 0 {
        Vec::new()
    } else {
        ask(requests)
    };
    let unanswered = Error::new(
        ErrorKind::Interrupted,
        "the run ended before this was asked",
    );
    replies.resize(count, Err(unanswered));
    replies
}

/// Splits a shared reply among its rules, and returns the failures.
fn failures_in(subject: &Subject, change: &Change, mut reply: Reply) -> Vec<Failure> {
    let mut answers = std::mem::take(&mut reply.answers).into_iter();
    let mut failures = Vec::new();
    for position in &subject.rules {
        let rule = &change.rules.list[*position];
        reply.answers = answers.by_ref().take(rule.file.questions.len()).collect();

        if let Some(judgment) = Judgment::of(rule, &reply) {
            failures.push(Failure {
                change: subject.change,
                hunk: subject.hunk,
                rule: *position,
                judgment,
            });
        }
    }
    failures
}

/// Maps a change and a file to the old paths whose baseline lines it now holds. Each path goes to one file.
fn renames<'a>(
    changes: &'a [Change],
    failures: &[Failure],
) -> HashMap<(usize, &'a str), Vec<&'a str>> {
    let mut renames: HashMap<_, Vec<_>> = HashMap::new();
    for failures in failures.chunk_by(|left, right| left.change == right.change) {
        let position = failures[0].change;
        let Change {
            rules,
            hunks,
            vacated,
            ..
        } = &changes[position];
        for old in rules
            .baseline
            .paths()
            .filter(|path| vacated.iter().any(|old| old == path))
        {
            let holds_accepted_line = |failure: &&Failure| {
                let (rule, lines) = (&rules.list[failure.rule].id, &hunks[failure.hunk].0.lines);
                lines
                    .chunks(1)
                    .any(|line| rules.baseline.accepts(rule, old, line))
            };
            if let Some(failure) = failures.iter().find(holds_accepted_line) {
                renames
                    .entry((position, &*hunks[failure.hunk].0.path))
                    .or_default()
                    .push(old);
            }
        }
    }
    renames
}

fn moves_under(rule: usize, change: &Change) -> Moves {
    let mut hunks = Vec::new();
    for (position, (hunk, selected)) in change.hunks.iter().enumerate() {
        if selected.contains(&rule) {
            hunks.push((position, hunk));
        }
    }
    Moves::find(&hunks)
}

/// Runs each attribution to completion. Each is paired with the index of its report.
fn follow_up(
    mut attributions: Vec<(usize, LineAttribution)>,
    reports: &mut [Report],
    ask: &mut Ask,
) {
    while !attributions.is_empty() {
        let mut requests = Vec::new();
        let mut waiting = Vec::new();
        for (position, attribution) in attributions {
            let report = &mut reports[position];
            match attribution.replay() {
                Ok(findings) => report.findings.extend(findings),
                Err(Pause::Failed(error)) => {
                    report.unjudged.push(unjudged(attribution.hunk(), error))
                }
                Err(Pause::Ask(request)) => {
                    requests.push(request);
                    waiting.push((position, attribution));
                }
            }
        }
        for ((_, attribution), reply) in waiting.iter_mut().zip(answered(requests, ask)) {
            attribution.replies.push(reply);
        }
        attributions = waiting;
    }
}

fn unjudged(hunk: &Hunk, error: Error) -> Unjudged {
    Unjudged {
        path: hunk.path.to_string(),
        line: hunk.span().0,
        error,
    }
}

/// Sorts by place, and numbers the findings on identical lines, which a code host would otherwise merge.
fn put_in_order(report: &mut Report) {
    let place = |finding: &Finding| (finding.path.clone(), finding.line(), finding.rule.clone());
    report.findings.sort_by_cached_key(place);
    let mut seen: HashMap<String, u32> = HashMap::new();
    for finding in &mut report.findings {
        let count = seen.entry(finding.fingerprint.clone()).or_default();
        *count += 1;
        if *count > 1 {
            finding.fingerprint = format!("{}-{count}", finding.fingerprint);
        }
    }
    report
        .unjudged
        .sort_by_cached_key(|part| (part.path.clone(), part.line));
    report
        .unjudged
        .dedup_by(|a, b| (&a.path, a.line) == (&b.path, b.line));
}
