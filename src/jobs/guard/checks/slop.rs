//! After an edit, notices comments that restate the code, and hedging. Only the comments that the edit adds count.

use super::{Check, CheckContext, Effect, Finding, LIKELY, is_prose};
use crate::data::comments;
use crate::jobs::guard::sending::{self, slot};
use crate::jobs::guard::{Edit, ToolResult};
use std::collections::HashSet;

const TEXT_TOKENS: u64 = 3000;
/// How many lines after a comment are sent with it.
const LINES_OF_CODE: usize = 3;
/// How many comments of one call are looked at.
const MAX_COMMENTS: usize = 100;
pub fn check(context: &mut CheckContext, edits: &[Edit], result: &ToolResult) -> Option<Finding> {
    if !context.model.may_ask(Check::Slop) {
        return None;
    }
    let mut paths = Vec::new();
    let mut comments = Vec::new();
    for edit in edits.iter().filter(|edit| !is_prose(&edit.path)) {
        let before = edit.before.as_deref().or(result.replaced.as_deref());
        let added = added_comments(before.unwrap_or_default(), &edit.after);
        if !added.is_empty() {
            paths.push(context.shown(&edit.path));
            comments.extend(added);
        }
    }
    if comments.is_empty() {
        return None;
    }
    comments.truncate(MAX_COMMENTS);
    paths.dedup();
    let paths = paths.join(", ");
    let consulted = context.consult(Check::Slop, || {
        sending::request(
            Check::Slop,
            [("text", slot(&comments.join("\n\n"), TEXT_TOKENS))],
        )
    });
    let faults = [
        "only restates the code: say why, or remove it",
        "hedges: find out, then state what is true",
    ];
    let found = faults
        .iter()
        .zip(consulted.numbers()?)
        .filter(|(_, probability)| *probability >= LIKELY);
    let advice: Vec<_> = found
        .map(|(fault, _)| format!("A new comment in {paths} {fault}."))
        .collect();
    let text = advice.join(" ");
    let is_news = !text.is_empty() && context.is_first(Check::Slop, &text);
    is_news.then(|| Finding::new(Check::Slop, &paths, text, Effect::Nudge))
}

/// Each line with a new comment, and the lines after it.
fn added_comments(before: &str, after: &str) -> Vec<String> {
    let old_lines: HashSet<_> = before.lines().map(str::trim).collect();
    let lines: Vec<_> = after.lines().map(str::trim).collect();
    let has_comment =
        |line: &str| comments::fills(line) || line.contains(" // ") || line.contains("  # ");
    let added =
        (0..lines.len()).filter(|at| has_comment(lines[*at]) && !old_lines.contains(lines[*at]));
    let with_code = |at: usize| lines[at..lines.len().min(at + 1 + LINES_OF_CODE)].join("\n");
    added.take(MAX_COMMENTS).map(with_code).collect()
}
