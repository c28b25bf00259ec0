//! After an edit, notices comments that restate the code, and hedging. Only the comments that the edit adds count.

use super::{Check, CheckContext, Effect, Finding, LIKELY, asserted_phrase, is_prose, words_of};
use crate::jobs::guard::Edit;
use crate::jobs::guard::sending::{self, slot};
use std::collections::HashSet;

const TEXT_TOKENS: u64 = 3000;
/// How many lines after a comment are sent with it.
const LINES_OF_CODE: usize = 3;
/// How many comments of one call are looked at.
const MAX_COMMENTS: usize = 100;
const OPENERS: [&str; 5] = ["//", "# ", "/* ", "-- ", "<!-- "];
const TRAILING_OPENERS: [&str; 2] = [" // ", "  # "];
#[rustfmt::skip]
const HEDGES: &[&str] = &[
    "hopefully", "should work", "should probably", "probably works", "might work", "may or may not", "not sure",
    "i think", "i guess", "i hope", "i believe", "fingers crossed", "seems to work", "might not work",
];
/// Words that say nothing beyond what an assignment, a call or a loop shows.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "a", "an", "the", "this", "that", "to", "of", "for", "from", "by", "in", "on", "with", "and", "it", "its",
    "all", "each", "every", "one", "new", "set", "sets", "get", "gets", "call", "calls", "create", "creates",
    "initialize", "initialise", "define", "declare", "increment", "decrement", "loop", "over", "through", "iterate",
    "check", "if", "is", "return", "returns", "value", "variable", "function", "import", "imports", "add", "assign",
];

/// A comment that an edit adds.
struct Comment<'a> {
    text: &'a str,
    /// The line of code that it speaks of, if it is a comment of one line.
    code: Option<&'a str>,
    /// Its own line, and those after it.
    context: String,
}

pub fn check(context: &mut CheckContext, edits: &[Edit]) -> Option<Finding> {
    let mut paths = Vec::new();
    let mut comments = Vec::new();
    for edit in edits.iter().filter(|edit| !is_prose(&edit.path)) {
        let added = added_comments(edit);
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
        let contexts: Vec<_> = comments
            .iter()
            .map(|comment| comment.context.as_str())
            .collect();
        sending::request(
            Check::Slop,
            [("text", slot(&contexts.join("\n\n"), TEXT_TOKENS))],
        )
    });
    let restating = comments.iter().find(|comment| restates(comment));
    let mut hedging = comments.iter();
    let hedging = hedging.find(|comment| asserted_phrase(comment.text, HEDGES).is_some());
    let (restates, hedges) = match consulted.numbers().as_deref() {
        Some(&[restates, hedges]) => (restates >= LIKELY, hedges >= LIKELY),
        _ => (restating.is_some(), hedging.is_some()),
    };

    let quoted = |comment: Option<&Comment>| match comment {
        Some(comment) => format!(" (\"{}\")", crate::base::words::clip(comment.text, 80)),
        None => String::new(),
    };
    let mut advice = Vec::new();
    if restates {
        let quote = quoted(restating);
        advice.push(format!(
            "A new comment in {paths} only restates the code{quote}: say why, or remove it."
        ));
    }
    if hedges {
        let quote = quoted(hedging);
        advice.push(format!(
            "A new comment in {paths} hedges{quote}: find out, then state what is true."
        ));
    }
    let text = advice.join(" ");
    if text.is_empty() || !context.is_first(Check::Slop, &text) {
        return None;
    }
    Some(Finding::new(Check::Slop, &paths, text, Effect::Nudge))
}

fn added_comments(edit: &Edit) -> Vec<Comment<'_>> {
    let before = edit.before.as_deref().unwrap_or_default();
    let old_lines: HashSet<_> = before.lines().map(str::trim).collect();
    let lines: Vec<_> = edit.after.lines().map(str::trim).collect();
    let is_comment = |at: usize| {
        lines
            .get(at)
            .copied()
            .and_then(whole_line_comment)
            .is_some()
    };
    let mut comments = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if old_lines.contains(line) || comments.len() == MAX_COMMENTS {
            continue;
        }
        let trailing = TRAILING_OPENERS
            .iter()
            .find_map(|opener| line.split_once(opener));
        let (text, code) = match (whole_line_comment(line), trailing) {
            (Some(text), _) => {
                let is_in_block = is_comment(at + 1) || at > 0 && is_comment(at - 1);
                // Documentation has to name what it documents.
                let is_documentation = line.starts_with("///") || line.starts_with("//!");
                let next = lines.get(at + 1).copied();
                (
                    text,
                    if is_in_block || is_documentation {
                        None
                    } else {
                        next
                    },
                )
            }
            (None, Some((code, text))) => (text, Some(code)),
            (None, None) => continue,
        };
        let context = lines[at..lines.len().min(at + 1 + LINES_OF_CODE)].join("\n");
        comments.push(Comment {
            text,
            code,
            context,
        });
    }
    comments
}

fn whole_line_comment(line: &str) -> Option<&str> {
    let text = OPENERS
        .iter()
        .find_map(|opener| line.strip_prefix(opener))?;
    Some(text.trim_start_matches(['/', '!']).trim())
}

/// Whether every word of the comment is filler, or a word of its line of code.
fn restates(comment: &Comment) -> bool {
    let Some(code) = comment.code else {
        return false;
    };
    let code = code.to_lowercase();
    let words = words_of(comment.text);
    let is_filler = |word: &&String| FILLER.contains(&word.as_str());
    let telling: Vec<_> = words.iter().filter(|word| !is_filler(word)).collect();
    let is_in_code = |word: &&String| code.contains(word.strip_suffix('s').unwrap_or(word));
    words.len() >= 2 && !telling.is_empty() && telling.iter().all(is_in_code)
}
