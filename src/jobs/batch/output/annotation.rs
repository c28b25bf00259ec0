//! A batch's row as a GitHub annotation. A record that passes gets none.

use super::Row;
use crate::base::output::github::Annotation;
use crate::engine::answer::Judged;
use crate::question::gate::{Verdict, values_of};

pub(super) fn render(row: Row) -> String {
    let (level, title, message) = match (row.outcome, row.verdict()) {
        (_, Some(Verdict::Pass)) => return String::new(),
        (Err(error), _) => ("error", "no answer", error.explained()),
        (Ok(judged), None) => ("notice", "answer", judged.brief()),
        (Ok(judged), Some(Verdict::Fail)) => ("error", "fail", why_not_passed(row, judged)),
        (Ok(judged), Some(Verdict::Unsure)) => ("warning", "unsure", why_not_passed(row, judged)),
    };
    let origin = &row.record.origin;
    let (file, lines) = match &row.record.change {
        Some(change) => (change.path.as_str(), change.lines.clone()),
        None => (&*origin.file, origin.line..=origin.line),
    };
    let annotation = Annotation {
        level,
        file,
        line: *lines.start(),
        column: None,
        title: &format!("jev: {title}"),
        message: &message,
    };
    if lines.end() > lines.start() {
        annotation.spanning(*lines.end())
    } else {
        annotation.to_string()
    }
}

pub(super) fn why_not_passed(row: Row, judged: Judged) -> String {
    if let Some(reason) = judged.decision.and_then(|decision| decision.reason.clone()) {
        return reason;
    }
    let values = values_of(&judged.reply.answers);
    let checks = row
        .gate
        .iter()
        .flat_map(|gate| gate.pass.checks(&values, 2));
    let missed: Vec<_> = checks
        .filter(|check| !check.holds)
        .map(|check| format!("expected {}, saw {}", check.text, check.seen))
        .collect();
    if missed.is_empty() {
        judged.brief()
    } else {
        missed.join("; ")
    }
}
