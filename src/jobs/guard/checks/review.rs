//! Before an edit, applies the project's `.jev-review.yaml`, so that one file covers edits, commits and merges.

use super::{Check, CheckContext};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::jobs::guard::ruling::Concern;
use crate::jobs::guard::{Consulted, Edit, Level, Ruling};
use crate::jobs::review::{NoticeKind, Report, Rules, review_edit};
use crate::question::system_one::{Reply, Request};
use std::time::{Duration, Instant};

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_REQUEST_TOKENS: u64 = 5000;
/// The agent is waiting, so a large edit is left to `jev review`.
const MAX_REQUESTS: usize = 8;
/// No request is begun after this, since an agent ignores a hook that is late.
const TIME_ALLOWED: Duration = Duration::from_secs(12);

/// Reviews the edits. `None` without consent, or if no rule covers these files.
pub fn rule(context: &mut CheckContext, edits: &[Edit]) -> Option<Ruling> {
    if !context.model.may_ask(Check::Review) {
        return None;
    }
    let mut ruling = Ruling {
        concerns: Vec::new(),
        model: Consulted::NoNeed,
        notes: Vec::new(),
        ..Ruling::off()
    };
    let rules = match Rules::of_project(context.project) {
        Ok(rules) => rules?,
        Err(error) => {
            ruling
                .notes
                .push(format!("the review rules were not applied: {error}"));
            return Some(ruling);
        }
    };
    let started = Instant::now();
    let mut requests = 0;
    let mut has_looked = false;
    for edits_of_file in edits.chunk_by(|left, right| left.path == right.path) {
        let Some(path) = context.in_project(&edits_of_file[0].path) else {
            continue;
        };
        if rules.is_gate_file(&path) {
            let reason = format!("it edits {path}, which is part of the project's review rules");
            ruling
                .concerns
                .push(Concern::new(Level::Warn, "review-rules", reason));
        } else if rules.applies_to(&path) {
            let on_disk = files::read_regular(&context.project.join(&path), MAX_FILE_BYTES).ok();
            let (before, after) = texts(on_disk, edits_of_file);
            let mut ask_all = |all: Vec<Request>| {
                let ask_one = |request| {
                    requests += 1;
                    if requests > MAX_REQUESTS || started.elapsed() > TIME_ALLOWED {
                        return Err(Error::input(
                            "the edit is too large to judge while the agent waits",
                        ));
                    }
                    ask(context, request)
                };
                all.into_iter().map(ask_one).collect()
            };
            add(
                &review_edit(&rules, &path, &before, &after, &mut ask_all),
                &mut ruling,
            );
        } else {
            continue;
        }
        has_looked = true;
    }
    has_looked.then_some(ruling)
}

/// The whole file before and after, for true line numbers. Falls back to the edits' own texts if they do not apply.
fn texts(on_disk: Option<String>, edits: &[Edit]) -> (String, String) {
    let before = on_disk.unwrap_or_default();
    let mut after = before.clone();
    for edit in edits {
        after = match edit.before.as_deref() {
            None => edit.after.clone(),
            Some(old) if !old.is_empty() && after.contains(old) => after.replacen(
                old,
                &edit.after,
                if edit.is_everywhere { usize::MAX } else { 1 },
            ),
            Some(_) => {
                let old: Vec<_> = edits
                    .iter()
                    .filter_map(|edit| edit.before.as_deref())
                    .collect();
                let new: Vec<_> = edits.iter().map(|edit| edit.after.as_str()).collect();
                return (old.join("\n"), new.join("\n"));
            }
        };
    }
    (before, after)
}

fn ask(context: &mut CheckContext, request: Request) -> Result<Reply> {
    if request.estimated_tokens() > MAX_REQUEST_TOKENS {
        return Err(Error::input(
            "a part of the edit is larger than the guard sends",
        ));
    }
    match context.consult(Check::Review, || Ok(request.clone())) {
        Consulted::Answered(reply) => Ok(reply),
        Consulted::Failed(error) => Err(error),
        _ => Err(Error::usage("the model was not asked")),
    }
}

fn add(report: &Report, ruling: &mut Ruling) {
    for finding in report.open() {
        let level = if finding.blocks() {
            Level::Hold
        } else {
            Level::Warn
        };
        let reason = format!("it may break a review rule at {finding}");
        ruling.concerns.push(Concern {
            probability: finding.probability,
            ..Concern::new(level, "review", reason)
        });
    }
    for notice in &report.notices {
        if notice.kind == NoticeKind::NewMarker {
            ruling.notes.push(format!(
                "{}:{}: {}",
                notice.path, notice.line, notice.message
            ));
        }
    }
    if let Some(unjudged) = report.unjudged.first() {
        let (path, error) = (&unjudged.path, &unjudged.error);
        ruling.notes.push(format!(
            "{path} was not judged in full by the review rules: {error}"
        ));
    }
}
